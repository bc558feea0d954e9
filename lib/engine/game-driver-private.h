/* What drives an engine: its one GSource, its batches of ticks, and the delivery of its posts. */

#pragma once

#include "core/game-state.h"
#include "game-inbox-private.h"
#include "game-pacer-private.h"

typedef struct
{
  GameState *root;
  guint frame_signal;
  GamePacer pacer;
  gboolean manual;
  GameInbox inbox;
  GMainContext *context; /* while the root is started */
  GSource *source;       /* likewise, unless it is manual */
  guint turns_to_rest;
  gint64 flood_ends; /* 0 unless the last delivery left posts behind */
  gint64 fed_until;  /* on the monotonic clock */
} GameDriver;

void game_driver_start (GameDriver *self);
void game_driver_stop (GameDriver *self);

/* A change to the pacer or to manual stands between these two. */
void game_driver_feed (GameDriver *self);
void game_driver_schedule (GameDriver *self);

void game_driver_deliver (GameDriver *self);
void game_driver_run_batch (GameDriver *self);
