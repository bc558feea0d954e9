#include "game-check-private.h"

typedef struct
{
  guint n_states;
  gboolean reachable;
  gboolean open;
  gboolean after_loop;
  const GameStateInfo *end;    /* a terminal state that it leads to */
  const GameStateInfo *missed; /* one that a state before it leads to */
  GameTrap *trap;
} Component;

/* The components of one set of edges. */
typedef struct
{
  guint *order;
  guint *numbers;
  Component *components;
} Partition;

static Component *
component_of (const Partition *self, guint vertex)
{
  return &self->components[self->numbers[vertex]];
}

static Partition
partition (GSList *const *successors, guint n_states, const gboolean *reachable)
{
  guint n_vertices = 2 * n_states;
  Partition self = { g_new (guint, n_vertices), NULL, g_new0 (Component, n_vertices) };

  self.numbers = game_find_loops (successors, n_vertices, self.order);
  for (guint i = 0; i < n_states; i++)
    {
      component_of (&self, i)->n_states++;
      component_of (&self, i)->reachable |= reachable[i];
    }

  return self;
}

static void
partition_clear (Partition *self)
{
  g_free (self->order);
  g_free (self->numbers);
  g_free (self->components);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Partition, partition_clear)

static void
clear_up_to (gboolean *set, const GameDescription *chart, const GameStateInfo *state,
             const GameStateInfo *limit)
{
  for (; state != limit && game_description_has (chart, state); state = state->parent)
    set[state->number] = FALSE;
}

/* By vertex. An overlay is only ever pushed, and leads nowhere but back: a dialog, say. */
static gboolean *
find_overlays (const GameDescription *chart)
{
  gboolean *overlays = g_new0 (gboolean, 2 * (gsize) chart->n_inside);

  for (guint i = 0; i < chart->n_inside; i++)
    {
      const GameStateInfo *state = game_description_get_state (chart, i);

      overlays[i] = state->is_pushed && !state->is_terminal;
    }

  for (guint i = 0; i < chart->transitions->len; i++)
    {
      const GameTransitionInfo *t = game_description_get_transition (chart, i);
      const GameStateInfo *goal = t->target;
      const GameStateInfo *limit = goal ? game_transition_info_get_scope (t) : t->machine;

      if (goal || (t->trigger == GAME_TRIGGER_DECLARED && t->kind == GAME_TRANSITION_KIND_GO))
        clear_up_to (overlays, chart, t->source, limit);
      if (goal && t->kind != GAME_TRANSITION_KIND_PUSH)
        clear_up_to (overlays, chart, goal, limit);
    }

  return overlays;
}

/* By vertex, whether an edge to it leads nowhere: it is an overlay, or a hub with nothing else. */
static gboolean *
find_blind (const GameWaysOut *ways)
{
  gboolean *blind = find_overlays (ways->chart);

  for (guint hub = ways->n_states; hub < 2 * ways->n_states; hub++)
    {
      blind[hub] = !ways->vertices[hub].open;
      for (GSList *l = ways->successors[hub]; l; l = l->next)
        blind[hub] &= blind[GPOINTER_TO_UINT (l->data)];
    }

  return blind;
}

static gboolean
is_loop (const Component *component)
{
  return component->n_states > 1 && component->reachable;
}

/* Backwards through the order, so that a component comes after all that it leads to. */
static void
find_ends (const GameWaysOut *ways, const Partition *intended)
{
  for (guint i = 2 * ways->n_states; i-- > 0;)
    {
      guint vertex = intended->order[i];
      Component *from = component_of (intended, vertex);

      for (GSList *l = ways->intended[vertex]; l && !from->end; l = l->next)
        {
          guint next = GPOINTER_TO_UINT (l->data);
          const GameStateInfo *state =
              next < ways->n_states ? game_description_get_state (ways->chart, next) : NULL;

          from->end = state && state->is_terminal ? state : component_of (intended, next)->end;
        }
    }
}

/* In the order, all that leads to a component comes before it. A loop or an end that takes an error
 * is not missed: a service may retry or give up as it starts, and then run for ever. */
static void
follow_edges (const GameWaysOut *ways, const Partition *all, const Partition *intended)
{
  g_autofree gboolean *blind = find_blind (ways);

  for (guint i = 0; i < 2 * ways->n_states; i++)
    {
      guint vertex = all->order[i];
      Component *from = component_of (all, vertex);
      const Component *before = component_of (intended, vertex);

      from->open |= ways->vertices[vertex].open;
      for (GSList *l = ways->successors[vertex]; l; l = l->next)
        {
          guint next = GPOINTER_TO_UINT (l->data);
          Component *to = component_of (all, next);

          if (to != from && !blind[next])
            {
              from->open = TRUE;
              to->after_loop |= from->after_loop || is_loop (before);
              if (!to->missed)
                to->missed = before->reachable && before->end ? before->end : from->missed;
            }
        }
    }
}

static void
trap_free (gpointer data)
{
  GameTrap *trap = data;

  g_ptr_array_unref (trap->states);
  g_free (trap);
}

GHashTable *
game_ways_out_find_traps (const GameWaysOut *ways, const gboolean *reachable)
{
  GHashTable *traps = g_hash_table_new_full (NULL, NULL, NULL, trap_free);
  g_auto (Partition) all = partition (ways->successors, ways->n_states, reachable);
  g_auto (Partition) intended = partition (ways->intended, ways->n_states, reachable);

  find_ends (ways, &intended);
  follow_edges (ways, &all, &intended);

  for (guint i = 0; i < ways->n_states; i++)
    {
      Component *component = component_of (&all, i);
      const GameStateInfo *state = game_description_get_state (ways->chart, i);
      const GameStateInfo *missed =
          game_ways_out_can_be_ended (ways, state) ? NULL : component->missed;

      if (!is_loop (component) || component->open || !(component->after_loop || missed))
        continue;

      if (!component->trap)
        {
          component->trap = g_new (GameTrap, 1);
          *component->trap = (GameTrap){ g_ptr_array_new (), missed };
          g_hash_table_insert (traps, (gpointer) state, component->trap);
        }
      g_ptr_array_add (component->trap->states, (gpointer) state);
    }

  return traps;
}
