/* An engine on a real main context, but a fake clock: no test sleeps or feels the machine's load. */

#include "fake-clock.h"
#include "fixture.h"

#define PRIORITY_REDRAW 120

static void
say_frame (Fixture *f)
{
  fixture_say (f, "frame");
}

static GameState *
work (Fixture *f, GameState *state, gpointer milliseconds)
{
  fake_clock_spend (GPOINTER_TO_UINT (milliseconds) / 1000.0);

  return NULL;
}

static void
test_first_tick_comes_after_one_interval (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (say_frame), f);
  fake_clock_wait (NULL, 24);
  assert_trace (f, "");

  fake_clock_wait (NULL, 2);
  assert_trace (f, "a.run frame");

  fake_clock_wait (NULL, 50);
  assert_trace (f, "a.run frame a.run frame");
}

static void
test_ticks_do_not_drift (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_interval (f->engine, 1.0 / 60);
  fixture_call (f, "a.run", work, GUINT_TO_POINTER (5));
  fixture_start (f);
  fake_clock_wait (NULL, 60010);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), ==, 3600);
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 60, 1e-9);
}

static void
test_sleeps_between_ticks (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  guint n_polls = fake_clock_count_polls ();

  fake_clock_wait (NULL, 1010);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), ==, 40);
  g_assert_cmpuint (fake_clock_count_polls () - n_polls, <=, 100);
}

static GameState *
note_source (Fixture *f, GameState *state, gpointer data)
{
  GSource **source = data;

  if (*source == NULL)
    *source = g_source_ref (g_main_current_source ());
  g_assert_true (*source == g_main_current_source ());

  return NULL;
}

static void
test_one_source_at_default_priority_until_the_stop (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  g_autoptr (GSource) source = NULL;

  fixture_call (f, "a.run", note_source, &source);
  fake_clock_wait (NULL, 60);
  g_assert_cmpint (g_source_get_priority (source), ==, G_PRIORITY_DEFAULT);

  game_state_stop (f->root);
  g_assert_true (g_source_is_destroyed (source));
  fake_clock_wait (NULL, 100);
  assert_trace (f, "a.run a.run -a");
}

static void
test_uses_the_context_that_is_thread_default_at_the_start (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");
  g_autoptr (GMainContext) context = g_main_context_new ();

  fake_clock_drive (context);
  g_main_context_push_thread_default (context);
  fixture_start (f);
  g_main_context_pop_thread_default (context);

  fake_clock_wait (NULL, 30);
  assert_trace (f, "");

  fake_clock_wait (context, 1);
  assert_trace (f, "a.run");
}

static gboolean
keep_going (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

/* Sources are numbered in the order that they are attached. */
static guint
attach_and_destroy_a_source (void)
{
  guint id = g_timeout_add (1000, keep_going, NULL);

  g_source_remove (id);

  return id;
}

static void
test_manual_engine_attaches_no_source (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");
  guint before = attach_and_destroy_a_source ();

  game_engine_set_manual (f->engine, TRUE);
  fixture_start (f);
  g_assert_null (g_main_context_find_source_by_id (NULL, before + 1));

  game_engine_set_manual (f->engine, FALSE);
  g_assert_nonnull (g_main_context_find_source_by_id (NULL, before + 1));

  game_engine_set_manual (f->engine, TRUE);
  g_assert_null (g_main_context_find_source_by_id (NULL, before + 1));
}

static void
test_second_start_begins_a_new_schedule (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fake_clock_wait (NULL, 20);
  game_state_stop (f->root);
  fake_clock_wait (NULL, 1000);
  game_state_start (f->root);
  fake_clock_wait (NULL, 24);
  assert_trace (f, "-a +a");

  fake_clock_wait (NULL, 2);
  assert_trace (f, "a.run");
}

static void
test_restart_keeps_one_timer (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fixture_once (f, "a.run", "root.restart");
  fake_clock_wait (NULL, 85);
  assert_trace (f, "a.run -a +a a.run a.run");
}

static void
test_stall_is_forgotten_beyond_max_catch_up (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (say_frame), f);
  fake_clock_spend (3600);
  fake_clock_wait (NULL, 10);
  assert_trace (f, "a.run a.run a.run a.run a.run frame");

  fake_clock_wait (NULL, 25);
  assert_trace (f, "a.run frame");
}

static void
test_short_stall_is_made_up_for (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fake_clock_spend (0.085);
  fake_clock_wait (NULL, 20);
  assert_trace (f, "a.run a.run a.run a.run");
}

static gboolean
redraw (gpointer f)
{
  fixture_say (f, "redraw");

  return G_SOURCE_REMOVE;
}

static GameState *
work_and_queue_redraw (Fixture *f, GameState *state, gpointer data)
{
  fake_clock_spend (0.02);
  g_idle_remove_by_data (f);
  g_idle_add_full (PRIORITY_REDRAW, redraw, f, NULL);

  return NULL;
}

static void
test_overload_lets_redraws_through (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");
  g_autoptr (GString) expected = g_string_new ("frame redraw");

  game_engine_set_interval (f->engine, 0.016);
  fixture_hide (f, HOOK_RUN);
  fixture_call (f, "a.run", work_and_queue_redraw, NULL);
  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (say_frame), f);
  fixture_start (f);

  for (guint i = 1; i < 50; i++)
    g_string_append (expected, " frame redraw");
  while (f->trace->len < expected->len)
    g_main_context_iteration (NULL, TRUE);
  assert_trace (f, expected->str);
}

static void
note_time (gint64 *time)
{
  *time = g_get_monotonic_time ();
}

static GameState *
overrun_after_a_gap (Fixture *f, GameState *state, gpointer last_frame)
{
  g_assert_cmpint (g_get_monotonic_time () - *(gint64 *) last_frame, >=, 1000);
  fake_clock_spend (0.04);

  return NULL;
}

static void
test_overrun_leaves_a_gap (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  gint64 last_frame = 0;

  game_engine_set_max_catch_up (f->engine, 1);
  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (note_time), &last_frame);
  fixture_call (f, "a.run", overrun_after_a_gap, &last_frame);
  fake_clock_wait (NULL, 1000);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >, 15);
}

static void
post_news (GameEngine *engine)
{
  game_engine_post (engine, "news", NULL);
}

static void
test_post_does_not_close_the_gap (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  gint64 last_frame = 0;

  game_engine_set_max_catch_up (f->engine, 1);
  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (note_time), &last_frame);
  g_signal_connect (f->engine, "frame", G_CALLBACK (post_news), NULL);
  fixture_call (f, "a.run", overrun_after_a_gap, &last_frame);
  fake_clock_wait (NULL, 1000);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >, 15);
}

static void
draw_slowly (void)
{
  fake_clock_spend (0.04);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
test_slow_frame_handler_is_an_overrun_too (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  gboolean idle_ran = FALSE;

  g_signal_connect (f->engine, "frame", G_CALLBACK (draw_slowly), NULL);
  fake_clock_wait (NULL, 200);
  g_idle_add_once (set_flag, &idle_ran);
  fake_clock_wait (NULL, 200);
  g_assert_true (idle_ran);
}

static void
assert_redraws_go_on (Fixture *f)
{
  fixture_hide (f, HOOK_RUN);
  for (guint i = 0; i < 10; i++)
    {
      fake_clock_wait (NULL, 200);
      g_idle_add_full (PRIORITY_REDRAW, redraw, f, NULL);
      fake_clock_wait (NULL, 500);
      assert_trace (f, "redraw");
    }
}

static void
test_two_overloaded_engines_let_redraws_through (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  g_autoptr (Fixture) other = fixture_new_started ("(a)");

  fixture_call (f, "a.run", work, GUINT_TO_POINTER (30));
  fixture_call (other, "a.run", work, GUINT_TO_POINTER (30));
  assert_redraws_go_on (f);
}

static void
test_slow_post_in_the_gap_lets_redraws_through (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fixture_call (f, "a.run", work, GUINT_TO_POINTER (30));
  fixture_call (f, "a?news", work, GUINT_TO_POINTER (2));
  g_signal_connect (f->engine, "frame", G_CALLBACK (post_news), NULL);
  assert_redraws_go_on (f);
}

static GameState *
work_and_post_again (Fixture *f, GameState *state, gpointer unused)
{
  fake_clock_spend (0.004);
  post_news (f->engine);

  return NULL;
}

static void
test_endless_posts_let_redraws_and_ticks_through (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fixture_call (f, "a?news", work_and_post_again, NULL);
  post_news (f->engine);
  assert_redraws_go_on (f);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >=, 279);
}

typedef struct
{
  gint64 last;
  gint64 longest;
} Waits;

static gboolean
note_wait (gpointer data)
{
  Waits *waits = data;

  waits->longest = MAX (waits->longest, g_get_monotonic_time () - waits->last);
  fake_clock_spend (0.001);
  waits->last = g_get_monotonic_time ();

  return G_SOURCE_CONTINUE;
}

/* In milliseconds, for an idle that is always ready during ten seconds. */
static gint64
measure_longest_wait (int priority)
{
  Waits waits = { g_get_monotonic_time () };
  guint id = g_idle_add_full (priority, note_wait, &waits, NULL);

  fake_clock_wait (NULL, 10000);
  g_source_remove (id);
  note_wait (&waits);

  return waits.longest / 1000;
}

static void
assert_nothing_starves (guint longest_batch)
{
  g_assert_cmpint (measure_longest_wait (G_PRIORITY_LOW), <=, 250 + longest_batch);
  g_assert_cmpint (measure_longest_wait (G_PRIORITY_DEFAULT_IDLE), <=, 250 + longest_batch);
  g_assert_cmpint (measure_longest_wait (PRIORITY_REDRAW), <=, 250 + longest_batch);
}

static void
test_frames_that_post_slow_events_starve_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fixture_call (f, "a?news", work, GUINT_TO_POINTER (30));
  g_signal_connect (f->engine, "frame", G_CALLBACK (post_news), NULL);
  assert_nothing_starves (30);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >=, 1190);
}

static GameState *
work_and_post_to (Fixture *f, GameState *state, gpointer engine)
{
  fake_clock_spend (0.001);
  post_news (engine);

  return NULL;
}

static void
test_engines_that_post_to_each_other_starve_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  g_autoptr (Fixture) other = fixture_new_started ("(a)");

  fixture_call (f, "a?news", work_and_post_to, other->engine);
  fixture_call (other, "a?news", work_and_post_to, f->engine);
  post_news (f->engine);
  assert_nothing_starves (1);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >=, 1190);
}

/* None would overrun alone. */
static void
test_many_engines_starve_neither_the_loop_nor_each_other (void)
{
  Fixture *all[20];

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    {
      all[i] = fixture_new_started ("(a)");
      fixture_call (all[i], "a.run", work, GUINT_TO_POINTER (10));
    }
  assert_nothing_starves (50);

  /* An even share of all the time is 150 ticks. */
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    {
      g_assert_cmpuint (game_state_get_ticks (state_of (all[i], "a")), >=, 100);
      fixture_free (all[i]);
    }
}

static gboolean
keep_busy (gpointer milliseconds)
{
  fake_clock_spend (GPOINTER_TO_UINT (milliseconds) / 1000.0);

  return G_SOURCE_CONTINUE;
}

static void
test_engine_and_a_slow_timeout_together_starve_no_redraw (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  guint id = g_timeout_add (50, keep_busy, GUINT_TO_POINTER (40));

  fixture_call (f, "a.run", work, GUINT_TO_POINTER (20));
  g_assert_cmpint (measure_longest_wait (PRIORITY_REDRAW), <=, 250 + 100);
  g_source_remove (id);
}

static void
test_loop_that_never_idles_costs_no_ticks (void)
{
  const int priorities[] = { G_PRIORITY_DEFAULT, PRIORITY_REDRAW, G_PRIORITY_DEFAULT_IDLE };

  for (guint i = 0; i < G_N_ELEMENTS (priorities); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("(a)");
      guint id = g_idle_add_full (priorities[i], keep_busy, GUINT_TO_POINTER (16), NULL);

      fake_clock_wait (NULL, 10000);
      g_source_remove (id);
      g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >=, 396);
    }
}

static GameState *
measure_in_a_nested_loop (Fixture *f, GameState *state, gpointer unused)
{
  assert_nothing_starves (4);

  return NULL;
}

static void
test_engine_rests_and_goes_on_in_anothers_nested_loop (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  g_autoptr (Fixture) modal = fixture_new_started ("(a)");

  fixture_call (f, "a?news", work_and_post_again, NULL);
  fixture_call_once (modal, "a.run", measure_in_a_nested_loop, NULL);
  post_news (f->engine);
  fake_clock_wait (NULL, 100);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >=, 1190);
}

static void
test_rest_keeps_posts_in_order_and_then_the_loop_sleeps (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  guint n_polls;

  game_engine_set_time_scale (f->engine, 0);
  fixture_show (f, HOOK_EVENT);
  game_engine_post (f->engine, "one", NULL);
  g_main_context_iteration (NULL, FALSE);
  fake_clock_spend (1);
  game_engine_post (f->engine, "two", NULL);
  game_engine_post (f->engine, "three", NULL);
  g_idle_add_full (PRIORITY_REDRAW, redraw, f, NULL);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  assert_trace (f, "a?one redraw a?two a?three");

  /* One for attaching the timeout that ends the wait, and one to sleep in. */
  n_polls = fake_clock_count_polls ();
  fake_clock_wait (NULL, 3600000);
  g_assert_cmpuint (fake_clock_count_polls () - n_polls, <=, 2);
}

static void
test_interval_under_a_millisecond_comes_in_batches (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_interval (f->engine, 0.00025);
  fixture_start (f);
  fake_clock_wait (NULL, 1000);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), >=, 3996);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), <=, 4000);
}

static void
test_time_scale_changes_the_rate_but_not_delta (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  game_engine_set_time_scale (f->engine, 4);
  fake_clock_wait (NULL, 1002);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), ==, 160);
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 4, 1e-9);
}

static void
test_time_scale_applies_to_time_yet_to_come (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fake_clock_wait (NULL, 20);
  game_engine_set_time_scale (f->engine, 0.1);
  fake_clock_wait (NULL, 48);
  assert_trace (f, "");

  fake_clock_wait (NULL, 4);
  assert_trace (f, "a.run");
}

static void
test_time_scale_of_zero_sleeps_and_owes_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");
  guint n_polls = fake_clock_count_polls ();

  game_engine_set_time_scale (f->engine, 0);
  fake_clock_wait (NULL, 60000);
  assert_trace (f, "");

  g_assert_cmpuint (fake_clock_count_polls () - n_polls, <, 10);

  game_engine_set_time_scale (f->engine, 1);
  fake_clock_wait (NULL, 30);
  assert_trace (f, "a.run");
}

static void
test_tiny_time_scale_does_not_overflow (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  game_engine_set_time_scale (f->engine, G_MINDOUBLE);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "");
}

static void
test_shorter_interval_applies_at_once (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_interval (f->engine, 3600);
  fixture_start (f);
  game_engine_set_interval (f->engine, 0.01);
  fake_clock_wait (NULL, 25);
  assert_trace (f, "a.run a.run");
}

static GameState *
set_interval (Fixture *f, GameState *state, gpointer data)
{
  game_engine_set_interval (f->engine, 0.1);

  return NULL;
}

static void
test_interval_may_change_in_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fixture_call_once (f, "a.run", set_interval, NULL);
  fake_clock_wait (NULL, 120);
  assert_trace (f, "a.run");

  fake_clock_wait (NULL, 10);
  assert_trace (f, "a.run");

  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 0.125, 1e-9);
}

static void
test_advance_adds_to_the_timers_time (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  game_engine_advance (f->engine, TICK);
  assert_trace (f, "a.run");

  fake_clock_wait (NULL, 30);
  assert_trace (f, "a.run");
}

static void
test_manual_engine_has_no_timer (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  fixture_start (f);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "");
}

static void
test_manual_may_change_while_running (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fake_clock_wait (NULL, 26);
  game_engine_set_manual (f->engine, TRUE);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "a.run");

  game_engine_advance (f->engine, TICK);
  assert_trace (f, "a.run");

  game_engine_set_manual (f->engine, FALSE);
  fake_clock_wait (NULL, 30);
  assert_trace (f, "a.run");
}

static GameState *
become_manual (Fixture *f, GameState *state, gpointer data)
{
  game_engine_set_manual (f->engine, TRUE);

  return NULL;
}

static void
test_manual_may_change_in_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("(a)");

  fixture_call (f, "a.run", become_manual, NULL);
  fake_clock_wait (NULL, 1000);
  assert_trace (f, "a.run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("main-loop", test_first_tick_comes_after_one_interval);
  add_test ("main-loop", test_ticks_do_not_drift);
  add_test ("main-loop", test_sleeps_between_ticks);
  add_test ("main-loop", test_one_source_at_default_priority_until_the_stop);
  add_test ("main-loop", test_uses_the_context_that_is_thread_default_at_the_start);
  add_test ("main-loop", test_manual_engine_attaches_no_source);
  add_test ("main-loop", test_second_start_begins_a_new_schedule);
  add_test ("main-loop", test_restart_keeps_one_timer);
  add_test ("main-loop", test_stall_is_forgotten_beyond_max_catch_up);
  add_test ("main-loop", test_short_stall_is_made_up_for);
  add_test ("main-loop", test_overload_lets_redraws_through);
  add_test ("main-loop", test_overrun_leaves_a_gap);
  add_test ("main-loop", test_post_does_not_close_the_gap);
  add_test ("main-loop", test_slow_frame_handler_is_an_overrun_too);
  add_test ("main-loop", test_two_overloaded_engines_let_redraws_through);
  add_test ("main-loop", test_slow_post_in_the_gap_lets_redraws_through);
  add_test ("main-loop", test_endless_posts_let_redraws_and_ticks_through);
  add_test ("main-loop", test_frames_that_post_slow_events_starve_nothing);
  add_test ("main-loop", test_engines_that_post_to_each_other_starve_nothing);
  add_test ("main-loop", test_many_engines_starve_neither_the_loop_nor_each_other);
  add_test ("main-loop", test_engine_and_a_slow_timeout_together_starve_no_redraw);
  add_test ("main-loop", test_loop_that_never_idles_costs_no_ticks);
  add_test ("main-loop", test_engine_rests_and_goes_on_in_anothers_nested_loop);
  add_test ("main-loop", test_rest_keeps_posts_in_order_and_then_the_loop_sleeps);
  add_test ("main-loop", test_interval_under_a_millisecond_comes_in_batches);
  add_test ("main-loop", test_time_scale_changes_the_rate_but_not_delta);
  add_test ("main-loop", test_time_scale_applies_to_time_yet_to_come);
  add_test ("main-loop", test_time_scale_of_zero_sleeps_and_owes_nothing);
  add_test ("main-loop", test_tiny_time_scale_does_not_overflow);
  add_test ("main-loop", test_shorter_interval_applies_at_once);
  add_test ("main-loop", test_interval_may_change_in_a_tick);
  add_test ("main-loop", test_advance_adds_to_the_timers_time);
  add_test ("main-loop", test_manual_engine_has_no_timer);
  add_test ("main-loop", test_manual_may_change_while_running);
  add_test ("main-loop", test_manual_may_change_in_a_tick);

  return fake_clock_run_tests ();
}
