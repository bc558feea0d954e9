/* A machine that plays the game. It looks at the tree, and acts only by pressing buttons. */

#pragma once

#include <gameflow.h>

#define DEMO_TYPE_AUTOPILOT (demo_autopilot_get_type ())
G_DECLARE_FINAL_TYPE (DemoAutopilot, demo_autopilot, DEMO, AUTOPILOT, GameMachine)

void demo_add_autopilot (GameEngine *engine, guint32 seed);
