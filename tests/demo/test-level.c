#include "fixture.h"
#include "model/text.h"

#define SKY "...\n...\n...\n...\n...\n...\n...\n...\n...\n...\n...\n...\n"

static void
test_five_levels_are_built_in (void)
{
  g_autoptr (Fixture) f = fixture_new (NULL);

  g_assert_cmpuint (f->session->levels->len, ==, 5);
  g_assert_cmpstr (demo_session_get_level (f->session)->name, ==, "The Outer Wall");
}

static void
test_an_editors_habits_do_not_matter (void)
{
  const char *bytes = "\xef\xbb\xbfName \r\nMotto\r\nSign\r\n \r\n" SKY "@?E  \r\n###\r\n\r\n";
  g_autofree char *text = demo_text_decode (bytes, strlen (bytes), NULL);
  g_autoptr (DemoLevel) level = demo_level_parse (text, NULL);

  g_assert_cmpstr (level->name, ==, "Name");
  g_assert_cmpstr (level->signs->pdata[0], ==, "Sign");
  g_assert_cmpint (level->columns, ==, 3);
  g_assert_cmpint (demo_level_get (level, 2, 12), ==, DEMO_TILE_EXIT);
}

static void
test_a_bad_level_names_the_cause (void)
{
  static const char *const cases[][2] = {
    { "", "A name, a motto*" },
    { "Name\n\n" SKY "@.E\n###", "A name, a motto*" },
    { "Name\nMotto\n\n@.E\n###", "The map has 2 rows, and needs 14" },
    { "Name\nMotto\n\n" SKY "@xE\n###", "Line 16, column 2 *" },
    { "Name\nMotto\n\n" SKY "@.E\n##", "Line 17 has 2 tiles*" },
    { "Name\nMotto\n\n" SKY "@@E\n###", "*one @ and one E" },
    { "Name\nMotto\n\n" SKY "@?E\n###", "*one ? for each of the 0 signs" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (demo_level_parse (cases[i][0], &error));
      if (!g_pattern_match_simple (cases[i][1], error->message))
        g_test_fail_printf ("Case %u: %s", i, error->message);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/level/five-levels-are-built-in", test_five_levels_are_built_in);
  g_test_add_func ("/demo/level/an-editors-habits-do-not-matter",
                   test_an_editors_habits_do_not_matter);
  g_test_add_func ("/demo/level/a-bad-level-names-the-cause", test_a_bad_level_names_the_cause);

  return g_test_run ();
}
