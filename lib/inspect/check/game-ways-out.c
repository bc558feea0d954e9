/* In doubt, a state has a way out. */

#include "game-check-private.h"

static guint
vertex_of (const GameWaysOut *self, GameNode *node)
{
  return game_graph_get_number (self->graph, node);
}

static guint
hub_of (const GameWaysOut *self, GameNode *machine)
{
  return self->n_states + vertex_of (self, machine);
}

static gboolean
is_judged (const GameWaysOut *self, GameNode *node)
{
  return game_node_is_in_machine (node) && game_graph_has (self->graph, node->parent);
}

static void
add_edge (GameWaysOut *self, guint from, guint to)
{
  GSList **list = &self->successors[from];

  if (from != to && !(*list && GPOINTER_TO_UINT ((*list)->data) == to))
    *list = g_slist_prepend (*list, GUINT_TO_POINTER (to));
}

/* Opens @node and its ancestors below @limit. */
static void
open_up_to (GameWaysOut *self, GameNode *node, GameNode *limit)
{
  for (; node != limit && game_graph_has (self->graph, node); node = node->parent)
    self->open[vertex_of (self, node)] = TRUE;
}

/* A parent completes in turn, unless something else follows. */
static void
add_completion (GameWaysOut *self, GameNode *node)
{
  for (; game_graph_has (self->graph, node); node = node->parent)
    {
      guint vertex = vertex_of (self, node);

      if (self->completes[vertex])
        return;
      self->completes[vertex] = TRUE;

      if (game_graph_diverts_completion (self->graph, node))
        return;
      self->open[vertex] = TRUE;

      if (game_graph_get_step (self->graph, node))
        return;
    }
}

static void
add_without_goal (GameWaysOut *self, const GameTransition *t)
{
  if (t->kind == GAME_TRANSITION_KIND_POP)
    {
      open_up_to (self, t->source, game_transition_get_owner (t));
    }
  else if (t->kind == GAME_TRANSITION_KIND_COMPLETE || t->trigger == GAME_TRIGGER_DECLARED)
    {
      add_completion (self, t->source);
      if (game_transition_is_from_any (t))
        self->open[hub_of (self, t->source)] = TRUE;

      /* Such code may as well go to a state outside the machine. */
      if (t->kind != GAME_TRANSITION_KIND_COMPLETE)
        open_up_to (self, t->source, game_transition_get_owner (t));
    }
}

/* The source is around the machines on the way to the target, or runs beside them. Whichever child
 * each of them is in, it gives way. */
static void
add_from_any (GameWaysOut *self, const GameTransition *t, GameNode *meeting)
{
  gboolean terminal_counts = meeting != t->source || t->trigger == GAME_TRIGGER_COMPLETE;

  for (GameNode *node = t->target; node != meeting; node = node->parent)
    {
      if (game_node_is (node, GAME_NODE_TERMINAL) && !terminal_counts)
        return;
      if (is_judged (self, node))
        add_edge (self, hub_of (self, node->parent), vertex_of (self, node));
    }
}

static void
add_with_goal (GameWaysOut *self, const GameTransition *t)
{
  GameNode *meeting = game_node_get_common_ancestor (t->source, t->target);
  GameNode *from = game_node_get_child_toward (meeting, t->source);
  GameNode *to = game_node_get_child_toward (meeting, t->target);

  if (!to)
    {
      open_up_to (self, t->source, meeting);
    }
  else if (from && game_node_is (meeting, GAME_NODE_MACHINE))
    {
      open_up_to (self, t->source, from);
      if (is_judged (self, from))
        add_edge (self, vertex_of (self, from), vertex_of (self, to));
    }
  else
    {
      add_from_any (self, t, meeting);
      if (t->kind == GAME_TRANSITION_KIND_REENTER)
        open_up_to (self, t->source, meeting);
    }
}

static void
add_child (GameWaysOut *self, GameNode *node)
{
  guint vertex = vertex_of (self, node);

  if (game_node_is (node, GAME_NODE_TERMINAL) || game_node_is_sequence (node->parent) ||
      game_graph_is_pushed (self->graph, node))
    self->open[vertex] = TRUE;

  if (!game_node_is (node, GAME_NODE_TERMINAL))
    add_edge (self, vertex, hub_of (self, node->parent));
}

/* Whether it has an edge to a state other than @except. No list repeats a vertex directly, so this
 * looks at three at the most. */
static gboolean
has_edge (const GameWaysOut *self, guint vertex, guint except)
{
  for (GSList *l = self->successors[vertex]; l; l = l->next)
    if (GPOINTER_TO_UINT (l->data) != except && GPOINTER_TO_UINT (l->data) < self->n_states)
      return TRUE;

  return FALSE;
}

GameWaysOut *
game_ways_out_new (const GameGraph *graph)
{
  GameWaysOut *self = g_new0 (GameWaysOut, 1);

  self->graph = graph;
  self->n_states = graph->nodes->len;
  self->successors = g_new0 (GSList *, 2 * (gsize) self->n_states);
  self->open = g_new0 (gboolean, 2 * (gsize) self->n_states);
  self->completes = g_new0 (gboolean, self->n_states);

  for (guint i = 0; i < graph->transitions->len; i++)
    if (game_transition_get_goal (graph->transitions->pdata[i]))
      add_with_goal (self, graph->transitions->pdata[i]);
    else
      add_without_goal (self, graph->transitions->pdata[i]);

  for (guint i = 0; i < self->n_states; i++)
    if (is_judged (self, graph->nodes->pdata[i]))
      add_child (self, graph->nodes->pdata[i]);

  return self;
}

void
game_ways_out_free (GameWaysOut *self)
{
  for (guint i = 0; i < 2 * self->n_states; i++)
    g_slist_free (self->successors[i]);
  g_free (self->successors);
  g_free (self->open);
  g_free (self->completes);
  g_free (self);
}

gboolean
game_ways_out_is_dead_end (const GameWaysOut *self, GameNode *node)
{
  guint vertex = vertex_of (self, node);
  guint hub;

  if (!is_judged (self, node) || children_of (node->parent)->n_children < 2)
    return FALSE;

  hub = hub_of (self, node->parent);

  return !self->open[vertex] && !has_edge (self, vertex, vertex) && !self->open[hub] &&
         !has_edge (self, hub, vertex);
}
