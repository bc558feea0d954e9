/* A call that charts need, and that setters are about to get. */

#pragma once

#define game_setters_remove(...) ((void) 0)
