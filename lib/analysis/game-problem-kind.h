#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include <glib-object.h>

#include "gameflow-version.h"

G_BEGIN_DECLS

/**
 * GameProblemKind:
 * @GAME_PROBLEM_KIND_UNREACHABLE: no chain of initial states, transitions and sequence steps leads
 *   to the state. Those inside it are not listed again
 * @GAME_PROBLEM_KIND_DEAD_END: the state is one of several in a machine, is not terminal, and has
 *   no way out, or none but a single timeout that its guard may refuse
 * @GAME_PROBLEM_KIND_TRAP: the state is the first of a loop that has no way out, and that is
 *   entered from another loop, or from a state that could have reached a terminal one without an
 *   error. A one-off lead-in is fine, and so is one that comes round again only after an error
 * @GAME_PROBLEM_KIND_SHADOWED: a transition from the state can never fire, because an unguarded
 *   one always wins: an earlier one for the same trigger, or a shorter timeout that leaves
 * @GAME_PROBLEM_KIND_EMPTY: the state is a machine with no children
 * @GAME_PROBLEM_KIND_NO_EFFECT: a transition from the state can never act, such as a pop where
 *   nothing is ever pushed; or the state is to clean up, but is in no sequence. Since: 1.1
 * @GAME_PROBLEM_KIND_ERROR_CYCLE: an error of the state leads back to it, so that it can fail for
 *   ever. Either it passes on the error that it has taken, or an unguarded transition from any child
 *   brings it round with nothing to wait for. Since: 1.2
 * @GAME_PROBLEM_KIND_UNCAUGHT_ERROR: no transition would take an error of the state's work, which
 *   would then stop a tree that never completes and that nobody supervises. Since: 1.2
 *
 * What [method@State.check] has found.
 *
 * These are ways out of a state:
 *
 * - a transition from it, or from inside it, that goes elsewhere, pushes, pops or completes it;
 * - being pushed, being in a sequence, or completing by itself as a delay or an async state does;
 * - a failure or a cancellation, unless its own `on_error` is sure to absorb that or to restart it;
 * - a transition from any child to another that is not terminal;
 * - its machine's own `on_complete`, or a transition from a parallel state that moves the machine.
 *
 * A transition that leaves or fails an ancestor is none. Nor, for a loop, is pushing a state that
 * leads nowhere but back.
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
  GAME_PROBLEM_KIND_ERROR_CYCLE,
  GAME_PROBLEM_KIND_UNCAUGHT_ERROR,
} GameProblemKind;

#define GAME_TYPE_PROBLEM_KIND (game_problem_kind_get_type ())

GAME_AVAILABLE_IN_1_0
GType game_problem_kind_get_type (void);

G_END_DECLS
