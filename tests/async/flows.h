/* Random flows: sequences, groups, retries, clean-up steps and async states, with random on_errors.
 * They have no plain transition, so a state exits only by completion, an error or a cancellation. */

#pragma once

#include "probe.h"

G_BEGIN_DECLS

typedef struct
{
  GameWorkFunc work;
  GameFinishFunc finish;
  GameDiscardFunc discard;
  GameGuardFunc choose; /* a filter, or the guard of an on_error, which is then its data */
  GameStateFunc take;   /* the action of an on_error or of a transition on “cancel”, likewise */
  GameStateFunc time_out;
} FlowFuncs;

typedef enum
{
  ROLE_TAKES_CANCEL = 1 << 0,
  ROLE_FOLLOWS_ERROR = 1 << 1,
  ROLE_PASSES_ERROR_ON = 1 << 2,
  ROLE_FOLLOWS_CANCEL = 1 << 3,
} FlowRole;

/* The same @seed gives the same flow. All its states are added to @states, unowned. */
GameState *flow_roll (guint32 seed, const FlowFuncs *funcs, GPtrArray *states);

void flow_print (GameState *state, int indent);

FlowRole flow_get_roles (GameState *state);
gboolean flow_is_clean_up_state (GameState *state);

G_END_DECLS
