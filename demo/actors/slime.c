#include "slime.h"

#include "actor.h"
#include "art/motion.h"
#include "model/chart.h"

#define NEAR 210.0
#define FAR 330.0
#define REACH 44.0
#define THINK_TIME 0.3

/* Whom it hunts */

static gboolean
is_valid (const DemoBody *slime, const DemoBody *prey, double within)
{
  return demo_body_is_exposed (prey) && demo_body_distance (slime, prey) < within &&
         demo_level_is_clear (slime->level, demo_body_get_center (slime),
                              demo_body_get_center (prey));
}

static DemoBody *
find_nearest (GameState *state)
{
  DemoWorld *world = demo_world_of (state);
  DemoBody *slime = demo_body_of (state);
  DemoBody *nearest = is_valid (slime, world->ninja, NEAR) ? world->ninja : NULL;

  for (guint i = 0; i < world->guards->len; i++)
    if (is_valid (slime, world->guards->pdata[i],
                  nearest ? demo_body_distance (slime, nearest) : NEAR))
      nearest = world->guards->pdata[i];
  return nearest;
}

/* What it asks */

static gboolean
prey_is_near (GameState *source, gpointer user_data)
{
  return find_nearest (source) != NULL;
}

static gboolean
has_target (GameState *source, gpointer user_data)
{
  return demo_target_of (source) != NULL;
}

static gboolean
target_is_in_sight (GameState *source, gpointer user_data)
{
  return is_valid (demo_body_of (source), demo_target_of (source), FAR);
}

static gboolean
target_is_in_reach (GameState *source, gpointer user_data)
{
  return is_valid (demo_body_of (source), demo_target_of (source), REACH);
}

/* What it does */

static void
sit (GameState *state, double delta, gpointer user_data)
{
  demo_body_of (state)->vx = 0;
  demo_body_move (demo_body_of (state), delta);
}

static void
forget_target (GameState *state, gpointer user_data)
{
  demo_body_of (state)->target = DEMO_NOBODY;
}

static void
think (GameState *state, double delta, gpointer user_data)
{
  DemoBody *nearest = find_nearest (state);

  if (nearest != NULL && game_state_get_elapsed (state) >= THINK_TIME)
    demo_body_of (state)->target = nearest->number;
}

static void
hop (GameState *state, double delta, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);

  if (demo_body_is_grounded (body))
    {
      demo_body_face (body, demo_target_of (state)->x);
      body->vy = -340;
    }
  body->vx = body->facing * 135;
  demo_body_move (body, delta);
}

static void
bite (GameState *source, gpointer user_data)
{
  DemoBody *body = demo_body_of (source), *prey = demo_target_of (source);

  demo_body_face (body, prey->x);
  demo_effects_burst (demo_world_of (source)->effects, demo_body_get_center (prey), DEMO_GREEN, 12);
  game_state_send (prey->mind, "hit", g_variant_new ("(dd)", body->facing * 200.0, -380.0));
}

static void
burst (GameState *state, gpointer user_data)
{
  demo_effects_burst (demo_world_of (state)->effects, demo_body_get_center (demo_body_of (state)),
                      DEMO_GREEN, 22);
}

/* How it looks */

static void
draw_wobbling (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);
  DemoPose pose = demo_body_get_pose (body);

  pose.crouch = 0.12 * sin (pose.time * 4 + body->x) - MIN (fabs (body->vy) / 900, 0.4);
  demo_draw_slime (DEMO_CANVAS (canvas), &pose, DEMO_GREEN);
}

static void
draw_question (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPoint feet = demo_body_get_pose (demo_body_of (state)).feet;

  demo_draw_bubble (DEMO_CANVAS (canvas), (DemoPoint){ feet.x, feet.y - 40 }, DEMO_GREEN, "?");
}

static void
draw_winding_up (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPose pose = demo_body_get_pose (demo_body_of (state));

  pose.crouch = 0.7 * demo_time (state) / demo_get_timeout (state);
  demo_draw_slime (DEMO_CANVAS (canvas), &pose, DEMO_RED);
}

static void
draw_puddle (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoPoint feet = demo_body_get_pose (demo_body_of (state)).feet;

  demo_canvas_box (DEMO_CANVAS (canvas), feet.x - 22, feet.y - 5, 44, 8, 4, DEMO_GREEN);
}

static GameChart *
load_chart (void)
{
  GameChart *chart = demo_chart_load ("actors/slime.flow");

  game_chart_bind_guard (chart, "prey_is_near", prey_is_near, NULL, NULL);
  game_chart_bind_guard (chart, "has_target", has_target, NULL, NULL);
  game_chart_bind_guard (chart, "target_is_in_sight", target_is_in_sight, NULL, NULL);
  game_chart_bind_guard (chart, "target_is_in_reach", target_is_in_reach, NULL, NULL);
  game_chart_bind_action (chart, "forget_target", forget_target, NULL, NULL);
  game_chart_bind_action (chart, "bite", bite, NULL, NULL);
  game_chart_bind_action (chart, "burst", burst, NULL, NULL);
  game_chart_bind_run (chart, "sit", sit, NULL, NULL);
  game_chart_bind_run (chart, "think", think, NULL, NULL);
  game_chart_bind_run (chart, "hop", hop, NULL, NULL);
  game_chart_bind_draw (chart, "draw_wobbling", draw_wobbling, NULL, NULL);
  game_chart_bind_draw (chart, "draw_question", draw_question, NULL, NULL);
  game_chart_bind_draw (chart, "draw_winding_up", draw_winding_up, NULL, NULL);
  game_chart_bind_draw (chart, "draw_puddle", draw_puddle, NULL, NULL);
  return chart;
}

GameState *
demo_slime_new (void)
{
  static GameChart *chart;
  GameMachine *slime = demo_actor_new (DEMO_ROLE_SLIME, 30, 24);

  if (chart == NULL)
    chart = load_chart ();
  demo_chart_apply (chart, slime);
  return GAME_STATE (slime);
}
