/* The one way into a tree. Every call that changes a tree opens a gate, which refuses what is not
 * allowed now; marks on it what it has changed; and settles the tree as the gate closes:
 *
 *   g_auto (GameGate) gate = { NULL };
 *
 *   if (game_gate_open (&gate, node, "set_terminal", GAME_NEEDS_NO_CROWD) && set_it (node))
 *     game_gate_mark (&gate, GAME_DIRTY_DESIGN, pspec);
 */

#pragma once

#include "game-queue-private.h"
#include "tree/game-diagnostics-private.h"

/* A call that lacks any of the first four is a mistake, and is reported. */
typedef enum
{
  GAME_NEEDS_ROOT = 1 << 0,
  GAME_NEEDS_IDLE = 1 << 1,     /* no callback of the tree is running */
  GAME_NEEDS_STARTED = 1 << 2,  /* now, or at some time before */
  GAME_NEEDS_NO_CROWD = 1 << 3, /* the state is not of a chart that agents share */
  GAME_NEEDS_EARNEST = 1 << 4,  /* it is dropped if it comes from a function that is only asked */
  GAME_RUNS_CALLBACKS = 1 << 5, /* the tree is busy until the gate closes */
} GameNeeds;

typedef enum
{
  GAME_DIRTY_OWN,    /* the state's timers, hooks, transitions, children or setters */
  GAME_DIRTY_PACE,   /* how time passes for it, and so for all inside it */
  GAME_DIRTY_DESIGN, /* one of its settings that diagrams show */
} GameDirt;

typedef struct
{
  GameNode *node;  /* held */
  GameTree *began; /* if this is the outermost call, and it runs callbacks */
  gboolean is_dirty;
} GameGate;

/* Reports a mistake if there is one. */
static inline gboolean
game_gate_admits (GameNode *node, const char *verb, GameNeeds needs)
{
  return (!(needs & GAME_NEEDS_ROOT) || game_check_root (node, verb)) &&
         (!(needs & GAME_NEEDS_IDLE) || game_check_idle (node, verb)) &&
         (!(needs & GAME_NEEDS_STARTED) || game_check_started (node, verb)) &&
         (!(needs & GAME_NEEDS_NO_CROWD) || game_check_outside_chart (node, verb)) &&
         (!(needs & GAME_NEEDS_EARNEST) || !game_tree_is_asking (game_node_peek_tree (node)));
}

gboolean game_gate_open (GameGate *self, GameNode *node, const char *verb, GameNeeds needs);
void game_gate_mark (GameGate *self, GameDirt dirt, GParamSpec *pspec);
void game_gate_mark_transition (GameGate *self, GameTransition *transition, GParamSpec *pspec);
void game_gate_close (GameGate *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GameGate, game_gate_close)

/* The gate of a call that is nothing but a request, to a tree that has been started. */
static inline void
game_gate_request (GameRequest request)
{
  if (game_gate_admits (request.node, request.verb->name, GAME_NEEDS_STARTED))
    game_queue_request (request);
}

/* A time in which users' functions are only asked, and what they do to the tree is dropped. */
typedef struct
{
  GameTree *tree;
  GameMute outer;
  gboolean was_busy;
  GameNode *caller;
} GameAsking;

GameAsking game_asking_begin (GameTree *tree);
void game_asking_end (GameAsking *self);
