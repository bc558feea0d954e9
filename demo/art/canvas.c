#include "canvas.h"

G_DEFINE_ABSTRACT_TYPE (DemoCanvas, demo_canvas, G_TYPE_OBJECT)

static void
demo_canvas_class_init (DemoCanvasClass *klass)
{
}

static void
demo_canvas_init (DemoCanvas *self)
{
}

double
demo_canvas_get_width (DemoCanvas *self)
{
  return DEMO_CANVAS_GET_CLASS (self)->get_width (self);
}

/* Puts (0, 0) at this distance from the top left corner, for all that is drawn next. */
void
demo_canvas_set_origin (DemoCanvas *self, double x, double y)
{
  DEMO_CANVAS_GET_CLASS (self)->set_origin (self, x, y);
}

/* Puts (0, 0) midway between the sides. */
void
demo_canvas_center (DemoCanvas *self, double y)
{
  demo_canvas_set_origin (self, demo_canvas_get_width (self) / 2, y);
}

void
demo_canvas_box (DemoCanvas *self, double x, double y, double width, double height, double radius,
                 DemoColor color)
{
  DemoRect rect = { x, y, width, height };

  DEMO_CANVAS_GET_CLASS (self)->box (self, rect, MIN (radius, MIN (width, height) / 2), color);
}

void
demo_canvas_gradient (DemoCanvas *self, DemoRect rect, DemoColor top, DemoColor bottom)
{
  DEMO_CANVAS_GET_CLASS (self)->gradient (self, rect, top, bottom);
}

void
demo_canvas_disc (DemoCanvas *self, double x, double y, double radius, DemoColor color)
{
  demo_canvas_box (self, x - radius, y - radius, 2 * radius, 2 * radius, radius, color);
}

void
demo_canvas_ring (DemoCanvas *self, double x, double y, double radius, DemoColor color)
{
  DEMO_CANVAS_GET_CLASS (self)->ring (self, (DemoPoint){ x, y }, radius, color);
}

void
demo_canvas_line (DemoCanvas *self, DemoPoint from, DemoPoint to, double width, DemoColor color)
{
  DEMO_CANVAS_GET_CLASS (self)->line (self, from, to, width, color);
}

void
demo_canvas_polygon (DemoCanvas *self, const DemoPoint *points, guint n_points, DemoColor color)
{
  DEMO_CANVAS_GET_CLASS (self)->polygon (self, points, n_points, color);
}

double
demo_canvas_measure (DemoCanvas *self, double size, const char *text)
{
  return DEMO_CANVAS_GET_CLASS (self)->measure (self, size, text);
}

/* Draws one line of plain text, with its middle at the height y. */
void
demo_canvas_text (DemoCanvas *self, double x, double y, double size, double align, DemoColor color,
                  const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  x -= align * demo_canvas_measure (self, size, text);
  DEMO_CANVAS_GET_CLASS (self)->text (self, (DemoPoint){ x, y }, size, color, text);
}
