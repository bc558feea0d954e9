#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "game-state.h"

G_BEGIN_DECLS

#define GAME_TYPE_DELAY (game_delay_get_type ())

GAME_AVAILABLE_IN_1_1
G_DECLARE_FINAL_TYPE (GameDelay, game_delay, GAME, DELAY, GameState)

GAME_AVAILABLE_IN_1_1
GameState *game_delay_new (double duration);

GAME_AVAILABLE_IN_1_1
double game_delay_get_duration (GameDelay *self);
GAME_AVAILABLE_IN_1_1
void game_delay_set_duration (GameDelay *self, double duration);

G_END_DECLS
