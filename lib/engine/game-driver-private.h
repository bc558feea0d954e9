/* What drives an engine: its source, its batches of ticks, and the delivery of its posts. */

#pragma once

#include "game-engine.h"
#include "game-inbox-private.h"
#include "game-pacer-private.h"
#include "step/game-tickless-private.h"
#include "time/game-loop-source-private.h"

typedef struct
{
  GameState *root;
  guint frame_signal;
  GParamSpec *tickless_pspec;
  GamePacer pacer;
  gboolean manual;
  gboolean is_in_frame;
  GameInbox inbox;

  gboolean is_tickless;
  GameTickless tickless; /* takes the place of the pacer */
  gboolean is_chosen;    /* by the user, who has set “tickless” */
  gboolean has_interval; /* likewise */
  gboolean needs_steps;  /* it has chosen to be tickless, and has proved to be a game's */
  gulong watcher;        /* these two look out for that */
  gulong switcher;

  GMainContext *context;  /* while the root is started */
  GameLoopSource *source; /* likewise, unless it is manual */
  gulong settler;         /* while there is a source, or it is tickless */
  gint64 wake_at;         /* for the next batch, on the monotonic clock; -1 for never */
  gint64 fed_until;       /* on the same clock */
} GameDriver;

/* game-driver.c. The caller holds a reference to the root while any work is done. */

void game_driver_init (GameDriver *self, GameState *root);
void game_driver_start (GameDriver *self);
void game_driver_stop (GameDriver *self);
gboolean game_driver_acquire (GameDriver *self, GMainContext *context, const char *verb);

/* A change to the pacer or to manual stands between these two. */
void game_driver_feed (GameDriver *self);
void game_driver_schedule (GameDriver *self);

gboolean game_driver_deliver (GameDriver *self);
void game_driver_run_batch (GameDriver *self);
double game_driver_get_wait (GameDriver *self);

/* game-choice.c: fixed steps, or tickless */

void game_driver_choose (GameDriver *self);
void game_driver_stop_choosing (GameDriver *self);
void game_driver_take_steps (GameDriver *self);
gboolean game_driver_look_again (GameDriver *self);
void game_driver_reconsider (GameDriver *self);

/* game-engine.c */

GameDriver *game_engine_get_driver (GameEngine *self);
