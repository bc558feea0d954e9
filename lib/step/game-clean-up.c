/* Clean-up, for which an error waits.
 *
 * A state that is ending has had all in it exited but what is awaited: clean-up steps that run, states
 * that a cancellation waits for, and the states around those, which are ending too. Each time that an
 * awaited state is spent, it exits, and so does each state around it that has nothing more to do. */

#include "game-failure-private.h"

#include "tree/game-children-private.h"

void
game_waiting_error_free (GameWaitingError *self)
{
  g_error_free (self->error);
  g_clear_object (&self->transition);
  g_clear_pointer (&self->origin, game_node_unref);
  g_free (self);
}

static GameWaitingError *
get_waiting_error (const GameNode *node)
{
  return node->extras ? node->extras->waiting_error : NULL;
}

static gboolean
is_ending (const GameNode *node)
{
  return node && game_node_has_fate (node, GAME_FATE_ENDING);
}

/* Whether an error that was absorbed has left nothing in it that would end it. */
static gboolean
is_stalled (GameNode *node)
{
  gboolean has_failed = game_node_is (node, GAME_NODE_FAILED);
  gboolean is_leaf = TRUE;

  if (node->is_moving_on || is_ending (node))
    return FALSE;
  if (game_node_has_fate (node, GAME_FATE_SPENT))
    return TRUE;
  if (node->current && !game_node_is (node->current, GAME_NODE_OVER))
    return is_stalled (node->current);
  if (node->current)
    return !node->current->is_moving_on &&
           (has_failed || game_node_has_fate (node->current, GAME_FATE_SPENT));

  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      {
        if (game_node_is (child, GAME_NODE_OVER) ? child->is_moving_on : !is_stalled (child))
          return FALSE;
        has_failed |= !game_node_is (child, GAME_NODE_OVER);
        is_leaf = FALSE;
      }

  return has_failed && (!is_leaf || game_node_is (node, GAME_NODE_WORK_DONE));
}

/* Whether it has done all that it will. */
gboolean
game_node_is_spent (GameNode *self)
{
  return game_node_is (self, GAME_NODE_OVER) || game_node_has_fate (self, GAME_FATE_SPENT) ||
         is_stalled (self);
}

/* Whether an error waits for the state itself to finish. */
gboolean
game_node_is_awaited (const GameNode *self)
{
  return game_node_is (self, GAME_NODE_ACTIVE) && !is_ending (self) &&
         (is_ending (self->parent) || get_waiting_error (self));
}

static gboolean
must_finish (GameNode *node)
{
  return (game_node_is_clean_up_step (node) || game_node_has_fate (node, GAME_FATE_PROTECTED)) &&
         !game_node_is_spent (node);
}

/* The next clean-up step that lies ahead in @node, if that is a sequence in which a step has entered.
 * Between two steps, the one that was notified last is still the one before. */
static GameNode *
find_next_step (GameNode *node)
{
  GameNode *step;

  if (!game_node_is_sequence (node) || game_node_is (node, GAME_NODE_OVER))
    return NULL;

  step = node->current ? game_node_get_stacked (node, 0) : machine_of (node)->notified_current;
  while (step && (step = game_node_get_next_sibling (step)) && !game_node_is_clean_up_step (step))
    continue;

  return step;
}

/* Whether an error must wait before it exits @node. */
gboolean
game_has_clean_up (GameNode *node)
{
  if (!game_node_is (node, GAME_NODE_ACTIVE) || game_node_is (node, GAME_NODE_OVER))
    return FALSE;
  if (must_finish (node) || find_next_step (node))
    return TRUE;

  if (game_node_is_machine (node))
    {
      for (guint level = 0; level < machine_of (node)->depth; level++)
        if (game_has_clean_up (game_node_get_stacked (node, level)))
          return TRUE;
    }
  else
    {
      GAME_FOR_EACH_CHILD (child, node)
        if (game_has_clean_up (child))
          return TRUE;
    }

  return FALSE;
}

static gboolean wind_down (GameTree *tree, GameNode *node);

/* Exits @node, unless it has clean-up to do first. */
static gboolean
take_down (GameTree *tree, GameNode *node)
{
  if (!wind_down (tree, node))
    return FALSE;

  game_exit_for_good (tree, node);
  return TRUE;
}

static gboolean
wind_down_machine (GameTree *tree, GameNode *node)
{
  GameNode *step;

  while (node->current)
    {
      /* What was pushed has no place in the order of the steps. */
      if (machine_of (node)->depth == 1)
        game_notify_stack (node);
      if (!take_down (tree, node->current))
        return FALSE;
    }

  step = find_next_step (node);
  if (!step)
    return TRUE;

  tree->error_target = step;
  game_arrive (tree, step, step);
  tree->error_target = NULL;

  return FALSE;
}

/* Does all of @node's clean-up that can be done now. Returns whether none is left. */
static gboolean
wind_down (GameTree *tree, GameNode *node)
{
  if (is_ending (node))
    return game_node_is_machine (node) ? wind_down_machine (tree, node)
                                       : children_of (node)->n_active == 0;

  if (must_finish (node))
    {
      if (!game_node_is_running (node))
        game_arrive (tree, node, NULL);
      return FALSE;
    }

  if (!game_has_clean_up (node))
    return TRUE;

  game_node_ensure_extras (node)->fate |= GAME_FATE_ENDING;
  if (!game_node_is_running (node))
    game_arrive_alone (tree, node);
  if (game_node_is_sequence (node))
    game_tree_trace (tree, GAME_STEP_KIND_CLEAN_UP, node, NULL);

  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD_REVERSED (child, node)
      if (game_node_is (child, GAME_NODE_ACTIVE))
        take_down (tree, child);

  return wind_down (tree, node);
}

/* An error that waits inside a state that is ending has been overtaken by the one further out. */
static GameNode *
find_top (GameNode *node)
{
  while (is_ending (node->parent))
    node = node->parent;

  return node;
}

/* For when something at or inside @node may be spent, or has gone. */
void
game_clean_up_go_on (GameTree *tree, GameNode *node)
{
  const GError *outer = tree->error;
  GameWaitingError *waiting;
  GameNode *top;

  while (node && !is_ending (node) && !game_node_is_awaited (node))
    node = node->parent;
  if (!node || !game_node_is_running (node))
    return;

  top = find_top (node);
  waiting = get_waiting_error (top);
  tree->error = waiting->error;

  for (GameNode *parent = node->parent; node != top && take_down (tree, node);
       parent = node->parent)
    node = parent;

  if (node == top && wind_down (tree, top))
    {
      top->extras->waiting_error = NULL;
      top->extras->fate &= ~GAME_FATE_ENDING;
      game_pass_on_error (tree, top, waiting);
      game_waiting_error_free (waiting);
    }

  tree->error = outer;
}

/* Exits what covers @node and the states around it, and has them run. */
static void
uncover (GameTree *tree, GameNode *node)
{
  GameNode *parent = node->parent;

  if (game_node_is_running (node))
    return;

  uncover (tree, parent);
  if (!game_node_is_running (parent))
    game_arrive_alone (tree, parent);
  while (parent->current && parent->current != node)
    game_exit_for_good (tree, parent->current);
}

/* One that waits in @node for a transition, which a later error is about to overtake. */
static const GError *
find_earlier_error (GameNode *node)
{
  const GameWaitingError *waiting = get_waiting_error (node);
  const GError *error = waiting && waiting->taker == GAME_TAKER_TRANSITION ? waiting->error : NULL;

  GAME_FOR_EACH_CHILD (child, node)
    if (!error && game_node_is (child, GAME_NODE_ACTIVE) && !must_finish (node))
      error = find_earlier_error (child);

  return error;
}

/* Has the error that is being handled wait on @top, which has clean-up to do. @waiting borrows, and has no error. */
void
game_wait_for_clean_up (GameTree *tree, GameNode *top, GameWaitingError waiting)
{
  GameExtras *extras = game_node_ensure_extras (top);
  const GError *first = game_is_cancellation (tree->error) ? NULL : find_earlier_error (top);

  waiting.error = g_error_copy (first ? first : tree->error);
  g_clear_pointer (&extras->waiting_error, game_waiting_error_free);
  if (waiting.transition)
    g_object_ref (waiting.transition);
  game_node_ref (waiting.origin);
  extras->waiting_error = g_memdup2 (&waiting, sizeof waiting);

  game_node_be_wary (top);
  uncover (tree, top);
  wind_down (tree, top);
}

/* While an error waits, no change may move what is ending, and none may lead out of what is awaited:
 * that one only ends it. Returns FALSE if @change, which @source wants, cannot be made. */
gboolean
game_clean_up_restrict (GameChange *change, GameNode *source, gboolean is_error)
{
  if (is_ending (source))
    return !is_error && !change->scope && change->kind != GAME_CHANGE_FAIL &&
           change->transition->kind != GAME_TRANSITION_KIND_COMPLETE;

  for (GameNode *node = source; node && change->scope; node = node->parent)
    if (game_node_is_awaited (node) && game_node_holds (change->scope, node) &&
        (change->scope != node || change->kind == GAME_CHANGE_RESTART))
      {
        *change = (GameChange){ GAME_CHANGE_END, .goal = node, .transition = change->transition };
        return !is_error;
      }

  return !is_ending (change->scope);
}

/* For a wary state that has exited. */
void
game_clean_up_end (GameTree *tree, GameNode *node)
{
  GameWaitingError *waiting = g_steal_pointer (&node->extras->waiting_error);

  if (game_node_has_fate (node, GAME_FATE_STOPPED) && !game_node_is (node, GAME_NODE_FAILED))
    {
      g_autoptr (GError) error = game_cancellation_new ();

      game_mark_failed (node, error);
    }
  node->extras->fate &= GAME_FATE_USED;

  if (!waiting)
    return;

  if (waiting->taker == GAME_TAKER_BOUNDARY && node->extras->n_supervisors == 0 &&
      !game_is_cancellation (waiting->error))
    game_report_uncaught (tree, waiting->origin ? waiting->origin : node, waiting->error,
                          !node->parent);
  else
    game_tree_trace_drop (tree, node, "error", waiting->error->message,
                          "the state has exited before it could be passed on");

  game_waiting_error_free (waiting);
}
