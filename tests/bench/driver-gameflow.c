/* GameFlow's share of the comparison. */

#include "charts.h"

static void
time_events (const BenchArgs *args, const char *name, GameState *root)
{
  game_state_start (root);
  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      game_state_send (root, "next", NULL);
  bench_report_time (name, args->steps);

  bench_root_free (root);
}

static void
toggle (const BenchArgs *args)
{
  time_events (args, "toggle", bench_toggle_new ());
}

static void
nested (const BenchArgs *args)
{
  time_events (args, "nested", bench_nested_new ());
}

static void
tick (const BenchArgs *args)
{
  GameState *root = bench_nested_new ();

  game_state_start (root);
  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      game_state_tick (root, TICK_SECONDS);
  bench_report_time ("tick", args->steps);

  bench_root_free (root);
}

static void
crowd (const BenchArgs *args)
{
  double heap = bench_heap ();
  g_autofree GameState **agents = g_new (GameState *, args->size);
  GameState *root = bench_group_new (agents, args->size);
  long ticks = 0;

  game_state_start (root);
  bench_group_spread (agents, args->size);

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      {
        for (long i = ticks++ % EVENT_STRIDE; i < args->size; i += EVENT_STRIDE)
          game_state_send (agents[i], "next", NULL);
        game_state_tick (root, TICK_SECONDS);
      }
  bench_report_time ("crowd", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / (double) args->size);

  bench_root_free (root);
}

int
main (int argc, char **argv)
{
  return bench_compare (argc, argv, toggle, nested, tick, crowd);
}
