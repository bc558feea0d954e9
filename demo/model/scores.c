#include "scores.h"

#include <string.h>

#include "files.h"
#include "text.h"

#define HEADER "High Scores"
#define VERSION 1

/* GKeyFile has no comments at the end of a line, but people write them. */
static char *
read_value (GKeyFile *file, const char *group, const char *key, GError **error)
{
  char *text = g_key_file_get_value (file, group, key, error);

  if (text == NULL)
    return NULL;
  text[strcspn (text, "#;")] = '\0';
  return g_strstrip (text);
}

static gboolean
read_number (GKeyFile *file, const char *group, const char *key, int least, int *number,
             GError **error)
{
  g_autofree char *text = read_value (file, group, key, error);
  gint64 value;

  if (text == NULL)
    return FALSE;
  if (!g_ascii_string_to_signed (text, 10, least, G_MAXINT, &value, error))
    {
      g_prefix_error (error, "%s in [%s]: ", key, group);
      return FALSE;
    }

  *number = (int) value;
  return TRUE;
}

static gboolean
read_date (GKeyFile *file, const char *group, GDate *date, GError **error)
{
  g_autofree char *text = read_value (file, group, "Date", error);
  g_autofree char *noon = NULL;
  g_autoptr (GDateTime) time = NULL;

  if (text == NULL)
    return FALSE;

  noon = g_strconcat (text, "T12:00:00Z", NULL);
  time = g_date_time_new_from_iso8601 (noon, NULL);
  if (time == NULL)
    {
      g_set_error (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
                   "Date in [%s]: “%s” is not a date like 2026-12-31", group, text);
      return FALSE;
    }

  g_date_set_dmy (date, g_date_time_get_day_of_month (time), g_date_time_get_month (time),
                  g_date_time_get_year (time));
  return TRUE;
}

/* GKeyFile merges groups of the same name, which would lose a score that was copied by hand. */
static gboolean
check_groups_differ (const char *text, gsize n_groups, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  gsize n_headings = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    n_headings += *g_strchug (lines[i]) == '[';

  if (n_headings != n_groups)
    g_set_error (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_PARSE, "Two groups have the same name");
  return n_headings == n_groups;
}

static int
best_first (gconstpointer a, gconstpointer b)
{
  return ((const DemoScore *) b)->points - ((const DemoScore *) a)->points;
}

static gboolean
parse (GKeyFile *file, const char *text, GArray *table, GError **error)
{
  g_auto (GStrv) groups = NULL;
  gsize n_groups;
  int version;

  if (!g_key_file_load_from_data (file, text, strlen (text),
                                  G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, error))
    return FALSE;

  groups = g_key_file_get_groups (file, &n_groups);
  if (n_groups == 0)
    return TRUE;
  if (!check_groups_differ (text, n_groups, error) ||
      !read_number (file, HEADER, "Version", 1, &version, error))
    return FALSE;
  if (version > VERSION)
    {
      g_set_error (error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
                   "It has version %d, and this game reads version %d", version, VERSION);
      return FALSE;
    }

  for (gsize i = 0; i < n_groups; i++)
    {
      DemoScore score = { 0 };

      if (g_str_equal (groups[i], HEADER))
        continue;
      if (!read_number (file, groups[i], "Points", 0, &score.points, error) ||
          !read_number (file, groups[i], "Levels", 0, &score.levels, error) ||
          !read_date (file, groups[i], &score.date, error))
        return FALSE;
      g_array_append_val (table, score);
    }

  g_array_sort (table, best_first);
  return TRUE;
}

/* Changes nothing unless the whole file is good. */
static gboolean
load (DemoScores *self, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GArray) table = g_array_new (FALSE, FALSE, sizeof (DemoScore));
  g_autofree char *bytes = NULL;
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_get_contents (self->path, &bytes, &length, error))
    return FALSE;
  text = demo_text_decode (bytes, length, error);
  if (text == NULL || !parse (file, text, table, error))
    return FALSE;

  g_key_file_unref (self->file);
  g_array_unref (self->table);
  self->file = g_steal_pointer (&file);
  self->table = g_steal_pointer (&table);
  return TRUE;
}

static void
stop_saving (DemoScores *self)
{
  self->notice = "Scores cannot be saved, and last only until you quit.";
  g_clear_pointer (&self->path, g_free);
}

static void
load_or_move_aside (DemoScores *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) move_error = NULL;
  g_autofree char *aside = NULL;

  if (self->path == NULL || !g_file_test (self->path, G_FILE_TEST_EXISTS) || load (self, &error))
    return;

  aside = demo_move_aside (self->path, &move_error);
  if (aside != NULL)
    {
      g_warning ("Cannot read %s: %s. It is kept as %s", self->path, error->message, aside);
      self->notice = "The old score file could not be read, and was kept aside.";
    }
  else
    {
      g_warning ("Cannot read %s: %s. It stays as it is, and no scores will be saved: %s",
                 self->path, error->message, move_error->message);
      stop_saving (self);
    }
}

static void
save (DemoScores *self)
{
  g_autoptr (GError) error = NULL;

  /* GKeyFile writes a new file and renames it, so a crash leaves the old one whole. */
  if (demo_make_folder_for (self->path, &error) &&
      g_key_file_save_to_file (self->file, self->path, &error))
    return;

  g_warning ("Cannot save %s: %s", self->path, error->message);
  stop_saving (self);
}

static char *
dup_free_group (GKeyFile *file)
{
  for (guint n = 1;; n++)
    {
      g_autofree char *group = g_strdup_printf ("Score %u", n);

      if (!g_key_file_has_group (file, group))
        return g_steal_pointer (&group);
    }
}

char *
demo_scores_dup_default_path (void)
{
  return demo_dup_data_path ("high-scores.ini");
}

/* Never fails: trouble with the file costs a warning. A NULL path gives a table with no file. */
DemoScores *
demo_scores_open (const char *path)
{
  DemoScores *self = g_new0 (DemoScores, 1);

  self->path = g_strdup (path);
  self->file = g_key_file_new ();
  self->table = g_array_new (FALSE, FALSE, sizeof (DemoScore));
  load_or_move_aside (self);
  return self;
}

void
demo_scores_free (DemoScores *self)
{
  g_free (self->path);
  g_key_file_unref (self->file);
  g_array_unref (self->table);
  g_free (self);
}

/* Returns the score's index in the table, or -1 if it is too low. */
int
demo_scores_add (DemoScores *self, int points, int levels)
{
  DemoScore score = { points, levels };
  g_autofree char *group = NULL;
  char date[16];
  guint rank = 0;

  /* A second game, or a person, may have changed the file since it was opened. */
  load_or_move_aside (self);

  while (rank < self->table->len && g_array_index (self->table, DemoScore, rank).points >= points)
    rank++;
  if (points <= 0 || rank >= DEMO_MAX_SCORES)
    return -1;

  group = dup_free_group (self->file);
  g_date_set_time_t (&score.date, time (NULL));
  g_date_strftime (date, sizeof date, "%Y-%m-%d", &score.date);
  g_array_insert_val (self->table, rank, score);

  g_key_file_set_integer (self->file, HEADER, "Version", VERSION);
  g_key_file_set_integer (self->file, group, "Points", points);
  g_key_file_set_integer (self->file, group, "Levels", levels);
  g_key_file_set_value (self->file, group, "Date", date);

  if (self->path != NULL)
    save (self);
  return (int) rank;
}
