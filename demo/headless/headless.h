/* Runs the game with no window: the autopilot plays, and a tracer tells the story. */

#pragma once

#include <glib.h>

#define DEMO_REAL_TIME (-1)
#define DEMO_ANY_SEED (-1)

typedef struct
{
  gint64 ticks;      /* to play as fast as it can, or DEMO_REAL_TIME for a while on the timer */
  gint64 seed;       /* or DEMO_ANY_SEED */
  char *load, *save; /* the files to go on from and to end in, or NULL */
} DemoRun;

gboolean demo_play_headless (const DemoRun *run, GError **error);
