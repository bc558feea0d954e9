/* The four views of a session. */

#pragma once

#include "pane.h"

#define VIEWER_TYPE_TREE_PANE (viewer_tree_pane_get_type ())
G_DECLARE_FINAL_TYPE (ViewerTreePane, viewer_tree_pane, VIEWER, TREE_PANE, ViewerPane)

#define VIEWER_TYPE_STEPS_PANE (viewer_steps_pane_get_type ())
G_DECLARE_FINAL_TYPE (ViewerStepsPane, viewer_steps_pane, VIEWER, STEPS_PANE, ViewerPane)

#define VIEWER_TYPE_CHART_PANE (viewer_chart_pane_get_type ())
G_DECLARE_FINAL_TYPE (ViewerChartPane, viewer_chart_pane, VIEWER, CHART_PANE, ViewerPane)

#define VIEWER_TYPE_TIMELINE_PANE (viewer_timeline_pane_get_type ())
G_DECLARE_FINAL_TYPE (ViewerTimelinePane, viewer_timeline_pane, VIEWER, TIMELINE_PANE, ViewerPane)

/* About the cursor. A factor of 0 shows the whole recording. */
void viewer_timeline_pane_zoom (ViewerTimelinePane *self, double factor);
/* By that part of what shows. */
void viewer_timeline_pane_pan (ViewerTimelinePane *self, double fraction);

static inline ViewerInk
viewer_status_get_ink (ViewerStatus status)
{
  return status & VIEWER_SUSPENDED ? VIEWER_INK_SUSPENDED : VIEWER_INK_RUNNING;
}

static inline ViewerInk
viewer_tone_get_ink (ViewerTone tone)
{
  return tone == VIEWER_TONE_ERROR     ? VIEWER_INK_ERROR
         : tone == VIEWER_TONE_WARNING ? VIEWER_INK_WARNING
                                       : VIEWER_INK_TEXT;
}
