#include "tiles.h"

#include "motion.h"

void
demo_draw_gate (DemoCanvas *canvas, DemoPoint at, double time)
{
  const DemoPoint roof[] = { { at.x - 62, at.y - 122 }, { at.x - 30, at.y - 116 },
                             { at.x + 30, at.y - 116 }, { at.x + 62, at.y - 122 },
                             { at.x + 55, at.y - 107 }, { at.x - 55, at.y - 107 } };

  demo_canvas_gradient (canvas, (DemoRect){ at.x - 30, at.y - 86, 60, 86 },
                        demo_fade (DEMO_PAPER, 0),
                        demo_fade (DEMO_PAPER, 0.6 + 0.15 * sin (time * 3)));
  demo_canvas_box (canvas, at.x - 38, at.y - 104, 10, 104, 0, DEMO_RED);
  demo_canvas_box (canvas, at.x + 28, at.y - 104, 10, 104, 0, DEMO_RED);
  demo_canvas_box (canvas, at.x - 48, at.y - 90, 96, 7, 0, DEMO_RED);
  demo_canvas_box (canvas, at.x - 52, at.y - 108, 104, 7, 0, DEMO_RED);
  demo_canvas_polygon (canvas, roof, G_N_ELEMENTS (roof), DEMO_INK);
}

void
demo_draw_lantern (DemoCanvas *canvas, DemoPoint at, double time)
{
  demo_canvas_disc (canvas, at.x + 14, at.y - 62, 26 + 2 * sin (time * 5 + at.x),
                    demo_fade (DEMO_GOLD, 0.13));
  demo_canvas_box (canvas, at.x - 4, at.y - 84, 4, 84, 0, DEMO_STONE);
  demo_canvas_box (canvas, at.x - 8, at.y - 80, 28, 3, 0, DEMO_STONE);
  demo_canvas_box (canvas, at.x + 10, at.y - 77, 8, 28, 0, DEMO_STONE);
  demo_canvas_box (canvas, at.x + 5, at.y - 73, 18, 21, 8, DEMO_RED);
  demo_canvas_box (canvas, at.x + 10, at.y - 70, 8, 15, 4, DEMO_GOLD);
}

void
demo_draw_signpost (DemoCanvas *canvas, DemoPoint at)
{
  demo_canvas_box (canvas, at.x - 2, at.y - 20, 4, 20, 0, DEMO_STONE);
  demo_canvas_box (canvas, at.x - 13, at.y - 34, 26, 18, 3, DEMO_WOOD);
  demo_canvas_box (canvas, at.x - 8, at.y - 29, 16, 2, 0, DEMO_STONE);
  demo_canvas_box (canvas, at.x - 8, at.y - 24, 11, 2, 0, DEMO_STONE);
}

void
demo_draw_coin (DemoCanvas *canvas, DemoPoint at, double time)
{
  double half = 1.5 + 7 * fabs (cos (time * 2.5 + at.x / 90));
  double y = at.y - 20 + 2 * sin (time * 3 + at.x / 60);

  demo_canvas_box (canvas, at.x - half, y - 8.5, 2 * half, 17, half, DEMO_GOLD);
  demo_canvas_box (canvas, at.x - half * 0.3, y - 2.5, half * 0.6, 5, 0, DEMO_WOOD);
}

void
demo_draw_bush (DemoCanvas *canvas, DemoPoint at)
{
  demo_canvas_disc (canvas, at.x - 12, at.y - 12, 15, DEMO_PINE);
  demo_canvas_disc (canvas, at.x + 13, at.y - 11, 15, DEMO_PINE);
  demo_canvas_disc (canvas, at.x, at.y - 10, 13, DEMO_LEAF);
  demo_canvas_disc (canvas, at.x - 14, at.y - 19, 2, DEMO_ROSE);
  demo_canvas_disc (canvas, at.x + 17, at.y - 14, 2, DEMO_ROSE);
}

void
demo_draw_spikes (DemoCanvas *canvas, DemoPoint at)
{
  DemoPoint teeth[9];

  for (guint i = 0; i < G_N_ELEMENTS (teeth); i++)
    teeth[i] = (DemoPoint){ at.x - 20 + 5 * i, at.y - 19 * (i % 2) };
  demo_canvas_polygon (canvas, teeth, G_N_ELEMENTS (teeth), DEMO_PAPER);
}

void
demo_draw_plank (DemoCanvas *canvas, DemoPoint at)
{
  demo_canvas_box (canvas, at.x - 20.5, at.y - 35, 41, 5, 0, DEMO_STONE);
  demo_canvas_box (canvas, at.x - 19.5, at.y - 40, 39, 6, 0, DEMO_WOOD);
  demo_canvas_box (canvas, at.x - 3, at.y - 31, 6, 5, 0, DEMO_STONE);
}
