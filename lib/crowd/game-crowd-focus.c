/* What a callback of the chart can ask about the agents that it is called for. */

#include "game-crowd-private.h"

#include "tree/game-diagnostics-private.h"

/* Those of one batch may differ in all but the callback's state and the states around it. */
GameNodeFlags
game_crowd_read_flags (GameNode *crowd, GameNode *node)
{
  const GameCrowdNode *self = crowd_of (crowd);
  const GameFocus *focus = &self->focus;
  const GameFrame *frame;

  if (!focus->node || (focus->n_agents > 1 && !game_node_holds (node, focus->node)))
    return 0;

  frame = game_configuration_find_frame (game_agent_locate (self, *focus->agents), node);

  return frame ? GAME_NODE_ACTIVE | frame->flags | (crowd->flags & GAME_NODE_SUSPENDED) : 0;
}

double
game_crowd_read_elapsed (GameNode *crowd, GameNode *node)
{
  const GameCrowdNode *self = crowd_of (crowd);
  const GameFrame *frame;

  if (!self->focus.node)
    return 0;

  frame = game_configuration_find_frame (game_agent_locate (self, *self->focus.agents), node);
  if (!frame || (game_node_get_tree (crowd)->in_guard && frame->state->n_cells > 0))
    return game_agent_get_elapsed (self, *self->focus.agents, frame);

  game_report (node, "get_elapsed",
               "each agent of a crowd has a clock of its own. Call game_crowd_get_agent_elapsed");
  return 0;
}

/* NULL after a mistake. The states around one share its callbacks, and so do those inside. */
static const GameFocus *
find_focus (GameNode *node, const char *verb)
{
  GameNode *crowd = game_node_get_crowd (node);
  const GameFocus *found = crowd ? &crowd_of (crowd)->focus : NULL;

  if (!found)
    game_report (node, verb, "this state is in no crowd's chart. Call it on one that is");
  else if (!found->node ||
           !(game_node_holds (node, found->node) || game_node_holds (found->node, node)))
    game_report (
        node, verb,
        "no callback of this state is under way. Call it on the state that your hook, guard or action was given");
  else
    return found;

  return NULL;
}

/* Where the class of @self is noted once it has passed for a state's. That check would take as long as
 * all the rest of asking a condition. */
static inline gconstpointer *
find_class (GameState *self)
{
  static gconstpointer checked[64];

  return &checked[(guint) (GPOINTER_TO_SIZE (((GTypeInstance *) self)->g_class) / 16) %
                  G_N_ELEMENTS (checked)];
}

G_GNUC_NO_INLINE static const guint *
get_agents (GameState *self, gsize *n_agents)
{
  const GameFocus *found;

  g_return_val_if_fail (n_agents != NULL, NULL);

  *n_agents = 0;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  g_atomic_pointer_set (find_class (self), class_of (node_of (self)));
  found = find_focus (node_of (self), "get_agents");
  if (!found)
    return NULL;

  *n_agents = found->n_agents;
  return found->agents;
}

/**
 * game_state_get_agents:
 * @self: a crowd's chart or one of its states, in one of its callbacks
 * @n_agents: (out): return location for the number of agents
 *
 * Gets the agents that the present callback is for.
 *
 * Most hooks, and actions, get many at once. A guard, a condition and `handle_event` get one. There is
 * never none. It is a mistake to call this anywhere else.
 *
 * Returns: (array length=n_agents) (transfer none): their numbers, which are good until the callback
 *   returns
 *
 * Since: 1.1
 */
const guint *
game_state_get_agents (GameState *self, gsize *n_agents)
{
  /* A guard or a condition calls this for each agent, so the usual case is short. */
  if (GAME_LIKELY (n_agents && self &&
                   g_atomic_pointer_get (find_class (self)) == class_of (node_of (self))))
    {
      GameNode *crowd = game_node_get_crowd (node_of (self));
      const GameFocus *focus = crowd ? &crowd_of (crowd)->focus : NULL;

      if (GAME_LIKELY (crowd && focus->node == node_of (self)))
        {
          *n_agents = focus->n_agents;
          return focus->agents;
        }
    }

  return get_agents (self, n_agents);
}

/**
 * game_state_dup_agents_bytes:
 * @self: a crowd's chart or one of its states, in one of its callbacks
 *
 * Copies what [method@State.get_agents] gives, for a language in which a long list is slow.
 *
 * Returns: (transfer full): the numbers, as 32-bit integers in the host's byte order
 *
 * Since: 1.1
 */
GBytes *
game_state_dup_agents_bytes (GameState *self)
{
  const GameFocus *found;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  found = find_focus (node_of (self), "dup_agents_bytes");

  return found ? g_bytes_new (found->agents, found->n_agents * sizeof (guint))
               : g_bytes_new (NULL, 0);
}
