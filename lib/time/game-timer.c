/* One timer: its id, and its deadline. */

#include "game-timer-private.h"

guint
game_next_link_id (void)
{
  static guint n_links;

  return (guint) g_atomic_int_add (&n_links, 1) * 2 + 1;
}

GameDeadline
game_deadline_new (double seconds)
{
  static guint last_serial;

  return (GameDeadline){ MIN (seconds, G_MAXDOUBLE), g_atomic_int_add (&last_serial, 1) };
}

/* To the nanosecond, so that 0.1 + 0.2 ties with 0.3. Past 2^53 a double is that coarse anyway. */
static double
round_time (double seconds)
{
  double nanoseconds = seconds * 1e9;

  /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative */
  return nanoseconds < 0x1p53 ? (double) (gint64) (nanoseconds + 0.5) : nanoseconds;
}

/* The order of firing. */
int
game_deadline_compare (gconstpointer first, gconstpointer second)
{
  const GameDeadline *a = first;
  const GameDeadline *b = second;
  double a_time = round_time (a->seconds);
  double b_time = round_time (b->seconds);

  if (a_time != b_time)
    return a_time < b_time ? -1 : 1;

  /* The difference keeps the order when serials wrap round. */
  return (int) (a->serial - b->serial);
}

/* The latest deadline that is due. The margin grows with the clock, whose last digit is worth more
 * than a nanosecond after months. */
double
game_clock_get_horizon (double elapsed)
{
  return elapsed * (1 + 4 * DBL_EPSILON) + GAME_TIME_EPSILON;
}

gboolean
game_deadline_is_due (const GameDeadline *self, double elapsed)
{
  return self->seconds <= game_clock_get_horizon (elapsed);
}

/* @self need not be initialized. */
void
game_timer_copy (GameTimer *self, const GameTimer *other)
{
  *self = *other;
  memset (&self->event, 0, sizeof self->event);
  game_text_set (&self->event, game_text_get (&other->event));
  if (self->data)
    g_variant_ref (self->data);
}

void
game_timer_clear (GameTimer *self)
{
  game_text_clear (&self->event);
  g_clear_pointer (&self->data, g_variant_unref);
}
