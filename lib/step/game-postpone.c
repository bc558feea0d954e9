/* Events that a state keeps until it exits. They then go ahead of every waiting request, in the order
 * in which they first came, so that no later event overtakes them. */

#include "game-change-private.h"

/* @request is of the deliver verb, and its `activation` is its age. */
void
game_postponed_add (GameNode *node, const GameRequest *request)
{
  g_queue_push_tail (&game_node_ensure_extras (node)->postponed, game_request_copy (request));
}

/* Keeps the event that is being delivered. */
void
game_postpone (GameTree *tree, GameNode *node)
{
  if (!tree->age)
    tree->age = ++tree->last_age;

  if (node->extras && node->extras->postponed.length >= GAME_MAX_POSTPONED)
    {
      game_report (node, "postpone",
                   "this state keeps %d events already, so \"%s\" is dropped. Refuse it instead",
                   GAME_MAX_POSTPONED, tree->event);
      game_tree_trace_drop (tree, node, "postpone", tree->event, "the state keeps too many");
      return;
    }

  game_postponed_add (node, &(GameRequest){ &game_deliver_verb, node, .objects = tree->call,
                                            .event = tree->event, .data = tree->data,
                                            .activation = tree->age });
}

static gboolean
is_older (const GList *a, const GList *b)
{
  return (gint32) (((GameRequest *) a->data)->activation - ((GameRequest *) b->data)->activation) <
         0;
}

/* For a state that has exited. */
void
game_postponed_release (GameTree *tree, GameNode *node)
{
  GList *later = tree->unblocked.head;

  for (GList *link; (link = g_queue_pop_head_link (&node->extras->postponed));)
    {
      ((GameRequest *) link->data)->other = node->parent;
      while (later && !is_older (link, later))
        later = later->next;
      g_queue_insert_before_link (&tree->unblocked, later, link);
      tree->is_urgent = TRUE;
    }
}

/* The state's machine, or what is left around it. In a group, its siblings have had the event. */
static GameNode *
find_receiver (const GameRequest *request)
{
  GameNode *receiver = request->other;

  if (game_node_is (request->node, GAME_NODE_ACTIVE) && !game_node_is_in_machine (request->node))
    return request->node;

  while (receiver && !game_node_is (receiver, GAME_NODE_ACTIVE))
    receiver = receiver->parent;

  return receiver;
}

/* Returns FALSE if there is none. */
gboolean
game_postponed_deliver_next (GameTree *tree)
{
  GameRequest *kept = g_queue_pop_head (&tree->unblocked);
  GPtrArray *call = tree->call;
  GameRequest request;

  if (!kept)
    return FALSE;

  request = *kept;
  request.node = find_receiver (kept);
  request.other = NULL;
  request.number = request.node && request.node != kept->node && game_node_is_group (request.node)
                       ? GAME_UPWARDS
                       : 0;

  /* It is no part of the call that has let it go. */
  tree->call = NULL;
  tree->age = kept->activation;
  if (request.node)
    game_queue_perform_now (tree, request);
  else
    game_tree_trace_drop (tree, kept->node, "send", kept->event, "the tree has stopped");
  tree->age = 0;
  tree->call = call;

  game_request_free (kept);
  return TRUE;
}
