/* A guard sees what his flashlight shines on. */

#pragma once

#include "model/world.h"

/* How far above his feet he holds the flashlight and the gun. */
#define DEMO_GUARD_SHOULDER 28.0

DemoBody *demo_guard_find_threat (GameState *state);
void demo_guard_draw_searching (GameState *state, DemoCanvas *canvas, DemoColor light);
