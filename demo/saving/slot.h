/* The player's saved game. This state takes the events "save", "load" and "close", which saves and
 * stops the tree. It also saves when the player gives up, and puts Continue into the main menu. */

#pragma once

#include <gameflow.h>

#define DEMO_SLOT_PATH "/main/slot"

void demo_add_slot (GameEngine *engine, const char *path);
