/* Orders for sorting and searching arrays. Each gets pointers to two items. */

#pragma once

#include <glib.h>
#include <string.h>

static inline int
game_compare_uints (gconstpointer first, gconstpointer second)
{
  guint a = *(const guint *) first;
  guint b = *(const guint *) second;

  return (a > b) - (a < b);
}

static inline int
game_compare_strings (gconstpointer first, gconstpointer second)
{
  return strcmp (*(const char *const *) first, *(const char *const *) second);
}
