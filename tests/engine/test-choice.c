/* What an engine does when it has been told nothing. */

#include "fake-clock.h"
#include "fixture.h"

typedef struct
{
  GameEngine *engine;
  GameState *root;
  GameState *idle;  /* runs */
  GameState *spare; /* does not */
} App;

static void
app_free (App *app)
{
  game_state_destroy (app->root);
  g_assert_finalize_object (app->root);
  g_free (app);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (App, app_free)

static App *
app_new (gboolean manual)
{
  App *app = g_new (App, 1);

  app->engine = g_object_new (GAME_TYPE_ENGINE, "manual", manual, NULL);
  app->root = GAME_STATE (app->engine);
  app->idle = container_add (app->root, "idle", game_callback_state_new ());
  app->spare = container_add (app->root, "spare", game_callback_state_new ());

  return app;
}

static void
ignore (void)
{
}

static gboolean
refuse (GameState *state, gpointer unused)
{
  return FALSE;
}

static void
count (guint *n)
{
  ++*n;
}

#define N_SIGNS 8

static void
show_sign_of_a_game (App *app, guint sign)
{
  GameState *inner = game_group_new ();
  GameState *chart;

  container_add (app->root, NULL, inner);

  switch (sign)
    {
    case 0:
      game_engine_set_interval (app->engine, game_engine_get_interval (app->engine));
      break;
    case 1:
      g_signal_connect (app->engine, "frame", ignore, NULL);
      break;
    case 2:
      game_callback_state_set_run_func (GAME_CALLBACK_STATE (app->spare), (GameRunFunc) ignore,
                                        NULL, NULL);
      break;
    case 3:
      game_callback_state_set_draw_func (GAME_CALLBACK_STATE (app->idle), (GameDrawFunc) ignore,
                                         NULL, NULL);
      break;
    case 4:
      game_machine_on_condition (GAME_MACHINE (app->root), "spare", "idle", refuse, NULL, NULL);
      break;
    case 5:
      container_add (inner, NULL, game_run_new ());
      break;
    case 6:
      chart = game_machine_new ();
      container_add (chart, "a", game_callback_state_new ());
      container_add (inner, NULL, game_crowd_new (GAME_MACHINE (chart)));
      break;
    default:
      game_engine_set_tickless (app->engine, FALSE);
    }
}

static void
test_an_app_gets_true_time (void)
{
  g_autoptr (App) app = app_new (FALSE);

  game_machine_on_timeout (GAME_MACHINE (app->root), "idle", "spare", 1);
  game_state_start (app->root);
  g_assert_true (game_engine_get_tickless (app->engine));

  fake_clock_spend (0.75);
  g_assert_cmpfloat (game_state_get_elapsed (app->idle), ==, 0.75);
  fake_clock_wait (NULL, 750);
  g_assert_cmpfloat (game_state_get_elapsed (app->spare), ==, 0.5);
  g_assert_cmpuint (game_state_get_ticks (app->root), ==, 0);
  g_assert_cmpfloat (game_engine_get_time_to_wake (app->engine), ==, -1);
}

static void
test_a_test_gets_all_its_seconds (void)
{
  g_autoptr (App) app = app_new (TRUE);

  game_state_start (app->root);
  game_engine_advance (app->engine, 3);
  g_assert_cmpfloat (game_state_get_elapsed (app->idle), ==, 3);
}

/* To the bit, whether the sign comes before the start or just after it. */
static void
test_a_game_gets_fixed_steps (void)
{
  for (guint i = 0; i < 4 * N_SIGNS; i++)
    {
      gboolean manual = (i & 1) != 0, is_late = (i & 2) != 0;
      g_autoptr (App) app = app_new (manual);

      if (!is_late)
        show_sign_of_a_game (app, i / 4);
      game_state_start (app->root);
      fake_clock_spend (0.001);
      if (is_late)
        show_sign_of_a_game (app, i / 4);

      if (manual)
        game_engine_advance (app->engine, 0.06);
      else
        fake_clock_wait (NULL, 60);

      g_assert_false (game_engine_get_tickless (app->engine));
      g_assert_cmpuint (game_state_get_ticks (app->idle), ==, 2);
      g_assert_cmpfloat (game_state_get_elapsed (app->idle), ==, 2 * TICK);
    }
}

static void
test_timers_survive_the_switch (void)
{
  for (guint sign = 0; sign < N_SIGNS; sign++)
    {
      g_autoptr (App) app = app_new (FALSE);
      guint n_notified = 0;

      game_machine_on_timeout (GAME_MACHINE (app->root), "idle", "spare", 2);
      game_state_start (app->root);
      g_signal_connect_swapped (app->engine, "notify::tickless", G_CALLBACK (count), &n_notified);
      fake_clock_wait (NULL, 1000);

      show_sign_of_a_game (app, sign);
      fake_clock_wait (NULL, 990);
      g_assert_true (game_state_get_active (app->idle));
      fake_clock_wait (NULL, 20);
      g_assert_true (game_state_get_active (app->spare));
      g_assert_cmpuint (game_state_get_ticks (app->root), ==, 40);
      g_assert_cmpuint (n_notified, ==, 1);
    }
}

static void
add_level (GameState *state, gpointer app)
{
  show_sign_of_a_game (app, 5);
}

static void
test_the_rest_of_an_advance_goes_to_the_steps (void)
{
  g_autoptr (App) app = app_new (TRUE);

  game_transition_set_action (game_machine_on_timeout (GAME_MACHINE (app->root), "idle", NULL, 1),
                              add_level, app, NULL);
  game_state_start (app->root);
  game_engine_advance (app->engine, 1.1);
  g_assert_cmpuint (game_state_get_ticks (app->root), ==, 4);
  g_assert_cmpfloat_with_epsilon (game_state_get_elapsed (app->root), 1.1, 1e-9);
}

static void
test_a_tick_by_hand_moves_the_clocks_until_the_next_start (void)
{
  g_autoptr (App) app = app_new (TRUE);

  game_state_start (app->root);
  game_state_tick (app->root, 2);
  g_assert_cmpfloat (game_state_get_elapsed (app->idle), ==, 2);
  g_assert_false (game_engine_get_tickless (app->engine));

  game_state_stop (app->root);
  game_state_start (app->root);
  g_assert_true (game_engine_get_tickless (app->engine));
}

static void
test_what_has_been_set_stays (void)
{
  for (guint is_late = 0; is_late < 2; is_late++)
    {
      g_autoptr (App) app = app_new (TRUE);

      if (is_late)
        game_state_start (app->root);
      game_engine_set_tickless (app->engine, TRUE);
      if (!is_late)
        game_state_start (app->root);

      for (guint sign = 0; sign < N_SIGNS - 1; sign++)
        show_sign_of_a_game (app, sign);
      game_engine_advance (app->engine, 1);
      game_state_stop (app->root);
      g_assert_true (game_engine_get_tickless (app->engine));
    }
}

static void
test_a_batch_makes_up_an_eighth_of_a_second (void)
{
  static const double cases[][3] = {
    { TICK, 1, 5 }, { 1, 1, 5 }, { 1 / 240.0, 1, 30 }, { TICK, 20, 100 }, { 1 / 60.0, 1, 8 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (App) app = app_new (TRUE);

      g_object_set (app->engine, "interval", cases[i][0], "time-scale", cases[i][1], NULL);
      game_state_start (app->root);
      game_engine_advance (app->engine, 3600);
      g_assert_cmpuint (game_state_get_ticks (app->root), ==, (guint) cases[i][2]);
    }
}

static void
add_up (GameState *state, double delta, gpointer total)
{
  *(double *) total += delta;
  g_assert_cmpfloat_with_epsilon (*(double *) total, game_state_get_elapsed (state), 1e-9);
  fake_clock_spend (0.06);
}

static void
test_tickless_deltas_add_up_to_the_clock (void)
{
  g_autoptr (App) app = app_new (FALSE);
  double total = 0;

  game_engine_set_tickless (app->engine, TRUE);
  game_callback_state_set_run_func (GAME_CALLBACK_STATE (app->idle), add_up, &total, NULL);
  game_state_start (app->root);
  fake_clock_wait (NULL, 1000);
  game_state_set_clock_rate (app->idle, 0.5);
  game_state_push (app->root, "spare");
  fake_clock_wait (NULL, 1000);
  game_machine_pop (GAME_MACHINE (app->root));
  fake_clock_wait (NULL, 1000);
  g_assert_cmpfloat_with_epsilon (total, 1.5, 0.1);
}

static void
test_play_accepts_a_started_engine_and_an_early_post (void)
{
  g_autoptr (App) app = app_new (FALSE);

  game_transition_set_kind (game_machine_on_event (GAME_MACHINE (app->root), NULL, NULL, "loaded"),
                            GAME_TRANSITION_KIND_COMPLETE);
  game_engine_post (app->engine, "loaded", NULL);
  game_state_start (app->root);
  g_assert_true (game_state_get_active (app->root));
  game_engine_play (app->engine);
  g_assert_false (game_state_get_active (app->root));
}

static gpointer
start (gpointer root)
{
  game_state_start (root);
  return NULL;
}

static void
test_start_refuses_the_context_of_another_thread (void)
{
  for (int manual = 0; manual < 2; manual++)
    {
      g_autoptr (App) app = app_new (manual);

      if (!manual)
        expect_critical ("/: start: another thread runs*");
      g_main_context_acquire (NULL);
      g_thread_join (g_thread_new ("worker", start, app->root));
      g_main_context_release (NULL);

      g_test_assert_expected_messages ();
      g_assert_cmpint (game_state_get_active (app->root), ==, manual);
    }
}

static gboolean
count_idle (gpointer n)
{
  count (n);
  return G_SOURCE_CONTINUE;
}

static void
take_reply (GObject *source, GAsyncResult *result, gpointer state)
{
  game_state_complete (state);
}

static void
test_advance_delivers_replies_and_otherwise_leaves_the_loop_alone (void)
{
  g_autoptr (App) app = app_new (TRUE);
  g_autoptr (GTask) task = NULL;
  guint n_idles = 0;
  guint idle = g_idle_add (count_idle, &n_idles);

  game_state_start (app->root);
  game_engine_advance (app->engine, TICK);
  g_assert_cmpuint (n_idles, ==, 0);

  task = g_task_new (NULL, game_state_get_cancellable (app->idle), take_reply, app->idle);
  g_task_return_boolean (task, TRUE);
  game_engine_advance (app->engine, TICK);
  g_assert_true (game_state_get_active (app->spare));
  g_source_remove (idle);
}

static void
wait_in_a_loop (GameState *state, gpointer data)
{
  App *app = data;

  game_engine_post (app->engine, "close", NULL);
  fake_clock_wait (NULL, 500);
  g_assert_true (game_state_get_active (app->idle));
  fake_clock_wait (NULL, 1000);
  g_assert_false (game_state_get_active (app->root));
}

static void
open_dialog (GameState *state, gpointer app)
{
  game_state_defer (state, wait_in_a_loop, app, NULL);
}

static void
test_all_goes_on_in_the_loop_of_a_deferred_function (void)
{
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (App) app = app_new (FALSE);
      GameMachine *machine = GAME_MACHINE (app->root);

      game_engine_set_tickless (app->engine, (i & 1) != 0);
      game_transition_set_action (game_machine_on_event (machine, "idle", "spare", "open"),
                                  open_dialog, app, NULL);
      game_machine_on_event (machine, "spare", "idle", "close");
      game_transition_set_kind (game_machine_on_timeout (machine, NULL, NULL, 1),
                                GAME_TRANSITION_KIND_COMPLETE);
      game_state_start (app->root);

      if (i & 2)
        game_engine_post (app->engine, "open", NULL);
      else
        game_state_send_later (app->root, 0.1, "open", NULL);
      game_engine_play (app->engine);
      g_assert_true (game_machine_get_current (machine) == NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("choice", test_an_app_gets_true_time);
  add_test ("choice", test_a_test_gets_all_its_seconds);
  add_test ("choice", test_a_game_gets_fixed_steps);
  add_test ("choice", test_timers_survive_the_switch);
  add_test ("choice", test_the_rest_of_an_advance_goes_to_the_steps);
  add_test ("choice", test_a_tick_by_hand_moves_the_clocks_until_the_next_start);
  add_test ("choice", test_what_has_been_set_stays);
  add_test ("choice", test_a_batch_makes_up_an_eighth_of_a_second);
  add_test ("choice", test_tickless_deltas_add_up_to_the_clock);
  add_test ("choice", test_play_accepts_a_started_engine_and_an_early_post);
  add_test ("choice", test_start_refuses_the_context_of_another_thread);
  add_test ("choice", test_advance_delivers_replies_and_otherwise_leaves_the_loop_alone);
  add_test ("choice", test_all_goes_on_in_the_loop_of_a_deferred_function);

  return fake_clock_run_tests ();
}
