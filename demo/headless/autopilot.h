/* A machine that plays the game. It looks at the tree, and acts only by pressing buttons. */

#pragma once

#include <gameflow.h>

void demo_add_autopilot (GameEngine *engine, guint32 seed);
