/* The trace, the text, the diagrams and the checker show a crowd's chart. */

#include "herd.h"

static void
write_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
            GString *out)
{
  g_autofree char *path = game_state_dup_path (state);
  g_autoptr (GEnumClass) kinds = g_type_class_ref (GAME_TYPE_STEP_KIND);

  g_string_append_printf (out, "%s %s %s\n", g_enum_get_value (kinds, kind)->value_nick, path,
                          detail ? detail : "-");
}

static void
test_the_trace_has_a_line_for_each_batch (void)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (Herd) h = herd_new_started (3);
  g_autoptr (GameTracer) tracer = game_tracer_new (h->root);

  g_signal_connect (tracer, "step", G_CALLBACK (write_step), out);
  send_to (h, "next", 0, 2);
  game_crowd_send (h->crowd, 1, "nxet", NULL);
  game_crowd_remove (h->crowd, 1);
  game_crowd_send (h->crowd, 1, "next", NULL);

  g_assert_cmpstr (out->str, ==,
                   "event /crowd next, for 2 agents\n"
                   "transition /crowd/chart/a next -> /crowd/chart/b, for 2 agents\n"
                   "exit /crowd/chart/a 2 agents\n"
                   "enter /crowd/chart/b 2 agents\n"
                   "event /crowd nxet, for agent 1\n"
                   "unhandled /crowd nxet, for agent 1 (did you mean \"next\"?)\n"
                   "exit /crowd/chart/a agent 1\n"
                   "exit /crowd/chart agent 1\n"
                   "dropped /crowd send next: an agent has been removed\n");
}

static void
test_an_event_that_waits_for_nobody_is_not_traced_as_dropped (void)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (Herd) h = herd_new_started (2);
  g_autoptr (GameTracer) tracer = game_tracer_new (h->root);

  game_state_push (h->root, "other");
  send_to (h, "lost", 0);
  send_to (h, "kept", 1);
  game_crowd_remove (h->crowd, 0);

  g_signal_connect (tracer, "step", G_CALLBACK (write_step), out);
  game_state_stop (h->root);
  g_assert_null (strstr (out->str, "lost"));
  g_assert_nonnull (strstr (out->str, "dropped /crowd send kept: the state exited"));
}

static void
test_the_text_counts_the_agents (void)
{
  g_autoptr (Herd) h = herd_new_started (3);
  g_autofree char *text = NULL;

  send_to (h, "next", 1);
  game_crowd_add (h->crowd);
  text = game_state_to_text (h->host);

  g_assert_cmpstr (text, ==,
                   "crowd (0.000 s)\n"
                   "  * yet to enter (1 agent)\n"
                   "  a (2 agents)\n"
                   "  b (1 agent)\n");
}

static void
test_a_diagram_shows_the_chart_and_where_the_agents_are (void)
{
  g_autoptr (Herd) h = herd_new ();
  g_autofree char *mermaid = NULL;
  g_autofree char *dot = NULL;

  game_machine_on_timeout (h->chart, NULL, "a", 2);
  herd_start (h, 1);
  send_to (h, "next", 0);
  mermaid = game_state_to_mermaid (h->host);
  dot = game_state_to_dot (h->root);

  g_assert_cmpstr (strstr (mermaid, "  state "), ==,
                   "  state \"crowd (crowd)\" as s1 {\n"
                   "    state \"a\" as s2\n"
                   "    state \"b\" as s3\n"
                   "    state \"c\" as s4\n"
                   "    state \"any\" as s5\n"
                   "    [*] --> s2\n"
                   "    s5 --> s2 : after 2 s (never taken)\n"
                   "    s2 --> s3 : next\n"
                   "    s3 --> s4 : next (never taken)\n"
                   "    s4 --> s2 : next (never taken)\n"
                   "  }\n"
                   "  class s1 activeParent\n"
                   "  class s3 active\n"
                   "  class s5 word\n");
  g_assert_nonnull (strstr (dot, "[label=\"b\", fillcolor="));
}

static GameState *
crowd_new (const char *name)
{
  GameMachine *chart = GAME_MACHINE (game_machine_new ());

  game_machine_add (chart, name, game_callback_state_new ());

  return game_crowd_new (chart);
}

static void
test_only_crowds_with_one_chart_are_drawn_as_copies (void)
{
  g_autoptr (GameState) group = game_group_new ();
  g_autofree char *dot = NULL;

  game_group_add (GAME_GROUP (group), "flock", crowd_new ("fly"));
  game_group_add (GAME_GROUP (group), "flock", crowd_new ("swim"));
  game_group_add (GAME_GROUP (group), "flock", crowd_new ("fly"));
  dot = game_state_to_dot (group);

  g_assert_nonnull (strstr (dot, "flock ×2 (crowd)"));
  g_assert_nonnull (strstr (dot, "\"swim\""));
}

static char *
dup_problems (GameState *state)
{
  g_autoptr (GListModel) problems = game_state_check (state);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (problems); i++)
    {
      g_autoptr (GameProblem) problem = g_list_model_get_item (problems, i);

      g_string_append_printf (out, "%s\n", game_problem_get_message (problem));
    }

  return g_string_free (out, FALSE);
}

static void
test_the_checker_looks_into_the_chart (void)
{
  g_autoptr (Herd) h = herd_new ();
  g_autofree char *of_crowd = NULL;
  g_autofree char *of_tree = NULL;

  game_machine_add (h->chart, "lost", game_callback_state_new ());
  herd_gather (h, NULL, 0);
  game_machine_on_event (GAME_MACHINE (h->root), "crowd", "other", "x");
  game_machine_on_event (GAME_MACHINE (h->root), "other", "crowd", "x");
  of_crowd = dup_problems (h->host);
  of_tree = dup_problems (h->root);

  g_assert_true (g_pattern_match_simple ("/crowd/chart/lost: nothing leads to this state. *\n"
                                         "/crowd/chart/lost: this state has no way out. *\n",
                                         of_crowd));
  g_assert_cmpstr (of_tree, ==, of_crowd);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("inspect", test_the_trace_has_a_line_for_each_batch);
  add_test ("inspect", test_an_event_that_waits_for_nobody_is_not_traced_as_dropped);
  add_test ("inspect", test_the_text_counts_the_agents);
  add_test ("inspect", test_a_diagram_shows_the_chart_and_where_the_agents_are);
  add_test ("inspect", test_only_crowds_with_one_chart_are_drawn_as_copies);
  add_test ("inspect", test_the_checker_looks_into_the_chart);

  return g_test_run ();
}
