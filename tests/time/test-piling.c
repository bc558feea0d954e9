/* What can pile up is refused at a limit, with one critical. */

#include "fixture.h"

static gboolean
post_two (GameState *state, const char *event, GVariant *data, gpointer counter)
{
  for (int i = 0; i < 2; i++)
    game_engine_post (game_state_get_engine (state), event, NULL);
  ++*(guint *) counter;

  return TRUE;
}

static void
test_posts_are_refused_until_the_others_have_arrived (void)
{
  g_autoptr (GameEngine) engine = g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, NULL);
  GameCallbackState *a =
      GAME_CALLBACK_STATE (container_add (GAME_STATE (engine), "a", game_callback_state_new ()));
  guint n_arrived = 0;

  game_callback_state_set_event_func (a, post_two, &n_arrived, NULL);
  expect_critical ("/: post: 2000000 posts are waiting*");
  for (guint i = 0; i < 2000010; i++)
    game_engine_post (engine, "x", NULL);
  g_test_assert_expected_messages ();

  game_state_start (GAME_STATE (engine));
  game_engine_advance (engine, 0);
  g_assert_cmpuint (n_arrived, ==, 2000000);

  game_engine_post (engine, "x", NULL);
  g_assert_cmpfloat (game_engine_get_time_to_wake (engine), ==, 0);
  game_state_stop (GAME_STATE (engine));
}

static void
test_timers_are_counted_in_the_whole_tree (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[a, b]");
  GameState *a = state_of (f, "a"), *b = state_of (f, "b");
  guint id = game_state_send_later (b, 1, "x", NULL);

  fixture_tick (f, 1);
  for (guint i = 1; i < 2000000; i++)
    game_state_send_later (a, 1, "x", NULL);

  expect_critical ("/b: send_later: the tree has 2000000 timers*");
  g_assert_cmpuint (game_state_send_later (b, 1, "x", NULL), ==, 0);
  g_assert_cmpuint (game_state_send_every (b, 1, "x", NULL), ==, 0);
  g_test_assert_expected_messages ();

  game_state_cancel_send (b, id);
  g_assert_cmpuint (game_state_send_later (b, 1, "x", NULL), !=, 0);
}

static void
add_two (GameState *state, gpointer group)
{
  for (int i = 0; i < 2; i++)
    container_add (group, NULL, game_callback_state_new_with_funcs (add_two, NULL, NULL, group));
}

static void
test_children_are_counted_in_one_call (void)
{
  g_autoptr (GameState) root = game_group_new ();

  game_state_start (root);
  expect_critical ("/: add: 1000000 states have been added in one call*");
  container_add (root, NULL, game_callback_state_new_with_funcs (add_two, NULL, NULL, root));
  g_test_assert_expected_messages ();
  g_assert_nonnull (container_add (root, NULL, game_group_new ()));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("piling", test_posts_are_refused_until_the_others_have_arrived);
  add_test ("piling", test_timers_are_counted_in_the_whole_tree);
  add_test ("piling", test_children_are_counted_in_one_call);

  return g_test_run ();
}
