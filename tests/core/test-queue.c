#include "fixture.h"

static void
test_requests_wait_for_the_hook_to_end (void)
{
  const struct
  {
    const char *script;
    const char *trace;
  } cases[] = {
    { "go_to b; say end", "a.run end -a +b" },
    { "push b; say end", "a.run end a.suspend +b" },
    { "push b; root.pop; say end", "a.run end a.suspend +b -b a.resume" },
    { "restart; say end", "a.run end -a +a" },
    { "complete; say_tree", "a.run tree=+a a.completed -a +b" },
    { "send go; say end", "a.run end -a +b" },
    { "root.stop; say end", "a.run end -a" },
    { "remove; say end", "a.run end -a +b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("<a, b>");

      game_machine_on_event (f->machine, "a", "b", "go");
      fixture_on (f, "a.run", cases[i].script);
      fixture_tick (f, 1);
      assert_trace (f, cases[i].trace);
    }
}

static void
test_first_in_first_out (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a?one", "send two; send three");
  fixture_on (f, "a?two", "send four");
  game_state_send (state_of (f, "a"), "one", NULL);
  assert_trace (f, "a?one a?two a?three a?four");
}

static GameState *
send_two_more (Fixture *f, GameState *state, gpointer data)
{
  guint *n_delivered = data;
  guint number = g_variant_get_uint32 (game_state_get_event_data (state));

  g_assert_cmpuint (number, ==, ++*n_delivered);
  if (number < 1000)
    {
      game_state_send (state, "count", g_variant_new_uint32 (2 * number));
      game_state_send (state, "count", g_variant_new_uint32 (2 * number + 1));
    }

  return state;
}

static void
test_order_holds_while_the_queue_grows (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");
  guint n_delivered = 0;

  fixture_call (f, "a?count", send_two_more, &n_delivered);
  game_state_send (f->root, "count", g_variant_new_uint32 (1));
  g_assert_cmpuint (n_delivered, ==, 1999);
}

static void
test_drains_after_the_whole_change (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, g[b, c], d}");

  fixture_on (f, "-a", "root.go_to d");
  game_state_go_to (f->root, "g");
  assert_trace (f, "-a +g +b +c -c -b -g +d");
}

static void
test_drains_after_each_run (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}, c]");

  fixture_on (f, "a.run", "go_to b");
  fixture_tick (f, 1);
  assert_trace (f, "m.run a.run -a +b c.run");
}

static void
test_drains_after_the_whole_draw_pass (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_on (f, "a.draw", "b.remove");
  game_state_draw (f->root, NULL);
  assert_trace (f, "a.draw a.draw_after b.draw b.draw_after -b");
}

static GameState *
drive_other_tree (Fixture *f, GameState *state, gpointer data)
{
  Fixture *other = data;

  fixture_do (other, "start; tick; go_to y; draw");
  assert_trace (other, "+x x.run -x +y y.draw y.draw_after");

  return NULL;
}

static void
test_each_tree_has_its_own_queue (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (Fixture) other = fixture_new ("{x, y}");

  fixture_call (f, "a.run", drive_other_tree, other);
  fixture_tick (f, 1);
  assert_trace (f, "a.run");
}

static void
test_first_change_of_an_activation_wins (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on (f, "a.run", "go_to b; go_to c; push c; restart; complete");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +b");
}

static void
test_every_change_asked_of_the_machine_is_made (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on (f, "a.run", "root.go_to b; root.go_to c");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +b -b +c");
}

static void
test_request_does_not_reach_the_next_activation (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "a.run", "restart; go_to b; complete; restart");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +a");
}

static void
test_pop_does_not_reach_the_next_activation (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  fixture_on (f, "a.run", "m.restart; m.pop");
  fixture_on (f, "+a", "push b");
  fixture_tick (f, 1);
  assert_trace (f, "m.run a.run -a -m +m +a a.suspend +b");
}

static void
test_request_from_exit_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on (f, "-a", "go_to c; push c; restart; complete");
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b");
}

static void
test_request_to_an_inactive_state_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, m{x, y}, c}");

  fixture_do (f, "m.go_to c; m.push c; m.restart; m.complete; m.pop");
  assert_trace (f, "");

  assert_tree (f, "+{+a, m{x, y}, c}");
}

static void
test_request_made_before_an_activation_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on (f, "a.run", "go_to b; b.go_to c; b.complete");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +b");
}

static void
test_request_to_a_stopped_tree_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_do (f, "stop; go_to b; push b; pop; restart; complete; tick; draw");
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "-a");
}

static void
test_complete_waits_for_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<game, menu, over>");

  fixture_do (f, "push menu; game.complete");
  assert_trace (f, "game.suspend +menu");

  assert_tree (f, "+<~game, +menu, over>");
  game_machine_pop (f->machine);
  assert_trace (f, "-menu game.resume game.completed -game +menu");
}

static void
test_sends_wait_for_resume_in_order (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a, b], menu}");

  fixture_show (f, HOOK_EVENT);
  game_state_push (f->root, "menu");
  g_assert_false (game_state_send (state_of (f, "a"), "one", NULL));
  game_state_send (state_of (f, "a"), "two", NULL);
  assert_trace (f, "b.suspend a.suspend g.suspend +menu");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu g.resume a.resume b.resume a?one g?one a?two g?two");
}

static void
test_waiting_send_keeps_its_data (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_on (f, "game?hit", "say_event");
  game_state_push (f->root, "menu");
  game_state_send (state_of (f, "game"), "hit", g_variant_new_int32 (7));
  game_machine_pop (f->machine);
  assert_trace (f, "game.suspend +menu -menu game.resume event=hit:7");
}

static void
test_waiting_requests_precede_those_made_in_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "game.resume", "send fresh");
  fixture_do (f, "push menu; game.send old; pop");
  assert_trace (f, "game.suspend +menu -menu game.resume game?old game?fresh");
}

static void
test_waiting_requests_wait_again_if_covered_again (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_show (f, HOOK_EVENT);
  fixture_once (f, "game.resume", "push menu");
  fixture_do (f, "push menu; game.send hit; pop");
  assert_trace (f, "game.suspend +menu -menu game.resume game.suspend +menu");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu game.resume game?hit");
}

static void
test_waiting_requests_are_dropped_at_exit (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu, over}");

  fixture_show (f, HOOK_EVENT);
  fixture_do (f, "push menu; game.complete");
  game_state_send (state_of (f, "game"), "hit", g_variant_new_string ("data"));
  fixture_do (f, "go_to over; go_to game; push menu; pop");
  assert_trace (
      f, "game.suspend +menu -menu -game +over -over +game game.suspend +menu -menu game.resume");
}

static void
test_resumed_requests_lapse_with_the_activation (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu, over}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "game.resume", "go_to over");
  fixture_do (f, "push menu; game.send hit; game.complete; pop");
  assert_trace (f, "game.suspend +menu -menu game.resume -game +over");
}

static void
test_suspended_state_may_ask_for_a_change (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu, over}");

  fixture_do (f, "push menu; game.go_to over");
  assert_trace (f, "game.suspend +menu -menu -game +over");
}

static void
test_stop_exits_the_whole_stack (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b, c}");

  fixture_do (f, "push b; push c");
  fixture_clear (f);
  game_state_stop (f->root);
  assert_trace (f, "-c -b -a -m");

  g_assert_null (game_machine_get_current (f->machine));
  g_assert_null (game_machine_get_previous (f->machine));
}

static void
test_stop_lets_later_requests_lapse (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a.run", "root.stop; root.go_to b; send late; root.add c; root.stop");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a");
}

static void
test_stop_does_not_lose_a_removal (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_on (f, "a.run", "root.stop; b.remove");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -b -a");

  assert_tree (f, "[a]");
}

static void
test_second_start_forgets_where_it_was (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_hide (f, HOOK_RUN);
  fixture_do (f, "go_to b; tick; stop; start");
  assert_trace (f, "-a +b -b +a");

  g_assert_cmpuint (game_state_get_ticks (f->root), ==, 0);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "b")), ==, 0);
}

static void
test_second_start_forgets_completion (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("s<a, b>");

  fixture_do (f, "a.complete; b.complete");
  assert_trace (f, "a.completed -a +b b.completed s.completed -b -s");

  game_state_start (f->root);
  assert_trace (f, "+s +a");

  assert_tree (f, "+s<+a, b>");
}

static void
test_second_start_rearms_timeouts (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_timeout (f->machine, "a", "b", TICK);
  fixture_do (f, "tick; stop; start; tick");
  assert_trace (f, "a.run -a +b -b +a a.run -a +b");
}

static void
test_send_behind_a_pop_does_not_overtake_kept_ones (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_do (f, "push menu; game.send first; game.send second");
  fixture_on (f, "menu?close", "root.pop; game.send third; yes");
  fixture_clear (f);
  fixture_show (f, HOOK_EVENT);
  fixture_do (f, "send close");
  assert_trace (f, "menu?close -menu game.resume game?first game?second game?third");
}

static void
test_complete_does_not_overtake_a_kept_send (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<game, credits, menu>");

  fixture_do (f, "push menu; game.send save");
  fixture_on (f, "game.resume", "complete");
  fixture_clear (f);
  fixture_show (f, HOOK_EVENT);
  fixture_do (f, "pop");
  assert_trace (f, "-menu game.resume game?save game.completed -game +credits");
}

static void
test_kept_sends_keep_their_order_across_another_suspension (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  game_transition_set_kind (game_machine_on_event (f->machine, "game", "menu", "ask"),
                            GAME_TRANSITION_KIND_PUSH);
  fixture_do (f, "push menu; game.send ask; game.send second; pop; game.send third");
  fixture_clear (f);
  fixture_show (f, HOOK_EVENT);
  fixture_do (f, "pop");
  assert_trace (f, "-menu game.resume game?second game?third");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("queue", test_requests_wait_for_the_hook_to_end);
  add_test ("queue", test_first_in_first_out);
  add_test ("queue", test_order_holds_while_the_queue_grows);
  add_test ("queue", test_drains_after_the_whole_change);
  add_test ("queue", test_drains_after_each_run);
  add_test ("queue", test_drains_after_the_whole_draw_pass);
  add_test ("queue", test_each_tree_has_its_own_queue);
  add_test ("queue", test_first_change_of_an_activation_wins);
  add_test ("queue", test_every_change_asked_of_the_machine_is_made);
  add_test ("queue", test_request_does_not_reach_the_next_activation);
  add_test ("queue", test_pop_does_not_reach_the_next_activation);
  add_test ("queue", test_request_from_exit_is_dropped);
  add_test ("queue", test_request_to_an_inactive_state_is_dropped);
  add_test ("queue", test_request_made_before_an_activation_is_dropped);
  add_test ("queue", test_request_to_a_stopped_tree_is_dropped);
  add_test ("queue", test_complete_waits_for_resume);
  add_test ("queue", test_sends_wait_for_resume_in_order);
  add_test ("queue", test_waiting_send_keeps_its_data);
  add_test ("queue", test_waiting_requests_precede_those_made_in_resume);
  add_test ("queue", test_waiting_requests_wait_again_if_covered_again);
  add_test ("queue", test_waiting_requests_are_dropped_at_exit);
  add_test ("queue", test_resumed_requests_lapse_with_the_activation);
  add_test ("queue", test_suspended_state_may_ask_for_a_change);
  add_test ("queue", test_stop_exits_the_whole_stack);
  add_test ("queue", test_stop_lets_later_requests_lapse);
  add_test ("queue", test_stop_does_not_lose_a_removal);
  add_test ("queue", test_second_start_forgets_where_it_was);
  add_test ("queue", test_second_start_forgets_completion);
  add_test ("queue", test_second_start_rearms_timeouts);
  add_test ("queue", test_send_behind_a_pop_does_not_overtake_kept_ones);
  add_test ("queue", test_complete_does_not_overtake_a_kept_send);
  add_test ("queue", test_kept_sends_keep_their_order_across_another_suspension);

  return g_test_run ();
}
