/* An error's way up the tree, and who holds it afterwards. */

#include "game-change-private.h"
#include "tree/game-children-private.h"

static void
mark_failed (GameNode *node, const GError *error)
{
  game_node_set_error (node, error);
  node->flags |= GAME_NODE_FAILED;
  game_clear_complete (node);
}

/* @node is the state that failed, or one around it. */
static gboolean
exits_in (const GameChange *change, const GameNode *node)
{
  return change->kind != GAME_CHANGE_PUSH && game_node_holds (change->scope, node) &&
         (node != change->scope || change->kind == GAME_CHANGE_RESTART);
}

static void
recover (GameTree *tree, GameNode *node, const GameChange *change, const GameVerb *complete)
{
  GameNode *target = change->kind == GAME_CHANGE_RESTART ? change->scope : change->goal;

  for (GameNode *above = node->parent; above && exits_in (change, above); above = above->parent)
    mark_failed (above, tree->error);

  /* Now for one that only resumes, and again as it enters. */
  if (target)
    game_node_set_error (target, tree->error);

  tree->error_target = target;
  game_change_make (tree, change, complete);
  tree->error_target = NULL;
}

static void
give_up (GameTree *tree, GameNode *node)
{
  g_autofree char *path = game_path_dup (node);
  gboolean is_handled = FALSE;

  for (GameNode *above = node->parent; above; above = above->parent)
    mark_failed (above, tree->error);

  if (tree->root->extras->n_supervisors == 0)
    g_signal_emit (state_of (tree->root), game_types.uncaught_signal, 0, tree->error, &is_handled);
  if (tree->root->extras->n_supervisors == 0 && !is_handled)
    g_warning ("%s: failed: %s. Nothing took the error, so the tree stops. Add an on_error "
               "transition, or supervise the root",
               path, tree->error->message);

  game_root_stop (tree);
}

/* @node must be running, and not complete. @complete is as for game_change_make(). */
void
game_fail (GameTree *tree, GameNode *node, const GError *error, const GameVerb *complete)
{
  g_autoptr (GError) copy = g_error_copy (error);
  GameNode *source = node;
  GameChange change;

  tree->error = copy;
  mark_failed (node, copy);
  game_tree_trace (tree, GAME_STEP_KIND_FAIL, node, NULL);
  game_node_tell_listeners (node, tree, GAME_NOTICE_FAIL);

  while (source && !game_plan_select_on (&change, source, GAME_TRIGGER_ERROR))
    source = source->parent;

  if (source)
    recover (tree, node, &change, complete);
  else
    give_up (tree, node);

  tree->error = NULL;
}

/* What a transition of the kind FAIL fails its source with. */
GError *
game_dup_error_for (const GameTransition *transition)
{
  g_autofree char *path = game_path_dup (transition->source);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  switch (transition->trigger)
    {
    case GAME_TRIGGER_TIMEOUT:
      g_ascii_formatd (seconds, sizeof seconds, "%g", transition->deadline.seconds);
      return g_error_new (G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "%s timed out after %s s", path,
                          seconds);
    case GAME_TRIGGER_EVENT:
      return g_error_new (G_IO_ERROR, G_IO_ERROR_FAILED, "%s failed on the event \"%s\"", path,
                          game_text_get (&transition->event));
    case GAME_TRIGGER_CONDITION:
      return g_error_new (G_IO_ERROR, G_IO_ERROR_FAILED, "%s failed on a condition%s%s", path,
                          transition->extras->label ? ": " : "",
                          transition->extras->label ? transition->extras->label : "");
    default:
      return g_error_copy (game_node_get_own_error (transition->source));
    }
}
