/* Calls that charts need, and that the rest of the library is about to get. */

#pragma once

#include "states/game-sequence.h"
#include "time/game-timer-private.h"

#undef GAME_TYPE_RETRY
#define GAME_TYPE_RETRY GAME_TYPE_MACHINE
#define game_retry_set_filter(...) g_critical ("Retry is not there yet")
#define game_tree_has_raise(tree) FALSE
#define game_transition_watch(transition, object, property) ((void) (object))
#define game_transition_unwatch(...) ((void) 0)
#define game_transition_set_error(...) ((void) 0)
#define game_setters_remove(...) ((void) 0)
#define game_transition_set_duration game_timers_set_duration
#define game_transition_set_repeats game_timers_set_repeats
