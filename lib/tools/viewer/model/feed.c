#include "feed.h"

#define SLICE (12 * G_TIME_SPAN_MILLISECOND)
#define QUIET_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)
#define POLL_MILLISECONDS 33

ViewerFeed *
viewer_feed_new_for_file (GFile *file, GError **error)
{
  ViewerReader *reader = viewer_reader_new (file, error);
  g_autofree char *name = g_file_get_basename (file);
  ViewerFeed *self;

  if (!reader)
    return NULL;

  self = g_new0 (ViewerFeed, 1);
  self->title = g_filename_display_name (name);
  self->file = g_object_ref (file);
  self->reader = reader;
  self->cancellable = g_cancellable_new ();

  return self;
}

static void
on_command_ended (GObject *source, GAsyncResult *result, gpointer data)
{
  GSubprocess *command = G_SUBPROCESS (source);
  ViewerFeed *self = data;

  if (!g_subprocess_wait_finish (command, result, NULL))
    return;

  if (g_subprocess_get_if_signaled (command))
    self->outcome =
        g_strdup_printf ("Ended: %s", g_strsignal (g_subprocess_get_term_sig (command)));
  else
    self->outcome =
        g_strdup_printf ("Ended with status %d", g_subprocess_get_exit_status (command));

  self->is_running = FALSE;
  self->is_at_rest = FALSE;
  self->func (FALSE, self->user_data);
}

ViewerFeed *
viewer_feed_new_for_command (const char *const *argv, char **environment, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_INHERIT);
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("gameflow-XXXXXX.gameflow", &stream, error);
  ViewerFeed *self = file ? viewer_feed_new_for_file (file, error) : NULL;

  if (!self)
    return NULL;

  g_free (self->title);
  self->title = g_filename_display_basename (argv[0]);
  self->owns_file = TRUE;

  if (environment)
    g_subprocess_launcher_set_environ (launcher, environment);
  g_subprocess_launcher_setenv (launcher, "GAMEFLOW_RECORD", g_file_peek_path (file), TRUE);
  self->command = viewer_child_new (launcher, argv, error);
  self->is_running = TRUE;
  if (!self->command)
    g_clear_pointer (&self, viewer_feed_free);

  return self;
}

void
viewer_feed_free (ViewerFeed *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->source, g_source_remove);

  g_clear_pointer (&self->command, viewer_child_free);
  if (self->owns_file)
    g_file_delete (self->file, NULL, NULL);

  viewer_reader_free (self->reader);
  g_clear_error (&self->error);
  g_object_unref (self->cancellable);
  g_object_unref (self->file);
  g_free (self->outcome);
  g_free (self->title);
  g_free (self);
}

static void
begin_again (ViewerFeed *self)
{
  g_autoptr (ViewerReader) other = viewer_reader_new (self->file, NULL);
  ViewerReader *old = self->reader;

  if (!other)
    return;

  self->reader = other;
  other = old;
  self->phase = VIEWER_FEED_LOADING;
  g_clear_error (&self->error);
  self->func (TRUE, self->user_data);
}

/* Returns TRUE if it moved the time of a running command on. */
static gboolean
pass_time (ViewerFeed *self)
{
  ViewerRecording *recording = self->reader->recording;
  gint64 now;

  if (!self->is_running || !self->is_at_rest || recording->began <= 0 || recording->ending)
    return FALSE;

  now = g_get_real_time () - recording->began;
  if (now < recording->now + QUIET_INTERVAL)
    return FALSE;

  recording->now = now;
  return TRUE;
}

static void
read_slice (ViewerFeed *self)
{
  ViewerReader *reader = self->reader;
  goffset before = reader->offset;
  gboolean was_at_rest = self->is_at_rest && self->phase == VIEWER_FEED_FOLLOWING;

  if (!viewer_reader_read (reader, g_get_monotonic_time () + SLICE, &self->error))
    self->phase = VIEWER_FEED_FAILED;
  else if (reader->offset >= reader->size)
    self->phase = VIEWER_FEED_FOLLOWING;

  self->is_at_rest = reader->offset == before && !self->error;
  if (pass_time (self) || !self->is_at_rest || !was_at_rest)
    self->func (FALSE, self->user_data);
}

static gboolean
is_reading (ViewerFeed *self)
{
  return self->phase == VIEWER_FEED_LOADING || self->phase == VIEWER_FEED_FOLLOWING;
}

void
viewer_feed_poll (ViewerFeed *self)
{
  if (viewer_reader_is_outdated (self->reader))
    begin_again (self);
  if (is_reading (self))
    read_slice (self);
}

/* An idle yields to input and to drawing. */
static gboolean
on_turn (gpointer data)
{
  ViewerFeed *self = data;

  if (self->command && !self->is_running && !viewer_child_is_alive (self->command))
    g_clear_pointer (&self->command, viewer_child_free);

  viewer_feed_poll (self);

  if (is_reading (self) && self->reader->offset < self->reader->size)
    self->source = g_idle_add (on_turn, self);
  else
    self->source = g_timeout_add (POLL_MILLISECONDS, on_turn, self);

  return G_SOURCE_REMOVE;
}

void
viewer_feed_start (ViewerFeed *self, ViewerFeedFunc func, gpointer user_data)
{
  self->func = func;
  self->user_data = user_data;
  self->source = g_idle_add (on_turn, self);

  if (self->command)
    g_subprocess_wait_async (self->command->process, self->cancellable, on_command_ended, self);
}

void
viewer_feed_cancel (ViewerFeed *self)
{
  if (self->phase != VIEWER_FEED_LOADING)
    return;

  self->phase = VIEWER_FEED_CANCELLED;
  self->func (FALSE, self->user_data);
}

char *
viewer_feed_dup_status (ViewerFeed *self)
{
  gint64 seconds = self->reader->recording->began / G_USEC_PER_SEC;
  g_autoptr (GDateTime) began = seconds ? g_date_time_new_from_unix_local (seconds) : NULL;

  if (self->is_running || self->outcome)
    return g_strdup (self->is_running ? "Running" : self->outcome);

  return began ? g_date_time_format (began, "Recorded %F %R") : NULL;
}

char *
viewer_feed_dup_notice (ViewerFeed *self)
{
  ViewerReader *reader = self->reader;

  if (self->error)
    return g_strdup (self->error->message);
  if (self->phase == VIEWER_FEED_CANCELLED)
    return g_strdup_printf ("Loading was cancelled after line %u", reader->n_lines);
  if (reader->recording->ending)
    return g_strdup_printf ("The recording ends early: %s", reader->recording->ending);
  if (self->is_at_rest && !self->is_running && viewer_reader_is_within_line (reader))
    return g_strdup_printf ("The recording was cut short in line %u", reader->n_lines + 1);

  return NULL;
}
