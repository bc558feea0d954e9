/* The lives, the score, the controls and the nearest sign. */

#include "art/motion.h"
#include "art/panels.h"
#include "art/tiles.h"
#include "model/chart.h"
#include "model/session.h"
#include "phases.h"

#define READING_DISTANCE 190.0
#define FADE_IN 0.35

static void
draw_signs (DemoCanvas *canvas, DemoWorld *world)
{
  guint n = 0;

  demo_canvas_center (canvas, 96);
  for (int column = 0; column < world->level->columns; column++)
    for (int row = 0; row < DEMO_ROWS; row++)
      if (demo_level_get (world->level, column, row) == DEMO_TILE_SIGN)
        {
          const char *text = world->level->signs->pdata[n++];
          double opacity =
              (READING_DISTANCE - fabs (demo_cell_floor (column, row).x - world->ninja->x)) / 40;
          double half;

          if (opacity <= 0)
            continue;
          half = demo_canvas_measure (canvas, 17, text) / 2 + 20;
          demo_canvas_box (canvas, -half, -20, 2 * half, 40, 10,
                           demo_fade (DEMO_INK, MIN (opacity, 0.8)));
          demo_canvas_text (canvas, 0, 0, 17, DEMO_CENTER, demo_fade (DEMO_PAPER, opacity), "%s",
                            text);
        }
}

static void
hud_run (GameState *state, double delta, gpointer user_data)
{
  demo_world_of (state)->tally.seconds += delta;
}

static void
hud_draw (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  DemoSession *session = demo_session_of (state);
  DemoWorld *world = demo_world_of (state);
  double width = demo_canvas_get_width (canvas);

  demo_canvas_set_origin (canvas, 0, 26);
  for (int i = 0; i < DEMO_LIVES; i++)
    demo_canvas_text (canvas, 28 + 24 * i, 0, 24, DEMO_CENTER,
                      i < session->lives ? DEMO_RED : DEMO_DUSK, "♥");
  demo_draw_coin (canvas, (DemoPoint){ 172, 20 }, 0.5);
  demo_canvas_text (canvas, 188, 0, 15, DEMO_LEFT, DEMO_GOLD, "%d / %d", world->tally.coins,
                    world->tally.coins + demo_level_count (world->level, DEMO_TILE_COIN));
  demo_canvas_text (canvas, width / 2, 0, 15, DEMO_CENTER, DEMO_MIST, "%u · %s", session->level + 1,
                    world->level->name);
  demo_canvas_text (canvas, width - 20, 0, 20, DEMO_RIGHT, DEMO_PAPER, "%06d",
                    session->points + world->tally.points);

  draw_signs (canvas, world);
  if (demo_time (state) < FADE_IN)
    demo_draw_veil (canvas, 0.7 * (1 - demo_time (state) / FADE_IN));
  DEMO_DRAW_CONTROLS (canvas, "← →", "run", "Space", "jump", "↓", "sneak", "X", "slash", "C",
                      "pebble", "R", "rewind", "Esc", "pause");
}

GameState *
demo_hud_new (void)
{
  return DEMO_STATE (.run = hud_run, .draw = hud_draw);
}
