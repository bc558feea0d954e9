/* The game manager: one game, from its first level to its ending. Then it completes. */

#pragma once

#include <gameflow.h>

#define DEMO_TYPE_MANAGER (demo_manager_get_type ())
G_DECLARE_FINAL_TYPE (DemoManager, demo_manager, DEMO, MANAGER, GameMachine)

void demo_bind_manager (GameChart *chart);
