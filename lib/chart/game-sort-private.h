/* The sorts of state. A subclass has the sort of the library's class that it derives from. */

#pragma once

#include <glib.h>

/* Leaves come first and machines last, so that each question below is one comparison. */
typedef enum
{
  GAME_SORT_PLAIN,
  GAME_SORT_CALLBACK, /* a plain state that is made of functions */
  GAME_SORT_DELAY,
  GAME_SORT_ASYNC,

  GAME_SORT_CROWD, /* has no children, but is the parent of its chart */
  GAME_SORT_GROUP,

  GAME_SORT_MACHINE,
  GAME_SORT_RETRY,
  GAME_SORT_SEQUENCE,
  GAME_SORT_ENGINE, /* a sequence with a clock of its own, which can only be a root */
  GAME_N_SORTS,
} GameSort;

static inline gboolean
game_sort_is_leaf (GameSort self)
{
  return self < GAME_SORT_CROWD;
}

/* Whether all that is in it runs at once. */
static inline gboolean
game_sort_is_parallel (GameSort self)
{
  return self == GAME_SORT_CROWD || self == GAME_SORT_GROUP;
}

static inline gboolean
game_sort_is_machine (GameSort self)
{
  return self >= GAME_SORT_MACHINE;
}

static inline gboolean
game_sort_is_sequence (GameSort self)
{
  return self >= GAME_SORT_SEQUENCE;
}
