/* What all compiled drivers share: the counters, the stopwatch and the command line. */

#pragma once

#include <stdbool.h>

/* The charts, in which braces hold the children of a machine:
 *
 *   toggle        {a, b}        "next" leads from each to the other
 *   nested, tick  {outer_a{inner_a{a}}, outer_b{inner_b{b}}}
 *                               "next" leads from each outer state to the other
 *   crowd         {a, b, c, d}  "lost" leads from c and d to a; "next" leads round the ring
 *   scattered     the same, with the agents spread over their states at random
 */
#define BENCH_FOR_EACH_STATE(F)                                                                    \
  F (a) F (b) F (c) F (d) F (outer_a) F (inner_a) F (outer_b) F (inner_b)

#define BENCH_STATE_ID(name) STATE_##name,

typedef enum
{
  BENCH_FOR_EACH_STATE (BENCH_STATE_ID) N_STATES
} StateId;

enum
{
  RING_LENGTH = 4,
  /* Before tick t, agent i is sent "next" if i and t are equal modulo this. */
  EVENT_STRIDE = 50,
};

#define TICK_SECONDS 0.025

typedef struct
{
  long steps; /* events or ticks in a batch */
  long batches;
  long size; /* agents, children or ticks per second */
} BenchArgs;

typedef void (*BenchFunc) (const BenchArgs *args);

typedef struct
{
  const char *name;
  BenchFunc run;
  BenchArgs defaults;
} BenchWorkload;

/* The work of every hook. Drivers cannot inline these. */
void bench_enter (StateId state);
void bench_exit (StateId state);
void bench_run (StateId state);

/* A number that looks random, and is the same in every run. */
long bench_hash (long agent);

/* How often an agent is sent "next" before the clock starts. Neighbours take turns round the ring,
 * which a processor can predict, until bench_scatter() is called. */
long bench_first_place (long agent);
void bench_scatter (void);

/* Forgets the counts and times so far, so that set-up is no part of the next report. */
void bench_reset (void);

/* Times what lies between the two calls, and keeps the shortest such time. */
void bench_start (void);
void bench_stop (void);

/* The condition of a loop whose body is one timed batch. It resets before the first. */
bool bench_next_batch (const BenchArgs *args);

/* Each prints a line with a name, a figure and the counts, then resets. */
void bench_report (const char *name, double value);
void bench_report_time (const char *name, long operations);

/* Bytes that malloc has handed out, its own overhead included. */
double bench_heap (void);

/* Runs the workload that the command line names. The last of @workloads has no name. */
int bench_main (int argc, char **argv, const BenchWorkload *workloads);

/* The same, for the workloads of the comparison at their full size. @crowd serves "scattered" too. */
int bench_compare (int argc, char **argv, BenchFunc toggle, BenchFunc nested, BenchFunc tick,
                   BenchFunc crowd);
