/* A whole game loop: an engine runs a set-up state and then a GameRun, in which a ball rolls
 * between two walls. Halfway through, the game pauses for a moment. */

#include <gameflow.h>

#define WALL 20

typedef struct
{
  int position;
  int speed;
} Ball;

static void
set_up (GameState *state, gpointer user_data)
{
  Ball *ball = user_data;

  *ball = (Ball){ .position = 0, .speed = 1 };
  g_print ("set-up: the ball is at %d\n", ball->position);
  game_state_complete (state);
}

/* A real game reads its keys here. A state's clock stands still while the game is paused. */
static void
read_input (GameState *state, double delta, gpointer run)
{
  if (game_state_get_ticks (state) == 31)
    {
      g_print ("input: pause\n");
      game_run_set_paused (run, TRUE);
    }
  else if (game_state_get_ticks (state) == 61)
    {
      g_print ("input: quit\n");
      game_state_complete (run);
    }
}

static void
move (GameState *state, double delta, gpointer user_data)
{
  Ball *ball = user_data;

  ball->position += ball->speed;
}

static void
bounce (GameState *state, double delta, gpointer user_data)
{
  Ball *ball = user_data;

  if (ball->position == 0 || ball->position == WALL)
    {
      ball->speed = -ball->speed;
      g_print ("collision: bounce at %d\n", ball->position);
    }
}

static void
show (GameState *state, double delta, gpointer user_data)
{
  Ball *ball = user_data;

  if (game_state_get_ticks (state) % 5 == 0)
    g_print ("render: |%*s%*s|\n", ball->position + 1, "o", WALL - ball->position, "");
}

static void
say_resume (GameState *state, gpointer user_data)
{
  g_print ("paused: resume\n");
}

static void
add_to_phase (GameRun *run, GamePhase phase, const char *name, GameRunFunc func, gpointer data)
{
  game_group_add (game_run_get_phase (run, phase), name,
                  game_callback_state_new_with_funcs (NULL, func, NULL, data));
}

int
main (void)
{
  g_autoptr (GameEngine) engine = game_engine_new ();
  GameRun *run;
  GameState *wait;
  Ball ball;

  game_machine_add (GAME_MACHINE (engine), "set-up",
                    game_callback_state_new_with_funcs (set_up, NULL, NULL, &ball));
  run = game_machine_add (GAME_MACHINE (engine), "run", game_run_new ());

  add_to_phase (run, GAME_PHASE_INPUT, "keys", read_input, run);
  add_to_phase (run, GAME_PHASE_UPDATE, "ball", move, &ball);
  add_to_phase (run, GAME_PHASE_COLLISION, "walls", bounce, &ball);
  add_to_phase (run, GAME_PHASE_RENDER, "screen", show, &ball);

  /* When all its states have completed, the paused phase ends and the game goes on. */
  wait = game_group_add (game_run_get_phase (run, GAME_PHASE_PAUSED), "wait", game_delay_new (0.5));
  g_signal_connect (wait, "completed", G_CALLBACK (say_resume), NULL);

  game_engine_play (engine);
  g_print ("engine: stopped after %" G_GUINT64_FORMAT " ticks\n",
           game_state_get_ticks (GAME_STATE (engine)));

  return 0;
}
