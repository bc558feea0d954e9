/* The clock of a tickless engine: what falls due next in its tree's schedule, and when. */

#pragma once

#include "time/game-timer-private.h"

typedef struct
{
  GameSchedule schedule;
  double carry;   /* the part of a nanosecond that fake time has yet to pass */
  guint n_spans;  /* being worked through, one inside the other */
  gint64 instant; /* when the last timer was due */
  guint n_at_instant;
  gboolean has_run_away; /* at that instant */
} GameTickless;

void game_tickless_init (GameTickless *self);
void game_tickless_clear (GameTickless *self);

void game_tickless_rewind (GameTickless *self);
void game_tickless_begin_span (GameTickless *self);
void game_tickless_end_span (GameTickless *self);

void game_tickless_set_speed (GameTickless *self, double speed);
gboolean game_tickless_has_left (GameTickless *self, double seconds);
gint64 game_tickless_measure (GameTickless *self, double seconds);
void game_tickless_skip_to (GameTickless *self, gint64 time);

/* These give GAME_NEVER if there is none. */
gint64 game_tickless_get_next_timer (GameTickless *self);
gint64 game_tickless_get_next_tick (GameTickless *self, double interval);

void game_tickless_fire_timer (GameTickless *self);
void game_tickless_count_tick (GameTickless *self);
