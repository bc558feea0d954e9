/* The collision phase: finds what touches what, and tells it with an event. */

#include <math.h>

#include "actors/ninja-looks.h"
#include "actors/projectiles.h"
#include "model/chart.h"
#include "phases.h"

#define BLADE_TIME 0.2

static void
strike (DemoWorld *world, DemoBody *victim, const char *event, double vx, double vy)
{
  game_state_send (victim->mind, event, g_variant_new ("(dd)", vx, vy));
  demo_effects_burst (world->effects, demo_body_get_center (victim), DEMO_PAPER, 10);
}

static void
reward (DemoWorld *world, DemoBody *victim, int points, const char *reason)
{
  world->shake = 5;
  if (!demo_body_is_out (victim))
    demo_world_award (world, demo_body_get_center (victim), points, reason);
}

static void
cut (GameState *blade, DemoBody *victim, double vx, double vy)
{
  strike (demo_world_of (blade), victim, "slashed", vx, vy);
  game_state_send (game_state_find (blade, "tempo"), "landed", NULL);
}

static void
blade_run (GameState *state, double delta, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);
  DemoBody *ninja = world->ninja;
  DemoPoint blade = { ninja->x + ninja->facing * 28, ninja->y - 22 };
  double now = game_state_get_elapsed (ninja->mind);

  if (!demo_body_is_in (ninja, "slashing") ||
      game_state_get_elapsed (demo_body_get_state (ninja)) > BLADE_TIME)
    return;

  for (guint i = 0; i < world->bodies->len; i++)
    {
      DemoBody *body = world->bodies->pdata[i];

      if (body == ninja || demo_body_is_in (body, "puddle") || body->spared_until > now ||
          !demo_body_touches (body, blade, 30))
        continue;

      body->spared_until = now + DEMO_SLASH_TIME;
      if (demo_body_is_in (body, "idle") || demo_body_is_in (body, "alarmed"))
        reward (world, body, 200, "unseen");
      else
        reward (world, body, 100, "");
      cut (state, body, ninja->facing * 430.0, -430);
    }

  for (GameState *child = game_state_get_first_child (game_state_find (state, "update/bullets"));
       child != NULL; child = game_state_get_next_sibling (child))
    {
      DemoBody *bullet = demo_body_of (child);

      if (bullet->owner != ninja->number && demo_body_touches (bullet, blade, 34))
        cut (state, bullet, 0, 0);
    }
}

static DemoBody *
find_victim (DemoWorld *world, const DemoBody *bullet)
{
  for (guint i = 0; i < world->bodies->len; i++)
    {
      DemoBody *body = world->bodies->pdata[i];

      if (body->number != bullet->owner &&
          demo_body_touches (body, (DemoPoint){ bullet->x, bullet->y }, 0) &&
          (!demo_body_is_out (body) || demo_body_is_in (body, "ragdoll")))
        return body;
    }
  return NULL;
}

static void
shots_run (GameState *state, double delta, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);

  for (GameState *child = game_state_get_first_child (game_state_find (state, "update/bullets"));
       child != NULL; child = game_state_get_next_sibling (child))
    {
      DemoBody *bullet = demo_body_of (child);
      DemoBody *victim = find_victim (world, bullet);

      if (victim == NULL)
        continue;

      if (bullet->owner == world->ninja->number)
        reward (world, victim, 300, "returned");
      strike (world, victim, "hit", copysign (280, bullet->vx), -340);
      demo_remove_projectile (bullet->mind, DEMO_GOLD);
    }
}

static void
hazards_run (GameState *state, double delta, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);

  for (guint i = 0; i < world->bodies->len; i++)
    {
      DemoBody *body = world->bodies->pdata[i];

      if (!demo_body_is_out (body) && demo_body_is_in_hazard (body))
        strike (world, body, "hit", 0, -420);
    }
}

static void
prizes_run (GameState *state, double delta, gpointer user_data)
{
  DemoWorld *world = demo_world_of (state);
  DemoBody *ninja = world->ninja;
  DemoPoint center = demo_body_get_center (ninja);

  if (demo_body_is_out (ninja))
    return;

  for (int row = demo_cell (center.y - 14); row <= demo_cell (center.y + 14); row++)
    if (demo_level_get (world->level, demo_cell (center.x), row) == DEMO_TILE_COIN)
      {
        demo_level_clear (world->level, demo_cell (center.x), row);
        demo_effects_burst (world->effects, center, DEMO_GOLD, 7);
        demo_world_award (world, center, 50, "");
        world->tally.coins++;
      }

  /* The gate is three tiles high. */
  for (int below = 0; below < 3; below++)
    if (demo_level_at (world->level, center.x, center.y + below * DEMO_TILE) == DEMO_TILE_EXIT)
      game_state_send (ninja->mind, "at-exit", NULL);
}

void
demo_add_collisions (GameGroup *phase)
{
  game_group_add (phase, "tempo", demo_tempo_new ());
  game_group_add (phase, "blade", DEMO_STATE (.run = blade_run));
  game_group_add (phase, "shots", DEMO_STATE (.run = shots_run));
  game_group_add (phase, "hazards", DEMO_STATE (.run = hazards_run));
  game_group_add (phase, "prizes", DEMO_STATE (.run = prizes_run));
}
