/* Taking a state apart, so that no cycle of references can pass through it. */

#include "step/game-change-private.h"
#include "tree/game-children-private.h"

static gboolean
has_handlers (gpointer object)
{
  gboolean any =
      g_signal_handler_find (object, G_SIGNAL_MATCH_UNBLOCKED, 0, 0, NULL, NULL, NULL) != 0;

  for (GType type = G_OBJECT_TYPE (object); type && !any; type = g_type_parent (type))
    {
      guint n_ids;
      g_autofree guint *ids = g_signal_list_ids (type, &n_ids);

      for (guint i = 0; i < n_ids && !any; i++)
        any = g_signal_handler_find (object, G_SIGNAL_MATCH_ID, ids[i], 0, NULL, NULL, NULL) != 0;
    }

  return any;
}

/* A binding or a signal group will disconnect its handler, unless a weak reference tells it that the
 * object has been disposed. GObject's own part of disposing does that, and drops the handlers. But GJS
 * refuses every later call on such an object, even the supervise_finish that tells of its end. It
 * collects cycles through handlers by itself, so there they are only silenced. */
static void
drop_handlers (gpointer object)
{
  if (g_object_get_data (object, "gjs::private"))
    for (gulong id;
         (id = g_signal_handler_find (object, G_SIGNAL_MATCH_UNBLOCKED, 0, 0, NULL, NULL, NULL));)
      g_signal_handler_block (object, id);
  else if (has_handlers (object))
    G_OBJECT_CLASS (g_type_class_peek (G_TYPE_OBJECT))->dispose (object);
}

static void
list_transitions (GameNode *node, GPtrArray *list)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    g_ptr_array_add (list, g_object_ref (t));
  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    g_ptr_array_add (list, g_object_ref (t));

  GAME_FOR_EACH_CHILD (child, node)
    list_transitions (child, list);
}

/* Consumes @list. Whoever still holds one of these must not keep a cycle alive by that. */
static void
take_transitions_apart (gpointer list)
{
  g_autoptr (GPtrArray) transitions = list;

  for (guint i = 0; i < transitions->len; i++)
    {
      game_transition_drop_funcs (transitions->pdata[i]);
      drop_handlers (transitions->pdata[i]);
    }
}

static void
take_apart (GameNode *node)
{
  g_autoptr (GPtrArray) children = game_node_list_children (node);

  for (guint i = 0; i < children->len; i++)
    node_of (children->pdata[i])->flags |= GAME_NODE_DESTROYED;

  game_detach_all (node);

  for (guint i = children->len; i > 0; i--)
    take_apart (node_of (children->pdata[i - 1]));

  if (ops_of (node)->drop_funcs)
    ops_of (node)->drop_funcs (node);
  game_node_drop_listeners (node);
  if (node->extras)
    g_clear_pointer (&node->extras->signal_links, g_hash_table_unref);
  game_state_set_context (state_of (node), NULL);
  drop_handlers (state_of (node));
}

static void
take_apart_and_unref (gpointer node)
{
  take_apart (node);
  game_node_unref (node);
}

static void
perform_destroy (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;
  GPtrArray *transitions;

  if (!game_node_set_flag (node, GAME_NODE_DESTROYED, TRUE))
    return;

  transitions = g_ptr_array_new_with_free_func (g_object_unref);
  list_transitions (node, transitions);

  /* Later, because a tick may still be on its way through the state. */
  game_node_ref (node);
  game_tree_release_later (tree, node, take_apart_and_unref);
  game_tree_release_later (tree, transitions, take_transitions_apart);

  if (node->parent)
    game_remove (tree, node, NULL);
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
 * references stay valid, and you drop them as usual. One that had handlers counts as disposed, as a
 * destroyed window does: its weak references are notified, which ends its bindings and signal groups.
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
