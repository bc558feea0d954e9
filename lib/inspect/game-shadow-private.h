/* Transitions that can never fire, because another from the same source always wins. */

#pragma once

#include "game-graph-private.h"

/* A table from each such transition to the one that wins. */
GHashTable *game_graph_find_shadowed (const GameGraph *graph);
