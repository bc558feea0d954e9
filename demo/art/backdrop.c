#include "backdrop.h"

#include "motion.h"

typedef void (*DrawPiece) (DemoCanvas *canvas, double x, int n);

static void
draw_peak (DemoCanvas *canvas, double x, int n)
{
  double top = 250 + 150 * demo_scatter (n), width = 150 + 60 * demo_scatter (n + 500);

  demo_canvas_box (canvas, x, top, width, 700 - top, width / 2, DEMO_HAZE);
}

static void
draw_pagoda (DemoCanvas *canvas, double x, int n)
{
  int floors = 2 + (int) (4 * demo_scatter (n + 90));
  double y = 510;

  x += 90 + 50 * demo_scatter (n + 40);
  for (int i = 0; i < floors; i++)
    {
      double half = 50 - i * 7;

      y -= 38;
      demo_canvas_box (canvas, x - half, y, 2 * half, 39, 0, DEMO_DUSK);
      demo_canvas_box (canvas, x - half - 16, y, 2 * half + 32, 7, 0, DEMO_DUSK);
      demo_canvas_box (canvas, x - half - 20, y - 4, 6, 8, 0, DEMO_DUSK);
      demo_canvas_box (canvas, x + half + 14, y - 4, 6, 8, 0, DEMO_DUSK);
      if (demo_scatter (n * 7 + i) > 0.45)
        demo_canvas_box (canvas, x - 16 + 24 * demo_scatter (n + i), y + 16, 7, 11, 0,
                         demo_fade (DEMO_GOLD, 0.35));
    }
  demo_canvas_box (canvas, x - 14, y - 8, 28, 9, 0, DEMO_DUSK);
  demo_canvas_box (canvas, x - 1.5, y - 34, 3, 30, 0, DEMO_DUSK);
}

/* An endless row of pieces, of which only those in view are drawn. */
static void
draw_layer (DemoCanvas *canvas, double scroll, double spacing, DrawPiece draw_piece)
{
  for (int n = (int) floor (scroll / spacing) - 1;
       n * spacing - scroll < demo_canvas_get_width (canvas); n++)
    draw_piece (canvas, n * spacing - scroll, n);
}

void
demo_draw_backdrop (DemoCanvas *canvas, double scroll, double time)
{
  double width = demo_canvas_get_width (canvas), moon = width * 0.84;

  demo_canvas_set_origin (canvas, 0, 0);
  demo_canvas_gradient (canvas, (DemoRect){ 0, 0, width, 511 }, DEMO_NIGHT, DEMO_ROSE);

  for (int i = 0; i < 60; i++)
    {
      double size = 1.2 + 1.3 * demo_scatter (i + 200);

      demo_canvas_box (canvas, width * demo_scatter (i), 260 * demo_scatter (i + 100), size, size,
                       0, demo_fade (DEMO_PAPER, 0.55 + 0.35 * sin (time * 1.5 + i)));
    }

  demo_canvas_disc (canvas, moon, 112, 68, demo_fade (DEMO_PAPER, 0.07));
  demo_canvas_disc (canvas, moon, 112, 48, DEMO_PAPER);
  demo_canvas_disc (canvas, moon - 16, 100, 10, demo_fade (DEMO_MIST, 0.3));
  demo_canvas_disc (canvas, moon + 15, 130, 7, demo_fade (DEMO_MIST, 0.3));
  demo_canvas_disc (canvas, moon + 19, 96, 4, demo_fade (DEMO_MIST, 0.3));

  draw_layer (canvas, scroll * 0.12, 140, draw_peak);
  draw_layer (canvas, scroll * 0.3, 250, draw_pagoda);
  demo_canvas_box (canvas, 0, 509, width, DEMO_HEIGHT - 509, 0, DEMO_DUSK);
}
