/* What a tree that is built from a chart does. */

#include "stage.h"

static void
test_the_manuals_lock_opens_and_cleans_up (void)
{
  g_autoptr (Stage) stage = stage_new_started (
      "Machine lock {"
      "  keep battery;"
      "  when battery < 5 for 10s -> flat;"
      "  shut {"
      "    set label: \"Locked\";"
      "    on code if yes and not jammed -> opening;"
      "    on code => buzz;"
      "  }"
      "  Sequence opening {"
      "    Retry motor { attempts: 2; delay: 50ms; turn { work => turn_bolt; after 2s -> fail; } }"
      "    brake { clean-up: always; work => stop_motor; }"
      "    on code -> postpone;"
      "    done -> open;"
      "    catch timed-out -> shut => call_service;"
      "    catch -> shut;"
      "  }"
      "  open { every 5s => beep; on close, key.* -> shut; }"
      "  flat { terminal: true; }"
      "}");

  assert_text (stage->owner, "label", "Locked");
  stage_set (stage, "jammed", TRUE, NULL);
  stage_send (stage, "code");
  assert_stage (stage, "yes buzz");

  stage_set (stage, "jammed", FALSE, NULL);
  stage_send (stage, "code");
  stage_reply (stage, G_IO_ERROR_BUSY);
  game_state_tick (stage->root, 0.05);
  stage_reply (stage, G_IO_ERROR_TIMED_OUT);
  stage_reply (stage, -1);
  assert_stage (stage,
                "yes -shut +opening +motor +turn turn_bolt -turn +turn turn_bolt -turn -motor "
                "+brake stop_motor -brake -opening call_service +shut");

  stage_send (stage, "code");
  stage_reply (stage, -1);
  stage_reply (stage, -1);
  g_string_truncate (stage->trace, 0);
  game_state_tick (stage->root, 5);
  game_state_tick (stage->root, 5);
  stage_send (stage, "key.enter");
  assert_stage (stage, "beep beep -open +shut");

  stage_set (stage, "battery", 4, NULL);
  game_state_tick (stage->root, 9);
  assert_stage (stage, "");
  game_state_tick (stage->root, 1);
  assert_stage (stage, "-shut +flat");
}

static void
test_each_sort_has_its_class (void)
{
  g_autoptr (Stage) stage =
      stage_new ("Engine e { interval: 50ms; m { history: deep; initial: b/c; a; b { c; } }"
                 "  Sequence s { loop: true; Delay d { duration: 1.5min; } } Group g;"
                 "  Retry r { w { work => f; } } }");

  g_assert_true (GAME_IS_ENGINE (stage->root));
  g_assert_cmpstr (game_state_get_name (stage->root), ==, "e");
  g_assert_true (G_OBJECT_TYPE (stage_find (stage, "m")) == GAME_TYPE_MACHINE);
  g_assert_true (GAME_IS_CALLBACK_STATE (stage_find (stage, "m/a")));
  g_assert_true (GAME_IS_GROUP (stage_find (stage, "g")));
  g_assert_true (GAME_IS_RETRY (stage_find (stage, "r")));
  g_assert_true (GAME_IS_ASYNC_STATE (stage_find (stage, "r/w")));
  g_assert_true (game_sequence_get_loop (stage_find (stage, "s")));
  assert_property (stage->root, "interval", double, 0.05);
  assert_property (stage_find (stage, "s/d"), "duration", double, 90);
  assert_property (stage_find (stage, "m"), "history", int, GAME_HISTORY_DEEP);
  assert_text (stage_find (stage, "m"), "initial", "b/c");
}

static void
test_any_state_has_hooks (void)
{
  g_autoptr (Stage) stage = stage_new (
      "m { enter => e0; exit => x0;"
      "  Group g { enter => e1, e2; enter => e3; exit => x1; suspend => s1; resume => r1;"
      "    run => t1, t2; draw => d1;"
      "    a { enter => e4; exit => x4; suspend => s4; resume => r4; run => t4; draw => d4, d5; }"
      "    on cover -> push b; }"
      "  b { on back -> pop; } }");

  game_state_start (stage->root);
  assert_stage (stage, "e0 +g e1 e2 e3 +a e4");
  game_state_tick (stage->root, 1);
  game_state_draw (stage->root, NULL);
  assert_stage (stage, "t1 t2 t4 d1 d4 d5");
  stage_send (stage, "cover");
  stage_send (stage, "back");
  assert_stage (stage, "s4 s1 +b -b r1 r4");
  game_state_stop (stage->root);
  assert_stage (stage, "-a x4 -g x1 x0");
}

static void
test_a_raise_skips_the_functions_after_it (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("m { a { on e => f, raise, g; catch -> b; }"
                         "    b { on e if raise or yes => h; catch -> a; } }");

  stage_send (stage, "e");
  assert_stage (stage, "f raise -a +b");
  stage_send (stage, "e");
  assert_stage (stage, "raise -b +a");
}

static void
test_a_transition_into_its_machine_is_from_any_child (void)
{
  g_autoptr (Stage) stage = stage_new_started (
      "top { m { a; b { terminal: true; } on a -> a; on b -> b; on out -> c; } c; }");

  stage_send (stage, "a");
  stage_send (stage, "b");
  stage_send (stage, "a");
  assert_stage (stage, "-a +b");
  stage_send (stage, "out");
  assert_stage (stage, "-b -m +c");
}

static void
test_the_root_is_a_source_and_a_target (void)
{
  g_autoptr (Stage) group = stage_new_started (
      "Group g { enter => again; on e => f; a { on reset -> /; on cross -> m/y; } m { x; y; } }");
  g_autoptr (Stage) leaf = stage_new_started ("a { after 1s -> complete => f; }");

  stage_send (group, "e");
  stage_send (group, "cross");
  stage_send (group, "reset");
  assert_stage (group, "f -x +y -y -m -a again +a +m +x");

  game_state_tick (leaf->root, 1);
  assert_stage (leaf, "f");
  g_assert_false (game_state_get_active (leaf->root));
}

static void
test_pop_takes_the_nearest_pushed_state (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("m { game { on open -> push menu; }"
                         "    menu { first { on go -> page; on cover -> push page; }"
                         "           page { on back -> pop; } } }");

  stage_send (stage, "open");
  stage_send (stage, "cover");
  stage_send (stage, "back");
  assert_stage (stage, "+menu +first +page -page");
  stage_send (stage, "go");
  stage_send (stage, "back");
  assert_stage (stage, "-first +page -page -menu");
}

static void
test_paths_and_events_stay_inside_the_chart (void)
{
  g_autoptr (Stage) stage = stage_new ("m { a { on e => send next; on next -> /b; } b; }");
  g_autoptr (GameState) outer = game_group_new ();
  GameMachine *other = game_group_add (GAME_GROUP (outer), "b", game_machine_new ());

  game_machine_add (other, "x", game_callback_state_new ());
  game_machine_add (other, "y", game_callback_state_new ());
  game_machine_on_event (other, "x", "y", "next");
  game_group_add (GAME_GROUP (outer), NULL, g_object_ref (stage->root));

  game_state_start (outer);
  game_state_send (outer, "e", NULL);

  g_assert_true (game_state_get_active (game_state_find (outer, "/m/b")));
  g_assert_true (game_state_get_active (game_state_find (outer, "/b/x")));
  g_assert_null (game_state_get_owner (GAME_STATE (other)));
  game_state_destroy (outer);
}

static void
test_tests_have_their_answers (void)
{
  static const struct
  {
    const char *test;
    gboolean answer;
  } cases[] = {
    { "yes or no and no", TRUE },
    { "(yes or no) and no", FALSE },
    { "not no and no", FALSE },
    { "not (no and no)", TRUE },
    { "not not yes", TRUE },
    { "battery", TRUE },
    { "jammed or label or mood or tags or part", FALSE },
    { "jammed == false and jammed != true", TRUE },
    { "battery == 100 and battery >= 100 and battery <= 100", TRUE },
    { "battery != 100 or battery > 100 or battery < 100", FALSE },
    { "battery > 99.5 and battery < 1000 and serial > -1", TRUE },
    { "ratio == 0.1 and wait == 2000ms", TRUE },
    { "label == \"\" and label != \"x\"", TRUE },
    { "mood == none and mood < deep", TRUE },
    { "in a and in / and not in b", TRUE },
    { "part.jammed or part.battery > 0", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("m { a { on e if %s; } b; }", cases[i].test);
      g_autoptr (Stage) stage = stage_new_started (text);

      g_test_message ("%s", cases[i].test);
      g_assert_cmpint (game_state_send (stage->root, "e", NULL), ==, cases[i].answer);
    }
}

static void
test_properties_and_states_in_a_test_are_watched (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("Group g { m { a { when jammed -> b; } b { on e if battery > 50; } }"
                         "          n { c { when in m/b -> d; } d; } }");
  g_autoptr (GAction) action = game_state_create_action (stage->root, "e", NULL);

  stage_set (stage, "jammed", TRUE, NULL);
  assert_stage (stage, "-a +b -c +d");
  g_assert_true (g_action_get_enabled (action));
  stage_set (stage, "battery", 50, NULL);
  g_assert_false (g_action_get_enabled (action));
}

static void
test_poll_asks_in_each_tick (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("m { a { poll no -> b; poll yes if jammed -> b => f; } b; }");

  game_state_tick (stage->root, 1);
  stage_set (stage, "jammed", TRUE, NULL);
  game_state_tick (stage->root, 1);
  assert_stage (stage, "no yes no yes -a f +b");
}

static void
test_a_named_time_is_read_on_entry (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { a { after wait -> b; }"
                                               "    b { enter => e; after three -> d; }"
                                               "    Delay d { duration: wait; done -> a; } }");

  stage_set (stage, "wait", 5.0, NULL);
  game_state_tick (stage->root, 1.5);
  assert_stage (stage, "");
  game_state_tick (stage->root, 0.5);
  assert_stage (stage, "-a +b e three");
  game_state_tick (stage->root, 3);
  game_state_tick (stage->root, 4.5);
  assert_stage (stage, "-b +d");
  game_state_tick (stage->root, 0.5);
  assert_stage (stage, "-d +a");
}

static void
test_a_save_holds_the_time_that_was_read (void)
{
  static const char text[] = "m { a { after wait -> b; } b; }";
  g_autoptr (Stage) old = stage_new_started (text);
  g_autoptr (Stage) new = stage_new (text);
  g_autoptr (GBytes) saved = game_state_save (old->root);

  stage_set (new, "wait", 5.0, NULL);
  g_assert_true (game_state_restore (new->root, saved, NULL, NULL, NULL));
  game_state_tick (new->root, 1.5);
  assert_stage (new, "");
  game_state_tick (new->root, 0.5);
  assert_stage (new, "-a +b");
}

static void
take_answer (GObject *root, GAsyncResult *result, gpointer error)
{
  game_state_call_finish (GAME_STATE (root), result, error);
}

static void
test_a_refusal_has_its_error (void)
{
  g_autoptr (Stage) stage = stage_new_started ("m { on e => f; a { on e -> refuse busy; } }");
  g_autoptr (GError) error = NULL;

  game_state_call_async (stage->root, "e", NULL, NULL, take_answer, &error);
  while (!error)
    g_main_context_iteration (NULL, TRUE);

  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  assert_stage (stage, "");
}

static void
test_a_filter_decides_what_is_retried (void)
{
  g_autoptr (Stage) stage = stage_new_started (
      "m { Retry r { filter => no; w { work => f; } done -> b; catch -> b; } b; }");

  stage_reply (stage, G_IO_ERROR_FAILED);
  assert_stage (stage, "no -w -r +b");
}

static void
test_setters_take_each_kind_of_value (void)
{
  g_autoptr (Stage) stage = stage_new_started (
      "m { a { set battery: 3; set jammed: true; set label: \"a \\\"b\\\"\\n\"; set mood: deep;"
      "        set wait: 250ms; set tags: \"x\", \"y\"; on e -> b; } b; }");
  g_auto (GStrv) tags = NULL;

  g_object_get (stage->owner, "tags", &tags, NULL);
  g_assert_cmpstrv (tags, ((const char *[]){ "x", "y", NULL }));
  assert_property (stage->owner, "battery", int, 3);
  assert_property (stage->owner, "jammed", gboolean, TRUE);
  assert_property (stage->owner, "mood", int, GAME_HISTORY_DEEP);
  assert_property (stage->owner, "wait", double, 0.25);
  assert_text (stage->owner, "label", "a \"b\"\n");

  stage_send (stage, "e");
  assert_property (stage->owner, "battery", int, 100);
}

static void
test_saves_hold_kept_properties_and_follow_former_paths (void)
{
  g_autoptr (Stage) old = stage_new_started ("m { keep battery; a { on e -> b; } b; }");
  g_autoptr (Stage) new =
      stage_new ("m { keep battery; a; n { x; c { former-path: /b; after 3s -> a; } } }");
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GError) error = NULL;

  stage_set (old, "battery", 42, NULL);
  stage_send (old, "e");
  game_state_tick (old->root, 2);
  saved = game_state_save (old->root);

  game_state_restore (new->root, saved, NULL, NULL, &error);
  g_assert_no_error (error);
  assert_property (new->owner, "battery", int, 42);
  g_assert_cmpfloat (game_state_get_elapsed (stage_find (new, "n/c")), ==, 2);
}

static void
test_build_lists_every_name_that_does_not_fit (void)
{
  g_autoptr (Stage) stage = stage_new_unbuilt ("m {\n"
                                               "  enter => missing_buz, sit;\n"
                                               "  on e if missing and count > 1;\n"
                                               "  when ready and missing_x => f;\n"
                                               "  after label => f;\n"
                                               "  on e if label < \"a\" or mood == depp;\n"
                                               "  keep batery, serial, part;\n"
                                               "  set battery: 101;\n"
                                               "  set label: Locked;\n"
                                               "  set label.text: 1;\n"
                                               "  a { class: NoSuch; }\n"
                                               "  b { class: TestLock; }\n"
                                               "  c { class: GameGroup; x; }\n"
                                               "  d { class: GameDelay; length: 1; }\n"
                                               "  e { keep wait; keep part.wait; }\n"
                                               "}");
  GError *error = NULL;

  g_type_ensure (GAME_TYPE_GROUP);
  g_type_ensure (GAME_TYPE_DELAY);
  game_chart_bind_action (stage->chart, "missing_buzz", (GameStateFunc) (GCallback) abort, NULL,
                          NULL);
  game_chart_bind_run (stage->chart, "missing", (GameRunFunc) (GCallback) abort, NULL, NULL);

  g_assert_null (game_chart_build (stage->chart, stage->owner, &error));
  assert_faults (
      error, GAME_CHART_ERROR_MISMATCH,
      "2:12: no action named \"missing_buz\". Did you mean \"missing_buzz\"?\n"
      "3:11: \"missing\" was bound with bind_run, but this needs bind_guard\n"
      "3:23: \"count\" is a function, and only a property can be compared\n"
      "4:8: \"ready\" is a function, and \"when\" cannot tell when its answer changes. Use \"poll\", or make it a property\n"
      "4:18: no property named \"missing_x\". Give TestLock one\n"
      "5:9: the property \"label\" is no number of seconds\n"
      "6:11: the property \"label\" has no order. Compare it with == or !=\n"
      "6:34: no value named \"depp\". Did you mean \"deep\"?\n"
      "7:8: no property named \"batery\". Did you mean \"battery\"?\n"
      "7:16: the property \"serial\" cannot be written\n"
      "7:24: the property \"part\" is of a type that a save cannot hold\n"
      "8:16: \"battery\" takes no more than 100\n"
      "9:14: \"label\" takes text, in double quotes\n"
      "10:7: \"label\" gives no object, so nothing can follow it\n"
      "11:14: no class named \"NoSuch\". Register it first, or call bind_type\n"
      "12:14: TestLock does not derive from GameState\n"
      "13:14: GameGroup does not derive from GameMachine. Give the state that class's sort\n"
      "14:25: no property named \"length\". For one of the owner's, write \"set\" before it\n"
      "15:23: this state keeps a \"wait\" already, and a save knows a property by that name alone");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("build", test_the_manuals_lock_opens_and_cleans_up);
  add_test ("build", test_each_sort_has_its_class);
  add_test ("build", test_any_state_has_hooks);
  add_test ("build", test_a_raise_skips_the_functions_after_it);
  add_test ("build", test_a_transition_into_its_machine_is_from_any_child);
  add_test ("build", test_the_root_is_a_source_and_a_target);
  add_test ("build", test_pop_takes_the_nearest_pushed_state);
  add_test ("build", test_paths_and_events_stay_inside_the_chart);
  add_test ("build", test_tests_have_their_answers);
  add_test ("build", test_properties_and_states_in_a_test_are_watched);
  add_test ("build", test_poll_asks_in_each_tick);
  add_test ("build", test_a_named_time_is_read_on_entry);
  add_test ("build", test_a_save_holds_the_time_that_was_read);
  add_test ("build", test_a_refusal_has_its_error);
  add_test ("build", test_a_filter_decides_what_is_retried);
  add_test ("build", test_setters_take_each_kind_of_value);
  add_test ("build", test_saves_hold_kept_properties_and_follow_former_paths);
  add_test ("build", test_build_lists_every_name_that_does_not_fit);

  return g_test_run ();
}
