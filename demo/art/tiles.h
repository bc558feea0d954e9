/* How the things in a level look. */

#pragma once

#include "canvas.h"

/* Each takes the middle of the floor of its tile. */
void demo_draw_gate (DemoCanvas *canvas, DemoPoint at, double time);
void demo_draw_lantern (DemoCanvas *canvas, DemoPoint at, double time);
void demo_draw_signpost (DemoCanvas *canvas, DemoPoint at);
void demo_draw_coin (DemoCanvas *canvas, DemoPoint at, double time);
void demo_draw_bush (DemoCanvas *canvas, DemoPoint at);
void demo_draw_spikes (DemoCanvas *canvas, DemoPoint at);
void demo_draw_plank (DemoCanvas *canvas, DemoPoint at);
