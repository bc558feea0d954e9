#pragma once

#include <gtk/gtk.h>

#include "model/feed.h"

#define VIEWER_TYPE_WINDOW (viewer_window_get_type ())
G_DECLARE_FINAL_TYPE (ViewerWindow, viewer_window, VIEWER, WINDOW, GtkWindow)

ViewerWindow *viewer_window_new (void);
/* Takes @feed, in place of the one before. */
void viewer_window_set_feed (ViewerWindow *self, ViewerFeed *feed);
/* A chart file or a recording. If it cannot be read, what was open stays. */
gboolean viewer_window_open (ViewerWindow *self, GFile *file, GError **error);
