#include "fixture.h"

static void
test_machine_begins_with_its_first_child (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  game_state_start (f->root);
  assert_trace (f, "+a");
}

static void
test_machine_begins_with_its_initial_child (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  game_machine_set_initial (f->machine, "b");
  game_state_start (f->root);
  assert_trace (f, "+b");
}

static void
test_initial_may_be_named_before_it_is_added (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");

  game_machine_set_initial (f->machine, "b");
  fixture_do (f, "add b; start");
  assert_trace (f, "+b");
}

static void
choose_b (GameMachine *machine)
{
  game_machine_set_initial (machine, "b");
}

static void
test_initial_is_read_after_entered (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a, b}");

  g_signal_connect (f->root, "entered", G_CALLBACK (choose_b), NULL);
  game_state_start (f->root);
  assert_trace (f, "+m +b");
}

static void
test_go_to_exits_the_least_it_can (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{top{p{a}, q{b}}}");

  game_state_go_to (state_of (f, "a"), "q/b");
  assert_trace (f, "-a -p +q +b");
}

static void
test_go_to_a_running_state_does_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}, c}");

  game_state_go_to (f->root, "p/b");
  assert_trace (f, "-a +b");

  fixture_do (f, "b.go_to b; b.go_to p; b.go_to /");
  assert_trace (f, "");
}

static void
test_go_to_bypasses_initial_children_on_the_way (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, p{x, q{y, z}}}");

  game_state_go_to (f->root, "p/q/z");
  assert_trace (f, "-a +p +q +z");
}

static void
test_go_to_enters_initial_children_below_the_target (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, p{q{y, z}, x}}");

  game_machine_set_initial (machine_of (f, "q"), "z");
  game_state_go_to (f->root, "p");
  assert_trace (f, "-a +p +q +z");
}

static void
test_go_to_enters_a_whole_group_on_the_way (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, g[m{m1, m2}, n{n1, n2}, o]}");

  game_state_go_to (f->root, "g/n/n2");
  assert_trace (f, "-a +g +m +m1 +n +n2 +o");
}

static void
test_go_to_in_another_child_of_a_group_leaves_the_caller (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{m1, m2}, n{n1, n2}]");

  game_state_go_to (state_of (f, "m1"), "n/n2");
  assert_trace (f, "-n1 +n2");
}

static void
test_go_to_a_child_of_a_group_that_has_yet_to_enter (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}]");

  fixture_on (f, "a.run", "go_to b; root.add n{x, y}; root.go_to n/y");
  fixture_tick (f, 1);
  assert_trace (f, "m.run a.run -a +b +n +x -x +y");
}

static void
test_go_to_leaves_a_terminal_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_state_set_terminal (state_of (f, "a"), TRUE);
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b");
}

static void
test_current_and_previous_follow_a_change (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  g_assert_true (game_machine_get_current (f->machine) == state_of (f, "a"));
  g_assert_null (game_machine_get_previous (f->machine));

  fixture_do (f, "go_to b; go_to c");
  g_assert_true (game_machine_get_current (f->machine) == state_of (f, "c"));
  g_assert_true (game_machine_get_previous (f->machine) == state_of (f, "b"));
}

static GameState *
say_current_and_previous (Fixture *f, GameState *state, gpointer data)
{
  GameState *current = game_machine_get_current (f->machine);
  GameState *previous = game_machine_get_previous (f->machine);

  fixture_say (f, "current=%s", current != NULL ? game_state_get_name (current) : "none");
  fixture_say (f, "previous=%s", previous != NULL ? game_state_get_name (previous) : "none");

  return NULL;
}

static void
test_current_and_previous_during_a_change (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_set_action (f, game_machine_on_event (f->machine, "a", "b", "go"), "action");
  fixture_call (f, "-a", say_current_and_previous, NULL);
  fixture_call (f, "action", say_current_and_previous, NULL);
  fixture_call (f, "+b", say_current_and_previous, NULL);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a current=a previous=none "
                   "action current=none previous=a "
                   "+b current=b previous=a");
}

static void
test_restart_exits_and_enters_in_place (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}}");

  fixture_do (f, "go_to p/b; b.restart");
  assert_trace (f, "-a +b -b +b");
}

static void
test_restart_begins_a_machine_afresh (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a, b}}");

  fixture_do (f, "go_to p/b; p.restart");
  assert_trace (f, "-a +b -b -p +p +a");
}

static void
test_restart_keeps_the_place_in_a_group (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b, c]");

  fixture_do (f, "b.restart; tick");
  assert_trace (f, "-b +b a.run b.run c.run");
}

static void
test_restart_the_root (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a}");

  fixture_do (f, "restart; tick");
  assert_trace (f, "-a -m +m +a m.run a.run");
}

static void
test_restart_keeps_the_stack_underneath (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_do (f, "push menu; menu.restart; pop");
  assert_trace (f, "game.suspend +menu -menu +menu -menu game.resume");
}

static void
test_restart_of_a_suspended_state_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_do (f, "push menu; game.restart; pop");
  assert_trace (f, "game.suspend +menu -menu game.resume");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("change", test_machine_begins_with_its_first_child);
  add_test ("change", test_machine_begins_with_its_initial_child);
  add_test ("change", test_initial_may_be_named_before_it_is_added);
  add_test ("change", test_initial_is_read_after_entered);
  add_test ("change", test_go_to_exits_the_least_it_can);
  add_test ("change", test_go_to_a_running_state_does_nothing);
  add_test ("change", test_go_to_bypasses_initial_children_on_the_way);
  add_test ("change", test_go_to_enters_initial_children_below_the_target);
  add_test ("change", test_go_to_enters_a_whole_group_on_the_way);
  add_test ("change", test_go_to_in_another_child_of_a_group_leaves_the_caller);
  add_test ("change", test_go_to_a_child_of_a_group_that_has_yet_to_enter);
  add_test ("change", test_go_to_leaves_a_terminal_state);
  add_test ("change", test_current_and_previous_follow_a_change);
  add_test ("change", test_current_and_previous_during_a_change);
  add_test ("change", test_restart_exits_and_enters_in_place);
  add_test ("change", test_restart_begins_a_machine_afresh);
  add_test ("change", test_restart_keeps_the_place_in_a_group);
  add_test ("change", test_restart_the_root);
  add_test ("change", test_restart_keeps_the_stack_underneath);
  add_test ("change", test_restart_of_a_suspended_state_is_dropped);

  return g_test_run ();
}
