/* An engine that is both tickless and manual. */

#include "stopwatch.h"

#define assert_wakes_in(f, seconds)                                                                \
  g_assert_cmpfloat_with_epsilon (game_engine_get_time_to_wake ((f)->engine), seconds, 1e-9)

static void
test_chained_waits_fire_at_their_own_moments (void)
{
  g_autoptr (Fixture) f = stopwatch_new (TRUE);

  stopwatch_add (f, f->root, "a");
  stopwatch_add (f, f->root, "b");
  game_machine_add (f->machine, "delay", game_delay_new (4));
  stopwatch_add (f, f->root, "done");
  game_machine_on_timeout (f->machine, "a", "b", 1);
  game_machine_on_timeout (f->machine, "b", "delay", 2);
  g_signal_connect (game_state_find (f->root, "delay"), "entered",
                    G_CALLBACK (stopwatch_note_entry), f);
  fixture_start (f);

  game_engine_advance (f->engine, 3600);
  assert_trace (f, "+b@1 +delay@3 +done@7");
  g_assert_cmpfloat (game_state_get_elapsed (game_state_find (f->root, "done")), ==, 3593);
  g_assert_cmpuint (game_state_get_ticks (f->root), ==, 0);
}

static void
test_ties_fire_in_the_order_of_a_tick (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a b");
  GameState *b = stopwatch_find (f, "b");

  game_state_send_later (game_state_get_parent (b), 0.3, "parent", NULL);
  game_state_send_later (b, 0.3, "b1", NULL);
  game_engine_advance (f->engine, 0.1);
  game_state_send_later (b, 0.2, "b2", NULL);
  game_state_send_later (stopwatch_find (f, "a"), 0.2, "a", NULL);
  game_engine_advance (f->engine, 0.2);
  assert_trace (f, "a@0.3 b1@0.3 b2@0.3 parent@0.3 parent@0.3");
}

static void
test_rates_apply_from_the_moment_that_they_are_set (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  GameState *a = stopwatch_find (f, "a");

  game_state_send_later (a, 4, "x", NULL);
  game_engine_advance (f->engine, 1);
  game_state_set_clock_rate (game_state_get_parent (a), 0.5);
  game_engine_advance (f->engine, 2);
  game_state_set_clock_rate (a, 8);
  assert_wakes_in (f, 0.5);

  game_state_set_enabled (a, FALSE);
  assert_wakes_in (f, -1);
  game_engine_advance (f->engine, 10);
  game_state_set_enabled (a, TRUE);
  game_engine_advance (f->engine, 10);
  assert_trace (f, "x@13.5");
}

static void
test_complete_state_stands_still (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a b");
  GameState *a = stopwatch_find (f, "a");

  game_state_send_later (a, 2, "x", NULL);
  stopwatch_note_ticks (f, a);
  game_state_complete (a);
  assert_wakes_in (f, -1);

  game_engine_advance (f->engine, 10);
  assert_trace (f, "");
  g_assert_cmpfloat (game_state_get_elapsed (a), ==, 0);
}

static void
test_timeouts_may_come_and_go (void)
{
  g_autoptr (Fixture) f = stopwatch_new (TRUE);
  GameTransition *timeout;

  stopwatch_add (f, f->root, "a");
  stopwatch_add (f, f->root, "b");
  fixture_start (f);
  game_engine_advance (f->engine, 2);

  timeout = game_machine_on_timeout (f->machine, "a", "b", 5);
  assert_wakes_in (f, 3);
  g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, 3);
  game_machine_remove_transition (f->machine, timeout);
  assert_wakes_in (f, -1);

  game_machine_on_timeout (f->machine, "a", "b", 1);
  game_engine_advance (f->engine, 0);
  assert_trace (f, "+b@2");
}

static void
note_frame (Fixture *f)
{
  stopwatch_note (f, "frame");
}

static void
test_ticks_come_between_timers_and_move_no_clock (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  GameState *a = stopwatch_find (f, "a");

  g_object_set (f->engine, "interval", 1.0, "max-catch-up", 1, NULL);
  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (note_frame), f);
  game_state_set_clock_rate (a, 0.5);
  game_engine_advance (f->engine, 10.5);
  stopwatch_note_ticks (f, a);
  game_state_send_every (a, 0.5, "beat", NULL);
  game_state_send_later (a, 0.75, "x", NULL);

  game_engine_advance (f->engine, 2.25);
  assert_trace (f, "beat@11.5 run(0.5)@11.5 frame@11.5 x@12 beat@12.5 run(0.5)@12.5 frame@12.5");
  g_assert_cmpfloat (game_engine_get_alpha (f->engine), ==, 0);

  game_state_tick (f->root, 100);
  assert_trace (f, "run(0.125)@12.75");
}

static gboolean
refuse (GameState *state, gpointer data)
{
  return FALSE;
}

static void
test_ticks_only_while_a_state_needs_them (void)
{
  g_autoptr (Fixture) f = stopwatch_new (TRUE);
  GameState *a = stopwatch_add (f, f->root, "a");
  GameTransition *condition;

  stopwatch_add (f, f->root, "b");
  fixture_start (f);
  assert_wakes_in (f, -1);

  condition = game_machine_on_condition (f->machine, "a", "b", refuse, NULL, NULL);
  assert_wakes_in (f, TICK);
  game_machine_remove_transition (f->machine, condition);
  assert_wakes_in (f, -1);

  game_state_send_buffered (a, 0.1, "next", NULL);
  game_engine_advance (f->engine, 3600);
  g_assert_cmpuint (game_state_get_ticks (a), ==, 4);

  stopwatch_note_ticks (f, a);
  assert_wakes_in (f, TICK);
  game_state_push (f->root, "b");
  assert_wakes_in (f, -1);
  game_machine_pop (f->machine);
  assert_wakes_in (f, TICK);
  game_callback_state_set_run_func (GAME_CALLBACK_STATE (a), NULL, NULL, NULL);
  assert_wakes_in (f, -1);
}

static void
test_frequent_gaps_do_not_put_ticks_off (void)
{
  static const struct
  {
    double gap;
    const char *trace;
  } rows[] = {
    { 0, "+b@0.75 +a@0.75 run(0.25)@1 +b@1.5 +a@1.5 run(0.5)@2 +b@2.25 +a@2.25" },
    { 0.25, "+b@0.75 +a@1 run(0)@1 +b@1.75 +a@2 run(0)@2" },
    { 0.625, "+b@0.75 +a@1.375 run(0.625)@2 +b@2.125" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (Fixture) f = stopwatch_new (TRUE);

      game_engine_set_interval (f->engine, 1);
      stopwatch_note_ticks (f, stopwatch_add (f, f->root, "a"));
      stopwatch_add (f, f->root, "b");
      game_machine_on_timeout (f->machine, "a", "b", 0.75);
      game_machine_on_timeout (f->machine, "b", "a", rows[i].gap);
      fixture_start (f);

      game_engine_advance (f->engine, 2.5);
      assert_trace (f, rows[i].trace);
    }
}

static gboolean
has_waited (GameState *state, gpointer data)
{
  return game_state_get_elapsed (state) > 1;
}

static void
test_an_advance_with_no_work_settles_the_tree (void)
{
  g_autoptr (Fixture) f = stopwatch_new (TRUE);
  g_autoptr (GAction) next = game_state_create_action (f->root, "next", NULL);

  stopwatch_add (f, f->root, "a");
  game_transition_set_guard (game_machine_on_event (f->machine, "a", NULL, "next"), has_waited,
                             NULL, NULL);
  fixture_start (f);
  g_assert_false (g_action_get_enabled (next));

  game_engine_advance (f->engine, 2);
  g_assert_true (g_action_get_enabled (next));
}

static void
test_new_interval_counts_from_the_last_tick (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  game_engine_set_interval (f->engine, 1);
  stopwatch_note_ticks (f, stopwatch_find (f, "a"));
  game_engine_advance (f->engine, 1.5);
  game_engine_set_interval (f->engine, 2);
  game_engine_advance (f->engine, 4);
  assert_trace (f, "run(1)@1 run(2)@3 run(2)@5");
}

static void
post (GameState *state, gpointer data)
{
  Fixture *f = data;

  game_engine_post (f->engine, "posted", NULL);
}

static gboolean
fail_test (gpointer data)
{
  g_assert_not_reached ();
}

static void
test_posts_arrive_at_their_moment_and_the_loop_is_not_turned (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  guint idle = g_idle_add (fail_test, NULL);

  stopwatch_call_later (f, 1, post, f);
  stopwatch_call_later (f, 3, post, f);
  game_state_send_later (stopwatch_find (f, "a"), 2, "x", NULL);
  game_engine_post (f->engine, "first", NULL);
  assert_wakes_in (f, 0);

  game_engine_advance (f->engine, 3);
  assert_trace (f, "first@0 posted@1 x@2 posted@3");
  g_source_remove (idle);
}

static void
note_deferred (GameState *state, gpointer f)
{
  stopwatch_note (f, "deferred");
}

static void
defer_note (GameState *state, gpointer data)
{
  Fixture *f = data;

  game_state_defer (f->root, note_deferred, f, NULL);
}

static void
test_tree_settles_after_each_timer (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  stopwatch_call_later (f, 1, defer_note, f);
  game_state_send_later (f->root, 1, "x", NULL);
  game_engine_advance (f->engine, 5);
  assert_trace (f, "deferred@1 x@1");
}

static void
halve_scale (GameState *state, gpointer engine)
{
  game_engine_set_time_scale (engine, game_engine_get_time_scale (engine) / 2);
}

static void
freeze (GameState *state, gpointer engine)
{
  game_engine_set_time_scale (engine, 0);
}

static void
test_time_scale_applies_from_the_middle_of_an_advance (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  game_engine_set_time_scale (f->engine, 4);
  stopwatch_call_later (f, 4, halve_scale, f->engine);
  stopwatch_call_later (f, 9, freeze, f->engine);
  game_state_send_later (f->root, 10, "x", NULL);

  game_engine_advance (f->engine, 3);
  g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, 8);
  game_engine_advance (f->engine, 100);
  g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, 9);
  assert_wakes_in (f, -1);
  assert_trace (f, "");
}

static void
stop (GameState *state, gpointer root)
{
  game_state_stop (root);
}

static void
test_stop_ends_an_advance (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  stopwatch_call_later (f, 1.5, stop, f->root);
  game_state_send_every (f->root, 1, "beat", NULL);
  game_engine_advance (f->engine, 10);
  game_engine_advance (f->engine, 10);
  assert_trace (f, "beat@1");
  assert_wakes_in (f, -1);
  g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, 1.5);
}

static void
start_anew (GameState *root, gpointer data)
{
  game_state_stop (root);
  game_state_start (root);
}

static void
defer_start_anew (GameState *state, gpointer root)
{
  game_state_defer (root, start_anew, NULL, NULL);
}

static void
restart (GameState *state, gpointer root)
{
  game_state_restart (root);
}

static void
test_advance_goes_on_through_a_new_start (void)
{
  const GameStateFunc ways[] = { restart, defer_start_anew };

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

      stopwatch_call_later (f, 4, ways[i], f->root);
      game_engine_advance (f->engine, 9);
      assert_trace (f, "+a@0 +a@0");
      g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, 1);
    }
}

static void
test_short_advances_add_up (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");

  game_state_send_later (f->root, 1000, "x", NULL);
  for (int i = 1; i < 60000; i++)
    game_engine_advance (f->engine, 1.0 / 60);
  assert_trace (f, "");

  game_engine_advance (f->engine, 1.0 / 60);
  assert_trace (f, "x@1000");
}

static void
test_time_to_wake_always_reaches_the_next_timer (void)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  GameState *a = stopwatch_find (f, "a");

  for (int i = 0; i < 5000; i++)
    {
      double length = g_rand_double (rand) * (i % 2 ? 1e5 : 1e-3);

      game_engine_set_time_scale (f->engine, g_rand_double_range (rand, 0.01, 30));
      game_state_set_clock_rate (a, g_rand_double_range (rand, 0.1, 30));
      game_state_send_later (a, length, "x", NULL);
      game_engine_advance (f->engine, game_engine_get_time_to_wake (f->engine));
      g_assert_true (g_str_has_prefix (f->trace->str, "x@"));
      fixture_clear (f);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("fake-time", test_chained_waits_fire_at_their_own_moments);
  add_test ("fake-time", test_ties_fire_in_the_order_of_a_tick);
  add_test ("fake-time", test_rates_apply_from_the_moment_that_they_are_set);
  add_test ("fake-time", test_complete_state_stands_still);
  add_test ("fake-time", test_timeouts_may_come_and_go);
  add_test ("fake-time", test_ticks_come_between_timers_and_move_no_clock);
  add_test ("fake-time", test_ticks_only_while_a_state_needs_them);
  add_test ("fake-time", test_frequent_gaps_do_not_put_ticks_off);
  add_test ("fake-time", test_an_advance_with_no_work_settles_the_tree);
  add_test ("fake-time", test_new_interval_counts_from_the_last_tick);
  add_test ("fake-time", test_posts_arrive_at_their_moment_and_the_loop_is_not_turned);
  add_test ("fake-time", test_tree_settles_after_each_timer);
  add_test ("fake-time", test_time_scale_applies_from_the_middle_of_an_advance);
  add_test ("fake-time", test_stop_ends_an_advance);
  add_test ("fake-time", test_advance_goes_on_through_a_new_start);
  add_test ("fake-time", test_short_advances_add_up);
  add_test ("fake-time", test_time_to_wake_always_reaches_the_next_timer);

  return g_test_run ();
}
