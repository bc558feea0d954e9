#include "game-change-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"
#include "game-queue-private.h"

static inline gboolean
select_transition (GameTree *tree, GameNode *node)
{
  if (GAME_UNLIKELY (tree->n_changes == tree->changes_capacity))
    {
      tree->changes_capacity = MAX (1, tree->changes_capacity * 2);
      tree->changes = g_renew (GameChange, tree->changes, tree->changes_capacity);
    }

  if (!game_plan_select (&tree->changes[tree->n_changes], node, tree->event))
    return FALSE;

  tree->n_changes++;
  return TRUE;
}

static inline gboolean
ask (GameTree *tree, GameNode *node)
{
  return hooks_of (node)->handle_event (state_of (node), tree->event, tree->data) ||
         (node->outgoing && select_transition (tree, node));
}

static gboolean offer_to_members (GameTree *tree, GameNode *group);

/* Asks the innermost running states in @node, and then outwards until @stop, which is not asked. */
static inline gboolean
offer (GameTree *tree, GameNode *node, GameNode *stop)
{
  while (node->current && game_node_is_running (node->current))
    node = node->current;

  if (GAME_UNLIKELY (game_node_is (node, GAME_NODE_GROUP | GAME_NODE_CROWD)) &&
      offer_to_members (tree, node))
    return TRUE;

  for (; node != stop; node = node->parent)
    if (ask (tree, node))
      return TRUE;

  return FALSE;
}

G_GNUC_NO_INLINE static gboolean
offer_to_members (GameTree *tree, GameNode *group)
{
  gboolean taken = FALSE;

  if (game_node_is (group, GAME_NODE_CROWD))
    return ops_of (group)->offer_to_agents (tree, group);

  GAME_FOR_EACH_CHILD (child, group)
    {
      game_prefetch_for_event (child);
      if (game_node_is_running (child))
        taken |= offer (tree, child, group);
    }

  return taken;
}

G_GNUC_NO_INLINE static void
make_changes (GameTree *tree)
{
  guint n_made = game_changes_make (tree, tree->changes, tree->n_changes, &game_complete_verb);

  for (guint i = 0; i < n_made; i++)
    game_change_follow_up (tree, &tree->changes[i]);
}

G_ALWAYS_INLINE static inline gboolean
deliver_below (GameTree *tree, GameNode *receiver, GameNode *stop, const char *event,
               GVariant *data)
{
  gboolean taken;

  tree->event = event;
  tree->data = data;
  game_tree_trace (tree, GAME_STEP_KIND_EVENT, receiver, event);

  taken = offer (tree, receiver, stop);

  if (GAME_LIKELY (tree->n_changes == 1))
    {
      game_change_make (tree, tree->changes, &game_complete_verb);
      game_change_follow_up (tree, tree->changes);
    }
  else if (tree->n_changes > 1)
    make_changes (tree);
  else if (!taken)
    game_tree_trace (tree, GAME_STEP_KIND_UNHANDLED, receiver, event);

  tree->n_changes = 0;
  tree->event = NULL;
  tree->data = NULL;

  return taken;
}

gboolean
game_deliver (GameTree *tree, GameNode *receiver, const char *event, GVariant *data)
{
  return deliver_below (tree, receiver, NULL, event, data);
}

/* The states around @receiver are not asked. */
gboolean
game_deliver_within (GameTree *tree, GameNode *receiver, const char *event)
{
  return deliver_below (tree, receiver, receiver->parent, event, NULL);
}

static void
perform_deliver (GameTree *tree, const GameRequest *request)
{
  game_deliver (tree, request->node, request->event, request->data);
}

const GameVerb game_deliver_verb = { "send", perform_deliver, GAME_FOR_RUNNING };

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

  g_return_val_if_fail (game_is_state (self), FALSE);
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
