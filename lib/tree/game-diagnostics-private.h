/* Programmers' mistakes. Each check returns FALSE after one critical. */

#pragma once

#include "game-tree-private.h"

void game_report (GameNode *node, const char *verb, const char *format, ...) G_GNUC_PRINTF (3, 4);
void game_report_unknown (GameNode *node, const char *verb, const char *path, GameNode *stuck);
void game_report_unknown_signal (GameNode *node, const char *verb, const char *signal, GType type);

GAME_COLD void game_report_time (GameNode *node, const char *verb, double seconds);
GAME_COLD void game_report_not_root (GameNode *node, const char *verb);
GAME_COLD void game_report_not_started (GameNode *node, const char *verb);
GAME_COLD void game_report_in_chart (GameNode *node, const char *verb);
GAME_COLD void game_report_in_callback (GameNode *node, const char *verb);

gboolean game_node_outlives_dispose (GameNode *self);

gboolean game_is_state_name (const char *name);
gboolean game_is_event_name (const char *event);

gboolean game_check_name (GameNode *node, const char *verb, const char *name);
gboolean game_check_event_pattern (GameNode *node, const char *verb, const char *pattern);
gboolean game_check_event_fully (GameNode *node, const char *verb, const char *event);

/* Settles a good ASCII name without a call. */
static inline gboolean
game_check_event (GameNode *node, const char *verb, const char *event)
{
  const char *c = event;

  while ((signed char) *c > 0 && *c != '*')
    c++;

  return GAME_LIKELY (*c == '\0' && c > event) || game_check_event_fully (node, verb, event);
}

static inline gboolean
game_is_time (double seconds)
{
  return seconds >= 0 && seconds <= DBL_MAX;
}

static inline gboolean
game_check_time (GameNode *node, const char *verb, double seconds)
{
  if (game_is_time (seconds))
    return TRUE;

  game_report_time (node, verb, seconds);
  return FALSE;
}

static inline gboolean
game_check_root (GameNode *node, const char *verb)
{
  if (!node->parent)
    return TRUE;

  game_report_not_root (node, verb);
  return FALSE;
}

static inline gboolean
game_check_started (GameNode *node, const char *verb)
{
  if (game_node_is (game_node_get_root (node), GAME_NODE_WAS_ACTIVE))
    return TRUE;

  game_report_not_started (node, verb);
  return FALSE;
}

/* For an edit, a request or a timer. */
static inline gboolean
game_check_outside_chart (GameNode *node, const char *verb)
{
  if (GAME_LIKELY (!game_node_is_in_chart (node)))
    return TRUE;

  game_report_in_chart (node, verb);
  return FALSE;
}

static inline gboolean
game_check_idle (GameNode *node, const char *verb)
{
  if (!game_node_is_busy (node))
    return TRUE;

  game_report_in_callback (node, verb);
  return FALSE;
}
