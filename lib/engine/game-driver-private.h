/* What drives an engine: its GSource, its batches of ticks, and the delivery of its posts. */

#pragma once

#include "game-engine.h"
#include "game-inbox-private.h"
#include "game-pacer-private.h"
#include "game-rest-private.h"
#include "game-tickless-private.h"

typedef struct
{
  GameState *root;
  guint frame_signal;
  GamePacer pacer;
  gboolean manual;
  gboolean is_tickless;
  GameTickless tickless; /* takes the place of the pacer, but for its settings */
  gulong settler;        /* while it is in use */
  guint n_behind;        /* dispatches in a row that ended with more of its work due */
  GameInbox inbox;
  GMainContext *context; /* while the root is started */
  GSource *source;       /* likewise, unless it is manual */
  GameRest rest;         /* joined while there is a source */
  gint64 wake_at;        /* on the monotonic clock; -1 for never */
  gint64 fed_until;      /* on the same clock */
} GameDriver;

/* game-batch.c: the work that has fallen due. The caller holds a reference to the root. */

void game_driver_deliver (GameDriver *self);
void game_driver_run_batch (GameDriver *self);
double game_driver_get_tickless_wait (GameDriver *self);
void game_driver_run_overdue (GameDriver *self);
void game_driver_run_for (GameDriver *self, double seconds);

/* game-driver.c: the source */

void game_driver_start (GameDriver *self);
void game_driver_stop (GameDriver *self);

/* A change to the pacer or to manual stands between these two. */
void game_driver_feed (GameDriver *self);
void game_driver_schedule (GameDriver *self);

double game_driver_get_wait (GameDriver *self);

/* game-engine.c */

GameDriver *game_engine_get_driver (GameEngine *self);
