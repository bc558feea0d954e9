/* Requests for agents. Each takes its turn in the tree's queue, which knows nothing of agents. So
 * that a request need not allocate, the crowd holds their numbers meanwhile. */

#include "game-crowd-private.h"

#include "tree/game-diagnostics-private.h"

/* So many numbers in queued requests at once are a runaway. */
#define MAX_NAMED 100000000

#define NOBODY G_MAXUINT

const GameVerb game_agents_remove_verb = { "remove" };
const GameVerb game_agents_turns_verb = { NULL };

/* What the tree's request does not hold. The nodes are only looked up, as a reload may free them. */
typedef struct
{
  const GameVerb *verb;
  GameNode *node;
  GameNode *target;
  guint first; /* among the named */
  guint n_agents;
} Queued;

GArray *
game_crowd_requests_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Queued));
}

gboolean
game_crowd_check_agent (GameCrowdNode *self, const char *verb, guint agent)
{
  if (GAME_LIKELY (agent < self->n_numbers))
    return TRUE;

  game_report (
      self->node, verb,
      "there is no agent %u: add has given %u numbers so far, counting from 0. Use one of those",
      agent, self->n_numbers);
  return FALSE;
}

static guint64
count_requests (const GameCrowdNode *self)
{
  return self->n_retired + self->requests->len;
}

/* Those that are queued will do nothing. */
void
game_crowd_forget_requests (GameCrowdNode *self)
{
  self->n_retired = self->n_begun = count_requests (self);
  g_array_set_size (self->requests, 0);
  self->named.len = 0;
}

/* Requests are carried out in order, so those that have begun are of no more use. */
static void
retire (GameCrowdNode *self)
{
  guint n_begun = self->n_begun - self->n_retired;
  guint n_named;

  if (n_begun == self->requests->len)
    {
      game_crowd_forget_requests (self);
      return;
    }

  n_named = g_array_index (self->requests, Queued, n_begun).first;
  if (n_named <= self->named.len / 2)
    return;

  self->named.len -= n_named;
  memmove (self->named.items, self->named.items + n_named, self->named.len * sizeof (guint));
  g_array_remove_range (self->requests, 0, n_begun);
  self->n_retired = self->n_begun;
  for (guint i = 0; i < self->requests->len; i++)
    g_array_index (self->requests, Queued, i).first -= n_named;
}

/* A configuration does not show that a state has been entered anew, which ends its requests. */
void
game_crowd_note_lapse (GameCrowdNode *self, GameSharedState *state, const guint *agents,
                       guint n_agents)
{
  if (!state->lapses)
    state->lapses = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < n_agents; i++)
    g_hash_table_insert (state->lapses, GUINT_TO_POINTER (agents[i]),
                         GUINT_TO_POINTER ((guint32) count_requests (self)));
}

static gboolean
has_lapsed (const GameCrowdNode *self, const GameSharedState *state, guint agent)
{
  gpointer count;

  return GAME_UNLIKELY (state->lapses) &&
         g_hash_table_lookup_extended (state->lapses, GUINT_TO_POINTER (agent), NULL, &count) &&
         (gint32) (GPOINTER_TO_UINT (count) - (guint32) self->n_begun) >= 0;
}

static gboolean
is_running (const GameCrowdNode *self, const GameFrame *frame)
{
  return frame && !(frame->flags & GAME_NODE_SUSPENDED) && game_node_is_running (self->node);
}

/* Each in whom @node runs takes the oldest that it has kept for it. The others leave @agents. */
static void
take_a_turn (GameTree *tree, GameCrowdNode *self, GameNode *node, GameAgents *agents)
{
  guint n_left = 0;

  for (guint i = 0; i < agents->len; i++)
    {
      GameTurn turn = { NULL, agents->items[i] };

      if (game_agent_exists (self, turn.agent) &&
          is_running (self,
                      game_configuration_find_frame (game_agent_locate (self, turn.agent), node)) &&
          (turn.message = game_agent_take_kept (self, turn.agent, node)))
        {
          g_array_append_val (self->turns, turn);
          agents->items[n_left++] = turn.agent;
        }
    }

  agents->len = n_left;
  game_crowd_take_turns (tree, self, node);
}

/* Nothing overtakes what an agent has kept for a state: the oldest takes the request's turn. */
static void
wait_in_line (GameTree *tree, GameCrowdNode *self, const GameRequest *request, GameAgents *agents)
{
  g_autoptr (GameMessage) message =
      game_message_new (request->verb, request->event, request->data, ++self->n_messages);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint n_left = 0;

  tree->has_changed = TRUE;

  for (guint i = 0; i < agents->len && game_crowd_has_room (self, request->verb->name); i++)
    {
      game_agent_keep (self, agents->items[i], request->node, message);
      if (game_node_is_running (self->node) &&
          g_hash_table_add (seen, GUINT_TO_POINTER (agents->items[i])))
        agents->items[n_left++] = agents->items[i];
    }

  agents->len = n_left;
  take_a_turn (tree, self, request->node, agents);
}

/* What the tree's queue does for one state, for that state in each of @agents. */
static void
dispatch (GameTree *tree, GameCrowdNode *self, const GameRequest *request, GameAgents *agents)
{
  const GameSharedState *state = game_shared_find (self, request->node);
  gboolean is_event = !request->verb->perform;
  gboolean may_wait = request->verb->addressee == GAME_FOR_RUNNING;
  gboolean any_waits = g_hash_table_size (self->kept) > 0;
  GameAgents waiting = { NULL };
  GameAgents late = { NULL };
  guint n_now = 0;

  for (guint i = 0; i < agents->len; i++)
    {
      guint agent = agents->items[i];
      const GameFrame *frame =
          game_configuration_find_frame (game_agent_locate (self, agent), request->node);

      if (is_event ? !frame && state->parent : !frame || has_lapsed (self, state, agent))
        game_agents_add (&late, agent);
      else if (may_wait && (!is_running (self, frame) ||
                            (any_waits && game_agent_find_kept (self, agent, request->node))))
        game_agents_add (&waiting, agent);
      else
        agents->items[n_now++] = agent;
    }

  game_crowd_perform (tree, self, request, agents->items, n_now);
  if (waiting.len > 0)
    wait_in_line (tree, self, request, &waiting);

  if (late.len > 0 && request->verb == &game_agents_send_verb)
    dispatch (tree, self,
              &(GameRequest){ &game_agents_pass_up_verb, state->parent->node,
                              .event = request->event, .data = request->data },
              &late);
  else
    game_crowd_trace_drop (tree, (GameFocus){ request->node, late.items, late.len },
                           request->verb->name, request->event, "the state has exited");

  game_agents_clear (&waiting);
  game_agents_clear (&late);
}

/* Those of one configuration exit together. */
void
game_crowd_remove_now (GameTree *tree, GameCrowdNode *self, const guint *agents, guint n_agents)
{
  for (guint i = 0; i < n_agents; i++)
    if (!game_agent_get (self, agents[i])->has_chosen)
      game_route_choose (
          self, game_route_find_whole (self, game_agent_locate (self, agents[i]), &game_leave_verb),
          agents[i]);

  game_crowd_remove_chosen (tree, self);
}

/* An agent whose removal is waiting does not enter. */
void
game_crowd_remove_newcomers_early (GameTree *tree, GameCrowdNode *self)
{
  for (guint i = self->n_begun - self->n_retired; i < self->requests->len; i++)
    {
      Queued queued = g_array_index (self->requests, Queued, i);

      for (guint j = 0; queued.verb == &game_agents_remove_verb && j < queued.n_agents; j++)
        {
          guint agent = self->named.items[queued.first + j];

          if (game_agent_exists (self, agent) && game_agent_locate (self, agent)->n_frames == 0)
            game_population_remove (tree, self, agent);
        }
    }
}

static const char *
find_obstacle (GameCrowdNode *self, const GameRequest *request)
{
  if (!game_node_is (self->node, GAME_NODE_ACTIVE))
    return "the state is not active";
  if (!game_shared_find (self, request->node) ||
      (request->other && !game_shared_find (self, request->other)))
    return "the state has been removed";
  if (request->verb->addressee == GAME_FOR_ACTIVATION && !game_node_is_running (self->node) &&
      !g_str_equal (request->verb->name, "go_to"))
    return "the crowd is suspended";

  return NULL;
}

static void
perform_for (GameTree *tree, GameCrowdNode *self, const GameRequest *request, GameAgents *agents)
{
  const char *obstacle = find_obstacle (self, request);
  GameSharedState *state = game_shared_find (self, request->node);

  if (obstacle)
    {
      game_crowd_trace_drop (tree, (GameFocus){ self->node, agents->items, agents->len },
                             request->verb->name, request->event, obstacle);
      return;
    }

  if (!request->verb->perform && request->node == self->chart)
    game_crowd_admit (tree, self, TRUE);

  /* The chart runs in every agent of a running crowd, so the usual send has nobody to hold back. */
  if (request->verb == &game_agents_send_verb && !state->parent &&
      game_node_is_running (self->node) && !self->has_arrivals &&
      g_hash_table_size (self->kept) == 0)
    game_crowd_perform (tree, self, request, agents->items, agents->len);
  else if (request->verb != &game_agents_turns_verb)
    dispatch (tree, self, request, agents);
  else
    while (agents->len > 0)
      take_a_turn (tree, self, request->node, agents);

  if (state->last_request <= self->n_begun)
    g_clear_pointer (&state->lapses, g_hash_table_unref);
}

/* Begins the next request, and makes those of its agents who are still there the addressed. */
static Queued
begin_next (GameCrowdNode *self)
{
  Queued queued = g_array_index (self->requests, Queued, self->n_begun - self->n_retired);
  GameAgents *agents = &self->addressed;

  agents->len = 0;
  game_agents_grow (agents, queued.n_agents);
  for (guint i = queued.first; i < queued.first + queued.n_agents; i++)
    if (game_agent_exists (self, self->named.items[i]))
      agents->items[agents->len++] = self->named.items[i];

  self->n_begun++;
  retire (self);

  return queued;
}

/* Earlier requests that have not had their turn were dropped, or are in the queue of a tree that the
 * crowd has left. The removals among them still hold. */
static void
perform (GameTree *tree, const GameRequest *carrier)
{
  GameCrowdNode *self = crowd_of (carrier->node);

  while ((gint32) (carrier->number - (guint32) self->n_begun) >= 0)
    {
      gboolean is_this = carrier->number == (guint32) self->n_begun;
      Queued queued = begin_next (self);
      guint n_removed = queued.n_agents - self->addressed.len;

      if (queued.verb == &game_agents_remove_verb)
        game_crowd_remove_now (tree, self, self->addressed.items, self->addressed.len);
      else if (is_this)
        perform_for (tree, self,
                     &(GameRequest){ queued.verb, queued.node, queued.target,
                                     .event = carrier->event, .data = carrier->data },
                     &self->addressed);

      if (is_this && n_removed > 0 && queued.verb == &game_agents_send_verb)
        game_tree_trace_drop (tree, self->node, "send", carrier->event,
                              "an agent has been removed");
    }
}

static const GameVerb carrier_verb = { "request", perform, GAME_FOR_STATE };

static void
end_flood (gpointer node)
{
  crowd_of (node)->is_flooded = FALSE;
  game_node_unref (node);
}

/* After a runaway there is none until the outermost call ends, so that it is reported once. */
static gboolean
has_room (GameCrowdNode *self, const char *verb, gsize n_agents)
{
  if (self->is_flooded)
    return FALSE;
  if (n_agents < MAX_NAMED - self->named.len)
    return TRUE;

  game_report (
      self->node, verb,
      "%d agents or more are named in requests at once. The rest are dropped. Name fewer, or break the cycle with a guard or a timeout",
      MAX_NAMED);

  if (game_node_is_busy (self->node))
    {
      self->is_flooded = TRUE;
      game_tree_release_later (game_node_get_tree (self->node), game_node_ref (self->node),
                               end_flood);
    }

  return FALSE;
}

static gboolean
name_agents (GameCrowdNode *self, const char *verb, gconstpointer agents, guint n_agents)
{
  GameAgents *named = &self->named;
  guint first = named->len;

  game_agents_append (named, agents, n_agents);

  for (guint i = first; i < named->len; i++)
    {
      if (!game_crowd_check_agent (self, verb, named->items[i]))
        {
          named->len = first;
          return FALSE;
        }

      /* By the time of its turn, a free number may have been given to another. */
      if (self->free_numbers.len > 0 && !game_agent_exists (self, named->items[i]))
        named->items[i] = NOBODY;
    }

  return TRUE;
}

/* Removals that follow one another are one request. */
static gboolean
joins_last (GameCrowdNode *self, const GameTree *tree, const GameVerb *verb)
{
  const GameRequest *last = game_queue_peek_last (tree);

  return verb == &game_agents_remove_verb && self->requests->len > 0 && last &&
         last->verb == &carrier_verb && last->node == self->node &&
         last->number == (guint32) count_requests (self) - 1 &&
         g_array_index (self->requests, Queued, self->requests->len - 1).verb == verb;
}

/* Makes @request, of a state of the chart, for @agents, which need not be aligned. */
void
game_crowd_request (GameCrowdNode *self, GameRequest request, gconstpointer agents, gsize n_agents)
{
  GameTree *tree = game_node_get_tree (self->node);
  Queued queued = { request.verb, request.node, request.other, self->named.len, n_agents };

  if (n_agents == 0 || game_tree_mutes (tree, self->node) ||
      !has_room (self, request.verb->name, n_agents) ||
      !name_agents (self, request.verb->name, agents, n_agents))
    return;

  if (joins_last (self, tree, request.verb))
    {
      g_array_index (self->requests, Queued, self->requests->len - 1).n_agents += n_agents;
      return;
    }

  g_array_append_val (self->requests, queued);
  if (request.verb->perform)
    game_shared_find (self, request.node)->last_request = count_requests (self);

  game_queue_request ((GameRequest){ &carrier_verb, self->node, .event = request.event,
                                     .data = request.data, .number = count_requests (self) - 1 });
}

/* For all in whom @state runs, and who have kept something for it. */
void
game_crowd_request_turns (GameCrowdNode *self, GameSharedState *state)
{
  GameAgents agents = { NULL };

  if (g_hash_table_size (self->kept) == 0)
    return;

  for (guint agent = 0; !state->parent && agent < self->n_numbers; agent++)
    if (game_agent_find_kept (self, agent, state->node))
      game_agents_add (&agents, agent);

  for (guint i = 0; state->parent && i < state->frames->len; i++)
    {
      const GameFrame *frame = state->frames->pdata[i];
      const GameAgents *list = &frame->configuration->agents;

      if (is_running (self, frame))
        game_agents_append (&agents, list->items, list->len);
    }

  game_crowd_request (self, (GameRequest){ &game_agents_turns_verb, state->node }, agents.items,
                      agents.len);
  game_agents_clear (&agents);
}

/* A request of a state of the chart is for the agents of the callback that makes it. */
void
game_crowd_take_request (GameNode *node, const GameRequest *request)
{
  static const char *const allowed[] = {
    "send", "complete", "go_to", "push", "pop", "restart", NULL
  };
  GameCrowdNode *self = crowd_of (node);
  const char *name = request->verb->name;
  GameRequest taken = *request;

  if (g_strcmp0 (name, "when") == 0)
    {
      game_crowd_ask_all_soon (self, request->node);
    }
  else if (!name || !g_strv_contains (allowed, name))
    {
      game_report_in_chart (request->node, name);
    }
  else if (!self->focus.node)
    {
      game_report (request->node, name,
                   "no callback of the crowd's chart is under way, so this is for no agent. Send "
                   "the crowd or its agents an event");
    }
  else if (request->other && !game_node_is_in_chart (request->other))
    {
      taken.node = node;
      game_queue_request (taken);
    }
  else
    {
      if (g_str_equal (name, "send"))
        taken.verb = &game_agents_send_verb;
      game_crowd_request (self, taken, self->focus.agents, self->focus.n_agents);
      game_shared_find (self, taken.node)->last_of_users =
          game_shared_find (self, taken.node)->last_request;
    }
}
