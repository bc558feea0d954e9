/* The input phase: turns buttons into what the ninja should do. */

#include "model/chart.h"
#include "model/pad.h"
#include "phases.h"

/* How long a press counts. The second outlasts a swing of the sword and its hit-stop. */
#define JUMP_PATIENCE 0.14
#define PATIENCE 0.4

static void
read_held_buttons (GameState *state)
{
  DemoControls *controls = &demo_world_of (state)->controls;
  gboolean left = demo_pad_is_held (state, "left"), right = demo_pad_is_held (state, "right");

  /* With both held, the later press stays in force. */
  if (controls->tapped != 0)
    controls->direction = controls->tapped;
  else if (!left || !right)
    controls->direction = right - left;
  controls->tapped = 0;

  controls->down = demo_pad_is_held (state, "down");
  controls->up = demo_pad_is_held (state, "jump") || demo_pad_is_held (state, "up");
}

/* An order that comes a little early is not wasted: it is offered again until he can obey. */
static void
order (GameState *state, const char *event, double patience)
{
  read_held_buttons (state);
  game_state_send_buffered (demo_world_of (state)->ninja->mind, patience, event, NULL);
}

static gboolean
keys_event (GameState *state, const char *event, GVariant *data, gpointer user_data)
{
  if (demo_is_press (state, "left"))
    demo_world_of (state)->controls.tapped = -1;
  else if (demo_is_press (state, "right"))
    demo_world_of (state)->controls.tapped = 1;
  else if (demo_is_press (state, "jump") || demo_is_press (state, "up"))
    order (state, "jump", JUMP_PATIENCE);
  else if (demo_is_press (state, "slash"))
    order (state, "slash", PATIENCE);
  else if (demo_is_press (state, "throw"))
    order (state, "throw", PATIENCE);
  else
    return demo_is_press (state, "down");
  return TRUE;
}

static void
keys_run (GameState *state, double delta, gpointer user_data)
{
  read_held_buttons (state);
}

GameState *
demo_keys_new (void)
{
  return DEMO_STATE (.run = keys_run, .event = keys_event);
}
