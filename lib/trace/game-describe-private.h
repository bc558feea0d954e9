/* Describing a live tree. None of this calls the user's code. */

#pragma once

#include "chart/game-description-private.h"
#include "tree/game-children-private.h"
#include "tree/game-transition-private.h"

/* One record, which is linked to no other and borrows its texts. */
GameStateInfo game_node_describe (GameNode *self);
GameTransitionInfo game_transition_describe (const GameTransition *self);

/* The target, unless the transition is of a kind that ignores it. */
GameNode *game_transition_get_goal (const GameTransition *self);
/* See game_transition_info_dup_summary(). */
char *game_transition_dup_summary (const GameTransition *self);

/* A description, and what its records stand for, by their numbers. */
typedef struct
{
  GameDescription *description;
  GPtrArray *nodes;
  GPtrArray *transitions;
} GameDescribed;

GameDescribed game_describe (GameNode *top);
void game_described_clear (GameDescribed *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GameDescribed, game_described_clear)
