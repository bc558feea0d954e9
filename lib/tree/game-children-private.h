/* A parent's children: in order, by name and by path, and added or removed in constant time. */

#pragma once

#include "game-node-private.h"

/* The first child from @slot on, which must be the first slot or follow a child. */
static inline GameNode *
game_children_from (const GameChildren *self, guint slot)
{
  if (slot >= self->n_slots)
    return NULL;

  return GAME_LIKELY (self->slots[slot]) ? self->slots[slot] : self->slots[slot + self->gaps[slot]];
}

static inline GameNode *
game_node_get_first_child (GameNode *self)
{
  GameChildren *children = children_of (self);

  return children ? game_children_from (children, 0) : NULL;
}

static inline GameNode *
game_node_get_last_child (GameNode *self)
{
  GameChildren *children = children_of (self);

  return children && children->n_slots ? children->slots[children->n_slots - 1] : NULL;
}

static inline GameNode *
game_node_get_next_sibling (GameNode *self)
{
  return game_children_from (children_of (self->parent), self->slot + 1);
}

static inline GameNode *
game_node_get_previous_sibling (GameNode *self)
{
  GameChildren *children = children_of (self->parent);
  guint slot = self->slot;

  if (slot > 0 && !children->slots[slot - 1])
    slot -= children->gaps[slot - 1];

  return slot > 0 ? children->slots[slot - 1] : NULL;
}

/* Visits the children that @node has when the loop begins. The body may call users' code, which
 * can add children, provided that it runs inside a request, so that none is removed. */
#define GAME_FOR_EACH_CHILD(child, node)                                                           \
  for (GameNode *child = game_node_get_first_child (node),                                         \
                *child##_last = game_node_get_last_child (node);                                   \
       child; child = child == child##_last ? NULL : game_node_get_next_sibling (child))

#define GAME_FOR_EACH_CHILD_REVERSED(child, node)                                                  \
  for (GameNode *child = game_node_get_last_child (node); child;                                   \
       child = game_node_get_previous_sibling (child))

GameNode *game_node_find_child (GameNode *self, const char *name);
GameNode *game_node_find_initial_goal (GameNode *self);
GameNode *game_node_get_initial (GameNode *self);
GameNode *game_sequence_get_following (GameNode *node, GameNode *child);
void game_node_forget_ticks (GameNode *self);
GameNode *game_node_get_nth_child (GameNode *self, guint position);
guint game_node_count_levels (GameNode *self);
guint game_node_get_position (GameNode *self);
char *game_node_dup_free_name (GameNode *self, const char *stem);
GHashTable *game_node_get_suffixes (GameNode *self);
void game_node_reset_suffixes (GameNode *self, gboolean counts);
gboolean game_node_put_first (GameNode *self, GameNode *const *first, guint n_first);
GPtrArray *game_node_list_children (GameNode *self);
void game_node_append_child (GameNode *self, GameNode *child);
void game_node_rename (GameNode *self, const char *name);
void game_node_take_child (GameNode *self, GameNode *child);

/* Where a lookup fails, @stuck is the node that lacks the next name. It is NULL if the path's first
 * name was found nowhere on the way out to the root. */
GameNode *game_path_find (GameNode *from, const char *path, GameNode **stuck);
GameNode *game_path_find_below (GameNode *from, const char *path, GameNode **stuck);

char *game_path_dup (GameNode *node);
