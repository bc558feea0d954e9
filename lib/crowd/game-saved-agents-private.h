/* A crowd's agents as one GVariant. Its type tells its form, and this is the present one:
 *
 *   d          the crowd's clock
 *   au         the numbers that are free
 *   as         the path of each state but the chart, parents first. States are known by their places
 *              here, counted from 1; the chart is 0
 *   a(uibd)    the timeouts and “when” transitions: source, target or -1, whether it is a “when”, and
 *              the length, which is 0 if it is read on entry. They are known by their places here
 *   a(…)       the cohorts, each of the agents that have one configuration:
 *     au         the agents
 *     i          the state toward which they have yet to enter, or -1
 *     a(ubb)     the active states in the order of frames, and whether each is suspended and complete
 *     au         the states that their machines remember
 *     au         the transitions that have fired
 *     a(yuad)    columns: a GameColumn, its state or transition, and a value for each agent
 *   a(uysmvau) what is kept, oldest first: state, GameKeptVerb, event, payload and agents
 *   as         the events of timers
 *   a(uiud)    the timers: agent, state or -1, event, and the time on that state's clock
 *   a(ud)      the delays whose duration has changed since the root first started: state and
 *              duration. If there are none, the value ends before this
 *
 * Every number from 0 up to the highest is free or in one cohort, and none is there twice. */

#pragma once

#include "game-crowd-private.h"

#define GAME_COHORT_FORMAT "(auia(ubb)auaua(yuad))"
#define GAME_AGENTS_FIELDS "dauasa(uibd)a" GAME_COHORT_FORMAT "a(uysmvau)asa(uiud)"

typedef enum
{
  GAME_COLUMN_ENTRY,   /* of a state: when it entered, on the crowd's clock */
  GAME_COLUMN_ELAPSED, /* of one whose clock stands still */
  GAME_COLUMN_WAIT,    /* of a delay: the duration that it entered with */
  GAME_COLUMN_LENGTH,  /* of a timeout that is read on entry */
  GAME_COLUMN_COUNT,   /* of one that repeats: how often it has come */
} GameColumn;

typedef enum
{
  GAME_KEPT_SEND,
  GAME_KEPT_PASS_UP,
  GAME_KEPT_COMPLETE,
  GAME_KEPT_MOVE_ON,
  GAME_N_KEPT_VERBS,
} GameKeptVerb;

/* These four lie in memory as GVariant has them. */

typedef struct
{
  guint32 source;
  gint32 target;
  guint8 is_when;
  _Alignas(8) double length;
} GameSavedArrow;

typedef struct
{
  guint32 state;
  guint8 is_suspended;
  guint8 is_complete;
} GameSavedFrame;

typedef struct
{
  guint32 agent;
  gint32 state;
  guint32 event;
  _Alignas(8) double seconds;
} GameSavedAgentTimer;

typedef struct
{
  guint32 state;
  _Alignas(8) double duration;
} GameSavedDelay;

typedef struct
{
  GameColumn kind;
  guint32 owner;
  const double *values;
  gsize n_values;
} GameSavedColumn;

typedef struct
{
  const guint *agents;
  gsize n_agents;
  gint32 goal;
  const GameSavedFrame *frames;
  gsize n_frames;
  const guint *remembered;
  gsize n_remembered;
  const guint *fired;
  gsize n_fired;
  GArray *columns;
} GameCohort;

/* A saved value, taken apart. The arrays lie in it. */
typedef struct _GameSavedAgents
{
  GVariant *value;
  double clock;
  const guint *free;
  gsize n_free;
  const char **paths;
  gsize n_states;
  const GameSavedArrow *arrows;
  gsize n_arrows;
  GArray *cohorts;
  GVariant *kept;
  const char **events;
  gsize n_events;
  const GameSavedAgentTimer *timers;
  gsize n_timers;
  const GameSavedDelay *delays;
  gsize n_delays;
  gsize n_numbers;

  /* What takes the place of each state and each transition, or NULL. The caller fills these. */
  GameNode **heirs;
  gboolean *is_merged; /* its heir enters afresh */
  GameTransition **transitions;
  double *durations; /* in a reload: those of the delays before it */
} GameSavedAgents;

/* game-crowd-save.c */

G_GNUC_INTERNAL extern const GameVerb *const game_kept_verbs[GAME_N_KEPT_VERBS];

gboolean game_arrow_is_saved (const GameArrow *self);
double game_arrow_get_saved_length (const GameArrow *self);

/* game-saved-agents-1.c */

GVariant *game_saved_agents_upgrade (GVariant *value);

/* game-saved-agents.c */

gconstpointer game_variant_peek_array (GVariant *tuple, gsize index, gsize item_size,
                                       gsize *n_items);
GameSavedAgents *game_saved_agents_new (GVariant *value, GError **error);
void game_saved_agents_free (GameSavedAgents *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameSavedAgents, game_saved_agents_free)

/* game-crowd-place.c */

void game_crowd_place (GameTree *tree, GameCrowdNode *self, const GameSavedAgents *saved,
                       gboolean is_restore);
