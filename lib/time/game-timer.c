/* The timers of one state, and the order in which they fire. */

#include "game-timer-private.h"

/* Among more transitions than this, a state's timeouts are sorted and not searched for. */
#define MAX_SEARCHED 16

/* How often a periodic event may come in one tick. */
#define MAX_PERIODS 10000

typedef struct _GameTimers
{
  GTree *by_deadline; /* all but the buffered ones */
  GQueue buffered;    /* oldest first */
  GHashTable *by_id;
} GameTimers;

/* Counts pairs of ids. */
static guint last_id;

guint
game_next_timer_id (void)
{
  guint id;

  do
    id = ((guint) g_atomic_int_add (&last_id, 1) + 1) * 2;
  while (id == 0);

  return id;
}

guint
game_next_link_id (void)
{
  return game_next_timer_id () + 1;
}

/* Makes later ids higher than @id. */
void
game_reserve_timer_id (guint id)
{
  guint last;

  do
    last = g_atomic_int_get (&last_id);
  while (last < id / 2 && !g_atomic_int_compare_and_exchange (&last_id, last, id / 2));
}

GameDeadline
game_deadline_new (double seconds)
{
  static guint last_serial;

  return (GameDeadline){ MIN (seconds, G_MAXDOUBLE), g_atomic_int_add (&last_serial, 1) };
}

/* To the nanosecond, so that 0.1 + 0.2 ties with 0.3. Past 2^53 a double is that coarse anyway. */
static double
round_time (double seconds)
{
  double nanoseconds = seconds * 1e9;

  /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative */
  return nanoseconds < 0x1p53 ? (double) (gint64) (nanoseconds + 0.5) : nanoseconds;
}

static int
compare_deadlines (gconstpointer first, gconstpointer second)
{
  const GameDeadline *a = first;
  const GameDeadline *b = second;
  double a_time = round_time (a->seconds);
  double b_time = round_time (b->seconds);

  if (a_time != b_time)
    return a_time < b_time ? -1 : 1;

  /* The difference keeps the order when serials wrap round. */
  return (int) (a->serial - b->serial);
}

/* The latest deadline that is due. The margin grows with the clock, whose last digit is worth more
 * than a nanosecond after months. */
double
game_clock_get_horizon (double elapsed)
{
  return elapsed * (1 + 4 * DBL_EPSILON) + GAME_TIME_EPSILON;
}

gboolean
game_deadline_is_due (const GameDeadline *self, double elapsed)
{
  return self->seconds <= game_clock_get_horizon (elapsed);
}

/* @self need not be initialized. */
void
game_timer_copy (GameTimer *self, const GameTimer *other)
{
  *self = *other;
  memset (&self->event, 0, sizeof self->event);
  game_text_set (&self->event, game_text_get (&other->event));
  if (self->data)
    g_variant_ref (self->data);
}

void
game_timer_clear (GameTimer *self)
{
  game_text_clear (&self->event);
  g_clear_pointer (&self->data, g_variant_unref);
}

static GameTimers *
ensure_timers (GameNode *node)
{
  GameExtras *extras = game_node_ensure_extras (node);

  if (!extras->timers)
    {
      extras->timers = g_new0 (GameTimers, 1);
      extras->timers->by_deadline = g_tree_new (compare_deadlines);
      extras->timers->by_id = g_hash_table_new (NULL, NULL);
    }

  return extras->timers;
}

void
game_timers_free (GameTimers *self)
{
  g_assert (g_tree_nnodes (self->by_deadline) == 0 && self->buffered.length == 0);

  g_tree_unref (self->by_deadline);
  g_hash_table_unref (self->by_id);
  g_free (self);
}

static GTreeNode *
first_entry (GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_TIMERS)
             ? g_tree_node_first (node->extras->timers->by_deadline)
             : NULL;
}

static GList *
first_buffered (GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_BUFFERED) ? node->extras->timers->buffered.head : NULL;
}

static void
update_flags (GameNode *node)
{
  GameTimers *timers = node->extras->timers;

  game_node_set_flag (node, GAME_NODE_HAS_TIMERS, g_tree_nnodes (timers->by_deadline) > 0);
  game_node_set_flag (node, GAME_NODE_HAS_BUFFERED, timers->buffered.length > 0);
}

/* Adds a copy. The state must be active. */
void
game_timers_add (GameNode *node, const GameTimer *timer)
{
  GameTimers *timers = ensure_timers (node);
  GameTimer *copy = g_new (GameTimer, 1);

  game_timer_copy (copy, timer);

  if (copy->kind == GAME_TIMER_BUFFERED)
    g_queue_push_tail (&timers->buffered, copy);
  else
    g_tree_insert (timers->by_deadline, &copy->deadline, copy);
  if (copy->id)
    g_hash_table_insert (timers->by_id, GUINT_TO_POINTER (copy->id), copy);

  update_flags (node);
}

void
game_timers_remove (GameNode *node, const GameTimer *timer)
{
  GameTimers *timers = node->extras->timers;

  if (timer->kind == GAME_TIMER_BUFFERED)
    g_queue_remove (&timers->buffered, timer);
  else
    g_tree_remove (timers->by_deadline, &timer->deadline);
  g_hash_table_remove (timers->by_id, GUINT_TO_POINTER (timer->id));
  update_flags (node);

  game_timer_clear ((GameTimer *) timer);
  g_free ((GameTimer *) timer);
}

const GameTimer *
game_timers_find (GameNode *node, guint id)
{
  if (!game_node_is (node, GAME_NODE_HAS_TIMERS | GAME_NODE_HAS_BUFFERED))
    return NULL;

  return g_hash_table_lookup (node->extras->timers->by_id, GUINT_TO_POINTER (id));
}

const GameTimer *
game_timers_find_buffered (GameNode *node, const char *event)
{
  for (GList *l = first_buffered (node); l; l = l->next)
    if (g_str_equal (game_text_get (&((GameTimer *) l->data)->event), event))
      return l->data;

  return NULL;
}

/* All but timeouts, borrowed: the earliest first, and then the buffered ones, oldest first. */
GPtrArray *
game_timers_list (GameNode *node)
{
  GPtrArray *list = g_ptr_array_new ();

  for (GTreeNode *entry = first_entry (node); entry; entry = g_tree_node_next (entry))
    if (((GameTimer *) g_tree_node_value (entry))->kind != GAME_TIMER_TIMEOUT)
      g_ptr_array_add (list, g_tree_node_value (entry));
  for (GList *l = first_buffered (node); l; l = l->next)
    g_ptr_array_add (list, l->data);

  return list;
}

void
game_timers_list_buffered_ids (GameNode *node, GPtrArray *ids)
{
  for (GList *l = first_buffered (node); l; l = l->next)
    g_ptr_array_add (ids, GUINT_TO_POINTER (((GameTimer *) l->data)->id));
}

static GameTimer
timer_for_timeout (GameTransition *t)
{
  return (GameTimer){ t->deadline, GAME_TIMER_TIMEOUT, .timeout = t };
}

/* For any transition that has just been attached. */
void
game_timers_note_timeout (GameTransition *transition)
{
  GameTimer timer = timer_for_timeout (transition);

  if (game_transition_is_pending (transition) &&
      game_node_is (transition->source, GAME_NODE_TIMEOUTS_SORTED))
    game_timers_add (transition->source, &timer);
}

/* For any transition that is about to be detached. */
void
game_timers_forget_timeout (GameTransition *transition)
{
  GameNode *node = transition->source;

  if (game_transition_is_pending (transition) && game_node_is (node, GAME_NODE_TIMEOUTS_SORTED))
    game_timers_remove (node,
                        g_tree_lookup (node->extras->timers->by_deadline, &transition->deadline));
}

/* At the end of an activation. */
void
game_timers_end (GameNode *node)
{
  while (first_entry (node))
    game_timers_remove (node, g_tree_node_value (first_entry (node)));
  while (first_buffered (node))
    game_timers_remove (node, first_buffered (node)->data);

  node->flags &= ~GAME_NODE_TIMEOUTS_SORTED;
  if (game_node_is (node, GAME_NODE_HAS_TIMEOUTS))
    GAME_FOR_EACH_TRANSITION (transition, node)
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
    game_timers_note_timeout (t);
}

/* In a tick only marked timers fire, so one that is set while they do waits for the next. Returns
 * whether any is marked. */
gboolean
game_timers_mark_due (GameNode *node)
{
  gboolean any = FALSE;

  sort_timeouts_if_many (node);

  for (GTreeNode *entry = first_entry (node); entry; entry = g_tree_node_next (entry))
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

  for (GTreeNode *entry = first_entry (node); entry && !first; entry = g_tree_node_next (entry))
    {
      *timer = g_tree_node_value (entry);
      if (marked && !game_deadline_is_due (&(*timer)->deadline, node->elapsed))
        break;
      if (!marked || (*timer)->allowance > 0)
        first = &(*timer)->deadline;
    }

  if (must_search (node))
    GAME_FOR_EACH_TRANSITION (t, node)
      if ((marked ? t->phase == GAME_TIMEOUT_DUE : game_transition_is_pending (t)) &&
          (!first || compare_deadlines (&t->deadline, first) < 0))
        {
          first = &t->deadline;
          *timeout = t;
        }

  return first;
}

/* Moves a periodic event on by one period or, if it has used up its allowance, past all that have
 * ended. */
static void
rearm (GameNode *node, GameTimer *timer)
{
  GTree *by_deadline = node->extras->timers->by_deadline;
  double earliest = 0;

  g_tree_remove (by_deadline, &timer->deadline);

  timer->n_periods++;
  if (timer->allowance <= 1)
    {
      double horizon = game_clock_get_horizon (game_clock_read (node));
      double n_ended = (horizon - timer->start) / timer->period;

      timer->n_periods = MAX (timer->n_periods, (double) (gint64) CLAMP (n_ended, 0, 0x1p53) + 1);

      /* On a clock that has lost the precision for such periods, it must still move on. */
      earliest = game_clock_get_horizon (horizon) - GAME_TIME_EPSILON;
    }
  timer->allowance -= timer->allowance > 0;
  timer->deadline.seconds = MAX (timer->start + timer->n_periods * timer->period, earliest);

  g_tree_insert (by_deadline, &timer->deadline, timer);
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

  if (taken->kind == GAME_TIMER_EVERY)
    rearm (node, timer);
  else if (!timeout)
    game_timers_remove (node, timer);
  if (taken->timeout)
    taken->timeout->phase = GAME_TIMEOUT_SPENT;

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
