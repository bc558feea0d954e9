/* Deciding what a change would do, and which transition applies. No state moves here. */

#pragma once

#include "tree/game-transition-private.h"

typedef enum
{
  GAME_CHANGE_NOTHING, /* a transition that moves no state */
  GAME_CHANGE_GO,
  GAME_CHANGE_RESTART,
  GAME_CHANGE_REENTER,
  GAME_CHANGE_PUSH,
  GAME_CHANGE_POP,
  GAME_CHANGE_FAIL,   /* moves none either, but its source is to fail afterwards */
  GAME_CHANGE_END,    /* moves none either: its goal, a clean-up that would be left, is spent */
  GAME_CHANGE_AGENTS, /* those of the crowd that is the goal; and the scope, if any of them moves */
} GameChangeKind;

/* States in the scope exit or are suspended; then the scope is brought back to running, by the way
 * to the goal. Nothing outside the scope is touched. */
typedef struct _GameChange
{
  GameChangeKind kind;
  guint32 activation; /* of that source */
  GameNode *scope;
  GameNode *goal;
  GameTransition *transition;
} GameChange;

/* Each returns FALSE, and leaves @change alone, if the change could not act. */
gboolean game_plan_go (GameChange *change, GameNode *target);
gboolean game_plan_restart (GameChange *change, GameNode *node);
gboolean game_plan_push (GameChange *change, GameNode *target);
gboolean game_plan_pop (GameChange *change, GameNode *machine);
gboolean game_plan_transition (GameChange *change, GameTransition *transition);

gboolean game_plan_ask (GameTree *tree, const GameClosure *closure, GameNode *source);

/* For a transition that could act. */
gboolean game_plan_allows (GameTree *tree, GameTransition *transition);

/* These also ask conditions and guards. @change means nothing after FALSE. One that raises ends the
 * choice: the result is then TRUE, with a change that has no transition and does nothing. */
gboolean game_plan_try (GameChange *change, GameTransition *transition);
gboolean game_plan_select (GameChange *change, GameNode *source, const char *event);
gboolean game_plan_select_on (GameChange *change, GameNode *source, GameTrigger trigger);
