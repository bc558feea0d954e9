/* A lane for each machine that the recording ever had, under a ruler that stays in place. */

#include <math.h>

#include "lanes.h"
#include "panes.h"

#define MARGIN 8
#define MIN_SPAN 100.0 /* microseconds */

struct _ViewerTimelinePane
{
  ViewerPane parent_instance;

  GPtrArray *lanes; /* of states */
  guint n_states;   /* in the recording when they were listed */
  ViewerFilter *trouble;
  double span; /* the time that shows, or 0 for all of it */
  double pointer_x;
};

G_DEFINE_FINAL_TYPE (ViewerTimelinePane, viewer_timeline_pane, VIEWER_TYPE_PANE)

/* A chart that is played does most at its latest moment, which needs some room. */
static double
get_whole_span (const ViewerView *view)
{
  double end = (double) viewer_recording_get_end (view->session->recording);

  return view->session->recording->is_played ? MAX (1.05 * end, G_USEC_PER_SEC)
                                             : MAX (end, MIN_SPAN);
}

static ViewerAxis
get_axis (ViewerTimelinePane *self, const ViewerView *view)
{
  ViewerAxis axis = { view->session->recording, view->painter };

  axis.left = MIN (9 * view->row_height, view->width / 3);
  axis.right = MAX (view->width - 2 * MARGIN, axis.left + 1);
  axis.scale = (axis.right - axis.left) / (self->span > 0 ? self->span : get_whole_span (view));
  axis.start = view->x / axis.scale;

  return axis;
}

/* The ruler has the room of one lane. */
static ViewerState *
get_lane_at (ViewerTimelinePane *self, const ViewerView *view, double y)
{
  guint row = viewer_view_get_row (view, y);

  return y >= view->row_height && row - 1 < self->lanes->len ? self->lanes->pdata[row - 1] : NULL;
}

static void
add_lanes (ViewerTimelinePane *self, const ViewerState *parent)
{
  VIEWER_FOR_EACH_CHILD (state, parent)
    {
      if (viewer_state_is_machine (state) || state->sort == VIEWER_SORT_CROWD)
        g_ptr_array_add (self->lanes, state);
      add_lanes (self, state);
    }
}

static void
measure_content (ViewerTimelinePane *self)
{
  ViewerView view = viewer_pane_get_view (self);
  ViewerAxis axis = get_axis (self, &view);
  double beside = view.width - (axis.right - axis.left);

  viewer_pane_set_content_size (self,
                                self->span > 0 ? get_whole_span (&view) * axis.scale + beside : 0,
                                (self->lanes->len + 1.0) * view.row_height);
}

static void
viewer_timeline_pane_update (ViewerPane *pane, ViewerChange changes)
{
  ViewerTimelinePane *self = VIEWER_TIMELINE_PANE (pane);
  ViewerView view = viewer_pane_get_view (pane);
  const ViewerRecording *recording = view.session->recording;
  gboolean is_new = changes & VIEWER_CHANGE_RECORDING || !self->trouble;
  ViewerAxis axis;
  guint lane;

  if (is_new)
    {
      g_clear_pointer (&self->trouble, viewer_filter_free);
      self->trouble = viewer_filter_new (recording, NULL, "", VIEWER_TONE_WARNING);
      self->span = 0;
    }

  if (is_new || self->n_states != recording->states->len)
    {
      g_ptr_array_set_size (self->lanes, 0);
      add_lanes (self, &recording->forest);
      self->n_states = recording->states->len;
    }

  viewer_filter_update (self->trouble);
  measure_content (self);
  axis = get_axis (self, &view);

  if (changes & VIEWER_CHANGE_CURSOR)
    viewer_pane_reveal (pane, GTK_ORIENTATION_HORIZONTAL,
                        (double) view.session->time * axis.scale - MARGIN,
                        (double) view.session->time * axis.scale + axis.left + 3 * MARGIN);

  if (changes & VIEWER_CHANGE_SELECTION &&
      g_ptr_array_find (self->lanes, viewer_state_get_chart (view.session->selected), &lane))
    viewer_pane_reveal (pane, GTK_ORIENTATION_VERTICAL, (double) lane * view.row_height,
                        (lane + 2.0) * view.row_height);
}

static void
paint_heading (const ViewerView *view, const ViewerAxis *axis, ViewerState *machine, double y)
{
  ViewerPainter *p = view->painter;
  g_autofree char *path = viewer_state_dup_short_path (machine);
  ViewerStatus status = viewer_state_get_status (machine, view->session->position);

  if (machine == viewer_state_get_chart (view->session->selected))
    viewer_paint_rect (p, viewer_rect (0, y, view->width, view->row_height),
                       viewer_ink (p, VIEWER_INK_ACCENT, 0.22f));

  viewer_paint_text (p, viewer_rect (MARGIN, y, axis->left - 2 * MARGIN, view->row_height), path,
                     VIEWER_TEXT_KEEP_END | VIEWER_TEXT_RIGHT,
                     viewer_ink (p, VIEWER_INK_TEXT, status & VIEWER_ACTIVE ? 1 : 0.5f));
}

static void
viewer_timeline_pane_paint (ViewerPane *pane, const ViewerView *view)
{
  ViewerTimelinePane *self = VIEWER_TIMELINE_PANE (pane);
  ViewerPainter *p = view->painter;
  ViewerAxis axis = get_axis (self, view);
  int ruler = view->row_height;
  graphene_rect_t below_ruler = viewer_rect (0, ruler, view->width, MAX (view->height - ruler, 0));
  guint end = MIN (viewer_view_get_row (view, view->height), self->lanes->len);
  double cursor = round (viewer_axis_get_x (&axis, view->session->time));

  viewer_axis_find_columns (&axis);

  gtk_snapshot_push_clip (p->snapshot, &below_ruler);
  for (guint i = viewer_view_get_row (view, 0); i < end; i++)
    {
      paint_heading (view, &axis, self->lanes->pdata[i], viewer_view_get_top (view, i + 1));
      viewer_paint_lane (&axis, self->lanes->pdata[i], viewer_view_get_top (view, i + 1), ruler);
    }
  gtk_snapshot_pop (p->snapshot);

  viewer_paint_ruler (&axis, self->trouble, ruler);
  viewer_paint_rect (p, viewer_rect (0, ruler - 1, view->width, 1),
                     viewer_ink (p, VIEWER_INK_TEXT, VIEWER_FAINT));
  viewer_paint_text (p, viewer_rect (MARGIN, 0, axis.left - 2 * MARGIN, ruler - 3),
                     viewer_recording_uses_clock (axis.recording) ? "the tree’s clock"
                                                                  : "real time",
                     VIEWER_TEXT_SMALL | VIEWER_TEXT_ITALIC | VIEWER_TEXT_RIGHT,
                     viewer_ink (p, VIEWER_INK_TEXT, VIEWER_MUTED));

  if (cursor >= axis.left - 1 && cursor < view->width)
    {
      GdkRGBA accent = viewer_ink (p, VIEWER_INK_ACCENT, 1);

      viewer_paint_rect (p, viewer_rect (cursor - 1, 2, 2, view->height), accent);
      viewer_paint_rounded (p, viewer_rect (cursor - 5, 2, 10, 12), 3, accent);
    }

  g_array_unref (axis.columns);
}

/* The time at @x stays there. */
static void
zoom_about (ViewerTimelinePane *self, double factor, double x)
{
  ViewerView view = viewer_pane_get_view (self);
  ViewerAxis axis = get_axis (self, &view);
  double offset = CLAMP (x, axis.left, axis.right) - axis.left;
  double time = axis.start + offset / axis.scale;
  double span = (axis.right - axis.left) / axis.scale;
  double whole = get_whole_span (&view);

  /* Further in, a double would no longer tell one pixel from the next. */
  self->span = span < whole * factor ? MAX (span / factor, MAX (MIN_SPAN, whole / 1e9)) : 0;
  measure_content (self);

  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self)),
                            time * get_axis (self, &view).scale - offset);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
viewer_timeline_pane_zoom (ViewerTimelinePane *self, double factor)
{
  ViewerView view = viewer_pane_get_view (self);
  ViewerAxis axis = get_axis (self, &view);

  zoom_about (self, factor, viewer_axis_get_x (&axis, view.session->time));
}

void
viewer_timeline_pane_pan (ViewerTimelinePane *self, double fraction)
{
  ViewerView view = viewer_pane_get_view (self);

  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self)),
                            view.x + fraction * view.width);
}

static gboolean
on_scroll (ViewerTimelinePane *self, double dx, double dy, GtkEventController *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (
                          GTK_EVENT_CONTROLLER_SCROLL (controller)) == GDK_SCROLL_UNIT_WHEEL;

  if (!(gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;

  zoom_about (self, pow (is_wheel ? 1.4 : 1.01, -dy), self->pointer_x);
  return GDK_EVENT_STOP;
}

static void
on_motion (ViewerTimelinePane *self, double x)
{
  self->pointer_x = x;
}

static void
viewer_timeline_pane_drag (ViewerPane *pane, double start_x, double x)
{
  ViewerView view = viewer_pane_get_view (pane);
  ViewerAxis axis = get_axis (VIEWER_TIMELINE_PANE (pane), &view);

  if (start_x >= axis.left - MARGIN)
    viewer_session_set_time (view.session, viewer_axis_get_time (&axis, x));
}

static void
viewer_timeline_pane_press (ViewerPane *pane, double x, double y, int n_presses)
{
  ViewerTimelinePane *self = VIEWER_TIMELINE_PANE (pane);
  ViewerView view = viewer_pane_get_view (pane);

  if (x < get_axis (self, &view).left - MARGIN || n_presses == 2)
    viewer_session_select (view.session, get_lane_at (self, &view, y));
  else
    viewer_timeline_pane_drag (pane, x, x);
}

static void
viewer_timeline_pane_move (ViewerPane *pane, int n_rows)
{
  GPtrArray *lanes = VIEWER_TIMELINE_PANE (pane)->lanes;
  ViewerSession *session = viewer_pane_get_view (pane).session;
  guint lane = 0;

  if (g_ptr_array_find (lanes, viewer_state_get_chart (session->selected), &lane))
    lane = CLAMP ((int) lane + n_rows, 0, (int) lanes->len - 1);
  if (lanes->len > 0)
    viewer_session_select (session, lanes->pdata[lane]);
}

static char *
viewer_timeline_pane_dup_tooltip (ViewerPane *pane, double x, double y)
{
  ViewerView view = viewer_pane_get_view (pane);
  ViewerAxis axis = get_axis (VIEWER_TIMELINE_PANE (pane), &view);
  ViewerState *state = get_lane_at (VIEWER_TIMELINE_PANE (pane), &view, y);
  guint position = viewer_recording_find_time (axis.recording, viewer_axis_get_time (&axis, x));

  if (state && x >= axis.left)
    state = viewer_recording_get_state (axis.recording,
                                        viewer_history_at (&state->current, position).value);

  return state ? viewer_state_dup_path (state) : NULL;
}

static void
viewer_timeline_pane_finalize (GObject *object)
{
  g_clear_pointer (&VIEWER_TIMELINE_PANE (object)->trouble, viewer_filter_free);
  g_ptr_array_unref (VIEWER_TIMELINE_PANE (object)->lanes);

  G_OBJECT_CLASS (viewer_timeline_pane_parent_class)->finalize (object);
}

static void
viewer_timeline_pane_class_init (ViewerTimelinePaneClass *klass)
{
  ViewerPaneClass *pane_class = VIEWER_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = viewer_timeline_pane_finalize;
  pane_class->update = viewer_timeline_pane_update;
  pane_class->paint = viewer_timeline_pane_paint;
  pane_class->press = viewer_timeline_pane_press;
  pane_class->drag = viewer_timeline_pane_drag;
  pane_class->move = viewer_timeline_pane_move;
  pane_class->dup_tooltip = viewer_timeline_pane_dup_tooltip;
}

static void
viewer_timeline_pane_init (ViewerTimelinePane *self)
{
  self->lanes = g_ptr_array_new ();

  viewer_pane_add_controller (self, gtk_event_controller_motion_new (), "motion",
                              G_CALLBACK (on_motion));
  viewer_pane_add_controller (
      self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
      G_CALLBACK (on_scroll));
}
