/* The screens between levels. Each keeps the books as it enters; none knows what comes next. */

#pragma once

#include <gameflow.h>

#define DEMO_TRAVEL_TIME 1.3

GameState *demo_intro_new (void);
GameState *demo_cleared_new (void);
GameState *demo_next_level_new (void);
GameState *demo_restart_new (void);
GameState *demo_victory_new (void);
GameState *demo_defeat_new (void);
