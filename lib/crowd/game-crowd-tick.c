/* A crowd's part of a tick. Each agent goes through the steps of a machine's, and all go through
 * each step together. */

#include "game-crowd-private.h"

#include "tree/game-diagnostics-private.h"
#include "step/game-queue-private.h"

/* A step may have been the crowd's last in this tick. */
static gboolean
finish_step (GameTree *tree, GameCrowdNode *self)
{
  game_crowd_take_routes (tree, self);
  game_queue_flush (tree);

  return game_node_goes_on (self->node);
}

/* Finds every agent that has a timeout due, and perhaps some that nearly have. Rounding to a float
 * keeps the order of two times, or makes them equal. */
static void
find_due (GameCrowdNode *self, const float *alarms, double now)
{
  float horizon = (float) game_clock_get_horizon (now);
  GameAgents *due = &self->due;

  due->len = 0;

  for (guint first = 0; first < self->n_numbers; first += GAME_ALARM_BLOCK)
    {
      const float *block = alarms + first;
      int any = 0;

      /* Compilers make a few vector instructions of this. */
      for (guint i = 0; i < GAME_ALARM_BLOCK; i++)
        any |= -(block[i] <= horizon);
      if (!any)
        continue;

      game_agents_grow (due, GAME_ALARM_BLOCK);
      for (guint i = 0; i < GAME_ALARM_BLOCK; i++)
        {
          due->items[due->len] = first + i;
          due->len += block[i] <= horizon;
        }
    }
}

/* Spends the agent's next timeout on @level, if that is due. */
static GameTransition *
take_timeout (GameCrowdNode *self, GameLevel *level, guint agent, double now)
{
  GameSeat *seat = &level->seats[agent];
  const GamePlace *place;
  GameTransition *timeout;
  GameDeadline deadline;

  if (!game_crowd_has (self, agent) || seat->flags & GAME_SEAT_FRESH)
    return NULL;

  place = &self->places[seat->place];
  if (seat->n_spent >= place->n_timeouts)
    return NULL;

  timeout = place->timeouts[seat->n_spent];
  deadline = (GameDeadline){ seat->since + timeout->deadline.seconds };
  if (!game_deadline_is_due (&deadline, now))
    return NULL;

  seat->n_spent++;
  game_place_set_alarm (place, agent);

  return timeout;
}

/* In each round an agent has one, and it is in the next round only if it had one. */
static gboolean
fire_timeouts (GameTree *tree, GameCrowdNode *self, GameLevel *level)
{
  GameAgents *due = &self->due;
  double now;

  if (!level->alarms)
    return TRUE;

  now = game_crowd_read_clock (self);
  find_due (self, level->alarms, now);

  while (due->len > 0)
    {
      guint n_left = 0;

      for (guint i = 0; i < due->len; i++)
        {
          guint agent = due->items[i];
          GameTransition *timeout = take_timeout (self, level, agent, now);

          if (!timeout)
            continue;

          if (!isnan (level->alarms[agent]))
            due->items[n_left++] = agent;
          game_crowd_try (tree, self, game_crowd_locate (self, agent), &agent, 1, timeout);
        }

      due->len = n_left;
      if (!finish_step (tree, self))
        return FALSE;
    }

  return TRUE;
}

static void
poll_places (GameTree *tree, GameCrowdNode *self, GameTransition *condition)
{
  gboolean is_from_any = condition->source == self->chart;
  GamePlace *place = is_from_any ? &self->places[GAME_PLACE_FIRST_STATE]
                                 : game_crowd_get_place (self, condition->source);
  GamePlace *end = is_from_any ? &self->places[self->n_places] : place + 1;

  for (; place < end; place++)
    if (place->agents.len > 0)
      game_crowd_try (tree, self, place, place->agents.items, place->agents.len, condition);
}

static gboolean
poll_conditions (GameTree *tree, GameCrowdNode *self, const GamePlace *place)
{
  if (place->agents.len == 0 || !game_node_is (place->node, GAME_NODE_HAS_CONDITIONS))
    return TRUE;

  GAME_FOR_EACH_TRANSITION (t, place->node)
    if (t->trigger == GAME_TRIGGER_CONDITION)
      {
        poll_places (tree, self, t);
        if (!finish_step (tree, self))
          return FALSE;
      }

  return TRUE;
}

/* As in a machine, the transitions from a state come before those from any. */
static void
follow_runs (GameTree *tree, GameCrowdNode *self)
{
  if (!finish_step (tree, self) || !fire_timeouts (tree, self, &self->inner))
    return;

  for (guint i = GAME_PLACE_FIRST_STATE; self->has_conditions && i < self->n_places; i++)
    if (!poll_conditions (tree, self, &self->places[i]))
      return;

  if (fire_timeouts (tree, self, &self->outer))
    poll_conditions (tree, self, &self->places[GAME_PLACE_CHART]);
}

static void
unmark_fresh (GameCrowdNode *self)
{
  for (guint i = 0; i < self->fresh.len; i++)
    {
      self->inner.seats[self->fresh.items[i]].flags = 0;
      if (self->chart_has_agents)
        self->outer.seats[self->fresh.items[i]].flags = 0;
    }

  self->fresh.len = 0;
  self->marks_fresh = FALSE;
}

/* It stops at the end of time, so that every agent's time of entry is one that can be saved. */
static void
advance_clock (GameNode *chart, double delta)
{
  game_clock_advance (chart, delta);
  if (GAME_UNLIKELY (!game_is_time (chart->elapsed) || !isfinite (chart->elapsed_error)))
    {
      chart->elapsed = G_MAXDOUBLE;
      chart->elapsed_error = 0;
    }
}

void
game_crowd_tick (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);

  game_crowd_admit (tree, self);
  if (!finish_step (tree, self))
    return;

  if (!tree->schedule)
    advance_clock (self->chart, tree->delta);

  self->marks_fresh = self->has_conditions || self->inner.alarms || self->outer.alarms;
  game_crowd_run (self, tree->delta);
  follow_runs (tree, self);
  unmark_fresh (self);
}
