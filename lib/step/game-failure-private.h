/* Errors and cancellations. Four small machines make them up:
 *
 * - game-raise.c: a callback's own failure stops the change that called it, and is seen to before
 *   any request. Afterwards the hole that the change has left is filled.
 * - game-failure.c: an error goes up the tree until something takes it: a transition, a retry, or a
 *   boundary, which is the root or a child of a group.
 * - game-clean-up.c: before what was chosen happens, the error waits on the topmost state that is to
 *   exit. That state is ending: all in it exits but its clean-up, which runs.
 * - game-cancel.c: a cancellation is an error that is raised in each state that it does not wait
 *   for, and in place of each entry but that of a clean-up state.
 *
 * Only a state with GAME_NODE_WARY can be touched by the last two, so no other pays for them. */

#pragma once

#include "game-change-private.h"

/* game-raise.c */

typedef enum
{
  GAME_RAISE_PLAIN,     /* no change was cut short */
  GAME_RAISE_LEAVING,   /* from an exit or an action of the change */
  GAME_RAISE_ENTERING,  /* from the state's entry, on the way to the change's goal */
  GAME_RAISE_BARRED,    /* a cancellation, in place of that entry */
  GAME_RAISE_CANCELLING /* no error: a cancellation is to begin, and then any such entry is tried */
} GameRaiseKind;

typedef struct _GameRaise
{
  GameRaiseKind kind;
  GameNode *node;
  guint32 activation;
  GError *error;
  GameChange change;
} GameRaise;

void game_raise (GameTree *tree, GameNode *node, const GError *error);
void game_raise_queue (GameTree *tree, GameRaise raise);
GAME_COLD void game_raise_cut_short (GameTree *tree, guint first, GameRaiseKind kind,
                                     GameChange change);
gboolean game_raise_see_to_next (GameTree *tree);
void game_raise_drop_all (GameTree *tree);
void game_raise_return (GameTree *tree, const GameRaise *raise);
void game_report_uncaught (GameTree *tree, GameNode *node, const GError *error, gboolean stops);
void game_exit_for_good (GameTree *tree, GameNode *node);

/* game-failure.c */

/* What is to become of an error. */
typedef enum
{
  GAME_TAKER_BOUNDARY, /* the state on which it waits ends with it */
  GAME_TAKER_RETRY,    /* the parent of that state */
  GAME_TAKER_TRANSITION,
} GameTaker;

/* An error that waits for clean-up. It owns all that it points to. */
typedef struct _GameWaitingError
{
  GError *error;
  GameTaker taker;
  GameTransition *transition;
  GameNode *origin; /* for messages, or NULL */
} GameWaitingError;

gboolean game_fail (GameTree *tree, GameNode *node, const GError *error, const GameRaise *raise);
void game_fail_source (GameTree *tree, const GameChange *change);
void game_take_error (GameTree *tree, GameNode *node, GameChange *change);
void game_pass_on_error (GameTree *tree, GameNode *node, const GameWaitingError *waiting);
void game_mark_failed (GameNode *node, const GError *error);
void game_run_away (GameTree *tree, gboolean is_final);

/* game-clean-up.c */

gboolean game_node_is_spent (GameNode *self);
gboolean game_node_is_awaited (const GameNode *self);
gboolean game_has_clean_up (GameNode *node);
void game_wait_for_clean_up (GameTree *tree, GameNode *top, GameWaitingError waiting);
void game_clean_up_go_on (GameTree *tree, GameNode *node);
gboolean game_clean_up_restrict (GameChange *change, GameNode *source, gboolean is_error);
void game_clean_up_end (GameTree *tree, GameNode *node);
void game_waiting_error_free (GameWaitingError *self);

/* game-cancel.c */

G_GNUC_INTERNAL extern const GameVerb game_cancel_verb;

GError *game_cancellation_new (void);
void game_node_be_wary (GameNode *self);
GameNode *game_node_find_cancelled (GameNode *self);
gboolean game_node_may_clean_up (GameTree *tree, GameNode *self);
void game_cancel (GameNode *node);
gboolean game_cancel_if_asked (GameTree *tree, GameNode *node);
gboolean game_may_arrive (GameTree *tree, GameNode *node, GameNode *goal);
void game_look_again (GameNode *node);

static inline gboolean
game_is_cancellation (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
