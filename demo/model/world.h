/* One attempt at one level: the context of everything in the game manager. */

#pragma once

#include "art/effects.h"
#include "body.h"

/* What the player wants, as the input phase tells the update phase. */
typedef struct
{
  int direction;
  int tapped; /* a direction pressed since the last tick, which may be released already */
  gboolean down, up;
} DemoControls;

typedef struct
{
  int points, coins, sightings;
  double seconds;
} DemoTally;

#define DEMO_TYPE_WORLD (demo_world_get_type ())
G_DECLARE_FINAL_TYPE (DemoWorld, demo_world, DEMO, WORLD, GObject)

struct _DemoWorld
{
  GObject parent_instance;

  DemoLevel *level;
  GPtrArray *bodies; /* the ninja, the guards and the slimes, by number; their states own them */
  GPtrArray *guards;
  DemoBody *ninja;

  DemoControls controls;
  DemoTally tally;
  DemoEffects *effects;
  double camera, last_camera, shake;
};

DemoWorld *demo_world_new (void);
DemoWorld *demo_world_of (GameState *state);
void demo_world_load (DemoWorld *self, const DemoLevel *level);
void demo_world_unload (DemoWorld *self);
GVariant *demo_world_save (const DemoWorld *self);
void demo_world_restore (DemoWorld *self, GVariant *data);
void demo_world_admit (DemoWorld *self, DemoBody *body);
DemoBody *demo_target_of (GameState *state);
void demo_world_make_noise (DemoWorld *self, DemoPoint at, double radius);
void demo_world_award (DemoWorld *self, DemoPoint at, int points, const char *reason);
