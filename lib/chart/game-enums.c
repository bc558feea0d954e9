#include "game-enums.h"

/* clang-format off */
G_DEFINE_ENUM_TYPE (GameHistory, game_history,
                    G_DEFINE_ENUM_VALUE (GAME_HISTORY_NONE, "none"),
                    G_DEFINE_ENUM_VALUE (GAME_HISTORY_SHALLOW, "shallow"),
                    G_DEFINE_ENUM_VALUE (GAME_HISTORY_DEEP, "deep"))

G_DEFINE_ENUM_TYPE (GameTransitionKind, game_transition_kind,
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_GO, "go"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_REENTER, "reenter"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_PUSH, "push"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_POP, "pop"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_COMPLETE, "complete"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_FAIL, "fail"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_CANCEL, "cancel"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_POSTPONE, "postpone"),
                    G_DEFINE_ENUM_VALUE (GAME_TRANSITION_KIND_REFUSE, "refuse"))

G_DEFINE_ENUM_TYPE (GameTrigger, game_trigger,
                    G_DEFINE_ENUM_VALUE (GAME_TRIGGER_DECLARED, "declared"),
                    G_DEFINE_ENUM_VALUE (GAME_TRIGGER_EVENT, "event"),
                    G_DEFINE_ENUM_VALUE (GAME_TRIGGER_TIMEOUT, "timeout"),
                    G_DEFINE_ENUM_VALUE (GAME_TRIGGER_CONDITION, "condition"),
                    G_DEFINE_ENUM_VALUE (GAME_TRIGGER_COMPLETE, "complete"),
                    G_DEFINE_ENUM_VALUE (GAME_TRIGGER_ERROR, "error"),
                    G_DEFINE_ENUM_VALUE (GAME_TRIGGER_WHEN, "when"))

G_DEFINE_ENUM_TYPE (GameCleanUp, game_clean_up,
                    G_DEFINE_ENUM_VALUE (GAME_CLEAN_UP_NONE, "none"),
                    G_DEFINE_ENUM_VALUE (GAME_CLEAN_UP_ALWAYS, "always"),
                    G_DEFINE_ENUM_VALUE (GAME_CLEAN_UP_ON_FAILURE, "on-failure"))

G_DEFINE_ENUM_TYPE (GameStepKind, game_step_kind,
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_ENTER, "enter"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_EXIT, "exit"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_SUSPEND, "suspend"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_RESUME, "resume"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_COMPLETE, "complete"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_EVENT, "event"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_TRANSITION, "transition"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_UNHANDLED, "unhandled"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_DROPPED, "dropped"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_REFUSED, "refused"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_FAIL, "fail"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_RESTORE, "restore"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_CANCEL, "cancel"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_CLEAN_UP, "clean-up"),
                    G_DEFINE_ENUM_VALUE (GAME_STEP_KIND_RETRY, "retry"))

G_DEFINE_ENUM_TYPE (GameFlowError, game_flow_error,
                    G_DEFINE_ENUM_VALUE (GAME_FLOW_ERROR_INTERRUPTED, "interrupted"),
                    G_DEFINE_ENUM_VALUE (GAME_FLOW_ERROR_DAMAGED, "damaged"),
                    G_DEFINE_ENUM_VALUE (GAME_FLOW_ERROR_TOO_NEW, "too-new"),
                    G_DEFINE_ENUM_VALUE (GAME_FLOW_ERROR_MISMATCH, "mismatch"),
                    G_DEFINE_ENUM_VALUE (GAME_FLOW_ERROR_RUNAWAY, "runaway"),
                    G_DEFINE_ENUM_VALUE (GAME_FLOW_ERROR_REFUSED, "refused"),
                    G_DEFINE_ENUM_VALUE (GAME_FLOW_ERROR_ABORTED, "aborted"))
/* clang-format on */

/**
 * game_flow_error_quark:
 *
 * Gets the domain of [error@FlowError].
 *
 * Returns: the quark
 *
 * Since: 1.1
 */
GQuark
game_flow_error_quark (void)
{
  return g_quark_from_static_string ("game-flow-error-quark");
}
