#include <gio/gio.h>
#include <string.h>

#include "scratch.h"

typedef struct
{
  char *out, *err;
  int status;
  const char *data_home;
} Result;

static void
result_clear (Result *result)
{
  g_free (result->out);
  g_free (result->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Result, result_clear)

/* Runs the program that a variable names, with no display. */
static Result
run (const char *variable, const char *arguments)
{
  g_autofree char *program = g_shell_quote (g_getenv (variable));
  g_autofree char *command = g_strjoin (" ", program, arguments, NULL);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  g_auto (GStrv) argv = NULL;
  Result result = { .data_home = make_scratch_folder () };

  g_subprocess_launcher_unsetenv (launcher, "DISPLAY");
  g_subprocess_launcher_setenv (launcher, "GDK_BACKEND", "x11", TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", result.data_home, TRUE);
  g_assert_true (g_shell_parse_argv (command, NULL, &argv, NULL));
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, NULL);
  g_assert_true (
      g_subprocess_communicate_utf8 (process, NULL, NULL, &result.out, &result.err, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  result.status = g_subprocess_get_exit_status (process);
  return result;
}

static void
assert_prints (const char *arguments, const char *pattern)
{
  g_auto (Result) result = run ("DEMO", arguments);

  g_assert_cmpstr (result.err, ==, "");
  g_assert_cmpint (result.status, ==, 0);
  if (!g_pattern_match_simple (pattern, result.out))
    g_test_fail_printf ("%s printed %s", arguments, result.out);
}

static void
test_help_names_every_option (void)
{
  assert_prints ("--help", "*--headless*--ticks*--seed*--save*--load*--trace*--diagram*--check*");
}

static void
test_the_chart_has_no_problems (void)
{
  assert_prints ("--check", "No problems\n");
}

static void
test_the_diagrams_include_the_enemies (void)
{
  assert_prints ("--diagram dot", "digraph*attract*ragdoll*choose-target*pause-menu*");
  assert_prints ("--diagram mermaid", "*stateDiagram-v2*attract*ragdoll*choose-target*pause-menu*");
}

static void
test_the_guards_diagram_in_the_docs_is_current (void)
{
  g_auto (Result) result = run ("GUARD_CHART", "mermaid");
  g_autofree char *kept = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "..", "doc", "images", "guard.mmd", NULL), &kept, NULL,
      NULL));
  g_assert_cmpstr (kept, ==, result.out);
}

static void
test_a_bad_option_is_named (void)
{
  static const char *const cases[][2] = {
    { "--fly", "--fly" },
    { "--ticks", "--ticks" },
    { "--ticks -1", "--ticks needs" },
    { "--ticks 1e3", "1e3" },
    { "--seed 4294967296", "--seed needs" },
    { "--load", "--load" },
    { "--diagram svg", "dot or mermaid" },
    { "--check --diagram dot", "either" },
    { "play", "play" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Result) result = run ("DEMO", cases[i][0]);

      g_assert_cmpint (result.status, ==, 2);
      g_assert_cmpstr (result.out, ==, "");
      g_assert_nonnull (strstr (result.err, cases[i][1]));
    }
}

static void
test_a_seed_repeats_a_run (void)
{
  g_auto (Result) first = run ("DEMO", "--ticks 3000 --seed 7 --trace");
  g_auto (Result) again = run ("DEMO", "--ticks 3000 --seed 7 --trace");
  g_auto (Result) other = run ("DEMO", "--ticks 3000 --seed 8 --trace");

  g_assert_nonnull (strstr (first.err, "/guards/guard/ragdoll"));
  g_assert_true (g_str_equal (first.out, again.out) && g_str_equal (first.err, again.err));
  g_assert_false (g_str_equal (first.err, other.err));
}

static void
test_the_autopilot_saves_no_score (void)
{
  g_auto (Result) result = run ("DEMO", "--ticks 20000 --seed 1");
  g_autoptr (GDir) data = g_dir_open (result.data_home, 0, NULL);

  g_assert_true (g_pattern_match_simple ("*ending *-> *Stopped after 20000 ticks\n", result.out));
  g_assert_null (g_dir_read_name (data));
}

static void
test_with_no_display_it_plays_on_the_timer (void)
{
  g_auto (Result) timed = run ("DEMO", "--seed 1");
  g_auto (Result) fast = run ("DEMO", "--seed 1 --ticks 900");

  g_assert_cmpint (timed.status, ==, 0);
  g_assert_nonnull (strstr (timed.err, "so the autopilot plays"));
  g_assert_true (g_pattern_match_simple ("*title*high-scores*gameplay*", timed.out));
  g_assert_cmpstr (timed.out, ==, fast.out);
}

static char *
quote_scratch_file (void)
{
  g_autofree char *path = g_build_filename (make_scratch_folder (), "run", NULL);

  return g_shell_quote (path);
}

/* The lines of a trace that come after a tick. */
static const char *
after_tick (const char *trace, guint64 tick)
{
  while (*trace != '\0' && g_ascii_strtoull (trace, NULL, 10) <= tick)
    trace = strchr (trace, '\n') + 1;
  return trace;
}

/* Each leg is a process of its own, which loads the file that the one before it saved. */
static void
test_a_run_in_legs_has_the_trace_of_an_unbroken_one (void)
{
  static const guint legs[] = { 0, 1, 299, 270, 131, 7, 493, 800, 999 };
  g_autofree char *file = quote_scratch_file ();

  for (guint seed = 1; seed <= 3; seed++)
    {
      g_autofree char *whole = g_strdup_printf ("--trace --seed %u --ticks 3001", seed);
      g_auto (Result) unbroken = run ("DEMO", whole);
      guint done = 0;

      for (guint i = 0; i < G_N_ELEMENTS (legs); done += legs[i++])
        {
          g_autofree char *from =
              i == 0 ? g_strdup_printf ("--seed %u", seed) : g_strconcat ("--load ", file, NULL);
          g_autofree char *arguments =
              g_strdup_printf ("--trace %s --ticks %u --save %s", from, legs[i], file);
          g_autofree char *end =
              g_strdup_printf ("*--seed %u\n*Stopped after %u ticks\n", seed, done + legs[i]);
          g_auto (Result) leg = run ("DEMO", arguments);
          const char *first = after_tick (unbroken.err, done);
          g_autofree char *expected = g_strndup (first, after_tick (first, done + legs[i]) - first);

          /* What follows it is the exits, as the leg stops. */
          g_assert_cmpint (leg.status, ==, 0);
          g_assert_true (legs[i] < 200 || *expected != '\0');
          g_assert_true (g_str_has_prefix (after_tick (leg.err, done), expected));
          g_assert_true (g_pattern_match_simple (end, leg.out));
        }
    }
}

static void
test_trouble_with_a_file_is_named (void)
{
  static const char *const cases[][2] = {
    { "--ticks 9 --load FILE", "Cannot load *No such file*" },
    { "--ticks 9 --save FILE/below", "Cannot save *below: *" },
    { "--ticks 9 --seed 1 --save FILE", NULL },
    { "--ticks 9 --seed 1 --load FILE", NULL },
    { "--ticks 9 --seed 2 --load FILE", "Cannot load *: It was saved with --seed 1\n" },
  };
  g_autofree char *file = quote_scratch_file ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) arguments = g_string_new (cases[i][0]);
      g_auto (Result) result = { 0 };

      g_string_replace (arguments, "FILE", file, 0);
      result = run ("DEMO", arguments->str);
      g_assert_cmpint (result.status, ==, cases[i][1] != NULL);
      if (cases[i][1] != NULL)
        g_assert_true (
            g_pattern_match_simple (cases[i][1], result.err + strlen ("gameflow-demo: ")));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/cli/help-names-every-option", test_help_names_every_option);
  g_test_add_func ("/demo/cli/the-chart-has-no-problems", test_the_chart_has_no_problems);
  g_test_add_func ("/demo/cli/the-diagrams-include-the-enemies",
                   test_the_diagrams_include_the_enemies);
  g_test_add_func ("/demo/cli/the-guards-diagram-in-the-docs-is-current",
                   test_the_guards_diagram_in_the_docs_is_current);
  g_test_add_func ("/demo/cli/a-bad-option-is-named", test_a_bad_option_is_named);
  g_test_add_func ("/demo/cli/a-seed-repeats-a-run", test_a_seed_repeats_a_run);
  g_test_add_func ("/demo/cli/the-autopilot-saves-no-score", test_the_autopilot_saves_no_score);
  g_test_add_func ("/demo/cli/with-no-display-it-plays-on-the-timer",
                   test_with_no_display_it_plays_on_the_timer);
  g_test_add_func ("/demo/cli/a-run-in-legs-has-the-trace-of-an-unbroken-one",
                   test_a_run_in_legs_has_the_trace_of_an_unbroken_one);
  g_test_add_func ("/demo/cli/trouble-with-a-file-is-named", test_trouble_with_a_file_is_named);

  return g_test_run ();
}
