/* A level's map, and its text format. */

#pragma once

#include "art/canvas.h"

#define DEMO_TILE 40.0
#define DEMO_ROWS 14

typedef enum
{
  DEMO_TILE_AIR = '.',
  DEMO_TILE_WALL = '#',
  DEMO_TILE_PLANK = '=',
  DEMO_TILE_SPIKES = '^',
  DEMO_TILE_BUSH = '%',
  DEMO_TILE_LANTERN = 'i',
  DEMO_TILE_SIGN = '?',
  DEMO_TILE_COIN = 'o',
  DEMO_TILE_EXIT = 'E',
  DEMO_TILE_NINJA = '@',
  DEMO_TILE_GUARD_LEFT = 'G',
  DEMO_TILE_GUARD_RIGHT = 'g',
  DEMO_TILE_SLIME = 'S',
} DemoTile;

typedef struct
{
  char *name;
  char *motto;
  GPtrArray *signs; /* their texts, from left to right */
  int columns;
  GString *tiles; /* row after row */
} DemoLevel;

DemoLevel *demo_level_parse (const char *text, GError **error);
char *demo_level_to_text (const DemoLevel *self);
DemoLevel *demo_level_copy (const DemoLevel *self);
void demo_level_free (DemoLevel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DemoLevel, demo_level_free)

int demo_cell (double position);
DemoPoint demo_cell_floor (int column, int row);

DemoTile demo_level_get (const DemoLevel *self, int column, int row);
DemoTile demo_level_at (const DemoLevel *self, double x, double y);
void demo_level_clear (DemoLevel *self, int column, int row);
int demo_level_count (const DemoLevel *self, DemoTile tile);
double demo_level_cast (const DemoLevel *self, DemoPoint from, double angle, double range);
gboolean demo_level_is_clear (const DemoLevel *self, DemoPoint from, DemoPoint to);
