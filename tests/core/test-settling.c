/* Deferred functions, which are called as a tree settles. */

#include "fixture.h"

typedef struct
{
  guint n_wanted;
  guint n_calls;
  guint n_freed;
} Chain;

static void
count_freed (gpointer chain)
{
  ((Chain *) chain)->n_freed++;
}

static void
defer_again (GameState *state, gpointer data)
{
  Chain *chain = data;

  if (++chain->n_calls < chain->n_wanted)
    game_state_defer (state, defer_again, chain, count_freed);
}

static GameState *
begin_chain (Fixture *f, GameState *state, gpointer chain)
{
  game_state_defer (state, defer_again, chain, count_freed);

  return NULL;
}

static void
test_at_once_if_no_call_is_under_way (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  fixture_on (f, "second", "go_to b");
  fixture_do (f, "defer first; say returned; start; defer second; say returned");
  assert_trace (f, "first returned +a second -a +b returned");
}

static void
test_oldest_first_and_after_all_requests (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b, c}");

  fixture_on (f, "+b", "defer first; go_to c; root.defer second");
  fixture_on (f, "+c", "a.defer third");
  fixture_do (f, "go_to b; say returned; tick");
  assert_trace (f, "-a +b -b +c first second third returned c.run");
}

static void
test_waits_for_the_whole_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_once (f, "a.run", "defer later");
  fixture_tick (f, 2);
  assert_trace (f, "a.run b.run later a.run b.run");
}

static void
test_each_tick_and_post_of_an_advance_settles (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  game_engine_set_interval (f->engine, TICK);
  fixture_start (f);
  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a?ping", "defer posted");
  fixture_on (f, "a.run", "defer ticked");

  game_engine_post (f->engine, "ping", NULL);
  game_engine_post (f->engine, "ping", NULL);
  game_engine_advance (f->engine, 2 * TICK);
  assert_trace (f, "a?ping posted a?ping posted a.run ticked a.run ticked");
}

static void
test_any_callback_may_defer (void)
{
  for (guint i = 0; fixture_callbacks[i] != NULL; i++)
    {
      g_autoptr (Fixture) f = fixture_new_with_callbacks ();

      fixture_once (f, fixture_callbacks[i], "defer later");
      fixture_on (f, "later", "say_event");
      fixture_do (f, FIXTURE_REACH_ALL);
      g_assert_cmpuint (g_string_replace (f->trace, "later event=none", "", 0), ==, 1);
    }
}

static void
test_its_calls_are_carried_out_at_once_and_add_a_round (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_once (f, "a.run", "defer first; defer second");
  fixture_on (f, "first", "go_to b; defer fourth; say returned");
  fixture_on (f, "+b", "defer third");
  fixture_tick (f, 1);
  assert_trace (f, "a.run first -a +b returned second third fourth");
}

static void
test_state_outlives_its_removal (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");

  fixture_once (f, "a.run", "remove; defer later");
  fixture_on (f, "later", "say_tree");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a b.run later tree=a");
  g_assert_false (fixture_is_alive (f, "a"));
}

static GameState *
move_to (Fixture *f, GameState *state, gpointer parent)
{
  container_remove (game_state_get_parent (state), g_object_ref (state));

  return container_add (parent, NULL, state);
}

static void
test_may_move_a_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[left[a], right[]]");

  fixture_once (f, "a.run", "defer move");
  fixture_call (f, "move", move_to, state_of (f, "right"));
  fixture_tick (f, 1);
  assert_trace (f, "left.run a.run right.run move -a +a");
  assert_tree (f, "+[+left[], +right[+a]]");
}

static GameState *
add_to (Fixture *f, GameState *state, gpointer parent)
{
  return container_add (parent, NULL, state);
}

static void
test_may_move_the_root (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[]");
  GameState *m = fixture_build (f, "m{a}");

  fixture_once (f, "+a", "m.stop; m.defer move; m.defer last");
  fixture_call (f, "move", add_to, f->root);
  game_state_start (m);
  assert_trace (f, "+m +a -a -m move +m +a last");
  assert_tree (f, "+[+m{+a}]");
}

static void
test_may_start_again (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("flow<a>");

  fixture_once (f, "-flow", "defer again");
  fixture_on (f, "again", "start; tick");
  fixture_do (f, "a.complete");
  assert_trace (f, "a.completed flow.completed -a -flow again +flow +a flow.run a.run");
}

static GameState *
drop_it (Fixture *f, GameState *state, gpointer root)
{
  game_state_stop (root);
  g_object_unref (root);

  return NULL;
}

static void
test_may_drop_the_tree (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *m = fixture_build (f, "m{a}");

  fixture_once (f, "+a", "defer drop; defer last");
  fixture_call (f, "drop", drop_it, m);
  game_state_start (m);
  assert_trace (f, "+m +a drop -a -m last");
  g_assert_false (fixture_is_alive (f, "m"));
}

static gboolean
send_ping (gpointer f)
{
  fixture_do (f, "send ping; say returned");

  return G_SOURCE_REMOVE;
}

static GameState *
turn_the_loop (Fixture *f, GameState *state, gpointer data)
{
  g_idle_add (send_ping, f);
  g_main_context_iteration (NULL, TRUE);

  return NULL;
}

static void
test_tree_settles_in_a_main_loop_that_it_runs (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_on (f, "a.run", "defer dialog; defer second");
  fixture_call (f, "dialog", turn_the_loop, NULL);
  fixture_on (f, "a?ping", "defer third");
  fixture_tick (f, 1);
  assert_trace (f, "a.run dialog second third returned");
}

static void
test_long_chain_is_no_runaway (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  Chain chain = { .n_wanted = 9999 };

  fixture_call_once (f, "a.run", begin_chain, &chain);
  fixture_tick (f, 1);
  g_assert_cmpuint (chain.n_calls, ==, 9999);
  g_assert_cmpuint (chain.n_freed, ==, 9999);
}

static void
test_endless_chain_is_a_runaway (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  Chain chain = { .n_wanted = G_MAXUINT };

  game_machine_on_error (f->machine, NULL, NULL);
  fixture_call_once (f, "a.run", begin_chain, &chain);
  expect_critical ("/: runaway: *10000 rounds*");
  fixture_tick (f, 1);
  g_assert_cmpuint (chain.n_calls, ==, 10000);
  g_assert_cmpuint (chain.n_freed, ==, 10001);

  fixture_once (f, "a.run", "defer later");
  fixture_tick (f, 1);
  assert_trace (f, "a.run a.run later");
}

static void
test_endless_chain_from_outside_is_a_runaway (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  Chain chain = { .n_wanted = G_MAXUINT };

  expect_critical ("*runaway*");
  begin_chain (f, f->root, &chain);
  g_assert_cmpuint (chain.n_freed, ==, chain.n_calls + 1);
}

static void
test_cycle_through_a_hook_is_a_runaway (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_on (f, "+a", "defer again");
  fixture_on (f, "again", "restart");
  expect_critical ("/: runaway: *10000 rounds*");
  fixture_do (f, "a.restart");
  assert_tree (f, "{a}");
  g_assert_error (game_state_get_error (f->root), GAME_FLOW_ERROR, GAME_FLOW_ERROR_RUNAWAY);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("settling", test_at_once_if_no_call_is_under_way);
  add_test ("settling", test_oldest_first_and_after_all_requests);
  add_test ("settling", test_waits_for_the_whole_tick);
  add_test ("settling", test_each_tick_and_post_of_an_advance_settles);
  add_test ("settling", test_any_callback_may_defer);
  add_test ("settling", test_its_calls_are_carried_out_at_once_and_add_a_round);
  add_test ("settling", test_state_outlives_its_removal);
  add_test ("settling", test_may_move_a_child);
  add_test ("settling", test_may_move_the_root);
  add_test ("settling", test_may_start_again);
  add_test ("settling", test_may_drop_the_tree);
  add_test ("settling", test_tree_settles_in_a_main_loop_that_it_runs);
  add_test ("settling", test_long_chain_is_no_runaway);
  add_test ("settling", test_endless_chain_is_a_runaway);
  add_test ("settling", test_endless_chain_from_outside_is_a_runaway);
  add_test ("settling", test_cycle_through_a_hook_is_a_runaway);

  return g_test_run ();
}
