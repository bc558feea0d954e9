/* What the states of one tree share. It hangs from the root, and is made when first needed. */

#pragma once

#include "game-node-private.h"

/* What is seen to, in this order, each time that a tree settles. */
typedef enum
{
  GAME_STAGE_SETTERS,
  GAME_STAGE_ACTIONS, /* the deferred functions follow, and any of these may cause another round */
  GAME_STAGE_LAST,    /* once, after the last round. These must make no call into the tree */
  GAME_N_STAGES,
} GameStage;

/* A function that a user gave. */
typedef struct
{
  GCallback func;
  gpointer data;
  GDestroyNotify destroy;
} GameClosure;

/* While it is set, what users' functions request of a state and those inside it is dropped. What a
 * main loop that they run brings is not theirs, and waits its turn. */
typedef struct
{
  GameNode *node;
  int depth;         /* of the main loop, at which those functions run */
  gboolean is_total; /* they are only asked: their timers and children go too, and none is traced */
} GameMute;

struct _GameTree
{
  GameNode *root;
  gboolean busy;        /* a call into the tree has not returned yet */
  gboolean must_settle; /* something may wait for that call to end */
  gboolean is_dirty;    /* a gate has been marked, or a function deferred */
  gboolean has_changed; /* since GameState::settled was last emitted */
  gboolean ticking;
  guint16 tick; /* counts ticks from 1, across starts */
  double
      delta; /* of the present one, times the rates on the way to the state that it has reached */
  struct _GameSchedule *schedule; /* while it is started and tickless */
  struct _GameSchedule *trial;    /* in place of that, while it may yet be ticked */
  guint n_timers;                 /* that have an id */
  gboolean has_refused_timer;
  gboolean expects_replies; /* it has given out a cancellable since its start */
  guint n_added;            /* children, in this outermost call */

  /* Without an engine, from a start to a first tick: see game-real-time.c */
  GMainContext *context;
  GThread *thread;
  void (*on_first_timer) (GameTree *self);
  struct _GameRealTime *real_time;

  const char *event; /* the one being handled */
  GVariant *data;
  const GError *error; /* the one being handled */
  GPtrArray *call;     /* holds the call whose event that is, if it is a call's */
  guint32 age;         /* of that event, once it has been postponed; otherwise 0 */
  guint32 last_age;
  GameNode *error_target; /* holds it once it enters */

  GameNode *caller;        /* the state whose callback runs, or ran last in this step */
  GameNode *acting;        /* the source of the transition whose action runs */
  GError **caught;         /* if set, it gets the first raise, and no raise has any other effect */
  gboolean reports_raises; /* in exits and actions that nothing can stop */
  gboolean is_returning;   /* states enter again as they were, after a raise */

  /* What goes ahead of the queue, in this order */
  gboolean is_urgent; /* there may be some */
  GArray *raises;
  guint n_raises;
  guint next_raise;
  GPtrArray *to_ask; /* states with “when” transitions; the last is next */
  guint n_sorted;    /* of those */
  GQueue unblocked;  /* postponed events */

  gboolean has_whens; /* or has had: in a state that was active */
  guint n_keepers;    /* active states with GAME_NODE_KEEPS_ROOT */
  gboolean is_held;   /* the root has a reference to itself */
  gboolean is_held_to_the_end;

  gboolean in_guard;     /* or in a condition */
  gboolean skips_guards; /* in this rehearsal */
  GameMute mute;

  guint n_queued;
  GameRequests *queued;   /* made by the requests in draining */
  GameRequests *draining; /* being carried out */

  struct _GameChange *changes; /* selected by the event being handled */
  guint n_changes;
  guint changes_capacity;

  GPtrArray *to_visit; /* a stack of what the tick has yet to visit */

  /* NULL until this tick removes a state. It holds those that had run by then, each with whether
   * it was this tree that marked it GAME_NODE_REMOVED. */
  GHashTable *removed;

  GArray *released; /* to be let go when the outermost call ends */
  GHookList stages[GAME_N_STAGES];
  GQueue deferred;
  int settling; /* 0, or one more than the depth of the main loop at which it does */
  gboolean needs_round;

  GHookList watchers;
  const char *agents; /* for the step that they are being told of */
};

typedef struct
{
  GameStepKind kind;
  GameNode *node;
  GameTransition *transition; /* for TRANSITION and REFUSED */
  const char *detail;         /* the event for EVENT and UNHANDLED; what and why for DROPPED */
  GVariant *data;             /* the payload of the event that is readable, if there is one */
  const GError *error;        /* likewise; FAIL always has one */
  const char *agents;         /* in a crowd: "agent 7" or "312 agents" */
} GameStep;

typedef enum
{
  GAME_EDIT_ADD_STATE,    /* it has been added, with all its children and their transitions */
  GAME_EDIT_REMOVE_STATE, /* it is about to go; transitions declared outside it have gone */
  GAME_EDIT_CHANGE_STATE, /* a hook, terminal, initial, history, loop or duration has been set */
  GAME_EDIT_ADD_TRANSITION,
  GAME_EDIT_REMOVE_TRANSITION, /* it is about to go */
  GAME_EDIT_CHANGE_TRANSITION, /* its kind, label or guard has been set */
  GAME_EDIT_LOSE_TRACK, /* the root is given a parent or is freed, so later edits go unheard */
} GameEditKind;

/* Either may be NULL. */
typedef struct
{
  /* Runs as a callback of the tree. */
  void (*step) (const GameStep *step, gpointer user_data);
  /* Must run none of the user's code. For a transition, @node is its source. */
  void (*edit) (GameEditKind kind, GameNode *node, GameTransition *transition, gpointer user_data);
} GameWatcher;

/* game-root-hold.c */
void game_tree_update_hold (GameTree *self);
void game_node_update_keeps_root (GameNode *self);
void game_node_hold_root (GameNode *self);
void game_node_let_go_of_root (GameNode *self);
gboolean game_node_has_hidden_hold (GameNode *self);

/* game-added-hooks.c */
void game_node_call_added_hooks (GameNode *self, gsize hook);
void game_node_add_hook (GameNode *self, gsize hook, gconstpointer giver, GameClosure closure);
gboolean game_node_has_added_hook (GameNode *self, gsize hook);
void game_node_remove_hooks (GameNode *self, gconstpointer giver);

GameTree *game_tree_new (GameNode *root);

static inline GameTree *
game_node_peek_tree (GameNode *self)
{
  GameNode *root = game_node_get_root (self);

  return root->extras ? root->extras->tree : NULL;
}

static inline GameTree *
game_node_get_tree (GameNode *self)
{
  GameTree *tree = game_node_peek_tree (self);

  return GAME_LIKELY (tree) ? tree : game_tree_new (game_node_get_root (self));
}

static inline gboolean
game_node_is_busy (GameNode *self)
{
  GameTree *tree = game_node_peek_tree (self);

  return tree && tree->busy;
}

static inline gboolean
game_tree_mutes (const GameTree *self, const GameNode *node)
{
  return GAME_UNLIKELY (self->mute.node) && self->mute.depth == g_main_depth () &&
         game_node_holds (self->mute.node, node);
}

/* Whether the caller is a function that is only being asked. @self may be NULL. */
static inline gboolean
game_tree_is_asking (const GameTree *self)
{
  return self && self->mute.is_total && game_tree_mutes (self, self->root);
}

/* The hooks of @node, for one of them to be called: a failure of @node is then a raise. */
static inline const GameStateClass *
game_calling (GameTree *self, GameNode *node)
{
  self->caller = node;
  return hooks_of (node);
}

void game_tree_release_later (GameTree *self, gpointer data, GDestroyNotify destroy);
void game_tree_release (GameTree *self);
void game_closure_replace (GameClosure *self, GameNode *owner, GameClosure closure);

gulong game_tree_add_settler (GameTree *self, GameStage stage, GHookFunc func, gpointer user_data,
                              GDestroyNotify destroy);
void game_tree_remove_settler (GameTree *self, GameStage stage, gulong id);
gboolean game_tree_has_settlers (const GameTree *self);

gulong game_tree_add_watcher (GameTree *self, const GameWatcher *watcher, gpointer user_data,
                              GDestroyNotify destroy);
void game_tree_remove_watcher (GameTree *self, gulong id);
GAME_COLD void game_tree_tell_watchers (GameTree *self, GameStepKind kind, GameNode *node,
                                        GameTransition *transition, const char *detail);
void game_tree_tell_edit (GameTree *self, GameEditKind kind, GameNode *node,
                          GameTransition *transition);
void game_tree_trace_drop (GameTree *self, GameNode *node, const char *verb, const char *object,
                           const char *reason);

static inline void
game_tree_trace (GameTree *self, GameStepKind kind, GameNode *node, const char *detail)
{
  if (kind != GAME_STEP_KIND_EVENT && kind != GAME_STEP_KIND_UNHANDLED &&
      kind != GAME_STEP_KIND_DROPPED)
    self->has_changed = TRUE;
  if (GAME_UNLIKELY (self->watchers.hooks))
    game_tree_tell_watchers (self, kind, node, NULL, detail);
}
