/* Bullets and pebbles: states that join a group when they are fired, and remove themselves. */

#pragma once

#include "model/world.h"

GameState *demo_bullet_new (void);
GameState *demo_pebble_new (void);

void demo_fire_bullet (DemoBody *shooter, DemoPoint from, double angle);
void demo_throw_pebble (DemoBody *thrower);
void demo_remove_projectile (GameState *projectile, DemoColor sparks);
