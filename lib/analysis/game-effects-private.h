/* What can be told about a state or a transition without running it. */

#pragma once

#include "game-analysis-private.h"
#include "game-captions-private.h"

static inline gboolean
game_state_info_is_in_machine (const GameStateInfo *self)
{
  return self->parent && game_sort_is_machine (self->parent->sort);
}

static inline gboolean
game_state_info_is_step (const GameStateInfo *self)
{
  return self->parent && game_sort_is_sequence (self->parent->sort);
}

/* Whether a file has given it a class, which may do anything. */
static inline gboolean
game_state_info_is_opaque (const GameStateInfo *self)
{
  return self->span.line > 0 && self->type_name;
}

static inline gboolean
game_state_info_completes_itself (const GameStateInfo *self)
{
  return self->sort == GAME_SORT_DELAY || self->sort == GAME_SORT_ASYNC ||
         game_state_info_is_opaque (self);
}

/* It would fail a state that is failing already, and so is never taken. */
static inline gboolean
game_transition_info_fails_on_error (const GameTransitionInfo *self)
{
  return self->kind == GAME_TRANSITION_KIND_FAIL && self->trigger == GAME_TRIGGER_ERROR;
}

static inline gboolean
game_transition_info_is_from_any (const GameTransitionInfo *self)
{
  return self->machine == self->source;
}

/* The state, at any depth, that a machine begins with. NULL for any other, or an empty one. */
const GameStateInfo *game_state_info_get_initial (const GameStateInfo *self);

/* The innermost state around both ends that stays as it is, or NULL if the root restarts. @self
 * must have a target. */
const GameStateInfo *game_transition_info_get_scope (const GameTransitionInfo *self);

/* Whether the source's activation ends, if only to begin again. Such a transition can always act. */
gboolean game_transition_info_exits_source (const GameTransitionInfo *self);

/* Whether it is never passed over, leaving aside its guard and that “from any” spares terminal
 * children. */
gboolean game_transition_info_always_acts (const GameTransitionInfo *self);

/* Whether a transition is sure to be taken when @self completes or fails, as @trigger says, so that
 * its parent has no say. */
gboolean game_state_info_diverts (const GameStateInfo *self, GameTrigger trigger);

/* The sibling that a sequence inside the top may go to after @state, with no error; or NULL. */
const GameStateInfo *game_description_get_step (const GameDescription *self,
                                                const GameStateInfo *state);
