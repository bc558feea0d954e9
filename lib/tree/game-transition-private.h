/* The record behind a transition, and the lists that tie it to its two ends. */

#pragma once

#include "chart/game-event-pattern-private.h"
#include "game-tree-private.h"

typedef enum
{
  GAME_TIMEOUT_PENDING,
  GAME_TIMEOUT_DUE,
  GAME_TIMEOUT_SPENT,
} GameTimeoutPhase;

typedef struct
{
  double seconds; /* on the state's clock */
  guint serial;   /* the older of two that fall due together fires first */
} GameDeadline;

/* What many transitions do without. */
typedef struct
{
  GameClosure condition;
  GameClosure guard;
  GameClosure action;
  char *label;
  GError *error;          /* that it fails or refuses with */
  GSList *watches;        /* closures */
  guint32 fired_in;       /* see game_when_has_fired() */
  const char *guard_name; /* interned; for diagrams, where a chart file has named them */
  const char *action_name;
  const char *time_name;
  GameTransition *previous[2]; /* in its source's list and its target's, if those are long */
} GameTransitionExtras;

/* Every enemy has several of these, so the record is packed. The source owns it. */
struct _GameTransition
{
  GObject parent_instance;

  guint8 trigger; /* GameTrigger */
  guint8 kind;    /* GameTransitionKind */
  guint8 phase;   /* GameTimeoutPhase */
  guint8 levels;  /* from the source up to the machine that it was declared on; 0 for "from any" */
  guint8 knows_previous[2];
  guint8 pops_nearest; /* pushed state that is or holds the source, on whichever machine */
  guint8 repeats : 1;  /* set with game_timers_set_repeats() */
  union
  {
    GameText event;
    GameDeadline deadline;
  };
  GameTransition *next_outgoing;
  GameNode *source; /* NULL once it is removed */
  GameNode *target;
  GameTransitionExtras *extras;
  guint64 count;
  GameTransition *next_incoming;
};

G_STATIC_ASSERT (GAME_MAX_LEVELS - 1 <= G_MAXUINT8);

/* Visits, oldest first, the transitions that leave @node when the loop begins. */
#define GAME_FOR_EACH_TRANSITION(t, node)                                                          \
  for (GameTransition *t##_last = (node)->outgoing,                                                \
                      *t = t##_last ? t##_last->next_outgoing : NULL;                              \
       t; t = t == t##_last ? NULL : t->next_outgoing)

static inline GameNode *
game_transition_get_owner (const GameTransition *self)
{
  GameNode *machine = self->source;

  for (guint i = 0; i < self->levels; i++)
    machine = machine->parent;
  return machine;
}

/* Whether it is a timeout that has not fired in its source's present, or next, activation. */
static inline gboolean
game_transition_is_pending (const GameTransition *self)
{
  return self->trigger == GAME_TRIGGER_TIMEOUT && self->phase != GAME_TIMEOUT_SPENT;
}

static inline gboolean
game_transition_is_on (const GameTransition *self, const char *event)
{
  return self->trigger == GAME_TRIGGER_EVENT &&
         game_event_matches (game_text_get (&self->event), event);
}

/* game-event-index.c */

#define GAME_MAX_WALKED_FOR_EVENT 32

void game_event_index_add (GameTransition *t);
void game_event_index_remove (GameTransition *t);
GameTransition *game_event_index_find (GameTransition *first, GameTransition *last,
                                       const char *event);

/* The next on @event after @t, or the first if that is NULL. */
static inline GameTransition *
game_transition_find_on (GameTransition *t, GameTransition *last, const char *event)
{
  guint n_walked = 0;

  if (t == last)
    return NULL;

  for (t = (t ? t : last)->next_outgoing; !game_transition_is_on (t, event); t = t->next_outgoing)
    if (t == last)
      return NULL;
    else if (GAME_UNLIKELY (++n_walked > GAME_MAX_WALKED_FOR_EVENT))
      return game_event_index_find (t, last, event);

  return t;
}

/* As GAME_FOR_EACH_TRANSITION, but only those on @event. */
#define GAME_FOR_EACH_TRANSITION_ON(t, node, event)                                                \
  for (GameTransition *t##_last = (node)->outgoing, *t = NULL;                                     \
       (t = game_transition_find_on (t, t##_last, event));)

static inline gboolean
game_transition_is_guarded (const GameTransition *self)
{
  return self->extras && self->extras->guard.func;
}

static inline gboolean
game_transition_has_duration (const GameTransition *self)
{
  return self->trigger == GAME_TRIGGER_TIMEOUT || self->trigger == GAME_TRIGGER_WHEN;
}

static inline gboolean
game_transition_is_watching (const GameTransition *self)
{
  return self->extras && self->extras->watches;
}

/* Counts it as taken so many times, and calls its action once. */
static inline void
game_transition_act (GameTransition *self, guint n_times)
{
  self->count += n_times;

  if (self->extras && self->extras->action.func)
    ((GameStateFunc) self->extras->action.func) (state_of (self->source),
                                                 self->extras->action.data);
}

GameTransitionExtras *game_transition_ensure_extras (GameTransition *self);
void game_transition_unwatch (GameTransition *self);
void game_transition_drop_funcs (GameTransition *self);
GameNode *game_transition_get_reenter_scope (const GameTransition *self);
void game_transition_attach (GameTransition *self, GameNode *machine, GameNode *source,
                             GameNode *target);
void game_transition_detach (GameTransition *self);
