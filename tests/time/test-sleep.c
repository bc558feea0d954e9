/* A tickless engine on a real main context, but a fake clock. */

#include "fake-clock.h"
#include "stopwatch.h"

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

static void
test_idle_engine_never_wakes_the_loop (void)
{
  guint baseline = count_wake_ups (10000);
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");

  g_assert_cmpuint (count_wake_ups (10000), ==, baseline);

  game_state_send_later (f->root, 25, "x", NULL);
  g_assert_cmpuint (count_wake_ups (10000), ==, baseline);
  g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, 15);
  g_assert_cmpuint (count_wake_ups (20000), ==, baseline + 1);
  assert_trace (f, "x@35");
}

static void
test_timeout_is_not_early_after_a_stall (void)
{
  g_autoptr (Fixture) f = stopwatch_new (FALSE);

  stopwatch_add (f, f->root, "a");
  stopwatch_add (f, f->root, "b");
  game_machine_on_event (f->machine, "a", "b", "next");
  game_machine_on_timeout (f->machine, "b", "a", 0.1);
  fixture_start (f);

  fake_clock_spend (0.2);
  game_engine_post (f->engine, "next", NULL);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "+b@0.2 +a@0.3");
}

static void
spend_a_second (GameState *state, gpointer data)
{
  fake_clock_spend (1);
}

static void
test_timeout_is_not_early_after_a_slow_hook (void)
{
  g_autoptr (Fixture) f = stopwatch_new (FALSE);

  stopwatch_add (f, f->root, "a");
  stopwatch_add (f, f->root, "b");
  stopwatch_add (f, f->root, "c");
  game_transition_set_action (game_machine_on_timeout (f->machine, "a", "b", 1), spend_a_second,
                              NULL, NULL);
  game_machine_on_timeout (f->machine, "b", "c", 0.5);
  fixture_start (f);

  fake_clock_wait (NULL, 5000);
  assert_trace (f, "+b@2 +c@2.5");
}

static gboolean
work_for_a_slice (gpointer data)
{
  fake_clock_spend (0.3);

  return G_SOURCE_CONTINUE;
}

/* The engine's source is older than the busy one, and so goes first in a turn. */
static void
test_timers_fire_at_the_first_turn_of_a_busy_loop (void)
{
  const int priorities[] = { G_PRIORITY_DEFAULT, G_PRIORITY_HIGH_IDLE, G_PRIORITY_DEFAULT_IDLE };

  for (gsize i = 0; i < G_N_ELEMENTS (priorities); i++)
    {
      g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");
      guint busy = g_idle_add_full (priorities[i], work_for_a_slice, NULL, NULL);

      game_engine_post (f->engine, "posted", NULL);
      game_state_send_every (f->root, 2, "x", NULL);
      fake_clock_wait (NULL, 8500);
      assert_trace (f, "posted@0 x@2.1 x@4.2 x@6 x@8.1");
      g_source_remove (busy);
    }
}

static gboolean
overrun (GameState *state, const char *event, GVariant *data, gpointer user_data)
{
  fake_clock_spend (0.02);

  return TRUE;
}

static gboolean
count_idle (gpointer counter)
{
  fake_clock_spend (0.005);
  ++*(guint *) counter;

  return G_SOURCE_CONTINUE;
}

static void
test_timers_that_overrun_do_not_starve_idles (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");
  guint n_idles = 0;
  guint idle;

  game_callback_state_set_event_func (GAME_CALLBACK_STATE (stopwatch_find (f, "a")), overrun, NULL,
                                      NULL);
  game_state_send_every (f->root, 0.01, "x", NULL);
  fake_clock_spend (0.01);
  idle = g_idle_add (count_idle, &n_idles);
  fake_clock_wait (NULL, 1000);
  g_source_remove (idle);
  g_assert_cmpuint (n_idles, >=, 20);
}

static void
test_overdue_timers_fire_earliest_first (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a b");

  game_state_send_later (stopwatch_find (f, "a"), 2, "second", NULL);
  game_state_send_later (stopwatch_find (f, "b"), 1, "first", NULL);
  game_state_send_later (stopwatch_find (f, "b"), 3, "third", NULL);
  fake_clock_spend (5);
  fake_clock_wait (NULL, 1);
  assert_trace (f, "first@5 second@5 third@5");
}

static void
test_new_rate_does_not_reorder_overdue_timers (void)
{
  const double rates[] = { 0, 0.01, 100 };

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a b");

      game_state_send_later (stopwatch_find (f, "a"), 2, "second", NULL);
      game_state_send_later (stopwatch_find (f, "b"), 1, "first", NULL);
      game_state_send_later (stopwatch_find (f, "b"), 3, "third", NULL);
      fake_clock_spend (5);
      game_state_set_clock_rate (stopwatch_find (f, "b"), rates[i]);
      fake_clock_wait (NULL, 1);
      assert_trace (f, "first@5 second@5 third@5");
    }
}

static void
test_overdue_beat_fires_once_and_keeps_its_phase (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");

  game_state_send_every (f->root, 1, "x", NULL);
  fake_clock_spend (5.5);
  fake_clock_wait (NULL, 2000);
  assert_trace (f, "x@5.5 x@6 x@7");
}

static void
test_missed_ticks_are_not_made_up (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");

  game_engine_set_interval (f->engine, 1);
  stopwatch_note_ticks (f, stopwatch_find (f, "a"));
  fake_clock_spend (5.5);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "run(5.5)@5.5 run(0.5)@6");
}

static void
test_time_scale_may_change_during_a_sleep (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");

  game_state_send_later (f->root, 5, "x", NULL);
  fake_clock_wait (NULL, 1000);
  game_engine_set_time_scale (f->engine, 0);
  fake_clock_wait (NULL, 60000);
  game_engine_set_time_scale (f->engine, 4);
  fake_clock_wait (NULL, 999);
  assert_trace (f, "");

  fake_clock_wait (NULL, 2);
  assert_trace (f, "x@5");
}

static void
test_absurd_time_scale_lasts_until_the_stop (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");

  game_state_send_every (f->root, 1, "x", NULL);
  game_engine_set_time_scale (f->engine, G_MAXDOUBLE);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "x@4.61168602e+09");

  game_engine_set_time_scale (f->engine, 1);
  game_state_stop (f->root);
  fixture_start (f);
  game_state_send_later (f->root, 1, "x", NULL);
  fake_clock_wait (NULL, 2000);
  assert_trace (f, "x@1");
}

static void
test_manual_may_change_while_it_runs (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");

  game_state_send_later (f->root, 5, "x", NULL);
  fake_clock_wait (NULL, 1000);
  game_engine_set_manual (f->engine, TRUE);
  fake_clock_wait (NULL, 60000);
  game_engine_advance (f->engine, 1);
  game_engine_set_manual (f->engine, FALSE);
  game_engine_advance (f->engine, 1);
  g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, 2);

  fake_clock_wait (NULL, 3000);
  assert_trace (f, "x@5");
}

static gboolean
run_nested_loop (GameState *state, const char *event, GVariant *data, gpointer user_data)
{
  fake_clock_wait (NULL, 3000);

  return TRUE;
}

static void
test_timers_wait_for_a_callback_that_runs_a_loop (void)
{
  for (int from_timer = 0; from_timer < 2; from_timer++)
    {
      g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a b");
      GameState *a = stopwatch_find (f, "a");
      guint before = fake_clock_count_polls ();

      game_callback_state_set_event_func (GAME_CALLBACK_STATE (a), run_nested_loop, NULL, NULL);
      game_state_send_later (stopwatch_find (f, "b"), 1, "x", NULL);
      if (from_timer)
        game_state_send_later (a, 0, "dialog", NULL);
      else
        game_state_send (a, "dialog", NULL);

      fake_clock_wait (NULL, 5000);
      assert_trace (f, "x@3");
      g_assert_cmpuint (fake_clock_count_polls () - before, <, 20);
    }
}

static void
test_play_returns_after_the_last_delay (void)
{
  g_autoptr (Fixture) f = stopwatch_new (FALSE);
  gint64 before = g_get_monotonic_time ();

  game_machine_add (f->machine, "short", game_delay_new (1));
  game_machine_add (f->machine, "long", game_delay_new (90 * 24 * 3600));
  game_engine_play (f->engine);
  g_assert_cmpint ((g_get_monotonic_time () - before) / G_USEC_PER_SEC, ==, 90 * 24 * 3600 + 1);
}

/* Another toolkit's loop polls the context's descriptors, and asks again only if one stirs. */
static void
test_new_timer_wakes_a_loop_that_is_asleep (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (FALSE, "a");
  GPollFD wake_up;
  int timeout;

  g_main_context_iteration (NULL, FALSE);
  g_main_context_acquire (NULL);
  g_main_context_prepare (g_main_context_default (), NULL);
  g_assert_cmpint (
      g_main_context_query (g_main_context_default (), G_MAXINT, &timeout, &wake_up, 1), ==, 1);
  g_assert_cmpint (timeout, ==, -1);
  g_assert_cmpint (g_poll (&wake_up, 1, 0), ==, 0);

  game_state_send_later (f->root, 1, "x", NULL);
  g_assert_cmpint (g_poll (&wake_up, 1, 0), ==, 1);
  g_main_context_release (NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("sleep", test_idle_engine_never_wakes_the_loop);
  add_test ("sleep", test_timeout_is_not_early_after_a_stall);
  add_test ("sleep", test_timeout_is_not_early_after_a_slow_hook);
  add_test ("sleep", test_timers_fire_at_the_first_turn_of_a_busy_loop);
  add_test ("sleep", test_timers_that_overrun_do_not_starve_idles);
  add_test ("sleep", test_overdue_timers_fire_earliest_first);
  add_test ("sleep", test_new_rate_does_not_reorder_overdue_timers);
  add_test ("sleep", test_overdue_beat_fires_once_and_keeps_its_phase);
  add_test ("sleep", test_missed_ticks_are_not_made_up);
  add_test ("sleep", test_time_scale_may_change_during_a_sleep);
  add_test ("sleep", test_absurd_time_scale_lasts_until_the_stop);
  add_test ("sleep", test_manual_may_change_while_it_runs);
  add_test ("sleep", test_timers_wait_for_a_callback_that_runs_a_loop);
  add_test ("sleep", test_play_returns_after_the_last_delay);
  add_test ("sleep", test_new_timer_wakes_a_loop_that_is_asleep);

  return fake_clock_run_tests ();
}
