#include "fixture.h"

static Fixture *
fixture_new_quiet (const char *tree)
{
  Fixture *f = fixture_new_started (tree);

  fixture_hide (f, HOOK_RUN);
  fixture_show (f, HOOK_EVENT);

  return f;
}

static void
assert_fires_on_tick (Fixture *f, double delta, guint n_ticks, const char *expected)
{
  for (guint i = 1; i < n_ticks; i++)
    game_state_tick (f->root, delta);
  assert_trace (f, "");

  game_state_tick (f->root, delta);
  assert_trace (f, expected);
}

static void
test_whole_numbers_of_ticks_are_exact (void)
{
  const struct
  {
    double seconds;
    double delta;
    guint n_ticks;
  } cases[] = {
    { 0.1, 0.025, 4 }, { 1, 1.0 / 30, 30 },    { 1, 1.0 / 60, 60 },  { 1, 1.0 / 144, 144 },
    { 0.3, 0.1, 3 },   { 0.8, 0.1, 8 },        { 60, 0.001, 60000 }, { 0, 0.025, 1 },
    { 0, 0, 1 },       { 0.100001, 0.025, 5 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = fixture_new_quiet ("{a, b}");

      game_machine_on_timeout (f->machine, "a", "b", cases[i].seconds);
      game_state_send_later (f->root, cases[i].seconds, "due", NULL);
      assert_fires_on_tick (f, cases[i].delta, cases[i].n_ticks, "-a +b b?due");
    }
}

static void
test_still_exact_after_a_week_of_ticks (void)
{
  const guint week = 7 * 24 * 3600;
  g_autoptr (GameState) root = game_machine_new ();
  GameTransition *timeout = game_machine_on_timeout (GAME_MACHINE (root), NULL, NULL, week + 1);

  game_state_start (root);
  for (guint i = 1; i < 30 * (week + 1); i++)
    game_state_tick (root, 1.0 / 30);
  g_assert_cmpuint (game_transition_get_count (timeout), ==, 0);

  game_state_tick (root, 1.0 / 30);
  g_assert_cmpuint (game_transition_get_count (timeout), ==, 1);
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (root), week + 1, 1e-6);
  game_state_stop (root);
}

static void
test_delays_are_exact_on_an_old_clock (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");

  game_state_tick (f->root, 7 * 24 * 3600);
  for (guint i = 0; i < 500; i++)
    {
      game_state_send_later (f->root, 0.1, "four", NULL);
      assert_fires_on_tick (f, 0.025, 4, "a?four");
      game_state_send_later (f->root, 1, "thirty", NULL);
      assert_fires_on_tick (f, 1.0 / 30, 30, "a?thirty");
    }
}

static void
test_earliest_first (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a}");

  game_state_send_later (state_of (f, "a"), 0.4, "fourth", NULL);
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 0.3), "third");
  game_state_send_later (state_of (f, "a"), 0.2, "second", NULL);
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 0.1), "first");
  game_state_send_later (state_of (f, "a"), 1.5, "later", NULL);
  game_state_tick (f->root, 1);
  assert_trace (f, "first a?second third a?fourth");
}

static void
test_oldest_first_among_equals (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a}");

  game_state_send_later (state_of (f, "a"), 0.1 + 0.2, "first", NULL);
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 0.3), "second");
  game_state_send_later (state_of (f, "a"), 0.3, "third", NULL);
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 0.3), "fourth");
  game_state_tick (f->root, 0.3);
  assert_trace (f, "a?first second a?third fourth");
}

static void
test_timer_that_leaves_ends_the_others (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b, c}");

  game_machine_on_timeout (f->machine, "a", "c", 0.3);
  game_state_send_later (state_of (f, "a"), 0.2, "late", NULL);
  game_machine_on_timeout (f->machine, "a", "b", 0.1);
  game_state_tick (f->root, 1);
  assert_trace (f, "-a +b");
}

static void
test_queue_drains_after_each_timer (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");

  fixture_do (f, "send_later 0.1 one; send_later 0.2 two");
  fixture_on (f, "a?one", "send between");
  game_state_tick (f->root, 1);
  assert_trace (f, "a?one a?between a?two");
}

static void
test_timer_that_suspends_holds_the_others_back (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, menu}");

  fixture_do (f, "a.send_later 0.1 one; a.send_later 0.2 two");
  fixture_on (f, "a?one", "push menu");
  game_state_tick (f->root, 1);
  game_machine_pop (f->machine);
  assert_trace (f, "a?one a.suspend +menu -menu a.resume");

  fixture_tick (f, 1);
  assert_trace (f, "a?two");
}

static void
test_timeout_fires_once_per_activation (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a}");

  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 2 * TICK), "action");
  fixture_tick (f, 10);
  assert_trace (f, "action");

  game_state_restart (state_of (f, "a"));
  assert_trace (f, "-a +a");

  assert_fires_on_tick (f, TICK, 2, "action");
}

static void
test_refused_timeout_is_spent (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b}");

  fixture_set_guard (f, game_machine_on_timeout (f->machine, "a", "b", TICK), "guard?");
  fixture_tick (f, 1);
  fixture_on (f, "guard?", "yes");
  fixture_tick (f, 10);
  assert_trace (f, "guard?");
}

static void
test_passed_over_timeout_is_spent (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b}");

  game_machine_on_timeout (f->machine, NULL, "a", TICK);
  fixture_do (f, "tick; go_to b; tick; tick");
  assert_trace (f, "-a +b");
}

static void
test_timeout_to_its_own_source_repeats (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a}");

  game_machine_on_timeout (f->machine, "a", "a", 0.1);
  for (guint i = 0; i < 3; i++)
    assert_fires_on_tick (f, TICK, 4, "-a +a");
}

static void
test_timeout_counts_on_its_sources_clock (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b, c}");

  game_machine_on_timeout (f->machine, "b", "c", 0.1);
  fixture_tick (f, 10);
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b");

  assert_fires_on_tick (f, TICK, 4, "-b +c");
}

static void
test_timeout_from_any_child_counts_on_the_machines_clock (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b, c}");

  game_machine_on_timeout (f->machine, NULL, "c", 0.1);
  fixture_do (f, "tick; tick; go_to b");
  assert_trace (f, "-a +b");

  assert_fires_on_tick (f, TICK, 2, "-b +c");
}

static void
test_timeout_added_when_overdue_fires_on_the_next_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b}");

  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 0.2), "action");
  fixture_tick (f, 10);
  game_machine_on_timeout (f->machine, "a", "b", 0.1);
  assert_trace (f, "action");

  assert_fires_on_tick (f, TICK, 1, "-a +b");
}

static void
test_timeout_removed_by_an_earlier_one_does_not_fire (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b}");

  game_state_send_later (state_of (f, "a"), 0.1, "first", NULL);
  game_machine_on_timeout (f->machine, "a", "b", 0.2);
  game_state_send_later (state_of (f, "a"), 0.3, "third", NULL);
  fixture_on (f, "a?first", "b.remove");
  game_state_tick (f->root, 1);
  assert_trace (f, "a?first a?third");
}

static void
test_delay_counts_from_the_call (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");

  fixture_tick (f, 10);
  g_assert_cmpuint (game_state_send_later (f->root, 0.1, "due", NULL), !=, 0);
  assert_fires_on_tick (f, TICK, 4, "a?due");
  fixture_tick (f, 10);
  assert_trace (f, "");
}

static void
test_delayed_event_travels_like_a_send (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("m{p{a}, b}");
  g_autofree char *event = g_strdup ("go");

  game_machine_on_event (f->machine, NULL, "b", "go");
  fixture_on (f, "+b", "say_event");
  game_state_send_later (state_of (f, "p"), 0, event, g_variant_new_int32 (7));
  event[0] = 'n';
  fixture_tick (f, 1);
  assert_trace (f, "a?go p?go m?go -a -p +b event=go:7");
}

static void
test_no_delay_in_run_fires_in_the_same_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");

  fixture_on (f, "a.run", "send_later 0 now");
  fixture_tick (f, 1);
  assert_trace (f, "a?now");
}

static void
test_no_delay_in_a_timer_waits_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");

  fixture_on (f, "a?again", "send_later 0 again");
  fixture_do (f, "send_later 0 again; tick");
  assert_trace (f, "a?again");

  fixture_tick (f, 1);
  assert_trace (f, "a?again");
}

static void
test_delayed_event_ends_at_exit (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a}");

  game_state_send_later (state_of (f, "a"), 0.1, "stale", g_variant_new_string ("data"));
  fixture_on (f, "-a", "send_later 0 staler");
  game_state_restart (state_of (f, "a"));
  fixture_tick (f, 10);
  assert_trace (f, "-a +a");
}

static void
test_delayed_event_waits_while_suspended_or_disabled (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, menu}");

  fixture_do (f,
              "push menu; a.send_later 0.05 due; tick; tick; pop; a.disable; tick; tick; a.enable");
  assert_trace (f, "a.suspend +menu -menu a.resume");

  assert_fires_on_tick (f, TICK, 2, "a?due");
}

static void
test_send_later_on_an_inactive_state_returns_zero (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b}");

  g_assert_cmpuint (
      game_state_send_later (state_of (f, "b"), 0, "due", g_variant_new_string ("data")), ==, 0);
  fixture_do (f, "go_to b; tick");
  assert_trace (f, "-a +b");
}

static void
test_cancel_send_takes_back_one_event (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");
  guint id;

  game_state_send_later (f->root, 0.1, "one", NULL);
  id = game_state_send_later (f->root, 0.1, "two", g_variant_new_string ("data"));
  game_state_send_later (f->root, 0.1, "three", NULL);
  game_state_cancel_send (f->root, id);
  fixture_tick (f, 10);
  assert_trace (f, "a?one a?three");
}

static GameState *
cancel (Fixture *f, GameState *state, gpointer id)
{
  game_state_cancel_send (state, *(guint *) id);

  return NULL;
}

static void
test_cancel_send_stops_an_event_that_is_already_due (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");
  guint id = game_state_send_later (f->root, 0.2, "two", NULL);

  game_state_send_later (f->root, 0.1, "one", NULL);
  fixture_call (f, "a?one", cancel, &id);
  game_state_tick (f->root, 1);
  assert_trace (f, "a?one");
}

static void
test_stale_ids_cancel_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("a");
  guint fired = game_state_send_later (f->root, 0, "fired", NULL);
  guint lapsed = game_state_send_later (f->root, 1, "lapsed", NULL);

  fixture_do (f, "tick; restart; send_later 0 one; send_later 0 two");
  game_state_cancel_send (f->root, fired);
  game_state_cancel_send (f->root, lapsed);
  game_state_cancel_send (f->root, 0);
  fixture_tick (f, 1);
  assert_trace (f, "a?fired -a +a a?one a?two");
}

static void
test_the_largest_delay_never_comes (void)
{
  g_autoptr (Fixture) f = fixture_new_quiet ("{a, b}");

  fixture_tick (f, 1);
  game_state_send_later (state_of (f, "a"), G_MAXDOUBLE, "never", NULL);
  game_machine_on_timeout (f->machine, "a", "b", G_MAXDOUBLE);
  game_state_tick (f->root, 1e9);
  assert_trace (f, "");
}

static void
test_many_timeouts_keep_their_order_through_edits_and_restarts (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  fixture_hide (f, HOOK_RUN);
  for (guint i = 0; i < 40; i++)
    game_machine_on_timeout (f->machine, "a", NULL, 100 + i);
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 3), "third");
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 1), "first");
  game_machine_on_timeout (f->machine, "a", "b", 2);
  fixture_start (f);
  game_state_tick (f->root, 1);
  assert_trace (f, "first");

  fixture_do (f, "b.remove; a.send_later 1 tie");
  fixture_on (f, "a?tie", "say tie");
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, 2), "second");
  game_state_tick (f->root, 9);
  assert_trace (f, "tie second third");

  fixture_do (f, "a.restart");
  game_state_tick (f->root, 9);
  assert_trace (f, "-a +a first second third");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("timers", test_whole_numbers_of_ticks_are_exact);
  add_test ("timers", test_still_exact_after_a_week_of_ticks);
  add_test ("timers", test_delays_are_exact_on_an_old_clock);
  add_test ("timers", test_earliest_first);
  add_test ("timers", test_oldest_first_among_equals);
  add_test ("timers", test_timer_that_leaves_ends_the_others);
  add_test ("timers", test_queue_drains_after_each_timer);
  add_test ("timers", test_timer_that_suspends_holds_the_others_back);
  add_test ("timers", test_timeout_fires_once_per_activation);
  add_test ("timers", test_refused_timeout_is_spent);
  add_test ("timers", test_passed_over_timeout_is_spent);
  add_test ("timers", test_timeout_to_its_own_source_repeats);
  add_test ("timers", test_timeout_counts_on_its_sources_clock);
  add_test ("timers", test_timeout_from_any_child_counts_on_the_machines_clock);
  add_test ("timers", test_timeout_added_when_overdue_fires_on_the_next_tick);
  add_test ("timers", test_timeout_removed_by_an_earlier_one_does_not_fire);
  add_test ("timers", test_delay_counts_from_the_call);
  add_test ("timers", test_delayed_event_travels_like_a_send);
  add_test ("timers", test_no_delay_in_run_fires_in_the_same_tick);
  add_test ("timers", test_no_delay_in_a_timer_waits_a_tick);
  add_test ("timers", test_delayed_event_ends_at_exit);
  add_test ("timers", test_delayed_event_waits_while_suspended_or_disabled);
  add_test ("timers", test_send_later_on_an_inactive_state_returns_zero);
  add_test ("timers", test_cancel_send_takes_back_one_event);
  add_test ("timers", test_cancel_send_stops_an_event_that_is_already_due);
  add_test ("timers", test_stale_ids_cancel_nothing);
  add_test ("timers", test_the_largest_delay_never_comes);
  add_test ("timers", test_many_timeouts_keep_their_order_through_edits_and_restarts);

  return g_test_run ();
}
