#include "text-canvas.h"

#include <math.h>
#include <string.h>

#include "art/canvas.h"

G_DECLARE_FINAL_TYPE (TextCanvas, text_canvas, TEXT, CANVAS, DemoCanvas)

struct _TextCanvas
{
  DemoCanvas parent_instance;

  GString *words;
  double digest; /* of every place that was drawn at */
};

G_DEFINE_FINAL_TYPE (TextCanvas, text_canvas, DEMO_TYPE_CANVAS)

static double
get_width (DemoCanvas *canvas)
{
  return DEMO_MIN_WIDTH;
}

static void
check_point (DemoCanvas *canvas, double x, double y)
{
  g_assert_true (isfinite (x) && isfinite (y));
  TEXT_CANVAS (canvas)->digest += sin (x + 3 * y);
}

static void
box (DemoCanvas *canvas, DemoRect rect, double radius, DemoColor color)
{
  check_point (canvas, rect.x, rect.y);
  g_assert_true (rect.width > 0 && rect.height > 0 && radius >= 0);
}

static void
gradient (DemoCanvas *canvas, DemoRect rect, DemoColor top, DemoColor bottom)
{
  box (canvas, rect, 0, top);
}

static void
ring (DemoCanvas *canvas, DemoPoint center, double radius, DemoColor color)
{
  box (canvas, (DemoRect){ center.x, center.y, radius, radius }, radius, color);
}

static void
line (DemoCanvas *canvas, DemoPoint from, DemoPoint to, double width, DemoColor color)
{
  check_point (canvas, from.x + to.x, from.y + to.y);
}

static void
polygon (DemoCanvas *canvas, const DemoPoint *points, guint n_points, DemoColor color)
{
  for (guint i = 0; i < n_points; i++)
    check_point (canvas, points[i].x, points[i].y);
}

static void
text (DemoCanvas *canvas, DemoPoint left, double size, DemoColor color, const char *words)
{
  check_point (canvas, left.x, left.y);
  g_string_append_printf (TEXT_CANVAS (canvas)->words, "%s\n", words);
}

static double
measure (DemoCanvas *canvas, double size, const char *words)
{
  return 0.6 * size * (double) g_utf8_strlen (words, -1);
}

static void
text_canvas_class_init (TextCanvasClass *klass)
{
  DemoCanvasClass *canvas = DEMO_CANVAS_CLASS (klass);

  *canvas = (DemoCanvasClass){
    canvas->parent_class, get_width, check_point, box, gradient, ring, line, polygon, text, measure
  };
}

static void
text_canvas_init (TextCanvas *self)
{
}

char *
draw_to_text (GameState *root)
{
  g_autoptr (TextCanvas) canvas = g_object_new (text_canvas_get_type (), NULL);

  canvas->words = g_string_new (NULL);
  game_state_draw (root, canvas);
  return g_string_free (canvas->words, FALSE);
}

double
draw_to_digest (GameState *root)
{
  g_autoptr (TextCanvas) canvas = g_object_new (text_canvas_get_type (), NULL);
  g_autoptr (GString) words = canvas->words = g_string_new (NULL);

  game_state_draw (root, canvas);
  return canvas->digest + g_string_hash (words);
}

gboolean
shows (GameState *root, const char *words)
{
  g_autofree char *all = draw_to_text (root);

  return strstr (all, words) != NULL;
}
