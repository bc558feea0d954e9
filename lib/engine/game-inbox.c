#include "game-inbox-private.h"

void
game_post_free (GamePost *self)
{
  g_clear_pointer (&self->data, g_variant_unref);
  g_free (self->event);
  g_free (self);
}

/* It begins closed. */
void
game_inbox_init (GameInbox *self)
{
  *self = (GameInbox){ .posts = G_QUEUE_INIT };
  g_mutex_init (&self->lock);
}

void
game_inbox_open (GameInbox *self, GMainContext *context)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->context = g_main_context_ref (context);
}

/* What it holds can still be taken. */
void
game_inbox_close (GameInbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->context, g_main_context_unref);
}

void
game_inbox_clear (GameInbox *self)
{
  g_assert (!self->context && self->posts.length == 0);

  g_mutex_clear (&self->lock);
}

/* From any thread. A closed inbox takes nothing. */
void
game_inbox_put (GameInbox *self, const char *event, GVariant *data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GamePost *post;

  if (!self->context)
    return;

  post = g_new (GamePost, 1);
  post->event = g_strdup (event);
  post->data = data ? g_variant_ref (data) : NULL;
  g_queue_push_tail (&self->posts, post);

  if (self->posts.length == 1)
    g_main_context_wakeup (self->context);
}

guint
game_inbox_count (GameInbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->posts.length;
}

GamePost *
game_inbox_take (GameInbox *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_queue_pop_head (&self->posts);
}
