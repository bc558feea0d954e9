#include "snapshot-canvas.h"

#include <math.h>

#define MAX_LAYOUTS 300

struct _DemoSnapshotCanvas
{
  DemoCanvas parent_instance;

  PangoContext *pango;
  GHashTable *layouts; /* by size and text */
  GtkSnapshot *snapshot;
  double width, scale;
  DemoPoint corner, origin; /* in the widget's pixels */
};

G_DEFINE_FINAL_TYPE (DemoSnapshotCanvas, demo_snapshot_canvas, DEMO_TYPE_CANVAS)

static GdkRGBA
to_rgba (DemoColor color)
{
  return (GdkRGBA){ (float) (color >> 24) / 255, (float) (color >> 16 & 0xff) / 255,
                    (float) (color >> 8 & 0xff) / 255, (float) (color & 0xff) / 255 };
}

static DemoPoint
to_pixels (DemoSnapshotCanvas *self, DemoPoint point)
{
  return (DemoPoint){ self->origin.x + point.x * self->scale,
                      self->origin.y + point.y * self->scale };
}

/* Returns FALSE if the rectangle is out of sight. */
static gboolean
to_bounds (DemoSnapshotCanvas *self, DemoRect rect, graphene_rect_t *bounds)
{
  DemoPoint at = to_pixels (self, (DemoPoint){ rect.x, rect.y });

  graphene_rect_init (bounds, (float) at.x, (float) at.y, (float) (rect.width * self->scale),
                      (float) (rect.height * self->scale));
  return at.x + bounds->size.width > self->corner.x &&
         at.x < self->corner.x + self->width * self->scale;
}

static double
get_width (DemoCanvas *canvas)
{
  return DEMO_SNAPSHOT_CANVAS (canvas)->width;
}

static void
set_origin (DemoCanvas *canvas, double x, double y)
{
  DemoSnapshotCanvas *self = DEMO_SNAPSHOT_CANVAS (canvas);

  self->origin = (DemoPoint){ self->corner.x + x * self->scale, self->corner.y + y * self->scale };
}

static void
draw_box (DemoCanvas *canvas, DemoRect rect, double radius, DemoColor color)
{
  DemoSnapshotCanvas *self = DEMO_SNAPSHOT_CANVAS (canvas);
  GdkRGBA rgba = to_rgba (color);
  graphene_rect_t bounds;
  GskRoundedRect outline;

  if (!to_bounds (self, rect, &bounds))
    return;

  if (radius > 0)
    gtk_snapshot_push_rounded_clip (
        self->snapshot,
        gsk_rounded_rect_init_from_rect (&outline, &bounds, (float) (radius * self->scale)));
  gtk_snapshot_append_color (self->snapshot, &rgba, &bounds);
  if (radius > 0)
    gtk_snapshot_pop (self->snapshot);
}

static void
draw_gradient (DemoCanvas *canvas, DemoRect rect, DemoColor top, DemoColor bottom)
{
  DemoSnapshotCanvas *self = DEMO_SNAPSHOT_CANVAS (canvas);
  const GskColorStop stops[] = { { 0, to_rgba (top) }, { 1, to_rgba (bottom) } };
  graphene_rect_t bounds;
  graphene_point_t end;

  if (!to_bounds (self, rect, &bounds))
    return;

  graphene_rect_get_bottom_left (&bounds, &end);
  gtk_snapshot_append_linear_gradient (self->snapshot, &bounds, &bounds.origin, &end, stops,
                                       G_N_ELEMENTS (stops));
}

static void
draw_ring (DemoCanvas *canvas, DemoPoint center, double radius, DemoColor color)
{
  DemoSnapshotCanvas *self = DEMO_SNAPSHOT_CANVAS (canvas);
  const GdkRGBA colors[] = { to_rgba (color), to_rgba (color), to_rgba (color), to_rgba (color) };
  const float widths[] = { 2, 2, 2, 2 };
  graphene_rect_t bounds;
  GskRoundedRect outline;

  if (to_bounds (self, (DemoRect){ center.x - radius, center.y - radius, 2 * radius, 2 * radius },
                 &bounds))
    gtk_snapshot_append_border (
        self->snapshot, gsk_rounded_rect_init_from_rect (&outline, &bounds, bounds.size.width / 2),
        widths, colors);
}

/* GTK has no node for a path before 4.14, so cairo draws it, in an area as small as it can be.
 * Returns NULL if the path is out of sight. */
static cairo_t *
begin_path (DemoSnapshotCanvas *self, const DemoPoint *points, guint n_points, double margin,
            DemoColor color)
{
  DemoPoint low = points[0], high = points[0];
  GdkRGBA rgba = to_rgba (color);
  graphene_rect_t bounds;
  cairo_t *cr;

  for (guint i = 1; i < n_points; i++)
    {
      low = (DemoPoint){ MIN (low.x, points[i].x), MIN (low.y, points[i].y) };
      high = (DemoPoint){ MAX (high.x, points[i].x), MAX (high.y, points[i].y) };
    }
  if (!to_bounds (self,
                  (DemoRect){ low.x - margin, low.y - margin, high.x - low.x + 2 * margin,
                              high.y - low.y + 2 * margin },
                  &bounds))
    return NULL;

  graphene_rect_round_extents (&bounds, &bounds);
  cr = gtk_snapshot_append_cairo (self->snapshot, &bounds);
  gdk_cairo_set_source_rgba (cr, &rgba);
  for (guint i = 0; i < n_points; i++)
    cairo_line_to (cr, to_pixels (self, points[i]).x, to_pixels (self, points[i]).y);
  return cr;
}

static void
draw_line (DemoCanvas *canvas, DemoPoint from, DemoPoint to, double width, DemoColor color)
{
  DemoSnapshotCanvas *self = DEMO_SNAPSHOT_CANVAS (canvas);
  cairo_t *cr = begin_path (self, (const DemoPoint[]){ from, to }, 2, width / 2 + 1, color);

  if (cr == NULL)
    return;

  cairo_set_line_width (cr, width * self->scale);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
draw_polygon (DemoCanvas *canvas, const DemoPoint *points, guint n_points, DemoColor color)
{
  cairo_t *cr = begin_path (DEMO_SNAPSHOT_CANVAS (canvas), points, n_points, 1, color);

  if (cr == NULL)
    return;

  cairo_fill (cr);
  cairo_destroy (cr);
}

static PangoLayout *
get_layout (DemoSnapshotCanvas *self, double size, const char *text)
{
  g_autofree char *key = g_strdup_printf ("%.2f %s", size * self->scale, text);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, key);

  if (layout == NULL)
    {
      g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans Bold");

      pango_font_description_set_absolute_size (font, size * self->scale * PANGO_SCALE);
      layout = pango_layout_new (self->pango);
      pango_layout_set_font_description (layout, font);
      pango_layout_set_text (layout, text, -1);
      g_hash_table_insert (self->layouts, g_steal_pointer (&key), layout);
    }
  return layout;
}

static double
measure (DemoCanvas *canvas, double size, const char *text)
{
  DemoSnapshotCanvas *self = DEMO_SNAPSHOT_CANVAS (canvas);
  int width;

  pango_layout_get_pixel_size (get_layout (self, size, text), &width, NULL);
  return width / self->scale;
}

static void
draw_text (DemoCanvas *canvas, DemoPoint left, double size, DemoColor color, const char *text)
{
  DemoSnapshotCanvas *self = DEMO_SNAPSHOT_CANVAS (canvas);
  PangoLayout *layout = get_layout (self, size, text);
  DemoPoint at = to_pixels (self, left);
  GdkRGBA rgba = to_rgba (color);
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot,
                          &GRAPHENE_POINT_INIT (round (at.x), round (at.y - height / 2.0)));
  gtk_snapshot_append_layout (self->snapshot, layout, &rgba);
  gtk_snapshot_restore (self->snapshot);
}

static void
demo_snapshot_canvas_finalize (GObject *object)
{
  g_hash_table_unref (DEMO_SNAPSHOT_CANVAS (object)->layouts);
  g_object_unref (DEMO_SNAPSHOT_CANVAS (object)->pango);

  G_OBJECT_CLASS (demo_snapshot_canvas_parent_class)->finalize (object);
}

static void
demo_snapshot_canvas_class_init (DemoSnapshotCanvasClass *klass)
{
  DemoCanvasClass *canvas_class = DEMO_CANVAS_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = demo_snapshot_canvas_finalize;
  canvas_class->get_width = get_width;
  canvas_class->set_origin = set_origin;
  canvas_class->box = draw_box;
  canvas_class->gradient = draw_gradient;
  canvas_class->ring = draw_ring;
  canvas_class->line = draw_line;
  canvas_class->polygon = draw_polygon;
  canvas_class->text = draw_text;
  canvas_class->measure = measure;
}

static void
demo_snapshot_canvas_init (DemoSnapshotCanvas *self)
{
  cairo_font_options_t *options = cairo_font_options_create ();

  self->pango = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (self->pango, options);
  cairo_font_options_destroy (options);
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

DemoSnapshotCanvas *
demo_snapshot_canvas_new (void)
{
  return g_object_new (DEMO_TYPE_SNAPSHOT_CANVAS, NULL);
}

/* Fits the canvas into an area of this many pixels, with bars if its shape is extreme. */
void
demo_snapshot_canvas_begin (DemoSnapshotCanvas *self, GtkSnapshot *snapshot, int width, int height)
{
  graphene_rect_t bounds;

  self->snapshot = snapshot;
  self->scale = MIN (height / DEMO_HEIGHT, width / DEMO_MIN_WIDTH);
  self->width = MIN (width / self->scale, DEMO_MAX_WIDTH);
  self->corner = (DemoPoint){ round ((width - self->width * self->scale) / 2),
                              round ((height - DEMO_HEIGHT * self->scale) / 2) };
  self->origin = self->corner;

  if (g_hash_table_size (self->layouts) > MAX_LAYOUTS)
    g_hash_table_remove_all (self->layouts);

  to_bounds (self, (DemoRect){ 0, 0, self->width, DEMO_HEIGHT }, &bounds);
  graphene_rect_round_extents (&bounds, &bounds);
  gtk_snapshot_push_clip (snapshot, &bounds);
}

void
demo_snapshot_canvas_end (DemoSnapshotCanvas *self)
{
  gtk_snapshot_pop (g_steal_pointer (&self->snapshot));
}
