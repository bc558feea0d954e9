#include "../../time/stopwatch.h"
#include "growth.h"

static void
count_action (GameState *state, gpointer counter)
{
  ++*(guint *) counter;
}

static void
wake_each_in_turn (guint n)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  guint n_fired = 0;

  for (guint i = 0; i < n; i++)
    stopwatch_call_later (f, 1 + i * 7919 % n, count_action, &n_fired);

  game_engine_advance (f->engine, n);
  g_assert_cmpuint (n_fired, ==, n);
}

const GrowthCase time_cases[] = {
  { "wake-each-in-turn", wake_each_in_turn, 10000 },
  { NULL },
};
