/* A state is reached if it can be active at all. It is entered plainly if that can happen with no
 * target inside it, and only then does a machine's initial child follow. */

#include "game-check-private.h"

typedef struct
{
  gboolean plain;
  gboolean spread; /* in a group: its children have been entered, except for `spared` */
  GameNode *spared;
} Marks;

typedef struct
{
  const GameGraph *graph;
  gboolean *reached;
  Marks *marks;
  GPtrArray *pending; /* reached, with transitions yet to be followed */
} Search;

static void enter (Search *self, GameNode *node);

static Marks *
marks_of (Search *self, GameNode *node)
{
  return &self->marks[game_graph_get_number (self->graph, node)];
}

static void
reach (Search *self, GameNode *node)
{
  gboolean *reached = &self->reached[game_graph_get_number (self->graph, node)];

  if (!*reached)
    g_ptr_array_add (self->pending, node);
  *reached = TRUE;
}

/* Enters plainly all of @group's children but @spared, which may be NULL. */
static void
spread (Search *self, GameNode *group, GameNode *spared)
{
  Marks *marks = marks_of (self, group);

  if (!marks->spread)
    {
      marks->spread = TRUE;
      marks->spared = spared;
      GAME_FOR_EACH_CHILD (child, group)
        if (child != spared)
          enter (self, child);
    }
  else if (marks->spared && marks->spared != spared)
    {
      enter (self, marks->spared);
    }
}

static void
enter (Search *self, GameNode *node)
{
  Marks *marks = marks_of (self, node);

  if (marks->plain)
    return;

  marks->plain = TRUE;
  reach (self, node);

  if (game_node_is_group (node))
    spread (self, node, NULL);
  else if (game_node_get_chart (node))
    enter (self, game_node_get_chart (node));
  else if (game_node_get_first_child (node))
    enter (self, game_node_get_initial (node));
}

static void
follow (Search *self, const GameTransition *transition)
{
  GameNode *node = game_transition_get_goal (transition);
  GameNode *scope;

  if (!game_graph_has (self->graph, node))
    return;

  enter (self, node);

  scope = game_transition_get_scope (transition);
  for (; node->parent != scope && game_graph_has (self->graph, node->parent); node = node->parent)
    {
      reach (self, node->parent);
      if (game_node_is_group (node->parent))
        spread (self, node->parent, node);
    }
}

static void
go_on_from (Search *self, GameNode *node)
{
  GameNode *next = game_graph_get_step (self->graph, node);

  if (next)
    enter (self, next);

  /* History comes back to the child, but not to the target inside it that led there. */
  if (game_node_is_in_machine (node) && machine_of (node->parent)->history == GAME_HISTORY_SHALLOW)
    enter (self, node);

  GAME_FOR_EACH_TRANSITION (t, node)
    follow (self, t);
}

gboolean *
game_graph_find_reachable (const GameGraph *graph)
{
  g_autofree Marks *marks = g_new0 (Marks, graph->nodes->len);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  Search search = { graph, g_new0 (gboolean, graph->nodes->len), marks, pending };

  enter (&search, graph->nodes->pdata[0]);
  for (guint i = 0; i < graph->transitions->len; i++)
    {
      GameTransition *transition = graph->transitions->pdata[i];

      if (!game_graph_has (graph, transition->source))
        follow (&search, transition);
    }

  while (pending->len > 0)
    go_on_from (&search, g_ptr_array_steal_index (pending, pending->len - 1));

  return search.reached;
}
