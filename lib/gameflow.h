/* GameFlow: a state framework for GObject programs. This is the one header to include. */

#pragma once

#define GAMEFLOW_INSIDE

#include "gameflow-version.h"

#include "bind/game-bind.h"
#include "bind/game-supervise.h"
#include "core/game-enums.h"
#include "core/game-group.h"
#include "core/game-machine.h"
#include "core/game-state.h"
#include "core/game-transition.h"
#include "crowd/game-crowd.h"
#include "engine/game-engine.h"
#include "inspect/check/game-problem.h"
#include "inspect/game-inspect.h"
#include "inspect/trace/game-tracer.h"
#include "save/game-save.h"
#include "states/game-async-state.h"
#include "states/game-callback-state.h"
#include "states/game-delay.h"
#include "states/game-run.h"
#include "states/game-sequence.h"

#undef GAMEFLOW_INSIDE
