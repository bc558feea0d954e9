/* Writing a diagram for Graphviz.
 *
 * An edge can only join nodes, and dot lays nested clusters out badly once edges form a cycle. So
 * each cluster has a node at its top and one at its bottom, edges to them are cut at its border, and
 * every edge is written downwards, from an earlier state to a later one. */

#include "game-diagram-private.h"

#define INK "#3d3846"
#define FAINT "#77767b"
#define INITIAL_DOT "shape=point, width=0.12, fillcolor=\"" INK "\""
#define HIDDEN_DOT "shape=point, width=0, height=0, style=invis"

typedef enum
{
  TOP = 1 << 0,
  BOTTOM = 1 << 1,
} Side;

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

static gboolean
is_cluster (const GameBox *box)
{
  return box->children->len > 0;
}

/* Writes the node that an edge uses for @box. */
static void
write_port (GString *out, const GameBox *box, Side side)
{
  const char *suffix = side == TOP ? "_top" : "_bottom";

  g_string_append_printf (out, "s%u%s", box->id, is_cluster (box) ? suffix : "");
}

static void
begin_edge (GString *out, const GameBox *tail, Side tail_side, const GameBox *head, Side head_side)
{
  g_string_append (out, "  ");
  write_port (out, tail, tail_side);
  g_string_append (out, " -> ");
  write_port (out, head, head_side);
  g_string_append (out, " [");
}

static void
write_leaf (GString *out, const GameBox *box, int indent)
{
  g_string_append_printf (out, "%*ss%u [label=\"", indent, "", box->id);
  write_text (out, box->title);
  g_string_append_c (out, '"');

  if (box->kind == GAME_BOX_ANY || box->kind == GAME_BOX_WORD)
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
  if (!is_cluster (box))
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

  g_string_append_printf (out, "%*ss%u_top [%s];\n", indent + 2, "", box->id,
                          box->initial ? INITIAL_DOT : HIDDEN_DOT);
  for (guint i = 0; i < box->children->len; i++)
    write_box (out, box->children->pdata[i], indent + 2);
  g_string_append_printf (out, "%*ss%u_bottom [" HIDDEN_DOT "];\n%*s}\n", indent + 2, "", box->id,
                          indent, "");
}

/* Hangs @box between the two ports of its parent, where no arrow does so already. */
static void
write_frame (GString *out, const guint8 *joined, const GameBox *box)
{
  const GameBox *parent = box->parent;

  if (parent->initial == box)
    {
      begin_edge (out, parent, TOP, box, TOP);
      if (is_cluster (box))
        g_string_append_printf (out, "lhead=cluster_s%u, ", box->id);
      if (parent->initial_path)
        {
          g_string_append (out, "minlen=2, label=\" ");
          write_text (out, parent->initial_path);
          g_string_append (out, "\", ");
        }
      g_string_append (out, "weight=4];\n");
    }
  else if (!(joined[box->id] & TOP))
    {
      begin_edge (out, parent, TOP, box, TOP);
      g_string_append_printf (out, "style=invis, weight=%d];\n", parent->initial ? 0 : 2);
    }

  if (!(joined[box->id] & BOTTOM))
    {
      begin_edge (out, box, BOTTOM, parent, BOTTOM);
      g_string_append_printf (out, "style=invis, weight=%d];\n", is_cluster (box) ? 0 : 1);
    }
}

static guint
get_place (const GameBox *box)
{
  if (box->kind == GAME_BOX_ANY)
    return 0;

  return box->parent->initial == box ? 1 : box->id + 1;
}

/* Whether the tail comes after the head, among the children of the box that holds both. */
static gboolean
points_up (const GameArrow *arrow)
{
  const GameBox *from = arrow->from;
  const GameBox *to = arrow->to;

  /* A box is younger than its parent. */
  while (from->parent != to->parent)
    if (from->parent->id > to->parent->id)
      from = from->parent;
    else
      to = to->parent;

  return get_place (from) > get_place (to);
}

static guint8 *
find_joined_sides (const GameDiagram *diagram)
{
  guint8 *joined = g_new0 (guint8, diagram->boxes->len);

  for (guint i = 0; i < diagram->arrows->len; i++)
    {
      const GameArrow *arrow = diagram->arrows->pdata[i];

      if (arrow->from != arrow->to && arrow->from->parent == arrow->to->parent)
        {
          joined[arrow->from->id] |= points_up (arrow) ? TOP : BOTTOM;
          joined[arrow->to->id] |= points_up (arrow) ? BOTTOM : TOP;
        }
    }

  return joined;
}

/* The spaces keep the text off the lines. */
static void
write_caption (GString *out, const GameArrow *arrow)
{
  g_string_append_c (out, ' ');
  write_text (out, arrow->caption);
  if (arrow->guarded)
    g_string_append (out, " [guarded]");
  if (arrow->effect)
    g_string_append_printf (out, " (%s)", arrow->effect);
  g_string_append_c (out, ' ');
}

static void
write_line (GString *out, const GPtrArray *arrows)
{
  const GameArrow *arrow = arrows->pdata[0];
  gboolean up = points_up (arrow);
  const GameBox *upper = up ? arrow->to : arrow->from;
  const GameBox *lower = up ? arrow->from : arrow->to;

  begin_edge (out, upper, BOTTOM, lower, TOP);

  for (guint i = 0; i < arrows->len; i++)
    {
      g_string_append (out, i == 0 ? "label=\"" : "\\n\" + \"");
      write_caption (out, arrows->pdata[i]);
    }
  g_string_append_printf (out, "\"%s", arrow_styles[arrow->style]);

  if (up)
    g_string_append (out, ", dir=back");
  if (is_cluster (upper) || is_cluster (lower))
    g_string_append (out, ", minlen=2");
  if (is_cluster (upper))
    g_string_append_printf (out, ", ltail=cluster_s%u", upper->id);
  if (is_cluster (lower))
    g_string_append_printf (out, ", lhead=cluster_s%u", lower->id);
  if (arrow->kind == GAME_TRANSITION_KIND_PUSH || arrow->kind == GAME_TRANSITION_KIND_POP)
    g_string_append_printf (out, ", %s=%s", up ? "arrowtail" : "arrowhead",
                            arrow->kind == GAME_TRANSITION_KIND_PUSH ? "normalnormal" : "onormal");

  g_string_append (out, "];\n");
}

/* Where a labelled edge has an edge of an outer cluster for its neighbour, dot bends it out of its
 * own. An unseen one in between prevents that, in most cases. */
static void
write_fence (GString *out, const GameBox *box)
{
  if (box->initial && box->parent->parent)
    {
      begin_edge (out, box, TOP, box, BOTTOM);
      g_string_append (out, "style=invis, weight=0];\n");
    }
}

char *
game_description_to_dot (const GameDescription *self, const GameOverlay *overlay)
{
  g_autoptr (GameDiagram) diagram = game_diagram_new (self, overlay);
  g_autofree guint8 *joined = find_joined_sides (diagram);
  g_autoptr (GPtrArray) lines = game_share_lines (diagram->arrows, TRUE);
  const GameBox *page = diagram->boxes->pdata[0];
  GString *out = g_string_new (
      "digraph {\n"
      "  graph [compound=true, newrank=true, nodesep=0.4, ranksep=0.25, labeljust=l,\n"
      "         fontname=\"Helvetica-Bold\", fontsize=12, fontcolor=\"" INK "\", color=\"" FAINT
      "\"];\n"
      "  node [shape=box, style=\"rounded,filled\", height=0.4, fillcolor=\"#ffffff\",\n"
      "        fontname=\"Helvetica\", fontsize=12, color=\"" INK "\"];\n"
      "  edge [arrowsize=0.7, fontname=\"Helvetica\", fontsize=10, color=\"" INK "\"];\n");

  for (guint i = 0; i < page->children->len; i++)
    write_box (out, page->children->pdata[i], 2);
  for (guint i = 1; i < diagram->boxes->len; i++)
    if (((GameBox *) diagram->boxes->pdata[i])->parent != page)
      write_frame (out, joined, diagram->boxes->pdata[i]);
  for (guint i = 0; i < lines->len; i++)
    write_line (out, lines->pdata[i]);
  for (guint i = 1; i < diagram->boxes->len; i++)
    write_fence (out, diagram->boxes->pdata[i]);

  g_string_append (out, "}\n");
  return g_string_free (out, FALSE);
}
