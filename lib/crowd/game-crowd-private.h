/* The record behind a crowd. Each part calls only those above it. */

#pragma once

#include <math.h>

#include "step/game-plan-private.h"
#include "time/game-timer-private.h"
#include "game-crowd.h"

/* What the fields of a seat can count. */
#define GAME_MAX_CHART_STATES 60000
#define GAME_MAX_CHART_TIMEOUTS G_MAXUINT8

/* A list of agents' numbers. Unlike a GArray, it is appended to without a call. */
typedef struct
{
  guint *items;
  guint len;
  guint capacity;
} GameAgents;

enum
{
  GAME_PLACE_LOBBY, /* where agents wait to enter */
  GAME_PLACE_CHART,
  GAME_PLACE_FIRST_STATE,

  /* These have no list. */
  GAME_PLACE_GONE = G_MAXUINT16 - 1, /* removed, in a tree that has yet to settle */
  GAME_PLACE_FREE,
};

typedef enum
{
  GAME_SEAT_FRESH = 1 << 0,  /* it entered during this tick, and so gets no more of it */
  GAME_SEAT_ROUTED = 1 << 1, /* it is about to take a transition */
} GameSeatFlags;

typedef struct
{
  double since; /* on the crowd's clock */
  guint32 slot; /* in the list of its place */
  guint16 place;
  guint8 n_spent; /* of the place's timeouts */
  guint8 flags;
} GameSeat;

/* An agent is in a state and, around that, in the chart. Each of the two has a level, whose arrays
 * are indexed by the agent's number. Any callback may add an agent, and so move them. */
typedef struct
{
  GameSeat *seats;

  /* Roughly when its next timeout is due, or NaN. A tick reads them all, so they are small. NULL on
   * a level that has no timeouts. */
  float *alarms;
} GameLevel;

#define GAME_ALARM_BLOCK 16

typedef struct _GamePlace GamePlace;
typedef struct _GameRoute GameRoute;

/* A transition as it leaves one state, with the agents that are about to take it. */
struct _GameRoute
{
  GameRoute *next;        /* from the same state */
  const char *sure_event; /* on which it is always chosen, if there is one */
  GamePlace *from;
  GamePlace *to;              /* NULL if they stay where they are */
  GameTransition *transition; /* NULL for the way out of the crowd */
  GameAgents agents;
};

struct _GamePlace
{
  GameNode *node;
  GameLevel *level;
  GameAgents agents;
  GameTransition **timeouts; /* in the order of firing */
  guint n_timeouts;
  guint16 index;
  GameRoute *routes;

  /* What one delivery has found out, if no callback has a say in it */
  guint64 delivery;
  gboolean is_foregone;
  GameRoute *foregone_route;
};

/* The agents that the present callback is for. */
typedef struct
{
  GameNode *node;
  const guint *agents;
  guint n_agents;
} GameFocus;

/* An event that waits for a suspended crowd. */
typedef struct
{
  char *event;
  GVariant *data;
  GameAgents agents;
  guint64 serial;
} GameLetter;

typedef struct
{
  GameNode *node;
  GameNode *chart; /* its clock is the agents', unless the tree is tickless */
  GamePlace *places;
  guint n_places;
  gboolean chart_has_agents; /* it has hooks, timeouts or conditions: the outer level is kept */
  gboolean has_conditions;

  GameLevel inner;
  GameLevel outer;
  guint n_numbers; /* that have ever been given */
  guint capacity;
  GameAgents free_numbers; /* a heap, with the lowest first */
  GameAgents gone;
  GameTree *settling_tree; /* frees those that are gone */
  gulong settler;

  GameFocus focus;
  guint64 n_deliveries;
  GPtrArray *busy_routes;
  GArray *route_lists; /* of GameAgents, which those borrow in their order */
  gboolean marks_fresh;
  GameAgents fresh;
  GameAgents due;

  GameAgents parcels; /* for each queued send: a count, and then its agents */
  guint n_parcelled;  /* items that have been cut from the front of that */
  gboolean is_flooded;
  guint n_restores;
  GQueue letters;
  guint64 n_letters;
  GHashTable *removed_at; /* from an agent to n_letters as it was then, while letters wait */
} GameCrowdNode;

G_GNUC_INTERNAL extern gssize game_crowd_offset;

static inline GameCrowdNode *
crowd_of (GameNode *node)
{
  return G_STRUCT_MEMBER_P (state_of (node), game_crowd_offset);
}

/* What a crowd can run: game-chart.c */

gboolean game_chart_check (GameNode *chart);
gboolean game_chart_needs_agents (GameNode *chart);

/* Numbers, places and seats. None of this runs users' code: game-population.c */

void game_agents_grow (GameAgents *self, guint n_more);
void game_agents_append (GameAgents *self, gconstpointer agents, guint n_agents);
void game_agents_clear (GameAgents *self);

static inline void
game_agents_add (GameAgents *self, guint agent)
{
  if (GAME_UNLIKELY (self->len == self->capacity))
    game_agents_grow (self, 1);
  self->items[self->len++] = agent;
}

/* @node is the chart or one of its states. */
static inline GamePlace *
game_crowd_get_place (const GameCrowdNode *self, const GameNode *node)
{
  return &self->places[node == self->chart ? GAME_PLACE_CHART
                                           : GAME_PLACE_FIRST_STATE + node->slot];
}

/* Whether @agent is one that has been added and not removed. */
static inline gboolean
game_crowd_has (const GameCrowdNode *self, guint agent)
{
  return agent < self->n_numbers && self->inner.seats[agent].place < GAME_PLACE_GONE;
}

static inline GamePlace *
game_crowd_locate (const GameCrowdNode *self, guint agent)
{
  return &self->places[self->inner.seats[agent].place];
}

static inline double
game_crowd_read_clock (const GameCrowdNode *self)
{
  return GAME_UNLIKELY (game_node_is (self->node, GAME_NODE_TICKLESS))
             ? game_clock_read (self->node)
             : self->chart->elapsed;
}

/* 0 for an agent that has yet to enter. */
static inline double
game_crowd_get_elapsed (const GameCrowdNode *self, const GameLevel *level, guint agent)
{
  if (self->inner.seats[agent].place == GAME_PLACE_LOBBY)
    return 0;

  return MAX (game_crowd_read_clock (self) - level->seats[agent].since, 0);
}

static inline void
game_place_set_alarm (const GamePlace *self, guint agent)
{
  const GameSeat *seat = &self->level->seats[agent];

  if (self->level->alarms)
    self->level->alarms[agent] =
        seat->n_spent < self->n_timeouts
            ? (float) (seat->since + self->timeouts[seat->n_spent]->deadline.seconds)
            : NAN;
}

static inline void
game_place_seat (GamePlace *self, guint agent, double since)
{
  self->level->seats[agent] = (GameSeat){ since, self->agents.len, self->index };
  game_agents_add (&self->agents, agent);
  game_place_set_alarm (self, agent);
}

/* The last agent fills the gap. */
static inline void
game_place_unseat (GamePlace *self, guint agent)
{
  GameSeat *seats = self->level->seats;
  guint slot = seats[agent].slot;
  guint last = self->agents.items[--self->agents.len];

  self->agents.items[slot] = last;
  seats[last].slot = slot;
}

void game_population_init (GameCrowdNode *self);
void game_population_forget_chart (GameCrowdNode *self);
void game_population_clear (GameCrowdNode *self);
void game_population_reset (GameCrowdNode *self, guint n_numbers);
guint game_population_add (GameCrowdNode *self);
void game_population_remove (GameCrowdNode *self, guint agent);
void game_population_free_number (GameCrowdNode *self, guint agent);
void game_population_return_to_lobby (GameCrowdNode *self);
guint game_node_count_agents (GameNode *node);

/* Calling the chart's hooks: game-crowd-hooks.c */

void game_crowd_admit_all (GameTree *tree, GameCrowdNode *self);
void game_crowd_take (GameTree *tree, GameCrowdNode *self, const GameRoute *route);
void game_crowd_take_one (GameTree *tree, GameCrowdNode *self, const GameRoute *route,
                          const guint *agent);
void game_crowd_dismiss (GameTree *tree, GameCrowdNode *self, const GameRoute *route);
double game_crowd_read_elapsed (GameNode *crowd, GameNode *node);
void game_crowd_run (GameCrowdNode *self, double delta);
void game_crowd_draw (GameNode *node, GObject *canvas);
void game_crowd_suspend (GameTree *tree, GameNode *node);
void game_crowd_resume (GameTree *tree, GameCrowdNode *self, guint first, guint end);
void game_crowd_exit (GameTree *tree, GameNode *node);

static inline void
game_crowd_admit (GameTree *tree, GameCrowdNode *self)
{
  if (GAME_UNLIKELY (self->places[GAME_PLACE_LOBBY].agents.len > 0))
    game_crowd_admit_all (tree, self);
}

/* Choosing transitions for agents, and taking them together: game-crowd-choice.c */

void game_crowd_try (GameTree *tree, GameCrowdNode *self, GamePlace *from, const guint *agents,
                     guint n_agents, GameTransition *transition);
void game_crowd_take_routes (GameTree *tree, GameCrowdNode *self);
void game_crowd_remove_all (GameTree *tree, GameCrowdNode *self, const GPtrArray *agents);
gboolean game_crowd_deliver_one (GameTree *tree, GameCrowdNode *self, guint agent,
                                 const char *event, GVariant *data);
void game_crowd_deliver (GameTree *tree, GameCrowdNode *self, const GameAgents *list, guint first,
                         guint n_agents, const char *event, GVariant *data);
gboolean game_crowd_offer (GameTree *tree, GameNode *node);
gboolean game_crowd_rehearse (GameTree *tree, GameNode *node);

/* game-crowd-tick.c */

void game_crowd_tick (GameTree *tree, GameNode *node);

/* Requests, and those that wait: game-crowd-requests.c */

gboolean game_crowd_check_agent (GameCrowdNode *self, const char *verb, guint agent);
void game_crowd_keep (GameCrowdNode *self, gconstpointer agents, guint n_agents, const char *event,
                      GVariant *data);
void game_crowd_update_letter (GameCrowdNode *self, GameLetter *letter);
void game_crowd_resume_letters (GameCrowdNode *self);
void game_crowd_drop_letters (GameTree *tree, GameCrowdNode *self);
void game_crowd_forget_requests (GameCrowdNode *self);

/* game-crowd-save.c */

GVariant *game_crowd_save (GameNode *node);
gboolean game_crowd_check_save (GameNode *node, GVariant *value, GError **error);
void game_crowd_restore (GameNode *node, GVariant *value);
