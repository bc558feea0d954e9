#include "model/session.h"
#include "support.h"

typedef struct
{
  ViewerReader *reader;
  ViewerRecording *recording;
  ViewerSession *session;
} Sample;

static void
sample_clear (Sample *self)
{
  g_object_unref (self->session);
  viewer_reader_free (self->reader);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static Sample
open_sample (void)
{
  g_autoptr (GFile) file = sample_file ();
  Sample self = { read_file (file), .session = viewer_session_new () };

  self.recording = self.reader->recording;
  viewer_session_set_recording (self.session, self.recording);

  return self;
}

static void
assert_listed (Sample *sample, const char *expected)
{
  ViewerFilter *filter = sample->session->filter;
  g_autoptr (GString) listed = g_string_new (NULL);

  for (guint row = 0; row < filter->positions->len; row++)
    {
      const ViewerStep *step =
          viewer_recording_get_step (sample->recording, viewer_filter_get_position (filter, row));

      g_string_append_printf (listed, "%s%s %s", row ? ", " : "", step->kind, step->state->name);
    }

  g_assert_cmpstr (listed->str, ==, expected);
}

static void
test_a_search_needs_all_its_words (void)
{
  g_auto (Sample) s = open_sample ();

  viewer_session_search (s.session, "IRON", FALSE);
  assert_listed (&s, "event game, refused locked, unhandled game");
  viewer_session_search (s.session, " iron  door/lock ", FALSE);
  assert_listed (&s, "refused locked");
  viewer_session_search (s.session, "after 1", FALSE);
  assert_listed (&s, "transition open");
  viewer_session_search (s.session, "iron", TRUE);
  assert_listed (&s, "refused locked, unhandled game");
  viewer_session_search (s.session, ".*", FALSE);
  assert_listed (&s, "");
}

static void
test_a_selection_narrows_the_steps (void)
{
  g_auto (Sample) s = open_sample ();

  viewer_session_select (s.session, find_state (s.recording, "/level/door/open"));
  assert_listed (&s, "transition shut, enter open, transition open, exit open");
  g_assert_true (s.session->charted == find_state (s.recording, "/level/door"));

  viewer_session_select (s.session, NULL);
  g_assert_cmpuint (s.session->filter->positions->len, ==, s.recording->steps->len);
}

static void
test_stepping_goes_by_the_listed_steps (void)
{
  g_auto (Sample) s = open_sample ();
  guint entry = find_step (s.recording, "enter", "/level/door/open");
  guint leaving = find_step (s.recording, "exit", "/level/door/open");

  viewer_session_select (s.session, find_state (s.recording, "/level/door/open"));
  viewer_session_step (s.session, 1);
  g_assert_true (s.session->follows);

  viewer_session_step (s.session, -1);
  g_assert_cmpuint (s.session->position, ==, leaving);
  g_assert_false (s.session->follows);
  viewer_session_step (s.session, -2);
  g_assert_cmpuint (s.session->position, ==, entry);
  g_assert_cmpint (s.session->time, ==, 500000);
  viewer_session_step (s.session, 100);
  g_assert_cmpuint (s.session->position, ==, leaving);
}

static void
test_the_cursor_can_stand_between_steps (void)
{
  g_auto (Sample) s = open_sample ();

  viewer_session_set_time (s.session, 1200000);
  g_assert_cmpuint (s.session->position, ==, find_step (s.recording, "enter", "/level/door/open"));
  g_assert_cmpint (s.session->time, ==, 1200000);

  viewer_session_set_time (s.session, G_MAXINT64);
  g_assert_cmpuint (s.session->position, ==, s.recording->steps->len);
  g_assert_cmpint (s.session->time, ==, viewer_recording_get_end (s.recording));
}

static void
test_a_run_from_a_save_opens_before_its_stop (void)
{
  g_auto (Sample) s = open_sample ();

  viewer_session_go_before_stop (s.session);
  g_assert_cmpuint (s.session->position, ==, find_step (s.recording, "restore", "/level/bees"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("session", test_a_search_needs_all_its_words);
  add_test ("session", test_a_selection_narrows_the_steps);
  add_test ("session", test_stepping_goes_by_the_listed_steps);
  add_test ("session", test_the_cursor_can_stand_between_steps);
  add_test ("session", test_a_run_from_a_save_opens_before_its_stop);

  return g_test_run ();
}
