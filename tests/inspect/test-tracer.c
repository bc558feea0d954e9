#include "sketch.h"

/* Steps go into the fixture's trace as (KIND NAME DETAIL). */
static void
say_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail, Fixture *f)
{
  fixture_say (f, "(%s %s%s%s)", sketch_get_nick (GAME_TYPE_STEP_KIND, kind),
               game_state_get_name (state), detail ? " " : "", detail ? detail : "");
}

static GameTracer *
watch (Fixture *f, GameState *root)
{
  GameTracer *tracer = game_tracer_new (root);

  g_signal_connect (tracer, "step", G_CALLBACK (say_step), f);
  return tracer;
}

static void
test_each_step_comes_before_its_hook (void)
{
  g_autoptr (Fixture) f = sketch_new ("m{a, b}", "a>b push");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  game_state_start (f->root);
  assert_trace (f, "(enter m) +m (enter a) +a");

  fixture_do (f, "send e");
  assert_trace (f, "(event m e) (transition a e -> /b (push)) (suspend a) a.suspend (enter b) +b");

  fixture_do (f, "b.complete");
  assert_trace (f, "(complete b) b.completed (exit b) -b (resume a) a.resume");
}

static void
test_a_transition_gives_its_trigger_or_label (void)
{
  g_autoptr (Fixture) f =
      sketch_new ("{a}", "a>- after=0.025; a>- after=0.025 label=tired; a>- done");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  fixture_start (f);
  fixture_do (f, "tick; a.complete");
  assert_trace (f, "a.run (transition a after 0.025 s) (transition a tired) "
                   "(complete a) a.completed (transition a on complete)");
}

static void
test_a_dropped_request_gives_the_reason (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("m{a, b}");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  fixture_do (f, "pop; b.send late");
  assert_trace (
      f, "(dropped m pop: nothing is pushed) (dropped b send late: the state is not active)");
}

static void
test_an_unknown_event_gets_the_nearest_name (void)
{
  static const char *const details[][2] = {
    { "spoted", "spoted (did you mean \"spotted\"?)" },
    { "SLASHED", "SLASHED (did you mean \"slashed\"?)" },
    { "lots", "lots (did you mean \"lost\"?)" },
    { "lost", "lost" },
    { "lo\nst", "lo\\nst (did you mean \"lost\"?)" },
  };
  g_autoptr (Fixture) f =
      sketch_new ("{a, m{b}}", "a>m on=spotted; *>m on=slashed; m: b>b on=lost");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  fixture_start (f);
  for (guint i = 0; i < G_N_ELEMENTS (details); i++)
    {
      g_autofree char *expected = g_strdup_printf ("(unhandled a %s)", details[i][1]);

      game_state_send (state_of (f, "a"), details[i][0], NULL);
      g_assert_cmpstr (strstr (f->trace->str, "(unhandled"), ==, expected);
      fixture_clear (f);
    }
}

static void
test_without_named_events_nothing_is_suggested (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("a");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  fixture_do (f, "send e");
  assert_trace (f, "(event a e) (unhandled a e)");
}

static void
test_several_watch_until_each_is_freed (void)
{
  g_autoptr (Fixture) f = fixture_new ("a");
  GameTracer *first = watch (f, f->root);
  GameTracer *second = watch (f, f->root);

  game_state_start (f->root);
  assert_trace (f, "(enter a) (enter a) +a");

  g_assert_finalize_object (first);
  game_state_stop (f->root);
  assert_trace (f, "(exit a) -a");

  g_assert_finalize_object (second);
  game_state_start (f->root);
  assert_trace (f, "+a");
}

static void
test_a_handler_may_free_its_own_tracer_and_another (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a}");
  GameTracer *first = watch (f, f->root);
  GameTracer *second = watch (f, f->root);

  g_signal_connect_swapped (first, "step", G_CALLBACK (g_object_unref), first);
  g_signal_connect_swapped (first, "step", G_CALLBACK (g_object_unref), second);
  g_object_add_weak_pointer (G_OBJECT (first), (gpointer *) &first);

  game_state_start (f->root);
  assert_trace (f, "(enter m) +m +a");
  g_assert_null (first);
}

static void
test_a_handler_is_a_callback_of_the_tree (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a}");
  g_autoptr (GameTracer) tracer = game_tracer_new (f->root);

  g_signal_connect_swapped (tracer, "step", G_CALLBACK (game_state_stop), f->root);
  game_state_start (f->root);
  assert_trace (f, "+m +a -a -m");
}

static void
test_the_root_is_held_weakly (void)
{
  GameState *root = game_group_new ();
  GameTracer *tracer = game_tracer_new (root);

  g_assert_finalize_object (root);
  g_assert_finalize_object (tracer);
}

static void
test_it_is_silent_while_its_root_has_a_parent (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[]");
  g_autoptr (GameState) a = fixture_build (f, "a");
  g_autoptr (GameTracer) tracer = watch (f, a);

  game_group_add (group_of (f, "root"), NULL, g_object_ref (a));
  game_group_remove (group_of (f, "root"), a);
  assert_trace (f, "+a -a");

  game_state_start (a);
  game_state_stop (a);
  assert_trace (f, "(enter a) +a (exit a) -a");
}

static void
test_only_a_root_can_be_watched (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a}");

  expect_critical ("/a: game_tracer_new: this state is not a root*");
  g_assert_null (game_tracer_new (state_of (f, "a")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("tracer", test_each_step_comes_before_its_hook);
  add_test ("tracer", test_a_transition_gives_its_trigger_or_label);
  add_test ("tracer", test_a_dropped_request_gives_the_reason);
  add_test ("tracer", test_an_unknown_event_gets_the_nearest_name);
  add_test ("tracer", test_without_named_events_nothing_is_suggested);
  add_test ("tracer", test_several_watch_until_each_is_freed);
  add_test ("tracer", test_a_handler_may_free_its_own_tracer_and_another);
  add_test ("tracer", test_a_handler_is_a_callback_of_the_tree);
  add_test ("tracer", test_the_root_is_held_weakly);
  add_test ("tracer", test_it_is_silent_while_its_root_has_a_parent);
  add_test ("tracer", test_only_a_root_can_be_watched);

  return g_test_run ();
}
