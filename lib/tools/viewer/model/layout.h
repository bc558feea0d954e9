/* Where Graphviz puts the boxes and arrows of a chart. It is told only their sizes, so no name can
 * mean anything to it. */

#pragma once

#include <gio/gio.h>

#include "chart.h"

typedef struct
{
  double x, y;
} ViewerPoint;

typedef struct
{
  GArray *points; /* one, and then three for each Bézier curve */
  ViewerPoint label;
} ViewerRoute;

typedef struct
{
  double width, height;
  GArray *centres; /* a point for each box */
  GArray *routes;  /* one for each arrow */
} ViewerLayout;

/* FALSE if it is too large, in which case laying it out fails. */
gboolean viewer_layout_can_take (const ViewerChart *chart);
/* Two charts with the same source have the same layouts. */
char *viewer_layout_dup_source (const ViewerChart *chart);

/* Graphviz is ended after @max_seconds, or as soon as @cancellable is cancelled. */
void viewer_layout_async (const ViewerChart *chart, guint max_seconds, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
/* Returns a layout that runs across and one that runs down. The error's message is for the user. */
GPtrArray *viewer_layout_finish (GAsyncResult *result, GError **error);
