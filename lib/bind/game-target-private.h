/* One property of one object, as the setters of all trees see it. */

#pragma once

#include "game-value-private.h"

/* The object holds it, so it may be kept without a reference while it has a setter. */
typedef struct
{
  GWeakRef object;
  GParamSpec *pspec;
  GHashTable *setters; /* by node. It owns them, and is emptied when the object goes */
  GSequence *running;  /* where each running setter keeps its value, with the winner last */

  /* Both are NULL unless the property is overridden. */
  GameValue *base;
  GameValue *winning;
} GameTarget;

GameTarget *game_target_ensure (GObject *object, GParamSpec *pspec, GDestroyNotify free_setter);
GameTarget *game_target_ref (GameTarget *self);
void game_target_unref (GameTarget *self);
void game_target_update (GameTarget *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameTarget, game_target_unref)
