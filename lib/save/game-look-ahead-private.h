/* A large tree does not fit in the cache, so each pass over it fetches ahead of itself. */

#pragma once

#include "tree/game-prefetch-private.h"
#include "game-save-private.h"

G_ALWAYS_INLINE static inline void
game_prefetch_named_node (GameNode *node)
{
  GAME_PREFETCH (node);
  game_prefetch_node (node);
}

/* For a pass over the records, which end in GAME_NEAR empty ones. */
G_ALWAYS_INLINE static inline void
game_record_look_ahead (const GameRecord *self)
{
  const GameRecord *later = self + GAME_NEAR;

  game_prefetch_node (later->node);
  if (later->node && game_record_get_sort (later) == GAME_SAVED_MACHINE)
    GAME_PREFETCH (machine_of (later->node));
}

/* For a pass over the tree that is at @child: later siblings, and then their children. */
G_ALWAYS_INLINE static inline void
game_node_look_ahead (GameNode *child)
{
  const GameChildren *siblings = children_of (child->parent);
  GameNode *near, *nearest;

  if (child->slot + GAME_NEAR >= siblings->n_slots)
    return;

  game_prefetch_siblings (child, 1);
  near = siblings->slots[child->slot + GAME_NEAR / 2];
  nearest = siblings->slots[child->slot + GAME_NEAR / 4];

  if (near && children_of (near))
    GAME_PREFETCH (children_of (near)->slots);
  if (nearest && children_of (nearest))
    for (guint i = 0; i < MIN (children_of (nearest)->n_slots, GAME_NEAR / 4); i++)
      game_prefetch_named_node (children_of (nearest)->slots[i]);
}
