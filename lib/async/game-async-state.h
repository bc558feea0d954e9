#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-state.h"

G_BEGIN_DECLS

#define GAME_TYPE_ASYNC_STATE (game_async_state_get_type ())

GAME_AVAILABLE_IN_1_1
G_DECLARE_DERIVABLE_TYPE (GameAsyncState, game_async_state, GAME, ASYNC_STATE, GameState)

/**
 * GameAsyncStateClass:
 * @parent_class: the parent class
 * @work_async: starts the state's work
 * @work_finish: takes the result of that work
 * @start_task: starts the work in a script, where @work_async cannot be overridden
 * @work_discard: takes the result of work that was abandoned. Since: 1.2
 *
 * The hooks that an [class@AsyncState] adds to those of a state.
 *
 * Since: 1.1
 */
struct _GameAsyncStateClass
{
  GameStateClass parent_class;

  void (*work_async) (GameAsyncState *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer data);
  gboolean (*work_finish) (GameAsyncState *self, GAsyncResult *result, GError **error);
  void (*start_task) (GameAsyncState *self, GTask *task);
  void (*work_discard) (GameAsyncState *self, GAsyncResult *result);

  /*< private >*/
  gpointer padding[7];
};

/**
 * GameAsyncStateClass::work_async:
 * @self: an async state
 * @cancellable: (nullable): cancelled when the work is abandoned
 * @callback: (scope async) (closure data): to be called exactly once, on the tree's thread
 * @data: data for @callback
 *
 * Starts the state's work.
 *
 * Hand the three arguments to a GIO call, or to `g_task_new()`. By default it makes a task, and gives
 * that to [vfunc@AsyncState.start_task]. Only C and Vala can override it.
 *
 * Since: 1.1
 */

/**
 * GameAsyncStateClass::work_finish:
 * @self: an async state
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Takes the result of the work, unless that was abandoned.
 *
 * It is a callback of the tree, and the place to store what the work has produced. By default it
 * returns the boolean result of a `GTask`.
 *
 * Returns: %TRUE to complete the state, %FALSE to fail it
 *
 * Since: 1.1
 */

/**
 * GameAsyncStateClass::start_task:
 * @self: an async state
 * @task: the task, which has the cancellable
 *
 * Starts the work, for a class that leaves [vfunc@AsyncState.work_async] alone.
 *
 * Keep @task, and in time return %TRUE or an error on it. A task that is dropped without a result
 * fails the state.
 *
 * Since: 1.1
 */

/**
 * GameAsyncStateClass::work_discard:
 * @self: an async state
 * @result: what the callback was given
 *
 * Takes the result of work that was abandoned, in place of [vfunc@AsyncState.work_finish].
 *
 * A cancelled call may have succeeded all the same, so this is the place to close what it opened. It
 * is a callback of the tree, and comes before any work that waited for this starts. The state may be
 * inactive by then, or have entered again. By default it does nothing.
 *
 * Since: 1.2
 */

/**
 * GameDiscardFunc:
 * @state: the state
 * @result: what the callback was given
 * @user_data: (closure): the data given with the function
 *
 * Stands in for [vfunc@AsyncState.work_discard].
 *
 * Since: 1.2
 */
typedef void (*GameDiscardFunc) (GameAsyncState *state, GAsyncResult *result, gpointer user_data);

/**
 * GameWorkFunc: (skip)
 * @state: the state
 * @cancellable: cancelled when the work is abandoned
 * @callback: to be called exactly once
 * @data: data for @callback
 * @user_data: the data given with the function
 *
 * Stands in for [vfunc@AsyncState.work_async].
 *
 * Since: 1.1
 */
typedef void (*GameWorkFunc) (GameAsyncState *state, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer data, gpointer user_data);

/**
 * GameFinishFunc: (skip)
 * @state: the state
 * @result: what the callback was given
 * @error: return location for an error
 * @user_data: the data given with the function
 *
 * Stands in for [vfunc@AsyncState.work_finish].
 *
 * Returns: %TRUE to complete the state, %FALSE to fail it
 *
 * Since: 1.1
 */
typedef gboolean (*GameFinishFunc) (GameAsyncState *state, GAsyncResult *result, GError **error,
                                    gpointer user_data);

GAME_AVAILABLE_IN_1_1
GameState *game_async_state_new_with_funcs (GameWorkFunc work, GameFinishFunc finish,
                                            gpointer user_data);
GAME_AVAILABLE_IN_1_2
GameState *game_async_state_new_full (GameWorkFunc work, gpointer work_data,
                                      GDestroyNotify work_destroy, GameFinishFunc finish,
                                      gpointer finish_data, GDestroyNotify finish_destroy);

GAME_AVAILABLE_IN_1_2
void game_async_state_set_discard_func (GameAsyncState *self, GameDiscardFunc func,
                                        gpointer user_data, GDestroyNotify destroy);

GAME_AVAILABLE_IN_1_2
double game_async_state_get_patience (GameAsyncState *self);
GAME_AVAILABLE_IN_1_2
void game_async_state_set_patience (GameAsyncState *self, double patience);
GAME_AVAILABLE_IN_1_1
gboolean game_async_state_get_detached (GameAsyncState *self);
GAME_AVAILABLE_IN_1_1
void game_async_state_set_detached (GameAsyncState *self, gboolean detached);

G_END_DECLS
