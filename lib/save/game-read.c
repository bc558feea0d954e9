/* Reading a save, and refusing one that no tree could have written. Anyone can mend a checksum, so
 * nothing here is taken on trust. */

#include "game-save-private.h"

#include "tree/game-diagnostics-private.h"
#include "game-look-ahead-private.h"

typedef struct
{
  GameSave *save;
  const GameSavedState *states;
  gsize n_states;
  const char *names;
  gsize names_length;
  const GameSavedClock *clocks;
  gsize n_clocks;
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

/* The memory is the body's. */
static gconstpointer
get_array (GVariant *body, gsize index, gsize item_size, gsize *n_items)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (body, index);

  return g_variant_get_fixed_array (array, n_items, item_size);
}

static const char *
take_name (Reader *self)
{
  const char *name = self->names;
  const char *end = self->names_length > 0 ? memchr (name, '\0', self->names_length) : NULL;

  if (!end)
    return NULL;

  self->names_length -= end + 1 - name;
  self->names = end + 1;
  return name;
}

static gboolean
read_state (Reader *self, const GameRecord *parent, guint level)
{
  GameSave *save = self->save;
  const GameSavedState *state;
  GameRecord *record;
  const char *name;

  if (save->n_records == self->n_states)
    return refuse (self, parent, "lacks a state");
  if (level > GAME_MAX_LEVELS)
    return refuse (self, NULL, "nests states past " G_STRINGIFY (GAME_MAX_LEVELS) " levels");

  name = take_name (self);
  if (!name || (parent && !game_is_state_name (name)))
    return refuse (self, parent, "holds a state that has no proper name");

  state = &self->states[save->n_records];
  record = &save->records[save->n_records++];
  *record = (GameRecord){ name, state->flags, .parent = parent };

  if (game_record_is (record, GAME_SAVED_HAS_CLOCK))
    {
      if (self->n_clocks == 0)
        return refuse (self, record, "lacks its clock");
      self->n_clocks--;
      record->clock = self->clocks++;
    }

  for (guint i = 0; i < state->n_children; i++)
    if (!read_state (self, record, level + 1))
      return FALSE;

  record->size = save->records + save->n_records - record;
  return TRUE;
}

static gboolean
read_notes (Reader *self)
{
  GameSave *save = self->save;
  g_autoptr (GVariant) notes = g_variant_get_child_value (save->body, 3);
  gsize n_notes = g_variant_n_children (notes);
  guint32 last = 0;

  /* GVariant would put a default in place of whatever is malformed. */
  if (!g_variant_is_normal_form (notes))
    return refuse (self, NULL, "has malformed notes");

  save->notes = g_new (GameNote, n_notes);

  for (gsize i = 0; i < n_notes; i++)
    {
      GameNote *note = &save->notes[save->n_notes++];
      guint32 index;
      guint8 kind;

      g_variant_get_child (notes, i, "(uyv)", &index, &kind, &note->value);
      if (index < last || index >= save->n_records || kind >= GAME_N_NOTE_KINDS)
        return refuse (self, NULL, "has a note that is out of order, or of no known kind");

      note->kind = kind;
      if (save->records[index].n_notes++ == 0)
        save->records[index].notes = note;
      last = index;
    }

  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Sorted, since names can be chosen so that they all have one hash. */
static gboolean
has_namesakes (GameRecord *record, guint n_children)
{
  g_autofree const char **names = g_new (const char *, n_children);
  guint n_names = 0;

  GAME_FOR_EACH_RECORD (child, record)
    names[n_names++] = child->name;
  qsort (names, n_names, sizeof *names, compare_names);

  for (guint i = 1; i < n_names; i++)
    if (g_str_equal (names[i - 1], names[i]))
      return TRUE;

  return FALSE;
}

static guint
count_children (GameRecord *record, GameSavedFlags flag)
{
  guint count = 0;

  GAME_FOR_EACH_RECORD (child, record)
    count += game_record_is (child, flag);

  return count;
}

/* Each of its active children must have a level of its own, with none left out. */
static gboolean
has_sound_stack (GameRecord *machine)
{
  guint depth = count_children (machine, GAME_SAVED_ACTIVE);
  g_autofree guint8 *taken = g_new0 (guint8, depth);

  GAME_FOR_EACH_RECORD (child, machine)
    if (game_record_is (child, GAME_SAVED_ACTIVE) &&
        (game_record_get_level (child) >= depth || taken[game_record_get_level (child)]++))
      return FALSE;

  return TRUE;
}

static const char *
find_fault (GameRecord *record, guint n_children)
{
  const GameSavedClock *clock = record->clock;
  gboolean is_active = game_record_is (record, GAME_SAVED_ACTIVE);
  GameSavedSort sort = game_record_get_sort (record);

  if (record->flags & ~GAME_SAVED_ALL)
    return "has flags of no known kind";
  if (clock &&
      !(game_is_time (clock->elapsed) && ABS (clock->elapsed_error) <= clock->elapsed * 0x1p-40))
    return "has an impossible clock";
  if (!record->parent && !is_active)
    return "is not active";
  if (record->parent && is_active && !game_record_is (record->parent, GAME_SAVED_ACTIVE))
    return "is active in a state that is not";
  if (n_children > 0 && sort != GAME_SAVED_MACHINE && sort != GAME_SAVED_GROUP)
    return "has children, but is neither a machine nor a group";
  if (n_children > 1 && has_namesakes (record, n_children))
    return "has two children of one name";
  if (sort == GAME_SAVED_MACHINE && !has_sound_stack (record))
    return "has two children at one place on its stack, or a gap there";
  if (count_children (record, GAME_SAVED_PREVIOUS) > 1 ||
      count_children (record, GAME_SAVED_REMEMBERED) > 1)
    return "remembers two children";

  return NULL;
}

static gboolean
check_records (Reader *self)
{
  GameSave *save = self->save;

  /* From the end, so that a child's level is known to be one before its machine reads it. */
  for (guint i = save->n_records; i-- > 0;)
    {
      const char *fault = game_record_find_fault_in_notes (&save->records[i]);

      if (!fault)
        fault = find_fault (&save->records[i], self->states[i].n_children);
      if (fault)
        return refuse (self, &save->records[i], fault);
    }

  return TRUE;
}

GameSave *
game_save_read (GBytes *bytes, GError **error)
{
  g_autoptr (GameSave) save = g_new0 (GameSave, 1);
  Reader self = { save, .error = error };

  save->body = game_unseal (bytes, error);
  if (!save->body)
    return NULL;

  self.states = get_array (save->body, 0, sizeof (GameSavedState), &self.n_states);
  self.names = get_array (save->body, 1, 1, &self.names_length);
  self.clocks = get_array (save->body, 2, sizeof (GameSavedClock), &self.n_clocks);
  save->records = g_new0 (GameRecord, self.n_states + GAME_NEAR);

  if (!read_state (&self, NULL, 1))
    return NULL;
  if (save->n_records < self.n_states || self.names_length > 0 || self.n_clocks > 0)
    {
      refuse (&self, NULL, "has states, names or clocks that belong nowhere");
      return NULL;
    }

  return read_notes (&self) && check_records (&self) ? g_steal_pointer (&save) : NULL;
}

void
game_save_free (GameSave *self)
{
  for (guint i = 0; i < self->n_records; i++)
    {
      game_record_look_ahead (&self->records[i]);
      if (self->records[i].node)
        g_object_unref (state_of (self->records[i].node));
    }
  for (guint i = 0; i < self->n_notes; i++)
    g_variant_unref (self->notes[i].value);

  g_free (self->records);
  g_free (self->notes);
  g_clear_pointer (&self->body, g_variant_unref);
  g_free (self);
}
