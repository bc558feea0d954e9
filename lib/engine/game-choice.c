/* Unless it has been told which to be, an engine is tickless until it proves to be a game's. */

#include "game-driver-private.h"

#include "states/game-run.h"
#include "step/game-gate-private.h"
#include "tree/game-children-private.h"

static gboolean
is_of_a_game (GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_CONDITIONS) || game_node_is_crowd (node) ||
         game_node_has_hook (node, GAME_HOOK (run)) ||
         game_node_has_hook (node, GAME_HOOK (draw)) ||
         game_node_has_hook (node, GAME_HOOK (draw_after)) || GAME_IS_RUN (state_of (node));
}

static gboolean
holds_a_game (GameNode *node)
{
  if (is_of_a_game (node))
    return TRUE;

  GAME_FOR_EACH_CHILD (child, node)
    if (holds_a_game (child))
      return TRUE;

  return FALSE;
}

static gboolean
has_frame_handler (GameDriver *self)
{
  return g_signal_has_handler_pending (self->root, self->frame_signal, 0, TRUE);
}

static void
set_tickless (GameDriver *self, gboolean is_tickless)
{
  if (self->is_tickless == is_tickless)
    return;

  self->is_tickless = is_tickless;
  g_object_notify_by_pspec (G_OBJECT (self->root), self->tickless_pspec);
}

static void
follow_edit (GameEditKind kind, GameNode *node, GameTransition *transition, gpointer data)
{
  GameDriver *self = data;

  self->needs_steps |= kind == GAME_EDIT_ADD_STATE ? holds_a_game (node) : is_of_a_game (node);
}

static void
switch_if_needed (gpointer data)
{
  GameDriver *self = data;

  if (!self->needs_steps)
    return;

  g_object_freeze_notify (G_OBJECT (self->root));
  game_driver_feed (self);
  game_tickless_end (&self->tickless);
  game_driver_stop_choosing (self);
  game_driver_schedule (self);
  g_object_thaw_notify (G_OBJECT (self->root));
}

/* For a start. */
void
game_driver_choose (GameDriver *self)
{
  static const GameWatcher watcher = { NULL, follow_edit };
  GameTree *tree = game_node_get_tree (node_of (self->root));

  if (self->is_chosen || self->has_interval || has_frame_handler (self) ||
      holds_a_game (tree->root))
    return;

  self->needs_steps = FALSE;
  self->watcher = game_tree_add_watcher (tree, &watcher, self, NULL);
  self->switcher = game_tree_add_settler (tree, GAME_STAGE_SETTERS, switch_if_needed, self, NULL);
  set_tickless (self, TRUE);
}

void
game_driver_stop_choosing (GameDriver *self)
{
  GameTree *tree = game_node_get_tree (node_of (self->root));

  if (!self->watcher)
    return;

  game_tree_remove_watcher (tree, self->watcher);
  game_tree_remove_settler (tree, GAME_STAGE_SETTERS, self->switcher);
  self->watcher = 0;
  set_tickless (self, self->is_chosen && self->is_tickless && !self->needs_steps);
  self->needs_steps = FALSE;
}

/* If it has chosen to be tickless, that ends now or, in a callback, as the tree settles. */
void
game_driver_take_steps (GameDriver *self)
{
  self->needs_steps = self->watcher != 0;
  if (!game_node_is_busy (node_of (self->root)))
    switch_if_needed (self);
}

/* Before any time passes. A game may get its states just after the start, so the schedule has been on
 * trial until now. And nothing tells of a new handler. This runs none of the user's code, and returns
 * whether the engine has to take steps. */
gboolean
game_driver_look_again (GameDriver *self)
{
  GameTree *tree = game_node_get_tree (node_of (self->root));

  if (tree->busy)
    return FALSE;
  if (self->watcher && has_frame_handler (self))
    return TRUE;

  if (tree->trial)
    game_trial_confirm (tree);
  return FALSE;
}

void
game_driver_reconsider (GameDriver *self)
{
  if (self->is_tickless && game_driver_look_again (self))
    game_driver_take_steps (self);
}
