#include "reader.h"

#include <string.h>

#define MAX_MIB 256
#define MAX_LINE 65536
#define CHUNK 16384
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Enough to hold the time at which the recording began. */
#define OPENING_SIZE 256

ViewerReader *
viewer_reader_new (GFile *file, GError **error)
{
  GFileType type = g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL);
  GFileInputStream *stream;
  ViewerReader *self;

  /* Merely opening a pipe would wait for a writer. */
  if (type == G_FILE_TYPE_SPECIAL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, "This is not a regular file");
      return NULL;
    }

  stream = g_file_read (file, NULL, error);
  if (!stream)
    return NULL;

  self = g_new0 (ViewerReader, 1);
  self->recording = viewer_recording_new ();
  self->stream = stream;
  self->records = viewer_records_new (self->recording);
  self->opening = g_string_new (NULL);
  self->line = g_string_new (NULL);

  return self;
}

void
viewer_reader_free (ViewerReader *self)
{
  g_string_free (self->line, TRUE);
  g_string_free (self->opening, TRUE);
  viewer_records_free (self->records);
  g_object_unref (self->stream);
  viewer_recording_free (self->recording);
  g_free (self);
}

static gssize
read_at (ViewerReader *self, goffset offset, char *buffer, gsize size, GError **error)
{
  if (!g_seekable_seek (G_SEEKABLE (self->stream), offset, G_SEEK_SET, NULL, error))
    return -1;

  return g_input_stream_read (G_INPUT_STREAM (self->stream), buffer, size, NULL, error);
}

gboolean
viewer_reader_is_outdated (ViewerReader *self)
{
  char opening[OPENING_SIZE];
  gsize size = self->opening->len;

  return read_at (self, 0, opening, size, NULL) != (gssize) size ||
         memcmp (opening, self->opening->str, size) != 0;
}

static gboolean
take_piece (ViewerReader *self, const char *piece, gsize size, gboolean ends_line, GError **error)
{
  GString *line = g_string_append_len (self->line, piece, (gssize) size);

  if (self->n_lines == 0 && g_str_has_prefix (line->str, BYTE_ORDER_MARK))
    g_string_erase (line, 0, strlen (BYTE_ORDER_MARK));
  if (self->n_lines == 0 && !viewer_check_opening (line->str, error))
    return FALSE;

  if (line->len > MAX_LINE || (ends_line && strlen (line->str) < line->len))
    {
      g_set_error_literal (error, VIEWER_ERROR, VIEWER_ERROR_DAMAGED,
                           line->len > MAX_LINE ? "it is too long to be a record"
                                                : "it holds a NUL byte");
      return FALSE;
    }

  if (!ends_line)
    return TRUE;
  if (*g_strchomp (line->str) && !viewer_records_read (self->records, line->str, error))
    return FALSE;

  g_string_truncate (line, 0);
  self->n_lines++;

  return TRUE;
}

static gboolean
take_chunk (ViewerReader *self, const char *chunk, gsize size, GError **error)
{
  const char *end = chunk + size;

  g_string_append_len (self->opening, chunk,
                       (gssize) MIN (size, OPENING_SIZE - self->opening->len));
  self->offset += (goffset) size;

  while (chunk < end)
    {
      const char *newline = memchr (chunk, '\n', end - chunk);

      if (!take_piece (self, chunk, (newline ? newline : end) - chunk, newline != NULL, error))
        {
          g_prefix_error (error, "Line %u: ", self->n_lines + 1);
          return FALSE;
        }

      chunk = newline ? newline + 1 : end;
    }

  return TRUE;
}

static gboolean
measure (ViewerReader *self, GError **error)
{
  if (!g_seekable_seek (G_SEEKABLE (self->stream), 0, G_SEEK_END, NULL, error))
    return FALSE;

  self->size = g_seekable_tell (G_SEEKABLE (self->stream));
  if (self->size <= (goffset) MAX_MIB << 20)
    return TRUE;

  g_set_error (error, VIEWER_ERROR, VIEWER_ERROR_FOREIGN,
               "The file is larger than a recording can be, which is %d MiB", MAX_MIB);
  return FALSE;
}

gboolean
viewer_reader_read (ViewerReader *self, gint64 deadline, GError **error)
{
  char chunk[CHUNK];
  gssize size;

  if (!measure (self, error))
    return FALSE;

  do
    {
      size = read_at (self, self->offset, chunk, sizeof chunk, error);
      if (size < 0 || !take_chunk (self, chunk, size, error))
        return FALSE;
    }
  while (size > 0 && self->offset < self->size && g_get_monotonic_time () < deadline);

  return TRUE;
}
