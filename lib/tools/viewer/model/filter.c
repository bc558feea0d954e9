#include "filter.h"

#include <string.h>

#define MAX_WORDS 32 /* a bit for each */

typedef char *(*DupText) (gconstpointer thing);

ViewerFilter *
viewer_filter_new (const ViewerRecording *recording, const ViewerState *within, const char *search,
                   ViewerTone least)
{
  ViewerFilter *self = g_new0 (ViewerFilter, 1);
  g_autofree char *folded = g_utf8_casefold (search, -1);

  self->recording = recording;
  self->within = within;
  self->words = g_strsplit (g_strstrip (folded), " ", MAX_WORDS);
  self->least = least;
  self->positions = g_array_new (FALSE, FALSE, sizeof (guint));
  viewer_filter_update (self);

  return self;
}

void
viewer_filter_free (ViewerFilter *self)
{
  g_strfreev (self->words);
  g_array_unref (self->positions);
  g_free (self);
}

/* Steps share their texts, so each is searched once and the answer is kept in @seen. */
static guint
find_words (ViewerFilter *self, GHashTable *seen, gconstpointer thing, DupText dup_text)
{
  g_autofree char *text = NULL;
  g_autofree char *folded = NULL;
  gpointer known = NULL;
  guint found = 0;

  if (!thing || g_hash_table_lookup_extended (seen, thing, NULL, &known))
    return GPOINTER_TO_UINT (known);

  text = dup_text (thing);
  folded = g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
  for (guint i = 0; self->words[i]; i++)
    if (strstr (folded, self->words[i]))
      found |= 1U << i;

  g_hash_table_insert (seen, (gpointer) thing, GUINT_TO_POINTER (found));

  return found;
}

static gboolean
has_all_words (ViewerFilter *self, GHashTable *seen, const ViewerStep *step)
{
  guint found = find_words (self, seen, step->kind, (DupText) g_strdup) |
                find_words (self, seen, step->detail, (DupText) g_strdup) |
                find_words (self, seen, step->state, (DupText) viewer_state_dup_path) |
                find_words (self, seen, step->transition, (DupText) viewer_transition_dup_summary);

  return found == G_MAXUINT32 >> (MAX_WORDS - g_strv_length (self->words));
}

static gboolean
concerns (const ViewerStep *step, const ViewerState *state)
{
  return viewer_state_holds (state, step->state) ||
         (step->transition && viewer_state_holds (state, step->transition->target));
}

void
viewer_filter_update (ViewerFilter *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  while (self->n_sifted < self->recording->steps->len)
    {
      guint position = ++self->n_sifted;
      const ViewerStep *step = viewer_recording_get_step (self->recording, position);

      if (step->tone >= self->least && (!self->within || concerns (step, self->within)) &&
          (!self->words[0] || has_all_words (self, seen, step)))
        g_array_append_val (self->positions, position);
    }
}

guint
viewer_filter_count (const ViewerFilter *self, guint position)
{
  guint low = 0;
  guint high = self->positions->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (viewer_filter_get_position (self, middle) <= position)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}
