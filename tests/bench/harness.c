#include "harness.h"

#include <errno.h>
#include <malloc.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STATE_NAME(name) #name,

enum
{
  HOOK_ENTER,
  HOOK_EXIT,
  HOOK_RUN,
  N_HOOKS,
};

static const char *const hook_names[] = { "enter", "exit", "run" };
static const char *const state_names[] = { BENCH_FOR_EACH_STATE (STATE_NAME) };

static long counts[N_HOOKS][N_STATES];
static bool is_scattered;
static BenchFunc crowd_func;
static long batches_begun;
static double started_ns;
static double best_ns = INFINITY;

__attribute__ ((noinline)) void
bench_enter (StateId state)
{
  counts[HOOK_ENTER][state]++;
}

__attribute__ ((noinline)) void
bench_exit (StateId state)
{
  counts[HOOK_EXIT][state]++;
}

__attribute__ ((noinline)) void
bench_run (StateId state)
{
  counts[HOOK_RUN][state]++;
}

/* As in expected.py: MurmurHash3's last step. */
long
bench_hash (long agent)
{
  uint32_t hash = agent;

  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;

  return hash ^ hash >> 16;
}

long
bench_first_place (long agent)
{
  return (is_scattered ? bench_hash (agent) : agent) % RING_LENGTH;
}

void
bench_scatter (void)
{
  is_scattered = true;
}

void
bench_reset (void)
{
  memset (counts, 0, sizeof counts);
  batches_begun = 0;
  best_ns = INFINITY;
}

/* Not processor time: a virtual machine takes stolen time off that in lumps, and the best batch would
 * be one that was counted short. */
static double
now_ns (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);

  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

void
bench_start (void)
{
  started_ns = now_ns ();
}

void
bench_stop (void)
{
  double ns = now_ns () - started_ns;

  if (ns < best_ns)
    best_ns = ns;
}

bool
bench_next_batch (const BenchArgs *args)
{
  if (batches_begun == 0)
    bench_reset ();
  else
    bench_stop ();

  if (batches_begun == args->batches)
    return false;

  batches_begun++;
  bench_start ();

  return true;
}

void
bench_report (const char *name, double value)
{
  printf ("%s %.3f", name, value);
  for (int hook = 0; hook < N_HOOKS; hook++)
    for (int state = 0; state < N_STATES; state++)
      if (counts[hook][state] != 0)
        printf (" %s.%s=%ld", state_names[state], hook_names[hook], counts[hook][state]);
  printf ("\n");

  bench_reset ();
}

void
bench_report_time (const char *name, long operations)
{
  bench_report (name, best_ns / (double) operations);
}

double
bench_heap (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return (double) (info.uordblks + info.hblkhd);
}

static bool
parse_setting (const char *text, const char *prefix, long *value)
{
  size_t length = strlen (prefix);
  char *end;

  if (strncmp (text, prefix, length) != 0)
    return false;

  errno = 0;
  *value = strtol (text + length, &end, 10);

  return errno == 0 && *end == '\0' && *value > 0;
}

static int
print_usage (const char *program, const BenchWorkload *workloads)
{
  fprintf (stderr, "Usage: %s WORKLOAD [steps=N] [batches=N] [size=N]\n\n", program);
  fprintf (stderr, "N is a whole number above 0. The workloads, with their defaults:\n");
  for (const BenchWorkload *w = workloads; w->name != NULL; w++)
    fprintf (stderr, "  %-9s steps=%ld batches=%ld size=%ld\n", w->name, w->defaults.steps,
             w->defaults.batches, w->defaults.size);

  return 2;
}

int
bench_main (int argc, char **argv, const BenchWorkload *workloads)
{
  const BenchWorkload *workload = workloads;
  BenchArgs args;

  if (argc < 2)
    return print_usage (argv[0], workloads);

  while (workload->name != NULL && strcmp (workload->name, argv[1]) != 0)
    workload++;
  if (workload->name == NULL)
    return print_usage (argv[0], workloads);

  args = workload->defaults;
  for (int i = 2; i < argc; i++)
    if (!parse_setting (argv[i], "steps=", &args.steps) &&
        !parse_setting (argv[i], "batches=", &args.batches) &&
        !parse_setting (argv[i], "size=", &args.size))
      return print_usage (argv[0], workloads);

  printf ("steps=%ld batches=%ld size=%ld\n", args.steps, args.batches, args.size);
  workload->run (&args);

  return 0;
}

static void
scattered (const BenchArgs *args)
{
  bench_scatter ();
  crowd_func (args);
}

int
bench_compare (int argc, char **argv, BenchFunc toggle, BenchFunc nested, BenchFunc tick,
               BenchFunc crowd)
{
  const BenchWorkload workloads[] = {
    { "toggle", toggle, { 10000, 200, 1 } },
    { "nested", nested, { 10000, 200, 1 } },
    { "tick", tick, { 10000, 200, 1 } },
    { "crowd", crowd, { 1, 100, 100000 } },
    { "scattered", scattered, { 1, 100, 100000 } },
    { NULL },
  };

  crowd_func = crowd;

  return bench_main (argc, argv, workloads);
}
