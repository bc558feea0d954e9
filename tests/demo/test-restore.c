/* A restored game goes on as the original does: the same steps and the same picture. */

#include "fixture.h"
#include "headless/autopilot.h"
#include "text-canvas.h"

#define SEEDS 6
#define TICKS 13000
#define FOLLOWED 90 /* ticks after each restore */

typedef struct
{
  GameState *root;
  GameTracer *tracer;
  GString *trace;
} Run;

static void
note_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail, Run *run)
{
  g_string_append_printf (run->trace, "%" G_GUINT64_FORMAT " %d %s %s\n",
                          game_state_get_ticks (run->root), kind, game_state_get_name (state),
                          detail != NULL ? detail : "");
}

static Run *
run_new (guint32 seed)
{
  Run *run = g_new0 (Run, 1);

  run->root = GAME_STATE (demo_tree_new (NULL));
  run->tracer = game_tracer_new (run->root);
  run->trace = g_string_new (NULL);
  demo_add_autopilot (GAME_ENGINE (run->root), seed);
  game_engine_set_manual (GAME_ENGINE (run->root), TRUE);
  g_signal_connect (run->tracer, "step", G_CALLBACK (note_step), run);
  return run;
}

static void
run_free (Run *run)
{
  game_state_stop (run->root);
  g_object_unref (run->tracer);
  g_assert_finalize_object (run->root);
  g_string_free (run->trace, TRUE);
  g_free (run);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Run, run_free)

static gboolean
is_active (Run *run, const char *path)
{
  return game_state_get_active (game_state_find (run->root, path));
}

static void
assert_same (Run *original, Run *copy)
{
  g_assert_cmpstr (copy->trace->str, ==, original->trace->str);

  /* The high scores are no part of a save, and only these screens show them. */
  if (!is_active (copy, DEMO_SCREENS "/attract") && !is_active (copy, GAME "/ending"))
    g_assert_cmpfloat (draw_to_digest (copy->root), ==, draw_to_digest (original->root));
}

static void
restore_and_follow (Run *original, Run *copy)
{
  g_autoptr (GBytes) saved = game_state_save (original->root);
  g_autoptr (GBytes) again = NULL;
  g_autoptr (GError) error = NULL;

  demo_restore (copy->root, saved, &error);
  g_assert_no_error (error);
  again = game_state_save (copy->root);
  g_assert_true (g_bytes_equal (again, saved));

  g_string_truncate (original->trace, 0);
  g_string_truncate (copy->trace, 0);
  assert_same (original, copy);

  for (int tick = 0; tick < FOLLOWED; tick++)
    {
      game_state_tick (original->root, DEMO_TICK);
      game_state_tick (copy->root, DEMO_TICK);
    }
  assert_same (original, copy);
}

/* Notes the names of the active states. Returns whether any of them is new. */
static gboolean
note_active (GameState *state, GHashTable *seen)
{
  gboolean is_new = g_hash_table_add (seen, g_strdup (game_state_get_name (state)));

  for (GameState *child = game_state_get_first_child (state); child != NULL;
       child = game_state_get_next_sibling (child))
    if (game_state_get_active (child))
      is_new |= note_active (child, seen);
  return is_new;
}

/* It saves at random, and whenever a state is active that no save has held yet. Each save goes into
 * a tree that never ran, or into one that is in the middle of some other game. */
static void
test_a_restored_run_goes_on_the_same (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) expected = g_strsplit (
      "title arriving dismissed intro paused help cleared next-level restart defeat victory "
      "hit-stop bullet pebble alarmed shoot ragdoll move-to-target attack puddle jumping slashing dead escaping",
      " ", -1);
  g_autoptr (Run) busy = run_new (0);

  for (guint32 seed = 1; seed <= SEEDS; seed++)
    {
      g_autoptr (Run) original = run_new (seed);
      g_autoptr (GRand) dice = g_rand_new_with_seed (seed);

      game_state_start (original->root);
      while (game_state_get_ticks (original->root) < TICKS)
        {
          if (note_active (original->root, seen) || g_rand_int_range (dice, 0, 50) == 0)
            {
              g_autoptr (Run) fresh = g_rand_boolean (dice) ? run_new (0) : NULL;

              restore_and_follow (original, fresh != NULL ? fresh : busy);
            }
          game_state_tick (original->root, DEMO_TICK);
        }
    }

  for (guint i = 0; expected[i] != NULL; i++)
    if (!g_hash_table_contains (seen, expected[i]))
      g_test_fail_printf ("No save held %s", expected[i]);
}

static void
test_a_restored_slide_holds_presses_back (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("E.@..\n#####");
  g_autoptr (GBytes) saved = NULL;

  tap (f, "pause");
  run_until (f, PAUSE_MENU "/arriving");
  saved = game_state_save (find (f, GAME));
  run_until (f, PAUSE_MENU "/in-use");

  g_assert_true (demo_restore (find (f, GAME), saved, NULL));
  tap (f, "confirm");
  run_until (f, DEMO_GAMEPLAY_PATH "/playing");
}

static void
test_a_save_outlives_a_change_to_the_levels (void)
{
  g_autoptr (Fixture) f = fixture_new (NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_begin_game (f);
  f->session->level = 4;
  game_state_restart (find (f, DEMO_GAMEPLAY_PATH));
  saved = game_state_save (find (f, GAME));

  fixture_set_levels (f, "E.@..\n#####", 1);
  game_state_restart (find (f, GAME));
  g_assert_true (demo_restore (find (f, GAME), saved, NULL));
  g_assert_true (shows (f->root, "The Moon Keep"));

  strike (f->world->ninja, "hit", 0, 0);
  run_until (f, GAME "/restart");
  run_until (f, DEMO_GAMEPLAY_PATH);
  g_assert_true (shows (f->root, "Arena"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/restore/a-restored-run-goes-on-the-same",
                   test_a_restored_run_goes_on_the_same);
  g_test_add_func ("/demo/restore/a-restored-slide-holds-presses-back",
                   test_a_restored_slide_holds_presses_back);
  g_test_add_func ("/demo/restore/a-save-outlives-a-change-to-the-levels",
                   test_a_save_outlives_a_change_to_the_levels);

  return g_test_run ();
}
