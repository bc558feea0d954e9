/* What decides whether a running state would take an event, and so when that may change. */

#pragma once

#include "tree/game-transition-private.h"

typedef struct
{
  gboolean has_hook;  /* a state that would be offered it has a handle_event */
  gboolean is_fickle; /* the answer may change with no step or edit of such a state */
} GameOutlook;

typedef void (*GameWatchingFunc) (GameNode *source);

GameOutlook game_outlook_take (GameNode *receiver, const char *event, gboolean skips_guards,
                               GameWatchingFunc on_watching);
gboolean game_outlook_depends_on (GameNode *node, const char *event);
gboolean game_outlook_is_named (GameNode *receiver, const char *event);
