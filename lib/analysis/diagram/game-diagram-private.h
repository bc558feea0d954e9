/* What the notations share. */

#pragma once

#include "analysis/game-effects-private.h"

/* game-copies.c: finding the children of a group that are copies of one another. */

/* For each state, by number, the number of the state that is drawn for it: its own, or that of its
 * counterpart in the first copy. */
guint *game_description_find_copies (const GameDescription *chart);

/* "guard", for "guard-2". */
char *game_state_info_dup_stem (const GameStateInfo *self);

/* game-diagram.c: what a diagram shows, in no particular notation: nested boxes, and arrows between them. */

typedef enum
{
  GAME_BOX_STATE,
  GAME_BOX_MACHINE,
  GAME_BOX_GROUP,
  GAME_BOX_ANY,  /* stands for whichever child of its parent is active */
  GAME_BOX_WORD, /* another end of an arrow that is no state in the diagram: “pop”, a path */
} GameBoxKind;

typedef struct _GameBox GameBox;

struct _GameBox
{
  guint id;
  GameBoxKind kind;
  char *title;
  gboolean terminal;
  GameActivity activity; /* the highest of the states that it stands for */
  GameBox *parent;
  GameBox *initial;
  char *initial_path;  /* where that leads deeper than a child */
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
  gboolean guarded;   /* and its caption does not say so */
  const char *effect; /* “push”, “postpone”, “stay” and the like, or NULL */
  GameTransitionKind kind;
  GameArrowStyle style;
} GameArrow;

/* Its text is valid UTF-8, with no control character but the newline. */
typedef struct
{
  GPtrArray *boxes;  /* by id. The first is the page, which holds the rest and is not drawn */
  GPtrArray *arrows; /* all of them */
} GameDiagram;

GameDiagram *game_diagram_new (const GameDescription *chart, const GameOverlay *overlay);
void game_diagram_free (GameDiagram *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameDiagram, game_diagram_free)

/* game-shared-lines.c: arrows that would run side by side share one line, with a caption each. */

/* Returns an array of arrays of arrows, in the order of their first ones. With @by_look, arrows of
 * different styles or kinds stay apart. */
GPtrArray *game_share_lines (const GPtrArray *arrows, gboolean by_look);
