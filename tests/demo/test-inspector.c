#include "fixture.h"
#include "inspector/clock.h"
#include "inspector/labels.h"
#include "inspector/watch.h"
#include "text-canvas.h"

#define YARD "@#...g......#.S.#E\n##################"

static void
assert_matches (char *markup, const char *pattern)
{
  g_autoptr (GRegex) tags = g_regex_new ("<[^>]*>", 0, 0, NULL);
  g_autofree char *text = g_regex_replace_literal (tags, markup, -1, 0, "", 0, NULL);

  if (!g_regex_match_simple (pattern, text, 0, 0))
    g_test_fail_printf ("No %s in %s", pattern, text);
  g_free (markup);
}

static void
test_the_tree_tells_what_runs_and_for_how_long (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);
  g_autoptr (DemoWatch) inspector = demo_watch_new (f->root);

  run_ticks (f, 120 - (int) game_state_get_ticks (find (f, DEMO_GAMEPLAY_PATH)));
  assert_matches (demo_watch_describe_tree (inspector), "guard › idle +running +2.00 s");

  game_run_set_paused (find (f, DEMO_GAMEPLAY_PATH), TRUE);
  run_for (f, 3);
  assert_matches (demo_watch_describe_tree (inspector), "guard › idle +suspended +3.00 s");
  assert_matches (demo_watch_describe_tree (inspector), "paused +running +3.00 s");
  assert_matches (demo_watch_describe_steps (inspector), "enter +pause-menu/in-use *$");
}

static void
test_a_transition_shows_its_trigger (void)
{
  g_autoptr (Fixture) f = fixture_new (NULL);
  g_autoptr (DemoWatch) inspector = demo_watch_new (f->root);

  run_until (f, DEMO_SCREENS "/attract/high-scores");
  assert_matches (demo_watch_describe_steps (inspector), "attract/title after 4 s\n");

  game_machine_on_event (find (f, DEMO_SCREENS "/attract"), "high-scores", "title", "a -> b");
  game_state_send (find (f, DEMO_SCREENS), "a -> b", NULL);
  assert_matches (demo_watch_describe_steps (inspector),
                  "transition +attract/high-scores a -&gt; b\n");
}

static void
test_a_name_stays_text (void)
{
  g_autoptr (Fixture) f = fixture_new (NULL);
  g_autoptr (DemoWatch) inspector = demo_watch_new (f->root);

  game_group_add (find (f, "/main"), "<b>&", game_callback_state_new ());
  assert_matches (demo_watch_describe_tree (inspector), "&lt;b&gt;&amp;");
  assert_matches (demo_watch_describe_steps (inspector), "&lt;b&gt;&amp;");
}

static void
test_labels_name_each_enemys_state (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);

  strike (actor (f, "guards/guard"), "slashed", 0, 0);
  g_assert_false (shows (f->root, "ragdoll"));
  game_group_add (find (f, "/main"), "labels", demo_labels_new ());
  g_assert_true (shows (f->root, "ragdoll\nidle\n"));
}

static void
test_the_clock_freezes_steps_and_slows (void)
{
  static const struct
  {
    const char *event;
    guint64 ticks; /* in the second that begins with the event */
  } steps[] = { { "freeze", 0 }, { "step", 1 },  { "freeze", 60 }, { "slow", 12 },
                { "slow", 60 },  { "slow", 12 }, { "step", 0 },    { "reset", 60 } };
  g_autoptr (Fixture) f = fixture_new (NULL);
  g_autoptr (GameState) clock = demo_clock_new (GAME_ENGINE (f->root));

  game_state_start (clock);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      guint64 before = game_state_get_ticks (f->root);

      game_state_send (clock, steps[i].event, NULL);
      for (int frame = 0; frame < 100; frame++)
        game_state_tick (clock, 0.01);
      g_assert_cmpuint (game_state_get_ticks (f->root) - before, ==, steps[i].ticks);
    }
  game_state_stop (clock);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/inspector/the-tree-tells-what-runs-and-for-how-long",
                   test_the_tree_tells_what_runs_and_for_how_long);
  g_test_add_func ("/demo/inspector/a-transition-shows-its-trigger",
                   test_a_transition_shows_its_trigger);
  g_test_add_func ("/demo/inspector/a-name-stays-text", test_a_name_stays_text);
  g_test_add_func ("/demo/inspector/labels-name-each-enemys-state",
                   test_labels_name_each_enemys_state);
  g_test_add_func ("/demo/inspector/the-clock-freezes-steps-and-slows",
                   test_the_clock_freezes_steps_and_slows);

  return g_test_run ();
}
