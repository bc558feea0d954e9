/* The floor: a constant table of function pointers, in which a machine is a pointer to a row. */

#include "harness.h"

#include <stdlib.h>

#define MAX_DEPTH 3

typedef enum
{
  EVENT_LOST,
  EVENT_NEXT,
  N_EVENTS,
} Event;

typedef struct
{
  void (*enter) (void);
  void (*run) (double delta);
  void (*exit) (void);
} Hooks;

typedef struct Row Row;

/* An innermost state with its ancestors, outermost first, and where each event leads. */
struct Row
{
  int depth;
  const Hooks *path[MAX_DEPTH];
  const Row *targets[N_EVENTS];
};

#define DEFINE_HOOKS(name)                                                                         \
  static void name##_enter (void) { bench_enter (STATE_##name); }                                  \
  static void name##_run (double delta) { bench_run (STATE_##name); }                              \
  static void name##_exit (void) { bench_exit (STATE_##name); }                                    \
  static const Hooks name = { name##_enter, name##_run, name##_exit };

BENCH_FOR_EACH_STATE (DEFINE_HOOKS)

static const Row toggle_chart[2] = {
  { 1, { &a }, { [EVENT_NEXT] = &toggle_chart[1] } },
  { 1, { &b }, { [EVENT_NEXT] = &toggle_chart[0] } },
};

static const Row nested_chart[2] = {
  { 3, { &outer_a, &inner_a, &a }, { [EVENT_NEXT] = &nested_chart[1] } },
  { 3, { &outer_b, &inner_b, &b }, { [EVENT_NEXT] = &nested_chart[0] } },
};

static const Row agent_chart[RING_LENGTH] = {
  { 1, { &a }, { [EVENT_NEXT] = &agent_chart[1] } },
  { 1, { &b }, { [EVENT_NEXT] = &agent_chart[2] } },
  { 1, { &c }, { [EVENT_LOST] = &agent_chart[0], [EVENT_NEXT] = &agent_chart[3] } },
  { 1, { &d }, { [EVENT_LOST] = &agent_chart[0], [EVENT_NEXT] = &agent_chart[0] } },
};

static const Row *
enter_row (const Row *row)
{
  for (int level = 0; level < row->depth; level++)
    row->path[level]->enter ();

  return row;
}

/* Out of line, or the compiler would resolve the table and call the hooks directly. */
__attribute__ ((noinline)) static void
send_event (const Row **machine, Event event)
{
  const Row *row = *machine;

  if (row->targets[event] == NULL)
    return;

  for (int level = row->depth - 1; level >= 0; level--)
    row->path[level]->exit ();
  *machine = enter_row (row->targets[event]);
}

__attribute__ ((noinline)) static void
tick_machine (const Row *const *machine)
{
  const Row *row = *machine;

  for (int level = 0; level < row->depth; level++)
    row->path[level]->run (TICK_SECONDS);
}

static void
time_events (const BenchArgs *args, const char *name, const Row *chart)
{
  const Row *machine = enter_row (chart);

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      send_event (&machine, EVENT_NEXT);
  bench_report_time (name, args->steps);
}

static void
toggle (const BenchArgs *args)
{
  time_events (args, "toggle", toggle_chart);
}

static void
nested (const BenchArgs *args)
{
  time_events (args, "nested", nested_chart);
}

static void
tick (const BenchArgs *args)
{
  const Row *machine = enter_row (nested_chart);

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      tick_machine (&machine);
  bench_report_time ("tick", args->steps);
}

static void
crowd (const BenchArgs *args)
{
  double heap = bench_heap ();
  const Row **agents = calloc (args->size, sizeof *agents);
  long ticks = 0;

  if (agents == NULL)
    abort ();

  for (long i = 0; i < args->size; i++)
    {
      agents[i] = enter_row (agent_chart);
      for (long n = bench_first_place (i); n > 0; n--)
        send_event (&agents[i], EVENT_NEXT);
    }

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      {
        for (long i = ticks++ % EVENT_STRIDE; i < args->size; i += EVENT_STRIDE)
          send_event (&agents[i], EVENT_NEXT);
        for (long i = 0; i < args->size; i++)
          tick_machine (&agents[i]);
      }
  bench_report_time ("crowd", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / (double) args->size);

  free (agents);
}

int
main (int argc, char **argv)
{
  return bench_compare (argc, argv, toggle, nested, tick, crowd);
}
