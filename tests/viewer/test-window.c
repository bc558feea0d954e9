/* Drives the real window with the keys and the pointer of an X server, which xvfb-run provides. */

#include <signal.h>

#include "support.h"
#include "window/desk.h"
#include "window/panes.h"
#include "window/window.h"

static ViewerWindow *window;
static GtkWidget *desk;
static ViewerSession *session;

G_GNUC_PRINTF (1, 2)
static void
xdotool (const char *format, ...)
{
  g_autofree char *command = NULL;
  g_autofree char *line = NULL;
  g_auto (GStrv) argv = NULL;
  g_autoptr (GSubprocess) process = NULL;
  va_list args;

  va_start (args, format);
  command = g_strdup_vprintf (format, args);
  va_end (args);

  g_test_message ("xdotool %s", command);
  line = g_strconcat ("xdotool ", command, NULL);
  argv = g_strsplit (line, " ", -1);
  process = g_subprocess_newv ((const char *const *) argv, G_SUBPROCESS_FLAGS_NONE, NULL);

  await (!g_subprocess_get_identifier (process));
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static GtkWidget *
search_widgets (GtkWidget *widget, const char *id)
{
  GtkWidget *found =
      g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0 ? widget : NULL;

  for (GtkWidget *c = gtk_widget_get_first_child (widget); c && !found;
       c = gtk_widget_get_next_sibling (c))
    found = search_widgets (c, id);

  return found;
}

static gpointer
widget (const char *id)
{
  return search_widgets (GTK_WIDGET (window), id);
}

/* With no window manager, the window is at the screen's origin. */
static void
point_at (const char *id, double x, double y)
{
  graphene_point_t point;
  double left, top;

  g_assert_true (gtk_widget_compute_point (widget (id), GTK_WIDGET (window),
                                           &GRAPHENE_POINT_INIT ((float) x, (float) y), &point));
  gtk_native_get_surface_transform (GTK_NATIVE (window), &left, &top);
  xdotool ("mousemove %d %d", (int) (point.x + left), (int) (point.y + top));
}

static void
click_row (const char *id, guint row)
{
  ViewerView view = viewer_pane_get_view (widget (id));

  point_at (id, 120, viewer_view_get_top (&view, row) + view.row_height / 2.0);
  xdotool ("click 1");
}

/* Whether the pane paints that text now, going by the layouts that it makes. */
static gboolean
shows (const char *id, const char *text)
{
  ViewerPainter *painter = viewer_pane_get_view (widget (id)).painter;
  g_autoptr (GtkSnapshot) snapshot = gtk_snapshot_new ();
  GHashTableIter iter;
  gpointer layout;

  viewer_painter_clear (painter);
  viewer_painter_init (painter, widget (id));
  GTK_WIDGET_GET_CLASS (widget (id))->snapshot (widget (id), snapshot);

  g_hash_table_iter_init (&iter, painter->layouts);
  while (g_hash_table_iter_next (&iter, NULL, &layout))
    if (strstr (pango_layout_get_text (layout), text))
      return TRUE;

  return FALSE;
}

static gboolean
label_matches (const char *id, const char *pattern)
{
  return gtk_widget_get_mapped (widget (id)) &&
         g_pattern_match_simple (pattern, gtk_label_get_text (widget (id)));
}

static gboolean
is_selected (const char *path)
{
  return session->selected == find_state (session->recording, path);
}

static gboolean
is_after (const char *kind, const char *path)
{
  return session->position == find_step (session->recording, kind, path);
}

static void
open_window (GFile *file)
{
  window = viewer_window_new ();
  desk = widget ("desk");
  session = viewer_desk_get_session (VIEWER_DESK (desk));

  g_assert_true (viewer_window_open (window, file, NULL));
  gtk_window_present (GTK_WINDOW (window));
  await (gtk_widget_get_mapped (GTK_WIDGET (window)) &&
         gtk_widget_get_width (widget ("pages")) > 0);

  xdotool (
      "mousemove 400 20 search --sync --onlyvisible --class test-viewer-window windowfocus --sync");
  await (gtk_window_is_active (GTK_WINDOW (window)));
}

static void
open_sample (void)
{
  g_autoptr (GFile) file = sample_file ();

  open_window (file);
  await (gtk_widget_get_mapped (desk) && gtk_widget_get_width (widget ("timeline")) > 0);
}

/* GTK never frees a widget that is destroyed between a press and its release. The pointer's leaving
 * comes after that release. */
static void
close_window (void)
{
  xdotool ("mousemove 1399 899");
  await (!(gtk_widget_get_state_flags (GTK_WIDGET (window)) & GTK_STATE_FLAG_PRELIGHT));

  g_object_add_weak_pointer (G_OBJECT (session), (gpointer *) &session);
  gtk_window_destroy (GTK_WINDOW (window));
  await (session == NULL);
  gdk_display_sync (gdk_display_get_default ());
}

static void
test_the_keyboard_finds_the_guard_that_refuses (void)
{
  g_autofree char *dot = g_find_program_in_path ("dot");

  open_sample ();

  xdotool ("key ctrl+t Home Right");
  await (is_after ("refused", "/level/door/locked"));
  g_assert_true (shows ("tree", "locked"));
  g_assert_true (shows ("tree", "500 ms"));
  g_assert_true (shows ("steps", "refused"));
  g_assert_false (shows ("steps", "enter"));

  xdotool ("key Down Down Down Down");
  await (is_selected ("/level/door") && label_matches ("chart_title", "/level/door"));
  await (!dot || shows ("chart", "refused ×1"));

  xdotool ("key Home");
  await (session->position == 1);
  g_assert_true (!dot || shows ("chart", "[guarded]"));

  xdotool ("key BackSpace");
  await (is_selected ("/"));
  xdotool ("key Escape ctrl+t ctrl+f");
  xdotool ("type brass");
  xdotool ("key Return Down Down Return");
  await (is_selected ("/level/door/shut"));
  g_assert_true (shows ("steps", "<b>brass</b>"));

  close_window ();
}

static void
test_the_pointer_moves_the_one_cursor (void)
{
  ViewerView view;

  open_sample ();
  view = viewer_pane_get_view (widget ("timeline"));

  point_at ("timeline", view.width - 100, 8);
  xdotool ("mousedown 1");
  point_at ("timeline", view.width / 2.0, 8);
  point_at ("timeline", 5, 8);
  xdotool ("mouseup 1");
  await (session->time == 0 && is_after ("enter", "/title"));
  g_assert_false (shows ("tree", "door"));

  click_row ("steps", find_step (session->recording, "enter", "/level/door/open") - 1);
  await (is_after ("enter", "/level/door/open"));
  g_assert_true (shows ("tree", "door"));
  assert_matches (gtk_inscription_get_text (widget ("moment")), "0?500 s*tick 1 *");

  click_row ("tree", 5);
  await (is_selected ("/level/door/open"));
  g_assert_cmpuint (session->filter->positions->len, ==, 4);

  click_row ("timeline", 1);
  await (is_selected ("/"));

  close_window ();
}

static void
test_the_timeline_zooms_and_pans (void)
{
  GtkAdjustment *across;
  double whole;

  open_sample ();
  across = gtk_scrollable_get_hadjustment (widget ("timeline"));
  whole = gtk_adjustment_get_upper (across);
  g_assert_true (shows ("timeline", "title"));
  g_assert_true (shows ("timeline", "menu"));

  xdotool ("key Home plus plus plus plus");
  await (gtk_adjustment_get_upper (across) > 10 * whole);
  g_assert_false (shows ("timeline", "menu"));

  xdotool ("key shift+Right");
  await (gtk_adjustment_get_value (across) > 0);
  g_assert_cmpuint (session->position, ==, 1);

  xdotool ("key 0");
  await (gtk_adjustment_get_upper (across) == whole);

  point_at ("timeline", 600, 50);
  xdotool ("keydown ctrl click 4 click 4 keyup ctrl");
  await (gtk_adjustment_get_upper (across) > whole);

  close_window ();
}

static void
test_it_follows_the_end_until_it_is_moved (void)
{
  g_autoptr (GFile) file = scratch_file ("r", OPENING);

  open_window (file);
  await (label_matches ("heading", "Nothing was recorded"));

  append_to (file,
             "('define-state', 1, 0, '<i>&', 'leaf', '', '', [])\n('start', 1)\n('enter', 1)\n");
  await (session->position == 2 && gtk_widget_get_width (widget ("tree")) > 0);
  g_assert_true (shows ("tree", "<i>&"));
  append_to (file, "('exit', 1)\n");
  await (session->position == 3);

  xdotool ("key Left");
  await (session->position == 2);
  append_to (file, "('enter', 1)\n");
  await (session->recording->steps->len == 4);
  g_assert_cmpuint (session->position, ==, 2);
  g_assert_false (gtk_toggle_button_get_active (widget ("follow")));

  xdotool ("key End");
  await (session->position == 4 && gtk_toggle_button_get_active (widget ("follow")));

  append_to (file, "('<b>', 1)\n");
  await (label_matches ("notice", "Line 7: “<b>” is no kind of record"));
  g_assert_true (gtk_widget_get_mapped (desk));

  g_object_unref (scratch_file ("r", "hello\n"));
  await (label_matches ("explanation", "Line 1: this is not a GameFlow recording"));

  close_window ();
}

static void
test_it_has_a_dark_style (void)
{
  ViewerPainter *painter;

  open_sample ();
  painter = viewer_pane_get_view (widget ("tree")).painter;

  xdotool ("key ctrl+d");
  await (painter->is_dark);
  xdotool ("key ctrl+d");
  await (!painter->is_dark);

  close_window ();
}

static GtkWidget *
search_labels (GtkWidget *widget, const char *text)
{
  GtkWidget *found =
      GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), text) ? widget
                                                                                           : NULL;

  for (GtkWidget *c = gtk_widget_get_first_child (widget); c && !found;
       c = gtk_widget_get_next_sibling (c))
    found = search_labels (c, text);

  return found;
}

/* A button of the play bar, or the switch before a label. */
static void
click_control (const char *text)
{
  GtkWidget *label;
  GtkWidget *control;
  graphene_rect_t bounds;

  await ((label = search_labels (widget ("play_bar"), text)) && gtk_widget_is_sensitive (label) &&
         gtk_widget_get_width (label) > 0);
  control = gtk_widget_get_first_child (gtk_widget_get_parent (label));

  g_assert_true (gtk_widget_compute_bounds (control, widget ("play_bar"), &bounds));
  point_at ("play_bar", bounds.origin.x + 6, bounds.origin.y + bounds.size.height / 2);
  xdotool ("click 1");
}

static gboolean
is_active (const char *path)
{
  return session->position > 0 &&
         viewer_state_get_status (find_state (session->recording, path), session->position) &
             VIEWER_ACTIVE;
}

static void
test_a_chart_is_played_with_the_pointer (void)
{
  g_autoptr (GFile) file = scratch_file ("a.FLOW", "m { a { on go -> ; } }");

  open_window (file);
  await (label_matches ("faults", "a.FLOW:1:*"));

  g_object_unref (scratch_file (
      "a.FLOW", "m { a { on go if ready -> b; } b { work => load; done -> a; catch -> a; } }"));
  await (is_active ("/a") && !gtk_widget_get_mapped (widget ("faults")));
  g_assert_false (gtk_widget_is_sensitive (search_labels (widget ("play_bar"), "go")));

  click_control ("ready");
  click_control ("go");
  await (is_active ("/b"));
  click_control ("load fails");
  await (is_active ("/a"));

  viewer_session_select (session, find_state (session->recording, "/b"));
  click_control ("Undo");
  await (is_active ("/b"));
  g_assert_true (is_selected ("/b"));

  close_window ();
}

static void
test_the_tree_has_the_kept_values_at_the_cursor (void)
{
  g_autoptr (GFile) file = present_sample_file ();

  open_window (file);
  await (gtk_widget_get_mapped (desk) && gtk_widget_get_width (widget ("tree")) > 0);

  viewer_session_set_position (session, find_step (session->recording, "value", "/title"));
  g_assert_true (shows ("tree", "enabled = true"));
  viewer_session_step (session, 1);
  g_assert_true (shows ("tree", "enabled = false"));

  close_window ();
}

/* The shell is a launcher, which passes no signal on. */
static void
assert_cleans_up_on (int signal)
{
  g_autoptr (GSubprocess) viewer =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, g_getenv ("VIEWER"), "--", "sh", "-c",
                        "\"$SAMPLE\" && echo \"$GAMEFLOW_RECORD\" && sleep 600; echo bye", NULL);
  g_autoptr (GDataInputStream) output =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (viewer));
  g_autofree char *path = g_data_input_stream_read_line (output, NULL, NULL, NULL);

  xdotool ("search --sync --onlyvisible --name ^sh$ windowfocus --sync");
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
  g_subprocess_send_signal (viewer, signal);

  /* The pipe closes only once the command has ended too. */
  g_assert_null (g_data_input_stream_read_line (output, NULL, NULL, NULL));
  g_assert_true (g_subprocess_wait_check (viewer, NULL, NULL));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_the_program_runs_a_command_and_cleans_up (void)
{
  assert_cleans_up_on (SIGTERM);
  assert_cleans_up_on (SIGHUP);
}

static void
assert_refuses (const char *argument, int status, const char *pattern)
{
  g_autoptr (GSubprocess) viewer =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, g_getenv ("VIEWER"), argument, NULL);
  g_autofree char *message = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (viewer, NULL, NULL, NULL, &message, NULL));
  assert_matches (message, pattern);
  g_assert_cmpint (g_subprocess_get_exit_status (viewer), ==, status);
}

static void
test_the_program_refuses_bad_arguments (void)
{
  assert_refuses ("--", 2, "Usage: *");
  assert_refuses ("--frobnicate", 2, "Usage: *");
  assert_refuses ("no-such-recording", 1, "*gameflow-viewer: *no-such-recording*");
}

int
main (int argc, char **argv)
{
  /* First, since a test makes warnings fatal, and GTK warns of what a bare X server lacks. */
  g_set_prgname ("test-viewer-window");
  gtk_init ();
  g_test_init (&argc, &argv, NULL);

  add_test ("window", test_the_keyboard_finds_the_guard_that_refuses);
  add_test ("window", test_the_pointer_moves_the_one_cursor);
  add_test ("window", test_the_timeline_zooms_and_pans);
  add_test ("window", test_it_follows_the_end_until_it_is_moved);
  add_test ("window", test_it_has_a_dark_style);
  add_test ("window", test_a_chart_is_played_with_the_pointer);
  add_test ("window", test_the_tree_has_the_kept_values_at_the_cursor);
  add_test ("window", test_the_program_runs_a_command_and_cleans_up);
  add_test ("window", test_the_program_refuses_bad_arguments);

  return g_test_run ();
}
