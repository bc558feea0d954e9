/* GObject's share of a change: the hooks, emissions and notifications that GameFlow owes its users,
 * made by hand on loose states, with no handler connected. No tree can be faster than this. */

#include "charts.h"

#define MAX_DEPTH 3

static guint entered, exited;
static GParamSpec *active, *current, *depth;

static void
notify (GameState *state, GParamSpec *pspec)
{
  g_object_notify_by_pspec ((GObject *) state, pspec);
}

/* A machine's stack fills as it enters, and empties as it exits. */
static void
announce (GameState *state, guint signal, gboolean is_machine)
{
  g_signal_emit (state, signal, 0);
  notify (state, active);

  if (is_machine)
    {
      notify (state, current);
      notify (state, depth);
    }
}

static void
time_changes (const BenchArgs *args, const char *name, const StateId ids[2][MAX_DEPTH], int levels)
{
  g_autoptr (GameState) root = game_machine_new ();
  GameState *branches[2][MAX_DEPTH];
  int from = 0;

  entered = g_signal_lookup ("entered", GAME_TYPE_STATE);
  exited = g_signal_lookup ("exited", GAME_TYPE_STATE);
  active = g_object_class_find_property (G_OBJECT_GET_CLASS (root), "active");
  current = g_object_class_find_property (G_OBJECT_GET_CLASS (root), "current");
  depth = g_object_class_find_property (G_OBJECT_GET_CLASS (root), "depth");

  for (int level = 0; level < levels; level++)
    for (int side = 0; side < 2; side++)
      branches[side][level] = bench_state_new (ids[side][level]);

  while (bench_next_batch (args))
    for (long i = 0; i < args->steps; i++, from = !from)
      {
        for (int level = levels - 1; level >= 0; level--)
          {
            bench_exit (ids[from][level]);
            announce (branches[from][level], exited, level < levels - 1);
          }
        for (int level = 0; level < levels; level++)
          {
            bench_enter (ids[!from][level]);
            announce (branches[!from][level], entered, level < levels - 1);
          }
        notify (root, current);
      }
  bench_report_time (name, args->steps);

  for (int level = 0; level < levels; level++)
    for (int side = 0; side < 2; side++)
      g_object_unref (branches[side][level]);
}

static void
toggle (const BenchArgs *args)
{
  static const StateId ids[2][MAX_DEPTH] = { { STATE_a }, { STATE_b } };

  time_changes (args, "toggle", ids, 1);
}

static void
nested (const BenchArgs *args)
{
  static const StateId ids[2][MAX_DEPTH] = {
    { STATE_outer_a, STATE_inner_a, STATE_a },
    { STATE_outer_b, STATE_inner_b, STATE_b },
  };

  time_changes (args, "nested", ids, MAX_DEPTH);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "toggle", toggle, { 10000, 200, 1 } },
    { "nested", nested, { 10000, 200, 1 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
