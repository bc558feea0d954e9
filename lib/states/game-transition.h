#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../chart/game-enums.h"
#include "game-state.h"

G_BEGIN_DECLS

#define GAME_TYPE_TRANSITION (game_transition_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (GameTransition, game_transition, GAME, TRANSITION, GObject)

/**
 * GameGuardFunc:
 * @source: the source of the transition
 * @user_data: (closure): the data given with the function
 *
 * A transition's guard, or its polled condition.
 *
 * Returns: %TRUE if the transition may be taken
 */
typedef gboolean (*GameGuardFunc) (GameState *source, gpointer user_data);

GAME_AVAILABLE_IN_1_0
void game_transition_set_guard (GameTransition *self, GameGuardFunc func, gpointer user_data,
                                GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_0
void game_transition_set_action (GameTransition *self, GameStateFunc func, gpointer user_data,
                                 GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_transition_watch (GameTransition *self, gpointer object, const char *property);

GAME_AVAILABLE_IN_1_0
GameTransitionKind game_transition_get_kind (GameTransition *self);
GAME_AVAILABLE_IN_1_0
void game_transition_set_kind (GameTransition *self, GameTransitionKind kind);
GAME_AVAILABLE_IN_1_0
const char *game_transition_get_label (GameTransition *self);
GAME_AVAILABLE_IN_1_0
void game_transition_set_label (GameTransition *self, const char *label);
GAME_AVAILABLE_IN_1_0
GameState *game_transition_get_source (GameTransition *self);
GAME_AVAILABLE_IN_1_0
GameState *game_transition_get_target (GameTransition *self);
GAME_AVAILABLE_IN_1_0
guint64 game_transition_get_count (GameTransition *self);
GAME_AVAILABLE_IN_1_1
GameTrigger game_transition_get_trigger (GameTransition *self);
GAME_AVAILABLE_IN_1_1
const char *game_transition_get_event (GameTransition *self);
GAME_AVAILABLE_IN_1_1
double game_transition_get_duration (GameTransition *self);
GAME_AVAILABLE_IN_1_2
void game_transition_set_duration (GameTransition *self, double duration);
GAME_AVAILABLE_IN_1_2
gboolean game_transition_get_repeats (GameTransition *self);
GAME_AVAILABLE_IN_1_2
void game_transition_set_repeats (GameTransition *self, gboolean repeats);
GAME_AVAILABLE_IN_1_2
const GError *game_transition_get_error (GameTransition *self);
GAME_AVAILABLE_IN_1_2
void game_transition_set_error (GameTransition *self, const GError *error);
GAME_AVAILABLE_IN_1_2
void game_transition_set_error_literal (GameTransition *self, GQuark domain, int code,
                                        const char *message);
GAME_AVAILABLE_IN_1_1
gboolean game_transition_get_guarded (GameTransition *self);
GAME_AVAILABLE_IN_1_1
double game_transition_get_remaining (GameTransition *self);

G_END_DECLS
