/* Saves the game after every tick, and while "rewind" is held restores those saves, latest first. */

#pragma once

#include <gameflow.h>

#define DEMO_REWIND_TICKS 600

void demo_add_rewind (GameEngine *engine);
