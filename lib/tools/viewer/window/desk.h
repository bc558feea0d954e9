/* The four panes of a session, with the buttons and keys that move about in it. */

#pragma once

#include <gtk/gtk.h>

#include "model/session.h"

#define VIEWER_TYPE_DESK (viewer_desk_get_type ())
G_DECLARE_FINAL_TYPE (ViewerDesk, viewer_desk, VIEWER, DESK, GtkBox)

ViewerSession *viewer_desk_get_session (ViewerDesk *self);
/* Gives the chart more of the room. */
void viewer_desk_favour_chart (ViewerDesk *self);
