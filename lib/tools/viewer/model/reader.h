/* Reads a recording a little at a time, from a file that may still be growing. */

#pragma once

#include <gio/gio.h>

#include "records.h"

typedef struct
{
  ViewerRecording *recording;
  guint n_lines;  /* that have been read */
  goffset offset; /* likewise, in bytes */
  goffset size;   /* of the file, at the last read */

  /*< private >*/
  GFileInputStream *stream;
  ViewerRecords *records;
  GString *opening; /* the first bytes of the file */
  GString *line;    /* what there is of the next one */
} ViewerReader;

ViewerReader *viewer_reader_new (GFile *file, GError **error);
void viewer_reader_free (ViewerReader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ViewerReader, viewer_reader_free)

/* Reads until the file ends or the monotonic time passes @deadline. After an error the recording has
 * all that came before the bad line, and no more may be read. */
gboolean viewer_reader_read (ViewerReader *self, gint64 deadline, GError **error);
/* Whether another run of the program has begun the file anew. */
gboolean viewer_reader_is_outdated (ViewerReader *self);

static inline gboolean
viewer_reader_is_within_line (ViewerReader *self)
{
  return self->line->len > 0;
}
