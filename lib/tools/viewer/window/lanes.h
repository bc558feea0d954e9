/* What a timeline draws against time: the ruler, and the lane of a machine or a crowd. */

#pragma once

#include "pane.h"

/* Work goes by columns, so that it follows the width of the window and not the number of steps. */
#define VIEWER_COLUMN 8

typedef struct
{
  const ViewerRecording *recording;
  ViewerPainter *painter;
  double left, right; /* of the lanes, in the widget */
  double start;       /* the time at the left */
  double scale;       /* pixels for a microsecond */
  GArray *columns;    /* the position at which each begins; the last one only ends the others */
} ViewerAxis;

static inline double
viewer_axis_get_x (const ViewerAxis *self, gint64 time)
{
  return self->left + ((double) time - self->start) * self->scale;
}

static inline gint64
viewer_axis_get_time (const ViewerAxis *self, double x)
{
  double time = self->start + (x - self->left) / self->scale;

  return (gint64) CLAMP (time, -1, (double) viewer_recording_get_end (self->recording));
}

/* The caller frees the columns. */
void viewer_axis_find_columns (ViewerAxis *self);

/* With a notch wherever @trouble has a step. */
void viewer_paint_ruler (const ViewerAxis *axis, const ViewerFilter *trouble, int height);
void viewer_paint_lane (const ViewerAxis *axis, const ViewerState *machine, double y, int height);
