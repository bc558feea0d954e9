#include "fixture.h"

static Fixture *
fixture_new_two_regions (void)
{
  return fixture_new_started ("{g[m{a, b}, n{x, y}], out, far}");
}

static GameTransition *
on_go (Fixture *f, const char *from, const char *to, const char *action)
{
  GameTransition *transition = game_machine_on_event (f->machine, from, to, "go");

  fixture_set_action (f, transition, action);

  return transition;
}

static void
test_all_exits_then_all_actions_then_all_entries (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/n/x", "g/n/y", "second");
  on_go (f, "g/m/a", "g/m/b", "first");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -a first second +b +y");
}

static void
test_all_guards_see_the_tree_before_the_change (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "g/m/b", "first");
  fixture_set_guard (f, on_go (f, "g/n/x", "g/n/y", "second"), "guard?");
  fixture_on (f, "guard?", "m.say_tree; yes");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "guard? tree=+m{+a, b} -x -a first second +b +y");
}

static void
test_exits_and_entries_follow_the_tree_not_the_selection (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "g/n/y", "first");
  on_go (f, "g/n/x", "g/m/b", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -a first second +b +y");
}

static void
test_earlier_inner_change_beats_a_later_outer_one (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();
  GameTransition *loser = on_go (f, "g/n/x", "out", "second");

  on_go (f, "g/m/a", "g/m/b", "first");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a first +b");

  g_assert_cmpuint (game_transition_get_count (loser), ==, 0);
}

static void
test_earlier_outer_change_beats_a_later_inner_one (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "out", "first");
  on_go (f, "g/n/x", "g/n/y", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -n -a -m -g first +out");
}

static void
test_first_of_two_changes_to_one_machine_wins (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "out", "first");
  on_go (f, "g/n/x", "far", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -n -a -m -g first +out");
}

static void
test_restart_conflicts_with_a_change_inside_it (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "g/n/y", "first");
  on_go (f, "g/n", "g/n", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x first +y");
}

static void
test_restart_conflicts_with_a_change_around_it (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "g/m/a", "first");
  on_go (f, "g/n/x", "g/m/b", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a first +a");
}

static void
test_restarts_of_siblings_do_not_conflict (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m", "g/m", "first");
  on_go (f, "g/n", "g/n", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -n -a -m first second +m +a +n +x");
}

static void
test_action_alone_conflicts_with_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "out", "first");
  on_go (f, "g/n/x", NULL, "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -n -a -m -g first second +out");
}

static void
test_complete_lapses_if_its_source_exits (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  game_transition_set_kind (on_go (f, "g/m/a", NULL, "first"), GAME_TRANSITION_KIND_COMPLETE);
  on_go (f, "g/n/x", "out", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -n -a -m -g first second +out");
}

static void
test_suspends_go_with_the_exits (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  game_transition_set_kind (on_go (f, "g/m/a", "g/m/b", "first"), GAME_TRANSITION_KIND_PUSH);
  on_go (f, "g/n/x", "g/n/y", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x a.suspend first second +b +y");
}

static void
test_push_conflicts_though_it_exits_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  game_transition_set_kind (on_go (f, "g/m/a", "out", "first"), GAME_TRANSITION_KIND_PUSH);
  on_go (f, "g/n/x", "g/n/y", "second");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "x.suspend n.suspend a.suspend m.suspend g.suspend first +out");
}

static void
test_requests_wait_for_the_whole_change (void)
{
  g_autoptr (Fixture) f = fixture_new_two_regions ();

  on_go (f, "g/m/a", "g/m/b", "first");
  on_go (f, "g/n/x", "g/n/y", "second");
  fixture_on (f, "first", "n.remove");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -a first second +b +y -y -n");
}

static void
test_loser_does_not_block_a_later_transition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[m{a, b}, c, n{x, y}], out}");

  on_go (f, "g/m/a", "g/m/b", "first");
  on_go (f, "g/c", "out", "second");
  on_go (f, "g/n/x", "g/n/y", "third");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -a first third +b +y");
}

static void
test_regions_at_different_depths (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[h[k{i, j}, m{a, b}], n{x, y}]}");

  on_go (f, "g/h/k/i", "g/n/y", "first");
  on_go (f, "g/h/m/a", "g/h/k/j", "second");
  on_go (f, "g/n/x", "g/h/m/b", "third");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-x -a -i first second third +j +b +y");
}

static void
test_many_regions (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[]");
  g_autoptr (GString) exits = g_string_new (NULL);
  g_autoptr (GString) entries = g_string_new (NULL);

  for (guint i = 0; i < 100; i++)
    {
      g_autofree char *from = g_strdup_printf ("a%u", i);
      g_autofree char *to = g_strdup_printf ("b%u", i);
      g_autofree char *tree = g_strdup_printf ("m%u{%s, %s}", i, from, to);

      game_machine_on_event (GAME_MACHINE (fixture_add (f, f->root, tree)), from, to, "go");
      g_string_append_printf (exits, "-a%u ", 99 - i);
      g_string_append_printf (entries, " +b%u", i);
    }
  g_string_append (exits, entries->str + 1);
  fixture_clear (f);

  game_state_send (f->root, "go", NULL);
  assert_trace (f, exits->str);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("parallel", test_all_exits_then_all_actions_then_all_entries);
  add_test ("parallel", test_all_guards_see_the_tree_before_the_change);
  add_test ("parallel", test_exits_and_entries_follow_the_tree_not_the_selection);
  add_test ("parallel", test_earlier_inner_change_beats_a_later_outer_one);
  add_test ("parallel", test_earlier_outer_change_beats_a_later_inner_one);
  add_test ("parallel", test_first_of_two_changes_to_one_machine_wins);
  add_test ("parallel", test_restart_conflicts_with_a_change_inside_it);
  add_test ("parallel", test_restart_conflicts_with_a_change_around_it);
  add_test ("parallel", test_restarts_of_siblings_do_not_conflict);
  add_test ("parallel", test_action_alone_conflicts_with_nothing);
  add_test ("parallel", test_complete_lapses_if_its_source_exits);
  add_test ("parallel", test_suspends_go_with_the_exits);
  add_test ("parallel", test_push_conflicts_though_it_exits_nothing);
  add_test ("parallel", test_requests_wait_for_the_whole_change);
  add_test ("parallel", test_loser_does_not_block_a_later_transition);
  add_test ("parallel", test_regions_at_different_depths);
  add_test ("parallel", test_many_regions);

  return g_test_run ();
}
