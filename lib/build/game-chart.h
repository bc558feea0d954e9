#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../async/game-async-state.h"
#include "../states/game-callback-state.h"
#include "../states/game-transition.h"

G_BEGIN_DECLS

/**
 * GameChartError:
 * @GAME_CHART_ERROR_SYNTAX: the text is wrong in itself
 * @GAME_CHART_ERROR_MISMATCH: the chart does not fit its owner, its functions or its root
 *
 * The errors of `GAME_CHART_ERROR`. The message lists every fault, each with its file, line and
 * column, and the line itself. It is best shown in a monospace font.
 *
 * Later versions may add values.
 *
 * Since: 1.2
 */
typedef enum
{
  GAME_CHART_ERROR_SYNTAX,
  GAME_CHART_ERROR_MISMATCH,
} GameChartError;

/**
 * GameChartRole:
 * @GAME_CHART_ROLE_ACTION: an action, or what `enter`, `exit`, `suspend` or `resume` calls
 * @GAME_CHART_ROLE_GUARD: a name in a test, or a `filter`
 * @GAME_CHART_ROLE_RUN: what `run` calls
 * @GAME_CHART_ROLE_DRAW: what `draw` calls
 * @GAME_CHART_ROLE_TIME: a name in place of a time
 * @GAME_CHART_ROLE_WORK: what `work` calls
 * @GAME_CHART_ROLE_TYPE: the name after `class:`
 *
 * What a name in a [class@Chart] stands for.
 *
 * Later versions may add values.
 *
 * Since: 1.2
 */
typedef enum
{
  GAME_CHART_ROLE_ACTION,
  GAME_CHART_ROLE_GUARD,
  GAME_CHART_ROLE_RUN,
  GAME_CHART_ROLE_DRAW,
  GAME_CHART_ROLE_TIME,
  GAME_CHART_ROLE_WORK,
  GAME_CHART_ROLE_TYPE,
} GameChartRole;

/**
 * GameTimeFunc:
 * @state: the state that is entering
 * @user_data: the data that was given with the function
 *
 * Gives a time that a chart has named.
 *
 * Returns: the time, in seconds
 *
 * Since: 1.2
 */
typedef double (*GameTimeFunc) (GameState *state, gpointer user_data);

/**
 * GameTaskFunc:
 * @state: the state whose work it is
 * @task: the task, which must be given a boolean or an error
 * @user_data: the data that was given with the function
 *
 * Starts work that a chart has named, as [vfunc@AsyncState.start_task] does.
 *
 * Since: 1.2
 */
typedef void (*GameTaskFunc) (GameAsyncState *state, GTask *task, gpointer user_data);

#define GAME_CHART_ERROR (game_chart_error_quark ())

#define GAME_TYPE_CHART (game_chart_get_type ())
#define GAME_TYPE_CHART_ERROR (game_chart_error_get_type ())
#define GAME_TYPE_CHART_ROLE (game_chart_role_get_type ())

GAME_AVAILABLE_IN_1_2
G_DECLARE_FINAL_TYPE (GameChart, game_chart, GAME, CHART, GObject)

GAME_AVAILABLE_IN_1_2
GQuark game_chart_error_quark (void);
GAME_AVAILABLE_IN_1_2
GType game_chart_error_get_type (void);
GAME_AVAILABLE_IN_1_2
GType game_chart_role_get_type (void);

GAME_AVAILABLE_IN_1_2
GameChart *game_chart_new_from_file (GFile *file, GError **error);
GAME_AVAILABLE_IN_1_2
GameChart *game_chart_new_from_string (const char *text, GError **error);

GAME_AVAILABLE_IN_1_2
void game_chart_bind_action (GameChart *self, const char *name, GameStateFunc func,
                             gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_chart_bind_guard (GameChart *self, const char *name, GameGuardFunc func,
                            gpointer user_data, GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_chart_bind_run (GameChart *self, const char *name, GameRunFunc func, gpointer user_data,
                          GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_chart_bind_draw (GameChart *self, const char *name, GameDrawFunc func, gpointer user_data,
                           GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_chart_bind_time (GameChart *self, const char *name, GameTimeFunc func, gpointer user_data,
                           GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_chart_bind_work (GameChart *self, const char *name, GameTaskFunc func, gpointer user_data,
                           GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
void game_chart_bind_type (GameChart *self, const char *name, GType type);

GAME_AVAILABLE_IN_1_2
GameState *game_chart_build (GameChart *self, gpointer owner, GError **error);
GAME_AVAILABLE_IN_1_2
gboolean game_chart_apply (GameChart *self, GameState *root, GError **error);
GAME_AVAILABLE_IN_1_2
gboolean game_chart_reload (GameChart *self, const char *text, GError **error);

GAME_AVAILABLE_IN_1_2
gboolean game_chart_get_collected_owners (GameChart *self);
GAME_AVAILABLE_IN_1_2
void game_chart_set_collected_owners (GameChart *self, gboolean collected_owners);

GAME_AVAILABLE_IN_1_2
gpointer game_state_get_owner (GameState *self);

G_END_DECLS
