#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "fixture.h"
#include "saving/rewind.h"
#include "saving/save-file.h"
#include "saving/slot.h"
#include "scratch.h"
#include "text-canvas.h"

/* In a folder that is not there yet. */
static char *
new_path (void)
{
  return g_build_filename (make_scratch_folder (), "moonstep", "saved-game", NULL);
}

static Fixture *
launch (const char *path)
{
  Fixture *f = fixture_new (NULL);

  game_state_stop (f->root);
  demo_add_rewind (GAME_ENGINE (f->root));
  demo_add_slot (GAME_ENGINE (f->root), path);
  game_state_start (f->root);
  return f;
}

static void
tell (Fixture *f, const char *event)
{
  g_assert_true (game_state_send (find (f, DEMO_SLOT_PATH), event, NULL));
}

/* Returns how far he has come. */
static double
walk (Fixture *f)
{
  demo_pad_press (f->root, "right");
  run_for (f, 0.3);
  demo_pad_release (f->root, "right");
  return f->world->ninja->x;
}

static void
open_menu (Fixture *f)
{
  tap (f, "other");
  run_until (f, MAIN_MENU "/in-use");
}

static void
quit_to_title (Fixture *f)
{
  if (!is_running (f, PAUSE_MENU))
    tap (f, "pause");
  tap (f, "up");
  tap (f, "confirm");
  run_for (f, 1);
}

static void
expect_warning (const char *pattern)
{
  g_test_expect_message (NULL, G_LOG_LEVEL_WARNING, pattern);
}

static void
assert_kept (const char *path, int n, const char *contents)
{
  g_autofree char *aside = g_strdup_printf ("%s.unreadable-%d", path, n);
  g_autofree char *kept = NULL;

  g_test_assert_expected_messages ();
  g_assert_true (g_file_get_contents (aside, &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, contents);
}

static void
test_a_load_brings_back_what_was_saved (void)
{
  g_autofree char *path = new_path ();
  g_autoptr (Fixture) f = launch (path);
  double x;

  fixture_begin_game (f);
  x = walk (f);
  tell (f, "save");
  g_assert_true (shows (f->root, "Saved"));
  strike (f->world->ninja, "hit", 100, 0);
  run_until (f, GAME "/restart");
  run_for (f, 1);
  g_assert_false (shows (f->root, "Saved"));

  tell (f, "load");
  g_assert_true (shows (f->root, "Loaded") && is_running (f, DEMO_GAMEPLAY_PATH "/playing"));
  g_assert_cmpfloat (f->world->ninja->x, ==, x);
  g_assert_cmpint (f->session->lives, ==, DEMO_LIVES);

  /* A rewind does not lead back into the game that was left. */
  demo_pad_press (f->root, "rewind");
  run_for (f, 1);
  g_assert_cmpfloat_with_epsilon (f->world->ninja->x, x, 10);
  g_assert_cmpstr (state_of (f->world->ninja), ==, "walking");
}

static void
test_with_no_game_there_is_nothing_to_do (void)
{
  g_autofree char *path = new_path ();
  g_autoptr (Fixture) f = launch (path);

  open_menu (f);
  g_assert_false (shows (f->root, "Continue"));
  tell (f, "load");
  g_assert_true (shows (f->root, "There is no saved game"));
  tell (f, "save");
  g_assert_true (shows (f->root, "There is no game to save"));
  tell (f, "close");
  g_assert_false (game_state_get_active (f->root) || g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_either_way_of_quitting_can_be_continued (void)
{
  for (int closes = 0; closes <= 1; closes++)
    {
      g_autofree char *path = new_path ();
      g_autoptr (Fixture) f = launch (path);
      g_autoptr (Fixture) next = NULL;
      double x;

      fixture_begin_game (f);
      x = walk (f);
      if (closes)
        {
          tell (f, "close");
          g_assert_false (game_state_get_active (f->root));
        }
      else
        {
          quit_to_title (f);
          open_menu (f);
          g_assert_true (shows (f->root, "Continue\nPlay"));

          /* The menu picks its items again when the help page has gone. */
          tap (f, "down");
          tap (f, "down");
          tap (f, "confirm");
          run_until (f, DEMO_SCREENS "/help");
          open_menu (f);
          g_assert_true (shows (f->root, "Continue\nPlay"));
        }

      next = launch (path);
      open_menu (next);
      tap (next, "confirm");
      run_until (next, PAUSE_MENU "/in-use");
      g_assert_cmpfloat (next->world->ninja->x, ==, x);
      tap (next, "confirm");
      run_until (next, DEMO_GAMEPLAY_PATH "/playing");
    }
}

static void
test_an_unreadable_file_is_kept (void)
{
  g_autofree char *path = g_build_filename (make_scratch_folder (), "saved-game", NULL);
  g_autoptr (Fixture) f = NULL;

  g_assert_true (g_file_set_contents (path, "Moonstep game 2\n", -1, NULL));
  expect_warning ("*kept as saved-game.unreadable-1*version 2*");
  f = launch (path);
  assert_kept (path, 1, "Moonstep game 2\n");
  open_menu (f);
  g_assert_true (shows (f->root, "kept as saved-game.unreadable-1.\nIt has version 2"));
  g_assert_false (shows (f->root, "Continue"));

  /* One that turns up later is not written over either. */
  fixture_begin_game (f);
  g_assert_true (g_file_set_contents (path, "Moonstep game 1\nhalf", -1, NULL));
  expect_warning ("*kept as saved-game.unreadable-2*");
  tell (f, "save");
  assert_kept (path, 2, "Moonstep game 1\nhalf");
  g_assert_true (shows (f->root, "unreadable-2"));
  tell (f, "load");
  g_assert_true (shows (f->root, "Loaded"));
}

static void
test_a_continue_that_fails_leads_back_to_the_menu (void)
{
  g_autofree char *path = g_build_filename (make_scratch_folder (), "saved-game", NULL);
  g_autoptr (Fixture) other = fixture_new (NULL);
  g_autoptr (GBytes) misfit = game_state_save (find (other, DEMO_SCREENS));
  g_autoptr (Fixture) f = NULL;

  g_assert_true (demo_save_file_write (path, DEMO_SAVE_GAME, misfit, NULL));
  f = launch (path);
  open_menu (f);
  expect_warning ("*kept as saved-game.unreadable-1*");
  tap (f, "confirm");
  run_for (f, 1);
  g_test_assert_expected_messages ();
  g_assert_true (is_running (f, MAIN_MENU "/in-use") && shows (f->root, "cannot be read"));
  g_assert_false (shows (f->root, "Continue"));
}

/* A limit on the size of files stands in for the disk. */
static void
test_a_full_disk_loses_nothing (void)
{
  g_autofree char *path = new_path ();
  g_autoptr (Fixture) f = launch (path);
  struct rlimit roomy;
  double first, second;

  fixture_begin_game (f);
  first = walk (f);
  tell (f, "save");
  second = walk (f);

  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &roomy));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, roomy.rlim_max }));
  expect_warning ("The game cannot be saved.*");
  tell (f, "save");
  expect_warning ("*Quit again*");
  quit_to_title (f);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &roomy));

  g_test_assert_expected_messages ();
  g_assert_true (is_running (f, PAUSE_MENU "/in-use") && shows (f->root, "Quit again"));
  g_assert_cmpfloat (f->world->ninja->x, ==, second);
  tell (f, "load");
  g_assert_cmpfloat (f->world->ninja->x, ==, first);
}

static void
test_a_second_close_leaves_without_saving (void)
{
  g_autofree char *obstacle = g_build_filename (make_scratch_folder (), "file", NULL);
  g_autofree char *path = g_build_filename (obstacle, "saved-game", NULL);
  g_autoptr (Fixture) f = launch (path);

  g_assert_true (g_file_set_contents (obstacle, "", 0, NULL));
  fixture_begin_game (f);

  /* The warning counts only while it shows. */
  for (int i = 0; i < 2; i++)
    {
      run_for (f, 11 * i);
      expect_warning ("*Quit again*");
      tell (f, "close");
      g_test_assert_expected_messages ();
      g_assert_true (game_state_get_active (f->root));
    }
  tell (f, "close");
  g_assert_false (game_state_get_active (f->root));
}

/* Saves, loads and rewinds fall in slides, pauses, deaths and each other. A critical or a bad shape
 * fails the test, and the pad must never be left holding presses back. */
static void
test_any_keys_in_any_order (void)
{
  static const char *const keys[] = { "right", "right",   "up",      "down",  "jump",  "slash",
                                      "throw", "confirm", "confirm", "pause", "rewind" };
  g_autofree char *path = new_path ();
  g_autoptr (Fixture) f = launch (path);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (int i = 0; i < 2000; i++)
    {
      const char *key = keys[g_rand_int_range (dice, 0, G_N_ELEMENTS (keys))];

      if (!game_state_get_active (f->root))
        game_state_start (f->root);
      demo_pad_press (f->root, key);
      if (i % 50 == 0)
        game_state_send (demo_pad_of (f->root), i % 500 == 0 ? "focus-out" : "focus-in", NULL);
      run_ticks (f, g_rand_int_range (dice, 0, 20));
      if (game_state_get_active (f->root) && g_rand_int_range (dice, 0, 12) == 0)
        tell (f, g_rand_boolean (dice) ? "load" : g_rand_boolean (dice) ? "save" : "close");
      run_ticks (f, g_rand_int_range (dice, 0, 10));
      demo_pad_release (f->root, key);

      g_assert_cmpint (shows (f->root, "inspector"), ==, game_state_get_active (f->root));
      if (game_state_get_active (f->root) && !game_state_get_enabled (demo_pad_of (f->root)))
        g_assert_true (is_running (f, MAIN_MENU) || is_running (f, PAUSE_MENU));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/slot/a-load-brings-back-what-was-saved",
                   test_a_load_brings_back_what_was_saved);
  g_test_add_func ("/demo/slot/with-no-game-there-is-nothing-to-do",
                   test_with_no_game_there_is_nothing_to_do);
  g_test_add_func ("/demo/slot/either-way-of-quitting-can-be-continued",
                   test_either_way_of_quitting_can_be_continued);
  g_test_add_func ("/demo/slot/an-unreadable-file-is-kept", test_an_unreadable_file_is_kept);
  g_test_add_func ("/demo/slot/a-continue-that-fails-leads-back-to-the-menu",
                   test_a_continue_that_fails_leads_back_to_the_menu);
  g_test_add_func ("/demo/slot/a-full-disk-loses-nothing", test_a_full_disk_loses_nothing);
  g_test_add_func ("/demo/slot/a-second-close-leaves-without-saving",
                   test_a_second_close_leaves_without_saving);
  g_test_add_func ("/demo/slot/any-keys-in-any-order", test_any_keys_in_any_order);

  return g_test_run ();
}
