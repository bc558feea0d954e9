#include "chart.h"

GameState *
demo_state_new (DemoHooks hooks)
{
  GameState *state = game_callback_state_new_with_funcs (hooks.enter, hooks.run, hooks.exit, NULL);

  game_callback_state_set_event_func (GAME_CALLBACK_STATE (state), hooks.event, NULL, NULL);
  game_callback_state_set_draw_func (GAME_CALLBACK_STATE (state), hooks.draw, NULL, NULL);
  game_callback_state_set_save_data_func (GAME_CALLBACK_STATE (state), hooks.save, NULL, NULL);
  game_callback_state_set_restore_data_func (GAME_CALLBACK_STATE (state), hooks.restore, NULL,
                                             NULL);
  return state;
}

/* A polled transition. A diagram cannot read a function, so it shows the label. */
GameTransition *
demo_when (GameMachine *machine, const char *from, const char *to, GameGuardFunc condition,
           const char *label)
{
  GameTransition *transition = game_machine_on_condition (machine, from, to, condition, NULL, NULL);

  game_transition_set_label (transition, label);
  return transition;
}
