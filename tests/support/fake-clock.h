#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Linking this in stops the monotonic clock of the whole program. It moves only when a test says
 * so, or when a context given to fake_clock_drive() would have slept. */

/* g_test_run(), with the default context driven. Skips all if the clock cannot be replaced. */
int fake_clock_run_tests (void);
void fake_clock_drive (GMainContext *context);
/* Time passes while @context is iterated, or while nothing is. */
void fake_clock_wait (GMainContext *context, guint milliseconds);
void fake_clock_spend (double seconds);
guint fake_clock_count_polls (void);

G_END_DECLS
