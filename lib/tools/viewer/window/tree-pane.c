/* The states that exist at the cursor, with the values that they keep. One is open while it is active, unless the user has said. */

#include "panes.h"

#define INDENT 14
#define MARGIN 8

typedef struct
{
  ViewerState *state;
  guint level;
  gboolean is_open;
  const char *value; /* in a row that is for one of the state's kept properties */
} Row;

struct _ViewerTreePane
{
  ViewerPane parent_instance;

  GArray *rows;
  GHashTable *chosen; /* for a state that the user has opened or closed, which */
};

G_DEFINE_FINAL_TYPE (ViewerTreePane, viewer_tree_pane, VIEWER_TYPE_PANE)

static gboolean
can_open (const ViewerState *state)
{
  return state->first_child || state->kept;
}

static void
add_values (ViewerTreePane *self, ViewerSession *session, ViewerState *state, guint level)
{
  for (GSList *link = state->kept; link; link = link->next)
    {
      Row row = { state, level };

      row.value = viewer_recording_get_value (session->recording, link->data, session->position);
      if (row.value)
        g_array_append_val (self->rows, row);
    }
}

static void
add_rows (ViewerTreePane *self, ViewerSession *session, const ViewerState *parent, guint level)
{
  ViewerState *to_selected = viewer_state_get_child_toward (parent, session->selected);

  VIEWER_FOR_EACH_CHILD (state, parent)
    {
      ViewerStatus status =
          can_open (state) ? viewer_state_get_status (state, session->position) : 0;
      gboolean is_only_root = level == 0 && parent->first_child == parent->last_child;
      Row row = { state, level, (status & VIEWER_ACTIVE) || is_only_root };
      gpointer chosen;

      if (!viewer_state_is_present (state, session->position) && state != to_selected)
        continue;

      if (state == to_selected && state != session->selected)
        row.is_open = TRUE;
      else if (g_hash_table_lookup_extended (self->chosen, state, NULL, &chosen))
        row.is_open = chosen != NULL;

      g_array_append_val (self->rows, row);
      if (!row.is_open)
        continue;

      add_values (self, session, state, level + 1);
      add_rows (self, session, state, level + 1);
    }
}

static Row *
get_row (ViewerTreePane *self, guint index)
{
  return index < self->rows->len ? &g_array_index (self->rows, Row, index) : NULL;
}

/* -1 if none is. */
static int
find_selected (ViewerTreePane *self, ViewerSession *session)
{
  int index = (int) self->rows->len - 1;

  while (index >= 0 &&
         (get_row (self, index)->state != session->selected || get_row (self, index)->value))
    index--;

  return index;
}

static char *
dup_standing (ViewerSession *session, const ViewerState *state)
{
  ViewerMark status = viewer_history_at (&state->status, session->position);
  guint n_agents = viewer_history_at (&state->agents, session->position).value;
  guint since = status.value & (VIEWER_SUSPENDED | VIEWER_COMPLETE)
                    ? status.position
                    : viewer_history_at (&state->entries, session->position).position;
  g_autofree char *duration = NULL;

  if (!(status.value & VIEWER_ACTIVE))
    return g_strdup (status.value ? "" : "not in the tree");
  if (state->crowd)
    return g_strdup_printf (n_agents == 1 ? "%'u agent" : "%'u agents", n_agents);

  duration =
      viewer_dup_duration (session->time - viewer_recording_get_time (session->recording, since));

  return g_strconcat (status.value & VIEWER_SUSPENDED  ? "suspended "
                      : status.value & VIEWER_COMPLETE ? "complete "
                                                       : "",
                      duration, NULL);
}

static char *
dup_description (ViewerSession *session, const ViewerState *state)
{
  g_autofree char *path = viewer_state_dup_path (state);
  g_autofree char *standing = dup_standing (session, state);

  return g_strdup_printf ("%s\n%s, %s", path, state->class_name, *standing ? standing : "inactive");
}

static void
viewer_tree_pane_update (ViewerPane *pane, ViewerChange changes)
{
  ViewerTreePane *self = VIEWER_TREE_PANE (pane);
  ViewerView view = viewer_pane_get_view (pane);
  int before = find_selected (self, view.session);
  int after;

  if (changes & VIEWER_CHANGE_RECORDING)
    g_hash_table_remove_all (self->chosen);

  g_array_set_size (self->rows, 0);
  add_rows (self, view.session, &view.session->recording->forest, 0);
  viewer_pane_set_content_size (pane, 0, (double) self->rows->len * view.row_height);
  after = find_selected (self, view.session);

  /* The selected row stays where it is, while those above it come and go. */
  if (before >= 0 && after != before)
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (pane)),
                              view.y + (double) (after - before) * view.row_height);

  if (changes & VIEWER_CHANGE_SELECTION && after >= 0)
    {
      g_autofree char *description = dup_description (view.session, view.session->selected);
      guint n_shown = 1;

      while (n_shown < 8 && get_row (self, after + n_shown) &&
             get_row (self, after + n_shown)->level > get_row (self, after)->level)
        n_shown++;

      viewer_pane_reveal (pane, GTK_ORIENTATION_VERTICAL, (double) after * view.row_height,
                          (double) (after + n_shown) * view.row_height);
      viewer_pane_describe (pane, description);
    }
}

static double
get_indent (const Row *row)
{
  return MARGIN + row->level * INDENT;
}

static void
paint_row (const ViewerView *view, const Row *row, double y)
{
  ViewerPainter *p = view->painter;
  ViewerStatus status = viewer_state_get_status (row->state, view->session->position);
  g_autofree char *standing = dup_standing (view->session, row->state);
  gboolean is_active = (status & VIEWER_ACTIVE) != 0;
  GdkRGBA muted = viewer_ink (p, VIEWER_INK_TEXT, VIEWER_MUTED);
  GdkRGBA lit = is_active ? viewer_ink (p, viewer_status_get_ink (status), 1) : muted;
  double x = get_indent (row);
  double right = view->width - MARGIN;
  int height = view->row_height;

  if (row->value)
    {
      viewer_paint_text (p, viewer_rect (x + INDENT, y, right - x - INDENT, height), row->value,
                         VIEWER_TEXT_ITALIC, viewer_ink (p, VIEWER_INK_ACCENT, 1));
      return;
    }

  if (row->state == view->session->selected)
    viewer_paint_rect (p, viewer_rect (0, y, view->width, height),
                       viewer_ink (p, VIEWER_INK_ACCENT, 0.22f));
  if (can_open (row->state))
    viewer_paint_text (p, viewer_rect (x, y, INDENT, height), row->is_open ? "▾" : "▸", 0, muted);

  x += INDENT;
  viewer_paint_text (p, viewer_rect (x, y, INDENT, height),
                     !is_active                  ? "○"
                     : status & VIEWER_SUSPENDED ? "◐"
                                                 : "●",
                     VIEWER_TEXT_SMALL, lit);

  x += INDENT;
  right -= viewer_paint_text (p, viewer_rect (x + 40, y, right - x - 40, height), standing,
                              VIEWER_TEXT_SMALL | VIEWER_TEXT_RIGHT, lit);
  viewer_paint_text (p, viewer_rect (x, y, right - x - 4, height), row->state->name, 0,
                     is_active ? viewer_ink (p, VIEWER_INK_TEXT, 1) : muted);
}

static void
viewer_tree_pane_paint (ViewerPane *pane, const ViewerView *view)
{
  ViewerTreePane *self = VIEWER_TREE_PANE (pane);
  guint end = MIN (viewer_view_get_row (view, view->height) + 1, self->rows->len);

  for (guint i = viewer_view_get_row (view, 0); i < end; i++)
    paint_row (view, get_row (self, i), viewer_view_get_top (view, i));
}

static void
toggle (ViewerTreePane *self, Row row)
{
  ViewerSession *session = viewer_pane_get_view (self).session;

  g_hash_table_insert (self->chosen, row.state, GINT_TO_POINTER (!row.is_open));
  if (row.is_open && viewer_state_holds (row.state, session->selected))
    viewer_session_select (session, row.state);

  viewer_pane_refresh (self);
}

static void
viewer_tree_pane_press (ViewerPane *pane, double x, double y, int n_presses)
{
  ViewerView view = viewer_pane_get_view (pane);
  Row *row = get_row (VIEWER_TREE_PANE (pane), viewer_view_get_row (&view, y));

  if (row && !row->value && can_open (row->state) && ABS (x - get_indent (row) - 4) < INDENT)
    toggle (VIEWER_TREE_PANE (pane), *row);
  else if (n_presses == 1)
    viewer_session_select (view.session, row ? row->state : NULL);
}

static void
viewer_tree_pane_move (ViewerPane *pane, int n_rows)
{
  ViewerTreePane *self = VIEWER_TREE_PANE (pane);
  ViewerSession *session = viewer_pane_get_view (pane).session;
  int index = find_selected (self, session) + n_rows;

  while (n_rows > 0 && get_row (self, index) && get_row (self, index)->value)
    index++;

  if (self->rows->len > 0)
    viewer_session_select (session,
                           get_row (self, CLAMP (index, 0, (int) self->rows->len - 1))->state);
}

static void
viewer_tree_pane_activate (ViewerPane *pane)
{
  ViewerTreePane *self = VIEWER_TREE_PANE (pane);
  int index = find_selected (self, viewer_pane_get_view (pane).session);

  if (index >= 0)
    toggle (self, *get_row (self, index));
}

static char *
viewer_tree_pane_dup_tooltip (ViewerPane *pane, double x, double y)
{
  ViewerView view = viewer_pane_get_view (pane);
  Row *row = get_row (VIEWER_TREE_PANE (pane), viewer_view_get_row (&view, y));

  if (row && row->value)
    return g_strdup (row->value);

  return row ? dup_description (view.session, row->state) : NULL;
}

static void
viewer_tree_pane_finalize (GObject *object)
{
  g_array_unref (VIEWER_TREE_PANE (object)->rows);
  g_hash_table_unref (VIEWER_TREE_PANE (object)->chosen);

  G_OBJECT_CLASS (viewer_tree_pane_parent_class)->finalize (object);
}

static void
viewer_tree_pane_class_init (ViewerTreePaneClass *klass)
{
  ViewerPaneClass *pane_class = VIEWER_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = viewer_tree_pane_finalize;
  pane_class->update = viewer_tree_pane_update;
  pane_class->paint = viewer_tree_pane_paint;
  pane_class->press = viewer_tree_pane_press;
  pane_class->move = viewer_tree_pane_move;
  pane_class->activate = viewer_tree_pane_activate;
  pane_class->dup_tooltip = viewer_tree_pane_dup_tooltip;
}

static void
viewer_tree_pane_init (ViewerTreePane *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->chosen = g_hash_table_new (NULL, NULL);
}
