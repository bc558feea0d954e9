/* What follows the end of each outermost call into a tree. The tree is idle meanwhile, so what is
 * called from here is no callback: its requests are carried out at once, and cause another round. */

#include "game-diagnostics-private.h"
#include "game-queue-private.h"

#define MAX_ROUNDS 10000

static void
run_round (GameTree *tree)
{
  g_hook_list_invoke (&tree->stages[GAME_STAGE_SETTERS], FALSE);
  g_hook_list_invoke (&tree->stages[GAME_STAGE_ACTIONS], FALSE);
}

static void
give_up (GameTree *tree)
{
  game_report (tree->root, "runaway",
               "the tree has not settled after %d rounds, because a setter's or an action's "
               "handler, or a deferred function, keeps calling into it. Break that cycle",
               MAX_ROUNDS);
}

/* The root, and @tree with it, may be gone afterwards. */
void
game_tree_settle (GameTree *tree)
{
  g_autoptr (GameState) root = g_object_ref (state_of (tree->root));
  guint n_rounds = 0;

  if (tree->settling)
    {
      tree->needs_round = TRUE;
      game_tree_release (tree);
      return;
    }

  tree->settling = TRUE;
  game_tree_release (tree);

  do
    {
      tree->needs_round = FALSE;
      run_round (tree);
    }
  while (tree->needs_round && ++n_rounds < MAX_ROUNDS);

  if (tree->needs_round)
    give_up (tree);

  g_hook_list_invoke (&tree->stages[GAME_STAGE_LAST], FALSE);
  tree->settling = FALSE;
  tree->must_settle = game_tree_has_settlers (tree);
}

/* For a call that changes a tree and runs none of its callbacks. */
void
game_node_settle_if_idle (GameNode *self)
{
  GameTree *tree = game_node_peek_tree (self);

  if (tree && tree->must_settle && !tree->busy)
    game_tree_settle (tree);
}

/* The last step of setting a property that is part of the tree's design: of @transition, whose
 * source is @node unless it has been removed, or else of @node. @pspec may be NULL. */
void
game_announce_setting (GameNode *node, GameTransition *transition, GParamSpec *pspec)
{
  g_autoptr (GameState) held = node ? g_object_ref (state_of (node)) : NULL;

  if (node)
    game_tree_tell_edit (game_node_peek_tree (node),
                         transition ? GAME_EDIT_CHANGE_TRANSITION : GAME_EDIT_CHANGE_STATE, node,
                         transition);
  if (pspec)
    g_object_notify_by_pspec (transition ? G_OBJECT (transition) : G_OBJECT (held), pspec);
  if (node)
    game_node_settle_if_idle (node);
}
