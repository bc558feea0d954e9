/* An agent's clocks and timers. No clock is pushed on: each holds the time, on the crowd's, at which
 * it read 0. */

#include "game-crowd-private.h"

#include "tree/game-diagnostics-private.h"

/* They are searched at each of its changes. */
#define MAX_TIMERS 1000

GameTimes
game_crowd_work_out_times (const GameCrowdNode *self)
{
  double now = game_clock_read (self->node);

  if ((self->node->flags & (GAME_NODE_WALKING | GAME_NODE_TICKLESS)) != GAME_NODE_WALKING)
    return (GameTimes){ now, now };

  return (GameTimes){ now, MAX (now - game_node_get_tree (self->node)->delta, 0) };
}

/* 0 for a state that has no clock, or for no frame. */
double
game_agent_get_elapsed (const GameCrowdNode *self, guint agent, const GameFrame *frame)
{
  const GameAgent *record = game_agent_get (self, agent);
  double elapsed;

  if (!frame || frame->state->n_cells == 0)
    return 0;

  elapsed = record->cells[frame->cell];
  if (!frame->is_frozen)
    elapsed =
        game_agent_get_time (self, record, frame->state->depth, game_crowd_read_times (self)) -
        elapsed;

  return MAX (elapsed, 0);
}

/* When it is due on the crowd's clock, or infinity. Those that were set before the agent had entered
 * get their state here. */
double
game_agent_find_first_timer (GameCrowdNode *self, guint agent)
{
  const GameConfiguration *configuration = game_agent_locate (self, agent);
  double first = INFINITY;

  for (GameAgentTimer *timer = self->timers[agent]; timer; timer = timer->next)
    {
      const GameFrame *frame;

      if (!timer->node && configuration->n_frames > 0)
        timer->node = game_configuration_get_innermost (configuration)->state->node;

      frame = game_configuration_find_frame (configuration, timer->node);
      if (frame && !frame->is_frozen)
        first = MIN (first, game_agent_get (self, agent)->cells[frame->cell] + timer->seconds);
    }

  return first;
}

/* @node is NULL for the state that the agent will enter. Returns FALSE after a mistake. */
gboolean
game_agent_add_timer (GameCrowdNode *self, guint agent, GameNode *node, GameMessage *message,
                      double seconds)
{
  GameAgentTimer timer = { NULL, node, message, seconds, self->n_firings };
  GameAgentTimer **link;
  guint n_timers = 0;

  if (!game_crowd_has_room (self, "send_later"))
    return FALSE;

  if (!self->timers)
    self->timers = g_new0 (GameAgentTimer *, self->capacity);
  game_population_need_alarms (self);

  for (link = &self->timers[agent]; *link; link = &(*link)->next)
    n_timers++;

  if (n_timers == MAX_TIMERS)
    {
      game_report (self->node, "send_later",
                   "agent %u has %d timers already. Set the next when one has fired", agent,
                   MAX_TIMERS);
      return FALSE;
    }

  g_rc_box_acquire (message);
  *link = g_memdup2 (&timer, sizeof timer);
  self->n_waiting++;
  game_agent_set_alarm (self, agent);

  return TRUE;
}

void
game_agent_remove_timer (GameCrowdNode *self, GameAgentTimer **link)
{
  g_autofree GameAgentTimer *timer = *link;

  *link = timer->next;
  game_message_unref (timer->message);
  self->n_waiting--;
}

void
game_agent_end_timers (GameCrowdNode *self, guint agent, const GameNode *node)
{
  for (GameAgentTimer **link = &self->timers[agent]; *link;)
    if ((*link)->node == node)
      game_agent_remove_timer (self, link);
    else
      link = &(*link)->next;
}
