/* GameFlow: a state framework for GObject programs. This is the one header to include. */

#pragma once

#define GAMEFLOW_INSIDE

#include "gameflow-version.h"

#include "core/game-enums.h"
#include "core/game-group.h"
#include "core/game-machine.h"
#include "core/game-state.h"
#include "core/game-transition.h"
#include "inspect/game-inspect.h"
#include "inspect/game-problem.h"
#include "inspect/game-tracer.h"
#include "loop/game-callback-state.h"
#include "loop/game-engine.h"
#include "loop/game-run.h"
#include "loop/game-sequence.h"

#undef GAMEFLOW_INSIDE
