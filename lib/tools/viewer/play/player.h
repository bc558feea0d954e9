/* Plays a chart file into a recording. Whenever the file is saved, the moves so far are made again on
 * a new tree, and so the recording never has a state or an arrow that the file has lost. */

#pragma once

#include "trial.h"

typedef void (*ViewerPlayerFunc) (gpointer user_data);

typedef struct
{
  GFile *file;
  char *name;
  GFile *recording;   /* a temporary file, which each new trial begins anew */
  ViewerTrial *trial; /* of the last chart that was right; NULL if none has been */
  char *faults;       /* why the file is not that chart, or NULL */
  char *findings;     /* the checker's, with their places, or NULL */
  GArray *moves;      /* that have been made */

  /*< private >*/
  GameChart *chart;
  GFileMonitor *monitor;
  ViewerPlayerFunc func;
  gpointer user_data;
} ViewerPlayer;

/* Whether its name says that it is a chart. */
gboolean viewer_file_is_chart (GFile *file);

/* Fails if the file cannot be read, but not if it is wrong. */
ViewerPlayer *viewer_player_new (GFile *file, GError **error);
void viewer_player_free (ViewerPlayer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ViewerPlayer, viewer_player_free)

/* A process has one recording, and so only one player may be started at a time. @func is called now,
 * after each of the calls below, and whenever the file has been read again. */
void viewer_player_start (ViewerPlayer *self, ViewerPlayerFunc func, gpointer user_data);

void viewer_player_make (ViewerPlayer *self, const ViewerMove *move);
/* Takes back all but the first @n_moves. */
void viewer_player_rewind (ViewerPlayer *self, guint n_moves);
