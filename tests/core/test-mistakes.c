#include "fixture.h"

#include <math.h>

/* @call brings one critical, calls no hook, and leaves the tree as it was. */
#define assert_refused(f, call, pattern)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *before = fixture_describe (f, (f)->root);                                     \
    expect_critical (pattern);                                                                     \
    call;                                                                                          \
    assert_trace (f, "");                                                                          \
    assert_tree (f, before);                                                                       \
  }                                                                                                \
  G_STMT_END

static const char *const bad_names[] = { "", ".", "..", "a/b", "/", "*", "a*", "\xff" };
static const char *const bad_events[] = { "", "*", "key.*", "\xff" };
static const double bad_times[] = { -1, -G_MINDOUBLE, INFINITY, -INFINITY, NAN };

static gboolean
always (GameState *source, gpointer data)
{
  return TRUE;
}

static void
test_unknown_name_lists_those_nearby (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{guard{idle, alarmed}, menu}");

  assert_refused (f, game_state_go_to (state_of (f, "guard"), "alarm"),
                  "/guard: go_to: no state named \"alarm\". Nearby: idle, alarmed, guard, menu");
  assert_refused (
      f, game_state_push (state_of (f, "idle"), "alarm"),
      "/guard/idle: push: no state named \"alarm\". Nearby: idle, alarmed, guard, menu");
}

static void
test_unknown_name_further_down_lists_those_there (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{guard{idle, alarmed}, menu}");

  assert_refused (f, game_state_go_to (state_of (f, "menu"), "guard/alarm"),
                  "/menu: go_to: *\"guard/alarm\". In /guard: idle, alarmed");
  assert_refused (f, game_state_go_to (state_of (f, "idle"), "/idle"),
                  "/guard/idle: go_to: *\"/idle\". In /: guard, menu");
}

static void
test_unknown_name_with_none_to_list (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");

  assert_refused (f, game_state_go_to (f->root, "a"), "/: go_to: *\"a\"*add the state first");
}

static void
test_unknown_name_in_a_crowd_lists_only_some (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[]");

  for (guint i = 0; i < 1000; i++)
    container_add (f->root, "bat", game_callback_state_new ());
  assert_refused (f, game_state_go_to (f->root, "cat"), "/: go_to: *bat, bat-2, * and 9?? more");
}

static void
test_path_is_no_format_string (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  assert_refused (f, game_state_go_to (f->root, "%s%n"), "/: go_to: *\"%s%n\"*");
}

static void
test_unknown_name_is_reported_at_the_call (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on (f, "a.run", "go_to missing; go_to b");
  expect_critical ("/a: go_to: *\"missing\"*");
  fixture_tick (f, 1);
  assert_trace (f, "a.run -a +b");
}

static void
test_unknown_end_of_a_transition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a, b}, outside}");

  assert_refused (f, g_assert_null (game_machine_on_event (machine_of (f, "m"), "x", "b", "go")),
                  "/m: on_event: *\"x\"*a, b");
  assert_refused (f, g_assert_null (game_machine_on_timeout (machine_of (f, "m"), "a", "x", 0)),
                  "/m: on_timeout: *\"x\"*a, b");
  assert_refused (
      f,
      g_assert_null (game_machine_on_condition (machine_of (f, "m"), "x", "y", always, NULL, NULL)),
      "/m: on_condition: *\"x\"*a, b");
  assert_refused (f, g_assert_null (game_machine_on_complete (machine_of (f, "m"), "a", "outside")),
                  "/m: on_complete: *\"outside\"*a, b");
  assert_refused (f, g_assert_null (game_machine_declare (machine_of (f, "m"), "a", "/outside")),
                  "/m: declare: \"/outside\" is not below this machine. Add *");
  assert_refused (f, g_assert_null (game_machine_declare (machine_of (f, "m"), "/m", "a")),
                  "/m: declare: \"/m\" is not below *");
  assert_refused (f, g_assert_null (game_machine_declare (machine_of (f, "m"), "a", "/b")),
                  "/m: declare: *\"/b\"*m, outside");

  fixture_do (f, "send go; tick");
  assert_trace (f, "m.run a.run");
}

static void
test_bad_name (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{g[]}");
  g_autoptr (GameState) loose = fixture_build (f, "loose");

  for (guint i = 0; i < G_N_ELEMENTS (bad_names); i++)
    {
      assert_refused (
          f, g_assert_null (game_machine_add (f->machine, bad_names[i], fixture_build (f, "x"))),
          "/: add: *cannot be a state's name. Use *");
      assert_refused (
          f,
          g_assert_null (game_group_add (group_of (f, "g"), bad_names[i], fixture_build (f, "x"))),
          "/g: add: *cannot be a state's name. Use *");
      assert_refused (f, game_state_set_name (loose, bad_names[i]),
                      "/: set_name: *cannot be a state's name. Use *");
    }
  g_assert_false (fixture_is_alive (f, "x"));
  g_assert_cmpstr (game_state_get_name (loose), ==, "loose");
}

static void
test_name_that_is_taken_in_a_machine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a}}");

  assert_refused (
      f, g_assert_null (game_machine_add (machine_of (f, "m"), "a", fixture_build (f, "x"))),
      "/m: add: the name \"a\" is taken. Choose another*");
  g_assert_false (fixture_is_alive (f, "x"));
  assert_refused (f, g_assert_null (fixture_add (f, state_of (f, "m"), "a")),
                  "/m: add: the name \"a\" is taken. Choose another*");
}

static void
test_renaming_a_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  assert_refused (f, game_state_set_name (state_of (f, "a"), "b"),
                  "/a: set_name: *fixed*. Name it when you add it");
  assert_refused (f, g_object_set (state_of (f, "a"), "name", "b", NULL), "/a: set_name: *fixed*");
}

static void
test_bad_event_name (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  fixture_show (f, HOOK_EVENT);
  fixture_start (f);
  for (guint i = 0; i < G_N_ELEMENTS (bad_events); i++)
    {
      const char *event = bad_events[i];

      assert_refused (
          f, g_assert_false (game_state_send (state_of (f, "a"), event, g_variant_new_int32 (1))),
          "/a: send: *cannot be an event's name. Use *");
      assert_refused (
          f,
          g_assert_cmpuint (
              game_state_send_later (state_of (f, "a"), 0, event, g_variant_new_int32 (1)), ==, 0),
          "/a: send_later: *cannot be an event's name*");
      assert_refused (
          f,
          g_assert_cmpuint (game_state_send_on_signal (state_of (f, "a"), f->root, "frame", event),
                            ==, 0),
          "/a: send_on_signal: *cannot be an event's name*");
      if (!g_str_equal (event, "*") && !g_str_has_suffix (event, ".*"))
        assert_refused (f, g_assert_null (game_machine_on_event (f->machine, "a", "a", event)),
                        "/: on_event: *cannot be a*");
      assert_refused (f, game_engine_post (f->engine, event, g_variant_new_int32 (1)),
                      "/: post: *cannot be an event's name*");
    }

  game_engine_advance (f->engine, TICK);
  assert_trace (f, "a.run");
}

static void
test_unknown_signal (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  assert_refused (
      f,
      g_assert_cmpuint (game_state_send_on_signal (state_of (f, "a"), f->root, "clicked", "go"), ==,
                        0),
      "/a: send_on_signal: *no signal \"clicked\"*entered*");
  assert_refused (
      f,
      g_assert_cmpuint (
          game_state_send_on_signal (state_of (f, "a"), f->root, "entered::detail", "go"), ==, 0),
      "/a: send_on_signal: *\"entered::detail\"*");
}

static void
test_unknown_property (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  assert_refused (
      f,
      g_assert_cmpuint (
          game_state_send_on_signal (state_of (f, "a"), f->root, "notify::actve", "go"), ==, 0),
      "/a: send_on_signal: *no property \"actve\". Give *");
  assert_refused (f,
                  g_assert_cmpuint (game_state_send_on_signal (state_of (f, "a"), f->root,
                                                               "notify::is_complete", "go"),
                                    ==, 0),
                  "/a: send_on_signal: *\"is_complete\"*dashes*");
}

static void
test_child_that_has_a_parent (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a}, g[]}");

  assert_refused (f, g_assert_null (game_group_add (group_of (f, "g"), "x", state_of (f, "a"))),
                  "/g: add: *parent*. Remove *");
  assert_refused (f, g_assert_null (game_machine_add (machine_of (f, "m"), "x", state_of (f, "a"))),
                  "/m: add: *parent*. Remove *");
}

static void
test_child_added_again_through_a_borrowed_pointer (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[a], h[]]");

  assert_refused (f, g_assert_null (game_group_add (group_of (f, "h"), "a", state_of (f, "a"))),
                  "/h: add: \"a\" already has a parent. Remove *");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.run h.run");
}

static GameState *
move_at_once (Fixture *f, GameState *state, gpointer data)
{
  game_group_remove (group_of (f, "g"), state);
  g_assert_null (game_group_add (group_of (f, "h"), NULL, state));

  return NULL;
}

static void
test_child_whose_removal_is_still_queued (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[g[a], h[]]");

  fixture_call (f, "a.run", move_at_once, NULL);
  expect_critical ("/h: add: \"a\" still has a parent*\"notify::parent\"*");
  fixture_tick (f, 1);
  assert_trace (f, "g.run a.run -a h.run");

  g_assert_false (fixture_is_alive (f, "a"));
}

static void
test_child_that_is_active (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");
  g_autoptr (Fixture) other = fixture_new_started ("m{a}");

  assert_refused (f, g_assert_null (game_machine_add (f->machine, "x", g_object_ref (other->root))),
                  "/: add: \"x\" is active. Call stop *");
  assert_tree (other, "+m{+a}");
}

static void
adopt (GameState *child, Fixture *f)
{
  g_assert_null (game_machine_add (f->machine, NULL, g_object_ref (child)));
}

static void
test_child_that_is_inside_its_own_callback (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");
  g_autoptr (Fixture) other = fixture_new_started ("guest");

  g_signal_connect (other->root, "exited", G_CALLBACK (adopt), f);
  assert_refused (f, game_state_stop (other->root),
                  "/: add: \"guest\" is inside one of its own callbacks. Add it after *");
}

static void
test_child_that_is_an_engine (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");

  assert_refused (f, g_assert_null (fixture_add (f, f->root, "e(a)")),
                  "/: add: \"e\" is an engine*. Use a sequence");
  g_assert_false (fixture_is_alive (f, "e"));
}

static void
test_child_that_would_make_a_cycle (void)
{
  g_autoptr (Fixture) f = fixture_new ("top{m{g[]}}");

  assert_refused (f,
                  g_assert_null (game_group_add (group_of (f, "g"), "x", g_object_ref (f->root))),
                  "/m/g: add: *would make a cycle. Add another state");
  assert_refused (f, g_assert_null (game_machine_add (f->machine, "x", g_object_ref (f->root))),
                  "/: add: *would make a cycle. Add another state");
}

static void
test_removing_what_is_no_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{m{a}, g[b]}");

  assert_refused (f, game_machine_remove (f->machine, state_of (f, "a")),
                  "/: remove: * is not a child of this state. Remove it from *");
  assert_refused (f, game_group_remove (group_of (f, "g"), state_of (f, "a")),
                  "/g: remove: * is not a child of this state. Remove it from *");
  assert_refused (f, game_machine_remove (machine_of (f, "m"), state_of (f, "m")),
                  "/m: remove: * is not a child of this state. Remove it from *");
}

static void
test_bad_time (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  fixture_show (f, HOOK_EVENT);
  fixture_start (f);
  for (guint i = 0; i < G_N_ELEMENTS (bad_times); i++)
    {
      double time = bad_times[i];

      assert_refused (f, game_state_tick (f->root, time), "/: tick: * is not a time. Give *");
      assert_refused (f, game_engine_advance (f->engine, time),
                      "/: advance: * is not a time. Give *");
      assert_refused (f,
                      g_assert_cmpuint (game_state_send_later (state_of (f, "a"), time, "due",
                                                               g_variant_new_int32 (1)),
                                        ==, 0),
                      "/a: send_later: * is not a time. Give *");
      assert_refused (f, g_assert_null (game_machine_on_timeout (f->machine, "a", "a", time)),
                      "/: on_timeout: * is not a time. Give *");
      assert_refused (f, game_engine_set_interval (f->engine, time),
                      "/: set_interval: * is not an interval. Give *");
      assert_refused (f, game_engine_set_time_scale (f->engine, time),
                      "/: set_time_scale: * is not a time scale. Give *");
    }
  assert_refused (f, game_engine_set_interval (f->engine, 0),
                  "/: set_interval: * is not an interval. Give *");

  game_engine_advance (f->engine, 1);
  assert_trace (f, "a.run a.run a.run a.run a.run");

  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 5 * TICK, 1e-12);
}

static void
test_verbs_for_a_root (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top{m{a}, b}");

  assert_refused (f, game_state_start (state_of (f, "b")),
                  "/b: start: *not a root. Call start on *\"top\"");
  assert_refused (f, game_state_stop (state_of (f, "m")),
                  "/m: stop: *not a root. Call stop on *\"top\"");
  assert_refused (f, game_state_tick (state_of (f, "a"), TICK),
                  "/m/a: tick: *not a root. Call tick on *\"top\"");
}

static void
test_second_start (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  assert_refused (f, game_state_start (f->root), "/: start: *already started. Call stop first*");
}

static GameState *
advance (Fixture *f, GameState *state, gpointer data)
{
  game_engine_advance (f->engine, 1);

  return NULL;
}

static void
test_start_tick_or_draw_inside_a_callback (void)
{
  const char *steps[] = { "a.run", "a?go", "guard?", "-a", "action", "+b", "b.draw" };
  const char *cases[][2] = {
    { "root.start", "/: start: *inside a callback*. Call start after *" },
    { "root.tick", "/: tick: *inside a callback*. Call tick after *" },
    { "b.draw", "/b: draw: *inside a callback*. Call draw after *" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    for (guint j = 0; j < G_N_ELEMENTS (cases); j++)
      {
        g_autofree char *script =
            g_strconcat (cases[j][0], g_str_equal (steps[i], "guard?") ? "; yes" : NULL, NULL);
        g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
        GameTransition *transition = game_machine_on_event (f->machine, "a", "b", "go");

        fixture_set_guard (f, transition, "guard?");
        fixture_set_action (f, transition, "action");
        fixture_on (f, "guard?", "yes");
        fixture_on (f, steps[i], script);
        expect_critical (cases[j][1]);
        fixture_do (f, "tick; send go; draw");
        assert_trace (f, "a.run guard? -a action +b b.draw b.draw_after");
      }
}

static void
test_advance_inside_a_callback (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  fixture_start (f);
  fixture_call (f, "a.run", advance, NULL);
  expect_critical ("/: advance: *inside a callback*");
  game_engine_advance (f->engine, TICK);
  assert_trace (f, "a.run");
}

static void
test_request_to_a_tree_that_was_never_started (void)
{
  g_autoptr (Fixture) f = fixture_new ("top(a, b)");
  const char *pattern = "/*: *: the tree was never started. Call start on *\"top\"*";

  game_engine_set_manual (f->engine, TRUE);
  assert_refused (f, game_state_go_to (state_of (f, "a"), "b"),
                  "/a: go_to: the tree was never started. Call start on *\"top\"*");
  assert_refused (f, game_state_push (state_of (f, "a"), "b"), pattern);
  assert_refused (f, game_machine_pop (f->machine), pattern);
  assert_refused (f, game_state_restart (state_of (f, "a")), pattern);
  assert_refused (f, game_state_complete (state_of (f, "a")), pattern);
  assert_refused (
      f, g_assert_false (game_state_send (state_of (f, "a"), "go", g_variant_new_int32 (1))),
      pattern);
  assert_refused (
      f,
      g_assert_cmpuint (game_state_send_later (state_of (f, "a"), 0, "go", g_variant_new_int32 (1)),
                        ==, 0),
      pattern);
  assert_refused (f, game_state_stop (f->root), pattern);
  assert_refused (f, game_state_tick (f->root, TICK), pattern);
  assert_refused (f, game_engine_advance (f->engine, TICK), pattern);

  game_state_start (f->root);
  assert_trace (f, "+top +a");
}

static void
test_next_state_that_returns_no_child (void)
{
  const char *scripts[] = { "s.yes", "x.yes", "outside.yes" };

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{s<a, b{x}>, outside}");

      fixture_on (f, "s.next_state", scripts[i]);
      expect_critical ("/s: next_state: *\"a\" is no child of this machine. Return *");
      game_state_complete (state_of (f, "a"));
      assert_trace (f, "a.completed");

      assert_tree (f, "+{+s<+a!, b{x}>, outside}");
    }
}

static void
test_play_on_a_manual_engine (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  assert_refused (f, game_engine_play (f->engine),
                  "/: play: a manual engine *. Call start and then advance*");
}

static void
test_initial_that_names_no_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, m{x, y}}");

  game_machine_set_initial (machine_of (f, "m"), "z");
  expect_critical ("/m: initial: no state named \"z\"*x, y");
  game_state_go_to (f->root, "m");
  assert_trace (f, "-a +m +x");
}

static void
test_value_outside_its_enum (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");
  g_autoptr (GameState) run = game_run_new ();
  GameTransition *transition = game_machine_declare (f->machine, "a", "a");

  assert_refused (f, game_machine_set_history (f->machine, 3), "*set_history*");
  assert_refused (f, game_transition_set_kind (transition, 9), "*set_kind*");
  assert_refused (f, g_assert_null (game_run_get_phase (GAME_RUN (run), 5)), "*get_phase*");
  g_assert_cmpint (game_machine_get_history (f->machine), ==, GAME_HISTORY_NONE);
  g_assert_cmpint (game_transition_get_kind (transition), ==, GAME_TRANSITION_KIND_GO);
}

static void
test_null_where_a_value_is_needed (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  assert_refused (f, game_state_go_to (f->root, NULL), "*go_to*");
  assert_refused (f, game_state_push (f->root, NULL), "*push*");
  assert_refused (f, g_assert_null (game_state_find (f->root, NULL)), "*find*");
  assert_refused (f, g_assert_false (game_state_send (f->root, NULL, NULL)), "*send*");
  assert_refused (f, g_assert_null (game_machine_add (f->machine, "x", NULL)), "*add*");
  assert_refused (f, game_machine_remove (f->machine, NULL), "*remove*");
  assert_refused (f, g_assert_null (game_machine_on_event (f->machine, "a", "a", NULL)),
                  "*on_event*");
  assert_refused (
      f, g_assert_null (game_machine_on_condition (f->machine, "a", "a", NULL, NULL, NULL)),
      "*on_condition*");
  assert_refused (f, game_state_complete (NULL), "*complete*");
  assert_refused (f, game_machine_pop ((GameMachine *) state_of (f, "a")), "*pop*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("mistakes", test_unknown_name_lists_those_nearby);
  add_test ("mistakes", test_unknown_name_further_down_lists_those_there);
  add_test ("mistakes", test_unknown_name_with_none_to_list);
  add_test ("mistakes", test_unknown_name_in_a_crowd_lists_only_some);
  add_test ("mistakes", test_path_is_no_format_string);
  add_test ("mistakes", test_unknown_name_is_reported_at_the_call);
  add_test ("mistakes", test_unknown_end_of_a_transition);
  add_test ("mistakes", test_bad_name);
  add_test ("mistakes", test_name_that_is_taken_in_a_machine);
  add_test ("mistakes", test_renaming_a_child);
  add_test ("mistakes", test_bad_event_name);
  add_test ("mistakes", test_unknown_signal);
  add_test ("mistakes", test_unknown_property);
  add_test ("mistakes", test_child_that_has_a_parent);
  add_test ("mistakes", test_child_added_again_through_a_borrowed_pointer);
  add_test ("mistakes", test_child_whose_removal_is_still_queued);
  add_test ("mistakes", test_child_that_is_active);
  add_test ("mistakes", test_child_that_is_inside_its_own_callback);
  add_test ("mistakes", test_child_that_is_an_engine);
  add_test ("mistakes", test_child_that_would_make_a_cycle);
  add_test ("mistakes", test_removing_what_is_no_child);
  add_test ("mistakes", test_bad_time);
  add_test ("mistakes", test_verbs_for_a_root);
  add_test ("mistakes", test_second_start);
  add_test ("mistakes", test_start_tick_or_draw_inside_a_callback);
  add_test ("mistakes", test_advance_inside_a_callback);
  add_test ("mistakes", test_request_to_a_tree_that_was_never_started);
  add_test ("mistakes", test_next_state_that_returns_no_child);
  add_test ("mistakes", test_play_on_a_manual_engine);
  add_test ("mistakes", test_initial_that_names_no_child);
  add_test ("mistakes", test_value_outside_its_enum);
  add_test ("mistakes", test_null_where_a_value_is_needed);

  return g_test_run ();
}
