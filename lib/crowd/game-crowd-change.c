/* Taking a route, in the three stages of any change, with one call of each hook for all who take it. */

#include "game-crowd-private.h"

/* The lists that bring all agents in or out are seldom needed again, and keep no more room. */
#define MAX_KEPT_ROOM 4096

G_ALWAYS_INLINE static inline void
call_step (GameTree *tree, GameCrowdNode *self, const GameRouteStep *step)
{
  GameNode *node = self->focus.node = step->state->node;

  game_crowd_trace (tree, step->kind, &self->focus, NULL);
  G_STRUCT_MEMBER (GameHookFunc, hooks_of (node), step->hook) (state_of (node));
}

G_GNUC_NO_INLINE static void
end_activation (GameTree *tree, GameCrowdNode *self, GameSharedState *state)
{
  if (state->last_request > self->n_begun)
    game_crowd_note_lapse (self, state, self->focus.agents, self->focus.n_agents);
  if (self->n_waiting > 0)
    game_agents_drop_waiting (tree, self, self->focus.agents, self->focus.n_agents, state->node);
}

/* Each stage is for the agents of the focus. */
G_ALWAYS_INLINE static inline void
leave (GameTree *tree, GameCrowdNode *self, const GameRoute *route)
{
  for (const GameRouteStep *step = route->steps; step < route->arrivals; step++)
    {
      call_step (tree, self, step);
      if (GAME_UNLIKELY (self->requests->len > 0 || self->n_waiting > 0) &&
          step->kind == GAME_STEP_KIND_EXIT)
        end_activation (tree, self, step->state);
    }
}

G_ALWAYS_INLINE static inline void
announce (GameTree *tree, GameCrowdNode *self, const GameRoute *route)
{
  tree->has_changed = TRUE;
  if (GAME_LIKELY (!tree->watchers.hooks))
    return;

  self->focus.node = route->transition ? route->transition->source : self->node;
  if (route->transition)
    game_crowd_tell_watchers (tree, GAME_STEP_KIND_TRANSITION, &self->focus, route->transition,
                              NULL);
  else if (route->dropped)
    game_crowd_tell_watchers (tree, GAME_STEP_KIND_DROPPED, &self->focus, NULL, route->dropped);
}

static void
request (GameCrowdNode *self, const GameVerb *verb, GameNode *node)
{
  game_crowd_request (self, (GameRequest){ verb, node }, self->focus.agents, self->focus.n_agents);
}

G_ALWAYS_INLINE static inline void
act (GameCrowdNode *self, const GameRoute *route)
{
  GameTransition *transition = route->transition;

  if (!transition)
    return;

  self->focus.node = transition->source;
  game_transition_act (transition, self->focus.n_agents);
  if (GAME_UNLIKELY (transition->kind == GAME_TRANSITION_KIND_COMPLETE))
    request (self, &game_complete_verb, transition->source);
}

/* A clock freezes at the time that its state has reached. Those that begin or go on again are not
 * pushed on by this tick if it is over for them. */
G_ALWAYS_INLINE static inline void
change_cells (const GameCrowdNode *self, const GameRoute *route, GameAgent *record, GameTimes times)
{
  const GameCellChange *change = route->cell_changes;

  for (const GameCellChange *end = change + route->n_cell_changes; change < end; change++)
    {
      double *cell = &record->cells[change->cell];
      double time = times.now;

      if (GAME_UNLIKELY (times.earlier < time) &&
          (change->effect == GAME_CELL_FREEZE || route->cut >= self->n_run))
        time = game_agent_get_time (self, record, change->depth, times);

      if (GAME_LIKELY (change->effect == GAME_CELL_START))
        *cell = time;
      else if (change->effect == GAME_CELL_SET)
        *cell = change->value;
      else
        *cell = time - *cell;
    }
}

/* What a route means for the rest of the present tick. */
G_GNUC_NO_INLINE static void
cut_tick (GameCrowdNode *self, const GameRoute *route, const guint *agents, guint n_agents)
{
  guint cut = route->cut;

  self->may_be_due |= route->revives;
  if (cut >= self->n_run)
    return;

  for (guint i = 0; i < n_agents; i++)
    {
      GameAgent *record = game_agent_get (self, agents[i]);

      if (record->cut == GAME_UNCUT)
        game_agents_add (&self->cut, agents[i]);
      record->cut = MIN (record->cut, cut);
    }
}

G_ALWAYS_INLINE static inline void
move (GameCrowdNode *self, const GameRoute *route, const guint *agents, guint n_agents)
{
  GameTimes times = game_crowd_read_times (self);
  GameAgents *old_list = &route->from->agents;
  gboolean changes_list = route->to != route->from;
  gboolean all_go = n_agents > 1 && n_agents == old_list->len;

  if (changes_list && n_agents > 1)
    game_agents_grow (&route->to->agents, n_agents);

  for (guint i = 0; i < n_agents; i++)
    {
      guint agent = agents[i];
      GameAgent *record = game_agent_get (self, agent);

      if (changes_list && !all_go)
        game_agent_unlist (self, record, old_list);
      if (changes_list)
        game_agent_list (record, agent, route->to);

      change_cells (self, route, record, times);
      if (self->alarms)
        game_agent_set_alarm (self, agent);
      record->has_chosen = FALSE;
    }

  if (changes_list && all_go)
    old_list->len = 0;
  if (self->n_run > 0)
    cut_tick (self, route, agents, n_agents);
}

/* A route begins each wait with the length that it had last. The hooks of the entry, and all before
 * them, are in time to set another. */
static void
read_lengths (GameCrowdNode *self, const GameRoute *route, const GameSharedState *state)
{
  for (guint i = 0; i < route->n_cell_changes; i++)
    {
      GameCellChange *change = &route->cell_changes[i];

      if (!change->arrow || change->arrow->source != state ||
          change->value == game_arrow_read_length (change->arrow))
        continue;

      change->value = game_arrow_read_length (change->arrow);
      for (guint j = 0; j < self->focus.n_agents; j++)
        {
          game_agent_get (self, self->focus.agents[j])->cells[change->cell] = change->value;
          game_agent_set_alarm (self, self->focus.agents[j]);
        }
    }
}

/* For a state that has just completed for the agents of the focus, who are in @configuration. */
static void
linger (GameCrowdNode *self, const GameConfiguration *configuration, const GameSharedState *state)
{
  GameFrame *frame = game_configuration_find_frame (configuration, state->node);
  const GameFrame *inside = game_configuration_get_innermost (configuration);
  const GameRoute *route;

  while (inside != frame && inside->flags != 0)
    inside = inside->parent;
  if (inside == frame || self->n_run <= state->depth + 1)
    return;

  route = game_route_find (self, frame, &game_linger_verb, NULL);
  if (route->to)
    move (self, route, self->focus.agents, self->focus.n_agents);
  self->has_lingerers = TRUE;
}

G_GNUC_NO_INLINE static void
take_unusual_step (GameTree *tree, GameCrowdNode *self, const GameRoute *route,
                   const GameRouteStep *step)
{
  GameNode *node = step->state->node;

  if (step->kind == GAME_STEP_KIND_COMPLETE)
    {
      linger (self, route->to, step->state);
      self->focus.node = node;
      game_crowd_trace (tree, step->kind, &self->focus, NULL);
      g_signal_emit (state_of (node), game_types.completed_signal, 0);
      request (self, &game_move_on_verb, node);
      return;
    }

  if (step->kind == GAME_STEP_KIND_ENTER && step->state->last_of_users > self->n_begun)
    game_crowd_note_lapse (self, step->state, self->focus.agents, self->focus.n_agents);

  call_step (tree, self, step);

  if (step->kind == GAME_STEP_KIND_ENTER)
    read_lengths (self, route, step->state);
  else if (g_hash_table_size (self->kept) > 0)
    request (self, &game_agents_turns_verb, node);
}

G_ALWAYS_INLINE static inline void
arrive (GameTree *tree, GameCrowdNode *self, const GameRoute *route, const guint *agents,
        guint n_agents)
{
  move (self, route, agents, n_agents);

  for (const GameRouteStep *step = route->arrivals; step < route->end; step++)
    if (GAME_LIKELY (step->kind == GAME_STEP_KIND_ENTER && step->state->n_cells <= 1 &&
                     step->state->last_of_users <= self->n_begun))
      call_step (tree, self, step);
    else
      take_unusual_step (tree, self, route, step);

  game_crowd_concern (self, agents, n_agents, route->concerns);
}

G_ALWAYS_INLINE static inline void
take (GameTree *tree, GameCrowdNode *self, const GameRoute *route, const guint *agents,
      guint n_agents)
{
  self->focus = (GameFocus){ NULL, agents, n_agents };
  announce (tree, self, route);
  leave (tree, self, route);
  act (self, route);
  arrive (tree, self, route, agents, n_agents);
  self->focus.node = NULL;
}

static void
take_together (GameTree *tree, GameCrowdNode *self, const GameRoute *route, const GameAgents *who)
{
  take (tree, self, route, who->items, who->len);
}

/* The same, compiled without the loops. */
void
game_route_take_one (GameTree *tree, GameCrowdNode *self, const GameRoute *route,
                     const guint *agent)
{
  take (tree, self, route, agent, 1);
}

/* Routes borrow their lists, so that a chart with many has no long list for each. */
void
game_route_open (GameCrowdNode *self, GameRoute *route)
{
  guint rank = self->chosen->len;

  if (rank == self->route_lists->len)
    g_array_set_size (self->route_lists, rank + 1);

  route->agents = g_array_index (self->route_lists, GameAgents, rank);
  g_ptr_array_add (self->chosen, route);
}

/* Those who have moved have no choice left. */
static void
close_routes (GameCrowdNode *self, gboolean have_moved)
{
  for (guint rank = 0; rank < self->chosen->len; rank++)
    {
      GameRoute *route = self->chosen->pdata[rank];

      for (guint i = 0; !(have_moved && route->steps < route->end) && i < route->agents.len; i++)
        game_agent_get (self, route->agents.items[i])->has_chosen = FALSE;

      route->agents.len = 0;
      g_array_index (self->route_lists, GameAgents, rank) = route->agents;
    }

  g_ptr_array_set_size (self->chosen, 0);
}

/* Those that have been chosen, one after another. */
void
game_crowd_take_routes (GameTree *tree, GameCrowdNode *self)
{
  for (guint i = 0; i < self->chosen->len; i++)
    {
      const GameRoute *route = self->chosen->pdata[i];

      take_together (tree, self, route, &route->agents);
    }

  close_routes (self, TRUE);
}

/* Takes them stage by stage instead, as one change with those of the crowd's siblings. */
void
game_crowd_change (GameTree *tree, GameNode *node, GameChangeStage stage)
{
  GameCrowdNode *self = crowd_of (node);

  for (guint i = 0; i < self->chosen->len; i++)
    {
      const GameRoute *route = self->chosen->pdata[i];

      self->focus = (GameFocus){ node, route->agents.items, route->agents.len };

      switch (stage)
        {
        case GAME_CHANGE_LEAVES:
          announce (tree, self, route);
          leave (tree, self, route);
          break;
        case GAME_CHANGE_ACTS:
          act (self, route);
          break;
        case GAME_CHANGE_ARRIVES:
          /* Those who were to stay where they are may have exited with the crowd by now. */
          if (route->steps < route->end)
            arrive (tree, self, route, route->agents.items, route->agents.len);
          break;
        case GAME_CHANGE_IS_DROPPED:
          game_crowd_trace_drop (tree, self->focus, "transition on", tree->event,
                                 "it conflicts with one that was selected before it");
          break;
        }
    }

  self->focus.node = NULL;
  if (stage == GAME_CHANGE_ARRIVES || stage == GAME_CHANGE_IS_DROPPED)
    {
      close_routes (self, stage == GAME_CHANGE_ARRIVES);
      game_crowd_ask_whens (tree, self);
    }
}

static void
take_all (GameTree *tree, GameCrowdNode *self, GameConfiguration *from, const GameVerb *verb)
{
  const GameRoute *route = game_route_find_whole (self, from, verb);

  if (!route->to)
    return;

  self->gathered.len = 0;
  game_agents_append (&self->gathered, from->agents.items, from->agents.len);
  take_together (tree, self, route, &self->gathered);

  if (self->gathered.n_allocated > MAX_KEPT_ROOM)
    game_agents_clear (&self->gathered);
  if (from->agents.len == 0 && from->agents.n_allocated > MAX_KEPT_ROOM)
    game_agents_clear (&from->agents);
}

/* Brings to running the agents that a restore or a reload has left short of it, and perhaps those
 * that have yet to enter. Any that the hooks add wait for the next time. */
void
game_crowd_admit (GameTree *tree, GameCrowdNode *self, gboolean newcomers_too)
{
  GPtrArray *list = self->occupied;

  if (!self->has_arrivals || !game_node_is_running (self->node))
    return;

  self->has_arrivals = !newcomers_too;
  game_crowd_remove_newcomers_early (tree, self);
  g_ptr_array_set_size (list, 0);
  g_ptr_array_extend (list, self->unfinished, NULL, NULL);

  for (guint i = 0; i < list->len; i++)
    {
      GameConfiguration *from = list->pdata[i];

      if (from->agents.len > 0 && (newcomers_too || from->n_frames > 0))
        take_all (tree, self, from, &game_arrive_verb);
    }

  game_crowd_ask_whens (tree, self);
}

void
game_crowd_end_lingering (GameTree *tree, GameCrowdNode *self)
{
  const GPtrArray *frames = game_population_list_occupied (self, self->states);

  self->has_lingerers = FALSE;

  for (guint i = 0; i < frames->len; i++)
    {
      GameConfiguration *from = ((GameFrame *) frames->pdata[i])->configuration;
      const GameFrame *frame = game_configuration_get_innermost (from);

      while (frame && !(frame->flags & GAME_LINGERING))
        frame = frame->parent;
      if (frame)
        take_all (tree, self, from, &game_end_tick_verb);
    }
}

/* For those who have chosen to leave. */
void
game_crowd_remove_chosen (GameTree *tree, GameCrowdNode *self)
{
  for (guint i = 0; i < self->chosen->len; i++)
    {
      const GameRoute *route = self->chosen->pdata[i];

      self->focus = (GameFocus){ NULL, route->agents.items, route->agents.len };
      leave (tree, self, route);
      self->focus.node = NULL;

      for (guint j = 0; j < route->agents.len; j++)
        game_population_remove (tree, self, route->agents.items[j]);
    }

  close_routes (self, FALSE);
}

void
game_crowd_exit (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  const GPtrArray *frames;

  if (!self->chart)
    return;

  for (guint i = 0; i < self->unfinished->len; i++)
    {
      const GameConfiguration *outside = self->unfinished->pdata[i];

      if (outside->n_frames == 0)
        game_agents_drop_waiting (tree, self, outside->agents.items, outside->agents.len,
                                  self->chart);
    }

  frames = game_population_list_occupied (self, self->states);
  for (guint i = frames->len; i-- > 0;)
    take_all (tree, self, ((GameFrame *) frames->pdata[i])->configuration, &game_leave_verb);

  self->has_arrivals = TRUE;
}
