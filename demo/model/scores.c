#include "scores.h"

#include <string.h>

#include "files.h"
#include "text.h"

#define HEADER "[High Scores]"
#define VERSION 1

/* The file is read line by line, since GKeyFile refuses all of it for one bad line, and lets a key
 * that is repeated replace the first. */

typedef enum
{
  POINTS,
  LEVELS,
  DATE,
  N_KEYS,
} Key;

static const char *const keys[] = { "Points", "Levels", "Date" };

/* The lines of one score. */
typedef struct
{
  const char *heading; /* or NULL, if it has lost that */
  guint line;
  const char *values[N_KEYS];
} Entry;

typedef struct
{
  GArray *table;
  GPtrArray *faults;
  Entry entry;
  gboolean is_in_header;
  gboolean has_header;
  int version;
} Reader;

static gboolean
read_number (const char *text, int *number)
{
  gint64 value = 0;
  gboolean is_good = g_ascii_string_to_signed (text, 10, 0, G_MAXINT, &value, NULL);

  *number = (int) value;
  return is_good;
}

static gboolean
read_date (const char *text, GDate *date)
{
  g_autofree char *noon = g_strconcat (text, "T12:00:00Z", NULL);
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (noon, NULL);

  if (time != NULL)
    g_date_set_dmy (date, g_date_time_get_day_of_month (time), g_date_time_get_month (time),
                    g_date_time_get_year (time));
  return time != NULL;
}

/* Returns what is wrong with it, or NULL. */
static char *
read_score (const Entry *entry, DemoScore *score)
{
  int *numbers[] = { &score->points, &score->levels };

  for (Key key = 0; key < N_KEYS; key++)
    {
      const char *value = entry->values[key];

      if (value == NULL)
        return g_strdup_printf ("it has no %s", keys[key]);
      if (key == DATE ? !read_date (value, &score->date) : !read_number (value, numbers[key]))
        return g_strdup_printf ("%s is “%s”, and not %s", keys[key], value,
                                key == DATE ? "a date like 2026-12-31" : "a number like 1200");
    }

  return NULL;
}

static void
end_entry (Reader *self)
{
  Entry entry = self->entry;
  DemoScore score = { 0 };
  g_autofree char *fault = NULL;

  self->entry = (Entry){ NULL };
  if (entry.line == 0)
    return;

  fault = read_score (&entry, &score);
  if (fault == NULL)
    g_array_append_val (self->table, score);

  if (fault != NULL)
    g_ptr_array_add (self->faults,
                     g_strdup_printf ("%u: %s is left out: %s", entry.line,
                                      entry.heading ? entry.heading : "a score", fault));
  else if (entry.heading == NULL)
    g_ptr_array_add (self->faults,
                     g_strdup_printf ("%u: the score of %d has no heading, such as [Score 1]",
                                      entry.line, score.points));
}

static void
read_key (Reader *self, guint line, const char *name, const char *value)
{
  if (self->is_in_header && g_ascii_strcasecmp (name, "Version") == 0 &&
      !read_number (value, &self->version))
    g_ptr_array_add (self->faults, g_strdup_printf ("%u: “%s” is not a version", line, value));

  for (Key key = 0; key < N_KEYS; key++)
    if (g_ascii_strcasecmp (name, keys[key]) == 0)
      {
        if (self->entry.values[key] != NULL)
          end_entry (self);
        if (self->entry.line == 0)
          self->entry.line = line;
        self->entry.values[key] = value;
      }
}

/* @text must last until its entry has ended. */
static void
read_line (Reader *self, guint line, char *text)
{
  gboolean is_heading = *g_strstrip (text) == '[' && strchr (text, ']') != NULL;
  char *value;

  /* A comment may end any line. */
  text[is_heading ? strcspn (text, "]") + 1 : strcspn (text, "#;")] = '\0';
  value = strchr (text, '=');

  if (is_heading)
    {
      end_entry (self);
      self->is_in_header = g_ascii_strcasecmp (text, HEADER) == 0;
      self->has_header |= self->is_in_header;
      if (!self->is_in_header)
        self->entry = (Entry){ text, line };
    }
  else if (value != NULL)
    {
      *value++ = '\0';
      read_key (self, line, g_strchomp (text), g_strstrip (value));
    }
  else if (*text != '\0')
    {
      g_ptr_array_add (self->faults,
                       g_strdup_printf ("%u: “%s” is neither a heading nor a key", line, text));
    }
}

static int
best_first (gconstpointer a, gconstpointer b)
{
  return ((const DemoScore *) b)->points - ((const DemoScore *) a)->points;
}

/* Fails only for a file that is not this game's to add to. */
static gboolean
parse (const char *text, GArray *table, GPtrArray *faults, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  Reader reader = { table, faults };

  for (guint i = 0; lines[i] != NULL; i++)
    read_line (&reader, i + 1, lines[i]);
  end_entry (&reader);
  g_array_sort (table, best_first);

  if (reader.version > VERSION)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 "It has version %d, and this game reads version %d", reader.version, VERSION);
  else if (!reader.has_header && table->len == 0 && faults->len > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "It holds no scores. Line %s",
                 (char *) faults->pdata[0]);
  else
    return TRUE;

  return FALSE;
}

static void
warn_of_faults (DemoScores *self, GPtrArray *faults)
{
  for (guint i = 0; i < faults->len; i++)
    g_warning ("%s:%s", self->path, (char *) faults->pdata[i]);
  if (faults->len > 0)
    self->notice = "Some lines of the score file are wrong. They stay in it.";
}

/* Changes nothing if it fails. */
static gboolean
load (DemoScores *self, GError **error)
{
  g_autoptr (GArray) table = g_array_new (FALSE, FALSE, sizeof (DemoScore));
  g_autoptr (GPtrArray) faults = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *bytes = NULL;
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_get_contents (self->path, &bytes, &length, error))
    return FALSE;
  text = demo_text_decode (bytes, length, error);
  if (text == NULL || !parse (text, table, faults, error))
    return FALSE;

  if (!g_str_equal (text, self->text->str))
    warn_of_faults (self, faults);
  g_string_assign (self->text, text);
  g_array_unref (self->table);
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

  /* This writes a new file and renames it, so a crash leaves the old one whole. */
  if (demo_make_folder_for (self->path, &error) &&
      g_file_set_contents (self->path, self->text->str, -1, &error))
    return;

  g_warning ("Cannot save %s: %s", self->path, error->message);
  stop_saving (self);
}

/* Higher than any that is in use. */
static guint64
find_free_number (const char *text)
{
  guint64 number = 0;

  while ((text = strstr (text, "[Score ")) != NULL)
    {
      guint64 used = g_ascii_strtoull (text += strlen ("[Score "), NULL, 10);

      number = MAX (number, used);
    }

  return number + 1;
}

static void
append (GString *text, const DemoScore *score)
{
  char date[16];

  if (text->len == 0)
    g_string_printf (text, HEADER "\nVersion=%d\n", VERSION);

  g_date_strftime (date, sizeof date, "%Y-%m-%d", &score->date);
  g_string_append_printf (text, "\n[Score %" G_GUINT64_FORMAT "]\nPoints=%d\nLevels=%d\nDate=%s\n",
                          find_free_number (text->str), score->points, score->levels, date);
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
  self->text = g_string_new (NULL);
  self->table = g_array_new (FALSE, FALSE, sizeof (DemoScore));
  load_or_move_aside (self);
  return self;
}

void
demo_scores_free (DemoScores *self)
{
  g_free (self->path);
  g_string_free (self->text, TRUE);
  g_array_unref (self->table);
  g_free (self);
}

/* Returns the score's index in the table, or -1 if it is too low. */
int
demo_scores_add (DemoScores *self, int points, int levels)
{
  DemoScore score = { points, levels };
  guint rank = 0;

  /* A second game, or a person, may have changed the file since it was opened. */
  load_or_move_aside (self);

  while (rank < self->table->len && g_array_index (self->table, DemoScore, rank).points >= points)
    rank++;
  if (points <= 0 || rank >= DEMO_MAX_SCORES)
    return -1;

  g_date_set_time_t (&score.date, time (NULL));
  g_array_insert_val (self->table, rank, score);
  append (self->text, &score);

  if (self->path != NULL)
    save (self);
  return (int) rank;
}
