/* Clicks real buttons with xdotool. It needs an X server with no window manager, on which a window
 * opens in the top left corner. */

#include "fixture.h"

#include <gtk/gtk.h>

typedef struct
{
  GtkWidget *window;
  GtkWidget *box;
  GSimpleActionGroup *actions;
  gboolean is_painted;
  gboolean is_released;
} Form;

static gboolean
note_release (GtkEventControllerLegacy *controller, GdkEvent *event, Form *form)
{
  form->is_released |= gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE;
  return GDK_EVENT_PROPAGATE;
}

static void
note_paint (Form *form)
{
  form->is_painted = TRUE;
}

static void
form_init (Form *form)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();

  *form = (Form){ gtk_window_new (), gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
                  g_simple_action_group_new () };
  gtk_window_set_child (GTK_WINDOW (form->window), form->box);
  gtk_window_set_decorated (GTK_WINDOW (form->window), FALSE);
  gtk_widget_insert_action_group (form->window, "form", G_ACTION_GROUP (form->actions));

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect (controller, "event", G_CALLBACK (note_release), form);
  gtk_widget_add_controller (form->window, controller);
}

static void
form_show (Form *form)
{
  gtk_window_present (GTK_WINDOW (form->window));
  g_signal_connect_swapped (gtk_widget_get_frame_clock (form->window), "after-paint",
                            G_CALLBACK (note_paint), form);
  while (!form->is_painted)
    g_main_context_iteration (NULL, TRUE);
}

static void
form_clear (Form *form)
{
  gtk_window_destroy (GTK_WINDOW (form->window));
  g_object_unref (form->actions);
}

/* With a @target, that is the action's parameter. */
static GtkWidget *
add_button (Form *form, GameState *state, const char *event, const char *target)
{
  g_autoptr (GAction) action =
      game_state_create_action (state, event, target ? G_VARIANT_TYPE_STRING : NULL);
  g_autofree char *name = g_strconcat ("form.", event, target ? "::" : NULL, target, NULL);
  GtkWidget *button = gtk_button_new_with_label (event);

  g_action_map_add_action (G_ACTION_MAP (form->actions), action);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), name);
  gtk_box_append (GTK_BOX (form->box), button);

  return button;
}

/* Returns once the window has handled the click, whether or not the button took it. */
static void
click (Form *form, GtkWidget *button)
{
  g_autofree char *command = NULL;
  graphene_rect_t bounds;
  graphene_point_t centre;
  int status;

  g_assert_true (gtk_widget_compute_bounds (button, form->window, &bounds));
  graphene_rect_get_center (&bounds, &centre);
  command = g_strdup_printf ("xdotool mousemove %d %d click 1", (int) centre.x, (int) centre.y);
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);

  for (form->is_released = FALSE; !form->is_released;)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_buttons_follow_and_drive_the_machine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{editing, dialog}");
  GtkWidget *save, *ask, *answer;
  Form form;

  fixture_set_action (f, game_machine_on_event (f->machine, "editing", NULL, "save"), "saved");
  game_transition_set_kind (game_machine_on_event (f->machine, "editing", "dialog", "ask"),
                            GAME_TRANSITION_KIND_PUSH);
  game_transition_set_kind (game_machine_on_event (f->machine, "dialog", NULL, "answer"),
                            GAME_TRANSITION_KIND_POP);
  fixture_on (f, "-dialog", "say_event");

  form_init (&form);
  save = add_button (&form, state_of (f, "editing"), "save", NULL);
  ask = add_button (&form, f->root, "ask", NULL);
  answer = add_button (&form, f->root, "answer", "yes");
  game_state_add_setters (state_of (f, "dialog"), ask, "label", "...", NULL);
  form_show (&form);

  g_assert_false (gtk_widget_get_sensitive (answer));
  click (&form, answer);
  click (&form, save);
  click (&form, ask);
  assert_trace (f, "saved editing.suspend +dialog");
  g_assert_cmpstr (gtk_button_get_label (GTK_BUTTON (ask)), ==, "...");

  g_assert_false (gtk_widget_get_sensitive (save));
  for (guint i = 0; i < 3; i++)
    click (&form, save);
  click (&form, answer);
  assert_trace (f, "-dialog event=answer:'yes' editing.resume");
  g_assert_cmpstr (gtk_button_get_label (GTK_BUTTON (ask)), ==, "ask");

  click (&form, save);
  click (&form, ask);
  assert_trace (f, "saved editing.suspend +dialog");

  /* The window goes first, while a setter overrides one of its buttons. */
  form_clear (&form);
}

static void
test_a_setter_puts_back_what_else_it_changed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{rest, label, icon, both}");
  g_autoptr (GtkWidget) custom = g_object_ref_sink (gtk_spinner_new ());
  GtkButton *buttons[] = {
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "go-next", NULL),
    g_object_new (GTK_TYPE_BUTTON, "label", "Go", NULL),
    g_object_new (GTK_TYPE_BUTTON, "child", custom, NULL),
  };
  const char *const tours[] = { "go_to label", "go_to icon", "go_to both",
                                "go_to label; go_to icon", "go_to icon; go_to both; go_to label" };

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    {
      g_object_ref_sink (buttons[i]);
      game_state_add_setters (state_of (f, "label"), buttons[i], "label", "Wait", "hexpand", TRUE,
                              NULL);
      game_state_add_setters (state_of (f, "icon"), buttons[i], "icon-name", "process-stop", NULL);
      game_state_add_setters (state_of (f, "both"), buttons[i], "label", "Hold", "icon-name",
                              "edit-cut", NULL);
    }

  for (guint i = 0; i < G_N_ELEMENTS (tours); i++)
    {
      fixture_do (f, tours[i]);
      fixture_do (f, "go_to rest");
      g_assert_cmpstr (gtk_button_get_icon_name (buttons[0]), ==, "go-next");
      g_assert_cmpstr (gtk_button_get_label (buttons[1]), ==, "Go");
      g_assert_false (gtk_widget_get_hexpand_set (GTK_WIDGET (buttons[1])));
      g_assert_true (gtk_button_get_child (buttons[2]) == custom);
    }

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    g_object_unref (buttons[i]);
}

static void
test_an_outer_setter_that_was_overwritten_applies_again (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{rest, outer{a, inner}}");
  g_autoptr (GtkWidget) custom = g_object_ref_sink (gtk_spinner_new ());
  g_autoptr (GtkButton) button =
      g_object_ref_sink (g_object_new (GTK_TYPE_BUTTON, "child", custom, NULL));

  game_state_add_setters (state_of (f, "outer"), button, "label", "Wait", NULL);
  game_state_add_setters (state_of (f, "inner"), button, "icon-name", "process-stop", NULL);
  fixture_do (f, "go_to outer; go_to outer/inner; go_to outer/a");
  g_assert_cmpstr (gtk_button_get_label (button), ==, "Wait");
  fixture_do (f, "go_to outer/inner; go_to rest");
  g_assert_true (gtk_button_get_child (button) == custom);
}

static void
test_what_the_program_wrote_since_is_not_put_back (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{rest, narrow}");
  g_autoptr (GtkWidget) entry =
      g_object_ref_sink (g_object_new (GTK_TYPE_ENTRY, "text", "abcdef", NULL));

  game_state_add_setters (state_of (f, "narrow"), entry, "max-length", 3, NULL);
  fixture_do (f, "go_to narrow");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "abc");
  fixture_do (f, "go_to rest");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "abcdef");

  fixture_do (f, "go_to narrow");
  gtk_editable_set_text (GTK_EDITABLE (entry), "xy");
  fixture_do (f, "go_to rest");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "xy");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* GTK warns of whatever a bare X server lacks. */
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  gtk_init ();

  add_test ("buttons", test_buttons_follow_and_drive_the_machine);
  add_test ("buttons", test_a_setter_puts_back_what_else_it_changed);
  add_test ("buttons", test_an_outer_setter_that_was_overwritten_applies_again);
  add_test ("buttons", test_what_the_program_wrote_since_is_not_put_back);

  return g_test_run ();
}
