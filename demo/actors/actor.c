#include "actor.h"

struct _DemoActor
{
  GameMachine parent_instance;
};

G_DEFINE_FINAL_TYPE (DemoActor, demo_actor, GAME_TYPE_MACHINE)

static void
demo_actor_enter (GameState *state)
{
  demo_world_admit (demo_world_of (state), demo_body_of (state));
}

static GVariant *
demo_actor_save_data (GameState *state)
{
  return demo_body_save (demo_body_of (state));
}

/* It is called in place of `enter`, so it joins the world too. */
static void
demo_actor_restore_data (GameState *state, GVariant *data)
{
  demo_body_restore (demo_body_of (state), data);
  demo_actor_enter (state);
}

static void
demo_actor_class_init (DemoActorClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_actor_enter;
  GAME_STATE_CLASS (klass)->save_data = demo_actor_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_actor_restore_data;
}

static void
demo_actor_init (DemoActor *self)
{
}

/* It touches nothing outside itself until it enters, so it can be built at any time. */
GameMachine *
demo_actor_new (DemoRole role, double width, double height)
{
  GameMachine *self = g_object_new (DEMO_TYPE_ACTOR, NULL);
  g_autoptr (DemoBody) body = demo_body_new (role, width, height);

  demo_body_give_to (body, GAME_STATE (self));
  return self;
}
