#include "manager.h"

#include "cards.h"
#include "model/pad.h"
#include "model/session.h"
#include "play/gameplay.h"

#define SAVED "(uii(iiid))"

struct _DemoManager
{
  GameMachine parent_instance;
};

G_DEFINE_FINAL_TYPE (DemoManager, demo_manager, GAME_TYPE_MACHINE)

static void
demo_manager_enter (GameState *state)
{
  DemoSession *session = demo_session_of (state);

  session->level = 0;
  session->lives = DEMO_LIVES;
  session->points = 0;
  demo_session_forget_score (session);
}

/* The library saves no context. Each is saved by the state that it lasts as long as. */
static GVariant *
demo_manager_save_data (GameState *state)
{
  const DemoSession *session = demo_session_of (state);
  const DemoTally *tally = &demo_world_of (state)->tally;

  return g_variant_new (SAVED, session->level, session->lives, session->points, tally->points,
                        tally->coins, tally->sightings, tally->seconds);
}

static void
demo_manager_restore_data (GameState *state, GVariant *data)
{
  DemoSession *session = demo_session_of (state);
  DemoTally *tally = &demo_world_of (state)->tally;

  g_variant_get (data, SAVED, &session->level, &session->lives, &session->points, &tally->points,
                 &tally->coins, &tally->sightings, &tally->seconds);
}

static void
demo_manager_class_init (DemoManagerClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_manager_enter;
  GAME_STATE_CLASS (klass)->save_data = demo_manager_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_manager_restore_data;
}

static void
demo_manager_init (DemoManager *self)
{
}

static gboolean
has_levels_left (GameState *source, gpointer user_data)
{
  return demo_session_of (source)->level < demo_session_of (source)->levels->len;
}

static gboolean
has_lives_left (GameState *source, gpointer user_data)
{
  return demo_session_of (source)->lives > 0;
}

/* Adds a screen that completes after a while, or sooner on Enter. */
static void
add_card (GameMachine *machine, const char *name, GameState *card, double seconds)
{
  game_machine_add (machine, name, card);
  game_transition_set_kind (game_machine_on_timeout (machine, name, NULL, seconds),
                            GAME_TRANSITION_KIND_COMPLETE);
  game_transition_set_kind (demo_on_press (machine, name, NULL, "confirm"),
                            GAME_TRANSITION_KIND_COMPLETE);
}

/* Of two transitions on the same trigger, the first whose guard agrees is taken. */
static void
add_fork (GameMachine *machine, const char *from, GameGuardFunc guard, const char *label,
          const char *to, const char *otherwise)
{
  GameTransition *first = game_machine_on_complete (machine, from, to);

  game_transition_set_guard (first, guard, NULL, NULL);
  game_transition_set_label (first, label);
  game_machine_on_complete (machine, from, otherwise);
}

GameState *
demo_manager_new (void)
{
  GameMachine *game = g_object_new (DEMO_TYPE_MANAGER, NULL);
  g_autoptr (DemoWorld) world = demo_world_new ();
  GameMachine *ending;

  game_state_set_context (GAME_STATE (game), world);

  add_card (game, "intro", demo_intro_new (), 2.5);
  game_machine_add (game, "gameplay", demo_gameplay_new ());
  add_card (game, "cleared", demo_cleared_new (), 6);
  add_card (game, "next-level", demo_next_level_new (), DEMO_TRAVEL_TIME);
  add_card (game, "restart", demo_restart_new (), 1.2);

  /* Nothing follows these, so when one completes `ending` does, and then the whole game. */
  ending = game_machine_add (game, "ending", game_machine_new ());
  add_card (ending, "victory", demo_victory_new (), 20);
  add_card (ending, "defeat", demo_defeat_new (), 20);

  game_machine_on_complete (game, "intro", "gameplay");
  game_machine_on_event (game, "gameplay", "cleared", "escaped");
  game_machine_on_event (game, "gameplay", "restart", "died");
  game_machine_on_complete (game, "cleared", "next-level");
  add_fork (game, "next-level", has_levels_left, "levels left", "intro", "ending/victory");
  add_fork (game, "restart", has_lives_left, "lives left", "gameplay", "ending/defeat");

  return GAME_STATE (game);
}
