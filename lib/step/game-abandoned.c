/* Async work that its state no longer wants, and that has not returned. Each state counts such work
 * inside itself, so whether a state must wait is a matter of its ancestors alone. */

#include "game-change-private.h"
#include "tree/game-children-private.h"

struct _GameAbandoned
{
  GameNode *node;     /* NULL once it is written off */
  GPtrArray *waiters; /* objects that it keeps alive */
};

static guint
count_in (const GameNode *node)
{
  return node && node->extras ? node->extras->n_abandoned : 0;
}

static void
add_from (GameNode *node, guint n)
{
  for (; node && n > 0; node = node->parent)
    game_node_ensure_extras (node)->n_abandoned += n;
}

/* The state must have no other. The caller keeps it alive until game_abandoned_return(). */
GameAbandoned *
game_abandon (GameNode *node)
{
  GameAbandoned *self = g_new (GameAbandoned, 1);

  *self = (GameAbandoned){ node, g_ptr_array_new_with_free_func (g_object_unref) };
  game_node_ensure_extras (node)->abandoned = self;
  add_from (node, 1);

  return self;
}

/* The state or the machine around it in which work is out that @node must wait for, or NULL. */
GameNode *
game_abandoned_find_scope (GameNode *node)
{
  if (count_in (node) > 0)
    return node;

  for (; node->parent; node = node->parent)
    if (game_node_is_in_machine (node) && count_in (node->parent) > count_in (node))
      return node->parent;

  return NULL;
}

/* A state whose work @node must wait for, or NULL. This searches, so it is for messages. */
GameNode *
game_abandoned_find_rival (GameNode *node)
{
  GameNode *rival = game_abandoned_find_scope (node);

  while (rival && !rival->extras->abandoned)
    {
      GameNode *child = game_node_get_first_child (rival);

      while (count_in (child) == 0 || game_node_holds (child, node))
        child = game_node_get_next_sibling (child);
      rival = child;
    }

  return rival;
}

/* Has all the work that is out in @node keep @waiter alive until it returns. */
void
game_abandoned_add_waiter (GameNode *node, gpointer waiter)
{
  if (count_in (node) == 0)
    return;

  if (node->extras->abandoned)
    g_ptr_array_add (node->extras->abandoned->waiters, g_object_ref (waiter));
  GAME_FOR_EACH_CHILD (child, node)
    game_abandoned_add_waiter (child, waiter);
}

static void
unstall (GameNode *node)
{
  if (!node || !game_node_is_running (node))
    return;

  if (game_node_is (node, GAME_NODE_STALLED))
    game_node_tell_listeners (node, game_node_get_tree (node), GAME_NOTICE_UNSTALL);

  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      unstall (child);
  unstall (node->current);
}

/* Takes @n works in @node off its ancestors' counts. If any of them is running, the tree is busy. */
static void
subtract_above (GameNode *node, guint n)
{
  for (; node->parent; node = node->parent)
    {
      GameNode *parent = node->parent;

      parent->extras->n_abandoned -= n;
      if (parent->current != node && count_in (parent) == count_in (parent->current))
        unstall (parent->current);
    }
}

static void
forget_counts (GameNode *node)
{
  if (count_in (node) == 0)
    return;

  node->extras->n_abandoned = 0;
  if (node->extras->abandoned)
    g_steal_pointer (&node->extras->abandoned)->node = NULL;
  GAME_FOR_EACH_CHILD (child, node)
    forget_counts (child);
}

/* For a state that is about to leave its parent. Only the waiters go on waiting for its work. */
void
game_abandoned_write_off (GameNode *node)
{
  if (count_in (node) > 0)
    subtract_above (node, count_in (node));
  forget_counts (node);
}

/* For a former root that has just been given a parent, and brings its work along. */
void
game_abandoned_bring_in (GameNode *node)
{
  add_from (node->parent, count_in (node));
}

/* Frees @self. The state's tree must be busy. */
void
game_abandoned_return (GameAbandoned *self)
{
  if (self->node)
    {
      self->node->extras->abandoned = NULL;
      self->node->extras->n_abandoned--;
      subtract_above (self->node, 1);
      unstall (self->node);
    }

  g_ptr_array_unref (self->waiters);
  g_free (self);
}
