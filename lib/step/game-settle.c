/* What follows the end of each outermost call into a tree. The tree is idle meanwhile, so what is
 * called from here is no callback: its requests are carried out at once, and cause another round. */

#include "tree/game-diagnostics-private.h"
#include "game-failure-private.h"

#define MAX_ROUNDS 10000

typedef struct
{
  GameNode *node;
  GameClosure closure;
} Deferred;

static void
deferred_free (Deferred *self)
{
  if (self->closure.destroy)
    self->closure.destroy (self->closure.data);
  game_node_unref (self->node);
  g_free (self);
}

static void
deferred_call (Deferred *self)
{
  ((GameStateFunc) self->closure.func) (state_of (self->node), self->closure.data);
  deferred_free (self);
}

static void
run_round (GameTree *tree)
{
  g_hook_list_invoke (&tree->stages[GAME_STAGE_SETTERS], FALSE);
  g_hook_list_invoke (&tree->stages[GAME_STAGE_ACTIONS], FALSE);

  for (guint n = tree->deferred.length; n > 0 && tree->deferred.length > 0; n--)
    deferred_call (g_queue_pop_head (&tree->deferred));
}

static void
give_up (GameTree *tree, guint n_rounds)
{
  game_report (tree->root, "runaway",
               "the tree has not settled after %u rounds, because a setter's or an action's "
               "handler, or a deferred function, keeps calling into it. What is still deferred "
               "is dropped, and the root fails. Break that cycle",
               n_rounds);

  while (tree->deferred.length > 0)
    deferred_free (g_queue_pop_head (&tree->deferred));

  game_queue_begin (tree);
  game_run_away (tree, FALSE);
  game_queue_end (tree);
}

/* The root, and @tree with it, may be gone afterwards. */
void
game_tree_settle (GameTree *tree)
{
  g_autoptr (GameState) root = g_object_ref (state_of (tree->root));
  int outer = tree->settling;
  int depth = g_main_depth () + 1;
  guint n_rounds = 0;

  /* If what was called from here runs a main loop, such as a dialog's, the tree settles in there. */
  if (outer == depth)
    {
      tree->needs_round = TRUE;
      game_tree_release (tree);
      return;
    }

  /* Set throughout, so that each call that is made from here comes back. */
  tree->must_settle = TRUE;
  tree->settling = depth;
  game_tree_release (tree);

  do
    {
      tree->needs_round = FALSE;
      run_round (tree);
    }
  while (tree->needs_round && ++n_rounds < MAX_ROUNDS && tree->deferred.length < GAME_MAX_WAITING);

  if (tree->needs_round)
    {
      give_up (tree, n_rounds);
      run_round (tree);
    }

  g_hook_list_invoke (&tree->stages[GAME_STAGE_LAST], FALSE);
  tree->settling = outer;
  tree->needs_round = outer != 0;
  tree->must_settle = outer != 0 || game_tree_has_settlers (tree);
  game_tree_update_hold (tree);
  game_tree_announce (tree);
}

void
game_defer (GameNode *node, GameClosure closure)
{
  g_auto (GameGate) gate = { NULL };
  GameTree *tree = game_node_get_tree (node);
  Deferred *deferred = g_new (Deferred, 1);

  *deferred = (Deferred){ game_node_ref (node), closure };
  game_gate_open (&gate, node, NULL, 0);
  g_queue_push_tail (&tree->deferred, deferred);
  tree->must_settle = tree->is_dirty = gate.is_dirty = TRUE;
}

/* All the settling of a tree that has nothing to see to, and no reason to hold its root. */
void
game_tree_announce_and_let_go (GameTree *tree)
{
  GameNode *root = tree->root;

  tree->is_held = FALSE;
  game_tree_announce (tree);
  game_node_unref (root);
}
