/* What the states of one tree share. It hangs from the root, and is made when first needed. */

#pragma once

#include "game-node-private.h"

struct _GameTree
{
  GameNode *root;
  gboolean busy; /* a call into the tree has not returned yet */
  gboolean ticking;
  guint32 tick; /* counts ticks, across starts */
  double delta; /* of the present one */

  const char *event; /* the one being handled */
  GVariant *data;

  guint n_queued;
  GameRequests *queued;   /* made by the requests in draining */
  GameRequests *draining; /* being carried out */

  struct _GameChange *changes; /* selected by the event being handled */
  guint n_changes;
  guint changes_capacity;

  GPtrArray *to_visit; /* a stack of what the tick has yet to visit */
  GArray *released;    /* to be let go when the outermost call ends */
  GHookList watchers;
};

/* A function that a user gave. */
typedef struct
{
  GCallback func;
  gpointer data;
  GDestroyNotify destroy;
} GameClosure;

typedef struct
{
  GameStepKind kind;
  GameNode *node;
  GameTransition *transition; /* for TRANSITION */
  const char *detail;         /* the event for EVENT and UNHANDLED; what and why for DROPPED */
} GameStep;

/* Runs as a callback of the tree. */
typedef void (*GameWatchFunc) (const GameStep *step, gpointer user_data);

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

void game_tree_release_later (GameTree *self, gpointer data, GDestroyNotify destroy);
void game_tree_release (GameTree *self);
void game_closure_replace (GameClosure *self, GameNode *owner, GameClosure closure);

gulong game_tree_add_watcher (GameTree *self, GameWatchFunc func, gpointer user_data,
                              GDestroyNotify destroy);
void game_tree_remove_watcher (GameTree *self, gulong id);
GAME_COLD void game_tree_tell_watchers (GameTree *self, GameStepKind kind, GameNode *node,
                                        GameTransition *transition, const char *detail);
void game_tree_trace_drop (GameTree *self, GameNode *node, const char *verb, const char *object,
                           const char *reason);

static inline void
game_tree_trace (GameTree *self, GameStepKind kind, GameNode *node, const char *detail)
{
  if (GAME_UNLIKELY (self->watchers.hooks))
    game_tree_tell_watchers (self, kind, node, NULL, detail);
}
