/* A state that writes each actor's state over its head. It belongs in /main: inside the game it
 * would be saved with it, and come and go in a rewind. */

#pragma once

#include <gameflow.h>

GameState *demo_labels_new (void);
