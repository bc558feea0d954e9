/* Writing a state's clock, and all that counts on it. */

#include "game-save-private.h"

#include "engine/game-driver-private.h"
#include "states/game-delay.h"
#include "tree/game-diagnostics-private.h"

static double
read_clock (GameWriter *self, GameNode *node)
{
  /* A hook may have changed its pace since the save began. */
  if (game_node_is (node, GAME_NODE_TICKLESS))
    return game_clock_read_at (node, MAX (self->now, node->extras->clock.since));

  return game_clock_read (node);
}

GameSavedFlags
game_writer_put_clock (GameWriter *self, GameNode *node)
{
  double elapsed = read_clock (self, node);

  if (self->is_outline || (node->ticks == 0 && elapsed == 0))
    return 0;

  /* One that has overflowed is saved as it reads. */
  game_output_put (&self->output, "tdd", node->ticks, elapsed,
                   game_is_time (node->elapsed) ? node->elapsed_error : 0);
  return GAME_SAVED_HAS_CLOCK;
}

/* In whole nanoseconds, so that the way there makes no difference. */
static double
get_time_left (GameWriter *self, GameNode *node, const GameDeadline *deadline)
{
  double left = MAX (deadline->seconds - read_clock (self, node), 0) * GAME_NANOSECONDS;

  /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative */
  return left < 0x1p53 ? (double) (gint64) (left + 0.5) : left;
}

/* A clock that went on from its reading alone would round differently, and overdue timers would lose
 * their order. Each moment is stored as its age, and the present stretch as if it ended now. */
static void
write_stretches (GameWriter *self, GameNode *node)
{
  const GameClock *clock = &node->extras->clock;
  g_autoptr (GArray) stretches = NULL;

  if (!(clock->pace > 0 && clock->since < self->now) &&
      !(game_timers_peek (node) &&
        game_deadline_is_due (game_timers_peek (node), read_clock (self, node))))
    return;

  /* It makes no difference when a clock stopped, unless a timer fell due then. */
  stretches = game_schedule_list_stretches (self->schedule, node);
  if (clock->pace == 0 && !clock->place)
    g_array_index (stretches, GameStretch, stretches->len - 1).since = self->now;
  if (self->now - g_array_index (stretches, GameStretch, 0).since >= GAME_MAX_AGE)
    return;

  for (guint i = 0; i < stretches->len; i++)
    {
      const GameStretch *stretch = &g_array_index (stretches, GameStretch, i);

      game_output_put_note (
          &self->output, GAME_NOTE_STRETCH, self->now - MIN (stretch->since, self->now),
          self->now - MIN (stretch->until, self->now), stretch->elapsed, stretch->pace);
    }
}

/* How far the root is from its next tick. */
static void
write_beat (GameWriter *self, GameNode *root)
{
  gint64 last_tick = self->schedule ? game_schedule_get_beat (self->schedule) : GAME_NEVER;
  double owed = game_node_is_engine (root) && !self->schedule
                    ? game_engine_get_driver (state_of (root))->pacer.owed
                    : 0;

  if (last_tick <= self->now && self->now - last_tick < GAME_MAX_AGE)
    game_output_put_note (&self->output, GAME_NOTE_LAST_TICK, self->now - last_tick);
  if (owed != 0 && game_is_time (owed + GAME_TIME_EPSILON))
    game_output_put_note (&self->output, GAME_NOTE_OWED, owed);
}

static double
count_fired (const GameTransition *transition)
{
  return transition->trigger == GAME_TRIGGER_WHEN ? game_when_has_fired (transition)
                                                  : game_timers_count_fired (transition);
}

static GameSavedTrigger
get_trigger (const GameTransition *transition)
{
  if (transition->trigger == GAME_TRIGGER_WHEN)
    return GAME_SAVED_WHEN;

  return transition->repeats ? GAME_SAVED_REPEATING_TIMEOUT : GAME_SAVED_TIMEOUT;
}

/* Whether a restore would do right by it if it took it for a new one. */
static gboolean
is_as_new (GameTransition *transition)
{
  return count_fired (transition) == 0 &&
         game_transition_get_length (transition) == transition->deadline.seconds &&
         (get_trigger (transition) == GAME_SAVED_TIMEOUT || !game_timers_get_deadline (transition));
}

/* All or none, since each is known by its order among the others too. */
static void
write_transitions (GameWriter *self, GameNode *node)
{
  gboolean any = FALSE;

  GAME_FOR_EACH_TRANSITION (t, node)
    any = any || (game_transition_has_duration (t) && !is_as_new (t));

  if (any)
    GAME_FOR_EACH_TRANSITION (t, node)
      if (game_transition_has_duration (t))
        {
          game_append_way (g_string_truncate (self->way, 0), node, t->target);
          game_output_put_note (&self->output, GAME_NOTE_TRANSITION, get_trigger (t),
                                self->way->str, game_transition_get_length (t), t->deadline.seconds,
                                count_fired (t));
        }
}

static void
outline_transitions (GameWriter *self, GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (game_transition_has_duration (t))
      {
        const GameDeadline *deadline = game_timers_get_deadline (t);

        game_output_put (&self->output, "ydd",
                         t->trigger == GAME_TRIGGER_WHEN && count_fired (t) > 0,
                         t->deadline.seconds, deadline ? get_time_left (self, node, deadline) : -1);
      }
}

static GameSavedTimerKind
get_kind (GameNode *node, const GameTimer *timer)
{
  switch (timer->kind)
    {
    case GAME_TIMER_LATER:
      return GAME_SAVED_LATER;
    case GAME_TIMER_EVERY:
      return GAME_SAVED_EVERY;
    case GAME_TIMER_BUFFERED:
      return GAME_SAVED_BUFFERED;
    case GAME_TIMER_WHEN:
      return GAME_SAVED_WHEN_WAIT;
    default:
      return game_node_get_saved_wait (node);
    }
}

static void
outline_timers (GameWriter *self, GameNode *node)
{
  g_autoptr (GPtrArray) timers = game_timers_list (node);

  for (guint i = 0; i < timers->len; i++)
    {
      const GameTimer *timer = timers->pdata[i];

      game_output_put (&self->output, "yyddsv", GAME_NOTE_TIMER, get_kind (node, timer),
                       get_time_left (self, node, &timer->deadline), timer->period,
                       game_text_get (&timer->event), timer->data);
    }
}

static gboolean
is_older (const GameDeadline *a, const GameDeadline *b)
{
  return (int) (a->serial - b->serial) < 0;
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return is_older (&(*(GameTimer *const *) a)->deadline, &(*(GameTimer *const *) b)->deadline) ? -1
                                                                                               : 1;
}

/* In place of an id, the wait of a “when” has the rank of its transition among those. */
static guint
get_id (const GameTimer *timer, GHashTable **ranks)
{
  if (timer->kind != GAME_TIMER_WHEN)
    return timer->id;

  if (!*ranks)
    {
      *ranks = g_hash_table_new (NULL, NULL);
      GAME_FOR_EACH_TRANSITION (t, timer->timeout->source)
        if (t->trigger == GAME_TRIGGER_WHEN)
          g_hash_table_insert (*ranks, t, GUINT_TO_POINTER (g_hash_table_size (*ranks)));
    }

  return GPOINTER_TO_UINT (g_hash_table_lookup (*ranks, timer->timeout));
}

static void
write_timer (GameWriter *self, GameNode *node, const GameTimer *timer, guint n_older,
             GHashTable **ranks)
{
  game_output_put_note (&self->output, GAME_NOTE_TIMER, get_kind (node, timer),
                        get_id (timer, ranks), n_older, timer->deadline.seconds, timer->start,
                        timer->period, timer->n_periods, game_text_get (&timer->event),
                        timer->data);
}

/* Oldest first, each with its place among the timeouts, since age settles ties. */
static void
write_timers (GameWriter *self, GameNode *node)
{
  g_autoptr (GPtrArray) list = game_timers_list (node);
  g_autoptr (GHashTable) ranks = NULL;
  GameTimer **timers;
  guint n_timeouts = 0;
  guint i = 0;

  g_ptr_array_sort (list, compare_ages);
  timers = (GameTimer **) list->pdata;

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT)
      {
        for (; i < list->len && is_older (&timers[i]->deadline, &t->deadline); i++)
          write_timer (self, node, timers[i], n_timeouts, &ranks);
        n_timeouts++;
      }

  for (; i < list->len; i++)
    write_timer (self, node, timers[i], n_timeouts, &ranks);
}

static void
write_duration (GameWriter *self, GameNode *node)
{
  double duration = game_delay_get_duration (state_of (node));

  if (duration != game_get_built_duration (state_of (node), duration))
    game_output_put_note (&self->output, GAME_NOTE_DURATION, duration);
}

void
game_writer_put_time_notes (GameWriter *self, GameNode *node)
{
  if (node->sort == GAME_SORT_DELAY)
    write_duration (self, node);
  if (game_node_is (node, GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_WHENS))
    (self->is_outline ? outline_transitions : write_transitions) (self, node);
  if (game_node_is (node, GAME_NODE_HAS_TIMERS | GAME_NODE_HAS_BUFFERED))
    (self->is_outline ? outline_timers : write_timers) (self, node);
  if (self->is_outline)
    return;

  if (node->extras && node->extras->last_timer_id)
    game_output_put_note (&self->output, GAME_NOTE_LAST_ID, node->extras->last_timer_id);
  if (node->extras && game_node_is (node, GAME_NODE_TICKLESS))
    write_stretches (self, node);
  if (node->extras && game_node_is (node, GAME_NODE_TICKLESS) && node->extras->clock.has_run &&
      node->extras->clock.ticked < read_clock (self, node))
    game_output_put_note (&self->output, GAME_NOTE_TICKED, node->extras->clock.ticked);
  if (!node->parent && game_node_is (node, GAME_NODE_ACTIVE))
    write_beat (self, node);
}
