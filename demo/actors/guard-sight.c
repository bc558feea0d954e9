#include "guard-sight.h"

#include "art/motion.h"

#define RANGE 250.0
#define SPREAD 0.27 /* radians, to each side */
#define FLYING_SPEED 150.0
#define RAYS 13

static gboolean
lights_up (const DemoBody *guard, const DemoBody *other)
{
  DemoPoint lamp = { guard->x, guard->y - DEMO_GUARD_SHOULDER };
  DemoPoint at = demo_body_get_center (other);
  double ahead = (at.x - lamp.x) * guard->facing;

  return ahead > 0 && hypot (ahead, at.y - lamp.y) < RANGE &&
         fabs (at.y - lamp.y) < ahead * tan (SPREAD) + other->height / 3 &&
         demo_level_is_clear (guard->level, lamp, at);
}

/* Returns the ninja or a flying body, if he sees one. */
DemoBody *
demo_guard_find_threat (GameState *state)
{
  DemoWorld *world = demo_world_of (state);
  DemoBody *guard = demo_body_of (state);

  if (demo_body_is_exposed (world->ninja) && lights_up (guard, world->ninja))
    return world->ninja;

  for (guint i = 0; i < world->guards->len; i++)
    {
      DemoBody *other = world->guards->pdata[i];

      if (demo_body_is_out (other) && !demo_body_is_grounded (other) &&
          hypot (other->vx, other->vy) > FLYING_SPEED && lights_up (guard, other))
        return other;
    }
  return NULL;
}

static void
draw_cone (DemoCanvas *canvas, const DemoLevel *level, const DemoPose *pose, double range,
           DemoColor color)
{
  DemoPoint lamp = { pose->feet.x, pose->feet.y - DEMO_GUARD_SHOULDER };
  DemoPoint cone[RAYS + 1] = { { lamp.x + pose->facing * 16, lamp.y } };

  for (int i = 0; i < RAYS; i++)
    {
      double angle = (pose->facing > 0 ? 0 : G_PI) + demo_mix (-SPREAD, SPREAD, i / (RAYS - 1.0));
      double length = demo_level_cast (level, lamp, angle, range);

      cone[i + 1] = (DemoPoint){ lamp.x + length * cos (angle), lamp.y + length * sin (angle) };
    }
  demo_canvas_polygon (canvas, cone, G_N_ELEMENTS (cone), color);
}

void
demo_guard_draw_searching (GameState *state, DemoCanvas *canvas, DemoColor light)
{
  DemoBody *body = demo_body_of (state);
  DemoPose pose = demo_body_get_pose (body);

  draw_cone (canvas, body->level, &pose, RANGE, demo_fade (light, 0.34));
  draw_cone (canvas, body->level, &pose, RANGE * 0.55, demo_fade (light, 0.26));
  demo_draw_guard (canvas, &pose);
}
