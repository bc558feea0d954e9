/* Turning what the searches find into problems. */

#include "analysis/game-inspect.h"

#include "game-check-private.h"
#include "analysis/game-graph-private.h"

#define MAX_NAMES_LISTED 8

/* No code moves an agent, so a crowd's chart has nothing to declare. */
static const char *
unless_in_chart (GameNode *node, const char *advice)
{
  return game_node_is_in_chart (node) ? "" : advice;
}

static GameProblem *
unreachable_problem (GameNode *node)
{
  return game_problem_new (
      GAME_PROBLEM_KIND_UNREACHABLE, node,
      "nothing leads to this state%s. Add a transition to it%s",
      game_node_get_first_child (node) ? ", or to those inside it" : "",
      unless_in_chart (
          node, " or, if go_to, push or next_state leads here, say so with game_machine_declare"));
}

static GameProblem *
dead_end_problem (GameNode *node)
{
  return game_problem_new (
      GAME_PROBLEM_KIND_DEAD_END, node,
      "this state has no way out. Add a transition from it, %sset \"terminal\" "
      "if staying is intended%s",
      game_node_is_in_chart (node) ? "or " : "",
      unless_in_chart (node,
                       " or, if code leaves it or completes it, say so with game_machine_declare"));
}

static GameProblem *
one_chance_problem (GameNode *node, const GameTransition *timeout)
{
  g_autofree char *summary = game_transition_dup_summary (timeout);

  return game_problem_new (GAME_PROBLEM_KIND_DEAD_END, node,
                           "this state's only way out is the timeout \"%s\", which does not come "
                           "again if its guard refuses. Add another way out, or a timeout that "
                           "restarts the state, or use game_machine_on_condition",
                           summary);
}

static GameProblem *
trap_problem (const GameTrap *trap)
{
  const GPtrArray *loop = trap->states;
  g_autofree char *why =
      trap->missed ? g_strdup_printf ("can never reach \"%s\", as the states before it can",
                                      game_node_get_name (trap->missed))
                   : g_strdup ("is entered from another loop");
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (loop->len, MAX_NAMES_LISTED); i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", game_node_get_name (loop->pdata[i]));
  if (loop->len > MAX_NAMES_LISTED)
    g_string_append_printf (names, " and %u more", loop->len - MAX_NAMES_LISTED);

  return game_problem_new (
      GAME_PROBLEM_KIND_TRAP, loop->pdata[0],
      "the loop of %s %s, and has no way out. Add a "
      "transition that leaves it, %sset \"terminal\" on one of its states if "
      "staying is intended%s",
      names->str, why, game_node_is_in_chart (loop->pdata[0]) ? "or " : "",
      unless_in_chart (loop->pdata[0], " or, if code leaves it, say so with game_machine_declare"));
}

static GameProblem *
shadowed_problem (const GameTransition *loser, const GameTransition *winner)
{
  g_autofree char *lost = game_transition_dup_summary (loser);
  g_autofree char *won = game_transition_dup_summary (winner);

  return game_problem_new (GAME_PROBLEM_KIND_SHADOWED, loser->source,
                           "the transition \"%s\" can never fire, because \"%s\" always comes "
                           "first. Give that one a guard, or remove one of the two",
                           lost, won);
}

static GameProblem *
unmatched_pop_problem (const GameTransition *pop)
{
  g_autofree char *summary = game_transition_dup_summary (pop);
  GameNode *machine = game_transition_get_owner (pop);
  GameNode *child = game_node_get_child_toward (machine, pop->source);

  return game_problem_new (GAME_PROBLEM_KIND_NO_EFFECT, pop->source,
                           "the transition \"%s\" can never fire, because nothing pushes %s\"%s\". "
                           "Give a transition that leads there the kind push or, if code pushes, "
                           "say so with game_machine_declare",
                           summary, child ? "" : "a child of ",
                           game_node_get_name (child ? child : machine));
}

static GameProblem *
fail_on_error_problem (const GameTransition *transition)
{
  g_autofree char *summary = game_transition_dup_summary (transition);

  return game_problem_new (GAME_PROBLEM_KIND_NO_EFFECT, transition->source,
                           "the transition \"%s\" can never fire, because the kind fail does not "
                           "apply to an error. Remove it: an error that nothing takes goes on to "
                           "the parent",
                           summary);
}

static GameProblem *
empty_problem (GameNode *node)
{
  return game_problem_new (GAME_PROBLEM_KIND_EMPTY, node,
                           "this machine has no children. Add some with game_machine_add, or use "
                           "a plain state or a group");
}

static GPtrArray *
find_problems (const GameGraph *graph)
{
  GPtrArray *problems = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree gboolean *reachable = game_graph_find_reachable (graph);
  g_autoptr (GameWaysOut) ways = game_ways_out_new (graph);
  g_autoptr (GHashTable) traps = game_ways_out_find_traps (ways, reachable);
  g_autoptr (GHashTable) shadowed = game_graph_find_shadowed (graph);
  g_autoptr (GHashTable) pops = game_graph_find_unmatched_pops (graph);

  for (guint i = 0; i < graph->nodes->len; i++)
    {
      GameNode *node = graph->nodes->pdata[i];
      const GameTransition *chance = game_ways_out_get_only_chance (ways, node);
      const GameTrap *trap = g_hash_table_lookup (traps, node);

      if (!reachable[i] && reachable[game_graph_get_number (graph, node->parent)])
        g_ptr_array_add (problems, unreachable_problem (node));
      if (game_ways_out_is_dead_end (ways, node))
        g_ptr_array_add (problems, dead_end_problem (node));
      if (chance)
        g_ptr_array_add (problems, one_chance_problem (node, chance));
      if (trap)
        g_ptr_array_add (problems, trap_problem (trap));

      GAME_FOR_EACH_TRANSITION (t, node)
        if (game_transition_fails_on_error (t))
          g_ptr_array_add (problems, fail_on_error_problem (t));
        else if (g_hash_table_contains (shadowed, t))
          g_ptr_array_add (problems, shadowed_problem (t, g_hash_table_lookup (shadowed, t)));
        else if (reachable[i] && g_hash_table_contains (pops, t))
          g_ptr_array_add (problems, unmatched_pop_problem (t));

      if (game_node_is_machine (node) && !game_node_get_first_child (node))
        g_ptr_array_add (problems, empty_problem (node));
    }

  return problems;
}

/**
 * game_state_check:
 * @self: a state
 *
 * Looks for faults in the design of a state and those inside it.
 *
 * [enum@ProblemKind] lists what is found. The check calls no hook, guard or condition, and takes
 * time in proportion to the number of states and transitions. It cannot see the changes that your
 * code makes, so record those with [method@Machine.declare].
 *
 * @self is taken to be reachable, and whether it has a way out is a matter for its parent's check.
 *
 * Returns: (transfer full): a list of [class@Problem]s in the order of the tree, which is empty if
 *   all is well and does not follow later changes
 */
GListModel *
game_state_check (GameState *self)
{
  g_autoptr (GameGraph) graph = NULL;
  g_autoptr (GPtrArray) problems = NULL;
  GListStore *list;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  graph = game_graph_new (node_of (self));
  problems = find_problems (graph);
  list = g_list_store_new (GAME_TYPE_PROBLEM);
  g_list_store_splice (list, 0, 0, problems->pdata, problems->len);

  return G_LIST_MODEL (list);
}
