/* Removing children. */

#include "game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "states/game-group.h"
#include "game-queue-private.h"

/* The walk may be anywhere inside a removed subtree, which callbacks are now free to take apart. */
static void
keep_through_tick (GameTree *tree, GameNode *node)
{
  if (!tree->removed)
    tree->removed = g_hash_table_new (NULL, NULL);

  game_tree_release_later (tree, g_object_ref (state_of (node)), g_object_unref);

  /* If another tree's tick has set the mark, that tick is around this one, and clears it. */
  if (node->last_tick == tree->tick && !g_hash_table_contains (tree->removed, node))
    g_hash_table_insert (tree->removed, node,
                         GINT_TO_POINTER (game_node_set_flag (node, GAME_NODE_REMOVED, TRUE)));

  GAME_FOR_EACH_CHILD (child, node)
    keep_through_tick (tree, child);
}

static void
tell_of_stop (GameTree *tree, GameNode *node)
{
  game_node_tell_listeners (node, tree, GAME_NOTICE_STOP);

  GAME_FOR_EACH_CHILD (child, node)
    tell_of_stop (tree, child);
}

/* Exits and detaches @child, and does nothing about the gap. */
void
game_take_out (GameTree *tree, GameNode *child)
{
  GPtrArray *transitions;

  if (game_node_is (child, GAME_NODE_ACTIVE))
    game_exit (tree, child);
  if (game_node_is (tree->root, GAME_NODE_WAS_ACTIVE))
    {
      child->parent->flags |= GAME_NODE_EDITED;
      tell_of_stop (tree, child);
    }
  if (tree->ticking)
    keep_through_tick (tree, child);

  transitions = game_detach (child);

  if (transitions)
    game_tree_release_later (tree, transitions, (GDestroyNotify) g_ptr_array_unref);
  game_tree_release_later (tree, state_of (child), g_object_unref);
}

void
game_remove (GameTree *tree, GameNode *child)
{
  GameNode *parent = child->parent;
  gboolean was_complete =
      game_node_is (child, GAME_NODE_ACTIVE) && game_node_is (child, GAME_NODE_COMPLETE);

  game_take_out (tree, child);

  if (game_node_is (parent, GAME_NODE_GROUP))
    game_complete_group_if_done (tree, parent, was_complete);
  else
    game_fill_machine (tree, parent);
}

static void
perform_remove (GameTree *tree, const GameRequest *request)
{
  /* A second removal is harmless. */
  if (request->other->parent == request->node)
    game_remove (tree, request->other);
}

static void
perform_remove_all (GameTree *tree, const GameRequest *request)
{
  for (guint i = request->objects->len; i > 0; i--)
    {
      GameNode *child = node_of (request->objects->pdata[i - 1]);

      if (child->parent == request->node)
        game_take_out (tree, child);
    }
}

static void
request_removal (GameNode *parent, GameNode *child)
{
  static const GameVerb remove = { "remove", perform_remove, GAME_FOR_STATE };

  if (child->parent == parent)
    game_queue_request ((GameRequest){ &remove, parent, child });
  else
    game_report (
        parent, remove.name,
        "\"%s\" is not a child of this state. Remove it from its own parent, if it has one",
        game_node_get_name (child));
}

/**
 * game_group_remove:
 * @self: a group
 * @child: one of its children
 *
 * Exits a child and unlinks it, with the transitions from and to it.
 *
 * This is a request, so a state may remove itself from any of its hooks. The group drops its
 * reference once no callback is running. It completes if no child is left incomplete and at least
 * one, this one included, is complete.
 */
void
game_group_remove (GameGroup *self, GameState *child)
{
  g_return_if_fail (GAME_IS_GROUP (self));
  g_return_if_fail (GAME_IS_STATE (child));

  request_removal (node_of (self), node_of (child));
}

/**
 * game_group_remove_all:
 * @self: a group
 *
 * Removes the children that the group has now, the last first.
 *
 * This is a request. Children that are added before it is carried out stay, so a hook can clear a
 * level and then fill it. It does not complete the group.
 */
void
game_group_remove_all (GameGroup *self)
{
  static const GameVerb remove_all = { "remove_all", perform_remove_all, GAME_FOR_STATE };
  g_autoptr (GPtrArray) states = NULL;

  g_return_if_fail (GAME_IS_GROUP (self));

  states = game_node_list_children (node_of (self));
  game_queue_request ((GameRequest){ &remove_all, node_of (self), .objects = states });
}

/**
 * game_machine_remove:
 * @self: a machine
 * @child: one of its children
 *
 * Exits a child and unlinks it, with the transitions from and to it.
 *
 * If that leaves nothing running, the machine resumes the state underneath or enters its initial
 * child.
 *
 * This is a request, so a state may remove itself from any of its hooks. The machine drops its
 * reference once no callback is running.
 */
void
game_machine_remove (GameMachine *self, GameState *child)
{
  g_return_if_fail (GAME_IS_MACHINE (self));
  g_return_if_fail (GAME_IS_STATE (child));

  request_removal (node_of (self), node_of (child));
}
