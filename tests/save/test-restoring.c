/* What a restore calls, in which order, and when it is refused. */

#include "saving.h"

static void
test_restore_data_stands_in_for_enter (void)
{
  g_autoptr (Fixture) f = saving_new_started ("r{a, g[m{x, y}, z]}", "a>g/m/y");
  g_autoptr (Fixture) twin = saving_new ("other{a, g[m{x, y}, z]}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "send e");
  saved = save (f, "root");

  g_signal_connect (state_of (twin, "y"), "entered", G_CALLBACK (abort), NULL);
  on_restore (twin, "root", "say_tree");
  restore (twin, "root", saved);
  assert_trace (twin, "=other tree=+other{a, +g[+m{x, +y}, +z]} =g =m =y =z");
}

static void
test_inactive_state_is_reached_as_by_go_to (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{play[level{a, b}, hud], menu}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "a.go_to b");
  saved = save (f, "level");
  fixture_do (f, "go_to menu");
  fixture_clear (f);

  restore (f, "level", saved);
  assert_trace (f, "-menu +play =level =b +hud");
}

static void
test_running_siblings_are_left_alone (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[level{a}, hud]", NULL);
  g_autoptr (GBytes) saved = save (f, "level");

  fixture_tick (f, 3);
  restore (f, "level", saved);
  assert_trace (f, "-a -level =level =a");
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), ==, 0);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "hud")), ==, 3);
}

static void
test_pushed_state_keeps_its_place (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b, c}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "push b");
  saved = save (f, "b");
  restore (f, "b", saved);
  assert_trace (f, "-b =b");

  fixture_do (f, "push c");
  restore (f, "b", saved);
  assert_trace (f, "b.suspend +c -c -b =b");
  assert_tree (f, "+{~a, +b, c}");
}

static void
test_covered_ancestor_resumes (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{game[level, hud], menu}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "push menu");
  saved = save (f, "level");
  restore (f, "level", saved);
  assert_trace (f, "-menu -level game.resume =level hud.resume");
}

static void
test_exits_requests_are_dropped_only_inside (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[level[a], hud{x, y}]", NULL);
  g_autoptr (GBytes) saved = save (f, "level");
  g_autoptr (GameTracer) tracer = trace_drops (f);

  fixture_once (f, "-level", "remove_all; x.go_to y");
  restore (f, "level", saved);
  assert_trace (f, "-a -level [remove_all: the state is being restored] =level =a -x +y");
}

static void
test_requests_of_restore_data_follow_it_all (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[m{a, b}, z]", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  on_restore (f, "m", "a.go_to b");
  restore (f, "root", saved);
  assert_trace (f, "-z -a -m =m =a =z -a +b");

  on_restore (f, "a", "stop");
  restore (f, "root", saved);
  assert_trace (f, "-z -b -m =m =a =z -z -a -m");
}

static void
say_notify (GameState *state, GParamSpec *pspec, Fixture *f)
{
  fixture_say (f, "%s:%s", game_state_get_name (state), pspec->name);
}

static void
test_properties_notify (void)
{
  g_autoptr (Fixture) f = saving_new_started ("r{g[a, b], menu}", NULL);
  g_autoptr (Fixture) twin = saving_new ("r{g[a, b], menu}", NULL);
  g_autoptr (GBytes) saved = NULL;

  game_state_set_clock_rate (state_of (f, "a"), 2);
  fixture_do (f, "a.complete; a.disable; push menu");
  saved = save (f, "root");

  g_signal_connect (twin->root, "notify", G_CALLBACK (say_notify), twin);
  g_signal_connect (state_of (twin, "a"), "notify", G_CALLBACK (say_notify), twin);
  restore (twin, "root", saved);
  assert_trace (
      twin,
      "b.suspend a.suspend g.suspend =r r:active =g =a a:active a:suspended a:is-complete a:enabled a:clock-rate "
      "=b =menu r:current r:depth");
}

static GameState *
restore_root (Fixture *f, GameState *state, gpointer saved)
{
  restore (f, "root", saved);

  return NULL;
}

static void
test_hook_restores_through_defer (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, dead}", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  fixture_on (f, "+dead", "defer load");
  fixture_call (f, "load", restore_root, saved);
  fixture_do (f, "go_to dead");
  assert_trace (f, "-a +dead load -dead =a");
}

static void
test_stopped_root_stays_stopped_on_an_error (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (Fixture) other = saving_new ("{b}", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  g_assert_false (game_state_restore (other->root, saved, NULL, NULL, NULL));
  assert_tree (other, "{b}");
}

static GameState *
save_and_restore (Fixture *f, GameState *state, gpointer saved)
{
  expect_critical ("/: save: *callback*");
  g_assert_null (game_state_save (f->root));
  expect_critical ("/: restore: *callback*");
  g_assert_false (game_state_restore (f->root, saved, NULL, NULL, NULL));
  fixture_say (f, "refused");

  return NULL;
}

static void
test_both_calls_are_mistakes_in_any_callback (void)
{
  g_autoptr (Fixture) other = saving_new_started ("{rest}", NULL);
  g_autoptr (GBytes) saved = save (other, "root");

  for (guint i = 0; fixture_callbacks[i]; i++)
    {
      g_autoptr (Fixture) f = fixture_new_with_callbacks ();

      fixture_call_once (f, fixture_callbacks[i], save_and_restore, saved);
      fixture_do (f, FIXTURE_REACH_ALL);
      g_assert_nonnull (strstr (f->trace->str, "refused"));
    }
}

static void
test_saving_an_inactive_state_is_a_mistake (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", NULL);

  expect_critical ("/b: save: the state is not active*");
  g_assert_null (game_state_save (state_of (f, "b")));
}

static void
test_restoring_inside_a_stopped_tree_is_a_mistake (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (GBytes) saved = save (f, "a");

  fixture_do (f, "stop");
  expect_critical ("/a: restore: the tree is stopped*");
  g_assert_false (game_state_restore (state_of (f, "a"), saved, NULL, NULL, NULL));
  assert_trace (f, "-a");
}

static void
test_restoring_a_destroyed_root_is_a_mistake (void)
{
  g_autoptr (Fixture) f = saving_new_started ("a", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  fixture_do (f, "destroy");
  expect_critical ("/: restore: *destroyed*");
  g_assert_false (game_state_restore (f->root, saved, NULL, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("restoring", test_restore_data_stands_in_for_enter);
  add_test ("restoring", test_inactive_state_is_reached_as_by_go_to);
  add_test ("restoring", test_running_siblings_are_left_alone);
  add_test ("restoring", test_pushed_state_keeps_its_place);
  add_test ("restoring", test_covered_ancestor_resumes);
  add_test ("restoring", test_exits_requests_are_dropped_only_inside);
  add_test ("restoring", test_requests_of_restore_data_follow_it_all);
  add_test ("restoring", test_properties_notify);
  add_test ("restoring", test_hook_restores_through_defer);
  add_test ("restoring", test_stopped_root_stays_stopped_on_an_error);
  add_test ("restoring", test_both_calls_are_mistakes_in_any_callback);
  add_test ("restoring", test_saving_an_inactive_state_is_a_mistake);
  add_test ("restoring", test_restoring_inside_a_stopped_tree_is_a_mistake);
  add_test ("restoring", test_restoring_a_destroyed_root_is_a_mistake);

  return g_test_run ();
}
