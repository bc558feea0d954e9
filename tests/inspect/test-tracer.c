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
test_a_guard_that_refuses_is_seen (void)
{
  g_autoptr (Fixture) f = sketch_new ("m{a, b}", "a>b guarded; a>b after=0.025 guarded; a>b when");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  fixture_start (f);
  fixture_do (f, "send e; tick");
  assert_trace (f, "(event m e) (refused a e -> /b) (unhandled m e) "
                   "m.run a.run (refused a after 0.025 s -> /b)");
}

static void
test_a_failure_gives_its_error (void)
{
  g_autoptr (Fixture) f =
      sketch_new ("{a, b}", "a>- after=0.025 fail; a>- error guarded; a>b error; b>- error");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  fixture_start (f);
  fixture_tick (f, 1);
  assert_trace (f, "a.run (transition a after 0.025 s (fail)) (fail a /a timed out after 0.025 s) "
                   "(refused a on error) (transition a on error -> /b) (exit a) -a (enter b) +b");

  game_state_fail_literal (state_of (f, "b"), G_IO_ERROR, G_IO_ERROR_FAILED, "No\nluck");
  assert_trace (f, "(fail b No\\nluck) (transition b on error)");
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

/* Of the last step, after @event has been sent. */
static void
assert_detail (Fixture *f, const char *event, GVariant *data, const char *detail)
{
  g_autofree char *expected = g_strdup_printf ("(unhandled a %s)", detail);

  game_state_send (state_of (f, "a"), event, data);
  g_assert_cmpstr (strstr (f->trace->str, "(unhandled"), ==, expected);
  fixture_clear (f);
}

static void
assert_suggestion (Fixture *f, const char *event, const char *meant)
{
  g_autofree char *detail =
      g_strdup_printf ("%s (did you mean \"%s\"?)", event, meant ? meant : "");

  assert_detail (f, event, NULL, meant ? detail : event);
}

static void
test_an_unknown_event_gets_a_name_that_is_near (void)
{
  static const char *const meanings[][2] = {
    { "spoted", "spotted" },
    { "SLASHED", "slashed" },
    { "lots", "lost" },
    { "hti", "hit" },
    { "opn_inventry", "open-inventory" },
    { "lost", NULL },
    { "no", NULL },
    { "list-all", NULL },
    { "open-inventory-screen", NULL },
  };
  g_autoptr (Fixture) f = sketch_new ("{a, m{b}}", "a>m on=spotted; *>m on=slashed; m: b>b on=lost;"
                                                   "m>a on=hit; m>a on=go; m>a on=open-inventory");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  fixture_start (f);
  for (guint i = 0; i < G_N_ELEMENTS (meanings); i++)
    assert_suggestion (f, meanings[i][0], meanings[i][1]);
  assert_detail (f, "lo\nst", NULL, "lo\\nst (did you mean \"lost\"?)");
}

static void
test_a_slip_at_either_end_is_found_among_many_names (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  for (guint i = 0; i < 1000; i++)
    {
      g_autofree char *name = g_strdup_printf ("door-%u-opens", i);

      game_machine_on_event (f->machine, "b", "a", name);
    }

  assert_suggestion (f, "oor-512-opens", "door-512-opens");
  assert_suggestion (f, "door-512-opnes", "door-512-opens");
}

static void
test_names_that_differ_late_in_a_long_text_are_not_near (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GameTracer) tracer = watch (f, f->root);
  g_autofree char *known = g_strnfill (300, 'x');
  g_autofree char *given = g_strdup (known);

  memset (given + 150, 'y', 150);
  game_machine_on_event (f->machine, "b", "a", known);
  assert_suggestion (f, given, NULL);
}

static void
test_suggestions_follow_edits (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GameTracer) tracer = watch (f, f->root);
  GameState *m = fixture_build (f, "m{c}");

  assert_suggestion (f, "jmup", NULL);

  game_machine_on_event (GAME_MACHINE (m), "c", "c", "jump");
  game_machine_add (f->machine, NULL, m);
  assert_suggestion (f, "jmup", "jump");

  sketch_apply (f, "b>a on=jump; b>m on=duck");
  assert_suggestion (f, "dcuk", "duck");

  game_machine_remove (f->machine, m);
  assert_suggestion (f, "dcuk", NULL);
  assert_suggestion (f, "jmup", "jump");

  game_machine_remove (f->machine, state_of (f, "b"));
  assert_suggestion (f, "jmup", NULL);

  game_machine_remove_transition (f->machine, game_machine_on_event (f->machine, "a", "a", "jump"));
  assert_suggestion (f, "jmup", NULL);
}

static void
test_suggestions_follow_edits_made_under_a_parent (void)
{
  g_autoptr (Fixture) f = sketch_new ("{a, b, c}", "b>a on=jump");
  g_autoptr (GameTracer) tracer = watch (f, f->root);
  g_autoptr (GameState) parent = game_group_new ();

  fixture_start (f);
  assert_suggestion (f, "jmup", "jump");
  game_state_stop (f->root);

  game_group_add (GAME_GROUP (parent), NULL, g_object_ref (f->root));
  game_machine_remove (f->machine, state_of (f, "b"));
  sketch_apply (f, "c>a on=duck");
  game_group_remove (GAME_GROUP (parent), f->root);

  fixture_start (f);
  assert_suggestion (f, "jmup", NULL);
  assert_suggestion (f, "dcuk", "duck");
}

static void
test_a_short_payload_reads_as_glib_prints_it (void)
{
  static const char *const payloads[] = {
    "3",
    "true",
    "2.5",
    "'größe'",
    "\"it's\"",
    "()",
    "(1,)",
    "(1, 'a', [0.5])",
    "b'bytes'",
    "<<1>>",
    "[[1], []]",
    "{'x': <1>, 'y': <'up'>}",
    "{'id': <uint32 3>}",
    "<@as []>",
    "[1, nothing]",
  };
  g_autoptr (Fixture) f = fixture_new_started ("a");
  g_autoptr (GameTracer) tracer = watch (f, f->root);

  for (guint i = 0; i < G_N_ELEMENTS (payloads); i++)
    {
      g_autoptr (GVariant) data = g_variant_parse (NULL, payloads[i], NULL, NULL, NULL);
      g_autofree char *detail = g_strconcat ("e ", payloads[i], NULL);

      assert_detail (f, "e", data, detail);
    }

  game_state_send (f->root, "hit", g_variant_new_string ("a\nb"));
  assert_trace (f, "(event a hit 'a\\nb') (unhandled a hit 'a\\nb')");
}

static void
test_a_long_payload_is_cut_between_characters (void)
{
  static const gint32 zeroes[1000];
  g_autoptr (Fixture) f = fixture_new_started ("a");
  g_autoptr (GameTracer) tracer = watch (f, f->root);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 1000; i++)
    g_string_append (text, "ö");

  assert_detail (f, "e", g_variant_new_string (text->str), "e 'ööööööööööööööööööööööööööööö...");
  assert_detail (f, "e", g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, zeroes, 1000, 4),
                 "e [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,...");
}

static void
say_transition (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
                Fixture *f)
{
  GameTransition *transition = game_tracer_get_transition (tracer);

  fixture_say (f, "%s:%s", sketch_get_nick (GAME_TYPE_STEP_KIND, kind),
               transition ? game_transition_get_label (transition) : "none");
}

static void
test_the_transition_is_readable_in_its_step_alone (void)
{
  g_autoptr (Fixture) f =
      sketch_new ("{a, b}", "a>b guarded label=no; a>b label=yes; b>- on=f label=stay");
  g_autoptr (GameTracer) tracer = game_tracer_new (f->root);

  fixture_start (f);
  g_signal_connect (tracer, "step", G_CALLBACK (say_transition), f);
  fixture_do (f, "send e; send f");
  assert_trace (
      f,
      "event:none refused:no transition:yes exit:none -a enter:none +b event:none transition:stay");
  g_assert_null (game_tracer_get_transition (tracer));
}

static void
test_the_root_is_a_property (void)
{
  g_autoptr (Fixture) f = fixture_new ("a");
  g_autoptr (GameTracer) tracer = g_object_new (GAME_TYPE_TRACER, "root", f->root, NULL);
  g_autoptr (GameState) root = NULL;

  g_object_get (tracer, "root", &root, NULL);
  g_assert_true (root == f->root);

  g_signal_connect (tracer, "step", G_CALLBACK (say_step), f);
  game_state_start (f->root);
  assert_trace (f, "(enter a) +a");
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
  g_assert_null (game_tracer_get_root (tracer));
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

  expect_critical ("/a: GameTracer: this state is not a root*");
  g_object_unref (g_object_new (GAME_TYPE_TRACER, "root", state_of (f, "a"), NULL));

  expect_critical ("GameTracer: there is no tree*\"root\"");
  g_object_unref (g_object_new (GAME_TYPE_TRACER, NULL));
  assert_trace (f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("tracer", test_each_step_comes_before_its_hook);
  add_test ("tracer", test_a_transition_gives_its_trigger_or_label);
  add_test ("tracer", test_a_guard_that_refuses_is_seen);
  add_test ("tracer", test_a_failure_gives_its_error);
  add_test ("tracer", test_a_dropped_request_gives_the_reason);
  add_test ("tracer", test_an_unknown_event_gets_a_name_that_is_near);
  add_test ("tracer", test_a_slip_at_either_end_is_found_among_many_names);
  add_test ("tracer", test_names_that_differ_late_in_a_long_text_are_not_near);
  add_test ("tracer", test_suggestions_follow_edits);
  add_test ("tracer", test_suggestions_follow_edits_made_under_a_parent);
  add_test ("tracer", test_a_short_payload_reads_as_glib_prints_it);
  add_test ("tracer", test_a_long_payload_is_cut_between_characters);
  add_test ("tracer", test_the_transition_is_readable_in_its_step_alone);
  add_test ("tracer", test_the_root_is_a_property);
  add_test ("tracer", test_without_named_events_nothing_is_suggested);
  add_test ("tracer", test_several_watch_until_each_is_freed);
  add_test ("tracer", test_a_handler_may_free_its_own_tracer_and_another);
  add_test ("tracer", test_a_handler_is_a_callback_of_the_tree);
  add_test ("tracer", test_the_root_is_held_weakly);
  add_test ("tracer", test_it_is_silent_while_its_root_has_a_parent);
  add_test ("tracer", test_only_a_root_can_be_watched);

  return g_test_run ();
}
