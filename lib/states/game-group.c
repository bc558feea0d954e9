#include "game-group.h"

#include "step/game-failure-private.h"
#include "tree/game-children-private.h"

/**
 * GameGroup:
 *
 * A state whose children all run at once: an entity's components, or a level's enemies.
 *
 * The children enter, are ticked and are drawn in the order they were added, and exit in the
 * reverse. They may be added and removed while the group runs. Each of them gets an event that is
 * sent to the group.
 *
 * A group completes when a child completes or is removed, no child is left incomplete, and at least
 * one, the removed one included, is complete.
 */

typedef GameChildren GameGroupPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (GameGroup, game_group, GAME_TYPE_STATE)

static void
game_group_class_init (GameGroupClass *klass)
{
  game_types.group_offset = GameGroup_private_offset;
}

static void
game_group_init (GameGroup *self)
{
  node_of (self)->sort = GAME_SORT_GROUP;
}

/**
 * game_group_new:
 *
 * Creates an empty group.
 *
 * Returns: (transfer full): the group
 */
GameState *
game_group_new (void)
{
  return g_object_new (GAME_TYPE_GROUP, NULL);
}

/**
 * game_group_add:
 * @self: a group
 * @name: (nullable): a name for the child, or %NULL to keep its own
 * @child: (transfer full): an inactive state that has no parent
 *
 * Adds a child at the end of the group.
 *
 * A name that is taken gets a suffix: `guard`, `guard-2`. The child is linked at once. If the group
 * is running, the child's entry is a request; under a suspended group it enters when that resumes.
 *
 * @child is consumed even if it is refused, unless it has a parent.
 *
 * Returns: (type GameState) (transfer none) (nullable): @child, or %NULL if it was refused, or has
 *   already been removed again and freed
 */
gpointer
game_group_add (GameGroup *self, const char *name, GameState *child)
{
  g_return_val_if_fail (GAME_IS_STATE (child), NULL);

  if (!GAME_IS_GROUP (self))
    game_release_refused (node_of (child));
  g_return_val_if_fail (GAME_IS_GROUP (self), NULL);

  return game_add (node_of (self), name, child);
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

  game_request_removal (node_of (self), node_of (child));
}

static GPtrArray *
list_doomed (GameNode *group)
{
  GPtrArray *doomed = game_doomed_new (children_of (group)->n_children);

  GAME_FOR_EACH_CHILD (child, group)
    game_doomed_add (doomed, child);

  return doomed;
}

static void
perform_remove_all (GameTree *tree, const GameRequest *request)
{
  for (guint i = request->objects->len; i > 0; i--)
    {
      GameNode *child = node_of (request->objects->pdata[i - 1]);

      if (child->parent == request->node)
        game_lose_child (tree, child);
    }

  game_note_for_whens (tree, request->node);
  game_look_again (request->node);
  g_ptr_array_set_size (request->objects, 0);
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

  states = game_node_is_busy (node_of (self)) ? list_doomed (node_of (self))
                                              : game_node_list_children (node_of (self));
  game_queue_request ((GameRequest){ &remove_all, node_of (self), .objects = states });
}
