#include "game-change-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"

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

/* What came of offering an event. The results of a group's children are joined by “or”. */
typedef enum
{
  GOES_ON = 0,
  ENDED = 1, /* but was refused, or its choice ended in a raise */
  TAKEN = 2 | ENDED,
} Offer;

static inline Offer
select_transition (GameTree *tree, GameNode *node)
{
  GameChange *change = get_next_change (tree);

  if (!game_plan_select (change, node, tree->event))
    return GOES_ON;
  if (GAME_UNLIKELY (!change->transition))
    return ENDED;

  tree->n_changes++;
  return change->transition->kind == GAME_TRANSITION_KIND_REFUSE ? ENDED : TAKEN;
}

static inline Offer
ask (GameTree *tree, GameNode *node)
{
  guint n_raises = tree->n_raises;

  if (game_calling (tree, node)->handle_event (state_of (node), tree->event, tree->data))
    return TAKEN;
  if (GAME_UNLIKELY (tree->n_raises != n_raises))
    return ENDED;

  return node->outgoing ? select_transition (tree, node) : GOES_ON;
}

/* Asks @node, and then outwards until @stop, which is not asked. */
static inline Offer
offer_upwards (GameTree *tree, GameNode *node, GameNode *stop)
{
  Offer result = GOES_ON;

  game_note_for_whens (tree, node);
  for (; node != stop && !result; node = node->parent)
    result = ask (tree, node);

  return result;
}

static Offer offer_to_members (GameTree *tree, GameNode *group);

/* Likewise, beginning with the innermost running states in @node. */
static inline Offer
offer (GameTree *tree, GameNode *node, GameNode *stop)
{
  Offer result = GOES_ON;

  while (node->current && game_node_is_running (node->current))
    node = node->current;

  if (GAME_UNLIKELY (game_sort_is_parallel (node->sort)))
    result = offer_to_members (tree, node);

  return result ? result : offer_upwards (tree, node, stop);
}

G_GNUC_NO_INLINE static Offer
offer_to_members (GameTree *tree, GameNode *group)
{
  Offer result = GOES_ON;

  if (game_node_is_crowd (group))
    {
      guint n_raises = tree->n_raises;

      if (ops_of (group)->offer_to_agents (tree, group))
        return TAKEN;
      return tree->n_raises != n_raises ? ENDED : GOES_ON;
    }

  GAME_FOR_EACH_CHILD (child, group)
    {
      game_prefetch_for_event (child);
      if (game_node_is_running (child))
        result |= offer (tree, child, group);
    }

  return result;
}

G_ALWAYS_INLINE static inline gboolean
deliver (GameTree *tree, GameNode *receiver, gboolean upwards, const char *event, GVariant *data)
{
  Offer result;

  g_assert (game_node_is_running (receiver));

  tree->event = event;
  tree->data = data;
  game_tree_trace (tree, GAME_STEP_KIND_EVENT, receiver, event);

  result = upwards ? offer_upwards (tree, receiver, NULL) : offer (tree, receiver, NULL);

  if (GAME_LIKELY (tree->n_changes == 1))
    game_change_make (tree, tree->changes);
  else if (tree->n_changes > 1)
    game_changes_make (tree, tree->changes, tree->n_changes);
  else if (!result)
    game_tree_trace (tree, GAME_STEP_KIND_UNHANDLED, receiver, event);
  else
    tree->has_changed = TRUE;

  tree->n_changes = 0;
  tree->event = NULL;
  tree->data = NULL;
  tree->age = 0;

  return result == TAKEN;
}

gboolean
game_deliver (GameTree *tree, GameNode *receiver, const char *event, GVariant *data)
{
  return deliver (tree, receiver, FALSE, event, data);
}

/* For a request of the deliver verb. */
gboolean
game_deliver_request (GameTree *tree, const GameRequest *request)
{
  return deliver (tree, request->node, request->number == GAME_UPWARDS, request->event,
                  request->data);
}

/* Offers an event to @receiver and those inside it, and gives the changes that they select. The event
 * stays readable, for the caller to end. */
GArray *
game_select_within (GameTree *tree, GameNode *receiver, const char *event)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (GameChange));

  tree->event = event;
  game_tree_trace (tree, GAME_STEP_KIND_EVENT, receiver, event);
  offer (tree, receiver, receiver->parent);

  g_array_append_vals (changes, tree->changes, tree->n_changes);
  tree->n_changes = 0;

  return changes;
}

static void
perform_deliver (GameTree *tree, const GameRequest *request)
{
  if (request->objects)
    game_types.deliver_call (tree, request);
  else
    game_deliver_request (tree, request);
}

const GameVerb game_deliver_verb = { "send", perform_deliver, GAME_FOR_RUNNING };

/* A state that sends to itself as it leaves means its machine to hear, and not its successor. */
static void
perform_send (GameTree *tree, const GameRequest *request)
{
  GameRequest delivery = *request;

  delivery.verb = &game_deliver_verb;
  if (!game_node_is (request->node, GAME_NODE_ACTIVE) && game_node_is_in_machine (request->node))
    {
      delivery.node = request->node->parent;
      delivery.number = GAME_UPWARDS;
    }

  game_queue_perform_now (tree, delivery);
}

/* For an event that is sent inside a callback. */
const GameVerb game_send_verb = { "send", perform_send, GAME_FOR_TREE };
