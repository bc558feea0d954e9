/* Something that takes up room and falls. It is the context of the state that moves it. */

#pragma once

#include <gameflow.h>

#include "art/figures.h"
#include "level.h"

#define DEMO_GRAVITY 1900.0

#define DEMO_TYPE_BODY (demo_body_get_type ())
G_DECLARE_FINAL_TYPE (DemoBody, demo_body, DEMO, BODY, GObject)

struct _DemoBody
{
  GObject parent_instance;

  const DemoLevel *level;
  GameState *mind;  /* the state that owns this body */
  DemoBody *target; /* whom it hunts or aims at */
  DemoBody *owner;  /* whom a bullet came from */

  double x, y; /* the middle of its feet */
  double last_x, last_y;
  double vx, vy;
  double width, height;
  int facing;

  double airtime;      /* seconds since it last stood on something */
  double impact;       /* the speed at which it landed in this tick, or 0 */
  double spared_until; /* so that one swing of the sword strikes it once */
};

DemoBody *demo_body_new (const DemoLevel *level, DemoPoint feet, double width, double height);
void demo_body_give_to (DemoBody *self, GameState *mind);
DemoBody *demo_body_of (GameState *state);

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
