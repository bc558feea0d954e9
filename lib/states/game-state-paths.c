/* Finding the way round a tree: by paths, and step by step. */

#include "tree/game-children-private.h"

/**
 * game_state_find:
 * @self: a state
 * @path: a name, or names joined by `/`
 *
 * Looks a state up.
 *
 * The path's first name is looked for among the children of @self, then among its siblings, and so
 * on outwards. `a/b` goes on to the child `b` of `a`, and `/a` starts at the root.
 *
 * Returns: (type GameState) (transfer none) (nullable): the state, or %NULL if there is none
 */
gpointer
game_state_find (GameState *self, const char *path)
{
  GameNode *stuck;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);
  g_return_val_if_fail (path != NULL, NULL);

  return state_or_null (game_path_find (node_of (self), path, &stuck));
}

/**
 * game_state_find_context:
 * @self: a state
 * @type: a class or an interface
 *
 * Gets the nearest context of a type, looking from the state outwards.
 *
 * A state inside an enemy reaches the world in this way, past the enemy's own context.
 *
 * Returns: (type GObject) (transfer none) (nullable): the context, or %NULL if there is none
 */
gpointer
game_state_find_context (GameState *self, GType type)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  for (GameNode *node = node_of (self); node; node = node->parent)
    if (G_TYPE_CHECK_INSTANCE_TYPE (game_node_get_own_context (node), type))
      return node->extras->context;

  return NULL;
}

/**
 * game_state_dup_path:
 * @self: a state
 *
 * Gets the way from the root to the state, such as `/run/playing/input`.
 *
 * The root's own path is `/`.
 *
 * Returns: (transfer full): the path
 */
char *
game_state_dup_path (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return game_path_dup (node_of (self));
}

/**
 * game_state_get_root:
 * @self: a state
 *
 * Gets the state at the top of the tree.
 *
 * Returns: (transfer none): the root, which is @self if that has no parent
 *
 * Since: 1.1
 */
GameState *
game_state_get_root (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return state_of (game_node_get_root (node_of (self)));
}

/**
 * game_state_get_first_child:
 * @self: a state
 *
 * Gets the oldest of the state's children.
 *
 * [method@State.get_next_sibling] leads to the others.
 *
 * Returns: (transfer none) (nullable): the child, or %NULL if there is none
 *
 * Since: 1.1
 */
GameState *
game_state_get_first_child (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return state_or_null (game_node_get_first_child (node_of (self)));
}

/**
 * game_state_get_next_sibling:
 * @self: a state
 *
 * Gets the child that was added to the same parent next.
 *
 * Returns: (transfer none) (nullable): the sibling, or %NULL for a last child or a root
 *
 * Since: 1.1
 */
GameState *
game_state_get_next_sibling (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return node_of (self)->parent && children_of (node_of (self)->parent)
             ? state_or_null (game_node_get_next_sibling (node_of (self)))
             : NULL;
}
