#include "command.h"

#include <locale.h>
#include <stdio.h>

static const struct
{
  const char *name;
  int (*run) (char **argv);
  const char *summary;
} commands[] = {
  { "check", command_check, "List the faults of chart files" },
  { "draw", command_draw, "Write a diagram of a chart file" },
  { "explore", command_explore, "Try every order of events on a chart file" },
};

void
command_complain (const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  fprintf (stderr, "%s\n", text);
}

GStrv
command_parse (char **argv, const GOptionEntry *options, gboolean takes_many)
{
  g_autofree char *name = g_strconcat ("gameflow ", argv[0], NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (GStrv) files = NULL;
  const GOptionEntry rest[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL,
      takes_many ? "FILE..." : "FILE" },
    { NULL },
  };

  g_set_prgname (name);
  g_option_context_add_main_entries (context, rest, NULL);
  if (options)
    g_option_context_add_main_entries (context, options, NULL);

  if (!g_option_context_parse_strv (context, &arguments, &error))
    command_complain ("%s: %s", name, error->message);
  else if (!files || (files[1] && !takes_many))
    command_complain ("%s: give %s", name,
                      takes_many ? "one chart file or more" : "one chart file");
  else
    return g_steal_pointer (&files);

  return NULL;
}

GameChart *
command_load (const char *file_name)
{
  g_autoptr (GFile) file = g_file_new_for_path (file_name);
  g_autofree char *name = g_filename_display_name (file_name);
  g_autoptr (GError) error = NULL;
  GameChart *chart = game_chart_load (file, name, &error);

  if (error)
    command_complain ("%s%s",
                      error->domain == GAME_CHART_ERROR ? "" : "gameflow: ", error->message);

  return chart;
}

static void
print_usage (FILE *stream)
{
  fputs ("Usage: gameflow COMMAND [OPTION...] FILE...\n\n", stream);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
  fputs ("\n\"gameflow COMMAND --help\" lists the options of one.\n", stream);
}

int
main (int argc, char **argv)
{
  const char *word = argc > 1 ? argv[1] : "";

  setlocale (LC_ALL, "");

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (word, commands[i].name))
      return commands[i].run (argv + 1);

  if (g_str_equal (word, "--version"))
    {
      puts ("gameflow " VERSION);
      return COMMAND_SUCCEEDED;
    }

  if (g_str_equal (word, "--help") || g_str_equal (word, "-h"))
    {
      print_usage (stdout);
      return COMMAND_SUCCEEDED;
    }

  if (*word)
    command_complain ("gameflow: no command named \"%s\"", word);
  print_usage (stderr);

  return COMMAND_MISUSED;
}
