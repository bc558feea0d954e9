#include "oracle.h"

#include <math.h>

/* Times this close may be taken for equal, or not. */
#define MARGIN 1e-7

typedef struct
{
  gsize key;
  double deadline;
  double period;   /* 0 unless it repeats */
  double fell_due; /* in real seconds; infinite until it has */
} Timer;

typedef struct
{
  GameState *state;
  double elapsed;
  double held_until; /* the last real moment at which ticks would not have reached it */
  GArray *timers;
} Clock;

struct _Oracle
{
  GameEngine *engine;
  GPtrArray *clocks; /* of the active states */
  double now;
  double busy_until;
  double max_lateness;
};

static void
clock_free (gpointer data)
{
  Clock *clock = data;

  g_array_unref (clock->timers);
  g_free (clock);
}

Oracle *
oracle_new (GameEngine *engine, double max_lateness)
{
  Oracle *self = g_new (Oracle, 1);

  *self =
      (Oracle){ engine, g_ptr_array_new_with_free_func (clock_free), .max_lateness = max_lateness };

  return self;
}

void
oracle_free (Oracle *self)
{
  g_ptr_array_unref (self->clocks);
  g_free (self);
}

static Timer *
timer_at (const Clock *clock, guint index)
{
  return &g_array_index (clock->timers, Timer, index);
}

static Clock *
find_clock (Oracle *self, GameState *state)
{
  for (guint i = 0; i < self->clocks->len; i++)
    if (((Clock *) self->clocks->pdata[i])->state == state)
      return self->clocks->pdata[i];

  g_error ("%s is not active", game_state_get_name (state));
}

/* Its index, or the number of timers if there is none. */
static guint
find_timer (const Clock *clock, gsize key)
{
  guint index = 0;

  while (index < clock->timers->len && timer_at (clock, index)->key != key)
    index++;

  return index;
}

static gboolean
is_reached (GameState *state)
{
  for (; state; state = game_state_get_parent (state))
    if (game_state_get_suspended (state) || !game_state_get_enabled (state) ||
        game_state_get_is_complete (state))
      return FALSE;

  return TRUE;
}

static double
find_pace (Oracle *self, GameState *state)
{
  double pace = is_reached (state) ? game_engine_get_time_scale (self->engine) : 0;

  for (; state; state = game_state_get_parent (state))
    pace *= game_state_get_clock_rate (state);

  return pace;
}

void
oracle_set_time (Oracle *self, double now, gboolean was_busy)
{
  g_assert_cmpfloat (now, >=, self->now - MARGIN);

  for (guint i = 0; i < self->clocks->len; i++)
    {
      Clock *clock = self->clocks->pdata[i];
      double pace = find_pace (self, clock->state);

      clock->elapsed += (now - self->now) * pace;
      if (!is_reached (clock->state))
        clock->held_until = now;

      for (guint t = 0; t < clock->timers->len && pace > 0; t++)
        {
          Timer *timer = timer_at (clock, t);

          if (isinf (timer->fell_due) && clock->elapsed >= timer->deadline)
            timer->fell_due = now - (clock->elapsed - timer->deadline) / pace;
        }
    }

  self->now = now;
  if (was_busy)
    self->busy_until = now;
}

void
oracle_enter (Oracle *self, GameState *state)
{
  Clock *clock = g_new (Clock, 1);

  *clock = (Clock){ state, .timers = g_array_new (FALSE, FALSE, sizeof (Timer)) };
  g_ptr_array_add (self->clocks, clock);
}

void
oracle_exit (Oracle *self, GameState *state)
{
  g_ptr_array_remove_fast (self->clocks, find_clock (self, state));
}

void
oracle_add_timer (Oracle *self, GameState *state, gsize key, double seconds, gboolean repeats)
{
  Clock *clock = find_clock (self, state);
  Timer timer = { key, clock->elapsed + seconds, repeats ? seconds : 0, INFINITY };

  g_array_append_val (clock->timers, timer);
}

void
oracle_cancel_timer (Oracle *self, GameState *state, gsize key)
{
  Clock *clock = find_clock (self, state);
  guint index = find_timer (clock, key);

  if (index < clock->timers->len)
    g_array_remove_index_fast (clock->timers, index);
}

/* Of the timers that could fire now, and that are due beyond doubt. */
static double
find_earliest_overdue (Oracle *self)
{
  double earliest = INFINITY;

  for (guint i = 0; i < self->clocks->len; i++)
    {
      Clock *clock = self->clocks->pdata[i];

      for (guint t = 0; t < clock->timers->len; t++)
        if (timer_at (clock, t)->deadline < clock->elapsed - MARGIN && is_reached (clock->state))
          earliest = MIN (earliest, timer_at (clock, t)->fell_due);
    }

  return earliest;
}

void
oracle_fire (Oracle *self, GameState *state, gsize key)
{
  Clock *clock = find_clock (self, state);
  guint index = find_timer (clock, key);
  double could_fire = MAX (clock->held_until, self->busy_until);
  double fell_due;
  Timer *timer;

  g_assert_cmpuint (index, <, clock->timers->len);
  timer = timer_at (clock, index);
  fell_due = MIN (timer->fell_due, self->now);

  g_assert_true (is_reached (state));
  g_assert_cmpfloat (clock->elapsed, >=, timer->deadline - MARGIN);
  g_assert_cmpfloat (self->now - MAX (fell_due, could_fire), <=, self->max_lateness + MARGIN);
  g_assert_cmpfloat (fell_due, <=, find_earliest_overdue (self) + MARGIN);

  if (timer->period == 0)
    {
      g_array_remove_index_fast (clock->timers, index);
      return;
    }

  timer->fell_due = INFINITY;
  do
    timer->deadline += timer->period;
  while (timer->deadline <= clock->elapsed);
}

void
oracle_check (Oracle *self)
{
  g_assert_cmpfloat (find_earliest_overdue (self), ==, INFINITY);

  for (guint i = 0; i < self->clocks->len; i++)
    {
      Clock *clock = self->clocks->pdata[i];

      g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (clock->state), clock->elapsed,
                                      MARGIN);
    }
}
