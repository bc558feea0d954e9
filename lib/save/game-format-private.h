/* The bytes of a save, which FORMAT.md describes. The numbers here are stored in users' files, and
 * must never change. */

#pragma once

#include "step/game-change-private.h"
#include "tree/game-children-private.h"

#define GAME_SAVE_HEADER_SIZE 48
#define GAME_MAX_SAVE_SIZE (256 << 20)

/* In nanoseconds: no moment that a save tells of is this long before it. */
#define GAME_MAX_AGE ((gint64) 1 << 61)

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
  GAME_SAVED_EXACT = 1 << 9, /* it has lost whichever children the save lacks */
  GAME_SAVED_COUNTS_SUFFIXES = 1 << 10,
  GAME_SAVED_HAS_CLOCK = 1 << 11,
  GAME_SAVED_SPAWNED = 1 << 12,
  GAME_SAVED_REPLACES = 1 << 13, /* a built child of its name has been removed */
  GAME_SAVED_REMOVED = 1 << 14,  /* it stands for a built child that is gone, and is only a name */
  GAME_SAVED_HAS_RUN = 1 << 15,  /* since its tree last started */
  GAME_SAVED_ALL = (1 << 16) - 1,
} GameSavedFlags;

/* What few states have. game-notes.c gives the fields of each. */
typedef enum
{
  GAME_NOTE_DATA = 0,
  GAME_NOTE_LEVEL = 1,
  GAME_NOTE_RATE = 2,
  GAME_NOTE_ERROR = 3,
  GAME_NOTE_TIMER = 4,
  GAME_NOTE_TRANSITION = 5,
  GAME_NOTE_WAITING = 6,
  GAME_NOTE_SUFFIX = 7,
  GAME_NOTE_STRETCH = 8,
  GAME_NOTE_LAST_TICK = 9,
  GAME_NOTE_AGENTS = 10,
  GAME_NOTE_KEPT = 11,
  GAME_NOTE_OVERRIDE = 12,
  GAME_NOTE_PAYLOAD = 13,
  GAME_NOTE_DURATION = 14,
  GAME_NOTE_OWED = 15,
  GAME_NOTE_LAST_ID = 16,
  GAME_NOTE_FATE = 17,
  GAME_NOTE_WAITING_ERROR = 18,
  GAME_NOTE_ATTEMPT = 19,
  GAME_NOTE_POSTPONED = 20,
  GAME_NOTE_TICKED = 21,
  GAME_N_NOTE_KINDS,
  GAME_NOTE_END = 255, /* follows a state's last note */
} GameNoteKind;

/* Its kind and its size */
#define GAME_NOTE_HEADER_SIZE 5

/* Two of the bits in a fate's note */
#define GAME_SAVED_ENDING 1
#define GAME_SAVED_ENDED 64

typedef enum
{
  GAME_SAVED_LATER = 0,
  GAME_SAVED_EVERY = 1,
  GAME_SAVED_BUFFERED = 2,
  GAME_SAVED_DELAY_WAIT = 3,
  GAME_SAVED_WHEN_WAIT = 4,
  GAME_SAVED_RETRY_WAIT = 5,
  GAME_SAVED_ASYNC_WAIT = 6,
  GAME_N_SAVED_TIMER_KINDS,
} GameSavedTimerKind;

typedef enum
{
  GAME_SAVED_TIMEOUT = 0,
  GAME_SAVED_WHEN = 1,
  GAME_SAVED_RANKED_TIMEOUT = 2, /* its length is its rank among those with the same target */
  GAME_SAVED_REPEATING_TIMEOUT = 3,
  GAME_N_SAVED_TRIGGERS,
} GameSavedTrigger;

/* game-fields.c: writing and reading fields, each of which has a letter in a format string.
 *
 *   y  a byte, as a guint           d  a double
 *   u  a guint32, or an int         s  a string
 *   t  a guint64, or a gint64       v  a GVariant, or NULL
 */

typedef struct
{
  GString *bytes;
  gboolean is_too_large; /* and so a value has been left out */
  gboolean is_too_deep;  /* a value could not be read back */
} GameOutput;

/* Consumes a floating value. */
void game_output_put (GameOutput *self, const char *format, ...);
void game_output_put_note (GameOutput *self, GameNoteKind kind, ...);
void game_output_patch (GameOutput *self, gsize offset, guint32 number);

typedef struct
{
  const guint8 *at;
  const guint8 *end;
  gboolean is_checked; /* these bytes have been read before, and were sound */
  gboolean is_broken;  /* a field was cut short or malformed. It and all after it read as zero */
} GameInput;

/* Takes a pointer for each field, or NULL. A string is borrowed, and a value is the caller's. */
void game_input_take (GameInput *self, const char *format, ...);

static inline guint32
game_read_uint32 (const guint8 *bytes)
{
  guint32 number;

  memcpy (&number, bytes, sizeof number);
  return GUINT32_FROM_LE (number);
}

GVariant *game_swap_unless_little_endian (GVariant *value);

/* game-envelope.c */

GBytes *game_seal (GString *bytes);
GBytes *game_unseal (GBytes *bytes, GError **error);

/* game-upgrade.c */

GBytes *game_upgrade_body (GBytes *body);

/* game-notes.c */

G_GNUC_INTERNAL extern const char *const game_note_formats[GAME_N_NOTE_KINDS];

typedef struct
{
  GameSavedTimerKind kind;
  guint n_older; /* of the state's timeouts */
  GameTimer timer;
} GameSavedTimer;

typedef struct
{
  GameSavedTrigger trigger;
  const char *way; /* from its source to its target */
  double length;   /* that it was built with */
  double duration;
  double n_fired;
} GameSavedTransition;

GameSavedSort game_node_get_saved_sort (GameNode *node);
GameSavedTimerKind game_node_get_saved_wait (GameNode *node);
double game_transition_get_length (GameTransition *self);
void game_append_way (GString *way, GameNode *from, GameNode *to);

void game_output_put_error (GameOutput *self, GameNoteKind kind, const GError *error);
GError *game_input_take_error (GameInput *self);
void game_output_put_request (GameOutput *self, GameNoteKind kind, const GameRequest *request);
void game_input_take_request (GameInput *self, GameRequest *request);
void game_saved_request_clear (GameRequest *request);
void game_input_take_timer (GameInput *self, GameSavedTimer *saved);
void game_input_take_transition (GameInput *self, GameSavedTransition *saved);
