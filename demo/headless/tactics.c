#include "tactics.h"

#include "actors/ninja.h"
#include "art/motion.h"
#include "hands.h"
#include "model/chart.h"
#include "model/world.h"
#include "screens/tree.h"

static DemoWorld *
world_of (GameState *state)
{
  return demo_world_of (game_state_find (state, DEMO_GAMEPLAY_PATH));
}

/* Tries a move out on a double of the ninja, until he stands on something again. */
static gboolean
ends_safely (const DemoBody *ninja, double vx, double vy)
{
  g_autoptr (DemoBody) stand_in = demo_body_new (DEMO_ROLE_THING, ninja->width, ninja->height);

  demo_body_put (stand_in, (DemoPoint){ ninja->x, ninja->y });
  stand_in->level = ninja->level;
  stand_in->vy = vy;
  for (int tick = 0; tick < 4 || !demo_body_is_grounded (stand_in); tick++)
    {
      stand_in->vx = vx;
      demo_body_move (stand_in, DEMO_TICK);
      if (demo_body_is_in_hazard (stand_in))
        return FALSE;
    }
  return TRUE;
}

/* Every level's exit is at its right end. */
static void
head_right (GameState *state)
{
  DemoBody *ninja = world_of (state)->ninja;
  gboolean safe = ends_safely (ninja, DEMO_RUN_SPEED, ninja->vy);

  if (demo_body_is_grounded (ninja))
    {
      gboolean wall = demo_level_at (ninja->level, ninja->x + 45, ninja->y - 10) == DEMO_TILE_WALL;

      demo_hands_hold (state, "right", TRUE);
      demo_hands_hold (state, "jump", (wall || !safe) && !world_of (state)->controls.up);
    }
  else
    {
      demo_hands_hold (state, "right", safe || !ends_safely (ninja, 0, ninja->vy));
      demo_hands_hold (state, "jump", ninja->vy < 0);
    }
}

static DemoBody *
find_foe (GameState *state, double within)
{
  DemoWorld *world = world_of (state);

  for (guint i = 0; i < world->bodies->len; i++)
    {
      DemoBody *body = world->bodies->pdata[i];

      if (body != world->ninja && !demo_body_is_out (body) &&
          fabs (body->x - world->ninja->x) < within && fabs (body->y - world->ninja->y) < 45)
        return body;
    }
  return NULL;
}

static gboolean
bullet_is_close (GameState *state)
{
  DemoBody *ninja = world_of (state)->ninja;

  for (GameState *child = game_state_get_first_child (game_state_find (ninja->mind, "bullets"));
       child != NULL; child = game_state_get_next_sibling (child))
    {
      DemoBody *bullet = demo_body_of (child);

      if (bullet->owner != ninja->number && demo_body_distance (ninja, bullet) < 125)
        return TRUE;
    }
  return FALSE;
}

/* States */

static void
advancing_run (GameState *state, double delta, gpointer user_data)
{
  head_right (state);
  if (demo_hands_chance (state, 0.003))
    demo_hands_tap (state, "throw");
}

static void
stalking_run (GameState *state, double delta, gpointer user_data)
{
  demo_hands_hold (state, "down", TRUE);
  demo_hands_hold (state, "right", TRUE);
}

static void
striking_enter (GameState *state, gpointer user_data)
{
  DemoBody *foe = find_foe (state, 80);

  if (foe != NULL)
    demo_hands_tap (state, foe->x < world_of (state)->ninja->x ? "left" : "right");
  demo_hands_tap (state, "slash");
}

/* Conditions */

static gboolean
is_in_danger (GameState *source, gpointer user_data)
{
  return (find_foe (source, 70) != NULL || bullet_is_close (source)) &&
         demo_hands_chance (source, 0.5);
}

static gboolean
foe_looks_away (GameState *source, gpointer user_data)
{
  DemoBody *ninja = world_of (source)->ninja, *foe = find_foe (source, 190);

  return foe != NULL && foe->x > ninja->x && foe->facing > 0 && demo_body_is_grounded (ninja) &&
         !demo_body_is_at_edge (ninja);
}

static gboolean
chance_is_gone (GameState *source, gpointer user_data)
{
  return !foe_looks_away (source, NULL);
}

static gboolean
mind_wanders (GameState *source, gpointer user_data)
{
  return demo_body_is_grounded (world_of (source)->ninja) && demo_hands_chance (source, 0.0035);
}

GameState *
demo_tactics_new (void)
{
  GameMachine *tactics = GAME_MACHINE (game_machine_new ());

  game_machine_add (tactics, "advancing", DEMO_STATE (.run = advancing_run));
  game_machine_add (tactics, "stalking",
                    DEMO_STATE (.run = stalking_run, .exit = demo_hands_let_go));
  game_machine_add (tactics, "striking", DEMO_STATE (.enter = striking_enter));
  game_machine_add (tactics, "daydreaming", DEMO_STATE (.enter = demo_hands_let_go));

  demo_when (tactics, "advancing", "striking", is_in_danger, "in danger");
  demo_when (tactics, "advancing", "stalking", foe_looks_away, "a foe looks away");
  demo_when (tactics, "advancing", "daydreaming", mind_wanders, "now and then");
  demo_when (tactics, "stalking", "striking", is_in_danger, "in danger");
  demo_when (tactics, "stalking", "advancing", chance_is_gone, "the chance is gone");
  game_machine_on_timeout (tactics, "striking", "advancing", 0.25);
  game_machine_on_timeout (tactics, "daydreaming", "advancing", 1.5);

  g_signal_connect (tactics, "exited", G_CALLBACK (demo_hands_let_go), NULL);
  return GAME_STATE (tactics);
}
