#include "guard.h"

#include "actor.h"
#include "guard-sight.h"
#include "guard-states.h"
#include "model/chart.h"

static gboolean
sees_threat (GameState *source, gpointer user_data)
{
  return demo_guard_find_threat (source) != NULL;
}

/* The states know nothing of each other. Every way from one to the next is here. */
GameState *
demo_guard_new (void)
{
  GameMachine *guard = demo_actor_new (DEMO_ROLE_GUARD, 24, 46);

  game_machine_add (guard, "idle", g_object_new (DEMO_TYPE_GUARD_IDLE, NULL));
  game_machine_add (guard, "alarmed", g_object_new (DEMO_TYPE_GUARD_ALARMED, NULL));
  game_machine_add (guard, "shoot", g_object_new (DEMO_TYPE_GUARD_SHOOT, NULL));
  game_machine_add (guard, "ragdoll",
                    g_object_new (DEMO_TYPE_GUARD_RAGDOLL, "terminal", TRUE, NULL));

  game_machine_on_event (guard, "idle", "alarmed", "noise");
  /* From a state to itself: it exits and enters again, with the new sound. */
  game_machine_on_event (guard, "alarmed", "alarmed", "noise");
  game_machine_on_complete (guard, "alarmed", "idle");

  demo_when (guard, "idle", "shoot", sees_threat, "sees a threat");
  demo_when (guard, "alarmed", "shoot", sees_threat, "sees a threat");
  game_machine_on_complete (guard, "shoot", "idle");

  /* From NULL: from any state but a terminal one. */
  game_machine_on_event (guard, NULL, "ragdoll", "slashed");
  game_machine_on_event (guard, NULL, "ragdoll", "hit");

  return GAME_STATE (guard);
}
