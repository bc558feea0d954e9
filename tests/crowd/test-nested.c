/* Nested machines, stacks, delays and history, and what hooks request for their agents. */

#include "herd.h"

/* {a, b, c, m{d, e}}. "in" leads to m, "hit" pushes c, and "deeper" leads from d to e. */
static Herd *
nested_herd_new (void)
{
  Herd *h = herd_new ();
  GameMachine *inner = herd_add (h, h->chart, "m", GAME_TYPE_MACHINE);

  herd_add (h, inner, "d", GAME_TYPE_STATE);
  herd_add (h, inner, "e", GAME_TYPE_STATE);
  game_machine_on_event (h->chart, NULL, "m", "in");
  game_machine_on_event (h->chart, "m", "a", "out");
  game_machine_on_event (inner, "d", "e", "deeper");
  game_transition_set_kind (game_machine_on_event (h->chart, NULL, "c", "hit"),
                            GAME_TRANSITION_KIND_PUSH);

  return h;
}

static void
test_a_state_runs_once_for_all_its_agents (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  herd_start (h, 4);
  send_to (h, "in", 0, 1, 2);
  send_to (h, "deeper", 1);
  send_to (h, "hit", 2);
  assert_steps (h, "-a:0,1,2 +m:0,1,2 +d:0,1,2 -d:1 +e:1 d.suspend:2 m.suspend:2 +c:2");
  assert_states (h, "deca");
  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, herd_state (h, "m")), ==, 3);

  herd_on (h, "m.run", NULL);
  herd_on (h, "d.run", NULL);
  herd_tick (h, 1);
  assert_steps (h, "m.run:0,1 d.run:0");
}

static void
test_stacks_are_drawn_from_the_bottom_up (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  herd_start (h, 2);
  send_to (h, "in", 0);
  send_to (h, "hit", 0, 1);
  g_string_truncate (h->trace, 0);

  game_state_draw (h->root, NULL);
  assert_steps (h, "a.draw:1 a.draw_after:1 m.draw:0 d.draw:0 d.draw_after:0 m.draw_after:0 "
                   "c.draw:0,1 c.draw_after:0,1");
}

static void
test_each_agent_has_a_history_of_its_own (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  game_machine_set_history (GAME_MACHINE (herd_state (h, "m")), GAME_HISTORY_SHALLOW);
  herd_start (h, 2);
  send_to (h, "in", 0, 1);
  send_to (h, "deeper", 1);
  game_state_restart (h->host);
  send_to (h, "in", 0, 1);
  assert_states (h, "de");

  game_state_stop (h->root);
  game_state_start (h->root);
  send_to (h, "in", 0, 1);
  assert_states (h, "dd");
}

static gboolean
lengthen_wait (Herd *h, GameState *state)
{
  game_delay_set_duration (GAME_DELAY (herd_state (h, "w")), (2 + agent_of (state)) * TICK);

  return FALSE;
}

static void
test_a_delay_keeps_the_duration_that_each_entered_with (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_add (h->chart, "w", game_delay_new (100));
  herd_set_action (h, game_machine_on_event (h->chart, "a", "w", "wait"));
  game_machine_on_complete (h->chart, "w", "b");
  herd_on (h, "action", lengthen_wait);
  herd_start (h, 2);
  send_to (h, "wait", 1);
  send_to (h, "wait", 0);

  herd_tick (h, 2);
  assert_states (h, "bw");
  herd_tick (h, 1);
  assert_states (h, "bb");
}

static gboolean
complete_twice (Herd *h, GameState *state)
{
  game_state_complete (state);
  game_state_complete (state);

  return FALSE;
}

static gboolean
go_inside (Herd *h, GameState *state)
{
  game_state_go_to (state, "m/e");

  return FALSE;
}

static void
test_a_hooks_requests_are_for_its_agents (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  herd_start (h, 3);
  herd_on (h, "+b", go_inside);
  send_to (h, "next", 0, 2);
  assert_steps (h, "-a:0,2 +b:0,2 -b:0,2 +m:0,2 +e:0,2");

  herd_on (h, "+c", complete_twice);
  send_to (h, "hit", 0);
  assert_steps (h, "e.suspend:0 m.suspend:0 +c:0 c.completed:0 -c:0 m.resume:0 e.resume:0");
}

static gboolean
restart_and_go (Herd *h, GameState *state)
{
  game_crowd_send (h->crowd, 1, "again", NULL);
  game_state_go_to (state, "b");

  return FALSE;
}

static void
test_a_request_lapses_for_those_who_have_entered_anew (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_on_event (h->chart, "a", "a", "again");
  herd_start (h, 2);
  herd_on (h, "a.run", restart_and_go);
  herd_tick (h, 1);

  assert_steps (h, "a.run:0,1 -a:1 +a:1 -a:0 +b:0");
}

static gboolean
leave_the_chart (Herd *h, GameState *state)
{
  game_state_go_to (state, "other");

  return FALSE;
}

static void
test_going_to_a_state_outside_the_chart_moves_the_tree (void)
{
  g_autoptr (Herd) h = herd_new_started (2);

  herd_on (h, "+b", leave_the_chart);
  send_to (h, "next", 0);

  assert_steps (h, "-a:0 +b:0 -b:0 -a:1");
  g_assert_false (game_state_get_active (h->host));
}

static gboolean
fail (Herd *h, GameState *state)
{
  game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_BUSY, "no");

  return FALSE;
}

static void
test_a_failure_in_a_callback_fails_the_crowd (void)
{
  static const struct
  {
    const char *step, *trace;
  } cases[] = {
    { "guard", "guard:0 -a:0,1" },
    { "a?", "a?:0 -a:0,1" },
    { "-a", "guard:0 guard:1 -a:0,1 +c:0,1 -c:0,1" },
    { "+c", "guard:0 guard:1 -a:0,1 +c:0,1 -c:0,1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Herd) h = herd_new ();

      herd_set_guard (h, game_machine_on_event (h->chart, "a", "b", "try"));
      game_machine_on_event (h->chart, "a", "c", "try");
      herd_start (h, 2);
      game_machine_on_error (GAME_MACHINE (h->root), "crowd", "other");

      herd_on (h, cases[i].step, fail);
      send_to (h, "try", 0, 1);
      assert_steps (h, cases[i].trace);
      g_assert_error (game_state_get_error (h->host), G_IO_ERROR, G_IO_ERROR_BUSY);
    }
}

static gboolean
is_under_a_push (Herd *h, GameState *state)
{
  return game_state_get_active (herd_state (h, "m/d")) &&
         game_state_get_suspended (herd_state (h, "m"));
}

static void
test_in_a_guard_the_states_stand_as_they_do_for_its_agent (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  herd_set_guard (h, game_machine_on_event (h->chart, "c", "b", "check"));
  herd_on (h, "guard", is_under_a_push);
  herd_start (h, 2);
  send_to (h, "in", 1);
  send_to (h, "hit", 0, 1);
  send_to (h, "check", 0, 1);

  assert_states (h, "cb");
  g_assert_false (game_state_get_active (herd_state (h, "c")));
}

static void
test_an_agent_may_begin_anywhere (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  herd_gather (h, NULL, 1);
  g_assert_cmpuint (game_crowd_add_at (h->crowd, "m/e"), ==, 1);
  g_assert_cmpuint (game_crowd_add_at (h->crowd, "m"), ==, 2);
  expect_critical ("/crowd: add_at: no state named \"m/z\"*");
  g_assert_cmpuint (game_crowd_add_at (h->crowd, "m/z"), ==, G_MAXUINT);

  game_state_start (h->root);
  assert_steps (h, "+a:0 +m:2 +d:2 +m:1 +e:1");

  game_state_restart (h->host);
  assert_states (h, "aaa");
}

static void
test_a_timer_belongs_to_the_deepest_state (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  game_transition_set_kind (game_machine_on_event (h->chart, "c", NULL, "up"),
                            GAME_TRANSITION_KIND_POP);
  herd_start (h, 4);
  game_crowd_add (h->crowd);
  game_crowd_send_later (h->crowd, (guint[]){ 0, 1, 2, 3, 4 }, 5,
                         (double[]){ TICK, 2 * TICK, TICK, TICK, 2 * TICK }, 5, "next");
  send_to (h, "hit", 2);
  send_to (h, "next", 3);

  herd_tick (h, 1);
  assert_states (h, "bacba");
  send_to (h, "up", 2);
  g_string_truncate (h->trace, 0);

  herd_tick (h, 1);
  assert_steps (h, "-a:1,2,4 +b:1,2,4");
}

static void
note (GameState *state, gpointer h)
{
  herd_say (h, game_state_get_name (state));
}

static void
test_an_event_through_a_group_makes_one_change (void)
{
  g_autoptr (Herd) h = herd_new ();
  GameMachine *sibling = GAME_MACHINE (game_machine_new ());

  game_machine_add (sibling, "exit", game_callback_state_new_with_funcs (NULL, NULL, note, h));
  game_machine_add (sibling, "entry", game_callback_state_new_with_funcs (note, NULL, NULL, h));
  game_transition_set_action (game_machine_on_event (sibling, NULL, "entry", "go"), note, h, NULL);
  herd_set_action (h, game_machine_on_event (h->chart, "a", "b", "go"));
  herd_gather (h, game_group_new (), 2);
  game_group_add (GAME_GROUP (h->root), "action", GAME_STATE (sibling));
  game_state_start (h->root);

  game_state_send (h->root, "go", NULL);
  assert_steps (h, "+a:0,1 exit -a:0,1 action:0,1 action +b:0,1 entry");
}

static void
test_going_somewhere_resumes_a_suspended_crowd (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  herd_start (h, 2);
  send_to (h, "in", 0);
  g_string_truncate (h->trace, 0);

  herd_on (h, "d.suspend", go_inside);
  game_state_push (h->root, "other");
  assert_steps (h, "d.suspend:0 m.suspend:0 a.suspend:1 -d:0 a.resume:1 m.resume:0 +e:0");
  g_assert_false (game_state_get_suspended (h->host));
  g_assert_cmpuint (game_machine_get_depth (GAME_MACHINE (h->root)), ==, 1);
}

static gboolean
complete_parent (Herd *h, GameState *state)
{
  game_state_complete (game_state_get_parent (state));

  return FALSE;
}

static void
test_a_state_finishes_the_tick_in_which_its_machine_completes (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  herd_set_action (h, game_machine_on_timeout (h->chart, "m/d", NULL, TICK));
  herd_on_condition (h, "m/d", "a");
  herd_on_condition (h, "m", "a");
  herd_start (h, 1);
  send_to (h, "in", 0);
  g_string_truncate (h->trace, 0);

  herd_on (h, "d.run", complete_parent);
  herd_tick (h, 1);
  assert_steps (h, "d.run:0 m.completed:0 action:0 condition:0");

  herd_tick (h, 2);
  assert_steps (h, "");
  g_assert_cmpfloat_with_epsilon (game_crowd_get_agent_elapsed (h->crowd, 0), TICK, 1e-12);
}

static gboolean
complete (Herd *h, GameState *state)
{
  game_state_complete (state);

  return FALSE;
}

static void
test_a_covered_states_turn_comes_when_it_resumes (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  game_machine_on_event (h->chart, "c", "a", "back");
  game_transition_set_kind (game_machine_on_event (h->chart, NULL, NULL, "first"),
                            GAME_TRANSITION_KIND_COMPLETE);
  g_signal_connect (h->chart, "completed", G_CALLBACK (note), h);
  herd_start (h, 1);
  herd_on (h, "a.suspend", complete);
  send_to (h, "hit", 0);
  game_state_push (h->root, "other");
  send_to (h, "first", 0);
  send_to (h, "back", 0);
  g_string_truncate (h->trace, 0);

  game_machine_pop (GAME_MACHINE (h->root));
  assert_steps (h, "c.resume:0 -c:0 a.resume:0 chart a.completed:0");
}

static gboolean
is_disabled (GameState *state, gpointer watched)
{
  return !game_state_get_enabled (watched);
}

static void
test_the_innermost_when_is_asked_first (void)
{
  g_autoptr (GameState) watched = game_callback_state_new ();
  g_autoptr (Herd) h = herd_new ();
  GameTransition *whens[] = { game_machine_when (h->chart, NULL, NULL),
                              game_machine_when (h->chart, "a", NULL) };

  for (guint i = 0; i < G_N_ELEMENTS (whens); i++)
    {
      game_transition_set_guard (whens[i], is_disabled, watched, NULL);
      game_transition_set_action (whens[i], note, h, NULL);
      game_transition_watch (whens[i], watched, "enabled");
    }

  herd_start (h, 1);
  game_state_set_enabled (watched, FALSE);
  assert_steps (h, "a chart");
}

static void
test_a_machine_that_is_revived_in_time_has_its_timeout (void)
{
  g_autoptr (Herd) h = nested_herd_new ();

  game_machine_on_timeout (h->chart, "m/d", "m/e", TICK);
  game_machine_on_timeout (h->chart, "m", "b", TICK);
  herd_start (h, 1);
  send_to (h, "in", 0);
  g_string_truncate (h->trace, 0);

  herd_on (h, "d.run", complete_parent);
  herd_tick (h, 1);
  assert_steps (h, "d.run:0 m.completed:0 -d:0 +e:0 -e:0 -m:0 +b:0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("nested", test_a_state_runs_once_for_all_its_agents);
  add_test ("nested", test_stacks_are_drawn_from_the_bottom_up);
  add_test ("nested", test_each_agent_has_a_history_of_its_own);
  add_test ("nested", test_a_delay_keeps_the_duration_that_each_entered_with);
  add_test ("nested", test_a_hooks_requests_are_for_its_agents);
  add_test ("nested", test_a_request_lapses_for_those_who_have_entered_anew);
  add_test ("nested", test_going_to_a_state_outside_the_chart_moves_the_tree);
  add_test ("nested", test_in_a_guard_the_states_stand_as_they_do_for_its_agent);
  add_test ("nested", test_an_agent_may_begin_anywhere);
  add_test ("nested", test_a_timer_belongs_to_the_deepest_state);
  add_test ("nested", test_an_event_through_a_group_makes_one_change);
  add_test ("nested", test_a_failure_in_a_callback_fails_the_crowd);
  add_test ("nested", test_going_somewhere_resumes_a_suspended_crowd);
  add_test ("nested", test_a_state_finishes_the_tick_in_which_its_machine_completes);
  add_test ("nested", test_a_covered_states_turn_comes_when_it_resumes);
  add_test ("nested", test_the_innermost_when_is_asked_first);
  add_test ("nested", test_a_machine_that_is_revived_in_time_has_its_timeout);

  return g_test_run ();
}
