/* A player who presses anything at any time. For a longer walk, set GAMEFLOW_TEST_OPERATIONS. */

#include "fixture.h"
#include "saving/rewind.h"

static const char *const buttons[] = {
  "left", "right", "up", "down", "jump", "slash", "throw", "rewind", "confirm", "pause",
};

static GObject *
build (gpointer user_data)
{
  GameEngine *engine = demo_tree_new (NULL);

  demo_add_rewind (engine);
  return G_OBJECT (engine);
}

static gboolean
toggle (GObject *root, gpointer button)
{
  if (demo_pad_is_held (GAME_STATE (root), button))
    demo_pad_release (GAME_STATE (root), button);
  else
    demo_pad_press (GAME_STATE (root), button);
  return TRUE;
}

/* Chance alone would spend most of the walk in menus. */
static gboolean
begin_game (GObject *root, gpointer user_data)
{
  return game_state_send (game_state_find (GAME_STATE (root), DEMO_SCREENS), "play", NULL);
}

static gboolean
is_active (GObject *root, const char *path)
{
  return game_state_get_active (game_state_find (GAME_STATE (root), path));
}

static gboolean
ninja_is_there_in_a_level (GObject *root, gpointer user_data)
{
  DemoWorld *world = demo_world_of (game_state_find (GAME_STATE (root), GAME));

  return (world->ninja != NULL) == is_active (root, DEMO_GAMEPLAY_PATH);
}

static gboolean
level_has_a_life_to_play_with (GObject *root, gpointer user_data)
{
  int lives = demo_session_of (GAME_STATE (root))->lives;

  return !is_active (root, DEMO_GAMEPLAY_PATH) || (lives > 0 && lives <= DEMO_LIVES);
}

static gboolean
pad_waits_only_for_a_sliding_menu (GObject *root, gpointer user_data)
{
  return game_state_get_enabled (demo_pad_of (GAME_STATE (root))) ||
         is_active (root, MAIN_MENU "/arriving") || is_active (root, MAIN_MENU "/dismissed") ||
         is_active (root, PAUSE_MENU "/arriving") || is_active (root, PAUSE_MENU "/dismissed");
}

/* The game sends these to itself. All that comes from outside goes through the pad. */
static void
ignore_events (GameExplorer *explorer, GameState *state)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) transition = g_list_model_get_item (transitions, i);
      const char *event = game_transition_get_event (transition);

      if (event != NULL && !g_str_equal (event, "focus-in") && !g_str_equal (event, "focus-out"))
        game_explorer_ignore_event (explorer, event);
    }

  for (state = game_state_get_first_child (state); state;
       state = game_state_get_next_sibling (state))
    ignore_events (explorer, state);
}

static void
test_no_order_of_keys_breaks_the_game (void)
{
  const char *length = g_getenv ("GAMEFLOW_TEST_OPERATIONS"),
             *seed = g_getenv ("GAMEFLOW_TEST_SEED");
  g_autoptr (GameExplorer) explorer = game_explorer_new (build, NULL, NULL);
  g_autoptr (GameEngine) everything = demo_tree_new_for_chart ();
  g_autoptr (GError) error = NULL;

  ignore_events (explorer, GAME_STATE (everything));
  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    game_explorer_add_move (explorer, buttons[i], toggle, (gpointer) buttons[i], NULL);
  game_explorer_add_move (explorer, "begin a game", begin_game, NULL, NULL);

  game_explorer_add_invariant (explorer, "the ninja is there in a level", ninja_is_there_in_a_level,
                               NULL, NULL);
  game_explorer_add_invariant (explorer, "a level has a life to play with",
                               level_has_a_life_to_play_with, NULL, NULL);
  game_explorer_add_invariant (explorer, "the pad waits only for a sliding menu",
                               pad_waits_only_for_a_sliding_menu, NULL, NULL);

  game_explorer_wander (explorer, seed ? g_ascii_strtoull (seed, NULL, 10) : 1,
                        length ? g_ascii_strtoull (length, NULL, 10) : 2000, &error);
  g_assert_no_error (error);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/wander/no-order-of-keys-breaks-the-game",
                   test_no_order_of_keys_breaks_the_game);

  return g_test_run ();
}
