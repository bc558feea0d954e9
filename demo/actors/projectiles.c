#include "projectiles.h"

#include "art/motion.h"
#include "model/chart.h"

#define BULLET_SPEED 480.0
#define BULLET_LIFE 1.6
#define PEBBLE_NOISE 230.0

static void
projectile_enter (GameState *state, gpointer user_data)
{
  demo_world_admit (demo_world_of (state), demo_body_of (state));
}

static GVariant *
projectile_save (GameState *state, gpointer user_data)
{
  return demo_body_save (demo_body_of (state));
}

static void
projectile_restore (GameState *state, GVariant *data, gpointer user_data)
{
  demo_body_restore (demo_body_of (state), data);
  projectile_enter (state, NULL);
}

static GameState *
projectile_new (DemoHooks hooks)
{
  g_autoptr (DemoBody) body = demo_body_new (DEMO_ROLE_THING, 6, 6);

  hooks.enter = projectile_enter;
  hooks.save = projectile_save;
  hooks.restore = projectile_restore;
  demo_body_give_to (body, demo_state_new (hooks));
  return body->mind;
}

static void
launch (DemoBody *owner, const char *group, const char *name, GameState *state, DemoPoint from,
        DemoPoint speed)
{
  DemoBody *body = demo_body_of (state);

  demo_body_put (body, from);
  body->owner = owner->number;
  body->vx = speed.x;
  body->vy = speed.y;

  /* The name is looked up outwards from the owner. In a running group, the new state enters. */
  game_group_add (game_state_find (owner->mind, group), name, state);
}

/* Safe inside the projectile's own hooks: the removal waits until they have returned. */
void
demo_remove_projectile (GameState *projectile, DemoColor sparks)
{
  demo_effects_burst (demo_world_of (projectile)->effects,
                      demo_body_get_center (demo_body_of (projectile)), sparks, 4);
  game_group_remove (GAME_GROUP (game_state_get_parent (projectile)), projectile);
}

static void
bullet_run (GameState *state, double delta, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);

  body->last_x = body->x;
  body->last_y = body->y;
  body->x += body->vx * delta;
  body->y += body->vy * delta;

  if (demo_level_at (body->level, body->x, body->y) == DEMO_TILE_WALL ||
      game_state_get_elapsed (state) > BULLET_LIFE)
    demo_remove_projectile (state, DEMO_GOLD);
}

static gboolean
bullet_event (GameState *state, const char *event, GVariant *data, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);

  if (!g_str_equal (event, "slashed"))
    return FALSE;

  body->owner = demo_world_of (state)->ninja->number;
  body->vx *= -1.5;
  body->vy *= -1.5;
  return TRUE;
}

static void
bullet_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);
  DemoPoint tip = demo_body_get_pose (body).feet;
  DemoPoint tail = { tip.x - body->vx * 0.03, tip.y - body->vy * 0.03 };

  demo_canvas_line (DEMO_CANVAS (canvas), tail, tip, 5,
                    body->owner == demo_world_of (state)->ninja->number ? DEMO_BLUE : DEMO_RED);
  demo_canvas_disc (DEMO_CANVAS (canvas), tip.x, tip.y, 3, DEMO_PAPER);
}

GameState *
demo_bullet_new (void)
{
  return projectile_new (
      (DemoHooks){ .run = bullet_run, .event = bullet_event, .draw = bullet_draw });
}

void
demo_fire_bullet (DemoBody *shooter, DemoPoint from, double angle)
{
  launch (shooter, "bullets", "bullet", demo_bullet_new (), from,
          (DemoPoint){ BULLET_SPEED * cos (angle), BULLET_SPEED * sin (angle) });
}

static void
pebble_run (GameState *state, double delta, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);

  demo_body_tumble (body, delta);
  if (demo_body_is_grounded (body))
    {
      demo_world_make_noise (demo_world_of (state), (DemoPoint){ body->x, body->y }, PEBBLE_NOISE);
      demo_remove_projectile (state, DEMO_MIST);
    }
}

static void
pebble_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPoint at = demo_body_get_pose (demo_body_of (state)).feet;

  demo_canvas_disc (DEMO_CANVAS (canvas), at.x, at.y - 3, 4, DEMO_PAPER);
}

GameState *
demo_pebble_new (void)
{
  return projectile_new ((DemoHooks){ .run = pebble_run, .draw = pebble_draw });
}

void
demo_throw_pebble (DemoBody *thrower)
{
  launch (thrower, "pebbles", "pebble", demo_pebble_new (), demo_body_get_center (thrower),
          (DemoPoint){ thrower->facing * 520, -620 });
}
