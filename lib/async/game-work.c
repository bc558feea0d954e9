#include "game-work-private.h"

#include "step/game-change-private.h"
#include "tree/game-children-private.h"

/* One call of work_async. It holds its state until the reply comes. */
struct _GameCall
{
  GameWork *work;
  GameAbandoned *abandoned; /* once it is, unless nobody waits for it */
};

static void perform_proceed (GameTree *tree, const GameRequest *request);

static GQuark
work_quark (void)
{
  return g_quark_from_static_string ("game-work");
}

/* It does not wait for a suspended state, which asks again when it resumes. */
static void
request_proceed (GameNode *node)
{
  static const GameVerb proceed = { NULL, perform_proceed, GAME_FOR_ACTIVATION };

  game_queue_request ((GameRequest){ &proceed, node });
}

static void
take_reply (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree GameCall *call = data;
  GameWork *self = call->work;
  GameNode *node = node_of (self->state);
  g_auto (GameGate) gate = { NULL };

  game_gate_open (&gate, node, NULL, GAME_RUNS_CALLBACKS);

  if (self->call == call)
    {
      self->call = NULL;
      self->reply = g_object_ref (result);
      request_proceed (node);
    }
  else if (call->abandoned)
    {
      game_abandoned_return (call->abandoned);
    }

  game_tree_release_later (game_node_get_tree (node), node, (GDestroyNotify) game_node_unref);
}

static gboolean
set_stalled (GameNode *node, gboolean stalled)
{
  gboolean changed = game_node_set_flag (node, GAME_NODE_STALLED, stalled);

  if (changed)
    game_schedule_update (node);

  return changed;
}

static void
stall (GameTree *tree, GameNode *node)
{
  if (set_stalled (node, TRUE) && tree->watchers.hooks)
    {
      g_autofree char *path = game_path_dup (game_abandoned_find_rival (node));
      g_autofree char *reason =
          g_strdup_printf ("it waits for the abandoned work of %s to return", path);

      game_tree_trace_drop (tree, node, "work", "for now", reason);
    }
}

static void
start (GameWork *self, GameNode *node)
{
  set_stalled (node, FALSE);

  self->call = g_new0 (GameCall, 1);
  self->call->work = self;
  game_node_ref (node);

  GAME_ASYNC_STATE_GET_CLASS (self->state)
      ->work_async (self->state, game_state_get_cancellable (state_of (node)), take_reply,
                    self->call);
}

/* As requests, so that a change that the hook asks for wins. */
static void
finish (GameWork *self, GameNode *node)
{
  g_autoptr (GAsyncResult) reply = g_steal_pointer (&self->reply);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  node->flags |= GAME_NODE_WORK_DONE;

  if (GAME_ASYNC_STATE_GET_CLASS (self->state)->work_finish (self->state, reply, &error))
    {
      game_state_complete (state_of (node));
      return;
    }

  if (!error)
    {
      path = game_path_dup (node);
      g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED,
                   "The work of %s failed, and gave no reason", path);
    }
  game_state_fail (state_of (node), error);
}

static void
perform_proceed (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;
  GameWork *self = g_object_get_qdata (state_of (node), work_quark ());

  if (!game_node_is_running (node) || game_node_is (node, GAME_NODE_WORK_DONE) || self->call)
    return;

  if (self->reply)
    finish (self, node);
  else if (game_abandoned_find_scope (node))
    stall (tree, node);
  else
    start (self, node);
}

/* A state that completes or fails may stay active, so its work is cancelled here and not left for
 * the exit: others may be waiting for it. */
static void
abandon (GameWork *self, GameNode *node)
{
  GameCall *call = g_steal_pointer (&self->call);

  node->flags |= GAME_NODE_WORK_DONE;
  set_stalled (node, FALSE);
  g_clear_object (&self->reply);

  if (call && !self->detached)
    call->abandoned = game_abandon (node);
  if (call)
    g_cancellable_cancel (node->extras->cancellable);
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer self)
{
  if (notice == GAME_NOTICE_ENTER || notice == GAME_NOTICE_RESTORE ||
      notice == GAME_NOTICE_RESUME || notice == GAME_NOTICE_UNSTALL)
    request_proceed (node);
  else if (notice == GAME_NOTICE_COMPLETE || notice == GAME_NOTICE_FAIL ||
           notice == GAME_NOTICE_EXITING)
    abandon (self, node);
}

void
game_work_init (GameWork *self, GameAsyncState *state)
{
  self->state = state;
  g_object_set_qdata (G_OBJECT (state), work_quark (), self);
  game_node_add_listener (node_of (state), follow_state, self, NULL);
}
