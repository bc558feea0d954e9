#include "ninja.h"

#include "actor.h"
#include "art/motion.h"
#include "model/chart.h"
#include "ninja-looks.h"
#include "projectiles.h"

#define SNEAK_SPEED 115.0
#define LUNGE_SPEED 400.0
#define GRIP 2400.0
#define LEDGE_GRACE 0.1 /* a jump just after a ledge still counts */
#define STEP_TIME 0.28
#define STEP_NOISE 125.0

static DemoControls *
controls_of (GameState *state)
{
  return &demo_world_of (state)->controls;
}

static void
make_noise (GameState *state)
{
  DemoBody *body = demo_body_of (state);

  demo_world_make_noise (demo_world_of (state), (DemoPoint){ body->x, body->y }, STEP_NOISE);
}

static void
steer (GameState *state, double speed, double delta)
{
  DemoControls *controls = controls_of (state);
  DemoBody *body = demo_body_of (state);

  if (controls->direction != 0)
    body->facing = controls->direction;
  body->vx = demo_approach (body->vx, controls->direction * speed, GRIP * delta);
  demo_body_move (body, delta);
}

/* States */

static void
walking_enter (GameState *state, gpointer user_data)
{
  game_state_send_every (state, STEP_TIME, "footstep", NULL);
}

static void
walking_run (GameState *state, double delta, gpointer user_data)
{
  steer (state, DEMO_RUN_SPEED, delta);
}

static void
sneaking_run (GameState *state, double delta, gpointer user_data)
{
  steer (state, SNEAK_SPEED, delta);
}

static void
jumping_enter (GameState *state, gpointer user_data)
{
  demo_body_of (state)->vy = -DEMO_JUMP_SPEED;
  demo_body_of (state)->airtime = LEDGE_GRACE;
}

/* Letting go of the key cuts the jump short. */
static void
jumping_run (GameState *state, double delta, gpointer user_data)
{
  if (!controls_of (state)->up)
    demo_body_of (state)->vy += 1.2 * DEMO_GRAVITY * delta;
  steer (state, DEMO_RUN_SPEED, delta);
}

static void
falling_run (GameState *state, double delta, gpointer user_data)
{
  steer (state, DEMO_RUN_SPEED, delta);
  if (demo_body_of (state)->impact > 600 && !controls_of (state)->down)
    make_noise (state);
}

static void
slashing_enter (GameState *state, gpointer user_data)
{
  DemoControls *controls = controls_of (state);
  DemoBody *body = demo_body_of (state);

  if (controls->direction != 0)
    {
      body->facing = controls->direction;
      body->vx = body->facing * LUNGE_SPEED;
    }
}

static void
slashing_run (GameState *state, double delta, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);

  body->vx = demo_approach (body->vx, 0, (demo_body_is_grounded (body) ? 1600 : 700) * delta);
  demo_body_move (body, delta);
}

static void
dead_enter (GameState *state, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);

  demo_body_knock (world->ninja, game_state_get_event_data (state));
  demo_effects_burst (world->effects, demo_body_get_center (world->ninja), DEMO_RED, 26);
  world->shake = 9;

  /* Nobody here takes the event, so it travels outwards to the game manager. */
  game_state_send_later (state, 1.1, "died", NULL);
}

static void
escaping_enter (GameState *state, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);

  demo_effects_burst (world->effects, demo_body_get_center (world->ninja), DEMO_PAPER, 26);
  game_state_send_later (state, DEMO_ESCAPE_TIME, "escaped", NULL);
}

static void
tumble (GameState *state, double delta, gpointer user_data)
{
  demo_body_tumble (demo_body_of (state), delta);
}

/* Actions */

static void
take_step (GameState *source, gpointer user_data)
{
  if (fabs (demo_body_of (source)->vx) > SNEAK_SPEED)
    make_noise (source);
}

static void
throw_pebble (GameState *source, gpointer user_data)
{
  demo_throw_pebble (demo_body_of (source));
}

/* Conditions */

static gboolean
just_left_a_ledge (GameState *source, gpointer user_data)
{
  return demo_body_of (source)->airtime < LEDGE_GRACE;
}

static gboolean
has_a_hand_free (GameState *source, gpointer user_data)
{
  return !demo_body_is_in (demo_body_of (source), "slashing");
}

static gboolean
wants_crouch (GameState *source, gpointer user_data)
{
  return controls_of (source)->down;
}

static gboolean
wants_stand (GameState *source, gpointer user_data)
{
  return !controls_of (source)->down;
}

static gboolean
is_in_bush (GameState *source, gpointer user_data)
{
  DemoBody *body = demo_body_of (source);

  return demo_level_at (body->level, body->x, body->y - 1) == DEMO_TILE_BUSH;
}

static gboolean
is_in_the_open (GameState *source, gpointer user_data)
{
  return wants_stand (source, NULL) || !is_in_bush (source, NULL);
}

static gboolean
is_falling (GameState *source, gpointer user_data)
{
  return demo_body_of (source)->vy > 0;
}

static gboolean
has_landed (GameState *source, gpointer user_data)
{
  return demo_body_is_grounded (demo_body_of (source));
}

GameState *
demo_ninja_new (void)
{
  static const char *const on_foot[] = { "walking", "sneaking", "hiding" };
  GameMachine *ninja = demo_actor_new (DEMO_ROLE_NINJA, 20, 38);
  GameTransition *throw;

  game_machine_add (
      ninja, "walking",
      DEMO_STATE (.enter = walking_enter, .run = walking_run, .draw = demo_ninja_draw_walking));
  game_machine_add (ninja, "sneaking",
                    DEMO_STATE (.run = sneaking_run, .draw = demo_ninja_draw_crouching));
  game_machine_add (ninja, "hiding",
                    DEMO_STATE (.run = sneaking_run, .draw = demo_ninja_draw_crouching));
  game_machine_add (
      ninja, "jumping",
      DEMO_STATE (.enter = jumping_enter, .run = jumping_run, .draw = demo_ninja_draw_jumping));
  game_machine_add (ninja, "falling",
                    DEMO_STATE (.run = falling_run, .draw = demo_ninja_draw_falling));
  game_machine_add (
      ninja, "slashing",
      DEMO_STATE (.enter = slashing_enter, .run = slashing_run, .draw = demo_ninja_draw_slashing));
  game_state_set_terminal (game_machine_add (ninja, "dead",
                                             DEMO_STATE (.enter = dead_enter, .run = tumble,
                                                         .draw = demo_ninja_draw_dead)),
                           TRUE);
  game_state_set_terminal (game_machine_add (ninja, "escaping",
                                             DEMO_STATE (.enter = escaping_enter, .run = tumble,
                                                         .draw = demo_ninja_draw_escaping)),
                           TRUE);

  for (guint i = 0; i < G_N_ELEMENTS (on_foot); i++)
    {
      game_machine_on_event (ninja, on_foot[i], "jumping", "jump");
      demo_when (ninja, on_foot[i], "falling", is_falling, "no ground");
    }
  demo_when (ninja, "walking", "sneaking", wants_crouch, "down");
  demo_when (ninja, "sneaking", "walking", wants_stand, "not down");
  demo_when (ninja, "sneaking", "hiding", is_in_bush, "in a bush");
  demo_when (ninja, "hiding", "sneaking", is_in_the_open, "in the open");
  demo_when (ninja, "jumping", "falling", is_falling, "past the top");
  game_transition_set_guard (game_machine_on_event (ninja, "falling", "jumping", "jump"),
                             just_left_a_ledge, NULL, NULL);
  demo_when (ninja, "falling", "walking", has_landed, "landed");

  /* This one is passed over while he is slashing already, so the press waits for the next swing. */
  game_machine_on_event (ninja, NULL, "slashing", "slash");
  game_machine_on_timeout (ninja, "slashing", "falling", DEMO_SLASH_TIME);

  game_transition_set_action (game_machine_on_event (ninja, "walking", NULL, "footstep"), take_step,
                              NULL, NULL);
  throw = game_machine_on_event (ninja, NULL, NULL, "throw");
  game_transition_set_guard (throw, has_a_hand_free, NULL, NULL);
  game_transition_set_action (throw, throw_pebble, NULL, NULL);

  game_machine_on_event (ninja, NULL, "dead", "hit");
  game_machine_on_event (ninja, NULL, "escaping", "at-exit");

  return GAME_STATE (ninja);
}
