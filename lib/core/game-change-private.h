/* Carrying out planned changes. */

#pragma once

#include "game-plan-private.h"

/* A transition of kind COMPLETE requests @complete of its source. The caller supplies that verb,
 * since completion makes changes in its turn. */
void game_change_make (GameTree *tree, const GameChange *change, const GameVerb *complete);

/* Makes several as one change, and may rearrange them. */
void game_changes_make (GameTree *tree, GameChange *changes, guint n_changes,
                        const GameVerb *complete);
