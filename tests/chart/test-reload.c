/* Changing a chart under the trees that run it. */

#include "stage.h"

#include <glib/gstdio.h>

static void
test_a_timeout_changes_on_the_running_clock (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("m { a { enter => e; exit => x; after 9s -> b; } b; }");

  game_state_tick (stage->root, 2);
  stage_reload (stage, "m { a { enter => e; exit => y; after 3s -> b => f; } b; }");
  assert_stage (stage, "");
  game_state_tick (stage->root, 1);
  assert_stage (stage, "-a y f +b");
}

static void
test_a_delay_changes_on_the_running_clock (void)
{
  g_autoptr (Stage) stage = stage_new_started ("Sequence s { Delay d { duration: 9s; } b; }");

  game_state_tick (stage->root, 2);
  stage_reload (stage, "Sequence s { Delay d { duration: 3s; } b; }");
  game_state_tick (stage->root, 1);
  assert_stage (stage, "-d +b");
}

static void
test_a_spent_timeout_never_fires_again (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { after 1s => pay; } }");

  game_state_tick (stage->root, 2);
  stage_reload (stage, "m { a { after 0.5s => new; after 1s => pay; } }");
  game_state_tick (stage->root, 0.1);
  stage_reload (stage, "m { n { c { former-path: a; after 0.5s => new; after 3s => pay; } } }");
  game_state_tick (stage->root, 5);
  assert_stage (stage, "pay new +n");
}

static void
test_a_lengthened_repeat_outlives_the_next_reload (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { every 1s => pay; } }");

  game_state_tick (stage->root, 1);
  stage_reload (stage, "m { a { every 5s => pay; } }");
  stage_reload (stage, "m { a { after 9s => new; every 5s => pay; } }");
  assert_stage (stage, "pay");

  game_state_tick (stage->root, 4);
  assert_stage (stage, "pay");
}

static void
test_a_state_that_is_gone_exits (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { exit => x; c; } b; }");

  stage_reload (stage, "m { b; }");
  assert_stage (stage, "-c -a x +b");
  g_assert_null (game_state_get_next_sibling (game_state_get_first_child (stage->root)));
}

static void
test_new_states_take_their_places (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("Group g { Sequence s { a { on e -> complete; } c; } }");

  stage_reload (stage, "Group g { z; Sequence s { a { on e -> complete; } b; c; } }");
  stage_send (stage, "e");
  assert_stage (stage, "+z -a +b");
  g_assert_cmpstr (game_state_get_name (game_state_get_first_child (stage->root)), ==, "z");
}

static void
test_a_former_path_keeps_a_state_running (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { x { work => w; done -> b; } } b; }");
  gpointer state = stage_find (stage, "a/x");

  game_state_tick (stage->root, 2);
  stage_reload (stage, "m { r { former-path: a; x { work => w; done -> b; } } b; }");
  assert_stage (stage, "");
  stage_reload (stage, "m { b; o { p; i { y { former-path: /r/x; work => w; done -> b; } } } }");
  assert_stage (stage, "-r +o +i");
  g_assert_true (stage_find (stage, "o/i/y") == state);
  g_assert_cmpfloat (game_state_get_elapsed (state), ==, 2);

  stage_reply (stage, -1);
  assert_stage (stage, "-y -i -o +b");
}

static void
test_a_moved_state_exits_where_another_runs (void)
{
  g_autoptr (Stage) stage = stage_new_started ("Group g { m { a; b; } n { c; } }");

  stage_reload (stage, "Group g { m { b; } n { c; a { former-path: m/a; } } }");
  assert_stage (stage, "-a +b");
}

static void
test_clean_up_that_moves_from_its_error_exits (void)
{
  g_autoptr (Stage) stage = stage_new_started (
      "m { z { on e -> w; } w { catch -> z;"
      "  Sequence s { a { work => w; } b { clean-up: always; work => w; } } } }");

  stage_send (stage, "e");
  stage_reply (stage, G_IO_ERROR_FAILED);
  g_assert_true (game_state_get_active (stage_find (stage, "w/s/b")));
  g_string_truncate (stage->trace, 0);

  stage_reload (stage, "m { z; Sequence s { former-path: w/s;"
                       "  a { work => w; } b { clean-up: always; work => w; } } }");
  assert_stage (stage, "-b -s -w +z");
}

static void
replace_part (GameState *state, GObject *owner)
{
  g_autoptr (GObject) part = g_object_new (TEST_TYPE_LOCK, NULL);

  g_object_set (owner, "part", part, NULL);
}

static void
test_an_exit_may_replace_an_object_that_is_followed (void)
{
  g_autoptr (Stage) stage = stage_new_unbuilt ("m { a { when part.jammed -> b; } b; }");

  replace_part (NULL, stage->owner);
  stage_build (stage);
  game_state_start (stage->root);
  g_signal_connect (stage_find (stage, "a"), "exited", G_CALLBACK (replace_part), stage->owner);

  stage_reload (stage, "m { c { when part.jammed -> b; } b; }");
  g_assert_cmpstr (game_state_get_name (game_state_get_first_child (stage->root)), ==, "c");
}

static void
test_a_change_of_sort_enters_anew_and_keeps_the_children (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { z { on e -> s/b; } s { a; b; } }");

  stage_send (stage, "e");
  stage_reload (stage, "m { z; Sequence s { a; b; } }");
  assert_stage (stage, "-z +s +b -s +s");
  stage_reload (stage, "m { z; Sequence s { a; b { c; } } }");
  assert_stage (stage, "-b +b +c");
}

static void
test_a_stack_stays_as_it_is (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { on e -> push b; resume => r; } b; }");

  stage_send (stage, "e");
  stage_reload (stage, "m { b; c { former-path: a; resume => r; } }");
  assert_stage (stage, "+b");
  stage_reload (stage, "m { c { resume => r; } }");
  assert_stage (stage, "-b r");
}

static void
test_properties_and_setters_follow_the_file (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("m { history: deep; clock-rate: 2; a { set battery: 1; set wait: 1; } }");

  game_state_set_clock_rate (stage->root, 3);
  stage_reload (stage, "m { clock-rate: 2; a { terminal: true; set battery: 2; } }");

  g_assert_cmpfloat (game_state_get_clock_rate (stage->root), ==, 3);
  assert_property (stage->root, "history", int, GAME_HISTORY_NONE);
  assert_property (stage_find (stage, "a"), "terminal", gboolean, TRUE);
  assert_property (stage->owner, "battery", int, 2);
  assert_property (stage->owner, "wait", double, 2);
  game_state_stop (stage->root);
  assert_property (stage->owner, "battery", int, 100);
}

static void
test_a_new_when_is_asked_and_an_old_one_counts_on (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { when battery for 3s -> b; } b; }");

  game_state_tick (stage->root, 2);
  stage_reload (stage, "m { a { when wait => f; when battery for 3s -> b; } b; }");
  assert_stage (stage, "f");
  game_state_tick (stage->root, 1);
  assert_stage (stage, "-a +b");
}

static void
test_what_the_program_has_added_stays (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { on e if no -> b; } b; }");
  GameMachine *root = GAME_MACHINE (stage->root);
  GError *error = NULL;

  game_machine_add (root, "own", game_callback_state_new ());
  game_machine_on_event (root, "a", "own", "e");

  g_assert_false (game_chart_reload (stage->chart, "m { a; own; }", &error));
  assert_faults (error, GAME_CHART_ERROR_MISMATCH,
                 "1:8: the program has given \"m\" a child named \"own\" too. Choose another name");

  stage_reload (stage, "m { a { on e if no_more -> c; } c; }");
  stage_send (stage, "e");
  assert_stage (stage, "no_more -a +own");
}

static void
test_what_the_program_has_removed_stays_away (void)
{
  g_autoptr (Stage) stage = stage_new_started ("Group g { a { on e => f; } b; }");

  game_group_remove (GAME_GROUP (stage->root), stage_find (stage, "a"));
  stage_reload (stage, "Group g { a { on e => f; } b; c; }");
  stage_reload (stage, "Group g { a { on e => g; } b; c; }");
  stage_send (stage, "e");
  assert_stage (stage, "-a +c");
}

static void
test_a_moved_state_keeps_its_time_under_a_tickless_engine (void)
{
  g_autoptr (Stage) stage = stage_new_started (
      "Engine e { tickless: true; manual: true; m { a { after 9s -> b; } b; } }");

  game_engine_advance (GAME_ENGINE (stage->root), 2);
  stage_reload (stage, "Engine e { tickless: true; manual: true;"
                       "  m { n { clock-rate: 2; a { former-path: a; after 4s -> b; } } b; } }");
  game_engine_advance (GAME_ENGINE (stage->root), 0.9);
  assert_stage (stage, "+n");
  game_engine_advance (GAME_ENGINE (stage->root), 0.1);
  assert_stage (stage, "-a -n +b");
}

static void
test_a_save_does_not_hold_on_to_a_reloaded_time (void)
{
  g_autoptr (Stage) old = stage_new_started ("m { a { after 9s -> b; } gone; b; }");
  g_autoptr (Stage) new = stage_new ("m { a { after 2s -> b; } gone; b; }");
  g_autoptr (GBytes) saved = NULL;

  stage_reload (old, "m { a { after 8s -> b; } b; }");
  saved = game_state_save (old->root);
  g_assert_true (game_state_restore (new->root, saved, NULL, NULL, NULL));

  game_state_tick (new->root, 2);
  assert_stage (new, "-a +b");
  g_assert_nonnull (stage_find (new, "gone"));
}

static void
test_a_wrong_file_changes_nothing (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { on e -> b; } b; }");
  g_autoptr (GameState) ownerless = game_chart_build (stage->chart, NULL, NULL);
  g_autoptr (GameState) later = NULL;
  GError *error = NULL;

  g_assert_false (game_chart_reload (stage->chart, "m { c { on e -> d; } }", &error));
  assert_faults (error, GAME_CHART_ERROR_SYNTAX, "1:17: no state named \"d\"");
  g_assert_false (game_chart_reload (stage->chart, "m { c { keep battery; } }", &error));
  assert_faults (error, GAME_CHART_ERROR_MISMATCH,
                 "1:14: no property named \"battery\". Build the chart for an owner that has it");
  g_assert_false (game_chart_reload (stage->chart, "Group m { c; }", &error));
  assert_faults (
      error, GAME_CHART_ERROR_MISMATCH,
      "1:7: the root has been made already, as a GameMachine. Start the program again to "
      "change that");

  stage_send (stage, "e");
  assert_stage (stage, "-a +b");
  later = game_chart_build (stage->chart, NULL, NULL);
  g_assert_cmpstr (game_state_get_name (game_state_get_first_child (later)), ==, "a");
}

static void
reload_from_callback (GameState *state, gpointer stage)
{
  stage_reload (stage, "m { c; }");
}

static void
test_a_reload_from_a_callback_waits_for_its_end (void)
{
  g_autoptr (Stage) stage = stage_new_unbuilt ("m { a { on e -> b => reload, f; } b; }");

  game_chart_bind_action (stage->chart, "reload", reload_from_callback, stage, NULL);
  stage_build (stage);
  game_state_start (stage->root);
  stage_send (stage, "e");

  assert_stage (stage, "+a -a f +b -b +c");
}

static void
test_a_saved_file_reloads_when_that_is_asked_for (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "m.flow", NULL);
  g_autoptr (GameChart) chart = NULL;
  g_autoptr (GameState) root = NULL;

  g_file_set_contents (g_file_peek_path (file), "m { a; }", -1, NULL);
  g_setenv ("GAMEFLOW_DEBUG", "reload", TRUE);
  chart = game_chart_new_from_file (file, NULL);
  g_setenv ("GAMEFLOW_DEBUG", "", TRUE);
  root = game_chart_build (chart, NULL, NULL);

  g_file_set_contents (g_file_peek_path (file), "m { b; }", -1, NULL);
  while (!g_str_equal (game_state_get_name (game_state_get_first_child (root)), "b"))
    g_main_context_iteration (NULL, TRUE);

  g_assert_true (g_file_delete (file, NULL, NULL));
  g_rmdir (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("reload", test_a_timeout_changes_on_the_running_clock);
  add_test ("reload", test_a_delay_changes_on_the_running_clock);
  add_test ("reload", test_a_spent_timeout_never_fires_again);
  add_test ("reload", test_a_lengthened_repeat_outlives_the_next_reload);
  add_test ("reload", test_a_state_that_is_gone_exits);
  add_test ("reload", test_new_states_take_their_places);
  add_test ("reload", test_a_former_path_keeps_a_state_running);
  add_test ("reload", test_a_moved_state_exits_where_another_runs);
  add_test ("reload", test_clean_up_that_moves_from_its_error_exits);
  add_test ("reload", test_an_exit_may_replace_an_object_that_is_followed);
  add_test ("reload", test_a_change_of_sort_enters_anew_and_keeps_the_children);
  add_test ("reload", test_a_stack_stays_as_it_is);
  add_test ("reload", test_properties_and_setters_follow_the_file);
  add_test ("reload", test_a_new_when_is_asked_and_an_old_one_counts_on);
  add_test ("reload", test_what_the_program_has_added_stays);
  add_test ("reload", test_what_the_program_has_removed_stays_away);
  add_test ("reload", test_a_moved_state_keeps_its_time_under_a_tickless_engine);
  add_test ("reload", test_a_save_does_not_hold_on_to_a_reloaded_time);
  add_test ("reload", test_a_wrong_file_changes_nothing);
  add_test ("reload", test_a_reload_from_a_callback_waits_for_its_end);
  add_test ("reload", test_a_saved_file_reloads_when_that_is_asked_for);

  return g_test_run ();
}
