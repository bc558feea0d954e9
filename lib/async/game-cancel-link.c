/* A cancellable may be cancelled on any thread, and its link freed meanwhile on the tree's.
 *
 * g_cancellable_source_new() would leak in that race on GLib 2.74, and cost each turn of the loop a
 * source for each link. g_cancellable_disconnect() would deadlock inside another handler. */

#include "game-work-private.h"

struct _GameCancelLink
{
  GMutex mutex;
  GCancellable *cancellable;
  gulong handler;
  GMainContext *context;
  gint *flag;
  GSourceOnceFunc func; /* NULL once it has been freed */
  gpointer data;
  GSource *idle;
};

static void
link_clear (GameCancelLink *self)
{
  g_mutex_clear (&self->mutex);
}

static void
link_release (gpointer self, GClosure *unused)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) link_clear);
}

static gboolean
tell (gpointer data)
{
  GameCancelLink *self = data;

  self->func (self->data);
  return G_SOURCE_REMOVE;
}

static void
hear (GCancellable *cancellable, GameCancelLink *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (!self->func || self->idle)
    return;

  if (self->flag)
    g_atomic_int_set (self->flag, TRUE);

  self->idle = g_idle_source_new ();
  g_source_set_priority (self->idle, G_PRIORITY_DEFAULT);
  g_source_set_callback (self->idle, tell, self, NULL);
  g_source_attach (self->idle, self->context);
}

/* A cancellation sets @flag, if there is one, before its call returns, and has @func called once from
 * @context. All three must last as long as the link. */
GameCancelLink *
game_cancel_link_new (GCancellable *cancellable, GMainContext *context, gint *flag,
                      GSourceOnceFunc func, gpointer data)
{
  GameCancelLink *self = g_atomic_rc_box_new0 (GameCancelLink);

  *self = (GameCancelLink){ .cancellable = g_object_ref (cancellable),
                            .context = context,
                            .flag = flag,
                            .func = func,
                            .data = data };
  g_mutex_init (&self->mutex);

  self->handler = g_signal_connect_data (cancellable, "cancelled", G_CALLBACK (hear),
                                         g_atomic_rc_box_acquire (self), link_release, 0);
  if (g_cancellable_is_cancelled (cancellable))
    hear (cancellable, self);

  return self;
}

void
game_cancel_link_free (GameCancelLink *self)
{
  g_mutex_lock (&self->mutex);
  self->func = NULL;
  g_mutex_unlock (&self->mutex);

  if (self->idle)
    {
      g_source_destroy (self->idle);
      g_source_unref (self->idle);
    }

  g_signal_handler_disconnect (self->cancellable, self->handler);
  g_object_unref (self->cancellable);
  link_release (self, NULL);
}
