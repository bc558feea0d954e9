/* What the checker, the diagrams, the trace and the text make of clean-up, retries, cancellation and
 * the richer transitions. Charts are the shortest way to write such trees. */

#include "sketch.h"

static void
succeed (GameAsyncState *state, GTask *task, gpointer user_data)
{
  g_task_return_boolean (task, TRUE);
}

static gboolean
refuse (GameState *state, gpointer user_data)
{
  return FALSE;
}

static void
do_nothing (GameState *state, gpointer user_data)
{
}

static double
read_time (GameState *state, gpointer user_data)
{
  return 1;
}

/* Its names are the work "job", the guard "ok", the action "beep" and the time "pause". */
static GameState *
build (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GameChart) chart = game_chart_new_from_string (text, &error);
  GameState *root;

  g_assert_no_error (error);
  game_chart_bind_work (chart, "job", succeed, NULL, NULL);
  game_chart_bind_guard (chart, "ok", refuse, NULL, NULL);
  game_chart_bind_action (chart, "beep", do_nothing, NULL, NULL);
  game_chart_bind_time (chart, "pause", read_time, NULL, NULL);

  root = game_chart_build (chart, NULL, &error);
  g_assert_no_error (error);

  return root;
}

/* clang-format off */
static const struct
{
  const char *name;
  const char *chart;
  const char *problems;
} cases[] = {
  { "clean-up-is-reached-by-failure", "Sequence s { a; b { clean-up: on-failure; } c; }", "" },
  { "clean-up-is-reached-past-a-jump", "Sequence s { a { done -> c; } b { clean-up: always; } c; }", "" },
  { "clean-up-before-any-step", "Sequence s { a { clean-up: on-failure; } b; }", "unreachable /a" },
  { "clean-up-leads-to-no-step", "Sequence s { a { done -> d; } b { clean-up: on-failure; } c; d; }", "unreachable /c" },
  { "retry-passes-its-error-on", "m { a { on e -> r; } Retry r { w { work => job; } done -> a; } }", "uncaught-error /r/w" },
  { "retry-is-no-cycle", "m { Retry r { w { work => job; } done -> z; } z { terminal: true; } catch -> r; }", "" },
  { "cancel-is-a-way-out", "m { a { on e -> b; } b { on e -> cancel; } }", "" },
  { "when-is-a-way-out", "Group g { m { a { on e -> b; } b { when in /n/d for 1s -> a; } } n { c { on e -> d; } d { on e -> c; } } }", "" },
  { "postponing-is-no-way-out", "m { a { on e -> b; } b { on e -> postpone; on f -> refuse; } }", "dead-end /b" },
  { "postponing-shadows", "Sequence s { a { on e -> postpone; on e -> b; } b; }", "shadowed /a" },
  { "refusing-with-a-guard-does-not", "Sequence s { a { on e if ok -> refuse; on e -> b; } b; }", "" },
  { "pattern-shadows-its-events", "a { on key.* => beep; on key => beep; on key.up.* => beep; on keys => beep; }", "shadowed /, shadowed /" },
  { "event-before-its-pattern", "a { on key.up => beep; on key.* => beep; on * => beep; }", "" },
  { "star-spares-cancel", "a { on * => beep; on cancel => beep; on e => beep; }", "shadowed /" },
  { "initial-passes-a-child-by", "m { initial: \"n/b\"; n { a { on e -> b; } b { terminal: true; } } }", "unreachable /n/a" },
  { "initial-enters-the-other-regions", "m { initial: \"g/n/b\"; Group g { n { a { on e -> b; } b { on e -> a; } } c; } }", "" },
  { "repeating-timeout-comes-again", "m { a { on e -> b; } b { every 1s if ok -> complete; } }", "" },
  { "named-time-shadows-nothing", "Sequence s { a { after pause -> b; after 5s -> c; } b; c; }", "" },
};
/* clang-format on */

static void
check_case (gconstpointer index)
{
  g_autoptr (GameState) root = build (cases[GPOINTER_TO_UINT (index)].chart);
  g_autofree char *found = sketch_list_problems (root);

  g_assert_cmpstr (found, ==, cases[GPOINTER_TO_UINT (index)].problems);
}

static void
test_clean_up_outside_a_sequence_has_no_effect (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a}");
  g_autofree char *found = NULL;

  game_state_set_clean_up (state_of (f, "a"), GAME_CLEAN_UP_ALWAYS);
  found = sketch_list_problems (f->root);
  g_assert_cmpstr (found, ==, "no-effect /a");
}

static void
assert_has (const char *text, const char *const *parts)
{
  for (; *parts; parts++)
    if (!strstr (text, *parts))
      g_test_fail_printf ("“%s” is not in:\n%s", *parts, text);
}

static void
test_a_diagram_has_the_names_and_the_kinds (void)
{
  static const char *const in_dot[] = {
    "s1_top -> s3_top [lhead=cluster_s3, minlen=2, label=\" s/r\"",
    "\"r (3 attempts)\"",
    "\"undo (clean-up on failure)\"",
    "\"close (clean-up)\"",
    "s4_bottom -> s7 [label=\" then \"",
    " key.* [not ok] / beep ",
    " when in s for 2 s ",
    " after pause ",
    " poll ok ",
    " every 5 s / beep (stay) ",
    " e (postpone) ",
    " f (refuse) ",
    "[label=\"cancel\"",
    NULL,
  };
  static const char *const in_mermaid[] = {
    "[*] --> s3 : s/r\n",
    "s2 --> s3 : key#46;#42; #91;not ok#93; / beep<br>",
    NULL,
  };
  g_autoptr (GameState) root =
      build ("m { initial: \"s/r\"; when in s for 2s -> a;"
             "  a { on key.* if not ok -> s => beep; after pause -> s; poll ok -> s;"
             "      every 5s => beep; on e -> postpone; on f -> refuse; on g -> cancel; }"
             "  Sequence s { Retry r { w; } undo { clean-up: on-failure; }"
             "               close { clean-up: always; } } }");
  g_autofree char *dot = game_state_to_dot (root);
  g_autofree char *mermaid = game_state_to_mermaid (root);

  assert_has (dot, in_dot);
  assert_has (mermaid, in_mermaid);
  g_assert_null (strstr (dot, "guarded"));
}

static void
note_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
           GString *trace)
{
  if (kind > GAME_STEP_KIND_EVENT)
    g_string_append_printf (trace, "%s %s%s%s\n", sketch_get_nick (GAME_TYPE_STEP_KIND, kind),
                            game_state_get_name (state), detail ? " " : "", detail ? detail : "");
}

static void
assert_text (GameState *state, const char *expected)
{
  g_autofree char *text = game_state_to_text (state);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_the_trace_and_the_text_follow_a_flow (void)
{
  g_autoptr (GameState) root =
      build ("Sequence s { Retry r { delay: 2s; w; } close { clean-up: always; }"
             "  on key.* if not ok -> postpone; on f -> refuse; every 3s => beep; }");
  g_autoptr (GameTracer) tracer = game_tracer_new (root);
  g_autoptr (GString) trace = g_string_new (NULL);

  g_signal_connect (tracer, "step", G_CALLBACK (note_step), trace);
  game_state_start (root);
  game_state_tick (root, 4);
  game_state_send (root, "key.up", g_variant_new_int32 (7));
  game_state_send (root, "f", NULL);
  game_state_fail_literal (game_state_find (root, "r/w"), G_IO_ERROR, G_IO_ERROR_BUSY, "Busy");
  assert_text (root, "s (4.000 s)\n"
                     "  * postponed: key.up 7\n"
                     "  * in 2.000 s: every 3 s / beep\n"
                     "  r (4.000 s, attempt 1)\n"
                     "    * error: Busy\n"
                     "    * in 2.000 s: try again\n");

  game_state_cancel (root);
  g_assert_cmpstr (trace->str, ==,
                   "transition s every 3 s / beep\n"
                   "transition s key.* [not ok] (postpone)\n"
                   "transition s f (refuse)\n"
                   "fail w Busy\n"
                   "retry r Busy; attempt 2 of 3 in 2 s\n"
                   "cancel s\n"
                   "fail r Operation was cancelled\n"
                   "clean-up s Operation was cancelled\n");
  assert_text (root, "s (4.000 s, cancelled)\n"
                     "  * error: Operation was cancelled\n"
                     "  * waits for its clean-up\n"
                     "  * postponed: key.up 7\n"
                     "  * in 2.000 s: every 3 s / beep\n"
                     "  close (0.000 s)\n"
                     "    * error: Operation was cancelled\n");

  g_signal_handlers_disconnect_by_data (tracer, trace);
  game_state_stop (root);
}

static void
test_a_pattern_names_its_events_and_is_never_suggested (void)
{
  g_autoptr (GameState) root = build ("m { a; b { on key.*, kex.up, mouse.* => beep; } }");
  g_autoptr (GameTracer) tracer = game_tracer_new (root);
  g_autoptr (GString) trace = g_string_new (NULL);

  g_signal_connect (tracer, "step", G_CALLBACK (note_step), trace);
  game_state_start (root);
  game_state_send (root, "key.up", NULL);
  game_state_send (root, "mousse.x", NULL);
  g_assert_cmpstr (trace->str, ==, "unhandled m key.up\nunhandled m mousse.x\n");
  game_state_stop (root);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/charts/check/", cases[i].name, NULL);

      g_test_add_data_func (path, GUINT_TO_POINTER (i), check_case);
    }

  add_test ("charts", test_clean_up_outside_a_sequence_has_no_effect);
  add_test ("charts", test_a_diagram_has_the_names_and_the_kinds);
  add_test ("charts", test_the_trace_and_the_text_follow_a_flow);
  add_test ("charts", test_a_pattern_names_its_events_and_is_never_suggested);

  return g_test_run ();
}
