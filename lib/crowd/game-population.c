/* Who is where. The agents of a state lie side by side in its list, so that one call of a hook can
 * go through them all, and each agent's seat leads back to its slot there. */

#include "game-crowd-private.h"

#include "tree/game-children-private.h"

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
  self->items = g_renew (guint, self->items, self->capacity);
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
level_resize (GameLevel *self, guint old_capacity, guint capacity)
{
  self->seats = g_renew (GameSeat, self->seats, capacity);
  if (!self->alarms)
    return;

  self->alarms = g_renew (float, self->alarms, capacity);
  for (guint i = old_capacity; i < capacity; i++)
    self->alarms[i] = NAN;
}

static void
reserve (GameCrowdNode *self, guint64 n_numbers)
{
  guint capacity;

  if (n_numbers <= self->capacity)
    return;

  capacity = choose_capacity (self->capacity, n_numbers);
  level_resize (&self->inner, self->capacity, capacity);
  if (self->chart_has_agents)
    level_resize (&self->outer, self->capacity, capacity);
  self->capacity = capacity;
}

/* Spends the state's own timeouts once, to learn their order. */
static void
list_timeouts (GamePlace *place)
{
  g_autoptr (GPtrArray) timeouts = g_ptr_array_new ();

  while (game_timers_peek (place->node))
    {
      g_auto (GameTimer) timer = { { 0 } };

      game_timers_take_next (place->node, &timer);
      g_ptr_array_add (timeouts, timer.timeout);
    }
  game_timers_end (place->node);

  place->n_timeouts = timeouts->len;
  place->timeouts = (GameTransition **) g_ptr_array_steal (timeouts, NULL);
}

static void
place_clear (GamePlace *self)
{
  while (self->routes)
    {
      g_autofree GameRoute *route = self->routes;

      self->routes = route->next;
    }

  game_agents_clear (&self->agents);
  g_clear_pointer (&self->timeouts, g_free);
}

static void
furnish (GameCrowdNode *self, GameNode *node)
{
  GamePlace *place = game_crowd_get_place (self, node);

  place->node = node;
  list_timeouts (place);

  if (place->n_timeouts > 0 && !place->level->alarms)
    place->level->alarms = g_new (float, 1);
  self->has_conditions |= game_node_is (node, GAME_NODE_HAS_CONDITIONS);
}

/* A gap among the chart's children gets a place too, which stays empty. */
void
game_population_init (GameCrowdNode *self)
{
  self->chart_has_agents = game_chart_needs_agents (self->chart);
  self->busy_routes = g_ptr_array_new ();
  self->route_lists = g_array_new (FALSE, TRUE, sizeof (GameAgents));
  g_array_set_clear_func (self->route_lists, (GDestroyNotify) game_agents_clear);
  self->n_places = GAME_PLACE_FIRST_STATE + children_of (self->chart)->n_slots;
  self->places = g_new (GamePlace, self->n_places);

  for (guint i = 0; i < self->n_places; i++)
    self->places[i] =
        (GamePlace){ .level = i == GAME_PLACE_CHART ? &self->outer : &self->inner, .index = i };

  furnish (self, self->chart);
  GAME_FOR_EACH_CHILD (child, self->chart)
    furnish (self, child);
}

/* All agents must be in the lobby, where they can stay. */
void
game_population_forget_chart (GameCrowdNode *self)
{
  for (guint i = GAME_PLACE_CHART; i < self->n_places; i++)
    place_clear (&self->places[i]);

  self->n_places = GAME_PLACE_CHART;
}

static void
stop_settling (GameCrowdNode *self)
{
  if (self->settling_tree)
    game_tree_remove_settler (self->settling_tree, GAME_STAGE_LAST, self->settler);
  self->settling_tree = NULL;
}

void
game_population_clear (GameCrowdNode *self)
{
  stop_settling (self);
  game_population_forget_chart (self);
  place_clear (&self->places[GAME_PLACE_LOBBY]);
  g_free (self->places);
  g_ptr_array_unref (self->busy_routes);
  g_array_unref (self->route_lists);

  g_free (self->inner.seats);
  g_free (self->inner.alarms);
  g_free (self->outer.seats);
  g_free (self->outer.alarms);
  game_agents_clear (&self->free_numbers);
  game_agents_clear (&self->gone);
  game_agents_clear (&self->fresh);
  game_agents_clear (&self->due);
}

static void
vacate_all (GameCrowdNode *self)
{
  for (guint i = 0; i < self->n_places; i++)
    self->places[i].agents.len = 0;

  for (guint i = 0; self->inner.alarms && i < self->n_numbers; i++)
    self->inner.alarms[i] = NAN;
  for (guint i = 0; self->outer.alarms && i < self->n_numbers; i++)
    self->outer.alarms[i] = NAN;
}

/* Forgets every agent. The caller then seats or frees each number below @n_numbers. */
void
game_population_reset (GameCrowdNode *self, guint n_numbers)
{
  vacate_all (self);
  self->free_numbers.len = self->gone.len = 0;
  reserve (self, n_numbers);
  self->n_numbers = n_numbers;
}

void
game_population_return_to_lobby (GameCrowdNode *self)
{
  vacate_all (self);

  for (guint agent = 0; agent < self->n_numbers; agent++)
    if (game_crowd_has (self, agent))
      game_place_seat (&self->places[GAME_PLACE_LOBBY], agent, 0);
}

guint
game_population_add (GameCrowdNode *self)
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

  game_place_seat (&self->places[GAME_PLACE_LOBBY], agent, 0);

  return agent;
}

void
game_population_free_number (GameCrowdNode *self, guint agent)
{
  self->inner.seats[agent] = (GameSeat){ .place = GAME_PLACE_FREE };
  heap_push (&self->free_numbers, agent);
}

static void
free_those_gone (gpointer data)
{
  GameCrowdNode *self = data;

  stop_settling (self);
  while (self->gone.len > 0)
    game_population_free_number (self, self->gone.items[--self->gone.len]);
}

static void
await_settling (GameCrowdNode *self)
{
  GameTree *tree = game_node_get_tree (self->node);

  if (self->settling_tree == tree)
    return;

  stop_settling (self);
  self->settling_tree = tree;
  self->settler = game_tree_add_settler (tree, GAME_STAGE_LAST, free_those_gone, self, NULL);
}

static void
leave (GamePlace *place, guint agent)
{
  game_place_unseat (place, agent);
  if (place->level->alarms)
    place->level->alarms[agent] = NAN;
}

/* The number is free once the tree has settled, so nothing that is queued can reach its next owner. */
void
game_population_remove (GameCrowdNode *self, guint agent)
{
  GamePlace *place = game_crowd_locate (self, agent);

  if (self->chart_has_agents && place->index != GAME_PLACE_LOBBY)
    leave (&self->places[GAME_PLACE_CHART], agent);
  leave (place, agent);

  self->inner.seats[agent].place = GAME_PLACE_GONE;
  game_agents_add (&self->gone, agent);
  await_settling (self);
}

/* For a crowd, all that it has; for a chart, those that have entered; or those in one of its states. */
guint
game_node_count_agents (GameNode *node)
{
  GameCrowdNode *self = crowd_of (game_node_is_crowd (node) ? node : game_node_get_crowd (node));
  guint n_agents = self->n_numbers - self->free_numbers.len - self->gone.len;

  if (node == self->node)
    return n_agents;
  if (node == self->chart)
    return n_agents - self->places[GAME_PLACE_LOBBY].agents.len;

  return game_crowd_get_place (self, node)->agents.len;
}
