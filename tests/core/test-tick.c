#include "fixture.h"

static void
test_walks_parents_first_and_groups_in_order (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[m{a, b}, h[c, d]]");

  fixture_tick (f, 1);
  assert_trace (f, "g.run m.run a.run h.run c.run d.run");
}

static GameState *
say_clock (Fixture *f, GameState *state, gpointer data)
{
  fixture_say (f, "%" G_GUINT64_FORMAT "@%g", game_state_get_ticks (state),
               game_state_get_elapsed (state));

  return NULL;
}

static void
test_clock_advances_before_run (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_call (f, "a.run", say_clock, NULL);
  game_state_tick (f->root, 0.5);
  game_state_tick (f->root, 0);
  game_state_tick (f->root, 0.25);
  assert_trace (f, "a.run 1@0.5 a.run 2@0.5 a.run 3@0.75");
}

static void
test_clock_is_zeroed_on_entry (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_call (f, "+a", say_clock, NULL);
  fixture_call (f, "-a", say_clock, NULL);
  fixture_do (f, "tick; tick; a.restart");
  assert_trace (f, "a.run a.run -a 2@0.05 +a 0@0");

  g_assert_cmpuint (game_state_get_ticks (f->root), ==, 2);
}

static void
test_children_then_timers_then_conditions (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}, b}");

  fixture_on_condition (f, f->machine, "p", "b", "first?");
  fixture_on_condition (f, f->machine, "p", "b", "second?");
  fixture_set_action (f, game_machine_on_timeout (f->machine, "p", NULL, TICK), "timeout");
  fixture_tick (f, 1);
  assert_trace (f, "p.run a.run timeout first? second?");
}

static void
test_inner_timers_and_conditions_come_first (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}, c}");

  fixture_set_action (f, game_machine_on_timeout (f->machine, "p", NULL, 0), "outer");
  fixture_on_condition (f, machine_of (f, "p"), "a", "b", "inner?");
  fixture_tick (f, 1);
  assert_trace (f, "p.run a.run inner? outer");
}

static void
test_condition_is_polled_until_it_holds (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on_condition (f, f->machine, "a", "b", "ready?");
  fixture_tick (f, 2);
  assert_trace (f, "a.run ready? a.run ready?");

  fixture_on (f, "ready?", "yes");
  fixture_tick (f, 2);
  assert_trace (f, "a.run ready? -a +b b.run");
}

static void
test_condition_that_leaves_ends_the_polling (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on_condition (f, f->machine, "a", "b", "first?");
  fixture_on_condition (f, f->machine, "a", "c", "second?");
  fixture_on (f, "first?", "yes");
  fixture_tick (f, 1);
  assert_trace (f, "a.run first? -a +b");
}

static void
test_condition_that_stays_lets_the_next_be_polled (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_set_action (f, fixture_on_condition (f, f->machine, "a", NULL, "first?"), "action");
  fixture_on_condition (f, f->machine, "a", "b", "second?");
  fixture_on (f, "first?", "yes");
  fixture_tick (f, 1);
  assert_trace (f, "a.run first? action second?");
}

static void
test_queue_drains_after_each_condition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on_condition (f, f->machine, "a", "b", "first?");
  fixture_on_condition (f, f->machine, "a", "b", "second?");
  fixture_on (f, "first?", "go_to c");
  fixture_tick (f, 1);
  assert_trace (f, "a.run first? -a +c");
}

static void
test_condition_removed_by_an_earlier_one_is_not_polled (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on_condition (f, f->machine, "a", "b", "first?");
  fixture_on_condition (f, f->machine, "a", "b", "second?");
  fixture_on_condition (f, f->machine, "a", "c", "third?");
  fixture_on (f, "first?", "b.remove");
  fixture_tick (f, 1);
  assert_trace (f, "a.run first? third?");
}

static GameState *
add_condition (Fixture *f, GameState *state, gpointer data)
{
  fixture_on_condition (f, f->machine, "a", "b", "late?");

  return NULL;
}

static void
test_condition_added_while_polling_waits_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on_condition (f, f->machine, "a", "b", "first?");
  fixture_call_once (f, "first?", add_condition, NULL);
  fixture_tick (f, 2);
  assert_trace (f, "a.run first? a.run first? late?");
}

static void
test_child_is_chosen_after_the_parents_run (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  fixture_on (f, "m.run", "go_to b");
  fixture_tick (f, 1);
  assert_trace (f, "m.run -a +b b.run");
}

static void
test_child_added_by_the_groups_run_is_ticked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a]");

  fixture_on (f, "g.run", "add b");
  fixture_tick (f, 1);
  assert_trace (f, "g.run +b a.run b.run");
}

static void
test_child_added_by_a_sibling_waits_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_once (f, "a.run", "root.add c");
  fixture_tick (f, 2);
  assert_trace (f, "a.run +c b.run a.run b.run c.run");
}

static void
test_child_added_to_a_later_group_is_ticked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, g[]]");

  fixture_on (f, "a.run", "g.add b");
  fixture_tick (f, 1);
  assert_trace (f, "a.run +b g.run b.run");
}

static void
test_removed_siblings_do_not_disturb_the_walk (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b, c, d, e]");

  fixture_once (f, "c.run", "a.remove; b.remove; remove; d.remove");
  fixture_tick (f, 2);
  assert_trace (f, "a.run b.run c.run -a -b -c -d e.run e.run");
}

static void
test_emptied_and_refilled_group_ends_its_walk (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a, b]");

  fixture_on (f, "a.run", "g.remove_all; g.add c; g.add d");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.run -b -a +c +d");
}

static void
test_later_sibling_that_restarts_is_still_ticked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_on (f, "a.run", "b.restart");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -b +b b.run");
}

static void
test_walk_ends_in_a_state_that_restarts (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}, b}");

  fixture_on_condition (f, f->machine, "p", "b", "ready?");
  game_machine_on_timeout (f->machine, "p", "b", 0);
  fixture_on (f, "p.run", "restart");
  fixture_tick (f, 1);
  assert_trace (f, "p.run -a -p +p +a");
}

static void
test_walk_ends_in_a_group_that_its_child_restarts (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[a, b], c]");

  fixture_on (f, "a.run", "g.restart");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.run -b -a -g +g +a +b c.run");
}

static void
test_walk_ends_in_a_state_that_was_suspended (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a, b], menu}");

  fixture_on (f, "a.run", "root.push menu; root.pop");
  fixture_tick (f, 1);
  assert_trace (f,
                "g.run a.run b.suspend a.suspend g.suspend +menu -menu g.resume a.resume b.resume");
}

static void
test_walk_ends_at_a_stop (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_on (f, "a.run", "root.stop");
  fixture_tick (f, 2);
  assert_trace (f, "a.run -b -a");
}

static void
test_machine_loses_no_tick_to_a_change (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "a.run", "go_to b");
  fixture_on (f, "b.run", "go_to a");
  fixture_tick (f, 3);
  assert_trace (f, "a.run -a +b b.run -b +a a.run -a +b");
}

static void
test_later_machine_loses_no_tick_to_a_change (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[x, m{a, b}]");

  fixture_on (f, "x.run", "go_to m/b");
  fixture_tick (f, 1);
  assert_trace (f, "x.run -a +b m.run b.run");
}

static GameState *
move_to_second (Fixture *f, GameState *state, gpointer child)
{
  game_group_add (group_of (f, "second"), NULL, child);

  return NULL;
}

static void
test_state_moved_to_a_later_group_does_not_run_twice (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[first[a], x, second[]]");

  fixture_once (f, "a.run", "remove");
  fixture_call_once (f, "x.run", move_to_second, g_object_ref (state_of (f, "a")));
  fixture_tick (f, 1);
  assert_trace (f, "first.run a.run -a x.run +a second.run");

  fixture_tick (f, 1);
  assert_trace (f, "first.run x.run second.run a.run");
}

static GameState *
salvage (Fixture *f, GameState *state, gpointer child)
{
  fixture_do (f, "a.remove");

  return move_to_second (f, state, child);
}

static void
test_state_salvaged_from_a_removed_parent_does_not_run_twice (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[wreck[a], x, second[]]");

  fixture_once (f, "a.run", "wreck.remove");
  fixture_call_once (f, "x.run", salvage, g_object_ref (state_of (f, "a")));
  fixture_tick (f, 1);
  assert_trace (f, "wreck.run a.run -a -wreck x.run +a second.run");
}

static void
test_state_moved_to_another_tree_misses_no_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");
  GameState *a = g_object_ref (state_of (f, "a"));
  g_autoptr (GameState) other = game_group_new ();

  fixture_do (f, "tick; a.remove");
  container_add (other, NULL, a);
  game_state_start (other);
  game_state_tick (other, TICK);
  game_state_stop (other);
  assert_trace (f, "a.run -a +a a.run -a");
}

static void
test_disabled_state_is_skipped_with_all_inside (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}, c]");

  game_machine_on_timeout (machine_of (f, "m"), "a", "b", TICK);
  game_state_set_enabled (state_of (f, "m"), FALSE);
  fixture_tick (f, 2);
  assert_trace (f, "c.run c.run");

  g_assert_cmpuint (game_state_get_ticks (state_of (f, "m")), ==, 0);
  g_assert_cmpfloat (game_state_get_elapsed (state_of (f, "a")), ==, 0);

  game_state_set_enabled (state_of (f, "m"), TRUE);
  fixture_tick (f, 1);
  assert_trace (f, "m.run a.run -a +b c.run");
}

static void
test_disabled_root_is_skipped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a}");

  fixture_do (f, "disable; tick");
  assert_trace (f, "");
}

static void
test_disabling_ends_the_walk_at_once (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[a, b], c]");

  fixture_on (f, "a.run", "g.disable");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.run c.run");
}

static void
test_disabled_state_still_enters_draws_and_gets_events (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_show (f, HOOK_EVENT);
  fixture_do (f, "b.disable; go_to b; tick; draw; send hit");
  assert_trace (f, "-a +b b.draw b.draw_after b?hit");
}

static void
test_complete_state_is_skipped_with_all_inside (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a}, b]");

  fixture_do (f, "m.complete; tick");
  assert_trace (f, "m.completed b.run");

  g_assert_cmpuint (game_state_get_ticks (state_of (f, "m")), ==, 0);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), ==, 0);
}

static void
test_completing_ends_the_walk_at_once (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a}, b]");

  fixture_on (f, "m.run", "complete");
  fixture_tick (f, 1);
  assert_trace (f, "m.run m.completed b.run");
}

static void
test_each_level_of_a_stack_keeps_its_own_clock (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a}, menu}");

  fixture_do (f, "tick; push menu; tick; tick");
  assert_trace (f, "game.run a.run a.suspend game.suspend +menu menu.run menu.run");

  g_assert_cmpuint (game_state_get_ticks (f->root), ==, 3);
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "menu")), ==, 2);

  fixture_do (f, "pop; tick");
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), ==, 2);
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 2 * TICK, 1e-12);
}

static void
test_draw_wraps_the_children (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[m{a, b}, c]");

  game_state_draw (f->root, NULL);
  assert_trace (f,
                "g.draw m.draw a.draw a.draw_after m.draw_after c.draw c.draw_after g.draw_after");
}

static void
test_draw_climbs_the_stack (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a}, options, menu}");

  fixture_hide (f, HOOK_DRAW_AFTER);
  fixture_do (f, "push menu; push options");
  fixture_clear (f);
  game_state_draw (f->root, NULL);
  assert_trace (f, "game.draw a.draw menu.draw options.draw");
}

static void
test_draw_visits_complete_states (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_do (f, "a.complete; draw");
  assert_trace (f, "a.completed a.draw a.draw_after b.draw b.draw_after");
}

static void
test_draw_starts_at_any_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}, c]");

  game_state_draw (state_of (f, "m"), NULL);
  game_state_draw (state_of (f, "b"), NULL);
  assert_trace (f, "m.draw a.draw a.draw_after m.draw_after");
}

static void
test_draw_skips_a_child_that_has_yet_to_enter (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a]");

  fixture_on (f, "g.draw", "add b");
  game_state_draw (f->root, NULL);
  assert_trace (f, "g.draw a.draw a.draw_after g.draw_after +b");
}

/* Adds x, which has left its tree, to @parent. */
static GameState *
adopt_x (Fixture *f, GameState *state, gpointer parent)
{
  container_add (parent, NULL, g_object_ref (state_of (f, "x")));

  return NULL;
}

static void
lend_x (GameState *state, double delta, gpointer data)
{
  Fixture *f = data;
  GameState *other = state_of (f, "other");

  adopt_x (f, NULL, other);
  fixture_once (f, "x.run", "remove");
  game_state_tick (other, delta);
}

static void
start_x (GameState *state, double delta, gpointer data)
{
  game_state_start (state_of (data, "x"));
}

static void
test_state_that_moved_to_another_tree_is_left_to_that_one (void)
{
  g_autoptr (Fixture) f = fixture_new ("[first]");
  g_autoptr (GameState) other = fixture_build (f, "other[]");
  g_autoptr (GameState) x = NULL;

  container_add (f->root, NULL, game_callback_state_new_with_funcs (NULL, lend_x, NULL, f));
  container_add (f->root, NULL, game_callback_state_new_with_funcs (NULL, start_x, NULL, f));
  x = g_object_ref (fixture_add (f, f->root, "x"));
  game_state_start (other);
  fixture_start (f);
  fixture_once (f, "first.run", "x.remove");
  fixture_tick (f, 1);
  assert_trace (f, "first.run -x +x other.run x.run -x +x");

  game_state_stop (x);
  game_state_stop (other);
}

static void
test_state_that_comes_back_from_another_tree_runs_once (void)
{
  g_autoptr (Fixture) f = fixture_new ("[x]");
  g_autoptr (GameState) other = fixture_build (f, "other[]");

  container_add (f->root, NULL, game_callback_state_new_with_funcs (NULL, lend_x, NULL, f));
  fixture_add (f, f->root, "later[]");
  game_state_start (other);
  fixture_start (f);
  fixture_once (f, "x.run", "remove");
  fixture_call_once (f, "later.run", adopt_x, state_of (f, "later"));
  fixture_tick (f, 1);
  assert_trace (f, "x.run -x +x other.run x.run -x later.run +x");

  game_state_stop (other);
}

static void
test_tick_of_a_former_tree_does_not_count_as_this_one (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[first, later[]]");
  GameState *x = fixture_build (f, "x");

  game_state_start (x);
  game_state_tick (x, TICK);
  game_state_stop (x);
  container_add (f->root, NULL, x);
  fixture_clear (f);
  fixture_once (f, "first.run", "x.remove");
  fixture_call_once (f, "later.run", adopt_x, state_of (f, "later"));
  fixture_tick (f, 1);
  assert_trace (f, "first.run -x later.run +x x.run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("tick", test_walks_parents_first_and_groups_in_order);
  add_test ("tick", test_clock_advances_before_run);
  add_test ("tick", test_clock_is_zeroed_on_entry);
  add_test ("tick", test_children_then_timers_then_conditions);
  add_test ("tick", test_inner_timers_and_conditions_come_first);
  add_test ("tick", test_condition_is_polled_until_it_holds);
  add_test ("tick", test_condition_that_leaves_ends_the_polling);
  add_test ("tick", test_condition_that_stays_lets_the_next_be_polled);
  add_test ("tick", test_queue_drains_after_each_condition);
  add_test ("tick", test_condition_removed_by_an_earlier_one_is_not_polled);
  add_test ("tick", test_condition_added_while_polling_waits_a_tick);
  add_test ("tick", test_child_is_chosen_after_the_parents_run);
  add_test ("tick", test_child_added_by_the_groups_run_is_ticked);
  add_test ("tick", test_child_added_by_a_sibling_waits_a_tick);
  add_test ("tick", test_child_added_to_a_later_group_is_ticked);
  add_test ("tick", test_removed_siblings_do_not_disturb_the_walk);
  add_test ("tick", test_emptied_and_refilled_group_ends_its_walk);
  add_test ("tick", test_later_sibling_that_restarts_is_still_ticked);
  add_test ("tick", test_walk_ends_in_a_state_that_restarts);
  add_test ("tick", test_walk_ends_in_a_group_that_its_child_restarts);
  add_test ("tick", test_walk_ends_in_a_state_that_was_suspended);
  add_test ("tick", test_walk_ends_at_a_stop);
  add_test ("tick", test_machine_loses_no_tick_to_a_change);
  add_test ("tick", test_later_machine_loses_no_tick_to_a_change);
  add_test ("tick", test_state_moved_to_a_later_group_does_not_run_twice);
  add_test ("tick", test_state_salvaged_from_a_removed_parent_does_not_run_twice);
  add_test ("tick", test_state_moved_to_another_tree_misses_no_tick);
  add_test ("tick", test_disabled_state_is_skipped_with_all_inside);
  add_test ("tick", test_disabled_root_is_skipped);
  add_test ("tick", test_disabling_ends_the_walk_at_once);
  add_test ("tick", test_disabled_state_still_enters_draws_and_gets_events);
  add_test ("tick", test_complete_state_is_skipped_with_all_inside);
  add_test ("tick", test_completing_ends_the_walk_at_once);
  add_test ("tick", test_each_level_of_a_stack_keeps_its_own_clock);
  add_test ("tick", test_draw_wraps_the_children);
  add_test ("tick", test_draw_climbs_the_stack);
  add_test ("tick", test_draw_visits_complete_states);
  add_test ("tick", test_draw_starts_at_any_state);
  add_test ("tick", test_draw_skips_a_child_that_has_yet_to_enter);
  add_test ("tick", test_state_that_moved_to_another_tree_is_left_to_that_one);
  add_test ("tick", test_state_that_comes_back_from_another_tree_runs_once);
  add_test ("tick", test_tick_of_a_former_tree_does_not_count_as_this_one);

  return g_test_run ();
}
