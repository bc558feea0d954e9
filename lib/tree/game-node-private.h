/* The private records behind states, machines and groups. Core works on nodes throughout, and
 * turns to the GObject only to call a hook or emit a signal. */

#pragma once

#include "chart/game-sort-private.h"
#include "states/game-machine.h"
#include "game-text-private.h"

/* GCC 12 loses the hint in G_LIKELY(), which wraps its argument in a branch of its own. */
#ifdef __GNUC__
#define GAME_LIKELY(condition) __builtin_expect (!!(condition), 1)
#define GAME_UNLIKELY(condition) __builtin_expect (!!(condition), 0)
#define GAME_PREFETCH(address) __builtin_prefetch (address)
#define GAME_COLD __attribute__ ((cold))
#else
#define GAME_LIKELY(condition) (condition)
#define GAME_UNLIKELY(condition) (condition)
#define GAME_PREFETCH(address) ((void) (address))
#define GAME_COLD
#endif

#define GAME_MAX_LEVELS 256

#define GAME_PARAM_READ (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)
#define GAME_PARAM_WRITE (G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS)

typedef struct _GameNode GameNode;
typedef struct _GameTree GameTree;
typedef struct _GameRequests GameRequests;

typedef enum
{
  /* What it has been set to be */
  GAME_NODE_NAMED = 1 << 0, /* by the user, not after its class */
  GAME_NODE_DISABLED = 1 << 1,
  GAME_NODE_TERMINAL = 1 << 2,

  /* Where it stands */
  GAME_NODE_ACTIVE = 1 << 3,
  GAME_NODE_SUSPENDED = 1 << 4,
  GAME_NODE_COMPLETE = 1 << 5,
  GAME_NODE_ENDED =
      1 << 6, /* a child of a group that a failure has left with nothing active inside */
  GAME_NODE_WARY = 1 << 7,       /* an error or a cancellation may bear on what enters in it */
  GAME_NODE_KEEPS_ROOT = 1 << 8, /* alive, while it is active */
  GAME_NODE_EXITING = 1 << 9,
  GAME_NODE_WAS_ACTIVE = 1 << 10,

  /* What a tick must look at, so that it need not touch the rest */
  GAME_NODE_HAS_TIMEOUTS = 1 << 11,
  GAME_NODE_HAS_CONDITIONS = 1 << 12,
  GAME_NODE_HAS_WHENS = 1 << 13,
  GAME_NODE_HAS_TIMERS = 1 << 14,

  /* Marks that last for one tick or one change */
  GAME_NODE_WALKING = 1 << 15, /* the tick is inside it, and it has not exited or been suspended */
  GAME_NODE_REMOVED = 1 << 16, /* after it ran in this tick, which may meet it a second time */
  GAME_NODE_CLAIMED = 1 << 17, /* the scope of a change */
  GAME_NODE_HOLDS_CLAIM = 1 << 18,

  GAME_NODE_HAS_BRANCHES = 1 << 19,    /* it has had a child with children or extras */
  GAME_NODE_TIMEOUTS_SORTED = 1 << 20, /* it has many, and its pending ones are among its timers */
  GAME_NODE_DESTROYED = 1 << 21,
  GAME_NODE_HAS_BUFFERED = 1 << 22,
  GAME_NODE_HAS_RATE = 1 << 23, /* other than 1 */
  GAME_NODE_TICKLESS = 1 << 24, /* active in a tickless tree, and so it has a GameClock */
  GAME_NODE_FAILED = 1 << 25,   /* or exited by a failure, and so holds its error until it enters */
  GAME_NODE_WORK_DONE = 1 << 26, /* in an async state: this activation starts no more work */
  GAME_NODE_HAS_ADDED_HOOKS = 1 << 28,
  GAME_NODE_IN_CHART = 1 << 29, /* of a crowd, or it is that chart */
  GAME_NODE_SPAWNED = 1 << 30,  /* it was added after its root first started, and so not built */
} GameNodeFlags;

/* A group waits for none of these. */
#define GAME_NODE_OVER (GAME_NODE_COMPLETE | GAME_NODE_ENDED)

/* Ticks pass these by. */
#define GAME_NODE_IDLE (GAME_NODE_DISABLED | GAME_NODE_OVER)

/* What errors and cancellations have made of an activation: see game-failure-private.h. */
typedef enum
{
  GAME_FATE_ENDING = 1 << 0,    /* all in it has exited but its clean-up */
  GAME_FATE_SPENT = 1 << 1,     /* an error has gone through it, so nothing waits for it */
  GAME_FATE_CANCELLED = 1 << 2, /* and has yet to end */
  GAME_FATE_STOPPED = 1 << 3,   /* that cancellation has stopped something, so it is to fail */
  GAME_FATE_PROTECTED = 1 << 4, /* a cancellation waits for it */
  GAME_FATE_USED = 1 << 5,      /* it has been protected in this cancellation; outlasts its exit */
} GameFate;

/* What a node's listeners are told, each after its hook. */
typedef enum
{
  GAME_NOTICE_ENTER,
  GAME_NOTICE_RESTORE, /* in place of ENTER */
  GAME_NOTICE_SUSPEND,
  GAME_NOTICE_RESUME,
  GAME_NOTICE_COMPLETE,
  GAME_NOTICE_FAIL,    /* before the error is offered */
  GAME_NOTICE_EXITING, /* before its hook */
  GAME_NOTICE_EXIT,
  GAME_NOTICE_STOP,    /* it is inactive, and its tree has stopped or it leaves one that has run */
  GAME_NOTICE_END,     /* it has become GAME_NODE_ENDED */
  GAME_NOTICE_WATCHED, /* a property that one of its transitions watches has notified */
} GameNotice;

/* Lets the library's other parts follow a state. The tree is busy meanwhile. */
typedef void (*GameListenFunc) (GameTree *tree, GameNode *node, GameNotice notice,
                                gpointer user_data);

/* What becomes of a change, in this order; or else it is dropped. */
typedef enum
{
  GAME_CHANGE_LEAVES,
  GAME_CHANGE_ACTS,
  GAME_CHANGE_ARRIVES,
  GAME_CHANGE_IS_DROPPED,
} GameChangeStage;

struct _GameRequest;

/* How a sort of state plugs in, leaving the public hooks to users. Any may be NULL. */
typedef struct
{
  void (*drop_funcs) (GameNode *self);               /* for destroy */
  gboolean (*has_func) (GameNode *self, gsize hook); /* see game_node_has_hook() */
  void (*wake) (GameTree *tree, GameNode *self);     /* the state's own wait is over */

  /* A retry's. The first is asked about the error that is being handled. If it agrees, the second is
   * called once the child has cleaned up. */
  gboolean (*takes_error) (GameTree *tree, GameNode *self);
  void (*retry) (GameTree *tree, GameNode *self);

  /* An engine's */
  gboolean (*check_start) (GameNode *self, const char *verb);
  void (*starting) (GameNode *self);
  void (*stopped) (GameNode *self);
  void (*before_tick) (GameNode *self);

  /* A crowd's. Each of these comes where a group would turn to its children. */
  void (*tick_agents) (GameTree *tree, GameNode *self);
  gboolean (*offer_to_agents) (GameTree *tree, GameNode *self);
  gboolean (*rehearse_agents) (GameTree *tree, GameNode *self);
  void (*draw_agents) (GameNode *self, GObject *canvas);
  void (*suspend_agents) (GameTree *tree, GameNode *self);
  void (*exit_agents) (GameTree *tree, GameNode *self);

  /* For the GAME_CHANGE_AGENTS that offer_to_agents has selected */
  void (*change_agents) (GameTree *tree, GameNode *self, GameChangeStage stage);

  /* In place of what a state of its chart would do itself */
  void (*take_request) (GameNode *self, const struct _GameRequest *request);
  GameNodeFlags (*read_flags) (GameNode *self, GameNode *in_chart);

  /* A reload asks the first, of a tree from the new text, and edits the chart between the others. */
  gboolean (*check_chart) (GameNode *self, GameNode *trial, GError **error);
  void (*begin_reload) (GameTree *tree, GameNode *self, GPtrArray *gone);
  void (*end_reload) (GameTree *tree, GameNode *self);

  GameNode *(*get_chart) (GameNode *self);
  double (*read_elapsed) (GameNode *self, GameNode *in_chart);

  /* The first gives a floating value. The second changes nothing, and is given any value at all.
   * The third comes in place of entering, if the crowd is active by then. */
  GVariant *(*save_agents) (GameNode *self);
  gboolean (*check_agents) (GameNode *self, GVariant *agents, GError **error);
  void (*restore_agents) (GameNode *self, GVariant *agents);
} GameSortOps;

/* In a tickless tree a node's `elapsed` is that of the moment `since`. */
typedef struct
{
  gint64 since;      /* on the schedule's time */
  double pace;       /* the product of the rates from the root down, or 0 while it stands still */
  double ticked;     /* the reading at its last tick, or as it entered */
  guint place;       /* in the schedule, counted from 1; 0 without a timer */
  guint8 is_reached; /* by ticks */
  guint8 needs_ticks;
  guint8 has_run; /* the hook */
} GameClock;

/* What few states need. */
typedef struct
{
  GObject *context;
  GameTree *tree; /* on a root */
  struct _GameTimers *timers;
  struct _GameEventIndex *event_index;
  double clock_rate;
  GameClock clock;
  GQueue waiting; /* requests, for the state to resume */
  GCancellable *cancellable;
  GHookList *listeners;
  GHashTable *signal_links;         /* by id */
  struct _GameChildModel *observer; /* weak */
  GError *error;                    /* that it holds */
  GVariant *payload;                /* of the event that it entered on */
  GQueue postponed;                 /* events, as requests */
  GQueue abandoned;                 /* work: its own, and that of those inside it, oldest first */
  struct _GameWaitingError *waiting_error;
  guint8 fate;             /* GameFate */
  gint is_asked_to_cancel; /* and has yet to begin to; atomic, since any thread may ask */
  guint rank;    /* of a state that has ended: how many of its siblings were over before */
  guint attempt; /* of a retry */
  guint n_root_holds;
  guint n_removals; /* that wait in the queue */
  guint n_supervisors;
  GTree *removed;          /* the names of the children that it was built with, and has lost */
  guint last_timer_id;     /* so that the same play gives the same ids */
  guint8 skips_exit : 1;   /* once, in a restore: nothing has taken what the hook would release */
  guint8 skips_exited : 1; /* likewise for the signal, and for the notice that it is inactive */
  GArray *added_hooks;
  struct _GameInstance *instance; /* of a chart, if it is the root of one */
  GameNode *crowd;                /* while it has GAME_NODE_IN_CHART */
} GameExtras;

struct _GameChildModel
{
  GObject parent_instance;

  GameNode *node;           /* weak */
  GPtrArray *last_contents; /* once the node has gone */
};

/* The fields that every tick touches come last, next to the instance's class pointer. */
struct _GameNode
{
  GameText name;
  GameExtras *extras;
  GameTransition *incoming; /* the first of a list */
  GameTransition *outgoing; /* the last of a ring */
  GameNode *parent;
  guint32 slot;       /* among its parent's children */
  guint32 activation; /* counts entries */
  GameNode *current;  /* in a machine: the top of its stack */
  guint64 ticks;
  double elapsed;
  double elapsed_error;      /* what rounding has added to elapsed */
  guint16 last_tick;         /* 0 if it has not run since its tree last counted from 1 */
  guint8 sort;               /* GameSort */
  guint8 clean_up : 2;       /* GameCleanUp */
  guint8 is_moving_on : 1;   /* it has completed, and the request that follows is waiting */
  guint8 is_to_be_asked : 1; /* its “when” transitions are */
  guint32 flags;
};

/* Children in order. A removal leaves a NULL slot, and the last slot is never NULL. */
typedef struct
{
  GameNode **slots;
  guint *gaps;                  /* in the first and the last of a run of NULL slots: its length */
  struct _GameNameIndex *index; /* once there are many */
  guint n_slots;
  guint n_children;
  guint capacity;
  guint n_over;   /* of those that are active */
  guint n_active; /* in a group */
} GameChildren;

/* Every enemy has one, so it is packed. */
typedef struct
{
  GameChildren children;
  char *initial;
  GPtrArray *covered; /* the stack under current, from the bottom */
  GameNode *remembered;
  GameNode *previous;
  GameNode *notified_current;
  guint depth;
  guint notified_depth : 29;
  guint loop : 1;    /* in a sequence */
  guint history : 2; /* GameHistory */
} GameMachineNode;

typedef enum
{
  GAME_STATE_PROP_NAME = 1,
  GAME_STATE_PROP_CONTEXT,
  GAME_STATE_PROP_ENABLED,
  GAME_STATE_PROP_TERMINAL,
  GAME_STATE_PROP_PARENT,
  GAME_STATE_PROP_ACTIVE,
  GAME_STATE_PROP_SUSPENDED,
  GAME_STATE_PROP_IS_COMPLETE,
  GAME_STATE_PROP_TICKS,
  GAME_STATE_PROP_ELAPSED,
  GAME_STATE_PROP_CLOCK_RATE,
  GAME_STATE_PROP_CLEAN_UP,
  GAME_STATE_PROP_ERROR_MESSAGE,
  GAME_STATE_N_PROPS,
} GameStateProp;

typedef enum
{
  GAME_MACHINE_PROP_INITIAL = 1,
  GAME_MACHINE_PROP_HISTORY,
  GAME_MACHINE_PROP_CURRENT,
  GAME_MACHINE_PROP_PREVIOUS,
  GAME_MACHINE_PROP_DEPTH,
  GAME_MACHINE_N_PROPS,
} GameMachineProp;

/* What the type system assigns; each class fills in its part. */
typedef struct
{
  gssize node_offset; /* from the instance */
  gssize machine_offset;
  gssize group_offset;
  guint entered_signal;
  guint exited_signal;
  guint completed_signal;
  guint settled_signal;
  guint uncaught_signal;
  GameStateClass *state_class;
  void (*state_dispose) (GObject *object);
  void (*end_instance) (struct _GameInstance *instance);
  GameSortOps ops[GAME_N_SORTS];
  void (*move_work) (GameNode *node,
                     gboolean arrives); /* a child with abandoned work comes or goes */
  void (*deliver_call) (GameTree *tree, const struct _GameRequest *request);
  GParamSpec *state_props[GAME_STATE_N_PROPS];
  GParamSpec *machine_props[GAME_MACHINE_N_PROPS];
  GParamSpec *transition_place_props[3]; /* those that its removal changes */
} GameTypeData;

G_GNUC_INTERNAL extern GameTypeData game_types;
G_GNUC_INTERNAL extern const GameStateClass game_hooks_with_added;

/* GAME_IS_STATE() for send and tick alone, where it would take a sixth of a tick. Most subclasses
 * inherit dispose, and nothing else has it. */
#define GAME_IS_SURELY_STATE(object)                                                               \
  (GAME_LIKELY ((object) && G_OBJECT_GET_CLASS (object)->dispose == game_types.state_dispose) ||   \
   GAME_IS_STATE (object))

static inline GameNode *
node_of (gpointer state)
{
  return G_STRUCT_MEMBER_P (state, game_types.node_offset);
}

static inline gpointer
state_of (GameNode *node)
{
  return G_STRUCT_MEMBER_P (node, -game_types.node_offset);
}

static inline gpointer
state_or_null (GameNode *node)
{
  return node ? state_of (node) : NULL;
}

static inline GameNode *
game_node_ref (GameNode *self)
{
  g_object_ref (state_of (self));
  return self;
}

static inline const GameStateClass *
class_of (GameNode *node)
{
  return (GameStateClass *) ((GTypeInstance *) state_of (node))->g_class;
}

/* What to call for a hook of GameStateClass. */
static inline const GameStateClass *
hooks_of (GameNode *node)
{
  return GAME_UNLIKELY (node->flags & GAME_NODE_HAS_ADDED_HOOKS) ? &game_hooks_with_added
                                                                 : class_of (node);
}

static inline const GameSortOps *
ops_of (const GameNode *node)
{
  return &game_types.ops[node->sort];
}

static inline GameMachineNode *
machine_of (GameNode *node)
{
  return G_STRUCT_MEMBER_P (state_of (node), game_types.machine_offset);
}

/* TRUE if it has any of @flags. */
static inline gboolean
game_node_is (const GameNode *self, GameNodeFlags flags)
{
  return (self->flags & flags) != 0;
}

static inline gboolean
game_node_is_running (const GameNode *self)
{
  return (self->flags & (GAME_NODE_ACTIVE | GAME_NODE_SUSPENDED)) == GAME_NODE_ACTIVE;
}

static inline gboolean
game_node_is_machine (const GameNode *self)
{
  return game_sort_is_machine (self->sort);
}

static inline gboolean
game_node_is_sequence (const GameNode *self)
{
  return game_sort_is_sequence (self->sort);
}

static inline gboolean
game_node_is_engine (const GameNode *self)
{
  return self->sort == GAME_SORT_ENGINE;
}

static inline gboolean
game_node_is_group (const GameNode *self)
{
  return self->sort == GAME_SORT_GROUP;
}

static inline gboolean
game_node_is_crowd (const GameNode *self)
{
  return self->sort == GAME_SORT_CROWD;
}

static inline gboolean
game_node_is_in_machine (const GameNode *self)
{
  return self->parent && game_node_is_machine (self->parent);
}

static inline gboolean
game_node_has_fate (const GameNode *self, GameFate fate)
{
  return self->extras && (self->extras->fate & fate) != 0;
}

static inline gboolean
game_node_is_clean_up_step (const GameNode *self)
{
  return self->clean_up != GAME_CLEAN_UP_NONE && self->parent &&
         game_node_is_sequence (self->parent);
}

/* Whether the tick that is inside it has more to do there. */
static inline gboolean
game_node_goes_on (const GameNode *self)
{
  return (self->flags & (GAME_NODE_WALKING | GAME_NODE_IDLE)) == GAME_NODE_WALKING;
}

/* NULL unless it is a crowd. */
static inline GameNode *
game_node_get_chart (GameNode *self)
{
  return game_node_is_crowd (self) ? ops_of (self)->get_chart (self) : NULL;
}

static inline gboolean
game_node_is_in_chart (const GameNode *self)
{
  return game_node_is (self, GAME_NODE_IN_CHART);
}

/* The crowd whose chart it is, or is a state of. */
static inline GameNode *
game_node_get_crowd (const GameNode *self)
{
  return game_node_is_in_chart (self) ? self->extras->crowd : NULL;
}

/* As users see it: a state of a crowd's chart stands as it does for the callback's agents. */
static inline gboolean
game_node_reads_as (GameNode *self, GameNodeFlags flag)
{
  GameNode *crowd = game_node_get_crowd (self);

  return ((crowd ? ops_of (crowd)->read_flags (crowd, self) : self->flags) & flag) != 0;
}

/* NULL for a state that can have none. */
static inline GameChildren *
children_of (GameNode *node)
{
  if (game_node_is_machine (node))
    return &machine_of (node)->children;
  if (game_node_is_group (node))
    return G_STRUCT_MEMBER_P (state_of (node), game_types.group_offset);
  return NULL;
}

static inline GameNode *
game_node_get_root (GameNode *self)
{
  while (self->parent)
    self = self->parent;
  return self;
}

/* TRUE if @other is @self or inside it. */
static inline gboolean
game_node_holds (const GameNode *self, const GameNode *other)
{
  while (other && other != self)
    other = other->parent;
  return other != NULL;
}

/* The child of @self that holds @other, if there is one. */
static inline GameNode *
game_node_get_child_toward (const GameNode *self, GameNode *other)
{
  while (other && other->parent != self)
    other = other->parent;
  return other;
}

/* Whether a machine returns to the child that it remembers: by its own history, or a deep one above. */
static inline gboolean
game_node_has_history (GameNode *self)
{
  if (machine_of (self)->history != GAME_HISTORY_NONE)
    return TRUE;

  for (GameNode *above = self->parent; above; above = above->parent)
    if (game_node_is_machine (above) && machine_of (above)->history == GAME_HISTORY_DEEP)
      return TRUE;

  return FALSE;
}

/* NULL above the top of a machine's stack. */
static inline GameNode *
game_node_get_stacked (GameNode *self, guint level)
{
  GameMachineNode *machine = machine_of (self);

  if (level >= machine->depth)
    return NULL;

  return level == machine->depth - 1 ? self->current : machine->covered->pdata[level];
}

static inline void
game_node_notify (GameNode *self, GameStateProp prop)
{
  g_object_notify_by_pspec (state_of (self), game_types.state_props[prop]);
}

static inline void
game_node_notify_machine (GameNode *self, GameMachineProp prop)
{
  g_object_notify_by_pspec (state_of (self), game_types.machine_props[prop]);
}

static inline GObject *
game_node_get_own_context (const GameNode *self)
{
  return self->extras ? self->extras->context : NULL;
}

#define GAME_HOOK(name) G_STRUCT_OFFSET (GameStateClass, name)

static inline const GError *
game_node_get_own_error (const GameNode *self)
{
  /* One that has merely exited keeps it out of sight, for the action of its transition. */
  return self->extras && game_node_is (self, GAME_NODE_ACTIVE | GAME_NODE_FAILED)
             ? self->extras->error
             : NULL;
}

const char *game_node_get_name (GameNode *self);
gboolean game_node_has_hook (GameNode *self, gsize hook);
int game_node_compare_places (const GameNode *a, const GameNode *b);
guint game_node_get_level (const GameNode *self);
gboolean game_node_ends_by_itself (GameNode *self);
GameExtras *game_node_ensure_extras (GameNode *self);
GListModel *game_node_ref_observer (GameNode *self);
GHook *game_node_add_listener (GameNode *self, GameListenFunc func, gpointer user_data,
                               GDestroyNotify destroy);
void game_node_remove_listener (GameNode *self, GHook *listener);
void game_node_tell_listeners (GameNode *self, GameTree *tree, GameNotice notice);
void game_node_drop_listeners (GameNode *self);
void game_node_set_error (GameNode *self, const GError *error);
void game_node_unref (GameNode *self);
void game_node_note_removal (GameNode *self, const char *name);
void game_node_note_duration (GameNode *self, gpointer object, double duration);
double game_get_built_duration (gpointer object, double duration);
void game_forget_built_duration (gpointer object);
gboolean game_node_set_flag (GameNode *self, GameNodeFlags flag, gboolean value);
