/* The buttons and switches with which a chart is played. */

#pragma once

#include <gtk/gtk.h>

#include "play/player.h"

#define VIEWER_TYPE_PLAY_BAR (viewer_play_bar_get_type ())
G_DECLARE_FINAL_TYPE (ViewerPlayBar, viewer_play_bar, VIEWER, PLAY_BAR, GtkBox)

/* Shows the moves of @player as they are now, and borrows it. With NULL the bar is hidden. */
void viewer_play_bar_show (ViewerPlayBar *self, ViewerPlayer *player);
