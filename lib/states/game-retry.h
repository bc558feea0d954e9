#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "game-machine.h"

G_BEGIN_DECLS

#define GAME_TYPE_RETRY (game_retry_get_type ())

GAME_AVAILABLE_IN_1_2
G_DECLARE_FINAL_TYPE (GameRetry, game_retry, GAME, RETRY, GameMachine)

GAME_AVAILABLE_IN_1_2
GameState *game_retry_new (guint attempts, double delay);

GAME_AVAILABLE_IN_1_2
void game_retry_set_filter (GameRetry *self, GameGuardFunc func, gpointer user_data,
                            GDestroyNotify destroy);

GAME_AVAILABLE_IN_1_2
guint game_retry_get_attempt (GameRetry *self);
GAME_AVAILABLE_IN_1_2
guint game_retry_get_attempts (GameRetry *self);
GAME_AVAILABLE_IN_1_2
void game_retry_set_attempts (GameRetry *self, guint attempts);
GAME_AVAILABLE_IN_1_2
double game_retry_get_delay (GameRetry *self);
GAME_AVAILABLE_IN_1_2
void game_retry_set_delay (GameRetry *self, double delay);
GAME_AVAILABLE_IN_1_2
double game_retry_get_factor (GameRetry *self);
GAME_AVAILABLE_IN_1_2
void game_retry_set_factor (GameRetry *self, double factor);

G_END_DECLS
