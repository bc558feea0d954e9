/* A program that the viewer runs, with all that it starts in turn. None of them outlives the viewer. */

#pragma once

#include <gio/gio.h>

typedef struct
{
  GSubprocess *process;
  int group; /* the id of its process group, or 0 once that is known to be empty */
} ViewerChild;

/* NULL if it cannot be run. */
ViewerChild *viewer_child_new (GSubprocessLauncher *launcher, const char *const *argv,
                               GError **error);
/* Asks what is left of the group to end, and kills what has not done so after a moment. */
void viewer_child_free (ViewerChild *self);
/* Whether any of the group is left. Ask now and then, as the id of an empty one may be used again. */
gboolean viewer_child_is_alive (ViewerChild *self);
