#include "sidebar.h"

#include "inspector/labels.h"
#include "inspector/watch.h"

#define REFRESH_MS 100

struct _DemoSidebar
{
  GtkBox parent_instance;

  GameState *clock;
  GameGroup *main;
  DemoWatch *watch;
  GtkLabel *tree, *steps;
  guint timer;
};

G_DEFINE_FINAL_TYPE (DemoSidebar, demo_sidebar, GTK_TYPE_BOX)

static gboolean
refresh (gpointer data)
{
  DemoSidebar *self = data;
  g_autofree char *tree = demo_watch_describe_tree (self->watch);
  g_autofree char *steps = demo_watch_describe_steps (self->watch);

  gtk_label_set_markup (self->tree, tree);
  gtk_label_set_markup (self->steps, steps);
  return G_SOURCE_CONTINUE;
}

/* The game has no switch for labels. They are one more state in its tree, or they are not. */
static void
demo_sidebar_map (GtkWidget *widget)
{
  DemoSidebar *self = DEMO_SIDEBAR (widget);

  GTK_WIDGET_CLASS (demo_sidebar_parent_class)->map (widget);

  game_group_add (self->main, "labels", demo_labels_new ());
  self->timer = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
demo_sidebar_unmap (GtkWidget *widget)
{
  DemoSidebar *self = DEMO_SIDEBAR (widget);

  g_clear_handle_id (&self->timer, g_source_remove);
  game_group_remove (self->main, game_state_find (GAME_STATE (self->main), "labels"));
  game_state_send (self->clock, "reset", NULL);

  GTK_WIDGET_CLASS (demo_sidebar_parent_class)->unmap (widget);
}

static void
demo_sidebar_finalize (GObject *object)
{
  demo_watch_free (DEMO_SIDEBAR (object)->watch);
  g_object_unref (DEMO_SIDEBAR (object)->clock);

  G_OBJECT_CLASS (demo_sidebar_parent_class)->finalize (object);
}

static void
demo_sidebar_class_init (DemoSidebarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = demo_sidebar_finalize;
  GTK_WIDGET_CLASS (klass)->map = demo_sidebar_map;
  GTK_WIDGET_CLASS (klass)->unmap = demo_sidebar_unmap;
}

static void
demo_sidebar_init (DemoSidebar *self)
{
}

/* A click becomes an event, and the button is lit while a state is active. */
static void
add_button (DemoSidebar *self, GtkWidget *row, const char *label, const char *event,
            const char *lit_in)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "can-focus", FALSE, NULL);

  gtk_box_append (GTK_BOX (row), button);
  game_state_send_on_signal (self->clock, button, "clicked", event);
  if (lit_in != NULL)
    game_state_add_setters (game_state_find (self->clock, lit_in), button, "name", "lit", NULL);
}

static GtkLabel *
add_section (DemoSidebar *self, const char *title, GtkPolicyType scrolling)
{
  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
  GtkLabel *text = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, NULL);

  gtk_widget_add_css_class (heading, "heading");
  gtk_widget_add_css_class (GTK_WIDGET (text), "listing");
  gtk_box_append (GTK_BOX (self), heading);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", text,
                                                "can-focus", FALSE, "vscrollbar-policy", scrolling,
                                                "vexpand", scrolling != GTK_POLICY_NEVER, NULL));
  return text;
}

GtkWidget *
demo_sidebar_new (GameState *root, GameState *clock)
{
  DemoSidebar *self = g_object_new (DEMO_TYPE_SIDEBAR, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 6, "width-request", DEMO_SIDEBAR_WIDTH, "name",
                                    "inspector", "visible", FALSE, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 6, NULL);

  self->clock = g_object_ref (clock);
  self->main = game_state_find (root, "/main");
  self->watch = demo_watch_new (root);

  gtk_box_append (GTK_BOX (self), row);
  add_button (self, row, "Freeze  F2", "freeze", "frozen");
  add_button (self, row, "Step  F3", "step", NULL);
  add_button (self, row, "Slow  F4", "slow", "slow");
  self->tree = add_section (self, "Active states", GTK_POLICY_AUTOMATIC);
  self->steps = add_section (self, "Latest steps", GTK_POLICY_NEVER);

  return GTK_WIDGET (self);
}
