/* A state for the render phase that writes each actor's state over its head. */

#pragma once

#include <gameflow.h>

GameState *demo_labels_new (void);
