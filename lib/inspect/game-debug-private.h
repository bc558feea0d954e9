/* The environment variable GAMEFLOW_DEBUG. */

#pragma once

#include "core/game-state.h"

/* Does what the variable now asks for, to a root that is about to start. */
void game_debug_apply (GameState *root);
