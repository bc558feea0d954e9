#include "forge.h"

#include <string.h>

GBytes *
forge_seal (gconstpointer body, gsize size, guint32 version)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  const guint32 numbers[] = { GUINT32_TO_LE (version), GUINT32_TO_LE (size) };
  GByteArray *saved = g_byte_array_new ();
  guint8 digest[32];
  gsize digest_size = sizeof digest;

  g_byte_array_append (saved, (const guint8 *) "GFLOWSAV", 8);
  g_byte_array_append (saved, (const guint8 *) numbers, sizeof numbers);

  g_checksum_update (checksum, saved->data, saved->len);
  g_checksum_update (checksum, body, (gssize) size);
  g_checksum_get_digest (checksum, digest, &digest_size);

  g_byte_array_append (saved, digest, sizeof digest);
  g_byte_array_append (saved, body, size);

  return g_byte_array_free_to_bytes (saved);
}

static GVariant *
swap_unless_little_endian (GVariant *floating)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (floating);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (value) : g_variant_byteswap (value);
}

GBytes *
forge (const char *states, const char *names, const char *clocks, const char *notes)
{
  g_autofree char *ended = g_strdelimit (g_strdup (names), " ", '\0');
  g_autofree char *text =
      g_strdup_printf ("(@a(uu) %s, %%@ay, @a(tdd) %s, @a(uyv) %s)", states, clocks, notes);
  g_autoptr (GVariant) body = swap_unless_little_endian (g_variant_new_parsed (
      text, g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, ended, strlen (names), 1)));

  return forge_seal (g_variant_get_data (body), g_variant_get_size (body), 1);
}

static void
put_number (GString *body, gssize position, guint64 number, gssize size)
{
  guint64 stored = GUINT64_TO_LE (number);

  g_string_insert_len (body, position, (const char *) &stored, size);
}

static void
put_value (GString *body, const char *text)
{
  g_autoptr (GVariant) value =
      *text ? swap_unless_little_endian (g_variant_new_parsed (text)) : NULL;

  g_string_append_c (g_string_append (body, value ? g_variant_get_type_string (value) : ""), '\0');
  if (!value)
    return;

  put_number (body, -1, g_variant_get_size (value), 4);
  g_string_append_len (body, g_variant_get_data (value), (gssize) g_variant_get_size (value));
}

GBytes *
forge_fields (const char *words)
{
  g_auto (GStrv) all = g_strsplit (words, " ", -1);
  g_autoptr (GString) body = g_string_new (NULL);
  gsize note = 0;

  for (char **word = all; *word; word++)
    {
      const char letter = **word;
      const char *rest = *word + 1;
      double real = g_ascii_strtod (rest, NULL);
      guint64 number = letter == '.' ? 255 : g_ascii_strtoull (rest, NULL, 10);

      if (letter == 'd')
        memcpy (&number, &real, sizeof number);

      if (letter == 's')
        g_string_append_len (body, rest, (gssize) strlen (rest) + 1);
      else if (letter == 'v')
        put_value (body, rest);
      else if (letter == ']')
        put_number (body, (gssize) note, body->len - note, 4);
      else
        put_number (body, -1, number, strchr ("td", letter) ? 8 : letter == 'u' ? 4 : 1);

      if (letter == '[')
        note = body->len;
    }

  return forge_seal (body->str, body->len, 2);
}

GVariant *
forge_open (GBytes *saved)
{
  g_autoptr (GBytes) body = g_bytes_new_from_bytes (saved, FORGE_HEADER_SIZE,
                                                    g_bytes_get_size (saved) - FORGE_HEADER_SIZE);

  return swap_unless_little_endian (
      g_variant_new_from_bytes (G_VARIANT_TYPE ("(a(uu)aya(tdd)a(uyv))"), body, FALSE));
}
