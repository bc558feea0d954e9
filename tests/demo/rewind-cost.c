/* Prints what a save and a restore of the game cost, over five minutes of the autopilot's play. */

#include <time.h>

#include "art/motion.h"
#include "headless/autopilot.h"
#include "inspector/watch.h"
#include "screens/tree.h"

#define TICKS 18000

/* CPU time, so that a busy machine matters less. */
static double
get_microseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e6 + (double) now.tv_nsec / 1e3;
}

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
report (const char *what, GArray *samples)
{
  g_array_sort (samples, compare);
  g_print ("%-16s median %6.0f, 99th percentile %6.0f, most %6.0f\n", what,
           g_array_index (samples, double, samples->len / 2),
           g_array_index (samples, double, samples->len * 99 / 100),
           g_array_index (samples, double, samples->len - 1));
  g_array_unref (samples);
}

static void
note (GArray *samples, double value)
{
  g_array_append_val (samples, value);
}

int
main (void)
{
  g_autoptr (GameEngine) engine = demo_tree_new (NULL);
  g_autoptr (GPtrArray) past = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  GameState *root = GAME_STATE (engine), *game = game_state_find (root, DEMO_GAME_PATH);
  /* The window's inspector listens even while it is hidden. */
  g_autoptr (DemoWatch) inspector = demo_watch_new (root);
  GArray *saves = g_array_new (FALSE, FALSE, sizeof (double));
  GArray *sizes = g_array_copy (saves), *restores = g_array_copy (saves);

  demo_add_autopilot (engine, 6);
  game_engine_set_manual (engine, TRUE);
  game_state_start (root);

  for (int tick = 0; tick < TICKS; tick++)
    {
      double start;

      game_state_tick (root, DEMO_TICK);
      if (!game_state_get_active (game))
        continue;

      start = get_microseconds ();
      g_ptr_array_add (past, game_state_save (game));
      note (saves, get_microseconds () - start);
      note (sizes, (double) g_bytes_get_size (past->pdata[past->len - 1]));
    }

  for (guint i = past->len; i-- > 0;)
    {
      double start = get_microseconds ();

      if (!demo_restore (game, past->pdata[i], NULL))
        return 1;
      note (restores, get_microseconds () - start);
    }

  game_state_stop (root);
  report ("Save (us)", saves);
  report ("Restore (us)", restores);
  report ("Size (bytes)", sizes);
  return 0;
}
