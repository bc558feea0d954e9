/* Awaiting a state, and cancelling it. */

#include "game-supervise.h"

#include "game-work-private.h"
#include "tree/game-children-private.h"

/* Whatever it waits for holds a reference: its request, its state, and then the abandoned work. It
 * calls back when the last of them lets go, so none of them can forget to. */
G_DECLARE_FINAL_TYPE (GameSupervisor, game_supervisor, GAME, SUPERVISOR, GObject)

struct _GameSupervisor
{
  GObject parent_instance;

  GTask *task;
  GCancellable *cancellable; /* not the task's, which would put off calling back once more */
  GameNode *node;
  GError *outcome;
  GHook *listener; /* until the state has ended */
  GameCancelLink *link;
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

/* Returns on a state's task from the main loop, outside the tree's callbacks. @error may be NULL. */
void
game_answer_soon (GTask *task, const GError *error)
{
  if (error)
    g_task_set_task_data (task, g_error_copy (error), (GDestroyNotify) g_error_free);
  call_back_soon (NULL, task);
}

static void
game_supervisor_finalize (GObject *object)
{
  GameSupervisor *self = GAME_SUPERVISOR (object);

  game_answer_soon (self->task, self->outcome);
  g_object_unref (self->task);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->outcome);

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

/* Takes @outcome. @self may be gone afterwards. */
static void
conclude_with (GameSupervisor *self, GError *outcome)
{
  g_clear_error (&self->outcome);
  self->outcome = outcome;

  game_abandoned_add_waiter (self->node, self);
  game_node_remove_listener (self->node, g_steal_pointer (&self->listener));
}

static void
conclude (GameSupervisor *self)
{
  if (game_node_is (self->node, GAME_NODE_COMPLETE))
    conclude_with (self, NULL);
  else if (game_node_is (self->node, GAME_NODE_FAILED))
    conclude_with (self, g_error_copy (game_node_get_own_error (self->node)));
  else
    conclude_with (self, g_steal_pointer (&self->outcome));
}

/* Once the tree has settled the state has moved on, unless that waits for it to resume. */
static void
conclude_if_it_stays (GameState *state, gpointer data)
{
  GameSupervisor *self = data;

  if (self->listener && game_node_is (self->node, GAME_NODE_ACTIVE) &&
      game_node_is (self->node, GAME_NODE_OVER) && self->node->extras->waiting.length == 0)
    conclude (self);
}

static void
look_when_settled (GameSupervisor *self)
{
  game_defer (self->node, (GameClosure){ G_CALLBACK (conclude_if_it_stays), g_object_ref (self),
                                         g_object_unref });
}

/* Whether an inactive state has an outcome in this run, or will get none. */
static gboolean
has_had_its_turn (GameNode *node)
{
  GameNode *root = game_node_get_root (node);

  return game_node_is (node, GAME_NODE_WAS_ACTIVE | GAME_NODE_COMPLETE | GAME_NODE_FAILED |
                                 GAME_NODE_DESTROYED) ||
         (game_node_is (root, GAME_NODE_WAS_ACTIVE) && !game_node_is (root, GAME_NODE_ACTIVE));
}

/* From the main loop. The caller has had its chance to start the state by now. */
static gboolean
look (gpointer data)
{
  GameSupervisor *self = data;
  gboolean is_cancelled = g_cancellable_is_cancelled (self->cancellable);
  g_auto (GameGate) gate = { NULL };

  if (!self->listener)
    return G_SOURCE_REMOVE;

  game_gate_open (&gate, self->node, NULL, GAME_RUNS_CALLBACKS);

  if (game_node_is (self->node, GAME_NODE_ACTIVE))
    {
      if (is_cancelled)
        game_cancel (self->node);
    }
  else if (is_cancelled)
    {
      conclude_with (self, game_cancellation_new ());
    }
  else if (has_had_its_turn (self->node))
    {
      conclude (self);
    }

  return G_SOURCE_REMOVE;
}

static void
hear_cancellation (gpointer self)
{
  look (self);
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer data)
{
  GameSupervisor *self = data;

  if ((notice == GAME_NOTICE_ENTER || notice == GAME_NOTICE_RESTORE) &&
      g_cancellable_is_cancelled (self->cancellable))
    game_cancel (node);

  if (notice == GAME_NOTICE_EXIT || notice == GAME_NOTICE_STOP || notice == GAME_NOTICE_END)
    conclude (self);
  else if (game_node_is (node, GAME_NODE_OVER))
    look_when_settled (self);
}

static void
stop_following (gpointer data)
{
  g_autoptr (GameSupervisor) self = data;

  self->listener = NULL;
  self->node->extras->n_supervisors--;
  g_clear_pointer (&self->link, game_cancel_link_free);
  game_node_let_go_of_root (self->node);
}

static void
follow (GameSupervisor *self)
{
  GameNode *node = self->node;

  self->listener = game_node_add_listener (node, follow_state, g_object_ref (self), stop_following);
  node->extras->n_supervisors++;
  game_node_hold_root (node);
  game_node_be_wary (node);

  if (self->cancellable)
    self->link = game_cancel_link_new (self->cancellable, g_task_get_context (self->task),
                                       &node->extras->is_asked_to_cancel, hear_cancellation, self);

  if (game_node_is (node, GAME_NODE_ACTIVE))
    {
      look_when_settled (self);
    }
  else
    {
      g_autoptr (GSource) idle = g_idle_source_new ();

      g_source_set_priority (idle, G_PRIORITY_DEFAULT);
      g_source_set_callback (idle, look, g_object_ref (self), g_object_unref);
      g_source_attach (idle, g_task_get_context (self->task));
    }
}

static GameSupervisor *
supervisor_new (GameNode *node, GCancellable *cancellable, GAsyncReadyCallback callback,
                gpointer user_data)
{
  GameSupervisor *self = g_object_new (game_supervisor_get_type (), NULL);
  g_autofree char *path = game_path_dup (node);

  self->node = node;
  self->task = g_task_new (state_of (node), NULL, callback, user_data);
  g_task_set_source_tag (self->task, game_state_supervise_async);
  g_set_object (&self->cancellable, cancellable);
  self->outcome = g_error_new (GAME_FLOW_ERROR, GAME_FLOW_ERROR_INTERRUPTED,
                               "%s ended before it had completed", path);

  return self;
}

/* As game_state_supervise_async(), in the middle of a step. */
void
game_supervise_now (GameNode *node, GCancellable *cancellable, GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GameSupervisor) self = supervisor_new (node, cancellable, callback, user_data);

  follow (self);
}

static void
perform_supervise (GameTree *tree, const GameRequest *request)
{
  follow (request->objects->pdata[0]);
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
 * It finishes once the state has ended, and all the work that was abandoned inside it has returned.
 * Cancelling @cancellable is [method@State.cancel].
 *
 * It does not start the state, and may come before or after the start. A state that is still inactive
 * when the main loop next turns gives its outcome in this run. If it has none yet, it is waited for
 * until the tree stops.
 *
 * An error that nothing takes is the caller's if it ends here: at a root, which stops without a
 * warning, or at a child of a group, whose siblings go on.
 *
 * This is a request. @callback is never called inside one of the tree's callbacks.
 *
 * Since: 1.1
 */
void
game_state_supervise_async (GameState *self, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  static const GameVerb supervise = { NULL, perform_supervise, GAME_FOR_STATE };
  g_autoptr (GPtrArray) objects = NULL;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable));

  if (!game_gate_admits (node_of (self), "supervise", GAME_NEEDS_NO_CROWD))
    {
      g_autoptr (GameSupervisor) refused =
          supervisor_new (node_of (self), NULL, callback, user_data);

      g_clear_error (&refused->outcome);
      g_set_error_literal (&refused->outcome, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           "A state of a crowd's chart cannot be supervised");
      return;
    }

  objects = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (objects, supervisor_new (node_of (self), cancellable, callback, user_data));
  game_queue_request ((GameRequest){ &supervise, node_of (self), .objects = objects });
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
 * Returns: %TRUE if the state completed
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
