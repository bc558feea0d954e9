#include "fixture.h"

static GameState *
add_plain (gpointer parent, const char *name)
{
  return container_add (parent, name, game_callback_state_new ());
}

static void
test_add_gives_the_name (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *child = fixture_build (f, "own");

  g_assert_true (game_machine_add (f->machine, "given", child) == child);
  g_assert_true (game_state_get_parent (child) == f->root);
  assert_tree (f, "{given}");
}

static void
test_null_keeps_the_childs_own_name (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");

  game_machine_add (f->machine, NULL, fixture_build (f, "own"));
  assert_tree (f, "{own}");
}

static void
test_default_name_can_be_looked_up (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *child = add_plain (f->root, NULL);

  g_assert_true (game_state_find (f->root, game_state_get_name (child)) == child);
}

static void
test_default_names_get_a_suffix_in_a_machine (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  GameState *first = add_plain (f->root, NULL);
  GameState *second = add_plain (f->root, NULL);
  g_autofree char *expected = g_strconcat (game_state_get_name (first), "-2", NULL);

  g_assert_cmpstr (game_state_get_name (second), ==, expected);
}

static void
test_taken_names_get_a_suffix_in_a_group (void)
{
  g_autoptr (Fixture) f = fixture_new ("[guard]");

  add_plain (f->root, "guard");
  fixture_add (f, f->root, "guard");
  assert_tree (f, "[guard, guard-2, guard-3]");
}

static void
test_suffix_skips_names_that_are_taken (void)
{
  g_autoptr (Fixture) f = fixture_new ("[guard, guard-2]");

  add_plain (f->root, "guard");
  assert_tree (f, "[guard, guard-2, guard-3]");
}

static void
test_name_is_free_again_after_a_removal (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  game_machine_remove (f->machine, state_of (f, "a"));
  add_plain (f->root, "a");
  assert_tree (f, "{b, a}");
}

static void
test_cousins_may_share_a_name (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{idle}, q{idle}}");

  game_state_go_to (f->root, "q/idle");
  assert_trace (f, "-idle -p +q +idle");

  assert_tree (f, "+{p{idle}, +q{+idle}}");
}

static void
test_any_other_text_is_a_name (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  const char *names[] = { "two words", "...", ".hidden", "%s%n", "été", "a\nb", "<&>" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      GameState *child = add_plain (f->root, names[i]);

      g_assert_cmpstr (game_state_get_name (child), ==, names[i]);
      g_assert_true (game_state_find (f->root, names[i]) == child);
    }
}

static void
test_names_stay_unique_in_a_crowd (void)
{
  g_autoptr (Fixture) f = fixture_new ("[]");
  g_autoptr (GPtrArray) crowd = g_ptr_array_new ();

  for (guint i = 0; i < 900; i++)
    {
      g_ptr_array_add (crowd, add_plain (f->root, "bat"));
      if (i % 3 == 2)
        container_remove (f->root, g_ptr_array_steal_index (crowd, i / 3));
    }

  g_assert_cmpuint (crowd->len, ==, 600);
  for (guint i = 0; i < crowd->len; i++)
    g_assert_true (game_state_find (f->root, game_state_get_name (crowd->pdata[i])) ==
                   crowd->pdata[i]);
}

static void
test_removed_child_is_not_found_in_a_crowd (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  g_autoptr (GameState) removed = NULL;

  for (guint i = 0; i < 100; i++)
    {
      g_autofree char *name = g_strdup_printf ("level%u", i);

      add_plain (f->root, name);
    }

  removed = g_object_ref (state_of (f, "/level50"));
  game_machine_remove (f->machine, removed);
  g_assert_null (game_state_find (f->root, "level50"));
  g_assert_nonnull (game_state_find (f->root, "level51"));
}

static void
test_find_prefers_children (void)
{
  g_autoptr (Fixture) f = fixture_new ("{x, p{x, a{x}}}");

  g_assert_true (game_state_find (state_of (f, "a"), "x") == state_of (f, "/p/a/x"));
}

static void
test_find_then_tries_siblings (void)
{
  g_autoptr (Fixture) f = fixture_new ("{x, p{x, a}}");

  g_assert_true (game_state_find (state_of (f, "a"), "x") == state_of (f, "/p/x"));
  g_assert_true (game_state_find (state_of (f, "a"), "a") == state_of (f, "a"));
}

static void
test_find_then_looks_outwards (void)
{
  g_autoptr (Fixture) f = fixture_new ("{x, p{x, q[a]}, y}");

  g_assert_true (game_state_find (state_of (f, "a"), "x") == state_of (f, "/p/x"));
  g_assert_true (game_state_find (state_of (f, "a"), "y") == state_of (f, "y"));
}

static void
test_find_descends (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, p{q[b]}}");

  g_assert_true (game_state_find (state_of (f, "a"), "p/q/b") == state_of (f, "b"));
}

static void
test_find_starts_at_the_root_after_a_slash (void)
{
  g_autoptr (Fixture) f = fixture_new ("{x, p{x}}");

  g_assert_true (game_state_get_parent (game_state_find (state_of (f, "p"), "/x")) == f->root);
  g_assert_true (game_state_find (state_of (f, "p"), "/") == f->root);
}

static void
test_find_does_not_search_inside_others (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, p{b}}");

  g_assert_null (game_state_find (f->root, "b"));
  g_assert_null (game_state_find (state_of (f, "a"), "b"));
}

static void
test_find_keeps_to_the_nearest_first_name (void)
{
  g_autoptr (Fixture) f = fixture_new ("{x{b}, p{x, a}}");

  g_assert_null (game_state_find (state_of (f, "a"), "x/b"));
}

static void
test_find_matches_whole_names (void)
{
  g_autoptr (Fixture) f = fixture_new ("top{alarmed}");
  const char *paths[] = {
    "alarm", "alarmedd", "Alarmed", "alarmed/x", "/top", "top", ".", "..", "*"
  };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    g_assert_null (game_state_find (state_of (f, "alarmed"), paths[i]));
}

static void
test_go_to_and_push_use_the_same_lookup (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{x, p{a, x}}");

  game_state_go_to (f->root, "p");
  assert_trace (f, "-x +p +a");

  game_state_push (state_of (f, "a"), "x");
  assert_tree (f, "+{x, +p{~a, +x}}");
  game_state_go_to (state_of (f, "a"), "/x");
  assert_trace (f, "a.suspend +x -x -a -p +x");
}

static void
test_path_is_looked_up_at_the_call (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}, x}");

  fixture_on (f, "a.run", "go_to x; p.add x");
  fixture_tick (f, 1);
  assert_trace (f, "p.run a.run -a -p +x");

  assert_tree (f, "+{p{a, x}, +x}");
}

static void
test_dup_path (void)
{
  g_autoptr (Fixture) f = fixture_new ("top{run[playing{input}]}");
  g_autofree char *root = game_state_dup_path (f->root);
  g_autofree char *leaf = game_state_dup_path (state_of (f, "input"));

  g_assert_cmpstr (root, ==, "/");
  g_assert_cmpstr (leaf, ==, "/run/playing/input");
}

static void
test_empty_path_is_the_state_itself (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");

  g_assert_true (game_state_find (state_of (f, "a"), "") == state_of (f, "a"));
}

static void
test_suffixes_stay_free_while_names_come_and_go (void)
{
  g_autoptr (Fixture) f = fixture_new ("[]");

  for (guint i = 0; i < 20; i++)
    add_plain (f->root, "bat");

  for (guint i = 0; i < 100; i++)
    {
      g_autofree char *name = g_strdup_printf ("wave%u", i);
      GameState *first = add_plain (f->root, name);

      container_remove (f->root, add_plain (f->root, name));
      container_remove (f->root, first);
    }

  g_assert_cmpstr (game_state_get_name (add_plain (f->root, "bat")), ==, "bat-21");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("names", test_add_gives_the_name);
  add_test ("names", test_null_keeps_the_childs_own_name);
  add_test ("names", test_default_name_can_be_looked_up);
  add_test ("names", test_default_names_get_a_suffix_in_a_machine);
  add_test ("names", test_taken_names_get_a_suffix_in_a_group);
  add_test ("names", test_suffix_skips_names_that_are_taken);
  add_test ("names", test_name_is_free_again_after_a_removal);
  add_test ("names", test_cousins_may_share_a_name);
  add_test ("names", test_any_other_text_is_a_name);
  add_test ("names", test_names_stay_unique_in_a_crowd);
  add_test ("names", test_removed_child_is_not_found_in_a_crowd);
  add_test ("names", test_find_prefers_children);
  add_test ("names", test_find_then_tries_siblings);
  add_test ("names", test_find_then_looks_outwards);
  add_test ("names", test_find_descends);
  add_test ("names", test_find_starts_at_the_root_after_a_slash);
  add_test ("names", test_find_does_not_search_inside_others);
  add_test ("names", test_find_keeps_to_the_nearest_first_name);
  add_test ("names", test_find_matches_whole_names);
  add_test ("names", test_go_to_and_push_use_the_same_lookup);
  add_test ("names", test_path_is_looked_up_at_the_call);
  add_test ("names", test_dup_path);
  add_test ("names", test_empty_path_is_the_state_itself);
  add_test ("names", test_suffixes_stay_free_while_names_come_and_go);

  return g_test_run ();
}
