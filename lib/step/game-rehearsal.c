/* Finding out whether an event would be taken, without delivering it. */

#include "game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

static gboolean
has_transition (GameNode *node, const char *event)
{
  GameChange change;

  return game_plan_select (&change, node, event);
}

static gboolean
is_taken_inside (GameNode *node, const char *event)
{
  if (!node || !game_node_is_running (node))
    return FALSE;

  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      if (is_taken_inside (child, event))
        return TRUE;

  if (game_node_is_crowd (node) && ops_of (node)->rehearse_agents (game_node_get_tree (node), node))
    return TRUE;

  return is_taken_inside (node->current, event) || has_transition (node, event);
}

/* It may be called from any callback but a guard. */
gboolean
game_rehearse (GameNode *receiver, const char *event, GVariant *data, gboolean skip_guards)
{
  GameTree *tree = game_node_get_tree (receiver);
  const char *outer_event = tree->event;
  GVariant *outer_data = tree->data;
  GameAsking asking;
  gboolean taken;

  if (!game_node_is_running (receiver))
    return FALSE;

  asking = game_asking_begin (tree);
  tree->skips_guards = skip_guards;
  tree->event = event;
  tree->data = data;

  taken = is_taken_inside (receiver, event);
  for (GameNode *above = receiver->parent; above && !taken; above = above->parent)
    taken = has_transition (above, event);

  tree->event = outer_event;
  tree->data = outer_data;
  tree->skips_guards = FALSE;
  game_asking_end (&asking);

  return taken;
}
