/* The top of the game's tree. Start reading at screens.flow. */

#pragma once

#include <gameflow.h>

#define DEMO_SCREENS "/main/screens"
#define DEMO_GAME_PATH DEMO_SCREENS "/game"
#define DEMO_GAMEPLAY_PATH DEMO_GAME_PATH "/gameplay"

GameEngine *demo_tree_new (const char *scores_path);
GameEngine *demo_tree_new_for_chart (void);
gboolean demo_restore (GameState *state, GBytes *saved, GError **error);
