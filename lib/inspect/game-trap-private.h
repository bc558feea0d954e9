/* Loops that have no way out, and are entered from another loop. */

#pragma once

#include "game-ways-private.h"

/* A table from the first state of each such loop to an array of them all. */
GHashTable *game_ways_find_traps (const GameWays *ways, const gboolean *reachable);
