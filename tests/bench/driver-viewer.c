/* Usage: bench-viewer record MACHINES STEPS, with GAMEFLOW_RECORD set
 *        bench-viewer view FILE
 *
 * The second opens the real window, and prints the steps and machines that it has, the seconds to
 * its first picture, its peak memory in bytes, and the seconds for each of a series of jumps. */

#include <gameflow.h>
#include <sys/resource.h>

#include "window/desk.h"
#include "window/window.h"

#define N_JUMPS 200
#define N_ZOOMS 10
#define STEPS_PER_EVENT 4 /* the event, a transition, an exit and an entry */

static GameState *
new_guard (void)
{
  static const char *const names[] = { "idle", "alarmed", "chasing", "shooting", "searching" };
  GameState *guard = game_machine_new ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    game_machine_add (GAME_MACHINE (guard), names[i], game_callback_state_new ());
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      game_machine_on_event (GAME_MACHINE (guard), names[i], names[(i + 1) % 5], "noise");
      game_machine_on_event (GAME_MACHINE (guard), names[i], names[(i + 3) % 5], "sight");
    }

  return guard;
}

/* Every event is a call of its own, with a payload that no other has: the dearest case to read. */
static void
record (guint n_machines, guint n_steps)
{
  g_autoptr (GameState) level = game_group_new ();
  g_autoptr (GPtrArray) guards = g_ptr_array_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (guint i = 0; i < n_machines; i++)
    g_ptr_array_add (guards, game_group_add (GAME_GROUP (level), "guard", new_guard ()));

  game_state_start (level);

  for (guint i = 0; i < n_steps / STEPS_PER_EVENT; i++)
    {
      if (i % 16 == 0)
        game_state_tick (level, 1.0 / 60);
      game_state_send (guards->pdata[g_rand_int_range (dice, 0, (int) n_machines)],
                       g_rand_boolean (dice) ? "noise" : "sight",
                       g_variant_new ("(us)", i, "hall"));
    }

  game_state_stop (level);
}

typedef struct
{
  ViewerWindow *window;
  GtkWidget *desk;
  ViewerSession *session;
  gint64 began;
  gint64 spent; /* on the last frame */
} Bench;

static void
on_before_paint (Bench *bench)
{
  bench->began = g_get_monotonic_time ();
}

/* The X server does some of the painting. */
static void
on_after_paint (Bench *bench)
{
  gdk_display_sync (gdk_display_get_default ());
  bench->spent = g_get_monotonic_time () - bench->began;
}

/* What the frame took, without the wait for its turn. */
static gint64
await_frame (Bench *bench)
{
  bench->spent = 0;
  gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (GTK_WIDGET (bench->window)),
                                 GDK_FRAME_CLOCK_PHASE_PAINT);
  while (bench->spent == 0)
    g_main_context_iteration (NULL, TRUE);

  return bench->spent;
}

static void
open_window (Bench *bench, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  ViewerFeed *feed = viewer_feed_new_for_file (file, NULL);
  GdkFrameClock *clock;

  gtk_init ();
  bench->window = viewer_window_new ();
  bench->desk = GTK_WIDGET (
      gtk_widget_get_template_child (GTK_WIDGET (bench->window), VIEWER_TYPE_WINDOW, "desk"));
  bench->session = viewer_desk_get_session (VIEWER_DESK (bench->desk));
  viewer_window_set_feed (bench->window, feed);
  gtk_window_present (GTK_WINDOW (bench->window));

  clock = gtk_widget_get_frame_clock (GTK_WIDGET (bench->window));
  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_before_paint), bench);
  g_signal_connect_data (clock, "after-paint", G_CALLBACK (on_after_paint), bench, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  while (feed->phase == VIEWER_FEED_LOADING)
    g_main_context_iteration (NULL, TRUE);
  g_assert_no_error (feed->error);
  await_frame (bench);
}

static void
view (const char *path)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (GString) jumps = g_string_new (NULL);
  gint64 opening = -g_get_monotonic_time ();
  const ViewerRecording *recording;
  Bench bench = { 0 };
  struct rusage usage;
  guint n_machines = 0;

  open_window (&bench, path);
  opening += g_get_monotonic_time ();
  recording = bench.session->recording;

  /* Time for Graphviz, so that the jumps paint the chart too. */
  for (gint64 end = g_get_monotonic_time () + G_USEC_PER_SEC; g_get_monotonic_time () < end;)
    await_frame (&bench);

  for (guint i = 0; i < N_JUMPS; i++)
    {
      gint64 spent;

      /* The further in, the more bars the timeline tells apart, and each jump then pans it. */
      if (i > 0 && i % (N_JUMPS / N_ZOOMS) == 0)
        gtk_widget_activate_action (bench.desk, "desk.zoom-in", NULL);

      spent = -g_get_monotonic_time ();
      viewer_session_set_position (bench.session,
                                   g_rand_int_range (dice, 0, (int) recording->steps->len));
      spent += g_get_monotonic_time ();
      g_string_append_printf (jumps, " %" G_GINT64_FORMAT "e-6", spent + await_frame (&bench));
    }

  for (guint i = 0; i < recording->states->len; i++)
    n_machines += viewer_state_is_machine (recording->states->pdata[i]);

  getrusage (RUSAGE_SELF, &usage);
  g_print ("%u %u %" G_GINT64_FORMAT "e-6 %ld%s\n", recording->steps->len, n_machines, opening,
           usage.ru_maxrss * 1024, jumps->str);
}

int
main (int argc, char **argv)
{
  if (argc == 4 && g_str_equal (argv[1], "record"))
    record (g_ascii_strtoull (argv[2], NULL, 10), g_ascii_strtoull (argv[3], NULL, 10));
  else if (argc == 3 && g_str_equal (argv[1], "view"))
    view (argv[2]);
  else
    return 2;

  return 0;
}
