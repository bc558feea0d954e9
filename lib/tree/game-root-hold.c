/* A started root holds itself while anything in its tree could still happen, or has an exit to make.
 * It does so during each call into the tree too. Otherwise dropping it frees it. */

#include "game-children-private.h"
#include "game-tree-private.h"

/* For an idle tree, which may be gone afterwards. */
void
game_tree_update_hold (GameTree *self)
{
  gboolean must_hold = self->n_keepers > 0;

  if (must_hold == self->is_held)
    return;

  self->is_held = must_hold;
  if (must_hold)
    game_node_ref (self->root);
  else
    game_node_unref (self->root);
}

/* For a crowd's chart, in any state of which there may be agents. */
static gboolean
has_exit_inside (GameNode *node)
{
  GAME_FOR_EACH_CHILD (child, node)
    if (has_exit_inside (child))
      return TRUE;

  return game_node_has_hook (node, GAME_HOOK (exit));
}

static gboolean
keeps_root (GameNode *node)
{
  GameNode *chart = game_node_get_chart (node);

  return game_node_is_engine (node) || node->sort == GAME_SORT_ASYNC ||
         game_node_has_hook (node, GAME_HOOK (exit)) || (chart && has_exit_inside (chart)) ||
         (node->extras && (node->extras->n_root_holds > 0 || node->extras->cancellable));
}

/* After a change to anything that keeps_root() asks. An idle tree may be gone afterwards. */
void
game_node_update_keeps_root (GameNode *self)
{
  gboolean keeps = keeps_root (self);
  GameTree *tree;

  if (!game_node_set_flag (self, GAME_NODE_KEEPS_ROOT, keeps))
    return;

  if (!game_node_is (self, GAME_NODE_ACTIVE))
    {
      if (game_node_get_crowd (self))
        game_node_update_keeps_root (game_node_get_crowd (self));
      return;
    }

  tree = game_node_get_tree (self);
  tree->n_keepers += keeps ? 1 : -1;
  if (!tree->busy)
    game_tree_update_hold (tree);
}

/* For a timer in real time, a signal link, an action, a setter or a supervisor that the state has. */
void
game_node_hold_root (GameNode *self)
{
  game_node_ensure_extras (self)->n_root_holds++;
  game_node_update_keeps_root (self);
}

void
game_node_let_go_of_root (GameNode *self)
{
  g_assert (self->extras->n_root_holds > 0);

  self->extras->n_root_holds--;
  game_node_update_keeps_root (self);
}

/* The reasons that are not counted as states enter: GObject tells nobody of a new handler. */
gboolean
game_node_has_hidden_hold (GameNode *self)
{
  if ((self->extras && self->extras->n_root_holds > 0) ||
      (game_node_is (self, GAME_NODE_ACTIVE) &&
       g_signal_has_handler_pending (state_of (self), game_types.exited_signal, 0, TRUE)))
    return TRUE;

  GAME_FOR_EACH_CHILD (child, self)
    if (game_node_has_hidden_hold (child))
      return TRUE;

  return FALSE;
}
