#include "fixture.h"

static void
test_started_root_keeps_itself_alive (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *root = fixture_build (f, "m{a}");

  game_state_start (root);
  g_object_unref (root);
  game_state_tick (root, TICK);
  game_state_stop (root);
  assert_trace (f, "+m +a m.run a.run -a -m");

  g_assert_false (fixture_is_alive (f, "m"));
}

static void
test_unowned_root_may_stop_itself_in_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *root = fixture_build (f, "g[a, b]");

  fixture_on (f, "a.run", "g.stop; say_tree");
  game_state_start (root);
  g_object_unref (root);
  game_state_tick (root, TICK);
  assert_trace (f, "+g +a +b g.run a.run tree=+a -b -a -g");

  g_assert_false (fixture_is_alive (f, "g"));
}

static void
test_unowned_root_may_complete_on_an_event (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *root = fixture_build (f, "m{a}");

  fixture_on (f, "a?quit", "complete; yes");
  game_state_start (root);
  g_object_unref (root);
  g_assert_true (game_state_send (state_of (f, "a"), "quit", NULL));
  assert_trace (f, "+m +a a.completed m.completed -a -m");

  g_assert_false (fixture_is_alive (f, "m"));
}

static GameState *
drop_reference (Fixture *f, GameState *state, gpointer object)
{
  g_object_unref (object);
  fixture_do (f, "g.say_tree");

  return NULL;
}

static void
test_root_outlives_the_exit_that_drops_it (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *root = fixture_build (f, "g[a]");

  fixture_call (f, "-a", drop_reference, root);
  game_state_start (root);
  game_state_stop (root);
  assert_trace (f, "+g +a -a tree=+g[+a] -g");

  g_assert_false (fixture_is_alive (f, "g"));
}

static void
test_child_outlives_its_parent (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *parent = fixture_build (f, "m{a, b}");
  g_autoptr (GameState) child = g_object_ref (state_of (f, "a"));

  game_machine_on_event (machine_of (f, "m"), "a", "b", "go");
  g_object_unref (parent);
  g_assert_null (game_state_get_parent (child));

  game_state_start (child);
  g_assert_false (game_state_send (child, "go", NULL));
  game_state_stop (child);
  assert_trace (f, "+a -a");
}

static void
test_stopped_root_may_become_a_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[]");
  GameState *guest = fixture_build (f, "m{a}");

  game_state_start (guest);
  game_state_stop (guest);
  container_add (f->root, NULL, guest);
  game_state_restart (state_of (f, "a"));
  assert_trace (f, "+m +a -a -m +m +a -a +a");
}

static void
test_dispose_may_run_twice (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, g[b]}");

  game_machine_on_event (f->machine, "a", "g", "go");
  g_object_run_dispose (G_OBJECT (f->root));
  g_object_run_dispose (G_OBJECT (f->root));
  assert_trace (f, "");

  g_assert_false (fixture_is_alive (f, "b"));
}

static void
test_dispose_spares_a_tree_that_is_in_use (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{g[a], b}");

  g_object_run_dispose (G_OBJECT (state_of (f, "g")));
  g_object_run_dispose (G_OBJECT (f->root));
  fixture_tick (f, 1);
  assert_trace (f, "m.run g.run a.run");
}

static void
test_context_that_owns_the_tree_goes_when_it_is_unset (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GObject *window = g_object_new (G_TYPE_OBJECT, NULL);
  GameState *root = fixture_build (f, "m{a}");

  g_object_set_data_full (window, "flow", root, g_object_unref);
  game_state_set_context (root, window);
  g_object_unref (window);
  game_state_start (root);
  game_state_stop (root);
  assert_trace (f, "+m +a -a -m");

  game_state_set_context (root, NULL);
  g_assert_false (fixture_is_alive (f, "m"));
}

static void
start_again (Fixture *f)
{
  game_state_start (f->root);
}

static void
test_handler_may_start_a_tree_that_is_being_disposed (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a, b}");

  g_signal_connect_swapped (state_of (f, "b"), "notify::parent", G_CALLBACK (start_again), f);
  g_object_run_dispose (G_OBJECT (f->root));
  fixture_tick (f, 1);
  assert_trace (f, "+m +a m.run a.run");
}

static void
test_root_that_is_started_and_stopped_as_it_goes_lets_go_of_its_children (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *root = fixture_build (f, "m{a, b}");
  g_autoptr (GameState) child = g_object_ref (state_of (f, "a"));

  g_signal_connect_swapped (state_of (f, "b"), "notify::parent", G_CALLBACK (game_state_start),
                            root);
  game_transition_set_action (game_machine_declare (machine_of (f, "m"), "a", "b"), NULL, root,
                              (GDestroyNotify) game_state_stop);
  g_object_unref (root);
  assert_trace (f, "+m +a -a -m");

  g_assert_false (fixture_is_alive (f, "m"));
  g_assert_null (game_state_get_parent (child));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("lifetime", test_started_root_keeps_itself_alive);
  add_test ("lifetime", test_unowned_root_may_stop_itself_in_a_tick);
  add_test ("lifetime", test_unowned_root_may_complete_on_an_event);
  add_test ("lifetime", test_root_outlives_the_exit_that_drops_it);
  add_test ("lifetime", test_child_outlives_its_parent);
  add_test ("lifetime", test_stopped_root_may_become_a_child);
  add_test ("lifetime", test_dispose_may_run_twice);
  add_test ("lifetime", test_dispose_spares_a_tree_that_is_in_use);
  add_test ("lifetime", test_context_that_owns_the_tree_goes_when_it_is_unset);
  add_test ("lifetime", test_handler_may_start_a_tree_that_is_being_disposed);
  add_test ("lifetime", test_root_that_is_started_and_stopped_as_it_goes_lets_go_of_its_children);

  return g_test_run ();
}
