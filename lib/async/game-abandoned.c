/* Async work that its state no longer wants, and that has not returned. Each state lists such work
 * inside itself, so whether a state must wait is a matter of its ancestors alone. */

#include "game-work-private.h"

#include "tree/game-children-private.h"

struct _GameAbandoned
{
  GameNode *node;     /* NULL once it is written off */
  GPtrArray *links;   /* in the lists of that state, and of each around it */
  GPtrArray *waiters; /* objects that it keeps alive */
};

static guint
count_in (const GameNode *node)
{
  return node && node->extras ? node->extras->abandoned.length : 0;
}

/* Puts it in the lists of @node and all around that. */
static void
enlist (GameAbandoned *self, GameNode *node)
{
  for (; node; node = node->parent)
    {
      g_queue_push_tail (&game_node_ensure_extras (node)->abandoned, self);
      g_ptr_array_add (self->links, node->extras->abandoned.tail);
    }
}

/* The caller keeps the state alive until game_abandoned_return(). */
GameAbandoned *
game_abandon (GameNode *node)
{
  GameAbandoned *self = g_new (GameAbandoned, 1);

  g_assert (count_in (node) == 0);

  *self =
      (GameAbandoned){ node, g_ptr_array_new (), g_ptr_array_new_with_free_func (g_object_unref) };
  enlist (self, node);

  return self;
}

/* A state whose work @node must wait for, or NULL: itself, or one in another child of a machine
 * around it. */
GameNode *
game_abandoned_find_rival (GameNode *node)
{
  if (count_in (node) > 0)
    return node;

  for (; node->parent; node = node->parent)
    if (game_node_is_in_machine (node) && count_in (node->parent) > count_in (node))
      for (GList *l = node->parent->extras->abandoned.head; l; l = l->next)
        if (!game_node_holds (node, ((GameAbandoned *) l->data)->node))
          return ((GameAbandoned *) l->data)->node;

  return NULL;
}

/* Has all the work that is out in @node keep @waiter alive until it returns. */
void
game_abandoned_add_waiter (GameNode *node, gpointer waiter)
{
  for (GList *l = node->extras ? node->extras->abandoned.head : NULL; l; l = l->next)
    g_ptr_array_add (((GameAbandoned *) l->data)->waiters, g_object_ref (waiter));
}

static void
wake_waiting (GameNode *node)
{
  if (!node || !game_node_is_running (node))
    return;

  if (node->sort == GAME_SORT_ASYNC && game_timers_find_wait (node))
    game_work_proceed (node);

  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      wake_waiting (child);
  wake_waiting (node->current);
}

/* If any state around it is running, the tree is busy. */
static void
write_off (GameAbandoned *self)
{
  GameNode *node = g_steal_pointer (&self->node);
  GameNode *child = NULL;

  for (guint i = 0; i < self->links->len; i++, child = node, node = node->parent)
    {
      g_queue_delete_link (&node->extras->abandoned, self->links->pdata[i]);

      if (!child)
        wake_waiting (node);
      else if (node->current != child && count_in (node) == count_in (node->current))
        wake_waiting (node->current);
    }
}

/* For a former root that has just been given a parent, and brings its work along; or for a state that
 * is about to leave its parent, after which only the waiters go on waiting. */
void
game_abandoned_move (GameNode *node, gboolean arrives)
{
  for (GList *l = node->extras->abandoned.head, *next; l; l = next)
    {
      next = l->next;
      if (arrives)
        enlist (l->data, node->parent);
      else
        write_off (l->data);
    }
}

/* Frees @self. The state's tree must be busy. */
void
game_abandoned_return (GameAbandoned *self)
{
  if (self->node)
    write_off (self);

  g_ptr_array_unref (self->links);
  g_ptr_array_unref (self->waiters);
  g_free (self);
}
