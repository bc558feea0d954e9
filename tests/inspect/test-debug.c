/* GAMEFLOW_DEBUG. Each test runs again in a child, whose stderr is compared. */

#include "sketch.h"

/* Returns TRUE in the child. */
static gboolean
expect_stderr (const char *debug, const char *glob)
{
  if (g_test_subprocess ())
    {
      g_setenv ("GAMEFLOW_DEBUG", debug, TRUE);
      return TRUE;
    }

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stderr (glob);
  return FALSE;
}

static void
run (const char *tree, const char *statements, const char *script)
{
  g_autoptr (Fixture) f = sketch_new (tree, statements);

  fixture_do (f, script);
}

static void
test_trace_prints_tick_kind_path_and_detail (void)
{
  if (expect_stderr ("trace", "0 enter /\n"
                              "0 enter /a\n"
                              "2 event / jmup\n"
                              "2 unhandled / jmup (did you mean \"jump\"?)\n"
                              "2 event / jump\n"
                              "2 transition /a jump -> /m\n"
                              "2 exit /a\n"
                              "2 enter /m\n"
                              "2 enter /m/b\n"
                              "3 exit /m/b\n"
                              "3 exit /m\n"
                              "3 exit /\n"))
    run ("{a, m{b}}", "a>m on=jump", "start; tick; tick; send jmup; send jump; tick; stop");
}

static void
test_each_start_reads_the_variable_anew (void)
{
  if (expect_stderr ("trace", "0 enter /\n0 exit /\n0 enter /\n0 exit /\n"))
    {
      g_autoptr (Fixture) f = fixture_new ("a");

      fixture_do (f, "start; stop; start; stop");
      g_unsetenv ("GAMEFLOW_DEBUG");
      fixture_do (f, "start; stop");
    }
}

static void
test_a_restored_tree_is_traced_and_reads_as_it_did (void)
{
  if (expect_stderr ("trace", "*\n1 exit /\n1 restore /\n1 restore /d\n1 exit /d\n1 exit /\n"))
    {
      g_autoptr (GameState) original = game_machine_new ();
      g_autoptr (GameState) copy = game_machine_new ();
      g_autoptr (GBytes) saved = NULL;
      g_autofree char *before = NULL;
      g_autofree char *after = NULL;

      game_machine_add (GAME_MACHINE (original), "d", game_delay_new (2));
      game_machine_add (GAME_MACHINE (copy), "d", game_delay_new (2));
      game_state_start (original);
      game_state_tick (original, 0.5);
      saved = game_state_save (original);
      before = game_state_to_text (original);
      game_state_stop (original);

      g_assert_true (game_state_restore (copy, saved, NULL, NULL, NULL));
      after = game_state_to_text (copy);
      g_assert_cmpstr (after, ==, before);
      game_state_stop (copy);
    }
}

static void
test_a_name_stays_on_its_line_in_the_c_locale (void)
{
  if (expect_stderr ("trace", "0 enter /\n0 enter /größe\\n\\x1b\\u2028\\x20%s\n0 exit *"))
    {
      g_autoptr (Fixture) f = fixture_new ("{}");

      game_machine_add (f->machine, "größe\n\033\u2028 %s", game_callback_state_new ());
      game_state_start (f->root);
    }
}

static void
test_a_removed_state_has_no_leading_slash (void)
{
  if (expect_stderr ("trace", "*\n1 exit /m\n"
                              "1 dropped m complete: the state is not active\n"
                              "1 dropped m/a complete: the state is not active\n"
                              "1 exit /\n"))
    {
      g_autoptr (Fixture) f = fixture_new_started ("[m{a}]");

      fixture_on (f, "m.run", "remove; complete; a.complete");
      fixture_tick (f, 1);
    }
}

static void
test_check_prints_problems_before_the_first_entry (void)
{
  if (expect_stderr ("check,trace", "check dead-end /b: this state has no way out*\n0 enter /\n*"))
    run ("{a, b}", "a>b", "start");
}

static void
test_check_is_silent_on_a_correct_tree (void)
{
  if (expect_stderr ("check", ""))
    run ("<a, b>", "", "start");
}

static void
test_an_engine_is_traced_too (void)
{
  if (expect_stderr ("ALL", "check empty /: *\n0 enter /\n0 exit /\n"))
    {
      g_autoptr (Fixture) f = fixture_new ("e()");

      fixture_on (f, "+e", "stop");
      game_engine_set_manual (f->engine, FALSE);
      game_engine_play (f->engine);
    }
}

static void
test_help_lists_the_words_once (void)
{
  if (expect_stderr ("help", "GAMEFLOW_DEBUG takes*\n  trace *\n  check *\n  help *"))
    run ("a", "", "start; stop; start");
  else
    g_test_trap_assert_stderr_unmatched ("*takes*takes*");
}

static void
test_an_unknown_word_is_named_and_the_rest_apply (void)
{
  if (expect_stderr ("chek trace", "GAMEFLOW_DEBUG: unknown word \"chek\"\n*  check *0 enter /\n*"))
    run ("a", "", "start");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("debug", test_trace_prints_tick_kind_path_and_detail);
  add_test ("debug", test_each_start_reads_the_variable_anew);
  add_test ("debug", test_a_restored_tree_is_traced_and_reads_as_it_did);
  add_test ("debug", test_a_name_stays_on_its_line_in_the_c_locale);
  add_test ("debug", test_a_removed_state_has_no_leading_slash);
  add_test ("debug", test_check_prints_problems_before_the_first_entry);
  add_test ("debug", test_check_is_silent_on_a_correct_tree);
  add_test ("debug", test_an_engine_is_traced_too);
  add_test ("debug", test_help_lists_the_words_once);
  add_test ("debug", test_an_unknown_word_is_named_and_the_rest_apply);

  return g_test_run ();
}
