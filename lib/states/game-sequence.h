#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "game-machine.h"

G_BEGIN_DECLS

#define GAME_TYPE_SEQUENCE (game_sequence_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_DERIVABLE_TYPE (GameSequence, game_sequence, GAME, SEQUENCE, GameMachine)

/**
 * GameSequenceClass:
 * @parent_class: the parent class
 *
 * The class of a [class@Sequence].
 */
struct _GameSequenceClass
{
  GameMachineClass parent_class;

  /*< private >*/
  gpointer padding[8];
};

GAME_AVAILABLE_IN_1_0
GameState *game_sequence_new (void);

GAME_AVAILABLE_IN_1_0
gboolean game_sequence_get_loop (GameSequence *self);
GAME_AVAILABLE_IN_1_0
void game_sequence_set_loop (GameSequence *self, gboolean loop);

G_END_DECLS
