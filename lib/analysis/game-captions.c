#include "game-graph-private.h"

#include "tree/game-children-private.h"

GameNumber
game_number_format (double value)
{
  GameNumber number;

  g_ascii_formatd (number.text, sizeof number.text, "%g", value);

  return number;
}

static gboolean
is_printable (gunichar c)
{
  GUnicodeType type = g_unichar_type (c);

  /* XML, and so SVG, has no place for U+FFFE and U+FFFF. */
  return type != G_UNICODE_CONTROL && type != G_UNICODE_LINE_SEPARATOR &&
         type != G_UNICODE_PARAGRAPH_SEPARATOR && c != 0xfffe && c != 0xffff;
}

/* Valid UTF-8, with C's escapes for control characters and stray bytes. */
char *
game_dup_printable (const char *text, gboolean keep_newlines)
{
  GString *out = g_string_new (NULL);

  while (*text)
    {
      gunichar c = g_utf8_get_char_validated (text, -1);
      gboolean valid = g_unichar_validate (c);

      if (!valid)
        g_string_append_printf (out, "\\x%02x", (guchar) *text);
      else if (c == '\n')
        g_string_append (out, keep_newlines ? "\n" : "\\n");
      else if (is_printable (c))
        g_string_append_unichar (out, c);
      else
        g_string_append_printf (out, c < 0x80 ? "\\x%02x" : "\\u%04x", c);

      text = valid ? g_utf8_next_char (text) : text + 1;
    }

  return g_string_free (out, FALSE);
}

const char *
game_enum_get_nick (GType type, int value)
{
  g_autoptr (GEnumClass) class = g_type_class_ref (type);

  return g_enum_get_value (class, value)->value_nick;
}

/* The label, or else the trigger. */
char *
game_transition_dup_caption (const GameTransition *self)
{
  if (self->extras && self->extras->label)
    return g_strdup (self->extras->label);

  switch (self->trigger)
    {
    case GAME_TRIGGER_EVENT:
      return g_strdup (game_text_get (&self->event));
    case GAME_TRIGGER_TIMEOUT:
      return g_strdup_printf ("after %s s", game_number_format (self->deadline.seconds).text);
    case GAME_TRIGGER_CONDITION:
      return g_strdup ("on condition");
    case GAME_TRIGGER_COMPLETE:
      return g_strdup (self->kind == GAME_TRANSITION_KIND_FAIL ? "on complete with an error"
                                                               : "on complete");
    case GAME_TRIGGER_ERROR:
      return g_strdup ("on error");
    default:
      return g_strdup ("by code");
    }
}

/* "spotted -> /guard/alarmed", "escape -> /menu (push)", "back (pop)", or the caption alone. */
char *
game_transition_dup_summary (const GameTransition *self)
{
  g_autofree char *caption = game_transition_dup_caption (self);
  g_autofree char *path = game_transition_get_goal (self) ? game_path_dup (self->target) : NULL;
  GString *summary = g_string_new (caption);

  if (path)
    g_string_append_printf (summary, " -> %s", path);
  if (self->kind != GAME_TRANSITION_KIND_GO)
    g_string_append_printf (summary, " (%s)",
                            game_enum_get_nick (GAME_TYPE_TRANSITION_KIND, self->kind));

  return g_string_free (summary, FALSE);
}
