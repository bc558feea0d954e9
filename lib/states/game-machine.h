#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "game-transition.h"

G_BEGIN_DECLS

#define GAME_TYPE_MACHINE (game_machine_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_DERIVABLE_TYPE (GameMachine, game_machine, GAME, MACHINE, GameState)

/**
 * GameMachineClass:
 * @parent_class: the parent class
 * @next_state: chooses the child that follows a completed one
 *
 * The hooks that a [class@Machine] adds to those of a state.
 */
struct _GameMachineClass
{
  GameStateClass parent_class;

  GameState *(*next_state) (GameMachine *self, GameState *completed);

  /*< private >*/
  gpointer padding[8];
};

GAME_AVAILABLE_IN_1_0
GameState *game_machine_new (void);

GAME_AVAILABLE_IN_1_0
gpointer game_machine_add (GameMachine *self, const char *name, GameState *child);
GAME_AVAILABLE_IN_1_0
void game_machine_remove (GameMachine *self, GameState *child);
GAME_AVAILABLE_IN_1_0
void game_machine_pop (GameMachine *self);
GAME_AVAILABLE_IN_1_0
void game_machine_forget (GameMachine *self);

GAME_AVAILABLE_IN_1_0
GameTransition *game_machine_on_event (GameMachine *self, const char *from, const char *to,
                                       const char *event);
GAME_AVAILABLE_IN_1_0
GameTransition *game_machine_on_timeout (GameMachine *self, const char *from, const char *to,
                                         double seconds);
GAME_AVAILABLE_IN_1_0
GameTransition *game_machine_on_condition (GameMachine *self, const char *from, const char *to,
                                           GameGuardFunc func, gpointer user_data,
                                           GDestroyNotify destroy);
GAME_AVAILABLE_IN_1_2
GameTransition *game_machine_when (GameMachine *self, const char *from, const char *to);
GAME_AVAILABLE_IN_1_0
GameTransition *game_machine_on_complete (GameMachine *self, const char *from, const char *to);
GAME_AVAILABLE_IN_1_1
GameTransition *game_machine_on_error (GameMachine *self, const char *from, const char *to);
GAME_AVAILABLE_IN_1_0
GameTransition *game_machine_declare (GameMachine *self, const char *from, const char *to);
GAME_AVAILABLE_IN_1_1
void game_machine_remove_transition (GameMachine *self, GameTransition *transition);

GAME_AVAILABLE_IN_1_0
const char *game_machine_get_initial (GameMachine *self);
GAME_AVAILABLE_IN_1_0
void game_machine_set_initial (GameMachine *self, const char *initial);
GAME_AVAILABLE_IN_1_0
GameHistory game_machine_get_history (GameMachine *self);
GAME_AVAILABLE_IN_1_0
void game_machine_set_history (GameMachine *self, GameHistory history);
GAME_AVAILABLE_IN_1_0
GameState *game_machine_get_current (GameMachine *self);
GAME_AVAILABLE_IN_1_0
GameState *game_machine_get_previous (GameMachine *self);
GAME_AVAILABLE_IN_1_0
guint game_machine_get_depth (GameMachine *self);
GAME_AVAILABLE_IN_1_1
GameState *game_machine_get_stacked (GameMachine *self, guint level);

GAME_AVAILABLE_IN_1_1
GameMachine *game_transition_get_machine (GameTransition *self);

G_END_DECLS
