/* The records of the format, which lib/trace/recording-format.md describes. */

#pragma once

#include "fields.h"
#include "recording.h"

typedef struct _ViewerRecords ViewerRecords;

/* Fills @recording, which must outlive it. */
ViewerRecords *viewer_records_new (ViewerRecording *recording);
void viewer_records_free (ViewerRecords *self);

/* A line that is refused changes nothing. */
gboolean viewer_records_read (ViewerRecords *self, const char *line, GError **error);
