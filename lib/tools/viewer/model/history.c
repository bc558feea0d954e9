#include "history.h"

void
viewer_history_add (ViewerHistory *self, guint position, guint value)
{
  guint n = self->n_marks;

  if (n > 0 && self->marks[n - 1].position == position)
    {
      self->marks[n - 1].value = value;
      return;
    }

  /* The room doubles at each power of two. A GArray would outweigh the marks of most states. */
  if ((n & (n - 1)) == 0)
    self->marks = g_renew (ViewerMark, self->marks, MAX (1, (gsize) n * 2));

  self->marks[self->n_marks++] = (ViewerMark){ position, value };
}

guint
viewer_history_count (const ViewerHistory *self, guint position)
{
  guint low = 0;
  guint high = self->n_marks;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (self->marks[middle].position <= position)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

ViewerMark
viewer_history_at (const ViewerHistory *self, guint position)
{
  guint n = viewer_history_count (self, position);

  return n > 0 ? self->marks[n - 1] : (ViewerMark){ 0 };
}
