/* A chart file that has been read: its description, and beside that what only files have. Once it
 * has loaded it never changes. */

#pragma once

#include "game-faults-private.h"

#define GAME_MAX_SOURCE_SIZE ((gsize) 16 * 1000 * 1000)
#define GAME_MAX_SOURCE_LEVELS 256
#define GAME_MAX_TEST_LEVELS 64
#define GAME_MIN_SOURCE_PERIOD 1e-6

typedef enum
{
  GAME_LITERAL_BARE, /* a name, a path or a nick */
  GAME_LITERAL_TEXT,
  GAME_LITERAL_NUMBER,
  GAME_LITERAL_TIME,
} GameLiteralKind;

typedef struct _GameLiteral
{
  GameLiteralKind kind;
  GameSpan span;
  const char *text;
  double number;             /* in seconds, for a time */
  struct _GameLiteral *next; /* after a comma */
} GameLiteral;

typedef enum
{
  GAME_USE_ACTION,
  GAME_USE_RUN,
  GAME_USE_DRAW,
  GAME_USE_WORK,
  GAME_USE_GUARD,    /* a function, or a property of the owner */
  GAME_USE_TIME,     /* likewise */
  GAME_USE_WATCHED,  /* in the test of a `when`, which takes no function */
  GAME_USE_KEEP,     /* a property of the owner */
  GAME_USE_SET,      /* likewise, with a value */
  GAME_USE_PROPERTY, /* of the state, with a value */
  GAME_USE_CLASS,
  GAME_USE_SEND, /* the name is an event */
} GameUseKind;

/* A place where the file names something of the program's. */
typedef struct _GameUse
{
  guint number; /* its index among the uses. Those that must mean the same share the first's */
  GameUseKind kind;
  GameSpan span;
  const char *name;
  const char *comparison; /* its sign, in a test */
  const char *question;   /* in a test: the name with its comparison */
  GameLiteral *value;
  struct _GameUse *time; /* in place of a property's value */
  struct _GameUse *next;
} GameUse;

typedef enum
{
  GAME_TEST_NAME,
  GAME_TEST_IN,
  GAME_TEST_NOT,
  GAME_TEST_AND,
  GAME_TEST_OR,
} GameTestKind;

typedef struct _GameTest
{
  GameTestKind kind;
  GameUse *use;               /* for NAME */
  GameLiteral *path;          /* for IN */
  const GameStateInfo *state; /* likewise */
  struct _GameTest *operands; /* for the others */
  struct _GameTest *next;
} GameTest;

/* The lists of uses that a state has. Those up to FILTER are its hooks. */
typedef enum
{
  GAME_LIST_ENTER,
  GAME_LIST_EXIT,
  GAME_LIST_SUSPEND,
  GAME_LIST_RESUME,
  GAME_LIST_RUN,
  GAME_LIST_DRAW,
  GAME_LIST_WORK,
  GAME_LIST_FILTER,
  GAME_LIST_KEEP,
  GAME_LIST_SET,
  GAME_LIST_PROPERTY,
  GAME_N_LISTS,
} GameList;

typedef struct
{
  GameUse *lists[GAME_N_LISTS];
  GameUse *type;
  GameLiteral *former_paths;
  guint has_sort : 1;    /* that is written */
  guint reads_times : 1; /* on entry: for a property, or for one of its transitions */
} GameStateSource;

typedef struct
{
  GameLiteral *target;
  GameTest *condition;
  GameTest *guard;
  GameUse *actions;
  GameUse *time;
  GameLiteral *errors; /* that it catches, or refuses with. Their numbers are of GIOErrorEnum */
} GameTransitionSource;

typedef struct
{
  char *name; /* for messages */
  char *text;
  GameDescription *description;
  GHashTable *children;   /* all the GameStateInfo but the root's, by parent and name */
  GPtrArray *states;      /* GameStateSource */
  GPtrArray *transitions; /* GameTransitionSource, which those of one statement share */
  GPtrArray *uses;
  gboolean has_skips; /* a statement has been lost to a fault */
  gboolean has_gaps;  /* states may have been, or be in the wrong place */
} GameSource;

/* game-source.c */
GameSource *game_source_new (const char *name, const char *text, gsize length, GameFaults *faults);
GameSource *game_source_ref (GameSource *self);
void game_source_unref (GameSource *self);
GameStateInfo *game_source_find_child (const GameSource *self, const GameStateInfo *parent,
                                       const char *name, gsize length);
GameStateInfo *game_source_find_below (const GameSource *self, const GameStateInfo *from,
                                       const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameSource, game_source_unref)

/* game-parser.c */
void game_source_parse (GameSource *self, GameFaults *faults);

/* game-resolve.c: the paths */
void game_source_resolve (GameSource *self, GameFaults *faults);

/* game-sorts.c. The second needs the properties that the description holds. */
void game_source_infer_sorts (GameSource *self, GameFaults *faults);
void game_source_check_sorts (const GameSource *self, GameFaults *faults);

static inline GameStateSource *
game_source_get_state (const GameSource *self, const GameStateInfo *state)
{
  return self->states->pdata[state->number];
}

static inline GameTransitionSource *
game_source_get_transition (const GameSource *self, const GameTransitionInfo *transition)
{
  return self->transitions->pdata[transition->number];
}

/* NULL after the last. */
static inline GameStateInfo *
game_source_get_nth (const GameSource *self, guint number)
{
  return number < self->states->len ? self->description->states->pdata[number] : NULL;
}

/* In the order of the file, so a parent comes before its children. */
#define GAME_FOR_EACH_STATE_INFO(state, source)                                                    \
  for (GameStateInfo *state = game_source_get_nth (source, 0); state;                              \
       state = game_source_get_nth (source, state->number + 1))

#define GAME_FOR_EACH_USE(use, first) for (const GameUse *use = (first); use; use = use->next)
