/* What a diagram shows, in no particular notation: nested boxes, and arrows between them. */

#pragma once

#include "core/game-node-private.h"

typedef enum
{
  GAME_BOX_STATE,
  GAME_BOX_MACHINE,
  GAME_BOX_GROUP,
  GAME_BOX_ANY,  /* stands for whichever child of its parent is active */
  GAME_BOX_WORD, /* another end of an arrow that is no state in the chart: “pop”, a path */
} GameBoxKind;

/* A box that stands for several states shows the highest. */
typedef enum
{
  GAME_ACTIVITY_NONE,
  GAME_ACTIVITY_SUSPENDED,
  GAME_ACTIVITY_RUNNING,
} GameActivity;

typedef struct _GameBox GameBox;

struct _GameBox
{
  guint id;
  GameBoxKind kind;
  char *title;
  gboolean terminal;
  GameActivity activity;
  GameBox *parent;
  GameBox *initial;
  GPtrArray *children; /* states, and then words */
  GPtrArray *arrows;   /* between its children; on the page, also those across levels */
};

typedef enum
{
  GAME_ARROW_STEP,     /* of a sequence */
  GAME_ARROW_DECLARED, /* nobody counts these */
  GAME_ARROW_PLAIN,
  GAME_ARROW_MISSED, /* never taken, though the tree has run */
} GameArrowStyle;

/* Neither end holds the other, and only a box without children has an arrow to itself. */
typedef struct
{
  GameBox *from;
  GameBox *to;
  char *caption;
  gboolean guarded;
  const char *effect; /* “push”, “reenter”, “stay”, or NULL */
  GameTransitionKind kind;
  GameArrowStyle style;
} GameArrow;

/* Its text is valid UTF-8, with no control character but the newline. */
typedef struct
{
  GPtrArray *boxes;  /* by id. The first is the page, which holds the rest and is not drawn */
  GPtrArray *arrows; /* all of them */
} GameChart;

GameChart *game_chart_new (GameNode *top);
void game_chart_free (GameChart *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameChart, game_chart_free)
