/* An async state, from the start of its work to its reply. */

#include "job.h"

static void
test_reply_completes_or_fails_the_state (void)
{
  g_autoptr (Fixture) f = flow_new ("<@a, @b, c, failed>");

  game_machine_on_error (f->machine, NULL, "failed");
  fixture_do (f, "start");
  assert_trace (f, "+a a.work");
  reply (f, "a", NULL);
  assert_trace (f, "a.finish -a +b b.work");
  reply (f, "b", "boom");
  assert_trace (f, "b.finish -b +failed");
  g_assert_cmpstr (error_of (f, "failed"), ==, "boom");
}

static void
test_work_starts_after_the_change_with_no_event (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{idle, g[@a, b]}");

  game_machine_on_event (f->machine, "idle", "g", "go");
  job_on_work (f, "a", "say_event");
  fixture_do (f, "send go");
  assert_trace (f, "-idle +g +a +b a.work event=none");
  reply (f, "a", NULL);
}

static void
test_state_that_is_left_at_once_starts_no_work (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{idle, p{@a}}");

  fixture_on (f, "+p", "go_to idle");
  fixture_do (f, "go_to p");
  assert_trace (f, "-idle +p +a -a -p +idle");
}

static void
test_state_that_is_covered_at_once_starts_when_it_resumes (void)
{
  g_autoptr (Fixture) f = flow_new ("{p{@a}, dialog}");

  fixture_on (f, "+p", "push dialog");
  fixture_do (f, "start");
  assert_trace (f, "+p +a p.suspend +dialog");
  fixture_do (f, "pop");
  assert_trace (f, "-dialog p.resume a.work");
  reply (f, "a", NULL);
}

static void
test_reply_waits_while_the_state_is_suspended (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<@a, b, dialog>");

  fixture_do (f, "push dialog");
  reply (f, "a", NULL);
  assert_trace (f, "+dialog");
  fixture_do (f, "pop");
  assert_trace (f, "-dialog a.finish -a +b");
}

static void
test_resuming_starts_no_second_work (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<@a, b, dialog>");

  fixture_do (f, "push dialog; pop");
  assert_trace (f, "+dialog -dialog");
  reply (f, "a", NULL);
  assert_trace (f, "a.finish -a +b");
}

static void
test_waiting_reply_goes_with_its_activation (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, dialog}");

  fixture_do (f, "push dialog");
  reply (f, "a", "stale");
  fixture_do (f, "stop; start");
  assert_trace (f, "+dialog -dialog -a +a a.work");
  reply (f, "a", NULL);
  assert_trace (f, "a.finish -a");
}

static void
test_absorbed_failure_starts_no_more_work (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, dialog}");

  game_machine_on_error (f->machine, "a", NULL);
  reply (f, "a", "boom");
  fixture_do (f, "push dialog; pop");
  assert_trace (f, "a.finish +dialog -dialog");
}

static void
test_request_of_work_finish_is_queued_and_wins (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<@a, b, c>");

  job_on_finish (f, "a", "go_to c; say asked");
  reply (f, "a", "unheard");
  assert_trace (f, "a.finish asked -a +c");
}

static void
test_work_may_leave_its_own_state (void)
{
  g_autoptr (Fixture) f = flow_new ("{@a, b}");

  job_on_work (f, "a", "go_to b; say asked");
  fixture_do (f, "start");
  assert_trace (f, "+a a.work asked a.cancel -a +b");
  reply (f, "a", NULL);
  assert_trace (f, "");
}

static GameState *
reply_to (Fixture *f, GameState *state, gpointer name)
{
  reply (f, name, NULL);
  fixture_say (f, "replied");

  return NULL;
}

static void
test_reply_in_a_nested_loop_waits_for_the_hook (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[@a, b]");

  fixture_call (f, "b.run", reply_to, (gpointer) "a");
  fixture_tick (f, 1);
  assert_trace (f, "replied a.finish");
}

static void
test_tree_settles_after_a_reply (void)
{
  g_autoptr (Fixture) f = flow_new ("<@a, b>");
  g_autoptr (GSimpleAction) lamp = g_simple_action_new ("lamp", NULL);

  game_state_add_setters (state_of (f, "a"), lamp, "enabled", FALSE, NULL);
  fixture_start (f);
  g_assert_false (g_action_get_enabled (G_ACTION (lamp)));

  job_on_finish (f, "a", "defer settled");
  reply (f, "a", NULL);
  assert_trace (f, "a.finish -a +b settled");
  g_assert_true (g_action_get_enabled (G_ACTION (lamp)));
}

static void
return_boolean (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
                gpointer data, gpointer value)
{
  g_autoptr (GTask) task = g_task_new (state, cancellable, callback, data);

  g_task_return_boolean (task, GPOINTER_TO_INT (value));
}

/* Runs @step, which it consumes, as a state named "step" that has a way out for either outcome. */
static Fixture *
run_step (GameState *step)
{
  Fixture *f = flow_new ("{done, failed}");

  game_machine_add (f->machine, "step", step);
  game_machine_set_initial (f->machine, "step");
  game_machine_on_complete (f->machine, "step", "done");
  game_machine_on_error (f->machine, "step", "failed");
  game_state_start (f->root);
  turn_loop ();

  return f;
}

static void
test_finish_defaults_to_the_boolean_of_a_task (void)
{
  g_autoptr (Fixture) f =
      run_step (game_async_state_new_with_funcs (return_boolean, NULL, GINT_TO_POINTER (TRUE)));

  assert_trace (f, "+done");
}

static void
test_false_without_an_error_is_a_failure (void)
{
  g_autoptr (Fixture) f =
      run_step (game_async_state_new_with_funcs (return_boolean, NULL, GINT_TO_POINTER (FALSE)));

  assert_trace (f, "+failed");
  g_assert_error (game_state_get_error (state_of (f, "failed")), G_IO_ERROR, G_IO_ERROR_FAILED);
  g_assert_cmpstr (error_of (f, "failed"), ==, "The work of /step failed, and gave no reason");
}

static void
call_back_at_once (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
                   gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_return_boolean (task, TRUE);
  callback (NULL, G_ASYNC_RESULT (task), data);
}

static void
test_work_may_call_back_before_it_returns (void)
{
  g_autoptr (Fixture) f =
      run_step (game_async_state_new_with_funcs (call_back_at_once, NULL, NULL));

  assert_trace (f, "+done");
}

/* Every message is fatal here, and newer GLibs log one for a task that ends without a result. */
static void
forbid_messages (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  g_error ("%s logged: %s", domain, message);
}

static void
test_dropped_task_is_a_failure_and_logs_nothing (void)
{
  guint handler = g_log_set_handler ("GLib-GIO", G_LOG_LEVEL_MASK, forbid_messages, NULL);
  g_autoptr (Fixture) f = run_step (g_object_new (GAME_TYPE_ASYNC_STATE, NULL));

  assert_trace (f, "+failed");
  g_assert_error (game_state_get_error (state_of (f, "failed")), G_IO_ERROR, G_IO_ERROR_FAILED);
  g_assert_cmpstr (error_of (f, "failed"), ==, "The task of /step was dropped without a result");
  g_log_remove_handler ("GLib-GIO", handler);
}

static GTask *kept_task;

static void
keep_task (GameAsyncState *state, GTask *task)
{
  kept_task = g_object_ref (task);
}

static void
keeper_class_init (gpointer klass, gpointer unused)
{
  GAME_ASYNC_STATE_CLASS (klass)->start_task = keep_task;
}

static gpointer
drop_task (gpointer unused)
{
  g_clear_object (&kept_task);

  return NULL;
}

static void
test_start_task_may_return_or_drop_its_task_later (void)
{
  GType type =
      g_type_register_static_simple (GAME_TYPE_ASYNC_STATE, "Keeper", sizeof (GameAsyncStateClass),
                                     keeper_class_init, sizeof (GameAsyncState), NULL, 0);
  g_autoptr (Fixture) f = run_step (g_object_new (type, NULL));

  assert_trace (f, "");
  g_task_return_boolean (kept_task, TRUE);
  g_clear_object (&kept_task);
  turn_loop ();
  assert_trace (f, "+done");

  /* Dropping the task of abandoned work ends the wait for it. */
  fixture_do (f, "go_to step; /step.restart");
  g_assert_true (g_cancellable_is_cancelled (g_task_get_cancellable (kept_task)));
  g_clear_object (&kept_task);
  turn_loop ();
  assert_trace (f, "-done");

  g_thread_join (g_thread_new ("drop", drop_task, NULL));
  turn_loop ();
  assert_trace (f, "+failed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("work", test_reply_completes_or_fails_the_state);
  add_test ("work", test_work_starts_after_the_change_with_no_event);
  add_test ("work", test_state_that_is_left_at_once_starts_no_work);
  add_test ("work", test_state_that_is_covered_at_once_starts_when_it_resumes);
  add_test ("work", test_reply_waits_while_the_state_is_suspended);
  add_test ("work", test_resuming_starts_no_second_work);
  add_test ("work", test_waiting_reply_goes_with_its_activation);
  add_test ("work", test_absorbed_failure_starts_no_more_work);
  add_test ("work", test_request_of_work_finish_is_queued_and_wins);
  add_test ("work", test_work_may_leave_its_own_state);
  add_test ("work", test_reply_in_a_nested_loop_waits_for_the_hook);
  add_test ("work", test_tree_settles_after_a_reply);
  add_test ("work", test_finish_defaults_to_the_boolean_of_a_task);
  add_test ("work", test_false_without_an_error_is_a_failure);
  add_test ("work", test_work_may_call_back_before_it_returns);
  add_test ("work", test_dropped_task_is_a_failure_and_logs_nothing);
  add_test ("work", test_start_task_may_return_or_drop_its_task_later);

  return g_test_run ();
}
