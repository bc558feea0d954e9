/* One line of a recording, taken apart. */

#pragma once

#include <glib.h>

#define VIEWER_ERROR (viewer_error_quark ())

typedef enum
{
  VIEWER_ERROR_FOREIGN,
  VIEWER_ERROR_TOO_NEW,
  VIEWER_ERROR_DAMAGED,
} ViewerError;

/* Sets the error, and is FALSE. */
#define viewer_damaged(error, ...)                                                                 \
  (g_set_error (error, VIEWER_ERROR, VIEWER_ERROR_DAMAGED, __VA_ARGS__), FALSE)

/* The first is the kind. */
typedef struct
{
  GVariant *tuple;
  GVariant *values[8];
  gsize n_values;
} ViewerFields;

typedef struct _ViewerParser ViewerParser;

GQuark viewer_error_quark (void);

ViewerParser *viewer_parser_new (void);
void viewer_parser_free (ViewerParser *self);
/* The fields last until the next call. @word is for the message, and @type must be static. */
const ViewerFields *viewer_parser_parse (ViewerParser *self, const char *word, const char *type,
                                         const char *line, GError **error);

/* Among the last field's. */
gboolean viewer_fields_has_trait (const ViewerFields *self, const char *trait);

/* Whether a file that begins with @text may be a recording. */
gboolean viewer_check_opening (const char *text, GError **error);
gboolean viewer_parse_opening (const char *line, guint *known, gint64 *began, GError **error);
