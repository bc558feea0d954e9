#include "notice.h"

#include "art/canvas.h"
#include "art/motion.h"

#define NEWS_TIME 1.5
#define WARNING_TIME 10.0
#define FADE_TIME 0.3
#define MARGIN 20.0
#define LEAST_WIDTH 200.0 /* to cover the name of the level */

struct _DemoNotice
{
  GameMachine parent_instance;

  GameDelay *showing;
  char *text, *cause;
};

G_DEFINE_FINAL_TYPE (DemoNotice, demo_notice, GAME_TYPE_MACHINE)

/* The largest size up to this at which the text fits the canvas. */
static double
fit (DemoCanvas *canvas, double size, const char *text)
{
  return size * MIN (1, (demo_canvas_get_width (canvas) - 3 * MARGIN) /
                            demo_canvas_measure (canvas, size, text));
}

static void
demo_notice_draw (GameState *state, GObject *object)
{
  DemoNotice *self = DEMO_NOTICE (state);
  DemoCanvas *canvas = DEMO_CANVAS (object);
  double opacity, half, size, small = 0;

  if (!game_state_get_active (GAME_STATE (self->showing)))
    return;

  opacity = (game_delay_get_duration (self->showing) - demo_time (GAME_STATE (self->showing))) /
            FADE_TIME;
  size = fit (canvas, 16, self->text);
  half = MAX (LEAST_WIDTH, demo_canvas_measure (canvas, size, self->text)) / 2;
  if (self->cause != NULL)
    {
      small = fit (canvas, 13, self->cause);
      half = MAX (half, demo_canvas_measure (canvas, small, self->cause) / 2);
    }

  demo_canvas_center (canvas, 26);
  demo_canvas_box (canvas, -half - MARGIN, -18, 2 * (half + MARGIN), self->cause != NULL ? 60 : 36,
                   10, demo_fade (DEMO_INK, opacity));
  demo_canvas_text (canvas, 0, 0, size, DEMO_CENTER,
                    demo_fade (self->cause != NULL ? DEMO_RED : DEMO_GREEN, opacity), "%s",
                    self->text);
  if (self->cause != NULL)
    demo_canvas_text (canvas, 0, 24, small, DEMO_CENTER, demo_fade (DEMO_PAPER, opacity), "%s",
                      self->cause);
}

static void
demo_notice_finalize (GObject *object)
{
  g_free (DEMO_NOTICE (object)->text);
  g_free (DEMO_NOTICE (object)->cause);

  G_OBJECT_CLASS (demo_notice_parent_class)->finalize (object);
}

static void
demo_notice_class_init (DemoNoticeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = demo_notice_finalize;
  GAME_STATE_CLASS (klass)->draw = demo_notice_draw;
}

static void
demo_notice_init (DemoNotice *self)
{
  GameMachine *machine = GAME_MACHINE (self);

  game_machine_add (machine, "hidden", game_callback_state_new ());
  self->showing = game_machine_add (machine, "showing", game_delay_new (NEWS_TIME));
  game_machine_on_event (machine, "hidden", "showing", "show");
  game_machine_on_event (machine, "showing", "showing", "show");
  game_machine_on_complete (machine, "showing", "hidden");
}

static void
show (DemoNotice *self, const char *text, const char *cause, double seconds)
{
  g_free (self->text);
  g_free (self->cause);
  self->text = g_strdup (text);
  self->cause = g_strdup (cause);
  game_delay_set_duration (self->showing, seconds);
  game_state_send (GAME_STATE (self), "show", NULL);
}

void
demo_notice_tell (DemoNotice *self, const char *text)
{
  show (self, text, NULL, NEWS_TIME);
}

/* This one stays longer, and goes to the log too. */
void
demo_notice_warn (DemoNotice *self, const char *text, const char *cause)
{
  g_warning ("%s %s", text, cause);
  show (self, text, cause, WARNING_TIME);
}
