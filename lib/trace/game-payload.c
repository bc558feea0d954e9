/* g_variant_print() would go through the whole of a payload, of which only the beginning is shown. */

#include "game-trace-private.h"

/* In bytes. */
#define MAX_SHOWN 60
#define MAX_PRINTED_WHOLE 240

static void append_value (GString *out, GVariant *value);

static void
append_children (GString *out, GVariant *value, const char *open, const char *between,
                 const char *close)
{
  g_string_append (out, open);

  for (gsize i = 0; i < g_variant_n_children (value) && out->len <= MAX_SHOWN; i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);

      g_string_append (out, i ? between : "");
      append_value (out, child);
    }

  g_string_append (out, close);
}

/* g_variant_get_string() may check all of it first. */
static void
append_long_string (GString *out, GVariant *value)
{
  g_autofree char *beginning =
      g_utf8_make_valid (g_variant_get_data (value), 2 * (gssize) MAX_SHOWN);
  g_autoptr (GVariant) shorter = g_variant_ref_sink (g_variant_new_string (beginning));

  g_variant_print_string (shorter, out, FALSE);
}

static void
append_value (GString *out, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_DICT_ENTRY))
    append_children (out, value, "", ": ", "");
  else if (g_variant_get_size (value) <= MAX_PRINTED_WHOLE)
    g_variant_print_string (value, out, FALSE);
  else if (!g_variant_is_container (value))
    append_long_string (out, value);
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_DICTIONARY))
    append_children (out, value, "{", ", ", "}");
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_ARRAY))
    append_children (out, value, "[", ", ", "]");
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_TUPLE))
    append_children (out, value, "(", ", ", g_variant_n_children (value) == 1 ? ",)" : ")");
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT))
    append_children (out, value, "<", "", ">");
  else
    append_children (out, value, "", "", "");
}

char *
game_event_dup_summary (const char *event, GVariant *data)
{
  g_autoptr (GString) payload = NULL;

  if (!data)
    return g_strdup (event);

  payload = g_string_new (NULL);
  append_value (payload, data);

  if (payload->len > MAX_SHOWN)
    {
      g_string_truncate (payload, g_utf8_prev_char (payload->str + MAX_SHOWN + 1) - payload->str);
      g_string_append (payload, "...");
    }

  return g_strconcat (event, " ", payload->str, NULL);
}
