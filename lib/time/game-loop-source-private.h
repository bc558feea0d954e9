/* The source through which a main loop gives a tree its time. */

#pragma once

#include <glib.h>

typedef struct _GameLoopSource GameLoopSource;

typedef struct
{
  gint64 (*get_wake_time) (gpointer data); /* on the monotonic clock; -1 for never */
  gboolean (*is_urgent) (gpointer data);   /* the work does not wait for a rest */
  void (*work) (gpointer data);            /* may be called again from a main loop that it runs */
} GameLoopSourceFuncs;

gint64 game_find_wake_time (gint64 from, double wait);

GameLoopSource *game_loop_source_new (const char *name, GMainContext *context, GThread *thread,
                                      const GameLoopSourceFuncs *funcs, gpointer data);
void game_loop_source_free (GameLoopSource *self);
void game_loop_source_wake_loop (GameLoopSource *self);
