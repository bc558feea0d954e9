/* GameDelay, and what is left of a wait, under fixed steps. */

#include <math.h>

#include "fixture.h"

/* A sequence of the delay and "b". */
static Fixture *
new_waiting (double seconds, GameDelay **delay)
{
  Fixture *f = fixture_new ("<>");

  *delay = game_machine_add (f->machine, "delay", game_delay_new (seconds));
  fixture_add (f, f->root, "b");
  fixture_hide (f, HOOK_RUN);
  fixture_start (f);

  return f;
}

static void
test_delay_completes_after_its_duration (void)
{
  GameDelay *delay;
  g_autoptr (Fixture) f = new_waiting (1, &delay);

  fixture_tick (f, 39);
  assert_trace (f, "");
  fixture_tick (f, 1);
  assert_trace (f, "+b");
}

static void
test_delay_of_no_length_waits_for_a_tick (void)
{
  GameDelay *delay;
  g_autoptr (Fixture) f = new_waiting (0, &delay);

  g_assert_true (game_state_get_active (GAME_STATE (delay)));
  fixture_tick (f, 1);
  assert_trace (f, "+b");
}

static void
test_new_duration_applies_from_the_next_entry (void)
{
  GameDelay *delay;
  g_autoptr (Fixture) f = new_waiting (1, &delay);

  g_object_set (delay, "duration", 3.0, NULL);
  game_state_tick (f->root, 1);
  assert_trace (f, "+b");

  game_state_go_to (f->root, "delay");
  game_state_tick (f->root, 2.5);
  assert_trace (f, "-b");
  game_state_tick (f->root, 0.5);
  assert_trace (f, "+b");
}

static void
test_delay_counts_on_its_own_clock (void)
{
  GameDelay *delay;
  g_autoptr (Fixture) f = new_waiting (1, &delay);

  game_state_tick (f->root, 0.5);
  game_state_restart (GAME_STATE (delay));
  game_state_set_clock_rate (GAME_STATE (delay), 0.5);
  game_state_push (f->root, "b");
  game_state_tick (f->root, 10);
  game_machine_pop (f->machine);
  game_state_cancel_send (GAME_STATE (delay), 0);
  game_state_tick (f->root, 1.5);
  assert_trace (f, "+b -b");

  game_state_tick (f->root, 0.5);
  assert_trace (f, "+b");
}

static void
test_bad_duration_is_a_mistake (void)
{
  const double times[] = { -1, NAN, INFINITY };
  g_autoptr (GameDelay) delay = GAME_DELAY (game_delay_new (2));

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    {
      expect_critical ("*set_duration: * is not a *");
      game_delay_set_duration (delay, times[i]);
      g_test_assert_expected_messages ();
      g_assert_cmpfloat (game_delay_get_duration (delay), ==, 2);
    }
}

static void
test_timeout_counts_down_while_it_is_pending (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  GameTransition *timeout = game_machine_on_timeout (f->machine, "a", "b", 1);

  g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, -1);
  fixture_start (f);
  game_state_tick (f->root, 0.25);
  g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, 0.75);

  game_state_push (f->root, "b");
  game_state_tick (f->root, 0.25);
  g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, 0.75);

  game_machine_pop (f->machine);
  game_state_tick (f->root, 0.75);
  g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, -1);

  game_state_go_to (f->root, "a");
  g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, 1);
}

static void
test_nothing_remains_of_other_transitions (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  GameTransition *refused = game_machine_on_timeout (f->machine, "a", "b", 1);
  g_autoptr (GameTransition) removed =
      g_object_ref (game_machine_on_timeout (f->machine, "a", "b", 9));

  fixture_set_guard (f, refused, "may?");
  game_machine_remove_transition (f->machine, removed);
  game_state_tick (f->root, 2);

  g_assert_cmpfloat (game_transition_get_remaining (refused), ==, -1);
  g_assert_cmpfloat (game_transition_get_remaining (removed), ==, -1);
  g_assert_cmpfloat (
      game_transition_get_remaining (game_machine_on_event (f->machine, "a", "b", "x")), ==, -1);
  g_assert_cmpfloat (
      game_transition_get_remaining (game_machine_on_timeout (f->machine, "a", "b", 1)), ==, 0);
}

static void
test_engine_with_fixed_steps_wakes_for_its_next_tick (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  g_object_set (f->engine, "manual", TRUE, "interval", 1.0, "time-scale", 0.5, NULL);
  g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, -1);

  fixture_start (f);
  game_engine_advance (f->engine, 0.5);
  g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, 1.5);
  game_engine_advance (f->engine, 1.5);
  assert_trace (f, "a.run");

  game_engine_set_time_scale (f->engine, 0);
  g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, -1);
  game_engine_post (f->engine, "x", NULL);
  g_assert_cmpfloat (game_engine_get_time_to_wake (f->engine), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("delay", test_delay_completes_after_its_duration);
  add_test ("delay", test_delay_of_no_length_waits_for_a_tick);
  add_test ("delay", test_new_duration_applies_from_the_next_entry);
  add_test ("delay", test_delay_counts_on_its_own_clock);
  add_test ("delay", test_bad_duration_is_a_mistake);
  add_test ("delay", test_timeout_counts_down_while_it_is_pending);
  add_test ("delay", test_nothing_remains_of_other_transitions);
  add_test ("delay", test_engine_with_fixed_steps_wakes_for_its_next_tick);

  return g_test_run ();
}
