/* Values for a property: shared, immutable, and of exactly the property's type. */

#pragma once

#include "tree/game-node-private.h"

typedef GValue GameValue;

GameValue *game_value_new (GParamSpec *pspec);
GameValue *game_value_read (GObject *object, GParamSpec *pspec);
GameValue *game_value_convert (GameNode *node, const char *verb, GParamSpec *pspec,
                               const GValue *given);
GameValue *game_value_ref (GameValue *self);
void game_value_unref (GameValue *self);
gboolean game_value_equal (GParamSpec *pspec, const GameValue *a, const GameValue *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameValue, game_value_unref)
