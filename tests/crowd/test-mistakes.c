#include "herd.h"

static void
test_a_number_that_was_never_given (void)
{
  g_autoptr (Herd) h = herd_new_started (2);

  expect_critical ("/crowd: send: there is no agent 2: add has given 2 numbers so far*");
  g_assert_false (game_crowd_send (h->crowd, 2, "next", NULL));
  expect_critical ("/crowd: send: there is no agent 4294967295:*");
  send_to (h, "next", 0, G_MAXUINT, 7, 1);
  expect_critical ("/crowd: remove: there is no agent 2:*");
  game_crowd_remove (h->crowd, 2);
  expect_critical ("/crowd: get_agent_state: there is no agent 2:*");
  g_assert_null (game_crowd_get_agent_state (h->crowd, 2));
  expect_critical ("/crowd: get_agent_elapsed: there is no agent 2:*");
  g_assert_cmpfloat (game_crowd_get_agent_elapsed (h->crowd, 2), ==, 0);
  assert_steps (h, "");

  send_to (h, "next", 1);
  assert_steps (h, "-a:1 +b:1");
}

static void
test_bad_arguments (void)
{
  g_autoptr (Herd) h = herd_new ();
  g_autoptr (GBytes) ragged = g_bytes_new ("\0\0\0\0\0", 5);

  herd_gather (h, NULL, 1);
  expect_critical ("/crowd: send: the tree was never started*");
  game_crowd_send (h->crowd, 0, "next", NULL);
  expect_critical ("/crowd: send: the tree was never started*");
  send_to (h, "next", 0);

  game_state_start (h->root);
  expect_critical ("*cannot be an event's name*");
  game_crowd_send (h->crowd, 0, "a*", g_variant_new_int32 (1));
  expect_critical ("*cannot be an event's name*");
  send_to (h, "", 0);
  expect_critical ("/crowd: send_bytes: 5 bytes are no list of agents*");
  game_crowd_send_bytes (h->crowd, ragged, "next", NULL);
  expect_critical ("/crowd: send: 100000000 agents or more are named*");
  game_crowd_send_many (h->crowd, (guint[]){ 0 }, G_MAXSIZE, "next", NULL);
  expect_critical ("/crowd: get_n_agents: \"other\" is not in this crowd's chart*");
  game_crowd_get_n_agents (h->crowd, game_state_find (h->root, "other"));
  assert_steps (h, "+a:0");
}

static gboolean
ask_another_state (Herd *h, GameState *state)
{
  gsize n_agents = 1;

  g_assert_null (game_state_get_agents (herd_state (h, "c"), &n_agents));
  g_assert_cmpuint (n_agents, ==, 0);

  return FALSE;
}

static void
test_agents_are_known_only_in_a_states_callbacks (void)
{
  g_autoptr (Herd) h = herd_new_started (1);
  g_autoptr (GBytes) bytes = NULL;

  expect_critical ("/crowd/chart/c: get_agents: no callback of this state is under way*");
  ask_another_state (h, NULL);
  expect_critical ("/crowd/chart/c: get_agents: no callback of this state is under way*");
  herd_on (h, "a.run", ask_another_state);
  herd_tick (h, 1);
  expect_critical ("/crowd: dup_agents_bytes: this state is in no crowd's chart*");
  bytes = game_state_dup_agents_bytes (h->host);
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 0);
  assert_steps (h, "a.run:0");
}

static GVariant *
save_nothing (GameState *state, gpointer user_data)
{
  return NULL;
}

/* Returns what the critical says of it. */
static const char *
spoil (Herd *h, guint how)
{
  GameMachine *chart = h->chart;

  switch (how)
    {
    case 0:
      game_machine_add (chart, "d", probe_new (GAME_TYPE_MACHINE, NULL, NULL));
      return "\"d\" has next_state";
    case 1:
      game_machine_add (game_machine_add (chart, "d", game_machine_new ()), "e", game_group_new ());
      return "\"e\" is a group or a crowd";
    case 2:
      game_machine_add (chart, "d", game_retry_new (2, 1));
      return "\"d\" does work or retries it";
    case 3:
      game_transition_set_kind (game_machine_on_event (chart, "a", NULL, "x"),
                                GAME_TRANSITION_KIND_POSTPONE);
      return "\"a\" postpones an event";
    case 4:
      game_transition_set_kind (game_machine_on_timeout (chart, NULL, NULL, 1),
                                GAME_TRANSITION_KIND_FAIL);
      return "has a transition that fails, cancels or takes an error";
    case 5:
      game_machine_on_error (chart, "b", "c");
      return "\"b\" has a transition that fails";
    case 6:
      game_transition_set_duration (game_machine_when (chart, "b", "c"), 1);
      return "\"b\" has a \"when\" that must hold for a time";
    case 7:
      game_state_keep_property (herd_state (h, "b"), chart, "terminal");
      return "\"b\" has save_data or a kept property";
    case 8:
      game_machine_set_initial (chart, "z");
      return "has no state of the name that \"initial\" gives";
    case 9:
      game_state_set_clock_rate (herd_state (h, "c"), 2);
      return "\"c\" is disabled, or has a clock rate";
    case 10:
      game_state_add_setters (herd_state (h, "c"), chart, "enabled", FALSE, NULL);
      return "\"c\" has a setter";
    case 11:
      game_state_set_clean_up (herd_state (h, "c"), GAME_CLEAN_UP_ALWAYS);
      return "\"c\" is a clean-up step";
    case 12:
      game_state_destroy (GAME_STATE (chart));
      return "has been destroyed";
    case 13:
      g_object_unref (chart);
      h->chart = GAME_MACHINE (game_machine_new ());
      return "has no states";
    case 14:
      g_signal_connect (herd_state (h, "b"), "exited", G_CALLBACK (save_nothing), NULL);
      return "\"b\" has a handler";
    case 15:
      game_callback_state_set_save_data_func (
          game_machine_add (chart, "d", game_callback_state_new ()), save_nothing, NULL, NULL);
      return "\"d\" has save_data";
    default:
      g_object_unref (chart);
      h->chart = GAME_MACHINE (game_run_new ());
      return "is an engine or a run";
    }
}

static void
test_a_chart_that_a_crowd_cannot_run (void)
{
  for (guint how = 0; how <= 16; how++)
    {
      g_autoptr (Herd) h = herd_new ();
      g_autofree char *pattern =
          g_strdup_printf ("*: GameCrowd: a crowd cannot run this chart: *%s*", spoil (h, how));

      g_object_add_weak_pointer (G_OBJECT (h->chart), (gpointer *) &h->chart);
      expect_critical (pattern);
      g_assert_null (game_crowd_new (h->chart));
      g_assert_null (h->chart);
      assert_steps (h, "");
    }
}

static void
add_in_init (GTypeInstance *instance, gpointer klass)
{
  game_crowd_add (GAME_CROWD (instance));
  g_assert_cmpuint (game_crowd_get_n_agents (GAME_CROWD (instance), NULL), ==, 0);
}

static void
test_adding_before_there_is_a_chart (void)
{
  GType type = g_type_register_static_simple (GAME_TYPE_CROWD, "Hasty", sizeof (GameCrowdClass),
                                              NULL, sizeof (GameCrowd), add_in_init, 0);
  g_autoptr (GameState) chart = game_machine_new ();

  game_machine_add (GAME_MACHINE (chart), "a", game_callback_state_new ());
  expect_critical ("/: add: the crowd has no chart*");
  g_assert_finalize_object (g_object_new (type, "chart", chart, NULL));
  g_test_assert_expected_messages ();
}

static void
test_a_chart_that_is_missing_or_in_use (void)
{
  g_autoptr (Herd) h = herd_new_started (1);
  g_autoptr (GameState) empty = NULL;

  expect_critical ("GameCrowd: there is no chart to run*");
  empty = g_object_new (GAME_TYPE_CROWD, NULL);
  expect_critical ("/: add: the crowd has no chart*");
  game_crowd_add (GAME_CROWD (empty));
  game_state_start (empty);
  game_state_tick (empty, TICK);
  g_assert_false (game_state_send (empty, "next", NULL));
  g_bytes_unref (game_state_save (empty));
  game_state_stop (empty);

  expect_critical ("/crowd/chart: GameCrowd: *already has a parent or a crowd*");
  g_assert_null (game_crowd_new (h->chart));
  expect_critical ("/: GameCrowd: *is started*");
  g_assert_null (game_crowd_new (g_object_ref (GAME_MACHINE (h->root))));

  send_to (h, "next", 0);
  assert_steps (h, "-a:0 +b:0");
}

#define assert_refused(call)                                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    expect_critical ("/crowd/chart*: all the agents of a crowd share this chart*");                \
    call;                                                                                          \
    g_test_assert_expected_messages ();                                                            \
  }                                                                                                \
  G_STMT_END

static void
try_edits (Herd *h, GameState *state)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);
  g_autoptr (GameTransition) next = g_list_model_get_item (transitions, 0);

  assert_refused (game_machine_add (h->chart, "d", game_callback_state_new ()));
  assert_refused (game_machine_remove (h->chart, state));
  assert_refused (game_machine_on_event (h->chart, NULL, NULL, "x"));
  assert_refused (game_machine_on_event (GAME_MACHINE (h->root), "other", "crowd/chart/a", "x"));
  assert_refused (game_machine_remove_transition (h->chart, next));
  assert_refused (game_machine_set_initial (h->chart, "b"));
  assert_refused (game_machine_set_history (h->chart, GAME_HISTORY_DEEP));
  assert_refused (game_transition_set_kind (next, GAME_TRANSITION_KIND_POP));
  assert_refused (herd_set_guard (h, next));
  assert_refused (game_transition_set_action (next, NULL, g_strdup ("freed"), g_free));
  assert_refused (game_state_set_terminal (state, TRUE));
  assert_refused (game_state_set_enabled (state, FALSE));
  assert_refused (game_state_set_clock_rate (state, 2));
  assert_refused (game_state_add_setters (state, h->host, "enabled", FALSE, NULL));
  assert_refused (g_assert_null (game_state_create_action (state, "next", NULL)));
  assert_refused (game_state_destroy (state));
  assert_refused (game_state_destroy (GAME_STATE (h->chart)));
}

static gboolean
try_edits_and_timers (Herd *h, GameState *state)
{
  try_edits (h, state);

  assert_refused (game_state_go_to (h->host, "chart/b"));
  assert_refused (game_state_start (GAME_STATE (h->chart)));
  assert_refused (game_state_send_later (state, 1, "next", NULL));
  assert_refused (game_state_send_every (state, 1, "next", NULL));
  assert_refused (game_state_send_buffered (state, 1, "next", NULL));
  assert_refused (game_state_send_on_signal (state, h->root, "notify", "next"));

  return FALSE;
}

static void
test_a_crowds_chart_takes_no_edit_or_timer (void)
{
  g_autoptr (Herd) h = herd_new ();
  g_autoptr (GBytes) saved = NULL;

  herd_gather (h, NULL, 1);
  try_edits_and_timers (h, herd_state (h, "a"));

  game_state_start (h->root);
  try_edits_and_timers (h, herd_state (h, "a"));
  saved = game_state_save (h->root);
  assert_refused (game_state_restore (GAME_STATE (h->chart), saved, NULL, NULL, NULL));

  herd_on (h, "a.run", try_edits_and_timers);
  herd_tick (h, 1);
  send_to (h, "next", 0);
  assert_steps (h, "+a:0 a.run:0 -a:0 +b:0");
}

static void
test_a_request_outside_a_callback_is_for_nobody (void)
{
  g_autoptr (Herd) h = herd_new_started (1);

  expect_critical ("/crowd/chart/a: complete: no callback of the crowd's chart is under way*");
  game_state_complete (herd_state (h, "a"));
  expect_critical ("/crowd/chart: send: no callback of the crowd's chart is under way*");
  game_state_send (GAME_STATE (h->chart), "next", NULL);
  assert_steps (h, "");
}

static void
test_bad_timers (void)
{
  g_autoptr (Herd) h = herd_new_started (3);

  expect_critical ("/crowd: send_later: there are 2 delays for 3 agents*");
  game_crowd_send_later (h->crowd, (guint[]){ 0, 1, 2 }, 3, (double[]){ 0, 0 }, 2, "next");
  expect_critical ("/crowd: send_later: *-1*");
  game_crowd_send_later (h->crowd, (guint[]){ 0, 1 }, 2, (double[]){ 0, -1 }, 2, "next");
  expect_critical ("/crowd: send_later: there is no agent 3*");
  game_crowd_send_later (h->crowd, (guint[]){ 0, 3 }, 2, (double[]){ 0 }, 1, "next");
  expect_critical ("/crowd: send_later: agent 0 has 1000 timers already*");
  game_crowd_send_later (h->crowd, (guint[1002]){ 0 }, 1002, (double[]){ 5 }, 1, "next");

  herd_tick (h, 1);
  assert_steps (h, "");
}

static void
test_a_paused_crowd_keeps_only_so_much (void)
{
  g_autoptr (Herd) h = herd_new_started (1);
  g_autofree guint *agents = g_new0 (guint, 3000001);

  game_state_push (h->root, "other");
  expect_critical ("/crowd: send: 3000000 events are waiting*");
  game_crowd_send_many (h->crowd, agents, 3000001, "next", NULL);
  send_to (h, "next", 0);
  assert_steps (h, "a.suspend:0");
}

/* With 16 machines that each remember one of two states, there are 65,536 histories. */
static void
test_too_many_configurations (void)
{
  g_autoptr (GameState) crowd = NULL;
  GameMachine *chart;

  if (!g_test_slow ())
    {
      g_test_skip ("it takes several seconds; use -m slow");
      return;
    }

  chart = GAME_MACHINE (game_machine_new ());
  for (char name[] = "a"; name[0] < 'a' + 16; name[0]++)
    {
      GameMachine *inner = game_machine_add (chart, name, game_machine_new ());

      game_machine_add (inner, "off", game_callback_state_new ());
      game_machine_add (inner, "on", game_callback_state_new ());
      game_machine_on_event (inner, "off", "on", "flip");
      game_machine_on_event (inner, "on", "off", "flip");
      game_machine_on_event (chart, NULL, name, name);
    }

  game_machine_set_history (chart, GAME_HISTORY_DEEP);
  crowd = game_crowd_new (chart);
  game_crowd_add (GAME_CROWD (crowd));
  game_state_start (crowd);

  expect_critical ("/: GameCrowd: the agents have reached more than 60,000*");
  for (guint step = 1; step < 1 << 16; step++)
    {
      game_crowd_send (GAME_CROWD (crowd), 0,
                       (char[]){ (char) ('a' + g_bit_nth_lsf (step, -1)), 0 }, NULL);
      game_crowd_send (GAME_CROWD (crowd), 0, "flip", NULL);
    }
  g_test_assert_expected_messages ();

  game_state_stop (crowd);
  game_state_start (crowd);
  g_assert_cmpstr (game_state_get_name (game_crowd_get_agent_state (GAME_CROWD (crowd), 0)), ==,
                   "off");
  game_state_stop (crowd);
}

static gboolean
move_on (Herd *h, GameState *state)
{
  gsize n_agents;
  const guint *agents = game_state_get_agents (state, &n_agents);

  game_crowd_send_many (h->crowd, agents, n_agents, "next", NULL);

  return FALSE;
}

static void
test_a_runaway_is_reported_once_and_leaves_the_crowd_sound (void)
{
  g_autoptr (Herd) h = herd_new_started (3);

  herd_on (h, "+a", move_on);
  herd_on (h, "+b", move_on);
  herd_on (h, "+c", move_on);
  game_machine_on_error (GAME_MACHINE (h->root), NULL, NULL);
  h->is_quiet = TRUE;
  expect_critical ("/: runaway: 1000000 requests in a row*/crowd*\"next\"*");
  send_to (h, "next", 0, 2);
  h->is_quiet = FALSE;

  herd_on (h, "+b", NULL);
  send_to (h, "next", 1);
  assert_steps (h, "-a:1 +b:1");
}

static gboolean
flood (Herd *h, GameState *state)
{
  for (guint i = 0; i < 3; i++)
    game_crowd_send_many (h->crowd, (guint[]){ 0 }, 100000000, "next", NULL);

  return FALSE;
}

static void
test_a_flood_of_requests_is_reported_once (void)
{
  g_autoptr (Herd) h = herd_new_started (1);

  herd_on (h, "a.run", flood);
  expect_critical ("/crowd: send: 100000000 agents or more*");
  herd_tick (h, 1);

  send_to (h, "next", 0);
  assert_steps (h, "a.run:0 -a:0 +b:0");
}

static void
keep_outcome (GObject *state, GAsyncResult *result, gpointer error)
{
  g_assert_false (game_state_supervise_finish (GAME_STATE (state), result, error));
}

static void
test_supervising_a_state_of_the_chart_gives_an_error (void)
{
  g_autoptr (Herd) h = herd_new_started (1);
  g_autoptr (GError) error = NULL;

  assert_refused (game_state_supervise_async (herd_state (h, "a"), NULL, keep_outcome, &error));
  g_assert_no_error (error);

  while (g_main_context_iteration (NULL, FALSE))
    ;
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("mistakes", test_a_number_that_was_never_given);
  add_test ("mistakes", test_bad_arguments);
  add_test ("mistakes", test_agents_are_known_only_in_a_states_callbacks);
  add_test ("mistakes", test_a_chart_that_a_crowd_cannot_run);
  add_test ("mistakes", test_adding_before_there_is_a_chart);
  add_test ("mistakes", test_a_chart_that_is_missing_or_in_use);
  add_test ("mistakes", test_a_crowds_chart_takes_no_edit_or_timer);
  add_test ("mistakes", test_a_request_outside_a_callback_is_for_nobody);
  add_test ("mistakes", test_bad_timers);
  add_test ("mistakes", test_a_paused_crowd_keeps_only_so_much);
  add_test ("mistakes", test_too_many_configurations);
  add_test ("mistakes", test_a_runaway_is_reported_once_and_leaves_the_crowd_sound);
  add_test ("mistakes", test_a_flood_of_requests_is_reported_once);
  add_test ("mistakes", test_supervising_a_state_of_the_chart_gives_an_error);

  return g_test_run ();
}
