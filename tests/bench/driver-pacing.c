/* How many ticks a clock gives in steps / size seconds at size Hz, when each takes 5 ms. */

#include <gameflow.h>

#include "harness.h"

#define WORK_US 5000

typedef struct
{
  gint64 start_us;
  gint64 span_us;
  long ticks;
  gboolean done;
} Pace;

static Pace
pace_begin (const BenchArgs *args)
{
  return (Pace){ .start_us = g_get_monotonic_time (),
                 .span_us = args->steps * G_USEC_PER_SEC / args->size };
}

/* The last tick is the first at or after the end of the span. The count is scaled back from that
 * moment, so that the figure does not hang on which side of the end a tick happens to fall. */
static void
pace_tick (Pace *pace)
{
  gint64 now_us = g_get_monotonic_time ();
  gint64 elapsed_us = now_us - pace->start_us;

  pace->ticks++;
  if (elapsed_us >= pace->span_us)
    {
      bench_report ("ticks", (double) pace->ticks * (double) pace->span_us / (double) elapsed_us);
      pace->done = TRUE;
    }

  while (g_get_monotonic_time () < now_us + WORK_US)
    continue;
}

static void
run_cb (GameState *state, double delta, gpointer user_data)
{
  Pace *pace = user_data;

  pace_tick (pace);
  if (pace->done)
    game_state_stop (game_state_get_parent (state));
}

static void
engine (const BenchArgs *args)
{
  g_autoptr (GameEngine) root = game_engine_new ();
  Pace pace;

  game_engine_set_interval (root, 1.0 / (double) args->size);
  game_machine_add (GAME_MACHINE (root), "work",
                    game_callback_state_new_with_funcs (NULL, run_cb, NULL, &pace));

  pace = pace_begin (args);
  game_engine_play (root);
}

static gboolean
timeout_cb (gpointer user_data)
{
  Pace *pace = user_data;

  pace_tick (pace);

  return !pace->done;
}

static void
timeout (const BenchArgs *args)
{
  Pace pace = pace_begin (args);

  g_timeout_add (1000 / args->size, timeout_cb, &pace);
  while (!pace.done)
    g_main_context_iteration (NULL, TRUE);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "engine", engine, { 600, 1, 60 } },
    { "timeout", timeout, { 600, 1, 60 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
