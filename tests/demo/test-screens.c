#include "fixture.h"
#include "scratch.h"
#include "text-canvas.h"

/* Right lie a coin and the exit, and left the spikes. */
#define CHOICE "^.@oE\n#####"

static void
walk_until (Fixture *f, const char *direction, const char *path)
{
  run_until (f, DEMO_GAMEPLAY_PATH);
  demo_pad_press (f->root, direction);
  run_until (f, path);
  demo_pad_release (f->root, direction);
}

static void
pause_game (Fixture *f)
{
  tap (f, "pause");
  run_until (f, PAUSE_MENU "/in-use");
}

static void
test_attract_alternates_until_a_press (void)
{
  for (int pages = 2; pages <= 3; pages++)
    {
      g_autoptr (Fixture) f = fixture_new (NULL);

      g_assert_cmpstr (game_state_get_name (game_machine_get_previous (GAME_MACHINE (f->root))), ==,
                       "set-up");
      g_assert_true (shows (f->root, "Press any key"));
      watch (f, find (f, DEMO_SCREENS "/attract"));
      watch (f, find (f, DEMO_SCREENS));

      run_for (f, 4 * pages);
      g_assert_cmpint (shows (f->root, "High scores"), ==, pages == 3);
      tap (f, "other");
      run_for (f, 10);
      assert_entries (f, pages == 2 ? "high-scores title lobby"
                                    : "high-scores title high-scores lobby");
    }
}

static void
test_a_menu_slides_out_before_its_choice_takes_effect (void)
{
  g_autoptr (Fixture) f = fixture_new (NULL);

  watch (f, find (f, MAIN_MENU));
  watch (f, find (f, DEMO_SCREENS));
  tap (f, "other");
  run_for (f, 1);
  tap (f, "confirm");
  run_for (f, 0.2);
  assert_entries (f, "lobby arriving in-use dismissed");
  run_for (f, 0.1);
  assert_entries (f, "gone game");
}

static void
test_presses_during_slides_wait_their_turn (void)
{
  static const char *const presses[] = { "other", "down",  "confirm", "other",
                                         "pause", "other", "up",      "jump" };
  g_autoptr (Fixture) f = fixture_new (NULL);

  watch (f, find (f, DEMO_SCREENS));
  for (guint i = 0; i < G_N_ELEMENTS (presses); i++)
    tap (f, presses[i]);
  run_for (f, 3);

  /* Up from Play is Quit. */
  assert_entries (f, "lobby help attract lobby");
  g_assert_false (game_state_get_active (f->root));
}

static void
test_a_won_game_leads_back_to_the_title (void)
{
  g_autofree char *path = g_build_filename (make_scratch_folder (), "scores.ini", NULL);
  g_autoptr (Fixture) f = fixture_new (path);
  g_autoptr (DemoScores) saved = NULL;

  fixture_set_levels (f, CHOICE, 2);
  watch (f, find (f, GAME));
  fixture_begin_game (f);
  walk_until (f, "right", GAME "/cleared");
  g_assert_true (shows (f->root, "Cleared"));
  walk_until (f, "right", GAME "/ending/victory");
  g_assert_true (shows (f->root, "You escaped with 7000 points"));
  run_until (f, DEMO_SCREENS "/attract/title");
  assert_entries (f, "intro gameplay cleared next-level intro gameplay cleared next-level ending");

  /* Twice a coin, the whole time bonus and the ghost bonus; then five lives. */
  saved = demo_scores_open (path);
  g_assert_cmpuint (saved->table->len, ==, 1);
  g_assert_cmpint (g_array_index (saved->table, DemoScore, 0).points, ==,
                   2 * (50 + 1200 + 1000) + 5 * 500);
  g_assert_cmpint (g_array_index (saved->table, DemoScore, 0).levels, ==, 2);
}

static void
test_the_fifth_death_ends_the_game (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (CHOICE);

  watch (f, find (f, GAME));
  walk_until (f, "left", GAME "/ending/defeat");
  assert_entries (
      f, "restart gameplay restart gameplay restart gameplay restart gameplay restart ending");
  g_assert_true (shows (f->root, "Game over"));

  tap (f, "confirm");
  g_assert_cmpint (run_until (f, DEMO_SCREENS "/attract/title"), ==, 1);
  fixture_begin_game (f);
  g_assert_cmpint (f->session->lives, ==, DEMO_LIVES);
}

static void
test_a_restart_brings_the_level_back (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("^o@..#.g.E\n##########");

  strike (actor (f, "guards/guard"), "slashed", 0, 0);
  walk_until (f, "left", GAME "/restart");
  g_assert_cmpint (f->world->tally.coins, ==, 1);
  run_until (f, DEMO_GAMEPLAY_PATH);

  g_assert_cmpint (demo_level_count (f->world->level, DEMO_TILE_COIN), ==, 1);
  g_assert_cmpint (f->session->points + f->world->tally.points, ==, 0);
  g_assert_cmpstr (state_of (actor (f, "guards/guard")), ==, "idle");
}

static void
test_a_paused_level_is_frozen_and_visible (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("@#...g.....E\n############");
  DemoBody *guard = actor (f, "guards/guard");
  double x;

  pause_game (f);
  x = guard->x;
  run_for (f, 5);
  g_assert_cmpfloat (guard->x, ==, x);
  g_assert_true (shows (f->root, "Arena") && shows (f->root, "Paused"));

  tap (f, "pause");
  run_for (f, 1);
  g_assert_cmpfloat (guard->x, >, x);
  g_assert_false (shows (f->root, "Paused"));
}

static void
test_help_is_pushed_over_the_pause_menu (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (CHOICE);

  pause_game (f);
  watch (f, find (f, PAUSE_MENU));
  tap (f, "down");
  tap (f, "confirm");
  run_until (f, DEMO_GAMEPLAY_PATH "/help");
  g_assert_cmpuint (game_machine_get_depth (find (f, DEMO_GAMEPLAY_PATH)), ==, 3);
  g_assert_true (shows (f->root, "Arena") && shows (f->root, "Reach the red gate"));

  tap (f, "other");
  tap (f, "up");
  tap (f, "confirm");
  run_until (f, DEMO_GAMEPLAY_PATH "/playing");
  assert_entries (f, "dismissed gone arriving in-use dismissed gone");
}

static void
test_the_pause_menu_quits_to_the_title (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (CHOICE);

  pause_game (f);
  watch (f, find (f, DEMO_SCREENS));
  tap (f, "up");
  tap (f, "confirm");
  run_for (f, 1);
  assert_entries (f, "attract");
}

static void
test_a_key_released_in_a_pause_does_not_stick (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("E@..........\n############");

  demo_pad_press (f->root, "right");
  pause_game (f);
  demo_pad_release (f->root, "right");
  tap (f, "confirm");
  run_for (f, 1);
  g_assert_true (is_running (f, DEMO_GAMEPLAY_PATH "/playing"));
  g_assert_cmpfloat (f->world->ninja->vx, ==, 0);
}

static void
test_losing_focus_pauses (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (CHOICE);

  game_state_send (demo_pad_of (f->root), "focus-out", NULL);
  game_state_send (demo_pad_of (f->root), "focus-in", NULL);
  run_for (f, 1);
  g_assert_true (is_running (f, PAUSE_MENU "/in-use"));
}

static void
test_a_level_that_begins_unfocused_pauses (void)
{
  g_autoptr (Fixture) f = fixture_new (NULL);

  tap (f, "confirm");
  tap (f, "confirm");
  run_until (f, GAME "/intro");
  game_state_send (demo_pad_of (f->root), "focus-out", NULL);
  run_until (f, DEMO_GAMEPLAY_PATH);
  g_assert_cmpint (run_until (f, PAUSE_MENU), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/screens/attract-alternates-until-a-press",
                   test_attract_alternates_until_a_press);
  g_test_add_func ("/demo/screens/a-menu-slides-out-before-its-choice-takes-effect",
                   test_a_menu_slides_out_before_its_choice_takes_effect);
  g_test_add_func ("/demo/screens/presses-during-slides-wait-their-turn",
                   test_presses_during_slides_wait_their_turn);
  g_test_add_func ("/demo/screens/a-won-game-leads-back-to-the-title",
                   test_a_won_game_leads_back_to_the_title);
  g_test_add_func ("/demo/screens/the-fifth-death-ends-the-game",
                   test_the_fifth_death_ends_the_game);
  g_test_add_func ("/demo/screens/a-restart-brings-the-level-back",
                   test_a_restart_brings_the_level_back);
  g_test_add_func ("/demo/screens/a-paused-level-is-frozen-and-visible",
                   test_a_paused_level_is_frozen_and_visible);
  g_test_add_func ("/demo/screens/help-is-pushed-over-the-pause-menu",
                   test_help_is_pushed_over_the_pause_menu);
  g_test_add_func ("/demo/screens/the-pause-menu-quits-to-the-title",
                   test_the_pause_menu_quits_to_the_title);
  g_test_add_func ("/demo/screens/a-key-released-in-a-pause-does-not-stick",
                   test_a_key_released_in_a_pause_does_not_stick);
  g_test_add_func ("/demo/screens/losing-focus-pauses", test_losing_focus_pauses);
  g_test_add_func ("/demo/screens/a-level-that-begins-unfocused-pauses",
                   test_a_level_that_begins_unfocused_pauses);

  return g_test_run ();
}
