/* Trees so large that recursion along them would overflow the stack, and quadratic work would not
 * end. */

#include "sketch.h"

#define MANY 100000

static void
assert_outcome (GameState *root, const char *problems, const char *in_diagram)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autofree char *found = sketch_list_problems (root);
  double seconds = g_timer_elapsed (timer, NULL);
  g_autofree char *dot = game_state_to_dot (root);

  g_test_message ("checked in %.3f s, drawn in %.3f s", seconds,
                  g_timer_elapsed (timer, NULL) - seconds);
  g_assert_cmpstr (found, ==, problems);
  g_assert_nonnull (strstr (dot, in_diagram));
}

/* Its states are named by number, and each leads to the next. */
static GameMachine *
chain_new (guint length, gboolean from_any)
{
  GameMachine *machine = GAME_MACHINE (game_machine_new ());
  char previous[16];

  for (guint i = 0; i < length; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);

      game_machine_add (machine, name, game_callback_state_new ());
      if (i > 0)
        game_machine_on_event (machine, from_any ? NULL : previous, name, name);
      g_strlcpy (previous, name, sizeof previous);
    }

  return machine;
}

static void
test_a_long_chain_into_a_long_trap (void)
{
  g_autoptr (GameMachine) machine = chain_new (MANY, FALSE);
  g_autoptr (GListModel) problems = NULL;
  g_autoptr (GameProblem) trap = NULL;

  game_machine_on_event (machine, "1", "0", "back");
  game_machine_on_event (machine, "99999", "50000", "back");
  assert_outcome (GAME_STATE (machine), "trap /50000", "\"99999\"");

  problems = game_state_check (GAME_STATE (machine));
  trap = g_list_model_get_item (problems, 0);
  g_assert_nonnull (strstr (game_problem_get_message (trap), "50007 and 49992 more"));
}

static void
test_as_many_transitions_from_any (void)
{
  g_autoptr (GameMachine) machine = chain_new (MANY, TRUE);

  game_machine_on_event (machine, NULL, "99999", "99999");
  assert_outcome (GAME_STATE (machine), "shadowed /", "\"any\"");
}

static void
test_a_long_sequence (void)
{
  g_autoptr (GameState) sequence = game_sequence_new ();

  for (guint i = 0; i < MANY; i++)
    game_machine_add (GAME_MACHINE (sequence), NULL, game_callback_state_new ());
  game_machine_add (GAME_MACHINE (sequence), "last", game_machine_new ());

  assert_outcome (sequence, "empty /last", "s100001 -> s100002");
}

static void
test_a_crowd (void)
{
  g_autoptr (GameState) group = game_group_new ();

  for (guint i = 0; i < MANY / 4; i++)
    game_machine_on_event (
        game_group_add (GAME_GROUP (group), "guard", GAME_STATE (chain_new (3, FALSE))), "2", "0",
        "back");

  assert_outcome (group, "", "guard ×25000");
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

  add_test ("scale", test_a_long_chain_into_a_long_trap);
  add_test ("scale", test_as_many_transitions_from_any);
  add_test ("scale", test_a_long_sequence);
  add_test ("scale", test_a_crowd);
  add_test ("scale", test_the_deepest_tree);

  return g_test_run ();
}
