#include <glib-unix.h>
#include <locale.h>
#include <signal.h>

#include "window/window.h"

#define USAGE                                                                                      \
  "Usage: gameflow-viewer [FILE]         open a recording, and follow it if it grows\n"            \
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

static void
run (ViewerFeed *feed)
{
  ViewerWindow *window = viewer_window_new ();
  guint interrupt = g_unix_signal_add (SIGINT, on_signal, window);
  guint terminate = g_unix_signal_add (SIGTERM, on_signal, window);
  guint hang_up = g_unix_signal_add (SIGHUP, on_signal, window);

  if (feed)
    viewer_window_set_feed (window, feed);
  gtk_window_present (GTK_WINDOW (window));

  g_object_ref (window);
  while (gtk_widget_get_visible (GTK_WIDGET (window)))
    g_main_context_iteration (NULL, TRUE);

  g_object_run_dispose (G_OBJECT (window));
  g_source_remove (interrupt);
  g_source_remove (terminate);
  g_source_remove (hang_up);
  g_object_unref (window);
}

int
main (int argc, char **argv)
{
  gboolean has_command = argc > 2 && g_str_equal (argv[1], "--");
  g_auto (GStrv) environment = g_get_environ ();
  g_autoptr (GFile) file = NULL;
  g_autoptr (GError) error = NULL;
  ViewerFeed *feed = NULL;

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

  if (has_command)
    feed = viewer_feed_new_for_command ((const char *const *) argv + 2, environment, &error);
  else if (argc > 1)
    feed = viewer_feed_new_for_file (file = g_file_new_for_commandline_arg (argv[1]), &error);

  if (error)
    {
      g_printerr ("gameflow-viewer: %s\n", error->message);
      return 1;
    }

  run (feed);
  return 0;
}
