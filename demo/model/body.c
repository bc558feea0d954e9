#include "body.h"

#include "art/motion.h"

#define MAX_FALL 900.0
#define SKIN 0.01
#define SAVED "(iiidddddddddd)"

G_DEFINE_FINAL_TYPE (DemoBody, demo_body, G_TYPE_OBJECT)

static void
demo_body_class_init (DemoBodyClass *klass)
{
}

static void
demo_body_init (DemoBody *self)
{
  self->number = self->target = self->owner = DEMO_NOBODY;
  self->facing = 1;
}

DemoBody *
demo_body_new (DemoRole role, double width, double height)
{
  DemoBody *self = g_object_new (DEMO_TYPE_BODY, NULL);

  self->role = role;
  self->width = width;
  self->height = height;
  return self;
}

void
demo_body_give_to (DemoBody *self, GameState *mind)
{
  self->mind = mind;
  game_state_set_context (mind, self);
}

DemoBody *
demo_body_of (GameState *state)
{
  return game_state_find_context (state, DEMO_TYPE_BODY);
}

/* All that can change. The role and the width come with the kind of body. */
GVariant *
demo_body_save (const DemoBody *self)
{
  return g_variant_new (SAVED, self->target, self->owner, self->facing, self->x, self->y,
                        self->last_x, self->last_y, self->vx, self->vy, self->height, self->airtime,
                        self->impact, self->spared_until);
}

void
demo_body_restore (DemoBody *self, GVariant *data)
{
  g_variant_get (data, SAVED, &self->target, &self->owner, &self->facing, &self->x, &self->y,
                 &self->last_x, &self->last_y, &self->vx, &self->vy, &self->height, &self->airtime,
                 &self->impact, &self->spared_until);
}

void
demo_body_put (DemoBody *self, DemoPoint feet)
{
  self->x = self->last_x = feet.x;
  self->y = self->last_y = feet.y;
}

static gboolean
row_has (const DemoBody *self, int row, DemoTile tile)
{
  return demo_level_get (self->level, demo_cell (self->x - self->width / 2 + SKIN), row) == tile ||
         demo_level_get (self->level, demo_cell (self->x + self->width / 2 - SKIN), row) == tile;
}

static gboolean
has_wall_at (const DemoBody *self, double x)
{
  for (int row = demo_cell (self->y - self->height + SKIN); row <= demo_cell (self->y - SKIN);
       row++)
    if (demo_level_get (self->level, demo_cell (x), row) == DEMO_TILE_WALL)
      return TRUE;
  return FALSE;
}

static void
move_across (DemoBody *self, double delta)
{
  double side = copysign (self->width / 2, self->vx);

  self->x += self->vx * delta;
  if (self->vx != 0 && has_wall_at (self, self->x + side))
    {
      self->x = (demo_cell (self->x + side) + (side < 0)) * DEMO_TILE - side;
      self->vx = 0;
    }
}

static void
move_up_or_down (DemoBody *self, double delta)
{
  int feet, head;

  self->vy = MIN (self->vy + DEMO_GRAVITY * delta, MAX_FALL);
  self->y += self->vy * delta;
  self->airtime += delta;
  self->impact = 0;
  feet = demo_cell (self->y);
  head = demo_cell (self->y - self->height);

  /* A plank holds only what comes from above. */
  if (self->vy > 0 &&
      (row_has (self, feet, DEMO_TILE_WALL) ||
       (row_has (self, feet, DEMO_TILE_PLANK) && self->last_y <= feet * DEMO_TILE + SKIN)))
    {
      self->y = feet * DEMO_TILE;
      self->impact = self->airtime > delta ? self->vy : 0;
      self->vy = self->airtime = 0;
    }
  else if (self->vy < 0 && row_has (self, head, DEMO_TILE_WALL))
    {
      self->y = (head + 1) * DEMO_TILE + self->height;
      self->vy = 0;
    }
}

void
demo_body_move (DemoBody *self, double delta)
{
  self->last_x = self->x;
  self->last_y = self->y;
  move_across (self, delta);
  move_up_or_down (self, delta);
}

/* Moves like a sack: bounces off walls and floors, and slides to a halt. */
void
demo_body_tumble (DemoBody *self, double delta)
{
  double vx = self->vx;

  demo_body_move (self, delta);
  if (self->vx == 0)
    self->vx = -0.5 * vx;
  if (self->impact > 220)
    self->vy = -0.45 * self->impact;
  if (demo_body_is_grounded (self))
    self->vx = demo_approach (self->vx, 0, 1100 * delta);
}

/* The push is the payload of a "slashed" or "hit" event: a velocity, as "(dd)". */
void
demo_body_knock (DemoBody *self, GVariant *push)
{
  g_variant_get (push, "(dd)", &self->vx, &self->vy);
}

void
demo_body_face (DemoBody *self, double x)
{
  if (x != self->x)
    self->facing = x > self->x ? 1 : -1;
}

DemoPoint
demo_body_get_center (const DemoBody *self)
{
  return (DemoPoint){ self->x, self->y - self->height / 2 };
}

double
demo_body_distance (const DemoBody *self, const DemoBody *other)
{
  return hypot (other->x - self->x, other->y - self->y);
}

gboolean
demo_body_touches (const DemoBody *self, DemoPoint point, double margin)
{
  DemoPoint center = demo_body_get_center (self);

  return fabs (point.x - center.x) < self->width / 2 + margin &&
         fabs (point.y - center.y) < self->height / 2 + margin;
}

gboolean
demo_body_is_grounded (const DemoBody *self)
{
  return self->airtime == 0;
}

/* Whether the next step leads into a wall, into spikes or off a ledge. */
gboolean
demo_body_is_at_edge (const DemoBody *self)
{
  double ahead = self->x + self->facing * (self->width / 2 + 6);
  DemoTile ground = demo_level_at (self->level, ahead, self->y + 1);

  return has_wall_at (self, ahead) || (ground != DEMO_TILE_WALL && ground != DEMO_TILE_PLANK) ||
         demo_level_at (self->level, ahead, self->y - 1) == DEMO_TILE_SPIKES;
}

gboolean
demo_body_is_in_hazard (const DemoBody *self)
{
  return self->y > (DEMO_ROWS + 1) * DEMO_TILE ||
         (demo_level_at (self->level, self->x, self->y - 1) == DEMO_TILE_SPIKES &&
          fmod (self->y - 1, DEMO_TILE) > 0.65 * DEMO_TILE);
}

/* No body has a flag for being dead or hidden. Its machine knows. */
GameState *
demo_body_get_state (const DemoBody *self)
{
  return game_machine_get_current (GAME_MACHINE (self->mind));
}

gboolean
demo_body_is_in (const DemoBody *self, const char *state)
{
  GameState *current = demo_body_get_state (self);

  return current != NULL && g_str_equal (game_state_get_name (current), state);
}

/* Whether it is out of the game for good. */
gboolean
demo_body_is_out (const DemoBody *self)
{
  GameState *current = demo_body_get_state (self);

  return current == NULL || game_state_get_terminal (current);
}

gboolean
demo_body_is_exposed (const DemoBody *self)
{
  return !demo_body_is_out (self) && !demo_body_is_in (self, "hiding");
}

/* Walking or standing, at its place between the last two ticks. */
DemoPose
demo_body_get_pose (const DemoBody *self)
{
  double blend = demo_blend (self->mind), x = demo_mix (self->last_x, self->x, blend);

  return (DemoPose){
    .feet = { x, demo_mix (self->last_y, self->y, blend) },
    .facing = self->facing,
    .stride = sin (x / 11) * MIN (sqrt (fabs (self->vx)) / 16, 1),
    .wind = MIN (hypot (self->vx, self->vy) / 240, 1),
    .time = demo_time (self->mind),
  };
}
