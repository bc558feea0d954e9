/* Checking and drawing a live tree, by way of its description. */

#include "game-inspect.h"

#include "analysis/game-analysis-private.h"
#include "crowd/game-crowd-private.h"
#include "game-describe-private.h"
#include "game-trace-private.h"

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
  g_auto (GameDescribed) tree = { NULL };
  g_autoptr (GArray) findings = NULL;
  GListStore *list;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  tree = game_describe (node_of (self));
  findings = game_description_check (tree.description);
  list = g_list_store_new (GAME_TYPE_PROBLEM);

  for (guint i = 0; i < findings->len; i++)
    {
      const GameFinding *finding = &g_array_index (findings, GameFinding, i);
      g_autoptr (GameProblem) problem = game_problem_new (
          finding->kind, state_of (tree.nodes->pdata[finding->state->number]), finding->message);

      g_list_store_append (list, problem);
    }

  return G_LIST_MODEL (list);
}

/* A state of a crowd's chart is as active as the crowd, while it has agents. */
static GameActivity
get_activity (GameNode *node)
{
  if (game_node_is_in_chart (node) && game_node_count_agents (node) > 0)
    node = game_node_get_crowd (node);

  if (game_node_is_running (node))
    return GAME_ACTIVITY_RUNNING;

  return game_node_is (node, GAME_NODE_ACTIVE) ? GAME_ACTIVITY_SUSPENDED : GAME_ACTIVITY_NONE;
}

static char *
draw (GameNode *top, char *(*write) (const GameDescription *, const GameOverlay *) )
{
  g_auto (GameDescribed) tree = game_describe (top);
  g_autofree GameActivity *activities = g_new (GameActivity, tree.description->n_inside);
  g_autofree guint64 *counts = g_new (guint64, tree.transitions->len);

  if (!game_node_is (game_node_get_root (top), GAME_NODE_WAS_ACTIVE))
    return write (tree.description, NULL);

  for (guint i = 0; i < tree.description->n_inside; i++)
    activities[i] = get_activity (tree.nodes->pdata[i]);
  for (guint i = 0; i < tree.transitions->len; i++)
    counts[i] = ((GameTransition *) tree.transitions->pdata[i])->count;

  return write (tree.description, &(GameOverlay){ activities, counts });
}

/**
 * game_state_to_dot:
 * @self: a state
 *
 * Draws a state and those inside it, in the DOT language of Graphviz.
 *
 * The same tree gives the same text on every run, though not in every version of the library.
 *
 * | In the diagram | Meaning |
 * |---|---|
 * | yellow, blue | running, suspended |
 * | dashed box | a group, whose children are all active at once |
 * | arrow from a dot | the initial child, with its path if that leads deeper |
 * | double border, or `(terminal)` | [property@State:terminal] |
 * | `(waits 2 s)`, `(async)`, `(3 attempts)`, `(crowd)` | a delay, an async state, a retry, a crowd |
 * | `(clean-up)`, `(clean-up on failure)` | a clean-up step |
 * | `code [is_right] / buzz` | a transition's label or trigger, with the guard and the action that a chart file names |
 * | `[guarded]` | a guard that has no name |
 * | red dotted arrow | the tree has been started, and this transition was never taken |
 * | dashed arrow | a change that is recorded with [method@Machine.declare] |
 * | thick grey arrow, `then` | a sequence's step |
 * | double and hollow arrowheads | a push and a pop |
 * | `(reenter)`, `(postpone)`, `(refuse)`, `(stay)` | a transition of that kind; one that only runs its action |
 *
 * Words in italics are not states. *any* is whichever child is active; *pop*, *complete*, *fail*,
 * *cancel* and *restart* are what a transition does; *out* ends a declared change that has no
 * target; and a path is a state outside the part that was drawn. Text is cut off after 1,000
 * characters.
 *
 * A group's children are drawn once, as `guard ×200`, if they have the same class, the same states
 * inside and the same transitions. Those that are not machines must also have the same name, apart
 * from a number at its end. A state is then highlighted if it is active in any copy, and a
 * transition counts as taken if any copy took it. If copies differ in the length of a timeout, give
 * that transition a label.
 *
 * Returns: (transfer full): the diagram, as UTF-8
 */
char *
game_state_to_dot (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return draw (node_of (self), game_description_to_dot);
}

/**
 * game_state_to_mermaid:
 * @self: a state
 *
 * Draws a state and those inside it, as a Mermaid state diagram.
 *
 * It shows what [method@State.to_dot] shows, with words such as “never taken” and “by code” in place
 * of the styles of line.
 *
 * Graphviz copes better with a whole game. Mermaid 11 fails on a few deeply nested charts, and by
 * default refuses more than 50,000 characters. Then a part must be drawn alone.
 *
 * Returns: (transfer full): the diagram, as UTF-8
 */
char *
game_state_to_mermaid (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return draw (node_of (self), game_description_to_mermaid);
}
