/* The window's life: what it shows while a recording loads, runs or fails, and its files. */

#include "window.h"

#include "desk.h"
#include "play-bar.h"

struct _ViewerWindow
{
  GtkWindow parent_instance;

  ViewerFeed *feed;
  ViewerPlayer *player; /* if a chart file is open; the feed is then of its recording */
  char *selected;       /* the path of a state, for when the recording begins anew */
  gboolean is_shown;    /* the feed's recording is on the desk */
  GtkFileChooserNative *chooser;

  ViewerDesk *desk;
  ViewerPlayBar *play_bar;
  GtkWidget *faults_area;
  GtkLabel *faults;
  GtkStack *pages;
  GtkLabel *status;
  GtkLabel *heading;
  GtkLabel *explanation;
  GtkLabel *notice;
  GtkProgressBar *progress;
  GtkWidget *cancel;
};

G_DEFINE_FINAL_TYPE (ViewerWindow, viewer_window, GTK_TYPE_WINDOW)

static void
show_message (ViewerWindow *self, const char *heading, const char *explanation)
{
  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->explanation, explanation);
  gtk_stack_set_visible_child_name (self->pages, "message");
}

static void
show_notice (ViewerWindow *self, const char *text)
{
  gtk_label_set_text (self->notice, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->notice), text != NULL);
}

static void
clear_desk (ViewerWindow *self)
{
  ViewerSession *session = viewer_desk_get_session (self->desk);

  g_free (self->selected);
  self->selected = session->selected ? viewer_state_dup_path (session->selected) : NULL;

  viewer_session_set_recording (session, NULL);
  self->is_shown = FALSE;
}

static void
show_recording (ViewerWindow *self)
{
  ViewerSession *session = viewer_desk_get_session (self->desk);

  if (self->is_shown)
    {
      viewer_session_catch_up (session);
      return;
    }

  self->feed->reader->recording->is_played = self->player != NULL;
  viewer_session_set_recording (session, self->feed->reader->recording);
  if (!self->feed->is_running && !self->player)
    viewer_session_go_before_stop (session);
  if (self->selected)
    viewer_session_select_path (session, self->selected);

  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->desk));
  if (!self->player || !gtk_window_get_focus (GTK_WINDOW (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self->desk));
  self->is_shown = TRUE;
}

static void
show_progress (ViewerWindow *self, const ViewerReader *reader)
{
  gtk_progress_bar_set_fraction (self->progress,
                                 (double) reader->offset / (double) MAX (reader->size, 1));
  gtk_stack_set_visible_child_name (self->pages, "loading");
  if (!self->player)
    gtk_widget_grab_focus (self->cancel);
}

static void
on_news (gboolean is_new, gpointer data)
{
  ViewerWindow *self = data;
  ViewerFeed *feed = self->feed;
  gboolean has_steps = feed->reader->recording->steps->len > 0;
  g_autofree char *status = viewer_feed_dup_status (feed);
  g_autofree char *notice = viewer_feed_dup_notice (feed);

  if (is_new)
    clear_desk (self);

  if (!self->player)
    gtk_label_set_text (self->status, status);
  show_notice (self, has_steps ? notice : NULL);

  if (feed->phase == VIEWER_FEED_LOADING)
    show_progress (self, feed->reader);
  else if (has_steps)
    show_recording (self);
  else if (self->player)
    show_message (self, "This chart cannot be played yet", "It is read again whenever it is saved");
  else if (feed->error)
    show_message (self, "This file cannot be shown", notice);
  else if (feed->is_running)
    show_message (self, "Waiting", "The program has not started a tree yet");
  else
    show_message (self, "Nothing was recorded", notice ? notice : "The program started no tree");
}

/* The chart's faults, or else the checker's findings. */
static void
show_player (ViewerWindow *self)
{
  ViewerPlayer *player = self->player;
  const char *text = !player ? NULL : player->faults ? player->faults : player->findings;
  const char *outcome = player && player->trial ? viewer_trial_get_outcome (player->trial) : NULL;

  gtk_label_set_text (self->faults, text ? text : "");
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->faults),
      (const char *[]){ "faults", player && player->faults ? "wrong" : NULL, NULL });
  gtk_widget_set_visible (self->faults_area, text != NULL);
  gtk_label_set_text (self->status, outcome ? outcome : "");
  viewer_play_bar_show (self->play_bar, player);
}

static void
on_played (gpointer data)
{
  ViewerWindow *self = data;

  show_player (self);
  viewer_feed_poll (self->feed);
  viewer_session_set_follows (viewer_desk_get_session (self->desk), TRUE);
}

static void
close_file (ViewerWindow *self)
{
  clear_desk (self);
  g_clear_pointer (&self->selected, g_free);
  g_clear_pointer (&self->feed, viewer_feed_free);
  g_clear_pointer (&self->player, viewer_player_free);
}

/* Takes both. @player may be NULL. */
static void
show_feed (ViewerWindow *self, ViewerFeed *feed, ViewerPlayer *player)
{
  close_file (self);
  self->feed = feed;
  self->player = player;

  gtk_window_set_title (GTK_WINDOW (self), player ? player->name : feed->title);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.save", TRUE);
  show_player (self);
  viewer_feed_start (feed, on_news, self);
  on_news (FALSE, self);

  if (player)
    {
      viewer_desk_favour_chart (self->desk);
      viewer_player_start (player, on_played, self);
    }
}

void
viewer_window_set_feed (ViewerWindow *self, ViewerFeed *feed)
{
  show_feed (self, feed, NULL);
}

/* What is on show stays. */
static void
show_failure (ViewerWindow *self, const char *heading, const GError *error)
{
  if (self->is_shown)
    show_notice (self, error->message);
  else
    show_message (self, heading, error->message);
}

gboolean
viewer_window_open (ViewerWindow *self, GFile *file, GError **error)
{
  g_autoptr (ViewerPlayer) player = NULL;
  ViewerFeed *feed;

  if (viewer_file_is_chart (file) && !(player = viewer_player_new (file, error)))
    return FALSE;

  feed = viewer_feed_new_for_file (player ? player->recording : file, error);
  if (feed)
    show_feed (self, feed, g_steal_pointer (&player));

  return feed != NULL;
}

static void
on_chosen (ViewerWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) dialog = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
  g_autoptr (GError) error = NULL;

  if (response != GTK_RESPONSE_ACCEPT || !file)
    return;

  if (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (dialog)) == GTK_FILE_CHOOSER_ACTION_OPEN)
    {
      if (!viewer_window_open (self, file, &error))
        show_failure (self, "This file cannot be opened", error);
    }
  else if (!g_file_equal (file, self->feed->file) &&
           !g_file_copy (self->feed->file, file, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, &error))
    show_failure (self, "The copy cannot be saved", error);
}

static void
choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ViewerWindow *self = VIEWER_WINDOW (widget);
  gboolean saves = g_str_equal (action, "win.save");

  if (self->chooser)
    return;

  self->chooser = gtk_file_chooser_native_new (
      saves ? "Save a Copy" : "Open a Chart or a Recording", GTK_WINDOW (self),
      saves ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_chosen), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static void
cancel_loading (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (VIEWER_WINDOW (widget)->feed)
    viewer_feed_cancel (VIEWER_WINDOW (widget)->feed);
}

static void
switch_style (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gboolean is_dark;

  g_object_get (gtk_widget_get_settings (widget), "gtk-application-prefer-dark-theme", &is_dark,
                NULL);
  g_object_set (gtk_widget_get_settings (widget), "gtk-application-prefer-dark-theme", !is_dark,
                NULL);
}

static void
viewer_window_dispose (GObject *object)
{
  ViewerWindow *self = VIEWER_WINDOW (object);

  if (self->feed)
    close_file (self);
  g_clear_object (&self->chooser);

  G_OBJECT_CLASS (viewer_window_parent_class)->dispose (object);
}

static void
viewer_window_class_init (ViewerWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = viewer_window_dispose;

  g_type_ensure (VIEWER_TYPE_DESK);
  g_type_ensure (VIEWER_TYPE_PLAY_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/gameflow/viewer/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, desk);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, play_bar);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, faults_area);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, faults);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, status);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, explanation);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, cancel);

  gtk_widget_class_install_action (widget_class, "win.open", NULL, choose_file);
  gtk_widget_class_install_action (widget_class, "win.save", NULL, choose_file);
  gtk_widget_class_install_action (widget_class, "win.cancel", NULL, cancel_loading);
  gtk_widget_class_install_action (widget_class, "win.style", NULL, switch_style);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "win.open", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "win.save", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "win.style",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.cancel", NULL);
}

static void
viewer_window_init (ViewerWindow *self)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (style, "/gameflow/viewer/style.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.save", FALSE);
}

ViewerWindow *
viewer_window_new (void)
{
  return g_object_new (VIEWER_TYPE_WINDOW, NULL);
}
