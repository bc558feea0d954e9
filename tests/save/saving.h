/* Fixtures that can be saved. Their trees are those of flow_new(), and restore_data is the step =a,
 * or =a:DATA if there is data. */

#pragma once

#include "../async/job.h"
#include "sketch.h"

G_BEGIN_DECLS

/* @statements are those of sketch_apply(), or NULL. */
Fixture *saving_new (const char *tree, const char *statements);
Fixture *saving_new_started (const char *tree, const char *statements);

/* Gives a state data to save, in GVariant's text form, or none for NULL. */
void set_data (Fixture *f, const char *name, const char *text);
/* Runs a script, for the root, at the state's next restore_data. */
void on_restore (Fixture *f, const char *name, const char *script);
/* Has its restore_data raise G_IO_ERROR_INVALID_DATA, so many times. */
void refuse_restores (Fixture *f, const char *name, guint n_times);

/* The first clears the trace. The second must succeed, and has no function to build children. */
GBytes *save (Fixture *f, const char *name);
void restore (Fixture *f, const char *name, GBytes *saved);

/* A GameRecreateFunc for a fixture. It writes new(NAME), and builds the tree that the saved data
 * spells, or a plain state if there is no data. */
GameState *recreate (GameState *parent, const char *name, GVariant *data, gpointer fixture);
/* Restores the root with that function. */
void restore_all (Fixture *f, GBytes *saved);

/* A file in this folder. */
GBytes *load_sample (const char *name);

/* Checks that restoring the root fails as the glob @message says, and changes nothing. */
void assert_refused (Fixture *f, GBytes *saved, GameFlowError code, const char *message);
/* Checks that @state saves as these very bytes. */
void assert_saves_as (GameState *state, GBytes *saved);

G_END_DECLS
