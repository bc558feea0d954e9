/* Carrying out planned changes. */

#pragma once

#include "game-plan-private.h"

/* Makes them as one change, and may rearrange them. A transition of kind COMPLETE requests
 * @complete of its source; completion lies above this file, since it makes changes. */
void game_changes_make (GameTree *tree, GameChange *changes, guint n_changes,
                        const GameVerb *complete);
