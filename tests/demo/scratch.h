/* G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks in GLib 2.74. */

#pragma once

#include <glib.h>

/* A new folder, which is removed with all that is in it when the test ends. */
const char *make_scratch_folder (void);
