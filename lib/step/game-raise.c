/* What a callback raises. The states that a raise names outlive it, since it is seen to before the
 * outermost call ends. */

#include "game-failure-private.h"

#include "tree/game-children-private.h"
#include "tree/game-sandbox-private.h"

/* @stops says whether the tree is about to. */
void
game_report_uncaught (GameTree *tree, GameNode *node, const GError *error, gboolean stops)
{
  g_autofree char *path = game_path_dup (node);
  gboolean is_handled = FALSE;

  if (game_sandbox_get ())
    game_sandbox_get ()->uncaught (game_sandbox_get (), node, error, stops);
  if (game_sandbox_get () && !g_error_matches (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_ABORTED))
    return;

  g_signal_emit (state_of (tree->root), game_types.uncaught_signal, 0, error, &is_handled);

  /* A runaway has had its critical. */
  if (is_handled || g_error_matches (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_RUNAWAY))
    return;

  g_warning ("%s: failed: %s. %s", path, error->message,
             stops ? "Nothing took the error, so the tree stops. Add an on_error transition, or "
                     "supervise the root"
                   : "No on_error transition can take an error at this point, so the tree goes on");
}

static void
report (GameTree *tree, GameNode *node, const GError *error)
{
  const GError *outer = tree->error;

  tree->error = error;
  game_tree_trace (tree, GAME_STEP_KIND_FAIL, node, NULL);
  tree->error = outer;

  game_report_uncaught (tree, node, error, FALSE);
}

/* Takes the raise's error. */
void
game_raise_queue (GameTree *tree, GameRaise raise)
{
  g_assert (tree->busy);

  if (!tree->raises)
    tree->raises = g_array_new (FALSE, FALSE, sizeof (GameRaise));

  raise.activation = raise.node->activation;
  tree->n_raises = g_array_append_val (tree->raises, raise)->len;
  tree->is_urgent = TRUE;
}

static gboolean
is_abort (const GError *error)
{
  return g_error_matches (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_ABORTED);
}

void
game_raise (GameTree *tree, GameNode *node, const GError *error)
{
  gboolean is_restoring = tree->mute.node && !tree->mute.is_total;

  if (tree->caught)
    {
      if (!*tree->caught)
        *tree->caught = g_error_copy (error);
    }
  else if (tree->reports_raises || is_restoring)
    {
      report (tree, node, error);
      if (is_abort (error))
        game_queue_request ((GameRequest){ &game_stop_verb, tree->root });
    }
  else
    {
      game_raise_queue (tree, (GameRaise){ .node = node, .error = g_error_copy (error) });
    }
}

/* Notes that the raise with the number @first has stopped @change. */
void
game_raise_cut_short (GameTree *tree, guint first, GameRaiseKind kind, GameChange change)
{
  GameRaise *raise = &g_array_index (tree->raises, GameRaise, first);

  raise->kind = kind;
  raise->change = change;
}

/* An exit that no raise can stop. */
void
game_exit_for_good (GameTree *tree, GameNode *node)
{
  gboolean outer = tree->reports_raises;

  tree->reports_raises = TRUE;
  game_exit (tree, node);
  tree->reports_raises = outer;
}

static gboolean
is_idle_machine (const GameNode *node)
{
  return game_node_is_machine (node) && game_node_is_running (node) &&
         !(node->current && game_node_is_running (node->current));
}

/* Whether its parent runs, and nothing has taken its place there. */
static gboolean
is_missing (const GameNode *node)
{
  return node->parent && !game_node_is (node, GAME_NODE_ACTIVE) &&
         (game_node_is_in_machine (node) ? is_idle_machine (node->parent)
                                         : game_node_is_running (node->parent));
}

static gboolean
has_left_gap (const GameChange *change)
{
  if (change->kind == GAME_CHANGE_RESTART)
    return is_missing (change->scope);

  return is_idle_machine (change->scope) ||
         (!game_node_is_in_machine (change->scope) && is_missing (change->scope));
}

static void
return_in_machine (GameTree *tree, GameNode *machine, const GameChange *change)
{
  GameNode *last = change->kind == GAME_CHANGE_PUSH ? NULL : machine_of (machine)->previous;
  GameNode *source = change->transition ? change->transition->source : NULL;
  GameNode *top = last && source ? game_node_get_child_toward (machine, source) : NULL;

  if (!top || game_node_is (top, GAME_NODE_ACTIVE))
    {
      game_arrive (tree, machine, last);
      return;
    }

  /* The source was pushed, and the last to exit was the bottom of its stack. */
  if (top != last)
    {
      game_arrive (tree, machine, last);
      game_suspend (tree, machine->current);
    }
  game_arrive (tree, machine, source);
}

/* Brings back what a change that was cut short has exited, unless something has taken its place. */
void
game_raise_return (GameTree *tree, const GameRaise *raise)
{
  GameNode *scope = raise->change.scope;

  g_assert (raise->kind == GAME_RAISE_LEAVING);

  if (!has_left_gap (&raise->change))
    return;

  tree->is_returning = TRUE;
  if (game_node_is (scope, GAME_NODE_ACTIVE))
    return_in_machine (tree, scope, &raise->change);
  else
    game_arrive (tree, scope, NULL);
  tree->is_returning = FALSE;

  /* It will not move on a second time. */
  if (scope->current && game_node_is (scope->current, GAME_NODE_COMPLETE))
    game_node_ensure_extras (scope->current)->fate |= GAME_FATE_SPENT;
  game_look_again (scope);
}

static gboolean
is_current (const GameRaise *raise)
{
  return game_node_is (raise->node, GAME_NODE_ACTIVE) &&
         raise->node->activation == raise->activation;
}

/* The state goes on as if its entry had succeeded. */
static void
go_on_entering (GameTree *tree, const GameRaise *raise, gboolean was_complete)
{
  if (is_current (raise) && game_node_is_running (raise->node) &&
      !game_node_is (raise->node, GAME_NODE_ENDED))
    {
      game_node_set_flag (raise->node, GAME_NODE_WORK_DONE, was_complete);
      game_arrive (tree, raise->node, raise->change.goal);
    }
}

/* Whether an on_error is about to complete it, or a state around it. */
static gboolean
is_given_up (const GameNode *node)
{
  while (node && (!node->is_moving_on || game_node_is (node, GAME_NODE_COMPLETE)))
    node = node->parent;

  return node != NULL;
}

/* An earlier raise may have ended all that this one concerns. */
static gboolean
can_be_offered (const GameRaise *raise)
{
  if (is_given_up (raise->node))
    return FALSE;
  if (raise->kind != GAME_RAISE_LEAVING)
    return is_current (raise) && !game_node_has_fate (raise->node, GAME_FATE_ENDING);

  return has_left_gap (&raise->change);
}

/* Whether a cancellation has put off an entry into @scope, by a raise from the number @first on. */
static gboolean
awaits_entry (GameTree *tree, guint first, const GameNode *scope)
{
  for (guint i = first; i < tree->n_raises; i++)
    {
      const GameRaise *raise = &g_array_index (tree->raises, GameRaise, i);

      if (raise->kind >= GAME_RAISE_BARRED &&
          (raise->node == scope || raise->node->parent == scope))
        return TRUE;
    }

  return FALSE;
}

static void
offer (GameTree *tree, const GameRaise *raise)
{
  gboolean was_complete = game_node_is (raise->node, GAME_NODE_COMPLETE);
  guint first = tree->n_raises;
  gboolean stays = game_fail (tree, raise->node, raise->error, raise);

  if (raise->kind == GAME_RAISE_LEAVING && !is_given_up (raise->change.scope) &&
      !awaits_entry (tree, first, raise->change.scope))
    game_raise_return (tree, raise);
  else if (raise->kind == GAME_RAISE_ENTERING && stays)
    go_on_entering (tree, raise, was_complete);
}

static void
see_to (GameTree *tree, const GameRaise *raise)
{
  GameNode *node = raise->node;

  if (raise->kind == GAME_RAISE_CANCELLING)
    {
      game_cancel_if_asked (tree, node);
    }
  else if (raise->kind == GAME_RAISE_BARRED)
    {
      if (is_missing (node) && game_node_find_cancelled (node->parent) &&
          !game_node_has_fate (node->parent, GAME_FATE_ENDING))
        game_fail (tree, node, raise->error, raise);
    }
  else if (can_be_offered (raise) ||
           (is_abort (raise->error) && game_node_is (tree->root, GAME_NODE_ACTIVE)))
    {
      offer (tree, raise);
    }
  else
    {
      report (tree, node, raise->error);
    }
}

/* Returns FALSE if there is none. */
gboolean
game_raise_see_to_next (GameTree *tree)
{
  GameRaise raise;

  if (tree->n_raises == 0)
    return FALSE;

  raise = g_array_index (tree->raises, GameRaise, tree->next_raise++);
  if (tree->next_raise == tree->n_raises)
    tree->next_raise = tree->n_raises = g_array_set_size (tree->raises, 0)->len;

  tree->caller = NULL;
  if (raise.kind == GAME_RAISE_CANCELLING && raise.change.scope)
    {
      /* The event and the marks come first, since they decide whether the state may enter. */
      if (is_missing (raise.node))
        game_cancel_if_asked (tree, raise.node->parent);
      if (is_missing (raise.node))
        game_arrive (tree, raise.node, raise.change.goal);
    }
  else
    {
      see_to (tree, &raise);
    }

  g_clear_error (&raise.error);
  return TRUE;
}

void
game_raise_drop_all (GameTree *tree)
{
  for (; tree->next_raise < tree->n_raises; tree->next_raise++)
    g_clear_error (&g_array_index (tree->raises, GameRaise, tree->next_raise).error);

  tree->next_raise = tree->n_raises = 0;
  g_clear_pointer (&tree->raises, g_array_unref);
}
