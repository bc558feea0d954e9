#include "ninja-looks.h"

#include "art/motion.h"
#include "model/body.h"

void
demo_ninja_draw_walking (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.arm = G_PI_2 + 1.2 * pose.stride;
  demo_draw_ninja (DEMO_CANVAS (canvas), &pose);
}

void
demo_ninja_draw_crouching (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.crouch = 1;
  pose.arm = 0.8;
  demo_draw_ninja (DEMO_CANVAS (canvas), &pose);
}

void
demo_ninja_draw_jumping (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.crouch = 0.7;
  pose.stride = 1;
  pose.tilt = 2 * G_PI * demo_ease (demo_time (state) / 0.45);
  demo_draw_ninja (DEMO_CANVAS (canvas), &pose);
}

void
demo_ninja_draw_falling (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.stride = 0.5;
  pose.arm = -0.5;
  demo_draw_ninja (DEMO_CANVAS (canvas), &pose);
}

void
demo_ninja_draw_slashing (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));
  double progress = demo_time (state) / DEMO_SLASH_TIME;

  pose.crouch = 0.4;
  pose.stride = 0.8;
  pose.arm = demo_mix (-1.5, 1, demo_ease (2 * progress));
  demo_draw_ninja (DEMO_CANVAS (canvas), &pose);
  demo_draw_slash (DEMO_CANVAS (canvas), &pose, progress);
}

void
demo_ninja_draw_dead (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.tilt = -G_PI_2 * demo_ease (demo_time (state) / 0.4);
  pose.feet.y -= 7 * pose.tilt;
  pose.arm = 1.3;
  demo_draw_ninja (DEMO_CANVAS (canvas), &pose);
}

void
demo_ninja_draw_escaping (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.fade = demo_ease (demo_time (state) / DEMO_ESCAPE_TIME);
  demo_draw_ninja (DEMO_CANVAS (canvas), &pose);
}
