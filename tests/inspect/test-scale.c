/* The deepest tree that is allowed. Long and wide ones are in tests/bench/growth. */

#include "sketch.h"

static void
assert_outcome (GameState *root, const char *problems, const char *in_diagram)
{
  g_autofree char *found = sketch_list_problems (root);
  g_autofree char *dot = game_state_to_dot (root);

  g_assert_cmpstr (found, ==, problems);
  g_assert_nonnull (strstr (dot, in_diagram));
}

static void
test_the_deepest_tree (void)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GString) path = g_string_new (NULL);
  GameMachine *inner = GAME_MACHINE (root);

  for (guint level = 2; level < 256; level++)
    {
      inner = game_machine_add (inner, "m", game_machine_new ());
      g_string_append (path, "m/");
    }
  game_machine_add (inner, "leaf", game_callback_state_new ());
  g_string_append (path, "leaf");

  game_machine_add (GAME_MACHINE (root), "end", game_callback_state_new ());
  game_machine_on_event (GAME_MACHINE (root), path->str, "end", "out");
  assert_outcome (root, "dead-end /end", "s256 -> s257");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("scale", test_the_deepest_tree);

  return g_test_run ();
}
