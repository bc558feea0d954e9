/* A guard: a machine whose states are subclasses of GameState. */

#pragma once

#include "model/world.h"

GameState *demo_guard_new (DemoWorld *world, DemoPoint feet, int facing);
