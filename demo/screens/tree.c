#include "tree.h"

#include "art/backdrop.h"
#include "art/motion.h"
#include "art/panels.h"
#include "attract.h"
#include "manager.h"
#include "menus/help.h"
#include "menus/menu.h"
#include "model/chart.h"
#include "model/pad.h"
#include "model/session.h"
#include "play/cast.h"
#include "play/phases.h"

static void
set_up_enter (GameState *state, gpointer user_data)
{
  demo_session_read_scores (demo_session_of (state));
  game_state_complete (state);
}

/* It follows the camera through a level, and otherwise drifts. */
static void
backdrop_draw (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  GameState *playing = game_state_find (state, DEMO_GAMEPLAY_PATH "/playing");
  double time = demo_time (state);

  demo_draw_backdrop (
      canvas, game_state_get_active (playing) ? demo_camera_get_left (playing, canvas) : 25 * time,
      time);
}

static void
logo_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  demo_draw_logo (DEMO_CANVAS (canvas), demo_time (state));
}

static GameState *
lobby_new (void)
{
  static const DemoMenuItem items[] = { { "Continue", "continue", .optional = TRUE },
                                        { "Play", "play" },
                                        { "Help", "show-help" },
                                        { "Quit", "quit" },
                                        { NULL } };
  GameGroup *lobby = GAME_GROUP (game_group_new ());

  game_group_add (lobby, "logo", DEMO_STATE (.draw = logo_draw));
  game_group_add (lobby, "main-menu", demo_menu_new (NULL, items, "back"));
  return GAME_STATE (lobby);
}

static GameState *
screens_new (void)
{
  GameMachine *screens = GAME_MACHINE (game_machine_new ());

  game_machine_add (screens, "attract", demo_attract_new ());
  game_machine_add (screens, "lobby", lobby_new ());
  game_machine_add (screens, "game", demo_manager_new ());
  demo_add_help (screens, "lobby");

  game_machine_on_event (screens, "attract", "lobby", "press");
  game_machine_on_event (screens, "lobby", "attract", "back");
  game_machine_on_event (screens, "lobby", "game", "play");
  game_machine_on_event (screens, "game", "attract", "give-up");
  game_machine_on_complete (screens, "game", "attract");

  return GAME_STATE (screens);
}

/* With a NULL path, high scores are neither read nor saved. */
GameEngine *
demo_tree_new (const char *scores_path)
{
  GameEngine *engine = game_engine_new ();
  GameMachine *root = GAME_MACHINE (engine);
  g_autoptr (DemoSession) session = demo_session_new (scores_path);
  GameGroup *rest;

  game_engine_set_interval (engine, DEMO_TICK);
  game_state_set_context (GAME_STATE (engine), session);

  /* An engine is a sequence: it runs these in turn, and stops when the last completes. */
  game_machine_add (root, "set-up", DEMO_STATE (.enter = set_up_enter));
  rest = game_machine_add (root, "main", game_group_new ());
  game_transition_set_kind (game_machine_on_event (root, "main", NULL, "quit"),
                            GAME_TRANSITION_KIND_COMPLETE);

  game_group_add (rest, "pad", demo_pad_new ());
  game_group_add (rest, "backdrop", DEMO_STATE (.draw = backdrop_draw));
  game_group_add (rest, "screens", screens_new ());

  return engine;
}

/* Actors exist only while a level is played. This tree has one of each, and is never started. */
GameEngine *
demo_tree_new_for_chart (void)
{
  GameEngine *engine = demo_tree_new (NULL);
  g_autoptr (GString) text = g_string_new ("Chart\nOne of each\n\n@GSE\n");
  g_autoptr (DemoLevel) level = NULL;

  for (int row = 1; row < DEMO_ROWS; row++)
    g_string_append (text, "####\n");
  level = demo_level_parse (text->str, NULL);

  demo_cast_spawn (game_state_find (GAME_STATE (engine), DEMO_GAMEPLAY_PATH "/playing/update"),
                   level);
  return engine;
}

/* Restores the whole tree, or any part of it. */
gboolean
demo_restore (GameState *state, GBytes *saved, GError **error)
{
  return game_state_restore (state, saved, demo_cast_rebuild, NULL, error);
}
