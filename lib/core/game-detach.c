#include "game-change-private.h"

#include "game-children-private.h"
#include "game-transition-private.h"

/* Returns whether @child was the one that “initial” names. */
static gboolean
forget_child (GameNode *parent, GameNode *child)
{
  GameMachineNode *machine = machine_of (parent);

  if (machine->remembered == child)
    machine->remembered = NULL;
  if (machine->previous == child)
    machine->previous = NULL;

  if (g_strcmp0 (machine->initial, game_node_get_name (child)) != 0)
    return FALSE;

  g_clear_pointer (&machine->initial, g_free);
  return TRUE;
}

/* The caller gets the parent's reference to @child, and the transitions that went with it, if any.
 * Nothing is announced until the tree is whole again. */
GPtrArray *
game_detach (GameNode *child)
{
  GameNode *parent = child->parent;
  g_autoptr (GListModel) observer = game_node_ref_observer (parent);
  guint position = observer ? game_node_get_position (child) : 0;
  gboolean was_initial = game_node_is_in_machine (child) && forget_child (parent, child);
  GPtrArray *cut = game_cut_transitions (child, parent);

  game_node_take_child (parent, child);

  if (observer)
    g_list_model_items_changed (observer, position, 1, 0);
  if (was_initial)
    game_node_notify_machine (parent, GAME_MACHINE_PROP_INITIAL);
  if (cut)
    game_notify_cut_transitions (cut);
  game_node_notify (child, GAME_STATE_PROP_PARENT);

  return cut;
}

static gboolean
is_unused (GameNode *node)
{
  return !node->parent && !game_node_is (node, GAME_NODE_ACTIVE) && !game_node_is_busy (node);
}

/* Lets go of all the children and transitions of a root. A tree that is in use stays whole, whoever
 * calls g_object_run_dispose(). */
void
game_detach_all (GameNode *parent)
{
  /* All at once: child by child, a long list of transitions would be walked for each. */
  g_autoptr (GPtrArray) cut = is_unused (parent) ? game_cut_transitions (parent, parent) : NULL;

  if (cut)
    game_notify_cut_transitions (cut);

  /* A handler may put it to use again. */
  while (is_unused (parent) && game_node_get_last_child (parent))
    {
      GameNode *child = game_node_get_last_child (parent);
      g_autoptr (GPtrArray) added_by_handlers = game_detach (child);

      g_object_unref (state_of (child));
    }
}

/* A handler may have kept dispose from finishing. No user code runs until nothing leads to @parent. */
void
game_detach_rest (GameNode *parent)
{
  g_autoptr (GPtrArray) orphans = NULL;
  g_autoptr (GPtrArray) cut = game_cut_transitions (parent, parent);

  for (GameNode *child; (child = game_node_get_last_child (parent));)
    {
      if (!orphans)
        orphans = g_ptr_array_new_with_free_func (g_object_unref);
      game_node_take_child (parent, child);
      g_ptr_array_add (orphans, state_of (child));
    }
}
