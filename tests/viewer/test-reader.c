#include <unistd.h>

#include "support.h"

#define ROOT "('define-state', 1, 0, 'm', 'machine', 'GameMachine', '', [])\n"

#define assert_tree_at(recording, path, position, expected)                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *tree = describe_state (find_state (recording, path), position);               \
    g_assert_cmpstr (tree, ==, expected);                                                          \
  }                                                                                                \
  G_STMT_END

static void
test_the_sample_has_its_moments (void)
{
  g_autoptr (GFile) file = sample_file ();
  g_autoptr (ViewerReader) reader = read_file (file);
  const ViewerRecording *r = reader->recording;
  guint pushed = find_step (r, "enter", "/menu");

  assert_tree_at (r, "/", 1, "game{title, level{door{shut, open, locked, broken}}, menu}");
  assert_tree_at (r, "/title", find_step (r, "complete", "/title"), "+title!");
  assert_tree_at (r, "/", pushed,
                  "+game{title, ~level{~door{shut, open, ~locked, broken}}, +menu}");
  assert_tree_at (r, "/level", find_step (r, "enter", "/level/bat"),
                  "+level{+door{shut, open, +locked, broken}, +bat}");
  assert_tree_at (r, "/level", find_step (r, "remove", "/level/bat"),
                  "+level{+door{shut, open, +locked, broken}}");

  g_assert_cmpuint (viewer_recording_get_tick (r, pushed, 0), ==, 3);
  g_assert_cmpint (viewer_recording_get_time (r, pushed), ==, 2000000);
  g_assert_cmpuint (viewer_recording_find_time (r, 2999999), ==, pushed);
  g_assert_cmpuint (viewer_history_at (&find_state (r, "/")->covered, pushed).value, ==,
                    find_state (r, "/level")->number);
}

static void
test_the_sample_has_its_details (void)
{
  g_autoptr (GFile) file = sample_file ();
  g_autoptr (ViewerReader) reader = read_file (file);
  g_autoptr (GString) trouble = g_string_new (NULL);

  for (guint position = 1; position <= reader->recording->steps->len; position++)
    {
      const ViewerStep *step = viewer_recording_get_step (reader->recording, position);

      if (step->tone >= VIEWER_TONE_IDLE)
        g_string_append_printf (trouble, "%s %s: %s\n", step->kind, step->state->name,
                                step->detail);
    }

  g_assert_cmpstr (trouble->str, ==,
                   "refused locked: \"it's iron\"\n"
                   "unhandled game: turn  \"it's iron\"\n"
                   "unhandled game: pul (did you mean “pull”?)\n"
                   "dropped game: pop: nothing is pushed\n"
                   "fail bat: No wings (g-io-error-quark, 1)\n"
                   "refused flying: \n"
                   "unhandled bees: land\n");
}

static char *
dup_trouble (GFile *file)
{
  g_autoptr (ViewerReader) reader = read_file (file);
  GString *trouble = g_string_new (NULL);

  for (guint position = 1; position <= reader->recording->steps->len; position++)
    {
      const ViewerStep *step = viewer_recording_get_step (reader->recording, position);

      if (step->tone == VIEWER_TONE_WARNING)
        g_string_append_printf (trouble, "%s %s\n", step->kind, step->detail);
    }

  return g_string_free (trouble, FALSE);
}

static void
test_only_trouble_is_orange (void)
{
  g_autoptr (GFile) first = sample_file ();
  g_autoptr (GFile) second = present_sample_file ();
  g_autofree char *of_first = dup_trouble (first);
  g_autofree char *of_second = dup_trouble (second);
  g_autoptr (ViewerReader) reader = read_file (second);
  const ViewerRecording *r = reader->recording;

  g_assert_cmpstr (of_first, ==, "unhandled pul (did you mean “pull”?)\n");
  g_assert_cmpstr (of_second, ==,
                   "unhandled pul (did you mean “pull”?)\n"
                   "unhandled xyzzy\n"
                   "retry Rock; attempt 2 of 2 in 1 s\n"
                   "clean-up Operation was cancelled\n");
  g_assert_cmpint (viewer_recording_get_step (r, find_step (r, "waits", "/title"))->tone, ==,
                   VIEWER_TONE_PLAIN);
}

static void
test_a_kept_property_has_a_value_at_each_moment (void)
{
  g_autoptr (GFile) file = present_sample_file ();
  g_autoptr (ViewerReader) reader = read_file (file);
  const ViewerRecording *r = reader->recording;
  const ViewerKept *kept = find_state (r, "/title")->kept->data;
  guint first = find_step (r, "value", "/title");

  g_assert_null (viewer_recording_get_value (r, kept, first - 1));
  g_assert_cmpstr (viewer_recording_get_value (r, kept, first), ==, "enabled = true");
  g_assert_cmpstr (viewer_recording_get_value (r, kept, r->steps->len), ==, "enabled = false");
}

static void
test_a_restored_tree_goes_on_with_the_same_states (void)
{
  g_autoptr (GFile) file = sample_file ();
  g_autoptr (ViewerReader) reader = read_file (file);
  const ViewerRecording *r = reader->recording;
  const ViewerHistory *entries = &find_state (r, "/title")->entries;

  g_assert_true (r->forest.first_child == r->forest.last_child);
  g_assert_cmpuint (entries->n_marks, ==, 3);
  g_assert_cmpint (viewer_recording_get_time (r, entries->marks[2].position), ==, 5000000);
  g_assert_cmpint (viewer_recording_get_end (r), ==, 6000000);
  g_assert_cmpuint (
      viewer_history_at (&find_state (r, "/")->current, find_step (r, "restore", "/level")).value,
      ==, find_state (r, "/title")->number);
  g_assert_null (find_state (r, "/level/door/open")->outgoing->next_outgoing);
}

static void
test_a_crowd_has_its_counts (void)
{
  g_autoptr (GFile) file = sample_file ();
  g_autoptr (ViewerReader) reader = read_file (file);
  const ViewerRecording *r = reader->recording;
  guint position = find_step (r, "count", "/level/bees/flying");

  g_assert_cmpuint (viewer_history_at (&find_state (r, "/level/bees")->agents, position).value, ==,
                    5);
  g_assert_cmpuint (
      viewer_history_at (&find_state (r, "/level/bees/flying")->agents, position).value, ==, 2);
  assert_tree_at (r, "/level/bees", find_step (r, "count", "/level/bees/resting"),
                  "+bees{+resting, flying}");
  assert_tree_at (r, "/level/bees", find_step (r, "suspend", "/level/bees"),
                  "~bees{~resting, ~flying}");
  assert_tree_at (r, "/level/bees", find_step (r, "restore", "/level/bees") + 1,
                  "~bees{~resting, flying}");
  assert_tree_at (r, "/level/bees", r->steps->len, "bees{resting, flying}");
}

static void
test_another_initial_child_is_an_edit (void)
{
  g_autoptr (GFile) file = scratch_file ("r", OPENING ROOT);
  g_autoptr (ViewerReader) reader = read_file (file);
  guint n_edits = reader->recording->n_edits;

  append_to (file, "('define-state', 1, 0, 'm', 'machine', 'GameMachine', 'b', [])\n");
  g_assert_true (viewer_reader_read (reader, G_MAXINT64, NULL));
  g_assert_cmpuint (reader->recording->n_edits, >, n_edits);
}

static void
test_time_is_real_unless_one_clock_moves (void)
{
  g_autoptr (GFile) file = scratch_file ("r", OPENING ROOT "('at', 0, 70, 0)\n('start', 1)\n");
  g_autoptr (ViewerReader) reader = read_file (file);

  g_assert_cmpint (viewer_recording_get_end (reader->recording), ==, 70);

  append_to (file, "('at', 1, 80, 5000)\n");
  g_assert_true (viewer_reader_read (reader, G_MAXINT64, NULL));
  g_assert_cmpint (viewer_recording_get_end (reader->recording), ==, 5000);

  append_to (file, "('define-state', 2, 0, 'other', 'leaf', 'GameState', '', [])\n");
  g_assert_true (viewer_reader_read (reader, G_MAXINT64, NULL));
  g_assert_cmpint (viewer_recording_get_end (reader->recording), ==, 80);
}

static void
test_it_opens_wherever_it_is_cut (void)
{
  g_autoptr (GFile) sample = sample_file ();
  g_autofree char *contents = dup_contents (sample);
  g_autoptr (ViewerReader) whole = read_file (sample);
  g_autoptr (GFile) file = scratch_file ("r", "");
  g_autoptr (ViewerReader) reader = read_file (file);

  for (const char *c = contents; *c; c++)
    {
      g_autoptr (GError) error = NULL;

      append_to (file, (char[]){ *c, '\0' });
      viewer_reader_read (reader, G_MAXINT64, &error);
      g_assert_no_error (error);
      g_assert_cmpint (viewer_reader_is_within_line (reader), ==, *c != '\n');
    }

  g_assert_cmpuint (reader->recording->steps->len, ==, whole->recording->steps->len);
}

static void
test_it_opens_as_an_editor_saves_it (void)
{
  g_autoptr (GFile) file =
      scratch_file ("r", "\xef\xbb\xbf('gameflow-recording', 1, 0)\r\n\r\n" ROOT
                         "('start',1) \r\n('enter', 1)\r\n\n");
  g_autoptr (ViewerReader) reader = read_file (file);

  assert_tree_at (reader->recording, "/", 2, "+m");
}

static void
assert_refused (const char *contents, gssize size, ViewerError code, const char *pattern)
{
  g_autoptr (GFile) file = scratch_file ("r", "");
  g_autoptr (ViewerReader) reader = read_file (file);
  g_autoptr (GError) error = NULL;

  overwrite (file, contents, size < 0 ? strlen (contents) : (gsize) size);
  g_assert_false (viewer_reader_read (reader, G_MAXINT64, &error));
  assert_matches (error->message, pattern);
  g_assert_error (error, VIEWER_ERROR, (int) code);
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
}

static void
test_another_file_is_told_apart (void)
{
  assert_refused ("hello", -1, VIEWER_ERROR_FOREIGN, "Line 1: this is not a GameFlow recording");
  assert_refused ("\x89PNG\r\n", -1, VIEWER_ERROR_FOREIGN, "Line 1: this is not *");
  assert_refused ("\0\0\0", 3, VIEWER_ERROR_FOREIGN, "Line 1: this is not *");
  assert_refused ("('enter', 1)\n", -1, VIEWER_ERROR_FOREIGN, "Line 1: this is not *");
  assert_refused (
      "('gameflow-recording', 3, 'more', {'x': 1})\n", -1, VIEWER_ERROR_TOO_NEW,
      "Line 1: this recording has version 3 of the format, and this viewer reads up to version 2*");
  assert_refused ("('gameflow-recording', x)\n", -1, VIEWER_ERROR_DAMAGED,
                  "Line 1: the * is damaged*");
}

static void
test_damage_is_told_with_its_line_and_cause (void)
{
  static const char *const cases[][2] = {
    { "enter 1", "this is no record" },
    { "('entre', 1)", "“entre” is no kind of record" },
    { "('enter', 1", "the “enter” record is damaged: expected *" },
    { "('enter', 'one')", "the “enter” record is damaged: *" },
    { "('enter', 1, 2)", "the “enter” record is damaged: *" },
    { "('enter', -1)", "the “enter” record is damaged: number out of range*" },
    { "('enter', 1)('exit', 1)", "the “enter” record is damaged: expected end of input" },
    { "('enter', 9)", "no earlier line defines state 9" },
    { "('reset', 9)", "no earlier line defines state 9" },
    { "('transition', 1, '')", "no earlier line defines transition 1" },
    { "('dropped', 1, '\xff')", "the text is not UTF-8" },
    { "('count', 1, 5)", "state 1 is in no crowd" },
    { "('at', 0, -1, 0)", "the time goes back" },
    { "('at', 0, 0, 9223372036854775807)", "a time is out of range" },
    { "('define-state', 2, 7, 'a', 'leaf', '', '', [])", "no earlier line defines state 7" },
    { "('define-state', 2, 1, 'a', 'twig', '', '', [])", "“twig” is no sort of state" },
    { "('define-state', 1, 1, 'a', 'leaf', '', '', [])", "the id 1 belongs to another state" },
    { "('define-transition', 2, 1, 7, 'event', 'go', 'e', [])", "no earlier line defines state 7" },
  };
  static const char with_nul[] = OPENING ROOT "('enter', 1)\0x\n";

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *contents = g_strconcat (OPENING ROOT, cases[i][0], "\n", NULL);
      g_autofree char *pattern = g_strconcat ("Line 3: ", cases[i][1], NULL);

      assert_refused (contents, -1, VIEWER_ERROR_DAMAGED, pattern);
    }

  assert_refused (with_nul, sizeof with_nul - 1, VIEWER_ERROR_DAMAGED,
                  "Line 3: it holds a NUL byte");
}

static void
test_limits_are_refused (void)
{
  g_autoptr (GString) deep = g_string_new (OPENING);
  g_autofree char *wide = g_strdup_printf (OPENING "%70000s", "x");
  g_autoptr (GFile) file = scratch_file ("huge", OPENING);
  g_autoptr (ViewerReader) reader = read_file (file);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 300; i++)
    g_string_append_printf (deep, "('define-state', %u, %u, 'g', 'group', '', '', [])\n", i + 1, i);

  assert_refused (deep->str, -1, VIEWER_ERROR_DAMAGED,
                  "Line 259: states nest deeper than a tree allows");
  assert_refused (wide, -1, VIEWER_ERROR_DAMAGED, "Line 2: it is too long to be a record");

  g_assert_no_errno (truncate (g_file_peek_path (file), 257 << 20));
  g_assert_false (viewer_reader_read (reader, G_MAXINT64, &error));
  assert_matches (error->message, "*larger than a recording can be*256 MiB");
}

/* Each line is sound, and their order makes no sense. The sanitizers are the judges. */
static void
test_shuffled_lines_do_no_harm (void)
{
  g_autoptr (GFile) sample = sample_file ();
  g_autofree char *contents = dup_contents (sample);
  g_auto (GStrv) lines = g_strsplit (contents, "\n", -1);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (ViewerRecording) recording = viewer_recording_new ();
  ViewerRecords *records = viewer_records_new (recording);
  int n_lines = (int) g_strv_length (lines) - 1;

  g_assert_true (viewer_records_read (records, lines[0], NULL));
  for (guint i = 0; i < 20000; i++)
    viewer_records_read (records, lines[g_rand_int_range (dice, 1, n_lines)], NULL);
  viewer_records_free (records);

  g_assert_cmpuint (recording->steps->len, >, 5000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("reader", test_the_sample_has_its_moments);
  add_test ("reader", test_the_sample_has_its_details);
  add_test ("reader", test_a_restored_tree_goes_on_with_the_same_states);
  add_test ("reader", test_only_trouble_is_orange);
  add_test ("reader", test_a_kept_property_has_a_value_at_each_moment);
  add_test ("reader", test_a_crowd_has_its_counts);
  add_test ("reader", test_another_initial_child_is_an_edit);
  add_test ("reader", test_time_is_real_unless_one_clock_moves);
  add_test ("reader", test_it_opens_wherever_it_is_cut);
  add_test ("reader", test_it_opens_as_an_editor_saves_it);
  add_test ("reader", test_another_file_is_told_apart);
  add_test ("reader", test_damage_is_told_with_its_line_and_cause);
  add_test ("reader", test_limits_are_refused);
  add_test ("reader", test_shuffled_lines_do_no_harm);

  return g_test_run ();
}
