/* How GameFlow's cost per state changes with the size of a group or a machine. */

#include "charts.h"

static void
shuffle (GameState **agents, long size)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (long i = size - 1; i > 0; i--)
    {
      long j = g_rand_int_range (rand, 0, (gint32) i + 1);
      GameState *agent = agents[i];

      agents[i] = agents[j];
      agents[j] = agent;
    }
}

/* The life of a crowd. It is built and emptied once; the rest is done in batches. */
static void
agents (const BenchArgs *args)
{
  g_autofree GameState **members = g_new (GameState *, args->size);
  GameState *root;

  bench_start ();
  root = bench_group_new (members, args->size);
  game_state_start (root);
  bench_stop ();
  bench_report_time ("build", args->size);

  bench_group_spread (members, args->size);

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      game_state_tick (root, TICK_SECONDS);
  bench_report_time ("tick", args->steps * args->size);

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      game_state_send (root, "next", NULL);
  bench_report_time ("broadcast", args->steps * args->size);

  for (long batch = 0; batch < args->batches; batch++)
    {
      bench_start ();
      game_state_stop (root);
      bench_stop ();
      game_state_start (root);
    }
  bench_report_time ("stop", args->size);

  shuffle (members, args->size);
  bench_start ();
  for (long i = 0; i < args->size; i++)
    game_group_remove (GAME_GROUP (root), members[i]);
  bench_stop ();
  bench_report_time ("remove", args->size);

  bench_root_free (root);
}

/* A machine in which "next" leads from each child to the one after it. */
static GameState *
ring_new (char **names, long size)
{
  GameMachine *ring = GAME_MACHINE (game_machine_new ());

  for (long i = 0; i < size; i++)
    game_machine_add (ring, names[i], bench_state_new (i % RING_LENGTH));
  for (long i = 0; i < size; i++)
    game_machine_on_event (ring, names[i], names[(i + 1) % size], "next");

  return GAME_STATE (ring);
}

/* A batch builds rings until they have a child for each step, or makes a change for each. */
static void
children (const BenchArgs *args)
{
  g_auto (GStrv) names = g_new0 (char *, args->size + 1);
  /* Rings are kept to the end, so that every size is built in memory that is equally cold. */
  g_autoptr (GPtrArray) rings = g_ptr_array_new_with_free_func (g_object_unref);
  long rings_per_batch = MAX (args->steps / args->size, 1);
  GameState *ring;
  long child = 0;

  for (long i = 0; i < args->size; i++)
    names[i] = g_strdup_printf ("child-%05ld", i);

  while (bench_next_batch (args))
    for (long i = 0; i < rings_per_batch; i++)
      g_ptr_array_add (rings, ring_new (names, args->size));
  bench_report_time ("build", rings_per_batch * args->size);

  ring = g_ptr_array_index (rings, 0);
  game_state_start (ring);
  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      game_state_send (ring, "next", NULL);
  bench_report_time ("event", args->steps);
  game_state_stop (ring);

  game_state_start (ring);
  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      {
        child = child + 1 < args->size ? child + 1 : 0;
        game_state_go_to (ring, names[child]);
      }
  bench_report_time ("go_to", args->steps);
  game_state_stop (ring);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "agents", agents, { 1, 4, 10000 } },
    { "children", children, { 10000, 20, 10000 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
