/* Those who come and go: a group in the update phase for each kind. */

#pragma once

#include "model/world.h"

void demo_cast_spawn (GameGroup *update, const DemoLevel *level);
void demo_cast_dismiss (GameGroup *update);
GameState *demo_cast_rebuild (GameState *parent, const char *name, GVariant *data,
                              gpointer user_data);
