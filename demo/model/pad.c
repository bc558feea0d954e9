#include "pad.h"

struct _DemoPad
{
  GameMachine parent_instance;

  /* Both hold interned names. A button that two keys hold down is in `held` twice. */
  GQueue held, presses;
};

G_DEFINE_FINAL_TYPE (DemoPad, demo_pad, GAME_TYPE_MACHINE)

static gpointer
get_button (GVariant *data)
{
  return (gpointer) g_intern_string (g_variant_get_string (data, NULL));
}

static gboolean
demo_pad_handle_event (GameState *state, const char *event, GVariant *data)
{
  DemoPad *self = DEMO_PAD (state);

  if (g_str_equal (event, "key-down"))
    {
      g_queue_push_tail (&self->held, get_button (data));
      g_queue_push_tail (&self->presses, get_button (data));
      return TRUE;
    }

  if (g_str_equal (event, "key-up"))
    {
      g_queue_remove (&self->held, get_button (data));
      return TRUE;
    }

  return FALSE;
}

/* One press in each tick, so that each finds the screen that the one before led to. While the pad
 * is disabled it gets events but no ticks, and presses wait their turn. */
static void
demo_pad_run (GameState *state, double delta)
{
  GQueue *presses = &DEMO_PAD (state)->presses;
  GameState *screens = game_state_find (state, "screens");

  /* A rewind disables the screens. Presses are dropped while its key is down, and wait after that. */
  if (game_state_get_enabled (screens) && presses->length > 0)
    game_state_send (screens, "press", g_variant_new_string (g_queue_pop_head (presses)));
  else if (demo_pad_is_held (state, "rewind"))
    g_queue_clear (presses);
}

static void
demo_pad_exit (GameState *state)
{
  g_queue_clear (&DEMO_PAD (state)->held);
  g_queue_clear (&DEMO_PAD (state)->presses);
}

static GVariant *
save_buttons (const GQueue *queue)
{
  GVariantBuilder buttons;

  g_variant_builder_init (&buttons, G_VARIANT_TYPE_STRING_ARRAY);
  for (const GList *link = queue->head; link != NULL; link = link->next)
    g_variant_builder_add (&buttons, "s", link->data);
  return g_variant_builder_end (&buttons);
}

static void
restore_buttons (GQueue *queue, GVariant *data, gsize child)
{
  g_autoptr (GVariantIter) buttons = NULL;
  const char *button;

  g_variant_get_child (data, child, "as", &buttons);
  while (g_variant_iter_next (buttons, "&s", &button))
    g_queue_push_tail (queue, (gpointer) g_intern_string (button));
}

static GVariant *
demo_pad_save_data (GameState *state)
{
  return g_variant_new ("(@as@as)", save_buttons (&DEMO_PAD (state)->held),
                        save_buttons (&DEMO_PAD (state)->presses));
}

static void
demo_pad_restore_data (GameState *state, GVariant *data)
{
  restore_buttons (&DEMO_PAD (state)->held, data, 0);
  restore_buttons (&DEMO_PAD (state)->presses, data, 1);
}

static void
demo_pad_class_init (DemoPadClass *klass)
{
  GAME_STATE_CLASS (klass)->handle_event = demo_pad_handle_event;
  GAME_STATE_CLASS (klass)->run = demo_pad_run;
  GAME_STATE_CLASS (klass)->exit = demo_pad_exit;
  GAME_STATE_CLASS (klass)->save_data = demo_pad_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_pad_restore_data;
}

static void
unfocused_enter (GameState *state, gpointer user_data)
{
  game_state_send (game_state_find (state, "screens"), "focus-lost", NULL);
}

static void
demo_pad_init (DemoPad *self)
{
  GameMachine *machine = GAME_MACHINE (self);

  game_machine_add (machine, "focused", game_callback_state_new ());
  game_machine_add (machine, "unfocused",
                    game_callback_state_new_with_funcs (unfocused_enter, NULL, NULL, NULL));
  game_machine_on_event (machine, "focused", "unfocused", "focus-out");
  game_machine_on_event (machine, "unfocused", "focused", "focus-in");
}

/* Here and below, the state is any state in the game's tree. */
GameState *
demo_pad_of (GameState *state)
{
  return game_state_find (state, "/main/pad");
}

void
demo_pad_press (GameState *state, const char *button)
{
  game_state_send (demo_pad_of (state), "key-down", g_variant_new_string (button));
}

void
demo_pad_release (GameState *state, const char *button)
{
  game_state_send (demo_pad_of (state), "key-up", g_variant_new_string (button));
}

gboolean
demo_pad_is_held (GameState *state, const char *button)
{
  return g_queue_find (&DEMO_PAD (demo_pad_of (state))->held, g_intern_string (button)) != NULL;
}

/* Whether the event being handled is a press of this button. */
gboolean
demo_is_press (GameState *state, const char *button)
{
  return g_strcmp0 (game_state_get_event (state), "press") == 0 &&
         g_str_equal (g_variant_get_string (game_state_get_event_data (state), NULL), button);
}

static gboolean
is_press_of (GameState *source, gpointer button)
{
  return demo_is_press (source, button);
}

/* Adds a transition that one button takes. */
GameTransition *
demo_on_press (GameMachine *machine, const char *from, const char *to, const char *button)
{
  GameTransition *transition = game_machine_on_event (machine, from, to, "press");
  g_autofree char *label = g_strconcat ("press ", button, NULL);

  game_transition_set_guard (transition, is_press_of, g_strdup (button), g_free);
  game_transition_set_label (transition, label);
  return transition;
}
