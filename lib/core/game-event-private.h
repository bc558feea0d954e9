/* Delivering events. */

#pragma once

#include "game-tree-private.h"

/* @receiver must be running. Returns whether the event was taken. */
gboolean game_deliver (GameTree *tree, GameNode *receiver, const char *event, GVariant *data);
