#include "help.h"

#include "art/panels.h"
#include "model/chart.h"

void
demo_draw_help (GameState *state, GObject *object, gpointer user_data)
{
  static const char *const rows[][3] = {
    { "← →", "Run", "Guards hear your steps, and see what their light touches." },
    { "Space", "Jump", "Hold it to jump higher." },
    { "↓", "Sneak", "Silent. In a bush, nobody can see you." },
    { "X", "Slash", "Best from behind. It also sends bullets back." },
    { "C", "Pebble", "Guards run to where it lands." },
    { "R", "Rewind", "Hold it to undo up to ten seconds, and even a death." },
    { "F5", "Save", "F9 loads. Quitting saves too." },
  };
  DemoCanvas *canvas = DEMO_CANVAS (object);

  demo_draw_veil (canvas, 0.4);
  demo_draw_panel (canvas, 50, 760, 470, "Reach the red gate");

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      double y = 112 + 40 * i;

      demo_draw_key (canvas, -340, y, rows[i][0]);
      demo_canvas_text (canvas, -262, y, 17, DEMO_LEFT, DEMO_GOLD, "%s", rows[i][1]);
      demo_canvas_text (canvas, -170, y, 15, DEMO_LEFT, DEMO_PAPER, "%s", rows[i][2]);
    }
  demo_canvas_text (canvas, 0, 404, 15, DEMO_CENTER, DEMO_GREEN,
                    "Slimes hunt you and the guards alike. Introduce them.");
  demo_canvas_text (canvas, 0, 434, 15, DEMO_CENTER, DEMO_MIST,
                    "Finish a level unseen for the ghost bonus.");

  DEMO_DRAW_CONTROLS (canvas, "Any key", "back");
}

/* Adds `help` to a machine. It is pushed over `from` on "show-help", and popped by any key. */
void
demo_add_help (GameMachine *machine, const char *from)
{
  game_machine_add (machine, "help", DEMO_STATE (.draw = demo_draw_help));
  game_transition_set_kind (game_machine_on_event (machine, from, "help", "show-help"),
                            GAME_TRANSITION_KIND_PUSH);
  game_transition_set_kind (game_machine_on_event (machine, "help", NULL, "press"),
                            GAME_TRANSITION_KIND_POP);
}
