/* Which events a transition names. An event's own name holds no "*", so a name with one is a
 * pattern: "key.*" matches "key" and all that begin "key.", and "*" matches any but "cancel". */

#pragma once

#include <glib.h>
#include <string.h>

#define GAME_CANCEL_EVENT "cancel"

static inline gboolean
game_event_is_pattern (const char *name)
{
  return strchr (name, '*') != NULL;
}

/* An event that @name matches. For a pattern, it is one that a transition is unlikely to name. */
static inline char *
game_event_dup_example (const char *name)
{
  return game_event_is_pattern (name) ? g_strdup_printf ("%.*sother", (int) strlen (name) - 1, name)
                                      : g_strdup (name);
}

/* Whether a transition may name it: an event, or a pattern. */
static inline gboolean
game_event_pattern_is_valid (const char *pattern)
{
  const char *star = strchr (pattern, '*');

  if (star && (star[1] || (star > pattern && (star - pattern < 2 || star[-1] != '.'))))
    return FALSE;

  return *pattern && g_utf8_validate (pattern, -1, NULL);
}

/* @pattern must be valid. @event may be a pattern too, and then matches if all of its events do. */
static inline gboolean
game_event_matches (const char *pattern, const char *event)
{
  gsize n = 0;

  while (pattern[n] == event[n] && pattern[n])
    n++;

  if (pattern[n] == '*')
    return n > 0 || strcmp (event, GAME_CANCEL_EVENT) != 0;

  return !event[n] && (!pattern[n] || (pattern[n] == '.' && pattern[n + 1] == '*'));
}
