/* idle: he marches up and down, and turns at walls and ledges. */

#include "guard-sight.h"
#include "guard-states.h"

#define MARCH_SPEED 52.0

struct _DemoGuardIdle
{
  GameState parent_instance;
};

G_DEFINE_FINAL_TYPE (DemoGuardIdle, demo_guard_idle, GAME_TYPE_STATE)

static void
demo_guard_idle_run (GameState *state, double delta)
{
  DemoBody *body = demo_body_of (state);

  if (demo_body_is_at_edge (body))
    body->facing = -body->facing;
  body->vx = body->facing * MARCH_SPEED;
  demo_body_move (body, delta);
}

static void
demo_guard_idle_draw (GameState *state, GObject *canvas)
{
  demo_guard_draw_searching (state, DEMO_CANVAS (canvas), DEMO_GOLD);
}

static void
demo_guard_idle_class_init (DemoGuardIdleClass *klass)
{
  GAME_STATE_CLASS (klass)->run = demo_guard_idle_run;
  GAME_STATE_CLASS (klass)->draw = demo_guard_idle_draw;
}

static void
demo_guard_idle_init (DemoGuardIdle *self)
{
}
