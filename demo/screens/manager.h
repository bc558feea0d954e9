/* The game manager: one game, from its first level to its ending. Then it completes. */

#pragma once

#include <gameflow.h>

GameState *demo_manager_new (void);
