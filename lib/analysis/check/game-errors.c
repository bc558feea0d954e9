/* Where errors go. In doubt, an error is taken, a state waits, and a tree completes. */

#include "game-check-private.h"

static gboolean
has_trigger (const GameStateInfo *state, GameTrigger trigger)
{
  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->trigger == trigger && !game_transition_info_fails_on_error (t))
      return TRUE;

  return FALSE;
}

/* The transition that is tried first for @trigger, unless it has a guard. */
static const GameTransitionInfo *
get_first_unguarded (const GameStateInfo *state, GameTrigger trigger)
{
  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->trigger == trigger)
      return t->is_guarded ? NULL : t;

  return NULL;
}

static gboolean
passes_its_error_on (const GameStateInfo *state)
{
  const GameTransitionInfo *t = get_first_unguarded (state, GAME_TRIGGER_COMPLETE);

  return t && t->kind == GAME_TRANSITION_KIND_FAIL;
}

/* Whether it waits for nothing but work. A plain state that a machine begins with, or that has
 * something to react to, is taken to be where things rest. */
static gboolean
is_hasty (const GameStateInfo *state)
{
  if (state->sort == GAME_SORT_SEQUENCE)
    {
      GAME_FOR_EACH_CHILD_INFO (step, state)
        if (!is_hasty (step))
          return FALSE;

      return state->first_child != NULL;
    }

  if (state->sort == GAME_SORT_ASYNC)
    return TRUE;

  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->trigger != GAME_TRIGGER_COMPLETE && t->trigger != GAME_TRIGGER_ERROR)
      return FALSE;

  return state->may_end_on_entry && state != game_state_info_get_initial (state->parent);
}

/* The state, at or inside a hasty one, whose error would come out of it; or NULL. */
static const GameStateInfo *
find_failing (const GameStateInfo *state, gboolean only_work)
{
  const GameStateInfo *found = NULL;

  if (has_trigger (state, GAME_TRIGGER_ERROR))
    return NULL;
  if (!state->first_child)
    return state->sort == GAME_SORT_ASYNC || !only_work ? state : NULL;

  for (const GameStateInfo *step = state->first_child; step && !found; step = step->next_sibling)
    found = find_failing (step, only_work);

  return found;
}

/* The later sibling that is sure to follow when @state completes, or NULL. */
static const GameStateInfo *
get_successor (const GameDescription *chart, const GameStateInfo *state)
{
  const GameTransitionInfo *t = get_first_unguarded (state, GAME_TRIGGER_COMPLETE);
  const GameStateInfo *next = t ? t->target : NULL;

  if (!has_trigger (state, GAME_TRIGGER_COMPLETE))
    next = game_description_get_step (chart, state);

  return next && next->parent == state->parent && next->number > state->number ? next : NULL;
}

/* Where the errors of a machine's children all lead to @target. That has been chosen to deal with
 * errors, so only its work is expected to fail. */
static const GameStateInfo *
find_failing_again (const GameDescription *chart, const GameStateInfo *target)
{
  const GameStateInfo *found = NULL;

  if (!target->is_terminal && passes_its_error_on (target) &&
      !has_trigger (target, GAME_TRIGGER_ERROR))
    return target;

  for (const GameStateInfo *state = target;
       state && !found && !state->is_terminal && is_hasty (state);
       state = get_successor (chart, state))
    found = find_failing (state, state == target);

  return found;
}

const GameStateInfo *
game_description_find_error_cycle (const GameDescription *chart, const GameStateInfo *source,
                                   const GameTransitionInfo **cycle)
{
  const GameTransitionInfo *t = *cycle = get_first_unguarded (source, GAME_TRIGGER_ERROR);

  if (!t || !t->target || t->kind == GAME_TRANSITION_KIND_PUSH)
    return NULL;

  if (t->target == source)
    return passes_its_error_on (source) ? source : NULL;
  if (t->target->parent == source && game_sort_is_machine (source->sort))
    return find_failing_again (chart, t->target);

  return NULL;
}

/* Whether its completion may complete its machine. */
static gboolean
may_end_machine (const GameDescription *chart, const GameStateInfo *state)
{
  if (game_state_info_is_step (state) && state->clean_up == GAME_CLEAN_UP_ON_FAILURE)
    return FALSE;

  return !game_state_info_diverts (state, GAME_TRIGGER_COMPLETE) &&
         !game_description_get_step (chart, state);
}

/* Code may complete a plain state. Only among several in a machine must that be declared. */
static gboolean
may_complete (const GameDescription *chart, const GameStateInfo *state)
{
  guint n_completing = 0;

  if (game_state_info_completes_itself (state))
    return TRUE;

  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->kind == GAME_TRANSITION_KIND_COMPLETE || t->trigger == GAME_TRIGGER_COMPLETE ||
        (t->trigger == GAME_TRIGGER_DECLARED && !t->target))
      return TRUE;

  if (!state->first_child)
    return !game_state_info_is_in_machine (state) || game_state_info_is_step (state) ||
           state->parent->n_children == 1;

  GAME_FOR_EACH_CHILD_INFO (child, state)
    n_completing += (!game_sort_is_machine (state->sort) || may_end_machine (chart, child)) &&
                    may_complete (chart, child);

  return game_sort_is_machine (state->sort) ? n_completing > 0 : n_completing == state->n_children;
}

gboolean
game_description_may_complete (const GameDescription *self)
{
  return may_complete (self, game_description_get_state (self, 0));
}

static void
add_uncaught (const GameStateInfo *state, gboolean *uncaught)
{
  if (state->is_supervised || has_trigger (state, GAME_TRIGGER_ERROR))
    return;

  uncaught[state->number] = state->sort == GAME_SORT_ASYNC;
  GAME_FOR_EACH_CHILD_INFO (child, state)
    add_uncaught (child, uncaught);
}

gboolean *
game_description_find_uncaught (const GameDescription *chart)
{
  const GameStateInfo *top = game_description_get_state (chart, 0);
  gboolean *uncaught = g_new0 (gboolean, chart->n_inside);

  if (!top->parent && !may_complete (chart, top))
    add_uncaught (top, uncaught);

  return uncaught;
}
