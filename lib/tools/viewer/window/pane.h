/* One view of a session. It scrolls, and paints only the part that shows: a list widget would bind
 * some 200 rows anew at each jump of the cursor. */

#pragma once

#include "model/session.h"
#include "painter.h"

/* What shows of a pane's content. */
typedef struct
{
  ViewerSession *session;
  ViewerPainter *painter;
  double x, y;
  int width, height;
  int row_height; /* for a line of text */
} ViewerView;

#define VIEWER_TYPE_PANE (viewer_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (ViewerPane, viewer_pane, VIEWER, PANE, GtkWidget)

/* Points are in the widget's coordinates. */
struct _ViewerPaneClass
{
  GtkWidgetClass parent_class;

  /* A new size counts as a move of the cursor. */
  void (*update) (ViewerPane *self, ViewerChange changes);
  void (*paint) (ViewerPane *self, const ViewerView *view);
  void (*press) (ViewerPane *self, double x, double y, int n_presses);

  /* These may be NULL. */
  void (*drag) (ViewerPane *self, double start_x, double x);
  void (*move) (ViewerPane *self, int n_rows); /* the keys for up and down */
  void (*activate) (ViewerPane *self);         /* Enter and Space */
  char *(*dup_tooltip) (ViewerPane *self, double x, double y);
};

ViewerView viewer_pane_get_view (gpointer self);
/* Updates and paints it, after a change that the session does not know of. */
void viewer_pane_refresh (gpointer self);
void viewer_pane_set_content_size (gpointer self, double width, double height);
/* Scrolls no further than it takes to show from @start to @end. */
void viewer_pane_reveal (gpointer self, GtkOrientation orientation, double start, double end);
/* Tells a screen reader what the keys have come to. */
void viewer_pane_describe (gpointer self, const char *text);
/* The callback gets the pane first. */
void viewer_pane_add_controller (gpointer self, gpointer controller, const char *signal,
                                 GCallback callback);

static inline guint
viewer_view_get_row (const ViewerView *self, double y)
{
  return (guint) (MAX (self->y + y, 0) / self->row_height);
}

/* In the widget's coordinates. */
static inline double
viewer_view_get_top (const ViewerView *self, guint row)
{
  return (double) row * self->row_height - self->y;
}
