#include "keyboard.h"

#include "model/pad.h"

typedef struct
{
  GameState *root;
  DemoFunctionKeyFunc function_key;
  gpointer user_data;
  /* Buttons by hardware key code: Shift may change a key's symbol between press and release. */
  GHashTable *down;
} Keyboard;

static const struct
{
  const char *button;
  guint keys[2];
} bindings[] = {
  { "left", { GDK_KEY_Left, GDK_KEY_a } },    { "right", { GDK_KEY_Right, GDK_KEY_d } },
  { "up", { GDK_KEY_Up, GDK_KEY_w } },        { "down", { GDK_KEY_Down, GDK_KEY_s } },
  { "jump", { GDK_KEY_space, GDK_KEY_z } },   { "slash", { GDK_KEY_x, GDK_KEY_j } },
  { "throw", { GDK_KEY_c, GDK_KEY_k } },      { "confirm", { GDK_KEY_Return, GDK_KEY_KP_Enter } },
  { "pause", { GDK_KEY_Escape, GDK_KEY_p } }, { "rewind", { GDK_KEY_r, GDK_KEY_r } },
};

static const char *
find_button (guint keyval)
{
  for (guint i = 0; i < G_N_ELEMENTS (bindings); i++)
    if (bindings[i].keys[0] == keyval || bindings[i].keys[1] == keyval)
      return bindings[i].button;
  return NULL;
}

/* In a layout with no Latin letters, a key means what it does in the user's other layouts. */
static const char *
get_button (GtkEventController *controller, guint keyval, guint keycode)
{
  const char *button = find_button (gdk_keyval_to_lower (keyval));
  g_autofree guint *keyvals = NULL;
  int n = 0;

  if (button == NULL && gdk_keyval_to_unicode (keyval) > 0xff)
    gdk_display_map_keycode (gtk_widget_get_display (gtk_event_controller_get_widget (controller)),
                             keycode, NULL, &keyvals, &n);
  for (int i = 0; i < n && button == NULL; i++)
    button = find_button (keyvals[i]);
  return button != NULL ? button : "other";
}

static gboolean
key_pressed (GtkEventController *controller, guint keyval, guint keycode, GdkModifierType modifiers,
             Keyboard *self)
{
  gboolean is_function_key = keyval >= GDK_KEY_F1 && keyval <= GDK_KEY_F12;
  const char *button = is_function_key ? NULL : get_button (controller, keyval, keycode);

  /* Those belong to the desktop. */
  if (modifiers & (GDK_ALT_MASK | GDK_SUPER_MASK) ||
      gdk_key_event_is_modifier (gtk_event_controller_get_current_event (controller)))
    return GDK_EVENT_PROPAGATE;

  /* A key that is held repeats. It is one press, except that F3 goes on stepping. */
  if (g_hash_table_contains (self->down, GUINT_TO_POINTER (keycode)) && keyval != GDK_KEY_F3)
    return GDK_EVENT_STOP;

  g_hash_table_insert (self->down, GUINT_TO_POINTER (keycode), (gpointer) button);
  if (is_function_key)
    self->function_key (keyval, self->user_data);
  else
    demo_pad_press (self->root, button);
  return GDK_EVENT_STOP;
}

static gboolean
release (gpointer keycode, gpointer button, gpointer root)
{
  if (button != NULL)
    demo_pad_release (root, button);
  return TRUE;
}

static void
key_released (GtkEventController *controller, guint keyval, guint keycode,
              GdkModifierType modifiers, Keyboard *self)
{
  release (NULL, g_hash_table_lookup (self->down, GUINT_TO_POINTER (keycode)), self->root);
  g_hash_table_remove (self->down, GUINT_TO_POINTER (keycode));
}

static void
focus_changed (GtkWindow *window, GParamSpec *pspec, Keyboard *self)
{
  /* Their releases will go to another window. */
  if (!gtk_window_is_active (window))
    g_hash_table_foreach_remove (self->down, release, self->root);

  game_state_send (demo_pad_of (self->root),
                   gtk_window_is_active (window) ? "focus-in" : "focus-out", NULL);
}

static void
keyboard_free (gpointer data)
{
  Keyboard *self = data;

  g_object_unref (self->root);
  g_hash_table_unref (self->down);
  g_free (self);
}

/* F1 to F12 go to the function, and not to the game. */
void
demo_connect_keyboard (GtkWindow *window, GameState *root, DemoFunctionKeyFunc func,
                       gpointer user_data)
{
  GtkEventController *controller = gtk_event_controller_key_new ();
  Keyboard *self = g_new (Keyboard, 1);

  *self = (Keyboard){ g_object_ref (root), func, user_data, g_hash_table_new (NULL, NULL) };
  g_object_set_data_full (G_OBJECT (window), "demo-keyboard", self, keyboard_free);

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect (controller, "key-pressed", G_CALLBACK (key_pressed), self);
  g_signal_connect (controller, "key-released", G_CALLBACK (key_released), self);
  gtk_widget_add_controller (GTK_WIDGET (window), controller);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (focus_changed), self);
}
