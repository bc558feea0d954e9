/* The steps that pass the session's filter. Those after the cursor are pale. */

#include "panes.h"

#define MARGIN 8

struct _ViewerStepsPane
{
  ViewerPane parent_instance;
};

G_DEFINE_FINAL_TYPE (ViewerStepsPane, viewer_steps_pane, VIEWER_TYPE_PANE)

static char *
dup_detail (const ViewerStep *step)
{
  g_autofree char *summary =
      step->transition ? viewer_transition_dup_summary (step->transition) : NULL;

  return summary ? g_strchomp (g_strconcat (summary, "  ", step->detail, NULL))
                 : g_strdup (step->detail);
}

static char *
dup_description (const ViewerRecording *recording, guint position)
{
  const ViewerStep *step = viewer_recording_get_step (recording, position);
  g_autofree char *path = viewer_state_dup_path (step->state);
  g_autofree char *detail = dup_detail (step);

  return g_strchomp (g_strdup_printf ("Tick %" G_GUINT64_FORMAT ": %s %s\n%s",
                                      viewer_recording_get_tick (recording, position, 0),
                                      step->kind, path, detail));
}

/* 0 where there is no row. */
static guint
get_position_at (const ViewerView *view, double y)
{
  ViewerFilter *filter = view->session->filter;
  guint row = viewer_view_get_row (view, y);

  return row < filter->positions->len ? viewer_filter_get_position (filter, row) : 0;
}

static void
viewer_steps_pane_update (ViewerPane *pane, ViewerChange changes)
{
  ViewerView view = viewer_pane_get_view (pane);
  ViewerSession *session = view.session;
  double bottom =
      (double) viewer_filter_count (session->filter, session->position) * view.row_height;
  double context = MIN (3 * view.row_height, view.height / 3);

  viewer_pane_set_content_size (pane, 0,
                                (double) session->filter->positions->len * view.row_height);

  if (changes & (VIEWER_CHANGE_CURSOR | VIEWER_CHANGE_FILTER))
    viewer_pane_reveal (pane, GTK_ORIENTATION_VERTICAL, bottom - view.row_height - context,
                        bottom + context);

  if (changes & VIEWER_CHANGE_CURSOR && session->position > 0 && !session->follows)
    {
      g_autofree char *description = dup_description (session->recording, session->position);

      viewer_pane_describe (pane, description);
    }
}

static void
paint_row (const ViewerView *view, guint position, double y, gboolean is_current,
           gboolean shows_time)
{
  ViewerPainter *p = view->painter;
  const ViewerRecording *recording = view->session->recording;
  const ViewerStep *step = viewer_recording_get_step (recording, position);
  g_autofree char *path = viewer_state_dup_short_path (step->state);
  g_autofree char *detail = dup_detail (step);
  g_autofree char *time = g_strdup_printf (
      "%.3f", (double) viewer_recording_get_time (recording, position) / G_USEC_PER_SEC);
  float opacity = position > view->session->position ? 0.55f : 1;
  gboolean is_trouble = step->tone >= VIEWER_TONE_WARNING;
  ViewerInk ink = viewer_tone_get_ink (step->tone);
  int height = view->row_height;
  double kind_x = 2.6 * height + MARGIN;
  double path_x = kind_x + 4.2 * height;
  double room = view->width - path_x - MARGIN;
  double wanted = *detail ? viewer_measure_text (p, detail, 0).width + MARGIN : 0;
  int used;

  if (is_current || is_trouble)
    viewer_paint_rect (p, viewer_rect (0, y, view->width, height),
                       is_current ? viewer_ink (p, VIEWER_INK_ACCENT, 0.22f)
                                  : viewer_ink (p, ink, 0.1f * opacity));
  if (is_trouble)
    viewer_paint_rect (p, viewer_rect (0, y, 3, height), viewer_ink (p, ink, opacity));

  if (shows_time)
    viewer_paint_text (p, viewer_rect (4, y, kind_x - MARGIN - 4, height), time,
                       VIEWER_TEXT_SMALL | VIEWER_TEXT_RIGHT,
                       viewer_ink (p, VIEWER_INK_TEXT, VIEWER_MUTED * opacity));
  viewer_paint_text (p, viewer_rect (kind_x, y, path_x - kind_x, height), step->kind,
                     step->tone == VIEWER_TONE_PLAIN  ? 0
                     : step->tone == VIEWER_TONE_IDLE ? VIEWER_TEXT_ITALIC
                                                      : VIEWER_TEXT_BOLD,
                     viewer_ink (p, ink, opacity));

  /* The end of a path says most, and so the detail may have the room of its beginning. */
  used =
      viewer_paint_text (p, viewer_rect (path_x, y, MAX (room - wanted, room * 0.3), height), path,
                         VIEWER_TEXT_KEEP_END,
                         viewer_ink (p, VIEWER_INK_TEXT, (*detail ? VIEWER_MUTED : 1) * opacity));
  viewer_paint_text (p, viewer_rect (path_x + used + MARGIN, y, room - used - MARGIN + 1, height),
                     detail, 0, viewer_ink (p, ink, opacity));
}

static void
viewer_steps_pane_paint (ViewerPane *pane, const ViewerView *view)
{
  ViewerSession *session = view->session;
  guint n_rows = session->filter->positions->len;
  guint end = MIN (viewer_view_get_row (view, view->height) + 1, n_rows);
  guint n_behind = viewer_filter_count (session->filter, session->position);
  double cursor = viewer_view_get_top (view, n_behind);
  gint64 last_time = -1;

  if (n_rows == 0)
    {
      viewer_paint_message (view->painter, "No step matches");
      return;
    }

  for (guint row = viewer_view_get_row (view, 0); row < end; row++)
    {
      guint position = viewer_filter_get_position (session->filter, row);
      gint64 time = viewer_recording_get_time (session->recording, position);

      paint_row (view, position, viewer_view_get_top (view, row), row + 1 == n_behind,
                 time != last_time);
      last_time = time;
    }

  viewer_paint_rect (view->painter, viewer_rect (0, cursor - 1, view->width, 2),
                     viewer_ink (view->painter, VIEWER_INK_ACCENT, 1));
}

/* A source that is a machine would show its own chart, and not the one with the arrow. */
static ViewerState *
get_subject (const ViewerStep *step)
{
  gboolean is_outside = step->transition && !step->transition->is_from_any &&
                        viewer_state_get_chart (step->state) == step->state;

  return is_outside ? viewer_state_get_chart (step->state->parent) : step->state;
}

static void
viewer_steps_pane_activate (ViewerPane *pane)
{
  ViewerSession *session = viewer_pane_get_view (pane).session;
  guint n_behind = viewer_filter_count (session->filter, session->position);
  guint position = n_behind ? viewer_filter_get_position (session->filter, n_behind - 1) : 0;

  if (position)
    viewer_session_select (session,
                           get_subject (viewer_recording_get_step (session->recording, position)));
}

/* The first press may scroll the list, and so the second does not look where it is. */
static void
viewer_steps_pane_press (ViewerPane *pane, double x, double y, int n_presses)
{
  ViewerView view = viewer_pane_get_view (pane);
  guint position = get_position_at (&view, y);

  if (position && n_presses == 2)
    viewer_steps_pane_activate (pane);
  else if (position)
    viewer_session_set_position (view.session, position);
}

static void
viewer_steps_pane_move (ViewerPane *pane, int n_rows)
{
  viewer_session_step (viewer_pane_get_view (pane).session, n_rows);
}

static char *
viewer_steps_pane_dup_tooltip (ViewerPane *pane, double x, double y)
{
  ViewerView view = viewer_pane_get_view (pane);
  guint position = get_position_at (&view, y);

  return position ? dup_description (view.session->recording, position) : NULL;
}

static void
viewer_steps_pane_class_init (ViewerStepsPaneClass *klass)
{
  ViewerPaneClass *pane_class = VIEWER_PANE_CLASS (klass);

  pane_class->update = viewer_steps_pane_update;
  pane_class->paint = viewer_steps_pane_paint;
  pane_class->press = viewer_steps_pane_press;
  pane_class->move = viewer_steps_pane_move;
  pane_class->activate = viewer_steps_pane_activate;
  pane_class->dup_tooltip = viewer_steps_pane_dup_tooltip;
}

static void
viewer_steps_pane_init (ViewerStepsPane *self)
{
}
