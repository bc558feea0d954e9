/* What tracing needs besides the tracer. */

#pragma once

#include "core/game-node-private.h"

/* game-spelling.c: finding the event that a misspelt name may have meant. */

/* Of the events that transitions in the tree name, the nearest to @event, and of several the first.
 * NULL if one names @event itself, or if they name none. */
const char *game_suggest_event (GameNode *root, const char *event);

/* game-debug.c: the environment variable GAMEFLOW_DEBUG. */

/* Does what the variable now asks for, to a root that is about to start. */
void game_debug_apply (GameState *root);
