/* gameflow explore [--record FILE] [--max-configurations N] FILE */

#include "command.h"

#include "chart/game-faults-private.h"
#include "explore/game-explore-chart-private.h"
#include "trace/game-record-private.h"

#include <stdio.h>

static void
say_what_is_tried (GameChart *chart, const char *name)
{
  g_auto (GStrv) questions = game_chart_list_questions (chart);
  g_autofree char *list = g_strjoinv (", ", questions);

  if (*questions)
    printf ("%s: trying both answers of each function and test: %s\n", name, list);
  fflush (stdout);
}

static void
record (GameExplorer *explorer, const char *path)
{
  g_auto (GStrv) moves = game_explorer_dup_moves (explorer);
  g_autofree char *name = g_filename_display_name (path);

  game_record_file_begin (path);
  if (!game_record_file_is_open ())
    return;

  game_explorer_replay (explorer, (const char *const *) moves, NULL);
  game_record_file_flush (NULL);
  printf ("To watch these moves: gameflow-viewer %s\n", name);
}

/* Returns whether there are none. */
static gboolean
list_untaken (GameExplorer *explorer, GameChart *chart, const char *name)
{
  g_autoptr (GPtrArray) untaken = game_explorer_list_untaken_in_chart (explorer);
  g_auto (GameFaults) faults = { name, game_chart_get_text (chart) };
  g_autofree char *report = NULL;

  if (untaken->len == 0)
    return TRUE;

  for (guint i = 0; i < untaken->len; i++)
    game_faults_add (&faults, ((const GameTransitionInfo *) untaken->pdata[i])->span,
                     "this transition is never taken");

  report = game_faults_to_string (&faults);
  command_complain ("%s", report);

  return FALSE;
}

static gboolean
explore (GameChart *chart, const char *name, const char *recording, guint max_configurations)
{
  g_autoptr (GameExplorer) explorer = game_explorer_new_for_chart (chart);
  g_autoptr (GError) error = NULL;

  if (max_configurations > 0)
    game_explorer_set_max_configurations (explorer, max_configurations);

  say_what_is_tried (chart, name);
  if (game_explorer_search (explorer, &error))
    {
      printf ("%s: nothing gets stuck, and every error is taken. Configurations: %u\n", name,
              game_explorer_get_n_configurations (explorer));
      fflush (stdout);
      return list_untaken (explorer, chart, name);
    }

  command_complain ("%s: %s", name, error->message);
  if (recording && !g_error_matches (error, GAME_EXPLORER_ERROR, GAME_EXPLORER_ERROR_TOO_MANY))
    record (explorer, recording);

  return FALSE;
}

int
command_explore (char **argv)
{
  g_autofree char *recording = NULL;
  int max_configurations = 0;
  const GOptionEntry options[] = {
    { "record", 0, 0, G_OPTION_ARG_FILENAME, &recording,
      "Record the moves that lead to a fault, for the viewer", "FILE" },
    { "max-configurations", 0, 0, G_OPTION_ARG_INT, &max_configurations,
      "Give up after so many, and not after 100,000", "N" },
    { NULL },
  };
  g_auto (GStrv) files = command_parse (argv, options, FALSE);
  g_autoptr (GameChart) chart = NULL;
  g_autofree char *name = NULL;

  if (files && max_configurations < 0)
    command_complain ("gameflow explore: --max-configurations cannot be negative");
  if (!files || max_configurations < 0)
    return COMMAND_MISUSED;

  chart = command_load (files[0]);
  name = g_filename_display_name (files[0]);

  return chart && explore (chart, name, recording, max_configurations) ? COMMAND_SUCCEEDED
                                                                       : COMMAND_FOUND_FAULTS;
}
