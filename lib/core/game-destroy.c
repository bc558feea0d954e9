/* Taking a state apart, so that no cycle of references can pass through it. */

#include "game-change-private.h"
#include "game-children-private.h"

/* Not g_object_run_dispose(), after which some bindings refuse every call on the object. */
static void
take_apart (GameNode *node)
{
  g_autoptr (GPtrArray) children = game_node_list_children (node);
  g_autoptr (GListModel) transitions = game_state_list_transitions (state_of (node));

  node->flags |= GAME_NODE_DESTROYED;
  for (guint i = 0; i < children->len; i++)
    node_of (children->pdata[i])->flags |= GAME_NODE_DESTROYED;

  game_detach_all (node);

  for (guint i = children->len; i > 0; i--)
    take_apart (node_of (children->pdata[i - 1]));

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) transition = g_list_model_get_item (transitions, i);

      game_transition_drop_funcs (transition);
      g_signal_handlers_destroy (transition);
    }

  if (ops_of (node)->drop_funcs)
    ops_of (node)->drop_funcs (node);
  game_node_drop_listeners (node);
  if (node->extras)
    g_clear_pointer (&node->extras->signal_links, g_hash_table_unref);
  game_state_set_context (state_of (node), NULL);
  g_signal_handlers_destroy (state_of (node));
}

static void
take_apart_and_let_go (gpointer node)
{
  take_apart (node);
  game_node_let_go (node);
}

static void
perform_destroy (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;

  if (!game_node_set_flag (node, GAME_NODE_DESTROYED, TRUE))
    return;

  /* A tick may still be on its way through the state. */
  game_node_hold (node);
  game_tree_release_later (tree, node, take_apart_and_let_go);

  if (node->parent)
    game_remove (tree, node);
  else
    game_root_stop (tree);
}

/**
 * game_state_destroy:
 * @self: a state
 *
 * Ends a state for good, and breaks every cycle of references through it.
 *
 * The state is removed from its parent or, if it is a root, stopped. Then it and all inside it let go
 * of their children, transitions, contexts, functions, setters and signal handlers. Your own
 * references stay valid, and you drop them as usual.
 *
 * This is a request, allowed before `start` too. A second call is harmless, but it is a mistake to
 * add or start a state that has been destroyed.
 *
 * Since: 1.1
 */
void
game_state_destroy (GameState *self)
{
  static const GameVerb destroy = { "destroy", perform_destroy, GAME_FOR_STATE };

  g_return_if_fail (GAME_IS_STATE (self));

  game_queue_request ((GameRequest){ &destroy, node_of (self) });
}
