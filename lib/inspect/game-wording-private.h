/* The words that diagrams, problems and traces share. Those of our own are ASCII. */

#pragma once

#include "core/game-transition-private.h"

char *game_dup_printable (const char *text, gboolean keep_newlines);
const char *game_enum_get_nick (GType type, int value);
char *game_transition_dup_caption (const GameTransition *self);
char *game_transition_dup_summary (const GameTransition *self);
