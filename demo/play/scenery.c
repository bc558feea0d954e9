/* Draws the level: `scenery` behind the cast, `bushes` among them and `terrain` in front. */

#include "art/motion.h"
#include "art/tiles.h"
#include "model/chart.h"
#include "phases.h"

typedef void (*DrawTile) (GameState *state, DemoCanvas *canvas, const DemoLevel *level, int column,
                          int row);

static void
draw_tiles_in_view (GameState *state, DemoCanvas *canvas, DrawTile draw_tile)
{
  const DemoLevel *level = demo_world_of (state)->level;
  double left = demo_camera_get_left (state, canvas);

  for (int row = 0; row < DEMO_ROWS; row++)
    for (int column = demo_cell (left) - 2;
         column <= demo_cell (left + demo_canvas_get_width (canvas)) + 2; column++)
      draw_tile (state, canvas, level, column, row);
}

static void
draw_behind (GameState *state, DemoCanvas *canvas, const DemoLevel *level, int column, int row)
{
  DemoPoint at = demo_cell_floor (column, row);

  switch (demo_level_get (level, column, row))
    {
    case DEMO_TILE_EXIT:
      demo_draw_gate (canvas, at, demo_time (state));
      break;
    case DEMO_TILE_LANTERN:
      demo_draw_lantern (canvas, at, demo_time (state));
      break;
    case DEMO_TILE_SIGN:
      demo_draw_signpost (canvas, at);
      break;
    case DEMO_TILE_COIN:
      demo_draw_coin (canvas, at, demo_time (state));
      break;
    case DEMO_TILE_SPIKES:
      demo_draw_spikes (canvas, at);
      break;
    case DEMO_TILE_PLANK:
      demo_draw_plank (canvas, at);
      break;
    default:
      break;
    }
}

static void
draw_bush (GameState *state, DemoCanvas *canvas, const DemoLevel *level, int column, int row)
{
  if (demo_level_get (level, column, row) == DEMO_TILE_BUSH)
    demo_draw_bush (canvas, demo_cell_floor (column, row));
}

/* Neighbours overlap by a pixel, or seams would show between them. */
static void
draw_wall (GameState *state, DemoCanvas *canvas, const DemoLevel *level, int column, int row)
{
  double x = column * DEMO_TILE, y = row * DEMO_TILE,
         grain = demo_scatter (column * DEMO_ROWS + row);

  if (demo_level_get (level, column, row) != DEMO_TILE_WALL)
    return;

  demo_canvas_box (canvas, x - 1, y, DEMO_TILE + 2, DEMO_TILE + 2, 0, DEMO_STONE);
  if (grain > 0.4)
    demo_canvas_box (canvas, x + 20 * grain - 4, y + 13 + fmod (100 * grain, 16), 19, 7, 0,
                     demo_fade (DEMO_SLATE, 0.7));
  if (demo_level_get (level, column, row - 1) != DEMO_TILE_WALL)
    {
      demo_canvas_box (canvas, x - 2, y, DEMO_TILE + 4, 9, 0, DEMO_SLATE);
      demo_canvas_box (canvas, x - 2, y, DEMO_TILE + 4, 3, 0, DEMO_MIST);
    }
}

static void
scenery_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  draw_tiles_in_view (state, DEMO_CANVAS (canvas), draw_behind);
}

static void
bushes_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  draw_tiles_in_view (state, DEMO_CANVAS (canvas), draw_bush);
}

static void
terrain_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  draw_tiles_in_view (state, DEMO_CANVAS (canvas), draw_wall);
}

GameState *
demo_scenery_new (void)
{
  return DEMO_STATE (.draw = scenery_draw);
}

GameState *
demo_bushes_new (void)
{
  return DEMO_STATE (.draw = bushes_draw);
}

GameState *
demo_terrain_new (void)
{
  return DEMO_STATE (.draw = terrain_draw);
}
