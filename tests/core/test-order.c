#include "fixture.h"

static void
test_entry_goes_parent_first_and_in_order (void)
{
  g_autoptr (Fixture) f = fixture_new ("g[a{x, y}, h[b, c], d]");

  game_state_start (f->root);
  assert_trace (f, "+g +a +x +h +b +c +d");
}

static void
test_exit_is_the_reverse (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("g[a{x, y}, h[b, c], d]");

  game_state_stop (f->root);
  assert_trace (f, "-d -c -b -h -x -a -g");
}

static void
test_suspend_goes_like_exit_and_resume_like_entry (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[a{x}, b], menu}");

  game_state_push (f->root, "menu");
  assert_trace (f, "b.suspend x.suspend a.suspend g.suspend +menu");

  game_machine_pop (f->machine);
  assert_trace (f, "-menu g.resume a.resume x.resume b.resume");
}

static void
test_action_comes_between_exits_and_entries (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}, q{b}}");

  fixture_set_action (f, game_machine_on_event (f->machine, "p/a", "q/b", "go"), "action");
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a -p action +q +b");
}

static void
test_suspended_state_exits_without_a_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a}, menu}");

  game_state_push (f->root, "menu");
  game_state_stop (f->root);
  assert_trace (f, "a.suspend game.suspend +menu -menu -a -game");
}

static void
test_active_from_the_start_of_enter_to_the_end_of_exit (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "-a", "root.say_tree");
  fixture_on (f, "+b", "root.say_tree");
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a tree=+{+a, b} +b tree=+{a, +b}");
}

static void
test_suspended_in_suspend_and_running_in_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "a.suspend", "say_tree");
  fixture_on (f, "a.resume", "say_tree");
  fixture_do (f, "push b; pop");
  assert_trace (f, "a.suspend tree=~a +b -b a.resume tree=+a");
}

static void
say_signal (GameState *state, Fixture *f)
{
  GSignalInvocationHint *hint = g_signal_get_invocation_hint (state);

  fixture_say (f, "%s:%s", g_signal_name (hint->signal_id),
               game_state_get_active (state) ? "active" : "inactive");
}

static void
test_each_signal_follows_its_hook (void)
{
  g_autoptr (Fixture) f = fixture_new ("<p{a}, b>");

  g_signal_connect (state_of (f, "p"), "entered", G_CALLBACK (say_signal), f);
  g_signal_connect (state_of (f, "p"), "completed", G_CALLBACK (say_signal), f);
  g_signal_connect (state_of (f, "p"), "exited", G_CALLBACK (say_signal), f);
  game_state_start (f->root);
  assert_trace (f, "+p entered:active +a");

  game_state_complete (state_of (f, "p"));
  assert_trace (f, "p.completed completed:active -a -p exited:inactive +b");
}

static void
go_to_c (GameState *state, Fixture *f)
{
  fixture_do (f, "go_to c; say asked");
}

static void
test_signal_handlers_are_callbacks (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b{x}, c}");

  g_signal_connect (state_of (f, "b"), "entered", G_CALLBACK (go_to_c), f);
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b asked +x -x -b +c");
}

static void
go_to_c_when_notified (GameState *state, GParamSpec *pspec, Fixture *f)
{
  if (game_state_get_active (state))
    game_state_go_to (f->root, "c");
}

static void
test_change_made_in_a_notification_waits (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b{x}, c}");

  g_signal_connect (state_of (f, "b"), "notify::active", G_CALLBACK (go_to_c_when_notified), f);
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b +x -x -b +c");
}

static void
test_hooks_have_defaults_to_chain_up_to (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  g_autoptr (GameState) machine = game_machine_new ();
  GameStateClass *klass = g_type_class_peek (GAME_TYPE_STATE);

  klass->enter (f->root);
  klass->run (f->root, TICK);
  klass->exit (f->root);
  klass->completed (f->root);
  klass->suspend (f->root);
  klass->resume (f->root);
  klass->draw (f->root, NULL);
  klass->draw_after (f->root, NULL);
  g_assert_false (klass->handle_event (f->root, "event", NULL));
  g_assert_null (GAME_MACHINE_GET_CLASS (machine)->next_state (f->machine, f->root));
  assert_trace (f, "");

  assert_tree (f, "{}");
}

static void
test_containers_need_no_subclass (void)
{
  g_autoptr (Fixture) f = fixture_new ("[]");
  GameState *sequence = container_add (f->root, "s", game_sequence_new ());
  GameState *machine = container_add (sequence, "m", game_machine_new ());

  fixture_add (f, container_add (machine, "g", game_group_new ()), "a");
  fixture_add (f, sequence, "b");
  fixture_do (f, "start; tick; draw; /s/m.add menu; a.push menu; /s/m.pop; a.complete");
  assert_trace (f, "+a a.run a.draw a.draw_after a.suspend +menu -menu a.resume a.completed -a +b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("order", test_entry_goes_parent_first_and_in_order);
  add_test ("order", test_exit_is_the_reverse);
  add_test ("order", test_suspend_goes_like_exit_and_resume_like_entry);
  add_test ("order", test_action_comes_between_exits_and_entries);
  add_test ("order", test_suspended_state_exits_without_a_resume);
  add_test ("order", test_active_from_the_start_of_enter_to_the_end_of_exit);
  add_test ("order", test_suspended_in_suspend_and_running_in_resume);
  add_test ("order", test_each_signal_follows_its_hook);
  add_test ("order", test_signal_handlers_are_callbacks);
  add_test ("order", test_change_made_in_a_notification_waits);
  add_test ("order", test_hooks_have_defaults_to_chain_up_to);
  add_test ("order", test_containers_need_no_subclass);

  return g_test_run ();
}
