/* Arrows that would run side by side share one line, with a caption each. */

#pragma once

#include "game-chart-private.h"

/* Returns an array of arrays of arrows, in the order of their first ones. With @by_look, arrows of
 * different styles or kinds stay apart. */
GPtrArray *game_bundle_arrows (const GPtrArray *arrows, gboolean by_look);
