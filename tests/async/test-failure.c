#include "job.h"

static void
test_error_takes_a_transition_and_is_no_completion (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<a, b, c>");

  game_machine_on_error (f->machine, "a", "c");
  game_machine_on_complete (f->machine, "a", "b");
  fail (f, "a", "boom");
  assert_trace (f, "-a +c");
  g_assert_false (game_state_get_is_complete (state_of (f, "a")));
  g_assert_error (game_state_get_error (state_of (f, "c")), G_IO_ERROR, G_IO_ERROR_BUSY);
}

static void
test_error_climbs_until_a_guard_lets_it_pass (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p{q{a, b}, c}, d}");

  fixture_set_guard (f, game_machine_on_error (machine_of (f, "q"), "a", "b"), "first?");
  fixture_set_guard (f, game_machine_on_error (machine_of (f, "q"), "a", "b"), "second?");
  fixture_set_guard (f, game_machine_on_error (machine_of (f, "p"), "q", "c"), "third?");
  fixture_set_guard (f, game_machine_on_error (f->machine, "p", "d"), "fourth?");
  fixture_on (f, "third?", "yes");
  fail (f, "a", "boom");
  assert_trace (f, "first? second? third? -a -q +c");
}

static void
test_error_is_not_offered_to_those_inside (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p{a, b}, c}");

  game_machine_on_error (machine_of (f, "p"), "a", "b");
  game_machine_on_error (f->machine, "p", "c");
  fail (f, "p", "boom");
  assert_trace (f, "-a -p +c");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
}

static void
test_transition_without_a_target_absorbs (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p{a}, b}");

  fixture_set_action (f, game_machine_on_error (f->machine, "p", NULL), "absorb");
  fail (f, "a", "boom");
  assert_trace (f, "absorb");
  g_assert_cmpstr (error_of (f, "a"), ==, "boom");
  g_assert_cmpstr (error_of (f, "p"), ==, NULL);

  fixture_do (f, "a.complete");
  assert_trace (f, "a.completed p.completed -a -p");
}

static void
test_transition_without_a_source_spares_a_terminal_child (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, end}");

  game_state_set_terminal (state_of (f, "end"), TRUE);
  game_machine_on_error (f->machine, NULL, "end");
  fail (f, "a", "first");
  assert_trace (f, "-a +end");

  expect_warning ("/end: failed: second*");
  fail (f, "end", "second");
  assert_trace (f, "-end");
}

static void
test_error_that_nothing_takes_stops_the_tree_with_one_warning (void)
{
  g_autoptr (Fixture) f = flow_new_started ("r[p{a}, b]");

  expect_warning ("/p/a: failed: 100%s. Nothing took the error*");
  fixture_call (f, "-b", say_error, NULL);
  fail (f, "a", "100%s");
  assert_trace (f, "-b error=100%s -a -p -r");
  g_assert_cmpstr (error_of (f, "r"), ==, "100%s");
  g_assert_cmpstr (error_of (f, "p"), ==, "100%s");
  g_assert_cmpstr (error_of (f, "b"), ==, NULL);
}

static void
test_error_is_readable_throughout_the_change (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b}");
  GameTransition *recover = game_machine_on_error (f->machine, "a", "b");

  fixture_set_guard (f, recover, "guard?");
  fixture_call (f, "guard?", say_error, NULL);
  fixture_set_action (f, game_machine_on_error (f->machine, "a", "b"), "action");
  fixture_call (f, "action", say_error, NULL);
  fixture_call (f, "-a", say_error, NULL);
  fixture_call (f, "+b", say_error, NULL);
  fail (f, "a", "boom");
  assert_trace (f, "guard? error=boom -a error=boom action error=boom +b error=boom");
}

static void
test_those_that_exit_hold_the_error_until_they_enter (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{m{p[a, other], q{x, y}, rest}}");

  game_machine_on_error (machine_of (f, "m"), "p", "q");
  fail (f, "a", "boom");
  g_assert_cmpstr (error_of (f, "a"), ==, "boom");
  g_assert_cmpstr (error_of (f, "p"), ==, "boom");
  g_assert_cmpstr (error_of (f, "other"), ==, NULL);
  g_assert_cmpstr (error_of (f, "m"), ==, NULL);

  fixture_do (f, "go_to m/rest");
  g_assert_cmpstr (error_of (f, "a"), ==, "boom");
  fixture_do (f, "go_to m/p");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
  g_assert_cmpstr (error_of (f, "p"), ==, NULL);
}

static void
test_target_holds_the_error_for_one_activation (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, q{x, y}, rest}");

  game_machine_on_error (f->machine, "a", "q");
  fail (f, "a", "boom");
  fixture_do (f, "go_to q/y");
  g_assert_cmpstr (error_of (f, "q"), ==, "boom");
  g_assert_cmpstr (error_of (f, "y"), ==, "boom");
  g_assert_cmpstr (error_of (f, "x"), ==, "boom");

  fixture_do (f, "go_to rest");
  g_assert_cmpstr (error_of (f, "q"), ==, NULL);
  g_assert_cmpstr (error_of (f, "y"), ==, NULL);
}

static void
test_own_error_outranks_that_of_an_ancestor (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, q{x, y}}");

  game_machine_on_error (f->machine, "a", "q");
  game_machine_on_error (machine_of (f, "q"), "x", "y");
  fail (f, "a", "first");
  fail (f, "x", "second");
  g_assert_cmpstr (error_of (f, "q"), ==, "first");
  g_assert_cmpstr (error_of (f, "y"), ==, "second");
}

static void
test_state_may_be_its_own_target (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a}");

  game_machine_on_error (f->machine, "a", "a");
  fail (f, "a", "boom");
  assert_trace (f, "-a +a");
  g_assert_cmpstr (error_of (f, "a"), ==, "boom");
  fixture_do (f, "a.restart");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
}

static void
test_target_that_resumes_holds_the_error (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, dialog}");

  game_machine_on_error (f->machine, "dialog", "a");
  fixture_do (f, "push dialog");
  fail (f, "dialog", "boom");
  assert_trace (f, "a.suspend +dialog -dialog a.resume");
  g_assert_cmpstr (error_of (f, "a"), ==, "boom");
}

static void
test_error_may_push_a_state (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p{a}, dialog}");

  game_transition_set_kind (game_machine_on_error (f->machine, "p", "dialog"),
                            GAME_TRANSITION_KIND_PUSH);
  fail (f, "a", "boom");
  assert_trace (f, "a.suspend p.suspend +dialog");
  g_assert_cmpstr (error_of (f, "dialog"), ==, "boom");
  g_assert_cmpstr (error_of (f, "p"), ==, NULL);
}

static void
test_error_may_complete_an_optional_step (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<a, b>");

  game_transition_set_kind (game_machine_on_error (f->machine, "a", NULL),
                            GAME_TRANSITION_KIND_COMPLETE);
  fail (f, "a", "boom");
  assert_trace (f, "a.completed -a +b");
  g_assert_cmpstr (error_of (f, "b"), ==, NULL);
}

static void
test_start_clears_every_error (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b, c}");

  game_machine_on_error (f->machine, "b", "c");
  fixture_do (f, "go_to b");
  fail (f, "b", "boom");
  fixture_do (f, "stop");
  g_assert_cmpstr (error_of (f, "b"), ==, "boom");
  fixture_do (f, "start");
  g_assert_cmpstr (error_of (f, "b"), ==, NULL);
}

static void
test_fail_waits_while_the_state_is_suspended (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, dialog, b}");

  game_machine_on_error (f->machine, "a", "b");
  fixture_do (f, "push dialog");
  fail (f, "a", "boom");
  assert_trace (f, "a.suspend +dialog");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
  fixture_do (f, "pop");
  assert_trace (f, "-dialog a.resume -a +b");
  g_assert_cmpstr (error_of (f, "b"), ==, "boom");
}

static GameState *
restart_and_fail (Fixture *f, GameState *state, gpointer name)
{
  game_state_restart (state_of (f, name));
  fail (f, name, "stale");

  return NULL;
}

static void
test_fail_is_dropped_unless_its_activation_is_under_way (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[m{a, b}, c, d]");
  g_autoptr (GameTracer) tracer = trace_drops (f);

  fixture_do (f, "c.complete");
  fail (f, "c", "late");
  assert_trace (f, "c.completed [fail: the state is complete]");
  fail (f, "b", "early");
  assert_trace (f, "[fail: the state is not active]");

  fixture_call_once (f, "d.run", restart_and_fail, (gpointer) "a");
  fixture_tick (f, 1);
  assert_trace (f, "-a +a [fail: the state has been entered anew]");
}

static void
test_fail_in_a_tick_ends_the_tick_for_those_that_exit (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{g[a, b], c}");

  game_machine_on_error (f->machine, "g", "c");
  fixture_show (f, HOOK_RUN);
  fixture_call (f, "a.run", fail_with, (gpointer) "boom");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.run -b -a -g +c");
}

static void
test_endless_retries_are_a_runaway (void)
{
  g_autoptr (Fixture) f = flow_new ("{a}");

  game_machine_on_error (f->machine, "a", "a");
  fixture_call (f, "+a", fail_with, (gpointer) "boom");
  expect_critical ("*runaway*");
  supervise (f, "root", NULL);
  fixture_start (f);
  turn_loop ();
  assert_trace (f, "root=The tree has run away, and was not coming to rest");
}

static void
test_setters_and_actions_follow_a_failure (void)
{
  g_autoptr (Fixture) f = flow_new ("{a, b}");
  g_autoptr (GSimpleAction) lamp = g_simple_action_new ("lamp", NULL);
  g_autoptr (GAction) retry = game_state_create_action (f->root, "retry", NULL);

  game_machine_on_error (f->machine, "a", "b");
  game_machine_on_event (f->machine, "b", "a", "retry");
  game_state_add_setters (state_of (f, "b"), lamp, "enabled", FALSE, NULL);
  fixture_start (f);
  fail (f, "a", "boom");
  g_assert_false (g_action_get_enabled (G_ACTION (lamp)));
  g_assert_true (g_action_get_enabled (retry));
}

static void
test_fail_before_start_is_a_mistake (void)
{
  g_autoptr (Fixture) f = flow_new ("{a}");

  expect_critical ("/a: fail: *");
  fail (f, "a", "boom");
  assert_trace (f, "");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("failure", test_error_takes_a_transition_and_is_no_completion);
  add_test ("failure", test_error_climbs_until_a_guard_lets_it_pass);
  add_test ("failure", test_error_is_not_offered_to_those_inside);
  add_test ("failure", test_transition_without_a_target_absorbs);
  add_test ("failure", test_transition_without_a_source_spares_a_terminal_child);
  add_test ("failure", test_error_that_nothing_takes_stops_the_tree_with_one_warning);
  add_test ("failure", test_error_is_readable_throughout_the_change);
  add_test ("failure", test_those_that_exit_hold_the_error_until_they_enter);
  add_test ("failure", test_target_holds_the_error_for_one_activation);
  add_test ("failure", test_own_error_outranks_that_of_an_ancestor);
  add_test ("failure", test_state_may_be_its_own_target);
  add_test ("failure", test_target_that_resumes_holds_the_error);
  add_test ("failure", test_error_may_push_a_state);
  add_test ("failure", test_error_may_complete_an_optional_step);
  add_test ("failure", test_start_clears_every_error);
  add_test ("failure", test_fail_waits_while_the_state_is_suspended);
  add_test ("failure", test_fail_is_dropped_unless_its_activation_is_under_way);
  add_test ("failure", test_fail_in_a_tick_ends_the_tick_for_those_that_exit);
  add_test ("failure", test_endless_retries_are_a_runaway);
  add_test ("failure", test_setters_and_actions_follow_a_failure);
  add_test ("failure", test_fail_before_start_is_a_mistake);

  return g_test_run ();
}
