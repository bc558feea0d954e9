/* A tickless engine beside g_timeout_add(): wake-ups, lateness, and the cost of a timer. A workload
 * aborts if it has not had every callback that it should. */

#include <gameflow.h>

#include "harness.h"

#define DAY (24 * 3600)
#define LONGEST_MS 2000
#define SLICE_US 5000

static long n_polls;
static long n_fired;

static void
count (GameState *state, gpointer user_data)
{
  n_fired++;
}

static gboolean
count_once (gpointer user_data)
{
  n_fired++;

  return G_SOURCE_REMOVE;
}

static void
iterate_until (long total)
{
  while (n_fired < total)
    g_main_context_iteration (NULL, TRUE);
}

static void
check_fired (long expected)
{
  if (n_fired != expected)
    g_error ("%ld callbacks, and not %ld", n_fired, expected);
  n_fired = 0;
}

/* Gives its one child, a group. */
static GameGroup *
start_engine (gboolean manual)
{
  g_autoptr (GameMachine) engine =
      g_object_new (GAME_TYPE_ENGINE, "tickless", TRUE, "manual", manual, NULL);
  GameGroup *group = game_machine_add (engine, "all", game_group_new ());

  game_state_start (GAME_STATE (engine));

  return group;
}

static GameEngine *
engine_of (GameGroup *group)
{
  return game_state_get_engine (GAME_STATE (group));
}

static void
stop_engine (GameGroup *group)
{
  game_state_stop (GAME_STATE (engine_of (group)));
}

/* It changes between two states on "next", or after @seconds in either. */
static GameState *
add_sleeper (GameGroup *group, double seconds)
{
  GameMachine *machine = GAME_MACHINE (game_machine_new ());

  game_machine_add (machine, "a", game_callback_state_new_with_funcs (NULL, NULL, count, NULL));
  game_machine_add (machine, "b", game_callback_state_new_with_funcs (NULL, NULL, count, NULL));
  game_machine_on_event (machine, "a", "b", "next");
  game_machine_on_event (machine, "b", "a", "next");
  game_machine_on_timeout (machine, "a", "b", seconds);
  game_machine_on_timeout (machine, "b", "a", seconds);

  return game_group_add (group, NULL, GAME_STATE (machine));
}

static int
count_poll (GPollFD *fds, guint n_fds, int timeout)
{
  n_polls++;

  return g_poll (fds, n_fds, timeout);
}

static void
report_wake_ups (const BenchArgs *args)
{
  g_timeout_add (args->steps * 1000, count_once, NULL);
  g_main_context_iteration (NULL, FALSE);
  g_main_context_set_poll_func (NULL, count_poll);
  iterate_until (1);

  /* One of them ended the wait. */
  bench_report ("wake-ups", (double) n_polls - 1);
}

static void
idle_engine (const BenchArgs *args)
{
  GameGroup *group = start_engine (FALSE);

  report_wake_ups (args);
  stop_engine (group);
}

static void
distant_engine (const BenchArgs *args)
{
  GameGroup *group = start_engine (FALSE);

  add_sleeper (group, DAY);
  report_wake_ups (args);
  stop_engine (group);
}

static void
distant_timeout (const BenchArgs *args)
{
  g_timeout_add (DAY * 1000, count_once, NULL);
  report_wake_ups (args);
}

static gboolean
report_lateness (gpointer deadline)
{
  bench_report ("late", (double) (g_get_monotonic_time () - *(gint64 *) deadline) / 1000);

  return count_once (NULL);
}

static void
on_timeout (GameState *state, gpointer deadline)
{
  report_lateness (deadline);
}

static gboolean
work_for_a_slice (gpointer user_data)
{
  for (gint64 end = g_get_monotonic_time () + SLICE_US; g_get_monotonic_time () < end;)
    continue;

  return G_SOURCE_CONTINUE;
}

/* A timeout counts from the entry of its source, which the caller has yet to bring about. */
static GameState *
build_waiter (int milliseconds, gint64 *deadline)
{
  GameMachine *machine = GAME_MACHINE (game_machine_new ());

  game_machine_add (machine, "a", game_callback_state_new ());
  game_transition_set_action (game_machine_on_timeout (machine, "a", NULL, milliseconds / 1000.0),
                              on_timeout, deadline, NULL);

  return GAME_STATE (machine);
}

/* With no @group, by g_timeout_add(). Both get the same lengths. */
static void
measure_lateness (const BenchArgs *args, GameGroup *group, gboolean is_busy)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree gint64 *deadlines = g_new (gint64, args->size);

  for (long i = 0; i < args->size; i++)
    {
      int milliseconds = g_rand_int_range (rand, 1, LONGEST_MS);
      GameState *waiter = group ? build_waiter (milliseconds, &deadlines[i]) : NULL;

      deadlines[i] = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;
      if (group)
        game_group_add (group, NULL, waiter);
      else
        g_timeout_add (milliseconds, report_lateness, &deadlines[i]);
    }

  if (is_busy)
    g_idle_add_full (G_PRIORITY_DEFAULT, work_for_a_slice, NULL, NULL);
  iterate_until (args->size);
  if (group)
    stop_engine (group);
}

static void
late_engine (const BenchArgs *args)
{
  measure_lateness (args, start_engine (FALSE), FALSE);
}

static void
late_timeout (const BenchArgs *args)
{
  measure_lateness (args, NULL, FALSE);
}

static void
busy_engine (const BenchArgs *args)
{
  measure_lateness (args, start_engine (FALSE), TRUE);
}

static void
busy_timeout (const BenchArgs *args)
{
  measure_lateness (args, NULL, TRUE);
}

/* Each in turn, in an order that has nothing to do with their places in memory. */
static long
pick (const BenchArgs *args)
{
  static long turn;

  return turn = (turn + 7919) % args->size;
}

static void
report_cost (const char *name, const BenchArgs *args)
{
  check_fired (args->steps * args->batches);
  bench_report_time (name, args->steps);
}

static void
sleepers_engine (const BenchArgs *args)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree GameState **sleepers = g_new0 (GameState *, args->size);
  GameGroup *group = start_engine (FALSE);

  for (long i = 0; i < args->size; i++)
    sleepers[i] = add_sleeper (group, g_rand_double_range (rand, 600, 1200));

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      game_state_send (sleepers[0], "next", NULL);
  report_cost ("same", args);

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      game_state_send (sleepers[pick (args)], "next", NULL);
  report_cost ("event", args);

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      {
        game_state_send_later (sleepers[pick (args)], 0, "next", NULL);
        iterate_until (n_fired + 1);
      }
  report_cost ("timer", args);

  /* Now their own timeouts wake them. */
  game_engine_set_manual (engine_of (group), TRUE);
  while (bench_next_batch (args))
    for (long end = n_fired + args->steps; n_fired < end;)
      game_engine_advance (engine_of (group), game_engine_get_time_to_wake (engine_of (group)));
  report_cost ("fake", args);

  stop_engine (group);
}

/* Here an event is one timeout replaced by another. */
static void
sleepers_timeout (const BenchArgs *args)
{
  g_autofree guint *ids = g_new0 (guint, args->size);

  for (long i = 0; i < args->size; i++)
    ids[i] = g_timeout_add (DAY * 1000, count_once, NULL);

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      {
        guint *id = &ids[pick (args)];

        g_source_remove (*id);
        *id = g_timeout_add (DAY * 1000, count_once, NULL);
      }
  bench_report_time ("event", args->steps);

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++)
      {
        g_timeout_add (0, count_once, NULL);
        iterate_until (n_fired + 1);
      }
  report_cost ("timer", args);
}

static void
advance_over (const char *name, const BenchArgs *args, double period)
{
  GameGroup *group = start_engine (TRUE);

  add_sleeper (group, period);
  while (bench_next_batch (args))
    game_engine_advance (engine_of (group), period * (double) args->steps);
  check_fired (args->steps * args->batches);
  bench_report_time (name, 1);

  stop_engine (group);
  n_fired = 0;
}

static void
year (const BenchArgs *args)
{
  advance_over ("hours", args, 3600);
  advance_over ("milliseconds", args, 0.001);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "idle-engine", idle_engine, { 10, 1, 1 } },
    { "idle-timeout", report_wake_ups, { 10, 1, 1 } },
    { "distant-engine", distant_engine, { 10, 1, 1 } },
    { "distant-timeout", distant_timeout, { 10, 1, 1 } },
    { "late-engine", late_engine, { 1, 1, 200 } },
    { "late-timeout", late_timeout, { 1, 1, 200 } },
    { "busy-engine", busy_engine, { 1, 1, 200 } },
    { "busy-timeout", busy_timeout, { 1, 1, 200 } },
    { "sleepers-engine", sleepers_engine, { 10000, 20, 10 } },
    { "sleepers-timeout", sleepers_timeout, { 50, 10, 10 } },
    { "year", year, { 8760, 50, 1 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
