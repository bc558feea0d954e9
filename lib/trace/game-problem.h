#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../analysis/game-problem-kind.h"
#include "../states/game-state.h"

G_BEGIN_DECLS

#define GAME_TYPE_PROBLEM (game_problem_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (GameProblem, game_problem, GAME, PROBLEM, GObject)

GAME_AVAILABLE_IN_1_0
GameProblemKind game_problem_get_kind (GameProblem *self);
GAME_AVAILABLE_IN_1_0
GameState *game_problem_get_state (GameProblem *self);
GAME_AVAILABLE_IN_1_0
const char *game_problem_get_message (GameProblem *self);

G_END_DECLS
