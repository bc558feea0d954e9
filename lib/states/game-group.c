#include "game-group.h"

#include "tree/game-node-private.h"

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
  node_of (self)->flags |= GAME_NODE_GROUP;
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
