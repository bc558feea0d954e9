/* A crowd's part of a tick. Each agent goes through the steps of a machine's: down through the `run`
 * of each depth, and up again through timers and conditions. All go through each step together. */

#include "game-crowd-private.h"

/* How often a timeout that repeats may come in one tick. */
#define MAX_PERIODS 10000

/* How many agents ahead of itself the loop over those that are due fetches records. */
#define AHEAD 12

/* For how long a list keeps room that it does not need. */
#define TRIM_TICKS 64

/* A step may have been the crowd's last in this tick. */
static gboolean
finish_step (GameTree *tree, GameCrowdNode *self)
{
  game_crowd_take_routes (tree, self);
  if (self->concerned.len > 0)
    game_crowd_ask_whens (tree, self);
  game_queue_flush (tree);

  return game_node_goes_on (self->node);
}

/* Moves those whose tick has been cut short to the ends of their lists, where no `run` finds them. */
static void
set_cut_aside (GameCrowdNode *self)
{
  for (guint i = 0; i < self->cut.len; i++)
    {
      guint agent = self->cut.items[i];
      GameConfiguration *configuration;
      GameAgent *record;
      guint slot;

      if (!game_agent_exists (self, agent))
        continue;

      record = game_agent_get (self, agent);
      configuration = game_agent_locate (self, agent);
      slot = configuration->agents.len - ++configuration->n_cut;

      configuration->agents.items[record->slot] = configuration->agents.items[slot];
      game_agent_get (self, configuration->agents.items[slot])->slot = record->slot;
      configuration->agents.items[slot] = agent;
      record->slot = slot;
    }
}

static gboolean
run_states (GameTree *tree, GameCrowdNode *self)
{
  for (guint i = 0; i < self->n_states;)
    {
      guint depth = self->n_run++;

      set_cut_aside (self);
      for (; i < self->n_states && self->states[i].depth == depth; i++)
        game_crowd_run (self, &self->states[i], tree->delta);
      for (guint j = 0; self->cut.len > 0 && j < self->n_configurations; j++)
        self->configurations[j]->n_cut = 0;

      if (!finish_step (tree, self))
        return FALSE;
    }

  return TRUE;
}

/* A bit for each alarm of a block that is due. Compilers make a few vector instructions of this,
 * which they would not of a shift. */
static inline guint32
test_alarms (const float *block, float horizon)
{
  static const guint32 bit[GAME_ALARM_BLOCK] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31
  };
  guint32 bits = 0;

  for (guint i = 0; i < GAME_ALARM_BLOCK; i++)
    bits |= -(guint32) (block[i] <= horizon) & bit[i];

  return bits;
}

/* Finds every agent that has a timer due, and perhaps some that nearly have. Rounding to a float
 * keeps the order of two times, or makes them equal. */
static void
find_due (GameCrowdNode *self, float horizon)
{
  GameAgents *due = &self->due;

  self->may_be_due = FALSE;
  due->len = 0;

  for (guint first = 0; self->alarms && first < self->n_numbers; first += GAME_ALARM_BLOCK)
    for (guint32 bits = test_alarms (self->alarms + first, horizon); bits != 0; bits &= bits - 1)
      game_agents_add (due, first + g_bit_storage (bits & -bits) - 1);
}

/* The timers of the states at one depth, in one tick. */
typedef struct
{
  guint depth;
  double horizon; /* the latest time that is due */
  guint round;
} Firing;

/* Of two that fall due together, the older goes first: the one that is met first here. */
static inline gboolean
comes_first (const Firing *firing, double since, double seconds, double *earliest)
{
  if (since + seconds > firing->horizon || seconds >= *earliest - GAME_TIME_EPSILON / 2)
    return FALSE;

  *earliest = seconds;
  return TRUE;
}

/* The agent's earliest timer that is due, unless that is no earlier than @earliest. */
static GameAgentTimer **
find_timer (GameCrowdNode *self, const Firing *firing, guint agent, double earliest)
{
  GameAgentTimer **first = NULL;

  for (GameAgentTimer **link = &self->timers[agent]; *link; link = &(*link)->next)
    {
      const GameFrame *frame =
          game_configuration_find_frame (game_agent_locate (self, agent), (*link)->node);

      /* One that is set while they fire waits for the next tick. */
      if (frame && !frame->is_frozen && frame->state->depth == firing->depth &&
          (*link)->firing != self->n_firings &&
          comes_first (firing, game_agent_get (self, agent)->cells[frame->cell], (*link)->seconds,
                       &earliest))
        first = link;
    }

  return first;
}

static void
count_period (GameCrowdNode *self, const Firing *firing, guint agent, const GameCountdown *timeout)
{
  GameAgent *record = game_agent_get (self, agent);
  double *cells = record->cells + timeout->frame->cell;
  double *count = &cells[timeout->arrow->count_cell];
  double period = game_countdown_get_deadline (timeout, record) / (*count + 1);

  *count += 1;
  if (firing->round >= MAX_PERIODS)
    *count =
        MAX (*count, (double) (gint64) CLAMP ((firing->horizon - cells[0]) / period, 0, 0x1p53));
  game_agent_set_alarm (self, agent);
}

/* A timeout is spent even if it does not apply. */
static void
fire_countdown (GameTree *tree, GameCrowdNode *self, const Firing *firing, guint agent,
                const GameCountdown *countdown)
{
  const GameArrow *arrow = countdown->arrow;
  GameRoute *route;

  if (arrow->count_cell != GAME_NO_CELL)
    count_period (self, firing, agent, countdown);

  if (!arrow->transition)
    {
      route = game_route_find (self, countdown->frame, &game_complete_verb, NULL);
    }
  else
    {
      route = game_agent_try (tree, self, countdown->frame, arrow, &agent);
      if (!route && !game_configuration_has_mark (countdown->frame->configuration, arrow->mark))
        route = game_route_find (self, countdown->frame, &game_toggle_mark_verb, arrow);
    }

  if (route && route->to)
    game_route_choose (self, route, agent);
}

/* Returns whether the agent had a timer that is due. */
static inline gboolean
fire_next (GameTree *tree, GameCrowdNode *self, const Firing *firing, guint agent)
{
  const GameAgent *record = game_agent_get (self, agent);
  const GameConfiguration *configuration = self->configurations[record->configuration];
  const GameCountdown *first = NULL;
  double earliest = INFINITY;
  GameAgentTimer **timer;

  if (record->cut <= firing->depth || game_crowd_has_raised (tree, self))
    return FALSE;

  for (guint i = 0; i < configuration->n_countdowns; i++)
    {
      const GameCountdown *countdown = &configuration->countdowns[i];

      if (countdown->depth == firing->depth &&
          comes_first (firing, record->cells[countdown->clock_cell],
                       game_countdown_get_deadline (countdown, record), &earliest))
        first = countdown;
    }

  if (self->timers && (timer = find_timer (self, firing, agent, earliest)))
    {
      GameTurn turn = { g_rc_box_acquire ((*timer)->message), agent };

      g_array_append_val (self->turns, turn);
      game_agent_remove_timer (self, timer);
      game_agent_set_alarm (self, agent);
      return TRUE;
    }

  if (first)
    fire_countdown (tree, self, firing, agent, first);

  return first != NULL;
}

/* In each round an agent has one. */
static gboolean
fire_timers (GameTree *tree, GameCrowdNode *self, Firing firing)
{
  GameAgents *due = &self->due;
  gboolean any = due->len > 0;

  self->n_firings++;

  for (firing.round = 1; any && firing.round <= 2 * MAX_PERIODS; firing.round++)
    {
      guint n_left = 0;

      any = FALSE;
      for (guint i = 0; i < due->len; i++)
        if (self->alarms[due->items[i]] <= (float) firing.horizon)
          {
            GAME_PREFETCH (game_agent_get (self, due->items[MIN (i + AHEAD, due->len - 1)]));
            due->items[n_left++] = due->items[i];
            any |= fire_next (tree, self, &firing, due->items[i]);
          }
      due->len = n_left;

      game_crowd_take_routes (tree, self);
      game_crowd_take_turns (tree, self, self->chart);
      if (!finish_step (tree, self))
        return FALSE;
    }

  return TRUE;
}

G_GNUC_NO_INLINE static void
poll_condition (GameTree *tree, GameCrowdNode *self, GameFrame *frame, const GameArrow *arrow)
{
  GameRoute *route = game_route_find (self, frame, NULL, arrow);
  const GameAgents *agents = &frame->configuration->agents;
  GameTransition *condition = arrow->transition;
  guint depth = frame->state->depth;

  if (!route->to)
    return;

  self->focus = (GameFocus){ frame->state->node, NULL, 1 };

  for (const guint *agent = agents->items, *end = agent + agents->len;
       agent < end && !game_crowd_has_raised (tree, self); agent++)
    {
      self->focus.agents = agent;
      if ((self->cut.len == 0 || game_agent_get (self, *agent)->cut > depth) &&
          game_plan_allows (tree, condition))
        game_route_choose (self, route, *agent);
    }

  self->focus.node = NULL;
}

static gboolean
poll_conditions (GameTree *tree, GameCrowdNode *self, const GameSharedState *state)
{
  for (const GameArrow *arrow = state->arrows; arrow < state->arrows + state->n_arrows; arrow++)
    if (arrow->trigger == GAME_TRIGGER_CONDITION)
      {
        const GPtrArray *frames = game_population_list_occupied (self, state);

        for (guint i = 0; i < frames->len; i++)
          if (!((GameFrame *) frames->pdata[i])->is_frozen)
            poll_condition (tree, self, frames->pdata[i], arrow);
        if (!finish_step (tree, self))
          return FALSE;
      }

  return TRUE;
}

static void
follow_runs (GameTree *tree, GameCrowdNode *self)
{
  double horizon = game_clock_get_horizon (game_crowd_read_times (self).now);

  self->may_be_due = TRUE;

  for (guint end = self->n_states, first = end; end > 0; end = first)
    {
      guint depth = self->states[end - 1].depth;

      if (self->may_be_due)
        find_due (self, (float) horizon);
      if (!fire_timers (tree, self, (Firing){ depth, horizon }))
        return;

      while (first > 0 && self->states[first - 1].depth == depth)
        first--;
      for (guint i = first; i < end; i++)
        if (game_triggers_have (self->states[i].triggers, GAME_TRIGGER_CONDITION) &&
            !poll_conditions (tree, self, &self->states[i]))
          return;
    }
}

void
game_crowd_tick (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);

  game_crowd_admit (tree, self, TRUE);
  if (finish_step (tree, self) && run_states (tree, self))
    follow_runs (tree, self);
  if (self->has_lingerers)
    game_crowd_end_lingering (tree, self);

  for (guint i = 0; i < self->cut.len; i++)
    game_agent_get (self, self->cut.items[i])->cut = GAME_UNCUT;
  self->cut.len = self->n_run = 0;

  if (node->ticks % TRIM_TICKS == 0)
    game_population_trim (self);
}
