#include "fixture.h"
#include "saving/rewind.h"
#include "text-canvas.h"

#define REWIND "/main/rewind"
#define SPIKES "^o@.......E\n###########"

static Fixture *
fixture_new_recording (const char *map)
{
  Fixture *f = fixture_new (NULL);

  demo_add_rewind (GAME_ENGINE (f->root));
  if (map != NULL)
    fixture_set_levels (f, map, 1);
  fixture_begin_game (f);
  return f;
}

/* The first tick only notices the key. */
static void
rewind_for (Fixture *f, double seconds)
{
  demo_pad_press (f->root, "rewind");
  run_ticks (f, 1);
  run_for (f, seconds);
  demo_pad_release (f->root, "rewind");
  run_until (f, REWIND "/recording");
}

static void
die (Fixture *f, const char *until)
{
  demo_pad_press (f->root, "left");
  run_until (f, until);
  demo_pad_release (f->root, "left");
}

/* The ninja fights his way into the first level and is shot, more than once. */
static void
test_each_tick_goes_back_by_one_for_ten_seconds (void)
{
  static const char *const buttons[] = { "jump", "slash", "throw" };
  g_autoptr (Fixture) f = fixture_new_recording (NULL);
  g_autoptr (GPtrArray) past = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  int lives;

  demo_pad_press (f->root, "right");
  demo_pad_press (f->root, "up");
  for (int tick = 0; tick <= 900; tick++)
    {
      if (tick % 23 == 0)
        tap (f, buttons[tick % 3]);
      if (tick == 900)
        demo_pad_press (f->root, "rewind");
      run_ticks (f, 1);
      g_ptr_array_add (past, game_state_save (find (f, GAME)));
    }

  lives = f->session->lives;
  for (guint back = 1; back <= DEMO_REWIND_TICKS + 20; back++)
    {
      g_autoptr (GBytes) now = NULL;

      run_ticks (f, 1);
      now = game_state_save (find (f, GAME));
      g_assert_true (g_bytes_equal (now, past->pdata[900 - MIN (back, DEMO_REWIND_TICKS)]));
      g_assert_true (shows (f->root, back < 598 ? "Rewinding" : "0.0 s left"));
    }
  g_assert_cmpint (f->session->lives, >, lives);
}

static void
test_a_death_is_undone (void)
{
  g_autoptr (Fixture) f = fixture_new_recording (SPIKES);

  run_for (f, 1);
  die (f, GAME "/restart");
  g_assert_true (shows (f->root, "hold to rewind"));
  run_until (f, DEMO_GAMEPLAY_PATH);
  g_assert_cmpint (f->session->lives, ==, DEMO_LIVES - 1);

  rewind_for (f, 3);
  run_for (f, 5);
  g_assert_cmpint (f->session->lives, ==, DEMO_LIVES);
  g_assert_cmpstr (state_of (f->world->ninja), ==, "walking");
  g_assert_true (shows (f->root, "0 / 1"));
}

static void
test_the_last_death_is_undone_and_scores_once (void)
{
  g_autoptr (Fixture) f = fixture_new_recording (SPIKES);

  f->session->lives = 1;
  run_for (f, 1);
  for (int i = 0; i < 2; i++)
    {
      die (f, GAME "/ending/defeat");
      rewind_for (f, 3);
      g_assert_cmpstr (state_of (f->world->ninja), ==, "walking");
      g_assert_cmpuint (f->session->scores->table->len, ==, 1);
    }

  demo_pad_press (f->root, "right");
  run_until (f, GAME "/ending/victory");
  g_assert_cmpuint (f->session->scores->table->len, ==, 2);
}

static void
test_a_pause_uses_none_of_the_ten_seconds (void)
{
  g_autoptr (Fixture) f = fixture_new_recording (SPIKES);

  run_for (f, 2);
  tap (f, "pause");
  run_for (f, 11);
  rewind_for (f, 1);
  g_assert_true (is_running (f, DEMO_GAMEPLAY_PATH "/playing"));
  g_assert_cmpfloat_with_epsilon (f->world->tally.seconds, 1, 0.05);
}

static void
test_a_press_counts_once_the_key_is_up (void)
{
  g_autoptr (Fixture) f = fixture_new_recording (SPIKES);

  run_for (f, 1);
  watch (f, f->world->ninja->mind);
  demo_pad_press (f->root, "rewind");
  run_ticks (f, 5);
  tap (f, "slash");
  run_ticks (f, 5);
  demo_pad_release (f->root, "rewind");
  tap (f, "jump");
  run_for (f, 1);
  assert_entries (f, "jumping falling walking");
}

static void
test_it_stops_where_the_game_began (void)
{
  g_autoptr (Fixture) f = fixture_new_recording (SPIKES);

  run_for (f, 1);
  game_state_go_to (f->root, DEMO_SCREENS "/attract");
  rewind_for (f, 1);
  g_assert_true (is_running (f, DEMO_SCREENS "/lobby"));

  tap (f, "confirm");
  run_until (f, GAME "/intro");
  run_for (f, 1);
  rewind_for (f, 5);
  g_assert_cmpfloat (game_state_get_elapsed (find (f, GAME "/intro")), <, 0.05);
  run_until (f, DEMO_GAMEPLAY_PATH);
}

/* At 240 frames a second, he is never drawn further right than in the frame before. */
static void
test_frames_between_ticks_move_backwards_too (void)
{
  g_autoptr (Fixture) f = fixture_new_recording ("E@..................\n####################");
  double last = G_MAXDOUBLE;

  demo_pad_press (f->root, "right");
  run_for (f, 1);
  demo_pad_press (f->root, "rewind");
  run_until (f, REWIND "/rewinding");
  for (int frame = 0; frame < 200; frame++)
    {
      double x = demo_body_get_pose (f->world->ninja).feet.x;

      g_assert_cmpfloat (x, <, last);
      last = x;
      game_engine_advance (GAME_ENGINE (f->root), DEMO_TICK / 4);
    }
}

static void
test_a_sign_teaches_it (void)
{
  g_autoptr (Fixture) f = fixture_new_recording (NULL);

  place (f->world->ninja, 24 * DEMO_TILE);
  g_assert_true (shows (f->root, "Hold R to rewind"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/rewind/each-tick-goes-back-by-one-for-ten-seconds",
                   test_each_tick_goes_back_by_one_for_ten_seconds);
  g_test_add_func ("/demo/rewind/a-death-is-undone", test_a_death_is_undone);
  g_test_add_func ("/demo/rewind/the-last-death-is-undone-and-scores-once",
                   test_the_last_death_is_undone_and_scores_once);
  g_test_add_func ("/demo/rewind/a-pause-uses-none-of-the-ten-seconds",
                   test_a_pause_uses_none_of_the_ten_seconds);
  g_test_add_func ("/demo/rewind/it-stops-where-the-game-began",
                   test_it_stops_where_the_game_began);
  g_test_add_func ("/demo/rewind/frames-between-ticks-move-backwards-too",
                   test_frames_between_ticks_move_backwards_too);
  g_test_add_func ("/demo/rewind/a-sign-teaches-it", test_a_sign_teaches_it);
  g_test_add_func ("/demo/rewind/a-press-counts-once-the-key-is-up",
                   test_a_press_counts_once_the_key_is_up);

  return g_test_run ();
}
