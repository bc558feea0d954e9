/* Doing an engine's work: its posts, and then its ticks or its timers. */

#include "game-driver-private.h"

/* Fake time waits for so many posts in a row, each made by the one before. */
#define MAX_POST_ROUNDS 10000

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

void
game_driver_run_batch (GameDriver *self)
{
  double interval = self->pacer.interval;
  guint n_ticks = game_pacer_take_ticks (&self->pacer);

  /* Ticks that were counted at one length cannot be run at another. */
  for (guint i = 0;
       i < n_ticks && self->context && !self->is_tickless && self->pacer.interval == interval; i++)
    game_state_tick (self->root, interval);

  if (n_ticks > 0)
    g_signal_emit (self->root, self->frame_signal, 0);
}

static gboolean
runs_tickless (GameDriver *self)
{
  return self->context && self->is_tickless;
}

static gint64
get_next_due (GameDriver *self)
{
  gint64 timer = game_tickless_get_next_timer (&self->tickless);
  gint64 tick = game_tickless_get_next_tick (&self->tickless, self->pacer.interval);

  return MIN (timer, tick);
}

/* The real seconds until the next timer or tick, or -1 for never. */
double
game_driver_get_tickless_wait (GameDriver *self)
{
  gint64 due = game_node_is_busy (node_of (self->root))
                   ? game_tickless_get_next_timer (&self->tickless)
                   : get_next_due (self);
  double wait =
      (double) (due - game_schedule_get_time (&self->tickless.schedule)) / GAME_NANOSECONDS;

  if (wait <= 0)
    return 0;
  if (due > GAME_END_OF_TIME || self->pacer.time_scale == 0)
    return -1;

  return MIN (wait / self->pacer.time_scale, G_MAXDOUBLE);
}

/* Does the next thing if it is due by @limit. Of a timer and a tick at one instant, the timer goes
 * first. */
static gboolean
run_next (GameDriver *self, gint64 limit)
{
  gint64 due = runs_tickless (self) ? get_next_due (self) : GAME_NEVER;

  if (due > MIN (limit, GAME_END_OF_TIME))
    return FALSE;

  game_tickless_skip_to (&self->tickless, due);

  if (due == game_tickless_get_next_timer (&self->tickless))
    {
      game_tickless_fire_timer (&self->tickless);
    }
  else
    {
      game_tickless_count_tick (&self->tickless);
      game_state_tick (self->root, self->pacer.interval);
      g_signal_emit (self->root, self->frame_signal, 0);
    }

  return TRUE;
}

/* Only what is due by now, so that it ends however slow the hooks are. */
void
game_driver_run_overdue (GameDriver *self)
{
  gint64 now = game_schedule_get_time (&self->tickless.schedule);

  game_tickless_begin_span (&self->tickless);
  while (run_next (self, now))
    continue;
  game_tickless_end_span (&self->tickless);
}

/* Fake time that has yet to pass. */
typedef struct
{
  double seconds; /* real ones, from the start */
  double scale;
  gint64 start;
  gint64 end;
} Span;

static Span
measure_span (GameDriver *self, double seconds)
{
  Span span = { seconds, self->pacer.time_scale };

  span.start = game_schedule_get_time (&self->tickless.schedule);
  span.end = game_tickless_measure (&self->tickless, seconds * span.scale);

  return span;
}

static double
get_seconds_left (GameDriver *self, const Span *span)
{
  gint64 passed = game_schedule_get_time (&self->tickless.schedule) - span->start;

  if (span->scale == 0)
    return span->seconds;

  return MAX (span->seconds - (double) passed / GAME_NANOSECONDS / span->scale, 0);
}

/* Lets fake time pass, from each thing that falls due to the next. */
void
game_driver_run_for (GameDriver *self, double seconds)
{
  Span span = measure_span (self, seconds);
  gint64 slack;

  game_tickless_begin_span (&self->tickless);

  do
    {
      for (guint i = 0; i < MAX_POST_ROUNDS && g_async_queue_length (self->inbox.posts) > 0; i++)
        game_driver_deliver (self);

      if (span.scale != self->pacer.time_scale)
        span = measure_span (self, get_seconds_left (self, &span));

      /* Seconds lose nanoseconds to rounding, more of them as the clocks grow. */
      slack = 1 + (gint64) ((double) span.end * 4 * DBL_EPSILON);
    }
  while (run_next (self, span.end + slack));

  game_tickless_skip_to (&self->tickless, span.end);
  game_tickless_end_span (&self->tickless);
}
