#include "lanes.h"

#include <math.h>

#include "panes.h"

/* A column with more changes than this is drawn as busy. One change of state takes two. */
#define MAX_MARKS 6
#define MIN_LABEL_SPACING 90

/* An activation of no length is given this much room, and what follows it gives way, up to a point. */
#define INSTANT_WIDTH 7
#define MAX_INSTANTS 6

typedef struct
{
  const ViewerAxis *axis;
  const ViewerHistory *history; /* of the numbers of states */
  double y, height;
  gboolean has_names;
} Track;

static guint
get_column (const ViewerAxis *axis, guint index)
{
  return g_array_index (axis->columns, guint, index);
}

static double
get_column_x (const ViewerAxis *axis, guint index)
{
  return MIN (axis->left + (double) index * VIEWER_COLUMN, axis->right);
}

void
viewer_axis_find_columns (ViewerAxis *self)
{
  guint n_columns = (guint) ceil (MAX (self->right - self->left, 0) / VIEWER_COLUMN);

  self->columns = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i <= n_columns; i++)
    {
      gint64 time = viewer_axis_get_time (self, get_column_x (self, i));
      guint position = viewer_recording_find_time (self->recording, time - (i == 0));

      g_array_append_val (self->columns, position);
    }
}

static void
paint_notches (const ViewerAxis *axis, const ViewerFilter *trouble, int height)
{
  for (guint i = 0; i + 1 < axis->columns->len; i++)
    {
      guint row = viewer_filter_count (trouble, get_column (axis, i));
      guint position =
          row < trouble->positions->len ? viewer_filter_get_position (trouble, row) : 0;

      if (position && position <= get_column (axis, i + 1))
        {
          ViewerTone tone = viewer_recording_get_step (axis->recording, position)->tone;
          double x =
              viewer_axis_get_x (axis, viewer_recording_get_time (axis->recording, position));

          viewer_paint_rect (axis->painter, viewer_rect (round (x) - 1, height - 5, 3, 5),
                             viewer_ink (axis->painter, viewer_tone_get_ink (tone), 1));
        }
    }
}

void
viewer_paint_ruler (const ViewerAxis *axis, const ViewerFilter *trouble, int height)
{
  ViewerPainter *p = axis->painter;
  double least = MAX (MIN_LABEL_SPACING / axis->scale, 1);
  double decade = pow (10, ceil (log10 (least)));
  double interval = decade / (decade / 5 >= least ? 5 : decade / 2 >= least ? 2 : 1);
  int n_decimals = (int) MAX (0, 6 - floor (log10 (interval) + 0.001));

  for (gint64 i = (gint64) ceil (axis->start / interval);; i++)
    {
      double time = (double) i * interval;
      double x = round (axis->left + (time - axis->start) * axis->scale);
      g_autofree char *label = g_strdup_printf ("%.*f s", n_decimals, time / G_USEC_PER_SEC);

      if (x > axis->right)
        break;

      viewer_paint_rect (p, viewer_rect (x, 4, 1, height - 4),
                         viewer_ink (p, VIEWER_INK_TEXT, 0.25f));
      if (x + viewer_measure_text (p, label, VIEWER_TEXT_SMALL).width < axis->right)
        viewer_paint_text (p, viewer_rect (x + 4, 0, MIN_LABEL_SPACING, height - 3), label,
                           VIEWER_TEXT_SMALL, viewer_ink (p, VIEWER_INK_TEXT, VIEWER_MUTED));
    }

  paint_notches (axis, trouble, height);
}

/* The bar of the mark before the @n_marks-th. */
static void
paint_bar (const Track *track, guint n_marks, double left, double right)
{
  ViewerPainter *p = track->axis->painter;
  ViewerMark mark = n_marks ? track->history->marks[n_marks - 1] : (ViewerMark){ 0 };
  ViewerState *state = viewer_recording_get_state (track->axis->recording, mark.value);
  double x = round (left);
  double width = MAX (round (right) - x - 1, 1);
  gboolean is_pale;

  if (!state)
    return;

  is_pale = track->has_names && viewer_state_get_status (state, mark.position) & VIEWER_SUSPENDED;
  viewer_paint_rect (p, viewer_rect (x, track->y, width, track->height),
                     viewer_hue (p, state->rank, is_pale ? 0.35f : 1));
  if (track->has_names && width > 24)
    viewer_paint_text (p, viewer_rect (x + 4, track->y, width - 6, track->height), state->name,
                       VIEWER_TEXT_SMALL | (is_pale ? VIEWER_TEXT_ITALIC : 0),
                       viewer_ink (p, VIEWER_INK_TEXT, is_pale ? VIEWER_MUTED : 1));
}

static gint64
get_mark_time (const Track *track, guint index)
{
  return index < track->history->n_marks
             ? viewer_recording_get_time (track->axis->recording,
                                          track->history->marks[index].position)
             : viewer_recording_get_end (track->axis->recording);
}

/* The state that enters with the mark before the @n_marks-th, if no time passes until the next. */
static ViewerState *
get_instant (const Track *track, guint n_marks)
{
  ViewerMark mark = n_marks ? track->history->marks[n_marks - 1] : (ViewerMark){ 0 };
  ViewerState *state = viewer_recording_get_state (track->axis->recording, mark.value);

  return state && get_mark_time (track, n_marks - 1) == get_mark_time (track, n_marks) &&
                 viewer_history_at (&state->entries, mark.position).position == mark.position
             ? state
             : NULL;
}

/* The activation that ends with the @n_marks-th mark, at @right. Returns where the next begins. */
static double
paint_activation (const Track *track, guint n_marks, double left, double right)
{
  ViewerPainter *p = track->axis->painter;
  ViewerState *instant = get_instant (track, n_marks);
  graphene_rect_t pill = viewer_rect (round (left), track->y, INSTANT_WIDTH - 1, track->height);

  if (!instant || left >= right + MAX_INSTANTS * INSTANT_WIDTH)
    {
      paint_bar (track, n_marks, left, MAX (right, left));
      return MAX (right, left);
    }

  viewer_paint_rounded (p, pill, 3, viewer_hue (p, instant->rank, 1));
  viewer_paint_outline (p, pill, 3, 1, viewer_ink (p, VIEWER_INK_TEXT, 0.8f));

  return left + INSTANT_WIDTH;
}

/* No zoom would part changes that are all at one moment. */
static gboolean
is_too_dense (const Track *track, guint first, guint end)
{
  return end - first > MAX_MARKS && get_mark_time (track, first) != get_mark_time (track, end - 1);
}

static void
paint_track (const Track *track)
{
  const ViewerAxis *axis = track->axis;
  double end =
      MIN (viewer_axis_get_x (axis, viewer_recording_get_end (axis->recording)), axis->right);
  guint n_marks = viewer_history_count (track->history, get_column (axis, 0));
  double x = axis->left; /* where the bar that is under way begins */
  gboolean is_busy = FALSE;

  for (guint i = 1; i <= axis->columns->len; i++)
    {
      guint n_next = i < axis->columns->len
                         ? viewer_history_count (track->history, get_column (axis, i))
                         : n_marks;
      double left = MIN (get_column_x (axis, i - 1), end);

      if (is_busy != is_too_dense (track, n_marks, n_next))
        {
          if (is_busy)
            viewer_paint_rect (axis->painter,
                               viewer_rect (x, track->y, MAX (left - x, 1), track->height),
                               viewer_ink (axis->painter, VIEWER_INK_TEXT, 0.3f));
          else
            paint_bar (track, n_marks, x, left);

          is_busy = !is_busy;
          x = left;
        }

      for (; !is_busy && n_marks < n_next; n_marks++)
        {
          x = paint_activation (track, n_marks, x,
                                viewer_axis_get_x (axis, get_mark_time (track, n_marks)));
          if (n_next - n_marks > 2 * MAX_INSTANTS)
            n_marks = n_next - 2 * MAX_INSTANTS;
        }

      n_marks = n_next;
    }

  paint_activation (track, n_marks, x, end);
}

/* Each child has its share of the height. An agent with a stack is in several. */
static void
paint_shares (const ViewerAxis *axis, const ViewerState *machine, double y, double height)
{
  double end = viewer_axis_get_x (axis, viewer_recording_get_end (axis->recording));

  for (guint i = 1; i < axis->columns->len && get_column_x (axis, i - 1) < end; i++)
    {
      guint position = get_column (axis, i);
      double all = 0;
      double x = get_column_x (axis, i - 1);
      double above = 0;

      VIEWER_FOR_EACH_CHILD (state, machine)
        all += viewer_history_at (&state->agents, position).value;

      for (ViewerState *state = machine->first_child; state && all > 0; state = state->next_sibling)
        {
          double top = round (above / all * height);

          above += viewer_history_at (&state->agents, position).value;
          if (round (above / all * height) > top)
            viewer_paint_rect (axis->painter,
                               viewer_rect (x, y + top, MIN (get_column_x (axis, i), end) - x,
                                            round (above / all * height) - top),
                               viewer_hue (axis->painter, state->rank, 1));
        }
    }
}

void
viewer_paint_lane (const ViewerAxis *axis, const ViewerState *machine, double y, int height)
{
  if (machine->sort == VIEWER_SORT_CROWD || machine->crowd)
    {
      paint_shares (axis, machine, y + 2, height - 4);
      return;
    }

  paint_track (&(Track){ axis, &machine->current, y + 1, height - 4, TRUE });
  if (machine->covered.n_marks > 0)
    paint_track (&(Track){ axis, &machine->covered, y + height - 3, 3, FALSE });
}
