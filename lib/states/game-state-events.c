/* Sending a state an event, and reading the one that is being handled. */

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"

/* A state that sends to itself as it leaves means its machine to hear. */
static void
perform_send (GameTree *tree, const GameRequest *request)
{
  GameNode *receiver = request->node;

  if (!game_node_is (receiver, GAME_NODE_ACTIVE) && game_node_is_in_machine (receiver))
    receiver = receiver->parent;

  game_queue_perform_now (tree, (GameRequest){ &game_deliver_verb, receiver,
                                               .event = request->event, .data = request->data });
}

/**
 * game_state_send:
 * @self: a state
 * @event: the name of the event: not empty, and with no `*`
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Sends an event to a state and those inside it.
 *
 * The innermost running states are asked first, then those around them, out to the root, until one
 * takes the event. Each is asked through [vfunc@State.handle_event], then through its transitions.
 * Inside @self, every child of a group gets the event.
 *
 * This is a request, and waits while @self is suspended. If @self is inactive by then, an event that
 * was sent from inside a callback goes to its machine; one from outside, such as a late reply, is
 * dropped.
 *
 * Returns: %TRUE if the event was taken before the call returned, which it never is in a callback
 */
gboolean
game_state_send (GameState *self, const char *event, GVariant *data)
{
  static const GameVerb send = { "send", perform_send, GAME_FOR_TREE };
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  GameNode *node;
  GameTree *tree;
  gboolean taken;

  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);
  g_return_val_if_fail (event != NULL, FALSE);

  node = node_of (self);
  if (!game_check_event (node, send.name, event) || !game_check_started (node, send.name))
    return FALSE;

  tree = game_node_get_tree (node);
  if (GAME_UNLIKELY (tree->busy || !game_node_is_running (node)))
    {
      game_queue_request ((GameRequest){ tree->busy ? &send : &game_deliver_verb, node,
                                         .event = event, .data = data });
      return FALSE;
    }

  game_queue_begin (tree);
  taken = game_deliver (tree, node, event, data);
  game_queue_end (tree);

  return taken;
}

/**
 * game_state_get_event:
 * @self: a state
 *
 * Gets the name of the event that the tree is handling.
 *
 * The event is readable in `handle_event`, guards and actions, and in the `exit` and `enter` that it
 * causes. A `go_to`, `push` or `restart` that is requested meanwhile carries it along.
 *
 * Returns: (nullable): the name, which is good until the callback returns, or %NULL if there is no event
 */
const char *
game_state_get_event (GameState *self)
{
  GameTree *tree;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  tree = game_node_peek_tree (node_of (self));
  return tree ? tree->event : NULL;
}

/**
 * game_state_get_event_data:
 * @self: a state
 *
 * Gets the payload of the event that [method@State.get_event] names.
 *
 * Returns: (transfer none) (nullable): the payload, or %NULL if there is none
 */
GVariant *
game_state_get_event_data (GameState *self)
{
  GameTree *tree;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  tree = game_node_peek_tree (node_of (self));
  return tree ? tree->data : NULL;
}

/**
 * game_state_can_send:
 * @self: a state
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Tells whether a transition would be taken if the event were sent to the state now.
 *
 * Guards are asked, and can read the event and its payload, but whatever they request is dropped.
 * [vfunc@State.handle_event] is not asked. Nothing changes, and nothing is traced.
 *
 * A hook may call this. It is a mistake to call it from a guard or a condition.
 *
 * Returns: %TRUE if a transition would be taken, which none is unless @self is running
 *
 * Since: 1.1
 */
gboolean
game_state_can_send (GameState *self, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  GameNode *node;

  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);
  g_return_val_if_fail (event != NULL, FALSE);

  node = node_of (self);
  if (game_node_get_tree (node)->in_guard)
    {
      game_report (
          node, "can_send",
          "called from a guard or a condition, which it might ask again. Test what that guard tests instead");
      return FALSE;
    }

  return game_check_event (node, "can_send", event) && game_rehearse (node, event, data, FALSE);
}
