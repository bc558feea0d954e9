/* The input phase: turns buttons into what the ninja should do. */

#include "model/pad.h"
#include "phases.h"

/* How long a press counts. The second outlasts a swing of the sword. */
#define JUMP_PATIENCE 0.14
#define PATIENCE 0.35

struct _DemoKeys
{
  GameState parent_instance;

  int tapped; /* a direction pressed since the last tick, which may be released already */
};

G_DEFINE_FINAL_TYPE (DemoKeys, demo_keys, GAME_TYPE_STATE)

static gboolean
demo_keys_handle_event (GameState *state, const char *event, GVariant *data)
{
  DemoControls *controls = &demo_world_of (state)->controls;

  if (demo_is_press (state, "left"))
    DEMO_KEYS (state)->tapped = -1;
  else if (demo_is_press (state, "right"))
    DEMO_KEYS (state)->tapped = 1;
  else if (demo_is_press (state, "jump") || demo_is_press (state, "up"))
    controls->jump = JUMP_PATIENCE;
  else if (demo_is_press (state, "slash"))
    controls->slash = PATIENCE;
  else if (demo_is_press (state, "throw"))
    controls->throw = PATIENCE;
  else
    return demo_is_press (state, "down");
  return TRUE;
}

static void
demo_keys_run (GameState *state, double delta)
{
  DemoKeys *self = DEMO_KEYS (state);
  DemoControls *controls = &demo_world_of (state)->controls;
  gboolean left = demo_pad_is_held (state, "left"), right = demo_pad_is_held (state, "right");

  /* With both held, the later press stays in force. */
  if (self->tapped != 0)
    controls->direction = self->tapped;
  else if (!left || !right)
    controls->direction = right - left;
  self->tapped = 0;

  controls->down = demo_pad_is_held (state, "down");
  controls->up = demo_pad_is_held (state, "jump") || demo_pad_is_held (state, "up");
  controls->jump -= delta;
  controls->slash -= delta;
  controls->throw -= delta;
}

static void
demo_keys_class_init (DemoKeysClass *klass)
{
  GAME_STATE_CLASS (klass)->handle_event = demo_keys_handle_event;
  GAME_STATE_CLASS (klass)->run = demo_keys_run;
}

static void
demo_keys_init (DemoKeys *self)
{
}
