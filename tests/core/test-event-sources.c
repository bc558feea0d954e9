#include "fixture.h"

static GSimpleAction *
button_new (void)
{
  return g_simple_action_new ("button", NULL);
}

static void
click (GSimpleAction *button)
{
  g_action_activate (G_ACTION (button), NULL);
}

static void
test_signal_sends_the_event (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GSimpleAction) button = button_new ();

  game_machine_on_event (f->machine, "a", "b", "clicked");
  g_assert_cmpuint (game_state_send_on_signal (state_of (f, "a"), button, "activate", "clicked"),
                    !=, 0);
  click (button);
  assert_trace (f, "-a +b");
}

static void
test_signal_counts_in_every_activation_and_not_between (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  g_autoptr (GSimpleAction) button = button_new ();

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (state_of (f, "b"), button, "activate", "clicked");
  click (button);
  fixture_start (f);
  for (guint i = 0; i < 2; i++)
    {
      click (button);
      game_state_go_to (f->root, "b");
      click (button);
      game_state_go_to (f->root, "a");
      assert_trace (f, "-a +b b?clicked -b +a");
    }
}

static void
test_signal_may_have_a_detail (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");
  g_autoptr (GSimpleAction) button =
      g_simple_action_new_stateful ("button", NULL, g_variant_new_int32 (0));

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (f->root, button, "notify::enabled", "toggled");
  g_simple_action_set_state (button, g_variant_new_int32 (1));
  assert_trace (f, "");

  g_simple_action_set_enabled (button, FALSE);
  assert_trace (f, "a?toggled");
}

static void
test_signal_may_return_a_value (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");
  g_autoptr (GSocketService) service = g_socket_service_new ();
  gboolean handled = TRUE;

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (f->root, service, "incoming", "guest");
  g_signal_emit_by_name (service, "incoming", NULL, NULL, &handled);
  assert_trace (f, "a?guest");

  g_assert_false (handled);
}

static void
test_signal_waits_while_the_state_is_suspended (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, menu}");
  g_autoptr (GSimpleAction) button = button_new ();

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (state_of (f, "a"), button, "activate", "clicked");
  game_state_push (f->root, "menu");
  click (button);
  game_machine_pop (f->machine);
  assert_trace (f, "a.suspend +menu -menu a.resume a?clicked");
}

static void
test_signal_of_the_same_tree_is_queued (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b{x}}, hud]");

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (state_of (f, "hud"), state_of (f, "b"), "entered", "changed");
  game_state_go_to (f->root, "m/b");
  assert_trace (f, "-a +b +x hud?changed");
}

static void
test_signal_in_a_callback_does_not_reach_an_inactive_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b, c}");

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (state_of (f, "c"), state_of (f, "b"), "entered", "changed");
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b");
}

static void
test_signal_may_remove_its_receiver (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");
  g_autoptr (GSimpleAction) button = button_new ();

  game_state_send_on_signal (state_of (f, "a"), button, "activate", "clicked");
  fixture_on (f, "a?clicked", "remove");
  click (button);
  click (button);
  assert_trace (f, "-a");

  g_assert_false (fixture_is_alive (f, "a"));
}

static void
test_cancel_send_disconnects_one_signal (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");
  g_autoptr (GSimpleAction) button = button_new ();
  guint id = game_state_send_on_signal (f->root, button, "activate", "one");

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (f->root, button, "activate", "two");
  game_state_send_later (f->root, 0, "three", NULL);
  game_state_cancel_send (f->root, id);
  game_state_cancel_send (f->root, id);
  click (button);
  fixture_tick (f, 1);
  assert_trace (f, "a?two a.run a?three");
}

static GameState *
cancel (Fixture *f, GameState *state, gpointer id)
{
  game_state_cancel_send (state, *(guint *) id);
  fixture_do (f, "say_event");

  return NULL;
}

static void
test_signal_may_cancel_itself (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");
  g_autoptr (GSimpleAction) button = button_new ();
  guint id = game_state_send_on_signal (f->root, button, "activate", "clicked");

  fixture_call (f, "a?clicked", cancel, &id);
  click (button);
  click (button);
  assert_trace (f, "event=clicked");
}

static void
test_object_is_held_weakly (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");
  GSimpleAction *button = button_new ();
  guint id = game_state_send_on_signal (f->root, button, "activate", "clicked");

  g_object_add_weak_pointer (G_OBJECT (button), (gpointer *) &button);
  g_object_unref (button);
  g_assert_null (button);

  game_state_cancel_send (f->root, id);
  assert_trace (f, "");
}

static void
test_finalized_state_leaves_no_handler (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");
  g_autoptr (GSimpleAction) button = button_new ();
  guint signal = g_signal_lookup ("activate", G_TYPE_SIMPLE_ACTION);

  game_state_send_on_signal (state_of (f, "a"), button, "activate", "clicked");
  g_assert_true (g_signal_has_handler_pending (button, signal, 0, TRUE));

  container_remove (f->root, state_of (f, "a"));
  g_assert_false (g_signal_has_handler_pending (button, signal, 0, TRUE));
}

static void
test_state_may_listen_to_itself (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");

  fixture_show (f, HOOK_EVENT);
  game_state_send_on_signal (f->root, f->root, "notify::enabled", "toggled");
  game_state_set_enabled (f->root, FALSE);
  assert_trace (f, "a?toggled");
}

static void
say_cancelled (Fixture *f)
{
  fixture_say (f, "cancelled");
}

static void
watch_cancellable (Fixture *f, GameState *state, GCallback handler)
{
  g_signal_connect_swapped (game_state_get_cancellable (state), "cancelled", handler, f);
}

static void
test_cancellable_is_cancelled_just_before_exit (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}, b}");

  watch_cancellable (f, state_of (f, "p"), G_CALLBACK (say_cancelled));
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a cancelled -p +b");
}

static void
test_each_activation_has_its_own_cancellable (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GCancellable) first = g_object_ref (game_state_get_cancellable (state_of (f, "a")));

  g_assert_true (game_state_get_cancellable (state_of (f, "a")) == first);
  g_assert_true (game_state_get_cancellable (f->root) != first);
  g_assert_false (g_cancellable_is_cancelled (first));

  game_state_restart (state_of (f, "a"));
  g_assert_true (g_cancellable_is_cancelled (first));
  g_assert_false (g_cancellable_is_cancelled (game_state_get_cancellable (state_of (f, "a"))));
}

static void
test_suspending_and_completing_cancel_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}, c]");

  watch_cancellable (f, state_of (f, "a"), G_CALLBACK (say_cancelled));
  fixture_do (f, "push m/b; m.pop; a.complete");
  assert_trace (f, "a.suspend +b -b a.resume a.completed m.completed");
}

static void
test_inactive_state_gives_a_cancelled_one (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  g_assert_true (g_cancellable_is_cancelled (game_state_get_cancellable (state_of (f, "b"))));

  game_state_go_to (f->root, "b");
  g_assert_true (g_cancellable_is_cancelled (game_state_get_cancellable (state_of (f, "a"))));
  g_assert_false (g_cancellable_is_cancelled (game_state_get_cancellable (state_of (f, "b"))));
}

static GameState *
say_whether_cancelled (Fixture *f, GameState *state, gpointer data)
{
  fixture_say (f, "%s",
               g_cancellable_is_cancelled (game_state_get_cancellable (state)) ? "cancelled"
                                                                               : "live");

  return NULL;
}

static void
test_cancellable_first_asked_for_in_exit_is_cancelled (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_call (f, "-a", say_whether_cancelled, NULL);
  fixture_call (f, "+a", say_whether_cancelled, NULL);
  game_state_restart (state_of (f, "a"));
  assert_trace (f, "-a cancelled +a live");
}

static void
go_to_c (Fixture *f)
{
  game_state_go_to (f->root, "c");
}

static void
test_request_from_a_cancelled_handler_waits (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  watch_cancellable (f, state_of (f, "a"), G_CALLBACK (go_to_c));
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b -b +c");
}

static void
on_reply (GObject *state, GAsyncResult *result, gpointer f)
{
  if (g_task_propagate_boolean (G_TASK (result), NULL))
    game_state_complete (GAME_STATE (state));
  else
    fixture_say (f, "stale");
}

static void
reply (GTask *task)
{
  g_task_return_boolean (task, TRUE);
  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_late_reply_does_not_touch_the_next_activation (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("<ask, done>");
  g_autoptr (GTask) first = g_task_new (
      state_of (f, "ask"), game_state_get_cancellable (state_of (f, "ask")), on_reply, f);
  g_autoptr (GTask) second = NULL;

  game_state_restart (state_of (f, "ask"));
  second = g_task_new (state_of (f, "ask"), game_state_get_cancellable (state_of (f, "ask")),
                       on_reply, f);
  reply (first);
  reply (second);
  assert_trace (f, "-ask +ask stale ask.completed -ask +done");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("event-sources", test_signal_sends_the_event);
  add_test ("event-sources", test_signal_counts_in_every_activation_and_not_between);
  add_test ("event-sources", test_signal_may_have_a_detail);
  add_test ("event-sources", test_signal_may_return_a_value);
  add_test ("event-sources", test_signal_waits_while_the_state_is_suspended);
  add_test ("event-sources", test_signal_of_the_same_tree_is_queued);
  add_test ("event-sources", test_signal_in_a_callback_does_not_reach_an_inactive_state);
  add_test ("event-sources", test_signal_may_remove_its_receiver);
  add_test ("event-sources", test_cancel_send_disconnects_one_signal);
  add_test ("event-sources", test_signal_may_cancel_itself);
  add_test ("event-sources", test_object_is_held_weakly);
  add_test ("event-sources", test_finalized_state_leaves_no_handler);
  add_test ("event-sources", test_state_may_listen_to_itself);
  add_test ("event-sources", test_cancellable_is_cancelled_just_before_exit);
  add_test ("event-sources", test_each_activation_has_its_own_cancellable);
  add_test ("event-sources", test_suspending_and_completing_cancel_nothing);
  add_test ("event-sources", test_inactive_state_gives_a_cancelled_one);
  add_test ("event-sources", test_cancellable_first_asked_for_in_exit_is_cancelled);
  add_test ("event-sources", test_request_from_a_cancelled_handler_waits);
  add_test ("event-sources", test_late_reply_does_not_touch_the_next_activation);

  return g_test_run ();
}
