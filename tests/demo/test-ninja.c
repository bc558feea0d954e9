#include "fixture.h"

#define FIELD "E.......@...............\n########################"

static double
get_height_of_jump (double hold)
{
  g_autoptr (Fixture) f = fixture_new_playing (FIELD);
  double ground = f->world->ninja->y, top = ground;

  watch (f, f->world->ninja->mind);
  demo_pad_press (f->root, "jump");
  for (int tick = 0; tick < 90; tick++)
    {
      if (tick == (int) (hold / DEMO_TICK))
        demo_pad_release (f->root, "jump");
      run_ticks (f, 1);
      top = MIN (top, f->world->ninja->y);
    }
  assert_entries (f, "jumping falling walking");
  return (ground - top) / DEMO_TILE;
}

static void
test_a_held_jump_is_higher (void)
{
  g_assert_cmpfloat_with_epsilon (get_height_of_jump (0), 1.5, 0.25);
  g_assert_cmpfloat_with_epsilon (get_height_of_jump (2), 3.4, 0.25);
}

/* A tapped jump, and a second tap some ticks before it lands. */
static void
test_a_jump_just_before_landing_counts (void)
{
  for (int early = 1; early <= 14; early++)
    {
      g_autoptr (Fixture) f = fixture_new_playing (FIELD);
      int flight;

      tap (f, "jump");
      run_ticks (f, 1);
      flight = run_until_in (f, f->world->ninja, "walking");

      tap (f, "jump");
      run_ticks (f, 1 + flight - early);
      watch (f, f->world->ninja->mind);
      tap (f, "jump");
      run_for (f, 2);
      g_assert_cmpint (strstr (f->entries->str, "jumping") != NULL, ==, early <= 9);
    }
}

static void
test_a_jump_just_after_a_ledge_counts (void)
{
  for (int late = 1; late <= 10; late += 9)
    {
      g_autoptr (Fixture) f = fixture_new_playing ("E.@.....\n####....\n####....\n########");

      demo_pad_press (f->root, "right");
      run_until_in (f, f->world->ninja, "falling");
      run_ticks (f, late);
      tap (f, "jump");
      run_ticks (f, 1);
      g_assert_cmpstr (state_of (f->world->ninja), ==, late == 1 ? "jumping" : "falling");
    }
}

static void
test_only_a_slash_that_lands_stops_time (void)
{
  for (int lands = 0; lands <= 1; lands++)
    {
      g_autoptr (Fixture) f = fixture_new_playing (lands ? "E.@g........\n############" : FIELD);
      GameState *playing = find (f, DEMO_GAMEPLAY_PATH "/playing");

      tap (f, "slash");
      run_for (f, 1);
      g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (playing) -
                                          game_state_get_elapsed (f->world->ninja->mind),
                                      lands ? 5 * DEMO_TICK * 0.95 : 0, 1e-9);
    }
}

static void
test_taps_between_two_ticks_all_count_once (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (FIELD);
  double x = f->world->ninja->x;

  watch (f, f->world->ninja->mind);
  tap (f, "left");
  tap (f, "slash");
  tap (f, "slash");
  run_for (f, 2);

  assert_entries (f, "slashing falling slashing falling walking");
  g_assert_cmpint (f->world->ninja->facing, ==, -1);
  g_assert_cmpfloat (f->world->ninja->x, <, x);
}

static void
test_a_button_is_held_until_its_last_key_is_up (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (FIELD);

  demo_pad_press (f->root, "right");
  tap (f, "right");
  run_for (f, 0.5);
  g_assert_cmpfloat (f->world->ninja->vx, >, 0);

  demo_pad_release (f->root, "right");
  run_for (f, 0.5);
  g_assert_cmpfloat (f->world->ninja->vx, ==, 0);
}

static void
test_a_plank_holds_only_from_above (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("..===\n.....\nE..@.\n#####");

  demo_pad_press (f->root, "up");
  run_for (f, 1.5);
  g_assert_cmpfloat (f->world->ninja->y, ==, 10 * DEMO_TILE);
}

static void
test_spikes_and_pits_kill (void)
{
  static const char *const maps[] = { "E.@..^..\n########", "E.@.....\n####...." };

  for (guint i = 0; i < G_N_ELEMENTS (maps); i++)
    {
      g_autoptr (Fixture) f = fixture_new_playing (maps[i]);

      demo_pad_press (f->root, "right");
      g_assert_cmpint (run_until_in (f, f->world->ninja, "dead"), <, 60);
    }
}

static void
test_one_slash_strikes_once (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("E.@g........\n############");

  tap (f, "slash");
  run_for (f, 1);
  g_assert_cmpstr (state_of (actor (f, "guards/guard")), ==, "ragdoll");
  g_assert_cmpint (f->world->tally.points, ==, 200);
}

static void
test_a_slash_returns_a_bullet (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("E.@....G....\n############");

  run_for (f, 0.7);
  tap (f, "slash");
  run_for (f, 0.5);
  g_assert_cmpstr (state_of (actor (f, "guards/guard")), ==, "ragdoll");
  g_assert_cmpint (f->world->tally.points, ==, 300);
}

static void
test_a_pebble_lures_a_guard (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("E.@.........g.......\n####################");
  DemoBody *guard = actor (f, "guards/guard");

  tap (f, "throw");
  run_until_in (f, guard, "alarmed/standing");
  g_assert_cmpfloat_with_epsilon (guard->x - f->world->ninja->x, 350, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/ninja/a-held-jump-is-higher", test_a_held_jump_is_higher);
  g_test_add_func ("/demo/ninja/a-jump-just-before-landing-counts",
                   test_a_jump_just_before_landing_counts);
  g_test_add_func ("/demo/ninja/a-jump-just-after-a-ledge-counts",
                   test_a_jump_just_after_a_ledge_counts);
  g_test_add_func ("/demo/ninja/only-a-slash-that-lands-stops-time",
                   test_only_a_slash_that_lands_stops_time);
  g_test_add_func ("/demo/ninja/taps-between-two-ticks-all-count-once",
                   test_taps_between_two_ticks_all_count_once);
  g_test_add_func ("/demo/ninja/a-button-is-held-until-its-last-key-is-up",
                   test_a_button_is_held_until_its_last_key_is_up);
  g_test_add_func ("/demo/ninja/a-plank-holds-only-from-above", test_a_plank_holds_only_from_above);
  g_test_add_func ("/demo/ninja/spikes-and-pits-kill", test_spikes_and_pits_kill);
  g_test_add_func ("/demo/ninja/one-slash-strikes-once", test_one_slash_strikes_once);
  g_test_add_func ("/demo/ninja/a-slash-returns-a-bullet", test_a_slash_returns_a_bullet);
  g_test_add_func ("/demo/ninja/a-pebble-lures-a-guard", test_a_pebble_lures_a_guard);

  return g_test_run ();
}
