/* Something that takes up room and falls. It is the context of the state that moves it. */

#pragma once

#include <gameflow.h>

#include "art/figures.h"
#include "level.h"

#define DEMO_GRAVITY 1900.0

/* Bodies refer to each other by number, since a pointer cannot be saved. */
#define DEMO_NOBODY (-1)

typedef enum
{
  DEMO_ROLE_THING,
  DEMO_ROLE_NINJA,
  DEMO_ROLE_GUARD,
  DEMO_ROLE_SLIME,
} DemoRole;

#define DEMO_TYPE_BODY (demo_body_get_type ())
G_DECLARE_FINAL_TYPE (DemoBody, demo_body, DEMO, BODY, GObject)

struct _DemoBody
{
  GObject parent_instance;

  DemoRole role;
  GameState *mind; /* the state that owns this body */

  /* The world gives it these as it joins. */
  const DemoLevel *level;
  int number;

  int target; /* whom it hunts or aims at */
  int owner;  /* whom a bullet came from */

  double x, y; /* the middle of its feet */
  double last_x, last_y;
  double vx, vy;
  double width, height;
  int facing;

  double airtime;      /* seconds since it last stood on something */
  double impact;       /* the speed at which it landed in this tick, or 0 */
  double spared_until; /* on the ninja's clock, so that one swing strikes it once */
};

DemoBody *demo_body_new (DemoRole role, double width, double height);
void demo_body_give_to (DemoBody *self, GameState *mind);
DemoBody *demo_body_of (GameState *state);

GVariant *demo_body_save (const DemoBody *self);
void demo_body_restore (DemoBody *self, GVariant *data);

void demo_body_put (DemoBody *self, DemoPoint feet);
void demo_body_move (DemoBody *self, double delta);
void demo_body_tumble (DemoBody *self, double delta);
void demo_body_knock (DemoBody *self, GVariant *push);
void demo_body_face (DemoBody *self, double x);

DemoPoint demo_body_get_center (const DemoBody *self);
double demo_body_distance (const DemoBody *self, const DemoBody *other);
gboolean demo_body_touches (const DemoBody *self, DemoPoint point, double margin);
gboolean demo_body_is_grounded (const DemoBody *self);
gboolean demo_body_is_at_edge (const DemoBody *self);
gboolean demo_body_is_in_hazard (const DemoBody *self);

GameState *demo_body_get_state (const DemoBody *self);
gboolean demo_body_is_in (const DemoBody *self, const char *state);
gboolean demo_body_is_out (const DemoBody *self);
gboolean demo_body_is_exposed (const DemoBody *self);

DemoPose demo_body_get_pose (const DemoBody *self);
