/* What the game's `draw` hooks paint on. The window implements it, so the game needs no GTK. */

#pragma once

#include <glib-object.h>

#include "palette.h"

/* The canvas is always this high. Its width follows the shape of the window. */
#define DEMO_HEIGHT 600.0
#define DEMO_MIN_WIDTH 860.0
#define DEMO_MAX_WIDTH 1500.0

/* The part of a text's width that lies left of its anchor. */
#define DEMO_LEFT 0.0
#define DEMO_CENTER 0.5
#define DEMO_RIGHT 1.0

typedef struct
{
  double x, y;
} DemoPoint;

typedef struct
{
  double x, y, width, height;
} DemoRect;

#define DEMO_TYPE_CANVAS (demo_canvas_get_type ())
G_DECLARE_DERIVABLE_TYPE (DemoCanvas, demo_canvas, DEMO, CANVAS, GObject)

struct _DemoCanvasClass
{
  GObjectClass parent_class;

  double (*get_width) (DemoCanvas *self);
  void (*set_origin) (DemoCanvas *self, double x, double y);
  void (*box) (DemoCanvas *self, DemoRect rect, double radius, DemoColor color);
  void (*gradient) (DemoCanvas *self, DemoRect rect, DemoColor top, DemoColor bottom);
  void (*ring) (DemoCanvas *self, DemoPoint center, double radius, DemoColor color);
  void (*line) (DemoCanvas *self, DemoPoint from, DemoPoint to, double width, DemoColor color);
  void (*polygon) (DemoCanvas *self, const DemoPoint *points, guint n_points, DemoColor color);
  void (*text) (DemoCanvas *self, DemoPoint left, double size, DemoColor color, const char *text);
  double (*measure) (DemoCanvas *self, double size, const char *text);
};

double demo_canvas_get_width (DemoCanvas *self);
void demo_canvas_set_origin (DemoCanvas *self, double x, double y);
void demo_canvas_center (DemoCanvas *self, double y);

void demo_canvas_box (DemoCanvas *self, double x, double y, double width, double height,
                      double radius, DemoColor color);
void demo_canvas_gradient (DemoCanvas *self, DemoRect rect, DemoColor top, DemoColor bottom);
void demo_canvas_disc (DemoCanvas *self, double x, double y, double radius, DemoColor color);
void demo_canvas_ring (DemoCanvas *self, double x, double y, double radius, DemoColor color);
void demo_canvas_line (DemoCanvas *self, DemoPoint from, DemoPoint to, double width,
                       DemoColor color);
void demo_canvas_polygon (DemoCanvas *self, const DemoPoint *points, guint n_points,
                          DemoColor color);
double demo_canvas_measure (DemoCanvas *self, double size, const char *text);
void demo_canvas_text (DemoCanvas *self, double x, double y, double size, double align,
                       DemoColor color, const char *format, ...) G_GNUC_PRINTF (7, 8);
