/* Trees so large that recursion along them would overflow the stack, and quadratic work would show.
 */

#include "sketch.h"

#include <time.h>

#define FEW 1000
#define MANY 100000

/* How much more a state may cost in a larger tree, which no longer fits in the cache. Quadratic
 * work would cost MANY / FEW times as much. */
#define MAX_GROWTH 6

/* In processor time, so that neither the machine's speed nor its load counts. */
static double
measure_cost_per_state (void (*job) (guint n), guint n)
{
  guint n_states = 0;
  clock_t start = clock ();

  for (; n_states < 10 * FEW; n_states += n)
    job (n);

  return (double) (clock () - start) / n_states;
}

static void
assert_linear (void (*job) (guint n))
{
  double base = measure_cost_per_state (job, FEW);

  for (guint n = 10 * FEW; n <= MANY; n *= 10)
    {
      double growth = measure_cost_per_state (job, n) / base;

      g_test_message ("among %u, a state costs %.1f times as much", n, growth);
      g_assert_cmpfloat (growth, <, MAX_GROWTH);
    }
}

static void
assert_outcome (GameState *root, const char *problems, const char *in_diagram)
{
  g_autofree char *found = sketch_list_problems (root);
  g_autofree char *dot = game_state_to_dot (root);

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
inspect_chain_into_trap (guint n)
{
  g_autoptr (GameMachine) machine = chain_new (n, FALSE);
  g_autofree char *middle = g_strdup_printf ("%u", n / 2);
  g_autofree char *last = g_strdup_printf ("%u", n - 1);
  g_autofree char *problem = g_strdup_printf ("trap /%s", middle);
  g_autofree char *label = g_strdup_printf ("\"%s\"", last);
  g_autofree char *names = g_strdup_printf ("%u and %u more", n / 2 + 7, n / 2 - 8);
  g_autoptr (GListModel) problems = NULL;
  g_autoptr (GameProblem) trap = NULL;

  game_machine_on_event (machine, "1", "0", "back");
  game_machine_on_event (machine, last, middle, "back");
  assert_outcome (GAME_STATE (machine), problem, label);

  problems = game_state_check (GAME_STATE (machine));
  trap = g_list_model_get_item (problems, 0);
  g_assert_nonnull (strstr (game_problem_get_message (trap), names));
}

static void
test_a_long_chain_into_a_long_trap (void)
{
  assert_linear (inspect_chain_into_trap);
}

static void
inspect_transitions_from_any (guint n)
{
  g_autoptr (GameMachine) machine = chain_new (n, TRUE);
  g_autofree char *last = g_strdup_printf ("%u", n - 1);

  game_machine_on_event (machine, NULL, last, last);
  assert_outcome (GAME_STATE (machine), "shadowed /", "\"any\"");
}

static void
test_as_many_transitions_from_any (void)
{
  assert_linear (inspect_transitions_from_any);
}

static void
inspect_sequence (guint n)
{
  g_autoptr (GameState) sequence = game_sequence_new ();
  g_autofree char *last_arrow = g_strdup_printf ("s%u -> s%u", n + 1, n + 2);

  for (guint i = 0; i < n; i++)
    game_machine_add (GAME_MACHINE (sequence), NULL, game_callback_state_new ());
  game_machine_add (GAME_MACHINE (sequence), "last", game_machine_new ());

  assert_outcome (sequence, "empty /last", last_arrow);
}

static void
test_a_long_sequence (void)
{
  assert_linear (inspect_sequence);
}

static void
inspect_guards (guint n)
{
  g_autoptr (GameState) group = game_group_new ();
  g_autofree char *label = g_strdup_printf ("guard ×%u", n / 4);

  for (guint i = 0; i < n / 4; i++)
    game_machine_on_event (
        game_group_add (GAME_GROUP (group), "guard", GAME_STATE (chain_new (3, FALSE))), "2", "0",
        "back");

  assert_outcome (group, "", label);
}

static void
test_a_crowd (void)
{
  assert_linear (inspect_guards);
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
