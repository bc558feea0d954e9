/* Async states for the fixture, whose replies the test gives by hand.
 *
 * In the tree of flow_new(), @a is such a state, named a. Besides +a and -a, its steps are a.work,
 * a.cancel and a.finish. A supervisor writes a=ok, or a=MESSAGE. */

#pragma once

#include "fixture.h"

G_BEGIN_DECLS

Fixture *flow_new (const char *tree);
Fixture *flow_new_started (const char *tree);

/* Runs a script at the next work or work_finish of a job. */
void job_on_work (Fixture *f, const char *name, const char *script);
void job_on_finish (Fixture *f, const char *name, const char *script);

/* Answers the oldest work of a job, with an error if there is a @message, and turns the loop. */
void reply (Fixture *f, const char *name, const char *message);
/* Dispatches all that is ready in the thread's main context. */
void turn_loop (void);

void supervise (Fixture *f, const char *name, GCancellable *cancellable);

/* Fails a state with G_IO_ERROR_BUSY. */
void fail (Fixture *f, const char *name, const char *message);
/* FixtureFuncs. The first fails the step's state with a message; the second writes error=MESSAGE. */
GameState *fail_with (Fixture *f, GameState *state, gpointer message);
GameState *say_error (Fixture *f, GameState *state, gpointer unused);

/* Gives @transition the kind FAIL. */
GameTransition *fails (GameTransition *transition);

/* Writes each dropped request as [DETAIL], for as long as the result lives. */
GameTracer *trace_drops (Fixture *f);

/* The message of game_state_get_error(), or NULL. */
const char *error_of (Fixture *f, const char *name);

#define expect_warning(pattern) g_test_expect_message ("GameFlow", G_LOG_LEVEL_WARNING, pattern)

G_END_DECLS
