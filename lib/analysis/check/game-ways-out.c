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

/* A timeout of a state inside may come round again, while the vertex's own state stays. */
static void
count_way (GameWaysOut *self, guint vertex, const GameTransition *t)
{
  self->vertices[vertex].n_ways++;

  if (t && t->trigger == GAME_TRIGGER_TIMEOUT && game_transition_is_guarded (t) &&
      t->source == self->graph->nodes->pdata[vertex % self->n_states])
    self->vertices[vertex].chance = t;
}

static void
add_edge (GameWaysOut *self, guint from, guint to, const GameTransition *t)
{
  self->successors[from] = g_slist_prepend (self->successors[from], GUINT_TO_POINTER (to));
  if (!t || t->trigger != GAME_TRIGGER_ERROR)
    self->intended[from] = g_slist_prepend (self->intended[from], GUINT_TO_POINTER (to));
}

/* @t is what opens it, if that is a transition. */
static void
open_vertex (GameWaysOut *self, guint vertex, const GameTransition *t)
{
  self->vertices[vertex].open = TRUE;
  count_way (self, vertex, t);
}

/* Opens the source and its ancestors below @limit. */
static void
open_up_to (GameWaysOut *self, const GameTransition *t, GameNode *limit)
{
  for (GameNode *node = t->source; node != limit && game_graph_has (self->graph, node);
       node = node->parent)
    open_vertex (self, vertex_of (self, node), t);
}

/* A group counts a child that is still complete, whether or not that has taken a transition. */
static gboolean
may_stay_complete_in_group (GameNode *node)
{
  if (!node->parent || !game_node_is_group (node->parent))
    return FALSE;

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_COMPLETE && !game_transition_exits_source (t))
      return TRUE;

  return FALSE;
}

/* A parent completes in turn, unless something else follows. */
static void
add_completion (GameWaysOut *self, GameNode *node, const GameTransition *t)
{
  for (; game_graph_has (self->graph, node); node = node->parent)
    {
      guint vertex = vertex_of (self, node);

      /* A third way would tell nothing new. */
      if (++self->vertices[vertex].n_completions > 2 ||
          (game_graph_diverts (self->graph, node, GAME_TRIGGER_COMPLETE) &&
           !may_stay_complete_in_group (node)))
        return;

      open_vertex (self, vertex, t);

      if (game_graph_get_step (self->graph, node))
        return;
    }
}

/* An error that nothing is sure to take leaves the state, if only by stopping the tree. */
static void
add_failure (GameWaysOut *self, GameNode *node, const GameTransition *t)
{
  for (; game_graph_has (self->graph, node); node = node->parent)
    {
      guint vertex = vertex_of (self, node);

      if (++self->vertices[vertex].n_failures > 2 ||
          game_graph_diverts (self->graph, node, GAME_TRIGGER_ERROR))
        return;

      open_vertex (self, vertex, t);
    }
}

static void
add_without_goal (GameWaysOut *self, const GameTransition *t)
{
  if (t->kind == GAME_TRANSITION_KIND_POP)
    {
      open_up_to (self, t, game_transition_get_owner (t));
    }
  else if (t->kind == GAME_TRANSITION_KIND_FAIL)
    {
      if (!game_transition_fails_on_error (t))
        add_failure (self, t->source, t);

      /* Such code may fail any child, where a real transition would fail the machine. */
      if (t->trigger == GAME_TRIGGER_DECLARED && game_transition_is_from_any (t))
        open_vertex (self, hub_of (self, t->source), t);
    }
  else if (t->kind == GAME_TRANSITION_KIND_COMPLETE || t->trigger == GAME_TRIGGER_DECLARED)
    {
      add_completion (self, t->source, t);
      if (game_transition_is_from_any (t))
        open_vertex (self, hub_of (self, t->source), t);

      /* Such code may as well go to a state outside the machine. */
      if (t->kind != GAME_TRANSITION_KIND_COMPLETE)
        open_up_to (self, t, game_transition_get_owner (t));
    }
}

/* The source is around the machines on the way to the target, or runs beside them. Whichever child
 * each of them is in, it gives way. */
static void
add_from_any (GameWaysOut *self, const GameTransition *t, GameNode *meeting)
{
  gboolean counts = TRUE;

  for (GameNode *node = t->target; node != meeting; node = node->parent)
    {
      gboolean terminal = game_node_is (node, GAME_NODE_TERMINAL);
      GameVertex *vertex;
      guint hub;

      if (terminal && meeting == t->source && t->trigger != GAME_TRIGGER_COMPLETE)
        counts = FALSE;
      if (!is_judged (self, node))
        continue;

      vertex = &self->vertices[vertex_of (self, node)];
      hub = hub_of (self, node->parent);
      vertex->restarts |= t->kind == GAME_TRANSITION_KIND_REENTER;
      self->vertices[hub].ends |= terminal || !counts;

      if (counts)
        {
          add_edge (self, hub, vertex_of (self, node), t);
          count_way (self, hub, t);
          vertex->n_from_hub++;
        }
    }
}

static void
add_with_goal (GameWaysOut *self, const GameTransition *t)
{
  GameNode *meeting = game_node_get_common_ancestor (t->source, t->target);
  GameNode *from = game_node_get_child_toward (meeting, t->source);
  GameNode *to = game_node_get_child_toward (meeting, t->target);

  if (from && to && game_node_is_machine (meeting))
    {
      open_up_to (self, t, from);
      if (is_judged (self, from))
        {
          add_edge (self, vertex_of (self, from), vertex_of (self, to), t);
          count_way (self, vertex_of (self, from), t);
        }
      return;
    }

  if (to)
    add_from_any (self, t, meeting);

  if (!to || t->kind == GAME_TRANSITION_KIND_REENTER)
    {
      open_up_to (self, t, meeting);
      if (game_graph_has (self->graph, meeting) && game_transition_exits_source (t))
        self->vertices[vertex_of (self, meeting)].restarts = TRUE;
    }
}

static void
add_child (GameWaysOut *self, GameNode *node)
{
  guint vertex = vertex_of (self, node);

  if (game_node_is (node, GAME_NODE_TERMINAL) || game_node_is_sequence (node->parent) ||
      game_graph_is_pushed (self->graph, node))
    open_vertex (self, vertex, NULL);

  if (!game_node_is (node, GAME_NODE_TERMINAL))
    add_edge (self, vertex, hub_of (self, node->parent), NULL);
}

GameWaysOut *
game_ways_out_new (const GameGraph *graph)
{
  GameWaysOut *self = g_new0 (GameWaysOut, 1);

  self->graph = graph;
  self->n_states = graph->nodes->len;
  self->successors = g_new0 (GSList *, 2 * (gsize) self->n_states);
  self->intended = g_new0 (GSList *, 2 * (gsize) self->n_states);
  self->vertices = g_new0 (GameVertex, 2 * (gsize) self->n_states);

  for (guint i = 0; i < graph->transitions->len; i++)
    if (game_transition_get_goal (graph->transitions->pdata[i]))
      add_with_goal (self, graph->transitions->pdata[i]);
    else
      add_without_goal (self, graph->transitions->pdata[i]);

  for (guint i = 0; i < self->n_states; i++)
    {
      GameNode *node = graph->nodes->pdata[i];

      if (game_node_completes_itself (node))
        add_completion (self, node, NULL);
      if (game_node_fails_itself (node))
        add_failure (self, node, NULL);
      if (is_judged (self, node))
        add_child (self, node);
    }

  return self;
}

void
game_ways_out_free (GameWaysOut *self)
{
  for (guint i = 0; i < 2 * self->n_states; i++)
    {
      g_slist_free (self->successors[i]);
      g_slist_free (self->intended[i]);
    }
  g_free (self->intended);
  g_free (self->successors);
  g_free (self->vertices);
  g_free (self);
}

static gboolean
has_ways (const GameWaysOut *self, GameNode *node, guint n_ways)
{
  const GameVertex *own = &self->vertices[vertex_of (self, node)];

  return is_judged (self, node) && children_of (node->parent)->n_children > 1 &&
         own->n_ways + self->vertices[hub_of (self, node->parent)].n_ways - own->n_from_hub ==
             n_ways;
}

gboolean
game_ways_out_is_dead_end (const GameWaysOut *self, GameNode *node)
{
  return has_ways (self, node, 0);
}

/* Of two guarded timeouts, one may always pass. */
const GameTransition *
game_ways_out_get_only_chance (const GameWaysOut *self, GameNode *node)
{
  const GameVertex *own = &self->vertices[vertex_of (self, node)];
  const GameTransition *shared;

  if (!has_ways (self, node, 1) || own->restarts)
    return NULL;
  if (own->n_ways == 1)
    return own->chance;

  shared = self->vertices[hub_of (self, node->parent)].chance;
  if (!shared || game_node_holds (node, game_transition_get_goal (shared)) ||
      self->vertices[vertex_of (self, node->parent)].restarts)
    return NULL;

  return shared;
}

gboolean
game_ways_out_can_be_ended (const GameWaysOut *self, GameNode *node)
{
  return is_judged (self, node) && self->vertices[hub_of (self, node->parent)].ends;
}
