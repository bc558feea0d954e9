/* Tickless trees for tests. Their states have no hook that needs ticks, and write down what happens
 * to them with the time on the engine's clock, as in "+b@1.5 ping@2". */

#pragma once

#include "fixture.h"

G_BEGIN_DECLS

/* An empty engine, which is stopped. */
Fixture *stopwatch_new (gboolean manual);
/* A started engine, with one group of such states, which @names lists between spaces. */
Fixture *stopwatch_new_started (gboolean manual, const char *names);

/* A state that notes its entries, and takes and notes every event but "next". */
GameState *stopwatch_add (Fixture *f, gpointer parent, const char *name);
/* A child of the group that stopwatch_new_started() made. */
GameState *stopwatch_find (Fixture *f, const char *name);
/* Makes such a state note its ticks too, as in "run(0.025)@1". */
void stopwatch_note_ticks (Fixture *f, GameState *state);
void stopwatch_note (Fixture *f, const char *what);
void stopwatch_note_entry (GameState *state, gpointer f);

/* Has @action called after @seconds, by a timeout of a machine of its own in that group. */
GameTransition *stopwatch_call_later (Fixture *f, double seconds, GameStateFunc action,
                                      gpointer data);

G_END_DECLS
