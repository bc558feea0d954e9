/* The queue is drained in rounds: the requests that one round makes form the next. The number of
 * the round is therefore the length of the chain that led to each request in it. */

#include "game-queue-private.h"

#include "game-children-private.h"
#include "game-diagnostics-private.h"

#define MAX_CHAIN 10000
#define MAX_WAITING 2000000

/* A runaway's message names states from this many requests, and at most this many of them. */
#define REQUESTS_BLAMED 64
#define STATES_BLAMED 8

/* A list that has grown past this gives its memory back when it is emptied. */
#define MAX_KEPT 65536

/* This may finalize states, so their code must have no way to append to @self. */
static void
requests_remove_all (GameRequests *self)
{
  for (guint i = 0; i < self->items->len; i++)
    {
      GameRequest *request = &g_array_index (self->items, GameRequest, i);

      g_clear_pointer (&request->data, g_variant_unref);
      g_clear_pointer (&request->states, g_ptr_array_unref);
      if (request->other)
        g_object_unref (state_of (request->other));
      g_object_unref (state_of (request->node));
    }

  if (self->items->len > MAX_KEPT)
    {
      g_free (g_array_steal (self->items, NULL));
      g_string_free (self->events, TRUE);
      self->events = g_string_new (NULL);
    }

  g_array_set_size (self->items, 0);
  g_string_truncate (self->events, 0);
}

static GameRequests *
requests_new (void)
{
  GameRequests *self = g_new (GameRequests, 1);

  self->items = g_array_new (FALSE, FALSE, sizeof (GameRequest));
  self->events = g_string_new (NULL);

  return self;
}

static void
requests_free (GameRequests *self)
{
  requests_remove_all (self);
  g_array_unref (self->items);
  g_string_free (self->events, TRUE);
  g_free (self);
}

static void
requests_append (GameRequests *self, const GameRequest *request)
{
  GameRequest kept = *request;

  g_object_ref (state_of (kept.node));
  if (kept.other)
    g_object_ref (state_of (kept.other));
  if (kept.states)
    g_ptr_array_ref (kept.states);
  if (kept.data)
    g_variant_ref (kept.data);

  /* The buffer moves as it grows, so what is stored is an offset, counted from 1. */
  if (kept.event)
    {
      kept.event = GSIZE_TO_POINTER (self->events->len + 1);
      g_string_append_len (self->events, request->event, (gssize) strlen (request->event) + 1);
    }

  g_array_append_val (self->items, kept);
}

/* The result is good until the list changes. */
static GameRequest
requests_get (const GameRequests *self, guint index)
{
  GameRequest request = g_array_index (self->items, GameRequest, index);

  if (request.event)
    request.event = self->events->str + GPOINTER_TO_SIZE (request.event) - 1;

  return request;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameRequests, requests_free)

void
game_queue_drop (GameTree *tree, const GameRequest *request, const char *reason)
{
  if (request->verb->name)
    game_tree_trace_drop (tree, request->node, request->verb->name,
                          request->other ? game_node_get_name (request->other) : request->event,
                          reason);
}

static void
trace_runaway (GameTree *tree, GameNode *node, guint n_dropped)
{
  g_autofree char *count = g_strdup_printf ("%u waiting", n_dropped);

  game_tree_trace_drop (tree, node, "all", count, "the requests have run away");
}

static void
append (GameRequests **list, const GameRequest *request)
{
  if (!*list)
    *list = requests_new ();
  requests_append (*list, request);
}

static void
wait_for_resume (GameTree *tree, const GameRequest *request)
{
  GameExtras *extras = game_node_ensure_extras (request->node);

  append (&extras->waiting, request);
  if (extras->waiting->items->len < MAX_WAITING)
    return;

  game_report (
      request->node, "runaway",
      "%d requests are waiting for this state to resume. They are dropped. Send it nothing while it is suspended",
      MAX_WAITING);
  trace_runaway (tree, request->node, MAX_WAITING);
  g_clear_pointer (&extras->waiting, requests_free);
}

static void
dispatch (GameTree *tree, const GameRequest *request)
{
  GameAddressee addressee = request->verb->addressee;
  GameNode *node = request->node;

  if (addressee == GAME_FOR_TREE || addressee == GAME_FOR_STATE)
    {
      if (game_node_get_root (node) == tree->root)
        request->verb->perform (tree, request);
      else if (addressee == GAME_FOR_STATE)
        game_queue_request (*request);
      else
        game_queue_drop (tree, request, "the state has been removed");
    }
  else if (!game_node_is (node, GAME_NODE_ACTIVE))
    game_queue_drop (tree, request, "the state is not active");
  else if (node->activation != request->activation)
    game_queue_drop (tree, request, "the state has been entered anew");
  else if (addressee == GAME_FOR_RUNNING && game_node_is (node, GAME_NODE_SUSPENDED))
    wait_for_resume (tree, request);
  else
    request->verb->perform (tree, request);
}

/* Carries out @request at once if its tree is idle, and queues it otherwise. */
void
game_queue_request (GameRequest request)
{
  GameTree *tree = game_node_get_tree (request.node);

  request.activation = request.node->activation;

  if (!tree->busy)
    {
      game_queue_begin (tree);
      dispatch (tree, &request);
      game_queue_end (tree);
    }
  else if (tree->n_queued < MAX_WAITING) /* a full queue is a runaway, which the drain reports */
    {
      append (&tree->queued, &request);
      tree->n_queued++;
    }
}

/* Carries out @request as part of the request that is being carried out. */
void
game_queue_perform_now (GameTree *tree, GameRequest request)
{
  request.activation = request.node->activation;
  dispatch (tree, &request);
}

/* Tells tracers of something that is dropped without ever being queued. */
void
game_queue_refuse (GameNode *node, const char *verb, const char *event, const char *reason)
{
  GameTree *tree = game_node_get_tree (node);
  gboolean outermost = !tree->busy;

  if (outermost)
    game_queue_begin (tree);
  game_tree_trace_drop (tree, node, verb, event, reason);
  if (outermost)
    game_queue_end (tree);
}

static GameRequests *
take_waiting (GameNode *node)
{
  return node->extras ? g_steal_pointer (&node->extras->waiting) : NULL;
}

void
game_queue_resume_waiting (GameNode *node)
{
  g_autoptr (GameRequests) waiting = take_waiting (node);

  for (guint i = 0; waiting && i < waiting->items->len; i++)
    game_queue_request (requests_get (waiting, i));
}

void
game_queue_drop_waiting (GameTree *tree, GameNode *node)
{
  g_autoptr (GameRequests) waiting = take_waiting (node);

  for (guint i = 0; waiting && i < waiting->items->len; i++)
    {
      GameRequest request = requests_get (waiting, i);

      game_queue_drop (tree, &request, "the state exited while suspended");
    }
}

static GameRequests *
next_round (GameTree *tree)
{
  GameRequests *round = tree->queued;

  tree->queued = tree->draining;
  tree->draining = round;
  tree->n_queued = 0;

  return round;
}

static void
blame_node (GPtrArray *paths, GameNode *node)
{
  g_autofree char *path = game_path_dup (node);

  if (paths->len < STATES_BLAMED &&
      !g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL))
    g_ptr_array_add (paths, g_steal_pointer (&path));
}

/* A request to a machine is usually made by, or meant for, the state that the machine is in. */
static void
blame (GPtrArray **paths, const GameRequests *round, guint first)
{
  if (!*paths)
    *paths = g_ptr_array_new_null_terminated (STATES_BLAMED, g_free, TRUE);

  for (guint i = first; i < MIN (round->items->len, first + REQUESTS_BLAMED); i++)
    {
      GameRequest request = requests_get (round, i);
      GameNode *node = request.node;

      while (game_node_is (node, GAME_NODE_MACHINE) && node->current)
        node = node->current;

      blame_node (*paths, node);
      blame_node (*paths, request.other ? request.other : request.node);
    }
}

static void
give_up (GameTree *tree, guint first, guint chain, GPtrArray *blamed)
{
  GameRequest request = requests_get (tree->draining, first);
  g_autofree char *states = g_strjoinv (", ", (char **) blamed->pdata);
  guint waiting = tree->draining->items->len - first + tree->n_queued;

  game_report (
      tree->root, "runaway",
      "%u requests %s, among %s%s%s%s. The rest are dropped. "
      "Break the cycle with a guard, or let it wait for a tick with a timeout or send_later",
      chain >= MAX_CHAIN ? chain : waiting,
      chain >= MAX_CHAIN ? "in a row, each caused by the one before" : "waiting at once", states,
      request.event ? ", with the event \"" : "", request.event ? request.event : "",
      request.event ? "\"" : "");

  trace_runaway (tree, tree->root, waiting);

  requests_remove_all (tree->draining);
  while (tree->n_queued > 0)
    requests_remove_all (next_round (tree));
}

void
game_queue_drain (GameTree *tree)
{
  g_autoptr (GPtrArray) blamed = NULL;

  /* The step that has just finished was the first of the chain. */
  for (guint chain = 2; tree->n_queued > 0; chain++)
    {
      GameRequests *round = next_round (tree);

      if (chain > MAX_CHAIN - REQUESTS_BLAMED)
        blame (&blamed, round, 0);

      for (guint i = 0; i < round->items->len; i++)
        {
          GameRequest request = requests_get (round, i);

          if (chain >= MAX_CHAIN || round->items->len - i + tree->n_queued >= MAX_WAITING)
            {
              blame (&blamed, round, i);
              give_up (tree, i, chain, blamed);
              return;
            }

          dispatch (tree, &request);
        }

      requests_remove_all (round);
    }
}

void
game_tree_free (GameTree *self)
{
  g_assert (!self->busy);

  g_hook_list_clear (&self->watchers);
  g_clear_pointer (&self->queued, requests_free);
  g_clear_pointer (&self->draining, requests_free);
  g_free (self->changes);
  g_clear_pointer (&self->to_visit, g_ptr_array_unref);
  g_free (self);
}
