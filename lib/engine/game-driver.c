#include "game-driver-private.h"

#include "step/game-queue-private.h"

/* The pause after a batch that overran. */
#define GAP G_TIME_SPAN_MILLISECOND

/* How soon to look again while a callback of the tree is iterating the main loop. */
#define RETRY (10 * G_TIME_SPAN_MILLISECOND)

/* A tickless engine that has been behind so often in a row is what keeps the loop busy. */
#define MAX_BEHIND 3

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

  if (self->source && !self->is_tickless)
    game_pacer_feed (&self->pacer, (double) (now - self->fed_until) / G_USEC_PER_SEC);
  self->fed_until = now;
}

/* The real seconds until the engine has work, or -1 for never. */
double
game_driver_get_wait (GameDriver *self)
{
  GamePacer pacer = self->pacer;

  if (!self->context)
    return -1;
  if (g_async_queue_length (self->inbox.posts) > 0)
    return 0;
  if (self->is_tickless)
    return game_driver_get_tickless_wait (self);

  if (self->source)
    game_pacer_feed (&pacer, (double) (g_get_monotonic_time () - self->fed_until) / G_USEC_PER_SEC);
  return game_pacer_get_wait (&pacer);
}

/* On the monotonic clock, and at most a month ahead; -1 for never. */
static gint64
find_wake_time (gint64 from, double wait)
{
  if (wait <= 0)
    return wait < 0 ? -1 : from;

  return from + (gint64) CLAMP (wait * G_USEC_PER_SEC + 0.9999, 1, 30.0 * G_TIME_SPAN_DAY);
}

/* Not the source's ready time, which would make it ready during a rest too. */
static void
wake_not_before (GameDriver *self, gint64 earliest)
{
  gint64 time = find_wake_time (self->fed_until, game_pacer_get_wait (&self->pacer));

  self->wake_at = time < 0 ? -1 : MAX (time, earliest);
}

/* While a callback iterates the main loop, timers wait for it to return. */
static void
follow_schedule (GameDriver *self)
{
  double wait =
      game_node_is_busy (node_of (self->root)) ? -1 : game_driver_get_tickless_wait (self);

  self->wake_at = wait == 0 ? 0 : find_wake_time (g_get_monotonic_time (), wait);
}

/* The loop may be asleep, if it is another toolkit's that only polls for the context. It is not
 * while it dispatches. */
static void
wake_loop (GameDriver *self)
{
  if (g_main_depth () == 0 || !g_main_context_is_owner (self->context))
    g_main_context_wakeup (self->context);
}

static void
follow_settled_tree (gpointer data)
{
  GameDriver *self = data;
  gint64 before = self->wake_at;

  follow_schedule (self);
  if (self->source && self->wake_at >= 0 && (before < 0 || self->wake_at < before))
    wake_loop (self);
}

static gboolean
is_due (GameDriver *self)
{
  return self->source && self->wake_at >= 0 && self->wake_at <= g_get_monotonic_time ();
}

/* In milliseconds, as the main loop wants it: 0 if there is work now, and -1 if none is ahead. */
static int
get_timeout (GameDriver *self)
{
  gint64 wait;

  if (g_async_queue_length (self->inbox.posts) > 0)
    return 0;
  if (self->is_tickless)
    follow_schedule (self);
  if (self->wake_at < 0)
    return -1;

  wait = self->wake_at - g_source_get_time (self->source);
  return (int) CLAMP ((wait + 999) / 1000, 0, G_MAXINT);
}

/* A tickless engine's timers do not wait for a rest, which lasts several turns of a busy loop. */
static gboolean
is_urgent (GameDriver *self)
{
  return self->is_tickless && self->n_behind < MAX_BEHIND &&
         game_tickless_get_next_timer (&self->tickless) <=
             game_schedule_get_time (&self->tickless.schedule);
}

static gboolean
may_work (GameDriver *self)
{
  return !game_rest_is_on (&self->rest) || is_urgent (self);
}

static gboolean
source_prepare (GSource *source, int *timeout)
{
  GameDriver *self = ((DriverSource *) source)->driver;

  game_rest_count_turn (&self->rest);
  *timeout = get_timeout (self);

  return *timeout == 0 && may_work (self);
}

static gboolean
source_check (GSource *source)
{
  GameDriver *self = ((DriverSource *) source)->driver;

  return get_timeout (self) == 0 && may_work (self);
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

static void
catch_up (GameDriver *self)
{
  if (!self->source || game_node_is_busy (node_of (self->root)))
    return;

  game_driver_run_overdue (self);
  self->n_behind = game_driver_get_wait (self) == 0 ? MIN (self->n_behind + 1, MAX_BEHIND) : 0;
}

static gboolean
source_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  GameDriver *self = ((DriverSource *) source)->driver;
  g_autoptr (GameState) held = g_object_ref (self->root);

  if (!is_urgent (self) && !game_rest_begin_work (&self->rest, source))
    return G_SOURCE_CONTINUE;

  game_driver_deliver (self);

  if (self->is_tickless)
    catch_up (self);
  else if (is_due (self) && game_node_is_busy (node_of (self->root)))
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

  game_tickless_set_speed (&self->tickless,
                           needs_source && self->is_tickless ? self->pacer.time_scale : 0);

  if (needs_source && self->source)
    {
      wake_not_before (self, 0);
      wake_loop (self);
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

  if (self->is_tickless)
    {
      GameTree *tree = game_node_get_tree (node_of (self->root));

      tree->schedule = &self->tickless.schedule;
      game_tickless_rewind (&self->tickless);
      self->n_behind = 0;
      self->wake_at = -1;
      self->settler =
          game_tree_add_settler (tree, GAME_STAGE_LAST, follow_settled_tree, self, NULL);
    }
}

void
game_driver_stop (GameDriver *self)
{
  GMainContext *context = g_steal_pointer (&self->context);
  GameTree *tree = game_node_get_tree (node_of (self->root));

  if (g_steal_pointer (&tree->schedule))
    game_tree_remove_settler (tree, GAME_STAGE_LAST, self->settler);

  game_driver_schedule (self);
  game_inbox_set_context (&self->inbox, NULL);
  g_clear_pointer (&context, g_main_context_unref);

  for (GamePost *post; (post = g_async_queue_try_pop (self->inbox.posts)); game_post_free (post))
    game_queue_refuse (node_of (self->root), "post", post->event, "the engine is stopped");
}
