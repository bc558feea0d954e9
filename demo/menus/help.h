/* The help page. */

#pragma once

#include <gameflow.h>

void demo_add_help (GameMachine *machine, const char *from);
