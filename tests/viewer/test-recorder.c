/* A process looks at GAMEFLOW_RECORD once, and so each test records in a child of its own. */

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sketch.h"
#include "support.h"

#define N_THREADS 4
#define N_EVENTS 500

#define expect_warning(pattern) g_test_expect_message ("GameFlow", G_LOG_LEVEL_WARNING, pattern)

/* Runs the present test again, in which g_test_subprocess() is true. */
static void
rerun_with (const char *path)
{
  g_setenv ("GAMEFLOW_RECORD", path, TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_unsetenv ("GAMEFLOW_RECORD");
}

static ViewerReader *
record (void)
{
  g_autoptr (GFile) file = scratch_file ("recording", "what an earlier run left\n");

  rerun_with (g_file_peek_path (file));
  g_test_trap_assert_passed ();

  return read_file (file);
}

static gpointer
toggle (gpointer n_events)
{
  g_autoptr (Fixture) f = sketch_new ("{a, b}", "a>b; b>a");

  fixture_start (f);
  for (guint i = 0; i < GPOINTER_TO_UINT (n_events); i++)
    g_assert_true (game_state_send (f->root, "e", g_variant_new_uint32 (i)));

  return NULL;
}

/* With the start, and the root's and a child's entry and exit. */
static guint
count_steps_of_toggle (guint n_events)
{
  return 4 * n_events + 5;
}

/* Returns what it wrote to stderr. */
static char *
run_sample (const char *variable, const char *value)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) sample = NULL;
  char *messages;

  if (variable)
    g_subprocess_launcher_setenv (launcher, variable, value, TRUE);

  sample = g_subprocess_launcher_spawn (launcher, NULL, g_getenv ("SAMPLE"), NULL);
  g_assert_true (g_subprocess_communicate_utf8 (sample, NULL, NULL, NULL, &messages, NULL));
  g_assert_true (g_subprocess_get_successful (sample));

  return messages;
}

/* Each step follows its tick and clock. How many “at” records say so depends on the real time. */
static char *
dup_timeless (GFile *file)
{
  g_autofree char *contents = dup_contents (file);
  g_auto (GStrv) lines = g_strsplit (contents, "\n", -1);
  GString *text = g_string_new (NULL);
  guint64 tick = 0;
  gint64 clock = 0;

  for (char **line = lines + 1; *line; line++)
    {
      g_autoptr (GVariant) at =
          g_variant_parse (G_VARIANT_TYPE ("(stxx)"), *line, NULL, NULL, NULL);

      if (g_str_has_prefix (*line, "('at'"))
        g_variant_get (at, "(&stxx)", NULL, &tick, NULL, &clock);
      else if (g_str_has_prefix (*line, "('define"))
        g_string_append_printf (text, "%s\n", *line);
      else
        g_string_append_printf (text, "%u %u %s\n", (guint) tick, (guint) clock, *line);
    }

  return g_string_free (text, FALSE);
}

static void
test_it_writes_the_sample (void)
{
  g_autoptr (GFile) sample = present_sample_file ();
  g_autoptr (GFile) file = scratch_file ("recording", NULL);
  g_autofree char *messages = run_sample ("GAMEFLOW_RECORD", g_file_peek_path (file));
  g_autofree char *expected = dup_timeless (sample);
  g_autofree char *actual = dup_timeless (file);

  g_assert_cmpstr (messages, ==, "");
  g_assert_cmpstr (actual, ==, expected);
}

static void
test_a_restored_stack_keeps_its_order (void)
{
  g_autoptr (GString) levels = g_string_new (NULL);
  g_autoptr (GFile) file = NULL;
  g_autofree char *contents = NULL;
  g_auto (GStrv) lines = NULL;

  if (g_test_subprocess ())
    {
      static const char *const names[] = { "a", "b", "c", "d" };
      g_autoptr (GameState) root = game_machine_new ();
      g_autoptr (GBytes) saved = NULL;

      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        game_machine_add (GAME_MACHINE (root), names[i], game_callback_state_new ());
      game_state_start (root);
      game_state_push (root, "d");
      game_state_push (root, "b");
      game_state_push (root, "c");

      saved = game_state_save (root);
      g_assert_true (game_state_restore (root, saved, NULL, NULL, NULL));
      game_state_stop (root);
      return;
    }

  file = scratch_file ("recording", NULL);
  rerun_with (g_file_peek_path (file));
  g_test_trap_assert_passed ();
  contents = dup_contents (file);
  lines = g_strsplit (contents, "\n", -1);

  for (char **line = lines; *line; line++)
    if (g_str_has_prefix (*line, "('restore'"))
      {
        g_autoptr (GVariant) record =
            g_variant_parse (G_VARIANT_TYPE ("(suuas)"), *line, NULL, NULL, NULL);
        guint level;

        g_variant_get_child (record, 2, "u", &level);
        g_string_append_printf (levels, "%u", level);
      }

  /* The root, and then a to d. */
  g_assert_cmpstr (levels->str, ==, "00231");
}

static void
test_debug_all_does_not_record (void)
{
  g_autofree char *messages = run_sample ("GAMEFLOW_DEBUG", "all");

  assert_matches (messages, "*0 enter /\n*");
  g_assert_null (strstr (messages, "gameflow-recording"));
  g_assert_null (strstr (messages, "GAMEFLOW_RECORD"));
}

static void
test_threads_do_not_garble_it (void)
{
  g_autoptr (ViewerReader) reader = NULL;
  guint n_trees = 0;

  if (g_test_subprocess ())
    {
      GThread *threads[N_THREADS];

      /* The fixture registers its types without a lock. */
      fixture_free (fixture_new ("{a}"));

      for (guint i = 0; i < N_THREADS; i++)
        threads[i] = g_thread_new (NULL, toggle, GUINT_TO_POINTER (N_EVENTS));
      for (guint i = 0; i < N_THREADS; i++)
        g_thread_join (threads[i]);
      return;
    }

  reader = record ();
  g_assert_cmpuint (reader->recording->steps->len, ==,
                    N_THREADS * (gsize) count_steps_of_toggle (N_EVENTS));

  VIEWER_FOR_EACH_CHILD (root, &reader->recording->forest)
    {
      g_assert_cmpuint (root->last_child->entries.n_marks, ==, N_EVENTS / 2);
      n_trees++;
    }
  g_assert_cmpuint (n_trees, ==, N_THREADS);
}

static GameState *
new_started (const char *name)
{
  GameState *root = game_machine_new ();

  game_state_set_name (root, name);
  game_machine_add (GAME_MACHINE (root), "a", game_callback_state_new ());
  game_state_start (root);

  return root;
}

static void
stop_and_free (GameState *root)
{
  game_state_stop (root);
  g_object_unref (root);
}

/* All that the recording ever had, and in parentheses those that are gone by its last step. */
static void
assert_roots (const ViewerRecording *recording, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  VIEWER_FOR_EACH_CHILD (root, &recording->forest)
    {
      g_autofree char *tree = describe_state (root, recording->steps->len);

      g_string_append_printf (
          text, viewer_state_is_present (root, recording->steps->len) ? "%s " : "(%s) ", tree);
    }

  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static GameState *
run_a_job (Fixture *f, GameState *state, gpointer data)
{
  stop_and_free (new_started ("job"));
  return NULL;
}

static void
test_a_freed_tree_is_gone (void)
{
  g_autoptr (ViewerReader) reader = NULL;

  if (g_test_subprocess ())
    {
      g_autoptr (Fixture) f = sketch_new ("m{a, b}", "a>b; b>a");

      game_state_set_name (f->root, "m");
      fixture_call (f, "+b", run_a_job, NULL);
      fixture_start (f);
      fixture_do (f, "send e; send e; send e");
      return;
    }

  reader = record ();
  assert_roots (reader->recording, "m{a, b} (job) (job)");
}

static void
test_a_root_may_come_and_go_as_a_child (void)
{
  g_autoptr (ViewerReader) reader = NULL;

  if (g_test_subprocess ())
    {
      g_autoptr (GameState) outer = new_started ("outer");
      g_autoptr (GameState) inner = new_started ("inner");
      g_autoptr (GameState) unstarted = game_group_new ();

      game_state_stop (inner);
      game_group_add (GAME_GROUP (unstarted), NULL, g_object_ref (inner));
      game_group_remove (GAME_GROUP (unstarted), inner);
      game_state_complete (game_machine_add (GAME_MACHINE (inner), "b", game_group_new ()));

      game_state_start (inner);
      game_state_stop (inner);
      game_machine_add (GAME_MACHINE (outer), NULL, g_object_ref (inner));
      game_state_stop (outer);
      return;
    }

  reader = record ();
  assert_roots (reader->recording, "outer{a, inner{a, b}} (inner) (inner)");
}

static void
test_a_root_may_be_renamed (void)
{
  g_autoptr (ViewerReader) reader = NULL;

  if (g_test_subprocess ())
    {
      GameState *root = new_started ("before");

      game_state_stop (root);
      game_state_set_name (root, "after");
      game_state_start (root);
      stop_and_free (root);
      return;
    }

  reader = record ();
  assert_roots (reader->recording, "after{a}");
}

static void
test_a_value_that_did_not_notify_comes_before_the_refusal (void)
{
  g_autoptr (ViewerReader) reader = NULL;
  const ViewerRecording *r;
  const GSList *kept;
  guint refused;

  if (g_test_subprocess ())
    {
      g_autoptr (Fixture) f = sketch_new ("{a, b}", "a>b guarded");
      g_autoptr (GameState) delay = game_delay_new (0.1);
      g_autoptr (GameState) named = g_object_new (GAME_TYPE_MACHINE, "initial", "née", NULL);

      game_state_keep_property (f->root, delay, "duration");
      game_state_keep_property (f->root, named, "initial");
      fixture_start (f);

      g_object_freeze_notify (G_OBJECT (delay));
      game_delay_set_duration (GAME_DELAY (delay), 2.5);
      game_state_send (f->root, "e", NULL);
      g_object_thaw_notify (G_OBJECT (delay));
      return;
    }

  reader = record ();
  r = reader->recording;
  kept = find_state (r, "/")->kept;
  refused = find_step (r, "refused", "/a");

  g_assert_cmpstr (viewer_recording_get_value (r, kept->data, refused - 2), ==, "duration = 0.1");
  g_assert_cmpstr (viewer_recording_get_value (r, kept->data, refused), ==, "duration = 2.5");
  g_assert_cmpstr (viewer_recording_get_value (r, kept->next->data, refused), ==,
                   "initial = 'née'");
  g_assert_cmpuint (((ViewerKept *) kept->data)->changes.n_marks, ==, 2);
}

static GameState *
have_children (Fixture *f, GameState *state, gpointer path)
{
  g_autofree char *inheriting = run_sample (NULL, NULL);
  g_autofree char *insisting = run_sample ("GAMEFLOW_RECORD", path);
  pid_t child = fork ();

  if (child == 0)
    {
      toggle (GUINT_TO_POINTER (3));
      _exit (0);
    }

  g_assert_cmpint (waitpid (child, NULL, 0), ==, child);
  g_assert_cmpstr (inheriting, ==, "");
  assert_matches (insisting, "*WARNING*: another process is recording to it\n");

  return NULL;
}

static void
test_child_processes_leave_it_alone (void)
{
  g_autoptr (ViewerReader) reader = NULL;

  if (g_test_subprocess ())
    {
      g_autofree char *path = g_strdup (g_getenv ("GAMEFLOW_RECORD"));
      g_autoptr (Fixture) f = sketch_new ("{a, b}", "a>b");

      fixture_call (f, "+b", have_children, path);
      fixture_start (f);
      game_state_send (f->root, "e", NULL);
      return;
    }

  reader = record ();
  g_assert_cmpuint (reader->recording->steps->len, ==, count_steps_of_toggle (1));
}

static GameState *
crash (Fixture *f, GameState *state, gpointer data)
{
  raise (SIGKILL);
  return NULL;
}

static GameState *
quit (Fixture *f, GameState *state, gpointer data)
{
  exit (0);
}

/* The program ends in the course of its second event. */
static void
assert_ending (FixtureFunc end, const char *expected)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (ViewerReader) reader = NULL;
  g_autofree char *tree = NULL;

  if (g_test_subprocess ())
    {
      static Fixture *f;

      f = sketch_new ("m{a, b, c}", "a>b; b>c");
      game_state_set_name (f->root, "m");
      fixture_call (f, "+c", end, NULL);
      fixture_start (f);
      fixture_do (f, "send e");
      fixture_do (f, "send e");
    }

  file = scratch_file ("recording", NULL);
  rerun_with (g_file_peek_path (file));
  reader = read_file (file);
  tree = describe_state (find_state (reader->recording, "/"), G_MAXUINT);
  g_assert_cmpstr (tree, ==, expected);
}

static void
test_a_crash_loses_only_the_last_call (void)
{
  assert_ending (crash, "+m{a, +b, c}");
}

static void
test_exit_in_a_hook_loses_nothing (void)
{
  assert_ending (quit, "+m{a, b, +c}");
}

static void
test_a_file_that_cannot_be_written_costs_one_warning (void)
{
  g_autoptr (GFile) fifo = NULL;
  g_autoptr (GFile) lost = NULL;

  if (g_test_subprocess ())
    {
      expect_warning ("GAMEFLOW_RECORD: nothing is written to \"*\": *");
      toggle (GUINT_TO_POINTER (3));
      toggle (GUINT_TO_POINTER (3));
      g_test_assert_expected_messages ();
      return;
    }

  fifo = scratch_file ("fifo", NULL);
  lost = scratch_file ("no/such/folder", NULL);
  g_assert_no_errno (mkfifo (g_file_peek_path (fifo), 0600));

  rerun_with (g_file_peek_path (fifo));
  g_test_trap_assert_passed ();
  rerun_with (g_file_peek_path (lost));
  g_test_trap_assert_passed ();
  rerun_with (scratch_folder ());
  g_test_trap_assert_passed ();
}

static void
test_it_ends_at_its_limit_with_one_warning (void)
{
  g_autoptr (ViewerReader) reader = NULL;

  if (g_test_subprocess ())
    {
      struct rlimit before;

      getrlimit (RLIMIT_FSIZE, &before);
      g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5000, before.rlim_max }));
      expect_warning (
          "GAMEFLOW_RECORD: no more is written to *: it has reached its limit of 5000 bytes");
      toggle (GUINT_TO_POINTER (N_EVENTS));
      toggle (GUINT_TO_POINTER (N_EVENTS));
      g_test_assert_expected_messages ();
      setrlimit (RLIMIT_FSIZE, &before);
      return;
    }

  reader = record ();
  g_assert_cmpint (reader->size, >, 4500);
  g_assert_cmpint (reader->size, <=, 5000);
  g_assert_cmpstr (reader->recording->ending, ==, "it has reached its limit of 5000 bytes");
}

static void
test_any_text_can_be_read_back (void)
{
  g_autoptr (ViewerReader) reader = NULL;
  g_autofree char *long_text = g_strnfill (100000, 'x');
  const ViewerRecording *recording;

  if (g_test_subprocess ())
    {
      g_autoptr (Fixture) f = fixture_new_started ("{a}");

      game_machine_add (f->machine, "'\"\\\n)\t日本", game_callback_state_new ());
      game_transition_set_label (game_machine_on_event (f->machine, "a", "a", "e"), "\xff");
      game_state_send (f->root, "e", g_variant_new_string (long_text));
      game_state_send (f->root, long_text, NULL);
      return;
    }

  reader = record ();
  recording = reader->recording;
  g_assert_cmpstr (find_state (recording, "/")->last_child->name, ==, "'\"\\\\n)\\x09日本");
  g_assert_cmpstr (find_state (recording, "/a")->outgoing->caption, ==, "\xef\xbf\xbd");
  assert_matches (
      viewer_recording_get_step (recording, find_step (recording, "event", "/"))->detail,
      "e  'xxx*x...");
  assert_matches (
      viewer_recording_get_step (recording, find_step (recording, "unhandled", "/"))->detail,
      "xxx*x…");
  g_assert_cmpint (reader->size, <, 5000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("recorder", test_it_writes_the_sample);
  add_test ("recorder", test_a_restored_stack_keeps_its_order);
  add_test ("recorder", test_debug_all_does_not_record);
  add_test ("recorder", test_threads_do_not_garble_it);
  add_test ("recorder", test_a_freed_tree_is_gone);
  add_test ("recorder", test_a_root_may_come_and_go_as_a_child);
  add_test ("recorder", test_a_root_may_be_renamed);
  add_test ("recorder", test_a_value_that_did_not_notify_comes_before_the_refusal);
  add_test ("recorder", test_child_processes_leave_it_alone);
  add_test ("recorder", test_a_crash_loses_only_the_last_call);
  add_test ("recorder", test_exit_in_a_hook_loses_nothing);
  add_test ("recorder", test_a_file_that_cannot_be_written_costs_one_warning);
  add_test ("recorder", test_it_ends_at_its_limit_with_one_warning);
  add_test ("recorder", test_any_text_can_be_read_back);

  return g_test_run ();
}
