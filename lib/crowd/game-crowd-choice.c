/* Choosing a route for each agent: on an event or on a request. */

#include "game-crowd-private.h"

#include "chart/game-event-pattern-private.h"
#include "step/game-failure-private.h"

const GameVerb game_agents_send_verb = { "send", NULL, GAME_FOR_RUNNING };
const GameVerb game_agents_pass_up_verb = { "send", NULL, GAME_FOR_RUNNING };

/* Counts agents, for the trace. */
typedef struct
{
  guint n_agents;
  guint last;
} Tally;

static inline void
tally (Tally *self, guint agent)
{
  self->n_agents++;
  self->last = agent;
}

/* By the first transition that the tree's event takes from @frame. */
G_ALWAYS_INLINE static inline GameRoute *
select_route (GameTree *tree, GameCrowdNode *self, GameFrame *frame, const guint *agent)
{
  const GameArrow *arrow = frame->state->arrows;
  GameRoute *route;

  for (const GameArrow *end = arrow + frame->state->n_arrows; arrow < end; arrow++)
    if (arrow->event && game_event_matches (arrow->event, tree->event) &&
        (route = game_agent_try (tree, self, frame, arrow, agent)))
      return route;

  return NULL;
}

static inline gboolean
refuses (const GameRoute *route)
{
  return route->transition->kind == GAME_TRANSITION_KIND_REFUSE;
}

static gboolean
handles (GameTree *tree, GameCrowdNode *self, GameNode *node, const guint *agent)
{
  gboolean taken;

  self->focus = (GameFocus){ node, agent, 1 };
  taken = hooks_of (node)->handle_event (state_of (node), tree->event, tree->data);
  self->focus.node = NULL;

  return taken;
}

/* Offers the tree's event to one agent, from @frame outwards. Returns whether it is taken, which a
 * hook does with no route. */
G_ALWAYS_INLINE static inline gboolean
ask (GameTree *tree, GameCrowdNode *self, GameFrame *frame, const guint *agent, GameRoute **route)
{
  for (*route = NULL; frame && !game_crowd_has_raised (tree, self); frame = frame->parent)
    {
      if (frame->state->may_handle_events && handles (tree, self, frame->state->node, agent))
        return TRUE;
      if ((*route = select_route (tree, self, frame, agent)))
        return !refuses (*route);
    }

  return FALSE;
}

static gboolean
has_guard_on (const GameFrame *frame, const char *event)
{
  for (; frame; frame = frame->parent)
    for (guint i = 0; i < frame->state->n_arrows; i++)
      {
        const GameArrow *arrow = &frame->state->arrows[i];

        if (arrow->event && game_transition_is_guarded (arrow->transition) &&
            game_event_matches (arrow->event, event))
          return TRUE;
      }

  return FALSE;
}

G_GNUC_NO_INLINE static void
find_out (GameTree *tree, GameCrowdNode *self, GameConfiguration *configuration)
{
  GameFrame *innermost = game_configuration_get_innermost (configuration);

  configuration->delivery = self->n_deliveries;
  configuration->is_foregone = !has_guard_on (innermost, tree->event);
  for (const GameFrame *frame = innermost; frame; frame = frame->parent)
    configuration->is_foregone &=
        !game_node_has_hook (frame->state->node, GAME_HOOK (handle_event));

  if (configuration->is_foregone)
    ask (tree, self, innermost, configuration->agents.items, &configuration->foregone_route);
}

/* Where no callback has a say, all the agents of a configuration do as one would. */
static inline gboolean
is_foregone (GameTree *tree, GameCrowdNode *self, GameConfiguration *configuration)
{
  if (GAME_UNLIKELY (configuration->delivery != self->n_deliveries))
    find_out (tree, self, configuration);

  return configuration->is_foregone;
}

/* @first is the state that is asked first, or NULL for the innermost. */
G_ALWAYS_INLINE static inline gboolean
choose_on_event (GameTree *tree, GameCrowdNode *self, guint agent, const GameSharedState *first)
{
  GameConfiguration *configuration = game_agent_locate (self, agent);
  GameRoute *route;
  gboolean taken;

  if (!first && is_foregone (tree, self, configuration))
    taken = (route = configuration->foregone_route) && !refuses (route);
  else
    taken = ask (tree, self,
                 first ? game_configuration_find_frame (configuration, first->node)
                       : game_configuration_get_innermost (configuration),
                 &agent, &route);

  if (route)
    game_route_choose (self, route, agent);
  game_crowd_concern (self, &agent, 1, first ? first->depth + 1 : GAME_ALL_DEPTHS);

  return taken;
}

/* The crowd must be running, and have @agent. */
gboolean
game_crowd_deliver_one (GameTree *tree, GameCrowdNode *self, guint agent, const char *event,
                        GVariant *data)
{
  GameRoute *route;
  gboolean taken;

  if (GAME_UNLIKELY (self->has_arrivals))
    game_crowd_admit (tree, self, TRUE);

  tree->event = event;
  tree->data = data;
  game_crowd_trace (tree, GAME_STEP_KIND_EVENT, &(GameFocus){ self->node, &agent, 1 }, event);

  taken = ask (tree, self, game_configuration_get_innermost (game_agent_locate (self, agent)),
               &agent, &route);
  if (route)
    game_route_take_one (tree, self, route, &agent);
  else if (!taken)
    game_crowd_trace (tree, GAME_STEP_KIND_UNHANDLED, &(GameFocus){ self->node, &agent, 1 }, event);

  tree->event = NULL;
  tree->data = NULL;

  if (GAME_UNLIKELY (game_triggers_have (self->triggers, GAME_TRIGGER_WHEN)))
    {
      game_crowd_concern (self, &agent, 1, GAME_ALL_DEPTHS);
      game_crowd_ask_whens (tree, self);
    }

  return taken;
}

/* Newcomers do not enter because of the event, so they cannot read it. */
static void
admit_during_event (GameTree *tree, GameCrowdNode *self)
{
  const char *event = g_steal_pointer (&tree->event);
  GVariant *data = g_steal_pointer (&tree->data);

  game_crowd_admit (tree, self, TRUE);
  tree->event = event;
  tree->data = data;
}

static gboolean
offer_to_all (GameTree *tree, GameCrowdNode *self, GameConfiguration *configuration)
{
  const GameAgents *agents = &configuration->agents;
  gboolean taken = FALSE;
  GameRoute *route;

  if (!is_foregone (tree, self, configuration))
    {
      for (guint slot = 0; slot < agents->len; slot++)
        taken |= choose_on_event (tree, self, agents->items[slot], NULL);
      return taken;
    }

  game_crowd_concern (self, agents->items, agents->len, GAME_ALL_DEPTHS);
  route = configuration->foregone_route;
  if (!route)
    return FALSE;

  game_route_open (self, route);
  game_agents_append (&route->agents, agents->items, agents->len);

  return !refuses (route);
}

/* Passes the event that has reached the crowd on to every agent. Returns whether any takes it. */
gboolean
game_crowd_offer (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  GameChange change = { GAME_CHANGE_AGENTS, .goal = node };
  const GPtrArray *frames;
  gboolean taken = FALSE;

  if (!self->chart)
    return FALSE;

  self->n_other_raises = tree->n_raises;
  admit_during_event (tree, self);
  self->n_deliveries++;
  frames = game_population_list_occupied (self, self->states);

  for (guint i = 0; i < frames->len; i++)
    taken |= offer_to_all (tree, self, ((GameFrame *) frames->pdata[i])->configuration);

  for (guint i = 0; i < self->chosen->len; i++)
    if (((GameRoute *) self->chosen->pdata[i])->steps < ((GameRoute *) self->chosen->pdata[i])->end)
      change.scope = node;

  if (self->chosen->len > 0 || self->concerned.len > 0)
    game_select_change (tree, change);
  self->n_other_raises = 0;

  return taken;
}

static gboolean
rehearse_agents (GameTree *tree, GameCrowdNode *self, const GameAgents *agents,
                 const GameConfiguration *configuration)
{
  GameFrame *innermost = game_configuration_get_innermost (configuration);
  guint n_asked = has_guard_on (innermost, tree->event) ? agents->len : 1;

  for (guint i = 0; i < n_asked; i++)
    {
      guint agent = agents->items[i];
      const GameRoute *route = NULL;

      for (GameFrame *frame = innermost; frame && !route; frame = frame->parent)
        route = select_route (tree, self, frame, &agent);
      if (route && !refuses (route))
        return TRUE;
    }

  return FALSE;
}

/* Whether any agent would take a transition. Newcomers would have entered by then. */
gboolean
game_crowd_rehearse (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  GameFocus outer = self->focus;
  guint n_other_raises = self->n_other_raises;
  gboolean taken = FALSE;

  self->n_other_raises = tree->n_raises;
  for (guint i = 0; i < self->n_configurations && !taken; i++)
    {
      GameConfiguration *now = self->configurations[i];
      GameConfiguration *then =
          now->agents.len > 0 ? game_route_find_whole (self, now, &game_arrive_verb)->to : NULL;

      taken = then && rehearse_agents (tree, self, &now->agents, then);
    }

  self->focus = outer;
  self->n_other_raises = n_other_raises;

  return taken;
}

static void
choose_on_request (GameTree *tree, GameCrowdNode *self, const GameRequest *request,
                   const GameSharedState *target, guint agent)
{
  GameFrame *frame = game_configuration_find_frame (game_agent_locate (self, agent), request->node);
  const GameSharedState *state = frame->state;
  GameRoute *route = NULL;

  if (request->verb == &game_move_on_verb &&
      game_triggers_have (state->triggers, GAME_TRIGGER_COMPLETE))
    for (guint i = 0; i < state->n_arrows && !route; i++)
      if (state->arrows[i].trigger == GAME_TRIGGER_COMPLETE)
        route = game_agent_try (tree, self, frame, &state->arrows[i], &agent);

  if (!route && !game_crowd_has_raised (tree, self))
    route = game_route_find (self, frame, request->verb, target);
  if (route && route->to)
    game_route_choose (self, route, agent);
}

/* The way to any state of a suspended crowd's chart leads through the crowd, which resumes. Its agents
 * make way before that, and arrive as it admits them. */
static void
go_and_resume (GameTree *tree, GameCrowdNode *self, const GameRequest *request, const guint *agents,
               guint n_agents)
{
  const GameSharedState *target = game_shared_find (self, request->other);
  GameRequest make_way = { &game_make_way_verb, request->node };
  GameChange change;

  if (!game_plan_go (&change, self->node) || !game_clean_up_restrict (&change, self->node, FALSE))
    {
      game_crowd_trace_drop (tree, (GameFocus){ request->node, agents, n_agents },
                             request->verb->name, request->event,
                             "an error waits for clean-up there");
      return;
    }

  if (!game_change_begin (tree, &change))
    return;

  for (guint i = 0; change.kind == GAME_CHANGE_GO && i < n_agents; i++)
    choose_on_request (tree, self, &make_way, target, agents[i]);
  game_crowd_take_routes (tree, self);

  self->has_arrivals = TRUE;
  game_change_end (tree, &change);
}

static void
deliver (GameTree *tree, GameCrowdNode *self, const GameRequest *request, const guint *agents,
         guint n_agents)
{
  const GameSharedState *first =
      request->verb == &game_agents_pass_up_verb ? game_shared_find (self, request->node) : NULL;
  Tally unhandled = { 0 };

  game_crowd_trace (tree, GAME_STEP_KIND_EVENT, &(GameFocus){ self->node, agents, n_agents },
                    request->event);
  self->n_deliveries++;

  for (guint i = 0; i < n_agents; i++)
    {
      /* One that is named twice gets the event again in its next state. */
      if (GAME_UNLIKELY (game_agent_get (self, agents[i])->has_chosen))
        game_crowd_take_routes (tree, self);
      if (!choose_on_event (tree, self, agents[i], first))
        tally (&unhandled, agents[i]);
    }

  game_crowd_take_routes (tree, self);

  if (unhandled.n_agents > 0)
    game_crowd_trace (tree, GAME_STEP_KIND_UNHANDLED,
                      &(GameFocus){ self->node, &unhandled.last, unhandled.n_agents },
                      request->event);
}

/* Carries out a request of a state of the chart, for agents in which that is active. Unless it is a
 * go_to, the crowd must be running. */
void
game_crowd_perform (GameTree *tree, GameCrowdNode *self, const GameRequest *request,
                    const guint *agents, guint n_agents)
{
  if (n_agents == 0)
    return;

  tree->event = request->event;
  tree->data = request->data;

  if (!request->verb->perform)
    {
      deliver (tree, self, request, agents, n_agents);
    }
  else if (!game_node_is_running (self->node))
    {
      go_and_resume (tree, self, request, agents, n_agents);
    }
  else
    {
      const GameSharedState *target = game_shared_find (self, request->other);

      for (guint i = 0; i < n_agents; i++)
        choose_on_request (tree, self, request, target, agents[i]);
      game_crowd_take_routes (tree, self);
    }

  tree->event = NULL;
  tree->data = NULL;
  game_crowd_ask_whens (tree, self);
}

static int
compare_turns (gconstpointer first, gconstpointer second)
{
  const GameMessage *a = ((const GameTurn *) first)->message;
  const GameMessage *b = ((const GameTurn *) second)->message;

  if (a->serial != b->serial)
    return a->serial < b->serial ? -1 : 1;

  return a == b ? 0 : g_strcmp0 (a->event, b->event);
}

/* Carries out the crowd's turns, of which no agent has two, as requests of @node. Those who have the
 * same message go together. */
void
game_crowd_take_turns (GameTree *tree, GameCrowdNode *self, GameNode *node)
{
  GameTurn *turns = (GameTurn *) self->turns->data;
  guint n_turns = self->turns->len;

  g_array_sort (self->turns, compare_turns);

  for (guint first = 0, end = 0; first < n_turns; first = end)
    {
      const GameMessage *message = turns[first].message;

      for (self->gathered.len = 0; end < n_turns && compare_turns (&turns[first], &turns[end]) == 0;
           end++)
        game_agents_add (&self->gathered, turns[end].agent);

      game_crowd_perform (
          tree, self,
          &(GameRequest){ message->verb, node, .event = message->event, .data = message->data },
          self->gathered.items, self->gathered.len);
    }

  for (guint i = 0; i < n_turns; i++)
    game_message_unref (turns[i].message);
  g_array_set_size (self->turns, 0);
}
