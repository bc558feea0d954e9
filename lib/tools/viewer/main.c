#include <glib-unix.h>
#include <locale.h>
#include <signal.h>

#include "window/window.h"

#define USAGE                                                                                      \
  "Usage: gameflow-viewer CHART.flow     play a chart file, and follow it as it is saved\n"        \
  "       gameflow-viewer [RECORDING]    open a recording, and follow it if it grows\n"            \
  "       gameflow-viewer -- COMMAND...  run a program, and watch it live\n"                       \
  "\n"                                                                                             \
  "A program that uses GameFlow writes a recording when it is run with GAMEFLOW_RECORD=FILE.\n"

/* So that the command is ended, and its recording deleted. */
static gboolean
on_signal (gpointer window)
{
  gtk_window_destroy (window);
  return G_SOURCE_CONTINUE;
}

static gboolean
open_arguments (ViewerWindow *window, char **arguments, char **environment, GError **error)
{
  g_autoptr (GFile) file = NULL;
  ViewerFeed *feed;

  if (!*arguments)
    return TRUE;
  if (!g_str_equal (*arguments, "--"))
    return viewer_window_open (window, file = g_file_new_for_commandline_arg (*arguments), error);

  feed = viewer_feed_new_for_command ((const char *const *) arguments + 1, environment, error);
  if (feed)
    viewer_window_set_feed (window, feed);

  return feed != NULL;
}

static int
run (char **arguments, char **environment)
{
  g_autoptr (ViewerWindow) window = g_object_ref (viewer_window_new ());
  g_autoptr (GError) error = NULL;
  guint interrupt = g_unix_signal_add (SIGINT, on_signal, window);
  guint terminate = g_unix_signal_add (SIGTERM, on_signal, window);
  guint hang_up = g_unix_signal_add (SIGHUP, on_signal, window);

  if (open_arguments (window, arguments, environment, &error))
    gtk_window_present (GTK_WINDOW (window));
  else
    g_printerr ("gameflow-viewer: %s\n", error->message);

  while (gtk_widget_get_visible (GTK_WIDGET (window)))
    g_main_context_iteration (NULL, TRUE);

  gtk_window_destroy (GTK_WINDOW (window));
  g_object_run_dispose (G_OBJECT (window));
  g_source_remove (interrupt);
  g_source_remove (terminate);
  g_source_remove (hang_up);

  return error ? 1 : 0;
}

int
main (int argc, char **argv)
{
  gboolean has_command = argc > 2 && g_str_equal (argv[1], "--");
  g_auto (GStrv) environment = g_get_environ ();

  setlocale (LC_ALL, "");
  g_set_prgname ("gameflow-viewer");
  g_set_application_name ("GameFlow Viewer");

  if (argc == 2 && (g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h")))
    {
      g_print (USAGE);
      return 0;
    }

  if (argc == 2 && g_str_equal (argv[1], "--version"))
    {
      g_print ("gameflow-viewer " VERSION "\n");
      return 0;
    }

  if (!has_command && argc > 1 && (argc > 2 || argv[1][0] == '-'))
    {
      g_printerr (USAGE);
      return 2;
    }

  /* With no graphics card GTK would emulate one, and take the processor from the program that is
   * being watched. Rectangles and text need none. */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);

  if (!gtk_init_check ())
    {
      g_printerr (
          "gameflow-viewer: there is no display. Record with GAMEFLOW_RECORD=FILE, and open "
          "the file where there is one\n");
      return 1;
    }

  return run (argv + 1, environment);
}
