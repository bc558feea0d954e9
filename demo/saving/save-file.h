/* A save on disk: a line that says what it holds and in which version, then the library's bytes. */

#pragma once

#include <gameflow.h>

typedef enum
{
  DEMO_SAVE_GAME, /* a player's game: the game manager */
  DEMO_SAVE_RUN,  /* a run of the autopilot: the whole tree */
} DemoSaveKind;

gboolean demo_save_file_write (const char *path, DemoSaveKind kind, GBytes *saved, GError **error);
GBytes *demo_save_file_read (const char *path, DemoSaveKind kind, GError **error);
