/* The game's canvas, on a GtkSnapshot. */

#pragma once

#include <gtk/gtk.h>

#include "art/canvas.h"

#define DEMO_TYPE_SNAPSHOT_CANVAS (demo_snapshot_canvas_get_type ())
G_DECLARE_FINAL_TYPE (DemoSnapshotCanvas, demo_snapshot_canvas, DEMO, SNAPSHOT_CANVAS, DemoCanvas)

DemoSnapshotCanvas *demo_snapshot_canvas_new (void);
void demo_snapshot_canvas_begin (DemoSnapshotCanvas *self, GtkSnapshot *snapshot, int width,
                                 int height);
void demo_snapshot_canvas_end (DemoSnapshotCanvas *self);
