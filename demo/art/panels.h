/* The furniture that the screens share. */

#pragma once

#include "canvas.h"

#define DEMO_BAR_HEIGHT 40.0

void demo_draw_veil (DemoCanvas *canvas, double opacity);
void demo_draw_panel (DemoCanvas *canvas, double top, double width, double height,
                      const char *heading);
void demo_draw_logo (DemoCanvas *canvas, double time);
double demo_draw_key (DemoCanvas *canvas, double x, double y, const char *key);
void demo_draw_controls (DemoCanvas *canvas, const char *const *keys_and_meanings);

/* DEMO_DRAW_CONTROLS (canvas, "X", "slash", "Esc", "pause") */
#define DEMO_DRAW_CONTROLS(canvas, ...)                                                            \
  demo_draw_controls (canvas, (const char *const[]){ __VA_ARGS__, "F1", "inspector", NULL })
