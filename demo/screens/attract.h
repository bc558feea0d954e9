/* What the game shows while nobody plays. */

#pragma once

#include <gameflow.h>

#include "art/canvas.h"

void demo_bind_attract (GameChart *chart);
void demo_draw_scores (GameState *state, DemoCanvas *canvas, const char *heading);
