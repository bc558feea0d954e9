#include "text.h"

#include <string.h>

static gboolean
starts_with (const char *bytes, gsize length, const char *mark)
{
  return length >= strlen (mark) && memcmp (bytes, mark, strlen (mark)) == 0;
}

/* Returns UTF-8 with no byte-order mark, in which every line ends in a plain newline. */
char *
demo_text_decode (const char *bytes, gsize length, GError **error)
{
  g_autofree char *converted = NULL;
  GString *text;

  if (starts_with (bytes, length, "\xff\xfe") || starts_with (bytes, length, "\xfe\xff"))
    {
      bytes = converted =
          g_convert (bytes, (gssize) length, "UTF-8", "UTF-16", NULL, &length, error);
      if (converted == NULL)
        return NULL;
    }

  if (!g_utf8_validate_len (bytes, length, NULL))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "It is not UTF-8 text");
      return NULL;
    }

  text = g_string_new_len (bytes, (gssize) length);
  g_string_replace (text, "\xef\xbb\xbf", "", 0);
  g_string_replace (text, "\r\n", "\n", 0);
  g_string_replace (text, "\r", "\n", 0);
  return g_string_free (text, FALSE);
}
