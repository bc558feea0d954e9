#include "gameplay.h"

#include "actors/guard.h"
#include "actors/ninja.h"
#include "actors/slime.h"
#include "art/motion.h"
#include "menus/help.h"
#include "menus/menu.h"
#include "model/chart.h"
#include "model/pad.h"
#include "model/session.h"
#include "phases.h"

struct _DemoGameplay
{
  GameRun parent_instance;
};

G_DEFINE_FINAL_TYPE (DemoGameplay, demo_gameplay, GAME_TYPE_RUN)

static const char *const cast[] = { "player", "guards", "slimes", "bullets", "pebbles" };

static GameGroup *
get_cast (DemoGameplay *self, const char *name)
{
  return game_state_find (GAME_STATE (game_run_get_phase (GAME_RUN (self), GAME_PHASE_UPDATE)),
                          name);
}

/* Loads the level, and adds a machine for everyone in it. A group numbers a name that repeats. */
void
demo_gameplay_populate (DemoGameplay *self, const DemoLevel *level)
{
  DemoWorld *world = demo_world_of (GAME_STATE (self));

  demo_world_load (world, level);

  for (int column = 0; column < level->columns; column++)
    for (int row = 0; row < DEMO_ROWS; row++)
      {
        DemoTile tile = demo_level_get (level, column, row);
        DemoPoint feet = demo_cell_floor (column, row);

        if (tile == DEMO_TILE_NINJA)
          game_group_add (get_cast (self, "player"), "ninja", demo_ninja_new (world, feet));
        else if (tile == DEMO_TILE_SLIME)
          game_group_add (get_cast (self, "slimes"), "slime", demo_slime_new (world, feet));
        else if (tile == DEMO_TILE_GUARD_LEFT || tile == DEMO_TILE_GUARD_RIGHT)
          game_group_add (get_cast (self, "guards"), "guard",
                          demo_guard_new (world, feet, tile == DEMO_TILE_GUARD_LEFT ? -1 : 1));
      }
}

static void
demo_gameplay_enter (GameState *state)
{
  demo_gameplay_populate (DEMO_GAMEPLAY (state), demo_session_get_level (demo_session_of (state)));
}

static void
demo_gameplay_exit (GameState *state)
{
  for (guint i = 0; i < G_N_ELEMENTS (cast); i++)
    game_group_remove_all (get_cast (DEMO_GAMEPLAY (state), cast[i]));
  demo_world_unload (demo_world_of (state));
}

static void
demo_gameplay_class_init (DemoGameplayClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_gameplay_enter;
  GAME_STATE_CLASS (klass)->exit = demo_gameplay_exit;
}

static void
demo_gameplay_init (DemoGameplay *self)
{
}

static void
effects_run (GameState *state, double delta, gpointer user_data)
{
  demo_effects_advance (demo_world_of (state)->effects, delta);
}

static void
effects_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  demo_effects_draw (demo_world_of (state)->effects, DEMO_CANVAS (canvas),
                     demo_blend (state) * DEMO_TICK);
}

/* States are ticked and drawn in the order in which they are added. So a bush covers the ninja,
 * but never a bullet. */
static void
fill_phases (GameRun *run)
{
  GameGroup *update = game_run_get_phase (run, GAME_PHASE_UPDATE);
  GameGroup *render = game_run_get_phase (run, GAME_PHASE_RENDER);

  game_group_add (game_run_get_phase (run, GAME_PHASE_INPUT), "keys",
                  g_object_new (DEMO_TYPE_KEYS, NULL));

  game_group_add (update, "camera", demo_camera_new ());
  game_group_add (update, "scenery", demo_scenery_new ());
  game_group_add (update, cast[0], game_group_new ());
  game_group_add (update, "bushes", demo_bushes_new ());
  for (guint i = 1; i < G_N_ELEMENTS (cast); i++)
    game_group_add (update, cast[i], game_group_new ());

  demo_add_collisions (game_run_get_phase (run, GAME_PHASE_COLLISION));

  game_group_add (render, "terrain", demo_terrain_new ());
  game_group_add (render, "effects", DEMO_STATE (.run = effects_run, .draw = effects_draw));
  game_group_add (render, "hud", demo_hud_new ());
}

static gboolean
is_unfocused (GameState *source, gpointer user_data)
{
  return game_state_get_active (game_state_find (demo_pad_of (source), "unfocused"));
}

static void
add_pause (GameRun *run)
{
  static const DemoMenuItem items[] = {
    { "Resume", "resume" }, { "Help", "show-help" }, { "Quit to title", "give-up" }, { NULL }
  };
  GameMachine *machine = GAME_MACHINE (run);

  game_group_add (game_run_get_phase (run, GAME_PHASE_PAUSED), "pause-menu",
                  demo_menu_new ("Paused", items, "resume"));

  /* A push suspends the level: its clocks stop, and it is still drawn. The event acts at once;
   * the condition catches a level that begins after the focus has gone. */
  game_transition_set_kind (demo_on_press (machine, "playing", "paused", "pause"),
                            GAME_TRANSITION_KIND_PUSH);
  game_transition_set_kind (game_machine_on_event (machine, "playing", "paused", "focus-lost"),
                            GAME_TRANSITION_KIND_PUSH);
  game_transition_set_kind (demo_when (machine, "playing", "paused", is_unfocused, "unfocused"),
                            GAME_TRANSITION_KIND_PUSH);
  game_machine_on_event (machine, "paused", "playing", "resume");

  demo_add_help (machine, "paused");
}

GameState *
demo_gameplay_new (void)
{
  GameRun *run = g_object_new (DEMO_TYPE_GAMEPLAY, NULL);

  fill_phases (run);
  add_pause (run);
  return GAME_STATE (run);
}
