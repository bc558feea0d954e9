/* Prints the guard's chart for doc/images/: guard-chart dot|mermaid */

#include <stdio.h>

#include "screens/tree.h"

int
main (int argc, char **argv)
{
  g_autoptr (GameEngine) engine = demo_tree_new_for_chart ();
  GameState *guard =
      game_state_find (GAME_STATE (engine), DEMO_GAMEPLAY_PATH "/playing/update/guards/guard");
  g_autofree char *text =
      g_strcmp0 (argv[1], "dot") == 0 ? game_state_to_dot (guard) : game_state_to_mermaid (guard);

  return fputs (text, stdout) < 0;
}
