#pragma once

#include "tree/game-node-private.h"
#include "game-sequence.h"

GameNode *game_sequence_get_following (GameNode *node, GameNode *child);
