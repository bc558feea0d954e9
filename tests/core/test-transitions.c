#include "fixture.h"

static GameTransition *
on_go (GameMachine *machine, const char *from, const char *to, GameTransitionKind kind)
{
  GameTransition *transition = game_machine_on_event (machine, from, to, "go");

  game_transition_set_kind (transition, kind);

  return transition;
}

static void
test_path_that_begins_with_a_slash_starts_at_the_root (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b, m{a, b}}}");

  game_machine_on_event (machine_of (f, "/m"), "/m/a", "/m/b", "go");
  game_state_send (f->root, "go", NULL);
  assert_tree (f, "+{+m{a, +b, m{a, b}}}");
}

static void
test_null_from_applies_in_any_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b{x}, hurt}");

  game_machine_on_event (f->machine, NULL, "hurt", "hit");
  fixture_do (f, "send hit; go_to b; send hit");
  assert_trace (f, "-a +hurt -hurt +b +x -x -b +hurt");
}

static void
test_null_from_yields_to_the_childs_own (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  game_machine_on_event (f->machine, NULL, "c", "go");
  game_machine_on_event (f->machine, "a", "b", "go");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a +b");
}

static void
test_null_from_does_not_apply_in_its_target (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_set_guard (f, game_machine_on_event (f->machine, NULL, "a", "go"), "guard?");
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "");
}

static void
test_null_from_does_not_apply_in_a_terminal_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{dead, hurt}");

  game_state_set_terminal (state_of (f, "dead"), TRUE);
  game_machine_on_event (f->machine, NULL, "hurt", "hit");
  game_machine_on_timeout (f->machine, NULL, "hurt", 0);
  fixture_on_condition (f, f->machine, NULL, "hurt", "ready?");
  g_assert_false (game_state_send (f->root, "hit", NULL));
  fixture_tick (f, 1);
  assert_trace (f, "dead.run");
}

static void
test_terminal_child_keeps_its_own_transitions (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{dead, alive}");

  game_state_set_terminal (state_of (f, "dead"), TRUE);
  game_machine_on_event (f->machine, "dead", "alive", "revive");
  game_state_send (f->root, "revive", NULL);
  assert_trace (f, "-dead +alive");
}

static void
test_null_from_applies_in_an_empty_machine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");

  fixture_set_action (f, game_machine_on_event (f->machine, NULL, NULL, "go"), "action");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "action");
}

static void
test_null_to_only_runs_the_action (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a}");

  fixture_show (f, HOOK_EVENT);
  fixture_set_action (f, game_machine_on_event (f->machine, "a", NULL, "go"), "action");
  g_assert_true (game_state_send (f->root, "go", NULL));
  assert_trace (f, "a?go action");
}

static void
test_callbacks_are_given_the_source (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{p{a}, b}");
  GameTransition *transition = fixture_on_condition (f, f->machine, "p", NULL, "condition?");

  fixture_set_guard (f, transition, "guard?");
  fixture_set_action (f, transition, "action");
  fixture_on (f, "condition?", "say_tree; yes");
  fixture_on (f, "guard?", "say_tree; yes");
  fixture_on (f, "action", "say_tree");
  fixture_tick (f, 1);
  assert_trace (f,
                "m.run p.run a.run condition? tree=+p{+a} guard? tree=+p{+a} action tree=+p{+a}");
}

static void
test_guard_is_not_asked_unless_the_condition_holds (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_set_guard (f, fixture_on_condition (f, f->machine, "a", "b", "condition?"), "guard?");
  fixture_tick (f, 1);
  assert_trace (f, "a.run condition?");

  fixture_on (f, "condition?", "yes");
  fixture_tick (f, 1);
  assert_trace (f, "a.run condition? guard?");
}

static void
test_condition_is_not_asked_if_it_could_not_act (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on_condition (f, f->machine, NULL, "a", "condition?");
  fixture_tick (f, 1);
  assert_trace (f, "a.run");
}

static void
test_refused_event_goes_on_outwards (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");

  fixture_show (f, HOOK_EVENT);
  fixture_set_guard (f, game_machine_on_event (f->machine, "a", "b", "go"), "guard?");
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "a?go guard? m?go");
}

static void
test_requests_from_guard_and_action_wait (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c, d}");
  GameTransition *transition = game_machine_on_event (f->machine, "a", "b", "go");

  fixture_set_guard (f, transition, "guard?");
  fixture_set_action (f, transition, "action");
  fixture_on (f, "guard?", "root.go_to c; b.remove; yes");
  fixture_on (f, "action", "root.go_to d");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "guard? -a action +b -b +c -c +d");
}

static void
test_declared_transition_is_never_taken (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  GameTransition *transition = game_machine_declare (f->machine, "a", "b");

  fixture_set_action (f, transition, "action");
  fixture_do (f, "tick; send b; a.go_to b");
  assert_trace (f, "a.run -a +b");
}

static void
test_count_counts_only_those_taken (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  GameTransition *transition = game_machine_on_event (f->machine, "a", "a", "go");

  fixture_do (f, "send go; send go");
  fixture_set_guard (f, transition, "refuse?");
  fixture_do (f, "send go");
  assert_trace (f, "-a +a -a +a refuse?");

  g_assert_cmpuint (game_transition_get_count (transition), ==, 2);
}

static void
test_go_to_an_ancestor_restarts_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{top{p{a, b}}}");

  game_machine_on_event (f->machine, "top/p/b", "top/p", "go");
  fixture_do (f, "go_to top/p/b; send go");
  assert_trace (f, "-a +b -b -p +p +a");
}

static void
test_go_to_a_descendant_keeps_the_source (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}}");

  game_machine_on_event (f->machine, "p", "p/b", "go");
  g_assert_true (game_state_send (f->root, "go", NULL));
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "-a +b");
}

static void
test_go_into_another_child_of_a_group_keeps_the_source (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[m{a}, n{x, y}]}");

  game_machine_on_event (f->machine, "g/m/a", "g/n/y", "go");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x +y");
}

static void
test_go_to_a_covered_state_resumes_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_set_action (f, game_machine_on_event (f->machine, "menu", "game", "go"), "action");
  fixture_do (f, "push menu; send go");
  assert_trace (f, "game.suspend +menu -menu action game.resume");
}

static void
test_reenter_between_siblings (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}}");

  on_go (f->machine, "p/a", "p/b", GAME_TRANSITION_KIND_REENTER);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a +b");
}

static void
test_reenter_a_descendant_exits_the_source (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}}");

  fixture_set_action (f, on_go (f->machine, "p", "p/b", GAME_TRANSITION_KIND_REENTER), "action");
  fixture_do (f, "send go; send go");
  assert_trace (f, "-a -p action +p +b -b -p action +p +b");
}

static void
test_reenter_an_ancestor (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{top{p{a}}}");

  on_go (f->machine, "top/p/a", "top/p", GAME_TRANSITION_KIND_REENTER);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a -p +p +a");
}

static void
test_reenter_across_a_group_exits_the_group (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[m{a}, n{x, y}]}");

  on_go (f->machine, "g/m/a", "g/n/y", GAME_TRANSITION_KIND_REENTER);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -n -a -m -g +g +m +a +n +y");
}

static void
test_reenter_never_exits_its_own_machine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a}}");

  on_go (machine_of (f, "m"), NULL, "a", GAME_TRANSITION_KIND_REENTER);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a +a");
}

static void
test_reenter_exits_a_whole_stack (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  on_go (f->machine, "menu", "game", GAME_TRANSITION_KIND_REENTER);
  fixture_do (f, "push menu; send go");
  assert_trace (f, "game.suspend +menu -menu -game +game");
}

static void
test_push_covers_the_current_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a}, menu}");

  fixture_set_action (f, on_go (f->machine, "game/a", "menu", GAME_TRANSITION_KIND_PUSH), "action");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "a.suspend game.suspend action +menu");
}

static void
test_push_of_an_active_state_is_passed_over (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  on_go (f->machine, NULL, "menu", GAME_TRANSITION_KIND_PUSH);
  on_go (f->machine, NULL, NULL, GAME_TRANSITION_KIND_POP);
  fixture_do (f, "send go; send go; send go");
  assert_trace (f, "game.suspend +menu -menu game.resume game.suspend +menu");
}

static void
test_push_into_a_group_is_passed_over (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, g[b]}");

  on_go (f->machine, "a", "g/b", GAME_TRANSITION_KIND_PUSH);
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "");
}

static void
test_pop_pops_the_machine_it_was_declared_on (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu{a, b}}");

  fixture_set_action (f, on_go (f->machine, "menu/b", NULL, GAME_TRANSITION_KIND_POP), "action");
  fixture_do (f, "push menu; push menu/b");
  fixture_clear (f);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-b -a -menu action game.resume");
}

static void
test_pop_of_the_last_state_is_passed_over (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game}");

  fixture_set_guard (f, on_go (f->machine, "game", NULL, GAME_TRANSITION_KIND_POP), "guard?");
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "");
}

static void
test_complete_follows_the_action (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b>");

  fixture_set_action (f, on_go (f->machine, "a", NULL, GAME_TRANSITION_KIND_COMPLETE), "action");
  fixture_on (f, "action", "say_tree");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "action tree=+a a.completed -a +b");
}

static void
test_complete_yields_to_a_change_made_in_the_action (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<a, b, c>");

  fixture_set_action (f, on_go (f->machine, "a", NULL, GAME_TRANSITION_KIND_COMPLETE), "action");
  fixture_on (f, "action", "go_to c");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "action -a +c");
}

static void
test_complete_of_a_complete_source_is_passed_over (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a}, b]");

  on_go (machine_of (f, "m"), NULL, NULL, GAME_TRANSITION_KIND_COMPLETE);
  g_assert_true (game_state_send (f->root, "go", NULL));
  g_assert_false (game_state_send (f->root, "go", NULL));
  assert_trace (f, "m.completed");
}

static void
test_timeout_may_complete (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<splash, title>");

  game_transition_set_kind (game_machine_on_timeout (f->machine, "splash", NULL, 2 * TICK),
                            GAME_TRANSITION_KIND_COMPLETE);
  fixture_tick (f, 3);
  assert_trace (f, "splash.run splash.run splash.completed -splash +title title.run");
}

static void
test_completion_may_push (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{level, score}");

  game_transition_set_kind (game_machine_on_complete (f->machine, "level", "score"),
                            GAME_TRANSITION_KIND_PUSH);
  fixture_do (f, "level.complete; score.complete");
  assert_trace (f, "level.completed level.suspend +score score.completed -score level.resume");
}

static GameState *
add_transitions (Fixture *f, GameState *state, gpointer data)
{
  for (guint i = 0; i < 50; i++)
    game_machine_on_event (f->machine, "a", "b", "go");

  return NULL;
}

static void
test_transition_added_by_a_guard_waits_for_the_next_event (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_set_guard (f, game_machine_on_event (f->machine, "a", "b", "go"), "guard?");
  fixture_call_once (f, "guard?", add_transitions, NULL);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "guard?");

  game_state_send (f->root, "go", NULL);
  assert_trace (f, "guard? -a +b");
}

static void
test_transition_added_by_handle_event_applies_at_once (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_call (f, "a?go", add_transitions, NULL);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a +b");
}

static void
test_condition_from_any_child_spares_a_push_over_its_target (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{calm, combat, stunned}");

  fixture_on_condition (f, f->machine, NULL, "combat", "seen?");
  fixture_on (f, "seen?", "yes");
  fixture_do (f, "tick; push stunned; tick");
  assert_trace (f, "calm.run seen? -calm +combat combat.suspend +stunned stunned.run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("transitions", test_path_that_begins_with_a_slash_starts_at_the_root);
  add_test ("transitions", test_null_from_applies_in_any_child);
  add_test ("transitions", test_null_from_yields_to_the_childs_own);
  add_test ("transitions", test_null_from_does_not_apply_in_its_target);
  add_test ("transitions", test_null_from_does_not_apply_in_a_terminal_child);
  add_test ("transitions", test_terminal_child_keeps_its_own_transitions);
  add_test ("transitions", test_null_from_applies_in_an_empty_machine);
  add_test ("transitions", test_null_to_only_runs_the_action);
  add_test ("transitions", test_callbacks_are_given_the_source);
  add_test ("transitions", test_guard_is_not_asked_unless_the_condition_holds);
  add_test ("transitions", test_condition_is_not_asked_if_it_could_not_act);
  add_test ("transitions", test_refused_event_goes_on_outwards);
  add_test ("transitions", test_requests_from_guard_and_action_wait);
  add_test ("transitions", test_declared_transition_is_never_taken);
  add_test ("transitions", test_count_counts_only_those_taken);
  add_test ("transitions", test_go_to_an_ancestor_restarts_it);
  add_test ("transitions", test_go_to_a_descendant_keeps_the_source);
  add_test ("transitions", test_go_into_another_child_of_a_group_keeps_the_source);
  add_test ("transitions", test_go_to_a_covered_state_resumes_it);
  add_test ("transitions", test_reenter_between_siblings);
  add_test ("transitions", test_reenter_a_descendant_exits_the_source);
  add_test ("transitions", test_reenter_an_ancestor);
  add_test ("transitions", test_reenter_across_a_group_exits_the_group);
  add_test ("transitions", test_reenter_never_exits_its_own_machine);
  add_test ("transitions", test_reenter_exits_a_whole_stack);
  add_test ("transitions", test_push_covers_the_current_child);
  add_test ("transitions", test_push_of_an_active_state_is_passed_over);
  add_test ("transitions", test_push_into_a_group_is_passed_over);
  add_test ("transitions", test_pop_pops_the_machine_it_was_declared_on);
  add_test ("transitions", test_pop_of_the_last_state_is_passed_over);
  add_test ("transitions", test_complete_follows_the_action);
  add_test ("transitions", test_complete_yields_to_a_change_made_in_the_action);
  add_test ("transitions", test_complete_of_a_complete_source_is_passed_over);
  add_test ("transitions", test_timeout_may_complete);
  add_test ("transitions", test_completion_may_push);
  add_test ("transitions", test_transition_added_by_a_guard_waits_for_the_next_event);
  add_test ("transitions", test_transition_added_by_handle_event_applies_at_once);
  add_test ("transitions", test_condition_from_any_child_spares_a_push_over_its_target);

  return g_test_run ();
}
