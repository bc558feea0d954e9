#include <signal.h>
#include <sys/stat.h>

#include "model/layout.h"
#include "sketch.h"
#include "support.h"

static ViewerReader *reader; /* of all that this program's trees do */

static ViewerChart *
chart_of (const char *path)
{
  g_auto (GStrv) names = g_strsplit (path + 1, "/", -1);
  ViewerState *state;

  g_assert_true (viewer_reader_read (reader, G_MAXINT64, NULL));

  state = reader->recording->forest.last_child;
  for (char **name = names; *name; name++)
    for (state = state->first_child; !g_str_equal (state->name, *name);)
      state = state->next_sibling;

  return viewer_chart_new (state);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* As "a>b TEXT ×2", with a star on the one that was taken last. */
static void
assert_arrows (const char *path, const char *expected)
{
  g_autoptr (ViewerChart) chart = chart_of (path);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  const ViewerArrow *last = viewer_chart_get_last_taken (chart, G_MAXUINT);
  g_autofree char *actual = NULL;

  for (guint i = 0; i < chart->arrows->len; i++)
    {
      const ViewerArrow *a = &g_array_index (chart->arrows, ViewerArrow, i);
      const char *from =
          strrchr (a->from->text, '/') ? strrchr (a->from->text, '/') : a->from->text;
      const char *to = strrchr (a->to->text, '/') ? strrchr (a->to->text, '/') : a->to->text;

      g_ptr_array_add (
          lines, a->transition ? g_strdup_printf ("%s>%s %s ×%u%s", from, to, a->text,
                                                  viewer_history_get_last (&a->transition->taken),
                                                  a == last ? "*" : "")
                               : g_strdup_printf (">%s", to));
    }

  g_ptr_array_sort (lines, compare_lines);
  actual = g_strjoinv (", ", (char **) lines->pdata);
  g_assert_cmpstr (actual, ==, expected);
}

static void
test_arrows_count_what_was_taken (void)
{
  g_autoptr (Fixture) f =
      sketch_new ("{a, b, c}", "initial b; b>a; a>b; a>- on=x; *>c on=y push; c>- on=z pop");

  fixture_start (f);
  fixture_do (f, "send e; send e; send e");
  assert_arrows ("/", ">b, a>a x (stay) ×0, a>b e ×1, any>c y (push) ×0, b>a e ×2*, c>pop z ×0");

  fixture_do (f, "restart");
  assert_arrows ("/", ">b, a>a x (stay) ×0, a>b e ×1, any>c y (push) ×0, b>a e ×2, c>pop z ×0");
}

static void
test_a_deep_transition_is_in_each_chart_that_it_crosses (void)
{
  g_autoptr (Fixture) f = sketch_new ("{m{a, b}, c}", "m: a>b; m/b>c; c>m/b; m>m on=x");

  fixture_start (f);
  fixture_do (f, "send e; send e");
  assert_arrows ("/", ">m, c>m e → b ×0, m>c b: e ×1*, m>m x ×0");
  assert_arrows ("/m", "/c>b e ×0, >a, a>b e ×1, b>/c e ×1*");
}

static void
test_changes_by_code_and_by_a_sequence_are_arrows (void)
{
  g_autoptr (Fixture) f = sketch_new ("<a, b, c, d>", "b>d code label=declared; c>a done");

  fixture_start (f);
  fixture_do (f, "a.complete; go_to d; push a");
  assert_arrows (
      "/",
      ">a, a>b then ×1, b>c then ×0, b>d declared ×1, c>a on complete ×0, d>a by code (push) ×1*");
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer out)
{
  *(GAsyncResult **) out = g_object_ref (result);
}

static GPtrArray *
lay_out (ViewerChart *chart, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  for (guint i = 0; i < chart->boxes->len; i++)
    ((ViewerBox *) chart->boxes->pdata[i])->width = ((ViewerBox *) chart->boxes->pdata[i])->height =
        40;

  viewer_layout_async (chart, 200, NULL, on_laid_out, &result);
  await (result);

  return viewer_layout_finish (result, error);
}

static gboolean
is_near (const ViewerLayout *layout, const ViewerBox *box, ViewerPoint point)
{
  ViewerPoint centre = g_array_index (layout->centres, ViewerPoint, box->number);

  return ABS (point.x - centre.x) < 32 && ABS (point.y - centre.y) < 32;
}

static void
test_each_route_joins_the_boxes_of_its_arrow (void)
{
  g_autofree char *dot = g_find_program_in_path ("dot");
  g_autoptr (Fixture) f = sketch_new ("{a, b, c}", "a>b; b>a; a>b on=x; c>a; b>c; c>c; *>b on=y");
  g_autoptr (ViewerChart) chart = NULL;
  g_autoptr (GPtrArray) layouts = NULL;
  g_autoptr (GError) error = NULL;

  if (!dot)
    {
      g_test_skip ("Graphviz is not installed");
      return;
    }

  game_machine_add (f->machine, "\"]; <b> -> \\N {", game_callback_state_new ());
  fixture_start (f);
  chart = chart_of ("/");
  layouts = lay_out (chart, &error);
  g_assert_no_error (error);

  for (guint n = 0; n < layouts->len; n++)
    for (guint i = 0; i < chart->arrows->len; i++)
      {
        const ViewerLayout *layout = layouts->pdata[n];
        const ViewerArrow *arrow = &g_array_index (chart->arrows, ViewerArrow, i);
        GArray *points = g_array_index (layout->routes, ViewerRoute, i).points;

        g_assert_true (is_near (layout, arrow->from, g_array_index (points, ViewerPoint, 0)));
        g_assert_true (
            is_near (layout, arrow->to, g_array_index (points, ViewerPoint, points->len - 1)));
      }
}

static void
test_it_says_why_there_is_no_layout (void)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (ViewerChart) small = chart_of ("/");
  g_autoptr (ViewerChart) large = NULL;
  g_autoptr (GError) missing = NULL;
  g_autoptr (GError) too_large = NULL;

  g_setenv ("PATH", scratch_folder (), TRUE);
  g_assert_null (lay_out (small, &missing));
  g_setenv ("PATH", path, TRUE);
  assert_matches (missing->message, "*Install Graphviz*");

  for (guint i = 0; i < 200; i++)
    game_machine_add (f->machine, NULL, game_callback_state_new ());
  large = chart_of ("/");
  g_assert_null (lay_out (large, &too_large));
  assert_matches (too_large->message, "This chart has 202 boxes*At most 150*");
}

/* Lays out with a "dot" that never answers, and returns the id of its process. */
static int
lay_out_for_ever (guint max_seconds, GCancellable *cancellable, GAsyncResult **result)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  g_autofree char *longer = g_strjoin (":", scratch_folder (), path, NULL);
  g_autoptr (GFile) dot = scratch_file ("dot", "#!/bin/sh\necho $$ >\"$0.id\"\nexec sleep 600\n");
  g_autoptr (GFile) note = scratch_file ("dot.id", "");
  g_autoptr (ViewerChart) chart = chart_of ("/");
  int id = 0;

  g_assert_no_errno (chmod (g_file_peek_path (dot), 0700));
  g_setenv ("PATH", longer, TRUE);
  viewer_layout_async (chart, max_seconds, cancellable, on_laid_out, result);
  g_setenv ("PATH", path, TRUE);

  while (id == 0)
    {
      g_autofree char *text = dup_contents (note);

      id = (int) g_ascii_strtoll (text, NULL, 10);
      g_usleep (1000);
    }

  g_file_delete (dot, NULL, NULL);
  return id;
}

static void
test_a_slow_layout_is_given_up (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  int id = lay_out_for_ever (1, NULL, &result);

  await (result);
  g_assert_null (viewer_layout_finish (result, &error));
  assert_matches (error->message, "Graphviz had not laid out this chart after 1 s*");
  g_assert_cmpint (kill (id, 0), !=, 0);
}

static void
test_cancelling_ends_graphviz_at_once (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  int id = lay_out_for_ever (200, cancellable, &result);

  g_cancellable_cancel (cancellable);
  g_assert_cmpint (kill (id, 0), !=, 0);
  await (result);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);

  file = scratch_file ("recording", "");
  reader = read_file (file);
  g_setenv ("GAMEFLOW_RECORD", g_file_peek_path (file), TRUE);

  add_test ("chart", test_arrows_count_what_was_taken);
  add_test ("chart", test_a_deep_transition_is_in_each_chart_that_it_crosses);
  add_test ("chart", test_changes_by_code_and_by_a_sequence_are_arrows);
  add_test ("chart", test_each_route_joins_the_boxes_of_its_arrow);
  add_test ("chart", test_it_says_why_there_is_no_layout);
  add_test ("chart", test_a_slow_layout_is_given_up);
  add_test ("chart", test_cancelling_ends_graphviz_at_once);

  status = g_test_run ();
  viewer_reader_free (reader);

  return status;
}
