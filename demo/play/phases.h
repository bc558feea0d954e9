/* The states that fill the phases of the gameplay's GameRun. */

#pragma once

#include "model/world.h"

/* input */
GameState *demo_keys_new (void);

/* update */
GameState *demo_camera_new (void);
double demo_camera_get_left (GameState *state, DemoCanvas *canvas);
void demo_camera_apply (GameState *state, DemoCanvas *canvas);
GameState *demo_scenery_new (void);
GameState *demo_bushes_new (void);

/* collision */
void demo_add_collisions (GameGroup *phase);
GameState *demo_tempo_new (void);

/* render */
GameState *demo_terrain_new (void);
GameState *demo_hud_new (void);
