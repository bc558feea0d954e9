#pragma once

#include "probe.h"

G_BEGIN_DECLS

/* Keeps its own account of some states, from their hooks alone, and fails the test as soon as a
 * hook or a getter contradicts it. */
typedef struct
{
  GPtrArray *states; /* all that are not finalized yet, unowned */
  guint64 tick;      /* to be raised before each tick */
  guint64 calls[N_HOOKS];
  ProbeFunc func;
  gpointer data;
} Auditor;

/* The states call @func from every hook, once it has been checked. */
void auditor_init (Auditor *self, ProbeFunc func, gpointer data);
/* Checks that every state is finalized. */
void auditor_clear (Auditor *self);

GameState *auditor_new_state (Auditor *self, GType parent_type);
/* Calls that function, with N_HOOKS, for a callback that is no hook: a guard, say. */
GameState *auditor_call_back (Auditor *self, GameState *state);
/* game_state_can_send(), the one call that may ask guards inside another callback. */
gboolean auditor_can_send (GameState *state, const char *event, GVariant *data);
/* Checks that the calls which read @state agree, as they must inside a callback too. */
void auditor_read (GameState *state);
/* What must hold whenever no callback is running. */
void auditor_check_at_rest (Auditor *self);

G_END_DECLS
