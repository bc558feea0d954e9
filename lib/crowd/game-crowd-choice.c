/* Choosing a transition for each agent, and then taking each for all who chose it.
 *
 * What a transition does in a state is the planner's to say, as for any machine. A chart does not
 * change, so the answer is kept as a route. */

#include "game-crowd-private.h"

#include "tree/game-children-private.h"

static inline GameRoute *
find_route (const GamePlace *from, const GameTransition *transition)
{
  GameRoute *route = from->routes;

  while (route && route->transition != transition)
    route = route->next;

  return route;
}

static GameRoute *
add_route (GamePlace *from, GamePlace *to, GameTransition *transition)
{
  GameRoute route = { .next = from->routes, .from = from, .to = to, .transition = transition };

  return from->routes = g_memdup2 (&route, sizeof route);
}

/* For the moment, the chart poses as a running machine that is in that state. */
G_GNUC_NO_INLINE static GameRoute *
plan_route (GameCrowdNode *self, GamePlace *from, GameTransition *transition)
{
  GameChange change;
  gboolean can_act;

  self->chart->current = from->node;
  self->chart->flags |= GAME_NODE_ACTIVE;
  from->node->flags |= GAME_NODE_ACTIVE;

  can_act = game_plan_transition (&change, transition);

  from->node->flags &= ~GAME_NODE_ACTIVE;
  self->chart->flags &= ~GAME_NODE_ACTIVE;
  self->chart->current = NULL;

  if (!can_act)
    return NULL;

  return add_route (
      from,
      change.kind == GAME_CHANGE_NOTHING ? NULL : game_crowd_get_place (self, transition->target),
      transition);
}

/* NULL if @transition could not act in that state. */
static inline GameRoute *
ensure_route (GameCrowdNode *self, GamePlace *from, GameTransition *transition)
{
  GameRoute *route = find_route (from, transition);

  return route ? route : plan_route (self, from, transition);
}

static gboolean
has_guard_on (GameNode *node, const char *event)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (game_transition_is_guarded (t) && game_transition_is_on (t, event))
      return TRUE;

  return FALSE;
}

G_GNUC_NO_INLINE static GameRoute *
search_routes (GameTree *tree, GameCrowdNode *self, GamePlace *from, GameNode *source)
{
  gboolean is_sure = TRUE;

  GAME_FOR_EACH_TRANSITION (t, source)
    {
      GameRoute *route =
          game_transition_is_on (t, tree->event) ? ensure_route (self, from, t) : NULL;

      if (!route)
        continue;

      is_sure &= !game_transition_is_guarded (t);
      if (is_sure)
        route->sure_event = game_text_get (&t->event);
      if (game_plan_allows (tree, t))
        return route;
    }

  return NULL;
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

/* By the first transition that the tree's event takes from @source: the state, or the chart. */
static inline GameRoute *
select_route (GameTree *tree, GameCrowdNode *self, GamePlace *from, GameNode *source)
{
  for (GameRoute *route = from->routes; route; route = route->next)
    if (route->sure_event && route->transition->source == source &&
        is_same_name (route->sure_event, tree->event))
      return route;

  return source->outgoing ? search_routes (tree, self, from, source) : NULL;
}

G_ALWAYS_INLINE static inline gboolean
ask_node (GameTree *tree, GameCrowdNode *self, GamePlace *place, GameNode *node, GameRoute **route)
{
  return hooks_of (node)->handle_event (state_of (node), tree->event, tree->data) ||
         (*route = select_route (tree, self, place, node));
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

/* Routes borrow their lists, so that a chart with many has no long list for each. */
G_GNUC_NO_INLINE static void
open_route (GameCrowdNode *self, GameRoute *route)
{
  guint rank = self->busy_routes->len;

  if (rank == self->route_lists->len)
    g_array_set_size (self->route_lists, rank + 1);

  route->agents = g_array_index (self->route_lists, GameAgents, rank);
  g_ptr_array_add (self->busy_routes, route);
}

static void
close_routes (GameCrowdNode *self)
{
  for (guint rank = 0; rank < self->busy_routes->len; rank++)
    {
      GameRoute *route = self->busy_routes->pdata[rank];

      route->agents.len = 0;
      g_array_index (self->route_lists, GameAgents, rank) = route->agents;
    }

  g_ptr_array_set_size (self->busy_routes, 0);
}

static inline void
board (GameCrowdNode *self, GameRoute *route, guint agent)
{
  if (GAME_UNLIKELY (route->agents.len == 0))
    open_route (self, route);
  game_agents_add (&route->agents, agent);
  self->inner.seats[agent].flags |= GAME_SEAT_ROUTED;
}

/* Of these agents, all in @from, those to whom a timeout or a condition applies will take it with the
 * other routes. Those who are fresh on its level are not asked. */
void
game_crowd_try (GameTree *tree, GameCrowdNode *self, GamePlace *from, const guint *agents,
                guint n_agents, GameTransition *transition)
{
  const GameLevel *level = transition->source == self->chart ? &self->outer : &self->inner;
  GameRoute *route = ensure_route (self, from, transition);

  if (!route)
    return;

  self->focus = (GameFocus){ from->node, NULL, 1 };

  for (const guint *agent = agents; agent < agents + n_agents; agent++)
    {
      self->focus.agents = agent;
      if ((self->fresh.len == 0 || !(level->seats[*agent].flags & GAME_SEAT_FRESH)) &&
          game_plan_allows (tree, transition))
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
    }

  close_routes (self);
}

/* Those of one state exit together. @agents may name some twice, and some that are gone. */
void
game_crowd_remove_all (GameTree *tree, GameCrowdNode *self, const GPtrArray *agents)
{
  for (guint i = 0; i < agents->len; i++)
    {
      guint agent = GPOINTER_TO_UINT (agents->pdata[i]);
      GamePlace *place;
      GameRoute *way_out;

      if (!game_crowd_has (self, agent) || self->inner.seats[agent].flags & GAME_SEAT_ROUTED)
        continue;

      place = game_crowd_locate (self, agent);
      way_out = find_route (place, NULL);
      board (self, way_out ? way_out : add_route (place, NULL, NULL), agent);
    }

  for (guint i = 0; i < self->busy_routes->len; i++)
    game_crowd_dismiss (tree, self, self->busy_routes->pdata[i]);

  close_routes (self);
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
      if (select_route (tree, self, place, state) || select_route (tree, self, place, self->chart))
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
