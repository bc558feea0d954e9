/* What a program does with agents. */

#include "game-crowd-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

/* What a guard does for can_send comes to nothing, and so does what a hook does for a restore. */
static gboolean
is_muted (GameCrowdNode *self)
{
  GameTree *tree = game_node_peek_tree (self->node);

  return tree && game_tree_mutes (tree, self->node);
}

static gboolean
check_chart (GameCrowdNode *self, const char *verb)
{
  if (GAME_UNLIKELY (!self->states))
    game_report (self->node, verb,
                 "the crowd has no chart. Give it one that it can run, and add agents in "
                 "constructed or later");

  return self->states != NULL;
}

static guint
add (GameCrowdNode *self, GameConfiguration *outside)
{
  if (GAME_UNLIKELY (is_muted (self)))
    return self->free_numbers.len > 0 ? self->free_numbers.items[0] : self->n_numbers;

  return game_population_add (self, outside);
}

/**
 * game_crowd_add:
 * @self: a crowd
 *
 * Adds an agent.
 *
 * No hook is called, so you can fill your arrays first. New agents enter the chart's initial state
 * together, when the crowd next enters, ticks or delivers an event.
 *
 * Returns: the agent's number, which is the lowest that is free, counting from 0
 *
 * Since: 1.1
 */
guint
game_crowd_add (GameCrowd *self)
{
  GameCrowdNode *crowd;

  g_return_val_if_fail (GAME_IS_CROWD (self), 0);

  crowd = crowd_of (node_of (self));

  return check_chart (crowd, "add") ? add (crowd, crowd->configurations[0]) : 0;
}

/**
 * game_crowd_add_at:
 * @self: a crowd
 * @path: a state of the chart, as a path that leads down from the chart
 *
 * Adds an agent, as [method@Crowd.add] does, that enters the states down to @path in place of the
 * initial ones.
 *
 * That holds for its first entry. If the crowd exits and enters again, it begins where others do.
 *
 * Returns: the agent's number. After a mistake it is %G_MAXUINT, which no agent has
 *
 * Since: 1.2
 */
guint
game_crowd_add_at (GameCrowd *self, const char *path)
{
  GameConfiguration *outside;
  GameCrowdNode *crowd;
  GameNode *stuck;
  GameNode *goal;

  g_return_val_if_fail (GAME_IS_CROWD (self), G_MAXUINT);
  g_return_val_if_fail (path != NULL, G_MAXUINT);

  crowd = crowd_of (node_of (self));
  if (!check_chart (crowd, "add_at"))
    return G_MAXUINT;

  goal = game_path_find_below (crowd->chart, path, &stuck);
  if (!goal)
    {
      game_report_unknown (crowd->node, "add_at", path, stuck);
      return G_MAXUINT;
    }

  outside = game_configuration_find_outside (crowd, game_shared_find (crowd, goal));

  return outside ? add (crowd, outside) : G_MAXUINT;
}

/**
 * game_crowd_remove:
 * @self: a crowd
 * @agent: the number of an agent
 *
 * Exits an agent and takes it out of the crowd.
 *
 * This is a request, allowed before `start` too, and it does not wait for a suspended crowd. Later
 * requests for the agent are dropped. Its number is free for [method@Crowd.add] to give again once the
 * outermost call into the tree has ended.
 *
 * Removals that a callback requests one after another are carried out together, with one `exit` for
 * all who are in the same states.
 *
 * Since: 1.1
 */
void
game_crowd_remove (GameCrowd *self, guint agent)
{
  GameCrowdNode *crowd;
  GameTree *tree;

  g_return_if_fail (GAME_IS_CROWD (self));

  crowd = crowd_of (node_of (self));
  if (!game_crowd_check_agent (crowd, "remove", agent) || !game_agent_exists (crowd, agent))
    return;

  tree = game_node_get_tree (crowd->node);
  if (tree->busy || crowd->requests->len > 0)
    {
      game_crowd_request (crowd, (GameRequest){ &game_agents_remove_verb }, &agent, 1);
      return;
    }

  game_queue_begin (tree);
  game_crowd_remove_now (tree, crowd, &agent, 1);
  game_queue_end (tree);
}

static gboolean
may_send (GameNode *node, const char *event)
{
  return game_check_event (node, "send", event) && game_check_started (node, "send");
}

static void
request_send (GameCrowdNode *self, gconstpointer agents, gsize n_agents, const char *event,
              GVariant *data)
{
  game_crowd_request (
      self, (GameRequest){ &game_agents_send_verb, self->chart, .event = event, .data = data },
      agents, n_agents);
}

/**
 * game_crowd_send:
 * @self: a crowd
 * @agent: the number of an agent
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Sends an event to one agent.
 *
 * Its innermost state is asked first, and the chart last. The event goes no further. To reach every agent, call
 * [method@State.send] on the crowd or on a state around it.
 *
 * This is a request, and waits while the crowd is suspended. It is dropped if the crowd is inactive,
 * or the agent has been removed.
 *
 * Returns: %TRUE if the event was taken before the call returned, which it never is in a callback
 *
 * Since: 1.1
 */
gboolean
game_crowd_send (GameCrowd *self, guint agent, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  GameCrowdNode *crowd;
  GameTree *tree;
  gboolean taken;

  g_return_val_if_fail (GAME_IS_CROWD (self), FALSE);
  g_return_val_if_fail (event != NULL, FALSE);

  crowd = crowd_of (node_of (self));
  if (!game_check_event (crowd->node, "send", event))
    return FALSE;

  tree = game_node_get_tree (crowd->node);
  if (GAME_UNLIKELY (tree->busy || !game_node_is_running (crowd->node) ||
                     !game_agent_exists (crowd, agent)))
    {
      if (game_check_started (crowd->node, "send"))
        request_send (crowd, &agent, 1, event, data);
      return FALSE;
    }

  game_queue_begin (tree);
  taken = game_crowd_deliver_one (tree, crowd, agent, event, data);
  game_queue_end (tree);

  return taken;
}

/**
 * game_crowd_send_many:
 * @self: a crowd
 * @agents: (array length=n_agents): the numbers of the agents, which are copied
 * @n_agents: how many there are
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Sends an event to several agents, as [method@Crowd.send] does to one.
 *
 * Those that take the same transition in the same states take it together, with one call of each
 * hook. An agent that is named twice gets the event twice. If one of the numbers was never given,
 * that is a mistake, and none gets it.
 *
 * Since: 1.1
 */
void
game_crowd_send_many (GameCrowd *self, const guint *agents, gsize n_agents, const char *event,
                      GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;

  g_return_if_fail (GAME_IS_CROWD (self));
  g_return_if_fail (agents != NULL || n_agents == 0);
  g_return_if_fail (event != NULL);

  if (may_send (node_of (self), event))
    request_send (crowd_of (node_of (self)), agents, n_agents, event, data);
}

/**
 * game_crowd_send_bytes:
 * @self: a crowd
 * @agents: the numbers of the agents, as 32-bit integers in the host's byte order
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Does what [method@Crowd.send_many] does, for a language in which a long list is slow.
 *
 * Since: 1.1
 */
void
game_crowd_send_bytes (GameCrowd *self, GBytes *agents, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  gconstpointer numbers;
  gsize size;

  g_return_if_fail (GAME_IS_CROWD (self));
  g_return_if_fail (agents != NULL);
  g_return_if_fail (event != NULL);

  numbers = g_bytes_get_data (agents, &size);

  if (size % sizeof (guint) != 0)
    game_report (node_of (self), "send_bytes",
                 "%" G_GSIZE_FORMAT " bytes are no list of agents. Give 4 bytes for each", size);
  else if (may_send (node_of (self), event))
    request_send (crowd_of (node_of (self)), numbers, size / sizeof (guint), event, data);
}

static gboolean
check_timers (GameCrowdNode *self, const guint *agents, gsize n_agents, const double *delays,
              gsize n_delays)
{
  if (n_delays != 1 && n_delays != n_agents)
    {
      game_report (self->node, "send_later",
                   "there are %" G_GSIZE_FORMAT " delays for %" G_GSIZE_FORMAT
                   " agents. Give one for all, or one for each",
                   n_delays, n_agents);
      return FALSE;
    }

  for (gsize i = 0; i < n_agents; i++)
    if (!game_crowd_check_agent (self, "send_later", agents[i]) ||
        (i < n_delays && !game_check_time (self->node, "send_later", delays[i])))
      return FALSE;

  return TRUE;
}

static gboolean
set_timer (GameCrowdNode *self, guint agent, GameMessage *message, double delay)
{
  const GameFrame *frame = game_configuration_get_innermost (game_agent_locate (self, agent));

  return game_agent_add_timer (
      self, agent, frame ? frame->state->node : NULL, message,
      MIN (game_agent_get_elapsed (self, agent, frame) + delay, G_MAXDOUBLE));
}

/**
 * game_crowd_send_later:
 * @self: a crowd
 * @agents: (array length=n_agents): the numbers of the agents
 * @n_agents: how many there are
 * @delays: (array length=n_delays): the seconds to wait
 * @n_delays: 1, or as many as there are agents
 * @event: the name of the event
 *
 * Sends each of these agents an event after a delay, which may be its own.
 *
 * The timer belongs to the agent's deepest state, as [method@Crowd.get_agent_state] gives it: it
 * stands still while that is suspended, and ends when that exits. For an agent that has yet to enter,
 * it is the state that it will enter.
 *
 * Since: 1.2
 */
void
game_crowd_send_later (GameCrowd *self, const guint *agents, gsize n_agents, const double *delays,
                       gsize n_delays, const char *event)
{
  g_autoptr (GameMessage) message = NULL;
  GameCrowdNode *crowd;

  g_return_if_fail (GAME_IS_CROWD (self));
  g_return_if_fail (agents != NULL || n_agents == 0);
  g_return_if_fail (delays != NULL || n_delays == 0);
  g_return_if_fail (event != NULL);

  crowd = crowd_of (node_of (self));
  if (!game_check_event (crowd->node, "send_later", event) ||
      !check_timers (crowd, agents, n_agents, delays, n_delays) || is_muted (crowd))
    return;

  message = game_message_new (&game_agents_send_verb, event, NULL, 0);
  for (gsize i = 0; i < n_agents; i++)
    if (game_agent_exists (crowd, agents[i]) &&
        !set_timer (crowd, agents[i], message, delays[n_delays > 1 ? i : 0]))
      break;
}

/**
 * game_crowd_send_later_bytes:
 * @self: a crowd
 * @agents: the numbers of the agents, as 32-bit integers in the host's byte order
 * @delays: the seconds to wait, as doubles: one, or one for each
 * @event: the name of the event
 *
 * Does what [method@Crowd.send_later] does, for a language in which a long list is slow.
 *
 * Since: 1.2
 */
void
game_crowd_send_later_bytes (GameCrowd *self, GBytes *agents, GBytes *delays, const char *event)
{
  g_autofree guint *numbers = NULL;
  g_autofree double *seconds = NULL;
  gsize n_agents, n_delays;

  g_return_if_fail (GAME_IS_CROWD (self));
  g_return_if_fail (agents != NULL && g_bytes_get_size (agents) % sizeof (guint) == 0);
  g_return_if_fail (delays != NULL && g_bytes_get_size (delays) % sizeof (double) == 0);

  /* They are copied, since they need not be aligned. */
  n_agents = g_bytes_get_size (agents) / sizeof (guint);
  n_delays = g_bytes_get_size (delays) / sizeof (double);
  numbers = g_memdup2 (g_bytes_get_data (agents, NULL), n_agents * sizeof (guint));
  seconds = g_memdup2 (g_bytes_get_data (delays, NULL), n_delays * sizeof (double));

  game_crowd_send_later (self, numbers, n_agents, seconds, n_delays, event);
}

/* NULL unless the agent has entered. */
static const GameFrame *
find_innermost (GameCrowdNode *self, const char *verb, guint agent)
{
  return game_crowd_check_agent (self, verb, agent) && game_agent_exists (self, agent)
             ? game_configuration_get_innermost (game_agent_locate (self, agent))
             : NULL;
}

/**
 * game_crowd_get_agent_state:
 * @self: a crowd
 * @agent: the number of an agent
 *
 * Gets the deepest state of the chart that an agent is in, at the top of its stacks.
 *
 * In the `exit` and the action of a change, that is still the state which it leaves. In each
 * `enter` it is already the one that it goes to.
 *
 * Returns: (transfer none) (nullable): the state, or %NULL if the agent has yet to enter, or has been
 *   removed
 *
 * Since: 1.1
 */
GameState *
game_crowd_get_agent_state (GameCrowd *self, guint agent)
{
  const GameFrame *frame;

  g_return_val_if_fail (GAME_IS_CROWD (self), NULL);

  frame = find_innermost (crowd_of (node_of (self)), "get_agent_state", agent);

  return frame ? state_of (frame->state->node) : NULL;
}

/**
 * game_crowd_get_agent_elapsed:
 * @self: a crowd
 * @agent: the number of an agent
 *
 * Gets the time that an agent has run in its deepest state.
 *
 * Returns: the seconds on the crowd's clock, or 0 if the agent is in no state
 *
 * Since: 1.1
 */
double
game_crowd_get_agent_elapsed (GameCrowd *self, guint agent)
{
  const GameFrame *frame;

  g_return_val_if_fail (GAME_IS_CROWD (self), 0);

  frame = find_innermost (crowd_of (node_of (self)), "get_agent_elapsed", agent);

  return frame ? game_agent_get_elapsed (crowd_of (node_of (self)), agent, frame) : 0;
}

/**
 * game_crowd_get_n_agents:
 * @self: a crowd
 * @state: (nullable): a state of its chart, or %NULL
 *
 * Counts the agents in which a state is active. That takes no longer for more agents.
 *
 * With %NULL it counts all that the crowd has, and with the chart itself those that have entered.
 *
 * Returns: the number of agents
 *
 * Since: 1.1
 */
guint
game_crowd_get_n_agents (GameCrowd *self, GameState *state)
{
  g_return_val_if_fail (GAME_IS_CROWD (self), 0);
  g_return_val_if_fail (state == NULL || GAME_IS_STATE (state), 0);

  if (!state || game_node_get_crowd (node_of (state)) == node_of (self))
    return game_node_count_agents (state ? node_of (state) : node_of (self));

  game_report (node_of (self), "get_n_agents",
               "\"%s\" is not in this crowd's chart. Give a state that is, or NULL for all",
               game_state_get_name (state));
  return 0;
}
