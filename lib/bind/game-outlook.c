#include "game-outlook-private.h"

#include "tree/game-children-private.h"

/* A state that more transitions lead to is taken to matter, without a search. */
#define MAX_INCOMING 32

typedef struct
{
  GameOutlook outlook;
  GameNode *receiver;
  const char *event;
  gboolean skips_guards;
  GameWatchingFunc on_watching;
} Survey;

/* Whether it can come and go while the receiver runs, and outside that. */
static gboolean
is_in_another_branch (GameNode *node, GameNode *receiver)
{
  GameNode *common = node;

  if (game_node_holds (receiver, node))
    return FALSE;

  while (!game_node_holds (common, receiver))
    common = common->parent;

  return common != node && game_node_is_group (common);
}

/* Whether something that no step inside the receiver shows decides if it has an effect. */
static gboolean
has_fickle_effect (const GameTransition *t, GameNode *receiver)
{
  if (game_node_is (t->source, GAME_NODE_OVER | GAME_NODE_WARY))
    return TRUE;
  if (t->kind == GAME_TRANSITION_KIND_POP)
    return t->pops_nearest || !game_node_holds (receiver, game_transition_get_owner (t));
  if (!t->target)
    return FALSE;

  return is_in_another_branch (t->target, receiver) ||
         (t->kind == GAME_TRANSITION_KIND_PUSH && !game_node_holds (t->target->parent, t->source));
}

static void
look_at (Survey *self, GameNode *node)
{
  self->outlook.has_hook |= game_node_has_hook (node, GAME_HOOK (handle_event));
  self->outlook.is_fickle |= game_node_is_crowd (node);

  GAME_FOR_EACH_TRANSITION_ON (t, node, self->event)
    {
      gboolean asks_guard = game_transition_is_guarded (t) && !self->skips_guards;

      if (asks_guard && game_transition_is_watching (t))
        self->on_watching (node);
      else
        self->outlook.is_fickle |= asks_guard;

      self->outlook.is_fickle |= has_fickle_effect (t, self->receiver);
    }
}

static void
look_inside (Survey *self, GameNode *node)
{
  if (!node || !game_node_is_running (node))
    return;

  look_at (self, node);
  look_inside (self, node->current);
  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      look_inside (self, child);
}

/* Calls @on_watching for each state with a guard that would be asked, and watches something. */
GameOutlook
game_outlook_take (GameNode *receiver, const char *event, gboolean skips_guards,
                   GameWatchingFunc on_watching)
{
  Survey survey = { { FALSE }, receiver, event, skips_guards, on_watching };

  look_inside (&survey, receiver);
  for (GameNode *above = receiver->parent; above; above = above->parent)
    look_at (&survey, above);

  return survey.outlook;
}

/* Whether it matters, to a receiver that holds @node, if that is running. */
gboolean
game_outlook_depends_on (GameNode *node, const char *event)
{
  guint n_incoming = 0;

  if (game_node_is (node, GAME_NODE_TERMINAL | GAME_NODE_SUSPENDED) || game_node_is_crowd (node) ||
      game_node_has_hook (node, GAME_HOOK (handle_event)) ||
      (game_node_is_in_machine (node) && machine_of (node->parent)->depth > 1))
    return TRUE;

  GAME_FOR_EACH_TRANSITION_ON (t, node, event)
    return TRUE;
  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    if (game_transition_is_on (t, event) || ++n_incoming > MAX_INCOMING)
      return TRUE;

  return FALSE;
}

static gboolean
is_named_by (GameNode *node, const char *event)
{
  GAME_FOR_EACH_TRANSITION_ON (t, node, event)
    if (!game_event_is_pattern (game_text_get (&t->event)))
      return TRUE;

  return FALSE;
}

static gboolean
is_named_inside (GameNode *node, const char *event)
{
  GAME_FOR_EACH_CHILD (child, node)
    if (is_named_inside (child, event))
      return TRUE;

  return is_named_by (node, event) ||
         (game_node_is_crowd (node) && is_named_inside (game_node_get_chart (node), event));
}

/* By a transition that the event could ever reach. A pattern names none. */
gboolean
game_outlook_is_named (GameNode *receiver, const char *event)
{
  for (GameNode *above = receiver->parent; above; above = above->parent)
    if (is_named_by (above, event))
      return TRUE;

  return is_named_inside (receiver, event);
}
