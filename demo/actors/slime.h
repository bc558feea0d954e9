/* A slime: a machine with no subclass in it, only functions and conditions. */

#pragma once

#include <gameflow.h>

GameState *demo_slime_new (void);
