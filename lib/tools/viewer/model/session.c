#include "session.h"

static guint changed_signal;

G_DEFINE_FINAL_TYPE (ViewerSession, viewer_session, G_TYPE_OBJECT)

static void
announce (ViewerSession *self, ViewerChange changes)
{
  g_signal_emit (self, changed_signal, 0, changes);
}

static ViewerState *
find_first_chart (ViewerState *state, guint min_children)
{
  guint n_children = state->last_child ? state->last_child->rank + 1 : 0;
  ViewerState *found =
      viewer_state_get_chart (state) == state && n_children >= min_children ? state : NULL;

  for (ViewerState *child = state->first_child; child && !found; child = child->next_sibling)
    found = find_first_chart (child, min_children);

  return found;
}

/* Left to itself it passes over small machines, which often just hold the program. */
static ViewerState *
find_charted (ViewerSession *self)
{
  ViewerState *forest = (ViewerState *) &self->recording->forest;
  ViewerState *found = viewer_state_get_chart (self->selected);

  if (!found)
    found = find_first_chart (self->selected ? self->selected : forest, 3);

  return found ? found : find_first_chart (forest, 0);
}

static void
refilter (ViewerSession *self)
{
  g_clear_pointer (&self->filter, viewer_filter_free);
  self->filter = viewer_filter_new (self->recording, self->selected, self->search,
                                    self->only_trouble ? VIEWER_TONE_IDLE : VIEWER_TONE_PLAIN);
}

static void
move_to_end (ViewerSession *self)
{
  self->position = self->recording->steps->len;
  self->time = viewer_recording_get_end (self->recording);
}

static void
viewer_session_finalize (GObject *object)
{
  ViewerSession *self = VIEWER_SESSION (object);

  viewer_filter_free (self->filter);
  viewer_recording_free (self->empty);
  g_free (self->search);

  G_OBJECT_CLASS (viewer_session_parent_class)->finalize (object);
}

static void
viewer_session_class_init (ViewerSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = viewer_session_finalize;

  changed_signal = g_signal_new ("changed", VIEWER_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
viewer_session_init (ViewerSession *self)
{
  self->recording = self->empty = viewer_recording_new ();
  self->search = g_strdup ("");
  refilter (self);
}

ViewerSession *
viewer_session_new (void)
{
  return g_object_new (VIEWER_TYPE_SESSION, NULL);
}

void
viewer_session_set_recording (ViewerSession *self, const ViewerRecording *recording)
{
  self->recording = recording ? recording : self->empty;
  self->selected = NULL;
  self->follows = TRUE;
  self->charted = find_charted (self);
  move_to_end (self);
  refilter (self);
  announce (self, G_MAXUINT);
}

void
viewer_session_catch_up (ViewerSession *self)
{
  gboolean uses_clock = viewer_recording_uses_clock (self->recording);

  viewer_filter_update (self->filter);
  if (!self->charted)
    self->charted = find_charted (self);

  if (self->follows)
    move_to_end (self);
  else if (uses_clock != self->uses_clock)
    self->time = viewer_recording_get_time (self->recording, self->position);

  self->uses_clock = uses_clock;
  announce (self, VIEWER_CHANGE_GROWTH | (self->follows ? VIEWER_CHANGE_CURSOR : 0));
}

static void
move (ViewerSession *self, guint position, gint64 time)
{
  self->position = position;
  self->time = time;
  self->follows = FALSE;
  announce (self, VIEWER_CHANGE_CURSOR);
}

void
viewer_session_set_position (ViewerSession *self, guint position)
{
  position = MIN (MAX (position, 1), self->recording->steps->len);
  move (self, position, viewer_recording_get_time (self->recording, position));
}

void
viewer_session_set_time (ViewerSession *self, gint64 time)
{
  time = CLAMP (time, 0, viewer_recording_get_end (self->recording));
  move (self, viewer_recording_find_time (self->recording, time), time);
}

void
viewer_session_set_follows (ViewerSession *self, gboolean follows)
{
  self->follows = follows;
  if (follows)
    move_to_end (self);
  announce (self, VIEWER_CHANGE_CURSOR);
}

static gboolean
is_activation (const ViewerStep *step)
{
  return g_str_equal (step->kind, "enter") || g_str_equal (step->kind, "restore");
}

void
viewer_session_go_before_stop (ViewerSession *self)
{
  guint position = self->recording->steps->len;

  VIEWER_FOR_EACH_CHILD (root, &self->recording->forest)
    if (viewer_state_get_status (root, position) & VIEWER_ACTIVE)
      return;

  while (position > 1 && !is_activation (viewer_recording_get_step (self->recording, position)))
    position--;

  viewer_session_set_position (self, position);
}

void
viewer_session_step (ViewerSession *self, int n_steps)
{
  gint64 n_rows = self->filter->positions->len;
  gint64 n_behind =
      viewer_filter_count (self->filter, self->position - (n_steps < 0 && self->position > 0));
  gint64 row = n_behind + n_steps - (n_steps > 0);

  if (n_steps < 0 ? n_behind > 0 : n_behind < n_rows)
    viewer_session_set_position (
        self, viewer_filter_get_position (self->filter, CLAMP (row, 0, n_rows - 1)));
}

void
viewer_session_select (ViewerSession *self, ViewerState *state)
{
  if (state == self->selected)
    return;

  self->selected = state;
  if (state)
    self->charted = find_charted (self);
  refilter (self);
  announce (self, VIEWER_CHANGE_SELECTION | VIEWER_CHANGE_FILTER);
}

void
viewer_session_select_path (ViewerSession *self, const char *path)
{
  for (guint i = 0; i < self->recording->states->len && !self->selected; i++)
    {
      g_autofree char *other = viewer_state_dup_path (self->recording->states->pdata[i]);

      if (g_str_equal (path, other))
        viewer_session_select (self, self->recording->states->pdata[i]);
    }
}

void
viewer_session_search (ViewerSession *self, const char *search, gboolean only_trouble)
{
  g_free (self->search);
  self->search = g_strdup (search);
  self->only_trouble = only_trouble;
  refilter (self);
  announce (self, VIEWER_CHANGE_FILTER);
}
