/* Telling which of a state's timeouts is which of those that it was saved with. */

#include "game-save-private.h"

typedef struct
{
  guintptr target;
  double length;
  gboolean is_live;
  int index;
} Entry;

static int
compare_keys (const Entry *a, const Entry *b)
{
  if (a->target != b->target)
    return a->target < b->target ? -1 : 1;

  return (a->length > b->length) - (a->length < b->length);
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;

  if (a->is_live != b->is_live)
    return a->is_live - b->is_live;

  return compare_keys (a, b) != 0 ? compare_keys (a, b) : a->index - b->index;
}

/* Pairs, in order, those that have no partner yet and are alike in the given ways. */
void
game_pair_timeouts_by (GameTimeoutKey *saved, guint n_saved, GameTimeoutKey *live, guint n_live,
                       gboolean by_target, gboolean by_length)
{
  g_autofree Entry *entries = g_new (Entry, n_saved + n_live + 1);
  guint n_entries = 0;
  guint first_live = 0;

  for (guint i = 0; i < n_saved + n_live; i++)
    {
      const GameTimeoutKey *key = i < n_saved ? &saved[i] : &live[i - n_saved];

      if (key->partner >= 0)
        continue;

      entries[n_entries++] =
          (Entry){ by_target ? (guintptr) key->target : 0, by_length ? key->length : 0,
                   i >= n_saved, (int) (i < n_saved ? i : i - n_saved) };
      first_live += i < n_saved;
    }

  qsort (entries, n_entries, sizeof *entries, compare_entries);

  for (guint i = 0, j = first_live; i < first_live && j < n_entries;)
    {
      int order = compare_keys (&entries[i], &entries[j]);

      if (order == 0)
        {
          saved[entries[i].index].partner = entries[j].index;
          live[entries[j].index].partner = entries[i].index;
        }
      i += order <= 0;
      j += order >= 0;
    }
}

/* By their targets and lengths, and then by their targets alone. */
void
game_pair_timeouts (GameTimeoutKey *saved, guint n_saved, GameTimeoutKey *live, guint n_live)
{
  guint n_same = 0;

  while (n_same < MIN (n_saved, n_live) && saved[n_same].target == live[n_same].target &&
         saved[n_same].length == live[n_same].length)
    n_same++;

  for (guint i = 0; i < n_saved; i++)
    saved[i].partner = i < n_same ? (int) i : -1;
  for (guint i = 0; i < n_live; i++)
    live[i].partner = i < n_same ? (int) i : -1;
  if (n_same == MIN (n_saved, n_live))
    return;

  game_pair_timeouts_by (saved, n_saved, live, n_live, TRUE, TRUE);
  game_pair_timeouts_by (saved, n_saved, live, n_live, TRUE, FALSE);
}
