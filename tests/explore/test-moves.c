#include "program.h"

static gboolean
is_not_in (GObject *program, gpointer path)
{
  return !program_is_in (program, path);
}

/* The shortest way into the state "z". */
static GameExplorer *
explore_to_z (const char *text)
{
  GameExplorer *explorer = program_explore (text);

  game_explorer_add_invariant (explorer, "not z", is_not_in, (gpointer) "z", NULL);
  return explorer;
}

static void
assert_way (GameExplorer *explorer, const char *moves)
{
  assert_finds (explorer, GAME_EXPLORER_ERROR_INVARIANT, moves);
}

static void
test_a_fault_has_its_moves_and_the_active_states (void)
{
  g_autoptr (GameExplorer) explorer =
      explore_to_z ("m { a { on e -> b; } b { after 0.25s -> push z; } Group z { p; q; } }");
  g_autoptr (GError) error = NULL;

  g_assert_false (game_explorer_search (explorer, &error));
  g_assert_cmpstr (error->message, ==,
                   "\"not z\" does not hold after 2 moves:\n"
                   "  send e\n"
                   "  wait 0.25 s\n"
                   "Active states: /b (suspended), /z/p, /z/q");
}

static void
test_it_counts_and_lists_what_was_never_taken (void)
{
  g_autoptr (GameExplorer) explorer =
      program_explore ("m { a { on e if x < 2 => inc_x; on f if x > 2 -> b; } b { on e -> a; } }");
  g_auto (GStrv) untaken = NULL;
  g_auto (GStrv) moves = NULL;

  assert_passes (explorer);
  untaken = game_explorer_list_untaken (explorer);
  moves = game_explorer_dup_moves (explorer);

  g_assert_cmpuint (game_explorer_get_n_configurations (explorer), ==, 3);
  g_assert_cmpstrv (untaken, ((const char *[]){ "/a: f [x > 2] -> /b", "/b: e -> /a", NULL }));
  g_assert_null (moves[0]);
}

static void
test_some_events_are_not_sent_by_default (void)
{
  static const char chart[] =
      "m { a { on key.*, cancel, own, quiet -> z; on e if x > 0 => send own; } z; }";
  g_autoptr (GameExplorer) plain = explore_to_z (chart);
  g_autoptr (GameExplorer) added = explore_to_z (chart);

  assert_way (plain, "send quiet");
  game_explorer_ignore_event (plain, "quiet");
  assert_passes (plain);

  game_explorer_add_event (added, "key.up", g_variant_new ("(us)", 7, "a b"));
  assert_way (added, "send key.up (uint32 7, 'a b')");
}

static void
test_no_more_than_two_of_an_event_wait (void)
{
  g_autoptr (GameExplorer) explorer = program_explore ("m { a { on e -> postpone; } }");

  assert_passes (explorer);
}

static void
test_work_fails_with_each_error (void)
{
  g_autoptr (GameExplorer) caught =
      explore_to_z ("m { a { work => job; catch busy -> z; catch -> b; done -> b; } b; z; }");
  g_autoptr (GameExplorer) added =
      explore_to_z ("m { a { work => job; catch failed -> b; catch -> z; done -> b; } b; z; }");

  assert_way (caught, "fail /a with busy");

  assert_passes (added);
  game_explorer_add_error_literal (added, G_FILE_ERROR, G_FILE_ERROR_NOSPC, "a disk with no room");
  assert_way (added, "fail /a with a disk with no room");
}

static void
test_a_suspended_state_keeps_each_reply (void)
{
  g_autoptr (GameExplorer) explorer =
      program_explore ("m { a { work => job; on e -> push b; done -> c; catch -> d; }"
                       "    b { on f -> pop; } c; d; }");

  assert_passes (explorer);
}

static void
test_detached_work_does_not_pile_up (void)
{
  g_autoptr (GameExplorer) explorer = program_explore (
      "m { a { work => job; detached: true; on e -> b; done -> b; catch -> b; } b { on e -> a; } }");

  assert_passes (explorer);
}

static void
test_a_flow_may_end_with_what_is_meant (void)
{
  g_autoptr (GameExplorer) explorer =
      program_explore ("Sequence s { Retry r { a { work => job; after 2s -> fail; } }"
                       "             b { work => job; clean-up: always; on stop -> cancel; } }");

  assert_passes (explorer);
}

static void
test_only_a_root_that_can_complete_is_cancelled (void)
{
  g_autoptr (GameExplorer) flow =
      explore_to_z ("Sequence s { Delay a { duration: 1s; } z { clean-up: on-failure; } }");
  g_autoptr (GameExplorer) service = explore_to_z ("m { a { on cancel -> z; } z; }");

  assert_way (flow, "cancel");
  assert_passes (service);
}

static gboolean
set_x (GObject *program, gpointer unused)
{
  if (TEST_PROGRAM (program)->x > 0)
    return FALSE;

  g_object_set (program, "x", 1, NULL);
  return TRUE;
}

static void
test_conditions_are_asked_after_each_move (void)
{
  g_autoptr (GameExplorer) plain = explore_to_z ("m { a { poll x > 0 -> z; } z; }");
  g_autoptr (GameExplorer) engine = explore_to_z (
      "Engine m { a { poll x > 0 -> b; } Delay b { duration: 3s; clock-rate: 2; } z; }");

  game_explorer_add_move (plain, "set x", set_x, NULL, NULL);
  game_explorer_add_move (engine, "set x", set_x, NULL, NULL);

  assert_way (plain, "set x");
  assert_way (engine, "set x, wait 1.5 s");
}

static gboolean
let_mock_reply (GObject *program, gpointer unused)
{
  g_autoptr (GTask) task = g_steal_pointer (&TEST_PROGRAM (program)->task);

  if (task)
    g_task_return_boolean (task, TRUE);
  return task != NULL;
}

static void
test_real_work_runs_against_mocks (void)
{
  g_autoptr (GameExplorer) explorer =
      explore_to_z ("m { a { on e -> b; } b { work => job; done -> z; } z; }");

  game_explorer_set_run_work (explorer, TRUE);
  game_explorer_add_move (explorer, "reply ok", let_mock_reply, NULL, NULL);

  assert_way (explorer, "send e, reply ok");
  g_assert_cmpuint (n_jobs, >, 0);
  n_jobs = 0;
}

static GObject *
build_started (gpointer chart)
{
  Program *program = program_new (chart);

  game_state_start (program->root);
  return G_OBJECT (program);
}

static void
count_start (GameExplorer *explorer, Program *program, GameState *state)
{
  program->x++;
}

static void
test_an_owner_may_start_its_own_tree (void)
{
  g_autoptr (GameExplorer) explorer = game_explorer_new (
      build_started,
      program_load ("m { a { work => job; done if x == 1 -> z; catch -> b; } b; z; }"),
      g_object_unref);

  g_signal_connect (explorer, "work-started", G_CALLBACK (count_start), NULL);
  game_explorer_add_invariant (explorer, "not z", is_not_in, (gpointer) "z", NULL);

  assert_way (explorer, "reply /a");
  g_assert_cmpuint (n_jobs, ==, 0);
}

static char *
dup_failure (GameExplorer *explorer, GameExplorerError code)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (game_explorer_search (explorer, &error));
  g_assert_error (error, GAME_EXPLORER_ERROR, (int) code);

  return g_strdup (error->message);
}

static void
test_data_that_is_not_kept_is_no_pass (void)
{
  g_autoptr (GameExplorer) explorer =
      explore_to_z ("m { a { on e => inc_hidden; on f if is_hidden -> b; } b { on f -> z; } z; }");
  g_autofree char *message = dup_failure (explorer, GAME_EXPLORER_ERROR_NOT_KEPT);

  g_assert_true (g_str_has_prefix (
      message, "some data is not kept. \"send f\" gives one result after 2 moves:\n"
               "  send e\n"
               "  send f\n"
               "Active states: /b\n"
               "but another, from what looks like the same configuration, after 1 move:\n"
               "  send f\n"
               "Active states: /a\n"));
}

static GObject *
build_differently (gpointer chart)
{
  static int n_built;
  Program *program = program_new (chart);

  program->x = n_built++;
  return G_OBJECT (program);
}

static GObject *
build_two (gpointer chart)
{
  g_autoptr (GObject) first = build_started (chart);

  return build_started (chart);
}

static GObject *
build_nothing (gpointer unused)
{
  return NULL;
}

static void
test_a_program_that_cannot_be_seen_whole_is_no_pass (void)
{
  g_autoptr (GameChart) chart = program_load ("m { a { on e => inc_x; } }");
  g_autoptr (GameExplorer) endless = program_explore ("m { a { on e => inc_x; } }");
  g_autoptr (GameExplorer) changing = game_explorer_new (build_differently, chart, NULL);
  g_autoptr (GameExplorer) two = game_explorer_new (build_two, chart, NULL);
  g_autoptr (GameExplorer) none = game_explorer_new (build_nothing, NULL, NULL);

  game_explorer_set_max_configurations (endless, 10);
  g_free (dup_failure (endless, GAME_EXPLORER_ERROR_TOO_MANY));
  g_assert_cmpuint (game_explorer_get_n_configurations (endless), ==, 10);

  g_free (dup_failure (changing, GAME_EXPLORER_ERROR_NOT_KEPT));
  g_free (dup_failure (two, GAME_EXPLORER_ERROR_NOT_KEPT));
  g_free (dup_failure (none, GAME_EXPLORER_ERROR_MISTAKE));
}

static void
test_a_replay_makes_any_wait_and_no_impossible_move (void)
{
  g_autoptr (GameExplorer) explorer =
      explore_to_z ("m { a { after 1s -> b; } b { after 2s -> z; } z; }");
  g_autoptr (GError) error = NULL;

  g_assert_true (game_explorer_replay (explorer, (const char *[]){ "wait 2.9 s", NULL }, NULL));
  g_assert_false (game_explorer_replay (explorer, (const char *[]){ "wait 3 s", NULL }, NULL));

  g_assert_false (game_explorer_replay (explorer, (const char *[]){ "reply /a", NULL }, &error));
  g_assert_error (error, GAME_EXPLORER_ERROR, GAME_EXPLORER_ERROR_IMPOSSIBLE);
  g_clear_error (&error);

  g_assert_false (game_explorer_replay (explorer, (const char *[]){ "wait soon", NULL }, &error));
  g_assert_error (error, GAME_EXPLORER_ERROR, GAME_EXPLORER_ERROR_IMPOSSIBLE);
}

static char *
dup_wandered (GameExplorer *explorer, guint32 seed)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) moves = NULL;

  g_assert_false (game_explorer_wander (explorer, seed, 5000, &error));
  g_assert_error (error, GAME_EXPLORER_ERROR, GAME_EXPLORER_ERROR_INVARIANT);

  moves = game_explorer_dup_moves (explorer);
  g_assert_false (game_explorer_replay (explorer, (const char *const *) moves, NULL));

  return g_strjoinv (", ", moves);
}

static void
test_a_wander_shrinks_what_it_finds (void)
{
  g_autoptr (GameExplorer) explorer =
      explore_to_z ("m { on noise => inc_y; on more => inc_z;"
                    "    a { on up => inc_x; on down => dec_x; on go if x == 3 -> z; } z; }");

  for (guint32 seed = 0; seed < 3; seed++)
    {
      g_autofree char *moves = dup_wandered (explorer, seed);

      g_assert_cmpstr (moves, ==, "send up, send up, send up, send go");
    }
}

static void
test_a_wander_ticks_a_game (void)
{
  g_autoptr (GameExplorer) explorer =
      explore_to_z ("m { a { poll x > 0 -> b; after 0.4s -> z; } b; z; }");
  g_autofree char *first = dup_wandered (explorer, 1);
  g_autofree char *second = dup_wandered (explorer, 1);

  g_assert_true (g_str_has_prefix (first, "tick "));
  g_assert_cmpstr (first, ==, second);
}

static void
test_only_a_replay_is_traced (void)
{
  if (g_test_subprocess ())
    {
      g_autoptr (GameExplorer) explorer = explore_to_z ("m { a { on e -> z; } z; }");

      g_setenv ("GAMEFLOW_DEBUG", "trace", TRUE);
      g_assert_false (game_explorer_search (explorer, NULL));
      g_printerr ("searched\n");
      g_assert_false (game_explorer_replay (explorer, (const char *[]){ "send e", NULL }, NULL));
      return;
    }

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stderr ("searched\n0 enter /\n*0 enter /z\n*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("moves", test_a_fault_has_its_moves_and_the_active_states);
  add_test ("moves", test_it_counts_and_lists_what_was_never_taken);
  add_test ("moves", test_some_events_are_not_sent_by_default);
  add_test ("moves", test_no_more_than_two_of_an_event_wait);
  add_test ("moves", test_work_fails_with_each_error);
  add_test ("moves", test_a_suspended_state_keeps_each_reply);
  add_test ("moves", test_detached_work_does_not_pile_up);
  add_test ("moves", test_a_flow_may_end_with_what_is_meant);
  add_test ("moves", test_only_a_root_that_can_complete_is_cancelled);
  add_test ("moves", test_conditions_are_asked_after_each_move);
  add_test ("moves", test_real_work_runs_against_mocks);
  add_test ("moves", test_an_owner_may_start_its_own_tree);
  add_test ("moves", test_data_that_is_not_kept_is_no_pass);
  add_test ("moves", test_a_program_that_cannot_be_seen_whole_is_no_pass);
  add_test ("moves", test_a_replay_makes_any_wait_and_no_impossible_move);
  add_test ("moves", test_a_wander_shrinks_what_it_finds);
  add_test ("moves", test_a_wander_ticks_a_game);
  add_test ("moves", test_only_a_replay_is_traced);

  return g_test_run ();
}
