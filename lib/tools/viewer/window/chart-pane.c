/* The chart of the selected machine. It is laid out again only when the machine gains something. */

#include "figure.h"
#include "panes.h"

#define MARGIN 16
#define MIN_SCALE 0.6  /* below which it scrolls */
#define MAX_SECONDS 15 /* for Graphviz */

struct _ViewerChartPane
{
  ViewerPane parent_instance;

  ViewerState *machine;
  guint n_edits; /* of the recording, when it was last looked at */

  ViewerChart *chart;
  GPtrArray *layouts; /* of that chart, or else */
  char *message;

  ViewerChart *coming;       /* with Graphviz */
  GCancellable *cancellable; /* likewise */
  char *source;              /* that was last given to it */
  guint n_seconds;           /* that it has worked */
  guint counter;             /* the source that counts those */
};

typedef struct
{
  const ViewerLayout *layout;
  double scale;
  double x, y; /* of its origin, in the widget */
} Placement;

G_DEFINE_FINAL_TYPE (ViewerChartPane, viewer_chart_pane, VIEWER_TYPE_PANE)

/* With the layout that suits the shape of the pane. */
static Placement
place (ViewerChartPane *self, const ViewerView *view)
{
  Placement best = { 0 };

  for (guint i = 0; self->layouts && i < self->layouts->len; i++)
    {
      const ViewerLayout *layout = self->layouts->pdata[i];
      double scale = MIN (1, MIN ((view->width - 2 * MARGIN) / MAX (layout->width, 1),
                                  (view->height - 2 * MARGIN) / MAX (layout->height, 1)));

      if (!best.layout || scale > best.scale)
        best = (Placement){ layout, scale };
    }

  if (best.layout)
    {
      best.scale = MAX (best.scale, MIN_SCALE);
      best.x = (int) MAX ((view->width - best.layout->width * best.scale) / 2, MARGIN) - view->x;
      best.y = (int) MAX ((view->height - best.layout->height * best.scale) / 2, MARGIN) - view->y;
    }

  return best;
}

static void
abandon_layout (ViewerChartPane *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->coming, viewer_chart_free);
  g_clear_handle_id (&self->counter, g_source_remove);
}

static void
clear_chart (ViewerChartPane *self)
{
  g_clear_pointer (&self->chart, viewer_chart_free);
  g_clear_pointer (&self->layouts, g_ptr_array_unref);
  g_clear_pointer (&self->message, g_free);
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer data)
{
  ViewerChartPane *self = data;
  g_autoptr (GError) error = NULL;
  GPtrArray *layouts = viewer_layout_finish (result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  clear_chart (self);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->counter, g_source_remove);
  self->chart = g_steal_pointer (&self->coming);
  self->layouts = layouts;
  self->message = error ? g_strdup (error->message) : NULL;

  viewer_pane_refresh (self);
}

static gboolean
count_second (gpointer data)
{
  VIEWER_CHART_PANE (data)->n_seconds++;
  gtk_widget_queue_draw (data);

  return G_SOURCE_CONTINUE;
}

static void
lay_out (ViewerChartPane *self, ViewerPainter *painter)
{
  g_autoptr (ViewerChart) chart = viewer_chart_new (self->machine);
  g_autofree char *source = NULL;

  if (viewer_layout_can_take (chart))
    {
      viewer_figure_measure (chart, painter);
      source = viewer_layout_dup_source (chart);
    }

  if (self->chart && g_strcmp0 (source, self->source) == 0)
    {
      viewer_chart_free (self->chart);
      self->chart = g_steal_pointer (&chart);
      return;
    }

  g_free (self->source);
  self->source = g_steal_pointer (&source);
  self->coming = g_steal_pointer (&chart);
  self->cancellable = g_cancellable_new ();
  self->n_seconds = 0;
  self->counter = g_timeout_add (1000, count_second, self);
  viewer_layout_async (self->coming, MAX_SECONDS, self->cancellable, on_laid_out, self);
}

static void
viewer_chart_pane_update (ViewerPane *pane, ViewerChange changes)
{
  ViewerChartPane *self = VIEWER_CHART_PANE (pane);
  ViewerView view = viewer_pane_get_view (pane);
  Placement placement;

  if (changes & VIEWER_CHANGE_RECORDING || view.session->charted != self->machine)
    {
      abandon_layout (self);
      clear_chart (self);
      self->machine = view.session->charted;
      self->n_edits = 0;
    }

  if (self->machine && !self->coming && self->n_edits != view.session->recording->n_edits)
    {
      self->n_edits = view.session->recording->n_edits;
      lay_out (self, view.painter);
    }

  placement = place (self, &view);
  if (placement.layout)
    viewer_pane_set_content_size (pane, placement.layout->width * placement.scale + 2 * MARGIN - 1,
                                  placement.layout->height * placement.scale + 2 * MARGIN - 1);
  else
    viewer_pane_set_content_size (pane, 0, 0);

  if (placement.layout)
    viewer_pane_describe (pane, self->machine->name);
  else
    viewer_pane_describe (pane, self->message ? self->message : "");
}

static void
viewer_chart_pane_paint (ViewerPane *pane, const ViewerView *view)
{
  ViewerChartPane *self = VIEWER_CHART_PANE (pane);
  GtkSnapshot *snapshot = view->painter->snapshot;
  Placement placement = place (self, view);

  if (self->coming && self->n_seconds > 0)
    {
      g_autofree char *text = g_strdup_printf (
          "Graphviz is laying out this chart: %u s of at most %d", self->n_seconds, MAX_SECONDS);

      viewer_paint_text (
          view->painter,
          viewer_rect (0, 0, view->width, placement.layout ? view->row_height : view->height), text,
          VIEWER_TEXT_CENTRE, viewer_ink (view->painter, VIEWER_INK_TEXT, VIEWER_MUTED));
    }
  else if (!self->machine || self->message)
    viewer_paint_message (view->painter,
                          self->machine ? self->message : "There is no machine to chart");
  if (!placement.layout)
    return;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT ((float) placement.x, (float) placement.y));
  gtk_snapshot_scale (snapshot, (float) placement.scale, (float) placement.scale);
  viewer_figure_paint (self->chart, placement.layout, view);
  gtk_snapshot_restore (snapshot);
}

static ViewerState *
get_state_at (ViewerChartPane *self, double x, double y)
{
  ViewerView view = viewer_pane_get_view (self);
  Placement placement = place (self, &view);

  for (guint i = 0; placement.layout && i < self->chart->boxes->len; i++)
    {
      const ViewerBox *box = self->chart->boxes->pdata[i];
      graphene_rect_t rect = viewer_figure_get_box (placement.layout, box);
      graphene_point_t point = { (float) ((x - placement.x) / placement.scale),
                                 (float) ((y - placement.y) / placement.scale) };

      if (graphene_rect_contains_point (&rect, &point))
        return box->state;
    }

  return NULL;
}

static void
viewer_chart_pane_press (ViewerPane *pane, double x, double y, int n_presses)
{
  ViewerChartPane *self = VIEWER_CHART_PANE (pane);
  ViewerState *state = get_state_at (self, x, y);

  if (n_presses == 1)
    viewer_session_select (viewer_pane_get_view (pane).session, state ? state : self->machine);
}

static char *
viewer_chart_pane_dup_tooltip (ViewerPane *pane, double x, double y)
{
  ViewerState *state = get_state_at (VIEWER_CHART_PANE (pane), x, y);

  return state ? viewer_state_dup_path (state) : NULL;
}

static void
viewer_chart_pane_dispose (GObject *object)
{
  ViewerChartPane *self = VIEWER_CHART_PANE (object);

  abandon_layout (self);
  clear_chart (self);
  g_clear_pointer (&self->source, g_free);

  G_OBJECT_CLASS (viewer_chart_pane_parent_class)->dispose (object);
}

static void
viewer_chart_pane_class_init (ViewerChartPaneClass *klass)
{
  ViewerPaneClass *pane_class = VIEWER_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = viewer_chart_pane_dispose;
  pane_class->update = viewer_chart_pane_update;
  pane_class->paint = viewer_chart_pane_paint;
  pane_class->press = viewer_chart_pane_press;
  pane_class->dup_tooltip = viewer_chart_pane_dup_tooltip;
}

static void
viewer_chart_pane_init (ViewerChartPane *self)
{
}
