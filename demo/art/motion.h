/* Arithmetic for things that move. */

#pragma once

#include <gameflow.h>
#include <math.h>

static inline double
demo_mix (double from, double to, double part)
{
  return from + (to - from) * part;
}

/* Moves a value towards a goal by at most a step. */
static inline double
demo_approach (double value, double goal, double step)
{
  return value + CLAMP (goal - value, -step, step);
}

/* From 0 to 1, fast at first. */
static inline double
demo_ease (double part)
{
  return 1 - pow (1 - CLAMP (part, 0, 1), 3);
}

/* A number from 0 to 1 that looks random, and is always the same for the same n. */
static inline double
demo_scatter (int n)
{
  guint32 bits = (guint32) n * 2654435761u + 12345u;

  bits = (bits ^ (bits >> 15)) * 2246822519u;
  return (bits ^ (bits >> 13)) / (double) G_MAXUINT32;
}

/* How far the frame being drawn lies between two ticks. A suspended state gets no next tick.
 * Inside a disabled one a rewind is under way, and time runs backwards or stands still. */
static inline double
demo_blend (GameState *state)
{
  GameEngine *engine = game_state_get_engine (state);

  if (engine == NULL || game_state_get_suspended (state))
    return 1;
  for (GameState *above = state; above != NULL; above = game_state_get_parent (above))
    if (!game_state_get_enabled (above))
      return game_state_get_clock_rate (above) > 0 ? 1 - game_engine_get_alpha (engine) : 0;
  return game_engine_get_alpha (engine);
}

#define DEMO_TICK (1.0 / 60)

/* A state's clock for animations: it also moves between ticks. */
static inline double
demo_time (GameState *state)
{
  double ahead = demo_blend (state) * DEMO_TICK;

  for (GameState *above = state; above != NULL; above = game_state_get_parent (above))
    ahead *= game_state_get_clock_rate (above);
  return game_state_get_elapsed (state) + ahead;
}
