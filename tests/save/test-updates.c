/* Saves that an earlier version of the program made. */

#include "saving.h"

/* Plays @script in the old version. */
static GBytes *
save_old (const char *tree, const char *statements, const char *script)
{
  g_autoptr (Fixture) f = saving_new_started (tree, statements);

  fixture_do (f, script);
  return save (f, "root");
}

static void
was (Fixture *f, const char *name, const char *path)
{
  game_state_add_former_path (state_of (f, name), path);
}

static void
test_renamed_state_takes_its_place_clock_and_data (void)
{
  g_autoptr (Fixture) old = saving_new_started ("{field, bank{desk, safe}}", NULL);
  g_autoptr (Fixture) f = saving_new_started ("{field, vault{desk, safe}}", NULL);
  g_autoptr (GBytes) saved = NULL;

  set_data (old, "bank", "9000");
  fixture_do (old, "go_to bank/safe; tick; tick");
  saved = save (old, "root");
  assert_refused (f, saved, GAME_FLOW_ERROR_MISMATCH,
                  "The save does not fit at /bank: it holds data, and there is no such state now. "
                  "Give that path to a state as its former path, or have it built");

  was (f, "vault", "bank");
  restore (f, "root", saved);
  assert_trace (f, "-field =vault:9000 =safe");
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "vault")), ==, 2);
}

static void
test_inactive_data_is_not_lost_in_silence (void)
{
  g_autoptr (Fixture) old = saving_new_started ("{field, town{bank}}", NULL);
  g_autoptr (Fixture) f = saving_new_started ("{field}", NULL);
  g_autoptr (Fixture) plain = saving_new_started ("{field, town{}}", NULL);
  g_autoptr (GBytes) saved = NULL;

  set_data (old, "bank", "9000");
  saved = save (old, "root");
  assert_refused (f, saved, GAME_FLOW_ERROR_MISMATCH, "* at /town/bank: it holds data*");

  game_machine_add (machine_of (plain, "town"), "bank", game_callback_state_new ());
  assert_refused (plain, saved, GAME_FLOW_ERROR_MISMATCH, "* at /town/bank: *no restore_data*");

  was (f, "root", "town");
  restore (f, "root", saved);
  assert_trace (f, "-field =field");
}

static void
test_new_parent_enters_around_a_restored_stack (void)
{
  g_autoptr (GBytes) saved = save_old ("{game, menu, title}", NULL, "push menu");
  g_autoptr (Fixture) f = saving_new ("{title, play[hud, game], menu}", NULL);

  was (f, "game", "game");
  restore (f, "root", saved);
  assert_trace (f, "game.suspend +play play.suspend =game =menu");
  fixture_do (f, "pop");
  assert_trace (f, "-menu play.resume +hud game.resume");
}

static void
test_state_may_leave_a_parent_that_is_gone (void)
{
  g_autoptr (GBytes) saved = save_old ("{w{a, b}, c}", NULL, "a.push b; push c");
  g_autoptr (Fixture) f = saving_new ("{c, b, a}", NULL);

  was (f, "a", "w/a");
  assert_refused (f, saved, GAME_FLOW_ERROR_MISMATCH, "* at /w/b: it was active*");

  was (f, "b", "/w/b");
  restore (f, "root", saved);
  fixture_clear (f);
  fixture_do (f, "pop; pop");
  assert_trace (f, "-c b.resume -b a.resume");
}

static void
test_merged_state_enters_afresh_with_its_own_data (void)
{
  g_autoptr (Fixture) old = saving_new_started ("{walk, run}", NULL);
  g_autoptr (Fixture) f = saving_new ("{idle, walk}", NULL);
  g_autoptr (GBytes) saved = NULL;

  set_data (old, "walk", "1");
  set_data (old, "run", "2");
  fixture_do (old, "tick; go_to run; tick");
  saved = save (old, "root");

  was (f, "walk", "run");
  restore (f, "root", saved);
  assert_trace (f, "=walk:1 +walk");
  g_assert_cmpuint (game_state_get_ticks (state_of (f, "walk")), ==, 0);
}

static void
test_name_may_pass_to_a_new_state (void)
{
  g_autoptr (Fixture) old = saving_new_started ("{one, two}", NULL);
  g_autoptr (Fixture) f = saving_new ("{one, two, three}", NULL);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GBytes) own = NULL;

  set_data (old, "one", "1");
  set_data (old, "two", "2");
  saved = save (old, "root");

  was (f, "two", "one");
  was (f, "three", "two");
  restore (f, "root", saved);
  assert_trace (f, "=two:1 =three:2");

  set_data (f, "one", "0");
  own = save (f, "root");
  restore (f, "root", own);
  assert_trace (f, "-two =one:0 =two:1 =three:2");
}

static void
test_substate_may_take_the_data_of_its_parent (void)
{
  g_autoptr (Fixture) old = saving_new_started ("{pay}", "pay>- after=0 guarded");
  g_autoptr (Fixture) f = saving_new ("{pay{choose, confirm}}", NULL);
  g_autoptr (GBytes) saved = NULL;

  set_data (old, "pay", "7");
  fixture_tick (old, 1);
  saved = save (old, "root");

  fixture_set_action (f, game_machine_on_timeout (f->machine, "pay", NULL, 0), "again");
  was (f, "confirm", "pay");
  restore (f, "root", saved);
  fixture_tick (f, 1);
  assert_trace (f, "=pay =confirm:7");
}

static void
test_former_path_is_found_from_inside_a_part (void)
{
  g_autoptr (Fixture) old = saving_new_started ("[level{a, b}, hud]", NULL);
  g_autoptr (Fixture) f = saving_new_started ("[level{a, m{c}}, hud]", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (old, "a.go_to b");
  saved = save (old, "level");

  was (f, "c", "../hud");
  was (f, "c", "/level/b");
  restore (f, "level", saved);
  assert_trace (f, "-a -level =level +m =c");
}

static void
test_bad_former_path_is_a_mistake (void)
{
  static const char *const paths[] = { "", "/", "a//b", "a/", "a/../b", "*" };
  g_autoptr (Fixture) f = saving_new ("a", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      expect_critical ("/: add_former_path: \"*\" is no path*");
      was (f, "a", paths[i]);
      assert_trace (f, "");
    }
}

static void
test_state_of_another_sort_goes_on (void)
{
  static const char *const cases[][3] = {
    { "{a}", "{a{x, y}}", "+{+a{+x, y}}" },
    { "{a{x, y}}", "{a}", "+{+a}" },
    { "{a{x, y}}", "{a[y, x]}", "+{+a[+y, +x]}" },
    { "{a[x, y]}", "{a{z, x, y}}", "+{+a{z, +x, y}}" },
    { "{a{x}}", "{a[y]}", "+{+a[+y]}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) saved = save_old (cases[i][0], NULL, "tick");
      g_autoptr (Fixture) f = saving_new (cases[i][1], NULL);

      restore (f, "root", saved);
      assert_tree (f, cases[i][2]);
      g_assert_cmpuint (game_state_get_ticks (state_of (f, "a")), ==, 1);
    }
}

static void
test_group_that_has_lost_its_last_busy_child_completes (void)
{
  g_autoptr (GBytes) saved = save_old ("<g[a, b], end>", NULL, "a.complete");
  g_autoptr (Fixture) f = saving_new ("<g[a], end>", NULL);

  was (f, "g", "g/b");
  restore (f, "root", saved);
  assert_trace (f, "=g =a g.completed -a -g +end");
}

static void
test_new_delay_counts_on_the_restored_clock (void)
{
  g_autoptr (GBytes) saved = save_old ("<s<d>, end>", NULL, "tick; tick; tick");
  g_autoptr (Fixture) f = saving_new ("<s<>, end>", "delay s d 0.125");

  restore (f, "root", saved);
  fixture_tick (f, 1);
  assert_trace (f, "=s");
  fixture_tick (f, 1);
  assert_trace (f, "s.completed -s +end");
}

static void
test_former_delay_does_not_end_what_it_has_become (void)
{
  g_autoptr (GBytes) saved = save_old ("<s<>, end>", "delay s d 0.05", "tick");
  g_autoptr (Fixture) f = saving_new ("<s<@d>, end>", NULL);

  restore (f, "root", saved);
  fixture_tick (f, 4);
  assert_trace (f, "=s =d d.work");
  reply (f, "d", NULL);
}

static void
test_built_child_stays_unless_it_was_removed (void)
{
  g_autoptr (GBytes) saved =
      save_old ("[player, rat, m{a, b}]", NULL, "rat.remove; b.remove; add bat");
  g_autoptr (Fixture) f = saving_new ("[merchant, player, mouse, m{a, b, c}]", NULL);
  g_autoptr (Fixture) later = saving_new ("[merchant, player, mouse, m{a, b, c}]", NULL);
  g_autoptr (GBytes) again = NULL;

  was (f, "mouse", "rat");
  restore_all (f, saved);
  assert_tree (f, "+[+merchant, +player, +m{+a, c}, +bat]");

  again = save (f, "root");
  restore_all (later, again);
  assert_tree (later, "+[+merchant, +player, +m{+a, c}, +bat]");
}

static void
add_timeout (Fixture *f, const char *to, double seconds, const char *step)
{
  fixture_set_guard (f, game_machine_on_timeout (f->machine, "a", to, seconds), step);
}

static void
test_timeouts_are_known_by_ends_and_length_and_then_order (void)
{
  g_autoptr (GBytes) saved = save_old (
      "{a, b, c, d}",
      "a>b after=9; a>b after=0.01 guarded; a>c after=9; a>c after=0 guarded; a>d after=0.02 guarded",
      "tick");
  g_autoptr (Fixture) f = saving_new ("{a, b, c2, d2}", NULL);

  add_timeout (f, "b", 0.01, "spent?");
  add_timeout (f, "b", 0.02, "shortened?");
  add_timeout (f, "b", 0.03, "new?");
  add_timeout (f, "c2", 0.04, "first?");
  add_timeout (f, "c2", 0.05, "lengthened?");
  add_timeout (f, "d2", 0.02, "undeclared?");
  was (f, "c2", "c");

  restore (f, "root", saved);
  fixture_tick (f, 9);
  assert_trace (f, "=a shortened? new? first?");
}

static void
add_late_timeout (GameState *state, GVariant *data, gpointer f)
{
  add_timeout (f, NULL, 0, "again?");
}

static void
test_timeout_that_restore_data_adds_stays_spent (void)
{
  g_autoptr (GBytes) saved = save_old ("{a}", "a>- after=0", "tick");
  g_autoptr (Fixture) f = saving_new ("{}", NULL);

  game_callback_state_set_restore_data_func (
      game_machine_add (f->machine, "a", game_callback_state_new ()), add_late_timeout, f, NULL);
  restore (f, "root", saved);
  fixture_tick (f, 2);
  assert_trace (f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("updates", test_renamed_state_takes_its_place_clock_and_data);
  add_test ("updates", test_inactive_data_is_not_lost_in_silence);
  add_test ("updates", test_new_parent_enters_around_a_restored_stack);
  add_test ("updates", test_state_may_leave_a_parent_that_is_gone);
  add_test ("updates", test_merged_state_enters_afresh_with_its_own_data);
  add_test ("updates", test_name_may_pass_to_a_new_state);
  add_test ("updates", test_substate_may_take_the_data_of_its_parent);
  add_test ("updates", test_former_path_is_found_from_inside_a_part);
  add_test ("updates", test_bad_former_path_is_a_mistake);
  add_test ("updates", test_state_of_another_sort_goes_on);
  add_test ("updates", test_group_that_has_lost_its_last_busy_child_completes);
  add_test ("updates", test_new_delay_counts_on_the_restored_clock);
  add_test ("updates", test_former_delay_does_not_end_what_it_has_become);
  add_test ("updates", test_built_child_stays_unless_it_was_removed);
  add_test ("updates", test_timeouts_are_known_by_ends_and_length_and_then_order);
  add_test ("updates", test_timeout_that_restore_data_adds_stays_spent);

  return g_test_run ();
}
