#include "headless.h"

#include "art/motion.h"
#include "autopilot.h"
#include "model/session.h"
#include "screens/tree.h"

#define SHOW_TIME 15.0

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

/* Plays for a number of ticks as fast as it can, or with DEMO_REAL_TIME for a while on the timer. */
void
demo_play_headless (guint32 seed, gint64 ticks)
{
  g_autoptr (GameEngine) engine = demo_tree_new (NULL);
  GameState *root = GAME_STATE (engine);
  g_autoptr (GameTracer) tracer = game_tracer_new (root);

  demo_add_autopilot (engine, seed);
  g_signal_connect (tracer, "step", G_CALLBACK (narrate), NULL);
  g_print ("Moonstep, played by the autopilot with --seed %u\n", seed);

  if (ticks == DEMO_REAL_TIME)
    {
      game_transition_set_kind (
          game_machine_on_timeout (GAME_MACHINE (engine), "main", NULL, SHOW_TIME),
          GAME_TRANSITION_KIND_COMPLETE);
      game_engine_play (engine);
    }
  else
    {
      game_engine_set_manual (engine, TRUE);
      game_state_start (root);
      for (gint64 i = 0; i < ticks; i++)
        game_state_tick (root, DEMO_TICK);
      game_state_stop (root);
    }

  g_print ("Stopped after %" G_GUINT64_FORMAT " ticks\n", game_state_get_ticks (root));
}
