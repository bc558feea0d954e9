/* Plays the real window under Xvfb, and follows the game through its trace. */

#include <gio/gio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "scratch.h"

#define PATIENCE 120 /* seconds, for any one thing to happen */
#define SCREENS "/main/screens"
#define GAMEPLAY SCREENS "/game/gameplay"

typedef struct
{
  GSubprocessLauncher *launcher;
  GSubprocess *server, *game;
  GDataInputStream *trace;
  GString *seen; /* the trace since the last count */
  char *window;
} Desk;

/* A test that fails aborts, and must not leave an X server behind. */
static pid_t children[2];

static void
give_up (int signal_number)
{
  for (guint i = 0; i < G_N_ELEMENTS (children); i++)
    if (children[i] > 0)
      kill (children[i], SIGTERM);
  _exit (1);
}

static GSubprocess *
spawn (Desk *desk, GSubprocessFlags flags, const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  alarm (PATIENCE);
  g_subprocess_launcher_set_flags (desk->launcher, flags);
  process = g_subprocess_launcher_spawnv (desk->launcher, argv, &error);
  g_assert_no_error (error);
  return process;
}

static char *
read_line (GDataInputStream *stream)
{
  return g_data_input_stream_read_line (stream, NULL, NULL, NULL);
}

/* Returns what it printed. */
static char *
ask_xdotool (Desk *desk, const char *command)
{
  g_autofree char *line = g_strconcat ("xdotool ", command, NULL);
  g_auto (GStrv) argv = g_strsplit (line, " ", -1);
  g_autoptr (GSubprocess) process =
      spawn (desk, G_SUBPROCESS_FLAGS_STDOUT_PIPE, (const char *const *) argv);
  char *out;

  g_test_message ("%s", line);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (process));
  return g_strstrip (out);
}

static void
xdotool (Desk *desk, const char *command)
{
  g_free (ask_xdotool (desk, command));
}

static void
focus (Desk *desk, const char *window)
{
  g_autofree char *command = g_strconcat ("windowfocus --sync ", window, NULL);

  xdotool (desk, command);
}

/* Reads the trace up to a line with this text in it, or with NULL to its end. */
static void
wait_for (Desk *desk, const char *text)
{
  alarm (PATIENCE);
  g_test_message ("waiting for %s", text != NULL ? text : "the end");

  for (;;)
    {
      g_autofree char *line = read_line (desk->trace);

      if (line == NULL && text == NULL)
        return;
      g_assert_nonnull (line);

      g_string_append_printf (desk->seen, "%s\n", line);
      if (!g_ascii_isdigit (*line))
        g_test_message ("the game says: %s", line);
      g_assert_null (strstr (line, "CRITICAL"));
      if (text != NULL && strstr (line, text) != NULL)
        return;
    }
}

static guint
count_seen (Desk *desk, const char *text)
{
  guint count = g_string_replace (desk->seen, text, "", 0);

  g_string_truncate (desk->seen, 0);
  return count;
}

static void
desk_free (Desk *desk)
{
  g_subprocess_send_signal (desk->server, SIGTERM);
  g_subprocess_wait (desk->server, NULL, NULL);
  children[0] = 0;
  alarm (0);

  g_object_unref (desk->trace);
  g_object_unref (desk->game);
  g_object_unref (desk->server);
  g_object_unref (desk->launcher);
  g_string_free (desk->seen, TRUE);
  g_free (desk->window);
  g_free (desk);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Desk, desk_free)

static pid_t
get_pid (GSubprocess *process)
{
  return (pid_t) g_ascii_strtoll (g_subprocess_get_identifier (process), NULL, 10);
}

/* Xvfb picks a free display, and prints its number once it is ready. */
static void
start_server (Desk *desk)
{
  static const char *const argv[] = { "Xvfb",     "-displayfd", "1", "-nolisten",   "tcp",
                                      "-noreset", "-screen",    "0", "1400x700x24", NULL };
  g_autoptr (GDataInputStream) out = NULL;
  g_autofree char *number = NULL;
  g_autofree char *display = NULL;

  desk->server =
      spawn (desk, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, argv);
  children[0] = get_pid (desk->server);
  out = g_data_input_stream_new (g_subprocess_get_stdout_pipe (desk->server));
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (out), FALSE);
  number = read_line (out);
  g_assert_nonnull (number);
  display = g_strconcat (":", number, NULL);
  g_subprocess_launcher_setenv (desk->launcher, "DISPLAY", display, TRUE);
}

static void
start_game (Desk *desk)
{
  const char *const environment[][2] = {
    { "GDK_BACKEND", "x11" },
    { "GSK_RENDERER", "cairo" },
    { "GDK_DEBUG", "gl-disable" },
    { "GTK_A11Y", "none" },
    { "GSETTINGS_BACKEND", "memory" },
    { "GIO_USE_VFS", "local" },
    { "DBUS_SESSION_BUS_ADDRESS", "disabled:" },
    { "XDG_DATA_HOME", make_scratch_folder () },
  };

  for (guint i = 0; i < G_N_ELEMENTS (environment); i++)
    g_subprocess_launcher_setenv (desk->launcher, environment[i][0], environment[i][1], TRUE);

  desk->game = spawn (desk, G_SUBPROCESS_FLAGS_STDERR_PIPE,
                      (const char *const[]){ g_getenv ("DEMO"), "--trace", NULL });
  children[1] = get_pid (desk->game);
  desk->trace = g_data_input_stream_new (g_subprocess_get_stderr_pipe (desk->game));
  wait_for (desk, "enter " SCREENS "/attract/title");
  desk->window = ask_xdotool (desk, "search --sync --onlyvisible --name Moonstep");
  focus (desk, desk->window);
}

/* Returns NULL, and skips the test, if the tools are missing. */
static Desk *
desk_new_playing (void)
{
  g_autofree char *xvfb = g_find_program_in_path ("Xvfb");
  g_autofree char *tool = g_find_program_in_path ("xdotool");
  Desk *desk;

  if (xvfb == NULL || tool == NULL)
    {
      g_test_skip ("Needs Xvfb and xdotool");
      return NULL;
    }

  signal (SIGALRM, give_up);
  signal (SIGABRT, give_up);
  desk = g_new0 (Desk, 1);
  desk->launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  desk->seen = g_string_new (NULL);
  start_server (desk);
  start_game (desk);

  /* Any key, then Play. A third is held through the level's intro, long enough to repeat. */
  xdotool (desk, "key q Return keydown e");
  wait_for (desk, "enter " GAMEPLAY "/playing/render/hud");
  xdotool (desk, "keyup e");
  return desk;
}

/* From the pause menu. The exit status carries the sanitizers' verdict too. */
static void
quit (Desk *desk)
{
  xdotool (desk, "key Up Return");
  wait_for (desk, "enter " SCREENS "/attract/title");
  xdotool (desk, "key q Up Return");
  wait_for (desk, NULL);
  g_assert_true (g_subprocess_wait_check (desk->game, NULL, NULL));
  children[1] = 0;
}

static void
test_from_the_title_to_a_pause_and_back (void)
{
  g_autoptr (Desk) desk = desk_new_playing ();

  if (desk == NULL)
    return;

  xdotool (desk, "key space");
  wait_for (desk, "/ninja/jumping");
  xdotool (desk, "key Escape Down Return");
  wait_for (desk, "suspend " GAMEPLAY "/playing");
  wait_for (desk, "enter " GAMEPLAY "/help");
  xdotool (desk, "key q Escape");
  wait_for (desk, "resume " GAMEPLAY "/playing");
  xdotool (desk, "key p");
  quit (desk);
}

static void
test_no_press_is_lost_or_doubled (void)
{
  g_autoptr (Desk) desk = desk_new_playing ();

  if (desk == NULL)
    return;

  xdotool (desk, "key --delay 0 --repeat 20 Down");
  xdotool (desk, "key Escape");
  wait_for (desk, "enter " GAMEPLAY "/paused");
  g_assert_cmpuint (count_seen (desk, "event " SCREENS " press"), ==, 3 + 20 + 1);
  quit (desk);
}

static void
test_losing_focus_pauses (void)
{
  g_autoptr (Desk) desk = desk_new_playing ();
  g_autofree char *root = NULL;

  if (desk == NULL)
    return;

  /* With the focus on the root window, keys go to whatever is under the pointer. */
  xdotool (desk, "mousemove 1399 699");
  root = ask_xdotool (desk, "search --maxdepth 0 --name ^");
  focus (desk, root);
  wait_for (desk, "enter " GAMEPLAY "/paused");
  focus (desk, desk->window);
  wait_for (desk, "enter /main/pad/focused");
  quit (desk);
}

static void
test_the_inspector_freezes_and_steps (void)
{
  g_autoptr (Desk) desk = desk_new_playing ();

  if (desk == NULL)
    return;

  xdotool (desk, "key F1");
  wait_for (desk, "enter /main/labels");
  xdotool (desk, "key F2");
  wait_for (desk, "enter /frozen");
  count_seen (desk, "");

  /* The pad passes on one press in each tick, so the presses count the ticks. */
  xdotool (desk, "key q q q F3 F3 F4");
  wait_for (desk, "enter /slow");
  g_assert_cmpuint (count_seen (desk, "event " SCREENS " press"), ==, 2);

  xdotool (desk, "key F1");
  wait_for (desk, "exit /main/labels");
  wait_for (desk, "enter /real-time");
  xdotool (desk, "key F1 Escape");
  quit (desk);
}

static void
test_it_rewinds_saves_and_continues (void)
{
  g_autoptr (Desk) desk = desk_new_playing ();

  if (desk == NULL)
    return;

  xdotool (desk, "key F5 Escape");
  wait_for (desk, "enter " GAMEPLAY "/paused");
  xdotool (desk, "key F9");
  wait_for (desk, "restore " GAMEPLAY "/playing/update/player/ninja");
  xdotool (desk, "key space");
  wait_for (desk, "enter " GAMEPLAY "/playing/update/player/ninja/falling");
  xdotool (desk, "keydown r");
  wait_for (desk, "restore " GAMEPLAY "/playing/update/player/ninja/jumping");
  xdotool (desk, "keyup r");
  wait_for (desk, "enter /main/rewind/recording");

  xdotool (desk, "key Escape Up Return");
  wait_for (desk, "enter " SCREENS "/attract/title");
  xdotool (desk, "key q Return");
  wait_for (desk, "restore " GAMEPLAY "/paused/pause-menu");
  quit (desk);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/window/from-the-title-to-a-pause-and-back",
                   test_from_the_title_to_a_pause_and_back);
  g_test_add_func ("/demo/window/no-press-is-lost-or-doubled", test_no_press_is_lost_or_doubled);
  g_test_add_func ("/demo/window/losing-focus-pauses", test_losing_focus_pauses);
  g_test_add_func ("/demo/window/the-inspector-freezes-and-steps",
                   test_the_inspector_freezes_and_steps);
  g_test_add_func ("/demo/window/it-rewinds-saves-and-continues",
                   test_it_rewinds_saves_and_continues);

  return g_test_run ();
}
