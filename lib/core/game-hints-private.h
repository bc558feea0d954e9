/* Hints to the compiler, for the paths of an event and a tick. */

#pragma once

/* GCC 12 loses the hint in G_LIKELY(), which wraps its argument in a branch of its own. */
#ifdef __GNUC__
#define GAME_LIKELY(condition) __builtin_expect (!!(condition), 1)
#define GAME_UNLIKELY(condition) __builtin_expect (!!(condition), 0)
#define GAME_PREFETCH(address) __builtin_prefetch (address)
#define GAME_COLD __attribute__ ((cold))
#else
#define GAME_LIKELY(condition) (condition)
#define GAME_UNLIKELY(condition) (condition)
#define GAME_PREFETCH(address) ((void) (address))
#define GAME_COLD
#endif
