/* The events and completions that an agent keeps for a state that is suspended, as it is when the
 * whole crowd is. */

#include "game-crowd-private.h"

#include "tree/game-diagnostics-private.h"

/* Kept messages and timers, in one crowd. */
#define MAX_WAITING 3000000

GameMessage *
game_message_new (const GameVerb *verb, const char *event, GVariant *data, guint64 serial)
{
  GameMessage message = { verb, g_strdup (event), data ? g_variant_ref (data) : NULL, serial };

  return g_rc_box_dup (sizeof message, &message);
}

static void
message_clear (gpointer data)
{
  GameMessage *self = data;

  g_free (self->event);
  g_clear_pointer (&self->data, g_variant_unref);
}

void
game_message_unref (GameMessage *self)
{
  g_rc_box_release_full (self, message_clear);
}

static guint
kept_hash (gconstpointer data)
{
  const GameKeptMessages *self = data;

  return g_direct_hash (self->node) + self->agent * 2654435761U;
}

static gboolean
kept_equal (gconstpointer first, gconstpointer second)
{
  const GameKeptMessages *a = first;
  const GameKeptMessages *b = second;

  return a->node == b->node && a->agent == b->agent;
}

static void
kept_free (gpointer data)
{
  GameKeptMessages *self = data;

  g_queue_clear_full (&self->messages, (GDestroyNotify) game_message_unref);
  g_free (self);
}

GHashTable *
game_kept_table_new (void)
{
  return g_hash_table_new_full (kept_hash, kept_equal, kept_free, NULL);
}

/* For one more message or timer. That there is none is reported once, until there has been room. */
gboolean
game_crowd_has_room (GameCrowdNode *self, const char *verb)
{
  gboolean was_full = self->is_full;

  self->is_full = self->n_waiting >= MAX_WAITING;
  if (self->is_full && !was_full)
    game_report (self->node, verb,
                 "%d events are waiting for agents to resume, or for their timers. Further ones "
                 "are dropped. Send a crowd nothing while it is suspended",
                 MAX_WAITING);

  return !self->is_full;
}

GameKeptMessages *
game_agent_find_kept (const GameCrowdNode *self, guint agent, GameNode *node)
{
  return g_hash_table_lookup (self->kept, &(GameKeptMessages){ node, agent });
}

void
game_agent_keep (GameCrowdNode *self, guint agent, GameNode *node, GameMessage *message)
{
  GameKeptMessages *kept = game_agent_find_kept (self, agent, node);

  if (!kept)
    {
      kept = g_memdup2 (&(GameKeptMessages){ node, agent }, sizeof *kept);
      g_hash_table_add (self->kept, kept);
    }

  g_queue_push_tail (&kept->messages, g_rc_box_acquire (message));
  self->n_waiting++;
}

/* The oldest, or NULL. */
GameMessage *
game_agent_take_kept (GameCrowdNode *self, guint agent, GameNode *node)
{
  GameKeptMessages *kept = game_agent_find_kept (self, agent, node);
  GameMessage *oldest;

  if (!kept)
    return NULL;

  oldest = g_queue_pop_head (&kept->messages);
  if (kept->messages.length == 0)
    g_hash_table_remove (self->kept, kept);
  self->n_waiting--;

  return oldest;
}

/* Ends the timers of these agents in @node, and drops what they have kept for it. */
void
game_agents_drop_waiting (GameTree *tree, GameCrowdNode *self, const guint *agents, guint n_agents,
                          GameNode *node)
{
  for (guint i = 0; self->timers && i < n_agents; i++)
    game_agent_end_timers (self, agents[i], node);

  for (guint i = 0; i < n_agents && g_hash_table_size (self->kept) > 0; i++)
    for (GameMessage *message; (message = game_agent_take_kept (self, agents[i], node));
         game_message_unref (message))
      game_crowd_trace_drop (tree, (GameFocus){ self->node, &agents[i], 1 }, message->verb->name,
                             message->event, "the state exited while suspended");
}
