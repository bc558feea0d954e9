/* Sending to agents and removing them. These are requests of the tree's queue, which knows nothing
 * of agents. So that a send need not allocate, its numbers travel beside the queue, in a parcel. */

#include "game-crowd-private.h"

#include "tree/game-diagnostics-private.h"
#include "step/game-gate-private.h"

/* So many numbers in queued requests at once are a runaway. */
#define MAX_PARCELLED 100000000

#define NOBODY G_MAXUINT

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

static void
letter_free (GameLetter *letter)
{
  g_free (letter->event);
  g_clear_pointer (&letter->data, g_variant_unref);
  game_agents_clear (&letter->agents);
  g_free (letter);
}

static void
clear_letters (GameCrowdNode *self)
{
  g_queue_clear_full (&self->letters, (GDestroyNotify) letter_free);
  g_clear_pointer (&self->removed_at, g_hash_table_unref);
}

/* Puts an event behind those that wait for the crowd to resume. */
void
game_crowd_keep (GameCrowdNode *self, gconstpointer agents, guint n_agents, const char *event,
                 GVariant *data)
{
  GameLetter *letter = g_new (GameLetter, 1);

  *letter = (GameLetter){ g_strdup (event), data ? g_variant_ref (data) : NULL,
                          .serial = self->n_letters++ };
  game_agents_append (&letter->agents, agents, n_agents);
  g_queue_push_tail (&self->letters, letter);
}

/* Strikes out those who have been removed since it was sent, and whose numbers others may have. */
void
game_crowd_update_letter (GameCrowdNode *self, GameLetter *letter)
{
  GameAgents *agents = &letter->agents;
  guint n_left = 0;

  for (guint i = 0; i < agents->len; i++)
    {
      guint agent = agents->items[i];
      const guint64 *removed_at =
          self->removed_at ? g_hash_table_lookup (self->removed_at, GUINT_TO_POINTER (agent))
                           : NULL;

      if (game_crowd_has (self, agent) && !(removed_at && letter->serial < *removed_at))
        agents->items[n_left++] = agent;
    }

  agents->len = n_left;
}

static void
note_removal (GameCrowdNode *self, guint agent)
{
  if (self->letters.length == 0)
    return;

  if (!self->removed_at)
    self->removed_at = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_hash_table_insert (self->removed_at, GUINT_TO_POINTER (agent),
                       g_memdup2 (&self->n_letters, sizeof self->n_letters));
}

static void
deliver_letters (GameTree *tree, GameCrowdNode *self)
{
  for (GameLetter *letter; (letter = g_queue_pop_head (&self->letters)); letter_free (letter))
    {
      guint n_sent_to = letter->agents.len;

      game_crowd_update_letter (self, letter);
      if (letter->agents.len < n_sent_to)
        game_tree_trace_drop (tree, self->node, "send", letter->event, "an agent has been removed");
      if (letter->agents.len > 0)
        game_crowd_deliver (tree, self, &letter->agents, 0, letter->agents.len, letter->event,
                            letter->data);
    }

  clear_letters (self);
}

static void
perform_resume (GameTree *tree, const GameRequest *request)
{
  if (game_node_is_running (request->node))
    deliver_letters (tree, crowd_of (request->node));
}

void
game_crowd_resume_letters (GameCrowdNode *self)
{
  static const GameVerb resume = { NULL, perform_resume, GAME_FOR_ACTIVATION };

  if (self->letters.length > 0)
    game_queue_request ((GameRequest){ &resume, self->node });
}

void
game_crowd_drop_letters (GameTree *tree, GameCrowdNode *self)
{
  for (GList *l = self->letters.head; l; l = l->next)
    {
      GameLetter *letter = l->data;

      game_crowd_update_letter (self, letter);
      if (letter->agents.len > 0)
        game_tree_trace_drop (tree, self->node, "send", letter->event,
                              "the state exited while suspended");
    }

  clear_letters (self);
}

static void
cut_parcels (GameCrowdNode *self, guint n_items)
{
  GameAgents *parcels = &self->parcels;

  parcels->len -= n_items;
  if (parcels->len > 0)
    memmove (parcels->items, parcels->items + n_items, parcels->len * sizeof (guint));
  self->n_parcelled += n_items;
}

/* Those that are queued will do nothing. */
void
game_crowd_forget_requests (GameCrowdNode *self)
{
  self->n_restores++;
  clear_letters (self);
  cut_parcels (self, self->parcels.len);
  game_agents_clear (&self->parcels);
}

/* Gives the place of the request's first agent, and their number: 0 if they have been forgotten.
 * Sends are carried out in order, so what lies before it is of no more use. */
static guint
open_parcel (GameCrowdNode *self, const GameRequest *request, guint *first)
{
  guint start = request->number - self->n_parcelled;

  if (start >= self->parcels.len)
    return 0;

  if (start > self->parcels.len / 2)
    {
      cut_parcels (self, start);
      start = 0;
    }

  *first = start + 1;
  return self->parcels.items[start];
}

static void
close_parcel (GameCrowdNode *self, guint end)
{
  if (end == self->parcels.len)
    cut_parcels (self, end);
}

static void
keep_or_give_up (GameCrowdNode *self, guint first, guint n_agents, const GameRequest *request)
{
  game_crowd_keep (self, self->parcels.items + first, n_agents, request->event, request->data);
  if (game_node_is_running (self->node))
    game_crowd_resume_letters (self);
  if (self->letters.length < GAME_MAX_WAITING)
    return;

  game_report (
      self->node, "runaway",
      "%d events for agents are waiting for this crowd to resume. They are dropped. Send it nothing while it is suspended",
      GAME_MAX_WAITING);
  clear_letters (self);
}

static void
perform_send (GameTree *tree, const GameRequest *request)
{
  GameCrowdNode *self = crowd_of (request->node);
  guint first = 0;
  guint n_agents = open_parcel (self, request, &first);

  if (n_agents == 0)
    return;

  /* Nothing overtakes what has been kept. */
  if (game_node_is_running (self->node) && self->letters.length == 0)
    game_crowd_deliver (tree, self, &self->parcels, first, n_agents, request->event, request->data);
  else if (game_node_is (self->node, GAME_NODE_ACTIVE))
    keep_or_give_up (self, first, n_agents, request);
  else
    game_queue_drop (tree, request, "the state is not active");

  close_parcel (self, first + n_agents);
}

static void
perform_remove (GameTree *tree, const GameRequest *request)
{
  GameCrowdNode *self = crowd_of (request->node);

  if (request->number != self->n_restores)
    return;

  for (guint i = 0; i < request->objects->len; i++)
    note_removal (self, GPOINTER_TO_UINT (request->objects->pdata[i]));
  game_crowd_remove_all (tree, self, request->objects);
}

static const GameVerb send_verb = { "send", perform_send, GAME_FOR_TREE };
static const GameVerb remove_verb = { "remove", perform_remove, GAME_FOR_STATE };

static void
end_flood (gpointer node)
{
  GameCrowdNode *self = crowd_of (node);

  self->is_flooded = FALSE;
  game_node_unref (node);
}

/* After a runaway there is none until the outermost call ends, so that it is reported once. */
static gboolean
has_room (GameCrowdNode *self, gsize n_agents)
{
  if (self->is_flooded)
    return FALSE;
  if (n_agents < MAX_PARCELLED - self->parcels.len)
    return TRUE;

  game_report (
      self->node, send_verb.name,
      "%d agents or more are named in requests at once. The rest are dropped. Name fewer, or break the cycle with a guard or a timeout",
      MAX_PARCELLED);

  if (game_node_is_busy (self->node))
    {
      self->is_flooded = TRUE;
      game_node_ref (self->node);
      game_tree_release_later (game_node_get_tree (self->node), self->node, end_flood);
    }

  return FALSE;
}

/* @agents need not be aligned. */
static void
request_send (GameCrowdNode *self, gconstpointer agents, gsize n_agents, const char *event,
              GVariant *data)
{
  GameAgents *parcels = &self->parcels;
  guint start;

  if (n_agents == 0 || !game_gate_admits (self->node, NULL, GAME_NEEDS_EARNEST) ||
      !has_room (self, n_agents))
    return;

  start = parcels->len;
  game_agents_add (parcels, n_agents);
  game_agents_append (parcels, agents, n_agents);

  for (guint i = start + 1; i < parcels->len; i++)
    {
      if (!game_crowd_check_agent (self, send_verb.name, parcels->items[i]))
        {
          parcels->len = start;
          return;
        }

      /* By the time of its turn, a free number may have been given to another. */
      if (self->free_numbers.len > 0 && !game_crowd_has (self, parcels->items[i]))
        parcels->items[i] = NOBODY;
    }

  game_queue_request ((GameRequest){ &send_verb, self->node, .event = event, .data = data,
                                     .number = self->n_parcelled + start });
}

static gboolean
may_send (GameNode *node, const char *event)
{
  return game_check_event (node, send_verb.name, event) &&
         game_check_started (node, send_verb.name);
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
 * tree has settled.
 *
 * Removals that a callback requests one after another are carried out together, with one `exit` for
 * each state.
 *
 * Since: 1.1
 */
void
game_crowd_remove (GameCrowd *self, guint agent)
{
  g_autoptr (GPtrArray) agents = NULL;
  const GameRequest *last;
  GameCrowdNode *crowd;

  g_return_if_fail (GAME_IS_CROWD (self));

  crowd = crowd_of (node_of (self));
  if (!game_gate_admits (crowd->node, NULL, GAME_NEEDS_EARNEST) ||
      !game_crowd_check_agent (crowd, remove_verb.name, agent) || !game_crowd_has (crowd, agent))
    return;

  last = game_queue_peek_last (game_node_get_tree (crowd->node));
  if (last && last->verb == &remove_verb && last->node == crowd->node &&
      last->number == crowd->n_restores)
    {
      g_ptr_array_add (last->objects, GUINT_TO_POINTER (agent));
      return;
    }

  agents = g_ptr_array_new ();
  g_ptr_array_add (agents, GUINT_TO_POINTER (agent));
  game_queue_request (
      (GameRequest){ &remove_verb, crowd->node, .objects = agents, .number = crowd->n_restores });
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
 * Its state is asked, and then the chart. The event goes no further. To reach every agent, call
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
  if (!game_check_event (crowd->node, send_verb.name, event))
    return FALSE;

  tree = game_node_get_tree (crowd->node);
  if (GAME_UNLIKELY (tree->busy || !game_node_is_running (crowd->node) ||
                     !game_crowd_has (crowd, agent) || crowd->letters.length > 0))
    {
      if (game_check_started (crowd->node, send_verb.name))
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
 * Those that take the same transition from the same state take it together, with one call of each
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
