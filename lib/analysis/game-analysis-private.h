/* What can be told from a description alone: its faults, and its diagrams. */

#pragma once

#include "chart/game-description-private.h"
#include "game-problem-kind.h"

typedef struct
{
  GameProblemKind kind;
  const GameStateInfo *state;
  GameSpan span; /* of the transition that is at fault, or else of the state */
  char *message; /* one printable line: the state's path, the fault and the remedy */
} GameFinding;

/* An array of GameFinding, in the order of the tree. It frees their messages. */
GArray *game_description_check (const GameDescription *self);

/* Whether the top may ever complete. In doubt, it may. */
gboolean game_description_may_complete (const GameDescription *self);

/* In rising order. */
typedef enum
{
  GAME_ACTIVITY_NONE,
  GAME_ACTIVITY_SUSPENDED,
  GAME_ACTIVITY_RUNNING,
} GameActivity;

/* What has happened to a tree that has run. */
typedef struct
{
  GameActivity *activities; /* by the number of the state */
  guint64 *counts;          /* by the number of the transition */
} GameOverlay;

/* @overlay may be NULL. */
char *game_description_to_dot (const GameDescription *self, const GameOverlay *overlay);
char *game_description_to_mermaid (const GameDescription *self, const GameOverlay *overlay);
