#include <glib/gstdio.h>
#include <string.h>

#include "model/scores.h"
#include "scratch.h"

#define HEAD "[High Scores]\nVersion=1\n"
#define SCORE "[Score 1]\nPoints=900\nLevels=1\nDate=2026-01-02\n"
#define SAMPLE "15200/5 4350/2 250/0 "

static char *
read_file (const char *path)
{
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
write_file (const char *path, const char *bytes, gssize length)
{
  g_assert_true (g_file_set_contents (path, bytes, length, NULL));
}

static char *
write_scores (const char *bytes, gssize length)
{
  char *path = g_build_filename (make_scratch_folder (), "scores.ini", NULL);

  write_file (path, bytes, length);
  return path;
}

static char *
read_sample (void)
{
  return read_file (g_test_get_filename (G_TEST_DIST, "demo", "data", "high-scores-v1.ini", NULL));
}

static void
assert_scores (DemoScores *scores, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < scores->table->len; i++)
    g_string_append_printf (text, "%d/%d ", g_array_index (scores->table, DemoScore, i).points,
                            g_array_index (scores->table, DemoScore, i).levels);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_table (const char *path, const char *expected)
{
  g_autoptr (DemoScores) scores = demo_scores_open (path);

  assert_scores (scores, expected);
  g_assert_null (scores->notice);
}

static void
assert_contents (const char *path, const char *expected)
{
  g_autofree char *text = read_file (path);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_version_1_opens (void)
{
  g_autofree char *sample = read_sample ();
  g_autofree char *path = write_scores (sample, -1);
  g_autoptr (DemoScores) scores = demo_scores_open (path);
  char date[16];

  assert_table (path, SAMPLE);
  g_date_strftime (date, sizeof date, "%Y-%m-%d",
                   &g_array_index (scores->table, DemoScore, 2).date);
  g_assert_cmpstr (date, ==, "2026-11-03");
  assert_contents (path, sample);
}

static void
test_a_file_saved_by_hand_opens (void)
{
  static const char *const edits[][2] = { { "\n", "\r\n" },
                                          { "\n", "\r" },
                                          { "\n", " \t\n\n" },
                                          { "=", " = " },
                                          { "Points", "points" },
                                          { "]", "] ; mine" },
                                          { "0\n", "0 # wow\n" },
                                          { "[High", "\xef\xbb\xbf[High" },
                                          { "[Score", "# mine\n  [Best" } };
  g_autofree char *sample = read_sample ();

  for (guint i = 0; i < 2 * G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (GString) text = g_string_new (sample);
      g_autofree char *bytes = NULL;
      g_autofree char *path = NULL;
      gsize length;

      g_string_replace (text, edits[i / 2][0], edits[i / 2][1], 0);
      bytes = g_convert (text->str, -1, i % 2 ? "UTF-16" : "UTF-8", "UTF-8", NULL, &length, NULL);
      path = write_scores (bytes, (gssize) length);
      assert_table (path, SAMPLE);
    }
}

static void
test_scores_are_ranked_and_saved (void)
{
  g_autofree char *path = g_build_filename (make_scratch_folder (), "new", "scores.ini", NULL);
  g_autoptr (DemoScores) scores = demo_scores_open (path);

  g_assert_cmpint (demo_scores_add (scores, 0, 0), ==, -1);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));

  for (int i = 1; i < DEMO_MAX_SCORES; i++)
    g_assert_cmpint (demo_scores_add (scores, 10 * i, 1), ==, 0);
  g_assert_cmpint (demo_scores_add (scores, 50, 2), ==, 3);
  g_assert_cmpint (demo_scores_add (scores, 10, 3), ==, -1);
  assert_table (path, "70/1 60/1 50/1 50/2 40/1 30/1 20/1 10/1 ");
}

static void
test_saving_keeps_what_others_wrote (void)
{
  g_autofree char *path = write_scores ("", 0);
  g_autoptr (DemoScores) scores = demo_scores_open (path);
  g_autofree char *text = NULL;

  write_file (path, HEAD "# my best\n" SCORE "Name=Me\n", -1);
  demo_scores_add (scores, 1000, 2);

  assert_table (path, "1000/2 900/1 ");
  text = read_file (path);
  g_assert_nonnull (strstr (text, "# my best"));
  g_assert_nonnull (strstr (text, "Name=Me"));
}

static void
test_an_unreadable_file_is_kept_aside (void)
{
  static const char *const cases[][2] = {
    { "a shopping list\n", "*shopping list*" },
    { "caf\xe9\n", "*not UTF-8*" },
    { "[High Scores]\nVersion=2\n" SCORE, "*version 2*" },
  };
  g_autofree char *path = write_scores ("", 0);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DemoScores) scores = NULL;

      write_file (path, cases[i][0], -1);
      g_test_expect_message (NULL, G_LOG_LEVEL_WARNING, cases[i][1]);
      scores = demo_scores_open (path);
      g_test_assert_expected_messages ();
      g_assert_nonnull (scores->notice);

      demo_scores_add (scores, 70, 1);
      assert_table (path, "70/1 ");
    }

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *aside = g_strdup_printf ("%s.unreadable-%u", path, i + 1);

      assert_contents (aside, cases[i][0]);
    }
}

static void
test_a_bad_entry_costs_only_itself (void)
{
  static const char *const cases[][3] = {
    { HEAD SCORE "Points=5\nLevels=2\nDate=2026-01-02", "*ini:7: *5 has no heading*",
      "900/1 70/1 5/2 " },
    { HEAD "Points=5\nLevels=2\nDate=2026-01-02\n" SCORE, "*ini:3: *no heading*",
      "900/1 70/1 5/2 " },
    { HEAD SCORE "oops\n", "*ini:7: *oops*", "900/1 70/1 " },
    { "[High Scores]\nVersion=one\n" SCORE, "*ini:2: *one*", "900/1 70/1 " },
    { HEAD "[A]\nPoints=1,200\nLevels=1\nDate=2026-01-02\n" SCORE, "*ini:3: [A]*Points*1,200*",
      "900/1 70/1 " },
    { HEAD "[A]\nPoints=99999999999\nLevels=1\nDate=2026-01-02\n", "*[A]*Points*", "70/1 " },
    { HEAD SCORE "[A]\nPoints=1\nLevels=1\nDate=01/02/2026\n", "*[A]*Date*01/02/2026*",
      "900/1 70/1 " },
    { HEAD "[A]\nPoints=1\n" SCORE, "*[A]*no Levels*", "900/1 70/1 " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_scores (cases[i][0], -1);
      g_autofree char *text = NULL;

      for (int game = 0; game < 2; game++)
        {
          g_autoptr (DemoScores) scores = NULL;

          g_test_expect_message (NULL, G_LOG_LEVEL_WARNING, cases[i][1]);
          scores = demo_scores_open (path);
          if (game == 0)
            demo_scores_add (scores, 70, 1);
          g_test_assert_expected_messages ();
          g_assert_nonnull (scores->notice);
          assert_scores (scores, cases[i][2]);
        }

      text = read_file (path);
      g_assert_true (g_str_has_prefix (text, cases[i][0]));
    }
}

static void
test_a_copied_score_counts_twice (void)
{
  g_autofree char *path = write_scores (HEAD SCORE SCORE, -1);

  assert_table (path, "900/1 900/1 ");
}

static void
assert_one_warning (const char *path, const char *pattern)
{
  g_autoptr (DemoScores) scores = NULL;

  g_test_expect_message (NULL, G_LOG_LEVEL_WARNING, pattern);
  scores = demo_scores_open (path);
  g_assert_cmpint (demo_scores_add (scores, 2000, 1), ==, 0);
  g_assert_cmpint (demo_scores_add (scores, 1000, 1), ==, 1);
  g_test_assert_expected_messages ();
  g_assert_nonnull (scores->notice);
}

static void
test_a_folder_that_cannot_be_made_costs_a_warning (void)
{
  g_autofree char *file = write_scores ("", 0);
  g_autofree char *path = g_build_filename (file, "scores.ini", NULL);

  assert_one_warning (path, "Cannot save*");
}

static void
test_a_read_only_folder_costs_a_warning (void)
{
  static const char *const cases[][2] = { { HEAD SCORE, "Cannot save*" },
                                          { "nonsense", "*stays as it is*" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_scores (cases[i][0], -1);
      g_autofree char *folder = g_path_get_dirname (path);

      g_assert_no_errno (g_chmod (folder, 0500));
      if (g_access (folder, W_OK) == 0)
        {
          g_test_skip ("This user may write to any folder");
          return;
        }

      assert_one_warning (path, cases[i][1]);
      assert_contents (path, cases[i][0]);
      g_assert_no_errno (g_chmod (folder, 0700));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/scores/version-1-opens", test_version_1_opens);
  g_test_add_func ("/demo/scores/a-file-saved-by-hand-opens", test_a_file_saved_by_hand_opens);
  g_test_add_func ("/demo/scores/scores-are-ranked-and-saved", test_scores_are_ranked_and_saved);
  g_test_add_func ("/demo/scores/saving-keeps-what-others-wrote",
                   test_saving_keeps_what_others_wrote);
  g_test_add_func ("/demo/scores/an-unreadable-file-is-kept-aside",
                   test_an_unreadable_file_is_kept_aside);
  g_test_add_func ("/demo/scores/a-bad-entry-costs-only-itself",
                   test_a_bad_entry_costs_only_itself);
  g_test_add_func ("/demo/scores/a-copied-score-counts-twice", test_a_copied_score_counts_twice);
  g_test_add_func ("/demo/scores/a-folder-that-cannot-be-made-costs-a-warning",
                   test_a_folder_that_cannot_be_made_costs_a_warning);
  g_test_add_func ("/demo/scores/a-read-only-folder-costs-a-warning",
                   test_a_read_only_folder_costs_a_warning);

  return g_test_run ();
}
