/* The hit-stop: when the blade lands, everything in the update phase all but stands still. */

#include "phases.h"

#define HIT_STOP_TIME 0.08
#define HIT_STOP_RATE 0.05

static void
slow_down (GameState *state, gpointer user_data)
{
  game_state_set_clock_rate (game_state_find (state, "playing/update"), HIT_STOP_RATE);
}

static void
speed_up (GameState *state, gpointer user_data)
{
  game_state_set_clock_rate (game_state_find (state, "playing/update"), 1);
}

/* It takes "landed". It belongs in another phase than the one it slows, or it would slow itself. */
GameState *
demo_tempo_new (void)
{
  GameMachine *tempo = GAME_MACHINE (game_machine_new ());
  GameState *hit_stop;

  game_machine_add (tempo, "steady", game_callback_state_new ());
  hit_stop = game_machine_add (tempo, "hit-stop", game_delay_new (HIT_STOP_TIME));
  g_signal_connect (hit_stop, "entered", G_CALLBACK (slow_down), NULL);
  g_signal_connect (hit_stop, "exited", G_CALLBACK (speed_up), NULL);

  game_machine_on_event (tempo, "steady", "hit-stop", "landed");
  game_machine_on_event (tempo, "hit-stop", "hit-stop", "landed");
  game_machine_on_complete (tempo, "hit-stop", "steady");
  return GAME_STATE (tempo);
}
