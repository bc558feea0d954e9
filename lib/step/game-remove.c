/* Removing children. */

#include "game-failure-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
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

  g_assert (tree->busy && child->parent);

  if (game_node_is (child, GAME_NODE_ACTIVE))
    game_exit_for_good (tree, child);
  if (game_node_is (tree->root, GAME_NODE_WAS_ACTIVE))
    tell_of_stop (tree, child);
  if (tree->ticking)
    keep_through_tick (tree, child);

  transitions = game_detach (child);

  if (transitions)
    game_tree_release_later (tree, transitions, (GDestroyNotify) g_ptr_array_unref);
  game_tree_release_later (tree, state_of (child), g_object_unref);
}

/* The same as part of play, which a save remembers. */
void
game_lose_child (GameTree *tree, GameNode *child)
{
  if (game_node_is (tree->root, GAME_NODE_WAS_ACTIVE) && !game_node_is (child, GAME_NODE_SPAWNED))
    game_node_note_removal (child->parent, game_node_get_name (child));

  tree->has_changed = TRUE;
  game_take_out (tree, child);
}

/* @doomed, which may be NULL, is emptied before the gap is filled: what enters then may add @child
 * again. */
void
game_remove (GameTree *tree, GameNode *child, GPtrArray *doomed)
{
  GameNode *parent = child->parent;
  gboolean was_complete =
      game_node_is (child, GAME_NODE_ACTIVE) && game_node_is (child, GAME_NODE_COMPLETE);

  game_lose_child (tree, child);
  if (doomed)
    g_ptr_array_set_size (doomed, 0);

  if (game_node_is_group (parent))
    game_complete_group_if_done (tree, parent, was_complete);
  else
    game_fill_machine (tree, parent);

  game_note_for_whens (tree, parent);
  if (game_node_is_machine (parent))
    game_look_again (parent);
}

/* If its removal has come to nothing, as after a move to another group, it must enter after all. */
static void
reprieve (gpointer state)
{
  GameNode *node = node_of (state);

  if (--node->extras->n_removals == 0 && node->parent && game_node_is_running (node->parent) &&
      !game_node_is (node, GAME_NODE_ACTIVE))
    game_queue_request ((GameRequest){ &game_admit_verb, node->parent, node });

  g_object_unref (state);
}

/* A list of states, for the request that removes them. A group enters none of them meanwhile. */
GPtrArray *
game_doomed_new (guint size)
{
  return g_ptr_array_new_full (size, reprieve);
}

void
game_doomed_add (GPtrArray *self, GameNode *child)
{
  game_node_ensure_extras (child)->n_removals++;
  g_ptr_array_add (self, g_object_ref (state_of (child)));
}

static void
perform_remove (GameTree *tree, const GameRequest *request)
{
  /* A second removal is harmless. */
  if (request->other->parent == request->node)
    game_remove (tree, request->other, request->objects);
  else if (request->objects)
    g_ptr_array_set_size (request->objects, 0);
}

void
game_request_removal (GameNode *parent, GameNode *child)
{
  static const GameVerb remove = { "remove", perform_remove, GAME_FOR_STATE };

  if (child->parent == parent)
    {
      g_autoptr (GPtrArray) doomed = game_node_is_busy (parent) ? game_doomed_new (0) : NULL;

      if (doomed)
        game_doomed_add (doomed, child);
      game_queue_request ((GameRequest){ &remove, parent, child, doomed });
    }
  else
    game_report (
        parent, remove.name,
        "\"%s\" is not a child of this state. Remove it from its own parent, if it has one",
        game_node_get_name (child));
}
