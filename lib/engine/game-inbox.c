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
  *self = (GameInbox){ g_async_queue_new_full ((GDestroyNotify) game_post_free) };
}

void
game_inbox_clear (GameInbox *self)
{
  g_clear_pointer (&self->posts, g_async_queue_unref);
}

/* The context must live while it is set. NULL closes the inbox; what it holds can still be taken. */
void
game_inbox_set_context (GameInbox *self, GMainContext *context)
{
  g_async_queue_lock (self->posts);
  self->context = context;
  g_async_queue_unlock (self->posts);
}

/* From any thread. A closed inbox takes nothing. */
void
game_inbox_put (GameInbox *self, const char *event, GVariant *data)
{
  g_async_queue_lock (self->posts);
  if (self->context)
    {
      GamePost *post = g_new (GamePost, 1);

      *post = (GamePost){ g_strdup (event), data ? g_variant_ref (data) : NULL };
      g_async_queue_push_unlocked (self->posts, post);
      if (g_async_queue_length_unlocked (self->posts) == 1)
        g_main_context_wakeup (self->context);
    }
  g_async_queue_unlock (self->posts);
}
