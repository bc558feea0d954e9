/* Time without ticks, real or fake: what falls due next in a tree's schedule, and doing it. An engine
 * keeps one of these, and so does a plain tree that nobody ticks. */

#pragma once

#include "time/game-timer-private.h"

/* What an engine adds. */
typedef struct
{
  gboolean (*deliver) (GameNode *root); /* the posts that wait. Returns whether there were any */
  void (*tick) (GameNode *root);
} GameTicker;

typedef struct
{
  GameSchedule schedule;
  GameNode *root;
  const GameTicker *ticker; /* or NULL */
  double interval;          /* of its ticks; 0 while there can be none */
  double scale;             /* beside the seconds that it is given */
  gboolean is_on;           /* it is the tree's schedule, or on trial */

  double carry;   /* the part of a nanosecond that fake time has yet to pass */
  guint n_spans;  /* being worked through, one inside the other */
  guint n_behind; /* spans of real time in a row that ended with more work due */
  gint64 instant; /* when the last timer was due */
  guint n_at_instant;
  gboolean has_run_away; /* at that instant */
} GameTickless;

/* game-tickless.c. The caller holds the root while timers fire. */

void game_tickless_init (GameTickless *self, GameNode *root, const GameTicker *ticker);
void game_tickless_clear (GameTickless *self);

void game_tickless_begin (GameTickless *self, gboolean on_trial);
void game_tickless_end (GameTickless *self);
void game_tickless_set_pace (GameTickless *self, double scale, gboolean is_real);

gboolean game_tickless_has_timer (GameTickless *self);
double game_tickless_get_wait (GameTickless *self);
gint64 game_tickless_get_wake_time (GameTickless *self);
gboolean game_tickless_is_urgent (GameTickless *self);

void game_tickless_run_overdue (GameTickless *self);
gboolean game_tickless_has_left (GameTickless *self, double seconds);
double game_tickless_run_for (GameTickless *self, double seconds);

/* game-real-time.c: a tree with no engine */

void game_real_time_prepare (GameTree *tree);
void game_real_time_end (GameTree *tree);
