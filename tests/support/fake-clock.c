#define _GNU_SOURCE

#include "fake-clock.h"

#include <dlfcn.h>
#include <time.h>

#define MAX_POLLS_WITHOUT_SLEEP 100000

static gint64 now = 1000 * (gint64) G_USEC_PER_SEC;
static guint n_polls;
static guint n_polls_at_last_sleep;

int
clock_gettime (clockid_t clock_id, struct timespec *tp)
{
  int (*real) (clockid_t, struct timespec *);

  if (clock_id == CLOCK_MONOTONIC)
    {
      tp->tv_sec = now / G_USEC_PER_SEC;
      tp->tv_nsec = now % G_USEC_PER_SEC * 1000;
      return 0;
    }

  real = dlsym (RTLD_NEXT, "clock_gettime");

  return real (clock_id, tp);
}

static int
poll_without_sleeping (GPollFD *fds, guint n_fds, int timeout)
{
  int n_ready = g_poll (fds, n_fds, 0);

  if (++n_polls - n_polls_at_last_sleep > MAX_POLLS_WITHOUT_SLEEP)
    g_error ("The main loop spins");
  if (n_ready != 0 || timeout == 0)
    return n_ready;
  if (timeout < 0)
    g_error ("The main loop would sleep for ever");

  fake_clock_spend (timeout / 1000.0);

  return 0;
}

static gboolean
quit (gpointer loop)
{
  g_main_loop_quit (loop);

  return G_SOURCE_REMOVE;
}

int
fake_clock_run_tests (void)
{
  if (g_get_monotonic_time () != now)
    {
      g_print ("1..0 # SKIP the clock cannot be replaced here\n");
      return 0;
    }

  fake_clock_drive (NULL);

  return g_test_run ();
}

void
fake_clock_wait (GMainContext *context, guint milliseconds)
{
  g_autoptr (GSource) end = g_timeout_source_new (milliseconds);
  g_autoptr (GMainLoop) loop = g_main_loop_new (context, FALSE);

  g_source_set_callback (end, quit, loop, NULL);
  g_source_attach (end, context);
  g_main_loop_run (loop);
}

void
fake_clock_drive (GMainContext *context)
{
  g_main_context_set_poll_func (context, poll_without_sleeping);
}

void
fake_clock_spend (double seconds)
{
  now += (gint64) (seconds * 1e9) / 1000;
  n_polls_at_last_sleep = n_polls;
}

guint
fake_clock_count_polls (void)
{
  return n_polls;
}
