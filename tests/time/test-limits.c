/* A tickless engine's mistakes, runaways and extremes, in fake time. */

#include "stopwatch.h"

#define YEAR (365 * 24 * 3600.0)

static gboolean
count_event (GameState *state, const char *event, GVariant *data, gpointer counter)
{
  ++*(guint *) counter;

  return TRUE;
}

static void
count_action (GameState *state, gpointer counter)
{
  ++*(guint *) counter;
}

static GameState *
count_events_of (Fixture *f, const char *name, guint *counter)
{
  GameState *state = stopwatch_find (f, name);

  game_callback_state_set_event_func (GAME_CALLBACK_STATE (state), count_event, counter, NULL);

  return state;
}

static void
test_tickless_is_set_while_stopped (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  game_engine_set_tickless (f->engine, TRUE);
  expect_critical ("*set_tickless: the engine is started*");
  game_engine_set_tickless (f->engine, FALSE);
  g_assert_true (game_engine_get_tickless (f->engine));

  game_state_stop (f->root);
  g_object_set (f->engine, "tickless", FALSE, NULL);
  fixture_start (f);
  game_engine_advance (f->engine, 3600);
  g_assert_cmpuint (game_state_get_ticks (f->root), ==, 5);
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (f->root), 5 * TICK, 1e-9);
}

static void
advance (GameState *state, gpointer engine)
{
  game_engine_advance (engine, 100);
}

static void
test_advance_in_a_callback_is_a_mistake (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  stopwatch_call_later (f, 1, advance, f->engine);
  expect_critical ("*advance: *");
  game_engine_advance (f->engine, 2);
  g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, 2);
}

static void
test_year_of_hours (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  guint n_hours = 0;

  game_state_send_every (count_events_of (f, "a", &n_hours), 3600, "hour", NULL);
  game_engine_advance (f->engine, YEAR);
  g_assert_cmpuint (n_hours, ==, 8760);
}

static void
test_time_ends_after_146_years_and_begins_again_at_a_start (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  game_state_send_later (f->root, 146 * YEAR, "x", NULL);
  expect_critical ("*advance: *146 years*");
  game_engine_advance (f->engine, G_MAXDOUBLE);
  assert_trace (f, "");

  game_engine_advance (f->engine, 146 * YEAR);
  expect_critical ("*advance: *146 years*");
  game_engine_advance (f->engine, YEAR);
  assert_trace (f, "x@4.604256e+09");

  game_state_stop (f->root);
  fixture_start (f);
  game_engine_advance (f->engine, 146 * YEAR);
  g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, 146 * YEAR);
}

static void
test_absurdly_long_waits_never_end (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a b");
  guint n_fired = 0;

  game_engine_advance (f->engine, 1);
  game_state_send_later (f->root, G_MAXDOUBLE, "x", NULL);
  game_state_send_every (f->root, G_MAXDOUBLE, "x", NULL);
  stopwatch_call_later (f, G_MAXDOUBLE, count_action, &n_fired);
  game_state_set_clock_rate (stopwatch_find (f, "a"), G_MINDOUBLE);
  game_state_send_later (stopwatch_find (f, "a"), 1, "x", NULL);
  game_engine_set_interval (f->engine, G_MAXDOUBLE);
  stopwatch_note_ticks (f, stopwatch_find (f, "b"));

  g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, -1);
  game_engine_advance (f->engine, 100 * YEAR);
  assert_trace (f, "");
  g_assert_cmpuint (n_fired, ==, 0);
}

static void
test_rate_that_lasts_no_time_has_no_effect (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  GameState *a = stopwatch_find (f, "a");

  game_state_send_later (a, 1, "x", NULL);
  game_state_set_clock_rate (a, G_MAXDOUBLE);
  game_state_set_clock_rate (a, 1);
  game_engine_advance (f->engine, 2);
  assert_trace (f, "x@1");
}

static gboolean
note_runaway (GameState *root, GError *error, gpointer f)
{
  g_assert_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_RUNAWAY);
  fixture_say (f, "failed");

  return TRUE;
}

static void
expect_runaway (Fixture *f, const char *pattern)
{
  expect_critical (pattern);
  g_signal_connect (f->root, "uncaught", G_CALLBACK (note_runaway), f);
}

static void
test_beat_at_an_absurd_rate_is_a_runaway (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  guint n_beats = 0;
  GameState *a = count_events_of (f, "a", &n_beats);

  game_state_set_clock_rate (a, G_MAXDOUBLE);
  game_state_send_every (a, 1, "beat", NULL);
  expect_runaway (f, "*runaway: *timers*");
  game_engine_advance (f->engine, 10);
  g_assert_cmpuint (n_beats, >, 0);
  assert_trace (f, "failed");
}

static void
test_cycle_of_no_length_is_a_runaway (void)
{
  g_autoptr (Fixture) f = stopwatch_new (TRUE);
  guint n_fired = 0;

  game_machine_add (f->machine, "a", game_callback_state_new ());
  game_transition_set_action (game_machine_on_timeout (f->machine, "a", "a", 0), count_action,
                              &n_fired, NULL);
  fixture_start (f);

  /* Each is reported, though no time passes between them. */
  for (guint64 i = 1; i <= 2; i++)
    {
      expect_runaway (f, "*/a: runaway: 10000 timers *");
      game_engine_advance (f->engine, 0);
      assert_trace (f, "failed");
      g_assert_cmpuint (n_fired, ==, i * 9999);
      g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, -1);
      game_state_start (f->root);
    }
}

static gboolean
send_again (GameState *state, const char *event, GVariant *data, gpointer counter)
{
  ++*(guint *) counter;
  game_state_send_later (state, 0, event, NULL);

  return TRUE;
}

static void
test_runaway_that_is_taken_spares_other_timers (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a b");
  GameState *a = stopwatch_find (f, "a");
  guint n_fired = 0;

  game_callback_state_set_event_func (GAME_CALLBACK_STATE (a), send_again, &n_fired, NULL);
  game_state_send_later (a, 1, "x", NULL);
  game_state_send_every (stopwatch_find (f, "b"), 1, "beat", NULL);
  game_machine_on_error (f->machine, NULL, NULL);
  expect_critical ("*/a: runaway: *");
  game_engine_advance (f->engine, 2);
  assert_trace (f, "beat@1 beat@2");
  g_assert_cmpuint (n_fired, ==, 9999);
}

static void
test_many_timers_at_one_instant_are_no_runaway (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  guint n_fired = 0;
  GameState *a = count_events_of (f, "a", &n_fired);

  for (int i = 0; i < 12000; i++)
    {
      stopwatch_call_later (f, 1, count_action, &n_fired);
      game_state_send_later (a, 1, "x", NULL);
    }

  game_engine_advance (f->engine, 1);
  g_assert_cmpuint (n_fired, ==, 24000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("limits", test_tickless_is_set_while_stopped);
  add_test ("limits", test_advance_in_a_callback_is_a_mistake);
  add_test ("limits", test_year_of_hours);
  add_test ("limits", test_time_ends_after_146_years_and_begins_again_at_a_start);
  add_test ("limits", test_absurdly_long_waits_never_end);
  add_test ("limits", test_rate_that_lasts_no_time_has_no_effect);
  add_test ("limits", test_beat_at_an_absurd_rate_is_a_runaway);
  add_test ("limits", test_cycle_of_no_length_is_a_runaway);
  add_test ("limits", test_runaway_that_is_taken_spares_other_timers);
  add_test ("limits", test_many_timers_at_one_instant_are_no_runaway);

  return g_test_run ();
}
