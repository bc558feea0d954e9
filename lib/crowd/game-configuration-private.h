/* What a crowd knows of its chart: the states, the configurations that agents have reached, and the
 * routes between those. */

#pragma once

#include "step/game-change-private.h"

typedef struct _GameCrowdNode GameCrowdNode;

#define GAME_MAX_CONFIGURATIONS 60000

/* A list of agents' numbers. Unlike a GArray, it is appended to without a call. */
typedef struct
{
  guint *items;
  guint len;
  guint capacity;    /* the most that it has needed of late */
  guint n_allocated; /* which may be more */
} GameAgents;

/* The chart, as all agents share it */

typedef struct _GameSharedState GameSharedState;

#define GAME_NO_CELL (-1)

/* A transition, or the wait of a delay. Its cells count from the first of its source. */
typedef struct
{
  GameSharedState *source;
  GameTransition *transition; /* NULL for the wait */
  GameTransition *stand_in;
  GameTrigger trigger;
  const char *event;
  guint mark;      /* which a configuration has once it has fired, as a timeout or a “when” */
  int length_cell; /* if its length is read on each entry */
  int count_cell;  /* if it repeats: how often it has come */
} GameArrow;

struct _GameSharedState
{
  GameNode *node;
  GameNode *stand_in;
  GameSharedState *parent;
  GameSharedState *children;
  guint n_children;
  guint index; /* also its mark, which a configuration has if its parent remembers it */
  guint depth;
  GameArrow *arrows;
  guint n_arrows;
  guint n_cells;              /* none, or a clock and those of its arrows */
  guint triggers;             /* a bit for each that its arrows have */
  GPtrArray *frames;          /* in which it is active, in the order of their configurations */
  gboolean may_handle_events; /* it has that hook, or can be given it */
  gboolean is_to_be_asked; /* something that one of its “when” transitions watches has changed */

  /* Requests that lapse with an activation, each as the crowd's count of requests just after it */
  guint64 last_request;
  guint64 last_of_users; /* which, unlike the crowd's own, may come before an entry */
  GHashTable
      *lapses; /* while those are queued: from an agent to the count as it exited or entered */
};

/* Configurations */

typedef struct _GameConfiguration GameConfiguration;
typedef struct _GameFrame GameFrame;
typedef struct _GameRoute GameRoute;

/* Of a machine that has completed after the present tick has gone into it. The states inside it
 * finish that tick. */
#define GAME_LINGERING GAME_NODE_WALKING

/* An active state. */
struct _GameFrame
{
  GameConfiguration *configuration;
  GameSharedState *state;
  GameFrame *parent;
  GameNodeFlags flags; /* suspended, complete, lingering */
  gboolean is_frozen;  /* a tick passes it by */
  guint cell;          /* its clock: the time of entry or, while it is frozen, the time elapsed */
  GameRoute *routes;
};

/* A timeout or a delay that is counting, with what a tick reads of it close at hand. */
typedef struct
{
  GameFrame *frame;
  const GameArrow *arrow;
  guint depth;
  guint clock_cell;
  int length_cell; /* or else it is the length here */
  int count_cell;
  double length;
} GameCountdown;

struct _GameConfiguration
{
  GameAgents agents;
  guint index;
  guint n_cut; /* in a tick: those at the end of the list, who run no further */

  /* Parents come before children, and stacks go from the bottom up. So the innermost running state
   * is the last, and a change takes frames from the end and puts others there. */
  GameFrame *frames;
  guint n_frames;
  GameSharedState *goal; /* toward which it has yet to enter */
  GameRoute *routes;     /* of the whole, and not of one frame */
  GameCountdown *countdowns;
  guint n_countdowns;
  GArray *marks; /* in ascending order */
  GBytes *key;

  /* What one delivery has found out, if no callback has a say in it */
  guint64 delivery;
  gboolean is_foregone;
  GameRoute *foregone_route;
};

typedef struct
{
  GameStepKind kind; /* an exit, a suspension, a resumption, an entry or a completion */
  gsize hook;
  GameSharedState *state;
} GameRouteStep;

typedef enum
{
  GAME_CELL_FREEZE,
  GAME_CELL_THAW,
  GAME_CELL_START,
  GAME_CELL_SET,
} GameCellEffect;

typedef struct
{
  GameCellEffect effect;
  guint cell;
  guint depth;
  double value;
  const GameArrow *arrow; /* whose length that is */
} GameCellChange;

/* What a transition or a request does in one configuration. */
struct _GameRoute
{
  GameRoute *next;
  const GameVerb *verb; /* NULL for a transition */
  gconstpointer object; /* its arrow, or the request's target */

  GameConfiguration *from;
  GameConfiguration *to; /* NULL for a transition that cannot act */
  GameTransition *transition;
  GameRouteStep *steps;
  GameRouteStep *arrivals; /* the steps that come after the action */
  GameRouteStep *end;
  GameCellChange *cell_changes;
  guint n_cell_changes;
  guint cut;        /* the least depth at which it ends a state's part in a tick */
  guint concerns;   /* how many depths, from the chart's, it bears on */
  gboolean revives; /* a machine that was complete stays, and is so no longer */
  char *dropped;    /* what the trace says, of a request that comes to nothing */

  GameAgents agents; /* who are about to take it */
};

/* The chart: game-shared-check.c and game-shared-state.c */

char *game_shared_find_fault (GameNode *chart, GameNode **culprit);
void game_shared_init (GameCrowdNode *self);
void game_shared_clear (GameCrowdNode *self);
double game_arrow_read_length (const GameArrow *self);

static inline gboolean
game_triggers_have (guint triggers, GameTrigger trigger)
{
  return (triggers >> trigger & 1) != 0;
}

/* game-configuration.c */

void game_configurations_init (GameCrowdNode *self);
void game_configurations_clear (GameCrowdNode *self);
GameConfiguration *game_configuration_find (GameCrowdNode *self, const GArray *frames,
                                            GArray *marks, GameSharedState *goal);
GameConfiguration *game_configuration_find_outside (GameCrowdNode *self, GameSharedState *goal);
gboolean game_configuration_has_mark (const GameConfiguration *self, guint mark);

/* NULL for an agent that has yet to enter. */
static inline GameFrame *
game_configuration_get_innermost (const GameConfiguration *self)
{
  return self->n_frames > 0 ? &self->frames[self->n_frames - 1] : NULL;
}

static inline GameFrame *
game_configuration_find_frame (const GameConfiguration *self, const GameNode *node)
{
  for (guint i = self->n_frames; i-- > 0;)
    if (self->frames[i].state->node == node)
      return &self->frames[i];

  return NULL;
}

/* The stand-in: game-route.c */

G_GNUC_INTERNAL extern const GameVerb game_arrive_verb;
G_GNUC_INTERNAL extern const GameVerb game_leave_verb;
G_GNUC_INTERNAL extern const GameVerb game_make_way_verb; /* the exits of a go_to, and no more */
G_GNUC_INTERNAL extern const GameVerb game_linger_verb;
G_GNUC_INTERNAL extern const GameVerb game_end_tick_verb;    /* after which nothing lingers */
G_GNUC_INTERNAL extern const GameVerb game_toggle_mark_verb; /* of an arrow */

GameTree *game_stand_in_begin (GameCrowdNode *self);
GameConfiguration *game_stand_in_end (GameCrowdNode *self, GArray *marks, GameSharedState *goal);
GameRoute *game_route_plan (GameCrowdNode *self, GameConfiguration *from, GameFrame *frame,
                            const GameVerb *verb, gconstpointer object);
GameRoute *game_route_find_whole (GameCrowdNode *self, GameConfiguration *from,
                                  const GameVerb *verb);
void game_routes_free (GameRoute *first);

static inline GameRoute *
game_route_find (GameCrowdNode *self, GameFrame *frame, const GameVerb *verb, gconstpointer object)
{
  for (GameRoute *route = frame->routes; route; route = route->next)
    if (route->object == object && route->verb == verb)
      return route;

  return game_route_plan (self, frame->configuration, frame, verb, object);
}
