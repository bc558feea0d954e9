/* How the autopilot gets through a level. */

#pragma once

#include <gameflow.h>

GameState *demo_tactics_new (void);
