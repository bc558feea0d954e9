#include "tree.h"

#include "art/backdrop.h"
#include "art/motion.h"
#include "art/panels.h"
#include "attract.h"
#include "cards.h"
#include "manager.h"
#include "menus/help.h"
#include "menus/menu.h"
#include "model/chart.h"
#include "model/pad.h"
#include "model/session.h"
#include "play/cast.h"
#include "play/phases.h"

static void
read_scores (GameState *state, gpointer user_data)
{
  demo_session_read_scores (demo_session_of (state));
}

static void
complete (GameState *state, gpointer user_data)
{
  game_state_complete (state);
}

/* It follows the camera through a level, and otherwise drifts. */
static void
draw_backdrop (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  GameState *playing = game_state_find (state, DEMO_GAMEPLAY_PATH "/playing");
  double time = demo_time (state);

  demo_draw_backdrop (
      canvas, game_state_get_active (playing) ? demo_camera_get_left (playing, canvas) : 25 * time,
      time);
}

static void
draw_logo (GameState *state, GObject *canvas, gpointer user_data)
{
  demo_draw_logo (DEMO_CANVAS (canvas), demo_time (state));
}

static GameChart *
load_chart (void)
{
  GameChart *chart = demo_chart_load ("screens/screens.flow");

  game_chart_bind_type (chart, "Pad", DEMO_TYPE_PAD);
  game_chart_bind_action (chart, "read_scores", read_scores, NULL, NULL);
  game_chart_bind_action (chart, "complete", complete, NULL, NULL);
  game_chart_bind_draw (chart, "draw_backdrop", draw_backdrop, NULL, NULL);
  game_chart_bind_draw (chart, "draw_logo", draw_logo, NULL, NULL);
  game_chart_bind_draw (chart, "draw_help", demo_draw_help, NULL, NULL);
  demo_bind_attract (chart);
  demo_bind_cards (chart);
  demo_bind_manager (chart);
  return chart;
}

/* With a NULL path, high scores are neither read nor saved. */
GameEngine *
demo_tree_new (const char *scores_path)
{
  static const DemoMenuItem items[] = { { "Continue", "continue", .optional = TRUE },
                                        { "Play", "play" },
                                        { "Help", "show-help" },
                                        { "Quit", "quit" },
                                        { NULL } };
  static GameChart *chart;
  GameEngine *engine = game_engine_new ();
  g_autoptr (DemoSession) session = demo_session_new (scores_path);

  game_engine_set_interval (engine, DEMO_TICK);
  game_state_set_context (GAME_STATE (engine), session);

  if (chart == NULL)
    chart = load_chart ();
  demo_chart_apply (chart, engine);

  /* What a chart has built is a tree like any other. */
  game_group_add (game_state_find (GAME_STATE (engine), DEMO_SCREENS "/lobby"), "main-menu",
                  demo_menu_new (NULL, items, "back"));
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
