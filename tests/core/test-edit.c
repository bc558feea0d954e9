#include "fixture.h"

static void
test_add_to_a_running_group_enters (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");

  fixture_add (f, f->root, "b{x, y}");
  assert_trace (f, "+b +x");
}

static void
test_add_to_a_running_empty_machine_enters (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");

  fixture_add (f, f->root, "a");
  fixture_add (f, f->root, "b");
  assert_trace (f, "+a");
}

static void
test_add_to_an_inactive_parent_only_links (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, g[], m{}}");

  fixture_add (f, state_of (f, "g"), "x");
  fixture_add (f, state_of (f, "m"), "y");
  assert_trace (f, "");

  assert_tree (f, "+{+a, g[x], m{y}}");
}

static void
test_add_in_a_hook_links_at_once_and_enters_later (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");

  fixture_on (f, "a.run", "root.add b; root.say_tree");
  fixture_tick (f, 1);
  assert_trace (f, "a.run tree=+[+a, b] +b");
}

static void
test_add_in_the_parents_enter_enters_once (void)
{
  g_autoptr (Fixture) f = fixture_new ("g[a]");

  fixture_on (f, "+g", "add b");
  game_state_start (f->root);
  assert_trace (f, "+g +a +b");
}

static void
test_add_in_a_siblings_enter_enters_after_the_rest (void)
{
  g_autoptr (Fixture) f = fixture_new ("[a, b]");

  fixture_on (f, "+a", "root.add c");
  game_state_start (f->root);
  assert_trace (f, "+a +b +c");
}

static void
test_add_in_the_parents_exit_does_not_enter (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a], b}");

  fixture_on (f, "-g", "add late");
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a -g +b");
}

static void
test_add_to_a_suspended_group_enters_on_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a], menu}");

  game_state_push (f->root, "menu");
  fixture_add (f, state_of (f, "g"), "b");
  assert_trace (f, "a.suspend g.suspend +menu");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu g.resume a.resume +b");
}

static void
test_add_to_a_suspended_empty_machine_enters_on_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{}, menu}");

  game_state_push (f->root, "menu");
  fixture_add (f, state_of (f, "m"), "a");
  assert_trace (f, "m.suspend +menu");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu m.resume +a");
}

static void
test_add_then_remove_in_one_hook (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");

  fixture_on (f, "a.run", "root.add b; b.remove");
  fixture_tick (f, 1);
  assert_trace (f, "a.run");

  g_assert_false (fixture_is_alive (f, "b"));
}

static void
test_remove_exits_and_releases_the_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b{x}, c]");

  container_remove (f->root, state_of (f, "b"));
  assert_trace (f, "-x -b");

  assert_tree (f, "+[+a, +c]");
  g_assert_false (fixture_is_alive (f, "b"));
  g_assert_false (fixture_is_alive (f, "x"));
}

static void
test_remove_an_inactive_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_remove (f->machine, state_of (f, "b"));
  assert_trace (f, "");

  assert_tree (f, "+{+a}");
}

static void
test_remove_in_a_hook_waits_as_a_whole (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "a.run", "b.remove; root.say_tree");
  fixture_tick (f, 1);
  assert_trace (f, "a.run tree=+{+a, b}");

  assert_tree (f, "+{+a}");
}

static void
test_remove_twice_in_a_hook_is_harmless (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_on (f, "a.run", "b.remove; b.remove");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -b");
}

static void
test_remove_the_current_child_enters_the_initial_one (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b, c}");

  game_machine_set_initial (f->machine, "b");
  fixture_start (f);
  game_state_go_to (f->root, "c");
  game_machine_remove (f->machine, state_of (f, "c"));
  assert_trace (f, "-b +c -c +b");
}

static void
test_remove_the_initial_child_unsets_initial (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  game_machine_set_initial (f->machine, "b");
  fixture_start (f);
  game_machine_remove (f->machine, state_of (f, "b"));
  assert_trace (f, "-b +a");

  g_assert_null (game_machine_get_initial (f->machine));
}

static void
test_remove_the_last_child_leaves_an_empty_machine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a}");

  game_machine_remove (f->machine, state_of (f, "a"));
  fixture_tick (f, 1);
  assert_trace (f, "-a m.run");

  g_assert_null (game_machine_get_current (f->machine));
  g_assert_null (game_machine_get_previous (f->machine));
}

static void
test_remove_the_top_resumes_the_state_underneath (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{first, game, menu}");

  fixture_do (f, "go_to game; push menu");
  game_machine_remove (f->machine, state_of (f, "menu"));
  assert_trace (f, "-first +game game.suspend +menu -menu game.resume");
}

static void
test_remove_a_covered_child_exits_it_alone (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu, options}");

  fixture_do (f, "push menu; push options");
  fixture_clear (f);
  game_machine_remove (f->machine, state_of (f, "menu"));
  assert_trace (f, "-menu");

  game_machine_pop (f->machine);
  assert_trace (f, "-options game.resume");
}

static void
test_remove_in_a_suspended_machine_fills_the_gap_on_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b}, menu}");

  game_state_push (f->root, "menu");
  game_machine_remove (machine_of (f, "m"), state_of (f, "a"));
  assert_trace (f, "a.suspend m.suspend +menu -a");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu m.resume +b");
}

static void
test_remove_the_top_of_a_suspended_stack (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b}, menu}");

  fixture_do (f, "push m/b; push menu");
  fixture_clear (f);
  game_machine_remove (machine_of (f, "m"), state_of (f, "b"));
  assert_trace (f, "-b");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu m.resume a.resume");
}

static void
test_remove_takes_the_transitions_to_the_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, p{b}, c}");
  GameTransition *doomed = game_machine_on_event (f->machine, "a", "p/b", "go");

  g_object_add_weak_pointer (G_OBJECT (doomed), (gpointer *) &doomed);
  game_machine_on_timeout (f->machine, "a", "p", TICK);
  fixture_on_condition (f, f->machine, "a", "p", "ready?");
  game_machine_on_event (f->machine, "a", "c", "go");
  game_machine_remove (f->machine, state_of (f, "p"));
  g_assert_null (doomed);

  fixture_tick (f, 1);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "a.run -a +c");
}

static void
test_remove_spares_other_transitions_to_the_same_target (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a, b, c], over}");
  GameTransition *first = game_machine_on_event (f->machine, "g/a", "over", "hit");
  GameTransition *last;

  game_machine_on_event (f->machine, "g/b", "over", "hit");
  last = game_machine_on_event (f->machine, "g/c", "over", "hit");
  fixture_do (f, "b.remove");
  g_assert_true (game_transition_get_target (first) == state_of (f, "over"));
  g_assert_true (game_transition_get_target (last) == state_of (f, "over"));

  fixture_do (f, "over.remove");
  g_assert_false (game_state_send (f->root, "hit", NULL));
  assert_trace (f, "-b");
}

static void
test_remove_takes_the_transitions_from_the_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  GameState *a = g_object_ref (state_of (f, "a"));

  game_machine_on_event (f->machine, "a", "b", "go");
  game_machine_remove (f->machine, a);
  game_machine_add (f->machine, NULL, a);
  game_state_go_to (f->root, "a");
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "-a +b -b +a");
}

static void
test_remove_takes_targetless_transitions_declared_outside (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}, b}");
  g_autoptr (GameState) p = g_object_ref (state_of (f, "p"));

  fixture_set_action (f, game_machine_on_event (f->machine, "p/a", NULL, "go"), "action");
  game_machine_remove (f->machine, p);
  assert_trace (f, "-a -p +b");

  game_state_start (p);
  g_assert_false (game_state_send (p, "go", NULL));
  game_state_stop (p);
  assert_trace (f, "+p +a -a -p");
}

static void
test_removed_subtree_keeps_its_own_transitions (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}, g[]]");
  GameState *guard = g_object_ref (state_of (f, "m"));

  game_machine_on_event (machine_of (f, "m"), "a", "b", "go");
  container_remove (f->root, guard);
  game_group_add (group_of (f, "g"), NULL, guard);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a -m +m +a -a +b");
}

static void
test_transition_outlives_its_ends (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GameTransition) transition =
      g_object_ref (game_machine_on_event (f->machine, "a", "b", "go"));

  fixture_do (f, "b.remove; a.remove");
  assert_trace (f, "-a");

  g_assert_false (fixture_is_alive (f, "a"));
  g_assert_false (fixture_is_alive (f, "b"));
  g_assert_null (game_transition_get_source (transition));
  g_assert_null (game_transition_get_target (transition));
}

static void
test_go_to_a_removed_target_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "a.run", "b.remove; go_to b");
  fixture_tick (f, 1);
  assert_trace (f, "a.run");
}

static void
test_remove_all_exits_the_last_child_first (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a, b{x}, c]");

  game_group_remove_all (group_of (f, "g"));
  assert_trace (f, "-c -x -b -a");

  assert_tree (f, "+g[]");
}

static void
test_remove_all_spares_children_added_after_the_call (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a, b]");

  fixture_on (f, "g.run", "add c; remove_all; add d");
  fixture_tick (f, 1);
  assert_trace (f, "g.run -b -a +d d.run");
}

static void
test_remove_all_skips_those_already_gone (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a, b]");

  fixture_on (f, "g.run", "a.remove; remove_all; remove_all");
  fixture_tick (f, 1);
  assert_trace (f, "g.run -a -b");
}

static void
test_remove_all_before_the_start (void)
{
  g_autoptr (Fixture) f = fixture_new ("[a, b]");

  game_group_remove_all (GAME_GROUP (f->root));
  assert_trace (f, "");

  assert_tree (f, "[]");
}

static void
test_group_keeps_its_order_through_removals (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b, c, d, e, f, g, h]");

  fixture_do (f, "b.remove; a.remove; h.remove; add i; e.remove; d.remove; g.remove; add j");
  assert_trace (f, "-b -a -h +i -e -d -g +j");

  fixture_tick (f, 1);
  game_state_stop (f->root);
  assert_trace (f, "c.run f.run i.run j.run -j -i -f -c");
}

static void
test_add_returns_null_for_a_child_that_is_gone_again (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[]");

  fixture_on (f, "+spark", "remove");
  g_assert_null (fixture_add (f, f->root, "spark"));
  assert_trace (f, "+spark -spark");
}

static void
test_removed_state_hands_on_the_removal_of_its_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[a, b]]");
  g_autoptr (GameState) g = g_object_ref (state_of (f, "g"));

  fixture_on (f, "b.run", "g.remove; a.remove");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.run b.run -b -a -g");

  g_assert_false (fixture_is_alive (f, "a"));
}

static void
test_group_does_not_enter_a_child_whose_removal_waits (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{title, level[old]}");

  fixture_on (f, "-title", "level.remove_all; level.add new");
  game_state_go_to (f->root, "level");
  assert_trace (f, "-title +level +new");
}

static GameState *
add_to_this_group (Fixture *f, GameState *state, gpointer child)
{
  game_group_add (GAME_GROUP (state), NULL, g_object_ref (child));
  return NULL;
}

static void
test_group_that_fills_a_gap_enters_the_removed_child_that_it_adds (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, g[b]}");

  fixture_on (f, "a.run", "remove; root.send hello");
  fixture_call_once (f, "+g", add_to_this_group, state_of (f, "a"));
  fixture_on (f, "a?hello", "say hello");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +g +b +a hello");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("edit", test_add_to_a_running_group_enters);
  add_test ("edit", test_add_to_a_running_empty_machine_enters);
  add_test ("edit", test_add_to_an_inactive_parent_only_links);
  add_test ("edit", test_add_in_a_hook_links_at_once_and_enters_later);
  add_test ("edit", test_add_in_the_parents_enter_enters_once);
  add_test ("edit", test_add_in_a_siblings_enter_enters_after_the_rest);
  add_test ("edit", test_add_in_the_parents_exit_does_not_enter);
  add_test ("edit", test_add_to_a_suspended_group_enters_on_resume);
  add_test ("edit", test_add_to_a_suspended_empty_machine_enters_on_resume);
  add_test ("edit", test_add_then_remove_in_one_hook);
  add_test ("edit", test_remove_exits_and_releases_the_child);
  add_test ("edit", test_remove_an_inactive_child);
  add_test ("edit", test_remove_in_a_hook_waits_as_a_whole);
  add_test ("edit", test_remove_twice_in_a_hook_is_harmless);
  add_test ("edit", test_remove_the_current_child_enters_the_initial_one);
  add_test ("edit", test_remove_the_initial_child_unsets_initial);
  add_test ("edit", test_remove_the_last_child_leaves_an_empty_machine);
  add_test ("edit", test_remove_the_top_resumes_the_state_underneath);
  add_test ("edit", test_remove_a_covered_child_exits_it_alone);
  add_test ("edit", test_remove_in_a_suspended_machine_fills_the_gap_on_resume);
  add_test ("edit", test_remove_the_top_of_a_suspended_stack);
  add_test ("edit", test_remove_takes_the_transitions_to_the_child);
  add_test ("edit", test_remove_spares_other_transitions_to_the_same_target);
  add_test ("edit", test_remove_takes_the_transitions_from_the_child);
  add_test ("edit", test_remove_takes_targetless_transitions_declared_outside);
  add_test ("edit", test_removed_subtree_keeps_its_own_transitions);
  add_test ("edit", test_transition_outlives_its_ends);
  add_test ("edit", test_go_to_a_removed_target_is_dropped);
  add_test ("edit", test_remove_all_exits_the_last_child_first);
  add_test ("edit", test_remove_all_spares_children_added_after_the_call);
  add_test ("edit", test_remove_all_skips_those_already_gone);
  add_test ("edit", test_remove_all_before_the_start);
  add_test ("edit", test_group_keeps_its_order_through_removals);
  add_test ("edit", test_add_returns_null_for_a_child_that_is_gone_again);
  add_test ("edit", test_removed_state_hands_on_the_removal_of_its_child);
  add_test ("edit", test_group_does_not_enter_a_child_whose_removal_waits);
  add_test ("edit", test_group_that_fills_a_gap_enters_the_removed_child_that_it_adds);

  return g_test_run ();
}
