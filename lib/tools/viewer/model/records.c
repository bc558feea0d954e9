#include "records.h"

#include <string.h>

#include "replay.h"

#define MAX_LEVELS 257 /* those of a tree, and a crowd's chart */
#define MAX_TIME (G_GINT64_CONSTANT (1) << 60)

struct _ViewerRecords
{
  ViewerRecording *recording;
  GHashTable *states;      /* by id */
  GHashTable *transitions; /* by id */
  GHashTable *namesakes;   /* the set of children, told apart by parent, name and sort */
  ViewerParser *parser;
  GString *scratch;
  guint version;
  gboolean is_begun;
  gint64 last_clock;
};

/* A record that has the right fields, with the state or transition that it is about. */
typedef struct
{
  const ViewerFields *fields;
  ViewerStep step;
} Record;

typedef enum
{
  NO_STEP,
  STEP_OF_STATE,
  STEP_OF_TRANSITION,
} Subject;

typedef struct
{
  const char *word;
  const char *type;
  Subject subject;
  ViewerTone tone;
  void (*replay) (ViewerRecording *recording, ViewerState *state);
  gboolean (*read) (ViewerRecords *self, Record *record, GError **error);
  guint version; /* the only one that has it, or 0 */
} Kind;

/* On one line, and stored once. */
static const char *
intern (ViewerRecords *self, const char *text)
{
  GString *shown = g_string_truncate (self->scratch, 0);

  for (const char *c = text; *c; c++)
    if (g_ascii_iscntrl (*c))
      g_string_append_printf (shown, *c == '\n' ? "\\n" : "\\x%02x", *c);
    else
      g_string_append_c (shown, *c);

  return g_string_chunk_insert_const (self->recording->texts, shown->str);
}

G_GNUC_PRINTF (2, 3)
static const char *
intern_printf (ViewerRecords *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  return intern (self, text);
}

static const char *
get_text (Record *record, gsize index)
{
  return g_variant_get_string (record->fields->values[index], NULL);
}

static guint
get_number (Record *record, gsize index)
{
  return g_variant_get_uint32 (record->fields->values[index]);
}

static gpointer
look_up (ViewerRecords *self, GHashTable *table, guint id, GError **error)
{
  gpointer found = g_hash_table_lookup (table, GUINT_TO_POINTER (id));

  if (!found)
    g_set_error (error, VIEWER_ERROR, VIEWER_ERROR_DAMAGED, "no earlier line defines %s %u",
                 table == self->states ? "state" : "transition", id);

  return found;
}

static guint
hash_state (gconstpointer key)
{
  const ViewerState *state = key;

  return g_direct_hash (state->parent) * 31 + g_direct_hash (state->name);
}

static gboolean
are_namesakes (gconstpointer first, gconstpointer second)
{
  const ViewerState *a = first;
  const ViewerState *b = second;

  return a->parent == b->parent && a->name == b->name && a->sort == b->sort;
}

/* Trees of one name may have nothing else in common, and so a root carries on no other. */
static ViewerState *
revive_or_create (ViewerRecords *self, ViewerState *wanted)
{
  ViewerState *state = g_hash_table_lookup (self->namesakes, wanted);

  if (state && viewer_history_get_last (&state->status) == 0)
    return state;

  state = viewer_replay_new_state (self->recording, wanted->parent, wanted->name, wanted->sort);
  if (state->parent->parent)
    g_hash_table_add (self->namesakes, state);

  return state;
}

static gboolean
read_place (ViewerRecords *self, Record *record, ViewerState *wanted, GError **error)
{
  static const char *const sorts[] = { "leaf", "machine", "sequence", "group", "crowd" };
  guint parent = get_number (record, 2);
  guint level = 0;

  wanted->parent = parent ? look_up (self, self->states, parent, error) : &self->recording->forest;
  if (!wanted->parent)
    return FALSE;

  for (ViewerState *above = wanted->parent; above; above = above->parent)
    if (++level > MAX_LEVELS)
      return viewer_damaged (error, "states nest deeper than a tree allows");

  for (wanted->sort = 0; wanted->sort < G_N_ELEMENTS (sorts); wanted->sort++)
    if (g_str_equal (sorts[wanted->sort], get_text (record, 4)))
      return TRUE;

  return viewer_damaged (error, "“%s” is no sort of state", intern (self, get_text (record, 4)));
}

static gboolean
read_state (ViewerRecords *self, Record *record, GError **error)
{
  gpointer id = GUINT_TO_POINTER (get_number (record, 1));
  ViewerState *state = g_hash_table_lookup (self->states, id);
  ViewerState wanted = { .name = intern (self, get_text (record, 3)) };

  if (!read_place (self, record, &wanted, error))
    return FALSE;
  if (state && (state->parent != wanted.parent || state->sort != wanted.sort))
    return viewer_damaged (error, "the id %u belongs to another state", get_number (record, 1));

  if (!state)
    state = revive_or_create (self, &wanted);
  else if (!state->parent->parent)
    state->name = wanted.name; /* only a root can be renamed */

  /* A chart shows only the child that a path leads through. */
  wanted.initial =
      intern_printf (self, "%.*s", (int) strcspn (get_text (record, 6), "/"), get_text (record, 6));
  if (state->initial != wanted.initial)
    self->recording->n_edits++;

  state->class_name = intern (self, get_text (record, 5));
  state->initial = wanted.initial;
  state->is_terminal = viewer_fields_has_trait (record->fields, "terminal");
  state->is_passed_over = viewer_fields_has_trait (record->fields, "clean-up-on-failure");
  state->is_clean_up =
      state->is_passed_over || viewer_fields_has_trait (record->fields, "clean-up");
  viewer_replay_add (self->recording, state);
  g_hash_table_insert (self->states, id, state);

  return TRUE;
}

static gboolean
read_transition (ViewerRecords *self, Record *record, GError **error)
{
  gpointer id = GUINT_TO_POINTER (get_number (record, 1));
  guint target = get_number (record, 3);
  ViewerTransition *known = g_hash_table_lookup (self->transitions, id);
  ViewerTransition wanted = {
    .source = look_up (self, self->states, get_number (record, 2), error),
    .is_declared = g_str_equal (get_text (record, 4), "declared"),
    .is_on_complete = g_str_equal (get_text (record, 4), "complete"),
    .kind = intern (self, get_text (record, 5)),
    .caption = intern (self, get_text (record, 6)),
    .is_guarded = viewer_fields_has_trait (record->fields, "guarded"),
    .names_guard = viewer_fields_has_trait (record->fields, "guard-is-named"),
    .is_from_any = viewer_fields_has_trait (record->fields, "from-any"),
  };

  if (!wanted.source)
    return FALSE;
  if (target && !(wanted.target = look_up (self, self->states, target, error)))
    return FALSE;

  if (known && known->source == wanted.source && known->target == wanted.target)
    {
      viewer_replay_change_transition (self->recording, known, &wanted);
      return TRUE;
    }

  if (known)
    viewer_replay_remove_transition (self->recording, known);
  g_hash_table_insert (self->transitions, id,
                       viewer_replay_add_transition (self->recording, &wanted));

  return TRUE;
}

/* A root's clock goes back when it starts again, but a timeline must go on. */
static gboolean
read_moment (ViewerRecords *self, Record *record, GError **error)
{
  GArray *moments = self->recording->moments;
  ViewerMoment moment = g_array_index (moments, ViewerMoment, moments->len - 1);
  gint64 real_time = g_variant_get_int64 (record->fields->values[2]);
  gint64 clock = g_variant_get_int64 (record->fields->values[3]);

  if (real_time < moment.real_time)
    return viewer_damaged (error, "the time goes back");
  if (real_time > MAX_TIME || clock < 0 || clock > MAX_TIME)
    return viewer_damaged (error, "a time is out of range");

  moment.tick = g_variant_get_uint64 (record->fields->values[1]);
  moment.position = self->recording->steps->len;
  moment.real_time = real_time;
  moment.clock_time = MIN (moment.clock_time + MAX (0, clock - self->last_clock), MAX_TIME);
  self->last_clock = clock;
  g_array_append_val (moments, moment);

  return TRUE;
}

static gboolean
read_reset (ViewerRecords *self, Record *record, GError **error)
{
  ViewerState *root = look_up (self, self->states, get_number (record, 1), error);

  if (root)
    viewer_replay_remove (self->recording, root);

  return root != NULL;
}

static gboolean
read_ending (ViewerRecords *self, Record *record, GError **error)
{
  self->recording->ending = intern (self, get_text (record, 1));
  return TRUE;
}

static gboolean
read_detail (ViewerRecords *self, Record *record, GError **error)
{
  record->step.detail = intern (self, get_text (record, 2));
  return TRUE;
}

static gboolean
read_event (ViewerRecords *self, Record *record, GError **error)
{
  const char *payload = get_text (record, 3);

  if (!*payload)
    return read_detail (self, record, error);

  record->step.detail = intern_printf (self, "%s  %s", get_text (record, 2), payload);
  return TRUE;
}

static gboolean
read_unhandled (ViewerRecords *self, Record *record, GError **error)
{
  const char *meant = get_text (record, 4);

  read_event (self, record, error);
  if (*meant)
    record->step.detail =
        intern_printf (self, "%s (did you mean “%s”?)", record->step.detail, meant);

  if (*meant || (self->version > 1 && viewer_fields_has_trait (record->fields, "unknown")))
    record->step.tone = VIEWER_TONE_WARNING;
  else if (self->version > 1 && viewer_fields_has_trait (record->fields, "buffered"))
    {
      record->step.kind = "waits";
      record->step.tone = VIEWER_TONE_PLAIN;
    }

  return TRUE;
}

static gboolean
read_value (ViewerRecords *self, Record *record, GError **error)
{
  viewer_replay_change_value (self->recording, record->step.state,
                              intern (self, get_text (record, 2)));
  record->step.detail = intern_printf (self, "%s = %s", get_text (record, 2), get_text (record, 3));
  return TRUE;
}

static gboolean
read_failure (ViewerRecords *self, Record *record, GError **error)
{
  record->step.detail =
      intern_printf (self, "%s (%s, %d)", get_text (record, 2), get_text (record, 3),
                     g_variant_get_int32 (record->fields->values[4]));
  return TRUE;
}

/* The jump of a root's clock to that of a save is no time that has passed. */
static gboolean
read_restoring (ViewerRecords *self, Record *record, GError **error)
{
  ViewerMoment *moment =
      &g_array_index (self->recording->moments, ViewerMoment, record->step.moment);
  gboolean is_suspended = viewer_fields_has_trait (record->fields, "suspended");
  gboolean is_complete = viewer_fields_has_trait (record->fields, "complete");

  if (!record->step.state->parent->parent && record->step.moment > 0 &&
      moment->position == self->recording->steps->len)
    moment->clock_time = moment[-1].clock_time;

  viewer_replay_restore (self->recording, record->step.state, get_number (record, 2),
                         (is_suspended ? VIEWER_SUSPENDED : 0) |
                             (is_complete ? VIEWER_COMPLETE : 0));
  return TRUE;
}

static gboolean
read_count (ViewerRecords *self, Record *record, GError **error)
{
  ViewerState *state = record->step.state;
  guint n = get_number (record, 2);

  if (!state->crowd && state->sort != VIEWER_SORT_CROWD)
    return viewer_damaged (error, "state %u is in no crowd", get_number (record, 1));

  /* The first version has flat charts, and no count of the whole. */
  if (self->version == 1 && state->crowd)
    viewer_replay_count (self->recording, state->crowd,
                         viewer_history_get_last (&state->crowd->agents) -
                             viewer_history_get_last (&state->agents) + n);

  viewer_replay_count (self->recording, state, n);
  record->step.detail = intern_printf (self, n == 1 ? "%u agent" : "%u agents", n);
  return TRUE;
}

static gboolean
read_taking (ViewerRecords *self, Record *record, GError **error)
{
  viewer_replay_take (self->recording, record->step.transition);
  if (g_str_equal (record->step.transition->kind, "refuse"))
    record->step.tone = VIEWER_TONE_IDLE;

  return read_detail (self, record, error);
}

static gboolean
read_refusal (ViewerRecords *self, Record *record, GError **error)
{
  viewer_replay_refuse (self->recording, record->step.transition);
  return read_detail (self, record, error);
}

static gboolean
read_cut (ViewerRecords *self, Record *record, GError **error)
{
  viewer_replay_remove_transition (self->recording, record->step.transition);
  return TRUE;
}

/* The commonest come first. */
static const Kind kinds[] = {
  { "enter", "(su)", STEP_OF_STATE, .replay = viewer_replay_enter },
  { "exit", "(su)", STEP_OF_STATE, .replay = viewer_replay_exit },
  { "at", "(stxx)", .read = read_moment },
  { "event", "(suss)", STEP_OF_STATE, VIEWER_TONE_CAUSE, .read = read_event },
  { "transition", "(sus)", STEP_OF_TRANSITION, VIEWER_TONE_CAUSE, .read = read_taking },
  { "value", "(suss)", STEP_OF_STATE, .read = read_value, 2 },
  { "unhandled", "(susssas)", STEP_OF_STATE, VIEWER_TONE_IDLE, .read = read_unhandled, 2 },
  { "unhandled", "(susss)", STEP_OF_STATE, VIEWER_TONE_IDLE, .read = read_unhandled, 1 },
  { "refused", "(sus)", STEP_OF_TRANSITION, VIEWER_TONE_IDLE, .read = read_refusal },
  { "dropped", "(sus)", STEP_OF_STATE, VIEWER_TONE_IDLE, .read = read_detail },
  { "suspend", "(su)", STEP_OF_STATE, .replay = viewer_replay_suspend },
  { "resume", "(su)", STEP_OF_STATE, .replay = viewer_replay_resume },
  { "complete", "(su)", STEP_OF_STATE, .replay = viewer_replay_complete },
  { "fail", "(sussi)", STEP_OF_STATE, VIEWER_TONE_ERROR, viewer_replay_fail, read_failure },
  { "cancel", "(su)", STEP_OF_STATE, VIEWER_TONE_CAUSE, .version = 2 },
  { "clean-up", "(sus)", STEP_OF_STATE, VIEWER_TONE_WARNING, .read = read_detail, 2 },
  { "retry", "(sus)", STEP_OF_STATE, VIEWER_TONE_WARNING, .read = read_detail, 2 },
  { "restore", "(suuas)", STEP_OF_STATE, .read = read_restoring },
  { "count", "(suu)", STEP_OF_STATE, .read = read_count },
  { "define-state", "(suussssas)", .read = read_state },
  { "define-transition", "(suuusssas)", .read = read_transition },
  { "reset", "(su)", .read = read_reset },
  { "start", "(su)", STEP_OF_STATE },
  { "add", "(su)", STEP_OF_STATE },
  { "remove", "(su)", STEP_OF_STATE, .replay = viewer_replay_remove },
  { "link", "(su)", STEP_OF_TRANSITION },
  { "unlink", "(su)", STEP_OF_TRANSITION, .read = read_cut },
  { "end", "(ss)", .read = read_ending },
};

static const Kind *
find_kind (guint version, const char *line, GError **error)
{
  gsize length = g_str_has_prefix (line, "('") ? strcspn (line + 2, "'") : 0;
  g_autofree char *word = NULL;

  for (guint i = 0; length > 0 && i < G_N_ELEMENTS (kinds); i++)
    if (strncmp (kinds[i].word, line + 2, length) == 0 && !kinds[i].word[length] &&
        (kinds[i].version == 0 || kinds[i].version == version))
      return &kinds[i];

  if (length > 0)
    word = g_utf8_make_valid (line + 2, (gssize) MIN (length, 40));
  g_set_error (error, VIEWER_ERROR, VIEWER_ERROR_DAMAGED,
               word ? "“%s” is no kind of record" : "this is no record", word);

  return NULL;
}

static gboolean
read_subject (ViewerRecords *self, Subject subject, Record *record, GError **error)
{
  ViewerStep *step = &record->step;

  if (subject == STEP_OF_STATE)
    step->state = look_up (self, self->states, get_number (record, 1), error);
  else if ((step->transition = look_up (self, self->transitions, get_number (record, 1), error)))
    step->state = step->transition->source;

  return step->state != NULL;
}

gboolean
viewer_records_read (ViewerRecords *self, const char *line, GError **error)
{
  Record record = { 0 };
  const Kind *kind;

  if (!g_utf8_validate (line, -1, NULL))
    return viewer_damaged (error, "the text is not UTF-8");
  if (!self->is_begun)
    return self->is_begun =
               viewer_parse_opening (line, &self->version, &self->recording->began, error);

  kind = find_kind (self->version, line, error);
  record.fields =
      kind ? viewer_parser_parse (self->parser, kind->word, kind->type, line, error) : NULL;
  if (!record.fields)
    return FALSE;

  record.step = (ViewerStep){ kind->word, .detail = "", .tone = kind->tone };
  record.step.moment = self->recording->moments->len - 1;

  if (kind->subject != NO_STEP && !read_subject (self, kind->subject, &record, error))
    return FALSE;
  if (kind->read && !kind->read (self, &record, error))
    return FALSE;
  if (kind->replay)
    kind->replay (self->recording, record.step.state);
  if (kind->subject != NO_STEP)
    g_array_append_val (self->recording->steps, record.step);

  return TRUE;
}

ViewerRecords *
viewer_records_new (ViewerRecording *recording)
{
  ViewerRecords *self = g_new0 (ViewerRecords, 1);

  self->recording = recording;
  self->parser = viewer_parser_new ();
  self->scratch = g_string_new (NULL);
  self->states = g_hash_table_new (NULL, NULL);
  self->transitions = g_hash_table_new (NULL, NULL);
  self->namesakes = g_hash_table_new (hash_state, are_namesakes);

  return self;
}

void
viewer_records_free (ViewerRecords *self)
{
  g_hash_table_unref (self->states);
  g_hash_table_unref (self->transitions);
  g_hash_table_unref (self->namesakes);
  viewer_parser_free (self->parser);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}
