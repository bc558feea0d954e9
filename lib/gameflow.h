/* GameFlow: a state framework for GObject programs. This is the one header to include. */

#pragma once

#define GAMEFLOW_INSIDE

#include "gameflow-version.h"

#include "async/game-async-state.h"
#include "async/game-supervise.h"
#include "bind/game-bind.h"
#include "build/game-chart.h"
#include "chart/game-enums.h"
#include "crowd/game-crowd.h"
#include "engine/game-engine.h"
#include "explore/game-explorer.h"
#include "save/game-save.h"
#include "states/game-callback-state.h"
#include "states/game-delay.h"
#include "states/game-group.h"
#include "states/game-machine.h"
#include "states/game-retry.h"
#include "states/game-run.h"
#include "states/game-sequence.h"
#include "states/game-state.h"
#include "states/game-transition.h"
#include "trace/game-inspect.h"
#include "trace/game-problem.h"
#include "trace/game-tracer.h"

#undef GAMEFLOW_INSIDE
