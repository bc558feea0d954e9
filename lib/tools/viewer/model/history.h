/* A number that changes in the course of a recording. A position is a count of steps: 0 is before the
 * first. */

#pragma once

#include <glib.h>

typedef struct
{
  guint position;
  guint value; /* from that position on */
} ViewerMark;

/* All zeroes is the history of a number that was always 0. */
typedef struct
{
  ViewerMark *marks;
  guint n_marks;
} ViewerHistory;

/* Positions must not go back. */
void viewer_history_add (ViewerHistory *self, guint position, guint value);
/* How many marks there are up to and including @position. */
guint viewer_history_count (const ViewerHistory *self, guint position);
/* The mark that is in force at @position, or else zeroes. */
ViewerMark viewer_history_at (const ViewerHistory *self, guint position);

static inline guint
viewer_history_get_last (const ViewerHistory *self)
{
  return self->n_marks ? self->marks[self->n_marks - 1].value : 0;
}
