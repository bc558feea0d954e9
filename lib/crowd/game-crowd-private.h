/* The record behind a crowd.
 *
 * An agent is the number of a configuration, and a few clocks. What a transition or a request does
 * in a configuration is found out once, by doing it to a stand-in for the chart with the ordinary
 * step code, and is kept as a route. Agents each choose a route, and then all who chose the same one
 * take it together. */

#pragma once

#include <math.h>

#include "game-configuration-private.h"
#include "game-crowd.h"

#define GAME_UNCUT G_MAXUINT8
#define GAME_ALL_DEPTHS G_MAXUINT8
#define GAME_REMOVED G_MAXUINT16 /* in place of a configuration */
#define GAME_ALARM_BLOCK 32

typedef struct
{
  guint32 slot; /* in the list of its configuration */
  guint16 configuration;
  guint8 cut; /* the states from this depth on get no more of the present tick */
  guint8 has_chosen;
  double cells[];
} GameAgent;

/* An event or a completion that agents keep. It is reference-counted. */
typedef struct
{
  const GameVerb *verb;
  char *event;
  GVariant *data;
  guint64 serial; /* 0 in a timer */
} GameMessage;

/* A message whose turn has come for one agent. */
typedef struct
{
  GameMessage *message;
  guint agent;
} GameTurn;

typedef struct _GameAgentTimer GameAgentTimer;

struct _GameAgentTimer
{
  GameAgentTimer *next; /* which is younger */
  GameNode *node;       /* NULL until the agent has entered */
  GameMessage *message;
  double seconds; /* on that state's clock */
  guint64 firing; /* during or after which it was set */
};

/* What an agent keeps for a state until that resumes. */
typedef struct
{
  GameNode *node;
  guint agent;
  GQueue messages;
} GameKeptMessages;

typedef void (*GameHookFunc) (GameState *state);
typedef void (*GameCanvasHookFunc) (GameState *state, GObject *canvas);

/* The agents that the present callback is for. */
typedef struct
{
  GameNode *node;
  const guint *agents;
  guint n_agents;
} GameFocus;

/* On the crowd's clock. In a tick, the states that have not run yet are still at the earlier. */
typedef struct
{
  double now;
  double earlier;
} GameTimes;

struct _GameCrowdNode
{
  GameNode *node;
  GameNode *chart; /* NULL if it was refused, or has been destroyed */

  GameSharedState *states; /* level by level */
  guint n_states;
  GPtrArray *arrows;     /* by their marks, less n_states */
  GHashTable *by_node;   /* the states, by their nodes and by their stand-ins */
  GPtrArray *historians; /* the machines that have history */
  guint triggers;        /* of all the states */

  GameConfiguration **configurations;
  guint n_configurations;
  GHashTable *by_key;
  GPtrArray *unfinished; /* the configurations in which something has yet to enter or resume */
  gboolean has_arrivals; /* those may have agents */
  gboolean has_lingerers;
  gboolean is_overgrown;

  /* By an agent's number. Any callback may add an agent, or need a new route, and so move these. */
  guint8 *records;
  gsize record_size;
  float *alarms;           /* roughly when its next timer is due, or NaN; NULL if none ever is */
  GameAgentTimer **timers; /* NULL until one is set */
  guint n_numbers;         /* that have ever been given */
  guint capacity;
  GameAgents free_numbers; /* a heap, with the lowest first */
  GameAgents removed;      /* in the present call */

  GHashTable *kept; /* a set of GameKeptMessages */
  guint n_waiting;  /* messages in those, and timers */
  gboolean is_full;
  guint64 n_messages;

  GArray *requests;  /* that are in the tree's queue */
  GameAgents named;  /* their agents, end to end */
  guint64 n_retired; /* requests that have been cut from the front */
  guint64 n_begun;   /* requests whose turn has come */
  gboolean is_flooded;

  struct _GameSavedAgents *reloading;

  GameFocus focus;
  guint n_run;          /* in a tick: the depths at which the states have run */
  gboolean may_be_due;  /* in a tick: agents that are not listed as due */
  guint n_other_raises; /* which were there before the present choice */
  guint64 n_firings;
  guint64 n_deliveries;
  GPtrArray *chosen;    /* routes */
  GArray *route_lists;  /* of GameAgents, which those borrow in their order */
  GameAgents concerned; /* whose “when” transitions are to be asked */
  GArray *concerns;     /* by an agent's number: at how many depths, in a byte */
  GameAgents cut;

  /* Room to work in */
  GameAgents due;
  GameAgents addressed;
  GameAgents gathered;
  GPtrArray *occupied;
  GArray *turns;
};

G_GNUC_INTERNAL extern gssize game_crowd_offset;

static inline GameCrowdNode *
crowd_of (GameNode *node)
{
  return G_STRUCT_MEMBER_P (state_of (node), game_crowd_offset);
}

/* NULL unless @node is of the chart, or stands in for one that is. */
static inline GameSharedState *
game_shared_find (const GameCrowdNode *self, const GameNode *node)
{
  return g_hash_table_lookup (self->by_node, node);
}

/* Numbers, records and lists. None of this runs users' code: game-population.c */

void game_agents_grow (GameAgents *self, guint n_more);
void game_agents_append (GameAgents *self, gconstpointer agents, guint n_agents);
void game_agents_clear (GameAgents *self);

void game_population_widen (GameCrowdNode *self, guint n_cells);
void game_population_need_alarms (GameCrowdNode *self);
void game_population_reset (GameCrowdNode *self, guint n_numbers);
void game_population_trim (GameCrowdNode *self);
void game_population_clear (GameCrowdNode *self);
void game_population_put (GameCrowdNode *self, guint agent, GameConfiguration *configuration);
guint game_population_add (GameCrowdNode *self, GameConfiguration *outside);
void game_population_remove (GameTree *tree, GameCrowdNode *self, guint agent);
void game_population_free_number (GameCrowdNode *self, guint agent);
void game_population_forget_history (GameCrowdNode *self);
GPtrArray *game_population_list_occupied (GameCrowdNode *self, const GameSharedState *state);
guint game_node_count_agents (GameNode *node);

static inline void
game_agents_add (GameAgents *self, guint agent)
{
  if (GAME_UNLIKELY (self->len == self->capacity))
    game_agents_grow (self, 1);
  self->items[self->len++] = agent;
}

static inline GameAgent *
game_agent_get (const GameCrowdNode *self, guint agent)
{
  return G_STRUCT_MEMBER_P (self->records, agent * self->record_size);
}

/* Whether @agent is one that has been added and not removed. */
static inline gboolean
game_agent_exists (const GameCrowdNode *self, guint agent)
{
  return agent < self->n_numbers && game_agent_get (self, agent)->configuration != GAME_REMOVED;
}

static inline GameConfiguration *
game_agent_locate (const GameCrowdNode *self, guint agent)
{
  return self->configurations[game_agent_get (self, agent)->configuration];
}

static inline void
game_agent_list (GameAgent *record, guint agent, GameConfiguration *configuration)
{
  record->slot = configuration->agents.len;
  record->configuration = configuration->index;
  game_agents_add (&configuration->agents, agent);
}

/* The last agent fills the gap. */
static inline void
game_agent_unlist (const GameCrowdNode *self, const GameAgent *record, GameAgents *list)
{
  guint last = list->items[--list->len];

  list->items[record->slot] = last;
  game_agent_get (self, last)->slot = record->slot;
}

/* Clocks, timers, and what waits for a state to resume: game-agent-time.c and game-agent-kept.c */

GameTimes game_crowd_work_out_times (const GameCrowdNode *self);
double game_agent_get_elapsed (const GameCrowdNode *self, guint agent, const GameFrame *frame);
double game_agent_find_first_timer (GameCrowdNode *self, guint agent);
gboolean game_agent_add_timer (GameCrowdNode *self, guint agent, GameNode *node,
                               GameMessage *message, double seconds);
void game_agent_remove_timer (GameCrowdNode *self, GameAgentTimer **link);
void game_agent_end_timers (GameCrowdNode *self, guint agent, const GameNode *node);

GameMessage *game_message_new (const GameVerb *verb, const char *event, GVariant *data,
                               guint64 serial);
void game_message_unref (GameMessage *self);
GHashTable *game_kept_table_new (void);
gboolean game_crowd_has_room (GameCrowdNode *self, const char *verb);
GameKeptMessages *game_agent_find_kept (const GameCrowdNode *self, guint agent, GameNode *node);
void game_agent_keep (GameCrowdNode *self, guint agent, GameNode *node, GameMessage *message);
GameMessage *game_agent_take_kept (GameCrowdNode *self, guint agent, GameNode *node);
void game_agents_drop_waiting (GameTree *tree, GameCrowdNode *self, const guint *agents,
                               guint n_agents, GameNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameMessage, game_message_unref)

static inline GameTimes
game_crowd_read_times (const GameCrowdNode *self)
{
  double now = self->node->elapsed;

  if (GAME_UNLIKELY (game_node_is (self->node, GAME_NODE_WALKING | GAME_NODE_TICKLESS) ||
                     !(now < G_MAXDOUBLE)))
    return game_crowd_work_out_times (self);

  return (GameTimes){ now, now };
}

/* For the agent's state at @depth. */
static inline double
game_agent_get_time (const GameCrowdNode *self, const GameAgent *record, guint depth,
                     GameTimes times)
{
  return depth >= self->n_run && record->cut == GAME_UNCUT ? times.earlier : times.now;
}

/* On the clock of its state. */
static inline double
game_countdown_get_deadline (const GameCountdown *self, const GameAgent *record)
{
  const double *cells = record->cells + self->clock_cell;
  double length = self->length_cell == GAME_NO_CELL ? self->length : cells[self->length_cell];

  if (GAME_UNLIKELY (self->count_cell != GAME_NO_CELL))
    return MAX (length, GAME_MIN_PERIOD) * (cells[self->count_cell] + 1);

  return length;
}

/* The crowd must have alarms. */
static inline void
game_agent_set_alarm (GameCrowdNode *self, guint agent)
{
  const GameAgent *record = game_agent_get (self, agent);
  const GameConfiguration *configuration = self->configurations[record->configuration];
  double first =
      GAME_UNLIKELY (self->timers) ? game_agent_find_first_timer (self, agent) : INFINITY;

  for (guint i = 0; i < configuration->n_countdowns; i++)
    {
      const GameCountdown *countdown = &configuration->countdowns[i];
      double due =
          record->cells[countdown->clock_cell] + game_countdown_get_deadline (countdown, record);

      first = MIN (first, due);
    }

  self->alarms[agent] = first < INFINITY ? (float) first : NAN;
}

/* Hooks that get all the agents of their state: game-crowd-hooks.c */

GAME_COLD void game_crowd_tell_watchers (GameTree *tree, GameStepKind kind, const GameFocus *who,
                                         GameTransition *transition, const char *detail);
void game_crowd_trace_drop (GameTree *tree, GameFocus who, const char *verb, const char *event,
                            const char *reason);
void game_crowd_call (GameTree *tree, GameCrowdNode *self, GameStepKind kind, gsize hook,
                      GameFocus who);
void game_crowd_run (GameCrowdNode *self, GameSharedState *state, double delta);
void game_crowd_draw (GameNode *node, GObject *canvas);
void game_crowd_suspend (GameTree *tree, GameNode *node);
void game_crowd_resume (GameTree *tree, GameCrowdNode *self);
void game_crowd_announce_restore (GameTree *tree, GameCrowdNode *self);

static inline void
game_crowd_trace (GameTree *tree, GameStepKind kind, const GameFocus *who, const char *detail)
{
  if (GAME_UNLIKELY (tree->watchers.hooks))
    game_crowd_tell_watchers (tree, kind, who, NULL, detail);
}

/* game-crowd-focus.c */

GameNodeFlags game_crowd_read_flags (GameNode *crowd, GameNode *node);
double game_crowd_read_elapsed (GameNode *crowd, GameNode *node);

/* Taking routes: game-crowd-change.c */

void game_route_open (GameCrowdNode *self, GameRoute *route);
void game_route_take_one (GameTree *tree, GameCrowdNode *self, const GameRoute *route,
                          const guint *agent);
void game_crowd_take_routes (GameTree *tree, GameCrowdNode *self);
void game_crowd_change (GameTree *tree, GameNode *node, GameChangeStage stage);
void game_crowd_admit (GameTree *tree, GameCrowdNode *self, gboolean newcomers_too);
void game_crowd_end_lingering (GameTree *tree, GameCrowdNode *self);
void game_crowd_remove_chosen (GameTree *tree, GameCrowdNode *self);
void game_crowd_exit (GameTree *tree, GameNode *node);

static inline void
game_route_choose (GameCrowdNode *self, GameRoute *route, guint agent)
{
  if (GAME_UNLIKELY (route->agents.len == 0))
    game_route_open (self, route);
  game_agents_add (&route->agents, agent);
  game_agent_get (self, agent)->has_chosen = TRUE;
}

/* Choosing routes: game-crowd-choice.c */

G_GNUC_INTERNAL extern const GameVerb game_agents_send_verb;
G_GNUC_INTERNAL extern const GameVerb game_agents_pass_up_verb; /* from a child that has exited */

gboolean game_crowd_deliver_one (GameTree *tree, GameCrowdNode *self, guint agent,
                                 const char *event, GVariant *data);
gboolean game_crowd_offer (GameTree *tree, GameNode *node);
gboolean game_crowd_rehearse (GameTree *tree, GameNode *node);
void game_crowd_perform (GameTree *tree, GameCrowdNode *self, const GameRequest *request,
                         const guint *agents, guint n_agents);
void game_crowd_take_turns (GameTree *tree, GameCrowdNode *self, GameNode *node);

/* A raise ends the choice, for the agent that is being asked and for all after it. */
static inline gboolean
game_crowd_has_raised (const GameTree *tree, const GameCrowdNode *self)
{
  return GAME_UNLIKELY (tree->n_raises > self->n_other_raises);
}

static inline gboolean
game_agent_is_allowed (GameTree *tree, GameCrowdNode *self, const guint *agent,
                       const GameArrow *arrow)
{
  gboolean is_allowed;

  if (!arrow->transition->extras)
    return TRUE;

  self->focus = (GameFocus){ arrow->source->node, agent, 1 };
  is_allowed = game_plan_allows (tree, arrow->transition);
  self->focus.node = NULL;

  return is_allowed;
}

/* NULL unless the transition applies to the agent. */
G_ALWAYS_INLINE static inline GameRoute *
game_agent_try (GameTree *tree, GameCrowdNode *self, GameFrame *frame, const GameArrow *arrow,
                const guint *agent)
{
  GameRoute *route = game_route_find (self, frame, NULL, arrow);

  return route->to && !game_crowd_has_raised (tree, self) &&
                 game_agent_is_allowed (tree, self, agent, arrow)
             ? route
             : NULL;
}

/* game-crowd-when.c */

void game_crowd_mark_concerned (GameCrowdNode *self, const guint *agents, guint n_agents,
                                guint n_depths);
void game_crowd_ask_all_soon (GameCrowdNode *self, GameNode *source);
void game_crowd_ask_whens (GameTree *tree, GameCrowdNode *self);
void game_crowd_ask_all (GameTree *tree, GameCrowdNode *self, const GameSharedState *source);

/* Has the “when” transitions of these agents asked once the change is over: those of the outermost
 * @n_depths of their running states. */
static inline void
game_crowd_concern (GameCrowdNode *self, const guint *agents, guint n_agents, guint n_depths)
{
  if (GAME_UNLIKELY (game_triggers_have (self->triggers, GAME_TRIGGER_WHEN)))
    game_crowd_mark_concerned (self, agents, n_agents, n_depths);
}

/* game-crowd-requests.c */

G_GNUC_INTERNAL extern const GameVerb game_agents_remove_verb;
G_GNUC_INTERNAL extern const GameVerb game_agents_turns_verb;

GArray *game_crowd_requests_new (void);
gboolean game_crowd_check_agent (GameCrowdNode *self, const char *verb, guint agent);
void game_crowd_request (GameCrowdNode *self, GameRequest request, gconstpointer agents,
                         gsize n_agents);
void game_crowd_take_request (GameNode *node, const GameRequest *request);
void game_crowd_note_lapse (GameCrowdNode *self, GameSharedState *state, const guint *agents,
                            guint n_agents);
void game_crowd_request_turns (GameCrowdNode *self, GameSharedState *state);
void game_crowd_remove_now (GameTree *tree, GameCrowdNode *self, const guint *agents,
                            guint n_agents);
void game_crowd_remove_newcomers_early (GameTree *tree, GameCrowdNode *self);
void game_crowd_forget_requests (GameCrowdNode *self);

/* game-crowd-tick.c */

void game_crowd_tick (GameTree *tree, GameNode *node);

/* game-crowd-save.c and game-crowd-restore.c */

GVariant *game_crowd_save (GameNode *node);
gboolean game_crowd_check_save (GameNode *node, GVariant *value, GError **error);
void game_crowd_restore (GameNode *node, GVariant *value);
void game_crowd_begin_reload (GameTree *tree, GameNode *node, GPtrArray *gone);
void game_crowd_end_reload (GameTree *tree, GameNode *node);
