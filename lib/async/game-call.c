/* An event that gets an answer. A call learns what its event has led to by watching the tree's steps. */

#include "game-supervise.h"

#include "game-work-private.h"
#include "tree/game-children-private.h"

/* Its requests and its supervisors hold it, and it answers when the last of them lets go. */
G_DECLARE_FINAL_TYPE (GameCall, game_call, GAME, CALL, GObject)

struct _GameCall
{
  GObject parent_instance;

  GTask *task; /* NULL once it has been answered */
  GCancellable *cancellable;
  GameCancelLink *link;
  GError *refusal; /* its answer, unless the event is taken */
  GError *error;   /* its answer in any case */
  gboolean is_taken;
  gboolean is_postponed; /* in this delivery */
  GHashTable *awaited;   /* the states that it supervises */
};

G_DEFINE_FINAL_TYPE (GameCall, game_call, G_TYPE_OBJECT)

static void
answer (GameCall *self)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->task);

  g_clear_pointer (&self->link, game_cancel_link_free);
  if (task)
    game_answer_soon (task, self->error || self->is_taken ? self->error : self->refusal);
}

static void
game_call_finalize (GObject *object)
{
  GameCall *self = GAME_CALL (object);

  answer (self);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->refusal);
  g_clear_error (&self->error);
  g_hash_table_unref (self->awaited);

  G_OBJECT_CLASS (game_call_parent_class)->finalize (object);
}

/* Takes @error. */
static void
note_error (GameCall *self, GError *error)
{
  if (self->error)
    g_error_free (error);
  else
    self->error = error;
}

static void
note_outcome (GObject *state, GAsyncResult *result, gpointer data)
{
  g_autoptr (GameCall) self = data;
  GError *error = NULL;

  if (!game_state_supervise_finish (GAME_STATE (state), result, &error))
    note_error (self, error);
}

static gboolean
do_nothing (gpointer unused)
{
  return G_SOURCE_REMOVE;
}

/* It asked for the cancellation, so that is no failure. */
static void
note_outcome_of_cancelling (GObject *state, GAsyncResult *result, gpointer data)
{
  GameCall *self = data;
  g_autoptr (GSource) idle = g_idle_source_new ();
  g_autoptr (GError) error = NULL;

  if (!game_state_supervise_finish (GAME_STATE (state), result, &error) &&
      !game_is_cancellation (error))
    note_error (self, g_steal_pointer (&error));

  /* It is held for one more turn, so that the call which it has cancelled is answered first. */
  g_source_set_priority (idle, G_PRIORITY_DEFAULT);
  g_source_set_callback (idle, do_nothing, self, g_object_unref);
  g_source_attach (idle, g_task_get_context (G_TASK (result)));
}

static gboolean
awaits (GameCall *self, GameNode *node)
{
  while (node && !g_hash_table_contains (self->awaited, node))
    node = node->parent;

  return node != NULL;
}

static void
note_transition (GameCall *self, GameTransition *transition)
{
  const GError *error = game_transition_get_error (transition);

  self->is_postponed |= transition->kind == GAME_TRANSITION_KIND_POSTPONE;
  if (transition->kind == GAME_TRANSITION_KIND_REFUSE && error)
    {
      g_error_free (self->refusal);
      self->refusal = g_error_copy (error);
    }
}

static void
watch_step (const GameStep *step, gpointer data)
{
  GameTree *tree = data;
  GameCall *self = tree->call ? tree->call->pdata[0] : NULL;
  GameNode *node = step->node;

  if (!self || game_node_is_in_chart (node) || awaits (self, node))
    return;

  if (step->kind == GAME_STEP_KIND_TRANSITION)
    {
      note_transition (self, step->transition);
    }
  else if (step->kind == GAME_STEP_KIND_FAIL)
    {
      note_error (self, g_error_copy (step->error));
    }
  else if (step->kind == GAME_STEP_KIND_CANCEL)
    {
      g_hash_table_add (self->awaited, node);
      game_supervise_now (node, NULL, note_outcome_of_cancelling, g_object_ref (self));
    }
  else if (step->kind == GAME_STEP_KIND_ENTER && !self->error && game_node_ends_by_itself (node))
    {
      g_hash_table_add (self->awaited, node);
      game_supervise_now (node, self->cancellable, note_outcome, g_object_ref (self));
    }
}

static const GameWatcher watcher = { watch_step };

static void
stop_watching (gpointer data)
{
  GameTree *tree = data;

  game_tree_remove_watcher (tree,
                            g_hook_find_func (&tree->watchers, TRUE, (gpointer) &watcher)->hook_id);
}

static void
word_refusal (GameCall *self, GameNode *node, const char *event, const char *reason)
{
  g_autofree char *path = NULL;

  while (node->current)
    node = node->current;

  path = game_path_dup (node);
  g_clear_error (&self->refusal);
  self->refusal =
      g_error_new (GAME_FLOW_ERROR, GAME_FLOW_ERROR_REFUSED, "\"%s\" %s %s", event, reason, path);
}

static void
give_up_if_waiting (gpointer data)
{
  GameCall *self = data;

  if (self->is_taken)
    return;

  note_error (self, game_cancellation_new ());
  answer (self);
}

static void
deliver (GameTree *tree, const GameRequest *request)
{
  GameCall *self = request->objects->pdata[0];
  GPtrArray *outer = tree->call;
  gboolean is_taken;

  if (g_cancellable_is_cancelled (self->cancellable))
    {
      give_up_if_waiting (self);
      return;
    }

  /* Until the tree settles, since a handler may ask for the change with go_to. */
  if (!g_hook_find_func (&tree->watchers, TRUE, (gpointer) &watcher))
    {
      game_tree_add_watcher (tree, &watcher, tree, NULL);
      game_tree_release_later (tree, tree, stop_watching);
    }

  word_refusal (self, request->node, request->event, "is refused in the state");
  self->is_postponed = FALSE;

  tree->call = request->objects;
  is_taken = game_deliver_request (tree, request);
  self->is_taken |= is_taken && !self->is_postponed;
  if (self->is_postponed)
    word_refusal (self, request->node, request->event,
                  "was never served after it was postponed in");

  /* What follows at once is on its way too. */
  game_queue_catch_up (tree);
  tree->call = outer;
}

static void
game_call_class_init (GameCallClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = game_call_finalize;
  game_types.deliver_call = deliver;
}

static void
game_call_init (GameCall *self)
{
  self->awaited = g_hash_table_new (NULL, NULL);
}

/**
 * game_state_call_async:
 * @self: a state
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 * @cancellable: (nullable): cancels the call, from any thread
 * @callback: (scope async) (closure user_data): called once, from the thread-default main context
 * @user_data: data for @callback
 *
 * Sends an event as [method@State.send] does, and answers with what came of it.
 *
 * That makes a public method of one line: the tree decides whether it is allowed now, and when it is
 * over. The answer comes once the tree has settled.
 *
 * - If nothing takes the event, the error is `GAME_FLOW_ERROR_REFUSED`, and names the state. A
 *   transition that refuses it may give [an error of its own](property.Transition.error.html).
 * - If it enters a state that ends by itself, the call [supervises](method.State.supervise_async.html)
 *   that, with @cancellable. Such a state is an async state, a sequence, a delay or a retry, or has an
 *   `on_complete` transition.
 * - If it cancels a state, the call succeeds once that has ended.
 * - A failure on the way fails the call, and otherwise it succeeds.
 *
 * A call whose event is postponed waits with it. One that is cancelled before its event is delivered
 * sends nothing. One whose event is dropped gets `GAME_FLOW_ERROR_REFUSED`.
 *
 * Since: 1.2
 */
void
game_state_call_async (GameState *self, const char *event, GVariant *data,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  g_autoptr (GPtrArray) objects = NULL;
  GameNode *node;
  GameCall *call;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (event != NULL);
  g_return_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable));

  node = node_of (self);
  call = g_object_new (game_call_get_type (), NULL);
  call->task = g_task_new (self, NULL, callback, user_data);
  g_task_set_source_tag (call->task, game_state_call_async);
  word_refusal (call, node, event, "was dropped before its turn came, in the state");

  objects = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (objects, call);

  if (g_set_object (&call->cancellable, cancellable))
    call->link = game_cancel_link_new (cancellable, g_task_get_context (call->task), NULL,
                                       give_up_if_waiting, call);

  if (game_check_event (node, "call", event) &&
      game_gate_admits (node, "call", GAME_NEEDS_STARTED | GAME_NEEDS_NO_CROWD))
    game_queue_request (
        (GameRequest){ game_node_is_busy (node) ? &game_send_verb : &game_deliver_verb, node,
                       .objects = objects, .event = event, .data = data });
}

/**
 * game_state_call_finish:
 * @self: a state
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the answer to [method@State.call_async].
 *
 * Returns: %TRUE if the event was taken, and all that it set off has succeeded
 *
 * Since: 1.2
 */
gboolean
game_state_call_finish (GameState *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);
  g_return_val_if_fail (g_async_result_is_tagged (result, game_state_call_async), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
return_on_task (GObject *state, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;

  if (game_state_call_finish (GAME_STATE (state), result, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/**
 * game_state_call_with_task: (skip)
 * @self: a state
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 * @task: (transfer full): a new task, whose cancellable cancels the call
 *
 * Makes a [call](method.State.call_async.html), and returns its answer on @task as a boolean.
 *
 * This is the whole of an async method of an object that has a tree inside it. Its caller gets that
 * object as the source, and `g_task_propagate_boolean()` is the other half. A call that succeeds
 * in spite of a cancellation says so.
 *
 * Since: 1.2
 */
void
game_state_call_with_task (GameState *self, const char *event, GVariant *data, GTask *task)
{
  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (G_IS_TASK (task));

  g_task_set_check_cancellable (task, FALSE);
  game_state_call_async (self, event, data, g_task_get_cancellable (task), return_on_task, task);
}
