#include "game-callback-state.h"

#include "step/game-gate-private.h"
#include "tree/game-diagnostics-private.h"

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
  DRAW_AFTER,
  COMPLETED,
  SUSPEND,
  RESUME,
  SAVE_DATA,
  RESTORE_DATA,
} Hook;

/* As many as the last hook that was set needs, which for most states is one of the first three. */
typedef struct
{
  guint n_closures;
  GameClosure closures[];
} Funcs;

struct _GameCallbackState
{
  GameState parent_instance;

  Funcs *funcs;
};

G_DEFINE_FINAL_TYPE (GameCallbackState, game_callback_state, GAME_TYPE_STATE)

static const GameClosure *
get_closure (GameState *state, Hook hook)
{
  Funcs *funcs = ((GameCallbackState *) state)->funcs;

  return funcs && hook < funcs->n_closures && funcs->closures[hook].func ? &funcs->closures[hook]
                                                                         : NULL;
}

static void
set_func (GameCallbackState *self, Hook hook, GCallback func, gpointer user_data,
          GDestroyNotify destroy)
{
  g_auto (GameGate) gate = { NULL };
  guint n_closures = self->funcs ? self->funcs->n_closures : 0;
  guint n_needed = MAX (hook, EXIT) + 1;

  if (n_closures < n_needed)
    {
      self->funcs = g_realloc (self->funcs, sizeof (Funcs) + n_needed * sizeof (GameClosure));
      self->funcs->n_closures = n_needed;
      memset (self->funcs->closures + n_closures, 0,
              (n_needed - n_closures) * sizeof (GameClosure));
    }

  /* Its hooks decide whether it needs ticks, takes events, and keeps its root alive. */
  game_gate_open (&gate, node_of (self), NULL, 0);
  game_closure_replace (&self->funcs->closures[hook], node_of (self),
                        (GameClosure){ func, user_data, destroy });
  game_node_update_keeps_root (node_of (self));
  game_gate_mark (&gate, GAME_DIRTY_DESIGN, NULL);
}

static gboolean
has_func (GameNode *node, gsize offset)
{
  static const gsize offsets[] = {
    [ENTER] = GAME_HOOK (enter),
    [RUN] = GAME_HOOK (run),
    [EXIT] = GAME_HOOK (exit),
    [EVENT] = GAME_HOOK (handle_event),
    [DRAW] = GAME_HOOK (draw),
    [DRAW_AFTER] = GAME_HOOK (draw_after),
    [COMPLETED] = GAME_HOOK (completed),
    [SUSPEND] = GAME_HOOK (suspend),
    [RESUME] = GAME_HOOK (resume),
    [SAVE_DATA] = GAME_HOOK (save_data),
    [RESTORE_DATA] = GAME_HOOK (restore_data),
  };

  for (Hook hook = 0; hook < G_N_ELEMENTS (offsets); hook++)
    if (offsets[hook] == offset)
      return get_closure (state_of (node), hook) != NULL;

  return FALSE;
}

static void
drop_funcs (GameNode *node)
{
  g_autofree Funcs *funcs = g_steal_pointer (&((GameCallbackState *) state_of (node))->funcs);

  for (Hook hook = 0; funcs && hook < funcs->n_closures; hook++)
    game_closure_replace (&funcs->closures[hook], node, (GameClosure){ NULL });
}

static void
call (GameState *state, Hook hook)
{
  const GameClosure *closure = get_closure (state, hook);

  if (closure)
    ((GameStateFunc) closure->func) (state, closure->data);
}

static void
call_draw (GameState *state, Hook hook, GObject *canvas)
{
  const GameClosure *closure = get_closure (state, hook);

  if (closure)
    ((GameDrawFunc) closure->func) (state, canvas, closure->data);
}

static void
game_callback_state_enter (GameState *state)
{
  call (state, ENTER);
}

static void
game_callback_state_exit (GameState *state)
{
  call (state, EXIT);
}

static void
game_callback_state_completed (GameState *state)
{
  call (state, COMPLETED);
}

static void
game_callback_state_suspend (GameState *state)
{
  call (state, SUSPEND);
}

static void
game_callback_state_resume (GameState *state)
{
  call (state, RESUME);
}

static void
game_callback_state_run (GameState *state, double delta)
{
  const GameClosure *closure = get_closure (state, RUN);

  if (closure)
    ((GameRunFunc) closure->func) (state, delta, closure->data);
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
  call_draw (state, DRAW, canvas);
}

static void
game_callback_state_draw_after (GameState *state, GObject *canvas)
{
  call_draw (state, DRAW_AFTER, canvas);
}

static GVariant *
game_callback_state_save_data (GameState *state)
{
  const GameClosure *closure = get_closure (state, SAVE_DATA);

  return closure ? ((GameSaveDataFunc) closure->func) (state, closure->data) : NULL;
}

static void
game_callback_state_restore_data (GameState *state, GVariant *data)
{
  const GameClosure *closure = get_closure (state, RESTORE_DATA);

  if (closure)
    ((GameRestoreDataFunc) closure->func) (state, data, closure->data);
}

static void
game_callback_state_dispose (GObject *object)
{
  if (game_node_outlives_dispose (node_of (object)))
    return;

  drop_funcs (node_of (object));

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
  state_class->completed = game_callback_state_completed;
  state_class->suspend = game_callback_state_suspend;
  state_class->resume = game_callback_state_resume;
  state_class->handle_event = game_callback_state_handle_event;
  state_class->draw = game_callback_state_draw;
  state_class->draw_after = game_callback_state_draw_after;
  state_class->save_data = game_callback_state_save_data;
  state_class->restore_data = game_callback_state_restore_data;
  game_types.ops[GAME_SORT_CALLBACK] =
      (GameSortOps){ .drop_funcs = drop_funcs, .has_func = has_func };
}

static void
game_callback_state_init (GameCallbackState *self)
{
  node_of (self)->sort = GAME_SORT_CALLBACK;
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

/**
 * game_callback_state_set_draw_after_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does after it has been drawn.
 *
 * Since: 1.1
 */
void
game_callback_state_set_draw_after_func (GameCallbackState *self, GameDrawFunc func,
                                         gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, DRAW_AFTER, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_completed_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does when it becomes complete.
 *
 * Since: 1.1
 */
void
game_callback_state_set_completed_func (GameCallbackState *self, GameStateFunc func,
                                        gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, COMPLETED, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_suspend_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does when it is covered on a stack.
 *
 * Since: 1.1
 */
void
game_callback_state_set_suspend_func (GameCallbackState *self, GameStateFunc func,
                                      gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, SUSPEND, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_resume_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does when it is uncovered.
 *
 * Since: 1.1
 */
void
game_callback_state_set_resume_func (GameCallbackState *self, GameStateFunc func,
                                     gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, RESUME, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_save_data_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets the function that gives the state's own data for a save.
 *
 * Since: 1.1
 */
void
game_callback_state_set_save_data_func (GameCallbackState *self, GameSaveDataFunc func,
                                        gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, SAVE_DATA, G_CALLBACK (func), user_data, destroy);
}

/**
 * game_callback_state_set_restore_data_func:
 * @self: a callback state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does, in place of entering, when it is restored.
 *
 * Since: 1.1
 */
void
game_callback_state_set_restore_data_func (GameCallbackState *self, GameRestoreDataFunc func,
                                           gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CALLBACK_STATE (self));

  set_func (self, RESTORE_DATA, G_CALLBACK (func), user_data, destroy);
}
