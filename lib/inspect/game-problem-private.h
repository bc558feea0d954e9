#pragma once

#include "core/game-node-private.h"
#include "game-problem.h"

/* The message is @node's path, a colon, and the rest. */
GameProblem *game_problem_new (GameProblemKind kind, GameNode *node, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
