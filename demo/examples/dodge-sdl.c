/* A game on SDL2, whose loop drives a manual engine: dodge the falling rocks.
 * The arrows steer, P pauses, S slows the game down, F5 saves, F9 loads and Escape quits.
 *
 *   cc dodge-sdl.c $(pkg-config --cflags --libs gameflow-1 sdl2) */

#include <SDL.h>
#include <gameflow.h>

#define WIDTH 480
#define HEIGHT 360
#define SIZE 24
#define SHIP_Y (HEIGHT - 2 * SIZE)
#define SAVE_FILE "dodge-sdl.save"

/* It is no GObject, so it cannot be the canvas that the draw hooks are given. */
static SDL_Renderer *renderer;

static void
fill (guint32 rgba, double x, double y, int width, int height)
{
  SDL_SetRenderDrawColor (renderer, rgba >> 24, rgba >> 16, rgba >> 8, rgba);
  SDL_RenderFillRect (renderer, &(SDL_Rect){ (int) (x + 0.5), (int) (y + 0.5), width, height });
}

static double
on_screen (double x)
{
  return x > 0 ? MIN (x, WIDTH - SIZE) : 0;
}

/* The ship is a machine with data of its own: it is flying, or it is hurt and cannot be hit. */

G_DECLARE_FINAL_TYPE (MyShip, my_ship, MY, SHIP, GameMachine)

struct _MyShip
{
  GameMachine parent_instance;
  double x;
  int lives;
};

G_DEFINE_FINAL_TYPE (MyShip, my_ship, GAME_TYPE_MACHINE)

static void
my_ship_enter (GameState *state)
{
  MY_SHIP (state)->x = (WIDTH - SIZE) / 2.0;
  MY_SHIP (state)->lives = 3;
}

static void
my_ship_run (GameState *state, double delta)
{
  MyShip *self = MY_SHIP (state);
  const Uint8 *keys = SDL_GetKeyboardState (NULL);

  self->x += (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]) * 200 * delta;
  self->x = on_screen (self->x);
}

static void
my_ship_draw (GameState *state, GObject *canvas)
{
  MyShip *self = MY_SHIP (state);
  gboolean is_hurt = game_state_get_active (game_state_find (state, "hurt"));

  fill (is_hurt ? 0xe01b24ff : 0xf6d32dff, self->x, SHIP_Y, SIZE, SIZE);
  for (int i = 0; i < self->lives; i++)
    fill (0x33d17aff, 8 + 16 * i, 8, 10, 10);
}

static GVariant *
my_ship_save_data (GameState *state)
{
  return g_variant_new ("(di)", MY_SHIP (state)->x, MY_SHIP (state)->lives);
}

static void
my_ship_restore_data (GameState *state, GVariant *data)
{
  MyShip *self = MY_SHIP (state);

  /* The data comes from a file, so it may be anything. */
  my_ship_enter (state);
  if (data && g_variant_is_of_type (data, G_VARIANT_TYPE ("(di)")))
    g_variant_get (data, "(di)", &self->x, &self->lives);
  self->x = on_screen (self->x);
  self->lives = CLAMP (self->lives, 0, 3);
}

static void
my_ship_class_init (MyShipClass *klass)
{
  GameStateClass *state_class = GAME_STATE_CLASS (klass);

  state_class->enter = my_ship_enter;
  state_class->run = my_ship_run;
  state_class->draw = my_ship_draw;
  state_class->save_data = my_ship_save_data;
  state_class->restore_data = my_ship_restore_data;
}

static void
lose_life (GameState *flying, gpointer ship)
{
  if (--MY_SHIP (ship)->lives <= 0)
    game_state_complete (game_state_find (ship, "level"));
}

static void
my_ship_init (MyShip *self)
{
  GameMachine *machine = GAME_MACHINE (self);

  game_machine_add (machine, "flying", game_callback_state_new ());
  game_machine_add (machine, "hurt", game_callback_state_new ());
  game_transition_set_action (game_machine_on_event (machine, "flying", "hurt", "hit"), lose_life,
                              self, NULL);
  game_machine_on_timeout (machine, "hurt", "flying", 1.0);
}

/* A rock's height follows from its clock, which is paused, slowed and saved for it. */

G_DECLARE_FINAL_TYPE (MyRock, my_rock, MY, ROCK, GameState)

struct _MyRock
{
  GameState parent_instance;
  double x;
};

G_DEFINE_FINAL_TYPE (MyRock, my_rock, GAME_TYPE_STATE)

static double
height_of (GameState *rock)
{
  return 200 * game_state_get_elapsed (rock) - SIZE;
}

static void
my_rock_run (GameState *state, double delta)
{
  MyShip *ship = MY_SHIP (game_state_find (state, "ship"));

  if (ABS (MY_ROCK (state)->x - ship->x) < SIZE && ABS (height_of (state) - SHIP_Y) < SIZE)
    game_state_send (GAME_STATE (ship), "hit", NULL);
  if (height_of (state) > HEIGHT)
    game_group_remove (GAME_GROUP (game_state_get_parent (state)), state);
}

static void
my_rock_draw (GameState *state, GObject *canvas)
{
  fill (0xc0bfbcff, MY_ROCK (state)->x, height_of (state), SIZE, SIZE);
}

static GVariant *
my_rock_save_data (GameState *state)
{
  return g_variant_new_double (MY_ROCK (state)->x);
}

static void
my_rock_restore_data (GameState *state, GVariant *data)
{
  if (data && g_variant_is_of_type (data, G_VARIANT_TYPE_DOUBLE))
    MY_ROCK (state)->x = on_screen (g_variant_get_double (data));
}

static void
my_rock_class_init (MyRockClass *klass)
{
  GameStateClass *state_class = GAME_STATE_CLASS (klass);

  state_class->run = my_rock_run;
  state_class->draw = my_rock_draw;
  state_class->save_data = my_rock_save_data;
  state_class->restore_data = my_rock_restore_data;
}

static void
my_rock_init (MyRock *self)
{
}

/* The sky drops a rock over the ship on a steady beat. A save holds that beat. */

static void
clear_sky (GameState *sky, gpointer rocks)
{
  game_group_remove_all (rocks);
  game_state_send_every (sky, 0.4, "drop", NULL);
}

static gboolean
drop_rock (GameState *sky, const char *event, GVariant *data, gpointer rocks)
{
  MyRock *rock;

  if (!g_str_equal (event, "drop"))
    return FALSE;

  rock = game_group_add (rocks, "rock", g_object_new (my_rock_get_type (), NULL));
  rock->x = MY_SHIP (game_state_find (sky, "ship"))->x;
  return TRUE;
}

static GameState *
recreate (GameState *parent, const char *name, GVariant *data, gpointer unused)
{
  return g_str_has_prefix (name, "rock") ? g_object_new (my_rock_get_type (), NULL) : NULL;
}

static void
draw_pause_sign (GameState *state, GObject *canvas, gpointer unused)
{
  fill (0x00000080, 0, 0, WIDTH, HEIGHT);
  fill (0xffffffff, WIDTH / 2.0 - 30, HEIGHT / 2.0 - 35, 20, 70);
  fill (0xffffffff, WIDTH / 2.0 + 10, HEIGHT / 2.0 - 35, 20, 70);
}

static GameState *
game_new (void)
{
  GameMachine *game = g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "interval", 0.01, NULL);
  GameRun *level = game_machine_add (game, "level", game_run_new ());
  GameGroup *update = game_run_get_phase (level, GAME_PHASE_UPDATE);
  GameCallbackState *sky, *sign;
  GameGroup *rocks;

  game_group_add (update, "ship", g_object_new (my_ship_get_type (), NULL));
  rocks = game_group_add (update, "rocks", game_group_new ());
  sky = game_group_add (update, "sky",
                        game_callback_state_new_with_funcs (clear_sky, NULL, NULL, rocks));
  game_callback_state_set_event_func (sky, drop_rock, rocks, NULL);

  sign = game_group_add (game_run_get_phase (level, GAME_PHASE_PAUSED), "sign",
                         game_callback_state_new ());
  game_callback_state_set_draw_func (sign, draw_pause_sign, NULL, NULL);

  game_machine_add (game, "lost", game_delay_new (1.0));
  game_machine_on_complete (game, "lost", "level");

  return GAME_STATE (game);
}

static void
save (GameState *game)
{
  g_autoptr (GBytes) saved = game_state_save (game);
  g_autoptr (GError) error = NULL;

  if (!g_file_set_contents (SAVE_FILE, g_bytes_get_data (saved, NULL),
                            (gssize) g_bytes_get_size (saved), &error))
    g_printerr ("Cannot save: %s\n", error->message);
}

static void
load (GameState *game)
{
  g_autoptr (GFile) file = g_file_new_for_path (SAVE_FILE);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) saved = g_file_load_bytes (file, NULL, NULL, &error);

  if (!saved || !game_state_restore (game, saved, recreate, NULL, &error))
    g_printerr ("Cannot load: %s\n", error->message);
}

static void
press (GameState *game, SDL_Keycode key)
{
  GameState *level = game_state_find (game, "level");

  if (key == SDLK_p)
    game_run_set_paused (GAME_RUN (level), !game_run_get_paused (GAME_RUN (level)));
  else if (key == SDLK_s)
    game_state_set_clock_rate (level, game_state_get_clock_rate (level) < 1 ? 1 : 0.25);
  else if (key == SDLK_F5)
    save (game);
  else if (key == SDLK_F9)
    load (game);
  else if (key == SDLK_ESCAPE)
    game_state_stop (game);
}

int
main (int argc, char **argv)
{
  g_autoptr (GameState) game = game_new ();
  SDL_Window *window;
  SDL_Event event;
  Uint64 before;

  SDL_SetHint (SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init (SDL_INIT_VIDEO) < 0 ||
      SDL_CreateWindowAndRenderer (WIDTH, HEIGHT, 0, &window, &renderer) < 0)
    {
      g_printerr ("Cannot open a window: %s\n", SDL_GetError ());
      return 1;
    }
  SDL_SetWindowTitle (window, "Dodge");
  SDL_SetRenderDrawBlendMode (renderer, SDL_BLENDMODE_BLEND);

  game_state_start (game);
  before = SDL_GetTicks64 ();
  while (game_state_get_active (game))
    {
      Uint64 now = SDL_GetTicks64 ();

      game_engine_advance (GAME_ENGINE (game), (double) (now - before) / 1000);
      before = now;

      fill (0x241f31ff, 0, 0, WIDTH, HEIGHT);
      game_state_draw (game, NULL);
      SDL_RenderPresent (renderer);
      SDL_Delay (1); /* in case there is no vsync */

      while (SDL_PollEvent (&event))
        if (event.type == SDL_QUIT)
          game_state_stop (game);
        else if (event.type == SDL_KEYDOWN && !event.key.repeat)
          press (game, event.key.keysym.sym);
    }

  SDL_DestroyRenderer (renderer);
  SDL_DestroyWindow (window);
  SDL_Quit ();
  return 0;
}
