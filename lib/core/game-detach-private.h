/* Taking inactive states out of a tree. */

#pragma once

#include "game-node-private.h"

GPtrArray *game_detach (GameNode *child);
void game_detach_all (GameNode *parent);
void game_detach_rest (GameNode *parent);
