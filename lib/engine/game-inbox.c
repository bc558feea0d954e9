#include "game-inbox-private.h"

void
game_post_free (GamePost *self)
{
  g_clear_pointer (&self->data, g_variant_unref);
  g_free (self->event);
  g_free (self);
}

/* It begins open, for the first start. */
void
game_inbox_init (GameInbox *self)
{
  *self = (GameInbox){ g_async_queue_new_full ((GDestroyNotify) game_post_free) };
}

void
game_inbox_clear (GameInbox *self)
{
  g_clear_pointer (&self->posts, g_async_queue_unref);
}

static void
set_context (GameInbox *self, GMainContext *context)
{
  g_async_queue_lock (self->posts);
  self->context = context;
  self->is_closed = !context;
  self->is_full &= !self->is_closed;
  g_async_queue_unlock (self->posts);
}

/* The context must live until it is closed. */
void
game_inbox_open (GameInbox *self, GMainContext *context)
{
  set_context (self, context);
}

/* What it holds can still be taken. */
void
game_inbox_close (GameInbox *self)
{
  set_context (self, NULL);
}

/* After a delivery. Not before the last post has had its effects, so that a runaway dies out. */
void
game_inbox_end_refusal (GameInbox *self)
{
  g_async_queue_lock (self->posts);
  self->is_full &= g_async_queue_length_unlocked (self->posts) > 0;
  g_async_queue_unlock (self->posts);
}

/* From any thread. A closed inbox takes nothing. Nor does one that has been full, until it has been
 * emptied. Returns FALSE for the first post that it refuses so. */
gboolean
game_inbox_put (GameInbox *self, const char *event, GVariant *data)
{
  gboolean has_filled;
  int length;

  g_async_queue_lock (self->posts);
  length = g_async_queue_length_unlocked (self->posts);
  has_filled = length >= GAME_MAX_POSTS && !self->is_full;
  self->is_full |= has_filled;

  if (!self->is_closed && !self->is_full)
    {
      GamePost *post = g_new (GamePost, 1);

      *post = (GamePost){ g_strdup (event), data ? g_variant_ref (data) : NULL };
      g_async_queue_push_unlocked (self->posts, post);
      if (length == 0 && self->context)
        g_main_context_wakeup (self->context);
    }
  g_async_queue_unlock (self->posts);

  return !has_filled;
}
