/* Hooks that come in pairs, hooks that refuse a restore, and the signal that invites a save. */

#include "saving.h"

static void
say_hook (GameState *state, gpointer word)
{
  Fixture *f = g_object_get_data (G_OBJECT (game_state_get_root (state)), "fixture");
  GVariant *payload = game_state_get_event_data (state);

  fixture_say (f, "%s%s", (char *) word, payload ? g_variant_get_string (payload, NULL) : "");
}

/* It has enter and exit, and no restore_data. */
static GameState *
add_door (Fixture *f, const char *parent)
{
  GameCallbackState *door = GAME_CALLBACK_STATE (game_callback_state_new ());

  game_callback_state_set_enter_func (door, say_hook, (gpointer) "open", NULL);
  game_callback_state_set_exit_func (door, say_hook, (gpointer) "shut", NULL);

  return container_add (state_of (f, parent), "door", GAME_STATE (door));
}

static void
listen (Fixture *f, const char *name)
{
  g_signal_connect (state_of (f, name), "entered", G_CALLBACK (say_hook), (gpointer) "entered");
  g_signal_connect (state_of (f, name), "exited", G_CALLBACK (say_hook), (gpointer) "exited");
}

static void
test_pairs_come_first_and_read_the_payload (void)
{
  g_autoptr (Fixture) f = saving_new ("{idle, g[a], menu}", "idle>g");
  g_autoptr (GBytes) saved = NULL;

  add_door (f, "g");
  listen (f, "a");
  fixture_start (f);
  game_state_send (f->root, "e", g_variant_new_string (":key"));
  fixture_do (f, "push menu");
  saved = save (f, "root");

  restore (f, "root", saved);
  assert_trace (f, "-menu shut -a exited -g entered:key open:key a.suspend g.suspend =g =a =menu");
}

static void
do_much (GameState *state, gpointer f)
{
  game_state_send_later (state, TICK, "late", NULL);
  game_state_send (state, "now", NULL);
  game_state_set_clock_rate (state, 5);
  game_group_add (GAME_GROUP (game_state_get_parent (state)), "spark", game_callback_state_new ());
}

static void
test_what_a_paired_hook_asks_for_is_dropped (void)
{
  g_autoptr (Fixture) f = saving_new ("[a]", NULL);
  GameState *door = add_door (f, "root");
  g_autoptr (GBytes) saved = NULL;

  game_callback_state_set_enter_func (GAME_CALLBACK_STATE (door), do_much, f, NULL);
  fixture_start (f);
  game_state_set_clock_rate (door, 1);
  saved = save (f, "root");

  fixture_show (f, HOOK_EVENT);
  restore (f, "root", saved);
  assert_trace (f, "shut -a =a");
  assert_saves_as (f->root, saved);
  fixture_hide (f, HOOK_EVENT);
}

static void
say_notify (GameState *state, GParamSpec *pspec, Fixture *f)
{
  fixture_say (f, "%s", pspec->name);
}

static void
test_running_engine_emits_nothing (void)
{
  g_autoptr (Fixture) f = saving_new ("(a)", NULL);
  g_autoptr (GBytes) saved = NULL;

  listen (f, "root");
  fixture_start (f);
  saved = save (f, "root");

  g_signal_connect (f->root, "notify::active", G_CALLBACK (say_notify), f);
  restore (f, "root", saved);
  assert_trace (f, "-a =a");

  fixture_do (f, "stop");
  restore (f, "root", saved);
  assert_trace (f, "-a exited active entered active =a");
}

static void
assert_raises (Fixture *f, const char *name, GBytes *saved)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (game_state_restore (state_of (f, name), saved, recreate, f, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
}

static void
test_raise_puts_the_running_tree_back (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[hero, bad, m{a, b}]", NULL);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GBytes) before = NULL;

  set_data (f, "hero", "1");
  saved = save (f, "root");
  set_data (f, "hero", "2");
  fixture_do (f, "a.go_to b; add bat; tick");
  before = save (f, "root");

  on_restore (f, "hero", "hero.remove; stop");
  refuse_restores (f, "bad", 1);
  assert_raises (f, "root", saved);
  assert_trace (f, "-bat -b -m -bad -hero =hero:1 =bad -bad -hero =hero:2 =bad =m =b =bat");
  assert_saves_as (f->root, before);
}

static void
test_removed_children_come_back_with_their_transitions (void)
{
  g_autoptr (Fixture) old = saving_new_started ("{a, b, c}", NULL);
  g_autoptr (Fixture) f = saving_new_started ("{a, b, c}", "a>b; a>c; b>c; initial b");
  g_autoptr (GBytes) saved = NULL;

  fixture_do (old, "b.remove");
  saved = save (old, "root");
  fixture_do (f, "go_to a");
  refuse_restores (f, "a", 1);
  assert_raises (f, "root", saved);
  fixture_clear (f);

  fixture_do (f, "send e; send e; restart");
  assert_trace (f, "-a +b -b +c -c +b");
  assert_tree (f, "+{a, +b, c}");
}

static void
test_raise_returns_to_where_the_tree_was (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{game{a}, menu{main, load}}", NULL);
  g_autoptr (GBytes) saved = save (f, "game");

  fixture_do (f, "go_to menu/load");
  fixture_clear (f);
  refuse_restores (f, "game", 1);
  assert_raises (f, "game", saved);
  assert_trace (f, "-load -menu =game -game =menu =load");
}

static void
test_raise_leaves_a_stopped_tree_stopped (void)
{
  g_autoptr (Fixture) old = saving_new_started ("[rat, bad]", NULL);
  g_autoptr (Fixture) f = saving_new ("[rat, bad]", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (old, "rat.remove; add bat; bad.disable");
  saved = save (old, "root");
  refuse_restores (f, "bad", 1);
  assert_raises (f, "root", saved);
  assert_trace (f, "new(bat) =bad -bad");
  assert_tree (f, "[rat, bad]");
  g_assert_true (game_state_get_enabled (state_of (f, "bad")));
}

static void
test_second_raise_stops_the_tree (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[g[bad, z], hud]", NULL);
  g_autoptr (GBytes) saved = save (f, "g");

  refuse_restores (f, "bad", 2);
  assert_raises (f, "g", saved);
  assert_trace (f, "-z -bad -g =g =bad -bad -g =g =bad -hud -bad -g");
  g_assert_false (game_state_get_active (f->root));
}

static GVariant *
raise_in_save (GameState *state, gpointer unused)
{
  game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_FAILED, "No pen");

  return NULL;
}

static void
test_raise_in_save_data_gives_no_save (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[a]", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  game_callback_state_set_save_data_func (GAME_CALLBACK_STATE (add_door (f, "root")), raise_in_save,
                                          NULL, NULL);
  expect_critical ("/door: save: save_data failed, so there is no save: No pen");
  g_assert_null (game_state_save (f->root));

  restore (f, "root", saved);
  assert_trace (f, "open shut -a =a");
}

static void
save_and_say (GameState *root, Fixture *f)
{
  g_autoptr (GBytes) saved = game_state_save (root);

  g_assert_nonnull (saved);
  fixture_say (f, "saved");
}

static void
test_settled_follows_each_call_that_changed_the_tree (void)
{
  g_autoptr (Fixture) f = saving_new ("{a, b}", "a>b; b>a after=0.05");
  g_autoptr (GBytes) saved = NULL;

  g_signal_connect (f->root, "settled", G_CALLBACK (save_and_say), f);
  fixture_once (f, "+a", "send e");
  fixture_do (f, "start");
  assert_trace (f, "+a -a +b saved");

  saved = game_state_save (f->root);
  fixture_do (f, "send unknown; tick; can_send e");
  assert_trace (f, "e=no");

  fixture_do (f, "tick; a.send_later 1 e; a.disable");
  assert_trace (f, "-b +a saved saved saved");

  restore (f, "root", saved);
  fixture_do (f, "stop");
  assert_trace (f, "-a =b saved -b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("hooks", test_pairs_come_first_and_read_the_payload);
  add_test ("hooks", test_what_a_paired_hook_asks_for_is_dropped);
  add_test ("hooks", test_running_engine_emits_nothing);
  add_test ("hooks", test_raise_puts_the_running_tree_back);
  add_test ("hooks", test_removed_children_come_back_with_their_transitions);
  add_test ("hooks", test_raise_returns_to_where_the_tree_was);
  add_test ("hooks", test_raise_leaves_a_stopped_tree_stopped);
  add_test ("hooks", test_second_raise_stops_the_tree);
  add_test ("hooks", test_raise_in_save_data_gives_no_save);
  add_test ("hooks", test_settled_follows_each_call_that_changed_the_tree);

  return g_test_run ();
}
