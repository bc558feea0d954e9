#include "game-captions-private.h"

#include "chart/game-event-pattern-private.h"

/* In bytes. It keeps the patterns of a very long name from taking quadratic room. */
#define MAX_STEM 1000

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

GStrv
game_event_list_patterns (const char *event)
{
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();

  for (gsize n = MIN (strlen (event), MAX_STEM) + 1; n-- > 0;)
    if (n == 0 || !event[n] || event[n] == '.')
      {
        g_autofree char *pattern = g_strdup_printf ("%.*s%s", (int) n, event, n ? ".*" : "*");

        if (game_event_pattern_is_valid (pattern) && game_event_matches (pattern, event))
          g_strv_builder_add (patterns, pattern);
      }

  return g_strv_builder_end (patterns);
}

static void
append_time (GString *out, const char *word, const GameTransitionInfo *t)
{
  if (t->time_name)
    g_string_append_printf (out, "%s %s", word, t->time_name);
  else
    g_string_append_printf (out, "%s %s s", word, game_number_format (t->seconds).text);
}

static void
append_trigger (GString *out, const GameTransitionInfo *t)
{
  switch (t->trigger)
    {
    case GAME_TRIGGER_EVENT:
      g_string_append (out, t->event);
      break;
    case GAME_TRIGGER_TIMEOUT:
      append_time (out, t->repeats ? "every" : "after", t);
      break;
    case GAME_TRIGGER_WHEN:
      g_string_append (out, "when");
      if (t->is_guarded)
        g_string_append_printf (out, " %s", t->guard_name ? t->guard_name : "its guard agrees");
      if (t->seconds > 0 || t->time_name)
        append_time (out, " for", t);
      break;
    case GAME_TRIGGER_CONDITION:
      g_string_append (out, t->guard_name ? "poll " : "on condition");
      g_string_append (out, t->guard_name ? t->guard_name : "");
      break;
    case GAME_TRIGGER_COMPLETE:
      g_string_append (out, t->kind == GAME_TRANSITION_KIND_FAIL ? "on complete with an error"
                                                                 : "on complete");
      break;
    case GAME_TRIGGER_ERROR:
      g_string_append (out, "on error");
      break;
    case GAME_TRIGGER_DECLARED:
      g_string_append (out, "by code");
      break;
    }
}

char *
game_transition_info_dup_caption (const GameTransitionInfo *self)
{
  GString *caption = g_string_new (self->label);
  gboolean test_is_trigger =
      self->trigger == GAME_TRIGGER_WHEN || self->trigger == GAME_TRIGGER_CONDITION;

  if (!self->label)
    append_trigger (caption, self);
  if (self->guard_name && (self->label || !test_is_trigger))
    g_string_append_printf (caption, " [%s]", self->guard_name);
  if (self->action_name)
    g_string_append_printf (caption, " / %s", self->action_name);

  return g_string_free (caption, FALSE);
}

gboolean
game_transition_info_hides_guard (const GameTransitionInfo *self)
{
  return self->is_guarded && !self->guard_name && self->trigger != GAME_TRIGGER_WHEN;
}

char *
game_transition_info_dup_summary_to (const GameTransitionInfo *self, const char *path)
{
  g_autofree char *caption = game_transition_info_dup_caption (self);
  GString *summary = g_string_new (caption);

  if (path)
    g_string_append_printf (summary, " -> %s", path);
  if (self->kind != GAME_TRANSITION_KIND_GO)
    g_string_append_printf (summary, " (%s)",
                            game_enum_get_nick (GAME_TYPE_TRANSITION_KIND, self->kind));

  return g_string_free (summary, FALSE);
}

char *
game_transition_info_dup_summary (const GameTransitionInfo *self)
{
  g_autofree char *path = self->target ? game_state_info_dup_path (self->target) : NULL;

  return game_transition_info_dup_summary_to (self, path);
}
