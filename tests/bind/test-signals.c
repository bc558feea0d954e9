/* Living with GObject's signals: listening to one, and being destroyed while others listen. */

#include "fixture.h"

static GObject *
speaker_new (void)
{
  static GType type;

  if (!type)
    {
      type = g_type_register_static_simple (G_TYPE_OBJECT, "TestSpeaker", sizeof (GObjectClass),
                                            NULL, sizeof (GObject), NULL, 0);
      g_type_class_ref (type);
      g_signal_new ("ask", type, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                    g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_INT, 0);
      g_signal_new ("ask-privately", type, G_SIGNAL_RUN_LAST | G_SIGNAL_NO_HOOKS, 0,
                    g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_INT, 0);
      g_signal_new ("one", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                    G_TYPE_STRING);
      g_signal_new ("many", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 5,
                    G_TYPE_INT, G_TYPE_FLOAT, G_TYPE_BOOLEAN, GAME_TYPE_HISTORY, G_TYPE_STRV);
      g_signal_new ("mixed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                    G_TYPE_INT, G_TYPE_OBJECT);
    }

  return g_object_new (type, NULL);
}

static Fixture *
listener_new (GObject *object, const char *signal)
{
  Fixture *f = fixture_new_started ("{a}");

  fixture_on (f, "a?heard", "say_event");
  game_state_send_on_signal (f->root, object, signal, "heard");

  return f;
}

static int
answer (void)
{
  return 7;
}

static int
ask (GObject *speaker, const char *signal)
{
  int result = -1;

  g_signal_emit_by_name (speaker, signal, &result);

  return result;
}

static void
test_the_result_is_left_to_the_handlers (void)
{
  g_autoptr (GObject) speaker = speaker_new ();
  g_autoptr (GObject) other = speaker_new ();
  g_autoptr (Fixture) f = listener_new (speaker, "ask");

  g_signal_connect_after (speaker, "ask", G_CALLBACK (answer), NULL);
  g_assert_cmpint (ask (speaker, "ask"), ==, 7);
  ask (other, "ask");
  assert_trace (f, "event=heard");

  game_state_send_on_signal (f->root, speaker, "ask-privately", "heard");
  g_signal_connect (speaker, "ask-privately", G_CALLBACK (answer), NULL);
  g_assert_cmpint (ask (speaker, "ask-privately"), ==, 7);
}

static void
test_a_signal_with_a_result_has_details_and_ends (void)
{
  g_autoptr (GObject) speaker = speaker_new ();
  g_autoptr (Fixture) f = listener_new (speaker, "ask::nicely");
  guint id = game_state_send_on_signal (f->root, speaker, "ask", "heard");

  ask (speaker, "ask::rudely");
  assert_trace (f, "event=heard");
  game_state_cancel_send (f->root, id);
  ask (speaker, "ask::rudely");
  assert_trace (f, "");

  game_state_send_on_signal (f->root, speaker, "ask", "heard");
  fixture_on (f, "a?heard", "say_event; root.destroy");
  ask (speaker, "ask::nicely");
  assert_trace (f, "event=heard -a");
}

static void
test_the_object_may_go_first (void)
{
  GObject *speaker = speaker_new ();
  g_autoptr (Fixture) f = listener_new (speaker, "ask");

  g_assert_finalize_object (speaker);
  fixture_do (f, "destroy");
  assert_trace (f, "-a");
}

static void
test_arguments_are_the_payload (void)
{
  g_autoptr (GObject) speaker = speaker_new ();
  g_autoptr (Fixture) f = listener_new (speaker, "one");

  game_state_send_on_signal (f->root, speaker, "many", "heard");
  game_state_send_on_signal (f->root, speaker, "mixed", "heard");

  g_signal_emit_by_name (speaker, "one", "hello");
  assert_trace (f, "event=heard:'hello'");
  g_signal_emit_by_name (speaker, "many", -3, 0.5, TRUE, GAME_HISTORY_DEEP,
                         (const char *[]){ "x", NULL });
  assert_trace (f, "event=heard:(-3, 0.5, true, 2, ['x'])");

  g_signal_emit_by_name (speaker, "one", NULL);
  g_signal_emit_by_name (speaker, "one", "\xff");
  g_signal_emit_by_name (speaker, "mixed", 1, speaker);
  assert_trace (f, "event=heard event=heard event=heard");
}

static void
test_a_new_value_is_the_payload (void)
{
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful ("volume", NULL, g_variant_new_int32 (0));
  g_autoptr (Fixture) f = listener_new (G_OBJECT (action), "notify");

  g_simple_action_set_enabled (action, FALSE);
  g_simple_action_set_state (action, g_variant_new_int32 (11));
  assert_trace (f, "event=heard:false event=heard:11");
}

static void
test_destroy_leaves_bindings_and_groups_sound (void)
{
  for (int blocked = 0; blocked < 2; blocked++)
    {
      g_autoptr (GameState) root = game_machine_new ();
      g_autoptr (GameState) child =
          g_object_ref (game_machine_add (GAME_MACHINE (root), "a", game_group_new ()));
      g_autoptr (GameTransition) t =
          g_object_ref (game_machine_on_event (GAME_MACHINE (root), "a", NULL, "e"));
      g_autoptr (GSimpleAction) spinner = g_simple_action_new ("spinner", NULL);
      g_autoptr (GApplication) app = g_application_new (NULL, 0);
      GSignalGroup *group = g_signal_group_new (GAME_TYPE_STATE);

      g_object_bind_property (root, "active", spinner, "enabled", G_BINDING_SYNC_CREATE);
      g_object_bind_property (t, "label", app, "resource-base-path", G_BINDING_DEFAULT);
      g_signal_group_connect (group, "entered", G_CALLBACK (answer), NULL);
      g_signal_group_set_target (group, child);
      if (blocked)
        g_signal_group_block (group);

      game_state_start (root);
      g_assert_true (g_action_get_enabled (G_ACTION (spinner)));
      game_state_destroy (root);
      g_assert_false (g_action_get_enabled (G_ACTION (spinner)));
      g_object_unref (group);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("signals", test_the_result_is_left_to_the_handlers);
  add_test ("signals", test_a_signal_with_a_result_has_details_and_ends);
  add_test ("signals", test_the_object_may_go_first);
  add_test ("signals", test_arguments_are_the_payload);
  add_test ("signals", test_a_new_value_is_the_payload);
  add_test ("signals", test_destroy_leaves_bindings_and_groups_sound);

  return g_test_run ();
}
