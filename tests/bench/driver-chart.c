/* Trees from chart files, beside the same trees from calls. It aborts unless both do the same work.
 *
 * The tree is a ring of states, each with three hooks, a guarded event that leads to the next, and a
 * timeout that leads to the first. */

#include "charts.h"

#define TIMEOUT 1e6

static long n_calls;

static void
count (GameState *state, gpointer user_data)
{
  n_calls++;
}

static void
count_run (GameState *state, double delta, gpointer user_data)
{
  n_calls++;
}

static gboolean
agree (GameState *state, gpointer user_data)
{
  return ++n_calls > 0;
}

static char *
print_ring (long size, double first_timeout)
{
  GString *text = g_string_new ("ring {\n");

  for (long i = 0; i < size; i++)
    g_string_append_printf (text,
                            "  s%ld {\n"
                            "    enter => count; exit => count; run => count_run;\n"
                            "    on next if agree -> s%ld;\n"
                            "    after %.0fs -> s0;\n"
                            "  }\n",
                            i, (i + 1) % size, i == 0 ? first_timeout : TIMEOUT);

  return g_string_free (g_string_append (text, "}\n"), FALSE);
}

static GameChart *
load (const char *text)
{
  GameChart *chart = game_chart_new_from_string (text, NULL);

  game_chart_bind_action (chart, "count", count, NULL, NULL);
  game_chart_bind_run (chart, "count_run", count_run, NULL, NULL);
  game_chart_bind_guard (chart, "agree", agree, NULL, NULL);

  return chart;
}

static GStrv
make_names (long size)
{
  GStrv names = g_new0 (char *, size + 1);

  for (long i = 0; i < size; i++)
    names[i] = g_strdup_printf ("s%ld", i);

  return names;
}

static GameState *
build_by_calls (char **names, long size)
{
  GameMachine *ring = GAME_MACHINE (game_machine_new ());

  for (long i = 0; i < size; i++)
    game_machine_add (ring, names[i],
                      game_callback_state_new_with_funcs (count, count_run, count, NULL));

  for (long i = 0; i < size; i++)
    {
      game_transition_set_guard (
          game_machine_on_event (ring, names[i], names[(i + 1) % size], "next"), agree, NULL, NULL);
      game_machine_on_timeout (ring, names[i], names[0], TIMEOUT);
    }

  return GAME_STATE (ring);
}

/* The batches of the two take turns, so that both meet the same noise. */
static void
run (const BenchArgs *args)
{
  g_autofree char *text = print_ring (args->size, TIMEOUT);
  g_autoptr (GameChart) chart = load (text);
  g_auto (GStrv) names = make_names (args->size);
  GameState *roots[] = { build_by_calls (names, args->size), game_chart_build (chart, NULL, NULL) };

  for (long i = 0; i < 2 * args->batches; i++)
    {
      game_state_start (roots[i % 2]);
      n_calls = 0;

      bench_start ();
      for (long step = 0; step < args->steps; step++)
        {
          game_state_send (roots[i % 2], "next", NULL);
          game_state_tick (roots[i % 2], TICK_SECONDS);
        }
      bench_stop ();

      if (n_calls != 4 * args->steps)
        g_error ("The ring has made %ld calls", n_calls);
      bench_report_time (i % 2 ? "chart" : "calls", args->steps);
      game_state_stop (roots[i % 2]);
    }

  g_object_unref (roots[0]);
  g_object_unref (roots[1]);
}

/* So many trees as there are steps. A chart is new in each batch, so looking its names up counts. */
static void
build (const BenchArgs *args)
{
  g_autofree char *text = print_ring (args->size, TIMEOUT);
  g_auto (GStrv) names = make_names (args->size);

  for (long i = 0; i < 2 * args->batches; i++)
    {
      g_autoptr (GPtrArray) roots = g_ptr_array_new_full (args->steps, g_object_unref);
      g_autoptr (GameChart) chart = NULL;

      bench_start ();
      chart = load (text);
      bench_stop ();
      bench_report_time ("load", args->size);

      bench_start ();
      for (long step = 0; step < args->steps; step++)
        g_ptr_array_add (roots, i % 2 ? game_chart_build (chart, NULL, NULL)
                                      : build_by_calls (names, args->size));
      bench_stop ();
      bench_report_time (i % 2 ? "chart" : "calls", args->steps * args->size);
    }
}

static void
reload (const BenchArgs *args)
{
  g_autofree char *text = print_ring (args->size, TIMEOUT);
  g_autofree char *edited = print_ring (args->size, 1);

  for (long i = 0; i < args->batches; i++)
    {
      g_autoptr (GPtrArray) roots =
          g_ptr_array_new_full (args->steps, (GDestroyNotify) bench_root_free);
      g_autoptr (GameChart) chart = load (text);

      bench_start ();
      for (long step = 0; step < args->steps; step++)
        g_ptr_array_add (roots, game_chart_build (chart, NULL, NULL));
      bench_stop ();
      bench_report_time ("build", args->steps);

      for (guint j = 0; j < roots->len; j++)
        game_state_start (roots->pdata[j]);

      bench_start ();
      game_chart_reload (chart, edited, NULL);
      bench_stop ();
      bench_report_time ("reload", args->steps);

      /* A run, and then the exit and entry of the timeout. */
      n_calls = 0;
      for (guint j = 0; j < roots->len; j++)
        game_state_tick (roots->pdata[j], 1);
      if (n_calls != 3 * args->steps)
        g_error ("The trees do not have the new timeout");
    }
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "run", run, { 100000, 10, 8 } },
    { "build", build, { 1000, 10, 8 } },
    { "reload", reload, { 1000, 10, 8 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
