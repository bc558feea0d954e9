#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../chart/game-enums.h"
#include "../states/game-state.h"
#include "../states/game-transition.h"

G_BEGIN_DECLS

#define GAME_TYPE_TRACER (game_tracer_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (GameTracer, game_tracer, GAME, TRACER, GObject)

GAME_AVAILABLE_IN_1_0
GameTracer *game_tracer_new (GameState *root);

GAME_AVAILABLE_IN_1_1
GameState *game_tracer_get_root (GameTracer *self);
GAME_AVAILABLE_IN_1_1
GameTransition *game_tracer_get_transition (GameTracer *self);

G_END_DECLS
