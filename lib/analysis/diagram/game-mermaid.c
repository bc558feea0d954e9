/* Writing a diagram as a Mermaid state diagram. */

#include "game-diagram-private.h"

/* Text passes through Mermaid's grammar, Markdown and HTML, so only what is harmless in all three is
 * left as it is. The grammar takes “direction LR” for a statement wherever it stands in a line. */
static gboolean
is_harmless (const char *text, const char *at)
{
  static const char keyword[] = "direction";
  const gssize length = sizeof keyword - 1;
  gunichar c = g_utf8_get_char (at);
  gboolean inside = at > text && at[1];

  if (g_unichar_isspace (c) || c == 0xfeff)
    return c == ' ' && inside && at[-1] != ' ' &&
           (at - text < length || g_ascii_strncasecmp (at - length, keyword, length) != 0);
  if (c == '-' || c == '_')
    return inside && g_ascii_isalnum (at[-1]) && g_ascii_isalnum (at[1]);
  if (c == '.')
    return inside && g_ascii_isdigit (at[-1]) && g_ascii_isdigit (at[1]);
  if (c == ')')
    return at > text && !g_ascii_isdigit (at[-1]);

  return g_ascii_isalnum (*at) || c >= 0x80 || strchr ("(,/?'", *at);
}

static void
write_text (GString *out, const char *text)
{
  for (const char *at = text; *at; at = g_utf8_next_char (at))
    if (*at == '\n')
      g_string_append (out, "<br>");
    else if (g_str_has_prefix (at, "¶ß") || g_str_has_prefix (at, "ﬂ°"))
      /* Mermaid spells its escapes so inside. A word joiner parts the two unseen. */
      g_string_append_printf (out, "#%u;#8288;", g_utf8_get_char (at));
    else if (is_harmless (text, at))
      g_string_append_unichar (out, g_utf8_get_char (at));
    else
      g_string_append_printf (out, "#%u;", g_utf8_get_char (at));
}

/* A state diagram has one style of line, so words tell arrows apart. */
static void
write_caption (GString *label, const GameArrow *arrow)
{
  write_text (label, arrow->caption);
  if (arrow->guarded)
    g_string_append (label, " [guarded]");
  if (arrow->effect)
    g_string_append_printf (label, " (%s)", arrow->effect);
  if (arrow->style == GAME_ARROW_DECLARED && !g_str_equal (arrow->caption, "by code"))
    g_string_append (label, " (by code)");
  if (arrow->style == GAME_ARROW_MISSED)
    g_string_append (label, " (never taken)");
}

/* Of several lines from a state to itself, Mermaid 11 would draw only the last. */
static void
write_line (GString *out, const GPtrArray *arrows, int indent)
{
  const GameArrow *arrow = arrows->pdata[0];
  g_autoptr (GString) label = g_string_new (NULL);

  for (guint i = 0; i < arrows->len; i++)
    {
      g_string_append (label, i == 0 ? "" : "<br>");
      write_caption (label, arrows->pdata[i]);
    }

  g_string_append_printf (out, "%*ss%u --> s%u%s%s\n", indent, "", arrow->from->id, arrow->to->id,
                          label->len ? " : " : "", label->str);
}

/* Inside a state's braces an arrow moves both its ends there, so those across levels come last. The
 * others follow the states that they join: Mermaid 11 cannot lay out deep nesting unless it meets
 * the inner arrows first. */
static void
write_contents (GString *out, const GameBox *box, int indent)
{
  g_autoptr (GPtrArray) lines = game_share_lines (box->arrows, FALSE);

  for (guint i = 0; i < box->children->len; i++)
    {
      const GameBox *child = box->children->pdata[i];

      g_string_append_printf (out, "%*sstate \"", indent, "");
      write_text (out, child->title);
      g_string_append_printf (out, "\" as s%u", child->id);

      if (child->children->len > 0)
        {
          g_string_append (out, " {\n");
          write_contents (out, child, indent + 2);
          g_string_append_printf (out, "%*s}", indent, "");
        }

      g_string_append_c (out, '\n');
      if (child->terminal)
        g_string_append_printf (out, "%*ss%u --> [*]\n", indent, "", child->id);
    }

  if (box->initial)
    {
      g_string_append_printf (out, "%*s[*] --> s%u%s", indent, "", box->initial->id,
                              box->initial_path ? " : " : "");
      write_text (out, box->initial_path ? box->initial_path : "");
      g_string_append_c (out, '\n');
    }
  for (guint i = 0; i < lines->len; i++)
    write_line (out, lines->pdata[i], indent);
}

static void
write_classes (GString *out, const GameBox *box)
{
  if (box->kind == GAME_BOX_ANY || box->kind == GAME_BOX_WORD)
    g_string_append_printf (out, "  class s%u word\n", box->id);
  if (box->kind == GAME_BOX_GROUP)
    g_string_append_printf (out, "  class s%u group\n", box->id);
  if (box->activity != GAME_ACTIVITY_NONE)
    g_string_append_printf (out, "  class s%u %s%s\n", box->id,
                            box->activity == GAME_ACTIVITY_RUNNING ? "active" : "suspended",
                            box->children->len > 0 ? "Parent" : "");
}

char *
game_description_to_mermaid (const GameDescription *self, const GameOverlay *overlay)
{
  g_autoptr (GameDiagram) diagram = game_diagram_new (self, overlay);
  GString *out = g_string_new ("stateDiagram-v2\n"
                               "  classDef active fill:#f9e27d,color:#000000\n"
                               "  classDef suspended fill:#d7e6f8,color:#000000\n"
                               "  classDef activeParent fill:#fefae6,color:#000000\n"
                               "  classDef suspendedParent fill:#eef4fc,color:#000000\n"
                               "  classDef group stroke-dasharray:6 4\n"
                               "  classDef word fill:none,stroke:none,font-style:italic\n");

  write_contents (out, diagram->boxes->pdata[0], 2);
  for (guint i = 0; i < diagram->boxes->len; i++)
    write_classes (out, diagram->boxes->pdata[i]);

  return g_string_free (out, FALSE);
}
