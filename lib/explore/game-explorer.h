#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-state.h"

G_BEGIN_DECLS

/**
 * GameExplorerError:
 * @GAME_EXPLORER_ERROR_INVARIANT: an invariant does not hold
 * @GAME_EXPLORER_ERROR_GOAL: a goal is out of reach
 * @GAME_EXPLORER_ERROR_MISTAKE: the program has made a mistake, or its tree has run away
 * @GAME_EXPLORER_ERROR_UNCAUGHT: nothing has taken an error
 * @GAME_EXPLORER_ERROR_NOT_KEPT: what happens depends on data that the explorer cannot see
 * @GAME_EXPLORER_ERROR_TOO_MANY: there are more than [property@Explorer:max-configurations]
 * @GAME_EXPLORER_ERROR_IMPOSSIBLE: a move that is to be replayed cannot be made
 *
 * What a [class@Explorer] has found. These are the errors of `GAME_EXPLORER_ERROR`.
 *
 * Later versions may add values.
 *
 * Since: 1.2
 */
typedef enum
{
  GAME_EXPLORER_ERROR_INVARIANT,
  GAME_EXPLORER_ERROR_GOAL,
  GAME_EXPLORER_ERROR_MISTAKE,
  GAME_EXPLORER_ERROR_UNCAUGHT,
  GAME_EXPLORER_ERROR_NOT_KEPT,
  GAME_EXPLORER_ERROR_TOO_MANY,
  GAME_EXPLORER_ERROR_IMPOSSIBLE,
} GameExplorerError;

/**
 * GameBuildFunc:
 * @user_data: (closure): the data that was given with the function
 *
 * Builds the program afresh for a [class@Explorer], with all the data that it uses.
 *
 * Returns: (transfer full) (nullable): a new root, or a new owner of a chart's tree. %NULL ends the
 *   exploration with an error
 *
 * Since: 1.2
 */
typedef GObject *(*GameBuildFunc) (gpointer user_data);

/**
 * GameExploreFunc:
 * @object: what the [callback@BuildFunc] has built
 * @user_data: (closure): the data that was given with the function
 *
 * An invariant, a goal or a move of a [class@Explorer].
 *
 * Returns: whether the invariant or the goal holds, or the move was made
 *
 * Since: 1.2
 */
typedef gboolean (*GameExploreFunc) (GObject *object, gpointer user_data);

#define GAME_EXPLORER_ERROR (game_explorer_error_quark ())
#define GAME_TYPE_EXPLORER (game_explorer_get_type ())
#define GAME_TYPE_EXPLORER_ERROR (game_explorer_error_get_type ())

GAME_AVAILABLE_IN_1_2
G_DECLARE_FINAL_TYPE (GameExplorer, game_explorer, GAME, EXPLORER, GObject)

GAME_AVAILABLE_IN_1_2
GQuark game_explorer_error_quark (void);
GAME_AVAILABLE_IN_1_2
GType game_explorer_error_get_type (void);

GAME_AVAILABLE_IN_1_2
GameExplorer *game_explorer_new (GameBuildFunc func, gpointer user_data, GDestroyNotify destroy);

GAME_AVAILABLE_IN_1_2
void game_explorer_add_event (GameExplorer *self, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_2
void game_explorer_ignore_event (GameExplorer *self, const char *event);
GAME_AVAILABLE_IN_1_2
void game_explorer_add_move (GameExplorer *self, const char *name, GameExploreFunc func,
                             gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_explorer_add_error (GameExplorer *self, const GError *error);
GAME_AVAILABLE_IN_1_2
void game_explorer_add_error_literal (GameExplorer *self, GQuark domain, int code,
                                      const char *message);
GAME_AVAILABLE_IN_1_2
void game_explorer_add_invariant (GameExplorer *self, const char *name, GameExploreFunc func,
                                  gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_explorer_add_goal (GameExplorer *self, const char *name, GameExploreFunc func,
                             gpointer user_data, GDestroyNotify destroy);

GAME_AVAILABLE_IN_1_2
gboolean game_explorer_search (GameExplorer *self, GError **error);
GAME_AVAILABLE_IN_1_2
gboolean game_explorer_wander (GameExplorer *self, guint32 seed, guint n_moves, GError **error);
GAME_AVAILABLE_IN_1_2
gboolean game_explorer_replay (GameExplorer *self, const char *const *moves, GError **error);

GAME_AVAILABLE_IN_1_2
char **game_explorer_dup_moves (GameExplorer *self);
GAME_AVAILABLE_IN_1_2
char **game_explorer_list_untaken (GameExplorer *self);

GAME_AVAILABLE_IN_1_2
guint game_explorer_get_n_configurations (GameExplorer *self);
GAME_AVAILABLE_IN_1_2
guint game_explorer_get_max_configurations (GameExplorer *self);
GAME_AVAILABLE_IN_1_2
void game_explorer_set_max_configurations (GameExplorer *self, guint max_configurations);
GAME_AVAILABLE_IN_1_2
gboolean game_explorer_get_run_work (GameExplorer *self);
GAME_AVAILABLE_IN_1_2
void game_explorer_set_run_work (GameExplorer *self, gboolean run_work);

G_END_DECLS
