/* A tree with no engine, on a real main context but a fake clock. Traces tell the time since the test
 * began, as in "+b@1.5". */

#include "fake-clock.h"
#include "fixture.h"

static gint64 began;

static void
note (Fixture *f, const char *prefix, const char *what)
{
  fixture_say (f, "%s%s@%g", prefix, what, (double) (g_get_monotonic_time () - began) / 1e6);
}

static GameState *
note_entry (Fixture *f, GameState *state, gpointer unused)
{
  note (f, "+", game_state_get_name (state));
  return NULL;
}

static GameState *
note_event (Fixture *f, GameState *state, gpointer unused)
{
  note (f, "", game_state_get_event (state));
  return state;
}

/* It notes the entry of b, and the events x and y at a. */
static Fixture *
timed_new (const char *tree)
{
  Fixture *f = fixture_new (tree);

  for (Hook hook = 0; hook < N_HOOKS; hook++)
    fixture_hide (f, hook);
  fixture_call (f, "+b", note_entry, NULL);
  fixture_call (f, "a?x", note_event, NULL);
  fixture_call (f, "a?y", note_event, NULL);
  began = g_get_monotonic_time ();

  return f;
}

static GameTransition *
start_with_timeout (Fixture *f, double seconds)
{
  GameTransition *timeout = game_machine_on_timeout (f->machine, "a", "b", seconds);

  fixture_start (f);
  return timeout;
}

static guint
count_wake_ups (guint milliseconds)
{
  guint before;

  while (g_main_context_iteration (NULL, FALSE))
    continue;

  before = fake_clock_count_polls ();
  fake_clock_wait (NULL, milliseconds);

  return fake_clock_count_polls () - before;
}

#define assert_elapsed(f, name, seconds)                                                           \
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, name)), seconds, 1e-8)

static void
test_a_timeout_fires_and_clocks_follow_from_then_on (void)
{
  g_autoptr (Fixture) f = timed_new ("{a, b}");

  start_with_timeout (f, 1);
  fake_clock_spend (0.25);
  fake_clock_wait (NULL, 500);
  assert_elapsed (f, "a", 0);

  fake_clock_wait (NULL, 750);
  assert_trace (f, "+b@1");
  assert_elapsed (f, "root", 1.5);
  assert_elapsed (f, "b", 0.5);
  g_assert_cmpuint (game_state_get_ticks (f->root), ==, 0);
}

static void
test_each_timer_counts_from_when_it_was_set (void)
{
  g_autoptr (Fixture) f = timed_new ("{a, b}");

  start_with_timeout (f, 10);
  fake_clock_wait (NULL, 1000);
  game_state_send_every (state_of (f, "a"), 4, "x", NULL);
  fake_clock_wait (NULL, 3500);
  game_state_send_later (state_of (f, "a"), 1, "y", NULL);
  fake_clock_wait (NULL, 20000);
  assert_trace (f, "x@5 y@5.5 x@9 +b@10");
}

static void
test_timers_may_come_late_and_change (void)
{
  g_autoptr (Fixture) f = timed_new ("{a, b}");
  GameTransition *timeout;

  fixture_start (f);
  fake_clock_wait (NULL, 5000);
  timeout = game_machine_on_timeout (f->machine, "a", "b", 100);
  fake_clock_wait (NULL, 1000);
  game_transition_set_duration (timeout, 2);
  fake_clock_wait (NULL, 5000);
  assert_trace (f, "+b@7");
}

static void
test_a_delay_completes (void)
{
  g_autoptr (Fixture) f = timed_new ("<a>");

  game_machine_add (f->machine, "wait", game_delay_new (2));
  fixture_add (f, f->root, "b");
  fixture_start (f);
  fake_clock_wait (NULL, 1000);
  fixture_do (f, "a.complete");
  fake_clock_wait (NULL, 5000);
  assert_trace (f, "+b@3");
}

static void
test_stacks_rates_and_disabling_count_before_the_first_timer (void)
{
  g_autoptr (Fixture) f = timed_new ("{m{a, b}, dialog}");

  game_machine_on_timeout (machine_of (f, "m"), "a", "b", 3);
  fixture_start (f);
  fake_clock_wait (NULL, 1000);
  fixture_do (f, "push dialog");
  fake_clock_wait (NULL, 10000);
  fixture_do (f, "pop; m.disable");
  fake_clock_wait (NULL, 10000);
  fixture_do (f, "m.enable");
  game_state_set_clock_rate (f->root, 0.5);
  fake_clock_wait (NULL, 10000);
  assert_trace (f, "+b@25");
}

static void
test_a_first_tick_finds_that_no_time_has_passed (void)
{
  g_autoptr (Fixture) f = timed_new ("{a, b}");
  GameTransition *timeout = start_with_timeout (f, 4 * TICK);

  fake_clock_wait (NULL, 90);
  game_state_send_later (state_of (f, "a"), 2 * TICK, "x", NULL);
  g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, 4 * TICK);

  /* Overdue, but the loop has not run. */
  fake_clock_spend (0.91);
  fixture_tick (f, 1);
  g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, TICK);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "");
  fixture_tick (f, 1);
  assert_trace (f, "x@2");
  fixture_tick (f, 2);
  assert_trace (f, "+b@2");

  fixture_do (f, "stop; start");
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "");
}

static void
test_a_first_tick_ends_real_time (void)
{
  g_autoptr (Fixture) f = timed_new ("{a, b}");

  start_with_timeout (f, 3);
  game_state_send_later (state_of (f, "a"), 1, "x", NULL);
  fake_clock_wait (NULL, 2000);
  game_state_tick (f->root, 0.5);
  fake_clock_wait (NULL, 8000);
  assert_elapsed (f, "a", 2.5);
  assert_trace (f, "x@1");

  game_state_tick (f->root, 0.5);
  assert_trace (f, "+b@10");
}

static void
test_a_timer_may_restart_or_destroy_its_tree (void)
{
  g_autoptr (Fixture) f = timed_new ("{a, b}");

  start_with_timeout (f, 1);
  fixture_on (f, "-a", "root.defer again");
  fixture_once (f, "again", "stop; start");
  fake_clock_wait (NULL, 1500);
  fixture_on (f, "again", "destroy");
  fake_clock_wait (NULL, 5000);
  assert_trace (f, "+b@1 again +b@2 again");
  assert_tree (f, "{}");
}

static void
test_a_restored_tree_goes_on (void)
{
  g_autoptr (GameState) root = game_machine_new ();
  GameState *a = container_add (root, "a", game_callback_state_new ());
  GameState *b = container_add (root, "b", game_callback_state_new ());
  g_autoptr (GBytes) saved = NULL;

  game_machine_on_timeout (GAME_MACHINE (root), "a", "b", 3);
  game_state_start (root);
  game_state_send_later (a, 1, "x", NULL);
  fake_clock_wait (NULL, 2000);
  saved = game_state_save (root);
  game_state_stop (root);

  /* Into a tree that is stopped, on trial, and tickless. */
  for (guint i = 0; i < 3; i++)
    {
      g_assert_true (game_state_restore (root, saved, NULL, NULL, NULL));
      fake_clock_wait (NULL, 990);
      g_assert_true (game_state_get_active (a));
      fake_clock_wait (NULL, i > 0 ? 20 : 0);
      g_assert_cmpint (game_state_get_active (b), ==, i > 0);
    }
}

static void
test_it_wakes_only_for_a_timer (void)
{
  guint baseline = count_wake_ups (10000);
  g_autoptr (Fixture) f = timed_new ("{a, b}");

  fixture_start (f);
  g_assert_cmpuint (count_wake_ups (10000), ==, baseline);

  game_state_send_later (state_of (f, "a"), 15, "x", NULL);
  game_state_cancel_send (f->root, game_state_send_later (f->root, 1, "y", NULL));
  g_assert_cmpuint (count_wake_ups (10000), ==, baseline);
  g_assert_cmpuint (count_wake_ups (10000), ==, baseline + 1);
  g_assert_cmpuint (count_wake_ups (10000), ==, baseline);
  assert_trace (f, "x@25");
}

static gpointer
start_on_this_thread (gpointer f)
{
  start_with_timeout (f, 1);
  return NULL;
}

static void
test_another_thread_does_not_fire_its_timers (void)
{
  g_autoptr (Fixture) f = timed_new ("{a, b}");

  g_thread_join (g_thread_new ("worker", start_on_this_thread, f));
  fake_clock_wait (NULL, 5000);
  assert_trace (f, "");
}

static void
test_it_keeps_to_the_context_of_its_start (void)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (Fixture) f = timed_new ("{a, b}");

  fake_clock_drive (context);
  g_main_context_push_thread_default (context);
  fixture_start (f);
  g_main_context_pop_thread_default (context);

  game_state_send_later (state_of (f, "a"), 1, "x", NULL);
  fake_clock_wait (NULL, 2000);
  fake_clock_wait (context, 1000);
  assert_trace (f, "x@2");
}

static void
test_a_timer_keeps_a_dropped_tree_alive (void)
{
  GameState *root = game_machine_new ();

  game_machine_add (GAME_MACHINE (root), "a", game_callback_state_new ());
  game_machine_add (GAME_MACHINE (root), "b", game_callback_state_new ());
  game_machine_on_timeout (GAME_MACHINE (root), "a", "b", 1);
  game_state_start (root);
  g_object_add_weak_pointer (G_OBJECT (root), (gpointer *) &root);
  g_object_unref (root);

  fake_clock_wait (NULL, 900);
  g_assert_nonnull (root);
  fake_clock_wait (NULL, 200);
  g_assert_null (root);
}

static GameState *
wait_for_b (Fixture *f, GameState *state, gpointer unused)
{
  fake_clock_wait (NULL, 2000);
  note (f, "", "waited");
  return NULL;
}

static void
test_timers_go_on_in_the_loop_of_a_deferred_function (void)
{
  g_autoptr (Fixture) f = timed_new ("{first, a, b}");

  game_machine_on_timeout (f->machine, "first", "a", 1);
  start_with_timeout (f, 1);
  fixture_on (f, "+a", "defer dialog");
  fixture_call (f, "dialog", wait_for_b, NULL);
  fake_clock_wait (NULL, 5000);
  assert_trace (f, "dialog +b@2 waited@3");
}

static void
test_timers_wait_for_the_loop_of_a_callback (void)
{
  g_autoptr (Fixture) f = timed_new ("{first, a, b}");

  game_machine_on_timeout (f->machine, "first", "a", 1);
  start_with_timeout (f, 1);
  fixture_call (f, "+a", wait_for_b, NULL);
  fake_clock_wait (NULL, 5000);
  assert_trace (f, "waited@3 +b@3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("real-time", test_a_timeout_fires_and_clocks_follow_from_then_on);
  add_test ("real-time", test_each_timer_counts_from_when_it_was_set);
  add_test ("real-time", test_timers_may_come_late_and_change);
  add_test ("real-time", test_a_delay_completes);
  add_test ("real-time", test_stacks_rates_and_disabling_count_before_the_first_timer);
  add_test ("real-time", test_a_first_tick_finds_that_no_time_has_passed);
  add_test ("real-time", test_a_first_tick_ends_real_time);
  add_test ("real-time", test_a_timer_may_restart_or_destroy_its_tree);
  add_test ("real-time", test_a_restored_tree_goes_on);
  add_test ("real-time", test_it_wakes_only_for_a_timer);
  add_test ("real-time", test_another_thread_does_not_fire_its_timers);
  add_test ("real-time", test_it_keeps_to_the_context_of_its_start);
  add_test ("real-time", test_a_timer_keeps_a_dropped_tree_alive);
  add_test ("real-time", test_timers_go_on_in_the_loop_of_a_deferred_function);
  add_test ("real-time", test_timers_wait_for_the_loop_of_a_callback);

  return fake_clock_run_tests ();
}
