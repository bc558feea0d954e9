/* Finding out whether an event would be taken, without delivering it. */

#include "game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

static gboolean
has_transition (GameNode *node, const char *event)
{
  GameChange change;

  return game_plan_select (&change, node, event);
}

static gboolean
is_taken_inside (GameNode *node, const char *event)
{
  if (!node || !game_node_is_running (node))
    return FALSE;

  if (game_node_is (node, GAME_NODE_GROUP))
    GAME_FOR_EACH_CHILD (child, node)
      if (is_taken_inside (child, event))
        return TRUE;

  if (game_node_is (node, GAME_NODE_CROWD) &&
      ops_of (node)->rehearse_agents (game_node_get_tree (node), node))
    return TRUE;

  return is_taken_inside (node->current, event) || has_transition (node, event);
}

/* It may be called from any callback but a guard, and never settles the tree. */
gboolean
game_rehearse (GameNode *receiver, const char *event, GVariant *data, gboolean skip_guards)
{
  GameTree *tree = game_node_get_tree (receiver);
  const char *outer_event = tree->event;
  GVariant *outer_data = tree->data;
  gboolean was_busy = tree->busy;
  gboolean was_rehearsing = tree->in_rehearsal; /* as while a restore has states built */
  gboolean taken;

  if (!game_node_is_running (receiver))
    return FALSE;

  tree->busy = tree->in_rehearsal = TRUE;
  tree->skips_guards = skip_guards;
  tree->event = event;
  tree->data = data;

  taken = is_taken_inside (receiver, event);
  for (GameNode *above = receiver->parent; above && !taken; above = above->parent)
    taken = has_transition (above, event);

  tree->event = outer_event;
  tree->data = outer_data;
  tree->in_rehearsal = was_rehearsing;
  tree->skips_guards = FALSE;
  tree->busy = was_busy;

  if (!was_busy)
    game_tree_release (tree);

  return taken;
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
