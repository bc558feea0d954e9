#include "autopilot.h"

#include "hands.h"
#include "model/chart.h"
#include "screens/tree.h"
#include "tactics.h"

#define READING_TIME 0.7

struct _DemoAutopilot
{
  GameMachine parent_instance;
};

G_DEFINE_FINAL_TYPE (DemoAutopilot, demo_autopilot, GAME_TYPE_MACHINE)

static GVariant *
demo_autopilot_save_data (GameState *state)
{
  return g_variant_new ("(ut)", demo_hands_of (state)->seed, demo_hands_of (state)->rolls);
}

static void
demo_autopilot_restore_data (GameState *state, GVariant *data)
{
  g_variant_get (data, "(ut)", &demo_hands_of (state)->seed, &demo_hands_of (state)->rolls);
}

static void
demo_autopilot_class_init (DemoAutopilotClass *klass)
{
  GAME_STATE_CLASS (klass)->save_data = demo_autopilot_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_autopilot_restore_data;
}

static void
demo_autopilot_init (DemoAutopilot *self)
{
}

static gboolean
is_showing (GameState *source, gpointer path)
{
  GameState *screen = game_state_find (source, path);

  return game_state_get_active (screen) && !game_state_get_suspended (screen);
}

static void
on_screen (GameMachine *pilot, const char *from, const char *to, const char *path)
{
  game_machine_on_condition (pilot, from, to, is_showing, g_strdup (path), g_free);
}

static gboolean
wants_a_break (GameState *source, gpointer user_data)
{
  return game_state_get_elapsed (source) > 3 && demo_hands_chance (source, 0.0012);
}

static void
reading_enter (GameState *state, gpointer user_data)
{
  game_state_send_every (state, READING_TIME, "read", NULL);
}

static void
confirm (GameState *source, gpointer user_data)
{
  demo_hands_tap (source, "confirm");
}

static void
pausing_enter (GameState *state, gpointer user_data)
{
  demo_hands_tap (state, "pause");
}

static gboolean
is_curious (GameState *source, gpointer user_data)
{
  return is_showing (source, (gpointer) DEMO_GAMEPLAY_PATH "/paused") &&
         demo_hands_chance (source, 0.4);
}

/* Presses wait while a menu slides, so it can type ahead. */
static void
studying_enter (GameState *state, gpointer user_data)
{
  demo_hands_tap (state, "down");
  demo_hands_tap (state, "confirm");
}

static void
close_help (GameState *source, gpointer user_data)
{
  demo_hands_tap (source, "confirm");
  demo_hands_tap (source, "up");
}

void
demo_add_autopilot (GameEngine *engine, guint32 seed)
{
  GameMachine *pilot = game_group_add (game_state_find (GAME_STATE (engine), "/main"), "autopilot",
                                       g_object_new (DEMO_TYPE_AUTOPILOT, NULL));
  g_autoptr (DemoHands) hands = demo_hands_new (seed);
  GameTransition *study;

  game_state_set_context (GAME_STATE (pilot), hands);

  game_machine_add (pilot, "watching", game_callback_state_new ());
  game_machine_add (pilot, "reading", DEMO_STATE (.enter = reading_enter));
  game_machine_add (pilot, "piloting", demo_tactics_new ());
  game_machine_add (pilot, "pausing", DEMO_STATE (.enter = pausing_enter));
  game_machine_add (pilot, "studying", DEMO_STATE (.enter = studying_enter));

  on_screen (pilot, "watching", "reading", DEMO_SCREENS "/attract/high-scores");

  /* Enter gets past every screen that is not a level. */
  game_transition_set_action (game_machine_on_event (pilot, "reading", NULL, "read"), confirm, NULL,
                              NULL);
  on_screen (pilot, "reading", "watching", DEMO_SCREENS "/attract/title");
  on_screen (pilot, "reading", "piloting", DEMO_GAMEPLAY_PATH "/playing");

  /* A condition is asked after the tactics have run, and by then the level would be gone. */
  game_state_send_on_signal (game_state_find (GAME_STATE (pilot), "piloting"),
                             game_state_find (GAME_STATE (engine), DEMO_GAMEPLAY_PATH), "exited",
                             "level-over");
  game_machine_on_event (pilot, "piloting", "reading", "level-over");
  demo_when (pilot, "piloting", "pausing", wants_a_break, "now and then");

  study = game_machine_on_timeout (pilot, "pausing", "studying", 0.4);
  game_transition_set_guard (study, is_curious, NULL, NULL);
  game_machine_on_timeout (pilot, "pausing", "reading", 0.4);
  game_transition_set_action (game_machine_on_timeout (pilot, "studying", "reading", 1), close_help,
                              NULL, NULL);
}
