/* Runs the game in a GTK window. */

#pragma once

#include <glib.h>

gboolean demo_play_in_window (void);
