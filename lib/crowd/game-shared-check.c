/* Which machines can be a crowd's chart. */

#include "game-crowd-private.h"

#include "save/game-marks-private.h"
#include "states/game-run.h"
#include "tree/game-children-private.h"

static const char *
find_fault_in_transition (const GameTransition *transition)
{
  if (transition->trigger == GAME_TRIGGER_ERROR || transition->kind == GAME_TRANSITION_KIND_FAIL ||
      transition->kind == GAME_TRANSITION_KIND_CANCEL)
    return "has a transition that fails, cancels or takes an error, which no agent can. Use an event";
  if (transition->kind == GAME_TRANSITION_KIND_POSTPONE)
    return "postpones an event, which no agent can. Send it again with send_later";
  if (transition->trigger == GAME_TRIGGER_WHEN && transition->deadline.seconds > 0)
    return "has a \"when\" that must hold for a time. Use a state with a timeout";

  return NULL;
}

static gboolean
has_handler (GameNode *node, guint signal)
{
  return g_signal_has_handler_pending (state_of (node), signal, 0, TRUE);
}

static gboolean
chooses_successors (GameNode *node)
{
  const GameMachineClass *plain = g_type_class_peek (GAME_TYPE_MACHINE);

  return GAME_MACHINE_GET_CLASS (state_of (node))->next_state != plain->next_state;
}

static const char *
find_fault_in_machine (GameNode *node)
{
  const char *initial = machine_of (node)->initial;
  GameNode *stuck;

  if (chooses_successors (node))
    return "has next_state, which cannot answer for many agents. Use on_complete, with guards";
  if (initial && !game_path_find_below (node, initial, &stuck))
    return "has no state of the name that \"initial\" gives. Add it before you make the crowd";

  return NULL;
}

static const char *
find_fault_in_state (GameNode *node)
{
  const GPtrArray *kept = game_node_get_kept (node);

  if (game_sort_is_parallel (node->sort))
    return "is a group or a crowd, but an agent runs one branch. Use a crowd for each";
  if (node->sort == GAME_SORT_ASYNC || node->sort == GAME_SORT_RETRY)
    return "does work or retries it, which no agent can. Use a plain state, and send it an event";
  if (game_node_is_engine (node) || GAME_IS_RUN (state_of (node)))
    return "is an engine or a run. Put the crowd inside it";
  if (node->clean_up != GAME_CLEAN_UP_NONE)
    return "is a clean-up step, but no agent can fail. Make it a plain step";
  if (game_node_is (node, GAME_NODE_DISABLED | GAME_NODE_HAS_RATE))
    return "is disabled, or has a clock rate. Set that on the crowd";
  if (node->extras && (node->extras->listeners || node->extras->signal_links))
    return "has a setter, an action, a supervisor or a signal link. Give that to the crowd";
  if (has_handler (node, game_types.entered_signal) || has_handler (node, game_types.exited_signal))
    return "has a handler of \"entered\" or \"exited\", which are not emitted for agents. Use the hooks";
  if (game_node_has_hook (node, GAME_HOOK (save_data)) || (kept && kept->len > 0))
    return "has save_data or a kept property, which would never be saved. Give that to the crowd";

  GAME_FOR_EACH_TRANSITION (t, node)
    if (find_fault_in_transition (t))
      return find_fault_in_transition (t);

  return game_node_is_machine (node) ? find_fault_in_machine (node) : NULL;
}

static const char *
find_fault_inside (GameNode *node, GameNode **culprit)
{
  const char *fault = find_fault_in_state (node);

  *culprit = node;
  GAME_FOR_EACH_CHILD (child, node)
    if (!fault)
      fault = find_fault_inside (child, culprit);

  return fault;
}

static const char *
find_fault_in_chart (GameNode *chart, GameNode **culprit)
{
  *culprit = chart;

  if (chart->parent)
    return "already has a parent or a crowd. Give each crowd a machine of its own";
  if (game_node_is (chart, GAME_NODE_DESTROYED))
    return "has been destroyed. Make a new one";
  if (game_node_is (chart, GAME_NODE_ACTIVE) || game_node_is_busy (chart))
    return "is started, or inside one of its callbacks. Give a machine that is not in use";
  if (!game_node_get_first_child (chart))
    return "has no states. Add them before you make the crowd";
  if (game_node_count_levels (chart) >= GAME_MAX_LEVELS)
    return "is nested too deeply. Use fewer levels";

  return find_fault_inside (chart, culprit);
}

/* Returns a message, or NULL if a crowd can run @chart. */
char *
game_shared_find_fault (GameNode *chart, GameNode **culprit)
{
  const char *fault = find_fault_in_chart (chart, culprit);

  return fault ? g_strdup_printf ("a crowd cannot run this chart: \"%s\" %s",
                                  game_node_get_name (*culprit), fault)
               : NULL;
}
