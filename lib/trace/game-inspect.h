#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-state.h"

G_BEGIN_DECLS

GAME_AVAILABLE_IN_1_0
GListModel *game_state_check (GameState *self);
GAME_AVAILABLE_IN_1_0
char *game_state_to_dot (GameState *self);
GAME_AVAILABLE_IN_1_0
char *game_state_to_mermaid (GameState *self);
GAME_AVAILABLE_IN_1_1
char *game_state_to_text (GameState *self);

G_END_DECLS
