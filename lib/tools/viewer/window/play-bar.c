#include "play-bar.h"

#define N_ROWS (VIEWER_MOVE_REPLY + 1)
#define MAX_HEIGHT 220   /* past which the rows scroll */
#define FIRST_WIDTH 1000 /* of the rows, until they have one */

struct _ViewerPlayBar
{
  GtkBox parent_instance;

  ViewerPlayer *player;
  GArray *moves; /* that are on offer */

  GtkFlowBox *rows[N_ROWS]; /* by the kind of move */
  GtkWidget *titles[N_ROWS];
  GtkButton *wait;
  GtkScrolledWindow *area;
  GtkGrid *grid;
};

G_DEFINE_FINAL_TYPE (ViewerPlayBar, viewer_play_bar, GTK_TYPE_BOX)

/* NULL past the last of that kind. */
static const ViewerMove *
get_move (ViewerPlayBar *self, ViewerMoveKind kind, guint index)
{
  for (guint i = 0; i + index < self->moves->len; i++)
    if (g_array_index (self->moves, ViewerMove, i).kind == kind)
      {
        const ViewerMove *move = &g_array_index (self->moves, ViewerMove, i + index);

        return move->kind == kind ? move : NULL;
      }

  return NULL;
}

/* The move that a widget in a row stands for. */
static const ViewerMove *
get_move_of (ViewerPlayBar *self, GtkWidget *widget)
{
  GtkWidget *cell = gtk_widget_get_ancestor (widget, GTK_TYPE_FLOW_BOX_CHILD);
  ViewerMoveKind kind = 0;

  while (GTK_WIDGET (self->rows[kind]) != gtk_widget_get_parent (cell))
    kind++;

  return get_move (self, kind, gtk_flow_box_child_get_index (GTK_FLOW_BOX_CHILD (cell)));
}

static void
on_clicked (ViewerPlayBar *self, GtkWidget *button)
{
  viewer_player_make (self->player, get_move_of (self, button));
}

static void
on_switched (ViewerPlayBar *self, GParamSpec *pspec, GtkSwitch *toggle)
{
  const ViewerMove *move = get_move_of (self, GTK_WIDGET (toggle));

  if (move->is_on != gtk_switch_get_active (toggle))
    viewer_player_make (self->player, move);
}

/* A button, or a box with a switch; the label comes last in either. */
static GtkWidget *
new_control (ViewerPlayBar *self, ViewerMoveKind kind)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 40, NULL);
  GtkWidget *toggle;
  GtkWidget *control;

  if (kind != VIEWER_MOVE_ANSWER)
    {
      control = g_object_new (GTK_TYPE_BUTTON, "child", label, NULL);
      g_signal_connect_swapped (control, "clicked", G_CALLBACK (on_clicked), self);
      return control;
    }

  toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (toggle, "notify::active", G_CALLBACK (on_switched), self);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), toggle);

  control = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-end", 12, NULL);
  gtk_box_append (GTK_BOX (control), toggle);
  gtk_box_append (GTK_BOX (control), label);

  return control;
}

static GtkWidget *
ensure_control (ViewerPlayBar *self, ViewerMoveKind kind, int index)
{
  GtkFlowBoxChild *cell = gtk_flow_box_get_child_at_index (self->rows[kind], index);

  if (!cell)
    {
      cell = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", new_control (self, kind), "focusable",
                           FALSE, NULL);
      gtk_flow_box_append (self->rows[kind], GTK_WIDGET (cell));
    }

  return gtk_flow_box_child_get_child (cell);
}

/* The controls are kept from one move to the next, and so is the focus. */
static void
show_row (ViewerPlayBar *self, ViewerMoveKind kind)
{
  const ViewerMove *move = get_move (self, kind, 0);
  const ViewerMove *end = &g_array_index (self->moves, ViewerMove, self->moves->len);
  GtkFlowBoxChild *spare;
  int n = 0;

  for (; move && move < end && move->kind == kind; move++)
    {
      GtkWidget *control = ensure_control (self, kind, n++);

      gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (control)), move->label);
      gtk_widget_set_sensitive (control, move->is_possible);
      if (kind == VIEWER_MOVE_ANSWER)
        gtk_switch_set_active (GTK_SWITCH (gtk_widget_get_first_child (control)), move->is_on);
      if (kind == VIEWER_MOVE_REPLY)
        gtk_widget_set_tooltip_text (control, move->subject);
    }

  while ((spare = gtk_flow_box_get_child_at_index (self->rows[kind], n)))
    gtk_flow_box_remove (self->rows[kind], GTK_WIDGET (spare));

  gtk_widget_set_sensitive (self->titles[kind], n > 0);
}

/* Left to itself, a scrolled window would ask for the height that the rows have at their narrowest. */
static void
fit_rows (ViewerPlayBar *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self->area));
  int least_width, height;

  gtk_widget_measure (GTK_WIDGET (self->grid), GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL,
                      NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (self->grid), GTK_ORIENTATION_VERTICAL,
                      MAX (width ? width : FIRST_WIDTH, least_width), NULL, &height, NULL, NULL);
  gtk_scrolled_window_set_min_content_height (self->area, MIN (height, MAX_HEIGHT));
}

void
viewer_play_bar_show (ViewerPlayBar *self, ViewerPlayer *player)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean has_trial = player && player->trial;

  self->player = player;
  g_clear_pointer (&self->moves, g_array_unref);
  gtk_widget_set_visible (widget, has_trial);
  if (!has_trial)
    return;

  self->moves = viewer_trial_list_moves (player->trial);
  for (ViewerMoveKind kind = 0; kind < N_ROWS; kind++)
    show_row (self, kind);
  fit_rows (self);

  gtk_button_set_label (self->wait, get_move (self, VIEWER_MOVE_WAIT, 0)->label);
  gtk_widget_action_set_enabled (widget, "play.wait",
                                 get_move (self, VIEWER_MOVE_WAIT, 0)->is_possible);
  gtk_widget_action_set_enabled (widget, "play.cancel",
                                 get_move (self, VIEWER_MOVE_CANCEL, 0)->is_possible);
  gtk_widget_action_set_enabled (widget, "play.undo", player->moves->len > 0);
  gtk_widget_action_set_enabled (widget, "play.restart", player->moves->len > 0);
}

static void
activate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ViewerPlayer *player = VIEWER_PLAY_BAR (widget)->player;

  if (g_str_equal (action, "play.wait"))
    viewer_player_make (player, &(ViewerMove){ VIEWER_MOVE_WAIT });
  else if (g_str_equal (action, "play.cancel"))
    viewer_player_make (player, &(ViewerMove){ VIEWER_MOVE_CANCEL });
  else
    viewer_player_rewind (player, g_str_equal (action, "play.undo") ? player->moves->len - 1 : 0);
}

static void
viewer_play_bar_finalize (GObject *object)
{
  g_clear_pointer (&VIEWER_PLAY_BAR (object)->moves, g_array_unref);

  G_OBJECT_CLASS (viewer_play_bar_parent_class)->finalize (object);
}

static void
viewer_play_bar_class_init (ViewerPlayBarClass *klass)
{
  static const char *const actions[] = { "play.wait", "play.cancel", "play.undo", "play.restart" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = viewer_play_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, "/gameflow/viewer/play-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, ViewerPlayBar, area);
  gtk_widget_class_bind_template_child (widget_class, ViewerPlayBar, grid);
  gtk_widget_class_bind_template_child (widget_class, ViewerPlayBar, wait);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, activate);
}

static void
viewer_play_bar_init (ViewerPlayBar *self)
{
  static const char *const titles[N_ROWS] = { "Events", "Guards", "Work" };

  gtk_widget_init_template (GTK_WIDGET (self));

  for (int i = 0; i < N_ROWS; i++)
    {
      self->titles[i] = g_object_new (GTK_TYPE_LABEL, "label", titles[i], "xalign", 0.0, "valign",
                                      GTK_ALIGN_START, NULL);
      self->rows[i] = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "max-children-per-line", 30, "hexpand", TRUE, NULL);
      gtk_widget_add_css_class (self->titles[i], "heading");
      gtk_grid_attach (self->grid, self->titles[i], 0, i, 1, 1);
      gtk_grid_attach (self->grid, GTK_WIDGET (self->rows[i]), 1, i, 1, 1);
    }
}
