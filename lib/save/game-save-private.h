/* Writing a save, and the stages of a restore, in their order: reading the save into records, matching
 * those to states, and making each state as its record says. */

#pragma once

#include "game-format-private.h"
#include "game-marks-private.h"
#include "game-save.h"

/* game-write.c, game-write-time.c and game-fate.c */

typedef struct
{
  GameOutput output;
  gboolean is_outline;  /* it leaves out what makes no difference to what happens next */
  gboolean has_no_code; /* the outline is of a chart with stand-ins */
  GameNode *silent;     /* no save_data is called inside it */
  gboolean is_silent;   /* and the writer is there */
  GameTree *tree;
  GameSchedule *schedule;
  gint64 now;   /* on that schedule */
  GString *way; /* spare */
  guint32 n_states;
  GameNode *culprit; /* the first state that saved a value too deep, or raised an error */
  GError *raised;
  GArray *postponed;
} GameWriter;

GameSavedFlags game_writer_put_clock (GameWriter *self, GameNode *node);
void game_writer_put_time_notes (GameWriter *self, GameNode *node);
void game_writer_put_fate (GameWriter *self, GameNode *node);
void game_writer_rank_postponed (GameWriter *self);

GBytes *game_write_body (GameNode *top, GameNode *silent);
gboolean game_write_outline (GameNode *top, gboolean has_no_code, GString *outline, GError **error);

/* game-record.c and game-read.c */

/* What a restore finds out about a record, or has done for it. */
typedef enum
{
  GAME_RECORD_FOLLOWED = 1 << 0,      /* its state has taken it by a former path */
  GAME_RECORD_MERGED = 1 << 1,        /* it has no state, and its data is let go */
  GAME_RECORD_HAS_HEIRS = 1 << 2,     /* one inside it is either of those */
  GAME_RECORD_CARRIED_ON = 1 << 3,    /* likewise, and that one is active */
  GAME_RECORD_BUILT = 1 << 4,         /* its state is not in the tree as yet */
  GAME_RECORD_NEW = 1 << 5,           /* it stands for a state that the save does not know */
  GAME_RECORD_FRESH = 1 << 6,         /* its state was not active, and so must enter */
  GAME_RECORD_RESHAPED = 1 << 7,      /* its active children are not those that it was saved with */
  GAME_RECORD_PLACED = 1 << 8,        /* its state is in the tree, where the record has it */
  GAME_RECORD_MAY_EXIT = 1 << 9,      /* it has had the hook that its exit is paired with */
  GAME_RECORD_MAY_EMIT = 1 << 10,     /* likewise for “exited” */
  GAME_RECORD_UNPAIRED = 1 << 11,     /* it tells of a timeout that its state lacked */
  GAME_RECORD_NEW_COMPLETE = 1 << 12, /* these have changed, and are to be notified */
  GAME_RECORD_NEW_ENABLED = 1 << 13,
  GAME_RECORD_NEW_RATE = 1 << 14,
  GAME_RECORD_UNHEARD = 1 << 15, /* it is an engine that goes on running, and so emits nothing */
} GameRecordMarks;

/* One saved state. Those inside it follow it directly. */
typedef struct _GameRecord
{
  const char *name;           /* in the body, where its clock and notes follow */
  struct _GameRecord *parent; /* as it was saved */
  GameNode *node;             /* that is to take it on, with a reference; or NULL */
  guint32 size;               /* it, and all inside it */
  guint32 kinds;              /* a bit for each kind of note that it has, and that counts */
  guint32 cover;              /* if it is active: how many pops it is from running */
  guint32 activation;         /* of its state, once that stands */
  guint16 flags;              /* GameSavedFlags */
  guint16 marks;              /* GameRecordMarks */
} GameRecord;

#define GAME_NOTE_BIT(kind) (1U << GAME_NOTE_##kind)

/* The notes that belong to one activation. */
#define GAME_ACTIVATION_NOTES                                                                      \
  (GAME_NOTE_BIT (TIMER) | GAME_NOTE_BIT (WAITING) | GAME_NOTE_BIT (STRETCH) |                     \
   GAME_NOTE_BIT (PAYLOAD) | GAME_NOTE_BIT (WAITING_ERROR) | GAME_NOTE_BIT (POSTPONED))

typedef struct
{
  GBytes *body;
  GameRecord *records; /* they end in GAME_NEAR empty ones, so that a pass can fetch ahead */
  guint n_records;
  GameNode *top;
  gboolean is_own;  /* it was taken of this very tree, a moment ago */
  gint64 now;       /* on the tree's schedule, when it was restored */
  guint32 last_age; /* of the tree's postponed events, by then */

  GameRecord *as_saved; /* the records as they were read, if they have been rearranged */
  guint n_as_saved;

  /* Of those. They are made only if a former path has to be followed. */
  GHashTable *by_name; /* a set, by parent and name */
  GHashTable *by_node;
  GHashTable *merged; /* by the state that replaces it */
} GameSave;

typedef struct
{
  guint64 ticks;
  double elapsed;
  double elapsed_error;
} GameSavedClock;

/* Where a pass over a record's notes of one kind has got to. */
typedef struct
{
  const guint8 *next;
  GameInput fields;
} GameNote;

#define GAME_FOR_EACH_RECORD(child, record)                                                        \
  for (GameRecord *child = (record) + 1; child < (record) + (record)->size; child += child->size)

#define GAME_FOR_ALL_RECORDS(record, save)                                                         \
  for (GameRecord *record = (save)->records; record < (save)->records + (save)->n_records; record++)

#define GAME_FOR_EACH_NOTE(note, record, kind)                                                     \
  for (GameNote note = { NULL };                                                                   \
       game_record_has (record, kind) && game_record_next_note (record, kind, &(note));)

static inline gboolean
game_record_is (const GameRecord *self, GameSavedFlags flags)
{
  return (self->flags & flags) != 0;
}

static inline gboolean
game_record_is_marked (const GameRecord *self, GameRecordMarks marks)
{
  return (self->marks & marks) != 0;
}

static inline gboolean
game_record_is_placed (const GameRecord *self)
{
  return game_record_is_marked (self, GAME_RECORD_PLACED);
}

static inline gboolean
game_record_has (const GameRecord *self, GameNoteKind kind)
{
  return (self->kinds & 1U << kind) != 0;
}

static inline GameSavedSort
game_record_get_sort (const GameRecord *self)
{
  return self->flags & GAME_SAVED_SORT;
}

gboolean game_record_next_note (const GameRecord *self, GameNoteKind kind, GameNote *note);
gboolean game_record_get (const GameRecord *self, GameNoteKind kind, gpointer field);
GVariant *game_record_dup_value (const GameRecord *self, GameNoteKind kind);
GameSavedClock game_record_get_clock (const GameRecord *self);
char *game_record_dup_path (const GameRecord *self, GameNode *top);

GameSave *game_save_new (guint n_records);
GameSave *game_save_ref (GameSave *self);
void game_save_unref (GameSave *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameSave, game_save_unref)

GameSave *game_save_read (GBytes *body, GError **error);

/* game-follow.c */

typedef struct
{
  GameNode *node;
  gboolean is_merged; /* it enters afresh, and takes no data */
} GameHeir;

gboolean game_save_bind_by_names (GameSave *self, GameRecord *record, GameNode *node,
                                  gboolean (*is_wanted) (GameRecord *record, GameNode *node));
void game_save_follow_former_paths (GameSave *self, GameNode *node);
void game_save_index (GameSave *self);
GameRecord *game_save_find_child (GameSave *self, GameRecord *parent, const char *name);
GameNode *game_save_find_target (GameSave *self, GameNode *source, const char *way);
GameHeir *game_find_heirs (GameNode *top, const char *const *saved_paths);

/* game-match.c and game-rearrange.c */

gboolean game_save_match (GameSave *self, GameNode *top, GameRecreateFunc func, gpointer user_data,
                          GError **error);
void game_save_rearrange (GameSave *self);

/* game-undo.c */

typedef struct _GameUndo GameUndo;

GameUndo *game_undo_new (void);
void game_undo_take_out (GameUndo *self, GameTree *tree, GameNode *child);
void game_undo_put_back (GameUndo *self, GameTree *tree);
void game_undo_free (GameUndo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameUndo, game_undo_free)

/* game-pair-timeouts.c */

typedef struct
{
  gconstpointer target;
  double length;
  int partner; /* its index among the others, or -1 */
} GameTimeoutKey;

void game_pair_timeouts (GameTimeoutKey *saved, guint n_saved, GameTimeoutKey *live, guint n_live);
void game_pair_timeouts_by (GameTimeoutKey *saved, guint n_saved, GameTimeoutKey *live,
                            guint n_live, gboolean by_target, gboolean by_length);

/* game-place.c, game-stand.c, game-put.c, game-put-time.c, game-reschedule.c and game-restore.c */

void game_save_place_children (GameSave *self, GameTree *tree, GameUndo *undo);
void game_save_stand (GameSave *self, GameTree *tree);
void game_record_put_error (GameRecord *self);
void game_record_put (GameRecord *self, GameSave *save);
void game_record_put_fate (GameRecord *self, GameSave *save);
void game_record_put_kept (GameRecord *self);
void game_record_put_overrides (GameRecord *self);
void game_record_put_time (GameRecord *self, GameSave *save);
void game_record_put_transitions (GameRecord *self, GameSave *save);
void game_save_reschedule (GameSave *self, GameSchedule *schedule);
void game_save_put_pasts (GameSave *self);
void game_save_fill (GameSave *self, GameTree *tree);
gboolean game_save_restore (GameSave *self, GError **error);
