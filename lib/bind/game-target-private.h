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

  GArray *side_effects; /* what else its writes have changed on the object, or NULL */
} GameTarget;

GameTarget *game_target_ensure (GObject *object, GParamSpec *pspec, GDestroyNotify free_setter);
GameTarget *game_target_ref (GameTarget *self);
void game_target_unref (GameTarget *self);
GameTarget *game_target_find (GObject *object, const char *property);
GList *game_target_list (GObject *object);
void game_target_update (GameTarget *self);

/* game-side-effects.c */

GameValue *game_target_find_original (GObject *object, GParamSpec *pspec, GameValue *present);
void game_target_override (GameTarget *self, GObject *object, GameValue *value);
void game_target_give_back (GameTarget *self, GObject *object, GameValue *base);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameTarget, game_target_unref)
