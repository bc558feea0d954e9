#include "support.h"

#include <glib/gstdio.h>

static char *folder;

static void
remove_folder (void)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_remove (path);
    }

  g_rmdir (folder);
}

const char *
scratch_folder (void)
{
  if (!folder)
    {
      folder = g_dir_make_tmp ("gameflow-test-XXXXXX", NULL);
      atexit (remove_folder);
    }

  return folder;
}

GFile *
scratch_file (const char *name, const char *contents)
{
  GFile *file = g_file_new_build_filename (scratch_folder (), name, NULL);

  if (contents)
    overwrite (file, contents, strlen (contents));

  return file;
}

void
overwrite (GFile *file, const char *contents, gsize size)
{
  FILE *stream = fopen (g_file_peek_path (file), "we");

  g_assert_cmpuint (fwrite (contents, 1, size, stream), ==, size);
  g_assert_no_errno (fclose (stream));
}

void
append_to (GFile *file, const char *text)
{
  g_autoptr (GFileOutputStream) stream = g_file_append_to (file, G_FILE_CREATE_NONE, NULL, NULL);

  g_assert_true (g_output_stream_printf (G_OUTPUT_STREAM (stream), NULL, NULL, NULL, "%s", text));
}

char *
dup_contents (GFile *file)
{
  char *contents;

  g_assert_true (g_file_load_contents (file, NULL, &contents, NULL, NULL, NULL));
  return contents;
}

GFile *
sample_file (void)
{
  return g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "viewer/data/v1.gameflow", NULL));
}

GFile *
present_sample_file (void)
{
  return g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "viewer/data/v2.gameflow", NULL));
}

ViewerReader *
read_file (GFile *file)
{
  g_autoptr (GError) error = NULL;
  ViewerReader *reader = viewer_reader_new (file, &error);

  g_assert_no_error (error);
  viewer_reader_read (reader, G_MAXINT64, &error);
  g_assert_no_error (error);

  return reader;
}

ViewerState *
find_state (const ViewerRecording *recording, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path + 1, "/", -1);
  ViewerState *state = recording->forest.first_child;

  for (char **name = names; *name; name++)
    for (state = state->first_child; !g_str_equal (state->name, *name);)
      state = state->next_sibling;

  return state;
}

guint
find_step (const ViewerRecording *recording, const char *kind, const char *path)
{
  ViewerState *state = find_state (recording, path);

  for (guint position = 1; position <= recording->steps->len; position++)
    {
      const ViewerStep *step = viewer_recording_get_step (recording, position);

      if (step->state == state && g_str_equal (step->kind, kind))
        return position;
    }

  g_error ("there is no step “%s %s”", kind, path);
}

char *
describe_state (const ViewerState *state, guint position)
{
  ViewerStatus status = viewer_state_get_status (state, position);
  GString *text = g_string_new (status & VIEWER_SUSPENDED ? "~"
                                : status & VIEWER_ACTIVE  ? "+"
                                                          : "");
  guint n_children = 0;

  g_string_append_printf (text, "%s%s", state->name, status & VIEWER_COMPLETE ? "!" : "");

  VIEWER_FOR_EACH_CHILD (child, state)
    if (viewer_state_is_present (child, position))
      {
        g_autofree char *inner = describe_state (child, position);

        g_string_append_printf (text, "%s%s", n_children++ ? ", " : "{", inner);
      }

  return g_string_free (g_string_append (text, n_children ? "}" : ""), FALSE);
}
