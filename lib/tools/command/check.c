/* gameflow check FILE… */

#include "command.h"

#include "analysis/game-analysis-private.h"
#include "chart/game-faults-private.h"

static gboolean
check (const char *file_name)
{
  g_autoptr (GameChart) chart = command_load (file_name);
  g_autofree char *name = g_filename_display_name (file_name);
  g_auto (GameFaults) faults = { name };
  g_autoptr (GArray) findings = NULL;
  g_autofree char *report = NULL;

  if (!chart)
    return FALSE;

  findings = game_description_check (game_chart_get_description (chart));
  if (findings->len == 0)
    return TRUE;

  faults.text = game_chart_get_text (chart);
  for (guint i = 0; i < findings->len; i++)
    {
      const GameFinding *finding = &g_array_index (findings, GameFinding, i);

      game_faults_add (&faults, finding->span, "%s", finding->message);
    }

  report = game_faults_to_string (&faults);
  command_complain ("%s", report);

  return FALSE;
}

int
command_check (char **argv)
{
  g_auto (GStrv) files = command_parse (argv, NULL, TRUE);
  gboolean are_sound = TRUE;

  if (!files)
    return COMMAND_MISUSED;

  for (char **file = files; *file; file++)
    are_sound &= check (*file);

  return are_sound ? COMMAND_SUCCEEDED : COMMAND_FOUND_FAULTS;
}
