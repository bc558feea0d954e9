/* What the game shows while nobody plays. */

#pragma once

#include <gameflow.h>

#include "art/canvas.h"

GameState *demo_attract_new (void);
void demo_draw_scores (GameState *state, DemoCanvas *canvas, const char *heading);
