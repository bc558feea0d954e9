/* Timeouts and conditions, under rates and a tickless engine. */

#include "herd.h"

static gboolean
is_first (Herd *h, GameState *state)
{
  return agent_of (state) == 0;
}

static void
test_each_agent_has_a_clock_of_its_own (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_on_timeout (h->chart, "b", "c", 3 * TICK);
  herd_start (h, 40);

  send_to (h, "next", 1, 39);
  herd_tick (h, 1);
  send_to (h, "next", 17);
  herd_tick (h, 1);
  assert_steps (h, "-a:1,39 +b:1,39 -a:17 +b:17");
  g_assert_cmpfloat_with_epsilon (game_crowd_get_agent_elapsed (h->crowd, 1), 2 * TICK, 1e-12);
  g_assert_cmpfloat_with_epsilon (game_crowd_get_agent_elapsed (h->crowd, 17), TICK, 1e-12);

  herd_tick (h, 1);
  assert_steps (h, "-b:1,39 +c:1,39");
  herd_tick (h, 1);
  assert_steps (h, "-b:17 +c:17");
}

static void
test_timeouts_come_before_conditions_and_a_refused_one_is_spent (void)
{
  g_autoptr (Herd) h = herd_new ();

  herd_on_condition (h, "a", "b");
  herd_set_guard (h, game_machine_on_timeout (h->chart, "a", "c", TICK));
  herd_on (h, "guard", is_first);
  herd_start (h, 2);

  herd_tick (h, 1);
  assert_steps (h, "guard:0 guard:1 -a:0 +c:0 condition:1");
  herd_tick (h, 1);
  assert_steps (h, "condition:1");
}

static void
test_a_timeout_with_no_source_counts_from_the_agents_entry (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_on_timeout (h->chart, NULL, "c", 2 * TICK);
  herd_start (h, 1);
  herd_tick (h, 1);
  game_crowd_add (h->crowd);
  send_to (h, "next", 0);
  assert_steps (h, "+a:1 -a:0 +b:0");

  herd_tick (h, 1);
  assert_steps (h, "-b:0 +c:0");
  herd_tick (h, 1);
  assert_steps (h, "-a:1 +c:1");
}

static void
test_rounding_never_shifts_a_timeout_however_old_the_crowd (void)
{
  static const double ages[] = { 0, 1000.1, 86400.3, 3.2e7, 1e10 };

  for (guint i = 0; i < G_N_ELEMENTS (ages); i++)
    {
      g_autoptr (Herd) h = herd_new ();

      game_machine_on_timeout (h->chart, "b", "a", 1);
      herd_start (h, 1);
      game_state_tick (h->root, ages[i]);

      for (guint lap = 0; lap < 50; lap++)
        {
          send_to (h, "next", 0);
          for (guint tick = 0; tick < 30; tick++)
            {
              assert_states (h, "b");
              game_state_tick (h->root, 1 / 30.0);
            }
          assert_states (h, "a");
        }
    }
}

static gboolean
has_stayed_long (Herd *h, GameState *state)
{
  g_assert_true (game_state_get_active (state));

  return game_state_get_elapsed (state) > 1.5 * TICK;
}

static void
test_in_a_condition_a_states_clock_is_the_agents (void)
{
  g_autoptr (Herd) h = herd_new ();

  herd_on_condition (h, "b", "c");
  herd_on (h, "condition", has_stayed_long);
  herd_start (h, 2);

  send_to (h, "next", 1);
  herd_tick (h, 1);
  send_to (h, "next", 0);
  herd_tick (h, 1);
  assert_states (h, "bc");
  g_assert_cmpfloat (game_state_get_elapsed (GAME_STATE (h->chart)), ==, 0);

  expect_critical ("/crowd/chart/b: get_elapsed: each agent of a crowd has a clock of its own*");
  herd_on (h, "b.run", has_stayed_long);
  herd_tick (h, 1);
  g_test_assert_expected_messages ();
}

static void
test_rates_and_pauses_hold_the_agents_back (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_on_timeout (h->chart, "a", "b", 2 * TICK);
  herd_start (h, 1);

  game_state_set_clock_rate (h->host, 0.5);
  herd_tick (h, 3);
  game_state_set_enabled (h->host, FALSE);
  herd_tick (h, 10);
  game_state_set_enabled (h->host, TRUE);
  game_state_push (h->root, "other");
  herd_tick (h, 10);
  game_machine_pop (GAME_MACHINE (h->root));
  assert_states (h, "a");

  herd_tick (h, 1);
  assert_states (h, "b");
}

static gboolean
pause_crowd (Herd *h, GameState *state)
{
  game_state_push (h->host, "other");

  return FALSE;
}

static void
test_a_crowd_that_is_suspended_gets_no_more_of_the_tick (void)
{
  g_autoptr (Herd) h = herd_new ();

  herd_set_action (h, game_machine_on_timeout (h->chart, "a", NULL, TICK));
  game_machine_on_timeout (h->chart, "a", "b", TICK);
  herd_on (h, "action", pause_crowd);
  herd_start (h, 2);

  herd_tick (h, 2);
  assert_steps (h, "action:0,1 a.suspend:0,1");

  game_machine_pop (GAME_MACHINE (h->root));
  herd_tick (h, 1);
  assert_steps (h, "a.resume:0,1 -a:0,1 +b:0,1");
}

static Herd *
tickless_herd_new (void)
{
  Herd *h = herd_new ();

  game_machine_on_timeout (h->chart, "b", "c", 1);
  herd_gather (
      h, g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", TRUE, "interval", 0.25, NULL),
      1);
  game_state_start (h->root);

  return h;
}

static void
test_a_running_crowd_keeps_a_tickless_engine_ticking (void)
{
  g_autoptr (Herd) h = tickless_herd_new ();
  GameEngine *engine = GAME_ENGINE (h->root);

  herd_on (h, "a.run", NULL);
  game_engine_advance (engine, 0.5);
  assert_steps (h, "+a:0 a.run:0 a.run:0");

  game_state_push (h->root, "other");
  g_assert_cmpfloat (game_engine_get_time_to_wake (engine), ==, -1);
  game_engine_advance (engine, 100);
  g_assert_cmpfloat_with_epsilon (game_crowd_get_agent_elapsed (h->crowd, 0), 0.5, 1e-9);
}

static void
test_without_ticks_a_timeout_is_never_early (void)
{
  g_autoptr (Herd) h = tickless_herd_new ();
  GameEngine *engine = GAME_ENGINE (h->root);

  game_state_set_clock_rate (h->host, 2);
  game_engine_advance (engine, 0.2);
  send_to (h, "next", 0);

  game_engine_advance (engine, 0.49);
  assert_states (h, "b");
  g_assert_cmpfloat_with_epsilon (game_crowd_get_agent_elapsed (h->crowd, 0), 0.98, 1e-9);

  game_engine_advance (engine, 0.07);
  assert_states (h, "c");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("time", test_each_agent_has_a_clock_of_its_own);
  add_test ("time", test_timeouts_come_before_conditions_and_a_refused_one_is_spent);
  add_test ("time", test_a_timeout_with_no_source_counts_from_the_agents_entry);
  add_test ("time", test_rounding_never_shifts_a_timeout_however_old_the_crowd);
  add_test ("time", test_in_a_condition_a_states_clock_is_the_agents);
  add_test ("time", test_rates_and_pauses_hold_the_agents_back);
  add_test ("time", test_a_crowd_that_is_suspended_gets_no_more_of_the_tick);
  add_test ("time", test_a_running_crowd_keeps_a_tickless_engine_ticking);
  add_test ("time", test_without_ticks_a_timeout_is_never_early);

  return g_test_run ();
}
