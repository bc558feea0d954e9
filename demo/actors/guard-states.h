/* The guard's four states, each in a file of its own. */

#pragma once

#include <gameflow.h>

#define DEMO_TYPE_GUARD_IDLE (demo_guard_idle_get_type ())
G_DECLARE_FINAL_TYPE (DemoGuardIdle, demo_guard_idle, DEMO, GUARD_IDLE, GameState)

#define DEMO_TYPE_GUARD_ALARMED (demo_guard_alarmed_get_type ())
G_DECLARE_FINAL_TYPE (DemoGuardAlarmed, demo_guard_alarmed, DEMO, GUARD_ALARMED, GameMachine)
void demo_guard_bind_alarmed (GameChart *chart);

#define DEMO_TYPE_GUARD_SHOOT (demo_guard_shoot_get_type ())
G_DECLARE_FINAL_TYPE (DemoGuardShoot, demo_guard_shoot, DEMO, GUARD_SHOOT, GameState)

#define DEMO_TYPE_GUARD_RAGDOLL (demo_guard_ragdoll_get_type ())
G_DECLARE_FINAL_TYPE (DemoGuardRagdoll, demo_guard_ragdoll, DEMO, GUARD_RAGDOLL, GameState)
