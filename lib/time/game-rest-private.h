/* Keeps the trees of a main context from starving its redraws and idles. When the loop has gone too
 * long without idling, whatever kept it busy, they all rest until it has. */

#pragma once

#include <glib.h>

typedef struct _GameIdleWatch GameIdleWatch;

/* One tree's part in it. */
typedef struct
{
  GameIdleWatch *watch;
  guint n_turns; /* of the loop, in this rest */
} GameRest;

void game_rest_join (GameRest *self, GMainContext *context);
void game_rest_leave (GameRest *self);

/* For the prepare, the check and the dispatch of the tree's source. */
void game_rest_count_turn (GameRest *self);
gboolean game_rest_is_on (const GameRest *self);
gboolean game_rest_begin_work (GameRest *self, GSource *source);
