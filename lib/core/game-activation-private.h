/* Entering, exiting, suspending and resuming whole subtrees, in order. */

#pragma once

#include "game-tree-private.h"

void game_arrive (GameTree *tree, GameNode *node, GameNode *goal);
void game_fill_machine (GameTree *tree, GameNode *node);
void game_exit (GameTree *tree, GameNode *node);
void game_suspend (GameTree *tree, GameNode *node);

gboolean game_set_complete (GameNode *node, gboolean complete);
void game_clear_complete (GameNode *node);
