/* The work of an async state, and those who wait for it. */

#pragma once

#include "game-async-state.h"
#include "step/game-failure-private.h"

/* When work starts, and what becomes of its reply: game-work.c */

typedef struct _GameJob GameJob;

typedef struct
{
  GameAsyncState *state;
  gboolean detached;
  double patience;
  guint n_out;         /* jobs, wanted or not */
  GameJob *job;        /* that is out, and still wanted */
  GAsyncResult *reply; /* that work_finish has yet to get */
} GameWork;

/* @self must last as long as @state. */
void game_work_init (GameWork *self, GameAsyncState *state);
void game_work_proceed (GameNode *node);
void game_work_lose_patience (GameTree *tree, GameNode *node);

/* Work that is no longer wanted, and has not returned: game-abandoned.c */

typedef struct _GameAbandoned GameAbandoned;

GameAbandoned *game_abandon (GameNode *node);
GameNode *game_abandoned_find_rival (GameNode *node);
void game_abandoned_add_waiter (GameNode *node, gpointer waiter);
void game_abandoned_move (GameNode *node, gboolean arrives);
void game_abandoned_return (GameAbandoned *self);

/* Hearing of a cancellable on the tree's thread: game-cancel-link.c */

typedef struct _GameCancelLink GameCancelLink;

GameCancelLink *game_cancel_link_new (GCancellable *cancellable, GMainContext *context, gint *flag,
                                      GSourceOnceFunc func, gpointer data);
void game_cancel_link_free (GameCancelLink *self);

/* game-supervise.c */

void game_answer_soon (GTask *task, const GError *error);
void game_supervise_now (GameNode *node, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);
