/* A fixture's transitions and settings, written as statements between semicolons.
 *
 *   a>b          a transition of the root, on the event "e"; * is from any, and - is no target
 *   m: a>b       one of the machine m
 *   delay m d 2  adds to m a GameDelay named d, of 2 s
 *   async m w    adds a GameAsyncState named w, whose work returns only in sketch_reply()
 *   terminal a, initial a, history m, deep m, loop s
 *
 * Words after a transition change it:
 *
 *   on=EVENT, after=SECONDS, when, done, error, code   the trigger
 *   reenter, push, pop, complete, fail                 the kind
 *   guarded, label=TEXT
 */

#pragma once

#include "fixture.h"

G_BEGIN_DECLS

Fixture *sketch_new (const char *tree, const char *statements);
void sketch_apply (Fixture *f, const char *statements);

/* Lets the work of such an async state return, with @message as its error or with success for
 * NULL, and waits for the reply. */
void sketch_reply (GameState *state, const char *message);

/* A tree of plain states, with every kind of parent and transition. Each transition has a label of
 * its own and one of the events e0 to e2, if any, and is added to @transitions. Guards draw on
 * @rand. */
GameState *sketch_random (GRand *rand, GPtrArray *transitions);

/* As in "unreachable /b, dead-end /b". */
char *sketch_list_problems (GameState *state);

const char *sketch_get_nick (GType type, int value);

G_END_DECLS
