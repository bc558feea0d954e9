#include "game-driver-private.h"

#include "core/game-queue-private.h"

/* After an overrun the source rests, or the game would starve everything of a lower priority, redraws
 * above all. It first sits out a few turns of the loop, since one other slow source would use up a
 * gap of time alone. */
#define GAP G_TIME_SPAN_MILLISECOND
#define TURNS_TO_REST 8

/* It sits out the same turns when posts have kept it busy for this long. */
#define MAX_FLOOD (10 * G_TIME_SPAN_MILLISECOND)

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

static void
wake_not_before (GameDriver *self, gint64 earliest)
{
  gint64 wait = game_pacer_get_wait (&self->pacer);

  g_source_set_ready_time (self->source, wait < 0 ? -1 : MAX (self->fed_until + wait, earliest));
}

static gboolean
is_due (GameDriver *self)
{
  gint64 ready_time = self->source ? g_source_get_ready_time (self->source) : -1;

  return ready_time >= 0 && ready_time <= g_get_monotonic_time ();
}

/* Only what has arrived by now, so that it ends however busy the posters are. */
void
game_driver_deliver (GameDriver *self)
{
  for (guint n = game_inbox_count (&self->inbox); n > 0; n--)
    {
      g_autoptr (GamePost) post = game_inbox_take (&self->inbox);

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

static gboolean
source_check (GSource *source)
{
  GameDriver *self = ((DriverSource *) source)->driver;

  return self->turns_to_rest == 0 && game_inbox_count (&self->inbox) > 0;
}

static gboolean
source_prepare (GSource *source, int *timeout)
{
  GameDriver *self = ((DriverSource *) source)->driver;

  if (self->turns_to_rest > 0 && --self->turns_to_rest == 0 && g_source_get_ready_time (source) < 0)
    wake_not_before (self, g_get_monotonic_time () + GAP);
  *timeout = self->turns_to_rest > 0 ? 0 : -1;

  return source_check (source);
}

static void
rest_if_flooded (GameDriver *self)
{
  gint64 now = g_get_monotonic_time ();

  if (game_inbox_count (&self->inbox) == 0)
    {
      self->flood_ends = 0;
    }
  else if (self->flood_ends == 0)
    {
      self->flood_ends = now + MAX_FLOOD;
    }
  else if (now >= self->flood_ends)
    {
      self->flood_ends = 0;
      self->turns_to_rest = TURNS_TO_REST;
    }
}

static void
tick_on_time (GameDriver *self)
{
  game_driver_feed (self);
  game_driver_run_batch (self);

  if (self->source)
    wake_not_before (self, 0);
  if (is_due (self))
    {
      g_source_set_ready_time (self->source, -1);
      self->turns_to_rest = TURNS_TO_REST;
    }
}

static gboolean
source_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  GameDriver *self = ((DriverSource *) source)->driver;
  g_autoptr (GameState) held = g_object_ref (self->root);

  game_driver_deliver (self);
  rest_if_flooded (self);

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
      wake_not_before (self, 0);
    }
  else if (needs_source)
    {
      self->source = g_source_new (&funcs, sizeof (DriverSource));
      ((DriverSource *) self->source)->driver = self;
      g_source_set_static_name (self->source, "GameEngine");
      wake_not_before (self, 0);
      g_source_attach (self->source, self->context);
    }
  else if (self->source)
    {
      g_source_destroy (self->source);
      g_clear_pointer (&self->source, g_source_unref);
      self->turns_to_rest = 0;
    }
}

void
game_driver_start (GameDriver *self)
{
  self->context = g_main_context_ref_thread_default ();
  self->pacer.owed = 0;
  self->fed_until = g_get_monotonic_time ();
  game_inbox_open (&self->inbox, self->context);
  game_driver_schedule (self);
}

void
game_driver_stop (GameDriver *self)
{
  g_clear_pointer (&self->context, g_main_context_unref);
  game_driver_schedule (self);

  game_inbox_close (&self->inbox);
  for (GamePost *post; (post = game_inbox_take (&self->inbox)); game_post_free (post))
    game_queue_refuse (node_of (self->root), "post", post->event, "the engine is stopped");
}
