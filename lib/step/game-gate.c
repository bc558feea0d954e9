#include "game-gate-private.h"

#include "time/game-timer-private.h"

/* @self must be zeroed, and is to be closed whatever the result. */
gboolean
game_gate_open (GameGate *self, GameNode *node, const char *verb, GameNeeds needs)
{
  g_assert (!self->node);

  if (!game_gate_admits (node, verb, needs))
    return FALSE;

  self->node = game_node_ref (node);
  if (needs & GAME_RUNS_CALLBACKS && !game_node_is_busy (node))
    {
      self->began = game_node_get_tree (node);
      game_queue_begin (self->began);
    }

  return TRUE;
}

/* For each change that is made. @pspec, a property of the state, may be NULL. */
void
game_gate_mark (GameGate *self, GameDirt dirt, GParamSpec *pspec)
{
  GameTree *tree = game_node_peek_tree (self->node);

  self->is_dirty = TRUE;
  if (tree && !game_tree_is_asking (tree))
    tree->is_dirty = tree->has_changed = TRUE;

  if (dirt == GAME_DIRTY_PACE)
    game_schedule_update_all (self->node);
  else
    game_schedule_update (self->node);

  if (dirt == GAME_DIRTY_DESIGN)
    game_tree_tell_edit (tree, GAME_EDIT_CHANGE_STATE, self->node, NULL);
  if (pspec)
    g_object_notify_by_pspec (state_of (self->node), pspec);
}

/* Likewise for a setting of a transition. The gate is on its source, unless it has been removed. */
void
game_gate_mark_transition (GameGate *self, GameTransition *transition, GParamSpec *pspec)
{
  if (transition->source)
    {
      game_gate_mark (self, GAME_DIRTY_OWN, NULL);
      game_tree_tell_edit (game_node_peek_tree (self->node), GAME_EDIT_CHANGE_TRANSITION,
                           self->node, transition);
    }

  if (pspec)
    g_object_notify_by_pspec (G_OBJECT (transition), pspec);
}

/* The state and its tree may be gone afterwards. */
void
game_gate_close (GameGate *self)
{
  GameGate gate = *self;
  GameTree *tree = gate.is_dirty ? game_node_peek_tree (gate.node) : NULL;

  *self = (GameGate){ NULL };

  if (gate.began)
    game_queue_end (gate.began);
  else if (tree && tree->must_settle && !tree->busy)
    game_tree_settle (tree);
  else if (tree && !tree->busy)
    game_tree_announce (tree);

  if (gate.node)
    game_node_unref (gate.node);
}

GameAsking
game_asking_begin (GameTree *tree)
{
  GameAsking self = { tree, tree->mute, tree->busy, tree->caller };

  tree->mute = (GameMute){ tree->root, g_main_depth (), TRUE };
  tree->is_dirty &= tree->busy;
  if (!tree->busy)
    game_queue_begin (tree);

  return self;
}

/* Unless a main loop has brought something meanwhile, the tree has no reason to settle. */
void
game_asking_end (GameAsking *self)
{
  GameTree *tree = self->tree;

  tree->mute = self->outer;
  tree->caller = self->caller;
  if (self->was_busy)
    return;

  if (tree->n_queued > 0 || tree->is_urgent || tree->is_dirty)
    {
      game_queue_end (tree);
    }
  else
    {
      g_autoptr (GameState) root = g_object_ref (state_of (tree->root));

      tree->busy = FALSE;
      game_tree_update_hold (tree);
      game_tree_release (tree);
    }
}
