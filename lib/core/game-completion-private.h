/* Completing, and what follows from it. */

#pragma once

#include "game-change-private.h"

G_GNUC_INTERNAL extern const GameVerb game_complete_verb;

void game_complete_group_if_done (GameTree *tree, GameNode *group, gboolean lost_complete_child);
