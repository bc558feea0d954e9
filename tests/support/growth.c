#include "growth.h"

#include <time.h>

#define FEW 1000
#define MANY 100000

/* How much more a state may cost in a larger tree, which no longer fits in the cache. Quadratic
 * work would cost MANY / FEW times as much. */
#define MAX_GROWTH 6

/* In processor time, so that neither the machine's speed nor its load counts. */
static double
measure_cost_per_state (void (*job) (guint n), guint n)
{
  guint n_states = 0;
  clock_t start = clock ();

  for (; n_states < 10 * FEW; n_states += n)
    job (n);

  return (double) (clock () - start) / n_states;
}

void
assert_linear (void (*job) (guint n))
{
  double base = measure_cost_per_state (job, FEW);

  for (guint n = 10 * FEW; n <= MANY; n *= 10)
    {
      double growth = measure_cost_per_state (job, n) / base;

      /* A neighbour may have taken the cache for a while. */
      if (growth >= MAX_GROWTH && growth < 3 * MAX_GROWTH)
        growth = measure_cost_per_state (job, n) / measure_cost_per_state (job, FEW);

      g_test_message ("among %u, a state costs %.1f times as much", n, growth);
      g_assert_cmpfloat (growth, <, MAX_GROWTH);
    }
}
