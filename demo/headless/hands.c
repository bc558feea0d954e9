#include "hands.h"

#include "model/pad.h"

struct _DemoHands
{
  GObject parent_instance;

  GRand *dice;
};

G_DEFINE_FINAL_TYPE (DemoHands, demo_hands, G_TYPE_OBJECT)

static void
demo_hands_finalize (GObject *object)
{
  g_rand_free (DEMO_HANDS (object)->dice);

  G_OBJECT_CLASS (demo_hands_parent_class)->finalize (object);
}

static void
demo_hands_class_init (DemoHandsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = demo_hands_finalize;
}

static void
demo_hands_init (DemoHands *self)
{
}

/* The game itself has no chance in it, so this seed decides a whole run. */
DemoHands *
demo_hands_new (guint32 seed)
{
  DemoHands *self = g_object_new (DEMO_TYPE_HANDS, NULL);

  self->dice = g_rand_new_with_seed (seed);
  return self;
}

gboolean
demo_hands_chance (GameState *state, double probability)
{
  DemoHands *self = game_state_find_context (state, DEMO_TYPE_HANDS);

  return g_rand_double (self->dice) < probability;
}

void
demo_hands_tap (GameState *state, const char *button)
{
  demo_pad_press (state, button);
  demo_pad_release (state, button);
}

/* The pad learns of it when the current hook has returned: call it once a hook for each button. */
void
demo_hands_hold (GameState *state, const char *button, gboolean down)
{
  if (down && !demo_pad_is_held (state, button))
    demo_pad_press (state, button);
  else if (!down && demo_pad_is_held (state, button))
    demo_pad_release (state, button);
}

void
demo_hands_let_go (GameState *state, gpointer user_data)
{
  static const char *const buttons[] = { "left", "right", "down", "jump" };

  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    demo_hands_hold (state, buttons[i], FALSE);
}
