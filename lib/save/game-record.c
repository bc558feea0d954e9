/* A save that has been read, and what its records say. */

#include "game-look-ahead-private.h"

#define CLOCK_SIZE 24

G_STATIC_ASSERT (sizeof (GameSavedClock) == CLOCK_SIZE);

static const guint8 *
skip_name (const GameRecord *self)
{
  return (const guint8 *) self->name + strlen (self->name) + 1;
}

GameSavedClock
game_record_get_clock (const GameRecord *self)
{
  GameSavedClock clock = { 0 };
  guint64 fields[3];

  if (!game_record_is (self, GAME_SAVED_HAS_CLOCK))
    return clock;

  memcpy (fields, skip_name (self), sizeof fields);
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    fields[i] = GUINT64_FROM_LE (fields[i]);
  memcpy (&clock, fields, sizeof clock);

  return clock;
}

gboolean
game_record_next_note (const GameRecord *self, GameNoteKind kind, GameNote *note)
{
  if (!note->next)
    note->next = skip_name (self) + (game_record_is (self, GAME_SAVED_HAS_CLOCK) ? CLOCK_SIZE : 0);

  while (*note->next != GAME_NOTE_END)
    {
      const guint8 *start = note->next;
      const guint8 *fields = start + GAME_NOTE_HEADER_SIZE;

      note->next = fields + game_read_uint32 (start + sizeof (guint8));
      note->fields = (GameInput){ fields, note->next, .is_checked = TRUE };
      if (*start == kind)
        return TRUE;
    }

  return FALSE;
}

/* For a kind of note that has one field, which is left alone if there is no such note. */
gboolean
game_record_get (const GameRecord *self, GameNoteKind kind, gpointer field)
{
  GAME_FOR_EACH_NOTE (note, self, kind)
  {
    game_input_take (&note.fields, game_note_formats[kind], field);
    return TRUE;
  }

  return FALSE;
}

/* NULL if there is no such note. */
GVariant *
game_record_dup_value (const GameRecord *self, GameNoteKind kind)
{
  GVariant *value = NULL;

  game_record_get (self, kind, &value);
  return value;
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

static void
free_records (GameRecord *records, guint n_records)
{
  for (guint i = 0; i < n_records; i++)
    {
      game_record_look_ahead (&records[i]);
      if (records[i].node)
        game_node_unref (records[i].node);
    }

  g_free (records);
}

/* It has room for so many, and none as yet. */
GameSave *
game_save_new (guint n_records)
{
  GameSave *self = g_rc_box_new0 (GameSave);

  self->records = g_new0 (GameRecord, n_records + GAME_NEAR);
  return self;
}

GameSave *
game_save_ref (GameSave *self)
{
  return g_rc_box_acquire (self);
}

static void
save_clear (GameSave *self)
{
  g_clear_pointer (&self->by_name, g_hash_table_unref);
  g_clear_pointer (&self->by_node, g_hash_table_unref);
  g_clear_pointer (&self->merged, g_hash_table_unref);
  free_records (self->records, self->n_records);
  free_records (self->as_saved, self->n_as_saved);
  g_clear_pointer (&self->body, g_bytes_unref);
}

void
game_save_unref (GameSave *self)
{
  g_rc_box_release_full (self, (GDestroyNotify) save_clear);
}
