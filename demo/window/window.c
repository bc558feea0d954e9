#include "window.h"

#include <glib-unix.h>

#include "inspector/clock.h"
#include "keyboard.h"
#include "model/files.h"
#include "model/scores.h"
#include "renderer.h"
#include "saving/rewind.h"
#include "saving/slot.h"
#include "screens/tree.h"
#include "sidebar.h"
#include "view.h"

typedef struct
{
  GameState *root, *clock;
  GtkWindow *window;
  GtkWidget *sidebar;
  gint64 last_frame;
} App;

/* The engine is manual: the screen's frames bring it the time, and it turns that into ticks. */
static gboolean
on_frame (GtkWidget *view, GdkFrameClock *frames, gpointer data)
{
  App *app = data;
  gint64 now = gdk_frame_clock_get_frame_time (frames);

  if (app->last_frame != 0)
    game_state_tick (app->clock, (double) (now - app->last_frame) / G_USEC_PER_SEC);
  app->last_frame = now;

  gtk_widget_queue_draw (view);
  return G_SOURCE_CONTINUE;
}

/* The window grows by the inspector's width, so the game keeps its size. */
static void
toggle_inspector (App *app)
{
  gboolean show = !gtk_widget_get_visible (app->sidebar);
  int width, height;

  gtk_window_get_default_size (app->window, &width, &height);
  gtk_widget_set_visible (app->sidebar, show);
  if (!gtk_window_is_maximized (app->window) && !gtk_window_is_fullscreen (app->window))
    gtk_window_set_default_size (
        app->window, MAX (1, width + (show ? DEMO_SIDEBAR_WIDTH : -DEMO_SIDEBAR_WIDTH)), height);
}

static void
tell_slot (GameState *root, const char *event)
{
  game_state_send (game_state_find (root, DEMO_SLOT_PATH), event, NULL);
}

static void
on_function_key (guint keyval, gpointer data)
{
  static const char *const events[] = { "freeze", "step", "slow" };
  App *app = data;

  if (keyval == GDK_KEY_F1)
    toggle_inspector (app);
  else if (keyval == GDK_KEY_F5 || keyval == GDK_KEY_F9)
    tell_slot (app->root, keyval == GDK_KEY_F5 ? "save" : "load");
  else if (keyval == GDK_KEY_F11)
    g_object_set (app->window, "fullscreened", !gtk_window_is_fullscreen (app->window), NULL);
  else if (keyval <= GDK_KEY_F4 && gtk_widget_get_visible (app->sidebar))
    game_state_send (app->clock, events[keyval - GDK_KEY_F2], NULL);
}

static gboolean
on_close_request (GtkWindow *window, GameState *root)
{
  tell_slot (root, "close");
  return GDK_EVENT_STOP;
}

/* Ctrl-C or a log-out saves too, but ends the game even if that fails. */
static gboolean
on_signal (gpointer root)
{
  tell_slot (root, "close");
  game_state_stop (root);
  return G_SOURCE_CONTINUE;
}

static void
build_window (App *app)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *view = demo_view_new (app->root);

  gtk_css_provider_load_from_resource (style, "/gameflow-demo/window/style.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  app->sidebar = demo_sidebar_new (app->root, app->clock);
  gtk_widget_set_name (box, "moonstep");
  gtk_box_append (GTK_BOX (box), view);
  gtk_box_append (GTK_BOX (box), app->sidebar);
  gtk_widget_add_tick_callback (view, on_frame, app, NULL);

  app->window = g_object_new (GTK_TYPE_WINDOW, "title", "Moonstep", "default-width", 1000,
                              "default-height", 660, "child", box, NULL);
  demo_connect_keyboard (app->window, app->root, on_function_key, app);
  g_signal_connect (app->window, "close-request", G_CALLBACK (on_close_request), app->root);
}

/* Returns when the player quits, or at once with FALSE if there is no display. */
gboolean
demo_play_in_window (void)
{
  g_autofree char *scores_path = demo_scores_dup_default_path ();
  g_autofree char *save_path = demo_dup_data_path ("saved-game");
  g_autoptr (GameEngine) engine = demo_tree_new (scores_path);
  g_autoptr (GameState) clock = demo_clock_new (engine);
  App app = { GAME_STATE (engine), clock };
  guint interrupt, terminate;

  gtk_disable_setlocale ();
  if (!gtk_init_check ())
    return FALSE;

  demo_avoid_software_gl ();
  demo_add_rewind (engine);
  demo_add_slot (engine, save_path);
  build_window (&app);
  game_engine_set_manual (engine, TRUE);
  game_state_start (app.root);
  game_state_start (clock);
  gtk_window_present (app.window);

  interrupt = g_unix_signal_add (SIGINT, on_signal, app.root);
  terminate = g_unix_signal_add (SIGTERM, on_signal, app.root);
  while (game_state_get_active (app.root))
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (interrupt);
  g_source_remove (terminate);

  gtk_window_destroy (app.window);
  game_state_stop (clock);
  return TRUE;
}
