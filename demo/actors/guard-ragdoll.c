/* ragdoll: he no longer acts, and only bounces. */

#include "art/motion.h"
#include "guard-states.h"
#include "model/world.h"

#define THUD_SPEED 380.0
#define THUD 110.0

struct _DemoGuardRagdoll
{
  GameState parent_instance;

  double tilt;
};

G_DEFINE_FINAL_TYPE (DemoGuardRagdoll, demo_guard_ragdoll, GAME_TYPE_STATE)

static void
demo_guard_ragdoll_enter (GameState *state)
{
  DEMO_GUARD_RAGDOLL (state)->tilt = 0;
  demo_body_of (state)->height = 24;
  demo_body_knock (demo_body_of (state), game_state_get_event_data (state));
}

static void
demo_guard_ragdoll_run (GameState *state, double delta)
{
  DemoGuardRagdoll *self = DEMO_GUARD_RAGDOLL (state);
  DemoBody *body = demo_body_of (state);
  double lying = (floor (self->tilt / G_PI) + 0.5) * G_PI;

  demo_body_tumble (body, delta);
  if (demo_body_is_grounded (body))
    self->tilt = demo_approach (self->tilt, lying, 14 * delta);
  else
    self->tilt += body->vx * body->facing * delta / 30;

  if (body->impact > THUD_SPEED)
    demo_world_make_noise (demo_world_of (state), (DemoPoint){ body->x, body->y }, THUD);
}

static gboolean
demo_guard_ragdoll_handle_event (GameState *state, const char *event, GVariant *data)
{
  if (!g_str_equal (event, "slashed") && !g_str_equal (event, "hit"))
    return FALSE;

  demo_body_knock (demo_body_of (state), data);
  return TRUE;
}

static void
demo_guard_ragdoll_draw (GameState *state, GObject *canvas)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.tilt = DEMO_GUARD_RAGDOLL (state)->tilt;
  pose.feet.y += 10 * fabs (sin (pose.tilt));
  pose.arm = 1.4 - 2.5 * pose.wind;
  demo_draw_guard (DEMO_CANVAS (canvas), &pose);
}

static GVariant *
demo_guard_ragdoll_save_data (GameState *state)
{
  return g_variant_new_double (DEMO_GUARD_RAGDOLL (state)->tilt);
}

static void
demo_guard_ragdoll_restore_data (GameState *state, GVariant *data)
{
  DEMO_GUARD_RAGDOLL (state)->tilt = g_variant_get_double (data);
}

static void
demo_guard_ragdoll_class_init (DemoGuardRagdollClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_guard_ragdoll_enter;
  GAME_STATE_CLASS (klass)->run = demo_guard_ragdoll_run;
  GAME_STATE_CLASS (klass)->handle_event = demo_guard_ragdoll_handle_event;
  GAME_STATE_CLASS (klass)->draw = demo_guard_ragdoll_draw;
  GAME_STATE_CLASS (klass)->save_data = demo_guard_ragdoll_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_guard_ragdoll_restore_data;
}

static void
demo_guard_ragdoll_init (DemoGuardRagdoll *self)
{
}
