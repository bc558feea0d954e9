/* Awaiting a state, and cancelling it. */

#include "game-supervise.h"

#include "step/game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

/* Whatever it waits for holds a reference: its request, its state, and then the abandoned work. It
 * calls back when the last of them lets go, so none of them can forget to. */
G_DECLARE_FINAL_TYPE (GameSupervisor, game_supervisor, GAME, SUPERVISOR, GObject)

struct _GameSupervisor
{
  GObject parent_instance;

  GTask *task;               /* its data is the error to return, or NULL */
  GCancellable *cancellable; /* not the task's, which would put off calling back once more */
  GameNode *node;
  GHook *listener; /* until the state has ended */
  GSource *cancel_source;
  gboolean wants_cancel;
};

G_DEFINE_FINAL_TYPE (GameSupervisor, game_supervisor, G_TYPE_OBJECT)

static void call_back_soon (GameState *state, gpointer task);

static gboolean
call_back (gpointer task)
{
  GameState *state = g_task_get_source_object (task);
  const GError *error = g_task_get_task_data (task);

  /* A callback of the tree may be iterating the main loop. */
  if (game_node_is_busy (node_of (state)))
    game_defer (node_of (state),
                (GameClosure){ G_CALLBACK (call_back_soon), g_object_ref (task), g_object_unref });
  else if (error)
    g_task_return_error (task, g_error_copy (error));
  else
    g_task_return_boolean (task, TRUE);

  return G_SOURCE_REMOVE;
}

/* GTask by itself would call back at once if it is returned from a later turn of its own context. */
static void
call_back_soon (GameState *state, gpointer task)
{
  g_autoptr (GSource) idle = g_idle_source_new ();

  g_task_attach_source (task, idle, call_back);
}

static void
game_supervisor_finalize (GObject *object)
{
  GameSupervisor *self = GAME_SUPERVISOR (object);

  call_back_soon (state_of (self->node), self->task);
  g_object_unref (self->task);
  g_clear_object (&self->cancellable);

  G_OBJECT_CLASS (game_supervisor_parent_class)->finalize (object);
}

static void
game_supervisor_class_init (GameSupervisorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = game_supervisor_finalize;
}

static void
game_supervisor_init (GameSupervisor *self)
{
}

/* Takes @error. */
static void
set_outcome (GameSupervisor *self, GError *error)
{
  g_task_set_task_data (self->task, error, error ? (GDestroyNotify) g_error_free : NULL);
}

/* The outcome stays INTERRUPTED unless the state has completed or failed. */
static void
conclude (GameSupervisor *self)
{
  if (game_node_is (self->node, GAME_NODE_COMPLETE))
    set_outcome (self, NULL);
  else if (game_node_is (self->node, GAME_NODE_FAILED))
    set_outcome (self, g_error_copy (game_node_get_own_error (self->node)));

  game_abandoned_add_waiter (self->node, self);
  if (self->listener)
    game_node_remove_listener (self->node, g_steal_pointer (&self->listener));
}

/* Once the tree has settled the state has moved on, unless that waits for it to resume. */
static void
conclude_if_it_stays (GameState *state, gpointer data)
{
  GameSupervisor *self = data;

  if (self->listener && game_state_get_active (state) && game_state_get_is_complete (state) &&
      self->node->extras->waiting.length == 0)
    conclude (self);
}

static void
hold_in_active (GameNode *node, const GError *error)
{
  if (!game_node_is (node, GAME_NODE_ACTIVE))
    return;

  game_node_set_error (node, error);
  GAME_FOR_EACH_CHILD (child, node)
    hold_in_active (child, error);
}

/* Lists requests to fail the deepest running states, leaving aside those that are complete. */
static void
list_failures (GameNode *node, const GError *error, GArray *requests)
{
  GameRequest request = { &game_fail_verb, node, .error = error, .activation = node->activation };
  guint n_before = requests->len;

  if (!game_node_is_running (node))
    return;

  GAME_FOR_EACH_CHILD (child, node)
    list_failures (child, error, requests);
  if (requests->len == n_before && !game_node_is (node, GAME_NODE_COMPLETE))
    g_array_append_val (requests, request);
}

static void
perform_cancel (GameTree *tree, const GameRequest *request)
{
  GameSupervisor *self = request->objects->pdata[0];
  g_autoptr (GArray) failures = g_array_new (FALSE, FALSE, sizeof (GameRequest));
  g_autoptr (GError) error = NULL;

  if (!self->listener || !self->wants_cancel || !game_node_is_running (self->node))
    return;

  self->wants_cancel = FALSE;
  error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
  hold_in_active (self->node, error);
  if (!game_deliver_within (tree, self->node, "cancel"))
    list_failures (self->node, error, failures);

  /* One failure may exit the states that were to fail next. */
  for (guint i = 0; i < failures->len; i++)
    {
      GameRequest *failure = &g_array_index (failures, GameRequest, i);

      if (game_node_is (failure->node, GAME_NODE_ACTIVE) &&
          failure->node->activation == failure->activation)
        game_queue_perform_now (tree, *failure);
    }
}

static void
request_for (GameSupervisor *self, const GameVerb *verb)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (objects, g_object_ref (self));
  game_queue_request ((GameRequest){ verb, self->node, .objects = objects });
}

static void
cancel_if_wanted (GameSupervisor *self)
{
  static const GameVerb cancel = { NULL, perform_cancel, GAME_FOR_STATE };

  if (self->wants_cancel)
    request_for (self, &cancel);
}

static gboolean
note_cancellation (GCancellable *cancellable, gpointer data)
{
  GameSupervisor *self = data;

  self->wants_cancel = TRUE;
  cancel_if_wanted (self);

  return G_SOURCE_REMOVE;
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer self)
{
  if (notice == GAME_NOTICE_ENTER || notice == GAME_NOTICE_RESTORE || notice == GAME_NOTICE_RESUME)
    cancel_if_wanted (self);

  if (notice == GAME_NOTICE_EXIT || notice == GAME_NOTICE_STOP)
    conclude (self);
  else if (game_node_is (node, GAME_NODE_COMPLETE))
    game_state_defer (state_of (node), conclude_if_it_stays, g_object_ref (self), g_object_unref);
}

static void
stop_following (gpointer data)
{
  g_autoptr (GameSupervisor) self = data;

  self->listener = NULL;
  self->node->extras->n_supervisors--;

  if (self->cancel_source)
    g_source_destroy (self->cancel_source);
  g_clear_pointer (&self->cancel_source, g_source_unref);
}

static void
perform_supervise (GameTree *tree, const GameRequest *request)
{
  GameSupervisor *self = request->objects->pdata[0];
  GameNode *node = self->node;

  if (!game_node_is (node, GAME_NODE_ACTIVE) &&
      (game_node_is (tree->root, GAME_NODE_WAS_ACTIVE) || game_node_is (node, GAME_NODE_DESTROYED)))
    {
      conclude (self);
      return;
    }

  self->listener = game_node_add_listener (node, follow_state, g_object_ref (self), stop_following);
  node->extras->n_supervisors++;
  game_state_defer (state_of (node), conclude_if_it_stays, g_object_ref (self), g_object_unref);

  if (self->cancellable)
    {
      self->cancel_source = g_cancellable_source_new (self->cancellable);
      g_source_set_callback (self->cancel_source, G_SOURCE_FUNC (note_cancellation), self, NULL);
      g_source_attach (self->cancel_source, g_task_get_context (self->task));
    }
}

/**
 * game_state_supervise_async:
 * @self: a state
 * @cancellable: (nullable): cancels the state, from any thread
 * @callback: (scope async) (closure user_data): called once, from the thread-default main context
 * @user_data: data for @callback
 *
 * Waits for a state to end, so that a flow can be offered as an ordinary async call.
 *
 * It finishes once the state has exited, or has completed and stays where it is, and all the work
 * that was abandoned inside it has returned. It does not start the state. Before the tree's first
 * `start` it waits; after that, an inactive state gives its last outcome, so start a second run
 * before you supervise it. While a root is supervised, an error that nothing takes is the caller's,
 * and no warning is logged.
 *
 * When @cancellable is cancelled, the state and all active inside it come to hold
 * `G_IO_ERROR_CANCELLED`, and are offered the event `cancel`. If none takes it, the deepest running
 * ones fail with that error. So the flow's usual clean-up runs, and can protect itself by taking
 * `cancel`.
 *
 * This is a request. @callback is never called inside one of the tree's callbacks.
 *
 * Since: 1.1
 */
void
game_state_supervise_async (GameState *self, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  static const GameVerb supervise = { "supervise", perform_supervise, GAME_FOR_STATE };
  g_autoptr (GameSupervisor) supervisor = NULL;
  g_autofree char *path = NULL;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable));

  if (!game_check_outside_chart (node_of (self), supervise.name))
    return;

  supervisor = g_object_new (game_supervisor_get_type (), NULL);
  supervisor->node = node_of (self);
  supervisor->task = g_task_new (self, NULL, callback, user_data);
  g_task_set_source_tag (supervisor->task, game_state_supervise_async);
  g_set_object (&supervisor->cancellable, cancellable);

  path = game_path_dup (supervisor->node);
  set_outcome (supervisor, g_error_new (GAME_FLOW_ERROR, GAME_FLOW_ERROR_INTERRUPTED,
                                        "%s ended before it had completed", path));

  request_for (supervisor, &supervise);
}

/**
 * game_state_supervise_finish:
 * @self: a state
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of [method@State.supervise_async].
 *
 * That is the state's error if it failed, or exited because a state inside it did. If it neither
 * completed nor failed, the error is `GAME_FLOW_ERROR_INTERRUPTED`.
 *
 * Returns: %TRUE if the state completed, even after a cancellation
 *
 * Since: 1.1
 */
gboolean
game_state_supervise_finish (GameState *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);
  g_return_val_if_fail (g_async_result_is_tagged (result, game_state_supervise_async), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}
