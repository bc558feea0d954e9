/* Completing, and what follows from it. */

#pragma once

#include "game-plan-private.h"

void game_take_transitions (GameTree *tree, GameChange *changes, guint n_changes);
void game_complete_group_if_done (GameTree *tree, GameNode *group, gboolean lost_complete_child);
