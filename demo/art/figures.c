#include "figures.h"

#include "motion.h"

#define WAIST 18.0

/* Figures are described facing right, with y measured upwards from their feet. */
static DemoPoint
place (const DemoPose *pose, double x, double y)
{
  double scale = 1 + pose->zoom, c = cos (pose->tilt), s = sin (pose->tilt);

  return (DemoPoint){
    pose->feet.x + scale * pose->facing * (x * c + (y - WAIST) * s),
    pose->feet.y - scale * (WAIST + (y - WAIST) * c - x * s),
  };
}

static void
stroke (DemoCanvas *canvas, const DemoPose *pose, double x1, double y1, double x2, double y2,
        double width, DemoColor color)
{
  demo_canvas_line (canvas, place (pose, x1, y1), place (pose, x2, y2), width * (1 + pose->zoom),
                    demo_fade (color, 1 - pose->fade));
}

static void
dot (DemoCanvas *canvas, const DemoPose *pose, double x, double y, double radius, DemoColor color)
{
  DemoPoint at = place (pose, x, y);

  demo_canvas_disc (canvas, at.x, at.y, radius * (1 + pose->zoom),
                    demo_fade (color, 1 - pose->fade));
}

static void
draw_legs (DemoCanvas *canvas, const DemoPose *pose, double hip, DemoColor color)
{
  for (int side = -1; side <= 1; side += 2)
    {
      double angle = side * pose->stride;

      stroke (canvas, pose, side * 2, hip, side * (3 + 3 * pose->crouch) + 14 * sin (angle),
              3 + 10 * (1 - cos (angle)), 6, color);
    }
}

static void
draw_scarf (DemoCanvas *canvas, const DemoPose *pose, double x, double y)
{
  DemoPoint outline[14];
  const guint n = G_N_ELEMENTS (outline);

  for (guint i = 0; i < n / 2; i++)
    {
      double along = x - 3 - i * demo_mix (2.6, 5, pose->wind);
      double wave = sin (pose->time * 11 - i) * i * demo_mix (0.25, 0.6, pose->wind);
      double height = y + wave - i * demo_mix (1.7, -0.2, pose->wind);

      outline[i] = place (pose, along, height + 2.8 - i * 0.25);
      outline[n - 1 - i] = place (pose, along, height - 2.8 + i * 0.25);
    }
  demo_canvas_polygon (canvas, outline, n, demo_fade (DEMO_RED, 1 - pose->fade));
}

void
demo_draw_ninja (DemoCanvas *canvas, const DemoPose *pose)
{
  double hip = 14 - 5 * pose->crouch;
  double neck = 25 - 9 * pose->crouch + 0.5 * sin (pose->time * 3);
  double lean = 4 * pose->crouch + 3 * pose->wind;

  draw_scarf (canvas, pose, lean, neck + 1);
  stroke (canvas, pose, -11, hip - 2, lean - 9, neck + 13, 2, DEMO_MIST);
  draw_legs (canvas, pose, hip, DEMO_INK);
  stroke (canvas, pose, 0, hip + 2, lean, neck - 3, 13, DEMO_INK);
  stroke (canvas, pose, lean, neck - 3, lean + 11 * cos (pose->arm),
          neck - 3 - 11 * sin (pose->arm), 5, DEMO_INK);
  dot (canvas, pose, lean + 1, neck + 8, 9, DEMO_INK);
  stroke (canvas, pose, lean - 4, neck + 1, lean + 5, neck, 4, DEMO_RED);
  stroke (canvas, pose, lean + 2, neck + 9, lean + 7.5, neck + 9, 5, DEMO_PAPER);
  dot (canvas, pose, lean + 6, neck + 9, 1.4, DEMO_INK);
}

void
demo_draw_slash (DemoCanvas *canvas, const DemoPose *pose, double progress)
{
  DemoPoint crescent[20];
  const guint n = G_N_ELEMENTS (crescent);
  double sweep = demo_ease (progress * 2.2);

  for (guint i = 0; i < n / 2; i++)
    {
      double part = i / (n / 2.0 - 1), angle = 1.7 - 3.1 * sweep * part;
      double inner = 62 - 26 * sin (part * part * G_PI);

      crescent[i] = place (pose, 62 * cos (angle), 22 + 32 * sin (angle));
      crescent[n - 1 - i] = place (pose, inner * cos (angle), 22 + inner * 32 / 62 * sin (angle));
    }
  demo_canvas_polygon (canvas, crescent, n, demo_fade (DEMO_PAPER, 2.4 * (1 - progress)));
}

void
demo_draw_guard (DemoCanvas *canvas, const DemoPose *pose)
{
  const DemoPoint hat[] = { place (pose, -15, 42), place (pose, 0, 53), place (pose, 15, 42) };
  double c = cos (pose->arm), s = sin (pose->arm);

  draw_legs (canvas, pose, 16, DEMO_STONE);
  stroke (canvas, pose, 0, 20, 0, 27, 17, DEMO_BLUE);
  stroke (canvas, pose, -7, 17, 7, 17, 3, DEMO_STONE);
  dot (canvas, pose, 1, 39, 7, DEMO_PAPER);
  dot (canvas, pose, 5, 39, 1.4, DEMO_INK);
  demo_canvas_polygon (canvas, hat, G_N_ELEMENTS (hat), demo_fade (DEMO_WOOD, 1 - pose->fade));
  stroke (canvas, pose, 0, 28, 21 * c, 28 - 21 * s, 5, DEMO_STONE);
  dot (canvas, pose, 22 * c, 28 - 22 * s, 3, DEMO_GOLD);
}

/* A slime's crouch squashes it, and a negative one stretches it. */
void
demo_draw_slime (DemoCanvas *canvas, const DemoPose *pose, DemoColor color)
{
  double width = 32 * (1 + 0.5 * pose->crouch), height = 25 * (1 - 0.6 * pose->crouch);
  double x = pose->feet.x, y = pose->feet.y;

  demo_canvas_box (canvas, x - width / 2, y - height, width, height, 13, color);
  demo_canvas_box (canvas, x - width / 2 - 1, y - 7, width + 2, 7, 4, color);
  dot (canvas, pose, -7, height * 0.74, 2.6, demo_fade (DEMO_PAPER, 0.8));
  dot (canvas, pose, 3, height * 0.52, 2.4, DEMO_INK);
  dot (canvas, pose, 11, height * 0.52, 2.4, DEMO_INK);
}

void
demo_draw_bubble (DemoCanvas *canvas, DemoPoint at, DemoColor color, const char *text)
{
  demo_canvas_disc (canvas, at.x, at.y, 9, color);
  demo_canvas_text (canvas, at.x, at.y, 14, DEMO_CENTER, DEMO_INK, "%s", text);
}
