/* Trees for the tools, with none of the program's code. */

#include "build/game-stand-ins-private.h"
#include "gameflow.h"

static const char text[] =
    "m {\n"
    "  keep battery;\n"
    "  a { enter => f, send hello; set label: \"x\"; on hello if ready -> s; }\n"
    "  Sequence s {\n"
    "    w { work => fetch; }\n"
    "    c { class: Mine; speed: 3; }\n"
    "    done -> b;\n"
    "    catch busy, timed-out -> a;\n"
    "  }\n"
    "  b { when battery < 5 for wait -> a; catch busy -> a; }\n"
    "}";

static GString *trace;
static gboolean is_flat;

static gboolean
ask (GameState *state, const char *question, gpointer user_data)
{
  return g_str_equal (question, "battery < 5") ? is_flat : TRUE;
}

static void
work (GameAsyncState *state, GTask *task, const char *name, gpointer user_data)
{
  g_string_append_printf (user_data, "%s ", name);
  g_task_return_boolean (task, TRUE);
}

static void
test_tree_runs_on_the_answers_that_it_is_given (void)
{
  g_autoptr (GameChart) chart = game_chart_new_from_string (text, NULL);
  g_autoptr (GameState) root =
      game_chart_build_with_stand_ins (chart, &(GameStandIns){ ask, work }, trace);
  GameState *last = game_state_find (root, "b");

  game_state_start (root);
  while (!game_state_get_active (last))
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (trace->str, ==, "fetch Mine ");

  game_state_tick (root, 5);
  is_flat = TRUE;
  game_stand_ins_ask_again (root);
  game_state_tick (root, 0.5);
  g_assert_true (game_state_get_active (last));

  g_assert_true (game_chart_reload (chart, "m { b { when battery < 5 for wait -> z; } z; }", NULL));
  game_state_tick (root, 1);
  g_assert_true (game_state_get_active (game_state_find (root, "z")));
  game_state_destroy (root);
}

static void
test_chart_lists_what_it_asks_sends_and_catches (void)
{
  static const int codes[] = { G_IO_ERROR_BUSY, G_IO_ERROR_TIMED_OUT };
  g_autoptr (GameChart) chart = game_chart_new_from_string (text, NULL);
  g_auto (GStrv) questions = game_chart_list_questions (chart);
  g_auto (GStrv) events = game_chart_list_sent_events (chart);
  g_autoptr (GArray) errors = game_chart_list_caught_errors (chart);

  g_assert_cmpstrv (questions, ((const char *[]){ "ready", "battery < 5", NULL }));
  g_assert_cmpstrv (events, ((const char *[]){ "hello", NULL }));
  g_assert_cmpmem (errors->data, errors->len * sizeof (int), codes, sizeof codes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  trace = g_string_new (NULL);

  g_test_add_func ("/stand-ins/run", test_tree_runs_on_the_answers_that_it_is_given);
  g_test_add_func ("/stand-ins/list", test_chart_lists_what_it_asks_sends_and_catches);

  return g_test_run ();
}
