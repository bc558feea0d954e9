/* Starting and stopping a tree. */

#pragma once

#include "game-tree-private.h"

gboolean game_root_check_startable (GameNode *root, const char *verb);
void game_root_start (GameNode *root);
void game_root_stop (GameTree *tree);
