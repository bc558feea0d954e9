#include "fixture.h"
#include "headless/autopilot.h"
#include "text-canvas.h"

static void
note_entry (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
            GHashTable *entered)
{
  GameState *parent = game_state_get_parent (state);

  if (kind == GAME_STEP_KIND_ENTER && parent != NULL)
    g_hash_table_add (entered, g_strdup_printf ("%s/%s", game_state_get_name (parent),
                                                game_state_get_name (state)));
}

/* It draws as it goes, so that every state's draw hook is run too. */
static void
test_three_seeds_enter_every_state (void)
{
  g_autoptr (GHashTable) entered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) expected = g_strsplit (
      "attract/title attract/high-scores game/intro game/gameplay game/cleared game/next-level "
      "game/restart game/ending ending/victory ending/defeat gameplay/paused gameplay/help "
      "playing/input playing/update playing/collision playing/render "
      "main-menu/arriving main-menu/in-use main-menu/dismissed "
      "pause-menu/arriving pause-menu/in-use pause-menu/dismissed "
      "guard/idle guard/alarmed guard/shoot guard/ragdoll "
      "slime/idle slime/choose-target slime/move-to-target slime/attack",
      " ", -1);

  for (guint32 seed = 1; seed <= 3; seed++)
    {
      g_autoptr (Fixture) f = fixture_new (NULL);
      g_autoptr (GameTracer) tracer = game_tracer_new (f->root);

      g_signal_connect (tracer, "step", G_CALLBACK (note_entry), entered);
      game_state_stop (f->root);
      demo_add_autopilot (GAME_ENGINE (f->root), seed);
      game_state_start (f->root);
      for (int tick = 0; tick < 40000; tick += 25)
        {
          run_ticks (f, 25);
          g_assert_true (shows (f->root, "F1\ninspector"));
        }
    }

  for (guint i = 0; expected[i] != NULL; i++)
    if (!g_hash_table_contains (entered, expected[i]))
      g_test_fail_printf ("%s was never entered", expected[i]);
}

static void
test_its_chart_has_no_problems (void)
{
  g_autoptr (GameEngine) engine = demo_tree_new_for_chart ();
  g_autoptr (GListModel) problems = NULL;

  demo_add_autopilot (engine, 1);
  problems = game_state_check (GAME_STATE (engine));
  g_assert_cmpuint (g_list_model_get_n_items (problems), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/autopilot/three-seeds-enter-every-state",
                   test_three_seeds_enter_every_state);
  g_test_add_func ("/demo/autopilot/its-chart-has-no-problems", test_its_chart_has_no_problems);

  return g_test_run ();
}
