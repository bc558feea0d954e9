/* The words that diagrams, problems and traces share. Those of our own are ASCII. */

#pragma once

#include "chart/game-description-private.h"

typedef struct
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} GameNumber;

/* With a point, in any locale. */
GameNumber game_number_format (double value);

/* Valid UTF-8, with C's escapes for control characters and stray bytes. */
char *game_dup_printable (const char *text, gboolean keep_newlines);

const char *game_enum_get_nick (GType type, int value);

/* The patterns that match @event, the narrowest first: "key.up.*", "key.*" and "*". */
GStrv game_event_list_patterns (const char *event);

/* The label or else the trigger, and the names that it has: "code [is_right] / buzz". */
char *game_transition_info_dup_caption (const GameTransitionInfo *self);

/* Whether it has a guard that its caption does not tell of. */
gboolean game_transition_info_hides_guard (const GameTransitionInfo *self);

/* "spotted -> /guard/alarmed", "escape -> /menu (push)", "back (pop)", or the caption alone. */
char *game_transition_info_dup_summary (const GameTransitionInfo *self);
/* The same for a record that is linked to no states. @path may be NULL. */
char *game_transition_info_dup_summary_to (const GameTransitionInfo *self, const char *path);
