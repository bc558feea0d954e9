/* What a recording says. Each state and transition keeps its own history, so that any moment can be
 * looked up without replaying those before it. */

#pragma once

#include "history.h"

typedef struct _ViewerState ViewerState;
typedef struct _ViewerTransition ViewerTransition;

typedef enum
{
  VIEWER_SORT_LEAF,
  VIEWER_SORT_MACHINE,
  VIEWER_SORT_SEQUENCE,
  VIEWER_SORT_GROUP,
  VIEWER_SORT_CROWD,
} ViewerSort;

typedef enum
{
  VIEWER_PRESENT = 1 << 0, /* in its tree */
  VIEWER_ACTIVE = 1 << 1,
  VIEWER_SUSPENDED = 1 << 2,
  VIEWER_COMPLETE = 1 << 3,
} ViewerStatus;

/* A kept property. Its value is in the step at each mark. */
typedef struct
{
  const char *name;
  ViewerHistory changes;
} ViewerKept;

/* A state that takes the place and the name of a removed one carries on its history. */
struct _ViewerState
{
  guint number; /* from 1, in the recording's states */
  const char *name;
  guint rank; /* among its siblings */
  const char *class_name;
  ViewerSort sort;
  const char *initial; /* the name of a child; otherwise it is the first */
  gboolean is_terminal;
  gboolean is_clean_up;
  gboolean is_passed_over; /* by its sequence, unless that fails */
  GSList *kept;            /* oldest first */

  ViewerState *parent;
  ViewerState *crowd;                                   /* whose chart it is in, if any */
  ViewerState *first_child, *last_child, *next_sibling; /* all that it ever had */
  ViewerTransition *outgoing, *incoming;                /* likewise, the newest first */

  guint added_at;        /* the position, or 0 if it has ever been removed */
  ViewerHistory status;  /* of ViewerStatus */
  ViewerHistory entries; /* a mark for each */
  ViewerHistory current; /* in a machine: the number of the child on top of the stack */
  ViewerHistory covered; /* and of the one under it */
  ViewerHistory agents;  /* of a crowd, and of each state of its chart */

  /* Where the replay has come to */
  GSList *added_children;    /* since it was last removed. Some may have gone again */
  GSList *added_transitions; /* from it or to it; likewise */
  GPtrArray *stack;
  guint level;              /* on its parent's */
  gboolean is_from_save;    /* it was restored, and no child has exited since */
  ViewerState *last_on_top; /* in this activation */
  gboolean has_completed;   /* likewise */
  guint arrived_at;         /* the position of its last entry or resumption */
  guint aimed_at;           /* and of the last transition to it, or into it */
};

struct _ViewerTransition
{
  ViewerState *source;
  ViewerState *target; /* may be NULL */
  const char *caption;
  const char *kind;
  gboolean is_declared; /* has no step of its own: it counts as taken when its ends change places */
  gboolean is_inferred; /* likewise, and only the steps or a sequence’s order tell of it */
  gboolean is_on_complete;
  gboolean is_guarded;
  gboolean names_guard; /* in its caption */
  gboolean is_from_any;

  ViewerTransition *next_outgoing, *next_incoming;

  ViewerHistory present;
  ViewerHistory taken;   /* how often */
  ViewerHistory refused; /* likewise */
};

/* Times are microseconds. */
typedef struct
{
  guint64 tick;
  gint64 real_time;
  gint64 clock_time; /* on the root's clock, summed over its starts */
  guint position;    /* before its first step */
} ViewerMoment;

typedef enum
{
  VIEWER_TONE_PLAIN,
  VIEWER_TONE_CAUSE,   /* an event or a transition */
  VIEWER_TONE_IDLE,    /* it came to nothing, as much does in a correct program */
  VIEWER_TONE_WARNING, /* an event that nothing could take, or an error that is being dealt with */
  VIEWER_TONE_ERROR,
} ViewerTone;

typedef struct
{
  const char *kind;
  ViewerState *state;
  ViewerTransition *transition; /* may be NULL */
  const char *detail;
  guint moment;
  ViewerTone tone;
} ViewerStep;

typedef struct
{
  gint64 began;       /* in microseconds since 1970 */
  gint64 now;         /* the real time that a live one has come to, though nothing was written */
  const char *ending; /* why the recorder gave up, if it did */
  gboolean is_played; /* by hand, so that real time means nothing, and any arrow may yet be taken */
  ViewerState forest; /* its children are the roots */
  GPtrArray *states;
  GArray *steps;
  GArray *moments;
  guint n_edits; /* grows when a state or a transition is new, or looks different */
  GStringChunk *texts;
} ViewerRecording;

#define VIEWER_FOR_EACH_CHILD(child, state)                                                        \
  for (ViewerState *child = (state)->first_child; child; child = child->next_sibling)

ViewerRecording *viewer_recording_new (void);
void viewer_recording_free (ViewerRecording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ViewerRecording, viewer_recording_free)

/* Times are on the root's clock if there is one tree and its clock moves, and otherwise real. */
gboolean viewer_recording_uses_clock (const ViewerRecording *self);
gint64 viewer_recording_get_time (const ViewerRecording *self, guint position);
gint64 viewer_recording_get_end (const ViewerRecording *self);
/* That of the step, or if @time is later the last that was recorded by then. */
guint64 viewer_recording_get_tick (const ViewerRecording *self, guint position, gint64 time);
/* The position after the last step at or before @time. */
guint viewer_recording_find_time (const ViewerRecording *self, gint64 time);

/* The step that leads to @position, which is 1 or more. */
static inline const ViewerStep *
viewer_recording_get_step (const ViewerRecording *self, guint position)
{
  return &g_array_index (self->steps, ViewerStep, position - 1);
}

/* NULL for 0. */
static inline ViewerState *
viewer_recording_get_state (const ViewerRecording *self, guint number)
{
  return number ? self->states->pdata[number - 1] : NULL;
}

static inline ViewerStatus
viewer_state_get_status (const ViewerState *self, guint position)
{
  return viewer_history_at (&self->status, position).value;
}

/* Spares the search of a history for most states. */
static inline gboolean
viewer_state_is_present (const ViewerState *self, guint position)
{
  return self->added_at ? position >= self->added_at
                        : viewer_state_get_status (self, position) != 0;
}

static inline gboolean
viewer_state_is_machine (const ViewerState *self)
{
  return self->sort == VIEWER_SORT_MACHINE || self->sort == VIEWER_SORT_SEQUENCE;
}

/* "battery = 4", or NULL if it had no value by then. */
const char *viewer_recording_get_value (const ViewerRecording *self, const ViewerKept *kept,
                                        guint position);

/* TRUE if @other is @self or inside it. */
gboolean viewer_state_holds (const ViewerState *self, const ViewerState *other);
/* The child of @self that holds @other, or NULL. */
ViewerState *viewer_state_get_child_toward (const ViewerState *self, ViewerState *other);
/* The nearest machine or crowd that holds @self, or NULL. Either may be NULL. */
ViewerState *viewer_state_get_chart (ViewerState *self);
/* As in a trace, but after the name of the root if there are several. */
char *viewer_state_dup_path (const ViewerState *self);
/* "…/guard/idle" */
char *viewer_state_dup_short_path (const ViewerState *self);
/* "spotted → /guard/alarmed", "back (pop)" */
char *viewer_transition_dup_summary (const ViewerTransition *self);
