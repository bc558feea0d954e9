/* The fields of a save. They are written straight into its bytes and read straight from them, since
 * a GVariant for each would take many times the memory of the save. */

#include "game-format-private.h"

#define SURELY_READABLE_LEVELS 100

GVariant *
game_swap_unless_little_endian (GVariant *value)
{
  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (value) : g_variant_byteswap (value);
}

/* GVariant writes any number of levels, but reads only so many. @value is in normal form. */
static gboolean
is_readable (GVariant *value)
{
  const char *type = g_variant_get_type_string (value);
  g_autoptr (GVariant) reread = NULL;

  /* A type that holds no variant has fewer levels than characters. */
  if (!strchr (type, 'v') && strlen (type) < SURELY_READABLE_LEVELS)
    return TRUE;
  if (!g_variant_type_string_is_valid (type))
    return FALSE;

  reread = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE (type), g_variant_get_data (value),
                               g_variant_get_size (value), FALSE, NULL, NULL));
  return g_variant_is_normal_form (reread);
}

static inline void
put_bytes (GameOutput *self, gconstpointer data, gsize size)
{
  GString *bytes = self->bytes;

  if (G_UNLIKELY (bytes->len + size >= bytes->allocated_len))
    {
      g_string_append_len (bytes, data, (gssize) size);
      return;
    }

  memcpy (bytes->str + bytes->len, data, size);
  bytes->len += size;
}

static inline void
put_number (GameOutput *self, guint64 number, gsize size)
{
  guint64 stored = GUINT64_TO_LE (number);

  put_bytes (self, &stored, size);
}

static void
put_string (GameOutput *self, const char *string)
{
  put_bytes (self, string, strlen (string) + 1);
}

/* A user's value may have been made from malformed bytes. */
static void
put_value (GameOutput *self, GVariant *value)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (value);
  g_autoptr (GVariant) normal = g_variant_get_normal_form (held);
  g_autoptr (GVariant) stored = game_swap_unless_little_endian (normal);
  gsize size = g_variant_get_size (stored);

  self->is_too_large |= size > GAME_MAX_SAVE_SIZE || self->bytes->len + size > GAME_MAX_SAVE_SIZE;
  if (self->is_too_large)
    return;

  self->is_too_deep |= !is_readable (normal);
  put_string (self, g_variant_get_type_string (stored));
  put_number (self, size, sizeof (guint32));
  if (size > 0)
    put_bytes (self, g_variant_get_data (stored), size);
}

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it sees va_start only in its first file */

static void
put_fields (GameOutput *self, const char *format, va_list *args)
{
  for (; *format; format++)
    if (*format == 'y')
      put_number (self, va_arg (*args, guint), sizeof (guint8));
    else if (*format == 'u')
      put_number (self, va_arg (*args, guint32), sizeof (guint32));
    else if (*format == 't')
      put_number (self, va_arg (*args, guint64), sizeof (guint64));
    else if (*format == 's')
      put_string (self, va_arg (*args, const char *));
    else if (*format == 'd')
      {
        double real = va_arg (*args, double);
        guint64 bits;

        memcpy (&bits, &real, sizeof bits);
        put_number (self, bits, sizeof bits);
      }
    else
      {
        GVariant *value = va_arg (*args, GVariant *);

        if (value)
          put_value (self, value);
        else
          put_string (self, "");
      }
}

void
game_output_put (GameOutput *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  put_fields (self, format, &args);
  va_end (args);
}

/* Takes the fields that the kind has. */
void
game_output_put_note (GameOutput *self, GameNoteKind kind, ...)
{
  gsize start = self->bytes->len + GAME_NOTE_HEADER_SIZE;
  va_list args;

  put_number (self, kind, GAME_NOTE_HEADER_SIZE);
  va_start (args, kind);
  put_fields (self, game_note_formats[kind], &args);
  va_end (args);
  game_output_patch (self, start - sizeof (guint32), self->bytes->len - start);
}

/* Fills in a “u” that has been put. */
void
game_output_patch (GameOutput *self, gsize offset, guint32 number)
{
  guint32 stored = GUINT32_TO_LE (number);

  memcpy (self->bytes->str + offset, &stored, sizeof stored);
}

/* NULL if there are not so many. */
static inline const guint8 *
take_bytes (GameInput *self, gsize size)
{
  self->is_broken |= size > (gsize) (self->end - self->at);
  if (self->is_broken)
    return NULL;

  self->at += size;
  return self->at - size;
}

static inline guint64
take_number (GameInput *self, gsize size)
{
  const guint8 *bytes = take_bytes (self, size);
  guint64 stored = 0;

  if (bytes)
    memcpy (&stored, bytes, size);

  return GUINT64_FROM_LE (stored);
}

static const char *
take_string (GameInput *self)
{
  const guint8 *end = self->at < self->end ? memchr (self->at, '\0', self->end - self->at) : NULL;
  const guint8 *bytes = take_bytes (self, end ? (gsize) (end + 1 - self->at) : G_MAXSIZE);

  return bytes ? (const char *) bytes : "";
}

/* A copy, since it must be aligned, and is not to keep the whole save alive. */
static GVariant *
copy_value (GameInput *self, const char *type, const guint8 *bytes, gsize size)
{
  g_autoptr (GVariant) stored = NULL;
  gpointer copy;

  self->is_broken |= !self->is_checked && !(g_variant_type_string_is_valid (type) &&
                                            g_variant_type_is_definite (G_VARIANT_TYPE (type)));
  if (self->is_broken)
    return NULL;

  copy = g_memdup2 (bytes, size);
  stored = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE (type), copy, size, self->is_checked, g_free, copy));

  /* GVariant would put a default in place of whatever is malformed. */
  self->is_broken |= !g_variant_is_normal_form (stored);
  return self->is_broken ? NULL : game_swap_unless_little_endian (stored);
}

static void
take_value (GameInput *self, GVariant **value)
{
  const char *type = take_string (self);
  gsize size = *type ? take_number (self, sizeof (guint32)) : 0;
  const guint8 *bytes = take_bytes (self, size);
  g_autoptr (GVariant) copy =
      *type && (value || !self->is_checked) ? copy_value (self, type, bytes, size) : NULL;

  if (value)
    *value = g_steal_pointer (&copy);
}

static inline void
give (gpointer place, gconstpointer value, gsize size)
{
  if (place)
    memcpy (place, value, size);
}

void
game_input_take (GameInput *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  for (; *format; format++)
    {
      gpointer place = va_arg (args, gpointer);

      if (*format == 'y')
        give (place, &(guint){ take_number (self, sizeof (guint8)) }, sizeof (guint));
      else if (*format == 'u')
        give (place, &(guint32){ take_number (self, sizeof (guint32)) }, sizeof (guint32));
      else if (*format == 's')
        give (place, &(const char *){ take_string (self) }, sizeof (const char *));
      else if (*format == 'v')
        take_value (self, place);
      else
        give (place, &(guint64){ take_number (self, sizeof (guint64)) }, sizeof (guint64));
    }
  va_end (args);
}

/* NOLINTEND(clang-analyzer-valist.Uninitialized) */
