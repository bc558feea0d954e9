/* Saving and restoring the crowd workload's machines, beside building and starting them. It aborts
 * unless each tree that it restores saves as the same bytes. */

#include "charts.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>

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

/* In bytes. @field is the start of a line of /proc/self/status. */
static double
read_status (const char *field)
{
  g_autofree char *status = NULL;

  if (!g_file_get_contents ("/proc/self/status", &status, NULL, NULL) || !strstr (status, field))
    g_error ("The kernel does not tell %s", field);

  return 1024 * g_ascii_strtod (strstr (status, field) + strlen (field), NULL);
}

/* Gives free memory back, makes the kernel forget its peak, and returns what is in use. */
static double
begin_peak (void)
{
  FILE *file;

  malloc_trim (0);
  file = fopen ("/proc/self/clear_refs", "w");
  if (!file || fputs ("5", file) < 0 || fclose (file) != 0)
    g_error ("The kernel does not forget the peak of memory");

  return read_status ("VmRSS:");
}

/* Consumes @root, which is started. Memory is the most that a call adds, in sizes of the save. */
static void
weigh (const BenchArgs *args, GameState *root)
{
  double before = begin_peak ();
  g_autoptr (GBytes) saved = game_state_save (root);
  double size = (double) g_bytes_get_size (saved);

  bench_report ("save-memory", (read_status ("VmHWM:") - before) / size);
  bench_report ("bytes", size / (double) args->size);

  before = begin_peak ();
  game_state_restore (root, saved, NULL, NULL, NULL);
  bench_report ("rewind-memory", (read_status ("VmHWM:") - before) / size);

  for (long i = 0; i < args->batches; i++)
    restore (root, saved);
  bench_report_time ("rewind", args->size);

  bench_root_free (root);
}

static void
weigh_plain (const BenchArgs *args)
{
  weigh (args, start_seasoned (args));
}

static void
weigh_timers (const BenchArgs *args)
{
  GameState *root = start_seasoned (args);

  for (GameState *agent = game_state_get_first_child (root); agent;
       agent = game_state_get_next_sibling (agent))
    {
      game_state_send_later (agent, 5, "lost", NULL);
      game_state_send_every (agent, 1, "next", NULL);
    }

  weigh (args, root);
}

static void
weigh_payloads (const BenchArgs *args)
{
  GameState *root = bench_state_new (STATE_a);

  game_state_start (root);
  for (long i = 0; i < args->size; i++)
    game_state_send_later (root, (double) i, "next", g_variant_new_int64 (i));

  weigh (args, root);
}

static void
weigh_tickless (const BenchArgs *args)
{
  g_autofree GameState **agents = g_new (GameState *, args->size);
  GameState *root = g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", TRUE, NULL);

  game_machine_add (GAME_MACHINE (root), "agents", bench_group_new (agents, args->size));
  game_state_start (root);
  for (int i = 0; i < RING_LENGTH; i++)
    {
      game_state_send (root, "next", NULL);
      game_engine_advance (GAME_ENGINE (root), TICK_SECONDS);
    }

  weigh (args, root);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "build", build, { 1, 20, 1000 } },
    { "save", save_and_rewind, { 1, 20, 1000 } },
    { "load", load, { 1, 20, 1000 } },
    { "rebuild", rebuild, { 1, 20, 1000 } },
    { "plain", weigh_plain, { 1, 3, 100000 } },
    { "timers", weigh_timers, { 1, 3, 100000 } },
    { "payloads", weigh_payloads, { 1, 3, 100000 } },
    { "tickless", weigh_tickless, { 1, 3, 100000 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
