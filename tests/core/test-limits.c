#include "fixture.h"
#include "heap.h"

#include <sys/resource.h>

/* Far above what any test takes, in processor time so that load does not count: it ends hangs. */
#define MAX_CPU_SECONDS 300

typedef struct
{
  guint64 calls[N_HOOKS];
  guint n_sends;      /* how many events a state sends for each that it gets */
  guint64 last_event; /* the one that causes no more */
} Tally;

/* Runs the calling test again in a capped process, and returns TRUE there. */
static gboolean
is_capped (void)
{
  const struct rlimit seconds = { MAX_CPU_SECONDS, MAX_CPU_SECONDS };

  if (g_test_subprocess ())
    {
      g_assert_no_errno (setrlimit (RLIMIT_CPU, &seconds));
      heap_cap ();
      return TRUE;
    }

  /* Blocks in glibc's cache count as in use, and it takes millions of ticks to fill. */
  g_setenv ("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();

  return FALSE;
}

static GameState *
echo (GameState *state, Hook hook, const char *event, gpointer data)
{
  Tally *tally = data;

  tally->calls[hook]++;
  if (hook == HOOK_EVENT && tally->calls[hook] != tally->last_event)
    for (guint i = 0; i < tally->n_sends; i++)
      game_state_send (state, event, NULL);

  return hook == HOOK_EVENT ? state : NULL;
}

/* Sends one event to a state that echoes, then checks that a tree which absorbs errors still works. */
static void
set_off (Tally *tally)
{
  g_autoptr (GameState) root = game_machine_new ();
  guint64 n_events;

  container_add (root, "echo", probe_new (GAME_TYPE_STATE, echo, tally));
  game_machine_on_error (GAME_MACHINE (root), NULL, NULL);
  game_state_start (root);
  game_state_send (root, "again", NULL);
  g_test_assert_expected_messages ();
  n_events = tally->calls[HOOK_EVENT];

  game_state_tick (root, TICK);
  game_state_stop (root);
  g_assert_cmpuint (tally->calls[HOOK_EVENT], ==, n_events);
  g_assert_cmpuint (tally->calls[HOOK_RUN], ==, 1);
  g_assert_cmpuint (tally->calls[HOOK_EXIT], ==, 1);
}

static void
test_chain_just_under_the_limit_is_no_runaway (void)
{
  Tally tally = { .n_sends = 1, .last_event = 999999 };

  if (!is_capped ())
    return;

  set_off (&tally);
  g_assert_cmpuint (tally.calls[HOOK_EVENT], ==, 999999);
}

static void
test_endless_chain_ends_in_one_critical (void)
{
  Tally tally = { .n_sends = 1 };

  if (!is_capped ())
    return;

  expect_critical ("*/echo*");
  set_off (&tally);
  g_assert_cmpuint (tally.calls[HOOK_EVENT], >=, 999999);
  g_assert_cmpuint (tally.calls[HOOK_EVENT], <=, 1000000);
}

static void
test_doubling_storm_ends_in_one_critical (void)
{
  Tally tally = { .n_sends = 2 };

  if (!is_capped ())
    return;

  expect_critical ("*/echo*");
  set_off (&tally);
  g_assert_cmpuint (tally.calls[HOOK_EVENT], >=, 1999990);
  g_assert_cmpuint (tally.calls[HOOK_EVENT], <=, 2000010);
}

static void
test_flood_from_one_hook_ends_in_one_critical (void)
{
  Tally tally = { .n_sends = 30000000 };

  if (!is_capped ())
    return;

  expect_critical ("*/echo*");
  set_off (&tally);
  g_assert_cmpuint (tally.calls[HOOK_EVENT], ==, 1);
}

static void
test_flood_to_a_suspended_state_ends_in_one_critical (void)
{
  g_autoptr (GameState) root = game_machine_new ();
  Tally tally = { 0 };
  GameState *covered;

  if (!is_capped ())
    return;

  covered = container_add (root, "echo", probe_new (GAME_TYPE_STATE, echo, &tally));
  container_add (root, "menu", game_callback_state_new ());
  game_state_start (root);
  game_state_push (root, "menu");
  expect_critical ("/echo: runaway: *");
  for (guint i = 0; i < 2000100; i++)
    game_state_send (covered, "news", NULL);
  g_test_assert_expected_messages ();

  game_machine_pop (GAME_MACHINE (root));
  game_state_stop (root);
  g_assert_cmpuint (tally.calls[HOOK_RESUME], ==, 1);

  /* The first 2,000,000 were dropped, and the rest waited as usual. */
  g_assert_cmpuint (tally.calls[HOOK_EVENT], ==, 100);
}

static void
test_cycle_ends_in_one_critical_each_time (void)
{
  g_autoptr (Fixture) f = NULL;

  if (!is_capped ())
    return;

  f = fixture_new_started ("{calm, ping, pong}");
  fixture_on (f, "+ping", "go_to pong");
  fixture_on (f, "+pong", "go_to ping");
  game_machine_on_error (f->machine, NULL, "calm");
  for (guint i = 0; i < 2; i++)
    {
      expect_critical ("*/ping*");
      fixture_do (f, "go_to ping");
      fixture_clear (f);
      fixture_tick (f, 1);
      assert_trace (f, "calm.run");
    }
}

static GameState *
nest (GameState *root, guint n_levels, Tally *tally)
{
  GameState *innermost = root;

  for (guint level = 2; level <= n_levels; level++)
    innermost = container_add (
        innermost, "in", probe_new (level % 2 ? GAME_TYPE_GROUP : GAME_TYPE_MACHINE, echo, tally));

  return innermost;
}

static void
test_256_levels_work (void)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autofree char *path = NULL;
  Tally tally = { 0 };
  GameState *innermost;

  if (!is_capped ())
    return;

  innermost = nest (root, 256, &tally);
  path = game_state_dup_path (innermost);
  container_add (root, "menu", game_callback_state_new ());
  game_state_start (root);
  game_state_tick (root, TICK);
  game_state_draw (root, NULL);
  g_assert_true (game_state_send (root, "hit", NULL));
  game_state_push (innermost, "menu");
  game_state_go_to (root, path);
  game_state_complete (innermost);

  g_assert_false (game_state_get_active (root));
  for (Hook hook = 0; hook < HOOK_NEXT_STATE; hook++)
    g_assert_cmpuint (tally.calls[hook], ==, hook == HOOK_EVENT ? 1 : 255);
}

static void
test_257th_level_is_refused (void)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GameState) above = game_group_new ();
  Tally tally = { 0 };
  GameState *innermost;

  if (!is_capped ())
    return;

  innermost = nest (root, 256, &tally);
  expect_critical ("/in/in/*: add: *256*");
  g_assert_null (container_add (innermost, "leaf", game_callback_state_new ()));
  expect_critical ("/: add: *256*");
  g_assert_null (container_add (above, "tower", g_object_ref (root)));
  g_test_assert_expected_messages ();

  container_remove (game_state_get_parent (innermost), innermost);
  g_assert_nonnull (container_add (above, "tower", g_object_ref (root)));
}

static GameState *
send_on_entry (GameState *state, Hook hook, const char *event, gpointer tally)
{
  if (hook == HOOK_ENTER)
    game_state_send (state, "hello", NULL);

  return echo (state, hook, event, tally);
}

static void
test_100000_children_that_send_on_entry_are_no_runaway (void)
{
  g_autoptr (GameState) root = game_group_new ();
  Tally tally = { 0 };

  if (!is_capped ())
    return;

  for (guint i = 0; i < 100000; i++)
    container_add (root, NULL, probe_new (GAME_TYPE_STATE, send_on_entry, &tally));
  game_state_start (root);
  game_state_stop (root);
  g_assert_cmpuint (tally.calls[HOOK_EVENT], ==, 100000);
  g_assert_cmpuint (tally.calls[HOOK_EXIT], ==, 100000);
}

static GameState *
complete_on_entry (GameState *state, Hook hook, const char *event, gpointer tally)
{
  if (hook == HOOK_ENTER)
    game_state_complete (state);

  return echo (state, hook, event, tally);
}

static void
test_2000_states_that_complete_on_entry_finish (void)
{
  g_autoptr (GameState) root = game_sequence_new ();
  Tally tally = { 0 };

  if (!is_capped ())
    return;

  for (guint i = 0; i < 2000; i++)
    container_add (root, NULL, probe_new (GAME_TYPE_STATE, complete_on_entry, &tally));
  game_state_start (root);
  g_assert_cmpuint (tally.calls[HOOK_EXIT], ==, 2000);
  g_assert_true (game_state_get_is_complete (root));
  g_assert_false (game_state_get_active (root));
}

static GameState *
fly (GameState *state, Hook hook, const char *event, gpointer tally)
{
  if (hook == HOOK_ENTER)
    {
      game_state_send_later (state, 1, "hit", g_variant_new_int32 (7));
      game_state_send_later (state, 2, "too-late", NULL);
    }
  else if (hook == HOOK_EVENT)
    container_remove (game_state_get_parent (state), state);

  return echo (state, hook, event, tally);
}

static void
spawn (GameState *gun, gpointer tally)
{
  container_add (game_state_find (gun, "bullets"), NULL, probe_new (GAME_TYPE_STATE, fly, tally));
}

static void
test_ten_million_ticks_leave_memory_flat (void)
{
  g_autoptr (GameState) root = game_group_new ();
  GameTransition *reload;
  GameMachine *gun;
  Tally tally = { 0 };
  gsize settled = 0;

  if (!is_capped ())
    return;

  container_add (root, "bullets", game_group_new ());
  gun = GAME_MACHINE (container_add (root, "gun", game_machine_new ()));
  game_machine_add (gun, "ready", game_callback_state_new ());
  game_machine_add (gun, "reloading", game_callback_state_new ());
  game_transition_set_action (game_machine_on_event (gun, "ready", "reloading", "fire"), spawn,
                              &tally, NULL);
  reload = game_machine_on_timeout (gun, "reloading", "ready", 19 * TICK);
  game_state_start (root);

  for (guint i = 0; i < 10000000; i++)
    {
      if (i == 100000)
        settled = heap_count_bytes_in_use ();
      if (i % 4 == 0)
        game_state_send (GAME_STATE (gun), "fire", NULL);
      game_state_tick (root, TICK);
    }

  /* One byte for each bullet would be 500,000. */
  g_assert_cmpuint (heap_count_bytes_in_use (), <=, settled + 16384);
  g_assert_cmpuint (game_transition_get_count (reload), ==, 500000);
  g_assert_cmpuint (tally.calls[HOOK_EXIT], >=, 499998);
  game_state_stop (root);
}

static void
test_meter_sees_memory_grow (void)
{
  gsize before = heap_count_bytes_in_use ();
  g_autofree char *block = g_strnfill (100000, 'x');

  g_assert_cmpuint (heap_count_bytes_in_use (), >=, before + 100000);
}

static void
test_memory_cap_holds (void)
{
  if (g_test_subprocess ())
    {
      heap_cap ();
      g_printerr ("capped\n");
      g_free (g_malloc ((gsize) 3 << 29));
      return;
    }

  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr ("capped\n*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("limits", test_chain_just_under_the_limit_is_no_runaway);
  add_test ("limits", test_endless_chain_ends_in_one_critical);
  add_test ("limits", test_doubling_storm_ends_in_one_critical);
  add_test ("limits", test_flood_from_one_hook_ends_in_one_critical);
  add_test ("limits", test_flood_to_a_suspended_state_ends_in_one_critical);
  add_test ("limits", test_cycle_ends_in_one_critical_each_time);
  add_test ("limits", test_256_levels_work);
  add_test ("limits", test_257th_level_is_refused);
  add_test ("limits", test_100000_children_that_send_on_entry_are_no_runaway);
  add_test ("limits", test_2000_states_that_complete_on_entry_finish);
  add_test ("limits", test_ten_million_ticks_leave_memory_flat);
  add_test ("limits", test_meter_sees_memory_grow);
  add_test ("limits", test_memory_cap_holds);

  return g_test_run ();
}
