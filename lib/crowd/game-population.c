/* Who is where. The agents of a configuration lie side by side in its list, so that one call of a
 * hook can go through them all, and each agent's record leads back to its slot there. */

#include "game-crowd-private.h"

/* A list with no more room than this keeps it. */
#define MIN_TRIMMED 4096

gssize game_crowd_offset;

/* Less than the usual doubling, since a crowd is mostly these arrays. */
static guint
choose_capacity (guint capacity, guint64 needed)
{
  guint64 chosen = MAX (needed, (guint64) capacity + capacity / 8);

  chosen += -chosen % GAME_ALARM_BLOCK;
  if (chosen > G_MAXUINT)
    g_error ("a crowd's list has overflowed");

  return chosen;
}

void
game_agents_grow (GameAgents *self, guint n_more)
{
  if (n_more <= self->capacity - self->len)
    return;

  self->capacity = choose_capacity (self->capacity, (guint64) self->len + n_more);
  if (self->len + n_more <= self->n_allocated)
    self->capacity = MIN (self->capacity, self->n_allocated);
  if (self->capacity <= self->n_allocated)
    return;

  self->n_allocated = self->capacity;
  self->items = g_renew (guint, self->items, self->capacity);
}

/* Gives back the room that has not been needed since the last time, if that is much. */
static void
trim (GameAgents *self)
{
  if (self->n_allocated / 2 > self->capacity && self->n_allocated > MIN_TRIMMED)
    {
      self->n_allocated = self->capacity;
      self->items = g_renew (guint, self->items, self->capacity);
    }

  self->capacity = self->len;
}

/* @agents need not be aligned. */
void
game_agents_append (GameAgents *self, gconstpointer agents, guint n_agents)
{
  if (n_agents == 0)
    return;

  game_agents_grow (self, n_agents);
  memcpy (self->items + self->len, agents, n_agents * sizeof (guint));
  self->len += n_agents;
}

void
game_agents_clear (GameAgents *self)
{
  g_free (self->items);
  *self = (GameAgents){ NULL };
}

static void
heap_push (GameAgents *heap, guint number)
{
  guint i = heap->len;

  game_agents_add (heap, number);
  for (; i > 0 && heap->items[(i - 1) / 2] > number; i = (i - 1) / 2)
    heap->items[i] = heap->items[(i - 1) / 2];
  heap->items[i] = number;
}

static guint
heap_pop (GameAgents *heap)
{
  guint lowest = heap->items[0];
  guint last = heap->items[--heap->len];
  gsize i = 0;

  for (gsize child; (child = 2 * i + 1) < heap->len; i = child)
    {
      child += child + 1 < heap->len && heap->items[child + 1] < heap->items[child];
      if (heap->items[child] >= last)
        break;
      heap->items[i] = heap->items[child];
    }
  heap->items[i] = last;

  return lowest;
}

static void
resize_alarms (GameCrowdNode *self, guint old_capacity)
{
  self->alarms = g_renew (float, self->alarms, MAX (self->capacity, 1));
  for (guint i = old_capacity; i < self->capacity; i++)
    self->alarms[i] = NAN;
}

void
game_population_need_alarms (GameCrowdNode *self)
{
  if (!self->alarms)
    resize_alarms (self, 0);
}

static void
reserve (GameCrowdNode *self, guint64 n_numbers)
{
  guint old_capacity = self->capacity;

  if (n_numbers <= old_capacity)
    return;

  self->capacity = choose_capacity (old_capacity, n_numbers);
  self->records = g_realloc_n (self->records, self->capacity, self->record_size);
  if (self->alarms)
    resize_alarms (self, old_capacity);
  if (self->timers)
    {
      self->timers = g_renew (GameAgentTimer *, self->timers, self->capacity);
      memset (self->timers + old_capacity, 0, (self->capacity - old_capacity) * sizeof (gpointer));
    }
}

/* Every record has room for the most cells that any configuration so far has needed. */
void
game_population_widen (GameCrowdNode *self, guint n_cells)
{
  gsize old_size = self->record_size;
  gsize size = sizeof (GameAgent) + MAX (n_cells, 1) * sizeof (double);

  if (size <= old_size)
    return;

  self->record_size = size;
  self->records = g_realloc_n (self->records, self->capacity, size);
  for (gsize agent = self->n_numbers; agent-- > 0;)
    memmove (self->records + agent * size, self->records + agent * old_size, old_size);
}

/* Forgets every agent. The caller then puts or frees each number below @n_numbers. */
void
game_population_reset (GameCrowdNode *self, guint n_numbers)
{
  for (guint agent = 0; agent < self->n_numbers; agent++)
    {
      while (self->timers && self->timers[agent])
        game_agent_remove_timer (self, &self->timers[agent]);
      if (self->alarms)
        self->alarms[agent] = NAN;
    }

  g_hash_table_remove_all (self->kept);
  self->n_waiting = self->free_numbers.len = self->removed.len = 0;
  reserve (self, n_numbers);
  self->n_numbers = n_numbers;
}

/* Agents that move in step fill each list in turn, and would leave all of them that large. */
void
game_population_trim (GameCrowdNode *self)
{
  GameAgents *lists[] = { &self->named, &self->concerned, &self->cut,
                          &self->due,   &self->addressed, &self->gathered };

  self->due.len = self->addressed.len = self->gathered.len = 0;
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    trim (lists[i]);
  for (guint i = 0; i < self->route_lists->len; i++)
    trim (&g_array_index (self->route_lists, GameAgents, i));
  for (guint i = 0; i < self->n_configurations; i++)
    trim (&self->configurations[i]->agents);
}

void
game_population_clear (GameCrowdNode *self)
{
  game_population_reset (self, 0);
  g_free (self->records);
  g_free (self->alarms);
  g_free (self->timers);
  game_agents_clear (&self->free_numbers);
  game_agents_clear (&self->removed);
}

/* For an agent that is in no list. The caller fills its cells. */
void
game_population_put (GameCrowdNode *self, guint agent, GameConfiguration *configuration)
{
  GameAgent *record = game_agent_get (self, agent);

  *record = (GameAgent){ .cut = GAME_UNCUT };
  game_agent_list (record, agent, configuration);
  self->has_arrivals = TRUE;
}

guint
game_population_add (GameCrowdNode *self, GameConfiguration *outside)
{
  guint agent;

  if (self->free_numbers.len > 0)
    {
      agent = heap_pop (&self->free_numbers);
    }
  else
    {
      reserve (self, (guint64) self->n_numbers + 1);
      agent = self->n_numbers++;
    }

  game_population_put (self, agent, outside);

  return agent;
}

void
game_population_free_number (GameCrowdNode *self, guint agent)
{
  game_agent_get (self, agent)->configuration = GAME_REMOVED;
  heap_push (&self->free_numbers, agent);
}

static void
free_removed (gpointer node)
{
  GameCrowdNode *self = crowd_of (node);

  while (self->removed.len > 0)
    game_population_free_number (self, self->removed.items[--self->removed.len]);
  game_node_unref (node);
}

/* The number is free once the outermost call ends, so nothing that is queued can reach its next
 * owner. */
void
game_population_remove (GameTree *tree, GameCrowdNode *self, guint agent)
{
  GameAgent *record = game_agent_get (self, agent);

  /* What is left is what one has before it enters. */
  if (self->n_waiting > 0)
    {
      game_agents_drop_waiting (tree, self, &agent, 1, self->chart);
      game_agents_drop_waiting (tree, self, &agent, 1, NULL);
      record = game_agent_get (self, agent);
    }

  tree->has_changed = TRUE;
  game_agent_unlist (self, record, &game_agent_locate (self, agent)->agents);
  record->configuration = GAME_REMOVED;
  if (self->alarms)
    self->alarms[agent] = NAN;

  if (self->removed.len == 0)
    game_tree_release_later (tree, game_node_ref (self->node), free_removed);
  game_agents_add (&self->removed, agent);
}

/* No agent may have entered. */
void
game_population_forget_history (GameCrowdNode *self)
{
  for (guint i = 0; i < self->unfinished->len; i++)
    {
      GameConfiguration *outside = self->unfinished->pdata[i];

      for (guint j = 0; outside->marks->len > 0 && j < outside->agents.len; j++)
        game_population_put (self, outside->agents.items[j], self->configurations[0]);
      if (outside->marks->len > 0)
        outside->agents.len = 0;
    }
}

/* The frames of @state that have agents now. Its own list moves as configurations are met. */
GPtrArray *
game_population_list_occupied (GameCrowdNode *self, const GameSharedState *state)
{
  g_ptr_array_set_size (self->occupied, 0);

  for (guint i = 0; i < state->frames->len; i++)
    if (((GameFrame *) state->frames->pdata[i])->configuration->agents.len > 0)
      g_ptr_array_add (self->occupied, state->frames->pdata[i]);

  return self->occupied;
}

/* For a crowd, all that it has; for a state of its chart, those in which that is active. */
guint
game_node_count_agents (GameNode *node)
{
  GameCrowdNode *self = crowd_of (game_node_is_crowd (node) ? node : game_node_get_crowd (node));
  const GameSharedState *state = game_shared_find (self, node);
  guint n_agents = 0;

  if (!state)
    return self->n_numbers - self->free_numbers.len - self->removed.len;

  for (guint i = 0; i < state->frames->len; i++)
    n_agents += ((GameFrame *) state->frames->pdata[i])->configuration->agents.len;

  return n_agents;
}
