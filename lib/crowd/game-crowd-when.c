/* Asking the “when” transitions of the agents that something has concerned. */

#include "game-crowd-private.h"

#include "step/game-failure-private.h"
#include "tree/game-diagnostics-private.h"

/* So many changes in a row, by these transitions alone, are a runaway. */
#define MAX_CHAIN 1000000

void
game_crowd_mark_concerned (GameCrowdNode *self, const guint *agents, guint n_agents, guint n_depths)
{
  if (self->concerns->len < self->n_numbers)
    g_array_set_size (self->concerns, self->n_numbers);

  for (guint i = 0; n_depths > 0 && i < n_agents; i++)
    {
      guint8 *concerns = &g_array_index (self->concerns, guint8, agents[i]);

      if (*concerns == 0)
        game_agents_add (&self->concerned, agents[i]);
      *concerns = MAX (*concerns, n_depths);
    }
}

/* One with no target has its mark from when it fires until its guard refuses. */
static GameRoute *
try_when (GameTree *tree, GameCrowdNode *self, GameFrame *frame, const GameArrow *arrow,
          guint agent)
{
  GameRoute *route;

  if (!game_configuration_has_mark (frame->configuration, arrow->mark))
    return game_agent_try (tree, self, frame, arrow, &agent);
  if (!game_route_find (self, frame, NULL, arrow)->to ||
      game_agent_try (tree, self, frame, arrow, &agent))
    return NULL;

  route = game_route_find (self, frame, &game_toggle_mark_verb, arrow);
  return route->to ? route : NULL;
}

/* From the innermost state that is concerned outwards; or from @source alone, if that is given. */
static void
ask_agent (GameTree *tree, GameCrowdNode *self, guint agent, const GameSharedState *source)
{
  guint8 *concerns = &g_array_index (self->concerns, guint8, agent);
  GameFrame *frame = game_agent_exists (self, agent)
                         ? game_configuration_get_innermost (game_agent_locate (self, agent))
                         : NULL;

  for (; frame; frame = frame->parent)
    {
      const GameSharedState *state = frame->state;

      if (source ? state != source : state->depth >= *concerns)
        continue;

      for (const GameArrow *arrow = state->arrows; arrow < state->arrows + state->n_arrows; arrow++)
        {
          GameRoute *route = arrow->trigger == GAME_TRIGGER_WHEN
                                 ? try_when (tree, self, frame, arrow, agent)
                                 : NULL;

          if (route)
            {
              game_route_choose (self, route, agent);
              *concerns = state->depth + 1;
              return;
            }
        }
    }

  *concerns = 0;
}

/* Those who take a route stay concerned. */
static void
ask_once (GameTree *tree, GameCrowdNode *self, const GameSharedState *source)
{
  GameAgents *concerned = &self->concerned;
  guint n_left = 0;

  for (guint i = 0; i < concerned->len; i++)
    {
      ask_agent (tree, self, concerned->items[i], source);
      if (game_agent_get (self, concerned->items[i])->has_chosen)
        concerned->items[n_left++] = concerned->items[i];
    }

  concerned->len = n_left;
  game_crowd_take_routes (tree, self);
}

/* Until none is taken. They cannot read the event that has led to them. */
void
game_crowd_ask_whens (GameTree *tree, GameCrowdNode *self)
{
  const char *event = g_steal_pointer (&tree->event);
  GVariant *data = g_steal_pointer (&tree->data);
  guint chain = 0;

  while (self->concerned.len > 0 && game_node_is_running (self->node) && chain++ < MAX_CHAIN)
    ask_once (tree, self, NULL);

  if (chain > MAX_CHAIN)
    {
      game_report (self->node, "runaway",
                   "agent %u has taken %d \"when\" transitions in a row. Break that cycle",
                   self->concerned.items[0], MAX_CHAIN);
      game_raise (tree, self->node,
                  &(GError){ GAME_FLOW_ERROR, GAME_FLOW_ERROR_RUNAWAY,
                             (char *) "The agents were not coming to rest" });
    }

  while (self->concerned.len > 0)
    g_array_index (self->concerns, guint8, self->concerned.items[--self->concerned.len]) = 0;
  tree->event = event;
  tree->data = data;
}

/* For all the agents of @source; or, with NULL, for all, once any that are short of running have
 * arrived. */
void
game_crowd_ask_all (GameTree *tree, GameCrowdNode *self, const GameSharedState *source)
{
  const GPtrArray *frames = source ? source->frames : self->states->frames;

  if (!game_node_is_running (self->node))
    return;

  for (guint i = 0; i < frames->len; i++)
    {
      const GameAgents *agents = &((GameFrame *) frames->pdata[i])->configuration->agents;

      game_crowd_concern (self, agents->items, agents->len, GAME_ALL_DEPTHS);
    }

  if (source)
    ask_once (tree, self, source);
  else
    game_crowd_admit (tree, self, FALSE);
  game_crowd_ask_whens (tree, self);
}

/* All the states that one change concerns are marked by now, and the innermost go first. */
static void
perform_ask (GameTree *tree, const GameRequest *request)
{
  GameCrowdNode *self = crowd_of (request->node);

  if (!request->other)
    game_crowd_ask_all (tree, self, NULL);

  for (guint i = self->n_states; i-- > 0;)
    if (self->states[i].is_to_be_asked)
      {
        self->states[i].is_to_be_asked = FALSE;
        game_crowd_ask_all (tree, self, &self->states[i]);
      }
}

/* The same as a request, for when a callback may be under way. */
void
game_crowd_ask_all_soon (GameCrowdNode *self, GameNode *source)
{
  static const GameVerb ask = { NULL, perform_ask, GAME_FOR_ACTIVATION };

  if (!game_triggers_have (self->triggers, GAME_TRIGGER_WHEN))
    return;

  if (source)
    game_shared_find (self, source)->is_to_be_asked = game_node_is_running (self->node);
  game_queue_request ((GameRequest){ &ask, self->node, source });
}
