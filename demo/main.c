/* gameflow-demo: reads the options, and plays the game or describes it. */

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "headless/headless.h"
#include "model/chart.h"
#include "saving/rewind.h"
#include "saving/slot.h"
#include "screens/tree.h"
#include "window/window.h"

#define EXIT_USAGE 2

typedef struct
{
  gboolean headless, trace, check;
  char *charts;
  DemoRun run;
  char *(*diagram) (GameState *root);
} Options;

static void
options_clear (Options *options)
{
  g_free (options->charts);
  g_free (options->run.load);
  g_free (options->run.save);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
parse_number (const char *option, const char *value, gint64 most, gint64 *number, GError **error)
{
  if (g_ascii_string_to_signed (value, 10, 0, most, number, NULL))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               "%s needs a whole number from 0 to %" G_GINT64_FORMAT ", not “%s”", option, most,
               value);
  return FALSE;
}

static gboolean
parse_ticks (const char *option, const char *value, Options *options, GError **error)
{
  return parse_number (option, value, G_MAXINT64, &options->run.ticks, error);
}

static gboolean
parse_seed (const char *option, const char *value, Options *options, GError **error)
{
  return parse_number (option, value, G_MAXUINT32, &options->run.seed, error);
}

static gboolean
parse_diagram (const char *option, const char *value, Options *options, GError **error)
{
  if (g_str_equal (value, "dot"))
    options->diagram = game_state_to_dot;
  else if (g_str_equal (value, "mermaid"))
    options->diagram = game_state_to_mermaid;
  else
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   "%s needs dot or mermaid, not “%s”", option, value);
      return FALSE;
    }
  return TRUE;
}

static gboolean
parse_options (Options *options, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "headless", 0, 0, G_OPTION_ARG_NONE, &options->headless,
      "Let the autopilot play for 15 seconds, with no window" },
    { "ticks", 0, 0, G_OPTION_ARG_CALLBACK, parse_ticks,
      "Let it play N ticks as fast as it can (60 make a second)", "N" },
    { "seed", 0, 0, G_OPTION_ARG_CALLBACK, parse_seed, "Make the autopilot's run repeatable", "N" },
    { "save", 0, 0, G_OPTION_ARG_FILENAME, &options->run.save,
      "Save the autopilot's run where it stops", "FILE" },
    { "load", 0, 0, G_OPTION_ARG_FILENAME, &options->run.load, "Go on with a run that was saved",
      "FILE" },
    { "trace", 0, 0, G_OPTION_ARG_NONE, &options->trace,
      "Print the library's trace of every step" },
    { "charts", 0, 0, G_OPTION_ARG_FILENAME, &options->charts,
      "Read the charts from the demo's source folder, and follow edits", "FOLDER" },
    { "diagram", 0, 0, G_OPTION_ARG_CALLBACK, parse_diagram, "Print the game's chart",
      "dot|mermaid" },
    { "check", 0, 0, G_OPTION_ARG_NONE, &options->check,
      "Print the chart's problems; exit with 1 if it has any" },
    G_OPTION_ENTRY_NULL
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, options, NULL);

  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (context, group);
  g_option_context_set_summary (
      context,
      "Moonstep, a small stealth game made of GameFlow states.\nWith no display, an autopilot plays it.");

  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (argc > 1)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "Unexpected argument “%s”", argv[1]);
  else if (options->check && options->diagram != NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "Give either --check or --diagram");
  return *error == NULL;
}

/* As a player has it. */
static GameEngine *
chart_new (void)
{
  GameEngine *engine = demo_tree_new_for_chart ();

  demo_add_rewind (engine);
  demo_add_slot (engine, NULL);
  return engine;
}

static int
print_diagram (char *(*diagram) (GameState *root))
{
  g_autoptr (GameEngine) engine = chart_new ();
  g_autofree char *text = diagram (GAME_STATE (engine));

  /* Not g_print(): a diagram is UTF-8 in every locale. */
  return fputs (text, stdout) < 0 || fflush (stdout) != 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int
print_problems (void)
{
  g_autoptr (GameEngine) engine = chart_new ();
  g_autoptr (GListModel) problems = game_state_check (GAME_STATE (engine));
  guint n = g_list_model_get_n_items (problems);

  for (guint i = 0; i < n; i++)
    {
      g_autoptr (GameProblem) problem = g_list_model_get_item (problems, i);

      g_print ("%s\n", game_problem_get_message (problem));
    }
  if (n == 0)
    g_print ("No problems\n");
  return n == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static gboolean
wants_the_autopilot (const Options *options)
{
  return options->headless || options->run.ticks != DEMO_REAL_TIME || options->run.load != NULL ||
         options->run.save != NULL;
}

static gboolean
play_in_window (void)
{
#ifdef HAVE_GTK
  if (demo_play_in_window ())
    return TRUE;
  g_printerr ("There is no display, so the autopilot plays.\n");
#else
  g_printerr ("This build has no GTK, so the autopilot plays.\n");
#endif
  return FALSE;
}

int
main (int argc, char **argv)
{
  g_auto (Options) options = { .run = { .ticks = DEMO_REAL_TIME, .seed = DEMO_ANY_SEED } };
  g_autoptr (GError) error = NULL;

  /* Only the character set: a run prints the same numbers everywhere. */
  setlocale (LC_CTYPE, "");

  if (!parse_options (&options, argc, argv, &error))
    {
      g_printerr ("gameflow-demo: %s\nTry gameflow-demo --help\n", error->message);
      return EXIT_USAGE;
    }

  if (options.trace)
    g_setenv ("GAMEFLOW_DEBUG", "trace", TRUE);
  if (options.charts != NULL)
    demo_follow_charts_in (options.charts);

  if (options.diagram != NULL)
    return print_diagram (options.diagram);
  if (options.check)
    return print_problems ();

  if ((!wants_the_autopilot (&options) && play_in_window ()) ||
      demo_play_headless (&options.run, &error))
    return EXIT_SUCCESS;

  g_printerr ("gameflow-demo: %s\n", error->message);
  return EXIT_FAILURE;
}
