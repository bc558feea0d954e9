#include "fixture.h"

static void
test_is_complete_is_set_before_completed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_on (f, "a.completed", "say_tree");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed tree=+a!");
}

static void
test_completed_comes_once (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_on (f, "a.completed", "complete");
  fixture_do (f, "a.complete; a.complete");
  assert_trace (f, "a.completed");
}

static void
test_change_made_in_completed_wins (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, c>");

  fixture_on (f, "a.completed", "go_to c");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed -a +c");
}

static void
test_moving_on_joins_the_back_of_the_queue (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, c>");

  fixture_on (f, "a.run", "complete; go_to c");
  fixture_tick (f, 1);
  assert_trace (f, "a.run a.completed -a +c");
}

static void
test_restart_in_completed_cancels_moving_on (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b>");

  fixture_on (f, "a.completed", "restart");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed -a +a");

  assert_tree (f, "+<+a, b>");
}

static void
test_moving_on_waits_under_a_push (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, toast>");

  fixture_on (f, "a.completed", "push toast");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed a.suspend +toast");

  game_machine_pop (f->machine);
  assert_trace (f, "-toast a.resume -a +b");
}

static void
test_transition_comes_before_a_pop (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu, over}");

  game_machine_on_complete (f->machine, "menu", "over");
  fixture_do (f, "push menu; menu.complete");
  assert_trace (f, "game.suspend +menu menu.completed -menu -game +over");
}

static void
test_pop_comes_before_next_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("s<game, menu, over>");

  fixture_show (f, HOOK_NEXT_STATE);
  fixture_do (f, "push menu; menu.complete");
  assert_trace (f, "game.suspend +menu menu.completed -menu game.resume");
}

static void
test_next_state_comes_before_the_next_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("s<a, b, c>");

  fixture_show (f, HOOK_NEXT_STATE);
  fixture_on (f, "s.next_state", "c.yes");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed s.next_state -a +c");
}

static void
test_next_state_may_have_no_opinion (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("s<a, b>");

  fixture_show (f, HOOK_NEXT_STATE);
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed s.next_state -a +b");
}

static void
test_next_state_is_a_callback (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b, c}");

  fixture_on (f, "m.next_state", "go_to c; say asked; b.yes");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed asked -a +b -b +c");
}

static void
test_next_state_may_return_a_new_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a}");

  fixture_on (f, "m.next_state", "add b; b.yes");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed -a +b");
}

static void
test_first_transition_that_passes_is_taken (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, c, d>");

  fixture_set_guard (f, game_machine_on_complete (f->machine, "a", "b"), "refuse?");
  game_machine_on_complete (f->machine, "a", "c");
  game_machine_on_complete (f->machine, "a", "d");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed refuse? -a +c");
}

static void
test_refused_transition_falls_through (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, c>");

  fixture_set_guard (f, game_machine_on_complete (f->machine, "a", "c"), "refuse?");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed refuse? -a +b");
}

static void
test_transition_without_a_target_holds_the_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b>");

  fixture_set_action (f, game_machine_on_complete (f->machine, "a", NULL), "action");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed action");

  assert_tree (f, "+<+a!, b>");
}

static void
test_transition_from_any_child_waits_for_the_machine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  game_machine_on_complete (f->machine, NULL, "b");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed m.completed -a +b");

  g_assert_false (game_state_get_is_complete (f->root));
}

static void
test_sequence_skips_a_removed_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, c>");

  fixture_do (f, "b.remove; a.complete");
  assert_trace (f, "a.completed -a +c");
}

static void
test_sequence_goes_on_from_wherever_it_is (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, c>");

  fixture_do (f, "go_to b; b.complete");
  assert_trace (f, "-a +b b.completed -b +c");
}

static void
test_sequence_loops (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b>");

  game_sequence_set_loop (GAME_SEQUENCE (f->root), TRUE);
  game_machine_set_initial (f->machine, "b");
  fixture_do (f, "a.complete; b.complete");
  assert_trace (f, "a.completed -a +b b.completed -b +a");
}

static void
test_only_child_of_a_loop_restarts (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a>");

  game_sequence_set_loop (GAME_SEQUENCE (f->root), TRUE);
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed -a +a");
}

static void
test_child_that_next_state_repeats_restarts (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  fixture_on (f, "m.next_state", "a.yes");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed -a +a");
}

static void
test_machine_completes_with_its_child_active (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}, c]");

  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed m.completed");

  assert_tree (f, "+[+m!{+a!, b}, +c]");
}

static void
test_completion_climbs (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<s<m{a}>, b>");

  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed m.completed s.completed -a -m -s +b");
}

static void
test_root_that_completes_stops (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");

  game_state_complete (f->root);
  assert_trace (f, "a.completed -a");

  assert_tree (f, "a!");
}

static void
test_entry_clears_is_complete_on_ancestors (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[m{a, b}], c]");

  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed m.completed g.completed");

  fixture_do (f, "go_to g/m/b; tick");
  assert_trace (f, "-a +b g.run m.run b.run c.run");

  assert_tree (f, "+[+g[+m{a!, +b}], +c]");
}

static void
test_completed_comes_again_after_a_clearing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a}, c]");

  fixture_do (f, "a.complete; a.restart; a.complete");
  assert_trace (f, "a.completed m.completed -a +a a.completed m.completed");
}

static void
test_group_completes_with_its_last_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  game_state_complete (state_of (f, "b"));
  assert_trace (f, "b.completed");

  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed g.completed -b -a -g +next");
}

static void
test_group_completes_once_for_children_that_finish_together (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  fixture_on (f, "g.run", "a.complete; b.complete");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.completed b.completed g.completed -b -a -g +next");
}

static void
test_group_completes_when_the_incomplete_child_is_removed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  fixture_do (f, "a.complete; b.remove");
  assert_trace (f, "a.completed -b g.completed -a -g +next");
}

static void
test_group_completes_when_its_only_child_leaves_complete (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a], next>");

  fixture_on (f, "a.completed", "remove");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed -a g.completed -g +next");
}

static void
test_group_does_not_complete_by_losing_incomplete_children (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  fixture_do (f, "a.remove; b.remove; tick");
  assert_trace (f, "-a -b g.run");
}

static void
test_group_does_not_count_complete_children_that_left_earlier (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  fixture_do (f, "a.complete; a.remove; b.remove");
  assert_trace (f, "a.completed -a -b");
}

static void
test_group_does_not_count_a_child_that_restarted (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  fixture_do (f, "a.complete; a.restart; b.complete");
  assert_trace (f, "a.completed -a +a b.completed");
}

static void
test_group_does_not_count_an_earlier_activation (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  fixture_do (f, "a.complete; g.restart; b.complete");
  assert_trace (f, "a.completed -b -a -g +g +a +b b.completed");
}

static void
test_group_waits_for_a_child_added_in_completed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a], next>");

  fixture_on (f, "a.completed", "g.add b");
  game_state_complete (state_of (f, "a"));
  assert_trace (f, "a.completed +b");
}

static void
test_complete_group_is_revived_by_a_new_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[a], c]");

  fixture_do (f, "a.complete; g.add b; tick");
  assert_trace (f, "a.completed g.completed +b g.run b.run c.run");
}

static void
test_suspended_group_completes_on_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], menu>");

  fixture_do (f, "a.complete; push menu");
  fixture_clear (f);
  fixture_do (f, "b.remove");
  assert_trace (f, "-b");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu g.resume a.resume g.completed -a -g +menu");
}

static void
test_remove_all_completes_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<g[a, b], next>");

  game_state_complete (state_of (f, "a"));
  game_group_remove_all (group_of (f, "g"));
  assert_trace (f, "a.completed -b -a");

  assert_tree (f, "+<+g[], next>");
}

static void
test_empty_containers_do_not_complete (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[], m{}, s<>]");

  fixture_tick (f, 1);
  assert_trace (f, "g.run m.run s.run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("completion", test_is_complete_is_set_before_completed);
  add_test ("completion", test_completed_comes_once);
  add_test ("completion", test_change_made_in_completed_wins);
  add_test ("completion", test_moving_on_joins_the_back_of_the_queue);
  add_test ("completion", test_restart_in_completed_cancels_moving_on);
  add_test ("completion", test_moving_on_waits_under_a_push);
  add_test ("completion", test_transition_comes_before_a_pop);
  add_test ("completion", test_pop_comes_before_next_state);
  add_test ("completion", test_next_state_comes_before_the_next_child);
  add_test ("completion", test_next_state_may_have_no_opinion);
  add_test ("completion", test_next_state_is_a_callback);
  add_test ("completion", test_next_state_may_return_a_new_child);
  add_test ("completion", test_first_transition_that_passes_is_taken);
  add_test ("completion", test_refused_transition_falls_through);
  add_test ("completion", test_transition_without_a_target_holds_the_state);
  add_test ("completion", test_transition_from_any_child_waits_for_the_machine);
  add_test ("completion", test_sequence_skips_a_removed_child);
  add_test ("completion", test_sequence_goes_on_from_wherever_it_is);
  add_test ("completion", test_sequence_loops);
  add_test ("completion", test_only_child_of_a_loop_restarts);
  add_test ("completion", test_child_that_next_state_repeats_restarts);
  add_test ("completion", test_machine_completes_with_its_child_active);
  add_test ("completion", test_completion_climbs);
  add_test ("completion", test_root_that_completes_stops);
  add_test ("completion", test_entry_clears_is_complete_on_ancestors);
  add_test ("completion", test_completed_comes_again_after_a_clearing);
  add_test ("completion", test_group_completes_with_its_last_child);
  add_test ("completion", test_group_completes_once_for_children_that_finish_together);
  add_test ("completion", test_group_completes_when_the_incomplete_child_is_removed);
  add_test ("completion", test_group_completes_when_its_only_child_leaves_complete);
  add_test ("completion", test_group_does_not_complete_by_losing_incomplete_children);
  add_test ("completion", test_group_does_not_count_complete_children_that_left_earlier);
  add_test ("completion", test_group_does_not_count_a_child_that_restarted);
  add_test ("completion", test_group_does_not_count_an_earlier_activation);
  add_test ("completion", test_group_waits_for_a_child_added_in_completed);
  add_test ("completion", test_complete_group_is_revived_by_a_new_child);
  add_test ("completion", test_suspended_group_completes_on_resume);
  add_test ("completion", test_remove_all_completes_nothing);
  add_test ("completion", test_empty_containers_do_not_complete);

  return g_test_run ();
}
