#include "game-driver-private.h"

#include "core/game-queue-private.h"

/* The pause after a batch that overran. */
#define GAP G_TIME_SPAN_MILLISECOND

/* How soon to look again while a callback of the tree is iterating the main loop. */
#define RETRY (10 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  GSource source;
  GameDriver *driver;
} DriverSource;

/* Tells the pacer of the real time that has passed. */
void
game_driver_feed (GameDriver *self)
{
  gint64 now = g_get_monotonic_time ();

  if (self->source)
    game_pacer_feed (&self->pacer, (double) (now - self->fed_until) / G_USEC_PER_SEC);
  self->fed_until = now;
}

/* Not the source's ready time, which would make it ready during a rest too. */
static void
wake_not_before (GameDriver *self, gint64 earliest)
{
  gint64 wait = game_pacer_get_wait (&self->pacer);

  self->wake_at = wait < 0 ? -1 : MAX (self->fed_until + wait, earliest);
}

static gboolean
is_due (GameDriver *self)
{
  return self->source && self->wake_at >= 0 && self->wake_at <= g_get_monotonic_time ();
}

/* Only what has arrived by now, so that it ends however busy the posters are. */
void
game_driver_deliver (GameDriver *self)
{
  for (int n = g_async_queue_length (self->inbox.posts); n > 0; n--)
    {
      g_autoptr (GamePost) post = g_async_queue_try_pop (self->inbox.posts);

      if (!post)
        break;
      game_state_send (self->root, post->event, post->data);
    }
}

/* The caller holds a reference to the root. */
void
game_driver_run_batch (GameDriver *self)
{
  double interval = self->pacer.interval;
  guint n_ticks = game_pacer_take_ticks (&self->pacer);

  /* Ticks that were counted at one length cannot be run at another. */
  for (guint i = 0; i < n_ticks && self->context && self->pacer.interval == interval; i++)
    game_state_tick (self->root, interval);

  if (n_ticks > 0)
    g_signal_emit (self->root, self->frame_signal, 0);
}

/* In milliseconds, as the main loop wants it: 0 if there is work now, and -1 if none is ahead. */
static int
get_timeout (GameDriver *self)
{
  gint64 wait;

  if (g_async_queue_length (self->inbox.posts) > 0)
    return 0;
  if (self->wake_at < 0)
    return -1;

  wait = self->wake_at - g_source_get_time (self->source);
  return (int) CLAMP ((wait + 999) / 1000, 0, G_MAXINT);
}

static gboolean
source_prepare (GSource *source, int *timeout)
{
  GameDriver *self = ((DriverSource *) source)->driver;

  game_rest_count_turn (&self->rest);
  *timeout = get_timeout (self);

  return *timeout == 0 && !game_rest_is_on (&self->rest);
}

static gboolean
source_check (GSource *source)
{
  GameDriver *self = ((DriverSource *) source)->driver;

  return get_timeout (self) == 0 && !game_rest_is_on (&self->rest);
}

static void
tick_on_time (GameDriver *self)
{
  game_driver_feed (self);
  game_driver_run_batch (self);

  wake_not_before (self, 0);
  if (is_due (self))
    wake_not_before (self, g_get_monotonic_time () + GAP);
}

static gboolean
source_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  GameDriver *self = ((DriverSource *) source)->driver;
  g_autoptr (GameState) held = g_object_ref (self->root);

  if (!game_rest_begin_work (&self->rest, source))
    return G_SOURCE_CONTINUE;

  game_driver_deliver (self);

  if (is_due (self) && game_node_is_busy (node_of (self->root)))
    wake_not_before (self, g_get_monotonic_time () + RETRY);
  else if (is_due (self))
    tick_on_time (self);

  return G_SOURCE_CONTINUE;
}

/* A manual engine has no source, not even for its posts: its thread may iterate no context, and then
 * the source would land on another thread's. */
void
game_driver_schedule (GameDriver *self)
{
  static GSourceFuncs funcs = { source_prepare, source_check, source_dispatch };
  gboolean needs_source = self->context && !self->manual;

  if (needs_source && self->source)
    {
      /* The loop may be asleep, if it is another toolkit's that only polls for the context. */
      wake_not_before (self, 0);
      g_main_context_wakeup (self->context);
    }
  else if (needs_source)
    {
      self->source = g_source_new (&funcs, sizeof (DriverSource));
      ((DriverSource *) self->source)->driver = self;
      g_source_set_static_name (self->source, "GameEngine");
      wake_not_before (self, 0);
      game_rest_join (&self->rest, self->context);
      g_source_attach (self->source, self->context);
    }
  else if (self->source)
    {
      g_source_destroy (self->source);
      g_clear_pointer (&self->source, g_source_unref);
      game_rest_leave (&self->rest);
    }
}

void
game_driver_start (GameDriver *self)
{
  self->context = g_main_context_ref_thread_default ();
  self->pacer.owed = 0;
  self->fed_until = g_get_monotonic_time ();
  game_inbox_set_context (&self->inbox, self->context);
  game_driver_schedule (self);
}

void
game_driver_stop (GameDriver *self)
{
  GMainContext *context = g_steal_pointer (&self->context);

  game_driver_schedule (self);
  game_inbox_set_context (&self->inbox, NULL);
  g_clear_pointer (&context, g_main_context_unref);

  for (GamePost *post; (post = g_async_queue_try_pop (self->inbox.posts)); game_post_free (post))
    game_queue_refuse (node_of (self->root), "post", post->event, "the engine is stopped");
}
