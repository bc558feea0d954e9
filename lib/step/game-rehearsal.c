/* Finding out whether an event would be taken, without delivering it. */

#include "game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

/* The results of a group's children are joined by “or”. */
typedef enum
{
  GOES_ON = 0,
  ENDS = 1, /* but is refused, or its choice ends in a raise */
  IS_TAKEN = 2 | ENDS,
} Answer;

static Answer
ask (GameNode *node, const char *event)
{
  GameChange change;

  if (!game_plan_select (&change, node, event))
    return GOES_ON;

  return change.transition && change.transition->kind != GAME_TRANSITION_KIND_REFUSE ? IS_TAKEN
                                                                                     : ENDS;
}

static Answer
ask_inside (GameNode *node, const char *event)
{
  Answer answer = GOES_ON;

  if (!node || !game_node_is_running (node))
    return GOES_ON;

  if (game_node_is_group (node))
    {
      GAME_FOR_EACH_CHILD (child, node)
        if ((answer |= ask_inside (child, event)) == IS_TAKEN)
          break;
    }
  else if (game_node_is_crowd (node))
    {
      answer =
          ops_of (node)->rehearse_agents (game_node_get_tree (node), node) ? IS_TAKEN : GOES_ON;
    }
  else
    {
      answer = ask_inside (node->current, event);
    }

  return answer ? answer : ask (node, event);
}

/* It may be called from any callback but a guard. */
gboolean
game_rehearse (GameNode *receiver, const char *event, GVariant *data, gboolean skip_guards)
{
  GameTree *tree = game_node_get_tree (receiver);
  const char *outer_event = tree->event;
  GVariant *outer_data = tree->data;
  GameAsking asking;
  Answer answer;

  if (!game_node_is_running (receiver))
    return FALSE;

  asking = game_asking_begin (tree);
  tree->skips_guards = skip_guards;
  tree->event = event;
  tree->data = data;

  answer = ask_inside (receiver, event);
  for (GameNode *above = receiver->parent; above && !answer; above = above->parent)
    answer = ask (above, event);

  tree->event = outer_event;
  tree->data = outer_data;
  tree->skips_guards = FALSE;
  game_asking_end (&asking);

  return answer == IS_TAKEN;
}
