#include "menu.h"

#include "art/motion.h"
#include "art/panels.h"
#include "model/chart.h"
#include "model/pad.h"

#define SLIDE_TIME 0.22
#define ROW 48
#define MAX_ITEMS 4

struct _DemoMenu
{
  GameMachine parent_instance;

  const char *heading;
  const DemoMenuItem *all;
  const DemoMenuItem *items[MAX_ITEMS]; /* those that show */
  int n_items, selected;
  const char *cancel_event;
  gboolean cancelled;
};

G_DEFINE_FINAL_TYPE (DemoMenu, demo_menu, GAME_TYPE_MACHINE)

static DemoMenu *
menu_of (GameState *child)
{
  return DEMO_MENU (game_state_get_parent (child));
}

static void
pick_items (DemoMenu *self)
{
  self->n_items = 0;
  for (const DemoMenuItem *item = self->all; item->label != NULL && self->n_items < MAX_ITEMS;
       item++)
    if (!item->optional || game_state_can_send (GAME_STATE (self), item->event, NULL))
      self->items[self->n_items++] = item;
  self->selected = MIN (self->selected, self->n_items - 1);
}

static void
demo_menu_enter (GameState *state)
{
  DEMO_MENU (state)->selected = 0;
  pick_items (DEMO_MENU (state));
}

/* A key pressed during a slide is not lost: it waits in the disabled pad. */
static void
hold_presses (GameState *state, gpointer user_data)
{
  game_state_set_enabled (demo_pad_of (state), FALSE);
}

/* The pad lies outside a saved game. What `enter` takes and `exit` gives back, a restore takes. */
static void
hold_presses_again (GameState *state, GVariant *data, gpointer user_data)
{
  hold_presses (state, NULL);
}

static void
release_presses (GameState *state, gpointer user_data)
{
  game_state_set_enabled (demo_pad_of (state), TRUE);
}

/* A page was pushed over the menu, and has gone. */
static void
demo_menu_resume (GameState *state)
{
  pick_items (DEMO_MENU (state));
  game_state_go_to (state, "arriving");
}

static GVariant *
demo_menu_save_data (GameState *state)
{
  return g_variant_new ("(ib)", DEMO_MENU (state)->selected, DEMO_MENU (state)->cancelled);
}

static void
demo_menu_restore_data (GameState *state, GVariant *data)
{
  g_variant_get (data, "(ib)", &DEMO_MENU (state)->selected, &DEMO_MENU (state)->cancelled);
  pick_items (DEMO_MENU (state));
}

static void
demo_menu_class_init (DemoMenuClass *klass)
{
  GAME_STATE_CLASS (klass)->enter = demo_menu_enter;
  GAME_STATE_CLASS (klass)->resume = demo_menu_resume;
  GAME_STATE_CLASS (klass)->save_data = demo_menu_save_data;
  GAME_STATE_CLASS (klass)->restore_data = demo_menu_restore_data;
}

static gboolean
in_use_event (GameState *state, const char *event, GVariant *data, gpointer user_data)
{
  DemoMenu *self = menu_of (state);
  int step = demo_is_press (state, "down") - demo_is_press (state, "up");

  self->selected = (self->selected + step + self->n_items) % self->n_items;
  return step != 0;
}

static void
choose (GameState *source, gpointer user_data)
{
  menu_of (source)->cancelled = demo_is_press (source, "pause");
}

static void
send_choice (GameState *state, gpointer user_data)
{
  DemoMenu *self = menu_of (state);

  game_state_send (state, self->cancelled ? self->cancel_event : self->items[self->selected]->event,
                   NULL);
}

/* From 0, out of sight, to 1, in place. */
static void
draw_menu (DemoMenu *self, DemoCanvas *canvas, double shown)
{
  int first = self->heading != NULL ? 94 : 16;

  if (self->heading != NULL)
    demo_draw_veil (canvas, 0.4 * shown);
  demo_draw_panel (canvas, demo_mix (DEMO_HEIGHT, self->heading != NULL ? 150 : 320, shown), 300,
                   first + ROW * self->n_items + 12, self->heading);

  demo_canvas_box (canvas, -132, first + ROW * self->selected, 264, ROW - 4, 10, DEMO_RED);
  for (int i = 0; i < self->n_items; i++)
    demo_canvas_text (canvas, 0, first + ROW * i + 22, 20, DEMO_CENTER,
                      i == self->selected ? DEMO_INK : DEMO_PAPER, "%s", self->items[i]->label);

  DEMO_DRAW_CONTROLS (canvas, "↑ ↓", "choose", "Enter", "confirm", "Esc", "back");
}

static void
arriving_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  draw_menu (menu_of (state), DEMO_CANVAS (canvas), demo_ease (demo_time (state) / SLIDE_TIME));
}

static void
in_use_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  draw_menu (menu_of (state), DEMO_CANVAS (canvas), 1);
}

static void
dismissed_draw (GameState *state, GObject *canvas, gpointer user_data)
{
  draw_menu (menu_of (state), DEMO_CANVAS (canvas), demo_ease (1 - demo_time (state) / SLIDE_TIME));
}

static void
demo_menu_init (DemoMenu *self)
{
  static const char *const buttons[] = { "confirm", "jump", "pause" };
  GameMachine *machine = GAME_MACHINE (self);

  game_machine_add (machine, "arriving",
                    DEMO_STATE (.enter = hold_presses, .restore = hold_presses_again,
                                .exit = release_presses, .draw = arriving_draw));
  game_machine_add (machine, "in-use", DEMO_STATE (.event = in_use_event, .draw = in_use_draw));
  game_machine_add (machine, "dismissed",
                    DEMO_STATE (.enter = hold_presses, .restore = hold_presses_again,
                                .exit = release_presses, .draw = dismissed_draw));
  game_machine_add (machine, "gone", DEMO_STATE (.enter = send_choice));

  game_machine_on_timeout (machine, "arriving", "in-use", SLIDE_TIME);
  for (guint i = 0; i < G_N_ELEMENTS (buttons); i++)
    game_transition_set_action (demo_on_press (machine, "in-use", "dismissed", buttons[i]), choose,
                                NULL, NULL);
  game_machine_on_timeout (machine, "dismissed", "gone", SLIDE_TIME);

  /* The resume hook makes this change. Declaring it lets the diagram and the check see it. */
  game_transition_set_label (game_machine_declare (machine, "gone", "arriving"), "resumed");
}

/* The items end with an empty one, and must outlive the menu. The heading may be NULL. */
GameState *
demo_menu_new (const char *heading, const DemoMenuItem *items, const char *cancel_event)
{
  DemoMenu *self = g_object_new (DEMO_TYPE_MENU, NULL);

  self->heading = heading;
  self->all = items;
  self->cancel_event = cancel_event;
  return GAME_STATE (self);
}
