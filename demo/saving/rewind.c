#include "rewind.h"

#include "art/motion.h"
#include "art/panels.h"
#include "model/chart.h"
#include "model/pad.h"
#include "screens/tree.h"

#define BAR_WIDTH 180.0

#define DEMO_TYPE_REWIND (demo_rewind_get_type ())
G_DECLARE_FINAL_TYPE (DemoRewind, demo_rewind, DEMO, REWIND, GameMachine)

struct _DemoRewind
{
  GameMachine parent_instance;

  GameState *game;
  GQueue saves; /* oldest first; the last is the present */
  gboolean is_restoring;
};

G_DEFINE_FINAL_TYPE (DemoRewind, demo_rewind, GAME_TYPE_MACHINE)

static DemoRewind *
rewind_of (GameState *state)
{
  return game_state_find (state, "/main/rewind");
}

static void
record (GameState *state, gpointer user_data)
{
  DemoRewind *self = rewind_of (state);

  if (!game_state_get_active (self->game) ||
      game_run_get_paused (game_state_find (self->game, "gameplay")))
    return;

  g_queue_push_tail (&self->saves, game_state_save (self->game));
  if (self->saves.length > DEMO_REWIND_TICKS + 1)
    g_bytes_unref (g_queue_pop_head (&self->saves));
}

static void
step_back (GameState *state, gpointer user_data)
{
  DemoRewind *self = rewind_of (state);
  g_autoptr (GError) error = NULL;

  if (!game_state_get_active (state) || self->saves.length < 2)
    return;

  g_bytes_unref (g_queue_pop_tail (&self->saves));
  self->is_restoring = TRUE;
  if (!demo_restore (self->game, g_queue_peek_tail (&self->saves), &error))
    g_critical ("Cannot rewind: %s", error->message);
  self->is_restoring = FALSE;
}

/* A hook may neither save nor restore, since the tree is in the middle of a tick. */
static void
recording_run (GameState *state, double delta, gpointer user_data)
{
  game_state_defer (state, record, NULL, NULL);
}

static void
moving_run (GameState *state, double delta, gpointer user_data)
{
  game_state_defer (state, step_back, NULL, NULL);
}

static void
rewinding_draw (GameState *state, GObject *object, gpointer user_data)
{
  DemoCanvas *canvas = DEMO_CANVAS (object);
  double left = MAX (rewind_of (state)->saves.length, 1) - 1;

  demo_canvas_set_origin (canvas, 0, 0);
  demo_canvas_box (canvas, 0, 0, demo_canvas_get_width (canvas), DEMO_HEIGHT - DEMO_BAR_HEIGHT, 0,
                   demo_fade (DEMO_BLUE, 0.16 * demo_ease (demo_time (state) / 0.2)));

  demo_canvas_center (canvas, DEMO_HEIGHT - DEMO_BAR_HEIGHT / 2);
  demo_canvas_box (canvas, -demo_canvas_get_width (canvas) / 2, -DEMO_BAR_HEIGHT / 2,
                   demo_canvas_get_width (canvas), DEMO_BAR_HEIGHT, 0, DEMO_INK);
  demo_canvas_text (canvas, -BAR_WIDTH / 2 - 16, 0, 15, DEMO_RIGHT, DEMO_BLUE, "Rewinding");
  demo_canvas_box (canvas, -BAR_WIDTH / 2, -4, BAR_WIDTH, 8, 0, DEMO_SLATE);
  demo_canvas_box (canvas, -BAR_WIDTH / 2, -4, MAX (1, BAR_WIDTH * left / DEMO_REWIND_TICKS), 8, 0,
                   DEMO_BLUE);
  demo_canvas_text (canvas, BAR_WIDTH / 2 + 16, 0, 15, DEMO_LEFT, DEMO_PAPER, "%.1f s left",
                    left * DEMO_TICK);
}

static gboolean
is_wanted (GameState *source, gpointer user_data)
{
  return demo_pad_is_held (source, "rewind") && rewind_of (source)->saves.length > 0;
}

static gboolean
is_at_oldest (GameState *source, gpointer user_data)
{
  return rewind_of (source)->saves.length < 2;
}

static gboolean
is_over (GameState *source, gpointer user_data)
{
  return !is_wanted (source, NULL);
}

/* The game is over, or another was loaded in its place. */
static void
forget (DemoRewind *self)
{
  if (!self->is_restoring)
    g_queue_clear_full (&self->saves, (GDestroyNotify) g_bytes_unref);
}

static void
demo_rewind_class_init (DemoRewindClass *klass)
{
}

static void
demo_rewind_init (DemoRewind *self)
{
  GameMachine *machine = GAME_MACHINE (self), *rewinding;

  game_machine_add (machine, "recording", DEMO_STATE (.run = recording_run));
  rewinding = game_machine_add (machine, "rewinding", game_machine_new ());
  game_machine_add (rewinding, "moving", DEMO_STATE (.run = moving_run, .draw = rewinding_draw));
  game_state_set_terminal (
      game_machine_add (rewinding, "held", DEMO_STATE (.draw = rewinding_draw)), TRUE);

  demo_when (rewinding, "moving", "held", is_at_oldest, "at the oldest save");
  demo_when (machine, "recording", "rewinding", is_wanted, "rewind is held");
  demo_when (machine, "rewinding", "recording", is_over, "let go");
}

void
demo_add_rewind (GameEngine *engine)
{
  GameState *root = GAME_STATE (engine), *screens = game_state_find (root, DEMO_SCREENS);
  DemoRewind *self = game_group_add (game_state_find (root, "/main"), "rewind",
                                     g_object_new (DEMO_TYPE_REWIND, NULL));

  self->game = game_state_find (root, DEMO_GAME_PATH);
  g_signal_connect_object (self->game, "exited", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);

  /* The game gets no ticks meanwhile. Its own `enabled` is saved, and each step would undo it. */
  game_state_add_setters (game_state_find (GAME_STATE (self), "rewinding"), screens, "enabled",
                          FALSE, NULL);
  game_state_add_setters (game_state_find (GAME_STATE (self), "rewinding/held"), screens,
                          "clock-rate", 0.0, NULL);
}
