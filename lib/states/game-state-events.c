/* Sending a state an event, and reading the one that is being handled. */

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"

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
 * was sent from inside a callback goes up from its machine, and not to its successor. One from
 * outside, such as a late reply, is dropped.
 *
 * Returns: %TRUE if the event was taken; or, in a callback, since it has been queued. There
 *   [method@State.can_send] tells whether it would be taken
 */
gboolean
game_state_send (GameState *self, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  GameNode *node;
  GameTree *tree;
  gboolean taken;

  g_return_val_if_fail (GAME_IS_SURELY_STATE (self), FALSE);
  g_return_val_if_fail (event != NULL, FALSE);

  node = node_of (self);
  if (!game_check_event (node, "send", event) || !game_check_started (node, "send"))
    return FALSE;

  tree = game_node_get_tree (node);
  if (GAME_UNLIKELY (tree->busy || !game_node_is_running (node)))
    {
      gboolean is_queued = tree->busy && !game_tree_mutes (tree, node);

      game_queue_request ((GameRequest){ tree->busy ? &game_send_verb : &game_deliver_verb, node,
                                         .event = event, .data = data });
      return is_queued;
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
 * While no event is being handled, an active [class@AsyncState] gives the payload that it entered on,
 * or else that of the nearest state around it, so that its work can read it.
 *
 * Returns: (transfer none) (nullable): the payload, or %NULL if there is none
 */
GVariant *
game_state_get_event_data (GameState *self)
{
  GameTree *tree;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  tree = game_node_peek_tree (node_of (self));
  if (!tree || tree->event || tree->data || node_of (self)->sort != GAME_SORT_ASYNC ||
      !game_node_is (node_of (self), GAME_NODE_ACTIVE))
    return tree ? tree->data : NULL;

  for (GameNode *node = node_of (self); node; node = node->parent)
    if (node->extras && node->extras->payload)
      return node->extras->payload;

  return NULL;
}

/**
 * game_state_can_send:
 * @self: a state
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Tells whether a transition would be taken if the event were sent to the state now.
 *
 * Guards are asked, and can read the event and its payload, but whatever they request is dropped. So
 * are their timers, their deferred functions and the children that they add. What a main loop brings
 * meanwhile waits its turn.
 *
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
