/* Timeouts that repeat, or whose duration changes. */

#include "fixture.h"

/* Each case runs under ticks and tickless, and with few transitions and with many. */
#define FOR_EACH_WAY(way) for (guint way = 0; way < 4; way++)

static Fixture *
way_new (guint way)
{
  Fixture *f = fixture_new ("(a, b)");

  g_object_set (f->engine, "manual", TRUE, "tickless", way & 1, "interval", 0.25, "max-catch-up",
                1000, NULL);
  fixture_hide (f, HOOK_RUN);
  for (guint i = 0; way & 2 && i < 40; i++)
    game_machine_on_event (f->machine, "a", NULL, "other");

  return f;
}

static void
note_time (GameState *source, gpointer f)
{
  fixture_say (f, "%g", game_state_get_elapsed (source));
}

static GameTransition *
add_timeout (Fixture *f, double seconds, gboolean repeats)
{
  GameTransition *timeout = game_machine_on_timeout (f->machine, "a", NULL, seconds);

  game_transition_set_repeats (timeout, repeats);
  game_transition_set_action (timeout, note_time, f, NULL);

  return timeout;
}

static void
test_a_new_duration_applies_at_once_unless_it_has_fired (void)
{
  FOR_EACH_WAY (way)
  {
    g_autoptr (Fixture) f = way_new (way);
    GameTransition *timeout = add_timeout (f, 2, FALSE);

    fixture_start (f);
    game_engine_advance (f->engine, 1);
    game_transition_set_duration (timeout, 3);
    g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, 2);
    game_engine_advance (f->engine, 3);
    game_transition_set_duration (timeout, 5);
    game_engine_advance (f->engine, 3);
    assert_trace (f, "3");
  }
}

static void
test_one_that_repeats_keeps_its_beat_in_each_activation (void)
{
  FOR_EACH_WAY (way)
  {
    g_autoptr (Fixture) f = way_new (way);
    GameTransition *timeout = add_timeout (f, 1, TRUE);

    fixture_start (f);
    game_engine_advance (f->engine, 2.5);
    g_assert_cmpfloat (game_transition_get_remaining (timeout), ==, 0.5);
    fixture_do (f, "a.restart");
    game_engine_advance (f->engine, 2.5);
    assert_trace (f, "1 2 -a +a 1 2");

    game_transition_set_duration (timeout, 2);
    game_engine_advance (f->engine, 4);
    game_transition_set_repeats (timeout, FALSE);
    game_engine_advance (f->engine, 4);
    assert_trace (f, "4 6");
  }
}

static void
test_one_that_is_added_late_makes_up_one_beat (void)
{
  FOR_EACH_WAY (way)
  {
    g_autoptr (Fixture) f = way_new (way);
    GameTransition *timeout;

    fixture_start (f);
    game_engine_advance (f->engine, 10.5);
    timeout = add_timeout (f, 1, TRUE);
    game_engine_advance (f->engine, 2);
    game_machine_remove_transition (f->machine, timeout);
    game_engine_advance (f->engine, 2);
    assert_trace (f, way & 1 ? "10.5 11 12" : "10.75 11 12");
  }
}

static void
test_a_long_tick_gives_each_beat_up_to_a_limit (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");
  GameTransition *timeout = game_machine_on_timeout (f->machine, "a", NULL, 1);

  game_transition_set_repeats (timeout, TRUE);
  fixture_start (f);
  game_state_tick (f->root, 3.5);
  g_assert_cmpuint (game_transition_get_count (timeout), ==, 3);
  fixture_do (f, "a.restart");
  game_state_tick (f->root, 1e6);
  g_assert_cmpuint (game_transition_get_count (timeout), ==, 10003);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("retiming", test_a_new_duration_applies_at_once_unless_it_has_fired);
  add_test ("retiming", test_one_that_repeats_keeps_its_beat_in_each_activation);
  add_test ("retiming", test_one_that_is_added_late_makes_up_one_beat);
  add_test ("retiming", test_a_long_tick_gives_each_beat_up_to_a_limit);

  return g_test_run ();
}
