/* The ways out of each machine's children.
 *
 * Each machine is judged by itself: a transition becomes an edge between two of its children, or
 * opens a child to the outside. What applies in any child goes through one extra vertex, the
 * machine's hub, which keeps the number of edges linear. */

#pragma once

#include "game-graph-private.h"

typedef struct
{
  const GameGraph *graph;
  guint n_states;      /* the states' vertices come first, by number, and then as many hubs */
  GSList **successors; /* by vertex */
  gboolean *open;      /* by vertex: it can leave other than by an edge, or need not */
  gboolean *completes; /* by state: a transition completes it, or a state inside it */
} GameWays;

GameWays *game_ways_new (const GameGraph *graph);
void game_ways_free (GameWays *self);

gboolean game_ways_is_dead_end (const GameWays *self, GameNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameWays, game_ways_free)
