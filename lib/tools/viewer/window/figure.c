#include "figure.h"

#include <math.h>

#include "panes.h"

#define MAX_TEXT_WIDTH 300
#define PADDING 12
#define RADIUS 8
#define DOT 10
#define HEAD 9 /* of an arrow */

typedef struct
{
  GdkRGBA colour;
  double width;
  gboolean is_dashed;
} Stroke;

static double
measure_width (ViewerPainter *painter, const char *text, ViewerTextStyle style)
{
  return MIN (viewer_measure_text (painter, text, style).width, MAX_TEXT_WIDTH);
}

static gboolean
has_second_line (const ViewerBox *box)
{
  return box->role == VIEWER_BOX_CHILD &&
         (box->state->first_child || box->state->crowd || box->state->is_clean_up);
}

void
viewer_figure_measure (ViewerChart *chart, ViewerPainter *painter)
{
  double line = viewer_measure_text (painter, "Ag", VIEWER_TEXT_SMALL).height;

  for (guint i = 0; i < chart->boxes->len; i++)
    {
      ViewerBox *box = chart->boxes->pdata[i];
      gboolean is_child = box->role == VIEWER_BOX_CHILD;

      box->width =
          measure_width (painter, box->text, is_child ? VIEWER_TEXT_BOLD : VIEWER_TEXT_ITALIC);
      box->width = MAX (box->width + (is_child ? 2 * PADDING : 8),
                        has_second_line (box) ? (7 + box->state->is_passed_over) * line : 0);
      box->height = line * (1 + has_second_line (box)) + (is_child ? 18 : 8);
      if (box->role == VIEWER_BOX_START)
        box->width = box->height = DOT;
    }

  for (guint i = 0; i < chart->arrows->len; i++)
    {
      ViewerArrow *arrow = &g_array_index (chart->arrows, ViewerArrow, i);
      gboolean is_guarded = arrow->transition && arrow->transition->is_guarded;

      arrow->width =
          MAX (measure_width (painter, arrow->text ? arrow->text : "", VIEWER_TEXT_SMALL),
               measure_width (painter, is_guarded ? "refused ×999" : "", VIEWER_TEXT_SMALL));
      arrow->width += 8;
      arrow->height = line * (1 + is_guarded);
    }
}

static graphene_rect_t
centre (ViewerPoint point, double width, double height)
{
  return viewer_rect (round (point.x - width / 2), round (point.y - height / 2), width, height);
}

graphene_rect_t
viewer_figure_get_box (const ViewerLayout *layout, const ViewerBox *box)
{
  return centre (g_array_index (layout->centres, ViewerPoint, box->number), box->width,
                 box->height);
}

/* What goes on inside a box. */
static char *
dup_second_line (ViewerSession *session, const ViewerState *state)
{
  guint n_agents = viewer_history_at (&state->agents, session->position).value;
  guint current = viewer_history_at (&state->current, session->position).value;

  if (state->sort == VIEWER_SORT_CROWD || state->crowd)
    return g_strdup_printf (n_agents == 1 ? "%'u agent" : "%'u agents", n_agents);
  if (current)
    return g_strconcat ("▸ ", viewer_recording_get_state (session->recording, current)->name, NULL);
  if (state->is_clean_up)
    return g_strdup (state->is_passed_over ? "clean-up on failure" : "clean-up");

  return g_strdup (state->sort == VIEWER_SORT_GROUP      ? "group"
                   : state->sort == VIEWER_SORT_SEQUENCE ? "sequence"
                                                         : "machine");
}

static void
paint_child (const ViewerView *view, const ViewerBox *box, graphene_rect_t rect)
{
  ViewerPainter *p = view->painter;
  ViewerStatus status = viewer_state_get_status (box->state, view->session->position);
  gboolean is_active = (status & VIEWER_ACTIVE) != 0;
  ViewerInk ink = is_active ? viewer_status_get_ink (status) : VIEWER_INK_TEXT;
  float opacity = status ? 1 : 0.35f;
  GdkRGBA edge = viewer_ink (p, ink, is_active ? 1 : 0.4f * opacity);
  graphene_rect_t part;

  viewer_paint_rounded (p, rect, RADIUS, viewer_ink (p, ink, is_active ? 0.2f : 0.05f * opacity));
  viewer_paint_outline (p, rect, RADIUS, is_active ? 2 : 1, edge);

  graphene_rect_inset_r (&rect, 4, 4, &part);
  if (box->state->is_terminal)
    viewer_paint_outline (p, part, RADIUS - 4, 1, edge);

  graphene_rect_inset_r (&rect, -4, -4, &part);
  if (box->state == view->session->selected)
    viewer_paint_outline (p, part, RADIUS + 4, 2, viewer_ink (p, VIEWER_INK_ACCENT, 0.7f));

  graphene_rect_inset_r (&rect, PADDING - 2, 7, &part);
  part.size.height /= has_second_line (box) ? 2 : 1;
  viewer_paint_text (p, part, box->text, VIEWER_TEXT_CENTRE | (is_active ? VIEWER_TEXT_BOLD : 0),
                     viewer_ink (p, VIEWER_INK_TEXT, opacity));

  if (has_second_line (box))
    {
      g_autofree char *line = dup_second_line (view->session, box->state);

      part.origin.y += part.size.height;
      viewer_paint_text (p, part, line, VIEWER_TEXT_CENTRE | VIEWER_TEXT_SMALL,
                         viewer_ink (p, ink, is_active ? 1 : VIEWER_MUTED * opacity));
    }
}

static void
paint_box (const ViewerView *view, const ViewerBox *box, graphene_rect_t rect)
{
  GdkRGBA muted = viewer_ink (view->painter, VIEWER_INK_TEXT, VIEWER_MUTED);

  if (box->role == VIEWER_BOX_CHILD)
    paint_child (view, box, rect);
  else if (box->role == VIEWER_BOX_START)
    viewer_paint_rounded (view->painter, rect, DOT / 2.0f, muted);
  else
    viewer_paint_text (view->painter, rect, box->text,
                       VIEWER_TEXT_CENTRE | VIEWER_TEXT_ITALIC | VIEWER_TEXT_KEEP_END, muted);
}

static Stroke
choose_stroke (const ViewerView *view, const ViewerTransition *t, gboolean is_last)
{
  ViewerPainter *p = view->painter;
  guint position = view->session->position;
  float opacity =
      !t || t->is_inferred || viewer_history_at (&t->present, position).value ? 1 : 0.35f;

  if (is_last)
    return (Stroke){ viewer_ink (p, VIEWER_INK_ACCENT, 1), 2.5 };
  if (t && t->taken.n_marks == 0 && (t->target || !t->is_declared) &&
      !view->session->recording->is_played)
    return (Stroke){ viewer_ink (p, VIEWER_INK_ERROR, 0.8f * opacity), 1.2, TRUE };
  if (t && viewer_history_count (&t->taken, position) > 0)
    return (Stroke){ viewer_ink (p, VIEWER_INK_TEXT, 0.85f * opacity), 1.4 };

  return (Stroke){ viewer_ink (p, VIEWER_INK_TEXT, 0.5f * opacity), 1 };
}

static graphene_rect_t
get_bounds (GArray *points)
{
  graphene_rect_t bounds = centre (g_array_index (points, ViewerPoint, 0), 2 * HEAD, 2 * HEAD);

  for (guint i = 1; i < points->len; i++)
    {
      graphene_rect_t around = centre (g_array_index (points, ViewerPoint, i), 2 * HEAD, 2 * HEAD);

      graphene_rect_union (&bounds, &around, &bounds);
    }

  return bounds;
}

static void
paint_line (ViewerPainter *p, GArray *route, Stroke stroke)
{
  const ViewerPoint *points = (ViewerPoint *) route->data;
  const ViewerPoint *tip = &points[route->len - 1];
  graphene_rect_t bounds = get_bounds (route);
  g_autoptr (GskRenderNode) node = gsk_cairo_node_new (&bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);

  gdk_cairo_set_source_rgba (cr, &stroke.colour);
  cairo_set_line_width (cr, stroke.width);
  cairo_set_dash (cr, (double[]){ 4, 4 }, stroke.is_dashed ? 2 : 0, 0);

  cairo_move_to (cr, points->x, points->y);
  for (const ViewerPoint *c = points + 1; c + 2 <= tip; c += 3)
    cairo_curve_to (cr, c[0].x, c[0].y, c[1].x, c[1].y, c[2].x, c[2].y);
  cairo_stroke (cr);

  /* Graphviz ends the line where the head begins. */
  cairo_translate (cr, tip->x, tip->y);
  cairo_rotate (cr, atan2 (tip->y - tip[-1].y, tip->x - tip[-1].x));
  cairo_move_to (cr, HEAD, 0);
  cairo_line_to (cr, 0, 3 + stroke.width / 2);
  cairo_line_to (cr, 0, -3 - stroke.width / 2);
  cairo_fill (cr);
  cairo_destroy (cr);

  /* Not gtk_snapshot_append_cairo(), which in GTK 4.8 misplaces what is scaled. */
  gtk_snapshot_append_node (p->snapshot, node);
}

static void
paint_label (const ViewerView *view, const ViewerArrow *arrow, ViewerPoint point, GdkRGBA colour)
{
  graphene_rect_t rect = centre (point, arrow->width, arrow->height);
  guint n_refused = viewer_history_at (&arrow->transition->refused, view->session->position).value;
  g_autofree char *refusals = n_refused ? g_strdup_printf ("refused ×%u", n_refused) : NULL;
  ViewerTextStyle style = VIEWER_TEXT_CENTRE | VIEWER_TEXT_SMALL;

  colour.alpha = MIN (colour.alpha * 1.25f, 1);
  rect.size.height /= arrow->transition->is_guarded ? 2 : 1;
  viewer_paint_text (view->painter, rect, arrow->text, style, colour);

  rect.origin.y += rect.size.height;
  if (refusals && arrow->transition->taken.n_marks == 0 && !view->session->recording->is_played)
    colour = viewer_ink (view->painter, VIEWER_INK_WARNING, 1);
  if (refusals || (arrow->transition->is_guarded && !arrow->transition->names_guard))
    viewer_paint_text (view->painter, rect, refusals ? refusals : "[guarded]", style, colour);
}

void
viewer_figure_paint (const ViewerChart *chart, const ViewerLayout *layout, const ViewerView *view)
{
  const ViewerArrow *last = viewer_chart_get_last_taken (chart, view->session->position);

  for (guint i = 0; i < chart->arrows->len; i++)
    {
      const ViewerArrow *arrow = &g_array_index (chart->arrows, ViewerArrow, i);
      const ViewerRoute *route = &g_array_index (layout->routes, ViewerRoute, i);
      Stroke stroke = choose_stroke (view, arrow->transition, arrow == last);

      if (route->points)
        paint_line (view->painter, route->points, stroke);
      if (route->points && arrow->transition)
        paint_label (view, arrow, route->label, stroke.colour);
    }

  for (guint i = 0; i < chart->boxes->len; i++)
    paint_box (view, chart->boxes->pdata[i],
               viewer_figure_get_box (layout, chart->boxes->pdata[i]));
}
