/* Exploring a chart with none of its program's code. */

#include "explore/game-explore-chart-private.h"

#include "chart/game-description-private.h"

static GameExplorer *
explore (const char *text)
{
  g_autoptr (GameChart) chart = game_chart_new_from_string (text, NULL);

  return game_explorer_new_for_chart (chart);
}

static void
test_both_answers_are_tried (void)
{
  g_autoptr (GameExplorer) explorer =
      explore ("m {\n"
               "  a { on e if ready and not busy -> b; on f if ready and not ready -> b; }\n"
               "  b { when level < 5 for 1s -> a; }\n"
               "}");
  g_autoptr (GPtrArray) untaken = NULL;

  g_assert_true (game_explorer_search (explorer, NULL));
  untaken = game_explorer_list_untaken_in_chart (explorer);

  g_assert_cmpuint (untaken->len, ==, 1);
  g_assert_cmpstr (((const GameTransitionInfo *) untaken->pdata[0])->event, ==, "f");
}

static void
test_a_chart_may_get_stuck (void)
{
  g_autoptr (GameExplorer) stuck = explore ("m { a { on e if late -> b; } b { on e => beep; } }");
  g_autoptr (GameExplorer) terminal =
      explore ("m { a { on e if late -> b; } b { terminal: true; } }");
  g_autoptr (GameExplorer) lone = explore ("a { every 1s => beep; }");
  g_autoptr (GError) error = NULL;

  g_assert_false (game_explorer_search (stuck, &error));
  g_assert_error (error, GAME_EXPLORER_ERROR, GAME_EXPLORER_ERROR_GOAL);
  g_assert_true (g_str_has_prefix (error->message, "the chart is stuck after 2 moves:\n"
                                                   "  let late be true\n"
                                                   "  send e\n"
                                                   "Active states: /b\n"));

  g_assert_true (game_explorer_search (terminal, NULL));
  g_assert_true (game_explorer_search (lone, NULL));
}

static void
test_a_pattern_gets_an_event (void)
{
  g_autoptr (GameExplorer) explorer =
      explore ("m { a { on key.up => beep; on key.* -> b; } b { on key => beep; on * -> a; } }");
  g_autoptr (GPtrArray) untaken = NULL;

  g_assert_true (game_explorer_search (explorer, NULL));
  untaken = game_explorer_list_untaken_in_chart (explorer);

  g_assert_cmpuint (untaken->len, ==, 0);
}

static guint
count_configurations (const char *text)
{
  g_autoptr (GameExplorer) explorer = explore (text);

  g_assert_true (game_explorer_search (explorer, NULL));
  return game_explorer_get_n_configurations (explorer);
}

static void
test_only_what_a_chart_can_ask_counts (void)
{
  /* Not the state before, nor how the work ended. "b" counts twice, since it may hold an error. */
  g_assert_cmpuint (count_configurations ("m {\n"
                                          "  a { on e -> b; on f -> c; }\n"
                                          "  b { on e -> c; on f -> a; }\n"
                                          "  c { work => w; done -> a; catch -> b; }\n"
                                          "}"),
                    ==, 4);

  /* But what a machine remembers. */
  g_assert_cmpuint (
      count_configurations ("m {\n"
                            "  a { history: shallow; on e -> b; x { on f -> y; } y; }\n"
                            "  b { on e -> a; }\n"
                            "}"),
      ==, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/chart/both-answers-are-tried", test_both_answers_are_tried);
  g_test_add_func ("/chart/a-chart-may-get-stuck", test_a_chart_may_get_stuck);
  g_test_add_func ("/chart/a-pattern-gets-an-event", test_a_pattern_gets_an_event);
  g_test_add_func ("/chart/only-what-a-chart-can-ask-counts",
                   test_only_what_a_chart_can_ask_counts);

  return g_test_run ();
}
