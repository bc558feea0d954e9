/* Boxes and plain text, in colours that suit the theme. */

#pragma once

#include <gtk/gtk.h>

typedef enum
{
  VIEWER_INK_TEXT,
  VIEWER_INK_ACCENT,
  VIEWER_INK_RUNNING,
  VIEWER_INK_SUSPENDED,
  VIEWER_INK_WARNING,
  VIEWER_INK_ERROR,
  VIEWER_N_INKS,
} ViewerInk;

typedef enum
{
  VIEWER_TEXT_PLAIN = 0,
  VIEWER_TEXT_BOLD = 1 << 0,
  VIEWER_TEXT_ITALIC = 1 << 1,
  VIEWER_TEXT_SMALL = 1 << 2,
  VIEWER_TEXT_RIGHT = 1 << 3,
  VIEWER_TEXT_CENTRE = 1 << 4,
  VIEWER_TEXT_KEEP_END = 1 << 5, /* of one that is too long, such as a path */
} ViewerTextStyle;

/* Opacities */
#define VIEWER_MUTED 0.62f
#define VIEWER_FAINT 0.14f

typedef struct
{
  GtkWidget *widget;
  GtkSnapshot *snapshot; /* while it paints */
  GdkRGBA inks[VIEWER_N_INKS];
  gboolean is_dark;
  GHashTable *layouts;
  GQueue keys; /* of those, the oldest first */
} ViewerPainter;

void viewer_painter_init (ViewerPainter *self, GtkWidget *widget);
void viewer_painter_clear (ViewerPainter *self);
void viewer_painter_begin (ViewerPainter *self, GtkSnapshot *snapshot);

GdkRGBA viewer_ink (const ViewerPainter *self, ViewerInk ink, float opacity);
/* Neighbouring numbers get colours that differ. Text can be read on any of them. */
GdkRGBA viewer_hue (const ViewerPainter *self, guint number, float opacity);

static inline graphene_rect_t
viewer_rect (double x, double y, double width, double height)
{
  return GRAPHENE_RECT_INIT ((float) x, (float) y, (float) width, (float) height);
}

void viewer_paint_rect (ViewerPainter *self, graphene_rect_t rect, GdkRGBA colour);
void viewer_paint_rounded (ViewerPainter *self, graphene_rect_t rect, float radius, GdkRGBA colour);
void viewer_paint_outline (ViewerPainter *self, graphene_rect_t rect, float radius, float width,
                           GdkRGBA colour);
/* One line, halfway down @rect and shortened to fit. Returns its width. */
int viewer_paint_text (ViewerPainter *self, graphene_rect_t rect, const char *text,
                       ViewerTextStyle style, GdkRGBA colour);
/* In the middle of the widget, wrapped. */
void viewer_paint_message (ViewerPainter *self, const char *text);
graphene_size_t viewer_measure_text (ViewerPainter *self, const char *text, ViewerTextStyle style);

/* "40 µs", "250 ms", "3.25 s", "2 min 05 s" */
char *viewer_dup_duration (gint64 microseconds);
