#include "gameplay.h"

#include "art/motion.h"
#include "cast.h"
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

static void
demo_gameplay_enter (GameState *state)
{
  const DemoLevel *level = demo_session_get_level (demo_session_of (state));

  demo_world_of (state)->tally = (DemoTally){ 0 };
  demo_world_load (demo_world_of (state), level);
  demo_cast_spawn (game_run_get_phase (GAME_RUN (state), GAME_PHASE_UPDATE), level);
}

static void
demo_gameplay_exit (GameState *state)
{
  demo_cast_dismiss (game_run_get_phase (GAME_RUN (state), GAME_PHASE_UPDATE));
  demo_world_unload (demo_world_of (state));
}

static GVariant *
demo_gameplay_save_data (GameState *state)
{
  return game_state_get_active (state) ? demo_world_save (demo_world_of (state)) : NULL;
}

/* It spawns nobody: the library brings back the cast that was saved, and they join this world. */
static void
demo_gameplay_restore_data (GameState *state, GVariant *data)
{
  demo_world_restore (demo_world_of (state), data);
}

static void
demo_gameplay_class_init (DemoGameplayClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_gameplay_enter;
  GAME_STATE_CLASS (klass)->exit = demo_gameplay_exit;
  GAME_STATE_CLASS (klass)->save_data = demo_gameplay_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_gameplay_restore_data;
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

  game_group_add (game_run_get_phase (run, GAME_PHASE_INPUT), "keys", demo_keys_new ());

  game_group_add (update, "camera", demo_camera_new ());
  game_group_add (update, "scenery", demo_scenery_new ());
  game_group_add (update, "player", game_group_new ());
  game_group_add (update, "bushes", demo_bushes_new ());
  game_group_add (update, "guards", game_group_new ());
  game_group_add (update, "slimes", game_group_new ());
  game_group_add (update, "bullets", game_group_new ());
  game_group_add (update, "pebbles", game_group_new ());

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
    { "Resume", "resume" }, { "Help", "show-help" }, { "Save and quit", "give-up" }, { NULL }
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

static void
demo_gameplay_init (DemoGameplay *self)
{
  fill_phases (GAME_RUN (self));
  add_pause (GAME_RUN (self));
}
