/* An error's way up the tree, and who holds it afterwards. */

#include "game-failure-private.h"

#include "tree/game-children-private.h"

/* It will not complete a second time by itself. */
static void
undo_completion (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_COMPLETE))
    node->flags |= GAME_NODE_WORK_DONE;
  node->is_moving_on = FALSE;
  game_clear_complete (node);
}

void
game_mark_failed (GameNode *node, const GError *error)
{
  node->flags |= GAME_NODE_FAILED;
  game_node_set_error (node, error);

  /* One that has completed and exited stays complete, in case it must return. */
  if (game_node_is (node, GAME_NODE_ACTIVE))
    undo_completion (node);
}

/* The error has gone through @node, so no clean-up waits for it to finish. */
static void
mark_spent (GameNode *node)
{
  game_node_ensure_extras (node)->fate |= GAME_FATE_SPENT;
}

/* For the states from @node up to @top, which end because of the error. */
static void
mark_way (GameTree *tree, GameNode *node, GameNode *top)
{
  mark_spent (node);
  while (node != top)
    {
      node = node->parent;
      game_mark_failed (node, tree->error);
      mark_spent (node);
    }
}

/* @node is the state that failed, or one around it. */
static gboolean
exits_in (const GameChange *change, const GameNode *node)
{
  return change->kind != GAME_CHANGE_PUSH && game_node_holds (change->scope, node) &&
         (node != change->scope || change->kind == GAME_CHANGE_RESTART);
}

static gboolean
completes (const GameChange *change)
{
  return change->transition && change->transition->kind == GAME_TRANSITION_KIND_COMPLETE;
}

/* Of the states on @machine's stack above @keep, the highest that has clean-up to do. */
static GameNode *
find_on_stack (GameNode *machine, GameNode *keep)
{
  GameNode *node = NULL;

  for (guint level = game_node_is_machine (machine) ? machine_of (machine)->depth : 0;
       level-- > 0 && (node = game_node_get_stacked (machine, level)) != keep;)
    if (game_has_clean_up (node))
      return node;

  return NULL;
}

/* The first of the states that @change ends which has clean-up to do, or NULL. */
static GameNode *
find_clean_up (const GameChange *change)
{
  GameNode *top = completes (change) ? change->transition->source : change->scope;
  GameNode *found = NULL;

  if (change->kind == GAME_CHANGE_REENTER)
    return find_on_stack (top, NULL);

  if (change->kind == GAME_CHANGE_GO)
    {
      for (GameNode *next; top != change->goal && !found; top = next)
        {
          next = game_node_get_child_toward (top, change->goal);
          found = find_on_stack (top, next);
        }
      return found;
    }

  if (change->kind == GAME_CHANGE_POP)
    top = top->current;

  return top && change->kind != GAME_CHANGE_PUSH && game_has_clean_up (top) ? top : NULL;
}

static void
make (GameTree *tree, GameNode *node, const GameChange *change)
{
  GameNode *target = change->kind == GAME_CHANGE_RESTART ? change->scope : change->goal;
  GameNode *top = find_clean_up (change);

  if (top)
    {
      game_wait_for_clean_up (
          tree, top,
          (GameWaitingError){ .taker = GAME_TAKER_TRANSITION, change->transition, node });
      return;
    }

  /* Now for one that only resumes, and otherwise as it enters. */
  if (target && game_node_is (target, GAME_NODE_ACTIVE))
    game_node_set_error (target, tree->error);

  tree->reports_raises = TRUE;
  game_change_begin (tree, change);
  tree->reports_raises = FALSE;

  /* Work that failed starts again when it resumes. */
  if (change->kind == GAME_CHANGE_PUSH && node->sort == GAME_SORT_ASYNC &&
      game_node_is (node, GAME_NODE_SUSPENDED))
    node->flags &= ~GAME_NODE_WORK_DONE;

  if (completes (change) && game_node_is_running (change->transition->source) &&
      !game_node_is (change->transition->source, GAME_NODE_OVER))
    change->transition->source->is_moving_on = TRUE;

  tree->error_target = target;
  game_change_end (tree, change);
  tree->error_target = NULL;
}

/* Takes a transition for the error that is being handled, which arose in @node. */
void
game_take_error (GameTree *tree, GameNode *node, GameChange *change)
{
  GameNode *top = NULL;

  for (GameNode *above = node; above && exits_in (change, above); above = above->parent)
    top = above;

  if (top)
    mark_way (tree, node, top);
  else if (completes (change))
    for (GameNode *above = node; above != change->transition->source->parent; above = above->parent)
      mark_spent (above);

  make (tree, node, change);
}

static void
end_in_group (GameTree *tree, GameNode *node, GameNode *origin)
{
  if (node->extras->n_supervisors == 0 && !game_is_cancellation (tree->error))
    game_report_uncaught (tree, origin, tree->error, FALSE);

  while (node->current)
    game_exit_for_good (tree, node->current);
  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD_REVERSED (child, node)
      if (game_node_is (child, GAME_NODE_ACTIVE))
        game_exit_for_good (tree, child);
  if (game_node_is_machine (node))
    game_notify_stack (node);

  node->extras->fate = 0;
  node->extras->rank = children_of (node->parent)->n_over;
  game_set_over (node, GAME_NODE_ENDED);
  game_node_tell_listeners (node, tree, GAME_NOTICE_END);

  /* As a request, so that the failures of all the other children come first. */
  game_queue_request ((GameRequest){ &game_if_all_are_verb, node->parent });
}

static void
stop (GameTree *tree, GameNode *origin)
{
  GameNode *root = tree->root;

  if (root->extras->n_supervisors == 0 &&
      !(game_node_has_fate (root, GAME_FATE_CANCELLED) && game_is_cancellation (tree->error)))
    game_report_uncaught (tree, origin, tree->error, TRUE);

  game_root_stop (tree);
}

/* @top ends with the error, once it has cleaned up. */
static void
end (GameTree *tree, GameNode *top, GameTaker taker, GameNode *origin)
{
  if (game_has_clean_up (top))
    game_wait_for_clean_up (tree, top, (GameWaitingError){ .taker = taker, .origin = origin });
  else if (taker == GAME_TAKER_RETRY)
    ops_of (top->parent)->retry (tree, top->parent);
  else if (top->parent)
    end_in_group (tree, top, origin);
  else
    stop (tree, origin);
}

/* Whether a cancellation may take @change. It has come out of @left already, which may be NULL. */
static gboolean
suits_cancellation (GameTree *tree, const GameChange *change, GameNode *source, GameNode *left)
{
  GameNode *cancelled = game_node_has_fate (source, GAME_FATE_CANCELLED)
                            ? source
                            : game_node_find_cancelled (source->parent);
  GameNode *target = change->kind == GAME_CHANGE_RESTART ? change->scope : change->goal;

  if (left && (!exits_in (change, left) || game_node_holds (left, target)))
    return FALSE;
  if (!cancelled || (exits_in (change, cancelled) && !game_node_holds (cancelled, target)))
    return TRUE;

  return target && change->kind != GAME_CHANGE_PUSH && game_node_may_clean_up (tree, target);
}

/* A guard that raises ends the choice at @source, and the error goes on to the states around it. */
static gboolean
select_transition (GameTree *tree, GameChange *change, GameNode *source, GameNode *left)
{
  guint n_raised = tree->n_raises;

  GAME_FOR_EACH_TRANSITION (t, source)
    {
      if (t->trigger != GAME_TRIGGER_ERROR || !game_plan_transition (change, t) ||
          !game_clean_up_restrict (change, source, TRUE) ||
          (game_is_cancellation (tree->error) && !suits_cancellation (tree, change, source, left)))
        continue;

      change->transition = game_plan_allows (tree, t) ? t : NULL;
      if (change->transition || tree->n_raises != n_raised)
        return change->transition != NULL;
    }

  return FALSE;
}

static gboolean
recover (GameTree *tree, GameNode *node, GameChange *change, const GameRaise *raise)
{
  GameTransition *transition = change->transition;
  gboolean leads_away = change->kind == GAME_CHANGE_GO || change->kind == GAME_CHANGE_REENTER ||
                        change->kind == GAME_CHANGE_RESTART;

  if (raise && raise->kind == GAME_RAISE_LEAVING && !leads_away)
    {
      game_raise_return (tree, raise);
      if (!game_plan_transition (change, transition))
        *change = (GameChange){ GAME_CHANGE_NOTHING };
      change->transition = transition;
    }

  game_take_error (tree, node, change);

  /* Whatever waits for the state may wait in vain from now on. */
  while (node && !game_node_is_running (node))
    node = node->parent;
  if (node && !completes (change))
    game_look_again (node);

  return !completes (change);
}

/* Whether an error that nothing takes ends at @node. */
static gboolean
is_boundary (GameNode *node)
{
  return !node->parent ||
         (game_node_is_group (node->parent) && game_node_is_running (node) && node->extras &&
          (node->extras->n_supervisors > 0 || game_node_has_fate (node, GAME_FATE_CANCELLED)));
}

/* A cancellation ends each branch by itself, so that it cuts short no clean-up in another. */
static gboolean
is_cancelled_branch (GameTree *tree, GameNode *node)
{
  return node->parent && game_node_is_group (node->parent) && game_node_is_running (node) &&
         game_is_cancellation (tree->error) && game_node_find_cancelled (node->parent);
}

static gboolean
offer (GameTree *tree, GameNode *node, const GameRaise *raise)
{
  g_autoptr (GError) cancellation = NULL;
  GameNode *boundary = NULL;
  GameNode *left = raise && raise->kind == GAME_RAISE_BARRED ? node : NULL;
  GameChange change;

  for (GameNode *source = node, *child = NULL; source; child = source, source = source->parent)
    {
      if (game_node_has_fate (source, GAME_FATE_STOPPED) && !game_is_cancellation (tree->error))
        tree->error = cancellation = game_cancellation_new ();

      if (child && ops_of (source)->takes_error && ops_of (source)->takes_error (tree, source))
        {
          mark_way (tree, node, child);
          end (tree, child, GAME_TAKER_RETRY, node);
          return FALSE;
        }
      if (select_transition (tree, &change, source, left))
        return recover (tree, node, &change, raise);

      /* The error of a clean-up gives way to the one that waits for it. */
      if (game_node_is_awaited (source))
        {
          mark_way (tree, node, source);
          game_clean_up_go_on (tree, source);
          return FALSE;
        }

      if (game_node_has_fate (source, GAME_FATE_CANCELLED) && game_is_cancellation (tree->error))
        left = source;
      if (!boundary && is_boundary (source))
        boundary = source;
      if (is_cancelled_branch (tree, source))
        {
          boundary = boundary ? boundary : source;
          break;
        }
    }

  mark_way (tree, node, boundary);
  if (cancellation)
    game_mark_failed (boundary, tree->error);
  end (tree, boundary, GAME_TAKER_BOUNDARY, node);

  return FALSE;
}

static void
abort_tree (GameTree *tree, GameNode *node)
{
  mark_way (tree, node, tree->root);
  game_report_uncaught (tree, node, tree->error, TRUE);
  game_root_stop (tree);
}

/* @node is running, unless @raise says why not; that may be NULL. Returns whether the state was left
 * to go on as it is. */
gboolean
game_fail (GameTree *tree, GameNode *node, const GError *error, const GameRaise *raise)
{
  g_autoptr (GError) copy = g_error_copy (error);
  const GError *outer = tree->error;
  gboolean stays = FALSE;

  g_assert (raise || game_node_is_running (node));

  tree->error = copy;
  tree->caller = NULL;
  game_mark_failed (node, copy);
  game_tree_trace (tree, GAME_STEP_KIND_FAIL, node, NULL);
  if (game_node_is (node, GAME_NODE_ACTIVE))
    game_node_tell_listeners (node, tree, GAME_NOTICE_FAIL);

  if (g_error_matches (copy, GAME_FLOW_ERROR, GAME_FLOW_ERROR_ABORTED))
    abort_tree (tree, node);
  else
    stays = offer (tree, node, raise);

  tree->error = outer;
  return stays;
}

/* @node has cleaned up, and the error that waited on it is being handled again. */
void
game_pass_on_error (GameTree *tree, GameNode *node, const GameWaitingError *waiting)
{
  GameNode *origin = waiting->origin && game_node_get_root (waiting->origin) == tree->root
                         ? waiting->origin
                         : node;
  GameChange change;

  if (game_node_is (node, GAME_NODE_FAILED))
    game_mark_failed (node, waiting->error);

  if (waiting->taker != GAME_TAKER_TRANSITION)
    {
      end (tree, node, waiting->taker, origin);
    }
  else if (waiting->transition && waiting->transition->source &&
           game_plan_transition (&change, waiting->transition))
    {
      change.transition = waiting->transition;
      make (tree, origin, &change);
    }
  else
    {
      /* The tree has been edited meanwhile. */
      game_fail (tree, node, waiting->error, NULL);
    }
}

/* After what had run away has been dropped. If @is_final, no transition gets another chance. */
void
game_run_away (GameTree *tree, gboolean is_final)
{
  g_autoptr (GError) error =
      g_error_new_literal (GAME_FLOW_ERROR, GAME_FLOW_ERROR_RUNAWAY,
                           "The tree has run away, and was not coming to rest");
  GameNode *root = tree->root;

  if (!game_node_is (root, GAME_NODE_ACTIVE))
    return;

  if (!is_final && !game_node_has_fate (root, GAME_FATE_ENDING))
    {
      game_fail (tree, root, error, NULL);
      return;
    }

  tree->error = error;
  game_mark_failed (root, error);
  stop (tree, root);
  tree->error = NULL;
}

/* What a transition of the kind FAIL fails its source with. */
static GError *
dup_error_for (const GameTransition *transition, const char *event)
{
  g_autofree char *path = game_path_dup (transition->source);
  const char *label = transition->extras ? transition->extras->label : NULL;
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  if (transition->extras && transition->extras->error)
    return g_error_copy (transition->extras->error);

  switch (transition->trigger)
    {
    case GAME_TRIGGER_TIMEOUT:
      g_ascii_formatd (seconds, sizeof seconds, "%g", transition->deadline.seconds);
      return g_error_new (G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "%s timed out after %s s", path,
                          seconds);
    case GAME_TRIGGER_EVENT:
      return g_error_new (G_IO_ERROR, G_IO_ERROR_FAILED, "%s failed on the event \"%s\"", path,
                          event);
    case GAME_TRIGGER_CONDITION:
    case GAME_TRIGGER_WHEN:
      return g_error_new (G_IO_ERROR, G_IO_ERROR_FAILED, "%s failed on a condition%s%s", path,
                          label ? ": " : "", label ? label : "");
    default:
      return g_error_copy (game_node_get_own_error (transition->source));
    }
}

/* Another transition of the same change may have exited the source, or covered it. */
void
game_fail_source (GameTree *tree, const GameChange *change)
{
  GameNode *source = change->transition->source;
  g_autoptr (GError) error = NULL;

  if (!game_node_is (source, GAME_NODE_ACTIVE) || source->activation != change->activation ||
      game_node_has_fate (source, GAME_FATE_ENDING))
    {
      game_tree_trace_drop (tree, source, game_fail_verb.name, NULL, "the state has exited");
      return;
    }

  error = dup_error_for (change->transition, tree->event);
  undo_completion (source);

  if (game_node_is_running (source))
    game_fail (tree, source, error, NULL);
  else
    game_queue_keep (&(GameRequest){ &game_fail_verb, source, .error = error });
}
