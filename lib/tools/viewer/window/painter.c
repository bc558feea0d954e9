#include "painter.h"

#include <math.h>

#define MAX_LAYOUTS 2000

/* For light themes and for dark ones. The text takes the theme's own colour. */
static const guint32 inks[VIEWER_N_INKS][2] = {
  [VIEWER_INK_ACCENT] = { 0x1c71d8, 0x78aeed },    [VIEWER_INK_RUNNING] = { 0x1b8553, 0x57e389 },
  [VIEWER_INK_SUSPENDED] = { 0x9141ac, 0xdc8add }, [VIEWER_INK_WARNING] = { 0xb54d00, 0xffa348 },
  [VIEWER_INK_ERROR] = { 0xc01c28, 0xff7b73 },
};

static const guint32 hues[][2] = {
  { 0xa9ccf5, 0x2b5c94 }, { 0xf7df94, 0x7d6218 }, { 0xa5e6bd, 0x226b48 }, { 0xe3b9e8, 0x6b3f80 },
  { 0xc5c3f2, 0x4a4794 }, { 0xa0e0e2, 0x1f6870 }, { 0xf7b8c2, 0x8a3a4d },
};

static GdkRGBA
unpack (guint32 rgb, float opacity)
{
  return (GdkRGBA){ (float) (rgb >> 16) / 255, (float) (rgb >> 8 & 0xff) / 255,
                    (float) (rgb & 0xff) / 255, opacity };
}

void
viewer_painter_init (ViewerPainter *self, GtkWidget *widget)
{
  self->widget = widget;
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

void
viewer_painter_clear (ViewerPainter *self)
{
  g_queue_clear (&self->keys);
  g_clear_pointer (&self->layouts, g_hash_table_unref);
}

void
viewer_painter_begin (ViewerPainter *self, GtkSnapshot *snapshot)
{
  GdkRGBA *text = &self->inks[VIEWER_INK_TEXT];

  gtk_style_context_get_color (gtk_widget_get_style_context (self->widget), text);
  self->is_dark = text->red + text->green + text->blue > 1.5f;
  self->snapshot = snapshot;

  for (ViewerInk ink = VIEWER_INK_TEXT + 1; ink < VIEWER_N_INKS; ink++)
    self->inks[ink] = unpack (inks[ink][self->is_dark], 1);
}

GdkRGBA
viewer_ink (const ViewerPainter *self, ViewerInk ink, float opacity)
{
  GdkRGBA colour = self->inks[ink];

  colour.alpha *= opacity;
  return colour;
}

GdkRGBA
viewer_hue (const ViewerPainter *self, guint number, float opacity)
{
  return unpack (hues[number % G_N_ELEMENTS (hues)][self->is_dark], opacity);
}

void
viewer_paint_rect (ViewerPainter *self, graphene_rect_t rect, GdkRGBA colour)
{
  gtk_snapshot_append_color (self->snapshot, &colour, &rect);
}

void
viewer_paint_rounded (ViewerPainter *self, graphene_rect_t rect, float radius, GdkRGBA colour)
{
  GskRoundedRect rounded;

  gsk_rounded_rect_init_from_rect (&rounded, &rect, radius);
  gtk_snapshot_push_rounded_clip (self->snapshot, &rounded);
  viewer_paint_rect (self, rect, colour);
  gtk_snapshot_pop (self->snapshot);
}

void
viewer_paint_outline (ViewerPainter *self, graphene_rect_t rect, float radius, float width,
                      GdkRGBA colour)
{
  GskRoundedRect rounded;

  gsk_rounded_rect_init_from_rect (&rounded, &rect, radius);
  gtk_snapshot_append_border (self->snapshot, &rounded, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

static PangoLayout *
create_layout (ViewerPainter *self, const char *text, ViewerTextStyle style)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (self->widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (style & VIEWER_TEXT_BOLD)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (style & VIEWER_TEXT_ITALIC)
    pango_attr_list_insert (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC));
  if (style & VIEWER_TEXT_SMALL)
    pango_attr_list_insert (attributes, pango_attr_scale_new (0.88));

  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, style & VIEWER_TEXT_KEEP_END ? PANGO_ELLIPSIZE_START
                                                                   : PANGO_ELLIPSIZE_END);

  return layout;
}

/* Shaping text is most of the work of a frame, and most text is the same in the next. */
static PangoLayout *
get_layout (ViewerPainter *self, const char *text, ViewerTextStyle style, int width)
{
  g_autofree char *key = g_strdup_printf ("%u %d %s", style, width, text);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, key);

  if (layout)
    return layout;

  if (g_hash_table_size (self->layouts) >= MAX_LAYOUTS)
    g_hash_table_remove (self->layouts, g_queue_pop_head (&self->keys));

  layout = create_layout (self, text, style);
  pango_layout_set_width (layout, width < 0 ? -1 : width * PANGO_SCALE);
  g_queue_push_tail (&self->keys, key);
  g_hash_table_insert (self->layouts, g_steal_pointer (&key), layout);

  return layout;
}

graphene_size_t
viewer_measure_text (ViewerPainter *self, const char *text, ViewerTextStyle style)
{
  int width, height;

  pango_layout_get_pixel_size (get_layout (self, text, style, -1), &width, &height);
  return GRAPHENE_SIZE_INIT ((float) width, (float) height);
}

static void
paint_layout (ViewerPainter *self, PangoLayout *layout, float x, float y, GdkRGBA colour)
{
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot, &GRAPHENE_POINT_INIT (roundf (x), roundf (y)));
  gtk_snapshot_append_layout (self->snapshot, layout, &colour);
  gtk_snapshot_restore (self->snapshot);
}

int
viewer_paint_text (ViewerPainter *self, graphene_rect_t rect, const char *text,
                   ViewerTextStyle style, GdkRGBA colour)
{
  float alignment = style & VIEWER_TEXT_RIGHT ? 1 : style & VIEWER_TEXT_CENTRE ? 0.5f : 0;
  gboolean fits = viewer_measure_text (self, text, style).width <= rect.size.width;
  PangoLayout *layout;
  int width, height;

  if (!*text || (!fits && rect.size.width < 24))
    return 0;

  layout = get_layout (self, text, style, fits ? -1 : (int) rect.size.width);
  pango_layout_get_pixel_size (layout, &width, &height);
  paint_layout (self, layout, rect.origin.x + (rect.size.width - (float) width) * alignment,
                rect.origin.y + (rect.size.height - (float) height) / 2, colour);

  return width;
}

void
viewer_paint_message (ViewerPainter *self, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  int margin = 24;
  int height;

  pango_layout_set_width (layout,
                          MAX (gtk_widget_get_width (self->widget) - 2 * margin, 1) * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size (layout, NULL, &height);

  paint_layout (self, layout, (float) margin,
                (float) (gtk_widget_get_height (self->widget) - height) / 2,
                viewer_ink (self, VIEWER_INK_TEXT, VIEWER_MUTED));
}

char *
viewer_dup_duration (gint64 microseconds)
{
  double seconds = (double) microseconds / G_USEC_PER_SEC;

  if (microseconds < G_TIME_SPAN_MILLISECOND)
    return microseconds ? g_strdup_printf ("%d µs", (int) microseconds) : g_strdup ("0 s");
  if (microseconds < G_TIME_SPAN_SECOND)
    return g_strdup_printf ("%d ms", (int) (microseconds / G_TIME_SPAN_MILLISECOND));
  if (microseconds < G_TIME_SPAN_MINUTE)
    return g_strdup_printf ("%.2f s", seconds);

  return g_strdup_printf ("%.0f min %02d s", floor (seconds / 60), (int) fmod (seconds, 60));
}
