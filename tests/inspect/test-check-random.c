/* The checker against two witnesses: what a tree really does, and the definitions by brute force. */

#include "sketch.h"

#define N 6

static guint
count_seeds (void)
{
  return g_test_thorough () ? 50000 : 1000;
}

static void
note_entry (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
            GPtrArray *entered)
{
  if (kind == GAME_STEP_KIND_ENTER)
    g_ptr_array_add (entered, state);
}

static GameState *
pick (GRand *rand, const GPtrArray *states)
{
  return states->pdata[g_rand_int_range (rand, 0, (int) states->len)];
}

/* Many errors in these trees have nothing to take them. */
static void
allow_stopping (const char *domain, GLogLevelFlags level, const char *message, gpointer user_data)
{
  g_assert_nonnull (strstr (message, "Nothing took the error"));
}

static void
play (GameState *root, GRand *rand, const GPtrArray *entered)
{
  for (guint i = 0; i < 200; i++)
    {
      int choice = g_rand_int_range (rand, 0, 7);
      const char event[] = { 'e', (char) ('0' + choice), '\0' };

      if (!game_state_get_active (root))
        game_state_start (root);
      else if (choice < 3)
        game_state_send (root, event, NULL);
      else if (choice < 5)
        game_state_tick (root, 1);
      else if (choice < 6)
        game_state_complete (pick (rand, entered));
      else
        game_state_fail_literal (pick (rand, entered), G_IO_ERROR, G_IO_ERROR_FAILED, "by chance");
    }

  game_state_stop (root);
}

static void
test_what_is_called_impossible_never_happens (void)
{
  guint n_found[GAME_PROBLEM_KIND_UNCAUGHT_ERROR + 1] = { 0 };

  for (guint seed = 0; seed < count_seeds (); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GPtrArray) transitions = g_ptr_array_new ();
      g_autoptr (GPtrArray) entered = g_ptr_array_new ();
      g_autoptr (GameState) root = sketch_random (rand, transitions);
      g_autoptr (GameTracer) tracer = game_tracer_new (root);
      g_autoptr (GListModel) problems = game_state_check (root);

      g_signal_connect (tracer, "step", G_CALLBACK (note_entry), entered);
      play (root, rand, entered);

      for (guint i = 0; i < g_list_model_get_n_items (problems); i++)
        {
          g_autoptr (GameProblem) problem = g_list_model_get_item (problems, i);
          const char *message = game_problem_get_message (problem);
          GameProblemKind kind = game_problem_get_kind (problem);
          gboolean happened = FALSE;

          if (kind == GAME_PROBLEM_KIND_UNREACHABLE)
            {
              happened = g_ptr_array_find (entered, game_problem_get_state (problem), NULL);
            }
          else if (kind == GAME_PROBLEM_KIND_SHADOWED || kind == GAME_PROBLEM_KIND_NO_EFFECT)
            {
              guint64 loser = g_ascii_strtoull (strstr (message, "\"t") + 2, NULL, 10);

              happened = game_transition_get_count (transitions->pdata[loser]) > 0;
            }

          n_found[kind]++;
          if (happened)
            g_test_fail_printf ("seed %u: %s", seed, message);
        }
    }

  g_assert_cmpuint (n_found[GAME_PROBLEM_KIND_UNREACHABLE], >, 100);
  g_assert_cmpuint (n_found[GAME_PROBLEM_KIND_SHADOWED], >, 100);
  g_assert_cmpuint (n_found[GAME_PROBLEM_KIND_NO_EFFECT], >, 100);
}

/* One machine. Each set of its states is a guint. */
typedef struct
{
  guint terminal;
  guint leads[N];   /* the set that it leads to in any number of transitions, none included */
  guint ways[N];    /* likewise, without those from any state to a terminal one */
  guint restarts;   /* the set that has a transition to itself */
  guint n_sure[N];  /* ways to another state that can be tried again */
  guint n_risky[N]; /* and guarded timeouts to one */
} Flat;

static void
close_sets (guint *sets)
{
  for (guint via = 0; via < N; via++)
    for (guint i = 0; i < N; i++)
      if (sets[i] & 1U << via)
        sets[i] |= sets[via];
}

static void
note_transition (Flat *flat, guint from, guint to, gboolean from_any, gboolean risky)
{
  flat->leads[from] |= 1U << to;
  if (from_any && flat->terminal == 1U << to)
    return;

  flat->ways[from] |= 1U << to;
  if (from != to)
    (risky ? flat->n_risky : flat->n_sure)[from]++;
  else if (!from_any)
    flat->restarts |= 1U << from;
}

static gboolean
refuse (GameState *source, gpointer user_data)
{
  return FALSE;
}

static GameState *
build_flat (GRand *rand, Flat *flat)
{
  static const char *const names[N + 1] = { "0", "1", "2", "3", "4", "5", NULL };
  GameMachine *machine = GAME_MACHINE (game_machine_new ());

  flat->terminal = 1U << g_rand_int_range (rand, 1, 2 * N);
  for (guint i = 0; i < N; i++)
    {
      game_state_set_terminal (game_machine_add (machine, names[i], game_callback_state_new ()),
                               flat->terminal == 1U << i);
      flat->leads[i] = flat->ways[i] = 1U << i;
    }

  for (guint n = 0; n < 9; n++)
    {
      guint from = g_rand_int_range (rand, 0, n == 0 ? 2 * N : N);
      guint to = g_rand_int_range (rand, 0, N);
      gboolean risky = g_rand_int_range (rand, 0, 4) == 0;

      if (risky)
        game_transition_set_guard (
            game_machine_on_timeout (machine, names[MIN (from, N)], names[to], 1), refuse, NULL,
            NULL);
      else
        game_machine_declare (machine, names[MIN (from, N)], names[to]);

      for (guint i = 0; i < N; i++)
        if (i == from || (from >= N && flat->terminal != 1U << i))
          note_transition (flat, i, to, from >= N, risky);
    }

  close_sets (flat->leads);
  close_sets (flat->ways);

  return GAME_STATE (machine);
}

/* The loop that @state is in, or none. */
static guint
loop_of (const Flat *flat, guint state)
{
  guint loop = 0;

  for (guint i = 0; i < N; i++)
    if (flat->ways[state] & 1U << i && flat->ways[i] & 1U << state)
      loop |= 1U << i;

  return loop == 1U << state || !(loop & flat->leads[0]) ? 0 : loop;
}

/* The loop that @state is the first of, if it has no way out. */
static guint
closed_loop_from (const Flat *flat, guint state)
{
  guint loop = loop_of (flat, state);

  if (flat->ways[state] != loop || loop & flat->terminal || g_bit_nth_lsf (loop, -1) != (int) state)
    return 0;

  return loop;
}

static gboolean
follows_a_loop (const Flat *flat, guint loop)
{
  for (guint i = 0; i < N; i++)
    if (loop_of (flat, i) && loop_of (flat, i) != loop && flat->ways[i] & loop)
      return TRUE;

  return FALSE;
}

static gboolean
misses_the_end (const Flat *flat, guint loop, guint member)
{
  for (guint i = 0; i < N; i++)
    if (flat->leads[0] & 1U << i && flat->ways[i] & loop && flat->ways[i] & flat->terminal)
      return !(flat->leads[member] & flat->terminal);

  return FALSE;
}

static void
test_flat_machines_meet_the_definitions (void)
{
  guint n_after_loop = 0;
  guint n_missing_the_end = 0;
  guint n_with_one_chance = 0;

  for (guint seed = 0; seed < 10 * count_seeds (); seed++)
    {
      Flat flat = { 0 };
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GameState) machine = build_flat (rand, &flat);
      g_autofree char *found = sketch_list_problems (machine);
      g_autoptr (GString) expected = g_string_new (NULL);

      for (guint i = 0; i < N; i++)
        {
          guint loop = closed_loop_from (&flat, i);
          gboolean one_chance =
              flat.n_sure[i] == 0 && flat.n_risky[i] == 1 && !(flat.restarts & 1U << i);

          if (!(flat.leads[0] & 1U << i))
            g_string_append_printf (expected, ", unreachable /%u", i);
          if ((flat.ways[i] == 1U << i || one_chance) && flat.terminal != 1U << i)
            g_string_append_printf (expected, ", dead-end /%u", i);
          if (follows_a_loop (&flat, loop) || misses_the_end (&flat, loop, i))
            g_string_append_printf (expected, ", trap /%u", i);

          n_after_loop += follows_a_loop (&flat, loop);
          n_missing_the_end += !follows_a_loop (&flat, loop) && misses_the_end (&flat, loop, i);
          n_with_one_chance += one_chance;
        }

      g_assert_cmpstr (found, ==, expected->str + MIN (expected->len, 2));
    }

  g_assert_cmpuint (n_after_loop, >, 10);
  g_assert_cmpuint (n_missing_the_end, >, 10);
  g_assert_cmpuint (n_with_one_chance, >, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  g_log_set_handler ("GameFlow", G_LOG_LEVEL_WARNING, allow_stopping, NULL);

  add_test ("check-random", test_what_is_called_impossible_never_happens);
  add_test ("check-random", test_flat_machines_meet_the_definitions);

  return g_test_run ();
}
