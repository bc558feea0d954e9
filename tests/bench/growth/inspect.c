#include "growth.h"
#include "sketch.h"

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
inspect_transitions_from_any (guint n)
{
  g_autoptr (GameMachine) machine = chain_new (n, TRUE);
  g_autofree char *last = g_strdup_printf ("%u", n - 1);

  game_machine_on_event (machine, NULL, last, last);
  assert_outcome (GAME_STATE (machine), "shadowed /", "\"any\"");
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
inspect_machine_emptied_from_the_front (guint n)
{
  g_autoptr (GameMachine) machine = chain_new (n, TRUE);

  for (guint i = 0; i < n / 3; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);

      game_machine_remove (machine, game_state_find (GAME_STATE (machine), name));
    }

  assert_outcome (GAME_STATE (machine), "", "\"any\"");
}

static void
count_suggestion (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
                  guint *n_suggestions)
{
  *n_suggestions += kind == GAME_STEP_KIND_UNHANDLED && strstr (detail, "did you mean");
}

/* Each agent brings a name of its own, and every second one leaves again. */
static void
misspell_between_edits (guint n)
{
  g_autoptr (GameState) group = game_group_new ();
  g_autoptr (GameTracer) tracer = game_tracer_new (group);
  guint n_suggestions = 0;

  g_signal_connect (tracer, "step", G_CALLBACK (count_suggestion), &n_suggestions);
  game_state_start (group);

  for (guint i = 0; i < n / 10; i++)
    {
      g_autofree char *name = g_strdup_printf ("wake-%u", i);
      GameMachine *agent = game_group_add (GAME_GROUP (group), "agent", game_machine_new ());

      game_machine_on_event (agent, NULL, NULL, name);
      name[0] = 'v';
      game_state_send (GAME_STATE (agent), name, NULL);
      if (i % 2)
        game_group_remove (GAME_GROUP (group), GAME_STATE (agent));
    }

  game_state_stop (group);
  g_assert_cmpuint (n_suggestions, ==, n / 10);
}

/* As from a file or a socket, so GLib does not trust it. */
static void
trace_large_payloads (guint n)
{
  g_autoptr (GameState) root = game_group_new ();
  g_autoptr (GameTracer) tracer = game_tracer_new (root);
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_strnfill (n, 'x'), n + 1);
  g_autoptr (GVariant) data = g_variant_ref_sink (
      g_variant_new ("(@s@ay)", g_variant_new_from_bytes (G_VARIANT_TYPE_STRING, bytes, FALSE),
                     g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, FALSE)));
  g_autoptr (GVariant) array = g_variant_get_child_value (data, 1);

  game_state_start (root);
  for (guint i = 0; i < n / 10; i++)
    game_state_send (root, "e", i % 2 ? data : array);
  game_state_stop (root);
}

const GrowthCase inspect_cases[] = {
  { "inspect-chain-into-trap", inspect_chain_into_trap, 10000, .test_tenfold = TRUE },
  { "inspect-transitions-from-any", inspect_transitions_from_any, 10000 },
  { "inspect-sequence", inspect_sequence, 10000, .test_tenfold = TRUE },
  { "inspect-guards", inspect_guards, 10000 },
  { "inspect-machine-emptied-from-the-front", inspect_machine_emptied_from_the_front, 10000 },
  { "misspell-between-edits", misspell_between_edits, 10000 },
  { "trace-large-payloads", trace_large_payloads, 10000 },
  { NULL },
};
