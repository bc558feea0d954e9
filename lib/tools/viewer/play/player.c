#include "player.h"

#include "analysis/game-analysis-private.h"
#include "trace/game-record-private.h"

gboolean
viewer_file_is_chart (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  const char *suffix = strrchr (name, '.');

  return suffix && g_ascii_strcasecmp (suffix, ".flow") == 0;
}

/* Moves that are no longer possible are forgotten. */
static void
replay (ViewerPlayer *self)
{
  g_clear_pointer (&self->trial, viewer_trial_free);
  game_record_file_begin (g_file_peek_path (self->recording));
  self->trial = viewer_trial_new (self->chart);

  for (guint i = 0; i < self->moves->len;)
    if (viewer_trial_make (self->trial, &g_array_index (self->moves, ViewerMove, i)))
      i++;
    else
      g_array_remove_index (self->moves, i);
}

static char *
dup_findings (GameChart *chart, const char *name)
{
  g_autoptr (GArray) findings = game_description_check (game_chart_get_description (chart));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    {
      const GameFinding *finding = &g_array_index (findings, GameFinding, i);

      g_string_append_printf (text, "%s%s:%u:%u: %s", i ? "\n" : "", name, finding->span.line,
                              finding->span.column, finding->message);
    }

  return g_string_free (text, text->len == 0);
}

/* Sets the faults in any case. */
static gboolean
load (ViewerPlayer *self, GError **error)
{
  g_autoptr (GameChart) chart = game_chart_load (self->file, self->name, error);

  g_clear_pointer (&self->findings, g_free);
  g_free (self->faults);
  self->faults = chart ? NULL : g_utf8_make_valid ((*error)->message, -1);
  if (!chart)
    return FALSE;

  self->findings = dup_findings (chart, self->name);
  g_set_object (&self->chart, chart);

  return TRUE;
}

static void
on_file_changed (ViewerPlayer *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autoptr (GError) error = NULL;

  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    return;

  if (load (self, &error))
    replay (self);
  self->func (self->user_data);
}

ViewerPlayer *
viewer_player_new (GFile *file, GError **error)
{
  g_autoptr (ViewerPlayer) self = g_new0 (ViewerPlayer, 1);
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GError) cause = NULL;
  g_autofree char *base = g_file_get_basename (file);

  self->file = g_object_ref (file);
  self->name = g_filename_display_name (base);
  self->moves = viewer_moves_new ();
  self->recording = g_file_new_tmp ("gameflow-XXXXXX.gameflow", &stream, error);
  self->monitor =
      self->recording ? g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, error) : NULL;
  if (!self->monitor)
    return NULL;

  if (!load (self, &cause) && cause->domain != GAME_CHART_ERROR)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  return g_steal_pointer (&self);
}

void
viewer_player_free (ViewerPlayer *self)
{
  if (self->monitor)
    g_signal_handlers_disconnect_by_data (self->monitor, self);
  if (self->recording)
    g_file_delete (self->recording, NULL, NULL);

  g_clear_pointer (&self->trial, viewer_trial_free);
  g_clear_object (&self->chart);
  g_clear_object (&self->monitor);
  g_clear_object (&self->recording);
  g_object_unref (self->file);
  g_array_unref (self->moves);
  g_free (self->name);
  g_free (self->faults);
  g_free (self->findings);
  g_free (self);
}

void
viewer_player_start (ViewerPlayer *self, ViewerPlayerFunc func, gpointer user_data)
{
  self->func = func;
  self->user_data = user_data;
  g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (on_file_changed), self);

  if (self->chart)
    replay (self);
  func (user_data);
}

void
viewer_player_make (ViewerPlayer *self, const ViewerMove *move)
{
  if (viewer_trial_make (self->trial, move))
    g_array_append_vals (self->moves,
                         &(ViewerMove){ move->kind, g_strdup (move->subject), move->error }, 1);

  self->func (self->user_data);
}

void
viewer_player_rewind (ViewerPlayer *self, guint n_moves)
{
  g_array_set_size (self->moves, MIN (n_moves, self->moves->len));
  replay (self);
  self->func (self->user_data);
}
