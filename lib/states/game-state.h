#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include <gio/gio.h>

#include "../chart/game-enums.h"

G_BEGIN_DECLS

#define GAME_TYPE_STATE (game_state_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_DERIVABLE_TYPE (GameState, game_state, GAME, STATE, GObject)

/**
 * GameStateClass:
 * @parent_class: the parent class
 * @enter: called when the state becomes active
 * @run: called once in each tick
 * @exit: called when the state stops being active
 * @completed: called when the state becomes complete
 * @suspend: called when the state is covered on a stack
 * @resume: called when the state is uncovered
 * @handle_event: offers the state an event
 * @draw: draws the state, before its children
 * @draw_after: draws the state, after its children
 * @save_data: gives the state's own data for a save. Since: 1.1
 * @restore_data: takes that data back, in place of @enter. Since: 1.1
 *
 * The hooks of a [class@State].
 *
 * Each does nothing by default, and none needs to chain up.
 */
struct _GameStateClass
{
  GObjectClass parent_class;

  void (*enter) (GameState *self);
  void (*run) (GameState *self, double delta);
  void (*exit) (GameState *self);
  void (*completed) (GameState *self);
  void (*suspend) (GameState *self);
  void (*resume) (GameState *self);
  gboolean (*handle_event) (GameState *self, const char *event, GVariant *data);
  void (*draw) (GameState *self, GObject *canvas);
  void (*draw_after) (GameState *self, GObject *canvas);
  GVariant *(*save_data) (GameState *self);
  void (*restore_data) (GameState *self, GVariant *data);

  /*< private >*/
  gpointer padding[14];
};

/**
 * GameStateClass::enter:
 * @self: a state
 *
 * Called when the state becomes active, before any of its children.
 *
 * Its clock is at zero. [method@State.get_event] tells which event, if any, led here.
 */

/**
 * GameStateClass::run:
 * @self: a state
 * @delta: the length of the tick, in seconds
 *
 * Called once in each tick, before the state's children.
 *
 * A state that is suspended, disabled or complete is not run. [property@State:clock-rate] scales @delta.
 */

/**
 * GameStateClass::exit:
 * @self: a state
 *
 * Called when the state stops being active, after all of its children.
 *
 * A suspended state exits without resuming first.
 */

/**
 * GameStateClass::completed:
 * @self: a state
 *
 * Called when the state becomes complete, before its parent moves on.
 *
 * A change that is requested here wins over the one that the parent would make.
 */

/**
 * GameStateClass::suspend:
 * @self: a state
 *
 * Called when another state is pushed over this one or an ancestor, after its children.
 */

/**
 * GameStateClass::resume:
 * @self: a state
 *
 * Called when the state runs again after being suspended, before its children.
 */

/**
 * GameStateClass::handle_event:
 * @self: a state
 * @event: the name of the event
 * @data: (nullable): its payload
 *
 * Offers the state an event, before its transitions are tried.
 *
 * Returns: %TRUE to take the event, so that neither transitions nor ancestors see it
 */

/**
 * GameStateClass::draw:
 * @self: a state
 * @canvas: (nullable): what was given to [method@State.draw]
 *
 * Draws the state, before its children.
 */

/**
 * GameStateClass::draw_after:
 * @self: a state
 * @canvas: (nullable): what was given to [method@State.draw]
 *
 * Draws the state, after its children.
 */

/**
 * GameStateClass::save_data:
 * @self: a state
 *
 * Gives the state's own data for [method@State.save].
 *
 * Every state that the save holds is asked, whether or not it is active.
 *
 * Returns: (transfer full) (nullable): the data, which may be floating, or %NULL if there is none
 *
 * Since: 1.1
 */

/**
 * GameStateClass::restore_data:
 * @self: a state
 * @data: (nullable): what [vfunc@State.save_data] gave
 *
 * Called by [method@State.restore] in place of [vfunc@State.enter], parents first.
 *
 * Children, clocks and timers are already as they were saved. A state that takes a resource in
 * `enter` takes it here too, if it is active. An inactive state is called only if it saved data.
 *
 * @data comes from a file, and perhaps from another version of your program, so check its type.
 *
 * Since: 1.1
 */

/**
 * GameStateFunc:
 * @state: the state that it was given to, or the source of the transition
 * @user_data: (closure): the data given with the function
 *
 * A transition's action, a deferred function, or a hook of a [class@CallbackState].
 */
typedef void (*GameStateFunc) (GameState *state, gpointer user_data);

GAME_AVAILABLE_IN_1_0
void game_state_start (GameState *self);
GAME_AVAILABLE_IN_1_0
void game_state_stop (GameState *self);
GAME_AVAILABLE_IN_1_0
void game_state_tick (GameState *self, double delta);
GAME_AVAILABLE_IN_1_0
void game_state_draw (GameState *self, gpointer canvas);

GAME_AVAILABLE_IN_1_0
void game_state_complete (GameState *self);
GAME_AVAILABLE_IN_1_1
void game_state_fail (GameState *self, const GError *error);
GAME_AVAILABLE_IN_1_1
void game_state_fail_literal (GameState *self, GQuark domain, int code, const char *message);
GAME_AVAILABLE_IN_1_2
void game_state_cancel (GameState *self);
GAME_AVAILABLE_IN_1_0
void game_state_go_to (GameState *self, const char *path);
GAME_AVAILABLE_IN_1_0
void game_state_push (GameState *self, const char *path);
GAME_AVAILABLE_IN_1_0
void game_state_restart (GameState *self);
GAME_AVAILABLE_IN_1_1
void game_state_destroy (GameState *self);
GAME_AVAILABLE_IN_1_1
void game_state_defer (GameState *self, GameStateFunc func, gpointer user_data,
                       GDestroyNotify destroy);

GAME_AVAILABLE_IN_1_0
gboolean game_state_send (GameState *self, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_1
gboolean game_state_can_send (GameState *self, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_0
guint game_state_send_later (GameState *self, double delay, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_1
guint game_state_send_every (GameState *self, double period, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_1
guint game_state_send_buffered (GameState *self, double seconds, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_0
guint game_state_send_on_signal (GameState *self, gpointer object, const char *signal,
                                 const char *event);
GAME_AVAILABLE_IN_1_0
void game_state_cancel_send (GameState *self, guint id);
GAME_AVAILABLE_IN_1_0
const char *game_state_get_event (GameState *self);
GAME_AVAILABLE_IN_1_0
GVariant *game_state_get_event_data (GameState *self);
GAME_AVAILABLE_IN_1_1
const GError *game_state_get_error (GameState *self);
GAME_AVAILABLE_IN_1_2
const char *game_state_get_error_message (GameState *self);
GAME_AVAILABLE_IN_1_0
GCancellable *game_state_get_cancellable (GameState *self);

GAME_AVAILABLE_IN_1_0
gpointer game_state_find (GameState *self, const char *path);
GAME_AVAILABLE_IN_1_0
gpointer game_state_find_context (GameState *self, GType type);
GAME_AVAILABLE_IN_1_0
char *game_state_dup_path (GameState *self);
GAME_AVAILABLE_IN_1_1
GameState *game_state_get_root (GameState *self);
GAME_AVAILABLE_IN_1_1
GameState *game_state_get_first_child (GameState *self);
GAME_AVAILABLE_IN_1_1
GameState *game_state_get_next_sibling (GameState *self);
GAME_AVAILABLE_IN_1_0
GListModel *game_state_observe_children (GameState *self);
GAME_AVAILABLE_IN_1_1
GListModel *game_state_list_transitions (GameState *self);

GAME_AVAILABLE_IN_1_0
const char *game_state_get_name (GameState *self);
GAME_AVAILABLE_IN_1_0
void game_state_set_name (GameState *self, const char *name);
GAME_AVAILABLE_IN_1_0
gpointer game_state_get_context (GameState *self);
GAME_AVAILABLE_IN_1_0
void game_state_set_context (GameState *self, gpointer context);
GAME_AVAILABLE_IN_1_0
gboolean game_state_get_enabled (GameState *self);
GAME_AVAILABLE_IN_1_0
void game_state_set_enabled (GameState *self, gboolean enabled);
GAME_AVAILABLE_IN_1_0
gboolean game_state_get_terminal (GameState *self);
GAME_AVAILABLE_IN_1_0
void game_state_set_terminal (GameState *self, gboolean terminal);
GAME_AVAILABLE_IN_1_0
GameState *game_state_get_parent (GameState *self);
GAME_AVAILABLE_IN_1_0
gboolean game_state_get_active (GameState *self);
GAME_AVAILABLE_IN_1_0
gboolean game_state_get_suspended (GameState *self);
GAME_AVAILABLE_IN_1_0
gboolean game_state_get_is_complete (GameState *self);
GAME_AVAILABLE_IN_1_0
guint64 game_state_get_ticks (GameState *self);
GAME_AVAILABLE_IN_1_0
double game_state_get_elapsed (GameState *self);
GAME_AVAILABLE_IN_1_1
double game_state_get_clock_rate (GameState *self);
GAME_AVAILABLE_IN_1_1
void game_state_set_clock_rate (GameState *self, double clock_rate);
GAME_AVAILABLE_IN_1_2
GameCleanUp game_state_get_clean_up (GameState *self);
GAME_AVAILABLE_IN_1_2
void game_state_set_clean_up (GameState *self, GameCleanUp clean_up);

G_END_DECLS
