/* In doubt, a state has a way out. */

#include "game-check-private.h"

static guint
hub_of (const GameWaysOut *self, const GameStateInfo *machine)
{
  return self->n_states + machine->number;
}

static gboolean
is_judged (const GameWaysOut *self, const GameStateInfo *state)
{
  return game_state_info_is_in_machine (state) && game_description_has (self->chart, state->parent);
}

/* A timeout of a state inside may come round again, while the vertex's own state stays. */
static void
count_way (GameWaysOut *self, guint vertex, const GameTransitionInfo *t)
{
  self->vertices[vertex].n_ways++;

  if (t && t->trigger == GAME_TRIGGER_TIMEOUT && t->is_guarded && !t->repeats &&
      t->source == game_description_get_state (self->chart, vertex % self->n_states))
    self->vertices[vertex].chance = t;
}

static void
add_edge (GameWaysOut *self, guint from, guint to, const GameTransitionInfo *t)
{
  self->successors[from] = g_slist_prepend (self->successors[from], GUINT_TO_POINTER (to));
  if (!t || t->trigger != GAME_TRIGGER_ERROR)
    self->intended[from] = g_slist_prepend (self->intended[from], GUINT_TO_POINTER (to));
}

/* @t is what opens it, if that is a transition. */
static void
open_vertex (GameWaysOut *self, guint vertex, const GameTransitionInfo *t)
{
  self->vertices[vertex].open = TRUE;
  count_way (self, vertex, t);
}

/* Opens the source and its ancestors below @limit. */
static void
open_up_to (GameWaysOut *self, const GameTransitionInfo *t, const GameStateInfo *limit)
{
  for (const GameStateInfo *state = t->source;
       state != limit && game_description_has (self->chart, state); state = state->parent)
    open_vertex (self, state->number, t);
}

/* A group counts a child that is still complete, whether or not that has taken a transition. */
static gboolean
may_stay_complete_in_group (const GameStateInfo *state)
{
  if (!state->parent || !game_sort_is_parallel (state->parent->sort))
    return FALSE;

  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->trigger == GAME_TRIGGER_COMPLETE && !game_transition_info_exits_source (t))
      return TRUE;

  return FALSE;
}

/* A parent completes in turn, unless something else follows. */
static void
add_completion (GameWaysOut *self, const GameStateInfo *state, const GameTransitionInfo *t)
{
  for (; game_description_has (self->chart, state); state = state->parent)
    {
      guint vertex = state->number;

      /* A third way would tell nothing new. */
      if (++self->vertices[vertex].n_completions > 2 ||
          (game_state_info_diverts (state, GAME_TRIGGER_COMPLETE) &&
           !may_stay_complete_in_group (state)))
        return;

      open_vertex (self, vertex, t);

      if (game_description_get_step (self->chart, state))
        return;
    }
}

/* An error that nothing is sure to take leaves the state, if only by stopping the tree. */
static void
add_failure (GameWaysOut *self, const GameStateInfo *state, const GameTransitionInfo *t)
{
  for (; game_description_has (self->chart, state); state = state->parent)
    {
      guint vertex = state->number;

      if (++self->vertices[vertex].n_failures > 2 ||
          game_state_info_diverts (state, GAME_TRIGGER_ERROR))
        return;

      open_vertex (self, vertex, t);
    }
}

static void
add_without_goal (GameWaysOut *self, const GameTransitionInfo *t)
{
  if (t->kind == GAME_TRANSITION_KIND_POP)
    {
      open_up_to (self, t, t->machine);
    }
  else if (t->kind == GAME_TRANSITION_KIND_FAIL || t->kind == GAME_TRANSITION_KIND_CANCEL)
    {
      if (!game_transition_info_fails_on_error (t))
        add_failure (self, t->source, t);

      /* Such code may fail any child, where a real transition would fail the machine. */
      if (t->trigger == GAME_TRIGGER_DECLARED && game_transition_info_is_from_any (t))
        open_vertex (self, hub_of (self, t->source), t);
    }
  else if (t->kind == GAME_TRANSITION_KIND_COMPLETE || t->trigger == GAME_TRIGGER_DECLARED)
    {
      add_completion (self, t->source, t);
      if (game_transition_info_is_from_any (t))
        open_vertex (self, hub_of (self, t->source), t);

      /* Such code may as well go to a state outside the machine. */
      if (t->kind != GAME_TRANSITION_KIND_COMPLETE)
        open_up_to (self, t, t->machine);
    }
}

/* The source is around the machines on the way to the target, or runs beside them. Whichever child
 * each of them is in, it gives way. */
static void
add_from_any (GameWaysOut *self, const GameTransitionInfo *t, const GameStateInfo *meeting)
{
  gboolean counts = TRUE;

  for (const GameStateInfo *state = t->target; state != meeting; state = state->parent)
    {
      gboolean terminal = state->is_terminal;
      GameVertex *vertex;
      guint hub;

      if (terminal && meeting == t->source && t->trigger != GAME_TRIGGER_COMPLETE)
        counts = FALSE;
      if (!is_judged (self, state))
        continue;

      vertex = &self->vertices[state->number];
      hub = hub_of (self, state->parent);
      vertex->restarts |= t->kind == GAME_TRANSITION_KIND_REENTER;
      self->vertices[hub].ends |= terminal || !counts;

      if (counts)
        {
          add_edge (self, hub, state->number, t);
          count_way (self, hub, t);
          vertex->n_from_hub++;
        }
    }
}

static void
add_with_goal (GameWaysOut *self, const GameTransitionInfo *t)
{
  const GameStateInfo *meeting = game_state_info_get_common_ancestor (t->source, t->target);
  const GameStateInfo *from = game_state_info_get_child_toward (meeting, t->source);
  const GameStateInfo *to = game_state_info_get_child_toward (meeting, t->target);

  if (from && to && game_sort_is_machine (meeting->sort))
    {
      open_up_to (self, t, from);
      if (is_judged (self, from))
        {
          add_edge (self, from->number, to->number, t);
          count_way (self, from->number, t);
        }
      return;
    }

  if (to)
    add_from_any (self, t, meeting);

  if (!to || t->kind == GAME_TRANSITION_KIND_REENTER)
    {
      open_up_to (self, t, meeting);
      if (game_description_has (self->chart, meeting) && game_transition_info_exits_source (t))
        self->vertices[meeting->number].restarts = TRUE;
    }
}

static void
add_child (GameWaysOut *self, const GameStateInfo *state)
{
  guint vertex = state->number;

  if (state->is_terminal || game_sort_is_sequence (state->parent->sort) || state->is_pushed)
    open_vertex (self, vertex, NULL);

  if (!state->is_terminal)
    add_edge (self, vertex, hub_of (self, state->parent), NULL);
}

GameWaysOut *
game_ways_out_new (const GameDescription *chart)
{
  GameWaysOut *self = g_new0 (GameWaysOut, 1);

  self->chart = chart;
  self->n_states = chart->n_inside;
  self->successors = g_new0 (GSList *, 2 * (gsize) self->n_states);
  self->intended = g_new0 (GSList *, 2 * (gsize) self->n_states);
  self->vertices = g_new0 (GameVertex, 2 * (gsize) self->n_states);

  for (guint i = 0; i < chart->transitions->len; i++)
    if (game_description_get_transition (chart, i)->target)
      add_with_goal (self, game_description_get_transition (chart, i));
    else
      add_without_goal (self, game_description_get_transition (chart, i));

  for (guint i = 0; i < self->n_states; i++)
    {
      const GameStateInfo *state = game_description_get_state (chart, i);

      if (game_state_info_completes_itself (state))
        add_completion (self, state, NULL);
      if (state->sort == GAME_SORT_ASYNC || game_state_info_is_opaque (state))
        add_failure (self, state, NULL);
      if (is_judged (self, state))
        add_child (self, state);
    }

  return self;
}

void
game_ways_out_free (GameWaysOut *self)
{
  for (guint i = 0; i < 2 * self->n_states; i++)
    {
      g_slist_free (self->successors[i]);
      g_slist_free (self->intended[i]);
    }
  g_free (self->intended);
  g_free (self->successors);
  g_free (self->vertices);
  g_free (self);
}

static gboolean
has_ways (const GameWaysOut *self, const GameStateInfo *state, guint n_ways)
{
  const GameVertex *own = &self->vertices[state->number];

  return is_judged (self, state) && state->parent->n_children > 1 &&
         own->n_ways + self->vertices[hub_of (self, state->parent)].n_ways - own->n_from_hub ==
             n_ways;
}

gboolean
game_ways_out_is_dead_end (const GameWaysOut *self, const GameStateInfo *state)
{
  return has_ways (self, state, 0);
}

/* Of two guarded timeouts, one may always pass. */
const GameTransitionInfo *
game_ways_out_get_only_chance (const GameWaysOut *self, const GameStateInfo *state)
{
  const GameVertex *own = &self->vertices[state->number];
  const GameTransitionInfo *shared;

  if (!has_ways (self, state, 1) || own->restarts)
    return NULL;
  if (own->n_ways == 1)
    return own->chance;

  shared = self->vertices[hub_of (self, state->parent)].chance;
  if (!shared || game_state_info_holds (state, shared->target) ||
      self->vertices[state->parent->number].restarts)
    return NULL;

  return shared;
}

gboolean
game_ways_out_can_be_ended (const GameWaysOut *self, const GameStateInfo *state)
{
  return is_judged (self, state) && self->vertices[hub_of (self, state->parent)].ends;
}
