/* Exploring a chart with none of its program's code. */

#pragma once

#include "build/game-chart.h"
#include "game-explorer.h"

/* Each question of a test is false at first, and the moves "let Q be true" and "let Q be false" turn
 * it round. A search reports a chart that is stuck as a goal out of reach. */
GameExplorer *game_explorer_new_for_chart (GameChart *chart);

/* For such an explorer: the GameTransitionInfo of each that was never taken, in the file's order. */
GPtrArray *game_explorer_list_untaken_in_chart (GameExplorer *self);
