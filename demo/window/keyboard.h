/* Tells the pad what the keys do, and when the window loses the focus. */

#pragma once

#include <gameflow.h>
#include <gtk/gtk.h>

typedef void (*DemoFunctionKeyFunc) (guint keyval, gpointer user_data);

void demo_connect_keyboard (GtkWindow *window, GameState *root, DemoFunctionKeyFunc func,
                            gpointer user_data);
