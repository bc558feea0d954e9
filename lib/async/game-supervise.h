#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-state.h"

G_BEGIN_DECLS

GAME_AVAILABLE_IN_1_1
void game_state_supervise_async (GameState *self, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
GAME_AVAILABLE_IN_1_1
gboolean game_state_supervise_finish (GameState *self, GAsyncResult *result, GError **error);

GAME_AVAILABLE_IN_1_2
void game_state_call_async (GameState *self, const char *event, GVariant *data,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
GAME_AVAILABLE_IN_1_2
gboolean game_state_call_finish (GameState *self, GAsyncResult *result, GError **error);
GAME_AVAILABLE_IN_1_2
void game_state_call_with_task (GameState *self, const char *event, GVariant *data, GTask *task);

G_END_DECLS
