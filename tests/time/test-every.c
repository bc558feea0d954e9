/* send_every, under fixed steps. */

#include <math.h>

#include "fixture.h"

static GameState *
count (Fixture *f, GameState *state, gpointer counter)
{
  ++*(guint *) counter;

  return state;
}

static Fixture *
new_listening (const char *tree)
{
  Fixture *f = fixture_new_started (tree);

  fixture_hide (f, HOOK_RUN);
  fixture_show (f, HOOK_EVENT);

  return f;
}

static void
test_beat_does_not_drift (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  guint n_beats = 0;

  fixture_call (f, "a?beat", count, &n_beats);
  game_state_send_every (f->root, 0.06, "beat", NULL);

  for (guint tick = 1; tick <= 2400; tick++)
    {
      fixture_tick (f, 1);
      g_assert_cmpuint (n_beats, ==, tick * 25 / 60);
    }
  g_assert_cmpuint (n_beats, ==, 1000);
}

static void
test_periods_count_from_the_call (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");

  fixture_tick (f, 3);
  fixture_on (f, "a?beat", "say_event");
  game_state_send_every (f->root, 2 * TICK, "beat", g_variant_new_int32 (7));
  fixture_tick (f, 1);
  assert_trace (f, "");

  fixture_tick (f, 3);
  assert_trace (f, "a?beat event=beat:7 a?beat event=beat:7");
}

static void
test_long_tick_delivers_each_period_in_order (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");

  game_state_send_every (f->root, 0.3, "x", NULL);
  game_state_send_every (f->root, 0.5, "y", NULL);
  game_state_send_later (f->root, 0.7, "once", NULL);
  game_state_tick (f->root, 1.5);
  assert_trace (f, "a?x a?y a?x a?once a?x a?y a?x a?x a?y");
}

static void
test_tick_skips_periods_past_the_limit_and_keeps_the_beat (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  guint n_beats = 0;

  fixture_call (f, "a?beat", count, &n_beats);
  game_state_send_every (f->root, 1, "beat", NULL);
  game_state_tick (f->root, 1e6 + 0.5);
  g_assert_cmpuint (n_beats, ==, 10000);

  game_state_tick (f->root, 0.25);
  g_assert_cmpuint (n_beats, ==, 10000);
  game_state_tick (f->root, 0.25);
  g_assert_cmpuint (n_beats, ==, 10001);

  game_state_tick (f->root, G_MAXDOUBLE);
  g_assert_cmpuint (n_beats, ==, 20001);
}

static GameState *
cancel (Fixture *f, GameState *state, gpointer id)
{
  game_state_cancel_send (f->root, GPOINTER_TO_UINT (id));

  return state;
}

static void
test_handler_may_cancel_it_in_the_middle_of_a_tick (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");
  guint id = game_state_send_every (f->root, 0.1, "beat", g_variant_new_string ("payload"));

  fixture_call (f, "a?beat", cancel, GUINT_TO_POINTER (id));
  game_state_tick (f->root, 1);
  game_state_tick (f->root, 1);
  assert_trace (f, "a?beat");
}

static void
test_it_ends_at_the_exit (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");

  game_state_send_every (state_of (f, "a"), 0.1, "beat", NULL);
  fixture_on (f, "a?beat", "restart");
  game_state_tick (f->root, 1);
  game_state_tick (f->root, 1);
  assert_trace (f, "a?beat -a +a");
}

static void
test_it_stands_still_while_suspended (void)
{
  g_autoptr (Fixture) f = new_listening ("{a, menu}");

  game_state_send_every (state_of (f, "a"), 1, "beat", NULL);
  game_state_tick (f->root, 0.75);
  game_state_push (f->root, "menu");
  game_state_tick (f->root, 10);
  game_machine_pop (f->machine);
  game_state_tick (f->root, 0.125);
  assert_trace (f, "a.suspend +menu -menu a.resume");

  game_state_tick (f->root, 0.125);
  assert_trace (f, "a?beat");
}

static void
test_inactive_state_gives_no_id (void)
{
  g_autoptr (Fixture) f = new_listening ("{a, b}");

  g_assert_cmpuint (game_state_send_every (state_of (f, "b"), 1, "x", g_variant_new_int32 (1)), ==,
                    0);
  game_state_go_to (f->root, "b");
  game_state_tick (f->root, 2);
  assert_trace (f, "-a +b");
}

static void
test_mistakes (void)
{
  const double periods[] = { 0, -1, 9e-7, NAN, INFINITY };
  g_autoptr (Fixture) f = new_listening ("{a}");
  g_autoptr (Fixture) fresh = fixture_new ("{a}");

  for (gsize i = 0; i < G_N_ELEMENTS (periods); i++)
    {
      expect_critical ("*send_every: * is not a *");
      g_assert_cmpuint (game_state_send_every (f->root, periods[i], "x", g_variant_new_int32 (1)),
                        ==, 0);
    }

  expect_critical ("*send_every: *");
  g_assert_cmpuint (game_state_send_every (f->root, 1, "", NULL), ==, 0);
  expect_critical ("*send_every: *start*");
  g_assert_cmpuint (game_state_send_every (fresh->root, 1, "x", NULL), ==, 0);

  game_state_tick (f->root, 2);
  assert_trace (f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("every", test_beat_does_not_drift);
  add_test ("every", test_periods_count_from_the_call);
  add_test ("every", test_long_tick_delivers_each_period_in_order);
  add_test ("every", test_tick_skips_periods_past_the_limit_and_keeps_the_beat);
  add_test ("every", test_handler_may_cancel_it_in_the_middle_of_a_tick);
  add_test ("every", test_it_ends_at_the_exit);
  add_test ("every", test_it_stands_still_while_suspended);
  add_test ("every", test_inactive_state_gives_no_id);
  add_test ("every", test_mistakes);

  return g_test_run ();
}
