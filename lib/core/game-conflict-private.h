/* Sorting out the changes that one event selects in several children of a group. */

#pragma once

#include "game-plan-private.h"

guint game_conflicts_remove (GameTree *tree, GameChange *changes, guint n_changes);
GameChange *game_changes_dup_in_tree_order (const GameChange *changes, guint n_changes);
