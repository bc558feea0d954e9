#include "fixture.h"

static void
test_pop_resumes_the_state_underneath (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  game_state_push (f->root, "menu");
  game_machine_pop (f->machine);
  assert_trace (f, "game.suspend +menu -menu game.resume");
}

static void
test_only_the_top_is_suspended_or_resumed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu, options}");

  fixture_do (f, "push menu; push options");
  assert_trace (f, "game.suspend +menu menu.suspend +options");

  game_machine_pop (f->machine);
  assert_trace (f, "-options menu.resume");

  assert_tree (f, "+{~game, +menu, options}");
}

static void
test_depth_and_current_follow_the_stack (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  g_assert_cmpuint (game_machine_get_depth (f->machine), ==, 1);

  game_state_push (f->root, "menu");
  g_assert_cmpuint (game_machine_get_depth (f->machine), ==, 2);
  g_assert_true (game_machine_get_current (f->machine) == state_of (f, "menu"));
  g_assert_null (game_machine_get_previous (f->machine));

  game_machine_pop (f->machine);
  g_assert_cmpuint (game_machine_get_depth (f->machine), ==, 1);
  g_assert_true (game_machine_get_current (f->machine) == state_of (f, "game"));
  g_assert_true (game_machine_get_previous (f->machine) == state_of (f, "menu"));
}

static void
test_push_acts_in_the_targets_parent (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a, b}, menu{x}}");

  game_state_push (f->root, "game/b");
  assert_trace (f, "a.suspend +b");

  game_state_push (state_of (f, "b"), "menu");
  assert_trace (f, "b.suspend game.suspend +menu +x");
}

static void
test_resume_leaves_an_inner_stack_covered (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a, b}, menu}");

  fixture_do (f, "push game/b; push menu");
  fixture_clear (f);
  game_machine_pop (f->machine);
  assert_trace (f, "-menu game.resume b.resume");

  assert_tree (f, "+{+game{~a, +b}, menu}");
}

static void
test_push_of_an_active_state_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_do (f, "push game; push menu; push menu; push game");
  assert_trace (f, "game.suspend +menu");
}

static void
test_push_into_an_inactive_machine_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, m{a, b}}");

  game_state_push (f->root, "m/b");
  assert_trace (f, "");
}

static void
test_push_of_what_is_in_no_machine_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a]}");

  fixture_do (f, "push g/a; push /");
  assert_trace (f, "");
}

static void
test_push_and_pop_in_a_suspended_machine_are_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b, c}, menu}");

  fixture_do (f, "push m/b; push menu");
  fixture_clear (f);
  fixture_do (f, "push m/c; m.pop; pop");
  assert_trace (f, "-menu m.resume b.resume");
}

static void
test_pop_of_the_last_state_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game}");

  game_machine_pop (f->machine);
  assert_trace (f, "");
}

static void
test_pop_of_an_empty_machine_is_dropped (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");

  game_machine_pop (f->machine);
  assert_tree (f, "+{}");
}

static void
test_change_exits_the_stack_from_the_top (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a}, menu, options, over}");

  fixture_do (f, "push menu; push options");
  fixture_clear (f);
  game_state_go_to (f->root, "over");
  assert_trace (f, "-options -menu -a -game +over");

  g_assert_cmpuint (game_machine_get_depth (f->machine), ==, 1);
}

static void
test_go_to_the_top_does_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_do (f, "push menu; go_to menu");
  assert_trace (f, "game.suspend +menu");
}

static void
test_go_to_a_covered_state_exits_only_what_covers_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu, options, keys}");

  fixture_do (f, "push menu; push options; push keys");
  fixture_clear (f);
  game_state_go_to (f->root, "menu");
  assert_trace (f, "-keys -options menu.resume");

  assert_tree (f, "+{~game, +menu, options, keys}");
}

static void
test_go_to_through_a_covered_state_exits_before_it_resumes (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a, b}, menu}");

  game_state_push (f->root, "menu");
  fixture_clear (f);
  game_state_go_to (f->root, "game/b");
  assert_trace (f, "-menu -a game.resume +b");
}

static void
test_go_to_through_a_covered_group_resumes_the_rest (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[x, m{a, b}, y], menu}");

  game_state_push (f->root, "menu");
  fixture_clear (f);
  game_state_go_to (f->root, "g/m/b");
  assert_trace (f, "-menu -a g.resume x.resume m.resume +b y.resume");
}

static void
test_go_to_through_two_stacks (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a, b}, menu}");

  fixture_do (f, "push game/b; push menu");
  fixture_clear (f);
  game_state_go_to (f->root, "game/a");
  assert_trace (f, "-menu -b game.resume a.resume");
}

static void
test_go_to_a_child_added_under_a_cover (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a], menu}");

  fixture_do (f, "push menu; g.add m{x, y}");
  fixture_clear (f);
  game_state_go_to (f->root, "g/m/y");
  assert_trace (f, "-menu g.resume a.resume +m +y");
}

static void
test_stack_may_be_deep (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c, d, e, f, g, h, i}");

  fixture_do (f, "push i; push b; push h; push c; push g; push d; push f; push e");
  fixture_clear (f);
  g_assert_cmpuint (game_machine_get_depth (f->machine), ==, 9);
  game_state_go_to (f->root, "a");
  assert_trace (f, "-e -f -d -g -c -h -b -i a.resume");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("stack", test_pop_resumes_the_state_underneath);
  add_test ("stack", test_only_the_top_is_suspended_or_resumed);
  add_test ("stack", test_depth_and_current_follow_the_stack);
  add_test ("stack", test_push_acts_in_the_targets_parent);
  add_test ("stack", test_resume_leaves_an_inner_stack_covered);
  add_test ("stack", test_push_of_an_active_state_is_dropped);
  add_test ("stack", test_push_into_an_inactive_machine_is_dropped);
  add_test ("stack", test_push_of_what_is_in_no_machine_is_dropped);
  add_test ("stack", test_push_and_pop_in_a_suspended_machine_are_dropped);
  add_test ("stack", test_pop_of_the_last_state_is_dropped);
  add_test ("stack", test_pop_of_an_empty_machine_is_dropped);
  add_test ("stack", test_change_exits_the_stack_from_the_top);
  add_test ("stack", test_go_to_the_top_does_nothing);
  add_test ("stack", test_go_to_a_covered_state_exits_only_what_covers_it);
  add_test ("stack", test_go_to_through_a_covered_state_exits_before_it_resumes);
  add_test ("stack", test_go_to_through_a_covered_group_resumes_the_rest);
  add_test ("stack", test_go_to_through_two_stacks);
  add_test ("stack", test_go_to_a_child_added_under_a_cover);
  add_test ("stack", test_stack_may_be_deep);

  return g_test_run ();
}
