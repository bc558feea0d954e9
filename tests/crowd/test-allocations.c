#include "fixture.h"
#include "heap.h"

#define N_AGENTS 20000

static guint64 n_entries;

static void
count (GameState *state, gpointer user_data)
{
  gsize n_agents;

  game_state_get_agents (state, &n_agents);
  n_entries += n_agents;
}

static void
send_all_on (GameState *state, double delta, gpointer user_data)
{
  gsize n_agents;
  const guint *agents = game_state_get_agents (state, &n_agents);

  game_crowd_send (game_state_get_crowd (state), agents[0], "nothing", NULL);
  game_crowd_send_many (game_state_get_crowd (state), agents, n_agents,
                        "a-name-too-long-to-keep-in-place", NULL);
}

static gboolean
always (GameState *state, gpointer user_data)
{
  return TRUE;
}

/* An agent goes round by an event, a timeout, a condition and a request of run. */
static GameState *
crowd_new (void)
{
  GameMachine *chart = GAME_MACHINE (game_machine_new ());

  game_machine_add (chart, "a", game_callback_state_new_with_funcs (count, NULL, NULL, NULL));
  game_machine_add (chart, "b", game_callback_state_new ());
  game_machine_add (chart, "c", game_callback_state_new ());
  game_machine_add (chart, "d", game_callback_state_new_with_funcs (NULL, send_all_on, NULL, NULL));
  game_machine_on_event (chart, "a", "b", "go");
  game_machine_on_timeout (chart, "b", "c", TICK);
  game_machine_on_condition (chart, "c", "d", always, NULL, NULL);
  game_machine_on_event (chart, "d", "a", "a-name-too-long-to-keep-in-place");

  return game_crowd_new (chart);
}

static void
add_and_start (GameState *crowd)
{
  for (guint i = 0; i < N_AGENTS; i++)
    game_crowd_add (GAME_CROWD (crowd));
  game_state_start (crowd);
}

static void
go_round (GameState *crowd)
{
  game_crowd_send (GAME_CROWD (crowd), 5, "go", NULL);
  game_crowd_send_many (GAME_CROWD (crowd), (guint[]){ 1, 2, 3 }, 3, "go", NULL);
  game_state_send (crowd, "go", NULL);
  for (guint i = 0; i < 3; i++)
    game_state_tick (crowd, TICK);
  game_state_draw (crowd, NULL);
}

static void
test_steady_ticks_and_sends_allocate_nothing (void)
{
  g_autoptr (GameState) crowd = crowd_new ();
  gsize before;

  add_and_start (crowd);
  go_round (crowd);
  go_round (crowd);

  n_entries = 0;
  before = heap_count_allocations ();
  for (guint i = 0; i < 50; i++)
    go_round (crowd);

  g_assert_cmpuint (heap_count_allocations (), ==, before);
  g_assert_cmpuint (n_entries, ==, (guint64) 50 * N_AGENTS);
  game_state_stop (crowd);
}

static void
test_an_agent_takes_at_most_40_bytes (void)
{
  g_autoptr (GameState) crowd = crowd_new ();
  gsize before = heap_count_bytes_in_use ();

  add_and_start (crowd);
  game_state_tick (crowd, TICK);

  g_assert_cmpuint (heap_count_bytes_in_use () - before, <=, (gsize) 40 * N_AGENTS);
  game_state_stop (crowd);
}

static void
test_agents_that_come_and_go_take_no_more_memory (void)
{
  g_autoptr (GameState) crowd = crowd_new ();
  gsize before = 0;

  add_and_start (crowd);
  for (guint i = 0; i < N_AGENTS; i++)
    {
      if (i == 100)
        before = heap_count_bytes_in_use ();
      game_crowd_remove (GAME_CROWD (crowd), i);
      game_crowd_send (GAME_CROWD (crowd), game_crowd_add (GAME_CROWD (crowd)), "nothing", NULL);
    }

  g_assert_cmpuint (heap_count_bytes_in_use (), <=, before + 4096);
  game_state_stop (crowd);
}

static void
test_room_that_is_no_longer_needed_is_given_back (void)
{
  g_autoptr (GameState) crowd = crowd_new ();
  gsize before;

  add_and_start (crowd);
  before = heap_count_bytes_in_use ();
  go_round (crowd);
  g_assert_cmpuint (heap_count_bytes_in_use (), >, before + (gsize) 20 * N_AGENTS);

  for (guint i = 0; i < 128; i++)
    game_state_tick (crowd, TICK);
  g_assert_cmpuint (heap_count_bytes_in_use (), <, before + (gsize) 2 * N_AGENTS);
  game_state_stop (crowd);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("allocations", test_steady_ticks_and_sends_allocate_nothing);
  add_test ("allocations", test_an_agent_takes_at_most_40_bytes);
  add_test ("allocations", test_agents_that_come_and_go_take_no_more_memory);
  add_test ("allocations", test_room_that_is_no_longer_needed_is_given_back);

  return g_test_run ();
}
