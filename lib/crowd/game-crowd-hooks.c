/* Calling the hooks of a chart and its states, each once for many agents. Requests are queued
 * meanwhile, so no list but the lobby's changes under a hook. */

#include "game-crowd-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

/* The lobby keeps this much room for those who come a few at a time. */
#define MAX_KEPT_IN_LOBBY 4096

static inline void
focus (GameCrowdNode *self, GameNode *node, const guint *agents, guint n_agents)
{
  self->focus = (GameFocus){ node, agents, n_agents };
}

static inline void
blur (GameCrowdNode *self)
{
  self->focus.node = NULL;
}

/* Returns whether there is anybody. */
static gboolean
focus_on_place (GameCrowdNode *self, guint index)
{
  const GamePlace *place = &self->places[index];

  focus (self, place->node, place->agents.items, place->agents.len);

  return place->agents.len > 0;
}

GAME_COLD static void
tell_watchers (GameTree *tree, GameStepKind kind, const GameFocus *who, GameTransition *transition)
{
  g_autofree char *detail = who->n_agents == 1 ? g_strdup_printf ("agent %u", who->agents[0])
                                               : g_strdup_printf ("%u agents", who->n_agents);

  game_tree_tell_watchers (tree, kind, transition ? transition->source : who->node, transition,
                           detail);
}

static inline void
trace (GameTree *tree, GameCrowdNode *self, GameStepKind kind, GameTransition *transition)
{
  if (GAME_UNLIKELY (tree->watchers.hooks))
    tell_watchers (tree, kind, &self->focus, transition);
}

static inline void
call_enter (GameTree *tree, GameCrowdNode *self)
{
  trace (tree, self, GAME_STEP_KIND_ENTER, NULL);
  hooks_of (self->focus.node)->enter (state_of (self->focus.node));
}

static inline void
call_exit (GameTree *tree, GameCrowdNode *self)
{
  trace (tree, self, GAME_STEP_KIND_EXIT, NULL);
  hooks_of (self->focus.node)->exit (state_of (self->focus.node));
}

static inline void
mark_fresh (GameCrowdNode *self, GameLevel *level, const guint *agents, guint n_agents)
{
  if (GAME_LIKELY (!self->marks_fresh))
    return;

  for (guint i = 0; i < n_agents; i++)
    level->seats[agents[i]].flags |= GAME_SEAT_FRESH;
  game_agents_append (&self->fresh, agents, n_agents);
}

/* Returns where they now stand in its list. */
static const guint *
seat_newcomers (GameCrowdNode *self, GamePlace *place)
{
  const GameAgents *newcomers = &self->places[GAME_PLACE_LOBBY].agents;
  double now = game_crowd_read_clock (self);

  game_agents_grow (&place->agents, newcomers->len);
  for (guint i = 0; i < newcomers->len; i++)
    game_place_seat (place, newcomers->items[i], now);
  mark_fresh (self, place->level, newcomers->items, newcomers->len);

  return place->agents.items + place->agents.len - newcomers->len;
}

/* The lobby must not be empty. Those whom the hooks add wait there for the next time. */
void
game_crowd_admit_all (GameTree *tree, GameCrowdNode *self)
{
  GameAgents *lobby = &self->places[GAME_PLACE_LOBBY].agents;
  GamePlace *initial = game_crowd_get_place (self, game_node_get_initial (self->chart));
  const guint *agents = seat_newcomers (self, initial);
  guint n_agents = lobby->len;

  if (self->chart_has_agents)
    seat_newcomers (self, &self->places[GAME_PLACE_CHART]);

  lobby->len = 0;
  if (lobby->capacity > MAX_KEPT_IN_LOBBY)
    game_agents_clear (lobby);

  focus (self, self->chart, agents, n_agents);
  if (self->chart_has_agents)
    call_enter (tree, self);
  self->focus.node = initial->node;
  call_enter (tree, self);
  blur (self);
}

G_ALWAYS_INLINE static inline void
take (GameTree *tree, GameCrowdNode *self, const GameRoute *route, const guint *agents,
      guint n_agents)
{
  GamePlace *from = route->from;
  GamePlace *to = route->to;

  focus (self, from->node, agents, n_agents);
  trace (tree, self, GAME_STEP_KIND_TRANSITION, route->transition);

  if (to)
    call_exit (tree, self);

  game_transition_act (route->transition, n_agents);

  if (to)
    {
      double now = game_crowd_read_clock (self);

      for (guint i = 0; i < n_agents; i++)
        {
          game_place_unseat (from, agents[i]);
          game_place_seat (to, agents[i], now);
        }
      mark_fresh (self, &self->inner, agents, n_agents);

      self->focus.node = to->node;
      call_enter (tree, self);
    }

  blur (self);
}

void
game_crowd_take (GameTree *tree, GameCrowdNode *self, const GameRoute *route)
{
  if (route->to && route->to != route->from)
    game_agents_grow (&route->to->agents, route->agents.len);

  take (tree, self, route, route->agents.items, route->agents.len);
}

/* The same, compiled without the loops. */
void
game_crowd_take_one (GameTree *tree, GameCrowdNode *self, const GameRoute *route,
                     const guint *agent)
{
  take (tree, self, route, agent, 1);
}

/* Takes the agents of a route that has no transition out of the crowd. */
void
game_crowd_dismiss (GameTree *tree, GameCrowdNode *self, const GameRoute *route)
{
  if (route->from->node)
    {
      focus (self, route->from->node, route->agents.items, route->agents.len);
      call_exit (tree, self);
      self->focus.node = self->chart;
      if (self->chart_has_agents)
        call_exit (tree, self);
      blur (self);
    }

  for (guint i = 0; i < route->agents.len; i++)
    game_population_remove (self, route->agents.items[i]);
}

void
game_crowd_run (GameCrowdNode *self, double delta)
{
  for (guint i = GAME_PLACE_CHART; i < self->n_places; i++)
    if (focus_on_place (self, i))
      hooks_of (self->focus.node)->run (state_of (self->focus.node), delta);

  blur (self);
}

void
game_crowd_draw (GameNode *node, GObject *canvas)
{
  GameCrowdNode *self = crowd_of (node);

  if (focus_on_place (self, GAME_PLACE_CHART))
    hooks_of (self->chart)->draw (state_of (self->chart), canvas);

  for (guint i = GAME_PLACE_FIRST_STATE; i < self->n_places; i++)
    if (focus_on_place (self, i))
      {
        hooks_of (self->focus.node)->draw (state_of (self->focus.node), canvas);
        hooks_of (self->focus.node)->draw_after (state_of (self->focus.node), canvas);
      }

  if (focus_on_place (self, GAME_PLACE_CHART))
    hooks_of (self->chart)->draw_after (state_of (self->chart), canvas);

  blur (self);
}

void
game_crowd_suspend (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);

  for (guint i = self->n_places - 1; i >= GAME_PLACE_CHART; i--)
    if (focus_on_place (self, i))
      {
        trace (tree, self, GAME_STEP_KIND_SUSPEND, NULL);
        hooks_of (self->focus.node)->suspend (state_of (self->focus.node));
      }

  blur (self);
}

/* For the places from @first up to @end. */
void
game_crowd_resume (GameTree *tree, GameCrowdNode *self, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    if (focus_on_place (self, i))
      {
        trace (tree, self, GAME_STEP_KIND_RESUME, NULL);
        hooks_of (self->focus.node)->resume (state_of (self->focus.node));
      }

  blur (self);
}

void
game_crowd_exit (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);

  for (guint i = self->n_places - 1; i >= GAME_PLACE_CHART; i--)
    if (focus_on_place (self, i))
      call_exit (tree, self);

  blur (self);
  game_population_return_to_lobby (self);
  game_clock_reset (self->chart);
}

/* What game_state_get_elapsed() gives for the chart or one of its states. */
double
game_crowd_read_elapsed (GameNode *crowd, GameNode *node)
{
  GameCrowdNode *self = crowd_of (crowd);
  const GameLevel *level = game_crowd_get_place (self, node)->level;

  if (!self->focus.node || (self->focus.node != node && node != self->chart))
    return 0;

  if (game_node_get_tree (crowd)->in_guard && level->seats)
    return game_crowd_get_elapsed (self, level, *self->focus.agents);

  game_report (node, "get_elapsed",
               "each agent of a crowd has a clock of its own. Call game_crowd_get_agent_elapsed");
  return 0;
}

/* NULL after a mistake. The chart shares the callbacks of its states. */
static const GameFocus *
find_focus (GameNode *node, const char *verb)
{
  GameNode *crowd = game_node_get_crowd (node);
  const GameFocus *found = crowd ? &crowd_of (crowd)->focus : NULL;

  if (!found)
    game_report (node, verb, "this state is in no crowd's chart. Call it on one that is");
  else if (!found->node || (found->node != node && node->parent != crowd))
    game_report (
        node, verb,
        "no callback of this state is under way. Call it on the state that your hook, guard or action was given");
  else
    return found;

  return NULL;
}

G_GNUC_NO_INLINE static const guint *
get_agents (GameState *self, gsize *n_agents)
{
  const GameFocus *found;

  g_return_val_if_fail (n_agents != NULL, NULL);

  *n_agents = 0;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  found = find_focus (node_of (self), "get_agents");
  if (!found)
    return NULL;

  *n_agents = found->n_agents;
  return found->agents;
}

/**
 * game_state_get_agents:
 * @self: a crowd's chart or one of its states, in one of its callbacks
 * @n_agents: (out): return location for the number of agents
 *
 * Gets the agents that the present callback is for.
 *
 * Most hooks, and actions, get many at once. A guard, a condition and `handle_event` get one. There is
 * never none. It is a mistake to call this anywhere else.
 *
 * Returns: (array length=n_agents) (transfer none): their numbers, which are good until the callback
 *   returns
 *
 * Since: 1.1
 */
const guint *
game_state_get_agents (GameState *self, gsize *n_agents)
{
  /* A guard or a condition calls this for each agent, so the usual case is short. */
  if (GAME_LIKELY (n_agents && GAME_IS_STATE (self)))
    {
      GameNode *chart = node_of (self)->parent;
      GameNode *crowd = GAME_LIKELY (chart) ? chart->parent : NULL;

      if (GAME_LIKELY (crowd && game_node_is_crowd (crowd) &&
                       crowd_of (crowd)->focus.node == node_of (self)))
        {
          *n_agents = crowd_of (crowd)->focus.n_agents;
          return crowd_of (crowd)->focus.agents;
        }
    }

  return get_agents (self, n_agents);
}

/**
 * game_state_dup_agents_bytes:
 * @self: a crowd's chart or one of its states, in one of its callbacks
 *
 * Copies what [method@State.get_agents] gives, for a language in which a long list is slow.
 *
 * Returns: (transfer full): the numbers, as 32-bit integers in the host's byte order
 *
 * Since: 1.1
 */
GBytes *
game_state_dup_agents_bytes (GameState *self)
{
  const GameFocus *found;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  found = find_focus (node_of (self), "dup_agents_bytes");

  return found ? g_bytes_new (found->agents, found->n_agents * sizeof (guint))
               : g_bytes_new (NULL, 0);
}
