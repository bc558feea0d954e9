#include "attract.h"

#include "art/motion.h"
#include "art/panels.h"
#include "model/session.h"

static void
draw_title (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);

  demo_draw_logo (canvas, demo_time (state));
  demo_canvas_box (canvas, -120, 366, 240, 48, 24, demo_fade (DEMO_INK, 0.8));
  demo_canvas_text (canvas, 0, 390, 20, DEMO_CENTER,
                    demo_fade (DEMO_GOLD, 0.75 + 0.25 * cos (demo_time (state) * 4)),
                    "Press any key");
  DEMO_DRAW_CONTROLS (canvas, "Any key", "start");
}

/* Leaves the origin at the top of the panel, with room for one more line at 96. */
void
demo_draw_scores (GameState *state, DemoCanvas *canvas, const char *heading)
{
  DemoSession *session = demo_session_of (state);
  GArray *table = session->scores->table;

  demo_draw_panel (canvas, 50 + 30 * (1 - demo_ease (demo_time (state) / 0.3)), 560, 460, heading);

  for (int i = 0; i < DEMO_MAX_SCORES; i++)
    {
      DemoColor color = i == session->rank ? DEMO_GOLD : DEMO_PAPER;
      const DemoScore *score;
      double y = 142 + 35 * i;
      char date[16];

      demo_canvas_text (canvas, -210, y, 17, DEMO_RIGHT, DEMO_MIST, "%d", i + 1);
      if (i >= (int) table->len)
        {
          demo_canvas_box (canvas, -180, y, 410, 2, 0, DEMO_SLATE);
          continue;
        }

      score = &g_array_index (table, DemoScore, i);
      g_date_strftime (date, sizeof date, "%Y-%m-%d", &score->date);
      demo_canvas_text (canvas, -70, y, 21, DEMO_RIGHT, color, "%d", score->points);
      demo_canvas_text (canvas, -20, y, 15, DEMO_LEFT, color, "%d cleared", score->levels);
      demo_canvas_text (canvas, 230, y, 15, DEMO_RIGHT, DEMO_MIST, "%s", date);
    }

  if (session->scores->notice != NULL)
    demo_canvas_text (canvas, 0, 430, 14, DEMO_CENTER, DEMO_RED, "%s", session->scores->notice);
}

static void
draw_high_scores (GameState *state, GObject *canvas, gpointer user_data)
{
  demo_draw_scores (state, DEMO_CANVAS (canvas), "High scores");
  demo_canvas_text (DEMO_CANVAS (canvas), 0, 100, 15, DEMO_CENTER, DEMO_MIST,
                    "Be quick, be rich, be unseen.");
  DEMO_DRAW_CONTROLS (DEMO_CANVAS (canvas), "Any key", "start");
}

void
demo_bind_attract (GameChart *chart)
{
  game_chart_bind_draw (chart, "draw_title", draw_title, NULL, NULL);
  game_chart_bind_draw (chart, "draw_high_scores", draw_high_scores, NULL, NULL);
}
