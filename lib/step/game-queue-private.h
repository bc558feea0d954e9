/* Run to completion: one request at a time, first in, first out. */

#pragma once

#include "tree/game-tree-private.h"

/* So many requests, or deferred functions, at once are a runaway. */
#define GAME_MAX_WAITING 2000000

typedef struct _GameRequest GameRequest;

/* Whom a request is for. */
typedef enum
{
  GAME_FOR_TREE,       /* the state, while it stays in this tree */
  GAME_FOR_STATE,      /* the state, in whichever tree it is by then */
  GAME_FOR_ACTIVATION, /* the state's present activation */
  GAME_FOR_RUNNING, /* likewise, but it waits while the state is suspended, and so saves know it */
} GameAddressee;

typedef struct
{
  const char *name; /* NULL for bookkeeping, which is never muted, and whose loss is not traced */
  void (*perform) (GameTree *tree, const GameRequest *request);
  GameAddressee addressee;
} GameVerb;

/* Borrows all that it points to. */
struct _GameRequest
{
  const GameVerb *verb;
  GameNode *node;
  GameNode *other;
  GPtrArray *objects;
  const char *event;
  GVariant *data;
  const GError *error;
  guint32 activation;
  guint32 number; /* means what the verb likes */
};

/* Owns what its requests point to. Once it has grown, it is refilled without allocating. */
struct _GameRequests
{
  GArray *items;
  GString *events; /* end to end, each with its NUL */
};

/* game-runaway.c. The first makes the suspects if there are none yet. */

typedef struct _GameSuspects GameSuspects;

void game_suspects_blame (GameSuspects **suspects, GameRequest request);
void game_suspects_report (const GameSuspects *self, GameNode *root, guint n_requests,
                           gboolean is_chain, const char *event);
void game_suspects_report_transitions (const GameSuspects *self, GameNode *root, guint n_steps);
void game_suspects_free (GameSuspects *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameSuspects, game_suspects_free)

/* game-settle.c */

void game_tree_settle (GameTree *tree);
void game_tree_announce_and_let_go (GameTree *tree);
void game_defer (GameNode *node, GameClosure closure);

/* game-queue.c */

void game_tree_free (GameTree *self);

gboolean game_queue_catch_up (GameTree *tree);
void game_queue_drain (GameTree *tree);

/* Carries out what the step that has just finished asked for. */
static inline void
game_queue_flush (GameTree *tree)
{
  if (GAME_UNLIKELY (tree->n_queued | tree->is_urgent))
    game_queue_drain (tree);
}

/* Every call into an idle tree that may run users' code stands between begin and end. A gate sees
 * to that, but for the calls that are too frequent to pay for one. */
static inline void
game_queue_begin (GameTree *tree)
{
  tree->busy = TRUE;
  tree->caller = NULL;
  tree->n_added = 0;

  if (GAME_UNLIKELY (!tree->is_held))
    {
      tree->is_held = TRUE;
      game_node_ref (tree->root);
    }
}

/* The last step of settling. A tree that has stopped keeps quiet, since it cannot be saved. It may be
 * gone afterwards. */
static inline void
game_tree_announce (GameTree *tree)
{
  gboolean is_due = tree->has_changed && game_node_is (tree->root, GAME_NODE_ACTIVE);

  tree->has_changed = FALSE;
  if (is_due)
    g_signal_emit (state_of (tree->root), game_types.settled_signal, 0);
}

/* The tree may be gone afterwards. */
static inline void
game_queue_end (GameTree *tree)
{
  game_queue_flush (tree);
  tree->busy = FALSE;

  if (GAME_UNLIKELY (tree->must_settle))
    game_tree_settle (tree);
  else if (GAME_UNLIKELY (tree->n_keepers == 0))
    game_tree_announce_and_let_go (tree);
  else if (tree->has_changed)
    game_tree_announce (tree);
}

/* The newest request that is queued, or NULL. Its event cannot be read. */
static inline const GameRequest *
game_queue_peek_last (const GameTree *tree)
{
  return tree->n_queued > 0 ? &g_array_index (tree->queued->items, GameRequest, tree->n_queued - 1)
                            : NULL;
}

void game_queue_request (GameRequest request);
void game_queue_perform_now (GameTree *tree, GameRequest request);
void game_queue_refuse (GameNode *node, const char *verb, const char *event, const char *reason);
void game_queue_drop (GameTree *tree, const GameRequest *request, const char *reason);

GameRequest *game_request_copy (const GameRequest *request);
void game_request_free (GameRequest *self);
void game_queue_keep (const GameRequest *request);
void game_queue_resume_waiting (GameNode *node);
void game_queue_drop_waiting (GameTree *tree, GameNode *node);
