/* The ways out of each machine's children, and the states and loops that have none. */

#pragma once

#include "game-graph-private.h"

typedef struct _GameWays GameWays;

GameWays *game_ways_new (const GameGraph *graph, const gboolean *reachable);
void game_ways_free (GameWays *self);

gboolean game_ways_is_dead_end (const GameWays *self, GameNode *node);
const GPtrArray *game_ways_get_trap (const GameWays *self, GameNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameWays, game_ways_free)
