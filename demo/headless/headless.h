/* Runs the game with no window: the autopilot plays, and a tracer tells the story. */

#pragma once

#include <glib.h>

#define DEMO_REAL_TIME (-1)

void demo_play_headless (guint32 seed, gint64 ticks);
