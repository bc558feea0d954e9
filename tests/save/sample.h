/* The tree of the samples, which hold every kind of record. It must go on fitting those files. */

#pragma once

#include <gameflow.h>

G_BEGIN_DECLS

/* Stopped, and as a program would build it. The engine is manual. */
GameState *sample_new (gboolean tickless);
/* Starts it, and brings it to the moment of the sample. */
void sample_play (GameState *root);
/* What the samples of format 2 have besides: the first follows sample_new(), and the second
 * sample_play(). */
void sample_extend (GameState *root);
void sample_play_on (GameState *root);
GameState *sample_recreate (GameState *parent, const char *name, GVariant *data, gpointer unused);

/* Restores any bytes as the body of a save of either format, and runs the tree if they are accepted. Returns whether
 * they were. It aborts unless the tree then saves, or else is as it was. */
gboolean sample_try_body (const guint8 *body, gsize size);

G_END_DECLS
