/* The searches that the checker makes. */

#pragma once

#include "analysis/game-effects-private.h"

/* game-reachable.c: which states a chain of initial states, transitions and sequence steps leads to. */

/* One for each state, by number. The top counts as entered, and so does whatever is outside. */
gboolean *game_description_find_reachable (const GameDescription *chart);

/* game-ways-out.c: the ways out of each machine's children.
 *
 * Each machine is judged by itself: a transition becomes an edge between two of its children, or
 * opens a child to the outside. What applies in any child goes through one extra vertex, the
 * machine's hub, which keeps the number of edges linear. */

typedef struct
{
  gboolean open; /* it can leave other than by an edge, or need not */
  guint n_ways;  /* its edges to states, and what opens it */
  const GameTransitionInfo
      *chance; /* one of those ways that is a guarded timeout on its own clock */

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
  const GameDescription *chart;
  guint n_states; /* the states' vertices come first, by number, and then as many hubs */
  GameVertex *vertices;
  GSList **successors; /* by vertex */
  GSList **intended;   /* likewise, without the edges that are taken on an error */
} GameWaysOut;

GameWaysOut *game_ways_out_new (const GameDescription *chart);
void game_ways_out_free (GameWaysOut *self);

gboolean game_ways_out_is_dead_end (const GameWaysOut *self, const GameStateInfo *state);

/* The guarded timeout that is @state's only way out, and has one chance to be taken; or NULL. */
const GameTransitionInfo *game_ways_out_get_only_chance (const GameWaysOut *self,
                                                         const GameStateInfo *state);

/* Whether a transition from any child takes @state to a terminal state. */
gboolean game_ways_out_can_be_ended (const GameWaysOut *self, const GameStateInfo *state);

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
  const GameStateInfo
      *missed; /* a terminal state that the lead-in could reach and the loop cannot, or NULL */
} GameTrap;

/* A table from the first state of each such loop to its GameTrap. */
GHashTable *game_ways_out_find_traps (const GameWaysOut *ways, const gboolean *reachable);

/* game-shadow.c: transitions that can never fire, because another from the same source always wins. */

/* A table from each such transition to the one that wins. */
GHashTable *game_description_find_shadowed (const GameDescription *chart);

/* game-pops.c: pops that can never act, because nothing pushes what they would pop. */

/* The set of those transitions. */
GHashTable *game_description_find_unmatched_pops (const GameDescription *chart);

/* game-errors.c: errors that come round for ever, and errors that nothing takes. */

/* The state that @source's first `on_error`, which @cycle is set to, would bring round to fail again
 * and again; or NULL. */
const GameStateInfo *game_description_find_error_cycle (const GameDescription *chart,
                                                        const GameStateInfo *source,
                                                        const GameTransitionInfo **cycle);

/* For each state, by number, whether an error of its work would stop a root that never completes. */
gboolean *game_description_find_uncaught (const GameDescription *chart);
