/* The steps that are left of a recording by a search and a selection. */

#pragma once

#include "recording.h"

typedef struct
{
  const ViewerRecording *recording;
  const ViewerState *within; /* NULL for all */
  char **words;
  ViewerTone least;  /* that a step must have */
  GArray *positions; /* of the steps that are left, rising */
  guint n_sifted;
} ViewerFilter;

/* Each word of @search must be in a step's kind, path or detail, in either case. */
ViewerFilter *viewer_filter_new (const ViewerRecording *recording, const ViewerState *within,
                                 const char *search, ViewerTone least);
void viewer_filter_free (ViewerFilter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ViewerFilter, viewer_filter_free)

/* Sifts the steps that have been read since. */
void viewer_filter_update (ViewerFilter *self);
/* How many are left of those up to and including @position. */
guint viewer_filter_count (const ViewerFilter *self, guint position);

static inline guint
viewer_filter_get_position (const ViewerFilter *self, guint row)
{
  return g_array_index (self->positions, guint, row);
}
