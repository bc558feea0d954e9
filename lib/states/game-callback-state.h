#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "game-state.h"

G_BEGIN_DECLS

#define GAME_TYPE_CALLBACK_STATE (game_callback_state_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_FINAL_TYPE (GameCallbackState, game_callback_state, GAME, CALLBACK_STATE, GameState)

/**
 * GameRunFunc:
 * @state: the state
 * @delta: the length of the tick, in seconds
 * @user_data: (closure): the data given with the function
 *
 * What a [class@CallbackState] does in each tick; see [vfunc@State.run].
 */
typedef void (*GameRunFunc) (GameState *state, double delta, gpointer user_data);

/**
 * GameEventFunc:
 * @state: the state
 * @event: the name of the event
 * @data: (nullable): its payload
 * @user_data: (closure): the data given with the function
 *
 * What a [class@CallbackState] does with an event; see [vfunc@State.handle_event].
 *
 * Returns: %TRUE to take the event
 */
typedef gboolean (*GameEventFunc) (GameState *state, const char *event, GVariant *data,
                                   gpointer user_data);

/**
 * GameDrawFunc:
 * @state: the state
 * @canvas: (nullable): what was given to [method@State.draw]
 * @user_data: (closure): the data given with the function
 *
 * How a [class@CallbackState] draws itself.
 */
typedef void (*GameDrawFunc) (GameState *state, GObject *canvas, gpointer user_data);

/**
 * GameSaveDataFunc:
 * @state: the state
 * @user_data: (closure): the data given with the function
 *
 * What a [class@CallbackState] saves; see [vfunc@State.save_data].
 *
 * Returns: (transfer full) (nullable): the data, which may be floating, or %NULL if there is none
 *
 * Since: 1.1
 */
typedef GVariant *(*GameSaveDataFunc) (GameState *state, gpointer user_data);

/**
 * GameRestoreDataFunc:
 * @state: the state
 * @data: (nullable): what it saved
 * @user_data: (closure): the data given with the function
 *
 * How a [class@CallbackState] is restored; see [vfunc@State.restore_data].
 *
 * Since: 1.1
 */
typedef void (*GameRestoreDataFunc) (GameState *state, GVariant *data, gpointer user_data);

GAME_AVAILABLE_IN_1_0
GameState *game_callback_state_new (void);
GAME_AVAILABLE_IN_1_0
GameState *game_callback_state_new_with_funcs (GameStateFunc enter, GameRunFunc run,
                                               GameStateFunc exit, gpointer user_data);

GAME_AVAILABLE_IN_1_0
void game_callback_state_set_enter_func (GameCallbackState *self, GameStateFunc func,
                                         gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_0
void game_callback_state_set_run_func (GameCallbackState *self, GameRunFunc func,
                                       gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_0
void game_callback_state_set_exit_func (GameCallbackState *self, GameStateFunc func,
                                        gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_0
void game_callback_state_set_event_func (GameCallbackState *self, GameEventFunc func,
                                         gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_0
void game_callback_state_set_draw_func (GameCallbackState *self, GameDrawFunc func,
                                        gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_1
void game_callback_state_set_draw_after_func (GameCallbackState *self, GameDrawFunc func,
                                              gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_1
void game_callback_state_set_completed_func (GameCallbackState *self, GameStateFunc func,
                                             gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_1
void game_callback_state_set_suspend_func (GameCallbackState *self, GameStateFunc func,
                                           gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_1
void game_callback_state_set_resume_func (GameCallbackState *self, GameStateFunc func,
                                          gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_1
void game_callback_state_set_save_data_func (GameCallbackState *self, GameSaveDataFunc func,
                                             gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_1
void game_callback_state_set_restore_data_func (GameCallbackState *self, GameRestoreDataFunc func,
                                                gpointer user_data, GDestroyNotify destroy);

G_END_DECLS
