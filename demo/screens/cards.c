#include "cards.h"

#include "art/motion.h"
#include "art/panels.h"
#include "art/tiles.h"
#include "attract.h"
#include "model/chart.h"
#include "model/session.h"
#include "model/world.h"

#define PAR_TIME 60
#define GHOST_BONUS 1000
#define LIFE_BONUS 500

static void
draw_card (GameState *state, DemoCanvas *canvas, double height, const char *heading)
{
  demo_draw_veil (canvas, 0.35);
  demo_draw_panel (canvas, 270 - height / 2 + 30 * (1 - demo_ease (demo_time (state) / 0.3)), 560,
                   height, heading);
}

static void
draw_intro (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  DemoSession *session = demo_session_of (state);

  draw_card (state, canvas, 180, demo_session_get_level (session)->name);
  demo_canvas_text (canvas, 0, 106, 17, DEMO_CENTER, DEMO_GOLD, "%s",
                    demo_session_get_level (session)->motto);
  demo_canvas_text (canvas, 0, 144, 14, DEMO_CENTER, DEMO_MIST, "Level %u of %u",
                    session->level + 1, session->levels->len);
  DEMO_DRAW_CONTROLS (canvas, "Enter", "begin");
}

static int
get_time_bonus (const DemoTally *tally)
{
  return 20 * MAX (0, PAR_TIME - (int) tally->seconds);
}

static int
get_ghost_bonus (const DemoTally *tally)
{
  return tally->sightings == 0 ? GHOST_BONUS : 0;
}

static void
add_bonuses (GameState *state, gpointer user_data)
{
  const DemoTally *tally = &demo_world_of (state)->tally;

  demo_session_of (state)->points +=
      tally->points + get_time_bonus (tally) + get_ghost_bonus (tally);
}

/* The lines count up one after another. */
static void
draw_sum (GameState *state, DemoCanvas *canvas, int line, const char *label, int points)
{
  double shown = demo_ease ((demo_time (state) - 0.3 * line) / 0.5), y = 112 + 40 * line;

  demo_canvas_text (canvas, -200, y, 18, DEMO_LEFT,
                    demo_fade (points > 0 ? DEMO_PAPER : DEMO_HAZE, shown), "%s", label);
  demo_canvas_text (canvas, 200, y, 20, DEMO_RIGHT,
                    demo_fade (points > 0 ? DEMO_GOLD : DEMO_HAZE, shown), "%.0f", points * shown);
}

static void
draw_cleared (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  const DemoTally *tally = &demo_world_of (state)->tally;
  g_autofree char *seconds = g_strdup_printf ("Time: %d s", (int) tally->seconds);

  draw_card (state, canvas, 280, "Cleared");
  draw_sum (state, canvas, 0, "Coins and foes", tally->points);
  draw_sum (state, canvas, 1, seconds, get_time_bonus (tally));
  draw_sum (state, canvas, 2, "Ghost: never seen", get_ghost_bonus (tally));
  demo_canvas_box (canvas, -200, 212, 400, 2, 0, DEMO_SLATE);
  draw_sum (state, canvas, 3, "Score", demo_session_of (state)->points);
  DEMO_DRAW_CONTROLS (canvas, "Enter", "go on");
}

static void
count_level (GameState *state, gpointer user_data)
{
  demo_session_of (state)->level++;
}

/* The ninja runs from one gate to the next, or off beyond the last. */
static void
draw_journey (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  DemoSession *session = demo_session_of (state);
  double time = demo_time (state), spacing = 150, first = -spacing * (session->levels->len - 1) / 2;
  DemoPose pose = {
    .feet = { first + spacing * (session->level - 1 + time / demo_get_timeout (state)), 0 },
    .facing = 1,
    .stride = sin (time * 18),
    .arm = 2,
    .wind = 1,
    .time = time,
    .zoom = 0.4
  };
  double width = demo_canvas_get_width (canvas);

  demo_canvas_center (canvas, 480);
  demo_canvas_box (canvas, -width / 2, 0, width, 120, 0, DEMO_STONE);
  demo_canvas_box (canvas, -width / 2, 0, width, 3, 0, DEMO_MIST);
  for (guint i = 0; i < session->levels->len; i++)
    {
      demo_draw_gate (canvas, (DemoPoint){ first + spacing * i, 0 }, time);
      demo_canvas_text (canvas, first + spacing * i, 36, 13, DEMO_CENTER,
                        i < session->level ? DEMO_GOLD : DEMO_MIST, "%s",
                        ((DemoLevel *) session->levels->pdata[i])->name);
    }
  demo_draw_ninja (canvas, &pose);
  DEMO_DRAW_CONTROLS (canvas, "Enter", "go on");
}

static void
lose_life (GameState *state, gpointer user_data)
{
  DemoSession *session = demo_session_of (state);

  /* Another attempt finds its coins and foes anew, so only the last one keeps its points. */
  if (--session->lives == 0)
    session->points += demo_world_of (state)->tally.points;
}

static void
draw_caught (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  int lives = demo_session_of (state)->lives;
  double lost = demo_ease (demo_time (state) / 1.4);

  draw_card (state, canvas, 170, "Caught");
  for (int i = 0; i < DEMO_LIVES; i++)
    demo_canvas_text (canvas, 50 * (i - (DEMO_LIVES - 1) / 2.0), 120, 44, DEMO_CENTER,
                      i < lives ? DEMO_RED : DEMO_SLATE, "♥");
  demo_canvas_text (canvas, 50 * (lives - (DEMO_LIVES - 1) / 2.0), 120 + 50 * lost, 44, DEMO_CENTER,
                    demo_fade (DEMO_RED, 1 - lost), "♥");
  DEMO_DRAW_CONTROLS (canvas, "Enter", "go on", "R", "hold to rewind");
}

static void
record_score (GameState *state, gpointer user_data)
{
  DemoSession *session = demo_session_of (state);

  session->points += LIFE_BONUS * session->lives;
  demo_session_record_score (session);
}

static void
draw_victory (GameState *state, GObject *canvas, gpointer user_data)
{
  DemoSession *session = demo_session_of (state);

  demo_draw_scores (state, DEMO_CANVAS (canvas), "Gone with the moon");
  demo_canvas_text (DEMO_CANVAS (canvas), 0, 100, 16, DEMO_CENTER, DEMO_GOLD,
                    "You escaped with %d points, %d of them for lives", session->points,
                    LIFE_BONUS * session->lives);
  DEMO_DRAW_CONTROLS (DEMO_CANVAS (canvas), "Enter", "title");
}

static void
draw_defeat (GameState *state, GObject *canvas, gpointer user_data)
{
  demo_draw_veil (DEMO_CANVAS (canvas), 0.35);
  demo_draw_scores (state, DEMO_CANVAS (canvas), "Game over");
  demo_canvas_text (DEMO_CANVAS (canvas), 0, 100, 16, DEMO_CENTER, DEMO_GOLD,
                    "You fell with %d points", demo_session_of (state)->points);
  DEMO_DRAW_CONTROLS (DEMO_CANVAS (canvas), "Enter", "title", "R", "hold to rewind");
}

void
demo_bind_cards (GameChart *chart)
{
  game_chart_bind_action (chart, "add_bonuses", add_bonuses, NULL, NULL);
  game_chart_bind_action (chart, "count_level", count_level, NULL, NULL);
  game_chart_bind_action (chart, "lose_life", lose_life, NULL, NULL);
  game_chart_bind_action (chart, "record_score", record_score, NULL, NULL);
  game_chart_bind_draw (chart, "draw_intro", draw_intro, NULL, NULL);
  game_chart_bind_draw (chart, "draw_cleared", draw_cleared, NULL, NULL);
  game_chart_bind_draw (chart, "draw_journey", draw_journey, NULL, NULL);
  game_chart_bind_draw (chart, "draw_caught", draw_caught, NULL, NULL);
  game_chart_bind_draw (chart, "draw_victory", draw_victory, NULL, NULL);
  game_chart_bind_draw (chart, "draw_defeat", draw_defeat, NULL, NULL);
}
