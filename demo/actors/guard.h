/* A guard: a machine whose states are subclasses of GameState. */

#pragma once

#include <gameflow.h>

GameState *demo_guard_new (void);
