#include "fixture.h"

static void
say_change (GListModel *model, guint position, guint removed, guint added, Fixture *f)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (model); i++)
    {
      g_autoptr (GameState) child = g_list_model_get_item (model, i);

      g_string_append (names, game_state_get_name (child));
    }
  fixture_say (f, "@%u-%u+%u=%s", position, removed, added, names->str);
}

static GListModel *
observe (Fixture *f)
{
  GListModel *model = game_state_observe_children (f->root);

  g_signal_connect (model, "items-changed", G_CALLBACK (say_change), f);

  return model;
}

static void
test_lists_the_children_in_order (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b{x}}");
  g_autoptr (GListModel) model = game_state_observe_children (f->root);
  g_autoptr (GameState) second = g_list_model_get_item (model, 1);

  g_assert_true (g_list_model_get_item_type (model) == GAME_TYPE_STATE);
  g_assert_cmpuint (g_list_model_get_n_items (model), ==, 2);
  g_assert_true (second == state_of (f, "b"));
  g_assert_null (g_list_model_get_item (model, 2));
  g_assert_null (g_list_model_get_item (model, G_MAXUINT));
}

static void
test_plain_state_has_none (void)
{
  g_autoptr (Fixture) f = fixture_new ("a");
  g_autoptr (GListModel) model = game_state_observe_children (f->root);

  g_assert_cmpuint (g_list_model_get_n_items (model), ==, 0);
  g_assert_null (g_list_model_get_item (model, 0));
}

static void
test_reports_an_addition_before_the_entry (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");
  g_autoptr (GListModel) model = observe (f);

  fixture_add (f, f->root, "b");
  assert_trace (f, "@1-0+1=ab +b");
}

static void
test_reports_a_removal_after_the_exit (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b, c, d]");
  g_autoptr (GListModel) model = observe (f);

  fixture_do (f, "b.remove; c.remove");
  assert_trace (f, "-b @1-1+0=acd -c @1-1+0=ad");
}

static void
test_reports_a_machines_children_too (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  g_autoptr (GListModel) model = observe (f);

  fixture_do (f, "add c; a.remove");
  assert_trace (f, "@2-0+1=abc @0-1+0=bc");
}

static void
test_reports_remove_all (void)
{
  g_autoptr (Fixture) f = fixture_new ("[a, b]");
  g_autoptr (GListModel) model = observe (f);

  fixture_do (f, "remove_all");
  assert_trace (f, "@1-1+0=a @0-1+0=");
}

static void
test_positions_ignore_earlier_removals (void)
{
  g_autoptr (Fixture) f = fixture_new ("[a, b, c, d, e, f]");
  g_autoptr (GListModel) model = NULL;

  fixture_do (f, "b.remove");
  model = observe (f);
  fixture_do (f, "d.remove; add g");
  assert_trace (f, "@2-1+0=acef @4-0+1=acefg");
}

static void
test_is_right_in_the_middle_of_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b, c, d]");
  g_autoptr (GListModel) model = observe (f);

  fixture_on (f, "b.run", "a.remove; c.remove; root.add e");
  fixture_tick (f, 1);
  assert_trace (f, "a.run b.run @4-0+1=abcde -a @0-1+0=bcde -c @1-1+0=bde +e d.run");
}

static GameState *
begin_observing (Fixture *f, GameState *state, gpointer model)
{
  *(GListModel **) model = observe (f);
  fixture_do (f, "d.remove");

  return NULL;
}

static void
test_may_begin_in_the_middle_of_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b, c, d, e]");
  g_autoptr (GListModel) model = NULL;

  fixture_on (f, "b.run", "a.remove; remove");
  fixture_call (f, "c.run", begin_observing, &model);
  fixture_tick (f, 1);
  assert_trace (f, "a.run b.run -a -b c.run -d @1-1+0=ce e.run");
}

static void
test_every_observer_is_told (void)
{
  g_autoptr (Fixture) f = fixture_new ("[]");
  g_autoptr (GListModel) first = observe (f);
  g_autoptr (GListModel) second = observe (f);

  fixture_add (f, f->root, "a");
  assert_trace (f, "@0-0+1=a @0-0+1=a");
}

static void
test_released_model_is_finalized (void)
{
  g_autoptr (Fixture) f = fixture_new ("[a]");
  GListModel *model = observe (f);

  g_object_add_weak_pointer (G_OBJECT (model), (gpointer *) &model);
  g_object_unref (model);
  g_assert_null (model);

  fixture_do (f, "add b; a.remove");
  assert_trace (f, "");
}

static void
remove_newcomer (GListModel *model, guint position, guint removed, guint added, Fixture *f)
{
  if (added > 0)
    fixture_do (f, "b.remove");
}

static void
test_handler_may_remove_what_was_added (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");
  g_autoptr (GListModel) model = game_state_observe_children (f->root);

  g_signal_connect (model, "items-changed", G_CALLBACK (remove_newcomer), f);
  fixture_hide (f, HOOK_ENTER);
  fixture_hide (f, HOOK_EXIT);
  fixture_add (f, f->root, "b");
  assert_tree (f, "+[+a]");
  g_assert_false (fixture_is_alive (f, "b"));
}

static void
test_model_may_outlive_the_callers_reference (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *group = fixture_build (f, "g[a]");
  g_autoptr (GListModel) model = game_state_observe_children (group);

  g_object_unref (group);
  g_assert_cmpuint (g_list_model_get_n_items (model), ==, fixture_is_alive (f, "a") ? 1 : 0);
}

static GameState *
read_children (Fixture *f, GameState *state, gpointer data)
{
  g_free (fixture_describe (f, f->root));

  return NULL;
}

static void
test_reading_in_a_hook_does_not_disturb_a_walk (void)
{
  const struct
  {
    const char *step;
    const char *script;
    const char *trace;
  } cases[] = {
    { "b.run", "tick", "b.run d.run e.run" },     { "b?hit", "send hit", "b?hit d?hit e?hit" },
    { "b.draw", "draw", "b.draw d.draw e.draw" }, { "-e", "stop", "-e -d -b" },
    { "+b", "restart", "-e -d -b +b +d +e" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = fixture_new ("[a, b, c, d, e]");

      fixture_do (f, "a.remove; c.remove");
      fixture_start (f);
      fixture_show (f, HOOK_EVENT);
      fixture_hide (f, HOOK_DRAW_AFTER);
      fixture_call (f, cases[i].step, read_children, NULL);
      fixture_do (f, cases[i].script);
      assert_trace (f, cases[i].trace);
    }
}

static void
drop_model (gpointer model, GObject *state)
{
  g_clear_object ((GListModel **) model);
}

static void
test_model_may_be_dropped_as_the_state_goes (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *group = fixture_build (f, "g[a]");
  GListModel *model = NULL;

  g_object_weak_ref (G_OBJECT (group), drop_model, &model);
  model = game_state_observe_children (group);
  g_object_unref (group);
  g_assert_null (model);
  g_assert_false (fixture_is_alive (f, "g"));
}

static void
test_model_survives_the_disposal_of_a_running_state (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a]");
  g_autoptr (GListModel) model = observe (f);

  g_object_run_dispose (G_OBJECT (f->root));
  fixture_add (f, f->root, "b");
  assert_trace (f, "@1-0+1=ab +b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("children", test_lists_the_children_in_order);
  add_test ("children", test_plain_state_has_none);
  add_test ("children", test_reports_an_addition_before_the_entry);
  add_test ("children", test_reports_a_removal_after_the_exit);
  add_test ("children", test_reports_a_machines_children_too);
  add_test ("children", test_reports_remove_all);
  add_test ("children", test_positions_ignore_earlier_removals);
  add_test ("children", test_is_right_in_the_middle_of_a_tick);
  add_test ("children", test_may_begin_in_the_middle_of_a_tick);
  add_test ("children", test_every_observer_is_told);
  add_test ("children", test_released_model_is_finalized);
  add_test ("children", test_handler_may_remove_what_was_added);
  add_test ("children", test_model_may_outlive_the_callers_reference);
  add_test ("children", test_reading_in_a_hook_does_not_disturb_a_walk);
  add_test ("children", test_model_may_be_dropped_as_the_state_goes);
  add_test ("children", test_model_survives_the_disposal_of_a_running_state);

  return g_test_run ();
}
