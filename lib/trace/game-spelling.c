/* A slip leaves a name's beginning or its end as it was. So the names are kept in two orders, one
 * read from each side, and only the neighbours in those are compared, however many there are. */

#include "game-trace-private.h"

#include "chart/game-event-pattern-private.h"
#include "tree/game-children-private.h"
#include "tree/game-transition-private.h"

/* On either side, in each order. */
#define MAX_NEIGHBOURS 8

/* In bytes. A longer name is never suggested. */
#define MAX_LENGTH 128

#define MAX_SLIPS 3

struct _GameSpelling
{
  GameNode *root;

  /* NULL until the first question. From then on edits keep them up to date. */
  GTree *forwards; /* from each name to the number of its uses */
  GTree *backwards;
  gboolean has_handler; /* a state has, or once had, a handle_event */
};

typedef struct
{
  const char *given;
  const char *nearest;
  guint distance;
} Search;

static int
compare_forwards (gconstpointer a, gconstpointer b, gpointer user_data)
{
  int order = g_ascii_strcasecmp (a, b);

  return order ? order : strcmp (a, b);
}

static int
compare_backwards (gconstpointer first, gconstpointer second)
{
  const char *a = first;
  const char *b = second;
  gsize i = strlen (a);
  gsize j = strlen (b);

  for (; i > 0 && j > 0; i--, j--)
    if (g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1]))
      return g_ascii_tolower (a[i - 1]) - g_ascii_tolower (b[j - 1]);

  return i == j ? strcmp (a, b) : (i > j) - (i < j);
}

/* @change is 1 or -1. */
static void
count_transition (GameSpelling *self, const GameTransition *transition, int change)
{
  const char *name;
  int *n_uses;

  if (transition->trigger != GAME_TRIGGER_EVENT)
    return;

  name = game_text_get (&transition->event);
  n_uses = g_tree_lookup (self->forwards, name);
  if (!n_uses)
    {
      char *copy = g_strdup (name);

      n_uses = g_new0 (int, 1);
      g_tree_insert (self->forwards, copy, n_uses);
      g_tree_insert (self->backwards, copy, NULL);
    }

  *n_uses += change;
  if (*n_uses == 0)
    {
      g_tree_remove (self->backwards, name);
      g_tree_remove (self->forwards, name);
    }
}

static void
count_subtree (GameSpelling *self, GameNode *node, int change)
{
  self->has_handler |= game_node_has_hook (node, GAME_HOOK (handle_event));

  GAME_FOR_EACH_TRANSITION (t, node)
    count_transition (self, t, change);
  GAME_FOR_EACH_CHILD (child, node)
    count_subtree (self, child, change);
  if (game_node_get_chart (node))
    count_subtree (self, game_node_get_chart (node), change);
}

static void
forget_names (GameSpelling *self)
{
  g_clear_pointer (&self->backwards, g_tree_unref);
  g_clear_pointer (&self->forwards, g_tree_unref);
}

GameSpelling *
game_spelling_new (GameNode *root)
{
  GameSpelling *self = g_new0 (GameSpelling, 1);

  self->root = root;

  return self;
}

void
game_spelling_free (GameSpelling *self)
{
  forget_names (self);
  g_free (self);
}

void
game_spelling_note_edit (GameSpelling *self, GameEditKind kind, GameNode *node,
                         GameTransition *transition)
{
  if (!self->forwards)
    return;

  if (kind == GAME_EDIT_ADD_STATE || kind == GAME_EDIT_REMOVE_STATE)
    count_subtree (self, node, kind == GAME_EDIT_ADD_STATE ? 1 : -1);
  else if (kind == GAME_EDIT_ADD_TRANSITION || kind == GAME_EDIT_REMOVE_TRANSITION)
    count_transition (self, transition, kind == GAME_EDIT_ADD_TRANSITION ? 1 : -1);
  else if (kind == GAME_EDIT_LOSE_TRACK)
    forget_names (self);
}

static gboolean
is_alike (char a, char b)
{
  return g_ascii_tolower (a) == g_ascii_tolower (b);
}

/* The number of bytes to insert, delete, replace or swap with the next, whatever their case. */
static guint
measure_distance (const char *a, guint a_length, const char *b, guint b_length)
{
  guint rows[3][MAX_LENGTH + 1] = { { 0 } };

  for (guint j = 0; j <= b_length; j++)
    rows[0][j] = j;

  for (guint i = 1; i <= a_length; i++)
    {
      guint *row = rows[i % 3];
      const guint *last = rows[(i + 2) % 3];
      const guint *before_last = rows[(i + 1) % 3];

      row[0] = i;
      for (guint j = 1; j <= b_length; j++)
        {
          guint replaced = last[j - 1] + !is_alike (a[i - 1], b[j - 1]);
          guint shifted = MIN (last[j], row[j - 1]) + 1;

          row[j] = MIN (replaced, shifted);
          if (i > 1 && j > 1 && is_alike (a[i - 1], b[j - 2]) && is_alike (a[i - 2], b[j - 1]))
            row[j] = MIN (row[j], before_last[j - 2] + 1);
        }
    }

  return rows[a_length % 3][b_length];
}

/* Near is one slip in about four letters. */
static void
consider (Search *search, const char *name)
{
  gsize given_length = strlen (search->given);
  gsize length = strlen (name);
  gsize longer = MAX (given_length, length);
  gsize allowed = MIN ((longer + 1) / 4, MAX_SLIPS);
  guint distance;

  if (game_event_is_pattern (name) || longer > MAX_LENGTH ||
      longer - MIN (given_length, length) > allowed)
    return;

  distance = measure_distance (search->given, given_length, name, length);
  if (distance <= allowed && distance < search->distance)
    {
      search->nearest = name;
      search->distance = distance;
    }
}

static void
consider_neighbours (Search *search, GTree *order)
{
  GTreeNode *after = g_tree_lower_bound (order, search->given);
  GTreeNode *before = after ? g_tree_node_previous (after) : g_tree_node_last (order);

  for (guint i = 0; i < MAX_NEIGHBOURS && before; i++, before = g_tree_node_previous (before))
    consider (search, g_tree_node_key (before));
  for (guint i = 0; i < MAX_NEIGHBOURS && after; i++, after = g_tree_node_next (after))
    consider (search, g_tree_node_key (after));
}

static gboolean
is_named (GameSpelling *self, const char *event)
{
  g_auto (GStrv) patterns = NULL;

  if (!self->forwards)
    {
      self->forwards = g_tree_new_full (compare_forwards, NULL, g_free, g_free);
      self->backwards = g_tree_new (compare_backwards);
      count_subtree (self, self->root, 1);
    }

  if (g_tree_lookup (self->forwards, event))
    return TRUE;

  patterns = game_event_list_patterns (event);
  for (char **pattern = patterns; *pattern; pattern++)
    if (g_tree_lookup (self->forwards, *pattern))
      return TRUE;

  return FALSE;
}

gboolean
game_spelling_knows (GameSpelling *self, const char *event)
{
  return is_named (self, event) || self->has_handler;
}

const char *
game_spelling_suggest (GameSpelling *self, const char *given)
{
  Search search = { given, NULL, G_MAXUINT };

  if (is_named (self, given))
    return NULL;

  consider_neighbours (&search, self->forwards);
  consider_neighbours (&search, self->backwards);

  return search.nearest;
}
