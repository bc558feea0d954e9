#include <locale.h>

#include "sketch.h"

/* Compares all that follows the definitions of styles. */
static void
assert_mermaid (GameState *state, const char *expected)
{
  g_autofree char *text = game_state_to_mermaid (state);

  g_assert_true (g_str_has_prefix (text, "stateDiagram-v2\n"));
  g_assert_cmpstr (strstr (text, "  state "), ==, expected);
}

/* Each of the globs, which end with NULL, must match exactly one line. */
G_GNUC_NULL_TERMINATED
static void
assert_lines (char *(*draw) (GameState *), GameState *state, ...)
{
  g_autofree char *text = draw (state);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  const char *glob;
  va_list globs;

  va_start (globs, state);
  while ((glob = va_arg (globs, const char *)))
    {
      guint n_matches = 0;

      for (char **line = lines; *line; line++)
        n_matches += g_pattern_match_simple (glob, g_strchug (*line));

      if (n_matches != 1)
        g_error ("%u lines match “%s” in:\n%s", n_matches, glob, text);
    }
  va_end (globs);
}

static void
test_nesting_initial_and_terminal (void)
{
  g_autoptr (Fixture) f =
      sketch_new ("top{a, g[m{b}, c]}", "initial g; terminal a; deep m; g/m/b>a");

  assert_mermaid (f->root, "  state \"top\" as s1 {\n"
                           "    state \"a\" as s2\n"
                           "    s2 --> [*]\n"
                           "    state \"g\" as s3 {\n"
                           "      state \"m (deep history)\" as s4 {\n"
                           "        state \"b\" as s5\n"
                           "        [*] --> s5\n"
                           "      }\n"
                           "      state \"c\" as s6\n"
                           "    }\n"
                           "    [*] --> s3\n"
                           "  }\n"
                           "  s5 --> s2 : e\n"
                           "  class s3 group\n");
  assert_lines (game_state_to_dot, f->root, "s2 [label=\"a\", peripheries=2];",
                "graph [label=\"g\"*dashed*", "s1_top -> s3_top [lhead=cluster_s3*",
                "s5 -> s2 [label=\" e \"];", NULL);
}

static void
test_arrows_name_trigger_guard_and_kind (void)
{
  g_autoptr (Fixture) f =
      sketch_new ("top{a, b}", "a>b after=0.25; a>b when guarded; a>b done reenter;"
                               "a>b code; a>b label=hello push; b>- pop; b>- complete;"
                               "b>-; b>b; b>- code; *>a");

  assert_lines (
      game_state_to_mermaid, f->root,
      "s2 --> s3 : after 0.25 s<br>on condition [guarded]<br>on complete (reenter)<br>by code<br>hello (push)",
      "s3 --> s3 : e (stay)<br>e", "state \"any\" as s4", "s4 --> s2 : e", "state \"pop\" as s5",
      "s3 --> s5 : e", "state \"complete\" as s6", "s3 --> s6 : e", "state \"out\" as s7",
      "s3 --> s7 : by code", NULL);
  assert_lines (game_state_to_dot, f->root,
                "s2 -> s3 [label=\" after 0.25 s \\n\" + \" on condition [guarded] \"];",
                "s2 -> s3 [label=\" hello (push) \", arrowhead=normalnormal];",
                "s3 -> s5 [label=\" e \", arrowhead=onormal];", NULL);
}

static void
test_a_sequence_shows_the_steps_that_it_can_make (void)
{
  g_autoptr (Fixture) f = sketch_new ("top<a, b, c>", "loop top; b>a done");

  assert_lines (game_state_to_mermaid, f->root, "s2 --> s3 : then", "s4 --> s2 : then", "s3 --> *",
                "s3 --> s2 : on complete", NULL);
  assert_lines (game_state_to_dot, f->root, "s2 -> s4 [label=\" then \"*dir=back];", NULL);
}

static void
test_arrows_between_a_box_and_its_inside (void)
{
  g_autoptr (Fixture) f = sketch_new ("top<m{a}>", "loop top; m>m/a on=in; m/a>m on=out; m>m");

  assert_lines (game_state_to_mermaid, f->root, "state \"again\" as s4", "s2 --> s4 : then",
                "state \"any\" as s5", "s5 --> s3 : in", "state \"restart m\" as s6",
                "s2 --> s6 : e", "state \"restart m\" as s7", "s3 --> s7 : out", NULL);
}

static void
test_a_subtree_names_the_states_outside (void)
{
  g_autoptr (Fixture) f = sketch_new ("{x, m{a}, y}", "x>m/a on=in; m>x on=out; x>y");

  assert_mermaid (state_of (f, "m"), "  state \"m\" as s1 {\n"
                                     "    state \"a\" as s2\n"
                                     "    [*] --> s2\n"
                                     "  }\n"
                                     "  state \"/x\" as s3\n"
                                     "  s1 --> s3 : out\n"
                                     "  s3 --> s2 : in\n"
                                     "  class s3 word\n");
}

static void
test_a_run_shows_what_is_active_and_what_was_missed (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{a, b, c}", "a>b push; a>c on=f; c>a code label=reset");

  assert_lines (game_state_to_dot, f->root, "s2 [label=\"a\"];", "s2 -> s4 [label=\" f \"];", NULL);

  fixture_do (f, "start; send e");
  assert_lines (game_state_to_mermaid, f->root, "class s1 activeParent", "class s2 suspended",
                "class s3 active", "s2 --> s3 : e (push)", "s2 --> s4 : f (never taken)",
                "s4 --> s2 : reset (by code)", NULL);
  assert_lines (game_state_to_dot, f->root, "s2 [*#d7e6f8*", "s3 [*#f9e27d*", "s4 [label=\"c\"];",
                "*style=dotted*", "*\" f \", style=dotted*", "*\" reset \", style=dashed*", NULL);

  game_state_stop (f->root);
  assert_lines (game_state_to_mermaid, f->root, "s2 --> s4 : f (never taken)", NULL);
  assert_lines (game_state_to_dot, f->root, "s3 [label=\"b\"];", NULL);
}

static void
test_twin_transitions_are_counted_apart (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{a, b}", "a>b; a>b");

  fixture_do (f, "start; send e");
  assert_lines (game_state_to_mermaid, f->root, "s2 --> s3 : e<br>e (never taken)", NULL);
  assert_lines (game_state_to_dot, f->root, "s2 -> s3 [label=\" e \"];", "s2 -> s3 *dotted*", NULL);
}

static void
test_a_replaced_transition_is_not_drawn (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top{a, b, c}");

  game_machine_remove_transition (f->machine, game_machine_on_event (f->machine, "a", "b", "next"));
  game_machine_on_event (f->machine, "a", "c", "next");
  fixture_do (f, "send next");

  assert_trace (f, "-a +c");
  assert_lines (game_state_to_mermaid, f->root, "*next*", "s2 --> s4 : next", NULL);
  assert_lines (game_state_to_dot, f->root, "*next*", "s2 -> s4 [label=\" next \"];", NULL);
}

static GameMachine *
add_guard (Fixture *f, const char *group, const char *name)
{
  GameMachine *guard =
      game_group_add (group_of (f, group), name, fixture_build (f, "guard{idle, alarmed}"));

  game_machine_on_event (guard, "idle", "alarmed", "spotted");
  game_machine_on_event (guard, "alarmed", "idle", "lost");

  return guard;
}

static void
test_copies_are_drawn_once_with_what_any_of_them_did (void)
{
  g_autoptr (Fixture) f = fixture_new ("crowd[]");

  for (guint i = 0; i < 200; i++)
    add_guard (f, "crowd", "guard");
  game_state_start (f->root);
  game_state_send (state_of (f, "/guard-77"), "spotted", NULL);

  assert_mermaid (f->root, "  state \"crowd\" as s1 {\n"
                           "    state \"guard ×200\" as s2 {\n"
                           "      state \"idle\" as s3\n"
                           "      state \"alarmed\" as s4\n"
                           "      [*] --> s3\n"
                           "      s3 --> s4 : spotted\n"
                           "      s4 --> s3 : lost (never taken)\n"
                           "    }\n"
                           "  }\n"
                           "  class s1 group\n"
                           "  class s1 activeParent\n"
                           "  class s2 activeParent\n"
                           "  class s3 active\n"
                           "  class s4 active\n");
}

static void
test_any_difference_makes_another_box (void)
{
  g_autoptr (Fixture) f = fixture_new ("crowd[]");

  add_guard (f, "crowd", "plain");
  game_machine_set_initial (add_guard (f, "crowd", "awake"), "alarmed");
  game_machine_set_history (add_guard (f, "crowd", "mindful"), GAME_HISTORY_SHALLOW);
  game_state_set_terminal (game_state_find (GAME_STATE (add_guard (f, "crowd", "mortal")), "idle"),
                           TRUE);
  game_machine_on_timeout (add_guard (f, "crowd", "quick"), "alarmed", "idle", 1);
  game_machine_on_timeout (add_guard (f, "crowd", "slow"), "alarmed", "idle", 2);
  game_machine_on_timeout (add_guard (f, "crowd", "stuck"), "alarmed", "alarmed", 2);
  add_guard (f, "crowd", "same");

  assert_lines (game_state_to_mermaid, f->root, "*×*", "state \"plain, same ×2\" *", NULL);
}

static void
test_plain_states_are_copies_only_by_name (void)
{
  g_autoptr (Fixture) f = fixture_new ("top[input[], render[], audio, shot1, shot2, m{s1, s2}]");

  assert_lines (game_state_to_mermaid, f->root, "*×*", "state \"shot ×2\" *", "state \"render\" *",
                "state \"s2\" *", NULL);
}

static void
test_copies_share_their_arrows_to_outside (void)
{
  g_autoptr (Fixture) f = fixture_new ("top{crowd[], over}");

  for (const char *name = "abcde"; *name; name++)
    {
      g_autofree char *path = g_strdup_printf ("crowd/%c/alarmed", *name);

      add_guard (f, "crowd", (char[]){ *name, '\0' });
      game_machine_on_event (f->machine, path, "over", "caught");
    }

  assert_lines (game_state_to_mermaid, f->root, "state \"a, b, c, … ×5\" *", "* : caught", NULL);
}

static void
test_copies_of_a_sequence_share_its_steps (void)
{
  g_autoptr (Fixture) f = fixture_new ("top[s1<a, b>, s2<a, b>, t<c, d>]");

  assert_lines (game_state_to_mermaid, f->root, "s3 --> s4 : then", "s6 --> s7 : then", NULL);
}

static void
test_a_delay_shows_its_duration_and_copies_their_range (void)
{
  g_autoptr (Fixture) f =
      sketch_new ("top[m1{}, m2{}, m3{}]", "delay top pause 0.25; delay m1 rest 2;"
                                           "delay m2 rest 1.5; delay m3 rest 3");

  assert_lines (game_state_to_mermaid, f->root, "state \"pause (waits 0.25 s)\" *",
                "state \"m ×3\" *", "state \"rest (waits 1.5 to 3 s)\" *", NULL);
}

static void
test_errors_failures_and_async_states (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{a}", "async top w; w>a error; w>- error guarded;"
                                                "w>a after=5 fail; a>- done fail");

  assert_lines (game_state_to_mermaid, f->root, "state \"w (async)\" as s3", "s3 --> s2*",
                "s3 --> s2 : on error", "s3 --> s3 : on error [guarded] (stay)",
                "state \"fail\" as s4", "s2 --> s4 : on complete with an error",
                "state \"fail\" as s5", "s3 --> s5 : after 5 s", NULL);
}

static void
test_text_stays_text_in_mermaid (void)
{
  static const char *const spellings[][2] = {
    { "end", "end" },
    { "game-over_2 日本語", "game-over_2 日本語" },
    { "\"\\<b>&", "#34;#92;#60;b#62;#38;" },
    { "a --> b: c; %% {}", "a #45;#45;#62; b#58; c#59; #37;#37; #123;#125;" },
    { "Direction LR", "Direction#32;LR" },
    { "→_a_→ `b` [c] #1;", "→#95;a#95;→ #96;b#96; #91;c#93; #35;1#59;" },
    { "1) www.a", "1#41; www#46;a" },
    { " a\nb\t", "#32;a<br>b#92;x09" },
    { "¶ß", "#182;#8288;ß" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (Fixture) f = fixture_new ("top{}");
      g_autofree char *state = g_strdup_printf ("state \"%s\" as s2", spellings[i][1]);
      g_autofree char *arrow = g_strdup_printf ("s2 --> s2 : %s", spellings[i][1]);

      game_machine_add (f->machine, spellings[i][0], game_callback_state_new ());
      game_machine_on_event (f->machine, spellings[i][0], spellings[i][0], spellings[i][0]);
      assert_lines (game_state_to_mermaid, f->root, state, arrow, NULL);
    }
}

/* Few machines have such a locale installed, so this compiles one into the build folder. */
static gboolean
use_decimal_comma (void)
{
  const char *folder = g_test_get_filename (G_TEST_BUILT, "comma", NULL);
  const char *command[] = { "localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder, NULL };

  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                NULL);
  g_setenv ("LOCPATH", g_test_get_dir (G_TEST_BUILT), TRUE);

  return setlocale (LC_NUMERIC, "comma") != NULL;
}

static void
test_numbers_ignore_the_locale (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{a}", "a>a after=0.5");

  if (!use_decimal_comma ())
    {
      g_test_skip ("Needs localedef and its sources, which are in Debian's package locales");
      return;
    }

  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  assert_lines (game_state_to_dot, f->root, "*after 0.5 s*", NULL);
  assert_lines (game_state_to_mermaid, f->root, "*after 0.5 s*", NULL);
  setlocale (LC_NUMERIC, "C");
}

/* Both are alive at once, so their addresses differ. */
static void
test_equal_trees_give_equal_text (void)
{
  for (guint seed = 0; seed < 100; seed++)
    {
      g_autoptr (GPtrArray) roots = g_ptr_array_new_with_free_func (g_object_unref);
      g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

      for (guint i = 0; i < 2; i++)
        {
          g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
          g_autoptr (GPtrArray) transitions = g_ptr_array_new ();

          g_ptr_array_add (roots, sketch_random (rand, transitions));
          g_ptr_array_add (texts, game_state_to_dot (roots->pdata[i]));
          g_ptr_array_add (texts, game_state_to_mermaid (roots->pdata[i]));
        }

      g_assert_cmpstr (texts->pdata[0], ==, texts->pdata[2]);
      g_assert_cmpstr (texts->pdata[1], ==, texts->pdata[3]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("diagrams", test_nesting_initial_and_terminal);
  add_test ("diagrams", test_arrows_name_trigger_guard_and_kind);
  add_test ("diagrams", test_a_sequence_shows_the_steps_that_it_can_make);
  add_test ("diagrams", test_arrows_between_a_box_and_its_inside);
  add_test ("diagrams", test_a_subtree_names_the_states_outside);
  add_test ("diagrams", test_a_run_shows_what_is_active_and_what_was_missed);
  add_test ("diagrams", test_twin_transitions_are_counted_apart);
  add_test ("diagrams", test_a_replaced_transition_is_not_drawn);
  add_test ("diagrams", test_copies_are_drawn_once_with_what_any_of_them_did);
  add_test ("diagrams", test_any_difference_makes_another_box);
  add_test ("diagrams", test_plain_states_are_copies_only_by_name);
  add_test ("diagrams", test_copies_share_their_arrows_to_outside);
  add_test ("diagrams", test_copies_of_a_sequence_share_its_steps);
  add_test ("diagrams", test_a_delay_shows_its_duration_and_copies_their_range);
  add_test ("diagrams", test_errors_failures_and_async_states);
  add_test ("diagrams", test_text_stays_text_in_mermaid);
  add_test ("diagrams", test_numbers_ignore_the_locale);
  add_test ("diagrams", test_equal_trees_give_equal_text);

  return g_test_run ();
}
