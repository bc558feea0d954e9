#include "game-tickless-private.h"

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"

#define MAX_CHAIN 10000

void
game_tickless_init (GameTickless *self)
{
  self->schedule.appointments = g_array_new (FALSE, FALSE, sizeof (GameAppointment));
  self->schedule.old_paces =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
}

void
game_tickless_clear (GameTickless *self)
{
  g_clear_pointer (&self->schedule.appointments, g_array_unref);
  g_clear_pointer (&self->schedule.old_paces, g_hash_table_unref);
}

/* For a start. One from inside a span keeps the time, since the span has yet to reach its end. */
void
game_tickless_rewind (GameTickless *self)
{
  self->schedule.last_tick = GAME_NEVER;
  self->schedule.is_ticking = FALSE;
  if (self->n_spans == 0)
    {
      self->schedule.time = 0;
      self->carry = 0;
    }
}

/* Timers are fired between these two calls, and a runaway is sought within them. */
void
game_tickless_begin_span (GameTickless *self)
{
  if (self->n_spans++ == 0)
    self->instant = G_MININT64;
}

void
game_tickless_end_span (GameTickless *self)
{
  self->n_spans--;
}

/* The time until now counts at the old speed. */
void
game_tickless_set_speed (GameTickless *self, double speed)
{
  self->schedule.time = game_schedule_get_time (&self->schedule);
  self->schedule.anchor = g_get_monotonic_time ();
  self->schedule.speed = speed;
}

/* Whether so much can pass before the end of time. */
gboolean
game_tickless_has_left (GameTickless *self, double seconds)
{
  gint64 left = GAME_END_OF_TIME - game_schedule_get_time (&self->schedule);

  return seconds * GAME_NANOSECONDS <= (double) left;
}

/* Finds the end of a span that begins now. */
gint64
game_tickless_measure (GameTickless *self, double seconds)
{
  gint64 now = game_schedule_get_time (&self->schedule);
  double span = MIN (seconds * GAME_NANOSECONDS + self->carry, (double) GAME_END_OF_TIME);
  /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never below -0.5 */
  gint64 length = (gint64) (span + 0.5);

  self->carry = span - (double) length;

  return now + MIN (length, GAME_END_OF_TIME - now);
}

/* Time never goes back. */
void
game_tickless_skip_to (GameTickless *self, gint64 time)
{
  gint64 now = game_schedule_get_time (&self->schedule);

  self->schedule.time += MAX (time - now, 0);
}

gint64
game_tickless_get_next_timer (GameTickless *self)
{
  GArray *appointments = self->schedule.appointments;

  return appointments->len > 0 ? g_array_index (appointments, GameAppointment, 0).due : GAME_NEVER;
}

/* Rounded down as timers are, so that 60 ticks of 1/60 s fit in a second. */
static gint64
to_nanoseconds (double interval)
{
  return (gint64) MIN (interval * GAME_NANOSECONDS + 0.01, (double) GAME_END_OF_TIME);
}

/* The tree must be idle: in the middle of a change it may seem to need no ticks. */
gint64
game_tickless_get_next_tick (GameTickless *self, double interval)
{
  GameSchedule *schedule = &self->schedule;

  schedule->interval = to_nanoseconds (interval);
  schedule->last_tick = game_schedule_get_beat (schedule);
  schedule->is_ticking = schedule->n_needing_ticks > 0;

  return schedule->is_ticking && schedule->interval < GAME_END_OF_TIME - schedule->last_tick
             ? schedule->last_tick + schedule->interval
             : GAME_NEVER;
}

/* For a tick that is due. Those that were missed are not made up, and the beat is kept. */
void
game_tickless_count_tick (GameTickless *self)
{
  gint64 now = game_schedule_get_time (&self->schedule);

  self->schedule.last_tick = now - (now - self->schedule.last_tick) % self->schedule.interval;
}

/* Many states may be due at one instant. It is a runaway if each timer sets the next. */
static gboolean
is_runaway (GameTickless *self, const GameAppointment *appointment)
{
  if (self->instant < appointment->due)
    {
      self->instant = appointment->due;
      self->n_at_instant = 0;
      self->has_run_away = FALSE;
    }

  self->n_at_instant += self->n_at_instant < GAME_MAX_WAITING;
  if (appointment->chain + 1 < MAX_CHAIN && self->n_at_instant < GAME_MAX_WAITING)
    return FALSE;

  if (!self->has_run_away)
    game_report (
        appointment->node, "runaway",
        "%u timers have fallen due at one instant, each set by an earlier one. This one is "
        "dropped. Give one of them a length, or a guard",
        self->n_at_instant);
  self->has_run_away = TRUE;

  return TRUE;
}

G_ALWAYS_INLINE static inline void
prefetch_extras (const GameNode *node)
{
  if (node->extras)
    for (gsize offset = 0; offset < sizeof (GameExtras); offset += 64)
      GAME_PREFETCH ((char *) node->extras + offset);
}

/* Many sleepers do not fit in the cache. The next to wake was second or third the last time, and so
 * it has arrived, and what it points to can follow. */
G_ALWAYS_INLINE static inline void
prefetch_next_sleepers (const GArray *appointments)
{
  GameNode *next;

  if (appointments->len < 3)
    return;

  game_prefetch_node (g_array_index (appointments, GameAppointment, 1).node);
  game_prefetch_node (g_array_index (appointments, GameAppointment, 2).node);

  next = g_array_index (appointments, GameAppointment, 0).node;
  prefetch_extras (next);
  game_prefetch_node (next->parent);
  game_prefetch_transition (next->outgoing);
  game_prefetch_transition (next->incoming);
}

/* Fires the next timer, as one call into the tree, which must be idle. */
void
game_tickless_fire_timer (GameTickless *self)
{
  GameAppointment appointment = g_array_index (self->schedule.appointments, GameAppointment, 0);
  GameTree *tree = game_node_get_tree (appointment.node);
  g_auto (GameTimer) timer = { { 0 } };

  game_queue_begin (tree);
  game_timers_take_next (appointment.node, &timer);

  prefetch_next_sleepers (self->schedule.appointments);
  self->schedule.firing = &appointment;
  if (is_runaway (self, &appointment))
    {
      /* A periodic one would come straight back. */
      game_timers_remove (appointment.node, timer.timeout
                                                ? game_timers_find_for (timer.timeout)
                                                : game_timers_find (appointment.node, timer.id));
      game_tree_trace_drop (tree, appointment.node, "timer", NULL, "the timers have run away");
    }
  else
    {
      game_fire_timer (tree, appointment.node, &timer);
    }

  /* Deferred functions may set the next link of the chain, too. */
  game_queue_end (tree);
  self->schedule.firing = NULL;
}
