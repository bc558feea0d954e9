#pragma once

#if !defined(GAMEFLOW_INSIDE) && !defined(GAMEFLOW_COMPILATION)
#error "Only <gameflow.h> can be included directly."
#endif

#include "../states/game-machine.h"

G_BEGIN_DECLS

#define GAME_TYPE_CROWD (game_crowd_get_type ())

GAME_AVAILABLE_IN_1_1
G_DECLARE_DERIVABLE_TYPE (GameCrowd, game_crowd, GAME, CROWD, GameState)

/**
 * GameCrowdClass:
 * @parent_class: the parent class
 *
 * The class of a [class@Crowd].
 *
 * Since: 1.1
 */
struct _GameCrowdClass
{
  GameStateClass parent_class;

  /*< private >*/
  gpointer padding[8];
};

GAME_AVAILABLE_IN_1_1
GameState *game_crowd_new (GameMachine *chart);
GAME_AVAILABLE_IN_1_1
GameMachine *game_crowd_get_chart (GameCrowd *self);

GAME_AVAILABLE_IN_1_1
guint game_crowd_add (GameCrowd *self);
GAME_AVAILABLE_IN_1_2
guint game_crowd_add_at (GameCrowd *self, const char *path);
GAME_AVAILABLE_IN_1_1
void game_crowd_remove (GameCrowd *self, guint agent);

GAME_AVAILABLE_IN_1_1
gboolean game_crowd_send (GameCrowd *self, guint agent, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_1
void game_crowd_send_many (GameCrowd *self, const guint *agents, gsize n_agents, const char *event,
                           GVariant *data);
GAME_AVAILABLE_IN_1_1
void game_crowd_send_bytes (GameCrowd *self, GBytes *agents, const char *event, GVariant *data);
GAME_AVAILABLE_IN_1_2
void game_crowd_send_later (GameCrowd *self, const guint *agents, gsize n_agents,
                            const double *delays, gsize n_delays, const char *event);
GAME_AVAILABLE_IN_1_2
void game_crowd_send_later_bytes (GameCrowd *self, GBytes *agents, GBytes *delays,
                                  const char *event);

GAME_AVAILABLE_IN_1_1
GameState *game_crowd_get_agent_state (GameCrowd *self, guint agent);
GAME_AVAILABLE_IN_1_1
double game_crowd_get_agent_elapsed (GameCrowd *self, guint agent);
GAME_AVAILABLE_IN_1_1
guint game_crowd_get_n_agents (GameCrowd *self, GameState *state);

GAME_AVAILABLE_IN_1_1
const guint *game_state_get_agents (GameState *self, gsize *n_agents);
GAME_AVAILABLE_IN_1_1
GBytes *game_state_dup_agents_bytes (GameState *self);
GAME_AVAILABLE_IN_1_1
GameCrowd *game_state_get_crowd (GameState *self);

G_END_DECLS
