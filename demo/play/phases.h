/* The states that fill the phases of the gameplay's GameRun. */

#pragma once

#include "model/world.h"

/* input */
#define DEMO_TYPE_KEYS (demo_keys_get_type ())
G_DECLARE_FINAL_TYPE (DemoKeys, demo_keys, DEMO, KEYS, GameState)

/* update */
GameState *demo_camera_new (void);
double demo_camera_get_left (GameState *state, DemoCanvas *canvas);
void demo_camera_apply (GameState *state, DemoCanvas *canvas);
GameState *demo_scenery_new (void);
GameState *demo_bushes_new (void);

/* collision */
void demo_add_collisions (GameGroup *phase);

/* render */
GameState *demo_terrain_new (void);
GameState *demo_hud_new (void);
