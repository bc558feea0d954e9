/* Reading a state's clock. Ticks push it on; in a tickless tree it is worked out on demand. */

#include "game-timer-private.h"

/* An overdue timer counts as late by this much at most, so that no difference overflows. */
#define MAX_LATENESS 0x1p60

gint64
game_schedule_get_time (const GameSchedule *self)
{
  double passed;

  if (self->speed == 0)
    return self->time;

  passed = (double) (g_get_monotonic_time () - self->anchor) * 1000 * self->speed;
  return passed < (double) (GAME_END_OF_TIME - self->time) ? self->time + (gint64) passed
                                                           : GAME_END_OF_TIME;
}

/* Its own, leaving its ancestors' aside. */
double
game_clock_get_rate (const GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_RATE) ? node->extras->clock_rate : 1;
}

/* Returns whether that changed it. The caller sees to the schedule. */
gboolean
game_clock_set_rate (GameNode *node, double rate)
{
  if (rate == (node->extras ? node->extras->clock_rate : 1))
    return FALSE;

  game_node_ensure_extras (node)->clock_rate = rate;
  game_node_set_flag (node, GAME_NODE_HAS_RATE, rate != 1);
  return TRUE;
}

double
game_clock_read_at (const GameNode *node, gint64 time)
{
  const GameClock *clock = &node->extras->clock;
  double elapsed = node->elapsed + (double) (time - clock->since) / GAME_NANOSECONDS * clock->pace;

  g_assert (game_node_is (node, GAME_NODE_TICKLESS));

  return MIN (elapsed, G_MAXDOUBLE);
}

double
game_clock_read (GameNode *node)
{
  /* A sum that has overflowed is infinite, and then not a number. */
  if (!game_node_is (node, GAME_NODE_TICKLESS))
    return node->elapsed < G_MAXDOUBLE ? node->elapsed : G_MAXDOUBLE;

  return game_clock_read_at (node, game_schedule_get_time (game_node_get_tree (node)->schedule));
}

/* For a tick of a tickless state: the time since its last one, or since it entered. */
double
game_clock_take_delta (GameNode *node)
{
  double before = node->extras->clock.ticked;

  node->extras->clock.ticked = game_clock_read (node);

  return MAX (node->extras->clock.ticked - before, 0);
}

/* Whether it runs, if its parent's does. */
gboolean
game_clock_is_reached (const GameNode *node)
{
  return game_node_is_running (node) && !game_node_is (node, GAME_NODE_IDLE);
}

/* When the clock reaches @deadline, if it keeps the same pace. */
gint64
game_stretch_find_moment (const GameStretch *self, const GameDeadline *deadline)
{
  double wait;

  if (self->pace == 0)
    return game_deadline_is_due (deadline, self->elapsed) ? self->since : GAME_NEVER;

  /* Rounded down, so that a chain of timers ends within the sum of their lengths; but 0.1 s is not
   * to lose a nanosecond for being no binary fraction. */
  wait = (deadline->seconds - self->elapsed) / self->pace * GAME_NANOSECONDS;
  wait += ABS (wait) * 2 * DBL_EPSILON + 0.01;

  if (!(wait < (double) (GAME_END_OF_TIME - self->since)))
    return deadline->seconds > self->elapsed ? GAME_NEVER : 0;

  return self->since + (gint64) MAX (wait, -MAX_LATENESS);
}
