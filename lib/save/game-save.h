#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-state.h"

G_BEGIN_DECLS

/**
 * GameRecreateFunc:
 * @parent: the state that the new one will be added to
 * @name: the name that it will have
 * @data: (nullable): what it saved
 * @user_data: (closure): the data given with the function
 *
 * Builds a state that a save holds and the tree lacks, such as an enemy that was spawned.
 *
 * It only constructs: [method@State.restore] adds the state, and gives it @data again through
 * [vfunc@State.restore_data]. It is called before anything has exited, and the restore may still fail.
 *
 * If @parent has itself just been built, it has its saved name, but is not in the tree yet.
 *
 * Returns: (transfer full) (nullable): a new state, with its own children, or %NULL if there is none
 *
 * Since: 1.1
 */
typedef GameState *(*GameRecreateFunc) (GameState *parent, const char *name, GVariant *data,
                                        gpointer user_data);

GAME_AVAILABLE_IN_1_1
GBytes *game_state_save (GameState *self);
GAME_AVAILABLE_IN_1_1
gboolean game_state_restore (GameState *self, GBytes *saved, GameRecreateFunc func,
                             gpointer user_data, GError **error);

GAME_AVAILABLE_IN_1_2
void game_state_add_former_path (GameState *self, const char *path);
GAME_AVAILABLE_IN_1_2
void game_state_keep_property (GameState *self, gpointer object, const char *property);

G_END_DECLS
