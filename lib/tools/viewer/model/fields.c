#include "fields.h"

#include <string.h>

#define OPENING "('gameflow-recording', "
#define VERSION 2
#define MAX_KEPT 32768

/* Parsing is most of the time that a recording takes to open. */
struct _ViewerParser
{
  GHashTable *by_line; /* entries and exits, which come again and again */
  GHashTable *by_type; /* the last of each, for GLib works a type out anew once no value has it */
};

G_DEFINE_QUARK (viewer_error, viewer_error)

static void
fields_free (gpointer data)
{
  ViewerFields *self = data;

  while (self->n_values > 0)
    g_variant_unref (self->values[--self->n_values]);
  g_variant_unref (self->tuple);
  g_free (self);
}

/* The values are kept apart because g_variant_get() would serialise the tuple to lend its strings. */
static ViewerFields *
parse (const char *word, const char *type, const char *line, GError **error)
{
  g_autoptr (GError) cause = NULL;
  GVariant *tuple = g_variant_parse ((const GVariantType *) type, line, NULL, NULL, &cause);
  ViewerFields *self;

  if (!tuple)
    {
      /* The parser's message begins with columns, which would be mistaken for lines. */
      const char *colon = strchr (cause->message, ':');

      g_set_error (error, VIEWER_ERROR, VIEWER_ERROR_DAMAGED, "the “%s” record is damaged: %s",
                   word, colon ? colon + 1 : cause->message);
      return NULL;
    }

  self = g_new0 (ViewerFields, 1);
  self->tuple = tuple;
  self->n_values = g_variant_n_children (tuple);
  for (gsize i = 0; i < self->n_values; i++)
    self->values[i] = g_variant_get_child_value (tuple, i);

  return self;
}

ViewerParser *
viewer_parser_new (void)
{
  ViewerParser *self = g_new (ViewerParser, 1);

  self->by_line = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, fields_free);
  self->by_type = g_hash_table_new_full (NULL, NULL, NULL, fields_free);

  return self;
}

void
viewer_parser_free (ViewerParser *self)
{
  g_hash_table_unref (self->by_line);
  g_hash_table_unref (self->by_type);
  g_free (self);
}

const ViewerFields *
viewer_parser_parse (ViewerParser *self, const char *word, const char *type, const char *line,
                     GError **error)
{
  gboolean may_recur = g_str_equal (type, "(su)");
  ViewerFields *fields = may_recur ? g_hash_table_lookup (self->by_line, line) : NULL;

  if (fields)
    return fields;

  fields = parse (word, type, line, error);
  if (fields && may_recur && g_hash_table_size (self->by_line) < MAX_KEPT)
    g_hash_table_insert (self->by_line, g_strdup (line), fields);
  else if (fields)
    g_hash_table_insert (self->by_type, (gpointer) type, fields);

  return fields;
}

gboolean
viewer_fields_has_trait (const ViewerFields *self, const char *trait)
{
  g_autofree const char **traits = g_variant_get_strv (self->values[self->n_values - 1], NULL);

  return g_strv_contains (traits, trait);
}

gboolean
viewer_check_opening (const char *text, GError **error)
{
  if (*text && strncmp (text, OPENING, MIN (strlen (text), strlen (OPENING))) == 0)
    return TRUE;

  g_set_error (error, VIEWER_ERROR, VIEWER_ERROR_FOREIGN, "this is not a GameFlow recording");
  return FALSE;
}

/* A later version may have other fields, but its number comes first. */
gboolean
viewer_parse_opening (const char *line, guint *known, gint64 *began, GError **error)
{
  ViewerFields *fields;
  guint64 version = g_ascii_strtoull (line + MIN (strlen (line), strlen (OPENING)), NULL, 10);

  if (!viewer_check_opening (line, error))
    return FALSE;

  if (version > VERSION)
    {
      g_set_error (error, VIEWER_ERROR, VIEWER_ERROR_TOO_NEW,
                   "this recording has version %" G_GUINT64_FORMAT
                   " of the format, and this viewer reads up to version %d. Use a newer viewer",
                   version, VERSION);
      return FALSE;
    }

  fields = parse ("gameflow-recording", "(sux)", line, error);
  if (!fields)
    return FALSE;

  *known = (guint) version;
  *began = g_variant_get_int64 (fields->values[2]);
  fields_free (fields);

  return TRUE;
}
