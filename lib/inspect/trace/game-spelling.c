#include "game-trace-private.h"

#include "core/game-children-private.h"
#include "core/game-transition-private.h"

/* Bounds the work for one pair of names. */
#define MAX_COMPARED 128

typedef struct
{
  const char *event;
  GHashTable *seen;
  GPtrArray *names; /* each once, in the order of the tree */
} Search;

/* The number of bytes to insert, delete or replace, whatever their case. */
static guint
measure_distance (const char *a, const char *b)
{
  guint length = MIN (strlen (b), MAX_COMPARED);
  guint row[MAX_COMPARED + 1];

  for (guint j = 0; j <= length; j++)
    row[j] = j;

  for (guint i = 0; a[i] && i < MAX_COMPARED; i++)
    {
      guint diagonal = row[0]++;

      for (guint j = 1; j <= length; j++)
        {
          guint replaced = diagonal + (g_ascii_tolower (a[i]) != g_ascii_tolower (b[j - 1]));
          guint shifted = MIN (row[j], row[j - 1]) + 1;

          diagonal = row[j];
          row[j] = MIN (replaced, shifted);
        }
    }

  return row[length];
}

/* Returns FALSE as soon as it meets the event itself. */
static gboolean
collect (Search *search, GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_EVENT)
      {
        char *name = (char *) game_text_get (&t->event);

        if (g_str_equal (name, search->event))
          return FALSE;
        if (g_hash_table_add (search->seen, name))
          g_ptr_array_add (search->names, name);
      }

  GAME_FOR_EACH_CHILD (child, node)
    if (!collect (search, child))
      return FALSE;

  return TRUE;
}

const char *
game_suggest_event (GameNode *root, const char *event)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const char *nearest = NULL;
  guint least = G_MAXUINT;

  if (!collect (&(Search){ event, seen, names }, root))
    return NULL;

  for (guint i = 0; i < names->len; i++)
    {
      guint distance = measure_distance (event, names->pdata[i]);

      if (distance < least)
        {
          least = distance;
          nearest = names->pdata[i];
        }
    }

  return nearest;
}
