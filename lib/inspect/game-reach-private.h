/* Which states a chain of initial states, transitions and sequence steps leads to. */

#pragma once

#include "game-graph-private.h"

/* One for each state, by number. The top counts as entered, and so does whatever is outside. */
gboolean *game_graph_find_reachable (const GameGraph *graph);
