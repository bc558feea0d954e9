/* Ending a state for good. */

#include "fixture.h"

static void
ignore (void)
{
}

static gboolean
allow (GameState *state, gpointer data)
{
  return TRUE;
}

static void
unref_data (gpointer object, GClosure *closure)
{
  g_object_unref (object);
}

static void
hold_by_handler (gpointer instance, gpointer object)
{
  g_signal_connect_data (instance, "notify", ignore, g_object_ref (object), unref_data, 0);
}

/* As a script's object does that keeps @kept in a field, and gives a bound method to it. */
static GObject *
owner_new (gpointer kept)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);

  g_object_set_data_full (owner, "kept", g_object_ref (kept), g_object_unref);

  return owner;
}

static void
test_root_stops_and_falls_apart (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top{m{a, b}}");
  g_autoptr (GameState) m = g_object_ref (state_of (f, "m"));

  fixture_do (f, "destroy");
  assert_trace (f, "-a -m -top");
  assert_tree (f, "top{}");
  g_assert_null (game_state_get_parent (m));
  g_assert_null (game_state_get_first_child (m));
  g_assert_false (fixture_is_alive (f, "a"));
}

static void
test_child_is_removed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a}, b}");

  fixture_do (f, "m.destroy");
  assert_trace (f, "-a -m +b");
  assert_tree (f, "+{+b}");
  g_assert_false (fixture_is_alive (f, "m"));
}

static void
test_before_start (void)
{
  g_autoptr (Fixture) f = fixture_new ("{m{a}, b}");

  fixture_do (f, "m.destroy");
  assert_tree (f, "{b}");
  fixture_do (f, "destroy");
  assert_tree (f, "{}");
  assert_trace (f, "");
}

static void
test_twice_is_harmless (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a}}");

  fixture_on (f, "a.run", "m.destroy; destroy; m.destroy; root.destroy");
  fixture_do (f, "tick; destroy");
  assert_trace (f, "m.run a.run -a -m");
  assert_tree (f, "{}");
}

static GameState *
destroy_it (Fixture *f, GameState *state, gpointer doomed)
{
  game_state_destroy (doomed);
  g_assert_nonnull (game_state_get_first_child (doomed));

  return NULL;
}

static void
test_from_any_callback (void)
{
  for (guint i = 0; fixture_callbacks[i] != NULL; i++)
    for (int whole = 0; whole < 2; whole++)
      {
        g_autoptr (Fixture) f = fixture_new_with_callbacks ();
        g_auto (GStrv) commands = g_strsplit (FIXTURE_REACH_ALL, ";", -1);

        fixture_call_once (f, fixture_callbacks[i], destroy_it, state_of (f, whole ? "root" : "m"));
        for (guint j = 0; commands[j] != NULL && fixture_is_alive (f, "m"); j++)
          fixture_do (f, commands[j]);

        assert_tree (f, whole ? "{}" : "+{+rest}");
        g_assert_false (fixture_is_alive (f, "a"));
      }
}

static void
test_tick_goes_on_with_the_others (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[a, b], c, d]");

  fixture_on (f, "a.run", "g.destroy; c.destroy");
  fixture_tick (f, 2);
  assert_trace (f, "g.run a.run -b -a -g -c d.run d.run");
}

static void
test_engine_ends_its_batch (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  game_engine_set_interval (f->engine, TICK);
  fixture_start (f);
  fixture_on (f, "a.run", "root.destroy");

  game_engine_advance (f->engine, 3 * TICK);
  assert_trace (f, "a.run -a");
  assert_tree (f, "()");
}

static void
test_from_a_deferred_function (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_on (f, "a.run", "root.defer first; defer second");
  fixture_on (f, "first", "destroy; say_tree");
  fixture_tick (f, 1);
  assert_trace (f, "a.run first -a tree={} second");
}

static GameState *
expect_context (Fixture *f, GameState *state, gpointer context)
{
  g_assert_true (game_state_get_context (state) == context);

  return NULL;
}

static void
test_exit_still_has_its_context (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a}}");
  g_autoptr (GameState) a = g_object_ref (state_of (f, "a"));
  GObject *context = g_object_new (G_TYPE_OBJECT, NULL);

  game_state_set_context (state_of (f, "m"), context);
  g_object_unref (context);
  fixture_call (f, "-a", expect_context, context);

  fixture_do (f, "m.destroy");
  assert_trace (f, "-a -m");
  g_assert_null (game_state_get_context (a));
}

static void
test_cycles_through_states_are_broken (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *m = fixture_build (f, "m{g[a]}");
  GameCallbackState *leaf = game_group_add (group_of (f, "g"), "leaf", game_callback_state_new ());
  GObject *owner = owner_new (m);

  game_state_set_context (m, owner);
  game_state_set_context (state_of (f, "a"), owner);
  hold_by_handler (m, m);
  hold_by_handler (state_of (f, "a"), state_of (f, "a"));
  game_callback_state_set_run_func (leaf, NULL, owner_new (leaf), g_object_unref);
  game_callback_state_set_exit_func (leaf, NULL, owner, g_object_unref);
  game_state_start (m);
  g_object_unref (m);

  game_state_destroy (m);
  g_assert_false (fixture_is_alive (f, "m"));
  g_assert_false (fixture_is_alive (f, "a"));
}

static void
test_cycles_through_transitions_are_broken (void)
{
  static const char *const doomed[] = { "root", "m", "a", "b" };

  for (guint i = 0; i < G_N_ELEMENTS (doomed); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{m{a, b}}");
      GameTransition *go = game_machine_on_event (machine_of (f, "m"), "a", "b", "go");

      game_transition_set_guard (go, allow, owner_new (go), g_object_unref);
      game_transition_set_action (go, NULL, owner_new (go), g_object_unref);
      hold_by_handler (go, go);
      g_object_add_weak_pointer (G_OBJECT (go), (gpointer *) &go);

      game_state_destroy (state_of (f, doomed[i]));
      g_assert_null (go);
    }
}

static void
test_signals_send_no_more (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GCancellable) object = g_cancellable_new ();
  guint cancelled = g_signal_lookup ("cancelled", G_TYPE_CANCELLABLE);

  game_state_send_on_signal (f->root, object, "cancelled", "go");
  g_assert_true (g_signal_has_handler_pending (object, cancelled, 0, TRUE));

  fixture_do (f, "destroy");
  g_assert_false (g_signal_has_handler_pending (object, cancelled, 0, TRUE));
}

static void
test_adding_or_starting_afterwards_is_a_mistake (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a}]");
  g_autoptr (GameState) m = g_object_ref (state_of (f, "m"));
  g_autoptr (GameState) a = g_object_ref (state_of (f, "a"));
  GameState *const destroyed[] = { m, a };

  fixture_do (f, "m.destroy");
  assert_trace (f, "-a -m");

  for (guint i = 0; i < G_N_ELEMENTS (destroyed); i++)
    {
      expect_critical ("/: add: * has been destroyed*");
      g_assert_null (container_add (f->root, NULL, g_object_ref (destroyed[i])));
      expect_critical ("/: start: * has been destroyed*");
      game_state_start (destroyed[i]);
      assert_trace (f, "");
    }
  assert_tree (f, "+[]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("destroy", test_root_stops_and_falls_apart);
  add_test ("destroy", test_child_is_removed);
  add_test ("destroy", test_before_start);
  add_test ("destroy", test_twice_is_harmless);
  add_test ("destroy", test_from_any_callback);
  add_test ("destroy", test_tick_goes_on_with_the_others);
  add_test ("destroy", test_engine_ends_its_batch);
  add_test ("destroy", test_from_a_deferred_function);
  add_test ("destroy", test_exit_still_has_its_context);
  add_test ("destroy", test_cycles_through_states_are_broken);
  add_test ("destroy", test_cycles_through_transitions_are_broken);
  add_test ("destroy", test_signals_send_no_more);
  add_test ("destroy", test_adding_or_starting_afterwards_is_a_mistake);

  return g_test_run ();
}
