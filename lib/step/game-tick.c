/* One walk over the running tree. The queue drains after every step of it, so the tree can change
 * under the walk; what it has yet to visit is copied to a stack, and whatever is removed meanwhile
 * stays alive until the tick ends. */

#include "game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"
#include "game-queue-private.h"
#include "time/game-timer-private.h"

#define HAS_TIMERS (GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_TIMERS)
#define IS_UNUSUAL (GAME_NODE_REMOVED | GAME_NODE_HAS_RATE | GAME_NODE_TICKLESS)

static void walk (GameTree *tree, GameNode *node);

static GPtrArray *
ensure_to_visit (GameTree *tree)
{
  if (!tree->to_visit)
    tree->to_visit = g_ptr_array_new ();

  return tree->to_visit;
}

static void
walk_group (GameTree *tree, GameNode *node)
{
  GameChildren *children = children_of (node);
  GPtrArray *to_visit = ensure_to_visit (tree);
  guint start = to_visit->len;
  guint end = start + children->n_slots;

  if (start == end)
    return;

  g_ptr_array_set_size (to_visit, (int) end);
  memcpy (to_visit->pdata + start, children->slots, children->n_slots * sizeof (gpointer));

  for (guint i = start; i < end && game_node_goes_on (node); i++)
    {
      GameNode *child = to_visit->pdata[i];

      if (i + GAME_FAR < end)
        game_prefetch_for_tick (to_visit->pdata[i + GAME_FAR], to_visit->pdata[i + GAME_NEAR]);
      if (child && (!tree->removed || child->parent == node))
        walk (tree, child);
    }

  g_ptr_array_set_size (to_visit, (int) start);
}

static void
poll_transition (GameTree *tree, GameTransition *transition)
{
  GameChange change;

  if (game_plan_try (&change, transition))
    game_change_make (tree, &change);
}

/* @timer has been taken from @node. */
void
game_fire_timer (GameTree *tree, GameNode *node, const GameTimer *timer)
{
  g_assert (game_node_is_running (node));

  if (timer->kind == GAME_TIMER_TIMEOUT)
    poll_transition (tree, timer->timeout);
  else if (timer->kind == GAME_TIMER_WAIT)
    ops_of (node)->wake (tree, node);
  else if (timer->kind == GAME_TIMER_WHEN)
    game_when_fire (tree, timer->timeout);
  else
    game_deliver (tree, node, game_text_get (&timer->event), timer->data);
}

static void
fire_timers (GameTree *tree, GameNode *node)
{
  GameTimer timer;

  if (!game_timers_mark_due (node))
    return;

  while (game_node_goes_on (node) && game_timers_take_marked (node, &timer))
    {
      game_fire_timer (tree, node, &timer);
      game_timer_clear (&timer);
      game_queue_flush (tree);
    }
}

static void
offer_buffered (GameTree *tree, GameNode *node)
{
  GPtrArray *to_visit = ensure_to_visit (tree);
  guint start = to_visit->len;

  game_timers_list_buffered_ids (node, to_visit);

  for (guint i = start; i < to_visit->len && game_node_goes_on (node); i++)
    {
      game_offer_buffered (tree, node, GPOINTER_TO_UINT (to_visit->pdata[i]), TRUE);
      game_queue_flush (tree);
    }

  g_ptr_array_set_size (to_visit, (int) start);
}

static void
poll_conditions (GameTree *tree, GameNode *node)
{
  GPtrArray *to_visit = ensure_to_visit (tree);
  guint start = to_visit->len;

  GAME_FOR_EACH_TRANSITION (transition, node)
    if (transition->trigger == GAME_TRIGGER_CONDITION)
      g_ptr_array_add (to_visit, transition);

  for (guint i = start; i < to_visit->len && game_node_goes_on (node); i++)
    {
      GameTransition *transition = to_visit->pdata[i];

      if (transition->source)
        poll_transition (tree, transition);
      game_queue_flush (tree);
    }

  g_ptr_array_set_size (to_visit, (int) start);
}

/* Out of line, so that the walk through machines and plain states stays light. */
G_GNUC_NO_INLINE static void
finish_walk (GameTree *tree, GameNode *node)
{
  if (game_node_is_group (node) && game_node_goes_on (node))
    walk_group (tree, node);
  if (game_node_is_crowd (node) && game_node_goes_on (node))
    ops_of (node)->tick_agents (tree, node);
  if (game_node_is (node, HAS_TIMERS) && !tree->schedule && game_node_goes_on (node))
    fire_timers (tree, node);
  if (game_node_is (node, GAME_NODE_HAS_BUFFERED) && game_node_goes_on (node))
    offer_buffered (tree, node);
  if (game_node_is (node, GAME_NODE_HAS_CONDITIONS) && game_node_goes_on (node))
    poll_conditions (tree, node);
}

static inline void
begin_walk (GameTree *tree, GameNode *node)
{
  node->last_tick = tree->tick;
  node->ticks++;
  node->flags |= GAME_NODE_WALKING;
  game_calling (tree, node)->run (state_of (node), tree->delta);
  game_queue_flush (tree);
}

static inline void
end_walk (GameTree *tree, GameNode *node)
{
  if (GAME_UNLIKELY (
          game_sort_is_parallel (node->sort) ||
          game_node_is (node, HAS_TIMERS | GAME_NODE_HAS_BUFFERED | GAME_NODE_HAS_CONDITIONS)))
    finish_walk (tree, node);

  node->flags &= ~GAME_NODE_WALKING;
}

/* The walk in full, for a state that is not simply running on its parent's time. */
G_GNUC_NO_INLINE static void
walk_unusual (GameTree *tree, GameNode *node)
{
  double outer_delta = tree->delta;

  /* One that was removed may have run, and then moved to a later parent. */
  if (!game_node_is_running (node) || game_node_is (node, GAME_NODE_IDLE) ||
      (tree->removed && g_hash_table_contains (tree->removed, node)))
    return;

  if (tree->schedule)
    {
      tree->delta = game_clock_take_delta (node);
    }
  else
    {
      tree->delta = MIN (outer_delta * game_clock_get_rate (node), G_MAXDOUBLE);
      game_clock_advance (node, tree->delta);
    }

  begin_walk (tree, node);
  if (node->current && game_node_goes_on (node))
    walk (tree, node->current);
  end_walk (tree, node);

  tree->delta = outer_delta;
}

/* Goes down through nested machines in a loop, which is much cheaper than a call for each. It does
 * not read a leaf's `current`, which is in a cache line that has not been fetched. */
static void
walk (GameTree *tree, GameNode *node)
{
  GameNode *way[8];
  guint depth = 0;

  do
    {
      guint standing =
          node->flags & (GAME_NODE_ACTIVE | GAME_NODE_SUSPENDED | GAME_NODE_IDLE | IS_UNUSUAL);

      if (GAME_UNLIKELY (standing != GAME_NODE_ACTIVE || depth == G_N_ELEMENTS (way)))
        {
          walk_unusual (tree, node);
          break;
        }

      way[depth++] = node;
      game_clock_advance (node, tree->delta);
      begin_walk (tree, node);
    }
  while (game_node_is_machine (node) && game_node_goes_on (node) && (node = node->current));

  while (depth > 0)
    end_walk (tree, way[--depth]);
}

static void
unmark_removed (gpointer node, gpointer marked_here, gpointer unused)
{
  if (marked_here)
    game_node_set_flag (node, GAME_NODE_REMOVED, FALSE);
}

static void
forget_removed (GameTree *tree)
{
  g_autoptr (GHashTable) removed = g_steal_pointer (&tree->removed);

  g_hash_table_foreach (removed, unmark_removed, NULL);
}

/* Returns whether there was such a timer. */
gboolean
game_cancel_timer (GameNode *node, guint id)
{
  return game_timers_remove (node, game_timers_find (node, id));
}

/* Offers a buffered event, if it is still there. With @may_lapse, that may be for the last time. */
void
game_offer_buffered (GameTree *tree, GameNode *node, guint id, gboolean may_lapse)
{
  const GameTimer *buffered = game_timers_find (node, id);
  g_auto (GameTimer) timer = { { 0 } };

  if (!buffered || buffered->kind != GAME_TIMER_BUFFERED)
    return;

  /* Whoever gets the event may replace it, or exit. */
  game_timer_copy (&timer, buffered);

  if (game_deliver (tree, node, game_text_get (&timer.event), timer.data))
    game_cancel_timer (node, id);
  else if (may_lapse && game_deadline_is_due (&timer.deadline, game_clock_read (node)) &&
           game_cancel_timer (node, id))
    game_tree_trace_drop (tree, node, game_offer_verb.name, game_text_get (&timer.event),
                          "nothing took it in time");
}

static void
perform_offer (GameTree *tree, const GameRequest *request)
{
  game_offer_buffered (tree, request->node, request->number, FALSE);
}

const GameVerb game_offer_verb = { "send_buffered", perform_offer, GAME_FOR_RUNNING };

void
game_tick (GameTree *tree, double delta)
{
  g_assert (!tree->busy);

  game_queue_begin (tree);

  if (GAME_UNLIKELY (++tree->tick == 0))
    {
      game_node_forget_ticks (tree->root);
      tree->tick = 1;
    }
  tree->delta = delta;
  tree->ticking = TRUE;
  walk (tree, tree->root);
  tree->ticking = FALSE;

  if (GAME_UNLIKELY (tree->removed))
    forget_removed (tree);

  game_queue_end (tree);
}
