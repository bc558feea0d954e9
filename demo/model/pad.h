/* The one way into the game, for the keyboard and the autopilot alike.
 *
 * The pad takes the events "key-down" and "key-up", with a button's name as their payload, and
 * "focus-in" and "focus-out". It passes each press on to the screens as a "press" event.
 *
 * The buttons are left, right, up, down, jump, slash, throw, rewind, confirm, pause and other.
 */

#pragma once

#include <gameflow.h>

#define DEMO_TYPE_PAD (demo_pad_get_type ())
G_DECLARE_FINAL_TYPE (DemoPad, demo_pad, DEMO, PAD, GameMachine)

GameState *demo_pad_of (GameState *state);

void demo_pad_press (GameState *state, const char *button);
void demo_pad_release (GameState *state, const char *button);
gboolean demo_pad_is_held (GameState *state, const char *button);

gboolean demo_is_press (GameState *state, const char *button);
GameTransition *demo_on_press (GameMachine *machine, const char *from, const char *to,
                               const char *button);
