/* One run of a chart, with none of its program's code. Its time, its guards and its work are moved
 * by hand. */

#pragma once

#include "build/game-stand-ins-private.h"

typedef enum
{
  VIEWER_MOVE_SEND,   /* the subject is an event */
  VIEWER_MOVE_ANSWER, /* turns the answer to a question round */
  VIEWER_MOVE_REPLY,  /* the work of the state at a path returns */
  VIEWER_MOVE_WAIT,   /* for the next timer */
  VIEWER_MOVE_CANCEL, /* the root */
} ViewerMoveKind;

#define VIEWER_SUCCESS (-1)

typedef struct
{
  ViewerMoveKind kind;
  char *subject; /* may be NULL */
  int error;     /* of a reply: a GIOErrorEnum, or VIEWER_SUCCESS */

  /* As it is offered */
  char *label;
  gboolean is_possible;
  gboolean is_on; /* the answer is yes */
} ViewerMove;

/* An empty array that owns the texts of its moves. */
GArray *viewer_moves_new (void);

typedef struct _ViewerTrial ViewerTrial;

/* Builds the tree and starts it. Every answer is no at first. */
ViewerTrial *viewer_trial_new (GameChart *chart);
void viewer_trial_free (ViewerTrial *self);

/* FALSE if it is not possible now. */
gboolean viewer_trial_make (ViewerTrial *self, const ViewerMove *move);
/* All the chart's events and questions, and the other moves, in the order of their kinds. */
GArray *viewer_trial_list_moves (ViewerTrial *self);
/* How the root ended, or NULL while it runs. */
const char *viewer_trial_get_outcome (ViewerTrial *self);
