/* “When” transitions. Whatever may bear on one marks its source, and the marked states are asked
 * ahead of any request, so one that nothing concerns costs nothing. */

#include "game-change-private.h"

/* Something that one of @node's own transitions watches has changed. */
void
game_when_touch_alone (GameTree *tree, GameNode *node)
{
  if (!game_node_is (node, GAME_NODE_HAS_WHENS) || node->is_to_be_asked)
    return;

  if (!tree->to_ask)
    tree->to_ask = g_ptr_array_new ();

  g_ptr_array_add (tree->to_ask, node);
  node->is_to_be_asked = tree->is_urgent = TRUE;
}

/* Something has happened at or inside @node. */
void
game_when_touch (GameTree *tree, GameNode *node)
{
  for (; node; node = node->parent)
    game_when_touch_alone (tree, node);
}

/* Whether it has no target, and has fired since its guard last refused. */
gboolean
game_when_has_fired (const GameTransition *transition)
{
  return transition->extras && transition->extras->fired_in == transition->source->activation &&
         game_node_is (transition->source, GAME_NODE_ACTIVE);
}

void
game_when_set_fired (GameTransition *transition, gboolean has_fired)
{
  game_transition_ensure_extras (transition)->fired_in =
      transition->source->activation - !has_fired;
}

/* With @has_waited, its duration is over. Returns whether the choice has ended. */
static gboolean
ask (GameTree *tree, GameTransition *transition, gboolean has_waited)
{
  GameNode *source = transition->source;
  const GameTimer *timer = game_timers_find_for (transition);
  GameChange change;

  if (!game_plan_try (&change, transition))
    {
      if (game_when_has_fired (transition) && game_plan_transition (&change, transition))
        game_when_set_fired (transition, FALSE);
      game_timers_remove (source, timer);
      return FALSE;
    }

  if (!change.transition)
    return TRUE;
  if (game_when_has_fired (transition))
    return FALSE;

  if (transition->deadline.seconds > 0 && !has_waited)
    {
      if (!timer)
        game_timers_set_when (transition, game_clock_read (source));
      return FALSE;
    }

  game_timers_remove (source, timer);
  if (!transition->target)
    game_when_set_fired (transition, TRUE);
  game_change_make (tree, &change);

  return TRUE;
}

/* Its guard has agreed for long enough. */
void
game_when_fire (GameTree *tree, GameTransition *transition)
{
  ask (tree, transition, TRUE);
}

/* The innermost come last, and so are taken first. */
static int
compare_marked (gconstpointer a, gconstpointer b)
{
  return game_node_compare_places (*(GameNode *const *) b, *(GameNode *const *) a);
}

static gboolean
is_in_tree (GameTree *tree, GameNode *node)
{
  return game_node_is_running (node) && game_node_get_root (node) == tree->root;
}

/* Sorts the states that were marked since the last time, which then go before the others. */
static void
sort_newly_marked (GameTree *tree)
{
  GameNode **marked = (GameNode **) tree->to_ask->pdata;
  guint n_kept = tree->n_sorted;

  for (guint i = tree->n_sorted; i < tree->to_ask->len; i++)
    if (is_in_tree (tree, marked[i]))
      marked[n_kept++] = marked[i];
    else
      marked[i]->is_to_be_asked = FALSE;

  qsort (marked + tree->n_sorted, n_kept - tree->n_sorted, sizeof *marked, compare_marked);
  g_ptr_array_set_size (tree->to_ask, (int) n_kept);
}

/* Asks the transitions of the next state that is marked. Returns FALSE if there is none. */
gboolean
game_when_ask_next (GameTree *tree)
{
  GameNode *node;

  if (tree->to_ask && tree->to_ask->len > 0)
    sort_newly_marked (tree);
  if (!tree->to_ask || tree->to_ask->len == 0)
    return FALSE;

  node = g_ptr_array_steal_index_fast (tree->to_ask, tree->to_ask->len - 1);
  node->is_to_be_asked = FALSE;
  tree->n_sorted = tree->to_ask->len;

  if (is_in_tree (tree, node))
    GAME_FOR_EACH_TRANSITION (t, node)
      if (t->trigger == GAME_TRIGGER_WHEN && ask (tree, t, FALSE))
        break;

  return TRUE;
}

void
game_when_drop_all (GameTree *tree)
{
  for (guint i = 0; tree->to_ask && i < tree->to_ask->len; i++)
    ((GameNode *) tree->to_ask->pdata[i])->is_to_be_asked = FALSE;

  g_clear_pointer (&tree->to_ask, g_ptr_array_unref);
  tree->n_sorted = 0;
}
