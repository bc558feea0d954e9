#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "game-state.h"

G_BEGIN_DECLS

#define GAME_TYPE_GROUP (game_group_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_DERIVABLE_TYPE (GameGroup, game_group, GAME, GROUP, GameState)

/**
 * GameGroupClass:
 * @parent_class: the parent class
 *
 * The class of a [class@Group].
 */
struct _GameGroupClass
{
  GameStateClass parent_class;

  /*< private >*/
  gpointer padding[8];
};

GAME_AVAILABLE_IN_1_0
GameState *game_group_new (void);

GAME_AVAILABLE_IN_1_0
gpointer game_group_add (GameGroup *self, const char *name, GameState *child);
GAME_AVAILABLE_IN_1_0
void game_group_remove (GameGroup *self, GameState *child);
GAME_AVAILABLE_IN_1_0
void game_group_remove_all (GameGroup *self);

G_END_DECLS
