#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "game-group.h"
#include "game-machine.h"

G_BEGIN_DECLS

/**
 * GamePhase:
 * @GAME_PHASE_INPUT: ticked first: reads the controls
 * @GAME_PHASE_UPDATE: ticked second: moves things
 * @GAME_PHASE_COLLISION: ticked third: settles what touches what
 * @GAME_PHASE_RENDER: ticked and drawn last
 * @GAME_PHASE_PAUSED: runs in place of the other four while the game is paused
 *
 * The groups of a [class@Run].
 */
typedef enum
{
  GAME_PHASE_INPUT,
  GAME_PHASE_UPDATE,
  GAME_PHASE_COLLISION,
  GAME_PHASE_RENDER,
  GAME_PHASE_PAUSED,
} GamePhase;

#define GAME_TYPE_PHASE (game_phase_get_type ())
#define GAME_TYPE_RUN (game_run_get_type ())

GAME_AVAILABLE_IN_1_0
GType game_phase_get_type (void);

GAME_AVAILABLE_IN_1_0
G_DECLARE_DERIVABLE_TYPE (GameRun, game_run, GAME, RUN, GameMachine)

/**
 * GameRunClass:
 * @parent_class: the parent class
 *
 * The class of a [class@Run].
 */
struct _GameRunClass
{
  GameMachineClass parent_class;

  /*< private >*/
  gpointer padding[8];
};

GAME_AVAILABLE_IN_1_0
GameState *game_run_new (void);

GAME_AVAILABLE_IN_1_0
GameGroup *game_run_get_phase (GameRun *self, GamePhase phase);
GAME_AVAILABLE_IN_1_0
gboolean game_run_get_paused (GameRun *self);
GAME_AVAILABLE_IN_1_0
void game_run_set_paused (GameRun *self, gboolean paused);

G_END_DECLS
