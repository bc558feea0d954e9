/* A state's clock, and the timeouts and delayed events that count on it. */

#pragma once

#include "game-transition-private.h"

/* Times this close are equal. */
#define GAME_TIME_EPSILON 1e-9

typedef struct
{
  GameDeadline deadline;
  gboolean due;
  GameText event;
  GVariant *data;
  GameTransition *timeout; /* that it stands for, in place of an event */
} GameDelayed;

/* Compensated summation: a plain sum would be a tick out within days. */
static inline void
game_clock_advance (GameNode *node, double delta)
{
  double step = delta - node->elapsed_error;
  double sum = node->elapsed + step;

  node->elapsed_error = (sum - node->elapsed) - step;
  node->elapsed = sum;
  node->ticks++;
}

static inline void
game_clock_reset (GameNode *node)
{
  node->ticks = 0;
  node->elapsed = 0;
  node->elapsed_error = 0;
}

guint game_next_serial (void);
GameDeadline game_deadline_new (double seconds);

guint game_timers_add (GameNode *node, double delay, const char *event, GVariant *data);
gboolean game_timers_cancel (GameNode *node, guint id);
void game_timers_note_timeout (GameTransition *transition);
void game_timers_forget_timeout (GameTransition *transition);
void game_timers_end (GameNode *node);

gboolean game_timers_mark_due (GameNode *node);
gboolean game_timers_take (GameNode *node, GameTransition **timeout, GameDelayed **delayed);
void game_delays_free (struct _GameDelays *self);
void game_delayed_free (GameDelayed *self);
