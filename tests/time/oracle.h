/* What a tickless tree's clocks and timers must do, worked out the slow and obvious way: each time
 * that the oracle is told the time, it moves every clock, and notes which timers have come due. */

#pragma once

#include <gameflow.h>

G_BEGIN_DECLS

typedef struct _Oracle Oracle;

/* A timer may fire up to @max_lateness real seconds after the first moment at which it could. */
Oracle *oracle_new (GameEngine *engine, double max_lateness);
void oracle_free (Oracle *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Oracle, oracle_free)

/* The real seconds, before any change to the tree that follows them. With @was_busy, no timer could
 * fire since the last call. */
void oracle_set_time (Oracle *self, double now, gboolean was_busy);

void oracle_enter (Oracle *self, GameState *state);
void oracle_exit (Oracle *self, GameState *state);

/* Timers are known by their state and a key of the caller's. */
void oracle_add_timer (Oracle *self, GameState *state, gsize key, double seconds, gboolean repeats);
void oracle_cancel_timer (Oracle *self, GameState *state, gsize key);

/* Fails unless that timer is set, is due, is on time, and fell due before all others that wait. */
void oracle_fire (Oracle *self, GameState *state, gsize key);
/* Fails if a timer is overdue, or if a state's `elapsed` is wrong. */
void oracle_check (Oracle *self);

G_END_DECLS
