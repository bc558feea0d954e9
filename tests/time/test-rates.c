/* clock-rate, under fixed steps. */

#include <math.h>

#include "fixture.h"

#define assert_elapsed(f, name, seconds)                                                           \
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, name)), seconds, 1e-9)

static void
say_delta (GameState *state, double delta, gpointer f)
{
  fixture_say (f, "%s=%g", game_state_get_name (state), delta);
}

static GameState *
add_meter (Fixture *f, const char *parent, const char *name)
{
  return container_add (state_of (f, parent), name,
                        game_callback_state_new_with_funcs (NULL, say_delta, NULL, f));
}

static void
test_rates_multiply_down_the_tree (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[slow[inner[]]]");

  fixture_hide (f, HOOK_RUN);
  game_state_set_clock_rate (state_of (f, "slow"), 0.5);
  game_state_set_clock_rate (add_meter (f, "inner", "a"), 3);
  add_meter (f, "slow", "b");
  add_meter (f, "root", "c");

  game_state_tick (f->root, 1);
  assert_trace (f, "a=1.5 b=0.5 c=1");
  assert_elapsed (f, "inner", 0.5);
  assert_elapsed (f, "root", 1);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "inner")), ==, 1);
  g_assert_cmpfloat (game_state_get_clock_rate (state_of (f, "inner")), ==, 1);
}

static void
test_rate_reaches_deep_machines (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a{b{c{d{e{g{h{i{j{k{l}}}}}}}}}}}");

  game_state_set_clock_rate (f->root, 2);
  game_state_set_clock_rate (state_of (f, "k"), 4);
  game_state_tick (f->root, 1);
  assert_elapsed (f, "j", 2);
  assert_elapsed (f, "l", 8);
}

static void
test_frozen_state_still_runs (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a[], b}");

  fixture_hide (f, HOOK_RUN);
  add_meter (f, "a", "meter");
  game_machine_on_timeout (f->machine, "a", "b", TICK);
  game_state_set_clock_rate (state_of (f, "a"), 0);
  fixture_tick (f, 2);
  assert_trace (f, "meter=0 meter=0");

  game_state_set_clock_rate (state_of (f, "a"), 1);
  fixture_tick (f, 1);
  assert_trace (f, "meter=0.025 -a +b");
}

static void
test_rate_stretches_timers (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_hide (f, HOOK_RUN);
  fixture_show (f, HOOK_EVENT);
  game_state_set_clock_rate (f->root, 0.1);
  game_machine_on_timeout (f->machine, "a", "b", 2 * TICK);
  game_state_send_later (state_of (f, "a"), TICK, "ping", NULL);

  fixture_tick (f, 9);
  assert_trace (f, "");
  fixture_tick (f, 1);
  assert_trace (f, "a?ping");
  fixture_tick (f, 9);
  assert_trace (f, "");
  fixture_tick (f, 1);
  assert_trace (f, "-a +b");
}

static GameState *
double_both (Fixture *f, GameState *state, gpointer data)
{
  game_state_set_clock_rate (state_of (f, "a"), 2);
  game_state_set_clock_rate (state_of (f, "b"), 2);

  return NULL;
}

static void
test_rate_is_read_as_the_tick_of_its_state_begins (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a{inside}, b]");

  fixture_call_once (f, "a.run", double_both, NULL);
  game_state_tick (f->root, 1);
  assert_elapsed (f, "inside", 1);
  assert_elapsed (f, "b", 2);

  game_state_tick (f->root, 1);
  assert_elapsed (f, "inside", 3);
}

static void
test_rate_outlasts_the_activation_but_not_its_subtree (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_state_set_clock_rate (state_of (f, "a"), 0.5);
  fixture_once (f, "a.run", "go_to b");
  game_state_tick (f->root, 1);
  game_state_tick (f->root, 1);
  assert_elapsed (f, "b", 1);

  fixture_do (f, "stop; start");
  game_state_tick (f->root, 1);
  assert_elapsed (f, "a", 0.5);
}

static void
say_notified (Fixture *f)
{
  fixture_say (f, "notified");
}

static void
test_rate_notifies_a_change (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");
  double rate;

  g_signal_connect_swapped (f->root, "notify::clock-rate", G_CALLBACK (say_notified), f);
  g_object_set (f->root, "clock-rate", 1.0, NULL);
  assert_trace (f, "");

  g_object_set (f->root, "clock-rate", 0.25, NULL);
  g_object_get (f->root, "clock-rate", &rate, NULL);
  g_assert_cmpfloat (rate, ==, 0.25);
  assert_trace (f, "notified");
}

static void
test_bad_rate_is_a_mistake (void)
{
  const double rates[] = { -1, NAN, INFINITY };
  g_autoptr (Fixture) f = fixture_new ("{a}");

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      expect_critical ("*set_clock_rate: * is not a rate*");
      game_state_set_clock_rate (f->root, rates[i]);
      assert_trace (f, "");
      g_assert_cmpfloat (game_state_get_clock_rate (f->root), ==, 1);
    }
}

static void
test_absurd_rates_leave_clocks_finite (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b}}");

  fixture_hide (f, HOOK_RUN);
  game_state_set_clock_rate (f->root, G_MAXDOUBLE);
  game_state_set_clock_rate (state_of (f, "m"), G_MAXDOUBLE);
  game_machine_on_timeout (machine_of (f, "m"), "a", "b", G_MAXDOUBLE);
  game_state_send_every (state_of (f, "m"), 1, "beat", NULL);

  fixture_tick (f, 5);
  assert_trace (f, "-a +b");
  g_assert_cmpfloat (game_state_get_elapsed (state_of (f, "b")), ==, G_MAXDOUBLE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("rates", test_rates_multiply_down_the_tree);
  add_test ("rates", test_rate_reaches_deep_machines);
  add_test ("rates", test_frozen_state_still_runs);
  add_test ("rates", test_rate_stretches_timers);
  add_test ("rates", test_rate_is_read_as_the_tick_of_its_state_begins);
  add_test ("rates", test_rate_outlasts_the_activation_but_not_its_subtree);
  add_test ("rates", test_rate_notifies_a_change);
  add_test ("rates", test_bad_rate_is_a_mistake);
  add_test ("rates", test_absurd_rates_leave_clocks_finite);

  return g_test_run ();
}
