/* Which machines can be a crowd's chart. */

#include "game-crowd-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "async/game-async-state.h"
#include "states/game-delay.h"

static const char *
find_fault_in_transition (const GameTransition *transition)
{
  if (transition->kind != GAME_TRANSITION_KIND_GO &&
      transition->kind != GAME_TRANSITION_KIND_REENTER)
    return "has a transition that pushes, pops, completes or fails. Use the kinds go and re-enter";

  if (transition->trigger != GAME_TRIGGER_EVENT && transition->trigger != GAME_TRIGGER_TIMEOUT &&
      transition->trigger != GAME_TRIGGER_CONDITION)
    return "has a transition that is declared, or waits for completion or an error. Use events, timeouts and conditions";

  return NULL;
}

static gboolean
has_handler (GameNode *node, guint signal)
{
  return g_signal_has_handler_pending (state_of (node), signal, 0, TRUE);
}

/* In the chart, or in one of its states. */
static const char *
find_fault_in_node (GameNode *node)
{
  guint n_timeouts = 0;

  if (game_node_is (node, GAME_NODE_DISABLED | GAME_NODE_HAS_RATE))
    return "is disabled, or has a clock rate. Set that on the crowd";
  if (node->extras && (node->extras->listeners || node->extras->signal_links))
    return "has a setter, an action, a supervisor or a signal link. Give that to the crowd";
  if (has_handler (node, game_types.entered_signal) || has_handler (node, game_types.exited_signal))
    return "has a handler of \"entered\" or \"exited\", which are not emitted for agents. Use the hooks";
  if (game_node_has_hook (node, GAME_HOOK (save_data)))
    return "has save_data, which would never be called. Give that to the crowd";

  GAME_FOR_EACH_TRANSITION (t, node)
    {
      if (find_fault_in_transition (t))
        return find_fault_in_transition (t);
      n_timeouts += t->trigger == GAME_TRIGGER_TIMEOUT;
    }

  return n_timeouts > GAME_MAX_CHART_TIMEOUTS ? "has more than 255 timeouts. Use fewer" : NULL;
}

static const char *
find_fault_in_state (GameNode *node)
{
  if (!game_sort_is_leaf (node->sort))
    return "is a machine, a group or a crowd. Make the chart flat";
  if (GAME_IS_DELAY (state_of (node)) || GAME_IS_ASYNC_STATE (state_of (node)))
    return "completes by itself, which no agent can. Use a plain state, with a timeout or an event";

  return find_fault_in_node (node);
}

static const char *
find_fault_in_machine (GameNode *chart)
{
  const GameMachineNode *machine = machine_of (chart);

  if (chart->parent)
    return "already has a parent or a crowd. Give each crowd a machine of its own";
  if (game_node_is (chart, GAME_NODE_DESTROYED))
    return "has been destroyed. Make a new one";
  if (game_node_is (chart, GAME_NODE_ACTIVE) || game_node_is_busy (chart))
    return "is started, or inside one of its callbacks. Give a machine that is not in use";
  if (game_node_is_sequence (chart))
    return "is a sequence, a run or an engine. Use a plain machine";
  if (machine->history != GAME_HISTORY_NONE)
    return "has history, but agents always begin in the initial state. Unset it";
  if (machine->children.n_children == 0)
    return "has no states. Add them before you make the crowd";
  if (machine->children.n_slots > GAME_MAX_CHART_STATES)
    return "has more than 60,000 states. Use fewer";
  if (machine->initial && !game_node_find_child (chart, machine->initial))
    return "has no state of the name that \"initial\" gives. Add it before you make the crowd";

  return find_fault_in_node (chart);
}

static gboolean
check (GameNode *node, const char *fault)
{
  if (fault)
    game_report (node, "GameCrowd", "a crowd cannot run this chart: \"%s\" %s",
                 game_node_get_name (node), fault);

  return fault == NULL;
}

gboolean
game_chart_check (GameNode *chart)
{
  if (!check (chart, find_fault_in_machine (chart)))
    return FALSE;

  GAME_FOR_EACH_CHILD (child, chart)
    if (!check (child, find_fault_in_state (child)))
      return FALSE;

  return TRUE;
}

/* Whether the machine itself needs a list of its agents, and the time at which each entered. */
gboolean
game_chart_needs_agents (GameNode *chart)
{
  static const gsize hooks[] = {
    GAME_HOOK (enter),  GAME_HOOK (run),  GAME_HOOK (exit),       GAME_HOOK (suspend),
    GAME_HOOK (resume), GAME_HOOK (draw), GAME_HOOK (draw_after),
  };

  for (guint i = 0; i < G_N_ELEMENTS (hooks); i++)
    if (game_node_has_hook (chart, hooks[i]))
      return TRUE;

  return game_node_is (chart, GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_CONDITIONS);
}
