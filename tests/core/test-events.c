#include "fixture.h"

static void
test_offered_innermost_first (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{p{a, b}, c}");

  fixture_show (f, HOOK_EVENT);
  g_assert_false (game_state_send (f->root, "hit", NULL));
  assert_trace (f, "a?hit p?hit m?hit");
}

static void
test_ends_with_the_state_that_takes_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{p{a}}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "p?hit", "yes");
  g_assert_true (game_state_send (f->root, "hit", NULL));
  assert_trace (f, "a?hit p?hit");
}

static void
test_hook_comes_before_transitions (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_event (f->machine, "a", "b", "go");
  fixture_once (f, "a?go", "yes");
  g_assert_true (game_state_send (f->root, "go", NULL));
  assert_trace (f, "");

  g_assert_true (game_state_send (f->root, "go", NULL));
  assert_trace (f, "-a +b");
}

static void
test_inner_transition_comes_before_an_outer_hook (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}, c}");

  fixture_show (f, HOOK_EVENT);
  game_machine_on_event (f->machine, "p", "c", "go");
  game_machine_on_event (f->machine, "p/a", "p/b", "go");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "a?go -a +b");

  game_state_send (f->root, "go", NULL);
  assert_trace (f, "b?go p?go -b -p +c");
}

static void
test_transitions_are_asked_in_the_order_added (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}, c, d}");

  fixture_set_guard (f, game_machine_on_event (f->machine, "p/a", "d", "go"), "refuse?");
  game_machine_on_event (machine_of (f, "p"), "a", "b", "go");
  game_machine_on_event (f->machine, "p/a", "c", "go");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "refuse? -a +b");
}

static void
test_event_names_match_whole (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_event (f->machine, "a", "b", "go-on");
  fixture_do (f, "send go; send go-on-now; send go_on; send GO-ON");
  assert_trace (f, "");
}

static void
test_event_names_may_be_any_text (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_event (f->machine, "a", "b", "touché/50%s");
  game_state_send (f->root, "touché/50%s", NULL);
  assert_trace (f, "-a +b");
}

static void
test_one_event_takes_one_step (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  game_machine_on_event (f->machine, "a", "b", "go");
  game_machine_on_event (f->machine, "b", "c", "go");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a +b");
}

static void
test_every_child_of_a_group_gets_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a, m{b}, c]");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a?hit", "yes");
  g_assert_true (game_state_send (f->root, "hit", NULL));
  assert_trace (f, "a?hit b?hit m?hit c?hit");
}

static void
test_group_is_asked_if_no_child_took_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a, b]");

  fixture_show (f, HOOK_EVENT);
  game_state_send (f->root, "hit", NULL);
  assert_trace (f, "a?hit b?hit g?hit");
}

static void
test_outside_the_receiver_only_ancestors_are_asked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top[x, g[m{a}, y]]");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "top?hit", "yes");
  g_assert_true (game_state_send (state_of (f, "m"), "hit", NULL));
  assert_trace (f, "a?hit m?hit g?hit top?hit");
}

static void
test_covered_states_are_not_asked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{game{a}, menu}");

  fixture_show (f, HOOK_EVENT);
  fixture_do (f, "push menu; send hit; pop");
  assert_trace (f, "a.suspend game.suspend +menu menu?hit m?hit -menu game.resume a.resume");
}

static void
test_complete_states_are_asked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_show (f, HOOK_EVENT);
  fixture_do (f, "a.complete; send hit");
  assert_trace (f, "a.completed a?hit b?hit");
}

static void
test_child_added_during_the_offer_is_not_asked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a?hit", "root.add c; b.remove");
  game_state_send (f->root, "hit", NULL);
  assert_trace (f, "a?hit b?hit +c -b");
}

static GameState *
send_and_scribble (Fixture *f, GameState *state, gpointer data)
{
  g_autofree char *event = g_strdup (data);

  g_assert_true (game_state_send (state, event, g_variant_new_int32 (7)));
  event[0] = '!';

  return NULL;
}

static void
test_queued_send_returns_true_and_copies_the_name (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_event (f->machine, "a", "b", "go");
  fixture_call (f, "a.run", send_and_scribble, (gpointer) "go");
  fixture_on (f, "+b", "say_event");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +b event=go:7");
}

static void
test_queued_names_may_have_any_length (void)
{
  for (guint length = 1; length < 300; length++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
      g_autofree char *event = g_strnfill (length, 'x');

      game_machine_on_event (f->machine, "a", "b", event);
      fixture_call (f, "a.run", send_and_scribble, event);
      fixture_tick (f, 1);
      assert_trace (f, "a.run -a +b");
    }
}

static void
test_result_is_not_that_of_a_later_event (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_on (f, "a?first", "send second");
  fixture_on (f, "a?second", "say taken; yes");
  g_assert_false (game_state_send (f->root, "first", NULL));
  assert_trace (f, "taken");
}

static void
say_freed (gpointer f)
{
  fixture_say (f, "freed");
}

static GVariant *
watched_data_new (Fixture *f)
{
  return g_variant_new_from_data (G_VARIANT_TYPE_STRING, "data", 5, TRUE, say_freed, f);
}

static void
test_floating_data_is_consumed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_event (f->machine, "a", "b", "go");
  game_state_send (f->root, "go", watched_data_new (f));
  assert_trace (f, "-a +b");

  game_state_go_to (f->root, "a");
  assert_trace (f, "-b freed +a");
}

static void
test_data_of_a_dropped_event_is_consumed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_state_send (state_of (f, "b"), "go", watched_data_new (f));
  assert_trace (f, "freed");
}

static void
test_owned_data_stays_the_callers (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  GVariant *data = g_variant_ref_sink (watched_data_new (f));

  game_state_send (f->root, "hit", data);
  assert_trace (f, "");

  g_variant_unref (data);
  assert_trace (f, "freed");
}

static void
test_from_a_callback_an_inactive_receiver_passes_it_to_its_machine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a.run", "go_to b; send hit");
  fixture_tick (f, 1);
  assert_trace (f, "m.run a.run -a +b m?hit");
}

static void
test_sent_from_exit_it_does_not_reach_the_successor (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  game_machine_on_event (f->machine, "b", "c", "left");
  fixture_on (f, "-a", "send left");
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b");

  game_machine_on_event (f->machine, NULL, "c", "left");
  fixture_do (f, "go_to a; go_to b");
  assert_trace (f, "-b +a -a +b -b +c");
}

static void
test_it_is_passed_up_one_level_only (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top{m{a}, b}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "-a", "send left");
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a -m +b");
}

static void
test_it_is_not_passed_to_a_group (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a], menu}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "menu.run", "b.send hit");
  fixture_do (f, "push menu; g.add b; tick; pop");
  assert_trace (f, "a.suspend g.suspend +menu menu.run -menu g.resume a.resume +b");
}

static void
test_it_is_not_passed_up_from_a_covered_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{game, menu}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "+menu", "game.send hit");
  fixture_do (f, "push menu; pop");
  assert_trace (f, "game.suspend +menu -menu game.resume game?hit m?hit");
}

static void
test_passed_to_a_suspended_machine_it_waits (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b}, menu}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "+menu", "b.send hit");
  fixture_do (f, "push menu; pop");
  assert_trace (f, "a.suspend m.suspend +menu -menu m.resume a.resume m?hit");
}

static void
test_it_reaches_a_receiver_that_was_entered_again (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a.run", "restart; send hit");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +a a?hit");
}

static void
test_it_is_dropped_for_a_removed_receiver (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a.run", "remove; send hit");
  fixture_tick (f, 1);
  assert_trace (f, "m.run a.run -a +b");
}

static void
test_from_outside_an_inactive_receiver_drops_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  fixture_show (f, HOOK_EVENT);
  g_assert_false (game_state_send (state_of (f, "b"), "late", NULL));
  assert_trace (f, "");
}

static void
test_readable_throughout_its_transition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, p{b}}");
  GameTransition *transition = game_machine_on_event (f->machine, "a", "p", "go");

  fixture_set_guard (f, transition, "guard?");
  fixture_set_action (f, transition, "action");
  fixture_on (f, "guard?", "say_event; yes");
  fixture_on (f, "-a", "say_event");
  fixture_on (f, "action", "say_event");
  fixture_on (f, "+b", "say_event");
  game_state_send (f->root, "go", g_variant_new_int32 (7));
  assert_trace (f, "guard? event=go:7 -a event=go:7 action event=go:7 +p +b event=go:7");
}

static void
test_unreadable_afterwards (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_event (f->machine, "a", "b", "go");
  fixture_on (f, "b.run", "say_event");
  game_state_send (f->root, "go", g_variant_new_int32 (7));
  fixture_do (f, "say_event; tick");
  assert_trace (f, "-a +b event=none b.run event=none");
}

static void
test_changes_carry_the_event_along (void)
{
  const struct
  {
    const char *script;
    const char *trace;
  } cases[] = {
    { "go_to b", "-a +b event=hit:7" },
    { "push b", "a.suspend +b event=hit:7" },
    { "restart", "-a +a event=hit:7" },
    { "send other; go_to b", "-a +b event=hit:7" },
    { "go_to relay", "-a +relay -relay +b event=hit:7" },
    { "complete", "a.completed -a +b event=none" },
    { "remove", "-a +b event=none" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("<a, b, relay>");

      fixture_on (f, "a?hit", cases[i].script);
      fixture_on (f, "+a", "say_event");
      fixture_on (f, "+b", "say_event");
      fixture_on (f, "+relay", "go_to b");
      game_state_send (f->root, "hit", g_variant_new_int32 (7));
      assert_trace (f, cases[i].trace);
    }
}

static void
test_pop_carries_no_event (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_on (f, "menu?back", "root.pop");
  fixture_on (f, "game.resume", "say_event");
  fixture_do (f, "push menu; send back");
  assert_trace (f, "game.suspend +menu -menu game.resume event=none");
}

static void
test_change_asked_for_earlier_carries_none (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "a.run", "send hit; go_to b");
  fixture_on (f, "+b", "say_event");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +b event=none");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("events", test_offered_innermost_first);
  add_test ("events", test_ends_with_the_state_that_takes_it);
  add_test ("events", test_hook_comes_before_transitions);
  add_test ("events", test_inner_transition_comes_before_an_outer_hook);
  add_test ("events", test_transitions_are_asked_in_the_order_added);
  add_test ("events", test_event_names_match_whole);
  add_test ("events", test_event_names_may_be_any_text);
  add_test ("events", test_one_event_takes_one_step);
  add_test ("events", test_every_child_of_a_group_gets_it);
  add_test ("events", test_group_is_asked_if_no_child_took_it);
  add_test ("events", test_outside_the_receiver_only_ancestors_are_asked);
  add_test ("events", test_covered_states_are_not_asked);
  add_test ("events", test_complete_states_are_asked);
  add_test ("events", test_child_added_during_the_offer_is_not_asked);
  add_test ("events", test_queued_send_returns_true_and_copies_the_name);
  add_test ("events", test_queued_names_may_have_any_length);
  add_test ("events", test_result_is_not_that_of_a_later_event);
  add_test ("events", test_floating_data_is_consumed);
  add_test ("events", test_data_of_a_dropped_event_is_consumed);
  add_test ("events", test_owned_data_stays_the_callers);
  add_test ("events", test_from_a_callback_an_inactive_receiver_passes_it_to_its_machine);
  add_test ("events", test_sent_from_exit_it_does_not_reach_the_successor);
  add_test ("events", test_it_is_passed_up_one_level_only);
  add_test ("events", test_it_is_not_passed_to_a_group);
  add_test ("events", test_it_is_not_passed_up_from_a_covered_state);
  add_test ("events", test_passed_to_a_suspended_machine_it_waits);
  add_test ("events", test_it_reaches_a_receiver_that_was_entered_again);
  add_test ("events", test_it_is_dropped_for_a_removed_receiver);
  add_test ("events", test_from_outside_an_inactive_receiver_drops_it);
  add_test ("events", test_readable_throughout_its_transition);
  add_test ("events", test_unreadable_afterwards);
  add_test ("events", test_changes_carry_the_event_along);
  add_test ("events", test_pop_carries_no_event);
  add_test ("events", test_change_asked_for_earlier_carries_none);

  return g_test_run ();
}
