#include "manager.h"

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
  g_autoptr (DemoWorld) world = demo_world_new ();

  game_state_set_context (GAME_STATE (self), world);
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

static gboolean
is_confirm (GameState *source, gpointer user_data)
{
  return demo_is_press (source, "confirm");
}

void
demo_bind_manager (GameChart *chart)
{
  game_chart_bind_type (chart, "Manager", DEMO_TYPE_MANAGER);
  game_chart_bind_type (chart, "Gameplay", DEMO_TYPE_GAMEPLAY);
  game_chart_bind_guard (chart, "has_levels_left", has_levels_left, NULL, NULL);
  game_chart_bind_guard (chart, "has_lives_left", has_lives_left, NULL, NULL);
  game_chart_bind_guard (chart, "is_confirm", is_confirm, NULL, NULL);
}
