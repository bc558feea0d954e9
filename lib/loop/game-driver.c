#include "game-driver-private.h"

#include "core/game-queue-private.h"

/* After a batch the source rests this long at least, or an overloaded game would starve everything
 * of a lower priority, redraws above all. */
#define GAP G_TIME_SPAN_MILLISECOND

typedef struct
{
  GSource source;
  GameDriver *driver;
} DriverSource;

static gboolean
has_timer (GameDriver *self)
{
  return self->source && !self->manual;
}

/* Tells the pacer of the real time that has passed. */
void
game_driver_feed (GameDriver *self)
{
  gint64 now = g_get_monotonic_time ();

  if (has_timer (self))
    game_pacer_feed (&self->pacer, (double) (now - self->fed_until) / G_USEC_PER_SEC);
  self->fed_until = now;
}

static void
schedule_from (GameDriver *self, gint64 earliest)
{
  gint64 wait = has_timer (self) ? game_pacer_get_wait (&self->pacer) : -1;

  if (self->source)
    g_source_set_ready_time (self->source, wait < 0 ? -1 : MAX (self->fed_until + wait, earliest));
}

void
game_driver_schedule (GameDriver *self)
{
  schedule_from (self, 0);
}

/* Only what has arrived by now, so that a busy poster cannot hold up the ticks. */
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
  guint n_ticks = game_pacer_take_ticks (&self->pacer);

  for (guint i = 0; i < n_ticks && self->source; i++)
    game_state_tick (self->root, self->pacer.interval);

  if (n_ticks > 0)
    g_signal_emit (self->root, self->frame_signal, 0);
}

/* A manual engine may belong to a thread that iterates no context. Its source is then on the global
 * one, whose thread must leave it alone. */
static gboolean
source_check (GSource *source)
{
  GameDriver *self = ((DriverSource *) source)->driver;

  return game_inbox_count (&self->inbox) > 0 &&
         (game_inbox_is_mine (&self->inbox) || !self->manual);
}

static gboolean
source_prepare (GSource *source, int *timeout)
{
  return source_check (source);
}

static gboolean
source_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  GameDriver *self = ((DriverSource *) source)->driver;
  g_autoptr (GameState) held = g_object_ref (self->root);
  gint64 ready_time;

  game_driver_deliver (self);

  ready_time = self->source == source ? g_source_get_ready_time (source) : -1;
  if (ready_time < 0 || ready_time > g_get_monotonic_time ())
    return G_SOURCE_CONTINUE;

  game_driver_feed (self);

  /* A callback that iterates the main loop stalls the game. */
  if (!game_node_is_busy (node_of (self->root)))
    game_driver_run_batch (self);

  schedule_from (self, g_get_monotonic_time () + GAP);
  return G_SOURCE_CONTINUE;
}

void
game_driver_start (GameDriver *self)
{
  static GSourceFuncs funcs = { source_prepare, source_check, source_dispatch };
  g_autoptr (GMainContext) context = g_main_context_ref_thread_default ();

  self->pacer.owed = 0;
  self->fed_until = g_get_monotonic_time ();
  game_inbox_open (&self->inbox, context);

  self->source = g_source_new (&funcs, sizeof (DriverSource));
  ((DriverSource *) self->source)->driver = self;
  g_source_set_static_name (self->source, "GameEngine");
  game_driver_schedule (self);
  g_source_attach (self->source, context);
}

static void
report_stopped (GameTree *tree, const GameRequest *request)
{
  game_queue_drop (tree, request, "the engine is stopped");
}

static void
drop_post (GameDriver *self, const char *event)
{
  static const GameVerb too_late = { "post", report_stopped, GAME_FOR_TREE };

  game_queue_request ((GameRequest){ &too_late, node_of (self->root), .event = event });
}

void
game_driver_stop (GameDriver *self)
{
  g_source_destroy (self->source);
  g_clear_pointer (&self->source, g_source_unref);

  game_inbox_close (&self->inbox);
  for (GamePost *post; (post = game_inbox_take (&self->inbox)); game_post_free (post))
    drop_post (self, post->event);
}

/* From any thread. A tracer can only be told of a loss on the tree's own. */
void
game_driver_post (GameDriver *self, const char *event, GVariant *data)
{
  if (!game_inbox_put (&self->inbox, event, data) && game_inbox_is_mine (&self->inbox))
    drop_post (self, event);
}
