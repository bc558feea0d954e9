#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-sequence.h"

G_BEGIN_DECLS

#define GAME_TYPE_ENGINE (game_engine_get_type ())

GAME_AVAILABLE_IN_1_0
G_DECLARE_DERIVABLE_TYPE (GameEngine, game_engine, GAME, ENGINE, GameSequence)

/**
 * GameEngineClass:
 * @parent_class: the parent class
 *
 * The class of an [class@Engine].
 */
struct _GameEngineClass
{
  GameSequenceClass parent_class;

  /*< private >*/
  gpointer padding[8];
};

GAME_AVAILABLE_IN_1_0
GameEngine *game_engine_new (void);

GAME_AVAILABLE_IN_1_0
void game_engine_play (GameEngine *self);
GAME_AVAILABLE_IN_1_0
void game_engine_advance (GameEngine *self, double seconds);
GAME_AVAILABLE_IN_1_1
double game_engine_get_time_to_wake (GameEngine *self);
GAME_AVAILABLE_IN_1_0
void game_engine_post (GameEngine *self, const char *event, GVariant *data);

GAME_AVAILABLE_IN_1_0
double game_engine_get_interval (GameEngine *self);
GAME_AVAILABLE_IN_1_0
void game_engine_set_interval (GameEngine *self, double interval);
GAME_AVAILABLE_IN_1_0
double game_engine_get_time_scale (GameEngine *self);
GAME_AVAILABLE_IN_1_0
void game_engine_set_time_scale (GameEngine *self, double time_scale);
GAME_AVAILABLE_IN_1_0
guint game_engine_get_max_catch_up (GameEngine *self);
GAME_AVAILABLE_IN_1_0
void game_engine_set_max_catch_up (GameEngine *self, guint max_catch_up);
GAME_AVAILABLE_IN_1_0
gboolean game_engine_get_manual (GameEngine *self);
GAME_AVAILABLE_IN_1_0
void game_engine_set_manual (GameEngine *self, gboolean manual);
GAME_AVAILABLE_IN_1_1
gboolean game_engine_get_tickless (GameEngine *self);
GAME_AVAILABLE_IN_1_1
void game_engine_set_tickless (GameEngine *self, gboolean tickless);
GAME_AVAILABLE_IN_1_0
double game_engine_get_alpha (GameEngine *self);

GAME_AVAILABLE_IN_1_0
GameEngine *game_state_get_engine (GameState *self);

G_END_DECLS
