#include "fixture.h"

/* The ninja waits behind a wall. The guard has another wall to his left, and a ledge to his right. */
#define YARD                                                                                       \
  "...#....................\n"                                                                     \
  "E.@#........g...........\n"                                                                     \
  "#####################..."
#define LEFT_END (4 * DEMO_TILE)
#define RIGHT_END (21 * DEMO_TILE)

static DemoBody *
watch_guard (Fixture *f)
{
  DemoBody *guard = actor (f, "guards/guard");

  watch (f, guard->mind);
  return guard;
}

static void
make_noise (Fixture *f, double x)
{
  demo_world_make_noise (f->world, (DemoPoint){ x, f->world->ninja->y }, 1000);
}

static void
count_shot (GListModel *bullets, guint position, guint removed, guint added, guint *shots)
{
  *shots += added;
}

static void
test_turns_at_walls_and_ledges (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);
  DemoBody *guard = watch_guard (f);
  double least = guard->x, most = guard->x, y = guard->y;
  int turns = 0;

  for (int tick = 0; tick < 35 * 60; tick++)
    {
      int facing = guard->facing;

      run_ticks (f, 1);
      turns += guard->facing != facing;
      least = MIN (least, guard->x);
      most = MAX (most, guard->x);
    }

  g_assert_cmpint (turns, ==, 3);
  g_assert_cmpfloat_with_epsilon (least, LEFT_END + 18, 2);
  g_assert_cmpfloat_with_epsilon (most, RIGHT_END - 18, 2);
  g_assert_cmpfloat (guard->y, ==, y);
  assert_entries (f, "");
}

static void
test_runs_to_a_sound_and_calms_down (void)
{
  static const double sounds[][2] = {
    { 300, 300 }, { 700, 700 }, { 20, LEFT_END + 18 }, { 950, RIGHT_END - 18 }
  };

  for (guint i = 0; i < G_N_ELEMENTS (sounds); i++)
    {
      g_autoptr (Fixture) f = fixture_new_playing (YARD);
      DemoBody *guard = watch_guard (f);

      make_noise (f, sounds[i][0]);
      run_until_in (f, guard, "alarmed/standing");
      g_assert_cmpfloat_with_epsilon (guard->x, sounds[i][1], 3);
      g_assert_cmpint (run_until_in (f, guard, "idle"), ==, 120);
      assert_entries (f, "alarmed idle");
    }
}

static void
test_a_new_sound_alarms_him_afresh (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);
  DemoBody *guard = watch_guard (f);

  make_noise (f, 600);
  run_until_in (f, guard, "alarmed/standing");
  run_for (f, 1.5);
  make_noise (f, 400);
  run_until_in (f, guard, "alarmed/standing");

  g_assert_cmpfloat_with_epsilon (guard->x, 400, 3);
  g_assert_cmpint (run_until_in (f, guard, "idle"), ==, 120);
  assert_entries (f, "alarmed alarmed idle");
}

static void
test_endless_noise_does_not_lure_him_off_a_ledge (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);
  DemoBody *guard = watch_guard (f);

  for (int tick = 0; tick < 300; tick++)
    {
      make_noise (f, 950);
      run_ticks (f, 1);
    }
  g_assert_cmpfloat_with_epsilon (guard->x, RIGHT_END - 18, 3);
}

static void
test_hears_running_but_not_sneaking (void)
{
  for (int sneaking = 0; sneaking <= 1; sneaking++)
    {
      g_autoptr (Fixture) f = fixture_new_playing (YARD);
      DemoBody *guard = watch_guard (f);

      place (f->world->ninja, guard->x - 140);
      if (sneaking)
        demo_pad_press (f->root, "down");
      demo_pad_press (f->root, "right");
      while (guard->x - f->world->ninja->x > 40 && demo_body_is_in (guard, "idle"))
        run_ticks (f, 1);
      assert_entries (f, sneaking ? "" : "alarmed shoot");
    }
}

static void
test_fires_exactly_four_shots (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);
  g_autoptr (GListModel) bullets =
      game_state_observe_children (game_state_find (f->world->ninja->mind, "bullets"));
  DemoBody *guard = watch_guard (f);
  guint shots = 0;

  g_signal_connect (bullets, "items-changed", G_CALLBACK (count_shot), &shots);
  for (guint volley = 1; volley <= 2; volley++)
    {
      place (f->world->ninja, guard->x + 150);
      run_ticks (f, 1);
      place (f->world->ninja, 100);
      make_noise (f, 300);
      run_until_in (f, guard, "idle");
      run_for (f, 1);

      assert_entries (f, "shoot idle");
      g_assert_cmpuint (shots, ==, (guint64) 4 * volley);
    }
  g_signal_handlers_disconnect_by_data (bullets, &shots);
}

static void
test_shoots_when_alarmed (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);
  DemoBody *guard = watch_guard (f);

  place (f->world->ninja, guard->x - 150);
  run_for (f, 0.5);
  assert_entries (f, "");

  make_noise (f, f->world->ninja->x);
  run_until_in (f, f->world->ninja, "dead");
  assert_entries (f, "alarmed shoot");
}

static void
test_sees_neither_through_walls_nor_into_bushes (void)
{
  g_autoptr (Fixture) f = fixture_new_playing ("...#..........\nE.@#.%......G.\n##############");
  DemoBody *guard = watch_guard (f);

  demo_pad_press (f->root, "down");
  place (f->world->ninja, 5.5 * DEMO_TILE);
  run_for (f, 4);
  g_assert_cmpfloat (guard->x - f->world->ninja->x, <, 100);
  assert_entries (f, "");

  place (f->world->ninja, 2.5 * DEMO_TILE);
  run_for (f, 1);
  assert_entries (f, "");

  place (f->world->ninja, 4.3 * DEMO_TILE);
  run_ticks (f, 1);
  assert_entries (f, "shoot");
}

static void
test_shoots_at_a_flying_body (void)
{
  g_autoptr (Fixture) f =
      fixture_new_playing ("...#..............\nE.@#..g....g......\n##################");
  DemoBody *guard = watch_guard (f), *other = actor (f, "guards/guard-2");

  strike (other, "slashed", 0, 0);
  run_for (f, 0.5);
  assert_entries (f, "");

  strike (other, "slashed", 0, -400);
  run_ticks (f, 2);
  assert_entries (f, "shoot");
  g_assert_true (demo_target_of (guard->mind) == other);
}

static void
test_falls_from_any_state (void)
{
  static const char *const states[] = { "idle", "alarmed", "shoot" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (states); i++)
    {
      g_autoptr (Fixture) f = fixture_new_playing (YARD);
      DemoBody *guard = actor (f, "guards/guard");

      if (i / 2 == 1)
        make_noise (f, 700);
      if (i / 2 == 2)
        place (f->world->ninja, guard->x + 150);
      run_until_in (f, guard, states[i / 2]);

      watch_guard (f);
      strike (guard, i % 2 ? "hit" : "slashed", 0, -100);
      run_for (f, 3);
      assert_entries (f, "ragdoll");
      g_assert_cmpstr (state_of (f->world->ninja), ==, "walking");
    }
}

static void
test_a_ragdoll_only_bounces (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (YARD);
  DemoBody *guard = watch_guard (f);
  double x = guard->x, y = guard->y;

  strike (guard, "slashed", 0, 0);
  place (f->world->ninja, x + 100);
  game_state_send (guard->mind, "noise", g_variant_new ("(dd)", 0.0, y));
  run_for (f, 2);
  g_assert_cmpfloat (guard->x, ==, x);

  strike (guard, "hit", -200, -400);
  run_for (f, 0.2);
  g_assert_cmpfloat (guard->x, <, x - 30);
  g_assert_cmpfloat (guard->y, <, y - 30);
  assert_entries (f, "ragdoll");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/guard/turns-at-walls-and-ledges", test_turns_at_walls_and_ledges);
  g_test_add_func ("/demo/guard/runs-to-a-sound-and-calms-down",
                   test_runs_to_a_sound_and_calms_down);
  g_test_add_func ("/demo/guard/a-new-sound-alarms-him-afresh", test_a_new_sound_alarms_him_afresh);
  g_test_add_func ("/demo/guard/endless-noise-does-not-lure-him-off-a-ledge",
                   test_endless_noise_does_not_lure_him_off_a_ledge);
  g_test_add_func ("/demo/guard/hears-running-but-not-sneaking",
                   test_hears_running_but_not_sneaking);
  g_test_add_func ("/demo/guard/fires-exactly-four-shots", test_fires_exactly_four_shots);
  g_test_add_func ("/demo/guard/shoots-when-alarmed", test_shoots_when_alarmed);
  g_test_add_func ("/demo/guard/sees-neither-through-walls-nor-into-bushes",
                   test_sees_neither_through_walls_nor_into_bushes);
  g_test_add_func ("/demo/guard/shoots-at-a-flying-body", test_shoots_at_a_flying_body);
  g_test_add_func ("/demo/guard/falls-from-any-state", test_falls_from_any_state);
  g_test_add_func ("/demo/guard/a-ragdoll-only-bounces", test_a_ragdoll_only_bounces);

  return g_test_run ();
}
