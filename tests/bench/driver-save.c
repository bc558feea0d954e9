/* Saving and restoring the crowd workload's machines, beside building and starting them. It aborts
 * unless each tree that it restores saves as the same bytes. */

#include "charts.h"

static GameState *
build_agent (GameState *parent, const char *name, GVariant *data, gpointer user_data)
{
  return GAME_STATE (bench_ring_new (bench_state_new));
}

static void
restore (GameState *root, GBytes *saved)
{
  g_autoptr (GBytes) again = NULL;

  bench_start ();
  game_state_restore (root, saved, build_agent, NULL, NULL);
  bench_stop ();

  again = game_state_save (root);
  if (!again || !g_bytes_equal (again, saved))
    g_error ("The restored tree is not the one that was saved");
}

static void
build (const BenchArgs *args)
{
  g_autofree GameState **agents = g_new (GameState *, args->size);

  bench_reset ();
  for (long i = 0; i < args->batches; i++)
    {
      GameState *root;

      bench_start ();
      root = bench_group_new (agents, args->size);
      game_state_start (root);
      bench_stop ();

      bench_root_free (root);
    }
  bench_report_time ("build", args->size);
}

/* Each agent has been in every state, so that all have clocks to save. */
static GameState *
start_seasoned (const BenchArgs *args)
{
  g_autofree GameState **agents = g_new (GameState *, args->size);
  GameState *root = bench_group_new (agents, args->size);

  game_state_start (root);
  bench_group_spread (agents, args->size);

  for (int i = 0; i < RING_LENGTH; i++)
    {
      game_state_send (root, "next", NULL);
      game_state_tick (root, TICK_SECONDS);
    }

  return root;
}

static void
save_and_rewind (const BenchArgs *args)
{
  GameState *root = start_seasoned (args);
  g_autoptr (GBytes) saved = game_state_save (root);

  bench_report ("bytes", (double) g_bytes_get_size (saved) / (double) args->size);

  while (bench_next_batch (args))
    g_bytes_unref (game_state_save (root));
  bench_report_time ("save", args->size);

  for (long i = 0; i < args->batches; i++)
    restore (root, saved);
  bench_report_time ("rewind", args->size);

  bench_root_free (root);
}

/* Into stopped trees that have @n_built of the agents already. */
static void
time_new_trees (const char *name, const BenchArgs *args, long n_built)
{
  g_autofree GameState **agents = g_new (GameState *, args->size);
  GameState *original = start_seasoned (args);
  g_autoptr (GBytes) saved = game_state_save (original);

  bench_reset ();
  for (long i = 0; i < args->batches; i++)
    {
      GameState *root = bench_group_new (agents, n_built);

      restore (root, saved);
      bench_root_free (root);
    }
  bench_report_time (name, args->size);

  bench_root_free (original);
}

static void
load (const BenchArgs *args)
{
  time_new_trees ("load", args, args->size);
}

static void
rebuild (const BenchArgs *args)
{
  time_new_trees ("rebuild", args, 0);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "build", build, { 1, 20, 1000 } },
    { "save", save_and_rewind, { 1, 20, 1000 } },
    { "load", load, { 1, 20, 1000 } },
    { "rebuild", rebuild, { 1, 20, 1000 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
