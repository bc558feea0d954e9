/* Children that come and go while a program runs, or from one version of it to the next. */

#include "saving.h"

static void
spawn (Fixture *f, const char *parent, const char *tree)
{
  g_object_set_data_full (G_OBJECT (fixture_add (f, state_of (f, parent), tree)), "data",
                          g_variant_ref_sink (g_variant_new_string (tree)),
                          (GDestroyNotify) g_variant_unref);
}

static void
test_spawned_children_come_back_in_order (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[]", NULL);
  g_autoptr (Fixture) second = saving_new ("[]", NULL);
  g_autoptr (Fixture) third = saving_new ("[]", NULL);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GBytes) again = NULL;

  spawn (f, "root", "bat{fly, rest}");
  fixture_do (f, "add orc; add orc; go_to bat/rest");
  saved = save (f, "root");
  restore_all (second, saved);
  assert_trace (second, "new(bat) new(orc) new(orc-2) =bat:'bat{fly, rest}' =rest =orc =orc-2");

  fixture_do (second, "add orc");
  again = save (second, "root");
  restore_all (third, again);
  assert_tree (third, "+[+bat{fly, +rest}, +orc, +orc-2, +orc-3]");
}

static GameState *
recreate_as_group (GameState *parent, const char *name, GVariant *data, gpointer f)
{
  fixture_say (f, "%s/%s", game_state_get_name (parent), name);

  return game_group_new ();
}

static void
test_built_parent_has_its_name (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[squad[member[]]]", NULL);
  g_autoptr (Fixture) twin = saving_new ("[]", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  game_state_set_name (twin->root, "root");
  g_assert_true (game_state_restore (twin->root, saved, recreate_as_group, twin, NULL));
  assert_trace (twin, "root/squad squad/member");
}

static void
test_suffixes_count_on (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[]", NULL);
  g_autoptr (Fixture) twin = saving_new ("[]", NULL);
  g_autoptr (GBytes) saved = NULL;

  for (guint i = 0; i < 20; i++)
    fixture_do (f, "add orc");
  while (game_state_get_next_sibling (game_state_get_first_child (f->root)))
    container_remove (f->root, game_state_get_first_child (f->root));
  saved = save (f, "root");
  restore_all (twin, saved);

  fixture_do (twin, "add orc; add orc");
  assert_tree (twin, "+[+orc-20, +orc, +orc-21]");
}

static void
test_level_has_no_ghosts (void)
{
  g_autoptr (Fixture) small = saving_new ("{level[]}", NULL);
  g_autoptr (Fixture) large = saving_new ("{level[]}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_on (small, "+level", "add g; add g; add g; add g; add g");
  fixture_on (large, "+level", "add g; add g; add g; add g; add g; add g; add g; add g; add g");
  fixture_start (small);
  fixture_start (large);
  saved = save (small, "root");

  restore (large, "root", saved);
  assert_tree (large, "+{+level[+g, +g-2, +g-3, +g-4, +g-5]}");
}

static void
test_group_that_was_edited_since_is_put_back (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{g[a, b], h[c]}", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  fixture_do (f, "a.remove; g.add x; h.add y");
  restore_all (f, saved);
  assert_tree (f, "+{+g[+a, +b], h[c]}");
  g_assert_false (fixture_is_alive (f, "x"));
  assert_saves_as (f->root, saved);
}

static void
say_change (GListModel *model, guint position, guint n_removed, guint n_added, Fixture *f)
{
  fixture_say (f, "%u-%u+%u", position, n_removed, n_added);
}

static void
test_list_of_children_hears_of_it (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[a, b]", NULL);
  g_autoptr (GListModel) children = game_state_observe_children (f->root);
  g_autoptr (GBytes) saved = save (f, "root");

  fixture_do (f, "a.remove; add x");
  fixture_clear (f);
  g_signal_connect (children, "items-changed", G_CALLBACK (say_change), f);
  restore_all (f, saved);
  assert_trace (f, "new(a) -x -b 1-1+0 1-0+1 0-2+2 =a =b");
}

static void
test_namesake_that_does_not_fit_is_replaced (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[]", NULL);
  g_autoptr (GBytes) saved = NULL;

  spawn (f, "root", "enemy{patrol}");
  saved = save (f, "root");
  fixture_do (f, "enemy.remove; add enemy{hop}");
  assert_refused (f, saved, GAME_FLOW_ERROR_MISMATCH, "* at /enemy/patrol: it was active*");

  restore_all (f, saved);
  assert_tree (f, "+[+enemy{+patrol}]");
}

static void
test_built_step_goes_back_to_its_place (void)
{
  g_autoptr (Fixture) f = saving_new_started ("<a, b, c, d, e>", NULL);
  g_autoptr (Fixture) other = saving_new ("<new, b, newer, e>", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  restore_all (other, saved);
  assert_tree (other, "+<+a, new, b, c, d, newer, e>");
}

static void
test_save_outlives_an_update (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{game[hero{idle}, m{}], old, other{x}}", NULL);
  g_autoptr (Fixture) updated =
      saving_new ("{intro, game[map{flat}, hero{swim, idle}, m{first}], other[x]}", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  restore (updated, "root", saved);
  assert_trace (updated, "=game =hero =idle =m +map +flat +first");
}

static void
test_newcomer_in_a_covered_group_enters_when_that_resumes (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{game[a], menu}", NULL);
  g_autoptr (Fixture) updated = saving_new ("{game[a, new], menu}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "push menu");
  saved = save (f, "root");
  restore (updated, "root", saved);
  fixture_do (updated, "pop");
  assert_trace (updated, "a.suspend game.suspend =game =a =menu -menu game.resume a.resume +new");
}

static void
test_what_was_built_is_dropped_on_an_error (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[a, b{x}]", NULL);
  g_autoptr (Fixture) other = saving_new_started ("[b]", NULL);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GError) error = NULL;

  set_data (f, "x", "1");
  saved = save (f, "root");
  g_assert_false (game_state_restore (other->root, saved, recreate, other, &error));
  g_assert_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH);
  assert_trace (other, "new(a)");
  g_assert_false (fixture_is_alive (other, "a"));
}

static GameState *
meddle (GameState *parent, const char *name, GVariant *data, gpointer f)
{
  fixture_do (f, "a.can_send e; a.complete; add x; a.remove; stop");

  return NULL;
}

static void
test_function_cannot_change_the_tree (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[a, b]", NULL);
  g_autoptr (Fixture) other = saving_new_started ("[a]", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  g_assert_false (game_state_restore (other->root, saved, meddle, other, NULL));
  fixture_tick (other, 1);
  assert_trace (other, "e=no");
  assert_tree (other, "+[+a]");
}

static GameState *
give_same (GameState *parent, const char *name, GVariant *data, gpointer state)
{
  return game_state_get_parent (state) ? state : g_object_ref (state);
}

static void
test_function_must_give_a_new_state (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[a, b, c]", NULL);
  g_autoptr (Fixture) other = saving_new_started ("[a]", NULL);
  g_autoptr (GameState) spare = fixture_build (other, "spare");
  g_autoptr (GBytes) saved = save (f, "root");

  expect_critical ("/: restore: the state that was built for \"b\" *parent*");
  expect_critical ("/: restore: the state that was built for \"c\" *parent*");
  g_assert_false (game_state_restore (other->root, saved, give_same, state_of (other, "a"), NULL));
  expect_critical ("/: restore: the state that was built for \"c\" has been returned before*");
  g_assert_false (game_state_restore (other->root, saved, give_same, spare, NULL));
  assert_trace (other, "");
}

static void
test_child_that_an_exit_adds_is_no_ghost (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[a, b]", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  fixture_do (f, "b.remove");
  fixture_once (f, "-a", "root.add corpse; root.add b{impostor}");
  restore_all (f, saved);
  assert_tree (f, "+[+a, +b]");
}

static void
test_restore_data_may_add_and_remove (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[g[a, b]]", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  on_restore (f, "g", "g.add c; b.remove");
  restore (f, "root", saved);
  assert_trace (f, "-b -a -g =g =a =b +c -b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("children", test_spawned_children_come_back_in_order);
  add_test ("children", test_built_parent_has_its_name);
  add_test ("children", test_suffixes_count_on);
  add_test ("children", test_level_has_no_ghosts);
  add_test ("children", test_group_that_was_edited_since_is_put_back);
  add_test ("children", test_list_of_children_hears_of_it);
  add_test ("children", test_namesake_that_does_not_fit_is_replaced);
  add_test ("children", test_built_step_goes_back_to_its_place);
  add_test ("children", test_save_outlives_an_update);
  add_test ("children", test_newcomer_in_a_covered_group_enters_when_that_resumes);
  add_test ("children", test_what_was_built_is_dropped_on_an_error);
  add_test ("children", test_function_cannot_change_the_tree);
  add_test ("children", test_function_must_give_a_new_state);
  add_test ("children", test_child_that_an_exit_adds_is_no_ghost);
  add_test ("children", test_restore_data_may_add_and_remove);

  return g_test_run ();
}
