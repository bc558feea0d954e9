/* send_buffered, under fixed steps. */

#include <math.h>

#include "fixture.h"

static Fixture *
new_listening (const char *tree)
{
  Fixture *f = fixture_new_started (tree);

  fixture_hide (f, HOOK_RUN);
  fixture_show (f, HOOK_EVENT);

  return f;
}

static GameState *
is_late_enough (Fixture *f, GameState *state, gpointer data)
{
  return game_state_get_elapsed (state_of (f, "swing")) > 0.15 - 1e-9 ? f->root : NULL;
}

static void
test_combo_is_taken_once_when_its_window_opens (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{swing, second, third}");

  fixture_hide (f, HOOK_RUN);
  fixture_set_guard (f, game_machine_on_event (f->machine, "swing", "second", "attack"), "open?");
  fixture_call (f, "open?", is_late_enough, NULL);
  game_machine_on_event (f->machine, "second", "third", "attack");

  fixture_tick (f, 2);
  game_state_send_buffered (f->root, 0.2, "attack", NULL);
  fixture_tick (f, 3);
  assert_trace (f, "open? open? open? open?");

  fixture_tick (f, 1);
  assert_trace (f, "open? -swing +second");
  fixture_tick (f, 20);
  assert_trace (f, "");
}

static void
test_event_that_is_taken_at_once_is_not_kept (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");

  fixture_on (f, "a?jump", "yes");
  g_assert_cmpuint (game_state_send_buffered (f->root, 1, "jump", NULL), !=, 0);
  assert_trace (f, "a?jump");

  fixture_tick (f, 2);
  assert_trace (f, "");
}

static void
test_last_offer_is_in_the_tick_that_ends_its_time (void)
{
  const struct
  {
    double seconds;
    const char *trace;
  } cases[] = {
    { 0, "a?x a?x" },
    { TICK, "a?x a?x" },
    { 2 * TICK, "a?x a?x a?x" },
    { 2.1 * TICK, "a?x a?x a?x a?x" },
    { G_MAXDOUBLE, "a?x a?x a?x a?x a?x a?x" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = new_listening ("{a}");

      game_state_send_buffered (f->root, cases[i].seconds, "x", NULL);
      fixture_tick (f, 5);
      assert_trace (f, cases[i].trace);
    }
}

static void
test_offers_come_after_timers_and_before_conditions (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");

  game_state_send_buffered (f->root, 2, "old", NULL);
  game_state_send_buffered (f->root, 1, "new", NULL);
  game_state_send_later (f->root, TICK, "timer", NULL);
  fixture_on_condition (f, f->machine, NULL, NULL, "ready?");
  fixture_clear (f);

  fixture_tick (f, 1);
  assert_trace (f, "a?timer a?old a?new ready?");
}

static void
test_newer_event_replaces_its_namesake (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");
  guint older = game_state_send_buffered (f->root, 10, "x", g_variant_new_int32 (1));

  game_state_send_buffered (f->root, TICK, "y", NULL);
  game_state_send_buffered (f->root, TICK, "x", g_variant_new_int32 (2));
  game_state_cancel_send (f->root, older);
  fixture_on (f, "a?x", "say_event");
  fixture_clear (f);

  fixture_tick (f, 3);
  assert_trace (f, "a?y a?x event=x:2");
}

static GameState *
buffer (Fixture *f, GameState *state, gpointer event)
{
  game_state_send_buffered (f->root, TICK, event, NULL);
  fixture_say (f, "returned");

  return NULL;
}

static void
test_call_from_a_hook_is_queued (void)
{
  g_autoptr (Fixture) f = new_listening ("{a, b}");

  fixture_call (f, "-a", buffer, (gpointer) "x");
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a returned +b b?x");
}

static void
test_handler_may_replace_the_event_that_it_refuses (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");

  game_state_send_buffered (f->root, TICK, "x", g_variant_new_string ("payload"));
  fixture_call_once (f, "a?x", buffer, (gpointer) "x");
  fixture_tick (f, 3);
  assert_trace (f, "a?x a?x returned a?x a?x");
}

static void
test_cancel_and_exit_end_it (void)
{
  g_autoptr (Fixture) f = new_listening ("{a}");

  game_state_cancel_send (f->root, game_state_send_buffered (f->root, 1, "x", NULL));
  game_state_send_buffered (state_of (f, "a"), 1, "y", NULL);
  game_state_restart (state_of (f, "a"));
  fixture_tick (f, 1);
  assert_trace (f, "a?x a?y -a +a");
}

static void
test_it_waits_while_suspended_and_outlasts_a_freeze (void)
{
  g_autoptr (Fixture) f = new_listening ("{a, menu}");

  game_state_send_buffered (state_of (f, "a"), TICK, "x", NULL);
  game_state_push (f->root, "menu");
  fixture_tick (f, 5);
  game_machine_pop (f->machine);
  assert_trace (f, "a?x a.suspend +menu -menu a.resume");

  game_state_set_clock_rate (f->root, 0);
  fixture_tick (f, 2);
  game_state_set_clock_rate (f->root, 1);
  fixture_tick (f, 5);
  assert_trace (f, "a?x a?x a?x");
}

static void
test_state_that_is_not_running_ignores_it (void)
{
  g_autoptr (Fixture) f = new_listening ("{a, menu, b}");

  game_state_push (f->root, "menu");
  g_assert_cmpuint (game_state_send_buffered (state_of (f, "a"), 1, "x", NULL), ==, 0);
  g_assert_cmpuint (game_state_send_buffered (state_of (f, "b"), 1, "x", NULL), ==, 0);
  game_machine_pop (f->machine);
  fixture_tick (f, 1);
  assert_trace (f, "a.suspend +menu -menu a.resume");
}

static void
test_mistakes (void)
{
  const double times[] = { -1, NAN, INFINITY };
  g_autoptr (Fixture) f = new_listening ("{a}");

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    {
      expect_critical ("*send_buffered: * is not a *");
      g_assert_cmpuint (game_state_send_buffered (f->root, times[i], "x", g_variant_new_int32 (1)),
                        ==, 0);
    }

  fixture_tick (f, 1);
  assert_trace (f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("buffered", test_combo_is_taken_once_when_its_window_opens);
  add_test ("buffered", test_event_that_is_taken_at_once_is_not_kept);
  add_test ("buffered", test_last_offer_is_in_the_tick_that_ends_its_time);
  add_test ("buffered", test_offers_come_after_timers_and_before_conditions);
  add_test ("buffered", test_newer_event_replaces_its_namesake);
  add_test ("buffered", test_call_from_a_hook_is_queued);
  add_test ("buffered", test_handler_may_replace_the_event_that_it_refuses);
  add_test ("buffered", test_cancel_and_exit_end_it);
  add_test ("buffered", test_it_waits_while_suspended_and_outlasts_a_freeze);
  add_test ("buffered", test_state_that_is_not_running_ignores_it);
  add_test ("buffered", test_mistakes);

  return g_test_run ();
}
