/* A state's shape is all that a diagram shows of it, apart from its own name and what has happened
 * to it. Shapes are spelled out and numbered from the leaves up, so equal numbers mean equal
 * subtrees. */

#include "game-diagram-private.h"

#include "analysis/game-graph-private.h"

typedef struct
{
  guint shape;
  guint size; /* of the subtree */
} Outline;

char *
game_node_dup_stem (GameNode *self)
{
  const char *name = game_node_get_name (self);
  gsize length = strlen (name);

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  while (length > 0 && strchr ("-_ #.", name[length - 1]))
    length--;

  return g_strndup (name, length);
}

/* The length keeps any text from being mistaken for what follows it. */
static void
spell_text (GString *out, const char *text)
{
  g_string_append_printf (out, "%" G_GSIZE_FORMAT ":%s", strlen (text), text);
}

static void
spell_transition (GString *out, const GameTransition *t, GameNode *near, GameNode *far)
{
  g_autofree char *caption = game_transition_dup_caption (t);
  GameNode *meeting = far ? game_node_get_common_ancestor (near, far) : near;

  g_string_append_printf (out, "(%d %d %d %d %d ", t->trigger, t->kind, t->levels,
                          game_transition_is_guarded (t), far != NULL);
  spell_text (out, caption);

  for (; near != meeting; near = near->parent)
    g_string_append_c (out, '^');
  for (; far && far != meeting; far = far->parent)
    spell_text (out, game_node_get_name (far));
}

static char *
spell_shape (const GameGraph *graph, const Outline *outlines, GameNode *node)
{
  GString *out = g_string_new (G_OBJECT_TYPE_NAME (state_of (node)));
  GameNode *initial = game_node_get_initial (node);

  g_string_append_printf (out, " %d ", game_node_is (node, GAME_NODE_TERMINAL));
  if (initial)
    g_string_append_printf (out, "%d ", machine_of (node)->history);
  if (game_node_get_chart (node))
    g_string_append_printf (
        out, "%u ", outlines[game_graph_get_number (graph, game_node_get_chart (node))].shape);

  GAME_FOR_EACH_CHILD (child, node)
    {
      g_string_append_printf (out, "{%u %d %d ",
                              outlines[game_graph_get_number (graph, child)].shape,
                              child == initial, game_graph_get_step (graph, child) != NULL);
      spell_text (out, game_node_get_name (child));
    }

  GAME_FOR_EACH_TRANSITION (t, node)
    spell_transition (out, t, node, game_transition_get_goal (t));
  g_string_append_c (out, '<');
  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    spell_transition (out, t, node, t->source);

  return g_string_free (out, FALSE);
}

/* Consumes @key. Returns the value that it was first given. */
static guint
intern (GHashTable *table, char *key, guint value)
{
  gpointer first;

  if (!g_hash_table_lookup_extended (table, key, NULL, &first))
    {
      g_hash_table_insert (table, key, GUINT_TO_POINTER (value));
      return value;
    }

  g_free (key);
  return GPOINTER_TO_UINT (first);
}

static Outline *
find_outlines (const GameGraph *graph)
{
  g_autoptr (GHashTable) shapes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Outline *outlines = g_new0 (Outline, graph->nodes->len);

  for (guint i = graph->nodes->len - 1; i > 0; i--)
    {
      GameNode *node = graph->nodes->pdata[i];

      outlines[i].shape = intern (shapes, spell_shape (graph, outlines, node), i);
      outlines[i].size++;
      outlines[game_graph_get_number (graph, node->parent)].size += outlines[i].size;
    }

  return outlines;
}

/* A machine is known by its states. Anything else, such as “input” and “render”, may differ in
 * nothing but the name, which must then agree too, up to a number. */
static char *
spell_copy (const GameGraph *graph, GameNode *node, guint shape)
{
  g_autofree char *stem = game_node_get_initial (node) ? NULL : game_node_dup_stem (node);

  return g_strdup_printf ("%u %u %s", game_graph_get_number (graph, node->parent), shape,
                          stem ? stem : "");
}

guint *
game_graph_find_copies (const GameGraph *graph)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree Outline *outlines = find_outlines (graph);
  guint *drawn = g_new0 (guint, graph->nodes->len);

  for (guint i = 1; i < graph->nodes->len;)
    {
      GameNode *node = graph->nodes->pdata[i];
      guint first = i;

      if (!game_node_is_in_machine (node))
        first = intern (firsts, spell_copy (graph, node, outlines[i].shape), i);

      if (first == i)
        drawn[i++] = first;
      else
        for (guint j = 0; j < outlines[first].size; j++)
          drawn[i++] = drawn[first + j];
    }

  return drawn;
}
