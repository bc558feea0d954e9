#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include <glib-object.h>

#include "gameflow-version.h"

G_BEGIN_DECLS

/**
 * GameHistory:
 * @GAME_HISTORY_NONE: the machine always begins with its initial child
 * @GAME_HISTORY_SHALLOW: the machine returns to the child that it was in
 * @GAME_HISTORY_DEEP: the machine and every machine inside it return to the child they were in
 *
 * What a [class@Machine] remembers from one activation to the next.
 */
typedef enum
{
  GAME_HISTORY_NONE,
  GAME_HISTORY_SHALLOW,
  GAME_HISTORY_DEEP,
} GameHistory;

/**
 * GameTransitionKind:
 * @GAME_TRANSITION_KIND_GO: acts like [method@State.go_to]; a target that is the source, or an
 *   ancestor of it, restarts
 * @GAME_TRANSITION_KIND_REENTER: exits everything below the nearest machine above both ends, and
 *   enters the target afresh
 * @GAME_TRANSITION_KIND_PUSH: acts like [method@State.push]
 * @GAME_TRANSITION_KIND_POP: pops the machine that the transition was declared on
 * @GAME_TRANSITION_KIND_COMPLETE: completes the source, after the action
 * @GAME_TRANSITION_KIND_FAIL: fails the source, after the action. On completion it passes on the error
 *   that the source holds, and is not taken if there is none. Since: 1.1
 * @GAME_TRANSITION_KIND_CANCEL: cancels the source, after the action. Since: 1.2
 * @GAME_TRANSITION_KIND_POSTPONE: keeps the event, for the source's machine to get when the source
 *   exits. Since: 1.2
 * @GAME_TRANSITION_KIND_REFUSE: ends the event here, as one that was not taken. Since: 1.2
 *
 * What a [class@Transition] does when it is taken.
 *
 * Later versions may add values.
 */
typedef enum
{
  GAME_TRANSITION_KIND_GO,
  GAME_TRANSITION_KIND_REENTER,
  GAME_TRANSITION_KIND_PUSH,
  GAME_TRANSITION_KIND_POP,
  GAME_TRANSITION_KIND_COMPLETE,
  GAME_TRANSITION_KIND_FAIL,
  GAME_TRANSITION_KIND_CANCEL,
  GAME_TRANSITION_KIND_POSTPONE,
  GAME_TRANSITION_KIND_REFUSE,
} GameTransitionKind;

/**
 * GameTrigger:
 * @GAME_TRIGGER_DECLARED: nothing: the transition only records a change that code makes
 * @GAME_TRIGGER_EVENT: an event
 * @GAME_TRIGGER_TIMEOUT: the source's clock
 * @GAME_TRIGGER_CONDITION: a condition, which is asked in each tick
 * @GAME_TRIGGER_COMPLETE: the source's completion
 * @GAME_TRIGGER_ERROR: the failure of the source, or of a state inside it
 * @GAME_TRIGGER_WHEN: its guard, which is asked whenever its answer may have changed. Since: 1.2
 *
 * What sets a [class@Transition] off.
 *
 * Later versions may add values.
 *
 * Since: 1.1
 */
typedef enum
{
  GAME_TRIGGER_DECLARED,
  GAME_TRIGGER_EVENT,
  GAME_TRIGGER_TIMEOUT,
  GAME_TRIGGER_CONDITION,
  GAME_TRIGGER_COMPLETE,
  GAME_TRIGGER_ERROR,
  GAME_TRIGGER_WHEN,
} GameTrigger;

/**
 * GameCleanUp:
 * @GAME_CLEAN_UP_NONE: an ordinary step
 * @GAME_CLEAN_UP_ALWAYS: a step that runs in its turn, and also when the sequence fails or is
 *   cancelled before that
 * @GAME_CLEAN_UP_ON_FAILURE: a step that runs only when the sequence fails or is cancelled
 *
 * Whether a step of a [class@Sequence] cleans up after the steps before it.
 *
 * Since: 1.2
 */
typedef enum
{
  GAME_CLEAN_UP_NONE,
  GAME_CLEAN_UP_ALWAYS,
  GAME_CLEAN_UP_ON_FAILURE,
} GameCleanUp;

/**
 * GameStepKind:
 * @GAME_STEP_KIND_ENTER: the state enters
 * @GAME_STEP_KIND_EXIT: the state exits
 * @GAME_STEP_KIND_SUSPEND: the state is suspended
 * @GAME_STEP_KIND_RESUME: the state resumes
 * @GAME_STEP_KIND_COMPLETE: the state becomes complete
 * @GAME_STEP_KIND_EVENT: an event is delivered to the state
 * @GAME_STEP_KIND_TRANSITION: a transition from the state is taken
 * @GAME_STEP_KIND_UNHANDLED: nothing took the event that was delivered to the state
 * @GAME_STEP_KIND_DROPPED: a request to the state is dropped
 * @GAME_STEP_KIND_REFUSED: a guard refuses a transition from the state. Since: 1.1
 * @GAME_STEP_KIND_FAIL: the state fails. Since: 1.1
 * @GAME_STEP_KIND_RESTORE: the state becomes active from a save, in place of entering. Since: 1.1
 * @GAME_STEP_KIND_CANCEL: a cancellation of the state begins. Since: 1.2
 * @GAME_STEP_KIND_CLEAN_UP: an error waits while the state, a sequence, cleans up. Since: 1.2
 * @GAME_STEP_KIND_RETRY: the state, a retry, takes its child's error and will try again. Since: 1.2
 *
 * One thing that happens in a tree, as a tracer reports it.
 *
 * Later versions may add values.
 */
typedef enum
{
  GAME_STEP_KIND_ENTER,
  GAME_STEP_KIND_EXIT,
  GAME_STEP_KIND_SUSPEND,
  GAME_STEP_KIND_RESUME,
  GAME_STEP_KIND_COMPLETE,
  GAME_STEP_KIND_EVENT,
  GAME_STEP_KIND_TRANSITION,
  GAME_STEP_KIND_UNHANDLED,
  GAME_STEP_KIND_DROPPED,
  GAME_STEP_KIND_REFUSED,
  GAME_STEP_KIND_FAIL,
  GAME_STEP_KIND_RESTORE,
  GAME_STEP_KIND_CANCEL,
  GAME_STEP_KIND_CLEAN_UP,
  GAME_STEP_KIND_RETRY,
} GameStepKind;

/**
 * GameFlowError:
 * @GAME_FLOW_ERROR_INTERRUPTED: the state exited before it had completed or failed
 * @GAME_FLOW_ERROR_DAMAGED: the bytes are no save, or one that has been damaged
 * @GAME_FLOW_ERROR_TOO_NEW: the save was written in a later version of the format
 * @GAME_FLOW_ERROR_MISMATCH: the save does not fit the tree
 * @GAME_FLOW_ERROR_RUNAWAY: the tree kept making requests, and would never have come to rest.
 *   Since: 1.2
 * @GAME_FLOW_ERROR_REFUSED: nothing took the event of a call. Since: 1.2
 * @GAME_FLOW_ERROR_ABORTED: the program is ending. A state that fails with this stops its tree at
 *   once, past every `on_error` and clean-up step. Since: 1.2
 *
 * The errors of GameFlow's own domain, `GAME_FLOW_ERROR`.
 *
 * Later versions may add values.
 *
 * Since: 1.1
 */
typedef enum
{
  GAME_FLOW_ERROR_INTERRUPTED,
  GAME_FLOW_ERROR_DAMAGED,
  GAME_FLOW_ERROR_TOO_NEW,
  GAME_FLOW_ERROR_MISMATCH,
  GAME_FLOW_ERROR_RUNAWAY,
  GAME_FLOW_ERROR_REFUSED,
  GAME_FLOW_ERROR_ABORTED,
} GameFlowError;

#define GAME_FLOW_ERROR (game_flow_error_quark ())

#define GAME_TYPE_CLEAN_UP (game_clean_up_get_type ())
#define GAME_TYPE_FLOW_ERROR (game_flow_error_get_type ())
#define GAME_TYPE_HISTORY (game_history_get_type ())
#define GAME_TYPE_TRANSITION_KIND (game_transition_kind_get_type ())
#define GAME_TYPE_TRIGGER (game_trigger_get_type ())
#define GAME_TYPE_STEP_KIND (game_step_kind_get_type ())

GAME_AVAILABLE_IN_1_0
GType game_history_get_type (void);
GAME_AVAILABLE_IN_1_0
GType game_transition_kind_get_type (void);
GAME_AVAILABLE_IN_1_1
GType game_trigger_get_type (void);
GAME_AVAILABLE_IN_1_0
GType game_step_kind_get_type (void);
GAME_AVAILABLE_IN_1_2
GType game_clean_up_get_type (void);
GAME_AVAILABLE_IN_1_1
GType game_flow_error_get_type (void);
GAME_AVAILABLE_IN_1_1
GQuark game_flow_error_quark (void);

G_END_DECLS
