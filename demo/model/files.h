/* What the player's files have in common: the high scores and the saved game. */

#pragma once

#include <gio/gio.h>

char *demo_dup_data_path (const char *name);
gboolean demo_make_folder_for (const char *path, GError **error);
char *demo_move_aside (const char *path, GError **error);
