#include "fixture.h"

typedef void (*InstallFunc) (gpointer owner, gpointer data);

/* The data of a function, which reports when it is used and when it is destroyed. */
typedef struct
{
  Fixture *f;
  char *name;
  gpointer owner;
  InstallFunc install;
  guint n_replacements; /* to make from inside the function */
} Data;

static Data *
data_new (Fixture *f, const char *name)
{
  Data *data = g_new0 (Data, 1);

  data->f = f;
  data->name = g_strdup (name);

  return data;
}

static void
data_free (gpointer pointer)
{
  Data *data = pointer;

  fixture_say (data->f, "%s.destroy", data->name);
  g_free (data->name);
  g_free (data);
}

static void
use (GameState *state, gpointer pointer)
{
  Data *data = pointer;

  for (guint i = 0; i < data->n_replacements; i++)
    data->install (data->owner, data_new (data->f, i == 0 ? "second" : "third"));
  fixture_say (data->f, "%s", data->name);
}

static void
use_in_run (GameState *state, double delta, gpointer data)
{
  use (state, data);
}

static void
use_in_draw (GameState *state, GObject *canvas, gpointer data)
{
  use (state, data);
}

static gboolean
use_in_event (GameState *state, const char *event, GVariant *payload, gpointer data)
{
  use (state, data);
  return TRUE;
}

static gboolean
use_in_guard (GameState *state, gpointer data)
{
  use (state, data);
  return TRUE;
}

static void
install_enter (gpointer owner, gpointer data)
{
  game_callback_state_set_enter_func (owner, use, data, data_free);
}

static void
install_run (gpointer owner, gpointer data)
{
  game_callback_state_set_run_func (owner, use_in_run, data, data_free);
}

static void
install_exit (gpointer owner, gpointer data)
{
  game_callback_state_set_exit_func (owner, use, data, data_free);
}

static void
install_event (gpointer owner, gpointer data)
{
  game_callback_state_set_event_func (owner, use_in_event, data, data_free);
}

static void
install_draw (gpointer owner, gpointer data)
{
  game_callback_state_set_draw_func (owner, use_in_draw, data, data_free);
}

static void
install_draw_after (gpointer owner, gpointer data)
{
  game_callback_state_set_draw_after_func (owner, use_in_draw, data, data_free);
}

static void
install_completed (gpointer owner, gpointer data)
{
  game_callback_state_set_completed_func (owner, use, data, data_free);
}

static void
install_suspend (gpointer owner, gpointer data)
{
  game_callback_state_set_suspend_func (owner, use, data, data_free);
}

static void
install_resume (gpointer owner, gpointer data)
{
  game_callback_state_set_resume_func (owner, use, data, data_free);
}

static void
install_guard (gpointer owner, gpointer data)
{
  game_transition_set_guard (owner, use_in_guard, data, data_free);
}

static void
install_action (gpointer owner, gpointer data)
{
  game_transition_set_action (owner, use, data, data_free);
}

static const InstallFunc installers[] = {
  install_enter,  install_run,        install_exit,      install_event,
  install_draw,   install_draw_after, install_completed, install_suspend,
  install_resume, install_guard,      install_action,
};

/* Calls each kind of function exactly once. */
#define USE_ALL "start; tick; draw; send go; push cover; pop; /a.complete; stop"

/* Gives the state "a", or a transition from it, its function "first". */
static Data *
install_first (Fixture *f, InstallFunc install)
{
  Data *data = data_new (f, "first");

  data->install = install;
  data->owner = game_machine_add (f->machine, "a", game_callback_state_new ());
  game_machine_add (f->machine, "cover", game_callback_state_new ());
  if (install == install_guard || install == install_action)
    data->owner = game_machine_on_event (f->machine, "a", NULL, "go");
  install (data->owner, data);

  return data;
}

static void
test_destroyed_with_its_owner (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (installers); i++)
    {
      g_autoptr (Fixture) f = fixture_new ("{}");

      install_first (f, installers[i]);
      fixture_do (f, USE_ALL "; /a.remove");
      assert_trace (f, "first first.destroy");
    }
}

static void
test_destroyed_when_replaced (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (installers); i++)
    {
      g_autoptr (Fixture) f = fixture_new ("{}");

      installers[i](install_first (f, installers[i])->owner, data_new (f, "second"));
      assert_trace (f, "first.destroy");

      fixture_do (f, USE_ALL "; /a.remove");
      assert_trace (f, "second second.destroy");
    }
}

static void
test_outlives_the_call_that_replaces_it (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (installers); i++)
    {
      g_autoptr (Fixture) f = fixture_new ("{}");

      install_first (f, installers[i])->n_replacements = 1;
      fixture_do (f, USE_ALL);
      assert_trace (f, "first first.destroy");

      fixture_do (f, USE_ALL "; /a.remove");
      assert_trace (f, "second second.destroy");
    }
}

static void
test_outlives_the_call_that_replaces_it_twice (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (installers); i++)
    {
      g_autoptr (Fixture) f = fixture_new ("{}");

      install_first (f, installers[i])->n_replacements = 2;
      fixture_do (f, USE_ALL);
      /* The second never ran, so it may go at any time. */
      g_assert_cmpuint (g_string_replace (f->trace, "second.destroy ", "", 0) +
                            g_string_replace (f->trace, " second.destroy", "", 0),
                        ==, 1);
      assert_trace (f, "first first.destroy");

      fixture_do (f, USE_ALL "; /a.remove");
      assert_trace (f, "third third.destroy");
    }
}

static void
test_each_function_stands_for_its_hook (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *a = game_machine_add (f->machine, "a", game_callback_state_new ());

  fixture_add (f, f->root, "b");
  fixture_hide (f, HOOK_DRAW_AFTER);
  install_resume (a, data_new (f, "resume"));
  install_draw_after (a, data_new (f, "draw_after"));
  install_completed (a, data_new (f, "completed"));
  install_draw (a, data_new (f, "draw"));
  install_suspend (a, data_new (f, "suspend"));

  fixture_do (f, "start; push b; draw; pop; /a.complete");
  assert_trace (f, "suspend +b draw draw_after b.draw -b resume completed");
}

static void
test_destroyed_with_a_state_that_is_still_held (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (installers); i++)
    {
      g_autoptr (Fixture) f = fixture_new ("{}");
      g_autoptr (GObject) owner = g_object_ref (install_first (f, installers[i])->owner);

      game_state_destroy (f->root);
      assert_trace (f, "first.destroy");
    }
}

static void
test_null_clears_a_function (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  Data *data = install_first (f, install_run);

  game_callback_state_set_run_func (data->owner, NULL, NULL, NULL);
  fixture_do (f, USE_ALL);
  assert_trace (f, "first.destroy");
}

static void
test_null_clears_a_guard (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  GameTransition *transition = game_machine_on_event (f->machine, "a", "b", "go");

  fixture_set_guard (f, transition, "refuse?");
  game_transition_set_guard (transition, NULL, NULL, NULL);
  game_state_send (f->root, "go", NULL);
  assert_trace (f, "-a +b");
}

static void
test_condition_is_destroyed_with_its_transition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  game_machine_on_condition (f->machine, "a", "b", use_in_guard, data_new (f, "condition"),
                             data_free);
  fixture_do (f, "tick; b.remove");
  assert_trace (f, "a.run condition -a +b -b +a condition.destroy");
}

static void
test_condition_that_is_refused_is_destroyed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  expect_critical ("*missing*");
  game_machine_on_condition (f->machine, "a", "missing", use_in_guard, data_new (f, "condition"),
                             data_free);
  assert_trace (f, "condition.destroy");
}

static void
go_to_b (gpointer data)
{
  Fixture *f = data;

  game_state_go_to (f->root, "b");
}

static void
test_destroy_notify_may_make_requests (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, doomed}");

  game_transition_set_action (game_machine_declare (f->machine, "a", "doomed"), NULL, f, go_to_b);
  game_machine_remove (f->machine, state_of (f, "doomed"));
  assert_trace (f, "-a +b");
}

static void
say_enter (GameState *state, gpointer f)
{
  fixture_say (f, "+%s", game_state_get_name (state));
}

static void
say_run (GameState *state, double delta, gpointer f)
{
  fixture_say (f, "run:%g", delta);
}

static void
say_exit (GameState *state, gpointer f)
{
  fixture_say (f, "-%s", game_state_get_name (state));
}

static void
say_canvas (GameState *state, GObject *canvas, gpointer f)
{
  fixture_say (f, "%s", canvas != NULL ? G_OBJECT_TYPE_NAME (canvas) : "none");
}

static gboolean
take_seven (GameState *state, const char *event, GVariant *data, gpointer f)
{
  fixture_say (f, "%s", event);

  return data != NULL && g_variant_get_int32 (data) == 7;
}

static void
test_new_with_funcs_sets_three (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");

  game_machine_add (f->machine, "a",
                    game_callback_state_new_with_funcs (say_enter, say_run, say_exit, f));
  fixture_do (f, "start; tick; draw; send go; stop");
  assert_trace (f, "+a run:0.025 -a");
}

static void
test_new_with_funcs_takes_null (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");

  game_machine_add (f->machine, "a", game_callback_state_new_with_funcs (NULL, NULL, say_exit, f));
  fixture_do (f, "start; tick; draw; send go; stop");
  assert_trace (f, "-a");
}

static void
test_draw_func_gets_the_canvas (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");
  g_autoptr (GMenu) canvas = g_menu_new ();

  game_callback_state_set_draw_func (game_machine_add (f->machine, "a", game_callback_state_new ()),
                                     say_canvas, f, NULL);
  game_state_draw (f->root, canvas);
  game_state_draw (f->root, NULL);
  assert_trace (f, "GMenu none");
}

static void
test_event_func_gets_the_data_and_decides (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");

  game_callback_state_set_event_func (
      game_machine_add (f->machine, "a", game_callback_state_new ()), take_seven, f, NULL);
  g_assert_true (game_state_send (f->root, "seven", g_variant_new_int32 (7)));
  g_assert_false (game_state_send (f->root, "nothing", NULL));
  assert_trace (f, "seven nothing");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("closures", test_destroyed_with_its_owner);
  add_test ("closures", test_destroyed_when_replaced);
  add_test ("closures", test_outlives_the_call_that_replaces_it);
  add_test ("closures", test_outlives_the_call_that_replaces_it_twice);
  add_test ("closures", test_each_function_stands_for_its_hook);
  add_test ("closures", test_destroyed_with_a_state_that_is_still_held);
  add_test ("closures", test_null_clears_a_function);
  add_test ("closures", test_null_clears_a_guard);
  add_test ("closures", test_condition_is_destroyed_with_its_transition);
  add_test ("closures", test_condition_that_is_refused_is_destroyed);
  add_test ("closures", test_destroy_notify_may_make_requests);
  add_test ("closures", test_new_with_funcs_sets_three);
  add_test ("closures", test_new_with_funcs_takes_null);
  add_test ("closures", test_draw_func_gets_the_canvas);
  add_test ("closures", test_event_func_gets_the_data_and_decides);

  return g_test_run ();
}
