#include "fixture.h"

static void
say_frame (Fixture *f)
{
  fixture_say (f, "frame");
}

static Fixture *
fixture_new_manual (const char *tree)
{
  Fixture *f = fixture_new (tree);

  game_engine_set_manual (f->engine, TRUE);
  game_engine_set_interval (f->engine, 0.1);
  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (say_frame), f);
  fixture_start (f);

  return f;
}

#define assert_alpha(f, expected)                                                                  \
  g_assert_cmpfloat_with_epsilon (game_engine_get_alpha ((f)->engine), expected, 1e-6)

static void
test_time_adds_up_to_ticks (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  game_engine_advance (f->engine, 0.04);
  game_engine_advance (f->engine, 0);
  assert_trace (f, "");

  assert_alpha (f, 0.4);

  game_engine_advance (f->engine, 0.07);
  assert_trace (f, "a.run frame");

  assert_alpha (f, 0.1);
}

static void
test_frame_follows_the_whole_batch (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("e(a)");

  game_engine_advance (f->engine, 0.3);
  assert_trace (f, "e.run a.run e.run a.run e.run a.run frame");

  assert_alpha (f, 0);
  g_assert_cmpfloat (game_engine_get_alpha (f->engine), >=, 0);
}

static void
test_delta_is_always_the_interval (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  game_engine_set_time_scale (f->engine, 2);
  game_engine_advance (f->engine, 0.125);
  assert_trace (f, "a.run a.run frame");

  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 0.2, 1e-12);
  assert_alpha (f, 0.5);
}

static void
test_frames_of_another_rate_do_not_drift (void)
{
  g_autoptr (GameEngine) engine =
      g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", FALSE, NULL);

  game_state_start (GAME_STATE (engine));
  for (guint64 frame = 1; frame <= (guint64) 3600 * 60; frame++)
    {
      game_engine_advance (engine, 1.0 / 60);
      g_assert_cmpuint (game_state_get_ticks (GAME_STATE (engine)), ==, frame * 2 / 3);
    }
  game_state_stop (GAME_STATE (engine));
}

static void
test_stall_keeps_only_the_fraction (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  game_engine_set_max_catch_up (f->engine, 2);
  game_engine_advance (f->engine, 10.05);
  assert_trace (f, "a.run a.run frame");

  assert_alpha (f, 0.5);

  game_engine_advance (f->engine, 0.05);
  assert_trace (f, "a.run frame");
}

static void
test_longest_stall_leaves_it_working (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  game_engine_set_max_catch_up (f->engine, 1);
  game_engine_set_time_scale (f->engine, 2);
  game_engine_advance (f->engine, G_MAXDOUBLE);
  assert_trace (f, "a.run frame");

  g_assert_cmpfloat (game_engine_get_alpha (f->engine), >=, 0);
  g_assert_cmpfloat (game_engine_get_alpha (f->engine), <, 1);

  game_engine_advance (f->engine, 0.05);
  assert_trace (f, "a.run frame");
}

static void
test_time_scale_applies_to_time_yet_to_come (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  game_engine_advance (f->engine, 0.05);
  game_engine_set_time_scale (f->engine, 0);
  game_engine_advance (f->engine, 100);
  game_engine_set_time_scale (f->engine, 0.5);
  game_engine_advance (f->engine, 0.09);
  assert_trace (f, "");

  game_engine_advance (f->engine, 0.01);
  assert_trace (f, "a.run frame");
}

static void
test_interval_may_change_while_running (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  game_engine_advance (f->engine, 0.1);
  game_engine_set_interval (f->engine, 0.5);
  game_engine_advance (f->engine, 0.4);
  assert_trace (f, "a.run frame");

  game_engine_advance (f->engine, 0.1);
  assert_trace (f, "a.run frame");

  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 0.6, 1e-12);
}

static GameState *
lengthen_interval (Fixture *f, GameState *state, gpointer data)
{
  game_engine_set_interval (f->engine, 1);

  return NULL;
}

static void
test_new_interval_ends_the_batch (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  fixture_call (f, "a.run", lengthen_interval, NULL);
  game_engine_advance (f->engine, 0.5);
  assert_trace (f, "a.run frame");

  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (state_of (f, "a")), 0.1, 1e-12);
}

static void
test_states_follow_one_another_within_a_batch (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a, b)");

  fixture_on (f, "a.run", "complete");
  game_engine_advance (f->engine, 0.2);
  assert_trace (f, "a.run a.completed -a +b b.run frame");
}

static void
test_stop_ends_the_batch (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  fixture_on (f, "a.run", "root.stop");
  game_engine_advance (f->engine, 0.5);
  assert_trace (f, "a.run -a frame");

  game_engine_advance (f->engine, 0.5);
  assert_trace (f, "");
}

static void
test_second_start_owes_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  game_engine_advance (f->engine, 0.09);
  fixture_do (f, "stop; start");
  assert_alpha (f, 0);
  game_engine_advance (f->engine, 0.09);
  assert_trace (f, "-a +a");
}

static void
draw_and_change (Fixture *f)
{
  fixture_do (f, "draw; go_to b; say changed");
}

static void
test_frame_is_no_callback (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a, b)");

  g_signal_connect_swapped (f->engine, "frame", G_CALLBACK (draw_and_change), f);
  game_engine_advance (f->engine, 0.1);
  assert_trace (f, "a.run frame a.draw a.draw_after -a +b changed");
}

static void
test_plain_tick_emits_no_frame (void)
{
  g_autoptr (Fixture) f = fixture_new_manual ("(a)");

  fixture_tick (f, 1);
  assert_trace (f, "a.run");
}

static void
test_unowned_engine_may_finish_in_a_batch (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *engine = fixture_build (f, "e(a)");

  game_engine_set_manual (GAME_ENGINE (engine), TRUE);
  fixture_on (f, "a.run", "complete");
  game_state_start (engine);
  g_object_unref (engine);
  game_engine_advance (GAME_ENGINE (engine), 1);
  assert_trace (f, "+e +a e.run a.run a.completed e.completed -a -e");

  g_assert_false (fixture_is_alive (f, "e"));
}

static void
test_get_engine_gives_the_root_if_it_is_one (void)
{
  g_autoptr (Fixture) f = fixture_new ("(g[a])");
  g_autoptr (Fixture) other = fixture_new ("{a}");

  g_assert_true (game_state_get_engine (state_of (f, "a")) == f->engine);
  g_assert_true (game_state_get_engine (f->root) == f->engine);
  g_assert_null (game_state_get_engine (state_of (other, "a")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("manual-engine", test_time_adds_up_to_ticks);
  add_test ("manual-engine", test_frame_follows_the_whole_batch);
  add_test ("manual-engine", test_delta_is_always_the_interval);
  add_test ("manual-engine", test_frames_of_another_rate_do_not_drift);
  add_test ("manual-engine", test_stall_keeps_only_the_fraction);
  add_test ("manual-engine", test_longest_stall_leaves_it_working);
  add_test ("manual-engine", test_time_scale_applies_to_time_yet_to_come);
  add_test ("manual-engine", test_interval_may_change_while_running);
  add_test ("manual-engine", test_new_interval_ends_the_batch);
  add_test ("manual-engine", test_states_follow_one_another_within_a_batch);
  add_test ("manual-engine", test_stop_ends_the_batch);
  add_test ("manual-engine", test_second_start_owes_nothing);
  add_test ("manual-engine", test_frame_is_no_callback);
  add_test ("manual-engine", test_plain_tick_emits_no_frame);
  add_test ("manual-engine", test_unowned_engine_may_finish_in_a_batch);
  add_test ("manual-engine", test_get_engine_gives_the_root_if_it_is_one);

  return g_test_run ();
}
