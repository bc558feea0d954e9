#include "game-effects-private.h"

static gboolean
is_passed_over (const GameStateInfo *state)
{
  return state->clean_up == GAME_CLEAN_UP_ON_FAILURE && game_state_info_is_step (state);
}

/* @step, which may be NULL, or the first after it that runs while nothing has failed. */
static const GameStateInfo *
find_step_from (const GameStateInfo *step)
{
  while (step && is_passed_over (step))
    step = step->next_sibling;

  return step;
}

const GameStateInfo *
game_state_info_get_initial (const GameStateInfo *self)
{
  if (!game_sort_is_machine (self->sort))
    return NULL;

  return self->initial ? self->initial : find_step_from (self->first_child);
}

const GameStateInfo *
game_transition_info_get_scope (const GameTransitionInfo *self)
{
  const GameStateInfo *scope;

  if (!self->target->parent)
    return NULL;
  if (self->kind != GAME_TRANSITION_KIND_REENTER)
    return game_state_info_get_common_ancestor (self->source, self->target->parent);

  scope = game_transition_info_is_from_any (self) ? self->source : self->source->parent;
  while (scope && !(game_sort_is_machine (scope->sort) &&
                    game_state_info_holds (scope, self->target->parent)))
    scope = scope->parent;

  return scope;
}

gboolean
game_transition_info_exits_source (const GameTransitionInfo *self)
{
  const GameStateInfo *scope;

  if (!self->target || self->kind == GAME_TRANSITION_KIND_PUSH)
    return FALSE;

  scope = game_transition_info_get_scope (self);

  return game_state_info_holds (self->target, self->source) ||
         (scope && scope != self->source && game_sort_is_machine (scope->sort));
}

/* The target may be active already: beside the source, or covered by it. */
static gboolean
always_pushes (const GameTransitionInfo *t)
{
  const GameStateInfo *covered = game_state_info_get_child_toward (t->target->parent, t->source);

  return game_state_info_is_in_machine (t->target) && covered && covered != t->target &&
         !covered->is_pushed;
}

gboolean
game_transition_info_always_acts (const GameTransitionInfo *self)
{
  switch (self->kind)
    {
    case GAME_TRANSITION_KIND_GO:
      return !self->target || game_transition_info_exits_source (self);
    case GAME_TRANSITION_KIND_PUSH:
      return !self->target || always_pushes (self);
    case GAME_TRANSITION_KIND_REENTER:
      return TRUE;
    case GAME_TRANSITION_KIND_FAIL:
      return self->trigger != GAME_TRIGGER_COMPLETE && self->trigger != GAME_TRIGGER_ERROR;
    case GAME_TRANSITION_KIND_POSTPONE:
    case GAME_TRANSITION_KIND_REFUSE:
      return self->trigger == GAME_TRIGGER_EVENT;
    default:
      return FALSE;
    }
}

gboolean
game_state_info_diverts (const GameStateInfo *self, GameTrigger trigger)
{
  GAME_FOR_EACH_TRANSITION_INFO (t, self)
    if (t->trigger == trigger && !t->is_guarded && !game_transition_info_is_from_any (t) &&
        game_transition_info_always_acts (t))
      return TRUE;

  return FALSE;
}

const GameStateInfo *
game_description_get_step (const GameDescription *self, const GameStateInfo *state)
{
  const GameStateInfo *next;

  if (!game_description_has (self, state->parent) || !game_state_info_is_step (state) ||
      is_passed_over (state) || game_state_info_diverts (state, GAME_TRIGGER_COMPLETE))
    return NULL;

  next = find_step_from (state->next_sibling);

  return next || !state->parent->loops ? next : find_step_from (state->parent->first_child);
}
