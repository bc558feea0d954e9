/* Runs each case as a test. With "-m perf" it times the case instead, at two sizes. */

#include <time.h>

#include "growth.h"

/* In processor time, so that the machine's load counts for little. */
static double
measure_ns_each (const GrowthCase *growth, guint n, guint repeats)
{
  clock_t start = clock ();

  for (guint i = 0; i < repeats; i++)
    growth->job (n);

  return (double) (clock () - start) / CLOCKS_PER_SEC * 1e9 / n / repeats;
}

static void
run_case (gconstpointer data)
{
  const GrowthCase *growth = data;

  if (g_test_perf ())
    {
      double few = measure_ns_each (growth, growth->size, 3);
      double many = measure_ns_each (growth, 10 * growth->size, 1);

      g_test_message ("size %u: %.3f %.3f", growth->size, few, many);
    }
  else
    growth->job (growth->test_tenfold ? 10 * growth->size : growth->size);
}

static void
add_cases (const char *topic, const GrowthCase *cases)
{
  for (; cases->name != NULL; cases++)
    {
      g_autofree char *path = g_strdup_printf ("/%s/%s", topic, cases->name);

      g_test_add_data_func (path, cases, run_case);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD_TOPIC(topic) add_cases (#topic, topic##_cases);
  GROWTH_FOR_EACH_TOPIC (ADD_TOPIC)

  return g_test_run ();
}
