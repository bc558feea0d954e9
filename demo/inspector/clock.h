/* Feeds real time to the engine. It is a tree of its own, so it ticks while the game is frozen.
 *
 * Its states are real-time, slow and frozen. It takes "freeze", "step", "slow" and "reset".
 */

#pragma once

#include <gameflow.h>

GameState *demo_clock_new (GameEngine *engine);
