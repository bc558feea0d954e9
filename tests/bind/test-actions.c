#include "fixture.h"

#define assert_enabled(action) g_assert_true (g_action_get_enabled (action))
#define assert_disabled(action) g_assert_false (g_action_get_enabled (action))

static void
say_enabled (GAction *action, GParamSpec *pspec, Fixture *f)
{
  fixture_say (f, "%s=%s", g_action_get_name (action),
               g_action_get_enabled (action) ? "on" : "off");
}

static GAction *
create_traced (Fixture *f, const char *state, const char *event)
{
  GAction *action = game_state_create_action (state_of (f, state), event, NULL);

  g_signal_connect (action, "notify::enabled", G_CALLBACK (say_enabled), f);
  return action;
}

static void
test_it_follows_the_machine (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b, c}");
  g_autoptr (GAction) next = create_traced (f, "root", "next");

  game_machine_on_event (f->machine, "a", "b", "next");
  game_machine_on_event (f->machine, "b", "c", "next");
  g_assert_cmpstr (g_action_get_name (next), ==, "next");
  g_assert_null (g_action_get_parameter_type (next));
  assert_disabled (next);

  g_action_activate (next, NULL);
  game_state_start (f->root);
  assert_trace (f, "+a next=on");
  g_action_activate (next, NULL);
  assert_trace (f, "-a +b");
  g_action_activate (next, NULL);
  assert_trace (f, "-b +c next=off");

  game_state_go_to (f->root, "a");
  game_state_stop (f->root);
  assert_trace (f, "-c +a next=on -a next=off");
}

static void
test_clicks_under_a_dialog_are_lost (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{editing, dialog}");
  g_autoptr (GAction) save = create_traced (f, "editing", "save");

  fixture_set_action (f, game_machine_on_event (f->machine, "editing", NULL, "save"), "saved");
  g_action_activate (save, NULL);
  assert_trace (f, "saved");

  game_state_push (f->root, "dialog");
  for (guint i = 0; i < 3; i++)
    g_action_activate (save, NULL);
  game_machine_pop (f->machine);
  assert_trace (f, "editing.suspend +dialog save=off -dialog editing.resume save=on");
}

static GameState *
activate (Fixture *f, GameState *state, gpointer action)
{
  g_action_activate (action, NULL);
  return NULL;
}

static void
test_a_click_as_the_dialog_opens_is_lost (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{editing, dialog}");
  g_autoptr (GAction) save = create_traced (f, "editing", "save");

  fixture_set_action (f, game_machine_on_event (f->machine, "editing", NULL, "save"), "saved");
  fixture_call (f, "+dialog", activate, save);
  game_state_push (f->root, "dialog");
  game_machine_pop (f->machine);
  assert_trace (f, "editing.suspend +dialog save=off -dialog editing.resume save=on");
}

static void
test_guards_are_asked_at_each_settling (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GAction) next = NULL;

  fixture_set_guard (f, game_machine_on_event (f->machine, "a", "b", "next"), "valid?");
  next = create_traced (f, "root", "next");
  g_action_activate (next, NULL);
  assert_trace (f, "valid?");

  fixture_on (f, "valid?", "say_event; go_to b; yes");
  game_state_send (f->root, "edited", NULL);
  assert_trace (f, "valid? event=next next=on");

  fixture_on (f, "valid?", "say no");
  fixture_tick (f, 1);
  assert_trace (f, "a.run valid? no next=off");
}

static void
test_a_parameter_is_the_payload_and_passes_over_guards (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GAction) pick = game_state_create_action (f->root, "pick", G_VARIANT_TYPE_INT32);

  fixture_set_guard (f, game_machine_on_event (f->machine, "a", "b", "pick"), "valid?");
  assert_enabled (pick);
  g_action_activate (pick, g_variant_new_int32 (1));
  assert_trace (f, "valid?");

  fixture_on (f, "valid?", "say_event; yes");
  g_action_activate (pick, g_variant_new_int32 (7));
  assert_trace (f, "valid? event=pick:7 -a +b");
  assert_disabled (pick);
}

static gboolean
say_jumped (GameState *state, const char *event, GVariant *data, gpointer f)
{
  fixture_say (f, "jumped");
  return TRUE;
}

static void
test_handle_event_enables_it_unless_a_transition_names_the_event (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GAction) jump = game_state_create_action (root, "jump", NULL);
  GameCallbackState *a =
      GAME_CALLBACK_STATE (container_add (root, "a", game_callback_state_new ()));
  GameTransition *transition;

  container_add (root, "b", game_callback_state_new ());
  game_state_start (root);
  assert_disabled (jump);

  game_callback_state_set_event_func (a, say_jumped, f, NULL);
  g_action_activate (jump, NULL);
  assert_trace (f, "jumped");
  game_state_go_to (root, "b");
  assert_disabled (jump);
  game_state_go_to (root, "a");
  game_machine_on_event (GAME_MACHINE (root), "b", NULL, "*");
  assert_enabled (jump);

  transition = game_machine_on_event (GAME_MACHINE (root), "b", NULL, "jump");
  assert_disabled (jump);
  game_machine_remove_transition (GAME_MACHINE (root), transition);
  assert_enabled (jump);
}

static void
test_a_guard_that_watches_is_asked_only_when_that_notifies (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a}, other{b, c}]");
  g_autoptr (GSimpleAction) lever = g_simple_action_new ("lever", NULL);
  GameTransition *transition = game_machine_on_event (machine_of (f, "m"), "a", NULL, "go");
  g_autoptr (GAction) go = NULL;

  fixture_set_guard (f, transition, "ready?");
  game_transition_watch (transition, lever, "enabled");
  go = create_traced (f, "m", "go");
  fixture_do (f, "send anything; b.go_to c");
  assert_trace (f, "ready? -b +c");

  fixture_on (f, "ready?", "yes");
  g_simple_action_set_enabled (lever, FALSE);
  assert_trace (f, "ready? go=on");
}

static void
test_it_keeps_a_started_tree_alive (void)
{
  GameState *root = game_machine_new ();
  GAction *action = game_state_create_action (root, "go", NULL);

  game_state_start (root);
  g_object_add_weak_pointer (G_OBJECT (root), (gpointer *) &root);
  g_object_unref (root);
  g_assert_nonnull (root);
  g_object_unref (action);
  g_assert_null (root);
}

static void
test_it_follows_edits (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GAction) next = create_traced (f, "root", "next");
  GameTransition *transition;

  game_machine_on_event (f->machine, "b", "a", "next");
  transition = game_machine_on_event (f->machine, "a", "b", "next");
  assert_trace (f, "next=off next=on");
  game_machine_remove_transition (f->machine, transition);
  assert_trace (f, "next=off");
}

static GameState *
create (Fixture *f, GameState *state, gpointer action)
{
  *(GAction **) action = create_traced (f, "b", "next");
  return NULL;
}

static void
test_one_made_in_a_hook_waits_for_the_settling (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b{c}}");
  g_autoptr (GAction) next = NULL;

  game_machine_on_event (f->machine, "b", "a", "next");
  fixture_call (f, "+b", create, &next);
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b +c next=on");
}

static void
test_it_moves_with_its_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a, b}]");
  g_autoptr (GameState) m = g_object_ref (state_of (f, "m"));
  g_autoptr (GAction) next = create_traced (f, "m", "next");

  game_machine_on_event (GAME_MACHINE (m), "a", "b", "next");
  game_group_remove (GAME_GROUP (f->root), m);
  assert_trace (f, "-a -m next=off");

  game_state_start (m);
  g_action_activate (next, NULL);
  game_state_stop (m);
  assert_trace (f, "+m +a next=on -a +b next=off -b -m");

  game_group_add (GAME_GROUP (f->root), NULL, g_object_ref (m));
  assert_trace (f, "+m +a next=on");
}

static void
test_it_outlives_its_state_and_its_tree (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b, c]");
  g_autoptr (GameState) outer = game_machine_new ();
  g_autoptr (GameState) b = g_object_ref (state_of (f, "b"));
  g_autoptr (GAction) of_freed = game_state_create_action (state_of (f, "a"), "poke", NULL);
  g_autoptr (GAction) of_destroyed = game_state_create_action (b, "poke", NULL);
  g_autoptr (GAction) of_root = game_state_create_action (outer, "poke", NULL);

  game_machine_add (GAME_MACHINE (outer), "all", game_group_new ());
  game_machine_on_event (GAME_MACHINE (outer), "all", NULL, "poke");
  game_state_start (outer);
  assert_enabled (of_root);
  game_state_stop (outer);
  g_clear_object (&outer);
  assert_disabled (of_root);

  game_group_remove (GAME_GROUP (f->root), state_of (f, "a"));
  g_assert_false (fixture_is_alive (f, "a"));
  game_state_destroy (b);

  /* Even if the program switches them on. */
  g_simple_action_set_enabled (G_SIMPLE_ACTION (of_freed), TRUE);
  g_simple_action_set_enabled (G_SIMPLE_ACTION (of_destroyed), TRUE);
  g_action_activate (of_freed, NULL);
  g_action_activate (of_destroyed, NULL);
  assert_trace (f, "-a -b");
}

static void
test_destroy_disables_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GAction) next = create_traced (f, "a", "next");

  game_machine_on_event (f->machine, "a", "b", "next");
  game_state_destroy (f->root);
  assert_trace (f, "-a next=off");
}

static void
clear_action (GAction **action)
{
  g_clear_object (action);
}

static void
test_a_handler_may_free_any_action (void)
{
  for (guint freer = 0; freer < 3; freer++)
    for (guint freed = 0; freed < 3; freed++)
      {
        g_autoptr (Fixture) f = fixture_new ("{a, b}");
        GAction *actions[3];

        game_machine_on_event (f->machine, "a", "b", "next");
        for (guint i = 0; i < 3; i++)
          actions[i] = game_state_create_action (f->root, "next", NULL);
        g_signal_connect_swapped (actions[freer], "notify::enabled", G_CALLBACK (clear_action),
                                  &actions[freed]);

        game_state_start (f->root);
        for (guint i = 0; i < 3; i++)
          {
            g_assert_true (i == freed ? !actions[i] : g_action_get_enabled (actions[i]));
            g_clear_object (&actions[i]);
          }
      }
}

static GameState *
clear_in_hook (Fixture *f, GameState *state, gpointer action)
{
  clear_action (action);
  return NULL;
}

static void
test_its_own_event_may_free_it (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  GAction *next = game_state_create_action (f->root, "next", NULL);

  game_machine_on_event (f->machine, "a", "b", "next");
  fixture_call (f, "-a", clear_in_hook, &next);
  fixture_on (f, "+b", "say_event");
  g_action_activate (next, NULL);
  assert_trace (f, "-a +b event=next");
}

static void
activate_self (GAction *action)
{
  g_action_activate (action, NULL);
}

static void
test_a_handler_may_call_into_the_tree (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  g_autoptr (GAction) back = create_traced (f, "root", "back");
  g_autoptr (GAction) next = create_traced (f, "root", "next");

  game_machine_on_event (f->machine, "a", "b", "next");
  game_machine_on_event (f->machine, "b", "a", "back");
  g_signal_connect (next, "notify::enabled", G_CALLBACK (activate_self), NULL);
  game_state_start (f->root);
  assert_trace (f, "+a next=on -a +b back=on next=off");
}

static void
test_mistakes_are_reported (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");

  expect_critical ("*create_action: \"\" cannot be an event's name*");
  g_assert_null (game_state_create_action (f->root, "", NULL));

  game_state_destroy (f->root);
  expect_critical ("*create_action: the state has been destroyed*");
  g_assert_null (game_state_create_action (f->root, "next", NULL));
  assert_trace (f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("actions", test_it_follows_the_machine);
  add_test ("actions", test_clicks_under_a_dialog_are_lost);
  add_test ("actions", test_a_click_as_the_dialog_opens_is_lost);
  add_test ("actions", test_guards_are_asked_at_each_settling);
  add_test ("actions", test_a_parameter_is_the_payload_and_passes_over_guards);
  add_test ("actions", test_handle_event_enables_it_unless_a_transition_names_the_event);
  add_test ("actions", test_a_guard_that_watches_is_asked_only_when_that_notifies);
  add_test ("actions", test_it_keeps_a_started_tree_alive);
  add_test ("actions", test_it_follows_edits);
  add_test ("actions", test_one_made_in_a_hook_waits_for_the_settling);
  add_test ("actions", test_it_moves_with_its_state);
  add_test ("actions", test_it_outlives_its_state_and_its_tree);
  add_test ("actions", test_destroy_disables_it);
  add_test ("actions", test_a_handler_may_free_any_action);
  add_test ("actions", test_its_own_event_may_free_it);
  add_test ("actions", test_a_handler_may_call_into_the_tree);
  add_test ("actions", test_mistakes_are_reported);

  return g_test_run ();
}
