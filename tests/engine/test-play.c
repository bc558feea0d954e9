/* Main loops that an engine runs, and those that run inside its callbacks. The clock is fake. */

#include "fake-clock.h"
#include "fixture.h"

static void
test_play_returns_when_the_last_state_completes (void)
{
  g_autoptr (Fixture) f = fixture_new ("e(a, b)");

  fixture_on (f, "a.run", "complete");
  fixture_on (f, "b.run", "complete");
  game_engine_play (f->engine);
  assert_trace (f, "+e +a e.run a.run a.completed -a +b e.run b.run b.completed e.completed -b -e");
}

static void
test_play_returns_if_all_is_done_on_entry (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  fixture_on (f, "+a", "complete");
  game_engine_play (f->engine);
  assert_trace (f, "+a a.completed -a");
}

static void
stop (gpointer root)
{
  game_state_stop (root);
}

static void
test_play_returns_at_a_stop_from_outside (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  for (guint i = 0; i < 2; i++)
    {
      g_timeout_add_once (60, stop, f->root);
      game_engine_play (f->engine);
      assert_trace (f, "+a a.run a.run -a");
    }
}

static void
test_play_goes_on_after_a_restart (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  fixture_once (f, "a.run", "root.restart");
  g_timeout_add_once (60, stop, f->root);
  game_engine_play (f->engine);
  assert_trace (f, "+a a.run -a +a a.run -a");
}

static void
test_play_iterates_the_thread_default_context (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");
  g_autoptr (GMainContext) context = g_main_context_new ();

  fake_clock_drive (context);
  fixture_on (f, "a.run", "complete");
  g_main_context_push_thread_default (context);
  game_engine_play (f->engine);
  g_main_context_pop_thread_default (context);
  assert_trace (f, "+a a.run a.completed -a");
}

static GameState *
drop_engine (Fixture *f, GameState *state, gpointer engine)
{
  g_object_unref (engine);
  game_state_complete (state);

  return NULL;
}

static void
test_play_outlives_the_callers_reference (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *engine = fixture_build (f, "e(a)");

  fixture_call (f, "a.run", drop_engine, engine);
  game_engine_play (GAME_ENGINE (engine));
  assert_trace (f, "+e +a e.run a.run a.completed e.completed -a -e");

  g_assert_false (fixture_is_alive (f, "e"));
}

static void
test_unowned_engine_may_finish_in_its_source (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *engine = fixture_build (f, "e(a)");

  fixture_on (f, "a.run", "complete");
  game_state_start (engine);
  g_object_unref (engine);
  fake_clock_wait (NULL, 100);
  assert_trace (f, "+e +a e.run a.run a.completed e.completed -a -e");

  g_assert_false (fixture_is_alive (f, "e"));
}

/* As a modal dialog does. */
static GameState *
run_nested_loop (Fixture *f, GameState *state, gpointer data)
{
  fixture_say (f, "open");
  fake_clock_wait (NULL, 1000);
  fixture_say (f, "close");

  return NULL;
}

static void
test_nested_loop_in_run_brings_no_ticks (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  game_engine_set_max_catch_up (f->engine, 2);
  fixture_call_once (f, "a.run", run_nested_loop, NULL);
  fake_clock_wait (NULL, 1035);
  assert_trace (f, "a.run open close a.run a.run");
}

static void
test_nested_loop_in_a_hook_called_from_outside (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  game_engine_set_max_catch_up (f->engine, 2);
  fixture_call (f, "a?ask", run_nested_loop, NULL);
  game_state_send (f->root, "ask", NULL);
  assert_trace (f, "open close");

  fake_clock_wait (NULL, 30);
  g_assert_true (g_str_has_prefix (f->trace->str, "a.run"));
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), <=, 3);
}

static void
test_nested_loop_in_the_first_entry (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  fixture_call (f, "+a", run_nested_loop, NULL);
  fixture_on (f, "a.run", "complete");
  game_engine_play (f->engine);
  assert_trace (f, "+a open close a.run a.completed -a");
}

static void
answer_dialog (gpointer data)
{
  Fixture *f = data;

  fixture_do (f, "go_to b; stop; say answered");
}

static void
test_requests_from_a_nested_loop_wait_for_the_hook (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a, b)");

  fixture_call (f, "a.run", run_nested_loop, NULL);
  g_timeout_add_once (500, answer_dialog, f);
  fake_clock_wait (NULL, 2000);
  assert_trace (f, "a.run open answered close -a +b -b");
}

static void
test_posts_during_a_nested_loop_wait_for_the_hook (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fixture_hide (f, HOOK_RUN);
  fixture_show (f, HOOK_EVENT);
  fixture_call (f, "a?ask", run_nested_loop, NULL);
  game_engine_post (f->engine, "news", NULL);
  game_state_send (f->root, "ask", NULL);
  fake_clock_wait (NULL, 30);
  assert_trace (f, "a?ask open close a?news");
}

static void
run_nested_loop_once (GameEngine *engine, Fixture *f)
{
  g_signal_handlers_disconnect_by_func (engine, run_nested_loop_once, f);
  run_nested_loop (f, f->root, NULL);
}

static void
test_nested_loop_in_frame_brings_no_ticks (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  game_engine_set_max_catch_up (f->engine, 2);
  g_signal_connect (f->engine, "frame", G_CALLBACK (run_nested_loop_once), f);
  fake_clock_wait (NULL, 1035);
  assert_trace (f, "a.run open close a.run a.run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("play", test_play_returns_when_the_last_state_completes);
  add_test ("play", test_play_returns_if_all_is_done_on_entry);
  add_test ("play", test_play_returns_at_a_stop_from_outside);
  add_test ("play", test_play_goes_on_after_a_restart);
  add_test ("play", test_play_iterates_the_thread_default_context);
  add_test ("play", test_play_outlives_the_callers_reference);
  add_test ("play", test_unowned_engine_may_finish_in_its_source);
  add_test ("play", test_nested_loop_in_run_brings_no_ticks);
  add_test ("play", test_nested_loop_in_a_hook_called_from_outside);
  add_test ("play", test_nested_loop_in_the_first_entry);
  add_test ("play", test_requests_from_a_nested_loop_wait_for_the_hook);
  add_test ("play", test_posts_during_a_nested_loop_wait_for_the_hook);
  add_test ("play", test_nested_loop_in_frame_brings_no_ticks);

  return fake_clock_run_tests ();
}
