#include "job.h"

static void
test_completion_is_true (void)
{
  g_autoptr (Fixture) f = flow_new ("<@a>");

  supervise (f, "root", NULL);
  turn_loop ();
  fixture_do (f, "start");
  reply (f, "a", NULL);
  assert_trace (f, "+a a.work a.finish -a root=ok");
}

static void
test_error_of_a_supervised_root_is_the_callers_alone (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p{@a}}");

  supervise (f, "root", NULL);
  supervise (f, "p", NULL);
  reply (f, "a", "boom");
  assert_trace (f, "a.finish -a -p p=boom root=boom");
}

static void
test_supervising_a_child_does_not_silence_the_warning (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a}");

  supervise (f, "a", NULL);
  expect_warning ("/a: failed: boom*");
  fail (f, "a", "boom");
  turn_loop ();
  assert_trace (f, "-a a=boom");
}

static void
test_any_other_end_is_an_interruption (void)
{
  static const char *const ends[] = { "go_to b",  "a.restart", "stop",
                                      "a.remove", "a.destroy", "destroy" };

  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      g_autoptr (Fixture) f = flow_new_started ("{a, b}");

      supervise (f, "a", NULL);
      fixture_do (f, ends[i]);
      fixture_clear (f);
      turn_loop ();
      assert_trace (f, "a=INTERRUPTED");
    }
}

static void
test_state_that_completes_and_stays_is_done (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[a, b]");

  supervise (f, "a", NULL);
  fixture_do (f, "a.complete");
  assert_trace (f, "a.completed");
  turn_loop ();
  supervise (f, "a", NULL);
  turn_loop ();
  assert_trace (f, "a=ok a=ok");
}

static void
test_completion_is_not_final_until_the_state_has_moved_on (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{try{work, finally}, dialog, failed}");

  game_machine_on_error (machine_of (f, "try"), "work", "finally");
  fails (game_machine_on_complete (machine_of (f, "try"), "finally", NULL));
  game_machine_on_error (f->machine, "try", "failed");
  fail (f, "work", "boom");
  supervise (f, "finally", NULL);
  fixture_on (f, "finally.completed", "push dialog");
  fixture_do (f, "finally.complete");
  turn_loop ();
  assert_trace (f, "-work +finally finally.completed finally.suspend try.suspend +dialog");
  fixture_do (f, "pop");
  turn_loop ();
  assert_trace (f, "-dialog try.resume finally.resume -finally -try +failed finally=boom");
}

static void
test_absorbed_error_does_not_spoil_a_completion (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<a, b>");

  game_machine_on_error (f->machine, "a", NULL);
  supervise (f, "a", NULL);
  fail (f, "a", "boom");
  turn_loop ();
  fixture_do (f, "a.complete");
  turn_loop ();
  assert_trace (f, "a.completed -a +b a=ok");
}

static void
test_complete_state_that_a_failure_exits_has_failed (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{g[p{a}, b], failed}");

  game_machine_on_error (f->machine, "g", "failed");
  fixture_do (f, "p.complete");
  fail (f, "a", "boom");
  fixture_clear (f);
  supervise (f, "p", NULL);
  turn_loop ();
  assert_trace (f, "p=boom");
}

static void
test_it_waits_for_the_work_abandoned_inside (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{g[@a, @b, @c], rest}");

  g_object_set (state_of (f, "c"), "detached", TRUE, NULL);
  supervise (f, "g", NULL);
  fixture_do (f, "go_to rest");
  supervise (f, "g", NULL);
  fixture_clear (f);
  reply (f, "a", NULL);
  assert_trace (f, "");
  reply (f, "b", NULL);
  assert_trace (f, "g=INTERRUPTED g=INTERRUPTED");
  reply (f, "c", NULL);
}

static void
test_it_waits_for_the_work_of_a_destroyed_tree (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a}");

  supervise (f, "root", NULL);
  fixture_do (f, "destroy");
  turn_loop ();
  assert_trace (f, "a.cancel -a");
  reply (f, "a", NULL);
  assert_trace (f, "root=INTERRUPTED");
}

static void
test_inactive_state_gives_its_last_outcome (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<a, b, c, never>");

  game_machine_on_error (f->machine, "b", "c");
  fixture_do (f, "a.complete");
  fail (f, "b", "boom");
  fixture_clear (f);
  supervise (f, "a", NULL);
  supervise (f, "b", NULL);
  supervise (f, "never", NULL);
  assert_trace (f, "");
  turn_loop ();
  assert_trace (f, "a=ok b=boom");
  fixture_do (f, "stop");
  turn_loop ();
  assert_trace (f, "-c never=INTERRUPTED");
}

static void
test_wait_from_before_start_ends_with_the_tree (void)
{
  g_autoptr (Fixture) f = flow_new ("{a, p{never}}");

  supervise (f, "never", NULL);
  fixture_do (f, "start");
  turn_loop ();
  assert_trace (f, "+a");
  fixture_do (f, "stop");
  turn_loop ();
  assert_trace (f, "-a never=INTERRUPTED");
}

static void
test_wait_from_before_start_ends_with_destroy (void)
{
  g_autoptr (Fixture) f = flow_new ("{a}");

  supervise (f, "a", NULL);
  supervise (f, "root", NULL);
  fixture_do (f, "destroy");
  turn_loop ();
  assert_trace (f, "a=INTERRUPTED root=INTERRUPTED");
}

static GameState *
go_and_supervise (Fixture *f, GameState *state, gpointer name)
{
  game_state_go_to (state, name);
  supervise (f, name, NULL);

  return NULL;
}

static void
test_it_is_a_request (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b}");

  fixture_call (f, "a.run", go_and_supervise, (gpointer) "b");
  fixture_tick (f, 1);
  turn_loop ();
  assert_trace (f, "-a +b");
  fixture_do (f, "b.complete");
  turn_loop ();
  assert_trace (f, "b.completed -b b=ok");
}

static GameState *
run_nested_loop (Fixture *f, GameState *state, gpointer unused)
{
  turn_loop ();

  return NULL;
}

static void
test_it_never_calls_back_inside_a_hook (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<a, b>");

  supervise (f, "a", NULL);
  fixture_call (f, "+b", run_nested_loop, NULL);
  fixture_do (f, "a.complete");
  assert_trace (f, "a.completed -a +b");
  turn_loop ();
  assert_trace (f, "a=ok");
}

static void
test_it_calls_back_from_the_context_of_the_call (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, b}");
  g_autoptr (GMainContext) context = g_main_context_new ();

  g_main_context_push_thread_default (context);
  supervise (f, "a", NULL);
  g_main_context_pop_thread_default (context);
  fixture_do (f, "go_to b");
  turn_loop ();
  assert_trace (f, "-a +b");
  g_main_context_iteration (context, FALSE);
  assert_trace (f, "a=INTERRUPTED");
}

static gpointer
cancel_on_thread (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);

  return NULL;
}

/* Supervises a state, and cancels that from another thread. */
static void
cancel (Fixture *f, const char *name)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  supervise (f, name, cancellable);
  g_thread_join (g_thread_new ("cancel", cancel_on_thread, cancellable));
}

static void
test_cancellation_fails_the_deepest_states (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p{@a}, b}");

  fixture_show (f, HOOK_EVENT);
  game_machine_on_error (f->machine, "p", "b");
  game_machine_on_event (f->machine, NULL, "b", "cancel");
  cancel (f, "p");
  assert_trace (f, "");
  turn_loop ();
  assert_trace (f, "p?cancel a.cancel -a -p +b");
  reply (f, "a", NULL);
  assert_trace (f, "p=CANCELLED");
}

static void
test_cancellation_fails_each_child_of_a_group_that_is_not_complete (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[p{a, x}, q{b, y}, c]");

  game_machine_on_error (machine_of (f, "p"), "a", "x");
  game_machine_on_error (machine_of (f, "q"), "b", "y");
  fixture_do (f, "c.complete");
  cancel (f, "root");
  turn_loop ();
  assert_trace (f, "c.completed -a -b -c -q -p root=CANCELLED");
}

static void
test_state_that_takes_cancel_holds_the_error_and_goes_on (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[p{a, covered}, other]");

  game_machine_on_event (machine_of (f, "p"), "a", NULL, "cancel");
  fixture_do (f, "go_to p/covered; push p/a");
  fixture_clear (f);
  cancel (f, "p");
  turn_loop ();
  assert_trace (f, "");
  g_assert_error (game_state_get_error (state_of (f, "covered")), G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpstr (error_of (f, "other"), ==, NULL);
  fixture_do (f, "a.complete");
  turn_loop ();
  assert_trace (f, "a.completed -a covered.resume -covered p=CANCELLED");
}

static void
test_cancellation_waits_until_the_state_is_running (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a, dialog, b}");

  game_machine_on_error (f->machine, "a", "b");
  fixture_do (f, "push dialog");
  cancel (f, "a");
  turn_loop ();
  assert_trace (f, "a.suspend +dialog");
  fixture_do (f, "pop");
  turn_loop ();
  assert_trace (f, "-dialog a.resume -a +b a=CANCELLED");
}

static void
test_cancellation_before_start_lets_no_work_begin (void)
{
  g_autoptr (Fixture) f = flow_new ("{@a}");

  cancel (f, "root");
  fixture_do (f, "start");
  turn_loop ();
  assert_trace (f, "root=CANCELLED");
}

static void
test_late_cancellation_does_not_reach_the_next_activation (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{a}");

  cancel (f, "a");
  fixture_do (f, "a.restart");
  turn_loop ();
  assert_trace (f, "-a +a a=INTERRUPTED");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("supervise", test_completion_is_true);
  add_test ("supervise", test_error_of_a_supervised_root_is_the_callers_alone);
  add_test ("supervise", test_supervising_a_child_does_not_silence_the_warning);
  add_test ("supervise", test_any_other_end_is_an_interruption);
  add_test ("supervise", test_state_that_completes_and_stays_is_done);
  add_test ("supervise", test_completion_is_not_final_until_the_state_has_moved_on);
  add_test ("supervise", test_absorbed_error_does_not_spoil_a_completion);
  add_test ("supervise", test_complete_state_that_a_failure_exits_has_failed);
  add_test ("supervise", test_it_waits_for_the_work_abandoned_inside);
  add_test ("supervise", test_it_waits_for_the_work_of_a_destroyed_tree);
  add_test ("supervise", test_inactive_state_gives_its_last_outcome);
  add_test ("supervise", test_wait_from_before_start_ends_with_the_tree);
  add_test ("supervise", test_wait_from_before_start_ends_with_destroy);
  add_test ("supervise", test_it_is_a_request);
  add_test ("supervise", test_it_never_calls_back_inside_a_hook);
  add_test ("supervise", test_it_calls_back_from_the_context_of_the_call);
  add_test ("supervise", test_cancellation_fails_the_deepest_states);
  add_test ("supervise", test_cancellation_fails_each_child_of_a_group_that_is_not_complete);
  add_test ("supervise", test_state_that_takes_cancel_holds_the_error_and_goes_on);
  add_test ("supervise", test_cancellation_waits_until_the_state_is_running);
  add_test ("supervise", test_cancellation_before_start_lets_no_work_begin);
  add_test ("supervise", test_late_cancellation_does_not_reach_the_next_activation);

  return g_test_run ();
}
