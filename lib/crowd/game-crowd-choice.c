/* Choosing a transition for each agent, and then taking each for all who chose it.
 *
 * The choice is the planner's, as for any machine: for that moment the chart poses as a running
 * machine that is in the agent's state. */

#include "game-crowd-private.h"

#include "core/game-children-private.h"

/* Returns the pose before, since can_send may be called in the midst of one. */
static inline GameNode *
pose (GameNode *chart, GameNode *state)
{
  GameNode *before = chart->current;

  if (GAME_UNLIKELY (before))
    before->flags &= ~GAME_NODE_ACTIVE;
  chart->current = state;
  chart->flags |= GAME_NODE_ACTIVE;
  state->flags |= GAME_NODE_ACTIVE;

  return before;
}

static inline void
end_pose (GameNode *chart, GameNode *before)
{
  chart->current->flags &= ~GAME_NODE_ACTIVE;
  chart->flags &= ~GAME_NODE_ACTIVE;
  chart->current = NULL;
  if (GAME_UNLIKELY (before))
    pose (chart, before);
}

static inline GameRoute *
find_route (const GamePlace *from, const GameTransition *transition)
{
  GameRoute *route = from->routes;

  while (route && route->transition != transition)
    route = route->next;

  return route;
}

/* A route is kept once it has been planned, so that its list need not grow again. */
static GameRoute *
ensure_route (GameCrowdNode *self, GamePlace *from, const GameChange *change)
{
  GameTransition *transition = change->transition;
  GameRoute *route = find_route (from, transition);

  if (route)
    return route;

  route = g_new (GameRoute, 1);
  *route = (GameRoute){ .from = from, .transition = transition, .next = from->routes };
  if (change->kind != GAME_CHANGE_NOTHING)
    route->to = game_crowd_get_place (self, transition->target);

  return from->routes = route;
}

static gboolean
has_guard_on (GameNode *node, const char *event)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_EVENT && game_transition_is_guarded (t) &&
        g_str_equal (game_text_get (&t->event), event))
      return TRUE;

  return FALSE;
}

G_GNUC_NO_INLINE static GameRoute *
plan_route (GameCrowdNode *self, GamePlace *from, GameNode *source, const char *event)
{
  GameNode *before = pose (self->chart, from->node);
  GameChange change;
  GameRoute *route =
      game_plan_select (&change, source, event) ? ensure_route (self, from, &change) : NULL;

  end_pose (self->chart, before);
  if (route && !has_guard_on (source, event))
    route->sure_event = game_text_get (&route->transition->event);

  return route;
}

/* For names this short, the call of strcmp() would cost more than the comparison. */
static inline gboolean
is_same_name (const char *a, const char *b)
{
  for (gsize i = 0; a[i] == b[i]; i++)
    if (a[i] == '\0')
      return TRUE;

  return FALSE;
}

/* By the first transition that @event takes from @source, which is the state or the chart. A chart
 * does not change, so what the planner has chosen without asking a guard it would choose again. */
static inline GameRoute *
select_route (GameCrowdNode *self, GamePlace *from, GameNode *source, const char *event)
{
  for (GameRoute *route = from->routes; route; route = route->next)
    if (route->sure_event && route->transition->source == source &&
        is_same_name (route->sure_event, event))
      return route;

  return source->outgoing ? plan_route (self, from, source, event) : NULL;
}

G_ALWAYS_INLINE static inline gboolean
ask_node (GameTree *tree, GameCrowdNode *self, GamePlace *place, GameNode *node, GameRoute **route)
{
  return hooks_of (node)->handle_event (state_of (node), tree->event, tree->data) ||
         (*route = select_route (self, place, node, tree->event));
}

/* Offers the tree's event to one agent. @route stays NULL if a hook takes it. */
G_ALWAYS_INLINE static inline gboolean
ask (GameTree *tree, GameCrowdNode *self, GamePlace *place, const guint *agent, GameRoute **route)
{
  gboolean taken;

  self->focus = (GameFocus){ place->node, agent, 1 };
  *route = NULL;
  taken = ask_node (tree, self, place, place->node, route) ||
          ask_node (tree, self, place, self->chart, route);
  self->focus.node = NULL;

  return taken;
}

static inline void
board (GameCrowdNode *self, GameRoute *route, guint agent)
{
  if (route->agents.len == 0)
    g_ptr_array_add (self->busy_routes, route);
  game_agents_add (&route->agents, agent);
  self->inner.seats[agent].flags |= GAME_SEAT_ROUTED;
}

/* NULL if @transition could not act in that state. It asks no condition or guard. */
G_GNUC_NO_INLINE static GameRoute *
plan_route_by (GameTree *tree, GameCrowdNode *self, GamePlace *from, GameTransition *transition)
{
  GameNode *before = pose (self->chart, from->node);
  GameChange change;
  gboolean can_act;

  tree->skips_guards = TRUE;
  can_act = game_plan_try (&change, transition);
  tree->skips_guards = FALSE;
  end_pose (self->chart, before);

  return can_act ? ensure_route (self, from, &change) : NULL;
}

/* Of these agents, all in @from, those to whom a timeout or a condition applies will take it with the
 * other routes. Those who are fresh on its level are not asked. */
void
game_crowd_try (GameTree *tree, GameCrowdNode *self, GamePlace *from, const guint *agents,
                guint n_agents, GameTransition *transition)
{
  const GameLevel *level = transition->source == self->chart ? &self->outer : &self->inner;
  GameRoute *route = find_route (from, transition);

  if (!route && !(route = plan_route_by (tree, self, from, transition)))
    return;

  self->focus = (GameFocus){ from->node, NULL, 1 };

  for (const guint *agent = agents; agent < agents + n_agents; agent++)
    {
      self->focus.agents = agent;
      if ((self->fresh.len == 0 || !(level->seats[*agent].flags & GAME_SEAT_FRESH)) &&
          (!transition->extras || game_plan_allows (tree, transition)))
        board (self, route, *agent);
    }

  self->focus.node = NULL;
}

void
game_crowd_take_routes (GameTree *tree, GameCrowdNode *self)
{
  for (guint i = 0; i < self->busy_routes->len; i++)
    {
      GameRoute *route = self->busy_routes->pdata[i];

      /* Those who move get a new seat. */
      for (guint j = 0; !route->to && j < route->agents.len; j++)
        self->inner.seats[route->agents.items[j]].flags &= ~GAME_SEAT_ROUTED;

      game_crowd_take (tree, self, route);
      route->agents.len = 0;
    }

  g_ptr_array_set_size (self->busy_routes, 0);
}

static gboolean
has_a_say (GameNode *node, const char *event)
{
  return game_node_has_hook (node, GAME_HOOK (handle_event)) || has_guard_on (node, event);
}

/* Where no callback has a say, all of a state's agents do as one would. */
static inline gboolean
is_foregone (GameTree *tree, GameCrowdNode *self, GamePlace *place)
{
  if (GAME_LIKELY (place->delivery == self->n_deliveries))
    return place->is_foregone;

  place->delivery = self->n_deliveries;
  place->is_foregone =
      !has_a_say (place->node, tree->event) && !has_a_say (self->chart, tree->event);
  if (place->is_foregone)
    ask (tree, self, place, NULL, &place->foregone_route);

  return place->is_foregone;
}

/* Returns whether the agent takes the tree's event. */
static inline gboolean
route_event (GameTree *tree, GameCrowdNode *self, guint agent)
{
  GamePlace *place = game_crowd_locate (self, agent);
  GameRoute *route;
  gboolean taken;

  if (is_foregone (tree, self, place))
    taken = (route = place->foregone_route) != NULL;
  else
    taken = ask (tree, self, place, &agent, &route);

  if (route)
    board (self, route, agent);

  return taken;
}

static inline void
begin_delivery (GameTree *tree, GameCrowdNode *self, const char *event, GVariant *data)
{
  game_crowd_admit (tree, self);

  tree->event = event;
  tree->data = data;
  game_tree_trace (tree, GAME_STEP_KIND_EVENT, self->node, event);
}

static inline void
end_delivery (GameTree *tree, GameCrowdNode *self, gboolean is_unhandled)
{
  if (is_unhandled)
    game_tree_trace (tree, GAME_STEP_KIND_UNHANDLED, self->node, tree->event);

  tree->event = NULL;
  tree->data = NULL;
}

/* The crowd must be running, and have @agent. */
gboolean
game_crowd_deliver_one (GameTree *tree, GameCrowdNode *self, guint agent, const char *event,
                        GVariant *data)
{
  GameRoute *route;
  gboolean taken;

  begin_delivery (tree, self, event, data);
  taken = ask (tree, self, game_crowd_locate (self, agent), &agent, &route);
  if (route)
    game_crowd_take_one (tree, self, route, &agent);
  end_delivery (tree, self, !taken);

  return taken;
}

/* The crowd must be running. Callbacks may append to @list, which may name agents that are gone. */
void
game_crowd_deliver (GameTree *tree, GameCrowdNode *self, const GameAgents *list, guint first,
                    guint n_agents, const char *event, GVariant *data)
{
  gboolean taken = FALSE;
  guint n_gone = 0;

  begin_delivery (tree, self, event, data);
  self->n_deliveries++;

  for (guint i = first; i < first + n_agents; i++)
    {
      guint agent = list->items[i];

      if (GAME_UNLIKELY (!game_crowd_has (self, agent)))
        {
          n_gone++;
          continue;
        }

      /* One that is named twice gets the event again in its next state. */
      if (GAME_UNLIKELY (self->inner.seats[agent].flags & GAME_SEAT_ROUTED))
        game_crowd_take_routes (tree, self);

      taken |= route_event (tree, self, agent);
    }

  game_crowd_take_routes (tree, self);

  if (n_gone > 0)
    game_tree_trace_drop (tree, self->node, "send", event, "an agent has been removed");
  end_delivery (tree, self, !taken && n_gone < n_agents);
}

/* Newcomers do not enter because of the event, so they cannot read it. */
static void
admit_during_event (GameTree *tree, GameCrowdNode *self)
{
  const char *event = g_steal_pointer (&tree->event);
  GVariant *data = g_steal_pointer (&tree->data);

  game_crowd_admit (tree, self);
  tree->event = event;
  tree->data = data;
}

/* Passes the event that has reached the crowd on to every agent. Returns whether any took it. */
gboolean
game_crowd_offer (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  gboolean taken = FALSE;

  admit_during_event (tree, self);
  self->n_deliveries++;

  for (guint i = GAME_PLACE_FIRST_STATE; i < self->n_places; i++)
    {
      GamePlace *place = &self->places[i];

      if (place->agents.len == 0 || (is_foregone (tree, self, place) && !place->foregone_route))
        continue;

      /* From the end, where they can leave without another having to fill the gap. */
      for (guint slot = place->agents.len; slot-- > 0;)
        taken |= route_event (tree, self, place->agents.items[slot]);
    }

  game_crowd_take_routes (tree, self);

  return taken;
}

static gboolean
rehearse_place (GameTree *tree, GameCrowdNode *self, const GameAgents *agents, GamePlace *place)
{
  GameNode *state = place->node;

  for (guint i = 0; i < agents->len; i++)
    {
      guint agent = agents->items[i];

      self->focus = (GameFocus){ state, &agent, 1 };
      if (select_route (self, place, state, tree->event) ||
          select_route (self, place, self->chart, tree->event))
        return TRUE;

      if (i == 0 && !has_guard_on (state, tree->event) && !has_guard_on (self->chart, tree->event))
        break;
    }

  return FALSE;
}

/* Whether any agent would take a transition. Newcomers would have entered by then. */
gboolean
game_crowd_rehearse (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  GameFocus outer = self->focus;
  gboolean taken =
      rehearse_place (tree, self, &self->places[GAME_PLACE_LOBBY].agents,
                      game_crowd_get_place (self, game_node_get_initial (self->chart)));

  for (guint i = GAME_PLACE_FIRST_STATE; i < self->n_places && !taken; i++)
    taken = rehearse_place (tree, self, &self->places[i].agents, &self->places[i]);

  self->focus = outer;

  return taken;
}
