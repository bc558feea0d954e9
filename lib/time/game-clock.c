/* Reading a state's clock. Ticks push it on; in a tickless tree it is worked out on demand. */

#include "game-timer-private.h"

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
