#include "recording.h"

static void
kept_free (gpointer kept)
{
  g_free (((ViewerKept *) kept)->changes.marks);
  g_free (kept);
}

static void
state_free (gpointer data)
{
  ViewerState *state = data;

  while (state->outgoing)
    {
      g_autofree ViewerTransition *transition = state->outgoing;

      state->outgoing = transition->next_outgoing;
      g_free (transition->present.marks);
      g_free (transition->taken.marks);
      g_free (transition->refused.marks);
    }

  g_free (state->status.marks);
  g_free (state->entries.marks);
  g_free (state->current.marks);
  g_free (state->covered.marks);
  g_free (state->agents.marks);
  g_slist_free_full (state->kept, kept_free);
  g_slist_free (state->added_children);
  g_slist_free (state->added_transitions);
  g_clear_pointer (&state->stack, g_ptr_array_unref);
  g_free (state);
}

ViewerRecording *
viewer_recording_new (void)
{
  ViewerRecording *self = g_new0 (ViewerRecording, 1);

  self->states = g_ptr_array_new_with_free_func (state_free);
  self->steps = g_array_new (FALSE, FALSE, sizeof (ViewerStep));
  self->moments = g_array_new (FALSE, TRUE, sizeof (ViewerMoment));
  self->texts = g_string_chunk_new (4096);
  g_array_set_size (self->moments, 1);

  return self;
}

void
viewer_recording_free (ViewerRecording *self)
{
  g_ptr_array_unref (self->states);
  g_array_unref (self->steps);
  g_array_unref (self->moments);
  g_string_chunk_free (self->texts);
  g_free (self);
}

static const ViewerMoment *
get_moment (const ViewerRecording *self, guint position)
{
  guint index = position ? viewer_recording_get_step (self, position)->moment : 0;

  return &g_array_index (self->moments, ViewerMoment, index);
}

static const ViewerMoment *
get_last_moment (const ViewerRecording *self)
{
  return &g_array_index (self->moments, ViewerMoment, self->moments->len - 1);
}

gboolean
viewer_recording_uses_clock (const ViewerRecording *self)
{
  return self->is_played || (self->forest.first_child == self->forest.last_child &&
                             get_last_moment (self)->clock_time > 0);
}

static gint64
get_time (const ViewerRecording *self, const ViewerMoment *moment)
{
  return viewer_recording_uses_clock (self) ? moment->clock_time : moment->real_time;
}

gint64
viewer_recording_get_time (const ViewerRecording *self, guint position)
{
  return get_time (self, get_moment (self, position));
}

/* A clock that moves with no tick is a tickless engine's, and goes on while the program sleeps. */
gint64
viewer_recording_get_end (const ViewerRecording *self)
{
  const ViewerMoment *last = get_last_moment (self);
  gboolean goes_on = !viewer_recording_uses_clock (self) || last->tick == 0;

  return get_time (self, last) + (goes_on ? MAX (self->now - last->real_time, 0) : 0);
}

/* How many there are up to and including @time. */
static guint
count_moments (const ViewerRecording *self, gint64 time)
{
  guint low = 0;
  guint high = self->moments->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (get_time (self, &g_array_index (self->moments, ViewerMoment, middle)) <= time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

guint64
viewer_recording_get_tick (const ViewerRecording *self, guint position, gint64 time)
{
  if (time <= viewer_recording_get_time (self, position))
    return get_moment (self, position)->tick;

  return g_array_index (self->moments, ViewerMoment, count_moments (self, time) - 1).tick;
}

guint
viewer_recording_find_time (const ViewerRecording *self, gint64 time)
{
  guint n = count_moments (self, time);

  return n < self->moments->len ? g_array_index (self->moments, ViewerMoment, n).position
                                : self->steps->len;
}

const char *
viewer_recording_get_value (const ViewerRecording *self, const ViewerKept *kept, guint position)
{
  guint changed_at = viewer_history_at (&kept->changes, position).position;

  return changed_at ? viewer_recording_get_step (self, changed_at)->detail : NULL;
}

gboolean
viewer_state_holds (const ViewerState *self, const ViewerState *other)
{
  while (other && other != self)
    other = other->parent;

  return other != NULL;
}

ViewerState *
viewer_state_get_child_toward (const ViewerState *self, ViewerState *other)
{
  while (other && other->parent != self)
    other = other->parent;

  return other;
}

ViewerState *
viewer_state_get_chart (ViewerState *self)
{
  while (self && !viewer_state_is_machine (self) && self->sort != VIEWER_SORT_CROWD)
    self = self->parent;

  return self;
}

static char *
dup_path (const ViewerState *self, guint max_names)
{
  GString *path = g_string_new (NULL);

  for (; self->parent->parent && max_names > 0; self = self->parent, max_names--)
    g_string_prepend_c (g_string_prepend (path, self->name), '/');

  if (self->parent->parent)
    g_string_prepend (path, "…");
  else if (self->parent->first_child != self->parent->last_child)
    g_string_prepend (path, self->name);
  else if (path->len == 0)
    g_string_append_c (path, '/');

  return g_string_free (path, FALSE);
}

char *
viewer_state_dup_path (const ViewerState *self)
{
  return dup_path (self, G_MAXUINT);
}

char *
viewer_state_dup_short_path (const ViewerState *self)
{
  return dup_path (self, 2);
}

char *
viewer_transition_dup_summary (const ViewerTransition *self)
{
  GString *summary = g_string_new (self->caption);

  if (self->target)
    {
      gboolean is_near =
          self->target->parent == (self->is_from_any ? self->source : self->source->parent);
      g_autofree char *path = viewer_state_dup_short_path (self->target);

      g_string_append_printf (summary, " → %s", is_near ? self->target->name : path);
    }
  if (!g_str_equal (self->kind, "go"))
    g_string_append_printf (summary, " (%s)", self->kind);

  return g_string_free (summary, FALSE);
}
