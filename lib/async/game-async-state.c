#include "game-async-state.h"

#include "tree/game-children-private.h"
#include "game-work-private.h"

/**
 * GameAsyncState:
 *
 * A state that makes one async call, and completes or fails with it.
 *
 * The work starts once the state is running and the change that entered it is over. Its reply waits
 * while the state is suspended, and then goes to [vfunc@AsyncState.work_finish].
 *
 * If the state exits, completes or fails first, the work is *abandoned*: it is cancelled, and the
 * state stays alive until the reply has come and gone to [vfunc@AsyncState.work_discard]. Meanwhile no other work
 * starts in this state, or in another child of a machine around it. So a step that closes a stream
 * never finds the last step's read outstanding.
 *
 * See [Async work and errors](async.html).
 *
 * Since: 1.1
 */

typedef struct
{
  GameWork work;
  GameClosure work_func;
  GameClosure finish_func;
  GameClosure discard_func;
} GameAsyncStatePrivate;

enum
{
  PROP_DETACHED = 1,
  PROP_PATIENCE,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

G_DEFINE_TYPE_WITH_PRIVATE (GameAsyncState, game_async_state, GAME_TYPE_STATE)

static gboolean
return_dropped (gpointer task)
{
  g_autofree char *path = game_path_dup (node_of (g_task_get_source_object (task)));

  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED,
                           "The task of %s was dropped without a result", path);

  return G_SOURCE_REMOVE;
}

/* This may be inside a script's collector, or on another thread, so the task is only kept for later. */
static void
revive_if_dropped (gpointer unused, GObject *task)
{
  g_autoptr (GSource) idle = NULL;

  if (g_task_get_completed (G_TASK (task)))
    return;

  idle = g_idle_source_new ();
  g_source_set_priority (idle, G_PRIORITY_DEFAULT);
  g_source_set_callback (idle, return_dropped, g_object_ref (task), g_object_unref);
  g_source_attach (idle, g_task_get_context (G_TASK (task)));
}

static void
work_async (GameAsyncState *self, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer data)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);
  g_autoptr (GTask) task = NULL;

  if (priv->work_func.func)
    {
      ((GameWorkFunc) priv->work_func.func) (self, cancellable, callback, data,
                                             priv->work_func.data);
      return;
    }

  task = g_task_new (self, cancellable, callback, data);
  g_object_weak_ref (G_OBJECT (task), revive_if_dropped, NULL);
  GAME_ASYNC_STATE_GET_CLASS (self)->start_task (self, task);
}

static gboolean
work_finish (GameAsyncState *self, GAsyncResult *result, GError **error)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  if (priv->finish_func.func)
    return ((GameFinishFunc) priv->finish_func.func) (self, result, error, priv->finish_func.data);

  g_return_val_if_fail (G_IS_TASK (result), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
drop_task (GameAsyncState *self, GTask *task)
{
}

static void
work_discard (GameAsyncState *self, GAsyncResult *result)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  if (priv->discard_func.func)
    ((GameDiscardFunc) priv->discard_func.func) (self, result, priv->discard_func.data);
}

static void
drop_funcs (GameNode *node)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (state_of (node));

  game_closure_replace (&priv->work_func, NULL, (GameClosure){ NULL });
  game_closure_replace (&priv->finish_func, NULL, (GameClosure){ NULL });
  if (priv->work.n_out == 0)
    game_closure_replace (&priv->discard_func, NULL, (GameClosure){ NULL });
}

static void
game_async_state_finalize (GObject *object)
{
  drop_funcs (node_of (object));

  G_OBJECT_CLASS (game_async_state_parent_class)->finalize (object);
}

static void
game_async_state_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_DETACHED)
    g_value_set_boolean (value, game_async_state_get_detached (GAME_ASYNC_STATE (object)));
  else if (id == PROP_PATIENCE)
    g_value_set_double (value, game_async_state_get_patience (GAME_ASYNC_STATE (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_async_state_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_DETACHED)
    game_async_state_set_detached (GAME_ASYNC_STATE (object), g_value_get_boolean (value));
  else if (id == PROP_PATIENCE)
    game_async_state_set_patience (GAME_ASYNC_STATE (object), g_value_get_double (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_async_state_class_init (GameAsyncStateClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = game_async_state_finalize;
  object_class->get_property = game_async_state_get_property;
  object_class->set_property = game_async_state_set_property;

  klass->work_async = work_async;
  klass->work_finish = work_finish;
  klass->start_task = drop_task;
  klass->work_discard = work_discard;

  game_types.ops[GAME_SORT_ASYNC] =
      (GameSortOps){ .drop_funcs = drop_funcs, .wake = game_work_lose_patience };
  game_types.move_work = game_abandoned_move;

  /**
   * GameAsyncState:detached:
   *
   * Whether nobody waits for the state's abandoned work: neither other states nor a supervisor.
   *
   * Set it for work that shares nothing with the other steps, and may be slow to cancel. It is read at
   * the moment that the work is abandoned.
   *
   * Since: 1.1
   */
  props[PROP_DETACHED] = g_param_spec_boolean ("detached", NULL, NULL, FALSE, GAME_PARAM_WRITE);

  /**
   * GameAsyncState:patience:
   *
   * How many seconds the state waits for abandoned work to return, before its own can start.
   *
   * After that it fails with `G_IO_ERROR_PENDING`, which names the state whose work is still out.
   *
   * Since: 1.2
   */
  props[PROP_PATIENCE] =
      g_param_spec_double ("patience", NULL, NULL, 0, G_MAXDOUBLE, 10, GAME_PARAM_WRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
game_async_state_init (GameAsyncState *self)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  node_of (self)->sort = GAME_SORT_ASYNC;
  game_work_init (&priv->work, self);
}

/**
 * game_async_state_new_with_funcs: (skip)
 * @work: (scope forever): starts the work
 * @finish: (nullable) (scope forever): takes its result, or %NULL if that is a `GTask` with a boolean
 * @user_data: data for both, which must last as long as the state is active
 *
 * Creates an async state from two functions, with no subclass.
 *
 * Returns: (transfer full): the state
 *
 * Since: 1.1
 */
GameState *
game_async_state_new_with_funcs (GameWorkFunc work, GameFinishFunc finish, gpointer user_data)
{
  return game_async_state_new_full (work, user_data, NULL, finish, user_data, NULL);
}

/**
 * game_async_state_get_detached:
 * @self: an async state
 *
 * Gets whether nobody waits for the state's abandoned work.
 *
 * Returns: %TRUE if the state is detached
 *
 * Since: 1.1
 */
gboolean
game_async_state_get_detached (GameAsyncState *self)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  g_return_val_if_fail (GAME_IS_ASYNC_STATE (self), FALSE);

  return priv->work.detached;
}

/**
 * game_async_state_set_detached:
 * @self: an async state
 * @detached: %TRUE to let other work start while its own is still out
 *
 * Sets whether nobody waits for the state's abandoned work.
 *
 * Since: 1.1
 */
void
game_async_state_set_detached (GameAsyncState *self, gboolean detached)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  g_return_if_fail (GAME_IS_ASYNC_STATE (self));

  if (priv->work.detached == !!detached)
    return;

  priv->work.detached = !!detached;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_DETACHED]);
}

/**
 * game_async_state_new_full: (skip)
 * @work: (scope notified) (closure work_data) (destroy work_destroy): starts the work
 * @work_data: data for @work
 * @work_destroy: (nullable): frees @work_data
 * @finish: (nullable) (scope notified) (closure finish_data) (destroy finish_destroy): takes its result
 * @finish_data: data for @finish
 * @finish_destroy: (nullable): frees @finish_data
 *
 * Creates an async state from two functions that each own their data.
 *
 * Returns: (transfer full): the state
 *
 * Since: 1.2
 */
GameState *
game_async_state_new_full (GameWorkFunc work, gpointer work_data, GDestroyNotify work_destroy,
                           GameFinishFunc finish, gpointer finish_data,
                           GDestroyNotify finish_destroy)
{
  GameAsyncState *self;
  GameAsyncStatePrivate *priv;

  g_return_val_if_fail (work != NULL, NULL);

  self = g_object_new (GAME_TYPE_ASYNC_STATE, NULL);
  priv = game_async_state_get_instance_private (self);
  priv->work_func = (GameClosure){ G_CALLBACK (work), work_data, work_destroy };
  priv->finish_func = (GameClosure){ G_CALLBACK (finish), finish_data, finish_destroy };

  return GAME_STATE (self);
}

/**
 * game_async_state_set_discard_func:
 * @self: an async state
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the function, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets what the state does with the result of work that was abandoned.
 *
 * Since: 1.2
 */
void
game_async_state_set_discard_func (GameAsyncState *self, GameDiscardFunc func, gpointer user_data,
                                   GDestroyNotify destroy)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  g_return_if_fail (GAME_IS_ASYNC_STATE (self));

  game_closure_replace (&priv->discard_func, node_of (self),
                        (GameClosure){ G_CALLBACK (func), user_data, destroy });
}

/**
 * game_async_state_get_patience:
 * @self: an async state
 *
 * Gets how long the state waits for abandoned work to return.
 *
 * Returns: the seconds
 *
 * Since: 1.2
 */
double
game_async_state_get_patience (GameAsyncState *self)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  g_return_val_if_fail (GAME_IS_ASYNC_STATE (self), 0);

  return priv->work.patience;
}

/**
 * game_async_state_set_patience:
 * @self: an async state
 * @patience: the seconds
 *
 * Sets how long the state waits for abandoned work to return, from its next wait on.
 *
 * Since: 1.2
 */
void
game_async_state_set_patience (GameAsyncState *self, double patience)
{
  GameAsyncStatePrivate *priv = game_async_state_get_instance_private (self);

  g_return_if_fail (GAME_IS_ASYNC_STATE (self));

  if (!game_check_time (node_of (self), "set_patience", patience) ||
      priv->work.patience == patience)
    return;

  priv->work.patience = patience;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PATIENCE]);
}
