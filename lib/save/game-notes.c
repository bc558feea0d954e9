/* The notes on a saved state, and whether they make sense. */

#include "game-save-private.h"

#include "tree/game-diagnostics-private.h"

/* NULL for a kind that takes any. */
static const char *const types[GAME_N_NOTE_KINDS] = {
  [GAME_NOTE_LEVEL] = "u",
  [GAME_NOTE_RATE] = "d",
  [GAME_NOTE_ERROR] = "(ayiay)",
  [GAME_NOTE_TIMER] = "(yuuddddsmv)",
  [GAME_NOTE_SPENT_TIMEOUT] = "(su)",
  [GAME_NOTE_WAITING] = "(yumsmvm(ayiay))",
  [GAME_NOTE_SUFFIX] = "(st)",
  [GAME_NOTE_STRETCHES] = "a(xxdd)",
  [GAME_NOTE_LAST_TICK] = "x",
};

/* The first of that kind, or NULL. */
GVariant *
game_record_find_note (const GameRecord *self, GameNoteKind kind)
{
  for (guint i = 0; i < self->n_notes; i++)
    if (self->notes[i].kind == kind)
      return self->notes[i].value;

  return NULL;
}

/* Its place on its machine's stack, if it is active. */
guint
game_record_get_level (const GameRecord *self)
{
  GVariant *level = game_record_find_note (self, GAME_NOTE_LEVEL);

  return level ? g_variant_get_uint32 (level) : 0;
}

/* As it would be if the save were restored into @top, which may be NULL. */
char *
game_record_dup_path (const GameRecord *self, GameNode *top)
{
  g_autofree char *above = NULL;

  if (!self->parent)
    return top ? game_path_dup (top) : g_strdup ("/");

  above = game_record_dup_path (self->parent, top);
  return g_strconcat (above[1] ? above : "", "/", self->name, NULL);
}

static gboolean
is_age (gint64 nanoseconds)
{
  return nanoseconds >= 0 && nanoseconds < GAME_MAX_AGE;
}

static gboolean
is_sound_timer (GVariant *value, GHashTable *ids)
{
  g_auto (GameTimer) timer = { { 0 } };
  guint n_older;

  if (!game_unpack_timer (value, &timer, &n_older) || !(timer.deadline.seconds >= 0))
    return FALSE;
  if (timer.kind == GAME_TIMER_COMPLETE)
    return timer.id == 0;
  if (timer.kind == GAME_TIMER_EVERY &&
      !(game_is_time (timer.start) && game_is_time (timer.n_periods) &&
        game_is_time (timer.period) && timer.period >= GAME_MIN_PERIOD))
    return FALSE;

  return game_is_event_name (game_text_get (&timer.event)) && timer.id != 0 && timer.id % 2 == 0 &&
         g_hash_table_add (ids, GUINT_TO_POINTER (timer.id));
}

static gboolean
is_sound_request (const GameRecord *record, GVariant *value)
{
  GameRequest request;
  gboolean is_sound = game_unpack_request (value, &request);

  if (request.verb == &game_deliver_verb)
    is_sound = request.event && game_is_event_name (request.event);
  else if (request.verb == &game_fail_verb)
    is_sound = request.error != NULL;
  else if (request.verb == &game_if_none_is_left_verb || request.verb == &game_if_all_are_verb)
    is_sound = game_record_get_sort (record) == GAME_SAVED_GROUP;

  game_unpacked_request_clear (&request);
  return is_sound;
}

static gboolean
are_sound_stretches (GVariant *value)
{
  gint64 since, until;
  double elapsed, pace;
  GVariantIter iter;

  g_variant_iter_init (&iter, value);
  while (g_variant_iter_next (&iter, "(xxdd)", &since, &until, &elapsed, &pace))
    if (!is_age (since) || !is_age (until) || !game_is_time (elapsed) || !game_is_time (pace))
      return FALSE;

  return g_variant_n_children (value) > 0;
}

static const char *
find_fault (const GameRecord *record, const GameNote *note, GHashTable *timer_ids)
{
  gboolean is_active = game_record_is (record, GAME_SAVED_ACTIVE);

  if (types[note->kind] && !g_variant_is_of_type (note->value, G_VARIANT_TYPE (types[note->kind])))
    return "has a note of the wrong type";

  switch (note->kind)
    {
    case GAME_NOTE_RATE:
      return game_is_time (g_variant_get_double (note->value)) ? NULL : "has an impossible rate";
    case GAME_NOTE_TIMER:
      return is_active && is_sound_timer (note->value, timer_ids) ? NULL
                                                                  : "has an impossible timer";
    case GAME_NOTE_SPENT_TIMEOUT:
      return is_active ? NULL : "has a spent timeout, but is not active";
    case GAME_NOTE_WAITING:
      return is_active && is_sound_request (record, note->value) ? NULL
                                                                 : "has an impossible request";
    case GAME_NOTE_STRETCHES:
      return are_sound_stretches (note->value) ? NULL : "has an impossible clock";
    case GAME_NOTE_LAST_TICK:
      return is_age (g_variant_get_int64 (note->value)) ? NULL : "has an impossible last tick";
    default:
      return NULL;
    }
}

/* As words that follow the state's path, or NULL. */
const char *
game_record_find_fault_in_notes (const GameRecord *self)
{
  g_autoptr (GHashTable) timer_ids =
      game_record_find_note (self, GAME_NOTE_TIMER) ? g_hash_table_new (NULL, NULL) : NULL;
  gboolean has_error = game_record_find_note (self, GAME_NOTE_ERROR) != NULL;
  gboolean has_agents = game_record_find_note (self, GAME_NOTE_AGENTS) != NULL;
  const char *fault = NULL;

  if (game_record_is (self, GAME_SAVED_FAILED) && !has_error)
    return "has failed, but has no error";
  if (has_agents != (game_record_get_sort (self) == GAME_SAVED_CROWD))
    return has_agents ? "has agents, but is no crowd" : "is a crowd, but lacks its agents";

  for (guint i = 0; i < self->n_notes && !fault; i++)
    fault = find_fault (self, &self->notes[i], timer_ids);

  return fault;
}
