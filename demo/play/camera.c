/* Follows the ninja, a little ahead of him. */

#include "art/motion.h"
#include "model/chart.h"
#include "phases.h"

#define LEAD 90.0

static void
camera_enter (GameState *state, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);

  /* He enters after the camera, so the world does not know him yet. */
  world->camera = world->last_camera =
      demo_body_of (game_state_find (state, "player/ninja"))->x + LEAD;
}

static void
camera_run (GameState *state, double delta, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);

  world->last_camera = world->camera;
  world->camera =
      demo_mix (world->camera, world->ninja->x + world->ninja->facing * LEAD, 3.5 * delta);
  world->shake = demo_approach (world->shake, 0, 30 * delta);
}

static void
camera_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  demo_camera_apply (state, DEMO_CANVAS (canvas));
}

GameState *
demo_camera_new (void)
{
  return DEMO_STATE (.enter = camera_enter, .run = camera_run, .draw = camera_draw);
}

/* The place in the level that the canvas's left edge shows. */
double
demo_camera_get_left (GameState *state, DemoCanvas *canvas)
{
  DemoWorld *world = demo_world_of (state);
  double width = demo_canvas_get_width (canvas);
  double left = demo_mix (world->last_camera, world->camera, demo_blend (state)) - width / 2;

  return MAX (0, MIN (left, world->level->columns * DEMO_TILE - width));
}

/* What is drawn next is in the level's coordinates. */
void
demo_camera_apply (GameState *state, DemoCanvas *canvas)
{
  double shake = demo_world_of (state)->shake;

  demo_canvas_set_origin (canvas, shake * sin (shake * 7) - demo_camera_get_left (state, canvas),
                          shake * fabs (cos (shake * 5)));
}
