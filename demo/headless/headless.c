#include "headless.h"

#include "art/motion.h"
#include "autopilot.h"
#include "hands.h"
#include "model/session.h"
#include "saving/save-file.h"
#include "screens/tree.h"

#define SHOW_TICKS 900

/* The screens and the enemies. The ninja's footwork and the machinery would drown them. */
static const char *const newsworthy[] = {
  "set-up",         "title",  "high-scores", "main-menu",  "intro",    "gameplay",
  "paused",         "help",   "cleared",     "next-level", "restart",  "victory",
  "defeat",         "idle",   "alarmed",     "shoot",      "ragdoll",  "choose-target",
  "move-to-target", "attack", "puddle",      "dead",       "escaping", NULL,
};

static void
narrate (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
         gpointer user_data)
{
  GameState *root = game_state_get_root (state);
  const char *name = game_state_get_name (state);
  GameState *parent = game_state_get_parent (state);
  DemoSession *session = demo_session_of (root);
  const char *event = game_state_get_event (state);

  if (kind == GAME_STEP_KIND_RESUME && g_str_equal (name, "playing"))
    g_print ("%7.2f s  %-9s -> playing\n", game_state_get_elapsed (root), "gameplay");
  if (kind != GAME_STEP_KIND_ENTER || !g_strv_contains (newsworthy, name))
    return;
  if (g_str_equal (name, "idle") && game_state_get_ticks (parent) == 0)
    return;

  g_print ("%7.2f s  %-9s -> %s", game_state_get_elapsed (root),
           parent == root ? "engine" : game_state_get_name (parent), name);
  if (g_str_equal (name, "gameplay"))
    g_print (": %s, lives %d, score %d", demo_session_get_level (session)->name, session->lives,
             session->points);
  else if (event != NULL)
    g_print (" (on %s)", event);
  g_print ("\n");
}

static guint32
get_seed (GameState *root)
{
  return demo_hands_of (game_state_find (root, "/main/autopilot"))->seed;
}

/* Restoring a stopped root starts it. */
static gboolean
load (GameState *root, const DemoRun *run, GError **error)
{
  g_autoptr (GBytes) saved = demo_save_file_read (run->load, DEMO_SAVE_RUN, error);

  if (saved == NULL || !demo_restore (root, saved, error))
    return FALSE;
  if (run->seed == DEMO_ANY_SEED || run->seed == get_seed (root))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "It was saved with --seed %u",
               get_seed (root));
  game_state_stop (root);
  return FALSE;
}

static gboolean
save (GameState *root, const char *path, GError **error)
{
  g_autoptr (GBytes) saved = game_state_save (root);

  return demo_save_file_write (path, DEMO_SAVE_RUN, saved, error);
}

static void
play (GameState *root, gint64 ticks)
{
  guint64 end = game_state_get_ticks (root) + (ticks == DEMO_REAL_TIME ? SHOW_TICKS : ticks);

  while (game_state_get_active (root) && game_state_get_ticks (root) < end)
    if (ticks == DEMO_REAL_TIME)
      g_main_context_iteration (NULL, TRUE);
    else
      game_state_tick (root, DEMO_TICK);
}

static gboolean
blame (GError **error, const char *verb, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "Cannot %s %s: ", verb, name);
  return FALSE;
}

gboolean
demo_play_headless (const DemoRun *run, GError **error)
{
  g_autoptr (GameEngine) engine = demo_tree_new (NULL);
  GameState *root = GAME_STATE (engine);
  g_autoptr (GameTracer) tracer = game_tracer_new (root);
  gboolean saved;

  demo_add_autopilot (
      engine, (guint32) (run->seed != DEMO_ANY_SEED ? run->seed : g_random_int_range (0, 100000)));
  g_signal_connect (tracer, "step", G_CALLBACK (narrate), NULL);

  /* With one tick for each turn of the main loop, a run on the timer ends at an exact tick too. */
  game_engine_set_max_catch_up (engine, 1);
  game_engine_set_manual (engine, run->ticks != DEMO_REAL_TIME);

  if (run->load != NULL && !load (root, run, error))
    return blame (error, "load", run->load);
  g_print ("Moonstep, played by the autopilot with --seed %u\n", get_seed (root));
  if (run->load == NULL)
    game_state_start (root);

  play (root, run->ticks);
  saved = run->save == NULL || save (root, run->save, error) || blame (error, "save", run->save);
  game_state_stop (root);

  g_print ("Stopped after %" G_GUINT64_FORMAT " ticks\n", game_state_get_ticks (root));
  return saved;
}
