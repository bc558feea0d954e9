#include "fixture.h"

#define POND                                                                                       \
  "...#......................\n"                                                                   \
  "E.@#.........S............\n"                                                                   \
  "##########################"
#define OUT_OF_SIGHT 100

/* Lets the slime notice the ninja, and returns it once it is in the state. */
static DemoBody *
lure (Fixture *f, const char *state)
{
  DemoBody *slime = actor (f, "slimes/slime");

  watch (f, slime->mind);
  place (f->world->ninja, slime->x + 150);
  run_until_in (f, slime, state);
  return slime;
}

static void
test_ignores_what_is_far (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (POND);
  DemoBody *slime = actor (f, "slimes/slime");

  watch (f, slime->mind);
  place (f->world->ninja, slime->x + 250);
  run_for (f, 3);
  g_assert_cmpstr (state_of (slime), ==, "idle");
  assert_entries (f, "");
}

static void
test_hunts_the_ninja_down (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (POND);

  lure (f, "attack");
  run_until_in (f, f->world->ninja, "dead");
  run_ticks (f, 3);
  assert_entries (f, "choose-target move-to-target attack choose-target idle");
}

static void
test_gives_up_choosing_when_none_is_left (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (POND);

  lure (f, "choose-target");
  place (f->world->ninja, OUT_OF_SIGHT);
  run_for (f, 1);
  assert_entries (f, "choose-target idle");
}

static void
test_gives_up_the_chase_when_the_target_is_invalid (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (POND);

  lure (f, "move-to-target");
  place (f->world->ninja, OUT_OF_SIGHT);
  run_for (f, 1);
  assert_entries (f, "choose-target move-to-target idle");
}

static void
test_follows_a_target_that_moves_out_of_range (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (POND);
  DemoBody *slime = lure (f, "attack");

  run_ticks (f, 23);
  place (f->world->ninja, slime->x + 120);
  run_ticks (f, 2);
  assert_entries (f, "choose-target move-to-target attack move-to-target");
  g_assert_cmpstr (state_of (f->world->ninja), ==, "walking");
}

static void
test_hunts_the_nearest_and_then_the_next (void)
{
  g_autoptr (Fixture) f =
      fixture_new_playing ("...#..............\nE.@#...g..S...G...\n##################");
  DemoBody *slime = actor (f, "slimes/slime"), *nearer = actor (f, "guards/guard");

  /* The guards stand still, and events still reach them. */
  game_state_set_enabled (game_state_get_parent (nearer->mind), FALSE);
  run_until_in (f, slime, "move-to-target");
  watch (f, slime->mind);
  g_assert_true (demo_target_of (slime->mind) == nearer);
  run_until_in (f, nearer, "ragdoll");
  place (actor (f, "guards/guard-2"), slime->x + 150);
  run_until_in (f, actor (f, "guards/guard-2"), "ragdoll");
  run_ticks (f, 3);
  assert_entries (f, "attack choose-target move-to-target attack choose-target idle");
}

static void
test_bursts_when_slashed (void)
{
  g_autoptr (Fixture) f = fixture_new_playing (POND);

  lure (f, "attack");
  tap (f, "left");
  tap (f, "slash");
  run_for (f, 2);
  assert_entries (f, "choose-target move-to-target attack puddle");
  g_assert_cmpint (f->world->tally.points, ==, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/slime/ignores-what-is-far", test_ignores_what_is_far);
  g_test_add_func ("/demo/slime/hunts-the-ninja-down", test_hunts_the_ninja_down);
  g_test_add_func ("/demo/slime/gives-up-choosing-when-none-is-left",
                   test_gives_up_choosing_when_none_is_left);
  g_test_add_func ("/demo/slime/gives-up-the-chase-when-the-target-is-invalid",
                   test_gives_up_the_chase_when_the_target_is_invalid);
  g_test_add_func ("/demo/slime/follows-a-target-that-moves-out-of-range",
                   test_follows_a_target_that_moves_out_of_range);
  g_test_add_func ("/demo/slime/hunts-the-nearest-and-then-the-next",
                   test_hunts_the_nearest_and_then_the_next);
  g_test_add_func ("/demo/slime/bursts-when-slashed", test_bursts_when_slashed);

  return g_test_run ();
}
