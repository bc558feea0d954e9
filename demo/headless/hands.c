#include "hands.h"

#include "model/pad.h"

G_DEFINE_FINAL_TYPE (DemoHands, demo_hands, G_TYPE_OBJECT)

static void
demo_hands_class_init (DemoHandsClass *klass)
{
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

  self->seed = seed;
  return self;
}

DemoHands *
demo_hands_of (GameState *state)
{
  return game_state_find_context (state, DEMO_TYPE_HANDS);
}

/* A GRand cannot be saved. These dice are Steele, Lea and Flood's SplitMix64, in which a roll
 * follows from the seed and the number of rolls before it. */
gboolean
demo_hands_chance (GameState *state, double probability)
{
  DemoHands *self = demo_hands_of (state);
  guint64 bits = self->seed + ++self->rolls * 0x9e3779b97f4a7c15u;

  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
  return (double) (bits ^ (bits >> 31)) < probability * 0x1p64;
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
