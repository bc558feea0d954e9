/* The boxes and arrows of one machine or crowd. It has all that the machine ever had, so one layout
 * serves for every moment. */

#pragma once

#include "recording.h"

typedef enum
{
  VIEWER_BOX_CHILD,
  VIEWER_BOX_START, /* the dot before the initial child */
  VIEWER_BOX_WORD,  /* “any”, “pop”, or the path of a state elsewhere */
} ViewerBoxRole;

typedef struct
{
  guint number;
  ViewerBoxRole role;
  ViewerState *state; /* NULL for a mere word */
  char *text;
  double width, height; /* for whoever draws it to fill in */
} ViewerBox;

typedef struct
{
  ViewerBox *from, *to;
  ViewerTransition *transition; /* NULL from the dot */
  char *text;
  double width, height; /* of the text; likewise */
} ViewerArrow;

typedef struct
{
  ViewerState *machine;
  GPtrArray *boxes;
  GArray *arrows;
} ViewerChart;

ViewerChart *viewer_chart_new (ViewerState *machine);
void viewer_chart_free (ViewerChart *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ViewerChart, viewer_chart_free)

/* The one that was taken last, up to @position. NULL if the machine has entered afresh since. */
const ViewerArrow *viewer_chart_get_last_taken (const ViewerChart *self, guint position);
