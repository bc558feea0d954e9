/* Keeping a tickless tree's schedule true. Each state that has a timer has one appointment, for the
 * earliest, so a wake-up costs the same however many states are asleep. */

#include "game-children-private.h"
#include "game-timer-private.h"

static GameAppointment *
appointment_at (GameSchedule *self, guint place)
{
  return &g_array_index (self->appointments, GameAppointment, place - 1);
}

static gboolean
comes_before (const GameAppointment *a, const GameAppointment *b)
{
  return a->due != b->due ? a->due < b->due : game_node_compare_places (a->node, b->node) < 0;
}

static void
put (GameSchedule *self, guint place, GameAppointment appointment)
{
  *appointment_at (self, place) = appointment;
  appointment.node->extras->clock.place = place;
}

/* Puts @appointment where it belongs, beginning with the vacant @place. */
static void
sift (GameSchedule *self, guint place, GameAppointment appointment)
{
  guint length = self->appointments->len;

  for (; place > 1 && comes_before (&appointment, appointment_at (self, place / 2)); place /= 2)
    put (self, place, *appointment_at (self, place / 2));

  for (guint child; (child = place * 2) <= length; place = child)
    {
      if (child < length &&
          comes_before (appointment_at (self, child + 1), appointment_at (self, child)))
        child++;
      if (!comes_before (appointment_at (self, child), &appointment))
        break;
      put (self, place, *appointment_at (self, child));
    }

  put (self, place, appointment);
}

static void
cancel (GameSchedule *self, GameClock *clock)
{
  GameAppointment last = *appointment_at (self, self->appointments->len);

  g_array_set_size (self->appointments, self->appointments->len - 1);
  if (clock->place <= self->appointments->len)
    sift (self, clock->place, last);
  clock->place = 0;
}

static void
book (GameSchedule *self, GameNode *node, gint64 due)
{
  GameClock *clock = &node->extras->clock;
  GameAppointment appointment = { due, node };

  if (clock->place && appointment_at (self, clock->place)->due == due)
    return;

  if (self->firing && due <= self->firing->due)
    appointment.chain = self->firing->chain + 1;

  if (due != GAME_NEVER && !clock->place)
    clock->place = g_array_set_size (self->appointments, self->appointments->len + 1)->len;

  if (due != GAME_NEVER)
    sift (self, clock->place, appointment);
  else if (clock->place)
    cancel (self, clock);
}

static gint64
find_due (GameNode *node)
{
  const GameClock *clock = &node->extras->clock;
  const GameDeadline *deadline = clock->is_reached ? game_timers_peek (node) : NULL;
  double wait;

  if (!deadline)
    return GAME_NEVER;
  if (clock->pace == 0)
    return game_deadline_is_due (deadline, node->elapsed) ? clock->since : GAME_NEVER;

  /* Rounded down, so that a chain of timers ends within the sum of their lengths; but 0.1 s is not
   * to lose a nanosecond for being no binary fraction. */
  wait = (deadline->seconds - node->elapsed) / clock->pace * GAME_NANOSECONDS;
  wait += ABS (wait) * 2 * DBL_EPSILON + 0.01;

  if (!(wait < (double) (GAME_END_OF_TIME - clock->since)))
    return deadline->seconds > node->elapsed ? GAME_NEVER : 0;

  return clock->since + (gint64) MAX (wait, -(double) clock->since);
}

static gboolean
needs_ticks (GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_CONDITIONS | GAME_NODE_HAS_BUFFERED) ||
         game_node_has_hook (node, GAME_HOOK (run));
}

static double
find_pace (const GameNode *node)
{
  double pace = (node->parent ? node->parent->extras->clock.pace : 1) * game_clock_get_rate (node);

  return node->extras->clock.is_reached ? MIN (pace, G_MAXDOUBLE) : 0;
}

static gboolean
is_reached (const GameNode *node)
{
  return game_node_is_running (node) && !game_node_is (node, GAME_NODE_IDLE) &&
         (!node->parent || node->parent->extras->clock.is_reached);
}

static void
update_needs (GameSchedule *self, GameNode *node)
{
  GameClock *clock = &node->extras->clock;

  self->n_needing_ticks -= clock->needs_ticks;
  clock->needs_ticks = clock->is_reached && needs_ticks (node);
  self->n_needing_ticks += clock->needs_ticks;

  book (self, node, find_due (node));
}

static void
update (GameSchedule *self, GameNode *node, gint64 now)
{
  GameClock *clock = &node->extras->clock;
  double pace;

  clock->is_reached = is_reached (node);
  pace = find_pace (node);

  if (pace != clock->pace)
    {
      node->elapsed = game_clock_read_at (node, now);
      clock->since = now;
      clock->pace = pace;
    }

  update_needs (self, node);
}

/* For a state that has become active, and whose `elapsed` is that of the moment @since. */
void
game_schedule_admit (GameSchedule *self, GameNode *node, gint64 since)
{
  GameClock *clock = &game_node_ensure_extras (node)->clock;

  node->flags |= GAME_NODE_TICKLESS;
  *clock = (GameClock){ .since = since, .is_reached = is_reached (node) };
  clock->pace = find_pace (node);

  update_needs (self, node);
}

/* After a change to the state's timers, transitions or hooks, or to whether it is suspended. */
void
game_schedule_update (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_TICKLESS))
    {
      GameSchedule *self = game_node_get_tree (node)->schedule;

      update (self, node, game_schedule_get_time (self));
    }
}

static void
update_subtree (GameSchedule *self, GameNode *node, gint64 now)
{
  if (!node || !game_node_is (node, GAME_NODE_TICKLESS))
    return;

  update (self, node, now);

  /* What a stack covers stands still in any case. */
  if (game_node_is (node, GAME_NODE_GROUP))
    GAME_FOR_EACH_CHILD (child, node)
      update_subtree (self, child, now);
  update_subtree (self, node->current, now);
}

/* After a change that bears on all inside the state: to its rate, or to whether ticks reach it. */
void
game_schedule_update_all (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_TICKLESS))
    {
      GameSchedule *self = game_node_get_tree (node)->schedule;

      update_subtree (self, node, game_schedule_get_time (self));
    }
}

/* For a state that is no longer active. Its clock stops where it is. */
void
game_schedule_dismiss (GameNode *node)
{
  game_schedule_update (node);
  node->flags &= ~GAME_NODE_TICKLESS;
}
