#include "fixture.h"

/* Both m and n have left their first child. */
static Fixture *
fixture_new_with_history (GameHistory history)
{
  Fixture *f = fixture_new_started ("{m{a, g[n{x, y}]}, away}");

  game_machine_set_history (machine_of (f, "m"), history);
  game_state_go_to (f->root, "m/g/n/y");
  assert_trace (f, "-a +g +n +y");

  game_state_go_to (f->root, "away");
  assert_trace (f, "-y -n -g -m +away");

  return f;
}

static void
test_none_begins_afresh (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_NONE);

  game_state_go_to (f->root, "m");
  assert_trace (f, "-away +m +a");
}

static void
test_shallow_remembers_one_level (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_SHALLOW);

  game_state_go_to (f->root, "m");
  assert_trace (f, "-away +m +g +n +x");
}

static void
test_deep_remembers_every_level (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_DEEP);

  game_state_go_to (f->root, "m");
  assert_trace (f, "-away +m +g +n +y");
}

static void
test_deep_gives_history_to_the_machines_inside (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_DEEP);

  game_state_go_to (f->root, "m/a");
  assert_trace (f, "-away +m +a");

  game_state_go_to (f->root, "m/g");
  assert_trace (f, "-a +g +n +y");
}

static void
test_target_overrides_history (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_DEEP);

  game_state_go_to (f->root, "m/g/n/x");
  assert_trace (f, "-away +m +g +n +x");
}

static void
test_history_overrides_initial (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_SHALLOW);

  game_machine_set_initial (machine_of (f, "m"), "a");
  game_state_go_to (f->root, "m");
  assert_trace (f, "-away +m +g +n +x");
}

static void
test_forget_on_a_shallow_machine_spares_those_inside (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_SHALLOW);

  game_machine_set_history (machine_of (f, "n"), GAME_HISTORY_SHALLOW);
  game_machine_forget (machine_of (f, "m"));
  fixture_do (f, "go_to m; go_to m/g");
  assert_trace (f, "-away +m +a -a +g +n +y");
}

static void
test_forget_on_a_deep_machine_clears_those_inside (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_DEEP);

  game_machine_forget (machine_of (f, "m"));
  fixture_do (f, "go_to m; go_to m/g");
  assert_trace (f, "-away +m +a -a +g +n +x");
}

static void
forget (GameMachine *machine)
{
  game_machine_forget (machine);
}

static void
test_history_is_read_after_entered (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_SHALLOW);

  g_signal_connect (state_of (f, "m"), "entered", G_CALLBACK (forget), NULL);
  game_state_go_to (f->root, "m");
  assert_trace (f, "-away +m +a");
}

static void
test_history_is_written_before_the_exits (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_SHALLOW);

  game_state_go_to (f->root, "m");
  fixture_clear (f);
  fixture_on (f, "-x", "m.forget");
  game_state_restart (state_of (f, "m"));
  assert_trace (f, "-x -n -g -m +m +a");
}

static void
test_restart_uses_history (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_DEEP);

  game_state_go_to (f->root, "m");
  fixture_clear (f);
  game_state_restart (state_of (f, "m"));
  assert_trace (f, "-y -n -g -m +m +g +n +y");
}

static void
test_removed_child_is_forgotten (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_DEEP);

  fixture_do (f, "g.remove; go_to m");
  assert_trace (f, "-away +m +a");
}

static void
test_stop_clears_history (void)
{
  g_autoptr (Fixture) f = fixture_new_with_history (GAME_HISTORY_DEEP);

  game_machine_set_history (f->machine, GAME_HISTORY_SHALLOW);
  fixture_do (f, "stop; start; go_to m/g");
  assert_trace (f, "-away +m +a -a +g +n +x");
}

static void
test_bottom_of_the_stack_is_remembered (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b, menu}, away}");

  game_machine_set_history (machine_of (f, "m"), GAME_HISTORY_SHALLOW);
  fixture_do (f, "go_to m/b; push m/menu");
  fixture_clear (f);
  fixture_do (f, "go_to away; go_to m");
  assert_trace (f, "-menu -b -m +away -away +m +b");

  g_assert_cmpuint (game_machine_get_depth (machine_of (f, "m")), ==, 1);
}

static void
test_gap_left_by_a_removal_ignores_history (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b, c}, away}");

  game_machine_set_history (machine_of (f, "m"), GAME_HISTORY_SHALLOW);
  fixture_do (f, "go_to m/b; go_to away; go_to m/c");
  fixture_clear (f);
  game_machine_remove (machine_of (f, "m"), state_of (f, "c"));
  assert_trace (f, "-c +a");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("history", test_none_begins_afresh);
  add_test ("history", test_shallow_remembers_one_level);
  add_test ("history", test_deep_remembers_every_level);
  add_test ("history", test_deep_gives_history_to_the_machines_inside);
  add_test ("history", test_target_overrides_history);
  add_test ("history", test_history_overrides_initial);
  add_test ("history", test_forget_on_a_shallow_machine_spares_those_inside);
  add_test ("history", test_forget_on_a_deep_machine_clears_those_inside);
  add_test ("history", test_history_is_read_after_entered);
  add_test ("history", test_history_is_written_before_the_exits);
  add_test ("history", test_restart_uses_history);
  add_test ("history", test_removed_child_is_forgotten);
  add_test ("history", test_stop_clears_history);
  add_test ("history", test_bottom_of_the_stack_is_remembered);
  add_test ("history", test_gap_left_by_a_removal_ignores_history);

  return g_test_run ();
}
