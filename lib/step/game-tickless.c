#include "game-tickless-private.h"

#include "game-failure-private.h"
#include "time/game-loop-source-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"

#define MAX_CHAIN 10000

/* Fake time waits for so many posts in a row, each made by the one before. */
#define MAX_POST_ROUNDS 10000

/* A tree that has been behind so often in a row is what keeps the loop busy. */
#define MAX_BEHIND 3

void
game_tickless_init (GameTickless *self, GameNode *root, const GameTicker *ticker)
{
  *self = (GameTickless){ .root = root, .ticker = ticker, .scale = 1 };
  self->schedule.appointments = g_array_new (FALSE, FALSE, sizeof (GameAppointment));
  self->schedule.old_paces =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
}

void
game_tickless_clear (GameTickless *self)
{
  g_clear_pointer (&self->schedule.appointments, g_array_unref);
  g_clear_pointer (&self->schedule.old_paces, g_hash_table_unref);
  g_clear_pointer (&self->schedule.stopwatches, g_hash_table_unref);
}

/* Only a trial can begin once the root has entered. */
void
game_tickless_begin (GameTickless *self, gboolean on_trial)
{
  GameTree *tree = game_node_get_tree (self->root);

  self->is_on = TRUE;
  self->n_behind = 0;
  self->schedule.last_tick = GAME_NEVER;
  self->schedule.is_ticking = FALSE;

  /* A start from inside a span keeps the time, since the span has yet to reach its end. */
  if (self->n_spans == 0)
    {
      self->schedule.time = 0;
      self->carry = 0;
    }

  if (on_trial)
    game_trial_begin (tree, &self->schedule);
  else
    tree->schedule = &self->schedule;
}

static void
dismiss_subtree (GameNode *node)
{
  GAME_FOR_EACH_ACTIVE_CHILD (child, node)
    dismiss_subtree (child);
  game_schedule_dismiss (node);
}

/* For a stop, or for ticks to take over. The clocks keep their readings. */
void
game_tickless_end (GameTickless *self)
{
  GameTree *tree = game_node_get_tree (self->root);

  if (tree->trial)
    game_trial_drop (tree);
  else if (tree->schedule)
    dismiss_subtree (self->root);

  tree->schedule = NULL;
  self->is_on = FALSE;
}

/* The time until now counts at the old pace. */
void
game_tickless_set_pace (GameTickless *self, double scale, gboolean is_real)
{
  self->schedule.time = game_schedule_get_time (&self->schedule);
  self->schedule.anchor = g_get_monotonic_time ();
  self->schedule.speed = is_real ? scale : 0;
  self->scale = scale;
}

static gboolean
is_on_trial (GameTickless *self)
{
  return self->schedule.stopwatches != NULL;
}

/* One that is counting. */
gboolean
game_tickless_has_timer (GameTickless *self)
{
  return is_on_trial (self) ? self->schedule.n_counting > 0 : self->schedule.appointments->len > 0;
}

static gint64
get_next_timer (GameTickless *self)
{
  GArray *appointments = self->schedule.appointments;

  if (is_on_trial (self))
    return game_trial_get_bound (&self->schedule);

  return appointments->len > 0 ? g_array_index (appointments, GameAppointment, 0).due : GAME_NEVER;
}

/* The tree must be idle: in the middle of a change it may seem to need no ticks. */
static gint64
get_next_tick (GameTickless *self)
{
  GameSchedule *schedule = &self->schedule;

  if (self->interval == 0)
    return GAME_NEVER;

  /* Rounded down as timers are, so that 60 ticks of 1/60 s fit in a second. */
  schedule->interval =
      (gint64) MIN (self->interval * GAME_NANOSECONDS + 0.01, (double) GAME_END_OF_TIME);
  schedule->last_tick = game_schedule_get_beat (schedule);
  schedule->is_ticking = schedule->n_needing_ticks > 0;

  return schedule->is_ticking && schedule->interval < GAME_END_OF_TIME - schedule->last_tick
             ? schedule->last_tick + schedule->interval
             : GAME_NEVER;
}

static gint64
get_next_due (GameTickless *self)
{
  gint64 timer = get_next_timer (self);
  gint64 tick = game_node_is_busy (self->root) ? GAME_NEVER : get_next_tick (self);

  return MIN (timer, tick);
}

/* The seconds, before scaling, until the next timer or tick; -1 for never. */
double
game_tickless_get_wait (GameTickless *self)
{
  gint64 due = get_next_due (self);
  double wait = (double) (due - game_schedule_get_time (&self->schedule)) / GAME_NANOSECONDS;

  if (wait <= 0)
    return 0;
  if (due > GAME_END_OF_TIME || self->scale == 0)
    return -1;

  return MIN (wait / self->scale, G_MAXDOUBLE);
}

/* For a source. While a callback iterates the main loop, timers wait for it to return. */
gint64
game_tickless_get_wake_time (GameTickless *self)
{
  double wait = game_node_is_busy (self->root) ? -1 : game_tickless_get_wait (self);

  return wait == 0 ? 0 : game_find_wake_time (g_get_monotonic_time (), wait);
}

/* Timers do not wait for a rest, which lasts several turns of a busy loop. */
gboolean
game_tickless_is_urgent (GameTickless *self)
{
  return self->is_on && self->n_behind < MAX_BEHIND &&
         get_next_timer (self) <= game_schedule_get_time (&self->schedule);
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
    game_report (appointment->node, "runaway",
                 "%u timers have fallen due at one instant, each set by an earlier one. The root "
                 "fails. Give one of them a length, or a guard",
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
static void
fire_timer (GameTickless *self)
{
  GameAppointment appointment = g_array_index (self->schedule.appointments, GameAppointment, 0);
  const GameAppointment *outer = self->schedule.firing;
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
      game_run_away (tree, FALSE);
    }
  else
    {
      game_fire_timer (tree, appointment.node, &timer);
    }

  /* Deferred functions may set the next link of the chain, too. */
  game_queue_end (tree);
  self->schedule.firing = outer;
}

/* Time never goes back. */
static void
skip_to (GameTickless *self, gint64 time)
{
  gint64 now = game_schedule_get_time (&self->schedule);

  self->schedule.time += MAX (time - now, 0);
}

/* Does the next thing if it is due by @limit. Of a timer and a tick at one instant, the timer goes
 * first. Ticks that were missed are not made up, and the beat is kept. */
static gboolean
run_next (GameTickless *self, gint64 limit)
{
  GameSchedule *schedule = &self->schedule;
  gint64 due = self->is_on && !is_on_trial (self) ? get_next_due (self) : GAME_NEVER;

  if (due > MIN (limit, GAME_END_OF_TIME))
    return FALSE;

  skip_to (self, due);

  if (due == get_next_timer (self))
    {
      fire_timer (self);
    }
  else
    {
      gint64 now = game_schedule_get_time (schedule);

      g_assert (self->ticker);
      schedule->last_tick = now - (now - schedule->last_tick) % schedule->interval;
      self->ticker->tick (self->root);
    }

  return TRUE;
}

/* A runaway is sought within the outermost. */
static void
begin_span (GameTickless *self)
{
  if (self->n_spans++ == 0)
    self->instant = G_MININT64;
}

/* Only what is due by now, so that it ends however slow the hooks are. That ends a trial. */
void
game_tickless_run_overdue (GameTickless *self)
{
  gint64 now = game_schedule_get_time (&self->schedule);

  if (game_node_is_busy (self->root))
    return;
  if (is_on_trial (self) && game_trial_find_due (&self->schedule) <= now)
    game_trial_confirm (game_node_get_tree (self->root));

  begin_span (self);
  while (run_next (self, now))
    continue;
  self->n_spans--;

  self->n_behind =
      self->is_on && game_tickless_get_wait (self) == 0 ? MIN (self->n_behind + 1, MAX_BEHIND) : 0;
}

/* Whether so many seconds can pass before the end of time. */
gboolean
game_tickless_has_left (GameTickless *self, double seconds)
{
  gint64 left = GAME_END_OF_TIME - game_schedule_get_time (&self->schedule);

  return seconds * self->scale * GAME_NANOSECONDS <= (double) left;
}

/* Fake time that has yet to pass. */
typedef struct
{
  double seconds; /* before scaling, from the start */
  double scale;
  gint64 start;
  gint64 end;
} Span;

static Span
measure_span (GameTickless *self, double seconds)
{
  gint64 now = game_schedule_get_time (&self->schedule);
  double exact =
      MIN (seconds * self->scale * GAME_NANOSECONDS + self->carry, (double) GAME_END_OF_TIME);
  /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never below -0.5 */
  gint64 length = (gint64) (exact + 0.5);

  self->carry = exact - (double) length;

  return (Span){ seconds, self->scale, now, now + MIN (length, GAME_END_OF_TIME - now) };
}

static double
get_seconds_left (GameTickless *self, const Span *span)
{
  gint64 passed = game_schedule_get_time (&self->schedule) - span->start;

  if (span->scale == 0)
    return span->seconds;

  return MAX (span->seconds - (double) passed / GAME_NANOSECONDS / span->scale, 0);
}

/* Lets fake time pass, from each thing that falls due to the next. Returns the seconds that were left
 * when it ended, or 0 if it has not. */
double
game_tickless_run_for (GameTickless *self, double seconds)
{
  Span span = measure_span (self, seconds);
  gint64 slack;

  begin_span (self);

  do
    {
      for (guint i = 0; self->ticker && i < MAX_POST_ROUNDS && self->ticker->deliver (self->root);
           i++)
        continue;

      if (span.scale != self->scale)
        span = measure_span (self, get_seconds_left (self, &span));

      /* Seconds lose nanoseconds to rounding, more of them as the clocks grow. */
      slack = 1 + (gint64) ((double) span.end * 4 * DBL_EPSILON);
    }
  while (run_next (self, span.end + slack));

  seconds = self->is_on ? 0 : get_seconds_left (self, &span);
  skip_to (self, span.end);
  self->n_spans--;

  return seconds;
}
