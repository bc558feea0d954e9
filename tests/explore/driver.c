/* For tests/bench/explorer.py. Searches the chart file that it is given, as `gameflow explore` does,
 * and prints the configurations, the moves tried, the seconds, and the most that the heap grew. */

#include <malloc.h>
#include <stdio.h>

#include "explore/game-explore-chart-private.h"
#include "explore/game-explorer-private.h"

static gsize least = G_MAXSIZE;
static gsize most;

/* Each call sees one tree, so the difference is the search's own. */
static gboolean
weigh (GObject *root, gpointer unused)
{
  struct mallinfo2 heap = mallinfo2 ();

  least = MIN (least, heap.uordblks + heap.hblkhd);
  most = MAX (most, heap.uordblks + heap.hblkhd);

  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_path (argc == 2 ? argv[1] : "");
  g_autoptr (GError) error = NULL;
  g_autoptr (GameChart) chart = game_chart_new_from_file (file, &error);
  g_autoptr (GameExplorer) explorer = chart ? game_explorer_new_for_chart (chart) : NULL;
  g_autoptr (GTimer) timer = g_timer_new ();

  if (explorer && game_explorer_search (explorer, &error))
    {
      g_timer_stop (timer);
      game_explorer_add_goal (explorer, "weighed", weigh, NULL, NULL);
      game_explorer_search (explorer, &error);
    }

  if (!explorer || error)
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }

  printf ("%u %" G_GUINT64_FORMAT " %f %zu\n", explorer->n_configurations, explorer->n_tried,
          g_timer_elapsed (timer, NULL), most - least);
  return 0;
}
