/* Finding the children of a group that are copies of one another. */

#pragma once

#include "game-graph-private.h"

/* For each state, by number, the number of the state that is drawn for it: its own, or that of its
 * counterpart in the first copy. */
guint *game_graph_fold (const GameGraph *graph);

/* "guard", for "guard-2". */
char *game_node_dup_stem (GameNode *self);
