#include "game-change-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"
#include "game-queue-private.h"

/* Room for one more of the changes that the event selects. */
static inline GameChange *
get_next_change (GameTree *tree)
{
  if (GAME_UNLIKELY (tree->n_changes == tree->changes_capacity))
    {
      tree->changes_capacity = MAX (1, tree->changes_capacity * 2);
      tree->changes = g_renew (GameChange, tree->changes, tree->changes_capacity);
    }

  return &tree->changes[tree->n_changes];
}

/* Adds @change to those that the event makes, once all states have been asked. */
void
game_select_change (GameTree *tree, GameChange change)
{
  *get_next_change (tree) = change;
  tree->n_changes++;
}

static inline gboolean
select_transition (GameTree *tree, GameNode *node)
{
  if (!game_plan_select (get_next_change (tree), node, tree->event))
    return FALSE;

  tree->n_changes++;
  return TRUE;
}

static inline gboolean
ask (GameTree *tree, GameNode *node)
{
  return hooks_of (node)->handle_event (state_of (node), tree->event, tree->data) ||
         (node->outgoing && select_transition (tree, node));
}

static gboolean offer_to_members (GameTree *tree, GameNode *group);

/* Asks the innermost running states in @node, and then outwards until @stop, which is not asked. */
static inline gboolean
offer (GameTree *tree, GameNode *node, GameNode *stop)
{
  while (node->current && game_node_is_running (node->current))
    node = node->current;

  if (GAME_UNLIKELY (game_sort_is_parallel (node->sort)) && offer_to_members (tree, node))
    return TRUE;

  for (; node != stop; node = node->parent)
    if (ask (tree, node))
      return TRUE;

  return FALSE;
}

G_GNUC_NO_INLINE static gboolean
offer_to_members (GameTree *tree, GameNode *group)
{
  gboolean taken = FALSE;

  if (game_node_is_crowd (group))
    return ops_of (group)->offer_to_agents (tree, group);

  GAME_FOR_EACH_CHILD (child, group)
    {
      game_prefetch_for_event (child);
      if (game_node_is_running (child))
        taken |= offer (tree, child, group);
    }

  return taken;
}

G_GNUC_NO_INLINE static void
make_changes (GameTree *tree)
{
  guint n_made = game_changes_make (tree, tree->changes, tree->n_changes, &game_complete_verb);

  for (guint i = 0; i < n_made; i++)
    game_change_follow_up (tree, &tree->changes[i]);
}

G_ALWAYS_INLINE static inline gboolean
deliver_below (GameTree *tree, GameNode *receiver, GameNode *stop, const char *event,
               GVariant *data)
{
  gboolean taken;

  tree->event = event;
  tree->data = data;
  game_tree_trace (tree, GAME_STEP_KIND_EVENT, receiver, event);

  taken = offer (tree, receiver, stop);

  if (GAME_LIKELY (tree->n_changes == 1))
    {
      game_change_make (tree, tree->changes, &game_complete_verb);
      game_change_follow_up (tree, tree->changes);
    }
  else if (tree->n_changes > 1)
    make_changes (tree);
  else if (!taken)
    game_tree_trace (tree, GAME_STEP_KIND_UNHANDLED, receiver, event);
  else
    tree->has_changed = TRUE;

  tree->n_changes = 0;
  tree->event = NULL;
  tree->data = NULL;

  return taken;
}

gboolean
game_deliver (GameTree *tree, GameNode *receiver, const char *event, GVariant *data)
{
  g_assert (tree->busy && game_node_is_running (receiver));

  return deliver_below (tree, receiver, NULL, event, data);
}

/* The states around @receiver are not asked. */
gboolean
game_deliver_within (GameTree *tree, GameNode *receiver, const char *event)
{
  return deliver_below (tree, receiver, receiver->parent, event, NULL);
}

static void
perform_deliver (GameTree *tree, const GameRequest *request)
{
  game_deliver (tree, request->node, request->event, request->data);
}

const GameVerb game_deliver_verb = { "send", perform_deliver, GAME_FOR_RUNNING };
