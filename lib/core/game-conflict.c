#include "game-conflict-private.h"

#include "game-prefetch-private.h"

/* Two changes conflict when one's scope holds the other's. Marking each scope and its ancestors finds
 * that out without comparing every pair. */
static gboolean
claim (GameNode *scope)
{
  if (game_node_is (scope, GAME_NODE_HOLDS_CLAIM))
    return FALSE;

  for (GameNode *above = scope->parent; above; above = above->parent)
    if (game_node_is (above, GAME_NODE_CLAIMED))
      return FALSE;

  scope->flags |= GAME_NODE_CLAIMED;
  for (GameNode *node = scope; node && !game_node_is (node, GAME_NODE_HOLDS_CLAIM);
       node = node->parent)
    node->flags |= GAME_NODE_HOLDS_CLAIM;

  return TRUE;
}

static void
unclaim (GameNode *node)
{
  for (; node && game_node_is (node, GAME_NODE_HOLDS_CLAIM); node = node->parent)
    node->flags &= ~(GAME_NODE_CLAIMED | GAME_NODE_HOLDS_CLAIM);
}

G_ALWAYS_INLINE static inline void
look_ahead (const GameChange *changes, guint i, guint n_changes)
{
  if (i + GAME_FAR < n_changes)
    game_prefetch_node (changes[i + GAME_FAR].scope);
}

/* Keeps, in their order, the changes that conflict with none before them. Returns their number. */
guint
game_conflicts_remove (GameTree *tree, GameChange *changes, guint n_changes)
{
  guint kept = 0;

  for (guint i = 0; i < n_changes; i++)
    {
      look_ahead (changes, i, n_changes);
      if (!changes[i].scope || claim (changes[i].scope))
        changes[kept++] = changes[i];
      else
        game_tree_trace_drop (tree, changes[i].transition->source, "transition on", tree->event,
                              "it conflicts with one that was selected before it");
    }

  for (guint i = 0; i < kept; i++)
    {
      look_ahead (changes, i, kept);
      unclaim (changes[i].scope);
    }

  return kept;
}

/* Neither may hold the other. */
static int
compare_places (const GameNode *a, const GameNode *b)
{
  if (a->parent != b->parent)
    {
      guint a_level = game_node_get_level (a);
      guint b_level = game_node_get_level (b);

      for (; a_level > b_level; a_level--)
        a = a->parent;
      for (; b_level > a_level; b_level--)
        b = b->parent;
      for (; a->parent != b->parent; a = a->parent)
        b = b->parent;
    }

  return (a->slot > b->slot) - (a->slot < b->slot);
}

static int
compare_changes (gconstpointer first, gconstpointer second, gpointer unused)
{
  const GameNode *a = ((const GameChange *) first)->scope;
  const GameNode *b = ((const GameChange *) second)->scope;

  return a && b ? compare_places (a, b) : (a != NULL) - (b != NULL);
}

/* Returns NULL if the scopes are in the order of the tree already. They are, unless a transition
 * reaches into another child of the group. */
GameChange *
game_changes_dup_in_tree_order (const GameChange *changes, guint n_changes)
{
  const GameNode *last = NULL;

  for (guint i = 0; i < n_changes; i++)
    {
      look_ahead (changes, i, n_changes);
      if (!changes[i].scope)
        continue;

      if (last && compare_places (last, changes[i].scope) > 0)
        {
          GameChange *sorted = g_memdup2 (changes, n_changes * sizeof *changes);

          g_qsort_with_data (sorted, (int) n_changes, sizeof *sorted, compare_changes, NULL);
          return sorted;
        }

      last = changes[i].scope;
    }

  return NULL;
}
