/* Writing a chart for Graphviz. */

#include "game-inspect.h"

#include "game-chart-private.h"

#define INK "#3d3846"
#define FAINT "#77767b"

static const char *const leaf_fills[] = {
  [GAME_ACTIVITY_NONE] = "#ffffff",
  [GAME_ACTIVITY_SUSPENDED] = "#d7e6f8",
  [GAME_ACTIVITY_RUNNING] = "#f9e27d",
};

static const char *const cluster_fills[] = {
  [GAME_ACTIVITY_NONE] = "#f6f5f4",
  [GAME_ACTIVITY_SUSPENDED] = "#eef4fc",
  [GAME_ACTIVITY_RUNNING] = "#fefae6",
};

static const char *const arrow_styles[] = {
  [GAME_ARROW_STEP] = ", penwidth=2, color=\"" FAINT "\", fontcolor=\"" FAINT "\"",
  [GAME_ARROW_DECLARED] = ", style=dashed",
  [GAME_ARROW_PLAIN] = "",
  [GAME_ARROW_MISSED] = ", style=dotted, penwidth=1.5, color=\"#c01c28\", fontcolor=\"#c01c28\"",
};

static void
write_text (GString *out, const char *text)
{
  for (; *text; text++)
    if (*text == '\n')
      g_string_append (out, "\\n");
    else if (*text == '&')
      g_string_append (out, "&amp;");
    else if (*text == '"' || *text == '\\')
      g_string_append_printf (out, "\\%c", *text);
    else
      g_string_append_c (out, *text);
}

static void
write_leaf (GString *out, const GameBox *box, int indent)
{
  g_string_append_printf (out, "%*ss%u [label=\"", indent, "", box->id);
  write_text (out, box->title);
  g_string_append_c (out, '"');

  if (box->kind == GAME_BOX_WORD)
    g_string_append (out, ", shape=plaintext, style=\"\", fontname=\"Helvetica-Oblique\", "
                          "width=0, height=0, margin=0.04");
  if (box->kind == GAME_BOX_GROUP)
    g_string_append (out, ", style=\"rounded,filled,dashed\"");
  if (box->terminal)
    g_string_append (out, ", peripheries=2");
  if (box->activity != GAME_ACTIVITY_NONE)
    g_string_append_printf (out, ", fillcolor=\"%s\"", leaf_fills[box->activity]);

  g_string_append (out, "];\n");
}

static void
write_box (GString *out, const GameBox *box, int indent)
{
  if (box->children->len == 0)
    {
      write_leaf (out, box, indent);
      return;
    }

  g_string_append_printf (out, "%*ssubgraph cluster_s%u {\n%*sgraph [label=\"", indent, "", box->id,
                          indent + 2, "");
  write_text (out, box->title);

  /* A cluster cannot have a double border. */
  g_string_append_printf (out, "%s\", style=\"rounded,filled%s\", fillcolor=\"%s\"];\n",
                          box->terminal ? " (terminal)" : "",
                          box->kind == GAME_BOX_GROUP ? ",dashed" : "",
                          cluster_fills[box->activity]);

  if (box->initial)
    g_string_append_printf (out, "%*si%u [shape=point, width=0.12, fillcolor=\"" INK "\"];\n",
                            indent + 2, "", box->id);
  for (guint i = 0; i < box->children->len; i++)
    write_box (out, box->children->pdata[i], indent + 2);

  g_string_append_printf (out, "%*s}\n", indent, "");
}

/* An edge joins nodes. One to a cluster aims at the first node inside, and is cut at the border. */
static void
write_head (GString *out, const GameBox *box)
{
  const GameBox *inner = box;

  while (inner->children->len > 0 && !inner->initial)
    inner = inner->children->pdata[0];

  g_string_append_printf (out, " -> %c%u [", inner->initial ? 'i' : 's', inner->id);
  if (box->children->len > 0)
    g_string_append_printf (out, "lhead=cluster_s%u, ", box->id);
}

static const GameBox *
get_last_leaf (const GameBox *box)
{
  while (box->children->len > 0)
    {
      guint last = box->children->len - 1;

      while (((GameBox *) box->children->pdata[last])->kind == GAME_BOX_WORD)
        last--;
      box = box->children->pdata[last];
    }

  return box;
}

static void
write_arrow (GString *out, const GameArrow *arrow)
{
  g_string_append_printf (out, "  s%u", get_last_leaf (arrow->from)->id);
  write_head (out, arrow->to);
  if (arrow->from->children->len > 0)
    g_string_append_printf (out, "ltail=cluster_s%u, ", arrow->from->id);

  /* The spaces keep the text off the lines. */
  g_string_append (out, "label=\" ");
  write_text (out, arrow->caption);
  if (arrow->guarded)
    g_string_append (out, " [guarded]");
  if (arrow->effect)
    g_string_append_printf (out, " (%s)", arrow->effect);
  g_string_append_printf (out, " \"%s", arrow_styles[arrow->style]);

  if (arrow->kind == GAME_TRANSITION_KIND_PUSH)
    g_string_append (out, ", arrowhead=normalnormal");
  else if (arrow->kind == GAME_TRANSITION_KIND_POP)
    g_string_append (out, ", arrowhead=onormal");

  g_string_append (out, "];\n");
}

/**
 * game_state_to_dot:
 * @self: a state
 *
 * Draws a state and those inside it, in the DOT language of Graphviz.
 *
 * Active states are highlighted. Once the tree has been started, transitions that were never taken
 * are red and dotted. A group's children of the same shape are drawn once, with their number. The
 * same tree gives the same text on every run, though not in every version of the library.
 *
 * Returns: (transfer full): the diagram, as UTF-8
 */
char *
game_state_to_dot (GameState *self)
{
  g_autoptr (GameChart) chart = NULL;
  const GameBox *page;
  GString *out;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  chart = game_chart_new (node_of (self));
  page = chart->boxes->pdata[0];
  out = g_string_new (
      "digraph {\n"
      "  graph [compound=true, newrank=true, nodesep=0.3, ranksep=0.3, labeljust=l,\n"
      "         fontname=\"Helvetica-Bold\", fontsize=12, fontcolor=\"" INK "\", color=\"" FAINT
      "\"];\n"
      "  node [shape=box, style=\"rounded,filled\", height=0.4, fillcolor=\"#ffffff\",\n"
      "        fontname=\"Helvetica\", fontsize=12, color=\"" INK "\"];\n"
      "  edge [arrowsize=0.7, fontname=\"Helvetica\", fontsize=10, color=\"" INK "\"];\n");

  for (guint i = 0; i < page->children->len; i++)
    write_box (out, page->children->pdata[i], 2);

  for (guint i = 0; i < chart->boxes->len; i++)
    {
      const GameBox *box = chart->boxes->pdata[i];

      if (box->initial)
        {
          g_string_append_printf (out, "  i%u", box->id);
          write_head (out, box->initial);
          g_string_append (out, "weight=4];\n");
        }
    }

  for (guint i = 0; i < chart->arrows->len; i++)
    write_arrow (out, chart->arrows->pdata[i]);

  g_string_append (out, "}\n");
  return g_string_free (out, FALSE);
}
