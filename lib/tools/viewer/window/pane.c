#include "pane.h"

#include <math.h>

typedef struct
{
  ViewerSession *session;
  ViewerPainter painter;
  GtkAdjustment *adjustments[2]; /* by orientation */
  int width, height;
} ViewerPanePrivate;

enum
{
  PROP_SESSION = 1,
  PROP_HADJUSTMENT,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (ViewerPane, viewer_pane, GTK_TYPE_WIDGET,
                                  G_ADD_PRIVATE (ViewerPane)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

ViewerView
viewer_pane_get_view (gpointer self)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (self);

  return (ViewerView){
    priv->session,
    &priv->painter,
    round (gtk_adjustment_get_value (priv->adjustments[GTK_ORIENTATION_HORIZONTAL])),
    round (gtk_adjustment_get_value (priv->adjustments[GTK_ORIENTATION_VERTICAL])),
    priv->width,
    priv->height,
    (int) viewer_measure_text (&priv->painter, "Ag", VIEWER_TEXT_PLAIN).height + 6,
  };
}

static void
configure (GtkAdjustment *adjustment, double content, double page)
{
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0,
                            MAX (content, page), page / 10, page * 0.9, page);
}

void
viewer_pane_set_content_size (gpointer self, double width, double height)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (self);

  configure (priv->adjustments[GTK_ORIENTATION_HORIZONTAL], width, priv->width);
  configure (priv->adjustments[GTK_ORIENTATION_VERTICAL], height, priv->height);
}

void
viewer_pane_reveal (gpointer self, GtkOrientation orientation, double start, double end)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (self);

  if (priv->height > 0)
    gtk_adjustment_clamp_page (priv->adjustments[orientation], start, end);
}

void
viewer_pane_describe (gpointer self, const char *text)
{
  if (gtk_widget_is_focus (self))
    gtk_accessible_update_property (self, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
update (ViewerPane *self, ViewerChange changes)
{
  VIEWER_PANE_GET_CLASS (self)->update (self, changes);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
viewer_pane_refresh (gpointer self)
{
  update (self, 0);
}

static void
on_pressed (ViewerPane *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  VIEWER_PANE_GET_CLASS (self)->press (self, x, y, n_presses);
}

static void
on_dragged (ViewerPane *self, double dx, double dy, GtkGestureDrag *gesture)
{
  ViewerPaneClass *klass = VIEWER_PANE_GET_CLASS (self);
  double x;

  if (klass->drag && gtk_gesture_drag_get_start_point (gesture, &x, NULL))
    klass->drag (self, x, x + dx);
}

static gboolean
on_key (ViewerPane *self, guint key)
{
  ViewerPaneClass *klass = VIEWER_PANE_GET_CLASS (self);
  ViewerView view = viewer_pane_get_view (self);
  int page = MAX (view.height / view.row_height - 1, 1);

  if (klass->move && (key == GDK_KEY_Up || key == GDK_KEY_Down))
    klass->move (self, key == GDK_KEY_Up ? -1 : 1);
  else if (klass->move && (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down))
    klass->move (self, key == GDK_KEY_Page_Up ? -page : page);
  else if (klass->activate && (key == GDK_KEY_Return || key == GDK_KEY_space))
    klass->activate (self);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static gboolean
viewer_pane_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  ViewerPaneClass *klass = VIEWER_PANE_GET_CLASS (widget);
  g_autofree char *text =
      klass->dup_tooltip ? klass->dup_tooltip (VIEWER_PANE (widget), x, y) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
viewer_pane_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ViewerView view = viewer_pane_get_view (widget);

  viewer_painter_begin (view.painter, snapshot);
  VIEWER_PANE_GET_CLASS (widget)->paint (VIEWER_PANE (widget), &view);

  if (gtk_widget_has_visible_focus (widget))
    viewer_paint_outline (view.painter, viewer_rect (0, 0, view.width, view.height), 0, 2,
                          viewer_ink (view.painter, VIEWER_INK_ACCENT, 0.5f));
}

static void
viewer_pane_state_flags_changed (GtkWidget *widget, GtkStateFlags before)
{
  gtk_widget_queue_draw (widget);
  GTK_WIDGET_CLASS (viewer_pane_parent_class)->state_flags_changed (widget, before);
}

static void
viewer_pane_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (VIEWER_PANE (widget));

  if (width == priv->width && height == priv->height)
    return;

  priv->width = width;
  priv->height = height;
  update (VIEWER_PANE (widget), VIEWER_CHANGE_CURSOR);
}

static void
viewer_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (VIEWER_PANE (object));

  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, priv->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
viewer_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (VIEWER_PANE (object));

  if (id == PROP_SESSION)
    {
      priv->session = g_value_dup_object (value);
      g_signal_connect_object (priv->session, "changed", G_CALLBACK (update), object,
                               G_CONNECT_SWAPPED);
    }
  else if ((id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT) && g_value_get_object (value))
    {
      g_set_object (&priv->adjustments[id - PROP_HADJUSTMENT], g_value_get_object (value));
      g_signal_connect_object (g_value_get_object (value), "value-changed",
                               G_CALLBACK (gtk_widget_queue_draw), object, G_CONNECT_SWAPPED);
    }
}

static void
viewer_pane_finalize (GObject *object)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (VIEWER_PANE (object));

  viewer_painter_clear (&priv->painter);
  g_clear_object (&priv->adjustments[0]);
  g_clear_object (&priv->adjustments[1]);
  g_clear_object (&priv->session);

  G_OBJECT_CLASS (viewer_pane_parent_class)->finalize (object);
}

static void
viewer_pane_class_init (ViewerPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = viewer_pane_get_property;
  object_class->set_property = viewer_pane_set_property;
  object_class->finalize = viewer_pane_finalize;
  widget_class->query_tooltip = viewer_pane_query_tooltip;
  widget_class->size_allocate = viewer_pane_size_allocate;
  widget_class->snapshot = viewer_pane_snapshot;
  widget_class->state_flags_changed = viewer_pane_state_flags_changed;

  g_object_class_install_property (
      object_class, PROP_SESSION,
      g_param_spec_object ("session", NULL, NULL, VIEWER_TYPE_SESSION,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

void
viewer_pane_add_controller (gpointer self, gpointer controller, const char *signal,
                            GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
viewer_pane_init (ViewerPane *self)
{
  ViewerPanePrivate *priv = viewer_pane_get_instance_private (self);

  viewer_painter_init (&priv->painter, GTK_WIDGET (self));

  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);

  viewer_pane_add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  viewer_pane_add_controller (self, gtk_gesture_drag_new (), "drag-update",
                              G_CALLBACK (on_dragged));
  viewer_pane_add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                              G_CALLBACK (on_key));
}
