#include "panels.h"

#include "figures.h"

#define SMALL 13
#define KEY_PADDING 14
#define KEY_GAP 6
#define CONTROL_GAP 20

void
demo_draw_veil (DemoCanvas *canvas, double opacity)
{
  demo_canvas_set_origin (canvas, 0, 0);
  demo_canvas_box (canvas, 0, 0, demo_canvas_get_width (canvas), DEMO_HEIGHT, 0,
                   demo_fade (DEMO_INK, opacity));
}

/* Leaves the origin at the middle of the panel's top edge. */
void
demo_draw_panel (DemoCanvas *canvas, double top, double width, double height, const char *heading)
{
  demo_canvas_center (canvas, top);
  demo_canvas_box (canvas, -width / 2, 0, width, height, 16, demo_fade (DEMO_INK, 0.9));
  if (heading == NULL)
    return;

  demo_canvas_text (canvas, 0, 42, 30, DEMO_CENTER, DEMO_PAPER, "%s", heading);
  demo_canvas_box (canvas, -28, 70, 56, 4, 2, DEMO_RED);
}

void
demo_draw_logo (DemoCanvas *canvas, double time)
{
  const DemoPoint roof[] = { { -470, 560 }, { -430, 520 }, { -446, 498 }, { -400, 510 },
                             { -220, 510 }, { -174, 498 }, { -190, 520 }, { -150, 560 } };
  DemoPose pose = { .feet = { -300, 511 },
                    .facing = 1,
                    .stride = 0.2,
                    .arm = 1.2,
                    .wind = 0.8,
                    .time = time,
                    .zoom = 2.2 };

  demo_canvas_center (canvas, 0);
  demo_canvas_polygon (canvas, roof, G_N_ELEMENTS (roof), DEMO_STONE);
  demo_draw_ninja (canvas, &pose);
  demo_canvas_text (canvas, 4, 205, 84, DEMO_CENTER, DEMO_RED, "MOONSTEP");
  demo_canvas_text (canvas, 0, 200, 84, DEMO_CENTER, DEMO_PAPER, "MOONSTEP");
  demo_canvas_text (canvas, 0, 266, 19, DEMO_CENTER, DEMO_PAPER,
                    "a small stealth game, made of states");
}

/* Returns the width of the key cap. */
double
demo_draw_key (DemoCanvas *canvas, double x, double y, const char *key)
{
  double width = demo_canvas_measure (canvas, SMALL, key) + KEY_PADDING;

  demo_canvas_box (canvas, x, y - 11, width, 22, 5, DEMO_SLATE);
  demo_canvas_text (canvas, x + width / 2, y, SMALL, DEMO_CENTER, DEMO_PAPER, "%s", key);
  return width;
}

/* Paints over the bar of whichever screen lies underneath. */
void
demo_draw_controls (DemoCanvas *canvas, const char *const *keys_and_meanings)
{
  double width = demo_canvas_get_width (canvas), x = CONTROL_GAP / 2.0;

  demo_canvas_center (canvas, DEMO_HEIGHT - DEMO_BAR_HEIGHT / 2);
  demo_canvas_box (canvas, -width / 2, -DEMO_BAR_HEIGHT / 2, width, DEMO_BAR_HEIGHT, 0, DEMO_INK);

  for (const char *const *text = keys_and_meanings; *text != NULL; text++)
    x -=
        (demo_canvas_measure (canvas, SMALL, *text) + (KEY_PADDING + KEY_GAP + CONTROL_GAP) / 2.0) /
        2;

  for (const char *const *pair = keys_and_meanings; *pair != NULL; pair += 2)
    {
      x += demo_draw_key (canvas, x, 0, pair[0]) + KEY_GAP;
      demo_canvas_text (canvas, x, 0, SMALL, DEMO_LEFT, DEMO_MIST, "%s", pair[1]);
      x += demo_canvas_measure (canvas, SMALL, pair[1]) + CONTROL_GAP;
    }
}
