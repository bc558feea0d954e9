/* What loading says of a wrong text, and which spellings give the same chart. */

#include "stage.h"

#include <glib/gstdio.h>

static const struct
{
  const char *text;
  const char *faults;
} wrong[] = {
#include "wrong-charts.h"
};

static void
test_each_fault_has_its_message (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      GError *error = NULL;

      g_test_message ("%s", wrong[i].text);
      g_assert_null (game_chart_new_from_string (wrong[i].text, &error));
      assert_faults (error, GAME_CHART_ERROR_SYNTAX, wrong[i].faults);
    }
}

static void
test_a_message_shows_the_line_with_a_caret (void)
{
  g_autoptr (GError) error = NULL;

  game_chart_new_from_string ("lock {\r\n"
                              "\t\"é门\" { on code -> openig; }\r\n"
                              "  opening { after 2 -> \"é门\" }\r\n"
                              "}",
                              &error);

  g_assert_cmpstr (error->message, ==,
                   "<string>:2:20: no state named \"openig\". Did you mean \"opening\"?\n"
                   "  \t\"é门\" { on code -> openig; }\n"
                   "  \t                   ^~~~~~\n"
                   "<string>:3:19: a time needs a unit: ms, s or min\n"
                   "    opening { after 2 -> \"é门\" }\n"
                   "                    ^\n"
                   "<string>:3:28: a \";\" is missing here\n"
                   "    opening { after 2 -> \"é门\" }\n"
                   "                              ^");
}

static void
test_a_message_cannot_steer_a_terminal (void)
{
  g_autoptr (GError) error = NULL;

  game_chart_new_from_string ("m { on a -> \"\033[2J\\n\"; }", &error);

  g_assert_nonnull (strstr (error->message, "no state named \"�[2J�\"\n"));
  g_assert_null (strchr (error->message, '\033'));
}

static char *
repeat (const char *before, const char *each, guint n, const char *middle, const char *each_after)
{
  GString *text = g_string_new (before);

  for (guint i = 0; i < n; i++)
    g_string_append (text, each);
  g_string_append (text, middle);
  for (guint i = 0; i < n; i++)
    g_string_append (text, each_after);

  return g_string_free (text, FALSE);
}

static void
test_only_the_first_hundred_faults_are_shown (void)
{
  g_autofree char *text = repeat ("m {", " on a -> b;", 5000, "}", "");
  g_autoptr (GError) error = NULL;

  game_chart_new_from_string (text, &error);

  g_assert_true (g_str_has_suffix (error->message, "\n<string>: and 4900 more"));
  g_assert_cmpuint (strlen (error->message), <, 40000);
}

static void
test_nesting_has_a_limit (void)
{
  g_autofree char *deepest = repeat ("", "a{", 256, "", "}");
  g_autofree char *too_deep = repeat ("", "a{", 100000, "", "}");
  g_autofree char *negations = repeat ("m { on e if ", "not ", 100000, "x; }", "");
  g_autofree char *chain = repeat ("m { on e if ", "yes and ", 100000, "no; }", "");
  g_autoptr (Stage) deep = stage_new_started (deepest);
  g_autoptr (Stage) wide = stage_new_started (chain);
  GError *error = NULL;

  g_assert_false (game_state_send (wide->root, "e", NULL));
  g_assert_true (g_str_has_suffix (wide->trace->str, "yes yes no"));

  game_chart_new_from_string (too_deep, &error);
  assert_faults (error, GAME_CHART_ERROR_SYNTAX,
                 "1:513: states are nested past 256 levels. Make the chart flatter");
  game_chart_new_from_string (negations, &error);
  assert_faults (error, GAME_CHART_ERROR_SYNTAX,
                 "1:269: the test is nested past 64 levels. Make it flatter");
}

static GameChart *
load_bytes (const char *bytes, gsize length, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("XXXXXX.flow", &stream, NULL);
  GameChart *chart;

  g_assert_true (g_file_set_contents (g_file_peek_path (file), bytes, (gssize) length, NULL));
  chart = game_chart_new_from_file (file, error);
  g_file_delete (file, NULL, NULL);

  return chart;
}

static void
test_size_has_a_limit (void)
{
  gsize limit = 16000000;
  g_autofree char *text = g_strdup_printf ("%-*s", (int) limit + 1, "m;//");
  g_autoptr (GameChart) chart = NULL;
  GError *error = NULL;

  chart = load_bytes (text, limit, &error);
  g_assert_no_error (error);

  g_assert_null (load_bytes (text, limit + 1, &error));
  assert_faults (error, GAME_CHART_ERROR_SYNTAX,
                 "1:1: the file is longer than 16 MB. Split it into several charts");
}

static void
test_another_encoding_is_named_as_the_cause (void)
{
  static const char latin[] = "m {\n  \"caf\xe9\";\n}";
  static const char marked[] = "\377\376m\0;\0";
  static const char unmarked[] = "m\0;\0";
  GError *error = NULL;

  load_bytes (latin, sizeof latin - 1, &error);
  assert_faults (error, GAME_CHART_ERROR_SYNTAX,
                 "2:7: the file is not in UTF-8. Save it in that encoding");
  load_bytes (marked, sizeof marked - 1, &error);
  assert_faults (error, GAME_CHART_ERROR_SYNTAX,
                 "1:1: the file is not in UTF-8. Save it in that encoding");
  load_bytes (unmarked, sizeof unmarked - 1, &error);
  assert_faults (error, GAME_CHART_ERROR_SYNTAX,
                 "1:2: the file holds a NUL byte, as UTF-16 does. Save it as UTF-8 text");
}

static void
test_a_missing_file_gives_its_own_error (void)
{
  g_autoptr (GFile) file = g_file_new_for_uri ("resource:///no/such.flow");
  g_autoptr (GError) error = NULL;

  g_assert_null (game_chart_new_from_file (file, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static char *
draw (const char *text)
{
  g_autoptr (Stage) stage = stage_new (text);

  return game_state_to_mermaid (stage->root);
}

static void
test_spellings_give_the_same_chart (void)
{
  static const char *const spellings[] = {
    "\357\273\277m {\n  a { after 0.5s -> b; }\n  b { on k.1 -> a; }\n}\n",
    "m { // one\r\n  a { after 500ms -> b; } // two\r\n  b { on k.1 -> a; }\r\n}\r\n",
    "m { // one\r  a { after 0.5 s -> /b; } // two\r  b { on k.1 -> /a; }\r}",
    "\n\nMachine\tm\n{\n\ta\n\t{\n\t\tafter 0.5s\n\t\t\t-> b;\n\t};\n\tb { on k.1 -> a; };\n};// end",
    "m{a{after 0.5s->b;}/* {\n */b{on\"k.1\"->\"a\";}}",
    "\"m\"\xc2\xa0{ \"a\" { after 0.50s -> b; } b { on k.1 -> a; } }\f",
  };
  g_autofree char *expected = draw ("m { a { after 0.5s -> b; } b { on k.1 -> a; } }");

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree char *actual = draw (spellings[i]);

      g_assert_cmpstr (actual, ==, expected);
    }
}

static void
test_no_word_is_reserved (void)
{
  g_autoptr (Stage) stage =
      stage_new_started ("Machine Machine {"
                         "  on { on on, if if not not -> done => send, send send; }"
                         "  done { on send if in or not in -> push; }"
                         "  push { on e -> \"pop\"; }"
                         "  pop { on e -> fail/enter; }"
                         "  fail { enter; Sequence; keep; set; when; }"
                         "}");

  stage_send (stage, "if");
  assert_stage (stage, "not -on send +done in in -done +push");
  stage_send (stage, "e");
  stage_send (stage, "e");
  assert_stage (stage, "-push +pop -pop +fail +enter");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("syntax", test_each_fault_has_its_message);
  add_test ("syntax", test_a_message_shows_the_line_with_a_caret);
  add_test ("syntax", test_a_message_cannot_steer_a_terminal);
  add_test ("syntax", test_only_the_first_hundred_faults_are_shown);
  add_test ("syntax", test_nesting_has_a_limit);
  add_test ("syntax", test_size_has_a_limit);
  add_test ("syntax", test_another_encoding_is_named_as_the_cause);
  add_test ("syntax", test_a_missing_file_gives_its_own_error);
  add_test ("syntax", test_spellings_give_the_same_chart);
  add_test ("syntax", test_no_word_is_reserved);

  return g_test_run ();
}
