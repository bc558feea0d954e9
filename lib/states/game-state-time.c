/* The properties that tell, and decide, how time passes for a state. */

#include "tree/game-diagnostics-private.h"
#include "step/game-change-private.h"
#include "step/game-tickless-private.h"

/**
 * game_state_get_enabled:
 * @self: a state
 *
 * Gets whether ticks reach the state.
 *
 * Returns: %FALSE if this state itself is disabled
 */
gboolean
game_state_get_enabled (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);

  return !game_node_is (node_of (self), GAME_NODE_DISABLED);
}

/**
 * game_state_set_enabled:
 * @self: a state
 * @enabled: %FALSE to have ticks skip the state and all inside it
 *
 * Sets whether ticks reach the state.
 */
void
game_state_set_enabled (GameState *self, gboolean enabled)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_STATE (self));

  if (game_gate_open (&gate, node_of (self), "set_enabled", GAME_NEEDS_NO_CROWD) &&
      game_node_set_flag (node_of (self), GAME_NODE_DISABLED, !enabled))
    game_gate_mark (&gate, GAME_DIRTY_PACE, game_types.state_props[GAME_STATE_PROP_ENABLED]);
}

/**
 * game_state_get_ticks:
 * @self: a state
 *
 * Gets the number of ticks that the state has run since it entered.
 *
 * Returns: the count, which includes the present tick
 */
guint64
game_state_get_ticks (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), 0);

  return node_of (self)->ticks;
}

/**
 * game_state_get_elapsed:
 * @self: a state
 *
 * Gets the time that the state has run since it entered.
 *
 * Returns: the seconds on its clock: the sum of its ticks' `delta`, or the real time in a tickless tree
 */
double
game_state_get_elapsed (GameState *self)
{
  GameNode *crowd;
  GameTree *tree;

  g_return_val_if_fail (GAME_IS_STATE (self), 0);

  /* An engine's trial is only for those who add states straight after the start. */
  tree = game_node_peek_tree (node_of (self));
  if (GAME_UNLIKELY (tree && tree->trial) && game_node_is_engine (tree->root) && !tree->busy)
    game_trial_confirm (tree);

  crowd = game_node_get_crowd (node_of (self));

  return crowd ? ops_of (crowd)->read_elapsed (crowd, node_of (self))
               : game_clock_read (node_of (self));
}

/**
 * game_state_get_clock_rate:
 * @self: a state
 *
 * Gets how fast time passes for the state, beside its parent.
 *
 * Returns: its own rate, whatever its ancestors' are
 *
 * Since: 1.1
 */
double
game_state_get_clock_rate (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), 1);

  return node_of (self)->extras ? node_of (self)->extras->clock_rate : 1;
}

/**
 * game_state_set_clock_rate:
 * @self: a state
 * @clock_rate: 1 to keep pace with the parent, less to slow down, 0 to freeze
 *
 * Sets how fast time passes for the state and all inside it.
 *
 * A tick reads the rate as it reaches the state. In a tickless tree it applies at once.
 *
 * Since: 1.1
 */
void
game_state_set_clock_rate (GameState *self, double clock_rate)
{
  g_auto (GameGate) gate = { NULL };
  GameNode *node;

  g_return_if_fail (GAME_IS_STATE (self));

  node = node_of (self);
  if (!game_is_time (clock_rate))
    {
      game_report (node, "set_clock_rate", "%g is not a rate. Give a finite number, 0 or more",
                   clock_rate);
    }
  else if (game_gate_open (&gate, node, "set_clock_rate", GAME_NEEDS_NO_CROWD) &&
           game_clock_set_rate (node, clock_rate))
    {
      game_gate_mark (&gate, GAME_DIRTY_PACE, game_types.state_props[GAME_STATE_PROP_CLOCK_RATE]);
    }
}

/**
 * game_state_tick:
 * @self: a root
 * @delta: the length of the tick, in seconds
 *
 * Runs one tick of the tree.
 *
 * At each running state the clock advances and `run` is called; then its children are ticked, its
 * timers that are due fire, its buffered events are offered, and its conditions are polled.
 *
 * An [class@Engine] calls this for you. A first tick ends the real time that a tree keeps by itself.
 * Only if [property@Engine:tickless] has been set do clocks and timers still go their own way, and
 * then @delta is ignored.
 *
 * A tree that has stopped ignores it. It is a mistake to call
 * it inside a callback of the same tree.
 */
void
game_state_tick (GameState *self, double delta)
{
  g_autoptr (GameState) held = NULL;
  GameNode *root;

  g_return_if_fail (GAME_IS_SURELY_STATE (self));

  root = node_of (self);
  if (!game_check_time (root, "tick", delta) ||
      !game_gate_admits (root, "tick", GAME_NEEDS_ROOT | GAME_NEEDS_IDLE | GAME_NEEDS_STARTED))
    return;

  if (GAME_UNLIKELY (game_node_is_engine (root)))
    {
      held = g_object_ref (self);
      ops_of (root)->before_tick (root);
    }
  else if (GAME_UNLIKELY (!game_node_get_tree (root)->tick))
    {
      held = g_object_ref (self);
      game_real_time_end (game_node_get_tree (root));
    }

  game_tick (game_node_get_tree (root), delta);
}
