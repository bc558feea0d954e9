/* Run to completion: one request at a time, first in, first out. */

#pragma once

#include "game-tree-private.h"

void game_queue_drain (GameTree *tree);

/* Carries out what the step that has just finished asked for. */
static inline void
game_queue_settle (GameTree *tree)
{
  if (GAME_UNLIKELY (tree->n_queued > 0))
    game_queue_drain (tree);
}

/* Every call into an idle tree that may run users' code stands between begin and end. */
static inline void
game_queue_begin (GameTree *tree)
{
  tree->busy = TRUE;

  /* A started root holds itself. */
  if (GAME_UNLIKELY (!game_node_is (tree->root, GAME_NODE_ACTIVE)))
    game_tree_release_later (tree, g_object_ref (state_of (tree->root)), g_object_unref);
}

/* The tree may be gone afterwards. */
static inline void
game_queue_end (GameTree *tree)
{
  game_queue_settle (tree);
  tree->busy = FALSE;

  if (GAME_UNLIKELY (tree->released))
    game_tree_release (tree);
}

void game_queue_request (GameRequest request);
void game_queue_perform_now (GameTree *tree, GameRequest request);
void game_queue_refuse (GameNode *node, const char *verb, const char *event, const char *reason);
void game_queue_drop (GameTree *tree, const GameRequest *request, const char *reason);

void game_queue_resume_waiting (GameNode *node);
void game_queue_drop_waiting (GameTree *tree, GameNode *node);
