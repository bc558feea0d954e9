/* The header compiles as C++, and its functions have C linkage. */

#include <gameflow.h>
#include <initializer_list>

static_assert (GAME_CHECK_VERSION (1, 0, 0), "the version macros are constant expressions");

int
main ()
{
  g_autoptr (GameState) machine = game_machine_new ();
  GameState *idle = game_callback_state_new ();
  GameStateFunc print_path = [] (GameState *state, gpointer) {
    g_autofree char *path = game_state_dup_path (state);

    g_print ("%s\n", path);
  };

  game_callback_state_set_enter_func (GAME_CALLBACK_STATE (idle), print_path, nullptr, nullptr);
  game_machine_add (GAME_MACHINE (machine), "idle", idle);
  game_state_start (machine);
  game_state_stop (machine);

  /* One function from each header that has none above. */
  for (auto get_type : { game_engine_get_type, game_group_get_type, game_history_get_type,
                         game_problem_get_type, game_run_get_type, game_sequence_get_type,
                         game_tracer_get_type, game_transition_get_type })
    g_type_ensure (get_type ());
}
