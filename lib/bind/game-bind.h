#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-state.h"

G_BEGIN_DECLS

GAME_AVAILABLE_IN_1_1
GAction *game_state_create_action (GameState *self, const char *event,
                                   const GVariantType *parameter_type);

GAME_AVAILABLE_IN_1_1
void game_state_add_setter (GameState *self, gpointer object, const char *property,
                            const GValue *value);
GAME_AVAILABLE_IN_1_1
void game_state_add_setters (GameState *self, gpointer object, const char *first_property,
                             ...) G_GNUC_NULL_TERMINATED;

G_END_DECLS
