#include "game-timer-private.h"

/* Among more transitions than this, a state's timeouts are sorted and not searched for. */
#define MAX_SEARCHED 16

/* A state's delayed events. */
typedef struct _GameDelays
{
  GTree *by_deadline;
  GTree *by_id;
} GameDelays;

/* Never 0, so that it can serve as the id of a send. */
guint
game_next_serial (void)
{
  static guint last;
  guint serial;

  do
    serial = (guint) g_atomic_int_add (&last, 1) + 1;
  while (serial == 0);

  return serial;
}

GameDeadline
game_deadline_new (double seconds)
{
  return (GameDeadline){ seconds, game_next_serial () };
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

/* The margin grows with the clock, whose last digit is worth more than a nanosecond after months. */
static gboolean
is_due (GameNode *node, const GameDeadline *deadline)
{
  return deadline->seconds <= node->elapsed * (1 + 4 * DBL_EPSILON) + GAME_TIME_EPSILON;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) -
         (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

static GameDelays *
delays_new (void)
{
  GameDelays *self = g_new (GameDelays, 1);

  self->by_deadline = g_tree_new (compare_deadlines);
  self->by_id = g_tree_new (compare_ids);

  return self;
}

void
game_delays_free (GameDelays *self)
{
  g_tree_unref (self->by_deadline);
  g_tree_unref (self->by_id);
  g_free (self);
}

void
game_delayed_free (GameDelayed *self)
{
  game_text_clear (&self->event);
  g_clear_pointer (&self->data, g_variant_unref);
  g_free (self);
}

static GTreeNode *
first_delayed (GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_DELAYED)
             ? g_tree_node_first (node->extras->delays->by_deadline)
             : NULL;
}

static GameDelayed *
take_delayed (GameNode *node, GameDelayed *delayed)
{
  GameDelays *delays = node->extras->delays;

  g_tree_remove (delays->by_deadline, &delayed->deadline);
  g_tree_remove (delays->by_id, GUINT_TO_POINTER (delayed->deadline.serial));
  game_node_set_flag (node, GAME_NODE_HAS_DELAYED, g_tree_nnodes (delays->by_id) > 0);

  return delayed;
}

static void
insert_delayed (GameNode *node, GameDelayed *delayed)
{
  GameExtras *extras = game_node_ensure_extras (node);

  if (!extras->delays)
    extras->delays = delays_new ();
  g_tree_insert (extras->delays->by_deadline, &delayed->deadline, delayed);
  g_tree_insert (extras->delays->by_id, GUINT_TO_POINTER (delayed->deadline.serial), delayed);
  node->flags |= GAME_NODE_HAS_DELAYED;
}

guint
game_timers_add (GameNode *node, double delay, const char *event, GVariant *data)
{
  GameDelayed *delayed = g_new0 (GameDelayed, 1);

  delayed->deadline = game_deadline_new (node->elapsed + delay);
  delayed->data = data ? g_variant_ref (data) : NULL;
  game_text_set (&delayed->event, event);
  insert_delayed (node, delayed);

  return delayed->deadline.serial;
}

static gboolean
is_sorted_timeout (const GameTransition *t)
{
  return t->trigger == GAME_TRIGGER_TIMEOUT && t->phase != GAME_TIMEOUT_SPENT &&
         game_node_is (t->source, GAME_NODE_TIMEOUTS_SORTED);
}

/* For any transition that has just been attached. */
void
game_timers_note_timeout (GameTransition *transition)
{
  GameDelayed delayed = { .deadline = transition->deadline, .timeout = transition };

  if (is_sorted_timeout (transition))
    insert_delayed (transition->source, g_memdup2 (&delayed, sizeof delayed));
}

/* For any transition that is about to be detached. */
void
game_timers_forget_timeout (GameTransition *transition)
{
  GameNode *node = transition->source;

  if (is_sorted_timeout (transition))
    game_delayed_free (take_delayed (
        node, g_tree_lookup (node->extras->delays->by_deadline, &transition->deadline)));
}

/* Whether the state has timeouts that only a search of its transitions finds. */
static gboolean
must_search (GameNode *node)
{
  guint n_transitions = 0;

  if ((node->flags & (GAME_NODE_HAS_TIMEOUTS | GAME_NODE_TIMEOUTS_SORTED)) !=
      GAME_NODE_HAS_TIMEOUTS)
    return FALSE;

  GAME_FOR_EACH_TRANSITION (t, node)
    n_transitions++;
  if (n_transitions <= MAX_SEARCHED)
    return TRUE;

  node->flags |= GAME_NODE_TIMEOUTS_SORTED;
  GAME_FOR_EACH_TRANSITION (t, node)
    game_timers_note_timeout (t);

  return FALSE;
}

gboolean
game_timers_cancel (GameNode *node, guint id)
{
  GameDelayed *delayed = NULL;

  if (game_node_is (node, GAME_NODE_HAS_DELAYED))
    delayed = g_tree_lookup (node->extras->delays->by_id, GUINT_TO_POINTER (id));
  if (!delayed || delayed->timeout)
    return FALSE;

  game_delayed_free (take_delayed (node, delayed));
  return TRUE;
}

/* At the end of an activation. */
void
game_timers_end (GameNode *node)
{
  for (GTreeNode *entry; (entry = first_delayed (node));)
    game_delayed_free (take_delayed (node, g_tree_node_value (entry)));

  node->flags &= ~GAME_NODE_TIMEOUTS_SORTED;
  if (game_node_is (node, GAME_NODE_HAS_TIMEOUTS))
    GAME_FOR_EACH_TRANSITION (transition, node)
      transition->phase = GAME_TIMEOUT_PENDING;
}

/* Only marked timers fire, so one that is set while they do waits for the next tick. Returns whether
 * any is marked. */
gboolean
game_timers_mark_due (GameNode *node)
{
  gboolean searches = must_search (node);
  gboolean any = FALSE;

  for (GTreeNode *entry = first_delayed (node); entry; entry = g_tree_node_next (entry))
    {
      GameDelayed *delayed = g_tree_node_value (entry);

      if (!is_due (node, &delayed->deadline))
        break;
      any = delayed->due = TRUE;
    }

  if (searches)
    GAME_FOR_EACH_TRANSITION (t, node)
      if (t->trigger == GAME_TRIGGER_TIMEOUT && t->phase != GAME_TIMEOUT_SPENT &&
          is_due (node, &t->deadline))
        {
          t->phase = GAME_TIMEOUT_DUE;
          any = TRUE;
        }

  return any;
}

static GameDelayed *
first_due_delayed (GameNode *node)
{
  for (GTreeNode *entry = first_delayed (node); entry; entry = g_tree_node_next (entry))
    {
      GameDelayed *delayed = g_tree_node_value (entry);

      if (delayed->due)
        return delayed;
      if (!is_due (node, &delayed->deadline))
        break;
    }

  return NULL;
}

static GameTransition *
first_due_timeout (GameNode *node)
{
  GameTransition *first = NULL;

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->phase == GAME_TIMEOUT_DUE &&
        (!first || compare_deadlines (&t->deadline, &first->deadline) < 0))
      first = t;

  return first;
}

/* Gives the earliest marked timer: a timeout, now spent, or a delayed event, now the caller's. */
gboolean
game_timers_take (GameNode *node, GameTransition **timeout, GameDelayed **delayed)
{
  *timeout = game_node_is (node, GAME_NODE_TIMEOUTS_SORTED) ? NULL : first_due_timeout (node);
  *delayed = first_due_delayed (node);

  if (*timeout &&
      (!*delayed || compare_deadlines (&(*timeout)->deadline, &(*delayed)->deadline) < 0))
    {
      (*timeout)->phase = GAME_TIMEOUT_SPENT;
      *delayed = NULL;
    }
  else if (*delayed)
    {
      take_delayed (node, *delayed);
      *timeout = (*delayed)->timeout;
      if (*timeout)
        {
          (*timeout)->phase = GAME_TIMEOUT_SPENT;
          g_clear_pointer (delayed, game_delayed_free);
        }
    }

  return *timeout || *delayed;
}
