/* The format of a save, which doc/save-format.md describes, and a save that has been read.
 * The numbers here are stored in users' files, and must never change. */

#pragma once

#include "step/game-change-private.h"
#include "tree/game-children-private.h"
#include "game-save.h"

/* game-format.c */

#define GAME_MAX_SAVE_SIZE (256 << 20)

/* In nanoseconds: no moment that a save tells of is this long before it. */
#define GAME_MAX_AGE ((gint64) 1 << 61)

/* States, parents first; their names; the clocks of those that have one; and notes, by state. */
#define GAME_SAVE_TYPE "(a(uu)aya(tdd)a(uyv))"

typedef enum
{
  GAME_SAVED_LEAF = 0,
  GAME_SAVED_MACHINE = 1,
  GAME_SAVED_GROUP = 2,
  GAME_SAVED_CROWD = 3,
} GameSavedSort;

typedef enum
{
  GAME_SAVED_SORT = 3, /* a GameSavedSort */
  GAME_SAVED_ACTIVE = 1 << 2,
  GAME_SAVED_COMPLETE = 1 << 3,
  GAME_SAVED_DISABLED = 1 << 4,
  GAME_SAVED_FAILED = 1 << 5,
  GAME_SAVED_WORK_DONE = 1 << 6,
  GAME_SAVED_PREVIOUS = 1 << 7,
  GAME_SAVED_REMEMBERED = 1 << 8,
  GAME_SAVED_EDITED = 1 << 9,
  GAME_SAVED_COUNTS_SUFFIXES = 1 << 10,
  GAME_SAVED_HAS_CLOCK = 1 << 11,
  GAME_SAVED_ALL = (1 << 12) - 1,
} GameSavedFlags;

typedef struct
{
  guint32 flags;
  guint32 n_children;
} GameSavedState;

typedef struct
{
  guint64 ticks;
  double elapsed;
  double elapsed_error;
} GameSavedClock;

/* What few states have. */
typedef enum
{
  GAME_NOTE_DATA = 0,
  GAME_NOTE_LEVEL = 1,
  GAME_NOTE_RATE = 2,
  GAME_NOTE_ERROR = 3,
  GAME_NOTE_TIMER = 4,
  GAME_NOTE_SPENT_TIMEOUT = 5,
  GAME_NOTE_WAITING = 6,
  GAME_NOTE_SUFFIX = 7,
  GAME_NOTE_STRETCHES = 8,
  GAME_NOTE_LAST_TICK = 9,
  GAME_NOTE_AGENTS = 10,
  GAME_N_NOTE_KINDS,
} GameNoteKind;

GameSavedSort game_node_get_saved_sort (GameNode *node);
gboolean game_note_is_readable (GVariant *value);
GBytes *game_seal (GVariant *body);
GVariant *game_unseal (GBytes *bytes, GError **error);

/* The first of each pair gives a floating value. The second takes one of the right type. */
GVariant *game_pack_error (const GError *error);
GError *game_unpack_error (GVariant *value);
GVariant *game_pack_timer (const GameTimer *timer, guint n_older_timeouts);
gboolean game_unpack_timer (GVariant *value, GameTimer *timer, guint *n_older_timeouts);
GVariant *game_pack_request (const GameRequest *request);
gboolean game_unpack_request (GVariant *value, GameRequest *request);
void game_unpacked_request_clear (GameRequest *request);
GVariant *game_pack_stretches (const GArray *stretches, gint64 now);
GArray *game_unpack_stretches (GVariant *value, gint64 now);
GVariant *game_pack_timeout (const GameTransition *timeout, GHashTable *ranks);

/* game-notes.c and game-read.c */

typedef struct
{
  GameNoteKind kind;
  GVariant *value;
} GameNote;

/* The properties that a restore must notify only if it changes them. */
typedef enum
{
  GAME_CHANGED_COMPLETE = 1 << 0,
  GAME_CHANGED_ENABLED = 1 << 1,
  GAME_CHANGED_RATE = 1 << 2,
} GameChanged;

/* One saved state. Those inside it follow it directly. */
typedef struct _GameRecord
{
  const char *name;
  guint32 flags;
  guint size; /* it, and all inside it */
  const struct _GameRecord *parent;
  const GameSavedClock *clock; /* NULL for one that is at zero */
  GameNote *notes;
  guint n_notes;

  guint8 is_placed; /* the node is in the tree, where the save has it */
  guint8 is_built;  /* it was not there before */
  guint8 changed;   /* GameChanged */
  GameNode *node;   /* that is to take it on, with a reference; NULL if it is passed over */
} GameRecord;

typedef struct
{
  GVariant *body;
  GameRecord *records;
  guint n_records;
  GameNote *notes;
  guint n_notes;
} GameSave;

#define GAME_FOR_EACH_RECORD(child, record)                                                        \
  for (GameRecord *child = (record) + 1; child < (record) + (record)->size; child += child->size)

static inline gboolean
game_record_is (const GameRecord *self, GameSavedFlags flags)
{
  return (self->flags & flags) != 0;
}

static inline GameSavedSort
game_record_get_sort (const GameRecord *self)
{
  return self->flags & GAME_SAVED_SORT;
}

GVariant *game_record_find_note (const GameRecord *self, GameNoteKind kind);
guint game_record_get_level (const GameRecord *self);
char *game_record_dup_path (const GameRecord *self, GameNode *top);
const char *game_record_find_fault_in_notes (const GameRecord *self);

GameSave *game_save_read (GBytes *bytes, GError **error);
void game_save_free (GameSave *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameSave, game_save_free)

/* game-match.c */

gboolean game_record_is_exact (const GameRecord *self, const GameNode *node);
gboolean game_save_match (GameSave *self, GameNode *top, GameRecreateFunc func, gpointer user_data,
                          GError **error);

/* game-place.c, game-put.c, game-reschedule.c and game-restore.c */

void game_record_place_children (GameRecord *self, GameTree *tree);
void game_record_put (GameRecord *record, GameTree *tree, gboolean suspended);
void game_save_reschedule (GameSave *self, GameSchedule *schedule);
void game_save_restore (GameSave *self);
