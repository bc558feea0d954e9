/* The searches that the checker makes, and the problems that it reports. */

#pragma once

#include "game-problem.h"
#include "analysis/game-graph-private.h"

/* game-problem.c */

/* The message is @node's path, a colon, and the rest. */
GameProblem *game_problem_new (GameProblemKind kind, GameNode *node, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* game-reachable.c: which states a chain of initial states, transitions and sequence steps leads to. */

/* One for each state, by number. The top counts as entered, and so does whatever is outside. */
gboolean *game_graph_find_reachable (const GameGraph *graph);

/* game-ways-out.c: the ways out of each machine's children.
 *
 * Each machine is judged by itself: a transition becomes an edge between two of its children, or
 * opens a child to the outside. What applies in any child goes through one extra vertex, the
 * machine's hub, which keeps the number of edges linear. */

typedef struct
{
  gboolean open;                /* it can leave other than by an edge, or need not */
  guint n_ways;                 /* its edges to states, and what opens it */
  const GameTransition *chance; /* one of those ways that is a guarded timeout on its own clock */

  /* Of a state */
  guint n_from_hub;    /* the hub's edges to it, which are no ways out of it */
  guint n_completions; /* what completes it, or a state inside it */
  guint n_failures;    /* likewise, what fails it */
  gboolean restarts;   /* and so has its timeouts afresh */

  /* Of a hub */
  gboolean ends; /* it leads to a terminal state, which is no edge */
} GameVertex;

typedef struct
{
  const GameGraph *graph;
  guint n_states; /* the states' vertices come first, by number, and then as many hubs */
  GameVertex *vertices;
  GSList **successors; /* by vertex */
  GSList **intended;   /* likewise, without the edges that are taken on an error */
} GameWaysOut;

GameWaysOut *game_ways_out_new (const GameGraph *graph);
void game_ways_out_free (GameWaysOut *self);

gboolean game_ways_out_is_dead_end (const GameWaysOut *self, GameNode *node);

/* The guarded timeout that is @node's only way out, and has one chance to be taken; or NULL. */
const GameTransition *game_ways_out_get_only_chance (const GameWaysOut *self, GameNode *node);

/* Whether a transition from any child takes @node to a terminal state. */
gboolean game_ways_out_can_be_ended (const GameWaysOut *self, GameNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameWaysOut, game_ways_out_free)

/* game-loops.c: the strongly connected components of a directed graph. */

/* @successors has a list of vertex numbers for each vertex. Returns each vertex's component, as a
 * number below @n_vertices, and fills @order with the vertices so that a component's are together
 * and no edge leads to an earlier component. */
guint *game_find_loops (GSList *const *successors, guint n_vertices, guint *order);

/* game-trap.c: loops that have no way out, where the states before them had a choice. */

typedef struct
{
  GPtrArray *states;
  GameNode *missed; /* a terminal state that the lead-in could reach and the loop cannot, or NULL */
} GameTrap;

/* A table from the first state of each such loop to its GameTrap. */
GHashTable *game_ways_out_find_traps (const GameWaysOut *ways, const gboolean *reachable);

/* game-shadow.c: transitions that can never fire, because another from the same source always wins. */

/* A table from each such transition to the one that wins. */
GHashTable *game_graph_find_shadowed (const GameGraph *graph);

/* game-pops.c: pops that can never act, because nothing pushes what they would pop. */

/* The set of those transitions. */
GHashTable *game_graph_find_unmatched_pops (const GameGraph *graph);
