/* A schedule on trial, for a tree of which nobody knows yet whether it will be ticked.
 *
 * If it is, all must be as though no time had passed before its first tick. If it is not, its timers
 * must count from when they were really set. So the clocks are left alone, and a stopwatch runs beside
 * each. The trial ends with the stopwatches thrown away, or with the clocks set by them. Until then no
 * timer fires, so it is enough to know a moment before which none is due. */

#include "tree/game-children-private.h"
#include "game-timer-private.h"

/* A change pays for so many steps of a search, which then spares the loop from waking in vain. */
#define STEPS_PER_CHANGE 16

typedef struct
{
  gint64 since;
  double ahead; /* of the clock, at that moment */
  double pace;
  gboolean is_reached;
  gboolean is_counting;
  double earliest; /* no timer is due at a lower reading */
} Stopwatch;

static gboolean
has_timers (const GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_TIMERS);
}

static Stopwatch *
find_stopwatch (GameNode *node)
{
  GameTree *tree = game_node_peek_tree (node);

  return tree && tree->trial ? g_hash_table_lookup (tree->trial->stopwatches, node) : NULL;
}

static double
get_lag (const Stopwatch *watch, gint64 now)
{
  return MIN (watch->ahead + (double) (now - watch->since) / GAME_NANOSECONDS * watch->pace,
              G_MAXDOUBLE);
}

/* Returns the number of steps that it took. */
static gssize
search_timers (Stopwatch *watch, GameNode *node)
{
  gssize n_steps = 1;

  watch->earliest = G_MAXDOUBLE;

  for (GTreeNode *entry = game_timers_get_first (node); entry;
       entry = g_tree_node_next (entry), n_steps++)
    {
      const GameTimer *timer = g_tree_node_value (entry);

      watch->earliest = MIN (watch->earliest, timer->deadline.seconds + timer->lag);
    }

  if (game_node_is (node, GAME_NODE_HAS_TIMEOUTS))
    GAME_FOR_EACH_TRANSITION (t, node)
      {
        n_steps++;
        if (game_transition_is_pending (t))
          watch->earliest = MIN (watch->earliest, t->deadline.seconds);
      }

  return n_steps;
}

static void
lower_bound (GameSchedule *self, const Stopwatch *watch, const GameNode *node)
{
  GameStretch stretch = { watch->since, GAME_NEVER, node->elapsed + watch->ahead, watch->pace };
  gint64 due = watch->is_counting
                   ? game_stretch_find_moment (&stretch, &(GameDeadline){ watch->earliest })
                   : GAME_NEVER;

  self->not_before = MIN (self->not_before, due);
}

static void
set_counting (GameSchedule *self, Stopwatch *watch, gboolean is_counting)
{
  self->n_counting += is_counting - watch->is_counting;
  watch->is_counting = is_counting;
  self->search_debt -= self->search_debt > 0 ? STEPS_PER_CHANGE : 0;
  if (self->n_counting == 0)
    self->not_before = GAME_NEVER;
}

/* The state must be active. */
static Stopwatch *
update (GameSchedule *self, GameNode *node, gint64 now)
{
  Stopwatch *watch = g_hash_table_lookup (self->stopwatches, node);
  Stopwatch *outer = node->parent ? g_hash_table_lookup (self->stopwatches, node->parent) : NULL;

  if (node->parent && !outer)
    outer = update (self, node->parent, now);

  if (!watch)
    {
      watch = g_new0 (Stopwatch, 1);
      search_timers (watch, node);
      g_hash_table_insert (self->stopwatches, node, watch);
    }

  watch->ahead = get_lag (watch, now);
  watch->since = now;
  watch->is_reached = game_clock_is_reached (node) && (!outer || outer->is_reached);
  watch->pace = watch->is_reached
                    ? MIN ((outer ? outer->pace : 1) * game_clock_get_rate (node), G_MAXDOUBLE)
                    : 0;

  set_counting (self, watch, watch->is_reached && has_timers (node));
  lower_bound (self, watch, node);

  return watch;
}

static void
update_subtree (GameSchedule *self, GameNode *node, gint64 now)
{
  update (self, node, now);
  GAME_FOR_EACH_ACTIVE_CHILD (child, node)
    update_subtree (self, child, now);
}

void
game_trial_begin (GameTree *tree, GameSchedule *schedule)
{
  tree->trial = schedule;
  schedule->stopwatches = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  schedule->not_before = GAME_NEVER;
  schedule->n_counting = 0;
  schedule->search_debt = 0;

  game_trial_update_all (tree->root);
}

/* After any change to a state that is not tickless. A tree's first timer may begin a trial. */
void
game_trial_update (GameNode *node)
{
  GameTree *tree = game_node_peek_tree (node);
  Stopwatch *watch;

  if (!tree)
    return;

  if (game_node_is (node, GAME_NODE_ACTIVE))
    {
      if (tree->trial)
        update (tree->trial, node, game_schedule_get_time (tree->trial));
      else if (tree->on_first_timer && has_timers (node))
        tree->on_first_timer (tree);
    }
  else if ((watch = find_stopwatch (node)))
    {
      set_counting (tree->trial, watch, FALSE);
      g_hash_table_remove (tree->trial->stopwatches, node);
    }
}

void
game_trial_update_all (GameNode *node)
{
  GameSchedule *self =
      game_node_is (node, GAME_NODE_ACTIVE) ? game_node_get_tree (node)->trial : NULL;

  if (self)
    update_subtree (self, node, game_schedule_get_time (self));
}

/* For a state that a restore has put in place, with all inside it, in a tree that has no
 * schedule. */
void
game_trial_note_restored (GameNode *node)
{
  game_trial_update (node);
  GAME_FOR_EACH_ACTIVE_CHILD (child, node)
    game_trial_note_restored (child);
}

/* How far the stopwatch is ahead of the clock, or 0 if there is none. */
double
game_trial_get_lag (GameNode *node)
{
  Stopwatch *watch = find_stopwatch (node);

  return watch ? get_lag (watch, game_schedule_get_time (game_node_get_tree (node)->trial)) : 0;
}

/* A timer will be due at @reading of the stopwatch, or later. An update must follow. */
void
game_trial_expect (GameNode *node, double reading)
{
  Stopwatch *watch = find_stopwatch (node);

  if (watch)
    watch->earliest = MIN (watch->earliest, reading);
}

/* When the first timer is due, or GAME_NEVER. */
gint64
game_trial_find_due (GameSchedule *self)
{
  GHashTableIter iter;
  gpointer node, watch;

  self->not_before = GAME_NEVER;
  self->search_debt = 0;

  g_hash_table_iter_init (&iter, self->stopwatches);
  while (g_hash_table_iter_next (&iter, &node, &watch))
    {
      self->search_debt += search_timers (watch, node);
      lower_bound (self, watch, node);
    }

  return self->not_before;
}

/* That moment, or an earlier one. */
gint64
game_trial_get_bound (GameSchedule *self)
{
  return self->n_counting > 0 && self->search_debt <= 0 ? game_trial_find_due (self)
                                                        : self->not_before;
}

void
game_trial_drop (GameTree *tree)
{
  g_clear_pointer (&tree->trial->stopwatches, g_hash_table_unref);
  tree->trial = NULL;
}

static void
admit_subtree (GameSchedule *self, GHashTable *stopwatches, GameNode *node, gint64 now)
{
  const Stopwatch *watch = g_hash_table_lookup (stopwatches, node);
  double ticked = node->elapsed;

  node->elapsed = MIN (node->elapsed + get_lag (watch, now), G_MAXDOUBLE);
  if (game_node_is (node, GAME_NODE_HAS_TIMERS | GAME_NODE_HAS_BUFFERED))
    game_timers_catch_up (node);
  game_schedule_admit (self, node, now);
  node->extras->clock.ticked = ticked;

  GAME_FOR_EACH_ACTIVE_CHILD (child, node)
    admit_subtree (self, stopwatches, child, now);
}

/* Makes the tree tickless. It must be started, and idle. */
void
game_trial_confirm (GameTree *tree)
{
  GameSchedule *self = tree->trial;
  g_autoptr (GHashTable) stopwatches = g_hash_table_ref (self->stopwatches);

  g_assert (!tree->busy);

  game_trial_drop (tree);
  tree->schedule = self;
  admit_subtree (self, stopwatches, tree->root, game_schedule_get_time (self));
}
