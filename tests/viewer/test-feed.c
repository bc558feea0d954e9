#include <sys/stat.h>

#include "support.h"

#define STARTED OPENING "('define-state', 1, 0, 'a', 'leaf', 'GameState', '', [])\n('start', 1)\n"

static void
count_renewals (gboolean is_new, gpointer count)
{
  if (count)
    *(guint *) count += is_new;
}

static guint
count_steps (ViewerFeed *feed)
{
  return feed->reader->recording->steps->len;
}

static gboolean
has_notice (ViewerFeed *feed, const char *pattern)
{
  g_autofree char *notice = viewer_feed_dup_notice (feed);

  return g_pattern_match_simple (pattern, notice ? notice : "");
}

static void
test_it_follows_a_file_and_a_new_run (void)
{
  g_autoptr (GFile) file = scratch_file ("r", STARTED "('ent");
  g_autoptr (ViewerFeed) feed = viewer_feed_new_for_file (file, NULL);
  guint n_renewals = 0;

  viewer_feed_start (feed, count_renewals, &n_renewals);
  await (has_notice (feed, "The recording was cut short in line 4"));
  g_assert_cmpuint (count_steps (feed), ==, 1);

  append_to (file, "er', 1)\n");
  await (count_steps (feed) == 2);
  g_assert_true (has_notice (feed, ""));

  append_to (file, "nonsense\n('exit', 1)\n");
  await (has_notice (feed, "Line 5: this is no record"));
  g_assert_cmpuint (count_steps (feed), ==, 2);

  g_object_unref (scratch_file ("r", STARTED));
  await (count_steps (feed) == 1);
  g_assert_cmpuint (n_renewals, ==, 1);
  g_assert_true (has_notice (feed, ""));
}

static void
test_a_cancelled_load_keeps_what_it_has (void)
{
  g_autoptr (GString) contents = g_string_new (STARTED);
  g_autoptr (GFile) file = NULL;
  g_autoptr (ViewerFeed) feed = NULL;
  guint n_steps;

  for (guint i = 0; i < 250000; i++)
    g_string_append (contents, "('enter', 1)\n('exit', 1)\n");
  file = scratch_file ("r", contents->str);
  feed = viewer_feed_new_for_file (file, NULL);

  viewer_feed_start (feed, count_renewals, NULL);
  await (count_steps (feed) > 0);
  g_assert_cmpint (feed->phase, ==, VIEWER_FEED_LOADING);
  g_assert_cmpint (feed->reader->offset, <, feed->reader->size);

  n_steps = count_steps (feed);
  viewer_feed_cancel (feed);
  g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (count_steps (feed), ==, n_steps);
  g_assert_true (has_notice (feed, "Loading was cancelled after line *"));
}

static void
test_it_records_a_command (void)
{
  g_autoptr (GFile) sample = present_sample_file ();
  g_autoptr (ViewerReader) expected = read_file (sample);
  ViewerFeed *feed =
      viewer_feed_new_for_command ((const char *[]){ g_getenv ("SAMPLE"), NULL }, NULL, NULL);
  g_autoptr (GFile) file = g_object_ref (feed->file);

  viewer_feed_start (feed, count_renewals, NULL);
  await (feed->outcome && count_steps (feed) == expected->recording->steps->len);
  g_assert_cmpstr (feed->outcome, ==, "Ended with status 0");

  viewer_feed_free (feed);
  g_assert_false (g_file_query_exists (file, NULL));
}

static void
test_time_passes_while_a_command_sleeps (void)
{
  g_autofree char *script = g_strdup_printf ("echo \"('gameflow-recording', 1, %" G_GINT64_FORMAT
                                             ")\" >\"$GAMEFLOW_RECORD\"; exec sleep 600",
                                             g_get_real_time ());
  g_autoptr (ViewerFeed) feed =
      viewer_feed_new_for_command ((const char *[]){ "sh", "-c", script, NULL }, NULL, NULL);

  viewer_feed_start (feed, count_renewals, NULL);
  await (viewer_recording_get_end (feed->reader->recording) > 0);
  g_assert_cmpuint (feed->reader->recording->moments->len, ==, 1);
}

static void
test_what_cannot_be_opened_is_an_error (void)
{
  g_autoptr (GFile) missing = scratch_file ("missing", NULL);
  g_autoptr (GFile) fifo = scratch_file ("fifo", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (viewer_feed_new_for_file (missing, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_clear_error (&error);

  g_assert_no_errno (mkfifo (g_file_peek_path (fifo), 0600));
  g_assert_null (viewer_feed_new_for_file (fifo, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE);
  g_clear_error (&error);

  g_assert_null (viewer_feed_new_for_command ((const char *[]){ g_file_peek_path (missing), NULL },
                                              NULL, &error));
  g_assert_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("feed", test_it_follows_a_file_and_a_new_run);
  add_test ("feed", test_a_cancelled_load_keeps_what_it_has);
  add_test ("feed", test_it_records_a_command);
  add_test ("feed", test_time_passes_while_a_command_sleeps);
  add_test ("feed", test_what_cannot_be_opened_is_an_error);

  return g_test_run ();
}
