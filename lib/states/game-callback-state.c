#include "game-callback-state.h"

#include "core/game-tree-private.h"

/**
 * GameCallbackState:
 *
 * A state that is made of functions, with no subclass.
 *
 * Each function stands in for the hook of the same name, and any may be left out. With none at all
 * it is a plain state for transitions to lead to. A function may be replaced at any time, from inside
 * itself too.
 */

typedef enum
{
  ENTER,
  RUN,
  EXIT,
  EVENT,
  DRAW,
  N_HOOKS,
} Hook;

struct _GameCallbackState
{
  GameState parent_instance;

  GameClosure *closures; /* one for each hook, once any is set */
};

G_DEFINE_FINAL_TYPE (GameCallbackState, game_callback_state, GAME_TYPE_STATE)

static const GameClosure *
get_closure (GameState *state, Hook hook)
{
  GameClosure *closures = ((GameCallbackState *) state)->closures;

  return closures && closures[hook].func ? &closures[hook] : NULL;
}

static void
set_func (GameCallbackState *self, Hook hook, GCallback func, gpointer user_data,
          GDestroyNotify destroy)
{
  if (!self->closures)
    self->closures = g_new0 (GameClosure, N_HOOKS);

  game_closure_replace (&self->closures[hook], node_of (self),
                        (GameClosure){ func, user_data, destroy });
}

static void
game_callback_state_enter (GameState *state)
{
  const GameClosure *closure = get_closure (state, ENTER);

  if (closure)
    ((GameStateFunc) closure->func) (state, closure->data);
}

static void
game_callback_state_run (GameState *state, double delta)
{
  const GameClosure *closure = get_closure (state, RUN);

  if (closure)
    ((GameRunFunc) closure->func) (state, delta, closure->data);
}

static void
game_callback_state_exit (GameState *state)
{
  const GameClosure *closure = get_closure (state, EXIT);

  if (closure)
    ((GameStateFunc) closure->func) (state, closure->data);
}

static gboolean
game_callback_state_handle_event (GameState *state, const char *event, GVariant *data)
{
  const GameClosure *closure = get_closure (state, EVENT);

  return closure && ((GameEventFunc) closure->func) (state, event, data, closure->data);
}

static void
game_callback_state_draw (GameState *state, GObject *canvas)
{
  const GameClosure *closure = get_closure (state, DRAW);

  if (closure)
    ((GameDrawFunc) closure->func) (state, canvas, closure->data);
}

static void
game_callback_state_dispose (GObject *object)
{
  GameCallbackState *self = GAME_CALLBACK_STATE (object);
  g_autofree GameClosure *closures = g_steal_pointer (&self->closures);

  for (Hook hook = 0; closures && hook < N_HOOKS; hook++)
    game_closure_replace (&closures[hook], node_of (self), (GameClosure){ NULL });

  G_OBJECT_CLASS (game_callback_state_parent_class)->dispose (object);
}

static void
game_callback_state_class_init (GameCallbackStateClass *klass)
{
  GameStateClass *state_class = GAME_STATE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = game_callback_state_dispose;

  state_class->enter = game_callback_state_enter;
  state_class->run = game_callback_state_run;
  state_class->exit = game_callback_state_exit;
  state_class->handle_event = game_callback_state_handle_event;
  state_class->draw = game_callback_state_draw;
}

static void
game_callback_state_init (GameCallbackState *self)
{
}

/**
 * game_callback_state_new:
 *
 * Creates a state that does nothing until it is given functions.
 *
 * Returns: (transfer full): the state
 */
GameState *
game_callback_state_new (void)
{
  return g_object_new (GAME_TYPE_CALLBACK_STATE, NULL);
}

/**
 * game_callback_state_new_with_funcs: (skip)
 * @enter: (nullable) (scope forever): what to do on entry
 * @run: (nullable) (scope forever): what to do in each tick
 * @exit: (nullable) (scope forever): what to do on exit
 * @user_data: data for all three, which must outlive the state
 *
 * Creates a state from its three main functions.
 *
 * Other languages use [ctor@CallbackState.new] and the setters.
 *
 * Returns: (transfer full): the state
 */
GameState *
game_callback_state_new_with_funcs (GameStateFunc enter, GameRunFunc run, GameStateFunc exit,
                                    gpointer user_data)
{
  GameCallbackState *self = g_object_new (GAME_TYPE_CALLBACK_STATE, NULL);

  set_func (self, ENTER, G_CALLBACK (enter), user_data, NULL);
  set_func (self, RUN, G_CALLBACK (run), user_data, NULL);
  set_func (self, EXIT, G_CALLBACK (exit), user_data, NULL);

  return GAME_STATE (self);
}

/**
 * game_callback_state_set_enter_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does when it enters.
 */
void
game_callback_state_set_enter_func (GameCallbackState *self, GameStateFunc func, gpointer user_data,
                                    GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, ENTER, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_run_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does in each tick.
 */
void
game_callback_state_set_run_func (GameCallbackState *self, GameRunFunc func, gpointer user_data,
                                  GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, RUN, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_exit_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does when it exits.
 */
void
game_callback_state_set_exit_func (GameCallbackState *self, GameStateFunc func, gpointer user_data,
                                   GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, EXIT, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_event_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does when it is offered an event.
 */
void
game_callback_state_set_event_func (GameCallbackState *self, GameEventFunc func, gpointer user_data,
                                    GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, EVENT, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_draw_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does when it is drawn.
 */
void
game_callback_state_set_draw_func (GameCallbackState *self, GameDrawFunc func, gpointer user_data,
                                   GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, DRAW, G_CALLBACK (func), user_data, destroy);
}
