/* All that moves states. */

#pragma once

#include "game-plan-private.h"
#include "game-gate-private.h"
#include "time/game-timer-private.h"

/* Async work that is no longer wanted: game-abandoned.c */

typedef struct _GameAbandoned GameAbandoned;

GameAbandoned *game_abandon (GameNode *node);
GameNode *game_abandoned_find_scope (GameNode *node);
GameNode *game_abandoned_find_rival (GameNode *node);
void game_abandoned_add_waiter (GameNode *node, gpointer waiter);
void game_abandoned_write_off (GameNode *node);
void game_abandoned_bring_in (GameNode *node);
void game_abandoned_return (GameAbandoned *self);

/* Taking inactive states out of a tree: game-detach.c */

void game_cut_transition (GameTree *tree, GameTransition *transition, GPtrArray **cut);
void game_notify_cut_transitions (GPtrArray *cut);
GPtrArray *game_detach (GameNode *child);
void game_detach_all (GameNode *parent);
void game_detach_silently (GameNode *parent);

/* Entering, exiting, suspending and resuming whole subtrees, in order: game-activation.c */

void game_arrive (GameTree *tree, GameNode *node, GameNode *goal);
void game_arrive_alone (GameTree *tree, GameNode *node);
void game_activate_silently (GameTree *tree, GameNode *node);
void game_set_aside (GameNode *node, gboolean aside);
void game_notify_stack (GameNode *machine);
void game_fill_machine (GameTree *tree, GameNode *node);
void game_exit (GameTree *tree, GameNode *node);
void game_suspend (GameTree *tree, GameNode *node);

gboolean game_set_complete (GameNode *node, gboolean complete);
void game_clear_complete (GameNode *node);

/* Starting and stopping: game-root.c */

gboolean game_root_check_startable (GameNode *root, const char *verb);
void game_root_prepare (GameNode *root);
void game_root_start (GameNode *root);
void game_root_stop (GameTree *tree);

/* Carrying out planned changes: game-change.c */

/* A transition of kind COMPLETE requests @complete of its source. The caller supplies that verb,
 * since completion makes changes in its turn. */
void game_change_make (GameTree *tree, const GameChange *change, const GameVerb *complete);

void game_change_leave (GameTree *tree, const GameChange *change);

/* Makes several as one change. Returns how many of them it kept, which then come first. */
guint game_changes_make (GameTree *tree, GameChange *changes, guint n_changes,
                         const GameVerb *complete);

/* Errors on their way up the tree: game-failure.c */

void game_fail (GameTree *tree, GameNode *node, const GError *error, const GameVerb *complete);
GError *game_dup_error_for (const GameTransition *transition);

/* Completing or failing, and what follows from it: game-completion.c */

G_GNUC_INTERNAL extern const GameVerb game_complete_verb;
G_GNUC_INTERNAL extern const GameVerb game_fail_verb;
G_GNUC_INTERNAL extern const GameVerb game_move_on_verb;
G_GNUC_INTERNAL extern const GameVerb game_if_none_is_left_verb;
G_GNUC_INTERNAL extern const GameVerb game_if_all_are_verb;

void game_fail_source (GameTree *tree, const GameChange *change);

/* The last step of taking a transition. */
static inline void
game_change_follow_up (GameTree *tree, const GameChange *change)
{
  if (GAME_UNLIKELY (change->kind == GAME_CHANGE_FAIL))
    game_fail_source (tree, change);
}

void game_complete_group_if_done (GameTree *tree, GameNode *group, gboolean lost_complete_child);

/* Delivering events: game-event.c */

G_GNUC_INTERNAL extern const GameVerb game_deliver_verb;

void game_select_change (GameTree *tree, GameChange change);

/* Returns whether the event was taken. */
gboolean game_deliver (GameTree *tree, GameNode *receiver, const char *event, GVariant *data);
gboolean game_deliver_within (GameTree *tree, GameNode *receiver, const char *event);

/* Asking whether an event would be taken: game-rehearsal.c */

gboolean game_rehearse (GameNode *receiver, const char *event, GVariant *data,
                        gboolean skip_guards);

/* Ticking, and what a clock sends: game-tick.c */

G_GNUC_INTERNAL extern const GameVerb game_offer_verb;

gboolean game_cancel_timer (GameNode *node, guint id);
void game_offer_buffered (GameTree *tree, GameNode *node, guint id, gboolean may_lapse);
void game_tick (GameTree *tree, double delta);
void game_fire_timer (GameTree *tree, GameNode *node, const GameTimer *timer);

/* Adding and removing: game-add.c and game-remove.c */

const char *game_find_fault_in_child (GameNode *parent, GameNode *child);
void game_release_refused (GameNode *node);
void game_put_in (GameNode *parent, GameNode *child, const char *name);
gpointer game_add (GameNode *parent, const char *name, GameState *state);
void game_request_removal (GameNode *parent, GameNode *child);
GameTransition *game_transition_add (GameTransition *transition, GameNode *owner, GameNode *source,
                                     GameNode *target);
void game_take_out (GameTree *tree, GameNode *child);
void game_lose_child (GameTree *tree, GameNode *child);
void game_remove (GameTree *tree, GameNode *child);
