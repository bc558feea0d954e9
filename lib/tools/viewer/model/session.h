/* What the user looks at in a recording: the cursor, the selected state, and the steps that are
 * listed. */

#pragma once

#include <glib-object.h>

#include "filter.h"

typedef enum
{
  VIEWER_CHANGE_RECORDING = 1 << 0, /* it is another one, and the last must be forgotten */
  VIEWER_CHANGE_GROWTH = 1 << 1,
  VIEWER_CHANGE_CURSOR = 1 << 2,
  VIEWER_CHANGE_SELECTION = 1 << 3,
  VIEWER_CHANGE_FILTER = 1 << 4,
} ViewerChange;

#define VIEWER_TYPE_SESSION (viewer_session_get_type ())
G_DECLARE_FINAL_TYPE (ViewerSession, viewer_session, VIEWER, SESSION, GObject)

/* The fields are for reading. The signal “changed” has the ViewerChange flags. */
struct _ViewerSession
{
  GObject parent_instance;

  const ViewerRecording *recording; /* an empty one until another is set */
  guint position;
  gint64 time;           /* that of the position, or later but before the next step */
  gboolean follows;      /* the cursor stays at the end */
  ViewerState *selected; /* may be NULL */
  ViewerState *charted;  /* the machine or crowd that goes with it; NULL if there is none */
  ViewerFilter *filter;

  /*< private >*/
  ViewerRecording *empty;
  char *search;
  gboolean only_trouble;
  gboolean uses_clock;
};

ViewerSession *viewer_session_new (void);

/* Borrows @recording, which may be NULL. */
void viewer_session_set_recording (ViewerSession *self, const ViewerRecording *recording);
/* Call it when more has been read. */
void viewer_session_catch_up (ViewerSession *self);

void viewer_session_set_position (ViewerSession *self, guint position);
void viewer_session_set_time (ViewerSession *self, gint64 time);
void viewer_session_set_follows (ViewerSession *self, gboolean follows);
/* If all has stopped by the end, goes to the last step that made a state active. */
void viewer_session_go_before_stop (ViewerSession *self);
/* Moves by that many of the listed steps. */
void viewer_session_step (ViewerSession *self, int n_steps);

void viewer_session_select (ViewerSession *self, ViewerState *state);
/* By what viewer_state_dup_path() gives, if there is such a state. */
void viewer_session_select_path (ViewerSession *self, const char *path);
void viewer_session_search (ViewerSession *self, const char *search, gboolean only_trouble);
