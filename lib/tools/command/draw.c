/* gameflow draw [--mermaid] FILE */

#include "command.h"

#include "analysis/game-analysis-private.h"

#include <errno.h>
#include <stdio.h>

int
command_draw (char **argv)
{
  gboolean mermaid = FALSE;
  const GOptionEntry options[] = {
    { "mermaid", 0, 0, G_OPTION_ARG_NONE, &mermaid, "Write Mermaid, and not Graphviz" },
    { NULL },
  };
  g_auto (GStrv) files = command_parse (argv, options, FALSE);
  g_autoptr (GameChart) chart = files ? command_load (files[0]) : NULL;
  g_autofree char *diagram = NULL;

  if (!chart)
    return files ? COMMAND_FOUND_FAULTS : COMMAND_MISUSED;

  diagram = (mermaid ? game_description_to_mermaid
                     : game_description_to_dot) (game_chart_get_description (chart), NULL);
  if (fputs (diagram, stdout) != EOF && fflush (stdout) != EOF)
    return COMMAND_SUCCEEDED;

  command_complain ("gameflow: cannot write the diagram: %s", g_strerror (errno));
  return COMMAND_FOUND_FAULTS;
}
