/* The autopilot's fingers and dice: the context of its states. */

#pragma once

#include <gameflow.h>

#define DEMO_TYPE_HANDS (demo_hands_get_type ())
G_DECLARE_FINAL_TYPE (DemoHands, demo_hands, DEMO, HANDS, GObject)

struct _DemoHands
{
  GObject parent_instance;

  guint32 seed;
  guint64 rolls;
};

DemoHands *demo_hands_new (guint32 seed);
DemoHands *demo_hands_of (GameState *state);

gboolean demo_hands_chance (GameState *state, double probability);
void demo_hands_tap (GameState *state, const char *button);
void demo_hands_hold (GameState *state, const char *button, gboolean down);
void demo_hands_let_go (GameState *state, gpointer user_data);
