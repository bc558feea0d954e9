#include "game-children-private.h"

/* Up to this many, comparing names is as quick as hashing and takes no memory. */
#define MAX_UNINDEXED 12

typedef struct _GameNameIndex
{
  GHashTable *children; /* name → GameNode */
  GHashTable *suffixes; /* stem → the last number put after it */
} GameNameIndex;

static void
index_child (GameNameIndex *index, GameNode *child)
{
  g_hash_table_insert (index->children, (gpointer) game_text_get (&child->name), child);
}

static GameNameIndex *
index_new (GameNode *parent)
{
  GameNameIndex *index = g_new (GameNameIndex, 1);

  index->children = g_hash_table_new (g_str_hash, g_str_equal);
  index->suffixes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GAME_FOR_EACH_CHILD (child, parent)
    index_child (index, child);

  return index;
}

static void
index_free (GameNameIndex *index)
{
  g_hash_table_unref (index->children);
  g_hash_table_unref (index->suffixes);
  g_free (index);
}

static void
close_gaps (GameChildren *children)
{
  guint kept = 0;

  if (children->n_slots == children->n_children)
    return;

  for (guint slot = 0; slot < children->n_slots; slot++)
    {
      GameNode *child = children->slots[slot];

      if (child)
        {
          child->slot = kept;
          children->slots[kept++] = child;
        }
    }

  children->n_slots = kept;
}

/* Joins @slot to the gaps on either side. Those at the end are no slots at all. */
static void
open_gap (GameChildren *children, guint slot)
{
  guint first = slot;
  guint end = slot + 1;

  children->slots[slot] = NULL;
  if (slot > 0 && !children->slots[slot - 1])
    first -= children->gaps[slot - 1];

  if (end == children->n_slots)
    {
      children->n_slots = first;
      return;
    }

  if (!children->slots[end])
    end += children->gaps[end];
  if (!children->gaps)
    children->gaps = g_new (guint, children->capacity);
  children->gaps[first] = children->gaps[end - 1] = end - first;
}

GameNode *
game_node_find_child (GameNode *self, const char *name)
{
  GameChildren *children = children_of (self);

  if (children && children->index)
    return g_hash_table_lookup (children->index->children, name);

  GAME_FOR_EACH_CHILD (child, self)
    if (strcmp (game_text_get (&child->name), name) == 0)
      return child;

  return NULL;
}

/* From @step on, the first that a sequence runs when nothing has failed. */
static GameNode *
pass_over_remedies (GameNode *step)
{
  while (step && step->clean_up == GAME_CLEAN_UP_ON_FAILURE && game_node_is_clean_up_step (step))
    step = game_node_get_next_sibling (step);

  return step;
}

/* The state that a machine's “initial” leads to, which may lie deep inside it; or NULL. */
GameNode *
game_node_find_initial_goal (GameNode *self)
{
  const char *path = machine_of (self)->initial;
  GameNode *stuck;
  GameNode *goal = path ? game_path_find_below (self, path, &stuck) : NULL;

  return goal && goal != self && game_node_get_crowd (goal) == game_node_get_crowd (self) ? goal
                                                                                          : NULL;
}

/* The child that a machine begins with, history aside; the first stands in for one that is missing.
 * NULL unless @self is a machine with children. */
GameNode *
game_node_get_initial (GameNode *self)
{
  GameNode *goal;

  if (!game_node_is_machine (self))
    return NULL;

  goal = game_node_find_initial_goal (self);
  return goal ? game_node_get_child_toward (self, goal)
              : pass_over_remedies (game_node_get_first_child (self));
}

/* The step after @child, or NULL at the end. */
GameNode *
game_sequence_get_following (GameNode *node, GameNode *child)
{
  GameNode *next = pass_over_remedies (game_node_get_next_sibling (child));

  return next || !machine_of (node)->loop ? next
                                          : pass_over_remedies (game_node_get_first_child (node));
}

/* For it and all inside it, when the numbers of ticks are no longer those that they know. */
void
game_node_forget_ticks (GameNode *self)
{
  self->last_tick = 0;

  GAME_FOR_EACH_CHILD (child, self)
    game_node_forget_ticks (child);
}

GameNode *
game_node_get_nth_child (GameNode *self, guint position)
{
  GameChildren *children = children_of (self);

  if (!children || position >= children->n_children)
    return NULL;

  close_gaps (children);
  return children->slots[position];
}

/* Takes linear time after a removal. */
guint
game_node_get_position (GameNode *self)
{
  close_gaps (children_of (self->parent));
  return self->slot;
}

/* @stem with a number after it. Among many children the numbers only go up, since looking for the
 * lowest free one would take linear time. */
char *
game_node_dup_free_name (GameNode *self, const char *stem)
{
  GameChildren *children = children_of (self);
  GHashTable *suffixes = children->index ? children->index->suffixes : NULL;
  gsize number = suffixes ? GPOINTER_TO_SIZE (g_hash_table_lookup (suffixes, stem)) : 0;
  char *name = NULL;

  do
    {
      number = MAX (number + 1, 2);
      g_free (name);
      name = g_strdup_printf ("%s-%" G_GSIZE_FORMAT, stem, number);
    }
  while (game_node_find_child (self, name));

  if (suffixes)
    {
      /* Stems that are no longer in use must not pile up. */
      if (g_hash_table_size (suffixes) > children->n_children)
        g_hash_table_remove_all (suffixes);
      g_hash_table_insert (suffixes, g_strdup (stem), GSIZE_TO_POINTER (number));
    }

  return name;
}

/* Its own, and those below it. */
guint
game_node_count_levels (GameNode *self)
{
  guint below = 0;

  GAME_FOR_EACH_CHILD (child, self)
    {
      guint levels = game_node_count_levels (child);

      below = MAX (below, levels);
    }

  return below + 1;
}

/* From each stem to the last number that was put after it; NULL while the lowest free one is used. */
GHashTable *
game_node_get_suffixes (GameNode *self)
{
  GameChildren *children = children_of (self);

  return children && children->index ? children->index->suffixes : NULL;
}

/* Empties that table. It exists afterwards if @counts, or if there are many children. */
void
game_node_reset_suffixes (GameNode *self, gboolean counts)
{
  GameChildren *children = children_of (self);

  if (children->n_children == 0 || (!counts && children->n_children <= MAX_UNINDEXED))
    g_clear_pointer (&children->index, index_free);
  else if (children->index)
    g_hash_table_remove_all (children->index->suffixes);
  else
    children->index = index_new (self);
}

/* Moves some of the children to the front, in the given order. Returns whether that changed any. */
gboolean
game_node_put_first (GameNode *self, GameNode *const *first, guint n_first)
{
  GameChildren *children = children_of (self);
  guint end;

  close_gaps (children);
  if (n_first == 0 || memcmp (children->slots, first, n_first * sizeof *first) == 0)
    return FALSE;

  for (guint i = 0; i < n_first; i++)
    children->slots[first[i]->slot] = NULL;

  end = children->n_slots;
  for (guint slot = children->n_slots; slot-- > 0;)
    if (children->slots[slot])
      children->slots[--end] = children->slots[slot];

  memcpy (children->slots, first, n_first * sizeof *first);
  for (guint slot = 0; slot < children->n_slots; slot++)
    children->slots[slot]->slot = slot;

  return TRUE;
}

/* An array of states, with a reference to each. */
GPtrArray *
game_node_list_children (GameNode *self)
{
  GPtrArray *states = g_ptr_array_new_with_free_func (g_object_unref);

  GAME_FOR_EACH_CHILD (child, self)
    g_ptr_array_add (states, g_object_ref (state_of (child)));

  return states;
}

void
game_node_append_child (GameNode *self, GameNode *child)
{
  GameChildren *children = children_of (self);

  g_assert (!child->parent && *game_text_get (&child->name));

  if (children->n_slots == children->capacity)
    {
      children->capacity = MAX (4, children->capacity * 2);
      children->slots = g_renew (GameNode *, children->slots, children->capacity);
      if (children->gaps)
        children->gaps = g_renew (guint, children->gaps, children->capacity);
    }

  child->parent = self;
  child->slot = children->n_slots++;
  children->slots[child->slot] = child;
  children->n_children++;
  if (children_of (child) || child->extras)
    self->flags |= GAME_NODE_HAS_BRANCHES;

  if (children->index)
    index_child (children->index, child);
  else if (children->n_children > MAX_UNINDEXED)
    children->index = index_new (self);
}

/* @name must be free among its siblings. */
void
game_node_rename (GameNode *self, const char *name)
{
  GameNameIndex *index = children_of (self->parent)->index;

  if (index)
    g_hash_table_remove (index->children, game_text_get (&self->name));
  game_text_set (&self->name, name);
  if (index)
    index_child (index, self);
}

/* Taking the last child frees all that held them. */
void
game_node_take_child (GameNode *self, GameNode *child)
{
  GameChildren *children = children_of (self);

  g_assert (child->parent == self);

  if (children->index)
    g_hash_table_remove (children->index->children, game_text_get (&child->name));

  child->parent = NULL;
  children->n_children--;
  open_gap (children, child->slot);

  if (children->n_children == 0)
    {
      g_clear_pointer (&children->index, index_free);
      g_clear_pointer (&children->slots, g_free);
      g_clear_pointer (&children->gaps, g_free);
      children->capacity = 0;
    }
  else if (children->n_children < children->n_slots / 2)
    {
      close_gaps (children);
    }
}
