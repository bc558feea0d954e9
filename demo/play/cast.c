#include "cast.h"

#include <string.h>

#include "actors/guard.h"
#include "actors/ninja.h"
#include "actors/projectiles.h"
#include "actors/slime.h"

typedef struct
{
  const char *group, *name;
  GameState *(*build) (void);
  char tiles[3]; /* where a level places one */
} Kind;

static const Kind kinds[] = {
  { "player", "ninja", demo_ninja_new, { DEMO_TILE_NINJA } },
  { "guards", "guard", demo_guard_new, { DEMO_TILE_GUARD_LEFT, DEMO_TILE_GUARD_RIGHT } },
  { "slimes", "slime", demo_slime_new, { DEMO_TILE_SLIME } },
  { "bullets", "bullet", demo_bullet_new },
  { "pebbles", "pebble", demo_pebble_new },
};

static void
spawn (GameGroup *update, const Kind *kind, DemoTile tile, DemoPoint feet)
{
  GameState *state = kind->build ();
  DemoBody *body = demo_body_of (state);

  demo_body_put (body, feet);
  body->facing = tile == DEMO_TILE_GUARD_LEFT || tile == DEMO_TILE_SLIME ? -1 : 1;

  /* A group numbers a name that repeats. */
  game_group_add (game_state_find (GAME_STATE (update), kind->group), kind->name, state);
}

/* Adds a machine for everyone in the level. */
void
demo_cast_spawn (GameGroup *update, const DemoLevel *level)
{
  for (int column = 0; column < level->columns; column++)
    for (int row = 0; row < DEMO_ROWS; row++)
      {
        DemoTile tile = demo_level_get (level, column, row);

        for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
          if (strchr (kinds[i].tiles, (int) tile) != NULL)
            spawn (update, &kinds[i], tile, demo_cell_floor (column, row));
      }
}

void
demo_cast_dismiss (GameGroup *update)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    game_group_remove_all (game_state_find (GAME_STATE (update), kinds[i].group));
}

/* A GameRecreateFunc. The new state is blank, and gets its data through `restore_data`. */
GameState *
demo_cast_rebuild (GameState *parent, const char *name, GVariant *data, gpointer user_data)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (game_state_get_name (parent), kinds[i].group))
      return kinds[i].build ();
  return NULL;
}
