/* A state's clock, the timers that count on it, and the schedule that a tickless tree keeps. */

#pragma once

#include "tree/game-transition-private.h"

/* Visits a machine's stack from the bottom, or the active children of a group. */
#define GAME_FOR_EACH_ACTIVE_CHILD(child, node)                                                    \
  for (guint child##_place = 0, child##_once = 1; child##_once; child##_once = 0)                  \
    for (GameNode * child; (child = game_node_next_active_child (node, &child##_place));)

static inline GameNode *
game_node_next_active_child (GameNode *node, guint *place)
{
  if (game_node_is_machine (node))
    return game_node_get_stacked (node, (*place)++);

  while (game_node_is_group (node) && *place < children_of (node)->n_slots)
    {
      GameNode *child = children_of (node)->slots[(*place)++];

      if (child && game_node_is (child, GAME_NODE_ACTIVE))
        return child;
    }

  return NULL;
}

/* Times this close are equal. */
#define GAME_TIME_EPSILON 1e-9

#define GAME_MIN_PERIOD 1e-6

/* game-clock.c */

/* A schedule's time is in whole nanoseconds, so that it does not matter when it began. */
#define GAME_NANOSECONDS 1e9
#define GAME_END_OF_TIME ((gint64) 1 << 62)
#define GAME_NEVER G_MAXINT64

typedef struct
{
  gint64 due;
  GameNode *node;
  guint chain; /* how many timers in a row have set one another, with no time between them */
} GameAppointment;

/* A time in which a clock kept one pace. */
typedef struct
{
  gint64 since;
  gint64 until;
  double elapsed; /* as it began */
  double pace;
} GameStretch;

/* The time of a tickless tree, and the next timer of each of its states. */
typedef struct _GameSchedule
{
  gint64 time;   /* as it was at the anchor */
  gint64 anchor; /* on the monotonic clock */
  double speed;  /* beside that clock: 0 for fake time */

  GArray *appointments;          /* a heap, with the earliest first */
  const GameAppointment *firing; /* if one is */
  GHashTable *old_paces;         /* arrays, by state: those at which its overdue timers fell due */
  guint n_needing_ticks;
  gint64 last_tick; /* or when ticks came to be needed; GAME_NEVER until they first are */
  gint64 interval;
  gboolean is_ticking; /* as the engine last saw it */

  GHashTable *stopwatches; /* by state, while it is on trial */
  gint64 not_before;       /* no timer is due earlier, then */
  guint n_counting;        /* stopwatches that run for a timer */
  gssize search_debt;      /* what the last search for that moment cost, less the changes since */
} GameSchedule;

/* Compensated summation: a plain sum would be a tick out within days. */
static inline void
game_clock_advance (GameNode *node, double delta)
{
  double step = delta - node->elapsed_error;
  double sum = node->elapsed + step;

  node->elapsed_error = (sum - node->elapsed) - step;
  node->elapsed = sum;
}

static inline void
game_clock_reset (GameNode *node)
{
  node->ticks = 0;
  node->elapsed = 0;
  node->elapsed_error = 0;
}

gint64 game_schedule_get_time (const GameSchedule *self);
double game_clock_get_rate (const GameNode *node);
gboolean game_clock_set_rate (GameNode *node, double rate);
double game_clock_read_at (const GameNode *node, gint64 time);
double game_clock_read (GameNode *node);
double game_clock_take_delta (GameNode *node);
gboolean game_clock_is_reached (const GameNode *node);
gint64 game_stretch_find_moment (const GameStretch *self, const GameDeadline *deadline);

/* game-timer.c */

typedef enum
{
  GAME_TIMER_LATER,
  GAME_TIMER_EVERY,
  GAME_TIMER_BUFFERED, /* its deadline is when it lapses */
  GAME_TIMER_WAIT,     /* the state's own, of which it has one at most: see GameSortOps.wake */
  GAME_TIMER_TIMEOUT,  /* stands for a transition, which is where timeouts are kept */
  GAME_TIMER_WHEN,     /* a “when” transition's guard has agreed since `start` */
} GameTimerKind;

typedef struct
{
  GameDeadline deadline;
  GameTimerKind kind;
  guint id;        /* for cancel_send, or 0 */
  guint allowance; /* how often it may still fire in this tick */
  GameText event;
  GVariant *data;
  GameTransition *timeout; /* for TIMEOUT and WHEN */

  /* If it has a period, the deadline is start + n_periods × period. */
  double start;
  double period;
  double n_periods;

  double lag; /* on trial: how far the stopwatch was ahead of the clock when it was set */
} GameTimer;

/* Timers have even ids and signal links odd ones, so a restored timer cannot clash with a link. */
guint game_next_link_id (void);
GameDeadline game_deadline_new (double seconds);
int game_deadline_compare (gconstpointer first, gconstpointer second);
double game_clock_get_horizon (double elapsed);
gboolean game_deadline_is_due (const GameDeadline *self, double elapsed);

void game_timer_copy (GameTimer *self, const GameTimer *other);
void game_timer_clear (GameTimer *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GameTimer, game_timer_clear)

/* game-timers.c. Insert, erase and move leave the schedule to the caller; all else sees to it. */

GameTimer *game_timers_insert (GameNode *node, const GameTimer *timer);
void game_timers_erase (GameNode *node, const GameTimer *timer);
void game_timers_add (GameNode *node, const GameTimer *timer);
gboolean game_timers_remove (GameNode *node, const GameTimer *timer);
void game_timers_move (GameNode *node, GameTimer *timer, double seconds);
void game_timers_catch_up (GameNode *node);
void game_timers_erase_all (GameNode *node);
void game_timers_free (struct _GameTimers *self);

GTreeNode *game_timers_get_first (GameNode *node);
const GameTimer *game_timers_find (GameNode *node, guint id);
const GameTimer *game_timers_find_buffered (GameNode *node, const char *event);
GPtrArray *game_timers_list (GameNode *node);
void game_timers_list_buffered_ids (GameNode *node, GPtrArray *ids);

/* To cancel either, remove what is found. */
void game_timers_set_wait (GameNode *node, double seconds);
const GameTimer *game_timers_find_wait (GameNode *node);
void game_timers_set_when (GameTransition *transition, double start);
const GameTimer *game_timers_find_for (const GameTransition *transition);

/* game-timeouts.c */

void game_timers_note_timeout (GameTransition *transition);
void game_timers_forget_timeout (GameTransition *transition);
void game_timers_set_duration (GameTransition *transition, double seconds);
void game_timers_set_repeats (GameTransition *transition, gboolean repeats);
const GameDeadline *game_timers_get_deadline (const GameTransition *transition);
double game_timers_count_fired (const GameTransition *timeout);
void game_timers_set_fired (GameTransition *timeout, double n_times);
void game_timers_end (GameNode *node);

gboolean game_timers_mark_due (GameNode *node);
gboolean game_timers_take_marked (GameNode *node, GameTimer *taken);
const GameDeadline *game_timers_peek (GameNode *node);
void game_timers_take_next (GameNode *node, GameTimer *taken);

/* game-schedule.c. Those that take no schedule do nothing outside a tickless tree. */

void game_schedule_admit (GameSchedule *self, GameNode *node, gint64 since);
void game_schedule_update (GameNode *node);
void game_schedule_update_all (GameNode *node);
GArray *game_schedule_list_stretches (GameSchedule *self, GameNode *node);
void game_schedule_put_stretches (GameSchedule *self, GameNode *node, GArray *list);
void game_schedule_dismiss (GameNode *node);
gint64 game_schedule_get_beat (const GameSchedule *self);

/* game-trial.c */

void game_trial_begin (GameTree *tree, GameSchedule *schedule);
void game_trial_confirm (GameTree *tree);
void game_trial_drop (GameTree *tree);
gint64 game_trial_get_bound (GameSchedule *self);
gint64 game_trial_find_due (GameSchedule *self);

void game_trial_update (GameNode *node);
void game_trial_update_all (GameNode *node);
void game_trial_note_restored (GameNode *node);
double game_trial_get_lag (GameNode *node);
void game_trial_expect (GameNode *node, double reading);

static inline void
game_schedule_note_entry (GameTree *tree, GameNode *node)
{
  if (GAME_UNLIKELY (tree->schedule))
    game_schedule_admit (tree->schedule, node, game_schedule_get_time (tree->schedule));
  else if (GAME_UNLIKELY (tree->trial ||
                          (game_node_is (node, GAME_NODE_HAS_TIMEOUTS) && !tree->tick)))
    game_trial_update (node);
}
