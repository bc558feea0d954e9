#include "clock.h"

#include "model/chart.h"

#define SLOW_MOTION 0.2

static void
real_time_run (GameState *state, double delta, gpointer user_data)
{
  game_engine_advance (game_state_get_context (state), delta);
}

static void
step (GameState *source, gpointer user_data)
{
  GameEngine *engine = game_state_get_context (source);

  game_state_tick (GAME_STATE (engine), game_engine_get_interval (engine));
}

GameState *
demo_clock_new (GameEngine *engine)
{
  GameMachine *clock = g_object_new (GAME_TYPE_MACHINE, "name", "clock", "context", engine, NULL);

  game_machine_add (clock, "real-time", DEMO_STATE (.run = real_time_run));
  game_state_add_setters (game_machine_add (clock, "slow", DEMO_STATE (.run = real_time_run)),
                          engine, "time-scale", SLOW_MOTION, NULL);
  game_machine_add (clock, "frozen", game_callback_state_new ());

  /* A state is asked before its machine, so these three override the ones from NULL. */
  game_machine_on_event (clock, "frozen", "real-time", "freeze");
  game_machine_on_event (clock, "slow", "real-time", "slow");
  game_transition_set_action (game_machine_on_event (clock, "frozen", NULL, "step"), step, NULL,
                              NULL);

  game_machine_on_event (clock, NULL, "frozen", "freeze");
  game_machine_on_event (clock, NULL, "frozen", "step");
  game_machine_on_event (clock, NULL, "slow", "slow");
  game_machine_on_event (clock, NULL, "real-time", "reset");

  return GAME_STATE (clock);
}
