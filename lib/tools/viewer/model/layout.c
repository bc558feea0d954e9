#include "layout.h"

#include <string.h>

#include "child.h"

/* Past these Graphviz may take minutes, over a picture that nobody could read. */
#define MAX_BOXES 150
#define MAX_ARROWS 400

#define INCH 72.0

static const char *const directions[] = { "LR", "TB" };

/* One run of Graphviz. */
typedef struct
{
  ViewerChild *dot; /* until it is ended */
  GPtrArray *layouts;
  guint max_seconds;
  guint timeout; /* 0 once that has passed */
  gulong cancelled_id;
} Job;

static void
append_graph (GString *dot, const ViewerChart *chart, const char *direction)
{
  g_string_append_printf (dot,
                          "digraph { rankdir=%s; nodesep=0.3; ranksep=0.3; nslimit=10\n"
                          "node [shape=box, fixedsize=true, label=\"\"]\n",
                          direction);

  for (guint i = 0; i < chart->boxes->len; i++)
    {
      const ViewerBox *box = chart->boxes->pdata[i];
      char width[G_ASCII_DTOSTR_BUF_SIZE], height[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append_printf (dot, "%u [width=%s, height=%s]\n", i,
                              g_ascii_formatd (width, sizeof width, "%.3f", box->width / INCH),
                              g_ascii_formatd (height, sizeof height, "%.3f", box->height / INCH));
    }

  /* Of what an edge is given, the plain output has only its colour, which so carries its number. */
  for (guint i = 0; i < chart->arrows->len; i++)
    {
      const ViewerArrow *arrow = &g_array_index (chart->arrows, ViewerArrow, i);

      g_string_append_printf (dot, "%u -> %u [color=\"#%06u\"", arrow->from->number,
                              arrow->to->number, i);
      if (arrow->text)
        g_string_append_printf (
            dot, ", label=<<table width=\"%d\" height=\"%d\"><tr><td></td></tr></table>>",
            (int) arrow->width, (int) arrow->height);
      g_string_append (dot, "]\n");
    }

  g_string_append (dot, "}\n");
}

gboolean
viewer_layout_can_take (const ViewerChart *chart)
{
  return chart->boxes->len <= MAX_BOXES && chart->arrows->len <= MAX_ARROWS;
}

char *
viewer_layout_dup_source (const ViewerChart *chart)
{
  GString *dot = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (directions); i++)
    append_graph (dot, chart, directions[i]);

  return g_string_free (dot, FALSE);
}

static void
route_clear (gpointer route)
{
  g_clear_pointer (&((ViewerRoute *) route)->points, g_array_unref);
}

static void
layout_free (gpointer data)
{
  ViewerLayout *layout = data;

  g_array_unref (layout->centres);
  g_array_unref (layout->routes);
  g_free (layout);
}

static ViewerLayout *
layout_new (const ViewerChart *chart)
{
  ViewerLayout *layout = g_new0 (ViewerLayout, 1);

  layout->centres = g_array_new (FALSE, TRUE, sizeof (ViewerPoint));
  layout->routes = g_array_new (FALSE, TRUE, sizeof (ViewerRoute));
  g_array_set_size (layout->centres, chart->boxes->len);
  g_array_set_size (layout->routes, chart->arrows->len);
  g_array_set_clear_func (layout->routes, route_clear);

  return layout;
}

/* Graphviz counts inches, from the bottom. */
static ViewerPoint
read_point (const ViewerLayout *layout, char **words)
{
  return (ViewerPoint){ g_ascii_strtod (words[0], NULL) * INCH,
                        layout->height - g_ascii_strtod (words[1], NULL) * INCH };
}

/* edge TAIL HEAD N X1 Y1 … [LABEL X Y] STYLE #NUMBER */
static void
read_edge (ViewerLayout *layout, char **words, guint n_words)
{
  guint64 n_points = g_ascii_strtoull (words[3], NULL, 10);
  guint64 number = g_ascii_strtoull (g_strdelimit (words[n_words - 1], "\"#", ' '), NULL, 10);
  ViewerRoute *route;

  if (number >= layout->routes->len || n_points < 4 || n_points > (n_words - 6) / 2)
    return;

  route = &g_array_index (layout->routes, ViewerRoute, number);
  route_clear (route);
  route->points = g_array_new (FALSE, FALSE, sizeof (ViewerPoint));
  route->label = read_point (layout, words + n_words - 4);

  for (gsize i = 0; i < n_points; i++)
    {
      ViewerPoint point = read_point (layout, words + 4 + 2 * i);

      g_array_append_val (route->points, point);
    }
}

/* Returns TRUE at the end of a graph. */
static gboolean
read_line (ViewerLayout *layout, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  guint n_words = g_strv_length (words);

  if (n_words >= 4 && g_str_equal (words[0], "graph"))
    {
      layout->width = g_ascii_strtod (words[2], NULL) * INCH;
      layout->height = g_ascii_strtod (words[3], NULL) * INCH;
    }
  else if (n_words >= 4 && g_str_equal (words[0], "node"))
    {
      guint64 number = g_ascii_strtoull (words[1], NULL, 10);

      if (number < layout->centres->len)
        g_array_index (layout->centres, ViewerPoint, number) = read_point (layout, words + 2);
    }
  else if (n_words >= 6 && g_str_equal (words[0], "edge"))
    {
      read_edge (layout, words, n_words);
    }

  return g_str_equal (line, "stop");
}

static void
end_dot (Job *job)
{
  g_clear_pointer (&job->dot, viewer_child_free);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  end_dot (job);
  g_clear_handle_id (&job->timeout, g_source_remove);
  g_ptr_array_unref (job->layouts);
  g_free (job);
}

/* At once, because the main loop may never turn again. */
static void
on_cancelled (GCancellable *cancellable, Job *job)
{
  end_dot (job);
}

static gboolean
on_timeout (gpointer data)
{
  Job *job = data;

  job->timeout = 0;
  end_dot (job);

  return G_SOURCE_REMOVE;
}

static void
on_finished (GObject *dot, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Job *job = g_task_get_task_data (task);
  GPtrArray *layouts = job->layouts;
  g_autofree char *output = NULL;
  g_autofree char *complaint = NULL;
  g_auto (GStrv) lines = NULL;
  GError *error = NULL;
  guint n_read = 0;

  g_cancellable_disconnect (g_task_get_cancellable (task), job->cancelled_id);

  if (!g_subprocess_communicate_utf8_finish (G_SUBPROCESS (dot), result, &output, &complaint,
                                             &error))
    {
      g_task_return_error (task, error);
      return;
    }

  lines = g_strsplit (output, "\n", -1);
  for (guint i = 0; lines[i] && n_read < layouts->len; i++)
    n_read += read_line (layouts->pdata[n_read], lines[i]);

  if (n_read == layouts->len)
    g_task_return_pointer (task, g_ptr_array_ref (layouts), (GDestroyNotify) g_ptr_array_unref);
  else if (!job->timeout)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                             "Graphviz had not laid out this chart after %u s, and was stopped.",
                             job->max_seconds);
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED,
                             "Graphviz could not lay out this chart. %s", g_strstrip (complaint));
}

void
viewer_layout_async (const ViewerChart *chart, guint max_seconds, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                 G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GError) error = NULL;
  g_autofree char *source = NULL;
  ViewerChild *dot;
  Job *job;

  if (!viewer_layout_can_take (chart))
    {
      g_task_return_new_error (
          task, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
          "This chart has %u boxes and %u arrows. At most %d and %d are drawn.", chart->boxes->len,
          chart->arrows->len, MAX_BOXES, MAX_ARROWS);
      return;
    }

  dot = viewer_child_new (launcher, (const char *[]){ "dot", "-Tplain", NULL }, &error);
  if (!dot)
    {
      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                               "Charts need the program “dot”. Install Graphviz to see them.\n%s",
                               error->message);
      return;
    }

  job = g_new (Job, 1);
  *job = (Job){ dot, g_ptr_array_new_with_free_func (layout_free), max_seconds };
  job->timeout = g_timeout_add (max_seconds * 1000, on_timeout, job);
  for (guint i = 0; i < G_N_ELEMENTS (directions); i++)
    g_ptr_array_add (job->layouts, layout_new (chart));
  g_task_set_task_data (task, job, job_free);

  source = viewer_layout_dup_source (chart);
  g_subprocess_communicate_utf8_async (dot->process, source, cancellable, on_finished,
                                       g_steal_pointer (&task));
  if (cancellable)
    job->cancelled_id = g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), job, NULL);
}

GPtrArray *
viewer_layout_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
