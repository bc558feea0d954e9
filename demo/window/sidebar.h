/* The inspector's panel. It is at work while it is visible. */

#pragma once

#include <gameflow.h>
#include <gtk/gtk.h>

#define DEMO_SIDEBAR_WIDTH 380

#define DEMO_TYPE_SIDEBAR (demo_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (DemoSidebar, demo_sidebar, DEMO, SIDEBAR, GtkBox)

GtkWidget *demo_sidebar_new (GameState *root, GameState *clock);
