/* The arithmetic that turns real time into whole ticks. */

#pragma once

#include <glib.h>

typedef struct
{
  double interval;
  double time_scale;
  guint max_catch_up;
  double owed; /* game time that no tick has stood for yet */
} GamePacer;

void game_pacer_feed (GamePacer *self, double seconds);
guint game_pacer_take_ticks (GamePacer *self);
double game_pacer_get_alpha (const GamePacer *self);
double game_pacer_get_wait (const GamePacer *self);
