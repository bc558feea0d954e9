#include "labels.h"

#include "model/chart.h"
#include "play/phases.h"
#include "screens/tree.h"

static void
labels_draw (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  GameState *playing = game_state_find (state, DEMO_GAMEPLAY_PATH "/playing");
  GPtrArray *bodies = demo_world_of (playing)->bodies;

  if (!game_state_get_active (playing) || game_state_get_suspended (playing))
    return;

  demo_camera_apply (playing, canvas);
  for (guint i = 0; i < bodies->len; i++)
    {
      DemoBody *body = bodies->pdata[i];
      DemoPoint feet = demo_body_get_pose (body).feet;
      const char *name = game_state_get_name (demo_body_get_state (body));
      double half = demo_canvas_measure (canvas, 12, name) / 2 + 7, y = feet.y - body->height - 42;

      demo_canvas_box (canvas, feet.x - half, y - 10, 2 * half, 20, 6, demo_fade (DEMO_INK, 0.85));
      demo_canvas_text (canvas, feet.x, y, 12, DEMO_CENTER, DEMO_GOLD, "%s", name);
    }
}

GameState *
demo_labels_new (void)
{
  return DEMO_STATE (.draw = labels_draw);
}
