/* Programmers' mistakes. Each check returns FALSE after one critical. */

#pragma once

#include "game-node-private.h"

void game_report (GameNode *node, const char *verb, const char *format, ...) G_GNUC_PRINTF (3, 4);
void game_report_unknown (GameNode *node, const char *verb, const char *path, GameNode *stuck);
void game_report_unknown_signal (GameNode *node, const char *verb, const char *signal, GType type);

gboolean game_check_name (GameNode *node, const char *verb, const char *name);
gboolean game_check_event (GameNode *node, const char *verb, const char *event);
gboolean game_check_time (GameNode *node, const char *verb, double seconds);
gboolean game_check_root (GameNode *node, const char *verb);
gboolean game_check_started (GameNode *node, const char *verb);
