/* The player's machine. It takes "jump", "slash" and "throw" when he is able to, and sends "died"
 * or "escaped" outwards when the level is over. */

#pragma once

#include <gameflow.h>

#define DEMO_RUN_SPEED 240.0
#define DEMO_JUMP_SPEED 730.0

GameState *demo_ninja_new (void);
