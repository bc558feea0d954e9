/* Finding the event that a misspelt name may have meant. */

#pragma once

#include "core/game-node-private.h"

/* Of the events that transitions in the tree name, the nearest to @event, and of several the first.
 * NULL if one names @event itself, or if they name none. */
const char *game_suggest_event (GameNode *root, const char *event);
