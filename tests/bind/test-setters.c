#include "lamp.h"

static void
set_level (Fixture *f, const char *state, GObject *lamp, int level)
{
  game_state_add_setters (state_of (f, state), lamp, "level", level, NULL);
}

static int
get_level (GObject *lamp)
{
  int level;

  g_object_get (lamp, "level", &level, NULL);
  return level;
}

static void
test_the_value_holds_while_the_state_runs (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "b", lamp, 1);
  g_object_set (lamp, "level", 5, NULL);
  game_state_go_to (f->root, "b");
  assert_trace (f, "level=5 -a +b level=1");

  game_state_push (f->root, "c");
  assert_trace (f, "b.suspend +c level=5");
  g_object_set (lamp, "level", 6, NULL);
  game_machine_pop (f->machine);
  assert_trace (f, "level=6 -c b.resume level=1");

  game_state_stop (f->root);
  assert_trace (f, "-b level=6");
}

static void
test_children_and_later_siblings_outrank (void)
{
  g_autoptr (Fixture) f = fixture_new ("[m{a, off}, n{b, idle}]");
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "b", lamp, 4);
  set_level (f, "a", lamp, 3);
  set_level (f, "m", lamp, 2);
  game_state_start (f->root);
  assert_trace (f, "+m +a +n +b level=4");

  game_state_restart (state_of (f, "m"));
  assert_trace (f, "-a -m +m +a");
  game_state_go_to (f->root, "n/idle");
  assert_trace (f, "-b +idle level=3");
  set_level (f, "n", lamp, 5);
  assert_trace (f, "level=5");

  game_group_remove (GAME_GROUP (f->root), state_of (f, "n"));
  game_state_go_to (f->root, "m/off");
  assert_trace (f, "-idle -n level=3 -a +off level=2");
}

static void
test_nothing_flickers (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, brief, b, c}");
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "a", lamp, 1);
  set_level (f, "brief", lamp, 2);
  set_level (f, "b", lamp, 1);
  set_level (f, "c", lamp, 0);
  fixture_on (f, "+brief", "go_to b");
  game_state_start (f->root);
  game_state_go_to (f->root, "brief");
  assert_trace (f, "+a level=1 -a +brief -brief +b");

  game_state_go_to (f->root, "c");
  game_state_stop (f->root);
  assert_trace (f, "-b +c level=0 -c");
}

static void
test_a_write_from_outside_lasts_until_the_winning_value_changes (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "a", lamp, 0);
  set_level (f, "b", lamp, 0);
  g_object_set (lamp, "level", 9, NULL);
  game_state_go_to (f->root, "b");
  game_state_go_to (f->root, "c");
  assert_trace (f, "level=9 -a +b -b +c level=0");
}

static void
test_a_second_setter_replaces_the_first (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "a", lamp, 1);
  set_level (f, "a", lamp, 2);
  game_state_stop (f->root);
  assert_trace (f, "level=1 level=2 -a level=0");
}

static void
test_properties_are_written_in_the_order_of_their_setters (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GObject) lamp = lamp_new (f);

  game_state_add_setters (state_of (f, "a"), lamp, "level", 1, "lit", TRUE, NULL);
  game_state_add_setters (state_of (f, "b"), lamp, "hue", 2, "level", 2, NULL);
  game_state_go_to (f->root, "b");
  assert_trace (f, "level=1 lit=TRUE -a +b lit=FALSE hue=2 level=2");
}

static GameState *
add_in_hook (Fixture *f, GameState *state, gpointer lamp)
{
  game_state_add_setters (state, lamp, "level", 1, NULL);
  return NULL;
}

static void
test_one_added_in_a_hook_waits_for_the_settling (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b{c}}");
  g_autoptr (GObject) lamp = lamp_new (f);

  fixture_call (f, "-a", add_in_hook, lamp);
  fixture_call (f, "+b", add_in_hook, lamp);
  game_state_go_to (f->root, "b");
  game_state_stop (f->root);
  assert_trace (f, "-a +b +c level=1 -c -b level=0");
}

static void
say_action (Fixture *f)
{
  fixture_say (f, "action");
}

static void
say_deferred (GameState *state, gpointer f)
{
  fixture_say (f, "deferred");
}

static GameState *
defer_in_hook (Fixture *f, GameState *state, gpointer unused)
{
  game_state_defer (state, say_deferred, f, NULL);
  return NULL;
}

static void
test_setters_come_before_actions_and_deferred_functions (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");
  g_autoptr (GObject) lamp = lamp_new (f);
  g_autoptr (GAction) poke = game_state_create_action (f->root, "poke", NULL);

  game_machine_on_event (f->machine, "a", NULL, "poke");
  g_signal_connect_swapped (poke, "notify::enabled", G_CALLBACK (say_action), f);
  fixture_call (f, "+a", defer_in_hook, NULL);
  set_level (f, "a", lamp, 1);
  game_state_start (f->root);
  assert_trace (f, "+a level=1 action deferred");
}

static void
send_next (GameState *root)
{
  game_state_send (root, "next", NULL);
}

static void
test_a_handler_may_call_into_the_tree (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  g_autoptr (GObject) lamp = lamp_new (f);

  game_machine_on_event (f->machine, "a", "b", "next");
  game_state_add_setters (state_of (f, "a"), lamp, "level", 1, "lit", TRUE, NULL);
  set_level (f, "b", lamp, 2);
  g_signal_connect_swapped (lamp, "notify::level", G_CALLBACK (send_next), f->root);
  game_state_start (f->root);
  assert_trace (f, "+a level=1 -a +b level=2");
}

static void
test_a_cycle_through_a_handler_is_a_runaway (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  g_autoptr (GObject) lamp = lamp_new (NULL);
  gulong handler = g_signal_connect_swapped (lamp, "notify", G_CALLBACK (send_next), f->root);

  game_machine_on_event (f->machine, "a", "b", "next");
  game_machine_on_event (f->machine, "b", "a", "next");
  set_level (f, "a", lamp, 1);
  expect_critical ("*runaway: the tree has not settled after 10000 rounds*");
  game_state_start (f->root);
  g_test_assert_expected_messages ();

  g_signal_handler_disconnect (lamp, handler);
  game_state_stop (f->root);
  g_assert_cmpint (get_level (lamp), ==, 0);
}

static void
clear_object (GObject **object)
{
  g_clear_object (object);
}

static void
test_objects_are_held_weakly (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  GObject *lamps[] = { lamp_new (f), lamp_new (f), lamp_new (f), lamp_new (f) };

  for (int i = 0; i < 4; i++)
    game_state_add_setters (state_of (f, "a"), lamps[i], "level", i + 1, NULL);

  /* Before the state runs, while its own write and another's are under way, and afterwards. */
  clear_object (&lamps[0]);
  g_signal_connect_swapped (lamps[1], "notify", G_CALLBACK (clear_object), &lamps[1]);
  g_signal_connect_swapped (lamps[1], "notify", G_CALLBACK (clear_object), &lamps[2]);
  game_state_start (f->root);
  clear_object (&lamps[3]);
  game_state_go_to (f->root, "b");
  assert_trace (f, "+a level=2 level=4 -a +b");
}

static void
test_a_value_is_held_until_its_object_goes (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  GObject *lamp = lamp_new (NULL);
  GObject *twin = lamp_new (NULL);

  game_state_add_setters (f->root, lamp, "twin", twin, NULL);
  game_state_add_setters (f->root, twin, "level", 1, NULL);
  g_object_add_weak_pointer (twin, (gpointer *) &twin);
  g_object_unref (twin);
  g_assert_nonnull (twin);

  g_object_unref (lamp);
  g_assert_null (twin);
}

static void
test_destroy_gives_back_and_lets_go (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}]");
  g_autoptr (GameState) m = g_object_ref (state_of (f, "m"));
  g_autoptr (GObject) lamp = lamp_new (f);
  GObject *twin = lamp_new (NULL);

  set_level (f, "a", lamp, 1);
  game_state_add_setters (state_of (f, "b"), twin, "twin", twin, "level", 1, NULL);
  g_object_add_weak_pointer (twin, (gpointer *) &twin);
  g_object_unref (twin);

  game_state_destroy (m);
  assert_trace (f, "level=1 -a -m level=0");
  g_assert_null (twin);

  expect_critical ("*add_setters: the state has been destroyed*");
  game_state_add_setters (m, lamp, "level", 1, NULL);
  assert_trace (f, "");
}

static void
test_a_handler_may_destroy_the_tree (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");
  g_autoptr (GObject) lamp = lamp_new (f);

  game_state_add_setters (state_of (f, "a"), lamp, "level", 1, "lit", TRUE, NULL);
  g_signal_connect_swapped (lamp, "notify", G_CALLBACK (game_state_destroy), f->root);
  game_state_start (f->root);
  assert_trace (f, "+a level=1 -a level=0");
}

static void
test_two_trees_share_a_property (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (Fixture) g = fixture_new_started ("{b}");
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "a", lamp, 1);
  set_level (g, "root", lamp, 2);
  game_state_stop (f->root);
  game_state_start (f->root);
  assert_trace (f, "level=1 level=2 -a +a");

  game_state_stop (g->root);
  game_state_stop (f->root);
  assert_trace (f, "level=1 -a level=0");
}

static GameState *
stop_other (Fixture *f, GameState *state, gpointer other)
{
  game_state_stop (other);
  return NULL;
}

static void
test_another_tree_sees_no_change_half_made (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (Fixture) g = fixture_new_started ("{c}");
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "a", lamp, 1);
  set_level (f, "b", lamp, 1);
  set_level (g, "c", lamp, 1);
  fixture_call (f, "+b", stop_other, g->root);
  game_state_go_to (f->root, "b");
  assert_trace (f, "level=1 -a +b");
}

static void
test_setters_move_with_their_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");
  g_autoptr (GameState) a = g_object_ref (state_of (f, "a"));
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "b", lamp, 2);
  set_level (f, "a", lamp, 1);
  game_group_remove (GAME_GROUP (f->root), a);
  game_state_start (a);
  game_state_stop (a);
  assert_trace (f, "level=2 -a +a level=1 -a level=2");

  game_group_add (GAME_GROUP (f->root), NULL, g_object_ref (a));
  assert_trace (f, "+a level=1");
}

static GameState *
adopt_a (Fixture *f, GameState *state, gpointer group)
{
  /* The fixture would take the other tree's callbacks for nested ones. */
  f->in_callback = FALSE;
  game_group_add (group, NULL, g_object_ref (state_of (f, "a")));
  return NULL;
}

static void
test_a_state_may_move_before_its_old_tree_settles (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");
  g_autoptr (GameState) other = game_group_new ();
  g_autoptr (GObject) lamp = lamp_new (f);

  set_level (f, "a", lamp, 1);
  game_state_start (other);
  fixture_on (f, "+b", "go_to c");
  fixture_call (f, "+c", adopt_a, other);
  game_machine_remove (f->machine, state_of (f, "a"));
  g_assert_true (game_state_get_parent (state_of (f, "a")) == other);
  game_state_stop (other);
  assert_trace (f, "level=1 -a +b -b +c +a -a level=0");
}

static void
test_a_setter_may_disable_a_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[world, ui{play, pause}]");

  game_state_add_setters (state_of (f, "pause"), state_of (f, "world"), "enabled", FALSE, NULL);
  game_state_go_to (f->root, "ui/pause");
  fixture_tick (f, 1);
  game_state_go_to (f->root, "ui/play");
  fixture_tick (f, 1);
  assert_trace (f, "-play +pause ui.run pause.run -pause +play world.run ui.run play.run");
}

static void
test_the_last_running_setter_always_wins (void)
{
  static const char *const paths[] = { "m", "m/a", "m/a/x", "m/a/y", "m/b",  "m/c",
                                       "n", "n/d", "n/e",   "n/e/p", "n/e/q" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (11);

  for (guint run = 0; run < 50; run++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("[m{a[x, y], b, c}, n{d, e{p, q}}]");
      g_autoptr (GObject) lamp = lamp_new (NULL);
      int levels[G_N_ELEMENTS (paths)] = { 0 };

      for (int step = 1; step < 100; step++)
        {
          int pick = g_rand_int_range (rand, 0, G_N_ELEMENTS (paths));
          GameState *state = game_state_find (f->root, paths[pick]);
          int choice = g_rand_int_range (rand, 0, 10);
          int expected = 0;

          if (choice == 0)
            game_state_add_setters (state, lamp, "level", levels[pick] = step, NULL);
          else if (choice < 4 && GAME_IS_MACHINE (game_state_get_parent (state)))
            game_state_push (f->root, paths[pick]);
          else
            game_state_go_to (f->root, paths[pick]);

          for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
            {
              state = game_state_find (f->root, paths[i]);
              if (levels[i] && game_state_get_active (state) && !game_state_get_suspended (state))
                expected = levels[i];
            }
          g_assert_cmpint (get_level (lamp), ==, expected);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("setters", test_the_value_holds_while_the_state_runs);
  add_test ("setters", test_children_and_later_siblings_outrank);
  add_test ("setters", test_nothing_flickers);
  add_test ("setters", test_a_write_from_outside_lasts_until_the_winning_value_changes);
  add_test ("setters", test_a_second_setter_replaces_the_first);
  add_test ("setters", test_properties_are_written_in_the_order_of_their_setters);
  add_test ("setters", test_one_added_in_a_hook_waits_for_the_settling);
  add_test ("setters", test_setters_come_before_actions_and_deferred_functions);
  add_test ("setters", test_a_handler_may_call_into_the_tree);
  add_test ("setters", test_a_cycle_through_a_handler_is_a_runaway);
  add_test ("setters", test_objects_are_held_weakly);
  add_test ("setters", test_a_value_is_held_until_its_object_goes);
  add_test ("setters", test_destroy_gives_back_and_lets_go);
  add_test ("setters", test_a_handler_may_destroy_the_tree);
  add_test ("setters", test_two_trees_share_a_property);
  add_test ("setters", test_another_tree_sees_no_change_half_made);
  add_test ("setters", test_setters_move_with_their_state);
  add_test ("setters", test_a_state_may_move_before_its_old_tree_settles);
  add_test ("setters", test_a_setter_may_disable_a_state);
  add_test ("setters", test_the_last_running_setter_always_wins);

  return g_test_run ();
}
