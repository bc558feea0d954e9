/* Reading a save, and refusing one that no tree could have written. Anyone can mend a checksum, so
 * nothing here is taken on trust. */

#include "game-save-private.h"

#include "tree/game-diagnostics-private.h"
#include "tree/game-sorting-private.h"

/* Its flags, its number of children, and the ends of its name and of its notes */
#define MIN_STATE_SIZE 10

typedef struct
{
  GameSave *save;
  GameInput input;
  guint32 n_states;
  GArray *ids; /* of the present state's timers */
  GError **error;
} Reader;

/* @record is NULL for a fault of the whole. */
static gboolean
refuse (Reader *self, const GameRecord *record, const char *fault)
{
  g_autofree char *path = record ? game_record_dup_path (record, NULL) : NULL;

  g_set_error (self->error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_DAMAGED, "The save is damaged: %s %s",
               path ? path : "it", fault);
  return FALSE;
}

static gboolean
is_sound_timer (Reader *self, GameInput *fields)
{
  GameSavedTimer saved;
  GameTimer *timer = &saved.timer;
  gboolean is_sound;

  game_input_take_timer (fields, &saved);

  if (saved.kind == GAME_SAVED_EVERY)
    is_sound = game_is_time (timer->n_periods) && game_is_time (timer->period) &&
               timer->period >= GAME_MIN_PERIOD;
  else
    is_sound = saved.kind < GAME_N_SAVED_TIMER_KINDS && timer->period == 0;

  if (timer->kind == GAME_TIMER_WAIT)
    is_sound &= timer->id == 0;
  else if (timer->kind != GAME_TIMER_WHEN)
    is_sound &=
        game_is_event_name (game_text_get (&timer->event)) && timer->id != 0 && timer->id % 2 == 0;
  if (timer->kind != GAME_TIMER_WHEN)
    g_array_append_val (self->ids, timer->id);

  game_timer_clear (timer);
  return is_sound && timer->deadline.seconds >= 0 && game_is_time (timer->start);
}

static gboolean
is_sound_transition (const GameRecord *record, GameInput *fields)
{
  GameSavedTransition saved;

  game_input_take_transition (fields, &saved);

  return saved.trigger < GAME_N_SAVED_TRIGGERS && game_is_time (saved.length) &&
         game_is_time (saved.duration) && game_is_time (saved.n_fired) &&
         (saved.n_fired == 0 || (saved.n_fired >= 1 && game_record_is (record, GAME_SAVED_ACTIVE)));
}

static gboolean
is_sound_request (const GameRecord *record, GameInput *fields)
{
  GameRequest request;
  gboolean is_sound;

  game_input_take_request (fields, &request);
  if (request.verb == &game_deliver_verb)
    is_sound = request.event && game_is_event_name (request.event);
  else if (request.verb == &game_fail_verb)
    is_sound = request.error != NULL;
  else if (request.verb == &game_if_none_is_left_verb || request.verb == &game_if_all_are_verb)
    is_sound = game_record_get_sort (record) == GAME_SAVED_GROUP;
  else
    is_sound = request.verb != NULL;

  game_saved_request_clear (&request);
  return is_sound;
}

static gboolean
is_sound_stretch (GameInput *fields)
{
  guint64 since, until;
  double elapsed, pace;

  game_input_take (fields, game_note_formats[GAME_NOTE_STRETCH], &since, &until, &elapsed, &pace);

  return since < GAME_MAX_AGE && until < GAME_MAX_AGE && game_is_time (elapsed) &&
         game_is_time (pace);
}

/* Takes the note's fields, and tells whether they make sense. */
static gboolean
is_sound_note (Reader *self, const GameRecord *record, GameNoteKind kind, GameInput *fields)
{
  const char *format = game_note_formats[kind];
  g_autoptr (GVariant) value = NULL;
  g_autoptr (GError) error = NULL;
  guint64 number = 0;
  const char *event;
  guint32 id;
  double real;

  switch (kind)
    {
    case GAME_NOTE_RATE:
    case GAME_NOTE_DURATION:
    case GAME_NOTE_TICKED:
      game_input_take (fields, format, &real);
      return game_is_time (real);
    case GAME_NOTE_OWED:
      game_input_take (fields, format, &real);
      return game_is_time (real + GAME_TIME_EPSILON);
    case GAME_NOTE_LAST_TICK:
      game_input_take (fields, format, &number);
      return number < GAME_MAX_AGE;
    case GAME_NOTE_LAST_ID:
      game_input_take (fields, format, &id);
      return id % 2 == 0;
    case GAME_NOTE_ERROR:
      error = game_input_take_error (fields);
      return error != NULL;
    case GAME_NOTE_WAITING_ERROR:
      error = game_input_take_error (fields);
      game_input_take (fields, "ysssyu", NULL, NULL, NULL, NULL, NULL, NULL);
      return error != NULL;
    case GAME_NOTE_POSTPONED:
      game_input_take (fields, format, &id, &event, NULL);
      return id < G_MAXINT32 && game_is_event_name (event);
    case GAME_NOTE_TIMER:
      return is_sound_timer (self, fields);
    case GAME_NOTE_TRANSITION:
      return is_sound_transition (record, fields);
    case GAME_NOTE_WAITING:
      return is_sound_request (record, fields);
    case GAME_NOTE_STRETCH:
      return is_sound_stretch (fields);
    case GAME_NOTE_DATA:
    case GAME_NOTE_AGENTS:
    case GAME_NOTE_PAYLOAD:
      game_input_take (fields, format, &value);
      return value != NULL;
    case GAME_NOTE_KEPT:
      game_input_take (fields, format, NULL, &value);
      return value != NULL;
    case GAME_NOTE_OVERRIDE:
      game_input_take (fields, format, NULL, NULL, &value);
      return value != NULL;
    default:
      game_input_take (fields, format, NULL, NULL);
      return TRUE;
    }
}

/* Sorted, since keys can be chosen so that they all have one hash. */
static gboolean
has_twins (gpointer items, gsize n_items, gsize size, GCompareFunc compare)
{
  if (n_items > 1)
    qsort (items, n_items, size, compare);

  for (gsize i = 1; i < n_items; i++)
    if (compare ((char *) items + (i - 1) * size, (char *) items + i * size) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
read_notes (Reader *self, GameRecord *record)
{
  GameInput *input = &self->input;

  for (;;)
    {
      GameInput fields;
      guint32 size;
      guint kind;

      game_input_take (input, "y", &kind);
      if (kind == GAME_NOTE_END)
        break;

      game_input_take (input, "u", &size);
      if (input->is_broken || size > (gsize) (input->end - input->at) || kind >= GAME_N_NOTE_KINDS)
        return refuse (self, record, "has a note that is cut short, or of no known kind");

      fields = (GameInput){ input->at, input->at + size, .is_checked = input->is_checked };
      input->at = fields.end;
      record->kinds |= 1U << kind;
      if (!is_sound_note (self, record, kind, &fields) || fields.is_broken ||
          fields.at != fields.end)
        {
          g_autofree char *fault = g_strdup_printf ("has an impossible note of kind %u", kind);

          return refuse (self, record, fault);
        }
    }

  if (has_twins (self->ids->data, self->ids->len, sizeof (guint), game_compare_uints))
    return refuse (self, record, "has two timers of one id");
  if (self->ids->len > 0)
    g_array_set_size (self->ids, 0);

  return TRUE;
}

static gboolean
has_namesakes (GameRecord *record, guint n_children)
{
  g_autofree const char **names = g_new (const char *, n_children);
  guint n_names = 0;

  GAME_FOR_EACH_RECORD (child, record)
    names[n_names++] = child->name;

  return has_twins (names, n_names, sizeof *names, game_compare_strings);
}

static guint
count_children (GameRecord *record, GameSavedFlags flag)
{
  guint count = 0;

  GAME_FOR_EACH_RECORD (child, record)
    count += game_record_is (child, flag);

  return count;
}

/* Each of its active children must have a level of its own, with none left out. Gives each the number
 * of those that are above it. */
static gboolean
read_stack (GameRecord *machine)
{
  guint depth = count_children (machine, GAME_SAVED_ACTIVE);
  g_autofree guint8 *taken = depth > 1 ? g_new0 (guint8, depth) : NULL;

  GAME_FOR_EACH_RECORD (child, machine)
    if (game_record_is (child, GAME_SAVED_ACTIVE))
      {
        guint32 level = 0;

        game_record_get (child, GAME_NOTE_LEVEL, &level);
        if (level >= depth || (taken && taken[level]++))
          return FALSE;
        child->cover = depth - 1 - level;
      }

  return TRUE;
}

static gboolean
has_sound_fate (GameRecord *record)
{
  guint fate = 0;

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_FATE)
  game_input_take (&note.fields, "y", &fate);

  return fate < 2 * GAME_SAVED_ENDED &&
         (!(fate & GAME_SAVED_ENDING) || game_record_has (record, GAME_NOTE_WAITING_ERROR)) &&
         (!(fate & GAME_SAVED_ENDED) ||
          (record->flags & (GAME_SAVED_FAILED | GAME_SAVED_COMPLETE)) == GAME_SAVED_FAILED);
}

/* As words that follow the state's path, or NULL. */
static const char *
find_own_fault (GameRecord *record)
{
  GameSavedClock clock = game_record_get_clock (record);
  gboolean is_active = game_record_is (record, GAME_SAVED_ACTIVE);
  gboolean has_agents = game_record_has (record, GAME_NOTE_AGENTS);

  if (!(game_is_time (clock.elapsed) && ABS (clock.elapsed_error) <= clock.elapsed * 0x1p-40))
    return "has an impossible clock";
  if (record->parent && is_active && !game_record_is (record->parent, GAME_SAVED_ACTIVE))
    return "is active in a state that is not";
  if (!is_active && record->kinds & GAME_ACTIVATION_NOTES)
    return "has a note that only an active state can have";
  if (game_record_is (record, GAME_SAVED_REMOVED) && (is_active || record->kinds != 0))
    return "has been removed, but is more than a name";
  if (game_record_is (record, GAME_SAVED_FAILED) && !game_record_has (record, GAME_NOTE_ERROR))
    return "has failed, but has no error";
  if (!has_sound_fate (record))
    return "has an impossible fate";
  if (has_agents != (game_record_get_sort (record) == GAME_SAVED_CROWD))
    return has_agents ? "has agents, but is no crowd" : "is a crowd, but lacks its agents";

  return NULL;
}

static const char *
find_fault_in_children (GameRecord *record, guint n_children)
{
  GameSavedSort sort = game_record_get_sort (record);

  if (game_record_is (record, GAME_SAVED_REMOVED) ||
      (sort != GAME_SAVED_MACHINE && sort != GAME_SAVED_GROUP))
    return "has children, but is neither a machine nor a group";
  if (n_children > 1 && has_namesakes (record, n_children))
    return "has two children of one name";
  if (sort == GAME_SAVED_MACHINE && !read_stack (record))
    return "has two children at one place on its stack, or a gap there";
  if (count_children (record, GAME_SAVED_PREVIOUS) > 1 ||
      count_children (record, GAME_SAVED_REMEMBERED) > 1)
    return "remembers two children";

  return NULL;
}

static gboolean
read_state (Reader *self, GameRecord *parent, guint level)
{
  GameSave *save = self->save;
  guint32 flags, n_children;
  const char *name, *fault;
  GameRecord *record;

  game_input_take (&self->input, "uus", &flags, &n_children, &name);
  if (flags & GAME_SAVED_HAS_CLOCK)
    game_input_take (&self->input, "tdd", NULL, NULL, NULL);

  if (save->n_records == self->n_states || self->input.is_broken)
    return refuse (self, parent, "lacks a state");
  if (level > GAME_MAX_LEVELS)
    return refuse (self, NULL, "nests states past " G_STRINGIFY (GAME_MAX_LEVELS) " levels");
  if (parent && !game_is_state_name (name))
    return refuse (self, parent, "holds a state that has no proper name");

  record = &save->records[save->n_records++];
  *record = (GameRecord){ name, parent, .flags = flags };
  if (parent && game_record_is (parent, GAME_SAVED_EXACT))
    record->flags |= GAME_SAVED_SPAWNED;
  if (!read_notes (self, record))
    return FALSE;

  fault = flags & ~GAME_SAVED_ALL ? "has flags of no known kind" : find_own_fault (record);
  for (guint i = 0; i < n_children && !fault; i++)
    if (!read_state (self, record, level + 1))
      return FALSE;

  record->size = save->records + save->n_records - record;
  if (n_children > 0 && !fault)
    fault = find_fault_in_children (record, n_children);

  return !fault || refuse (self, record, fault);
}

GameSave *
game_save_read (GBytes *body, GError **error)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data (body, &size);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  Reader self = { NULL, { bytes, size > 0 ? bytes + size : bytes }, .ids = ids, .error = error };
  g_autoptr (GameSave) save = NULL;

  game_input_take (&self.input, "u", &self.n_states);
  self.save = save = game_save_new (MIN (self.n_states, size / MIN_STATE_SIZE + 1));
  save->body = g_bytes_ref (body);

  if (!read_state (&self, NULL, 1))
    return NULL;
  if (save->n_records < self.n_states || self.input.at < self.input.end)
    {
      refuse (&self, NULL, "has states that belong nowhere");
      return NULL;
    }

  GAME_FOR_ALL_RECORDS (record, save)
  record->cover += record->parent ? record->parent->cover : 0;

  return g_steal_pointer (&save);
}
