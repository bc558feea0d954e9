/* Transitions of the kind FAIL. */

#include "job.h"

static void
test_timeout_fails_with_timed_out (void)
{
  g_autoptr (Fixture) f = flow_new ("{a, b}");

  fixture_set_action (f, fails (game_machine_on_timeout (f->machine, "a", NULL, 0.05)), "action");
  game_machine_on_error (f->machine, "a", "b");
  fixture_start (f);
  fixture_tick (f, 2);
  assert_trace (f, "action -a +b");
  g_assert_error (game_state_get_error (state_of (f, "b")), G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
  g_assert_cmpstr (error_of (f, "b"), ==, "/a timed out after 0.05 s");
}

static void
test_event_fails_with_its_name (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b}");

  fails (game_machine_on_event (f->machine, "a", NULL, "abort"));
  game_machine_on_error (f->machine, "a", "b");
  g_assert_true (game_state_send (f->root, "abort", NULL));
  assert_trace (f, "-a +b");
  g_assert_error (game_state_get_error (state_of (f, "b")), G_IO_ERROR, G_IO_ERROR_FAILED);
  g_assert_cmpstr (error_of (f, "b"), ==, "/a failed on the event \"abort\"");
}

static void
test_condition_fails_with_its_label (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b}");

  game_transition_set_label (fails (fixture_on_condition (f, f->machine, "a", NULL, "hot?")),
                             "too hot");
  game_machine_on_error (f->machine, "a", "b");
  fixture_on (f, "hot?", "yes");
  fixture_tick (f, 1);
  assert_trace (f, "hot? -a +b");
  g_assert_error (game_state_get_error (state_of (f, "b")), G_IO_ERROR, G_IO_ERROR_FAILED);
  g_assert_cmpstr (error_of (f, "b"), ==, "/a failed on a condition: too hot");
}

static void
test_failure_comes_before_the_requests_of_the_action (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b, c}");

  fixture_set_action (f, fails (game_machine_on_event (f->machine, "a", NULL, "abort")), "action");
  game_machine_on_error (f->machine, "a", "b");
  fixture_on (f, "action", "root.go_to c");
  fixture_do (f, "send abort");
  assert_trace (f, "action -a +b -b +c");
}

static void
test_can_send_knows_it_and_fails_nothing (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b}");

  fails (game_machine_on_event (f->machine, "a", NULL, "abort"));
  fixture_set_guard (f, fails (game_machine_on_event (f->machine, "a", NULL, "quit")), "guard?");
  fixture_do (f, "can_send abort; can_send quit");
  assert_trace (f, "abort=yes guard? quit=no");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
}

static void
test_source_is_no_longer_complete (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[m{a}, b]");

  fails (game_machine_on_event (machine_of (f, "m"), NULL, NULL, "abort"));
  game_machine_on_error (machine_of (f, "m"), NULL, NULL);
  fixture_do (f, "m.complete; send abort; b.complete");
  assert_trace (f, "m.completed b.completed");
  assert_tree (f, "+[+m{+a}, +b!]");
}

static void
test_clean_up_passes_on_the_error (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{try<work, finally>, done, failed}");

  game_machine_on_error (machine_of (f, "try"), "work", "finally");
  fails (game_machine_on_complete (machine_of (f, "try"), "finally", NULL));
  game_machine_on_complete (f->machine, "try", "done");
  game_machine_on_error (f->machine, "try", "failed");

  fail (f, "work", "boom");
  fixture_do (f, "finally.complete");
  assert_trace (f, "-work +finally finally.completed -finally -try +failed");
  g_assert_cmpstr (error_of (f, "failed"), ==, "boom");

  fixture_do (f, "go_to try; work.complete; finally.complete");
  assert_trace (
      f,
      "-failed +try +work work.completed -work +finally finally.completed try.completed -finally -try +done");
}

static void
test_it_is_never_taken_on_an_error (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b}");

  fixture_set_action (f, fails (game_machine_on_error (f->machine, "a", NULL)), "action");
  game_machine_on_error (f->machine, "a", "b");
  fail (f, "a", "boom");
  assert_trace (f, "-a +b");
}

static void
test_first_failure_in_a_group_may_end_the_second (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{g[p{a}, q{b}], c}");
  g_autoptr (GameTracer) tracer = trace_drops (f);

  fails (game_machine_on_event (machine_of (f, "p"), "a", NULL, "abort"));
  fails (game_machine_on_event (machine_of (f, "q"), "b", NULL, "abort"));
  game_machine_on_error (f->machine, "g", "c");
  fixture_do (f, "send abort");
  assert_trace (f, "-b -q -a -p -g +c [fail: the state has exited]");
}

static void
test_failure_waits_if_the_same_event_covers_its_source (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{g[p{a, b}, q{x}], dialog}");

  fails (game_machine_on_event (machine_of (f, "p"), "a", NULL, "go"));
  game_machine_on_error (machine_of (f, "p"), "a", "b");
  game_transition_set_kind (game_machine_on_event (f->machine, "g/q/x", "dialog", "go"),
                            GAME_TRANSITION_KIND_PUSH);
  fixture_do (f, "send go");
  assert_trace (f, "x.suspend q.suspend a.suspend p.suspend g.suspend +dialog");
  fixture_do (f, "pop");
  assert_trace (f, "-dialog g.resume p.resume a.resume q.resume x.resume -a +b");
}

static void
test_timeout_may_stop_either_sort_of_engine (void)
{
  for (int tickless = 0; tickless < 2; tickless++)
    {
      g_autoptr (Fixture) f = flow_new ("(a)");

      g_object_set (f->engine, "manual", TRUE, "tickless", tickless, NULL);
      fails (game_machine_on_timeout (f->machine, "a", NULL, 0.05));
      fixture_start (f);
      expect_warning ("/a: failed: /a timed out after 0.05 s*");
      game_engine_advance (f->engine, 0.1);
      assert_trace (f, "-a");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("fail-kind", test_timeout_fails_with_timed_out);
  add_test ("fail-kind", test_event_fails_with_its_name);
  add_test ("fail-kind", test_condition_fails_with_its_label);
  add_test ("fail-kind", test_failure_comes_before_the_requests_of_the_action);
  add_test ("fail-kind", test_can_send_knows_it_and_fails_nothing);
  add_test ("fail-kind", test_source_is_no_longer_complete);
  add_test ("fail-kind", test_clean_up_passes_on_the_error);
  add_test ("fail-kind", test_it_is_never_taken_on_an_error);
  add_test ("fail-kind", test_first_failure_in_a_group_may_end_the_second);
  add_test ("fail-kind", test_failure_waits_if_the_same_event_covers_its_source);
  add_test ("fail-kind", test_timeout_may_stop_either_sort_of_engine);

  return g_test_run ();
}
