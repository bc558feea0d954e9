/* The timers of one active state. */

#include "game-timer-private.h"

/* Among more timers than this, one is looked up and not searched for. */
#define MAX_SEARCHED 8

typedef struct _GameTimers
{
  GTree *by_deadline;   /* all but the buffered ones */
  GQueue buffered;      /* oldest first */
  GHashTable *by_event; /* the links of those, once there has been one */
  GHashTable *by_key;   /* a set of all, once there have been many */
} GameTimers;

/* A timer is known by its id, or by its transition. The state's own wait has neither. */
static guint
hash_key (gconstpointer data)
{
  const GameTimer *timer = data;

  return timer->id ^ g_direct_hash (timer->timeout);
}

static gboolean
has_same_key (gconstpointer first, gconstpointer second)
{
  const GameTimer *a = first;
  const GameTimer *b = second;

  return a->id == b->id && a->timeout == b->timeout;
}

static GameTimers *
ensure_timers (GameNode *node)
{
  GameExtras *extras = game_node_ensure_extras (node);

  if (!extras->timers)
    {
      extras->timers = g_new0 (GameTimers, 1);
      extras->timers->by_deadline = g_tree_new (game_deadline_compare);
    }

  return extras->timers;
}

void
game_timers_free (GameTimers *self)
{
  g_assert (g_tree_nnodes (self->by_deadline) == 0 && self->buffered.length == 0);

  g_tree_unref (self->by_deadline);
  g_clear_pointer (&self->by_event, g_hash_table_unref);
  g_clear_pointer (&self->by_key, g_hash_table_unref);
  g_free (self);
}

/* The entry of the earliest that is not buffered. Its value is the timer. */
GTreeNode *
game_timers_get_first (GameNode *node)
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

static void
index_if_many (GameNode *node)
{
  GameTimers *timers = node->extras->timers;

  if (g_tree_nnodes (timers->by_deadline) + timers->buffered.length <= MAX_SEARCHED)
    return;

  timers->by_key = g_hash_table_new (hash_key, has_same_key);
  for (GTreeNode *entry = game_timers_get_first (node); entry; entry = g_tree_node_next (entry))
    g_hash_table_add (timers->by_key, g_tree_node_value (entry));
  for (GList *l = first_buffered (node); l; l = l->next)
    g_hash_table_add (timers->by_key, l->data);
}

static void
insert_buffered (GameTimers *self, GameTimer *timer)
{
  if (!self->by_event)
    self->by_event = g_hash_table_new (g_str_hash, g_str_equal);

  g_queue_push_tail (&self->buffered, timer);
  g_hash_table_insert (self->by_event, (char *) game_text_get (&timer->event), self->buffered.tail);
}

/* Gives the copy that the state keeps. A buffered event replaces one of the same name. */
GameTimer *
game_timers_insert (GameNode *node, const GameTimer *timer)
{
  GameTimers *timers = ensure_timers (node);
  GameTimer *copy = g_new (GameTimer, 1);

  game_timer_copy (copy, timer);
  copy->lag = copy->kind == GAME_TIMER_TIMEOUT ? 0 : game_trial_get_lag (node);
  if (copy->id)
    game_node_get_tree (node)->n_timers++;

  if (copy->kind == GAME_TIMER_BUFFERED)
    {
      game_timers_erase (node, game_timers_find_buffered (node, game_text_get (&copy->event)));
      insert_buffered (timers, copy);
    }
  else
    {
      g_tree_insert (timers->by_deadline, &copy->deadline, copy);
      game_trial_expect (node, copy->deadline.seconds + copy->lag);
    }
  update_flags (node);

  if (timers->by_key)
    g_hash_table_add (timers->by_key, copy);
  else
    index_if_many (node);

  return copy;
}

/* @timer may be NULL. */
void
game_timers_erase (GameNode *node, const GameTimer *timer)
{
  GameTimers *timers;
  gpointer link;

  if (!timer)
    return;

  if (timer->id && game_node_peek_tree (node))
    game_node_peek_tree (node)->n_timers--;

  timers = node->extras->timers;
  if (timer->kind != GAME_TIMER_BUFFERED)
    g_tree_remove (timers->by_deadline, &timer->deadline);
  else if (g_hash_table_steal_extended (timers->by_event, game_text_get (&timer->event), NULL,
                                        &link))
    g_queue_delete_link (&timers->buffered, link);
  if (timers->by_key)
    g_hash_table_remove (timers->by_key, timer);
  update_flags (node);

  game_timer_clear ((GameTimer *) timer);
  g_free ((GameTimer *) timer);
}

void
game_timers_erase_all (GameNode *node)
{
  while (game_timers_get_first (node))
    game_timers_erase (node, g_tree_node_value (game_timers_get_first (node)));
  while (first_buffered (node))
    game_timers_erase (node, first_buffered (node)->data);
}

/* Gives one that is not buffered another deadline, at the same age. */
void
game_timers_move (GameNode *node, GameTimer *timer, double seconds)
{
  GTree *by_deadline = node->extras->timers->by_deadline;

  g_tree_remove (by_deadline, &timer->deadline);
  timer->deadline.seconds = MIN (seconds, G_MAXDOUBLE);
  g_tree_insert (by_deadline, &timer->deadline, timer);
  game_trial_expect (node, seconds + timer->lag);
}

/* For a clock that takes its stopwatch's reading. */
void
game_timers_catch_up (GameNode *node)
{
  g_autoptr (GPtrArray) list = game_timers_list (node);

  for (guint i = 0; i < list->len; i++)
    {
      GameTimer *timer = list->pdata[i];
      double lag = timer->lag;

      timer->lag = 0;
      timer->start += timer->period > 0 || timer->kind == GAME_TIMER_WHEN ? lag : 0;
      if (timer->kind == GAME_TIMER_BUFFERED)
        timer->deadline.seconds += lag;
      else
        game_timers_move (node, timer, timer->deadline.seconds + lag);
    }
}

/* Adds a copy. The state must be active. */
void
game_timers_add (GameNode *node, const GameTimer *timer)
{
  game_timers_insert (node, timer);
  game_schedule_update (node);
}

/* Returns whether @timer is not NULL. */
gboolean
game_timers_remove (GameNode *node, const GameTimer *timer)
{
  if (!timer)
    return FALSE;

  game_timers_erase (node, timer);
  game_schedule_update (node);
  return TRUE;
}

static const GameTimer *
find (GameNode *node, guint id, const GameTransition *transition)
{
  GameTimer key = { .id = id, .timeout = (GameTransition *) transition };

  if (!game_node_is (node, GAME_NODE_HAS_TIMERS | GAME_NODE_HAS_BUFFERED))
    return NULL;
  if (node->extras->timers->by_key)
    return g_hash_table_lookup (node->extras->timers->by_key, &key);

  for (GTreeNode *entry = game_timers_get_first (node); entry; entry = g_tree_node_next (entry))
    if (has_same_key (g_tree_node_value (entry), &key))
      return g_tree_node_value (entry);
  for (GList *l = first_buffered (node); l; l = l->next)
    if (has_same_key (l->data, &key))
      return l->data;

  return NULL;
}

const GameTimer *
game_timers_find (GameNode *node, guint id)
{
  return id ? find (node, id, NULL) : NULL;
}

const GameTimer *
game_timers_find_wait (GameNode *node)
{
  return find (node, 0, NULL);
}

/* The transition must have a source. */
const GameTimer *
game_timers_find_for (const GameTransition *transition)
{
  return find (transition->source, 0, transition);
}

const GameTimer *
game_timers_find_buffered (GameNode *node, const char *event)
{
  GList *link =
      first_buffered (node) ? g_hash_table_lookup (node->extras->timers->by_event, event) : NULL;

  return link ? link->data : NULL;
}

/* Wakes the state in so many seconds, and not when it was to wake before. */
void
game_timers_set_wait (GameNode *node, double seconds)
{
  GameTimer timer = { game_deadline_new (game_clock_read (node) + seconds), GAME_TIMER_WAIT };

  game_timers_erase (node, game_timers_find_wait (node));
  game_timers_add (node, &timer);
}

/* Counts the duration of a “when” transition, from the reading @start of its source's clock. */
void
game_timers_set_when (GameTransition *transition, double start)
{
  GameTimer timer = { game_deadline_new (start + transition->deadline.seconds), GAME_TIMER_WHEN,
                      .timeout = transition, .start = start };

  game_timers_erase (transition->source, game_timers_find_for (transition));
  game_timers_add (transition->source, &timer);
}

/* All but timeouts, borrowed: the earliest first, and then the buffered ones, oldest first. */
GPtrArray *
game_timers_list (GameNode *node)
{
  GPtrArray *list = g_ptr_array_new ();

  for (GTreeNode *entry = game_timers_get_first (node); entry; entry = g_tree_node_next (entry))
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
