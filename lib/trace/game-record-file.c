#define _GNU_SOURCE /* for secure_getenv() */

#include "game-record-private.h"

#ifdef G_OS_UNIX

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#define VARIABLE "GAMEFLOW_RECORD"
#define VERSION 2
#define MAX_SIZE (256 << 20)
#define ROOM_FOR_END 128
#define MAX_PENDING 65536

/* A step gets a new “at” record once either time has moved this far; a quiet tree, that far. */
#define STEP_PRECISION G_TIME_SPAN_MILLISECOND
#define QUIET_PRECISION (100 * G_TIME_SPAN_MILLISECOND)

static struct
{
  gsize has_looked; /* at the variable */
  char *path;
  int fd;
  int writer; /* the id of the process that opened it, or 0 while it is not open */
  gint64 began;
  guint64 max_size;

  GMutex lock; /* of the rest */
  GString *pending;
  guint64 size; /* with what is pending */
  GameRecordMoment last;
  gint64 last_time;
  gboolean is_new_call;
  char *fault; /* yet to be told */
} file = { .fd = -1 };

/* A forked child must not even take the lock, which it may have inherited taken. */
static gboolean
is_writer (void)
{
  int writer = g_atomic_int_get (&file.writer);

  return writer != 0 && writer == getpid ();
}

static void
give_up (const char *fault)
{
  if (g_atomic_int_exchange (&file.writer, 0) != 0)
    file.fault = g_strdup (fault);
}

static void
write_pending (void)
{
  for (gsize done = 0; done < file.pending->len && file.writer;)
    {
      gssize n = write (file.fd, file.pending->str + done, file.pending->len - done);

      if (n >= 0)
        done += n;
      else if (errno != EINTR)
        give_up (g_strerror (errno));
    }

  g_string_truncate (file.pending, 0);
}

static void
print_line (GVariant *record)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (record);

  g_string_append_c (g_variant_print_string (held, file.pending, FALSE), '\n');
}

static void
append (GVariant *record)
{
  gsize start = file.pending->len;

  print_line (record);
  file.size += file.pending->len - start;

  if (file.size + ROOM_FOR_END > file.max_size)
    {
      g_autofree char *fault = g_strdup_printf (
          "it has reached its limit of %" G_GUINT64_FORMAT " bytes", file.max_size);

      g_string_truncate (file.pending, start);
      print_line (g_variant_new ("(ss)", "end", fault));
      write_pending ();
      give_up (fault);
    }
  else if (file.pending->len > MAX_PENDING)
    {
      write_pending ();
    }
}

/* The time is read under the lock, and so never goes back from one line to the next. */
static void
append_moment (const GameRecordMoment *moment, gboolean is_due, gint64 precision)
{
  gint64 time = g_get_monotonic_time () - file.began;

  if (!is_due && time - file.last_time < precision &&
      (moment->tree != file.last.tree || ABS (moment->clock - file.last.clock) < precision))
    return;

  append (g_variant_new ("(stxx)", "at", moment->tick, time, moment->clock));
  file.last = *moment;
  file.last_time = time;
}

/* A log handler may well call into a tree. */
static void
unlock_and_warn (void)
{
  g_autofree char *fault = g_steal_pointer (&file.fault);

  g_mutex_unlock (&file.lock);

  if (fault)
    g_warning (VARIABLE ": no more is written to \"%s\": %s", file.path, fault);
}

void
game_record_file_write (const GameRecordMoment *moment, GVariant *record)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (record);

  if (!is_writer ())
    return;

  g_mutex_lock (&file.lock);

  if (moment)
    {
      append_moment (moment,
                     file.is_new_call || moment->tree != file.last.tree ||
                         moment->tick != file.last.tick,
                     STEP_PRECISION);
      file.is_new_call = FALSE;
    }
  append (held);

  unlock_and_warn ();
}

void
game_record_file_flush (const GameRecordMoment *moment)
{
  if (!is_writer ())
    return;

  g_mutex_lock (&file.lock);

  if (moment)
    append_moment (moment, FALSE, QUIET_PRECISION);
  write_pending ();
  file.is_new_call = TRUE;

  unlock_and_warn ();
}

/* A hook may call exit(). */
static void
flush_at_exit (void)
{
  game_record_file_flush (NULL);
}

/* Returns what is wrong, or NULL. The file is emptied only once it is known to be ours. */
static const char *
claim_file (void)
{
  file.fd = open (file.path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);

  if (file.fd < 0)
    return g_strerror (errno);
  if (flock (file.fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return "another process is recording to it";
  if (ftruncate (file.fd, 0) != 0)
    return errno == EINVAL ? "it is not a regular file" : g_strerror (errno);

  return NULL;
}

static const char *
open_file (const char *path)
{
  struct rlimit limit = { RLIM_INFINITY };
  const char *fault;

  g_free (file.path);
  file.path = g_strdup (path);

  /* The system kills a process that writes past its limit. */
  getrlimit (RLIMIT_FSIZE, &limit);
  file.max_size = MIN (limit.rlim_cur, MAX_SIZE);
  if (file.max_size < 2 * (gsize) ROOM_FOR_END)
    return g_strerror (EFBIG);

  fault = claim_file ();
  if (fault)
    {
      if (file.fd >= 0)
        close (file.fd);
      file.fd = -1;
      return fault;
    }

  if (!file.pending)
    {
      file.pending = g_string_new (NULL);
      atexit (flush_at_exit);
    }

  file.last = (GameRecordMoment){ 0 };
  file.last_time = 0;
  file.began = g_get_monotonic_time ();
  file.writer = getpid ();
  print_line (g_variant_new ("(sux)", "gameflow-recording", VERSION, g_get_real_time ()));
  file.size = file.pending->len;

  return NULL;
}

static void
warn_of (const char *fault)
{
  if (fault)
    g_warning (VARIABLE ": nothing is written to \"%s\": %s", file.path, fault);
}

void
game_record_file_begin (const char *path)
{
  if (g_once_init_enter (&file.has_looked))
    g_once_init_leave (&file.has_looked, TRUE);

  game_record_file_flush (NULL);
  file.writer = 0;
  if (file.fd >= 0)
    close (file.fd);

  warn_of (open_file (path));
}

gboolean
game_record_file_is_open (void)
{
  if (g_once_init_enter (&file.has_looked))
    {
#ifdef __linux__
      const char *path = secure_getenv (VARIABLE);
#else
      const char *path = issetugid () ? NULL : getenv (VARIABLE);
#endif
      const char *fault = path && *path ? open_file (path) : NULL;

      /* For child processes. Unlike adding or removing a variable, this cannot move the environment
       * from under another thread. */
      if (file.path)
        g_setenv (VARIABLE, "", TRUE);

      g_once_init_leave (&file.has_looked, TRUE);
      warn_of (fault);
    }

  return is_writer ();
}

#else /* The file is never open, and so the last two are never called. */

void
game_record_file_begin (const char *path)
{
}

gboolean
game_record_file_is_open (void)
{
  return FALSE;
}

void
game_record_file_write (const GameRecordMoment *moment, GVariant *record)
{
}

void
game_record_file_flush (const GameRecordMoment *moment)
{
}

#endif
