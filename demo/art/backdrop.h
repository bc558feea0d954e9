/* The night sky and the town behind every screen. */

#pragma once

#include "canvas.h"

void demo_draw_backdrop (DemoCanvas *canvas, double scroll, double time);
