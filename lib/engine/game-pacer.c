#include "game-pacer-private.h"

#include "time/game-timer-private.h"

/* Unless a limit is set, a batch makes up for so many real seconds, within these bounds. */
#define CATCH_UP 0.125
#define MIN_BATCH 5
#define MAX_BATCH 1000000

static guint
get_max_ticks (const GamePacer *self)
{
  double n_ticks = CATCH_UP * self->time_scale / self->interval + 0.999;

  return self->max_catch_up ? self->max_catch_up : (guint) CLAMP (n_ticks, MIN_BATCH, MAX_BATCH);
}

void
game_pacer_feed (GamePacer *self, double seconds)
{
  self->owed += seconds * self->time_scale;
}

/* The part of a tick that is left over stays owed, which is why ticks do not drift. Whole ticks past
 * the limit are forgotten. */
guint
game_pacer_take_ticks (GamePacer *self)
{
  double due = (self->owed + GAME_TIME_EPSILON) / self->interval;

  /* Past this, a double has no fraction to keep. */
  if (due >= 0x1p52)
    {
      self->owed = 0;
      return get_max_ticks (self);
    }

  due = (double) (gint64) due;
  self->owed = MAX (self->owed - due * self->interval, -GAME_TIME_EPSILON);

  return (guint) MIN (due, get_max_ticks (self));
}

double
game_pacer_get_alpha (const GamePacer *self)
{
  return CLAMP (self->owed / self->interval, 0, 1 - DBL_EPSILON);
}

/* The real seconds until the next tick is due; -1 for never. */
double
game_pacer_get_wait (const GamePacer *self)
{
  if (self->time_scale == 0)
    return -1;

  return CLAMP ((self->interval - self->owed) / self->time_scale, 0, G_MAXDOUBLE);
}
