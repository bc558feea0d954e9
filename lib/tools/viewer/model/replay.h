/* What each edit and step does to the histories of a recording. It takes effect with the step that
 * is added next. */

#pragma once

#include "recording.h"

ViewerState *viewer_replay_new_state (ViewerRecording *self, ViewerState *parent, const char *name,
                                      ViewerSort sort);
/* Brings back the same transition, if there was one, or else adds a copy of @wanted. */
ViewerTransition *viewer_replay_add_transition (ViewerRecording *self,
                                                const ViewerTransition *wanted);
/* Its ends stay as they are. */
void viewer_replay_change_transition (ViewerRecording *self, ViewerTransition *transition,
                                      const ViewerTransition *wanted);

void viewer_replay_add (ViewerRecording *self, ViewerState *state);
void viewer_replay_remove (ViewerRecording *self, ViewerState *state);
void viewer_replay_remove_transition (ViewerRecording *self, ViewerTransition *transition);

void viewer_replay_enter (ViewerRecording *self, ViewerState *state);
void viewer_replay_exit (ViewerRecording *self, ViewerState *state);
void viewer_replay_suspend (ViewerRecording *self, ViewerState *state);
void viewer_replay_resume (ViewerRecording *self, ViewerState *state);
void viewer_replay_complete (ViewerRecording *self, ViewerState *state);
void viewer_replay_fail (ViewerRecording *self, ViewerState *state);
void viewer_replay_restore (ViewerRecording *self, ViewerState *state, guint level,
                            ViewerStatus status);
void viewer_replay_count (ViewerRecording *self, ViewerState *state, guint n_agents);
/* @name is interned. */
void viewer_replay_change_value (ViewerRecording *self, ViewerState *state, const char *name);
void viewer_replay_take (ViewerRecording *self, ViewerTransition *transition);
void viewer_replay_refuse (ViewerRecording *self, ViewerTransition *transition);
