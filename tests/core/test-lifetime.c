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
say_emitted (Fixture *f)
{
  fixture_say (f, "emitted");
}

static void
test_freeing_a_tree_emits_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *root = fixture_build (f, "m{a, g[b]}");
  g_autoptr (GameState) child = g_object_ref (state_of (f, "b"));
  g_autoptr (GameTransition) transition =
      g_object_ref (game_machine_on_event (GAME_MACHINE (root), "a", "g/b", "go"));
  gpointer objects[] = { root, state_of (f, "a"), state_of (f, "g"), child, transition };

  game_machine_set_initial (GAME_MACHINE (root), "g");
  for (guint i = 0; i < G_N_ELEMENTS (objects); i++)
    g_signal_connect_swapped (objects[i], "notify", G_CALLBACK (say_emitted), f);
  g_object_unref (root);
  assert_trace (f, "");

  g_assert_null (game_state_get_parent (child));
  g_assert_null (game_transition_get_source (transition));
  g_assert_false (fixture_is_alive (f, "g"));
}

static void
test_list_that_outlives_its_state_keeps_its_last_contents (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *root = fixture_build (f, "g[a, b]");
  g_autoptr (GListModel) list = game_state_observe_children (root);
  g_autoptr (GameState) last = NULL;

  g_signal_connect_swapped (list, "items-changed", G_CALLBACK (say_emitted), f);
  g_object_unref (root);
  assert_trace (f, "");

  last = g_list_model_get_item (list, 1);
  g_assert_false (fixture_is_alive (f, "g"));
  g_assert_cmpuint (g_list_model_get_n_items (list), ==, 2);
  g_assert_true (last == state_of (f, "b"));
  g_assert_null (g_list_model_get_item (list, 2));
}

static GameState *
move_borrowed (Fixture *f, GameState *state, gpointer unused)
{
  container_remove (game_state_get_parent (state), state);
  expect_critical ("/to: add: *still has a parent*");
  g_assert_null (container_add (state_of (f, "to"), NULL, state));

  return NULL;
}

static void
test_refused_add_of_a_borrowed_child_takes_no_reference (void)
{
  static const char *const steps[] = { "+x", "x.run", "x.completed" };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("[from[stay], to[]]");

      fixture_call (f, steps[i], move_borrowed, NULL);
      fixture_add (f, state_of (f, "from"), "x");
      fixture_tick (f, 1);
      if (fixture_is_alive (f, "x"))
        game_state_complete (state_of (f, "x"));

      assert_tree (f, "+[+from[+stay], +to[]]");
      g_assert_false (fixture_is_alive (f, "x"));
    }
}

static void
test_refused_add_of_a_borrowed_phase_takes_no_reference (void)
{
  g_autoptr (GameState) run = game_run_new ();
  g_autoptr (GameState) other = game_group_new ();
  GameState *phase = GAME_STATE (game_run_get_phase (GAME_RUN (run), GAME_PHASE_INPUT));

  g_object_add_weak_pointer (G_OBJECT (phase), (gpointer *) &phase);
  expect_critical ("/: add: *already has a parent*");
  container_add (other, NULL, phase);
  container_remove (game_state_get_parent (phase), phase);
  g_assert_nonnull (phase);

  g_clear_object (&run);
  g_assert_null (phase);
}

static void
add_elsewhere (GameState *child, GParamSpec *pspec, Fixture *f)
{
  expect_critical ("/to: add: *already has a parent*");
  g_assert_null (container_add (state_of (f, "to"), NULL, child));
}

static void
test_refused_add_from_a_notify_handler_takes_no_reference (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[x, to[]]");

  g_signal_connect (state_of (f, "x"), "notify::enabled", G_CALLBACK (add_elsewhere), f);
  game_state_set_enabled (state_of (f, "x"), FALSE);

  assert_tree (f, "+[+x, +to[]]");
}

static void
count_entry (GameState *state, gpointer count)
{
  ++*(guint *) count;
}

static void
test_child_that_is_dropped_after_its_add_lives_on (void)
{
  g_autoptr (GameState) machine = game_machine_new ();
  guint n_entries = 0;
  GameState *child = game_callback_state_new_with_funcs (count_entry, NULL, NULL, &n_entries);

  g_object_add_weak_pointer (G_OBJECT (child), (gpointer *) &child);
  game_machine_add (GAME_MACHINE (machine), "idle", child);
  expect_critical ("/idle: unref: *lives on*g_steal_pointer*");
  g_object_unref (child);
  g_test_assert_expected_messages ();

  game_state_start (machine);
  game_state_stop (machine);
  g_assert_cmpuint (n_entries, ==, 1);

  g_clear_object (&machine);
  g_assert_null (child);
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
  add_test ("lifetime", test_freeing_a_tree_emits_nothing);
  add_test ("lifetime", test_list_that_outlives_its_state_keeps_its_last_contents);
  add_test ("lifetime", test_refused_add_of_a_borrowed_child_takes_no_reference);
  add_test ("lifetime", test_refused_add_from_a_notify_handler_takes_no_reference);
  add_test ("lifetime", test_child_that_is_dropped_after_its_add_lives_on);
  add_test ("lifetime", test_refused_add_of_a_borrowed_phase_takes_no_reference);

  return g_test_run ();
}
