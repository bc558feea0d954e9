/* Adding, removing and sending to agents, and a crowd as one state of its tree. */

#include "herd.h"

static gboolean
is_odd (Herd *h, GameState *state)
{
  return agent_of (state) % 2 == 1;
}

static void
test_agents_added_before_start_enter_with_the_crowd (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_set_initial (h->chart, "b");
  herd_gather (h, NULL, 3);
  game_crowd_remove (h->crowd, 1);
  assert_steps (h, "");

  game_state_start (h->root);
  assert_steps (h, "+b:0,2");
}

static void
test_newcomers_enter_together_at_the_next_tick_or_event (void)
{
  g_autoptr (Herd) h = herd_new_started (1);

  game_crowd_add (h->crowd);
  game_crowd_add (h->crowd);
  assert_steps (h, "");
  assert_states (h, "a--");
  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, NULL), ==, 3);
  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, GAME_STATE (h->chart)), ==, 1);
  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, herd_state (h, "a")), ==, 1);

  herd_on (h, "a.run", NULL);
  herd_tick (h, 1);
  assert_steps (h, "+a:1,2 a.run:0,1,2");

  game_crowd_add (h->crowd);
  g_assert_true (game_crowd_send (h->crowd, 0, "next", NULL));
  assert_steps (h, "+a:3 -a:0 +b:0");
}

static gboolean
add_many (Herd *h, GameState *state)
{
  for (guint i = 0; i < 5000; i++)
    game_crowd_add (h->crowd);

  return TRUE;
}

static void
test_any_callback_may_add_agents (void)
{
  static const char *const steps[] = { "+b", "-a", "a.run", "guard", "action", "condition" };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (Herd) h = herd_new ();
      GameTransition *timeout = game_machine_on_timeout (h->chart, "a", "b", TICK);

      herd_on_condition (h, NULL, NULL);
      herd_set_action (h, timeout);
      if (g_str_equal (steps[i], "guard"))
        herd_set_guard (h, timeout);
      herd_start (h, 2);

      herd_on (h, steps[i], add_many);
      herd_tick (h, 1);
      assert_states (h, "bb-");
      g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, NULL), >, 5000);
    }
}

static void
test_add_gives_the_lowest_free_number (void)
{
  static const guint removed[] = { 7, 2, 9, 0, 5, 3 };
  static const guint given[] = { 0, 2, 3, 5, 7, 9, 10, 11 };
  g_autoptr (Herd) h = herd_new_started (10);

  for (guint i = 0; i < G_N_ELEMENTS (removed); i++)
    game_crowd_remove (h->crowd, removed[i]);
  assert_steps (h, "-a:7 -a:2 -a:9 -a:0 -a:5 -a:3");

  for (guint i = 0; i < G_N_ELEMENTS (given); i++)
    g_assert_cmpuint (game_crowd_add (h->crowd), ==, given[i]);
}

static void
add_as_it_settles (GameState *state, gpointer data)
{
  Herd *h = data;

  assert_states (h, "-a");
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 0);
}

static gboolean
replace_first (Herd *h, GameState *state)
{
  game_crowd_remove (h->crowd, 0);
  game_crowd_remove (h->crowd, 0);
  game_crowd_send (h->crowd, 0, "next", NULL);
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 2);
  game_state_defer (state, add_as_it_settles, h, NULL);

  return FALSE;
}

static void
test_a_number_is_free_only_once_the_outermost_call_ends (void)
{
  g_autoptr (Herd) h = herd_new_started (2);

  herd_on (h, "a.run", replace_first);
  herd_tick (h, 1);

  assert_steps (h, "a.run:0,1 -a:0 +a:2");
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 3);
}

static gboolean
send_to_the_dead_and_add (Herd *h, GameState *state)
{
  send_to (h, "next", 0, 1);
  game_crowd_remove (h->crowd, 0);
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 0);

  return FALSE;
}

static void
test_requests_for_a_removed_agent_never_reach_its_heir (void)
{
  g_autoptr (Herd) h = herd_new_started (2);

  game_crowd_remove (h->crowd, 0);
  g_assert_false (game_crowd_send (h->crowd, 0, "next", NULL));
  assert_steps (h, "-a:0");

  herd_on (h, "a.run", send_to_the_dead_and_add);
  herd_tick (h, 1);
  assert_steps (h, "a.run:1 +a:0 -a:1 +b:1");
}

static void
test_those_who_take_one_transition_take_it_together (void)
{
  g_autoptr (Herd) h = herd_new ();
  GameTransition *home = game_machine_on_event (h->chart, NULL, "c", "home");

  herd_set_guard (h, home);
  herd_set_action (h, home);
  herd_on (h, "guard", is_odd);
  herd_start (h, 6);

  send_to (h, "next", 5, 4);
  assert_steps (h, "-a:4,5 +b:4,5");

  send_to (h, "home", 0, 1, 3, 5);
  assert_steps (h, "guard:0 guard:1 guard:3 guard:5 -a:1,3 action:1,3 +c:1,3 -b:5 action:5 +c:5");
  g_assert_cmpuint (game_transition_get_count (home), ==, 3);
}

static void
test_an_agent_that_is_named_twice_gets_the_event_twice (void)
{
  g_autoptr (Herd) h = herd_new_started (2);

  send_to (h, "next", 0, 1, 0);
  assert_steps (h, "-a:0,1 +b:0,1 -b:0 +c:0");
}

static gboolean
send_and_scribble (Herd *h, GameState *state)
{
  guint agents[] = { 0, 2 };

  game_crowd_send_many (h->crowd, agents, 2, "next", NULL);
  agents[0] = 1;
  g_assert_false (game_crowd_send (h->crowd, agents[0], "nothing", NULL));

  return FALSE;
}

static void
test_requests_copy_their_arrays_and_follow_the_last_run (void)
{
  g_autoptr (Herd) h = herd_new_started (4);

  send_to (h, "next", 3);
  assert_steps (h, "-a:3 +b:3");

  herd_on (h, "a.run", send_and_scribble);
  herd_on (h, "b.run", NULL);
  herd_tick (h, 1);
  assert_steps (h, "a.run:0,1,2 b.run:3 -a:0,2 +b:0,2");
}

static gboolean
pass_on (Herd *h, GameState *state)
{
  g_autoptr (GBytes) agents = game_state_dup_agents_bytes (state);

  game_crowd_send_bytes (h->crowd, agents, "next", NULL);

  return FALSE;
}

static void
test_agents_travel_as_bytes_at_any_alignment (void)
{
  static const guint numbers[] = { 2, 0 };
  guint8 buffer[1 + sizeof numbers];
  g_autoptr (GBytes) odd =
      g_bytes_new_static (memcpy (buffer + 1, numbers, sizeof numbers), sizeof numbers);
  g_autoptr (GBytes) none = g_bytes_new (NULL, 0);
  g_autoptr (Herd) h = herd_new_started (3);

  herd_on (h, "+b", pass_on);
  game_crowd_send_bytes (h->crowd, none, "next", NULL);
  game_crowd_send_bytes (h->crowd, odd, "next", NULL);
  assert_steps (h, "-a:0,2 +b:0,2 -b:0,2 +c:0,2");
}

static gboolean
read_surroundings (Herd *h, GameState *state)
{
  g_assert_cmpstr (game_state_get_event (state), ==, "next");
  g_assert_cmpint (g_variant_get_int32 (game_state_get_event_data (state)), ==, 7);
  g_assert_true (game_state_get_context (state) == h->root);
  g_assert_true (game_state_get_crowd (state) == h->crowd);
  g_assert_true (game_crowd_get_agent_state (h->crowd, agent_of (state)) == state);

  return FALSE;
}

static void
test_hooks_can_read_the_event_and_the_context (void)
{
  g_autoptr (Herd) h = herd_new_started (1);

  game_state_set_context (h->host, h->root);
  herd_on (h, "a?", read_surroundings);
  herd_on (h, "-a", read_surroundings);
  herd_on (h, "+b", read_surroundings);
  game_crowd_send (h->crowd, 0, "next", g_variant_new_int32 (7));
  assert_steps (h, "a?:0 -a:0 +b:0");

  game_state_set_context (h->host, NULL);
  g_assert_null (game_state_get_crowd (h->host));
  g_assert_true (game_state_find (h->root, "/crowd/chart/b") == herd_state (h, "b"));
  g_assert_true (game_state_get_parent (GAME_STATE (h->chart)) == h->host);
  g_assert_null (game_state_get_next_sibling (GAME_STATE (h->chart)));
}

static void
test_an_event_for_an_agent_stops_at_the_chart (void)
{
  g_autoptr (Herd) h = herd_new_started (1);

  game_machine_on_event (GAME_MACHINE (h->root), "crowd", "other", "leave");
  g_assert_false (game_crowd_send (h->crowd, 0, "leave", NULL));
  assert_steps (h, "");
}

static void
test_the_crowd_is_asked_only_if_no_agent_takes_an_event (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_on_event (h->chart, "a", "c", "leave");
  herd_start (h, 2);
  game_machine_on_event (GAME_MACHINE (h->root), "crowd", "other", "leave");

  g_assert_true (game_state_send (h->root, "leave", NULL));
  assert_steps (h, "-a:0,1 +c:0,1");

  g_assert_true (game_state_send (h->root, "leave", NULL));
  assert_steps (h, "-c:0,1");
  assert_states (h, "--");

  game_state_go_to (h->root, "crowd");
  assert_steps (h, "+a:0,1");
}

static void
test_events_wait_for_a_suspended_crowd_but_removals_do_not (void)
{
  g_autoptr (Herd) h = herd_new_started (3);

  game_state_push (h->root, "other");
  assert_steps (h, "a.suspend:0,1,2");

  send_to (h, "next", 0, 1);
  game_crowd_remove (h->crowd, 1);
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 1);
  send_to (h, "next", 0, 1);
  game_state_draw (h->root, NULL);
  assert_steps (h, "-a:1 a.draw:0,2 a.draw_after:0,2");

  game_machine_pop (GAME_MACHINE (h->root));
  assert_steps (h, "a.resume:0,2 +a:1 -a:0 +b:0 -a:1 +b:1 -b:0 +c:0");
}

static void
test_what_waits_is_dropped_when_the_crowd_exits (void)
{
  g_autoptr (Herd) h = herd_new_started (1);

  game_state_push (h->root, "other");
  send_to (h, "next", 0);
  game_state_restart (h->root);
  herd_tick (h, 1);
  assert_steps (h, "a.suspend:0 -a:0 +a:0");

  game_state_stop (h->root);
  send_to (h, "next", 0);
  game_state_start (h->root);
  assert_steps (h, "-a:0 +a:0");
}

static void
say (GameState *state, const char *word)
{
  herd_say (g_object_get_data (G_OBJECT (state), "herd"), word);
}

#define DEFINE_HOOK(name, ...)                                                                     \
  static void say_##name (GameState *state, ##__VA_ARGS__) { say (state, #name); }

DEFINE_HOOK (enter)
DEFINE_HOOK (run, double delta)
DEFINE_HOOK (exit)
DEFINE_HOOK (suspend)
DEFINE_HOOK (resume)
DEFINE_HOOK (draw, GObject *canvas)
DEFINE_HOOK (draw_after, GObject *canvas)

static void
talker_class_init (gpointer klass, gpointer data)
{
  GameStateClass *hooks = klass;

  hooks->enter = say_enter;
  hooks->run = say_run;
  hooks->exit = say_exit;
  hooks->suspend = say_suspend;
  hooks->resume = say_resume;
  hooks->draw = say_draw;
  hooks->draw_after = say_draw_after;
}

static void
test_the_hooks_of_a_subclass_surround_the_agents (void)
{
  GType type = g_type_register_static_simple (GAME_TYPE_CROWD, "Talker", sizeof (GameCrowdClass),
                                              talker_class_init, sizeof (GameCrowd), NULL, 0);
  g_autoptr (Herd) h = herd_new ();
  g_autoptr (GameMachine) chart = h->chart;

  h->root = game_machine_new ();
  h->host = g_object_new (type, "chart", chart, NULL);
  g_object_set_data (G_OBJECT (h->host), "herd", h);
  game_machine_add (GAME_MACHINE (h->root), "crowd", g_object_ref (h->host));
  game_machine_add (GAME_MACHINE (h->root), "other", game_callback_state_new ());
  game_crowd_add (GAME_CROWD (h->host));
  herd_on (h, "a.run", NULL);

  game_state_start (h->root);
  herd_tick (h, 1);
  game_state_draw (h->root, NULL);
  assert_steps (h, "enter +a:0 run a.run:0 draw a.draw:0 a.draw_after:0 draw_after");

  game_state_push (h->root, "other");
  game_machine_pop (GAME_MACHINE (h->root));
  game_state_stop (h->root);
  assert_steps (h, "a.suspend:0 suspend resume a.resume:0 -a:0 exit");
}

static gboolean
try_everything (Herd *h, GameState *state)
{
  game_crowd_send (h->crowd, 0, "next", NULL);
  game_crowd_remove (h->crowd, 0);
  game_crowd_add (h->crowd);

  return is_odd (h, state);
}

static void
test_can_send_asks_for_every_agent_and_changes_nothing (void)
{
  g_autoptr (Herd) h = herd_new ();

  herd_set_guard (h, game_machine_on_event (h->chart, "a", "c", "skip"));
  herd_start (h, 0);
  g_assert_false (game_state_can_send (h->root, "next", NULL));

  game_crowd_add (h->crowd);
  g_assert_true (game_state_can_send (h->root, "next", NULL));
  g_assert_false (game_state_can_send (h->root, "skip", NULL));
  assert_steps (h, "guard:0");

  game_crowd_add (h->crowd);
  herd_tick (h, 1);
  herd_on (h, "guard", try_everything);
  g_assert_true (game_state_can_send (h->root, "skip", NULL));
  herd_tick (h, 1);
  assert_steps (h, "+a:0,1 guard:0 guard:1");
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 2);
  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, NULL), ==, 3);
}

static gboolean
ask_and_look_again (Herd *h, GameState *state)
{
  g_assert_true (game_state_can_send (h->root, "next", NULL));
  g_assert_cmpuint (agent_of (state), ==, 1);

  return FALSE;
}

static void
test_a_hook_keeps_its_agents_across_can_send (void)
{
  g_autoptr (Herd) h = herd_new_started (2);

  herd_on (h, "+b", ask_and_look_again);
  send_to (h, "next", 1);
  assert_steps (h, "-a:1 +b:1");
}

static void
test_an_action_is_enabled_while_any_agent_would_take_its_event (void)
{
  g_autoptr (Herd) h = herd_new ();
  g_autoptr (GAction) action = NULL;

  game_machine_on_event (h->chart, "b", "a", "back");
  herd_start (h, 2);
  action = game_state_create_action (h->host, "back", NULL);
  g_assert_false (g_action_get_enabled (action));

  send_to (h, "next", 1);
  g_assert_true (g_action_get_enabled (action));

  g_action_activate (action, NULL);
  assert_states (h, "aa");
  g_assert_false (g_action_get_enabled (action));
}

static gboolean
destroy_crowd (Herd *h, GameState *state)
{
  game_crowd_remove (h->crowd, 1);
  game_state_destroy (h->host);
  game_crowd_send (h->crowd, 0, "next", NULL);

  return FALSE;
}

static void
test_destroy_takes_the_chart_apart (void)
{
  g_autoptr (Herd) h = herd_new ();
  GameState *state = herd_state (h, "b");

  game_machine_on_timeout (h->chart, "a", "b", 0);
  herd_start (h, 3);
  game_state_set_context (state, h->host);
  g_object_add_weak_pointer (G_OBJECT (state), (gpointer *) &state);

  herd_on (h, "a.run", destroy_crowd);
  herd_tick (h, 1);
  assert_steps (h, "a.run:0,1,2 -a:1 -a:0,2");
  g_assert_null (state);

  g_assert_null (game_crowd_get_chart (h->crowd));
  game_crowd_remove (h->crowd, 0);
  assert_states (h, "---");
  g_free (game_state_to_dot (h->host));
}

static gboolean
remove_several (Herd *h, GameState *state)
{
  static const guint agents[] = { 0, 3, 1, 0, 4 };

  game_crowd_remove (h->crowd, game_crowd_add (h->crowd));
  for (guint i = 0; i < G_N_ELEMENTS (agents); i++)
    game_crowd_remove (h->crowd, agents[i]);
  send_to (h, "next", 2);
  game_crowd_remove (h->crowd, 2);

  return FALSE;
}

static void
test_removals_in_a_row_exit_together (void)
{
  g_autoptr (Herd) h = herd_new_started (5);

  send_to (h, "next", 3, 4);
  herd_on (h, "a.run", remove_several);
  herd_tick (h, 1);

  assert_steps (h, "-a:3,4 +b:3,4 a.run:0,1,2 -a:0,1 -b:3,4 -a:2 +b:2 -b:2");
  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, NULL), ==, 0);
}

static gboolean
leave_tree_and_remove (Herd *h, GameState *state)
{
  game_machine_remove (GAME_MACHINE (h->root), h->host);
  game_crowd_remove (h->crowd, 0);
  game_crowd_remove (h->crowd, 1);

  return FALSE;
}

static void
remove_third (GameState *state, gpointer crowd)
{
  game_crowd_remove (crowd, 2);
}

static void
test_removals_follow_a_crowd_out_of_its_tree (void)
{
  g_autoptr (Herd) h = herd_new_started (3);

  game_callback_state_set_enter_func (game_state_find (h->root, "other"), remove_third, h->crowd,
                                      NULL);
  herd_on (h, "a.run", leave_tree_and_remove);
  herd_tick (h, 1);

  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, NULL), ==, 0);
}

static void
test_disposing_of_an_unused_crowd_breaks_cycles_through_its_chart (void)
{
  GameMachine *chart = GAME_MACHINE (game_machine_new ());
  GameState *state = game_machine_add (chart, "a", game_callback_state_new ());
  GameState *crowd = game_crowd_new (chart);

  game_state_set_context (state, crowd);
  game_state_start (crowd);
  g_object_run_dispose (G_OBJECT (crowd));
  game_crowd_add (GAME_CROWD (crowd));
  game_state_tick (crowd, TICK);
  g_assert_cmpuint (game_crowd_get_n_agents (GAME_CROWD (crowd), state), ==, 1);

  game_state_stop (crowd);
  g_object_run_dispose (G_OBJECT (crowd));
  g_assert_finalize_object (crowd);
}

static void
test_a_chart_may_outlive_its_crowd (void)
{
  g_autoptr (GameState) chart = game_machine_new ();

  game_machine_add (GAME_MACHINE (chart), "a", game_callback_state_new ());
  g_assert_finalize_object (game_crowd_new (g_object_ref (GAME_MACHINE (chart))));

  g_assert_null (game_state_get_parent (chart));
  g_assert_nonnull (game_machine_add (GAME_MACHINE (chart), "b", game_callback_state_new ()));
}

static void
test_a_chart_may_have_lost_states (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_remove (h->chart, herd_state (h, "a"));
  herd_start (h, 2);
  herd_tick (h, 1);

  game_state_send (h->root, "next", NULL);
  assert_steps (h, "-b:0,1 +c:0,1");
}

static void
count_exit (GameState *state, gpointer n_exits)
{
  ++*(guint *) n_exits;
}

static void
test_an_exit_hook_in_the_chart_keeps_a_dropped_tree (void)
{
  for (guint has_hook = 0; has_hook < 2; has_hook++)
    {
      GameMachine *chart = GAME_MACHINE (game_machine_new ());
      guint n_exits = 0;
      GameState *root;

      game_machine_add (
          chart, "a",
          game_callback_state_new_with_funcs (NULL, NULL, has_hook ? count_exit : NULL, &n_exits));
      root = game_crowd_new (chart);
      g_object_add_weak_pointer (G_OBJECT (root), (gpointer *) &root);
      game_crowd_add (GAME_CROWD (root));
      game_state_start (root);

      g_object_unref (root);
      g_assert_cmpint (root != NULL, ==, has_hook);
      if (root)
        game_state_stop (root);
      g_assert_null (root);
      g_assert_cmpuint (n_exits, ==, has_hook);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("agents", test_agents_added_before_start_enter_with_the_crowd);
  add_test ("agents", test_newcomers_enter_together_at_the_next_tick_or_event);
  add_test ("agents", test_any_callback_may_add_agents);
  add_test ("agents", test_add_gives_the_lowest_free_number);
  add_test ("agents", test_a_number_is_free_only_once_the_outermost_call_ends);
  add_test ("agents", test_requests_for_a_removed_agent_never_reach_its_heir);
  add_test ("agents", test_those_who_take_one_transition_take_it_together);
  add_test ("agents", test_an_agent_that_is_named_twice_gets_the_event_twice);
  add_test ("agents", test_requests_copy_their_arrays_and_follow_the_last_run);
  add_test ("agents", test_agents_travel_as_bytes_at_any_alignment);
  add_test ("agents", test_hooks_can_read_the_event_and_the_context);
  add_test ("agents", test_an_event_for_an_agent_stops_at_the_chart);
  add_test ("agents", test_the_crowd_is_asked_only_if_no_agent_takes_an_event);
  add_test ("agents", test_events_wait_for_a_suspended_crowd_but_removals_do_not);
  add_test ("agents", test_what_waits_is_dropped_when_the_crowd_exits);
  add_test ("agents", test_the_hooks_of_a_subclass_surround_the_agents);
  add_test ("agents", test_can_send_asks_for_every_agent_and_changes_nothing);
  add_test ("agents", test_a_hook_keeps_its_agents_across_can_send);
  add_test ("agents", test_an_action_is_enabled_while_any_agent_would_take_its_event);
  add_test ("agents", test_destroy_takes_the_chart_apart);
  add_test ("agents", test_removals_in_a_row_exit_together);
  add_test ("agents", test_removals_follow_a_crowd_out_of_its_tree);
  add_test ("agents", test_disposing_of_an_unused_crowd_breaks_cycles_through_its_chart);
  add_test ("agents", test_a_chart_may_outlive_its_crowd);
  add_test ("agents", test_a_chart_may_have_lost_states);
  add_test ("agents", test_an_exit_hook_in_the_chart_keeps_a_dropped_tree);

  return g_test_run ();
}
