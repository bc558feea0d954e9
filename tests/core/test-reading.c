/* Reading a tree's states and transitions from outside, and removing transitions. */

#include "sketch.h"

static void
say_children (Fixture *f, GameState *parent)
{
  for (GameState *child = game_state_get_first_child (parent); child != NULL;
       child = game_state_get_next_sibling (child))
    fixture_say (f, "%s", game_state_get_name (child));
}

static void
say_stack (Fixture *f)
{
  GameState *state;

  for (guint level = 0; (state = game_machine_get_stacked (f->machine, level)) != NULL; level++)
    fixture_say (f, "%s", game_state_get_name (state));
}

static void
say_events_from (Fixture *f, const char *name)
{
  g_autoptr (GListModel) list = game_state_list_transitions (state_of (f, name));

  g_assert_cmpuint (g_list_model_get_item_type (list), ==, GAME_TYPE_TRANSITION);
  for (guint i = 0; i < g_list_model_get_n_items (list); i++)
    {
      g_autoptr (GameTransition) transition = g_list_model_get_item (list, i);

      fixture_say (f, "%s", game_transition_get_event (transition));
    }
}

static void
say_property (Fixture *f, GParamSpec *pspec)
{
  fixture_say (f, "%s", pspec->name);
}

static GameState *
remove_it (Fixture *f, GameState *state, gpointer transition)
{
  game_machine_remove_transition (game_transition_get_machine (transition), transition);
  g_assert_nonnull (game_transition_get_source (transition));

  /* A guard is to say yes, and next_state to have no opinion. */
  return GAME_IS_MACHINE (state) ? NULL : state;
}

static void
test_root_follows_a_move (void)
{
  g_autoptr (Fixture) f = fixture_new ("{g[m{a}]}");
  g_autoptr (GameState) m = g_object_ref (state_of (f, "m"));

  g_assert_true (game_state_get_root (f->root) == f->root);
  g_assert_true (game_state_get_root (state_of (f, "a")) == f->root);

  fixture_do (f, "m.remove");
  g_assert_true (game_state_get_root (state_of (f, "a")) == m);
}

static void
test_children_come_in_order (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, g[b, c], empty{}}");

  say_children (f, f->root);
  assert_trace (f, "a g empty");
  say_children (f, state_of (f, "g"));
  assert_trace (f, "b c");

  g_assert_null (game_state_get_first_child (state_of (f, "a")));
  g_assert_null (game_state_get_first_child (state_of (f, "empty")));
  g_assert_null (game_state_get_next_sibling (f->root));
}

static void
test_children_close_ranks (void)
{
  g_autoptr (Fixture) f = fixture_new ("[a, b, c, d, e, g, h, i, j, k]");

  fixture_do (f, "a.remove; c.remove; e.remove; d.remove; k.remove; add z");
  say_children (f, f->root);
  assert_trace (f, "b g h i j z");
}

static void
test_stack_is_read_from_the_bottom (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b, c}");

  g_assert_null (game_machine_get_stacked (f->machine, 0));

  fixture_do (f, "start; push c; push b");
  fixture_clear (f);
  say_stack (f);
  assert_trace (f, "a c b");
  g_assert_null (game_machine_get_stacked (f->machine, G_MAXUINT));

  fixture_do (f, "c.remove");
  say_stack (f);
  assert_trace (f, "-c a b");
}

static void
test_transitions_are_listed_by_source (void)
{
  g_autoptr (Fixture) f = sketch_new (
      "{m{a, b}, c}", "m: a>b on=one; m/a>c on=two; m: a>- on=three; m: *>b on=any; m>c on=out");

  say_events_from (f, "a");
  assert_trace (f, "one two three");
  say_events_from (f, "m");
  assert_trace (f, "any out");
  say_events_from (f, "b");
  assert_trace (f, "");
}

static void
test_list_of_transitions_keeps_its_contents (void)
{
  g_autoptr (Fixture) f = sketch_new ("{a, b}", "a>b on=old");
  g_autoptr (GListModel) list = game_state_list_transitions (state_of (f, "a"));
  g_autoptr (GameTransition) old = NULL;

  game_machine_on_event (f->machine, "a", "b", "new");
  fixture_do (f, "a.remove");

  g_assert_cmpuint (g_list_model_get_n_items (list), ==, 1);
  old = g_list_model_get_item (list, 0);
  g_assert_cmpstr (game_transition_get_event (old), ==, "old");
  g_assert_null (game_transition_get_machine (old));
}

static void
test_transition_tells_its_trigger (void)
{
  g_autoptr (Fixture) f = fixture_new ("{m{a, b}}");
  GameMachine *m = machine_of (f, "m");
  const struct
  {
    GameTransition *transition;
    GameTrigger trigger;
    const char *event;
    double duration;
    GameMachine *machine;
  } cases[] = {
    { game_machine_declare (m, "a", "b"), GAME_TRIGGER_DECLARED, NULL, -1, m },
    { game_machine_on_event (m, NULL, "b", "go"), GAME_TRIGGER_EVENT, "go", -1, m },
    { game_machine_on_timeout (m, "a", "b", 1.5), GAME_TRIGGER_TIMEOUT, NULL, 1.5, m },
    { fixture_on_condition (f, m, "a", "b", "ready?"), GAME_TRIGGER_CONDITION, NULL, -1, m },
    { game_machine_on_complete (f->machine, "m/a", NULL), GAME_TRIGGER_COMPLETE, NULL, -1,
      f->machine },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GameMachine) machine = NULL;
      g_autofree char *event = NULL;
      GameTrigger trigger;
      double duration;
      gboolean guarded;

      g_object_get (cases[i].transition, "trigger", &trigger, "event", &event, "duration",
                    &duration, "machine", &machine, "guarded", &guarded, NULL);
      g_assert_cmpint (trigger, ==, cases[i].trigger);
      g_assert_cmpstr (event, ==, cases[i].event);
      g_assert_cmpfloat (duration, ==, cases[i].duration);
      g_assert_true (machine == cases[i].machine);
      g_assert_false (guarded);
    }
}

static void
test_guarded_is_notified_when_it_changes (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  GameTransition *go = game_machine_on_event (f->machine, "a", "b", "go");

  g_signal_connect_swapped (go, "notify", G_CALLBACK (say_property), f);

  fixture_set_guard (f, go, "first?");
  g_assert_true (game_transition_get_guarded (go));
  assert_trace (f, "guarded");

  fixture_set_guard (f, go, "second?");
  assert_trace (f, "");

  game_transition_set_guard (go, NULL, NULL, NULL);
  g_assert_false (game_transition_get_guarded (go));
  assert_trace (f, "guarded");
}

static void
test_removal_is_notified_once (void)
{
  for (int by_state = 0; by_state < 2; by_state++)
    {
      g_autoptr (Fixture) f = fixture_new ("{a, b}");
      g_autoptr (GameTransition) go =
          g_object_ref (game_machine_on_event (f->machine, "a", "b", "go"));

      g_signal_connect_swapped (go, "notify", G_CALLBACK (say_property), f);
      if (by_state)
        fixture_do (f, "b.remove");
      else
        game_machine_remove_transition (f->machine, go);
      assert_trace (f, "source target machine");
      g_assert_null (game_transition_get_machine (go));

      game_machine_remove_transition (f->machine, go);
      assert_trace (f, "");
    }
}

static void
test_replaced_transition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");
  GameTransition *old = game_machine_on_event (f->machine, "a", "b", "next");
  g_autofree char *before = game_state_to_mermaid (f->root);
  g_autoptr (Fixture) direct = sketch_new ("{a, b, c}", "a>c on=next");
  g_autofree char *expected = NULL;
  g_autofree char *after = NULL;

  game_machine_remove_transition (f->machine, old);
  game_machine_on_event (f->machine, "a", "c", "next");

  fixture_start (direct);
  expected = game_state_to_mermaid (direct->root);
  after = game_state_to_mermaid (f->root);
  g_assert_cmpstr (after, ==, expected);
  g_assert_cmpstr (after, !=, before);

  fixture_do (f, "send next");
  assert_trace (f, "-a +c");
}

static void
test_any_callback_may_remove_a_transition (void)
{
  for (guint i = 0; fixture_callbacks[i] != NULL; i++)
    {
      g_autoptr (Fixture) f = fixture_new_with_callbacks ();
      GameTransition *doomed = game_machine_on_event (f->machine, NULL, NULL, "doomed");

      g_object_add_weak_pointer (G_OBJECT (doomed), (gpointer *) &doomed);
      fixture_call_once (f, fixture_callbacks[i], remove_it, doomed);
      fixture_do (f, FIXTURE_REACH_ALL);
      g_assert_null (doomed);
    }
}

static void
test_transition_that_removes_itself_is_taken_once (void)
{
  static const char *const steps[] = { "allowed?", "-a", "action", "+b" };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
      GameTransition *go = game_machine_on_event (f->machine, "a", "b", "go");

      fixture_set_guard (f, go, "allowed?");
      fixture_set_action (f, go, "action");
      fixture_on (f, "allowed?", "yes");
      fixture_call (f, steps[i], remove_it, go);

      fixture_do (f, "send go; go_to a; send go");
      assert_trace (f, "allowed? -a action +b -b +a");
    }
}

static void
test_condition_that_is_removed_is_not_asked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_on_condition (f, f->machine, "a", NULL, "first?");
  fixture_call_once (f, "first?", remove_it,
                     fixture_on_condition (f, f->machine, "a", NULL, "second?"));
  fixture_on_condition (f, f->machine, "a", NULL, "third?");

  fixture_tick (f, 2);
  assert_trace (f, "a.run first? third? a.run first? third?");
}

/* A state keeps its timeouts in another way once it has many transitions. */
static void
test_due_timeout_that_is_removed_does_not_fire (void)
{
  for (guint n_others = 0; n_others <= 100; n_others += 100)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

      for (guint i = 0; i < n_others; i++)
        game_machine_on_timeout (f->machine, "a", "b", 60);
      fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, TICK), "first");
      fixture_call (f, "first", remove_it, game_machine_on_timeout (f->machine, "a", "b", TICK));
      fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, TICK), "third");

      fixture_tick (f, 2);
      assert_trace (f, "a.run first third a.run");
    }
}

static void
test_removing_from_another_machine_is_a_mistake (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b}}");
  GameTransition *go = game_machine_on_event (machine_of (f, "m"), "a", "b", "go");

  expect_critical ("/: remove_transition: *another machine, \"m\"*");
  game_machine_remove_transition (f->machine, go);

  fixture_do (f, "send go");
  assert_trace (f, "-a +b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("reading", test_root_follows_a_move);
  add_test ("reading", test_children_come_in_order);
  add_test ("reading", test_children_close_ranks);
  add_test ("reading", test_stack_is_read_from_the_bottom);
  add_test ("reading", test_transitions_are_listed_by_source);
  add_test ("reading", test_list_of_transitions_keeps_its_contents);
  add_test ("reading", test_transition_tells_its_trigger);
  add_test ("reading", test_guarded_is_notified_when_it_changes);
  add_test ("reading", test_removal_is_notified_once);
  add_test ("reading", test_replaced_transition);
  add_test ("reading", test_any_callback_may_remove_a_transition);
  add_test ("reading", test_transition_that_removes_itself_is_taken_once);
  add_test ("reading", test_condition_that_is_removed_is_not_asked);
  add_test ("reading", test_due_timeout_that_is_removed_does_not_fire);
  add_test ("reading", test_removing_from_another_machine_is_a_mistake);

  return g_test_run ();
}
