/* The two ways in which a state ends its work. Each can lead to the other. */

#include "game-failure-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

/* A cancellation ends with its state, which fails instead if anything was stopped. */
static gboolean
may_complete (GameTree *tree, GameNode *node)
{
  if (game_node_is (node, GAME_NODE_ENDED) || game_node_has_fate (node, GAME_FATE_ENDING))
    return FALSE;

  if (game_node_has_fate (node, GAME_FATE_STOPPED))
    {
      g_autoptr (GError) error = game_cancellation_new ();

      game_fail (tree, node, error, NULL);
      return FALSE;
    }

  if (game_node_has_fate (node, GAME_FATE_CANCELLED) && game_is_cancellation (node->extras->error))
    game_node_set_error (node, NULL);

  return TRUE;
}

static void
complete (GameTree *tree, GameNode *node)
{
  if (GAME_UNLIKELY (node->extras) && !may_complete (tree, node))
    return;
  if (!game_set_complete (node, TRUE))
    return;

  node->is_moving_on = TRUE;
  tree->caller = node;
  game_note_for_whens (tree, node);
  game_tree_trace (tree, GAME_STEP_KIND_COMPLETE, node, NULL);
  g_signal_emit (state_of (node), game_types.completed_signal, 0);
  game_node_notify (node, GAME_STATE_PROP_IS_COMPLETE);
  game_node_tell_listeners (node, tree, GAME_NOTICE_COMPLETE);

  /* Behind whatever those callbacks asked for, so that their change wins. */
  game_queue_request ((GameRequest){ &game_move_on_verb, node });
}

static void
perform_complete (GameTree *tree, const GameRequest *request)
{
  if (!game_node_is (request->node, GAME_NODE_COMPLETE))
    request->node->is_moving_on = FALSE;
  complete (tree, request->node);
}

const GameVerb game_complete_verb = { "complete", perform_complete, GAME_FOR_RUNNING };

static void
perform_fail (GameTree *tree, const GameRequest *request)
{
  if (game_node_is (request->node, GAME_NODE_COMPLETE))
    game_queue_drop (tree, request, "the state is complete");
  else if (game_node_is (request->node, GAME_NODE_ENDED) ||
           game_node_has_fate (request->node, GAME_FATE_ENDING))
    game_queue_drop (tree, request, "the state has failed already");
  else
    game_fail (tree, request->node, request->error, NULL);
}

const GameVerb game_fail_verb = { "fail", perform_fail, GAME_FOR_RUNNING };

/* The child whose failure came first, or NULL. */
static GameNode *
find_ended (GameNode *group)
{
  GameNode *first = NULL;

  GAME_FOR_EACH_CHILD (child, group)
    if (game_node_is (child, GAME_NODE_ENDED) &&
        (!first || child->extras->rank < first->extras->rank))
      first = child;

  return first;
}

static void
complete_if_none_is_left (GameTree *tree, const GameRequest *request)
{
  GameNode *group = request->node;
  GameChildren *children = children_of (group);
  GameNode *ended;

  if (children->n_over < children->n_active || game_node_is (group, GAME_NODE_OVER))
    return;

  /* Its other children have yet to enter, or never will. */
  if (children->n_active < children->n_children || game_node_has_fate (group, GAME_FATE_ENDING))
    {
      game_look_again (group);
      return;
    }

  ended = find_ended (group);
  if (ended)
    game_fail (tree, group, game_node_get_own_error (ended), NULL);
  else
    complete (tree, group);
}

static void
complete_if_all_are (GameTree *tree, const GameRequest *request)
{
  if (children_of (request->node)->n_children > 0)
    complete_if_none_is_left (tree, request);
}

const GameVerb game_if_none_is_left_verb = { NULL, complete_if_none_is_left, GAME_FOR_RUNNING };
const GameVerb game_if_all_are_verb = { NULL, complete_if_all_are, GAME_FOR_RUNNING };

void
game_complete_group_if_done (GameTree *tree, GameNode *group, gboolean lost_complete_child)
{
  game_queue_perform_now (
      tree, (GameRequest){ lost_complete_child ? &game_if_none_is_left_verb : &game_if_all_are_verb,
                           group });
}

static void
go_to_successor (GameTree *tree, GameNode *node, GameNode *child)
{
  const GameMachineClass *hooks = (const GameMachineClass *) class_of (node);
  guint n_raises = tree->n_raises;
  GameNode *next = NULL;
  GameState *chosen;
  GameChange change;

  tree->caller = node;
  chosen = hooks->next_state (state_of (node), state_of (child));
  if (tree->n_raises != n_raises)
    return;

  if (chosen && (!G_TYPE_CHECK_INSTANCE_TYPE (chosen, G_TYPE_FROM_CLASS (game_types.state_class)) ||
                 node_of (chosen)->parent != node))
    {
      game_report (
          node, "next_state",
          "what it returned after \"%s\" is no child of this machine. Return a child, or NULL for no opinion",
          game_node_get_name (child));
      return;
    }

  if (chosen)
    next = node_of (chosen);
  else if (game_node_is_sequence (node))
    next = game_sequence_get_following (node, child);

  if (!next)
    complete (tree, node);
  else if (game_plan_go (&change, next) || game_plan_restart (&change, next))
    game_change_make (tree, &change);
}

/* An error or a cancellation has undone its completion. */
static gboolean
is_held_back (GameNode *node)
{
  return !game_node_is (node, GAME_NODE_COMPLETE) &&
         (game_node_is (node, GAME_NODE_FAILED) || game_node_has_fate (node, GAME_FATE_SPENT) ||
          game_node_find_cancelled (node));
}

static void
move_on (GameTree *tree, GameNode *node)
{
  GameNode *parent = node->parent;
  guint n_raises = tree->n_raises;
  GameChange change;
  gboolean has_transition = game_plan_select_on (&change, node, GAME_TRIGGER_COMPLETE);

  if (has_transition)
    game_change_make (tree, &change);

  if (parent && game_node_is_group (parent) && tree->n_raises != n_raises)
    game_queue_request ((GameRequest){ &game_if_all_are_verb, parent });
  else if (parent && game_node_is_group (parent))
    game_complete_group_if_done (tree, parent, FALSE);
  else if (has_transition)
    return;
  else if (!parent)
    game_root_stop (tree);
  else if (game_plan_pop (&change, parent))
    game_change_make (tree, &change);
  else
    go_to_successor (tree, parent, node);
}

static void
perform_move_on (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;
  gboolean is_wary = game_node_is (node, GAME_NODE_WARY);

  node->is_moving_on = FALSE;
  if (is_wary && node->extras && game_node_is (node, GAME_NODE_COMPLETE))
    node->extras->fate &= ~GAME_FATE_CANCELLED;

  if (is_wary && game_node_is_awaited (node))
    game_clean_up_go_on (tree, node);
  else if (!is_held_back (node))
    move_on (tree, node);

  /* It stays where it is, so it is no longer what a cancellation waits for. */
  if (is_wary && game_node_is_running (node) && node->activation == request->activation)
    game_look_again (game_node_is_in_machine (node) ? node->parent : node);
}

const GameVerb game_move_on_verb = { "moving on", perform_move_on, GAME_FOR_RUNNING };
