/* A state's timeouts, and the order in which they and its timers fire.
 *
 * Most states have a timeout or two, and a list of their own would outweigh the state. So a timeout
 * is found by a search of the transitions, and bears its own mark of being spent. It has a timer
 * only while it repeats, or if the search would be long. */

#include "game-timer-private.h"

/* Among more transitions than this, a state's timeouts are sorted and not searched for. */
#define MAX_SEARCHED 16

/* How often a periodic timer may come in one tick. */
#define MAX_PERIODS 10000

static GameTimer
timer_for_timeout (GameTransition *t)
{
  return (GameTimer){ t->deadline, GAME_TIMER_TIMEOUT, .timeout = t };
}

static double
get_period (const GameTransition *t)
{
  return t->repeats && !t->target ? MAX (t->deadline.seconds, GAME_MIN_PERIOD) : 0;
}

static double
count_periods (double seconds, double period)
{
  return (double) (gint64) CLAMP (seconds / period, 0, 0x1p53);
}

/* Spends a timeout that has no timer. If it repeats, it gets one for the multiple @n_periods. */
static GameTimer *
spend (GameTransition *t, double n_periods)
{
  GameTimer timer = timer_for_timeout (t);

  t->phase = GAME_TIMEOUT_SPENT;
  timer.period = get_period (t);
  timer.n_periods = n_periods;
  timer.deadline.seconds = MIN (n_periods * timer.period, G_MAXDOUBLE);

  return timer.period > 0 ? game_timers_insert (t->source, &timer) : NULL;
}

static void
sort_in (GameTransition *t)
{
  GameTimer timer = timer_for_timeout (t);

  if (game_transition_is_pending (t) && game_node_is (t->source, GAME_NODE_TIMEOUTS_SORTED))
    game_timers_insert (t->source, &timer);
  else if (game_transition_is_pending (t))
    game_trial_expect (t->source, t->deadline.seconds);
}

/* For any transition that has just been attached. */
void
game_timers_note_timeout (GameTransition *transition)
{
  sort_in (transition);
  game_schedule_update (transition->source);
}

/* For any transition that is about to be detached. The caller sees to the schedule. */
void
game_timers_forget_timeout (GameTransition *transition)
{
  game_timers_erase (transition->source, game_timers_find_for (transition));
}

/* One that has fired does not fire again before its next multiple. One that has not, and is
 * overdue, fires once however many of them have passed. */
static void
retime_timeout (GameTransition *t)
{
  double horizon = game_clock_get_horizon (game_clock_read (t->source));
  double n_ended = get_period (t) > 0 ? count_periods (horizon, get_period (t)) : 0;

  game_timers_forget_timeout (t);

  if (t->phase == GAME_TIMEOUT_SPENT)
    {
      spend (t, n_ended + 1);
    }
  else if (n_ended > 1)
    {
      spend (t, n_ended);
    }
  else
    {
      t->phase = GAME_TIMEOUT_PENDING;
      sort_in (t);
    }
}

static void
retime (GameTransition *t)
{
  const GameTimer *timer;

  if (!t->source || !game_node_is (t->source, GAME_NODE_ACTIVE))
    return;

  timer = game_timers_find_for (t);
  if (t->trigger == GAME_TRIGGER_TIMEOUT)
    retime_timeout (t);
  else if (timer)
    game_timers_move (t->source, (GameTimer *) timer, timer->start + t->deadline.seconds);

  game_schedule_update (t->source);
}

/* Of a timeout or a “when” transition. It applies at once to a wait that is under way. */
void
game_timers_set_duration (GameTransition *transition, double seconds)
{
  transition->deadline.seconds = seconds;
  retime (transition);
}

void
game_timers_set_repeats (GameTransition *transition, gboolean repeats)
{
  transition->repeats = repeats != FALSE;
  retime (transition);
}

/* When any transition is next due on its source's clock, or NULL if it is not counting. */
const GameDeadline *
game_timers_get_deadline (const GameTransition *transition)
{
  const GameTimer *timer;

  if (!transition->source || !game_node_is (transition->source, GAME_NODE_ACTIVE))
    return NULL;
  if (game_transition_is_pending (transition))
    return &transition->deadline;

  timer = game_timers_find_for (transition);
  return timer ? &timer->deadline : NULL;
}

/* How many multiples of its duration it has done with in this activation: 0 or 1, unless it
 * repeats. */
double
game_timers_count_fired (const GameTransition *timeout)
{
  const GameTimer *timer;

  if (timeout->phase != GAME_TIMEOUT_SPENT)
    return 0;

  timer = game_timers_find_for (timeout);
  return timer ? timer->n_periods - 1 : 1;
}

/* Gives a timeout of an active state such a count. */
void
game_timers_set_fired (GameTransition *timeout, double n_times)
{
  game_timers_forget_timeout (timeout);
  timeout->phase = GAME_TIMEOUT_PENDING;
  if (n_times > 0)
    spend (timeout, n_times + 1);
  else
    sort_in (timeout);
  game_schedule_update (timeout->source);
}

/* At the end of an activation. */
void
game_timers_end (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_HAS_TIMERS | GAME_NODE_HAS_BUFFERED))
    game_timers_erase_all (node);

  node->flags &= ~GAME_NODE_TIMEOUTS_SORTED;
  if (game_node_is (node, GAME_NODE_HAS_TIMEOUTS))
    GAME_FOR_EACH_TRANSITION (transition, node)
      if (transition->trigger == GAME_TRIGGER_TIMEOUT)
        transition->phase = GAME_TIMEOUT_PENDING;
}

/* Whether the state has timeouts that only a search of its transitions finds. */
static gboolean
must_search (GameNode *node)
{
  return (node->flags & (GAME_NODE_HAS_TIMEOUTS | GAME_NODE_TIMEOUTS_SORTED)) ==
         GAME_NODE_HAS_TIMEOUTS;
}

static void
sort_timeouts_if_many (GameNode *node)
{
  guint n_transitions = 0;

  if (must_search (node))
    GAME_FOR_EACH_TRANSITION (t, node)
      n_transitions++;
  if (n_transitions <= MAX_SEARCHED)
    return;

  node->flags |= GAME_NODE_TIMEOUTS_SORTED;
  GAME_FOR_EACH_TRANSITION (t, node)
    sort_in (t);
}

/* In a tick only marked timers fire, so one that is set while they do waits for the next. Returns
 * whether any is marked. */
gboolean
game_timers_mark_due (GameNode *node)
{
  gboolean any = FALSE;

  sort_timeouts_if_many (node);

  for (GTreeNode *entry = game_timers_get_first (node); entry; entry = g_tree_node_next (entry))
    {
      GameTimer *timer = g_tree_node_value (entry);

      if (!game_deadline_is_due (&timer->deadline, node->elapsed))
        break;
      timer->allowance = MAX_PERIODS;
      any = TRUE;
    }

  if (must_search (node))
    GAME_FOR_EACH_TRANSITION (t, node)
      if (game_transition_is_pending (t) && game_deadline_is_due (&t->deadline, node->elapsed))
        {
          t->phase = GAME_TIMEOUT_DUE;
          any = TRUE;
        }

  return any;
}

/* Finds the earliest timer, or the earliest marked one. It is in @timeout if that is not NULL. */
static const GameDeadline *
find_first (GameNode *node, gboolean marked, GameTimer **timer, GameTransition **timeout)
{
  const GameDeadline *first = NULL;

  *timer = NULL;
  *timeout = NULL;

  for (GTreeNode *entry = game_timers_get_first (node); entry && !first;
       entry = g_tree_node_next (entry))
    {
      *timer = g_tree_node_value (entry);
      if (marked && !game_deadline_is_due (&(*timer)->deadline, node->elapsed))
        break;
      if (!marked || (*timer)->allowance > 0)
        first = &(*timer)->deadline;
    }

  if (must_search (node))
    GAME_FOR_EACH_TRANSITION (t, node)
      if (game_transition_is_pending (t) && (!marked || t->phase == GAME_TIMEOUT_DUE) &&
          (!first || game_deadline_compare (&t->deadline, first) < 0))
        {
          first = &t->deadline;
          *timeout = t;
        }

  return first;
}

/* Moves a periodic timer on by one period or, if it has used up its allowance, past all that have
 * ended. */
static void
rearm (GameNode *node, GameTimer *timer)
{
  double earliest = 0;

  timer->n_periods++;
  if (timer->allowance <= 1)
    {
      double horizon = game_clock_get_horizon (game_clock_read (node));
      double n_ended = count_periods (horizon - timer->start, timer->period);

      timer->n_periods = MAX (timer->n_periods, n_ended + 1);

      /* On a clock that has lost the precision for such periods, it must still move on. */
      earliest = game_clock_get_horizon (horizon) - GAME_TIME_EPSILON;
    }
  timer->allowance -= timer->allowance > 0;
  game_timers_move (node, timer, MAX (timer->start + timer->n_periods * timer->period, earliest));
}

static gboolean
take (GameNode *node, gboolean marked, GameTimer *taken)
{
  GameTransition *timeout;
  GameTimer *timer;

  if (!find_first (node, marked, &timer, &timeout))
    return FALSE;

  if (timeout)
    *taken = timer_for_timeout (timeout);
  else
    game_timer_copy (taken, timer);

  if (taken->period == 0)
    {
      game_timers_erase (node, timeout ? NULL : timer);
      timer = taken->kind == GAME_TIMER_TIMEOUT ? spend (taken->timeout, 1) : NULL;
      if (timer && marked)
        timer->allowance = MAX_PERIODS;
    }
  if (timer)
    rearm (node, timer);

  game_schedule_update (node);
  return TRUE;
}

/* Spends the earliest marked timer, and gives a copy of it for the caller to clear. */
gboolean
game_timers_take_marked (GameNode *node, GameTimer *taken)
{
  return take (node, TRUE, taken);
}

/* The deadline of the next timer, or NULL. */
const GameDeadline *
game_timers_peek (GameNode *node)
{
  GameTransition *timeout;
  GameTimer *timer;

  sort_timeouts_if_many (node);

  return find_first (node, FALSE, &timer, &timeout);
}

/* Spends that timer, due or not, and gives a copy of it for the caller to clear. */
void
game_timers_take_next (GameNode *node, GameTimer *taken)
{
  take (node, FALSE, taken);
}
