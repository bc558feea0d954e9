/* One level being played: a GameRun. */

#pragma once

#include "model/world.h"

#define DEMO_TYPE_GAMEPLAY (demo_gameplay_get_type ())
G_DECLARE_FINAL_TYPE (DemoGameplay, demo_gameplay, DEMO, GAMEPLAY, GameRun)
