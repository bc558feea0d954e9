/* From paths to nodes and back. */

#pragma once

#include "game-node-private.h"

/* Where a lookup fails, @stuck is the node that lacks the next name. It is NULL if the path's first
 * name was found nowhere on the way out to the root. */
GameNode *game_path_find (GameNode *from, const char *path, GameNode **stuck);
GameNode *game_path_find_below (GameNode *from, const char *path, GameNode **stuck);

char *game_path_dup (GameNode *node);
