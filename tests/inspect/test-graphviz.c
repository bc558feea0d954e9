/* What Graphviz makes of the diagrams. */

#include "sketch.h"

static gboolean
has_graphviz (void)
{
  g_autofree char *dot = g_find_program_in_path ("dot");

  if (!dot)
    g_test_skip ("Graphviz is not installed");

  return dot != NULL;
}

/* Returns the SVG. Warnings about the graph fail the test; those about fonts do not. */
static char *
render (GameState *state)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) dot =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                            G_SUBPROCESS_FLAGS_STDERR_PIPE,
                        &error, "dot", "-Tsvg", NULL);
  g_autofree char *source = game_state_to_dot (state);
  g_autofree char *complaints = NULL;
  char *svg = NULL;

  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (dot, source, NULL, &svg, &complaints, &error);
  g_assert_no_error (error);

  if (!g_subprocess_get_successful (dot) ||
      g_regex_match_simple ("^(Warning|Error): (?!.*font)", complaints, G_REGEX_MULTILINE, 0))
    g_error ("dot says “%s” of:\n%s", complaints, source);

  return svg;
}

static void
collect_text (GMarkupParseContext *context, const char *text, gsize length, gpointer texts,
              GError **error)
{
  g_autoptr (GString) line = g_string_new_len (text, (gssize) length);

  g_string_replace (line, "\u00a0", " ", 0);
  if (g_str_equal (g_markup_parse_context_get_element (context), "text"))
    g_string_append_printf (texts, "%s\n", g_strstrip (line->str));
}

/* The name appears four times: on a parent, a child, a restart and an arrow. */
static void
assert_shown_as (const char *name, const char *shown)
{
  static const GMarkupParser parser = { .text = collect_text };
  g_autoptr (Fixture) f = fixture_new ("top{}");
  GameGroup *group = game_machine_add (f->machine, name, game_group_new ());
  g_autoptr (GString) texts = g_string_new (NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, texts, NULL);
  g_autofree char *expected = g_strdup_printf ("top\n%s\n%s\n%s\n", shown, shown, shown);
  g_autofree char *svg = NULL;

  game_machine_on_event (f->machine, name, name, name);
  game_group_add (group, name, game_callback_state_new ());
  svg = render (f->root);
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL));

  g_assert_cmpuint (g_string_replace (texts, "restart ", "", 0), ==, 1);
  g_assert_true (g_str_has_prefix (texts->str, expected));
  g_assert_cmpstr (g_strchomp (texts->str + strlen (expected)), ==, shown);
}

static void
test_text_stays_text (void)
{
  static const char *const names[] = {
    "say \"hi\"",    "back\\", "\\N\\G\\l",  "<b>bold", "a &amp; b &#65;", "end", "digraph",
    "a -> b [x=1];", "{a|b}",  "two\nlines", "日本語",  "مرحبا",           "😀",
  };

  if (!has_graphviz ())
    return;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    assert_shown_as (names[i], names[i]);
  assert_shown_as ("bell\a\uffff", "bell\\x07\\uffff");
}

static void
test_a_huge_name_and_stray_bytes_are_drawn (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{a}", "a>a label=bad\xff");
  g_autofree char *huge = g_strnfill (20000, '&');
  g_autofree char *svg = NULL;

  if (!has_graphviz ())
    return;

  game_machine_add (f->machine, huge, game_callback_state_new ());
  svg = render (f->root);
  g_assert_nonnull (strstr (svg, "&amp;…<"));
  g_assert_nonnull (strstr (svg, "bad\\xff"));
}

static void
test_random_trees_show_every_transition (void)
{
  if (!has_graphviz ())
    return;

  for (guint seed = 0; seed < (g_test_thorough () ? 1000 : 25); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GPtrArray) transitions = g_ptr_array_new ();
      g_autoptr (GameState) root = sketch_random (rand, transitions);
      g_autofree char *svg = render (root);

      for (guint i = 0; i < transitions->len; i++)
        g_assert_nonnull (strstr (svg, game_transition_get_label (transitions->pdata[i])));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("graphviz", test_text_stays_text);
  add_test ("graphviz", test_a_huge_name_and_stray_bytes_are_drawn);
  add_test ("graphviz", test_random_trees_show_every_transition);

  return g_test_run ();
}
