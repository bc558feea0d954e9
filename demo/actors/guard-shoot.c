/* shoot: he takes aim, fires four shots and completes. */

#include "art/motion.h"
#include "guard-sight.h"
#include "guard-states.h"
#include "projectiles.h"

#define SHOTS 4
#define AIM_TIME 0.5
#define RELOAD_TIME 0.34
#define TURN_SPEED 1.6 /* radians a second */
#define BANG 210.0

struct _DemoGuardShoot
{
  GameState parent_instance;

  int fired;
  double aim; /* below the horizontal */
};

G_DEFINE_FINAL_TYPE (DemoGuardShoot, demo_guard_shoot, GAME_TYPE_STATE)

static DemoPoint
along_barrel (DemoGuardShoot *self, double distance)
{
  DemoBody *body = demo_body_of (GAME_STATE (self));

  return (DemoPoint){ body->x + body->facing * distance * cos (self->aim),
                      body->y - DEMO_GUARD_SHOULDER + distance * sin (self->aim) };
}

static double
get_heading (DemoGuardShoot *self)
{
  return demo_body_of (GAME_STATE (self))->facing > 0 ? self->aim : G_PI - self->aim;
}

static void
demo_guard_shoot_enter (GameState *state)
{
  DemoGuardShoot *self = DEMO_GUARD_SHOOT (state);
  DemoWorld *world = demo_world_of (state);
  DemoBody *body = demo_body_of (state), *threat = demo_guard_find_threat (state);

  self->fired = 0;
  self->aim = 0;
  body->vx = 0;
  body->target = threat->number;
  if (threat == world->ninja)
    world->tally.sightings++;

  /* It counts on this state's clock: a pause holds it back, and an exit cancels it. */
  game_state_send_later (state, AIM_TIME, "fire", NULL);
}

/* He follows his target with the gun, but does not turn round: get behind him. */
static void
demo_guard_shoot_run (GameState *state, double delta)
{
  DemoGuardShoot *self = DEMO_GUARD_SHOOT (state);
  DemoBody *body = demo_body_of (state);
  DemoPoint at = demo_body_get_center (demo_target_of (state)), from = along_barrel (self, 0);
  double ahead = (at.x - from.x) * body->facing;

  if (ahead > 0)
    self->aim = demo_approach (self->aim, atan2 (at.y - from.y, ahead), TURN_SPEED * delta);
  demo_body_move (body, delta);
}

static gboolean
demo_guard_shoot_handle_event (GameState *state, const char *event, GVariant *data)
{
  DemoGuardShoot *self = DEMO_GUARD_SHOOT (state);
  DemoWorld *world = demo_world_of (state);

  if (!g_str_equal (event, "fire"))
    return FALSE;

  demo_fire_bullet (demo_body_of (state), along_barrel (self, 8), get_heading (self));
  demo_effects_burst (world->effects, along_barrel (self, 26), DEMO_GOLD, 5);
  if (self->fired == 0)
    {
      demo_world_make_noise (world, along_barrel (self, 0), BANG);
      game_state_send_every (state, RELOAD_TIME, "fire", NULL);
    }

  if (++self->fired == SHOTS)
    game_state_complete (state);
  return TRUE;
}

static void
demo_guard_shoot_draw (GameState *state, GObject *canvas)
{
  DemoGuardShoot *self = DEMO_GUARD_SHOOT (state);
  DemoBody *body = demo_body_of (state);
  DemoPose pose = demo_body_get_pose (body);
  double reach = demo_level_cast (body->level, along_barrel (self, 0), get_heading (self), 320);

  pose.arm = self->aim;
  pose.stride = 0.4;
  demo_canvas_line (DEMO_CANVAS (canvas), along_barrel (self, 0), along_barrel (self, reach), 1.5,
                    demo_fade (DEMO_RED, 0.8));
  demo_draw_guard (DEMO_CANVAS (canvas), &pose);
  demo_draw_bubble (DEMO_CANVAS (canvas), (DemoPoint){ pose.feet.x, pose.feet.y - 66 }, DEMO_RED,
                    "!");
}

/* The next shot is a timer, and the library saves those. */
static GVariant *
demo_guard_shoot_save_data (GameState *state)
{
  return g_variant_new ("(id)", DEMO_GUARD_SHOOT (state)->fired, DEMO_GUARD_SHOOT (state)->aim);
}

static void
demo_guard_shoot_restore_data (GameState *state, GVariant *data)
{
  g_variant_get (data, "(id)", &DEMO_GUARD_SHOOT (state)->fired, &DEMO_GUARD_SHOOT (state)->aim);
}

static void
demo_guard_shoot_class_init (DemoGuardShootClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_guard_shoot_enter;
  GAME_STATE_CLASS (klass)->run = demo_guard_shoot_run;
  GAME_STATE_CLASS (klass)->handle_event = demo_guard_shoot_handle_event;
  GAME_STATE_CLASS (klass)->draw = demo_guard_shoot_draw;
  GAME_STATE_CLASS (klass)->save_data = demo_guard_shoot_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_guard_shoot_restore_data;
}

static void
demo_guard_shoot_init (DemoGuardShoot *self)
{
}
