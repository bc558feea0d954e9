/* All that moves states. */

#pragma once

#include "game-plan-private.h"
#include "game-gate-private.h"
#include "time/game-timer-private.h"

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

void game_exit_silently (GameNode *node);
gboolean game_set_over (GameNode *node, GameNodeFlags over);
gboolean game_set_complete (GameNode *node, gboolean complete);
void game_clear_complete (GameNode *node);

/* Starting and stopping: game-root.c */

G_GNUC_INTERNAL extern const GameVerb game_stop_verb;

gboolean game_root_check_startable (GameNode *root, const char *verb);
void game_root_prepare (GameNode *root);
void game_root_start (GameNode *root);
void game_root_stop (GameTree *tree);
void game_root_stop_silently (GameNode *root);

/* Carrying out planned changes: game-change.c */

void game_change_make (GameTree *tree, const GameChange *change);
void game_changes_make (GameTree *tree, GameChange *changes, guint n_changes);

/* Parts of that: the exits alone; all up to the action, which gives FALSE if a raise has stopped the
 * change; and the rest. */
void game_change_leave (GameTree *tree, const GameChange *change);
gboolean game_change_begin (GameTree *tree, const GameChange *change);
void game_change_end (GameTree *tree, const GameChange *change);

/* Completing or failing, and what follows from it: game-completion.c */

G_GNUC_INTERNAL extern const GameVerb game_complete_verb;
G_GNUC_INTERNAL extern const GameVerb game_fail_verb;
G_GNUC_INTERNAL extern const GameVerb game_move_on_verb;
G_GNUC_INTERNAL extern const GameVerb game_if_none_is_left_verb;
G_GNUC_INTERNAL extern const GameVerb game_if_all_are_verb;

void game_complete_group_if_done (GameTree *tree, GameNode *group, gboolean lost_complete_child);

/* Delivering events: game-event.c */

/* The number of a request to deliver an event to its state and those around it, and none inside. */
#define GAME_UPWARDS 1

G_GNUC_INTERNAL extern const GameVerb game_send_verb;
G_GNUC_INTERNAL extern const GameVerb game_deliver_verb;

gboolean game_deliver_request (GameTree *tree, const GameRequest *request);

void game_select_change (GameTree *tree, GameChange change);

/* Returns whether the event was taken. */
gboolean game_deliver (GameTree *tree, GameNode *receiver, const char *event, GVariant *data);
GArray *game_select_within (GameTree *tree, GameNode *receiver, const char *event);

/* Postponed events: game-postpone.c */

#define GAME_MAX_POSTPONED 10000

void game_postpone (GameTree *tree, GameNode *node);
void game_postponed_add (GameNode *node, const GameRequest *request);
void game_postponed_release (GameTree *tree, GameNode *node);
gboolean game_postponed_deliver_next (GameTree *tree);

/* “When” transitions: game-when.c */

void game_when_touch (GameTree *tree, GameNode *node);
void game_when_touch_alone (GameTree *tree, GameNode *node);
gboolean game_when_has_fired (const GameTransition *transition);
void game_when_set_fired (GameTransition *transition, gboolean has_fired);
void game_when_fire (GameTree *tree, GameTransition *transition);
gboolean game_when_ask_next (GameTree *tree);
void game_when_drop_all (GameTree *tree);

/* For whatever happens at or inside @node. */
static inline void
game_note_for_whens (GameTree *tree, GameNode *node)
{
  if (GAME_UNLIKELY (tree->has_whens))
    game_when_touch (tree, node);
}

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

G_GNUC_INTERNAL extern const GameVerb game_admit_verb;

const char *game_find_fault_in_child (GameNode *parent, GameNode *child);
void game_release_refused (GameNode *node);
void game_put_in (GameNode *parent, GameNode *child, const char *name);
gpointer game_add (GameNode *parent, const char *name, GameState *state);
GPtrArray *game_doomed_new (guint size);
void game_doomed_add (GPtrArray *self, GameNode *child);
void game_request_removal (GameNode *parent, GameNode *child);
GameTransition *game_transition_add (GameTransition *transition, GameNode *owner, GameNode *source,
                                     GameNode *target);
void game_take_out (GameTree *tree, GameNode *child);
void game_lose_child (GameTree *tree, GameNode *child);
void game_remove (GameTree *tree, GameNode *child, GPtrArray *doomed);
