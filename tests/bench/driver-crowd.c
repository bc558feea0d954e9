/* The crowd workload on a GameCrowd. */

#include "charts.h"

/* As long as an agent waits for its next event. */
#define STAY_SECONDS (EVENT_STRIDE * TICK_SECONDS)

static const char *const names[RING_LENGTH] = { "a", "b", "c", "d" };

static void
toggle (const BenchArgs *args)
{
  GameCrowd *crowd = GAME_CROWD (game_crowd_new (bench_pair_new (bench_crowd_state_new)));
  guint agent = game_crowd_add (crowd);

  game_state_start (GAME_STATE (crowd));
  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      game_crowd_send (crowd, agent, "next", NULL);
  bench_report_time ("toggle", args->steps);

  bench_root_free (GAME_STATE (crowd));
}

typedef void (*SendFunc) (GameCrowd *crowd, long first, long size);

static void
send_singly (GameCrowd *crowd, long first, long size)
{
  for (long i = first; i < size; i += EVENT_STRIDE)
    game_crowd_send (crowd, i, "next", NULL);
}

static void
send_together (GameCrowd *crowd, long first, long size)
{
  g_autofree guint *agents = g_new (guint, size / EVENT_STRIDE + 1);
  gsize n_agents = 0;

  for (long i = first; i < size; i += EVENT_STRIDE)
    agents[n_agents++] = i;
  game_crowd_send_many (crowd, agents, n_agents, "next", NULL);
}

/* Without @send, events only set the agents out of step, before the clock starts. */
static void
time_ticks (const BenchArgs *args, GameMachine *chart, SendFunc send)
{
  double heap = bench_heap ();
  GameState *root = game_crowd_new (chart);
  GameCrowd *crowd = GAME_CROWD (root);
  long ticks = 0;

  bench_scatter ();
  for (long i = 0; i < args->size; i++)
    game_crowd_add (crowd);
  game_state_start (root);
  for (long i = 0; i < args->size; i++)
    for (long n = bench_first_place (i); n > 0; n--)
      game_crowd_send (crowd, i, "next", NULL);

  for (long i = 0; !send && i < EVENT_STRIDE; i++)
    {
      send_singly (crowd, i, args->size);
      game_state_tick (root, TICK_SECONDS);
    }

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      {
        if (send)
          send (crowd, ticks++ % EVENT_STRIDE, args->size);
        game_state_tick (root, TICK_SECONDS);
      }
  bench_report_time ("crowd", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / (double) args->size);

  bench_root_free (root);
}

static GameMachine *
timed_ring_new (double seconds)
{
  GameMachine *chart = bench_ring_new (bench_crowd_state_new);

  for (int i = 0; i < RING_LENGTH; i++)
    game_machine_on_timeout (chart, names[i], names[(i + 1) % RING_LENGTH], seconds);

  return chart;
}

static void
scattered (const BenchArgs *args)
{
  time_ticks (args, bench_ring_new (bench_crowd_state_new), send_singly);
}

static void
batched (const BenchArgs *args)
{
  time_ticks (args, bench_ring_new (bench_crowd_state_new), send_together);
}

/* The event always comes before the timeout. */
static void
waiting (const BenchArgs *args)
{
  time_ticks (args, timed_ring_new (2 * STAY_SECONDS), send_singly);
}

/* The timeouts make the changes that the events would. */
static void
timed (const BenchArgs *args)
{
  time_ticks (args, timed_ring_new (STAY_SECONDS), NULL);
}

static gboolean
never (GameState *state, gpointer user_data)
{
  gsize n_agents;

  return *game_state_get_agents (state, &n_agents) == G_MAXUINT;
}

static void
polled (const BenchArgs *args)
{
  GameMachine *chart = bench_ring_new (bench_crowd_state_new);

  for (int i = 0; i < RING_LENGTH; i++)
    game_machine_on_condition (chart, names[i], names[(i + 1) % RING_LENGTH], never, NULL, NULL);

  time_ticks (args, chart, send_singly);
}

/* With all the agents in step, each state's list comes to hold them all. */
static void
life (const BenchArgs *args)
{
  double heap = bench_heap ();
  GameState *root = game_crowd_new (bench_ring_new (bench_crowd_state_new));
  GameCrowd *crowd = GAME_CROWD (root);

  bench_start ();
  for (long i = 0; i < args->size; i++)
    game_crowd_add (crowd);
  game_state_start (root);
  bench_stop ();
  bench_report_time ("build", args->size);

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      game_state_send (root, "next", NULL);
  bench_report_time ("broadcast", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / (double) args->size);

  bench_start ();
  for (long i = 0; i < args->size; i++)
    game_crowd_remove (crowd, i);
  bench_stop ();
  bench_report_time ("remove", args->size);

  bench_root_free (root);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "toggle", toggle, { 10000, 200, 1 } },    { "scattered", scattered, { 1, 100, 100000 } },
    { "batched", batched, { 1, 100, 100000 } }, { "waiting", waiting, { 1, 100, 100000 } },
    { "timed", timed, { 1, 100, 100000 } },     { "polled", polled, { 1, 100, 100000 } },
    { "life", life, { 1, 20, 100000 } },        { NULL },
  };

  return bench_main (argc, argv, workloads);
}
