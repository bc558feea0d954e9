/* A crowd does not fit in the cache, so a loop over one fetches ahead of itself in stages: a state
 * that is far ahead, and what a nearer one, which has arrived by then, points to.
 *
 * GCC drops a call that only prefetches, so all of these must be inlined. */

#pragma once

#include "game-transition-private.h"

#define GAME_NEAR 32
#define GAME_FAR 64

/* What a tick touches. */
G_ALWAYS_INLINE static inline void
game_prefetch_for_tick (GameNode *far, GameNode *near)
{
  if (far)
    {
      GAME_PREFETCH (&far->current);
      GAME_PREFETCH (state_of (far));
    }

  if (near && near->current)
    {
      GAME_PREFETCH (&near->current->ticks);
      GAME_PREFETCH (state_of (near->current));
    }
}

G_ALWAYS_INLINE static inline void
game_prefetch_node (GameNode *node)
{
  if (node)
    {
      GAME_PREFETCH (&node->extras);
      GAME_PREFETCH (&node->ticks);
      GAME_PREFETCH (state_of (node));
    }
}

/* What an event, an entry or an exit touches. */
G_ALWAYS_INLINE static inline void
game_prefetch_for_change (GameNode *far, GameNode *near)
{
  game_prefetch_node (far);

  if (near && game_node_is_machine (near))
    {
      GAME_PREFETCH (machine_of (near));
      GAME_PREFETCH (&machine_of (near)->depth);
      game_prefetch_node (near->current);
    }
}

/* For a loop over a group that is at @child, and goes in the @direction 1 or -1. */
G_ALWAYS_INLINE static inline void
game_prefetch_siblings (GameNode *child, int direction)
{
  GameChildren *children = children_of (child->parent);
  guint far = child->slot + direction * GAME_FAR; /* wraps round before the first */

  if (far < children->n_slots)
    game_prefetch_for_change (children->slots[far],
                              children->slots[child->slot + direction * GAME_NEAR]);
}

/* The last transition out of the state that the child in @slot is in, if there is all that. */
static inline GameTransition *
game_peek_transition (const GameChildren *children, guint slot)
{
  GameNode *child = slot < children->n_slots ? children->slots[slot] : NULL;

  return child && child->current ? child->current->outgoing : NULL;
}

G_ALWAYS_INLINE static inline void
game_prefetch_transition (GameTransition *transition)
{
  if (transition)
    {
      GAME_PREFETCH (&transition->trigger);
      GAME_PREFETCH (&transition->count);
    }
}

/* For an event on its way through a group, two stages more: transitions, and then their targets. */
G_ALWAYS_INLINE static inline void
game_prefetch_for_event (GameNode *child)
{
  GameChildren *children = children_of (child->parent);
  GameTransition *nearest = game_peek_transition (children, child->slot + GAME_NEAR / 4);

  game_prefetch_siblings (child, 1);
  game_prefetch_transition (game_peek_transition (children, child->slot + GAME_NEAR / 2));

  if (nearest)
    {
      game_prefetch_transition (nearest->next_outgoing);
      game_prefetch_node (nearest->target);
    }
}
