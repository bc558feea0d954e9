/* The help page. */

#pragma once

#include <gameflow.h>

void demo_draw_help (GameState *state, GObject *object, gpointer user_data);
void demo_add_help (GameMachine *machine, const char *from);
