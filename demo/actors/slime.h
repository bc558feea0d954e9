/* A slime: a machine with no subclass in it, only functions and conditions. */

#pragma once

#include "model/world.h"

GameState *demo_slime_new (DemoWorld *world, DemoPoint feet);
