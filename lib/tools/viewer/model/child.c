#define _GNU_SOURCE /* for setsid() and kill() */

#include "child.h"

#include <signal.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#define GRACE (2 * G_TIME_SPAN_SECOND)

/* A session and not just a group, which would be stopped as soon as it read the terminal. */
static void
set_apart (gpointer unused)
{
  setsid ();
#ifdef __linux__
  prctl (PR_SET_PDEATHSIG, SIGTERM);
#endif
}

ViewerChild *
viewer_child_new (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  ViewerChild self = { NULL };
  const char *id;

  g_subprocess_launcher_set_child_setup (launcher, set_apart, NULL, NULL);
  self.process = g_subprocess_launcher_spawnv (launcher, argv, error);
  if (!self.process)
    return NULL;

  id = g_subprocess_get_identifier (self.process);
  self.group = id ? (int) g_ascii_strtoll (id, NULL, 10) : 0;

  return g_memdup2 (&self, sizeof self);
}

gboolean
viewer_child_is_alive (ViewerChild *self)
{
  if (self->group && kill (-self->group, 0) != 0)
    self->group = 0;

  return self->group != 0;
}

void
viewer_child_free (ViewerChild *self)
{
  gint64 deadline = g_get_monotonic_time () + GRACE;

  if (viewer_child_is_alive (self))
    kill (-self->group, SIGTERM);
  while (viewer_child_is_alive (self) && g_get_monotonic_time () < deadline)
    g_usleep (2 * G_TIME_SPAN_MILLISECOND);
  if (viewer_child_is_alive (self))
    kill (-self->group, SIGKILL);

  g_object_unref (self->process);
  g_free (self);
}
