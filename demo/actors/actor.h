/* A machine with a body: what the ninja, a guard and a slime have in common. */

#pragma once

#include "model/world.h"

#define DEMO_TYPE_ACTOR (demo_actor_get_type ())
G_DECLARE_FINAL_TYPE (DemoActor, demo_actor, DEMO, ACTOR, GameMachine)

GameMachine *demo_actor_new (DemoRole role, double width, double height);
