/* Putting a state's clock, and all that counts on it. */

#include "game-save-private.h"

#include "states/game-delay.h"

/* The saved transitions of one trigger, and those that the state has. */
typedef struct
{
  guint n_saved;
  guint n_live;
  GameSavedTransition *saved;
  GameTransition **live;
  GameTimeoutKey *saved_keys;
  GameTimeoutKey *live_keys;
} Pairing;

static void
pairing_clear (Pairing *self)
{
  g_free (self->saved);
  g_free (self->live);
  g_free (self->saved_keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pairing, pairing_clear)

/* Stands for a target that is nowhere to be found. */
static const char lost;

static void
list_both (Pairing *self, GameRecord *record, GameTrigger trigger)
{
  guint n_notes = 0;
  guint n_transitions = 0;

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_TRANSITION)
  n_notes++;
  GAME_FOR_EACH_TRANSITION (t, record->node)
    n_transitions += t->trigger == trigger;

  self->saved = g_new (GameSavedTransition, n_notes);
  self->live = g_new (GameTransition *, n_transitions);

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_TRANSITION)
  {
    game_input_take_transition (&note.fields, &self->saved[self->n_saved]);
    self->n_saved +=
        (self->saved[self->n_saved].trigger == GAME_SAVED_WHEN) == (trigger == GAME_TRIGGER_WHEN);
  }
  GAME_FOR_EACH_TRANSITION (t, record->node)
    if (t->trigger == trigger)
      self->live[self->n_live++] = t;
}

/* Format 1 has no lengths. */
static void
pair_by_rank (Pairing *self)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->n_live; i++)
    {
      guint rank = GPOINTER_TO_UINT (g_hash_table_lookup (ranks, self->live[i]->target));

      self->live_keys[i].length = rank;
      g_hash_table_insert (ranks, self->live[i]->target, GUINT_TO_POINTER (rank + 1));
    }

  game_pair_timeouts_by (self->saved_keys, self->n_saved, self->live_keys, self->n_live, TRUE,
                         TRUE);
}

/* A target that was renamed while it was inactive needs no former path, so its length must do. */
static void
pair_those_with_lost_targets (Pairing *self)
{
  for (guint i = 0; i < self->n_saved; i++)
    if (self->saved_keys[i].partner < 0 && self->saved_keys[i].target != &lost)
      self->saved_keys[i].length = -1;

  game_pair_timeouts_by (self->saved_keys, self->n_saved, self->live_keys, self->n_live, FALSE,
                         TRUE);
}

static void
pair (Pairing *self, GameRecord *record, GameSave *save, GameTrigger trigger)
{
  gboolean has_lost = FALSE;

  list_both (self, record, trigger);
  self->saved_keys = g_new (GameTimeoutKey, self->n_saved + self->n_live + 1);
  self->live_keys = self->saved_keys + self->n_saved;

  for (guint i = 0; i < self->n_saved; i++)
    {
      const char *way = self->saved[i].way;
      gconstpointer target = *way ? game_save_find_target (save, record->node, way) : NULL;

      self->saved_keys[i] =
          (GameTimeoutKey){ *way && !target ? &lost : target, self->saved[i].length, -1 };
      has_lost |= *way && !target;
    }
  for (guint i = 0; i < self->n_live; i++)
    self->live_keys[i] =
        (GameTimeoutKey){ self->live[i]->target, game_transition_get_length (self->live[i]), -1 };

  if (self->n_saved > 0 && self->saved->trigger == GAME_SAVED_RANKED_TIMEOUT)
    {
      pair_by_rank (self);
      return;
    }

  game_pair_timeouts (self->saved_keys, self->n_saved, self->live_keys, self->n_live);
  if (has_lost)
    pair_those_with_lost_targets (self);
}

static const GameSavedTransition *
get_saved (const Pairing *self, guint live)
{
  return self->live_keys[live].partner >= 0 ? &self->saved[self->live_keys[live].partner] : NULL;
}

static void
put_duration (GameTransition *transition, const GameSavedTransition *saved)
{
  double duration = saved && saved->duration != saved->length
                        ? saved->duration
                        : game_transition_get_length (transition);

  /* It may not have repeated when it was saved. */
  if (duration != transition->deadline.seconds)
    game_transition_set_duration (transition,
                                  transition->repeats ? MAX (duration, GAME_MIN_PERIOD) : duration);
}

/* A repeating timeout that is new, or has a new length, goes on from the clock's reading. */
static void
put_fired (GameTransition *timeout, const GameSavedTransition *saved)
{
  if (saved)
    game_timers_set_fired (timeout, saved->n_fired);
  if (timeout->repeats && !(saved && saved->trigger == GAME_SAVED_REPEATING_TIMEOUT &&
                            saved->duration == timeout->deadline.seconds))
    game_timers_set_duration (timeout, timeout->deadline.seconds);
}

static void
put_paired (Pairing *self, GameRecord *record)
{
  gboolean goes_on = game_record_is (record, GAME_SAVED_ACTIVE) &&
                     !game_record_is_marked (record, GAME_RECORD_FRESH);

  for (guint i = 0; i < self->n_live; i++)
    {
      GameTransition *transition = self->live[i];
      const GameSavedTransition *saved = get_saved (self, i);

      put_duration (transition, saved);
      if (goes_on && transition->trigger == GAME_TRIGGER_TIMEOUT)
        put_fired (transition, saved);
      else if (goes_on && saved && saved->n_fired > 0)
        game_when_set_fired (transition, TRUE);
    }

  for (guint i = 0; i < self->n_saved; i++)
    if (self->saved_keys[i].partner < 0)
      record->marks |= GAME_RECORD_UNPAIRED;
}

/* The save has none of them, so each was as it was built. */
static void
put_unsaved (GameRecord *record)
{
  GAME_FOR_EACH_TRANSITION (t, record->node)
    if (game_transition_has_duration (t))
      {
        put_duration (t, NULL);
        if (t->trigger == GAME_TRIGGER_TIMEOUT)
          put_fired (t, NULL);
      }
}

/* For transitions that restore_data has added. */
void
game_record_put_transitions (GameRecord *self, GameSave *save)
{
  g_auto (Pairing) timeouts = { 0 };
  g_auto (Pairing) whens = { 0 };

  pair (&timeouts, self, save, GAME_TRIGGER_TIMEOUT);
  pair (&whens, self, save, GAME_TRIGGER_WHEN);
  put_paired (&timeouts, self);
  put_paired (&whens, self);
}

static void
renew (GameDeadline *deadline)
{
  deadline->serial = game_deadline_new (0).serial;
}

/* Renews the timeouts from @next on, until @n_renewed is @n_wanted. Returns where it got to. */
static GameTransition *
renew_timeouts (GameNode *node, GameTransition *next, guint *n_renewed, guint n_wanted)
{
  for (; next && *n_renewed < n_wanted; next = next == node->outgoing ? NULL : next->next_outgoing)
    if (next->trigger == GAME_TRIGGER_TIMEOUT)
      {
        renew (&next->deadline);
        ++*n_renewed;
      }

  return next;
}

static void
put_timer (GameNode *node, GameSavedTimer *saved, const Pairing *whens)
{
  GameTimer *timer = &saved->timer;

  if (timer->kind == GAME_TIMER_WHEN)
    {
      if (timer->id < whens->n_saved && whens->saved_keys[timer->id].partner >= 0)
        game_timers_set_when (whens->live[whens->saved_keys[timer->id].partner], timer->start);
    }
  else if (timer->kind != GAME_TIMER_WAIT || saved->kind == game_node_get_saved_wait (node))
    {
      renew (&timer->deadline);
      game_timers_insert (node, timer);
    }
}

/* Each gets a new age, and so must the timeouts between them. */
static void
put_timers (GameRecord *record, const Pairing *whens)
{
  GameNode *node = record->node;
  GameTransition *next = node->outgoing ? node->outgoing->next_outgoing : NULL;
  guint n_renewed = 0;

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_TIMER)
  {
    GameSavedTimer saved;

    game_input_take_timer (&note.fields, &saved);
    next = renew_timeouts (node, next, &n_renewed, saved.n_older);
    put_timer (node, &saved, whens);

    /* Format 1 does not say which id came last. */
    if (saved.timer.kind != GAME_TIMER_WHEN && saved.timer.id != 0 &&
        !game_record_has (record, GAME_NOTE_LAST_ID))
      node->extras->last_timer_id = MAX (node->extras->last_timer_id, saved.timer.id);
    game_timer_clear (&saved.timer);
  }

  renew_timeouts (node, next, &n_renewed, G_MAXUINT);
}

/* One that was something else has no wait as yet. */
static void
put_delay (GameRecord *record)
{
  GameNode *node = record->node;
  double duration =
      game_get_built_duration (state_of (node), game_delay_get_duration (state_of (node)));

  game_record_get (record, GAME_NOTE_DURATION, &duration);
  game_delay_set_duration (state_of (node), duration);

  if (game_record_is (record, GAME_SAVED_ACTIVE) &&
      !game_record_is (record, GAME_SAVED_COMPLETE | GAME_SAVED_FAILED) &&
      !game_record_is_marked (record, GAME_RECORD_FRESH) && !game_timers_find_wait (node))
    game_timers_insert (node, &(GameTimer){ game_deadline_new (duration), GAME_TIMER_WAIT });
}

void
game_record_put_time (GameRecord *self, GameSave *save)
{
  GameSavedClock clock = game_record_get_clock (self);
  g_auto (Pairing) timeouts = { 0 };
  g_auto (Pairing) whens = { 0 };
  GameNode *node = self->node;
  guint32 last_id = 0;

  if (game_record_is_marked (self, GAME_RECORD_FRESH))
    clock = (GameSavedClock){ 0 };
  node->ticks = clock.ticks;
  node->elapsed = clock.elapsed;
  node->elapsed_error = clock.elapsed_error;

  /* A paired hook may have set some. */
  if (game_node_is (node, GAME_NODE_HAS_TIMERS))
    game_timers_end (node);
  if (game_record_get (self, GAME_NOTE_LAST_ID, &last_id) || node->extras)
    game_node_ensure_extras (node)->last_timer_id = last_id;

  if (game_record_has (self, GAME_NOTE_TRANSITION))
    {
      pair (&timeouts, self, save, GAME_TRIGGER_TIMEOUT);
      if (game_node_is (node, GAME_NODE_HAS_WHENS))
        pair (&whens, self, save, GAME_TRIGGER_WHEN);
    }

  /* A “when” counts the duration that it has by then; a timeout that repeats gets a timer of its age. */
  put_paired (&whens, self);
  if (game_record_has (self, GAME_NOTE_TIMER))
    put_timers (self, &whens);
  put_paired (&timeouts, self);

  if (!game_record_has (self, GAME_NOTE_TRANSITION) &&
      game_node_is (node, GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_WHENS))
    put_unsaved (self);
  if (node->sort == GAME_SORT_DELAY)
    put_delay (self);
}
