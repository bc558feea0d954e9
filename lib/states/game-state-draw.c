/* The draw pass. */

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "step/game-gate-private.h"

static void
draw (GameTree *tree, GameNode *node, GObject *canvas)
{
  game_calling (tree, node)->draw (state_of (node), canvas);

  if (game_node_is_machine (node))
    {
      for (guint level = 0; level < machine_of (node)->depth; level++)
        draw (tree, game_node_get_stacked (node, level), canvas);
    }
  else if (game_node_is_crowd (node))
    {
      ops_of (node)->draw_agents (node, canvas);
    }
  else
    {
      GAME_FOR_EACH_CHILD (child, node)
        if (game_node_is (child, GAME_NODE_ACTIVE))
          draw (tree, child, canvas);
    }

  game_calling (tree, node)->draw_after (state_of (node), canvas);
}

/**
 * game_state_draw:
 * @self: a state
 * @canvas: (type GObject) (nullable): what to draw on: a `GtkSnapshot`, say
 *
 * Calls the `draw` and `draw_after` hooks of a state and of every active state inside it.
 *
 * Groups are drawn in order and stacks from the bottom up, suspended and disabled states included.
 * An inactive state draws nothing. Requests that the hooks make wait until the whole pass is over. It
 * is a mistake to call this inside a callback of the same tree.
 *
 * The hook of this name draws one state alone, before its children, and does not call this.
 */
void
game_state_draw (GameState *self, gpointer canvas)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (canvas == NULL || G_IS_OBJECT (canvas));

  if (game_gate_open (&gate, node_of (self), "draw", GAME_NEEDS_IDLE | GAME_RUNS_CALLBACKS) &&
      game_node_is (node_of (self), GAME_NODE_ACTIVE))
    draw (gate.began, node_of (self), canvas);
}
