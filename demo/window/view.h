/* A widget that shows a tree of states, through their draw hooks. */

#pragma once

#include <gameflow.h>
#include <gtk/gtk.h>

#define DEMO_TYPE_VIEW (demo_view_get_type ())
G_DECLARE_FINAL_TYPE (DemoView, demo_view, DEMO, VIEW, GtkWidget)

GtkWidget *demo_view_new (GameState *root);
