/* The true floor for many agents: a hand-written table that keeps them sorted by state, so that a
 * tick is one loop for each. It has no clocks, queue, guards or names. */

#include "harness.h"

#include <stdint.h>
#include <stdlib.h>

typedef struct
{
  uint32_t slot;
  uint8_t state;
} Agent;

typedef struct
{
  uint32_t *members;
  long n_members;
  long capacity;
} State;

static Agent *agents;
static State states[RING_LENGTH];

static void
enter (uint32_t agent, StateId id)
{
  State *state = &states[id];

  if (state->n_members == state->capacity)
    {
      state->capacity += state->capacity / 4 + 16;
      state->members = realloc (state->members, state->capacity * sizeof *state->members);
      if (state->members == NULL)
        abort ();
    }

  agents[agent] = (Agent){ state->n_members, id };
  state->members[state->n_members++] = agent;
  bench_enter (id);
}

__attribute__ ((noinline)) static void
send_next (uint32_t agent)
{
  Agent was = agents[agent];
  State *state = &states[was.state];
  uint32_t last = state->members[--state->n_members];

  bench_exit (was.state);
  state->members[was.slot] = last;
  agents[last].slot = was.slot;
  enter (agent, (was.state + 1) % RING_LENGTH);
}

static void
tick (void)
{
  for (StateId id = STATE_a; id <= STATE_d; id++)
    for (long i = states[id].n_members; i > 0; i--)
      bench_run (id);
}

static void
scattered (const BenchArgs *args)
{
  double heap = bench_heap ();
  long ticks = 0;

  agents = calloc (args->size, sizeof *agents);
  if (agents == NULL)
    abort ();

  bench_scatter ();
  for (long i = 0; i < args->size; i++)
    {
      enter (i, STATE_a);
      for (long n = bench_first_place (i); n > 0; n--)
        send_next (i);
    }

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      {
        for (long i = ticks++ % EVENT_STRIDE; i < args->size; i += EVENT_STRIDE)
          send_next (i);
        tick ();
      }
  bench_report_time ("crowd", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / (double) args->size);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "scattered", scattered, { 1, 100, 100000 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
