#include "desk.h"

#include "panes.h"

struct _ViewerDesk
{
  GtkBox parent_instance;

  ViewerSession *session;
  GtkPaned *rows;
  GtkPaned *tree_split;
  GtkPaned *chart_split;
  ViewerTimelinePane *timeline;
  GtkWidget *tree;
  GtkWidget *steps;
  GtkEditable *search;
  GtkToggleButton *trouble;
  GtkToggleButton *follow;
  GtkWidget *scope;
  GtkLabel *scope_name;
  GtkLabel *chart_title;
  GtkInscription *moment;
};

G_DEFINE_FINAL_TYPE (ViewerDesk, viewer_desk, GTK_TYPE_BOX)

static void
show_moment (ViewerDesk *self)
{
  ViewerSession *session = self->session;
  g_autofree char *text = g_strdup_printf (
      "%.3f s   ·   tick %'" G_GUINT64_FORMAT "   ·   step %'u of %'u",
      (double) session->time / G_USEC_PER_SEC,
      viewer_recording_get_tick (session->recording, session->position, session->time),
      session->position, session->recording->steps->len);

  gtk_inscription_set_text (self->moment, text);
}

static void
on_changed (ViewerDesk *self)
{
  ViewerSession *session = self->session;
  g_autofree char *path = session->charted ? viewer_state_dup_path (session->charted) : NULL;

  show_moment (self);
  gtk_toggle_button_set_active (self->follow, session->follows);
  gtk_label_set_text (self->chart_title, path ? path : "Chart");
  gtk_label_set_text (self->scope_name, session->selected ? session->selected->name : "");
  gtk_widget_set_visible (self->scope, session->selected != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "desk.outward",
                                 path && viewer_state_get_chart (session->charted->parent));
}

static void
on_follow_toggled (ViewerDesk *self)
{
  if (gtk_toggle_button_get_active (self->follow) != self->session->follows)
    viewer_session_set_follows (self->session, !self->session->follows);
}

static void
on_search_changed (ViewerDesk *self)
{
  viewer_session_search (self->session, gtk_editable_get_text (self->search),
                         gtk_toggle_button_get_active (self->trouble));
}

static void
on_search_done (ViewerDesk *self)
{
  on_search_changed (self);
  gtk_widget_grab_focus (self->steps);
}

static void
on_search_stopped (ViewerDesk *self)
{
  gtk_editable_set_text (self->search, "");
  on_search_done (self);
}

/* Actions */

static void
step (ViewerDesk *self, double n_steps)
{
  viewer_session_step (self->session, (int) n_steps);
}

static void
go_to_end (ViewerDesk *self, double side)
{
  if (side < 0)
    viewer_session_set_position (self->session, 0);
  else
    viewer_session_set_follows (self->session, TRUE);
}

static void
zoom (ViewerDesk *self, double factor)
{
  viewer_timeline_pane_zoom (self->timeline, factor);
}

static void
pan (ViewerDesk *self, double fraction)
{
  viewer_timeline_pane_pan (self->timeline, fraction);
}

static void
go_outward (ViewerDesk *self, double unused)
{
  viewer_session_select (self->session, viewer_state_get_chart (self->session->charted->parent));
}

static void
unselect (ViewerDesk *self, double unused)
{
  viewer_session_select (self->session, NULL);
}

static void
find (ViewerDesk *self, double unused)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
toggle_trouble (ViewerDesk *self, double unused)
{
  gtk_toggle_button_set_active (self->trouble, !gtk_toggle_button_get_active (self->trouble));
}

static const struct
{
  const char *name;
  const char *keys;
  void (*perform) (ViewerDesk *self, double amount);
  double amount;
} actions[] = {
  { "desk.back", "Left", step, -1 },
  { "desk.forward", "Right", step, 1 },
  { "desk.first", "Home", go_to_end, -1 },
  { "desk.last", "End", go_to_end, 1 },
  { "desk.zoom-in", "plus|equal|KP_Add", zoom, 2 },
  { "desk.zoom-out", "minus|KP_Subtract", zoom, 0.5 },
  { "desk.zoom-fit", "0|KP_0", zoom, 0 },
  { "desk.pan-left", "<Shift>Left", pan, -0.25 },
  { "desk.pan-right", "<Shift>Right", pan, 0.25 },
  { "desk.outward", "BackSpace", go_outward },
  { "desk.unselect", "Escape", unselect },
  { "desk.find", "<Control>f|slash", find },
  { "desk.trouble", "<Control>t", toggle_trouble },
};

static void
activate (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (actions[i].name, name))
      actions[i].perform (VIEWER_DESK (widget), actions[i].amount);
}

/* The keys are caught before the scrolled windows, which would take several, but not before those
 * widgets that need them. */
static gboolean
on_shortcut (GtkWidget *widget, GVariant *arguments, gpointer name)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  if (GTK_IS_PANED (focus) || (GTK_IS_EDITABLE (focus) && !g_str_equal (name, "desk.trouble")))
    return GDK_EVENT_PROPAGATE;

  return gtk_widget_activate_action (widget, name, NULL);
}

static gboolean
viewer_desk_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (VIEWER_DESK (widget)->tree);
}

static void
viewer_desk_class_init (ViewerDeskClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = viewer_desk_grab_focus;

  g_type_ensure (VIEWER_TYPE_SESSION);
  g_type_ensure (VIEWER_TYPE_TREE_PANE);
  g_type_ensure (VIEWER_TYPE_CHART_PANE);
  g_type_ensure (VIEWER_TYPE_STEPS_PANE);
  g_type_ensure (VIEWER_TYPE_TIMELINE_PANE);

  gtk_widget_class_set_template_from_resource (widget_class, "/gameflow/viewer/desk.ui");
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, session);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, rows);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, tree_split);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, chart_split);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, timeline);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, tree);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, steps);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, search);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, trouble);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, follow);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, scope);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, scope_name);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, chart_title);
  gtk_widget_class_bind_template_child (widget_class, ViewerDesk, moment);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_follow_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_done);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, NULL, activate);
}

static void
viewer_desk_init (ViewerDesk *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (actions[i].keys),
                          gtk_callback_action_new (on_shortcut, (gpointer) actions[i].name, NULL)));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

ViewerSession *
viewer_desk_get_session (ViewerDesk *self)
{
  return self->session;
}

void
viewer_desk_favour_chart (ViewerDesk *self)
{
  gtk_paned_set_position (self->rows, 490);
  gtk_paned_set_position (self->tree_split, 210);
  gtk_paned_set_position (self->chart_split, 720);
}
