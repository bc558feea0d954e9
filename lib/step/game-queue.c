/* The queue is drained in rounds: the requests that one round makes form the next. The number of
 * the round is therefore the length of the chain that led to each request in it. */

#include "game-failure-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

#define MAX_CHAIN 1000000

/* A runaway's message names states from this many requests. */
#define REQUESTS_BLAMED 64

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
      if (request->error)
        g_error_free ((GError *) request->error);
      g_clear_pointer (&request->objects, g_ptr_array_unref);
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
  if (kept.objects)
    g_ptr_array_ref (kept.objects);
  if (kept.data)
    g_variant_ref (kept.data);
  if (kept.error)
    kept.error = g_error_copy (kept.error);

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

/* It does not hold its states. */
GameRequest *
game_request_copy (const GameRequest *request)
{
  GameRequest *self = g_memdup2 (request, sizeof *request);

  self->event = g_strdup (request->event);
  if (self->objects)
    g_ptr_array_ref (self->objects);
  if (self->data)
    g_variant_ref (self->data);
  if (self->error)
    self->error = g_error_copy (self->error);

  return self;
}

void
game_request_free (GameRequest *self)
{
  g_clear_pointer (&self->objects, g_ptr_array_unref);
  g_clear_pointer (&self->data, g_variant_unref);
  g_clear_error ((GError **) &self->error);
  g_free ((char *) self->event);
  g_free (self);
}

static void
clear_waiting (GameNode *node)
{
  g_queue_clear_full (&node->extras->waiting, (GDestroyNotify) game_request_free);
}

static gboolean
has_waiting (const GameNode *node)
{
  return node->extras && node->extras->waiting.length > 0;
}

/* Puts @request behind those that wait for its state, which has no need to hold itself. */
void
game_queue_keep (const GameRequest *request)
{
  g_queue_push_tail (&game_node_ensure_extras (request->node)->waiting,
                     game_request_copy (request));
}

static void
take_turns (GameTree *tree, GameNode *node, guint n_turns)
{
  guint32 activation = node->activation;

  for (; n_turns > 0 && has_waiting (node) && game_node_is_running (node) &&
         node->activation == activation;
       n_turns--)
    {
      GameRequest *kept = g_queue_pop_head (&node->extras->waiting);

      kept->verb->perform (tree, kept);
      game_request_free (kept);
      game_queue_catch_up (tree);
    }
}

/* Nothing overtakes what was kept for a state: whenever one of its requests has a turn, the oldest
 * takes it. */
static void
wait_in_line (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;

  tree->has_changed = TRUE;
  game_queue_keep (request);
  take_turns (tree, node, 1);
  if (node->extras->waiting.length < GAME_MAX_WAITING)
    return;

  game_report (
      node, "runaway",
      "%d requests are waiting for this state to resume. They are dropped. Send it nothing while it is suspended",
      GAME_MAX_WAITING);
  trace_runaway (tree, node, GAME_MAX_WAITING);
  clear_waiting (node);
}

static void
dispatch (GameTree *tree, const GameRequest *request)
{
  GameAddressee addressee = request->verb->addressee;
  GameNode *node = request->node;

  tree->caller = NULL;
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
  else if (addressee == GAME_FOR_RUNNING &&
           (game_node_is (node, GAME_NODE_SUSPENDED) || has_waiting (node)))
    wait_in_line (tree, request);
  else
    request->verb->perform (tree, request);
}

/* Carries out @request at once if its tree is idle, and queues it otherwise. */
void
game_queue_request (GameRequest request)
{
  GameTree *tree = game_node_get_tree (request.node);

  if (GAME_UNLIKELY (game_node_is_in_chart (request.node)))
    {
      GameNode *crowd = game_node_get_crowd (request.node);

      ops_of (crowd)->take_request (crowd, &request);
      return;
    }

  request.activation = request.node->activation;

  if (!tree->busy)
    {
      game_queue_begin (tree);
      dispatch (tree, &request);
      game_queue_end (tree);
    }
  else if (request.verb->name && game_tree_mutes (tree, request.node))
    {
      game_queue_drop (tree, &request, "the state is being restored");
    }
  else if (tree->n_queued < GAME_MAX_WAITING)
    {
      /* A full queue is a runaway, which the drain reports. */
      append (&tree->queued, &request);
      tree->n_queued++;
    }
}

/* Carries out @request as part of the request that is being carried out. */
void
game_queue_perform_now (GameTree *tree, GameRequest request)
{
  g_assert (tree->busy);

  request.activation = request.node->activation;
  dispatch (tree, &request);
}

/* Tells tracers of something that is dropped without ever being queued. */
void
game_queue_refuse (GameNode *node, const char *verb, const char *event, const char *reason)
{
  g_auto (GameGate) gate = { NULL };

  game_gate_open (&gate, node, verb, GAME_RUNS_CALLBACKS);
  game_tree_trace_drop (game_node_get_tree (node), node, verb, event, reason);
}

static void
perform_turns (GameTree *tree, const GameRequest *request)
{
  take_turns (tree, request->node, request->number);
}

void
game_queue_resume_waiting (GameNode *node)
{
  static const GameVerb turns = { NULL, perform_turns, GAME_FOR_ACTIVATION };

  if (has_waiting (node))
    game_queue_request ((GameRequest){ &turns, node, .number = node->extras->waiting.length });
}

void
game_queue_drop_waiting (GameTree *tree, GameNode *node)
{
  while (has_waiting (node))
    {
      GameRequest *kept = g_queue_pop_head (&node->extras->waiting);

      game_queue_drop (tree, kept, "the state exited while suspended");
      game_request_free (kept);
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
blame (GameSuspects **suspects, const GameRequests *round, guint first)
{
  for (guint i = first; i < MIN (round->items->len, first + REQUESTS_BLAMED); i++)
    game_suspects_blame (suspects, requests_get (round, i));
}

/* What was kept for a state that has resumed would never get its turn. */
static void
forget_resumed (GameNode *node)
{
  if (!game_node_is_running (node))
    return;

  if (node->extras)
    clear_waiting (node);
  GAME_FOR_EACH_CHILD (child, node)
    forget_resumed (child);
}

static void
drop_everything (GameTree *tree, guint n_waiting)
{
  trace_runaway (tree, tree->root, n_waiting);

  if (tree->draining)
    requests_remove_all (tree->draining);
  while (tree->n_queued > 0)
    requests_remove_all (next_round (tree));

  game_raise_drop_all (tree);
  game_when_drop_all (tree);
  g_queue_clear_full (&tree->unblocked, (GDestroyNotify) game_request_free);
  forget_resumed (tree->root);
}

/* Sees to all that goes ahead of the queue. Returns FALSE if there is no end to it. */
gboolean
game_queue_catch_up (GameTree *tree)
{
  /* What waits now is no chain, and each of those may set off a few more. */
  guint64 limit =
      MAX_CHAIN + 16 * ((guint64) tree->n_raises + (tree->to_ask ? tree->to_ask->len : 0));

  for (guint64 n_steps = 0; tree->is_urgent;)
    {
      /* Each postponed event has come by a request, so there is an end to those. */
      if (game_raise_see_to_next (tree) || game_when_ask_next (tree))
        n_steps++;
      else if (!game_postponed_deliver_next (tree))
        tree->is_urgent = FALSE;

      if (n_steps >= limit)
        return FALSE;
    }

  return TRUE;
}

static gboolean
catch_up_or_give_up (GameTree *tree)
{
  g_autoptr (GameSuspects) suspects = NULL;

  if (GAME_LIKELY (!tree->is_urgent) || game_queue_catch_up (tree))
    return TRUE;

  game_suspects_blame (&suspects, (GameRequest){ .node = tree->root });
  game_suspects_report_transitions (suspects, tree->root, MAX_CHAIN);
  drop_everything (tree, tree->n_queued);

  return FALSE;
}

static void
give_up (GameTree *tree, guint first, guint chain, const GameSuspects *suspects)
{
  guint waiting = tree->draining->items->len - first + tree->n_queued;

  game_suspects_report (suspects, tree->root, chain >= MAX_CHAIN ? chain : waiting,
                        chain >= MAX_CHAIN, requests_get (tree->draining, first).event);
  drop_everything (tree, waiting);
}

/* Returns FALSE after a runaway. */
static gboolean
drain (GameTree *tree)
{
  g_autoptr (GameSuspects) suspects = NULL;

  if (!catch_up_or_give_up (tree))
    return FALSE;

  /* The step that has just finished was the first of the chain. */
  for (guint chain = 2; tree->n_queued > 0; chain++)
    {
      GameRequests *round = next_round (tree);

      if (chain > MAX_CHAIN - REQUESTS_BLAMED)
        blame (&suspects, round, 0);

      for (guint i = 0; i < round->items->len; i++)
        {
          GameRequest request = requests_get (round, i);

          if (chain >= MAX_CHAIN || round->items->len - i + tree->n_queued >= GAME_MAX_WAITING)
            {
              blame (&suspects, round, i);
              give_up (tree, i, chain, suspects);
              return FALSE;
            }

          dispatch (tree, &request);
          if (!catch_up_or_give_up (tree))
            return FALSE;
        }

      requests_remove_all (round);
      if (!catch_up_or_give_up (tree))
        return FALSE;
    }

  return TRUE;
}

/* A runaway fails the root. If what takes that error runs away too, the tree stops. */
void
game_queue_drain (GameTree *tree)
{
  g_assert (tree->busy);

  for (guint n_runaways = 0; !drain (tree); n_runaways++)
    game_run_away (tree, n_runaways > 0);

  tree->caller = NULL;
}

void
game_tree_free (GameTree *self)
{
  g_assert (!self->busy);

  g_hook_list_clear (&self->watchers);
  for (GameStage stage = 0; stage < GAME_N_STAGES; stage++)
    g_hook_list_clear (&self->stages[stage]);
  game_raise_drop_all (self);
  game_when_drop_all (self);
  g_clear_pointer (&self->context, g_main_context_unref);
  g_clear_pointer (&self->thread, g_thread_unref);
  g_clear_pointer (&self->queued, requests_free);
  g_clear_pointer (&self->draining, requests_free);
  g_free (self->changes);
  g_clear_pointer (&self->to_visit, g_ptr_array_unref);
  g_free (self);
}
