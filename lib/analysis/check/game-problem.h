#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../../states/game-state.h"

G_BEGIN_DECLS

/**
 * GameProblemKind:
 * @GAME_PROBLEM_KIND_UNREACHABLE: no chain of initial states, transitions and sequence steps leads
 *   to the state
 * @GAME_PROBLEM_KIND_DEAD_END: the state is one of several in a machine, is not terminal, and has
 *   no way out, or none but a timeout that its guard may refuse
 * @GAME_PROBLEM_KIND_TRAP: the state is the first of a loop that has no way out, and that is
 *   entered from another loop, or from a state that could have reached a terminal one
 * @GAME_PROBLEM_KIND_SHADOWED: a transition from the state can never fire, because an earlier
 *   unguarded one always wins
 * @GAME_PROBLEM_KIND_EMPTY: the state is a machine with no children
 * @GAME_PROBLEM_KIND_NO_EFFECT: a transition from the state can never act, such as a pop where
 *   nothing is ever pushed. Since: 1.1
 *
 * What [method@State.check] has found.
 *
 * Later versions may add values.
 */
typedef enum
{
  GAME_PROBLEM_KIND_UNREACHABLE,
  GAME_PROBLEM_KIND_DEAD_END,
  GAME_PROBLEM_KIND_TRAP,
  GAME_PROBLEM_KIND_SHADOWED,
  GAME_PROBLEM_KIND_EMPTY,
  GAME_PROBLEM_KIND_NO_EFFECT,
} GameProblemKind;

#define GAME_TYPE_PROBLEM_KIND (game_problem_kind_get_type ())
#define GAME_TYPE_PROBLEM (game_problem_get_type ())

GAME_AVAILABLE_IN_1_0
GType game_problem_kind_get_type (void);

GAME_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (GameProblem, game_problem, GAME, PROBLEM, GObject)

GAME_AVAILABLE_IN_1_0
GameProblemKind game_problem_get_kind (GameProblem *self);
GAME_AVAILABLE_IN_1_0
GameState *game_problem_get_state (GameProblem *self);
GAME_AVAILABLE_IN_1_0
const char *game_problem_get_message (GameProblem *self);

G_END_DECLS
