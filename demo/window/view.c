#include "view.h"

#include "snapshot-canvas.h"

struct _DemoView
{
  GtkWidget parent_instance;

  GameState *root;
  DemoSnapshotCanvas *canvas;
};

G_DEFINE_FINAL_TYPE (DemoView, demo_view, GTK_TYPE_WIDGET)

static void
demo_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DemoView *self = DEMO_VIEW (widget);

  demo_snapshot_canvas_begin (self->canvas, snapshot, gtk_widget_get_width (widget),
                              gtk_widget_get_height (widget));
  game_state_draw (self->root, self->canvas);
  demo_snapshot_canvas_end (self->canvas);
}

static void
demo_view_finalize (GObject *object)
{
  g_object_unref (DEMO_VIEW (object)->root);
  g_object_unref (DEMO_VIEW (object)->canvas);

  G_OBJECT_CLASS (demo_view_parent_class)->finalize (object);
}

static void
demo_view_class_init (DemoViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = demo_view_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = demo_view_snapshot;
}

static void
demo_view_init (DemoView *self)
{
  self->canvas = demo_snapshot_canvas_new ();
  gtk_widget_set_size_request (GTK_WIDGET (self), 430, 300);
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
}

GtkWidget *
demo_view_new (GameState *root)
{
  DemoView *self = g_object_new (DEMO_TYPE_VIEW, NULL);

  self->root = g_object_ref (root);
  return GTK_WIDGET (self);
}
