/* alarmed: he runs towards a sound, and then stands. A machine is a state, so it nests. */

#include "guard-sight.h"
#include "guard-states.h"

#define RUN_SPEED 150.0

struct _DemoGuardAlarmed
{
  GameMachine parent_instance;

  double sound_x;
};

G_DEFINE_FINAL_TYPE (DemoGuardAlarmed, demo_guard_alarmed, GAME_TYPE_MACHINE)

/* The event that led here can still be read. */
static void
demo_guard_alarmed_enter (GameState *state)
{
  DemoGuardAlarmed *self = DEMO_GUARD_ALARMED (state);

  g_variant_get (game_state_get_event_data (state), "(dd)", &self->sound_x, NULL);
  demo_body_face (demo_body_of (state), self->sound_x);
}

static void
demo_guard_alarmed_draw (GameState *state, GObject *canvas)
{
  DemoPoint feet = demo_body_get_pose (demo_body_of (state)).feet;

  demo_guard_draw_searching (state, DEMO_CANVAS (canvas), DEMO_PAPER);
  demo_draw_bubble (DEMO_CANVAS (canvas), (DemoPoint){ feet.x, feet.y - 66 }, DEMO_GOLD, "?");
}

static GVariant *
demo_guard_alarmed_save_data (GameState *state)
{
  return g_variant_new_double (DEMO_GUARD_ALARMED (state)->sound_x);
}

static void
demo_guard_alarmed_restore_data (GameState *state, GVariant *data)
{
  DEMO_GUARD_ALARMED (state)->sound_x = g_variant_get_double (data);
}

static void
demo_guard_alarmed_class_init (DemoGuardAlarmedClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_guard_alarmed_enter;
  GAME_STATE_CLASS (klass)->draw = demo_guard_alarmed_draw;
  GAME_STATE_CLASS (klass)->save_data = demo_guard_alarmed_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_guard_alarmed_restore_data;
}

static void
demo_guard_alarmed_init (DemoGuardAlarmed *self)
{
}

/* For its two children */

static gboolean
is_there_or_blocked (GameState *source, gpointer user_data)
{
  DemoGuardAlarmed *self = DEMO_GUARD_ALARMED (game_state_get_parent (source));
  DemoBody *body = demo_body_of (source);

  return demo_body_is_at_edge (body) || (self->sound_x - body->x) * body->facing <= 0;
}

static void
run_to_sound (GameState *state, double delta, gpointer user_data)
{
  DemoBody *body = demo_body_of (state);

  /* Each sound enters this state afresh, so the first step needs checking too. */
  body->vx = is_there_or_blocked (state, NULL) ? 0 : body->facing * RUN_SPEED;
  demo_body_move (body, delta);
}

static void
stand (GameState *state, double delta, gpointer user_data)
{
  demo_body_of (state)->vx = 0;
  demo_body_move (demo_body_of (state), delta);
}

void
demo_guard_bind_alarmed (GameChart *chart)
{
  game_chart_bind_guard (chart, "is_there_or_blocked", is_there_or_blocked, NULL, NULL);
  game_chart_bind_run (chart, "run_to_sound", run_to_sound, NULL, NULL);
  game_chart_bind_run (chart, "stand", stand, NULL, NULL);
}
