#include "fixture.h"
#include "heap.h"

#define N_ROUNDS 1000

/* The fixture's traces would allocate, so these trees only count. */
static guint n_calls;
static const char *event_to_send;

static GameState *
count_call (GameState *state, Hook hook, const char *event, gpointer data)
{
  if (hook == HOOK_ENTER || hook == HOOK_RUN || hook == HOOK_EXIT)
    n_calls++;
  if (hook == HOOK_RUN && data != NULL && event_to_send != NULL)
    game_state_send (state, event_to_send, NULL);

  return NULL;
}

static gboolean
refuse (GameState *source, gpointer data)
{
  return FALSE;
}

static gboolean
allow (GameState *source, gpointer data)
{
  return TRUE;
}

static void
count_action (GameState *source, gpointer data)
{
  n_calls++;
}

/* Adds {a{x}, b{x}}, which "toggle" flips in five calls, and a tick runs in three. */
static void
add_agent (GameState *parent)
{
  GameMachine *agent =
      GAME_MACHINE (container_add (parent, NULL, probe_new (GAME_TYPE_MACHINE, count_call, NULL)));
  const char *names[] = { "a", "b" };

  for (guint i = 0; i < 2; i++)
    {
      GameState *half =
          game_machine_add (agent, names[i], probe_new (GAME_TYPE_MACHINE, count_call, NULL));

      container_add (half, "x", probe_new (GAME_TYPE_STATE, count_call, agent));
    }

  for (guint i = 0; i < 2; i++)
    {
      GameTransition *toggle = game_machine_on_event (agent, names[i], names[1 - i], "toggle");

      game_transition_set_guard (toggle, allow, NULL, NULL);
      game_transition_set_action (toggle, count_action, NULL, NULL);
      game_machine_on_event (agent, names[i], names[1 - i],
                             "an-event-with-a-name-that-is-longer-than-most");
      game_machine_on_timeout (agent, names[i], names[1 - i], 1e6);
      game_machine_on_condition (agent, names[i], names[1 - i], refuse, NULL, NULL);
    }
}

static GameState *
engine_new (guint n_agents)
{
  GameState *engine = g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, NULL);
  GameRun *run = GAME_RUN (container_add (engine, "run", game_run_new ()));

  for (guint i = 0; i < n_agents; i++)
    add_agent (GAME_STATE (game_run_get_phase (run, GAME_PHASE_UPDATE)));
  game_state_start (engine);
  game_state_send_later (engine, 1e6, "never", NULL);

  return engine;
}

static void
assert_allocates_nothing (void (*step) (GameState *root), guint n_agents, guint n_calls_per_agent)
{
  g_autoptr (GameState) root = engine_new (n_agents);
  gsize before;

  /* Buffers may grow to the size of the work, once. */
  step (root);
  step (root);

  n_calls = 0;
  before = heap_count_allocations ();
  for (guint i = 0; i < N_ROUNDS; i++)
    step (root);
  g_assert_cmpuint (heap_count_allocations () - before, ==, 0);
  g_assert_cmpuint (n_calls, ==, (gsize) N_ROUNDS * n_agents * n_calls_per_agent);

  game_state_stop (root);
}

static void
tick_once (GameState *root)
{
  game_state_tick (root, TICK);
}

static void
advance_and_draw (GameState *root)
{
  game_engine_advance (GAME_ENGINE (root), TICK);
  game_state_draw (root, NULL);
}

static void
toggle (GameState *root)
{
  game_state_send (root, "toggle", NULL);
}

static void
test_counter_sees_allocations (void)
{
  g_autoptr (GameState) state = game_callback_state_new ();
  gsize before = heap_count_allocations ();
  char *path = game_state_dup_path (state);
  gsize after_library = heap_count_allocations ();

  g_assert_cmpuint (after_library, >, before);

  g_free (g_realloc (path, 4096));
  g_free (g_malloc0 (8));
  g_aligned_free (g_aligned_alloc (1, 64, 64));
  g_assert_cmpuint (heap_count_allocations () - after_library, ==, 3);
}

static void
test_steady_tick (void)
{
  assert_allocates_nothing (tick_once, 1, 3);
  assert_allocates_nothing (tick_once, 100, 3);
}

static void
test_steady_frame (void)
{
  assert_allocates_nothing (advance_and_draw, 100, 3);
}

static void
test_event_from_outside (void)
{
  assert_allocates_nothing (toggle, 1, 5);
}

static void
test_event_that_a_crowd_takes (void)
{
  assert_allocates_nothing (toggle, 100, 5);
}

static void
test_event_from_a_hook (void)
{
  event_to_send = "toggle";
  assert_allocates_nothing (tick_once, 1, 3 + 5);
  assert_allocates_nothing (tick_once, 100, 3 + 5);
  event_to_send = NULL;
}

static void
test_long_event_from_a_hook (void)
{
  event_to_send = "an-event-with-a-name-that-is-longer-than-most";
  assert_allocates_nothing (tick_once, 1, 3 + 4);
  event_to_send = NULL;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("allocations", test_counter_sees_allocations);
  add_test ("allocations", test_steady_tick);
  add_test ("allocations", test_steady_frame);
  add_test ("allocations", test_event_from_outside);
  add_test ("allocations", test_event_that_a_crowd_takes);
  add_test ("allocations", test_event_from_a_hook);
  add_test ("allocations", test_long_event_from_a_hook);

  return g_test_run ();
}
