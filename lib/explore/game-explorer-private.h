/* The explorer. A trial is one run of the program, on which moves are made. A search reaches each
 * configuration by a new trial, and knows it by its fingerprint. */

#pragma once

#include "game-explorer.h"

#include "tree/game-children-private.h"
#include "tree/game-sandbox-private.h"
#include "tree/game-transition-private.h"

/* An invariant, a goal or one of the program's moves. */
typedef struct
{
  char *name;
  GameClosure closure; /* a GameExploreFunc */
} GameNamedFunc;

typedef enum
{
  GAME_MOVE_SEND,
  GAME_MOVE_WAIT,
  GAME_MOVE_TICK,
  GAME_MOVE_REPLY,
  GAME_MOVE_LATE_REPLY, /* of abandoned work */
  GAME_MOVE_CANCEL,
  GAME_MOVE_OWN,
} GameMoveKind;

/* Its name says all of it. The explorer has one for each name that has come up. */
typedef struct
{
  guint number;
  char *name;
  GameMoveKind kind;
  char *subject; /* the event, or the path of the state whose work it is */
  GVariant *data;
  GError *error; /* that work fails with */
  double amount; /* seconds, or ticks */
  const GameNamedFunc *func;
} GameMove;

/* A transition that has been in some trial's tree. */
typedef struct
{
  char *path; /* of its source */
  char *summary;
  gboolean is_taken;
} GameSeenTransition;

struct _GameExplorer
{
  GObject parent_instance;

  GameClosure build;
  GPtrArray *events;   /* GameMove: those that have been added */
  GHashTable *ignored; /* a set of events */
  GPtrArray *errors;
  GPtrArray *own_moves; /* GameNamedFunc, as are the next two */
  GPtrArray *invariants;
  GPtrArray *goals;
  guint max_configurations;
  gboolean run_work;

  /* For a chart with stand-ins */
  gboolean has_no_code;
  void (*fingerprint_more) (GObject *object, GString *out);

  gboolean is_busy;
  GMainContext *context;
  GPtrArray *moves;          /* by number */
  GHashTable *moves_by_name; /* which owns none of them */
  GHashTable *properties;    /* by class: those that are part of a configuration */
  GString *scratch;
  GChecksum *checksum;

  /* What the last call found */
  GStrv path;
  guint n_configurations;
  guint64 n_tried;
  GPtrArray *seen;
  GHashTable *seen_by_key;
};

/* game-explorer.c */

/* Around each search, wander or replay. */
void game_explorer_begin (GameExplorer *self);
void game_explorer_end (GameExplorer *self);
void game_explorer_emit_started (GameExplorer *self, GObject *object, GameNode *node);
void game_explorer_emit_returned (GameExplorer *self, GObject *object, GameNode *node,
                                  const GError *error);

static inline gboolean
game_named_func_call (const GameNamedFunc *self, GObject *object)
{
  return ((GameExploreFunc) self->closure.func) (object, self->closure.data);
}

/* game-trial.c */

/* Pretended work, from its start until the tree has taken its reply. */
typedef struct
{
  GTask *task;
  GameNode *node;
  char *path;
  const GameMove *reply; /* once it has had one */
} GamePretence;

typedef struct
{
  GameSandbox sandbox;
  GameSandbox *outer;
  GameExplorer *explorer;
  GObject *object;
  GameNode *root;    /* with a reference. It is NULL only if there is a fault */
  GPtrArray *built;  /* roots of charts, and their owners, while the object is being built */
  GPtrArray *works;  /* GamePretence, oldest first */
  GPtrArray *moves;  /* that have been made */
  GError *fault;     /* the first. Its message lacks the moves */
  GPtrArray *meant;  /* the messages of errors that may end a flow */
  GameNode *failing; /* the source of a transition of the kind fail, until it has failed */
  gulong watcher;
  gboolean notes_transitions;
  gboolean is_edited; /* it may have transitions that have not been seen */
} GameTrial;

typedef enum
{
  GAME_TRIAL_PLAIN = 0,
  GAME_TRIAL_NOTES = 1 << 0,   /* which transitions are taken, from the start on */
  GAME_TRIAL_WATCHED = 1 << 1, /* by GAMEFLOW_DEBUG and GAMEFLOW_RECORD */
} GameTrialFlags;

/* Builds the program and starts it. Trials must be freed in the reverse order. */
GameTrial *game_trial_new (GameExplorer *explorer, GameTrialFlags flags);
void game_trial_free (GameTrial *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameTrial, game_trial_free)

/* FALSE if it cannot be made now. */
gboolean game_trial_make (GameTrial *self, const GameMove *move);
/* Asks the invariants, and returns whether there is still no fault. */
gboolean game_trial_check (GameTrial *self);
void game_trial_fail (GameTrial *self, GameExplorerError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

static inline gboolean
game_trial_is_running (const GameTrial *self)
{
  return game_node_is (self->root, GAME_NODE_ACTIVE);
}

static inline gboolean
game_pretence_is_abandoned (const GamePretence *self)
{
  return g_cancellable_is_cancelled (g_task_get_cancellable (self->task));
}

/* game-moves.c */

/* NULL if @name is no move. */
const GameMove *game_explorer_find_move (GameExplorer *self, const char *name);
GameMove *game_explorer_add_event_move (GameExplorer *self, const char *event, GVariant *data);
void game_explorer_add_own_move (GameExplorer *self, const GameNamedFunc *func);
void game_move_free (gpointer data);

typedef enum
{
  GAME_TIME_BY_TIMERS,
  GAME_TIME_ALSO_JUST_BEFORE,
  GAME_TIME_BY_TICKS, /* where a running state would notice */
} GameTimeMoves;

/* Those that can be made now, but all of the program's own. @just_before, which may be NULL, is set
 * to the wait that ends just before a timer. */
GPtrArray *game_trial_list_moves (GameTrial *self, GameTimeMoves time,
                                  const GameMove **just_before);
gboolean game_node_can_complete (GameNode *root);
/* Whether a running state has a condition or a buffered event. */
gboolean game_node_awaits_tick (GameNode *root);
/* On the clock of @self's parent; or -1 if no timer will come. */
double game_node_get_time_to_timer (GameNode *self);

/* game-fingerprint.c */

typedef struct
{
  guint64 words[2];
} GameFingerprint;

/* FALSE, with a fault, if the tree cannot be saved. */
gboolean game_trial_take_fingerprint (GameTrial *self, GameFingerprint *fingerprint);

static inline gboolean
game_fingerprints_are_equal (const GameFingerprint *a, const GameFingerprint *b)
{
  return a->words[0] == b->words[0] && a->words[1] == b->words[1];
}

/* game-findings.c */

/* Sets @error from the trial's fault, and keeps its moves as the path. Returns FALSE. */
gboolean game_trial_report (GameTrial *self, GError **error);
void game_append_moves (GString *out, const GPtrArray *moves);
/* The paths of the innermost active states. */
char *game_trial_dup_active (const GameTrial *self);
GameSeenTransition *game_explorer_see_transition (GameExplorer *self, GameTransition *transition);
GameSeenTransition *game_explorer_find_seen (GameExplorer *self, const char *path, guint index);
void game_explorer_see_transitions (GameExplorer *self, GameNode *top);
void game_seen_transition_free (gpointer data);

/* game-search.c and game-reach.c */

typedef enum
{
  GAME_SPOT_RUNNING = 1 << 0,
  GAME_SPOT_TERMINAL = 1 << 1,   /* a terminal state is active */
  GAME_SPOT_LATE = 1 << 2,       /* its moves have had their one wait until just before a timer */
  GAME_SPOT_HAS_CHOICE = 1 << 3, /* an active machine has several children */
} GameSpotFlags;

/* A configuration, as a search has reached it. */
typedef struct
{
  GameFingerprint fingerprint;
  guint32 parent;
  guint32 move;       /* that leads here from there */
  guint32 first_edge; /* its edges end where those of the next begin */
  guint32 shape;      /* a hash of the active states */
  guint32 flags;      /* GameSpotFlags */
} GameSpot;

typedef struct
{
  guint32 move;
  guint32 to;
} GameEdge;

typedef struct
{
  GameExplorer *explorer;
  const GPtrArray *prefix; /* the moves that lead to the first spot */
  GArray *spots;           /* breadth first */
  GArray *edges;
  GByteArray *holds; /* for each spot, for each goal */
  guint32 *table;    /* of spots, counted from 1 */
  guint table_size;
  gint64 show_at; /* when its progress is next shown, or 0 for never */
  gboolean has_shown;
} GameSearch;

static inline GameSpot *
game_search_get_spot (const GameSearch *self, guint index)
{
  return &g_array_index (self->spots, GameSpot, index);
}

/* Only once every spot has its edges. */
static inline guint
game_search_get_edges_end (const GameSearch *self, guint index)
{
  return index + 1 < self->spots->len ? game_search_get_spot (self, index + 1)->first_edge
                                      : self->edges->len;
}

/* Searches on from @moves until each goal has held somewhere. */
gboolean game_explorer_reach_goals (GameExplorer *self, const GPtrArray *moves, GError **error);

/* The first running spot from which the goal with that index never holds again, or -1. */
int game_search_find_hopeless (const GameSearch *self, guint goal);
/* The first running spot in which no state is terminal, and from which only a cancellation leads to
 * other states; or -1. */
int game_search_find_stuck (const GameSearch *self);
