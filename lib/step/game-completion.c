/* The two ways in which a state ends its work. Each can lead to the other. */

#include "game-change-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "game-queue-private.h"

static void
complete (GameTree *tree, GameNode *node)
{
  if (!game_set_complete (node, TRUE))
    return;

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
  complete (tree, request->node);
}

const GameVerb game_complete_verb = { "complete", perform_complete, GAME_FOR_RUNNING };

static void
perform_fail (GameTree *tree, const GameRequest *request)
{
  if (game_node_is (request->node, GAME_NODE_COMPLETE))
    game_queue_drop (tree, request, "the state is complete");
  else
    game_fail (tree, request->node, request->error, &game_complete_verb);
}

const GameVerb game_fail_verb = { "fail", perform_fail, GAME_FOR_RUNNING };

/* Another transition of the same change may have exited the source, or covered it. */
void
game_fail_source (GameTree *tree, const GameChange *change)
{
  GameNode *source = change->transition->source;
  g_autoptr (GError) error = NULL;

  if (!game_node_is (source, GAME_NODE_ACTIVE) || source->activation != change->activation)
    {
      game_tree_trace_drop (tree, source, game_fail_verb.name, NULL, "the state has exited");
      return;
    }

  error = game_dup_error_for (change->transition);
  game_clear_complete (source);

  if (game_node_is_running (source))
    game_fail (tree, source, error, &game_complete_verb);
  else
    game_queue_keep (&(GameRequest){ &game_fail_verb, source, .error = error });
}

static void
complete_if_none_is_left (GameTree *tree, const GameRequest *request)
{
  GameChildren *children = children_of (request->node);

  if (children->n_complete == children->n_children)
    complete (tree, request->node);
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
  GameState *chosen = hooks->next_state (state_of (node), state_of (child));
  GameNode *next = NULL;
  GameChange change;

  if (chosen && (!GAME_IS_STATE (chosen) || node_of (chosen)->parent != node))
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
    game_change_make (tree, &change, NULL);
}

static void
perform_move_on (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;
  GameNode *parent = node->parent;
  GameChange change;
  gboolean has_transition;

  /* A transition has failed it since it completed. */
  if ((node->flags & (GAME_NODE_FAILED | GAME_NODE_COMPLETE)) == GAME_NODE_FAILED)
    return;

  has_transition = game_plan_select_on (&change, node, GAME_TRIGGER_COMPLETE);
  if (has_transition)
    {
      game_change_make (tree, &change, &game_complete_verb);
      game_change_follow_up (tree, &change);
    }

  if (parent && game_node_is_group (parent))
    game_complete_group_if_done (tree, parent, FALSE);
  else if (has_transition)
    return;
  else if (!parent)
    game_root_stop (tree);
  else if (game_plan_pop (&change, parent))
    game_change_make (tree, &change, NULL);
  else
    go_to_successor (tree, parent, node);
}

const GameVerb game_move_on_verb = { "moving on", perform_move_on, GAME_FOR_RUNNING };
