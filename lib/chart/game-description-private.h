/* The description of a chart: its states and transitions as plain records, with no objects. The
 * parser makes one from a file, and game_describe() from a live tree. Whoever makes it fills in the
 * records as it adds them. After that it never changes, and any thread may read it. */

#pragma once

#include "game-enums.h"
#include "game-sort-private.h"

typedef struct _GameStateInfo GameStateInfo;
typedef struct _GameTransitionInfo GameTransitionInfo;

/* Where something stands in a file. All zeroes for what has come from no file. */
typedef struct
{
  guint line;   /* from 1 */
  guint column; /* from 1, in characters */
  guint length; /* likewise */
} GameSpan;

struct _GameStateInfo
{
  /* Set by game_description_add_state() */
  guint number; /* its index among the states, for tables that are kept beside them */
  guint n_children;
  const char *name;
  GameStateInfo *parent; /* a crowd is the parent of its chart */
  GameStateInfo *first_child;
  GameStateInfo *last_child;
  GameStateInfo *next_sibling;
  GameTransitionInfo *first_transition; /* of those that leave it */
  GameTransitionInfo *last_transition;

  GameSort sort;
  GameSpan span;         /* of its name */
  const char *type_name; /* in a file, only where it names a class */
  gboolean is_terminal;
  gboolean is_pushed;     /* a transition pushes it */
  gboolean is_supervised; /* so that someone hears of its failure */
  gboolean
      may_end_on_entry; /* a plain state that has code for entering, but none for ticks or events */
  GameCleanUp clean_up;

  /* Of a machine */
  GameStateInfo *initial; /* inside it, at any depth; NULL for its first child */
  GameHistory history;
  gboolean loops;
  guint attempts; /* of a retry */

  /* Of a delay */
  double seconds;
  const char *time_name; /* in place of the seconds, where they are read on entry */
};

struct _GameTransitionInfo
{
  /* Set by game_description_add_transition() */
  guint number;
  GameStateInfo *source;
  GameTransitionInfo *next; /* from the same source */

  GameTrigger trigger;
  GameTransitionKind kind;
  GameSpan span;
  GameStateInfo *target; /* NULL if it has none, or is of a kind that ignores it */

  /* The one that it is declared on, and that the kind pop pops. That is the source itself for a
   * transition from any child, and NULL if no machine is or holds the source. */
  GameStateInfo *machine;

  const char *event;     /* one event or pattern, for that trigger */
  double seconds;        /* of a timeout; for a `when`, how long its guard must agree */
  const char *time_name; /* in place of the seconds */
  gboolean repeats;

  gboolean is_guarded;    /* it may refuse: by a guard, or by the errors that it names */
  const char *guard_name; /* the test, as people should read it; of a condition too. May be NULL */
  const char *action_name;
  const char *label;
};

/* The first state is the top. Those inside a state follow it directly, in order.
 *
 * The description of part of a tree goes on with the states outside that it needs: those above the
 * top, and the far ends of its transitions with those above them. These have only such children,
 * and only the transitions that lead inside. */
typedef struct
{
  GPtrArray *states;
  GPtrArray *transitions; /* those of one source are in order */
  guint n_inside;         /* the number of states that are the top or inside it */

  GPtrArray *blocks; /* in which the records and texts lie, in the order that they were made */
  char *free;        /* the rest of the last block */
  gsize n_free;
} GameDescription;

GameDescription *game_description_new (void);
void game_description_unref (GameDescription *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameDescription, game_description_unref)

/* Zeroed memory that lasts as long as @self. */
gpointer game_description_alloc (GameDescription *self, gsize size);

/* A copy that lasts as long as @self, for the texts of its records. NULL for NULL. */
const char *game_description_keep_text (GameDescription *self, const char *text);

/* The records never move. @parent is NULL for the top. */
GameStateInfo *game_description_add_state (GameDescription *self, GameStateInfo *parent,
                                           const char *name);
GameTransitionInfo *game_description_add_transition (GameDescription *self, GameStateInfo *source);

/* Once all that is inside has been added. It has no parent until it is given one. */
GameStateInfo *game_description_add_outside (GameDescription *self, const char *name);
void game_state_info_append (GameStateInfo *self, GameStateInfo *child);

static inline const GameStateInfo *
game_description_get_state (const GameDescription *self, guint number)
{
  return self->states->pdata[number];
}

static inline const GameTransitionInfo *
game_description_get_transition (const GameDescription *self, guint number)
{
  return self->transitions->pdata[number];
}

/* Whether @state, which may be NULL, is the top or inside it. */
static inline gboolean
game_description_has (const GameDescription *self, const GameStateInfo *state)
{
  return state && state->number < self->n_inside;
}

#define GAME_FOR_EACH_CHILD_INFO(child, state)                                                     \
  for (const GameStateInfo *child = (state)->first_child; child; child = child->next_sibling)

#define GAME_FOR_EACH_TRANSITION_INFO(t, state)                                                    \
  for (const GameTransitionInfo *t = (state)->first_transition; t; t = t->next)

/* TRUE if @other is @self or inside it. */
gboolean game_state_info_holds (const GameStateInfo *self, const GameStateInfo *other);
/* The child of @self that holds @other, if there is one. */
const GameStateInfo *game_state_info_get_child_toward (const GameStateInfo *self,
                                                       const GameStateInfo *other);
/* The innermost state that is or holds both. */
const GameStateInfo *game_state_info_get_common_ancestor (const GameStateInfo *self,
                                                          const GameStateInfo *other);
/* "/guard/alarmed", or "/" for the root. */
char *game_state_info_dup_path (const GameStateInfo *self);
