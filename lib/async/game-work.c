#include "game-work-private.h"

#include "tree/game-children-private.h"
#include "tree/game-sandbox-private.h"

/* One call of work_async. It holds its state until the reply comes. */
struct _GameJob
{
  GameWork *work;
  GameAbandoned *abandoned; /* once it is, unless nobody waits for it */
};

static GQuark
work_quark (void)
{
  return g_quark_from_static_string ("game-work");
}

static GameWork *
work_of (GameNode *node)
{
  return g_object_get_qdata (state_of (node), work_quark ());
}

static GameAsyncStateClass *
calling (GameTree *tree, GameNode *node)
{
  tree->caller = node;
  return GAME_ASYNC_STATE_GET_CLASS (state_of (node));
}

/* The state's own hooks would take such a reply for that of the real work. */
static gboolean
is_pretended (GAsyncResult *reply)
{
  return g_async_result_is_tagged (reply, GAME_SANDBOX_TAG);
}

/* The activation that the reply was for is over, so a raise is only reported. */
static void
perform_discard (GameTree *tree, const GameRequest *request)
{
  tree->reports_raises = TRUE;
  calling (tree, request->node)
      ->work_discard (state_of (request->node), request->objects->pdata[0]);
  tree->reports_raises = FALSE;

  /* A destroyed state has kept its function for this. */
  if (game_node_is (request->node, GAME_NODE_DESTROYED))
    ops_of (request->node)->drop_funcs (request->node);
}

static void
request_discard (GameNode *node, GAsyncResult *reply)
{
  static const GameVerb discard = { NULL, perform_discard, GAME_FOR_STATE };
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (g_object_unref);

  if (is_pretended (reply))
    return;

  g_ptr_array_add (objects, g_object_ref (reply));
  game_queue_request ((GameRequest){ &discard, node, .objects = objects });
}

static void
take_reply (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree GameJob *job = data;
  GameWork *self = job->work;
  GameNode *node = node_of (self->state);
  g_auto (GameGate) gate = { NULL };

  game_gate_open (&gate, node, NULL, GAME_RUNS_CALLBACKS);
  self->n_out--;

  if (self->job == job)
    {
      self->job = NULL;
      self->reply = g_object_ref (result);
      game_work_proceed (node);
    }
  else
    {
      /* First, since it may release what the next work needs. */
      request_discard (node, result);
      if (job->abandoned)
        game_abandoned_return (job->abandoned);
    }

  game_tree_release_later (game_node_get_tree (node), node, (GDestroyNotify) game_node_unref);
}

static void
wait_for (GameTree *tree, GameNode *node, GameNode *rival)
{
  g_autofree char *path = NULL;
  g_autofree char *reason = NULL;

  if (game_timers_find_wait (node))
    return;

  game_timers_set_wait (node, work_of (node)->patience);
  if (!tree->watchers.hooks)
    return;

  path = game_path_dup (rival);
  reason = g_strdup_printf ("it waits for the abandoned work of %s to return", path);
  game_tree_trace_drop (tree, node, "work", "for now", reason);
}

void
game_work_lose_patience (GameTree *tree, GameNode *node)
{
  GameNode *rival = game_abandoned_find_rival (node);
  g_autofree char *path = game_path_dup (node);
  g_autofree char *rival_path = rival ? game_path_dup (rival) : NULL;
  g_autoptr (GError) error = NULL;

  if (!rival)
    {
      game_work_proceed (node);
      return;
    }

  error =
      g_error_new (G_IO_ERROR, G_IO_ERROR_PENDING,
                   "%s could not start, since the work of %s was cancelled and has not returned",
                   path, rival_path);
  game_fail (tree, node, error, NULL);
}

static void
start (GameTree *tree, GameWork *self, GameNode *node)
{
  GameSandbox *sandbox = game_sandbox_get ();
  GCancellable *cancellable;

  game_timers_remove (node, game_timers_find_wait (node));

  /* Its last work failed, and it was then covered. */
  if (g_cancellable_is_cancelled (node->extras->cancellable))
    g_clear_object (&node->extras->cancellable);
  if (game_node_is (node, GAME_NODE_FAILED))
    game_node_set_error (node, NULL);

  self->job = g_new0 (GameJob, 1);
  self->job->work = self;
  self->n_out++;
  game_node_ref (node);

  cancellable = game_state_get_cancellable (state_of (node));
  if (sandbox && sandbox->work)
    sandbox->work (sandbox, node, g_task_new (self->state, cancellable, take_reply, self->job));
  else
    calling (tree, node)->work_async (self->state, cancellable, take_reply, self->job);
}

/* A change that the hook asks for wins, so its result waits behind that. */
static void
finish (GameTree *tree, GameWork *self, GameNode *node)
{
  g_autoptr (GAsyncResult) reply = g_steal_pointer (&self->reply);
  guint n_raises = tree->n_raises;
  guint n_queued = tree->n_queued;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  gboolean has_succeeded;

  node->flags |= GAME_NODE_WORK_DONE;
  has_succeeded = is_pretended (reply)
                      ? g_task_propagate_boolean (G_TASK (reply), &error)
                      : calling (tree, node)->work_finish (self->state, reply, &error);

  if (tree->n_raises != n_raises)
    return;

  if (has_succeeded)
    {
      game_queue_request ((GameRequest){ &game_complete_verb, node });
      return;
    }

  if (!error)
    {
      path = game_path_dup (node);
      g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED,
                   "The work of %s failed, and gave no reason", path);
    }

  if (tree->n_queued > n_queued && game_queue_peek_last (tree)->verb != &game_cancel_verb)
    game_queue_request ((GameRequest){ &game_fail_verb, node, .error = error });
  else
    game_raise (tree, node, error);
}

static void
perform_proceed (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;
  GameWork *self = work_of (node);
  GameNode *rival;

  if (!game_node_is_running (node) || game_node_is (node, GAME_NODE_WORK_DONE | GAME_NODE_OVER) ||
      self->job)
    return;

  if (game_node_is (node, GAME_NODE_WARY) && game_cancel_if_asked (tree, node))
    game_work_proceed (node);
  else if (game_node_is (node, GAME_NODE_WARY) && game_node_find_cancelled (node))
    game_look_again (node);
  else if (self->reply)
    finish (tree, self, node);
  else if ((rival = game_abandoned_find_rival (node)))
    wait_for (tree, node, rival);
  else
    start (tree, self, node);
}

/* Has the state start its work, or take its reply. It does not wait for a suspended state, which asks
 * again when it resumes. */
void
game_work_proceed (GameNode *node)
{
  static const GameVerb proceed = { NULL, perform_proceed, GAME_FOR_ACTIVATION };

  game_queue_request ((GameRequest){ &proceed, node });
}

/* A state that completes or fails may stay active, so its work is cancelled here and not left for
 * the exit: others may be waiting for it. */
static void
abandon (GameWork *self, GameNode *node)
{
  g_autoptr (GAsyncResult) reply = g_steal_pointer (&self->reply);
  GameJob *job = g_steal_pointer (&self->job);

  node->flags |= GAME_NODE_WORK_DONE;
  game_timers_remove (node, game_timers_find_wait (node));

  if (reply)
    request_discard (node, reply);
  if (job && !self->detached)
    job->abandoned = game_abandon (node);
  if (job)
    g_cancellable_cancel (node->extras->cancellable);
}

static gboolean
is_in_complete_state (const GameNode *node)
{
  while (node && !game_node_is (node, GAME_NODE_COMPLETE))
    node = node->parent;

  return node != NULL;
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer self)
{
  if (tree->is_returning && is_in_complete_state (node))
    {
      node->flags |= GAME_NODE_WORK_DONE;
      node->extras->fate |= GAME_FATE_SPENT;
    }

  if (notice == GAME_NOTICE_ENTER || notice == GAME_NOTICE_RESTORE || notice == GAME_NOTICE_RESUME)
    game_work_proceed (node);
  else if (notice == GAME_NOTICE_COMPLETE || notice == GAME_NOTICE_FAIL ||
           notice == GAME_NOTICE_EXITING)
    abandon (self, node);
}

void
game_work_init (GameWork *self, GameAsyncState *state)
{
  self->state = state;
  self->patience = 10;
  g_object_set_qdata (G_OBJECT (state), work_quark (), self);
  game_node_add_listener (node_of (state), follow_state, self, NULL);
}
