/* Asking whether an event would be taken. */

#include "sketch.h"

static Fixture *
start_sketch (const char *tree, const char *statements)
{
  Fixture *f = sketch_new (tree, statements);

  fixture_start (f);

  return f;
}

/* "go" leads from a to b if the guard, which runs @script, lets it. */
static Fixture *
start_guarded (const char *tree, const char *script)
{
  Fixture *f = fixture_new_started (tree);

  fixture_set_guard (f, game_machine_on_event (f->machine, "a", "b", "go"), "allowed?");
  fixture_on (f, "allowed?", script);

  return f;
}

static void
test_agrees_with_send (void)
{
  static const struct
  {
    const char *tree;
    const char *transitions;
    const char *before;
    const char *receiver;
    gboolean taken;
  } cases[] = {
    { "{a, b}", "a>b", "tick", "root", TRUE },
    { "{a, b}", "a>b on=other", "tick", "root", FALSE },
    { "{a, b}", "b>a", "tick", "root", FALSE },
    { "{a, b}", "a>-", "tick", "root", TRUE },
    { "{a, b}", "a>a", "tick", "root", TRUE },
    { "{a, b}", "a>b code", "tick", "root", FALSE },
    { "{a, b}", "a>b", "a.disable", "root", TRUE },
    { "{a, b}", "a>b", "stop", "root", FALSE },
    { "{a, b}", "*>b", "tick", "a", TRUE },
    { "{a, b}", "*>b", "tick", "b", FALSE },
    { "{a, b}", "*>b", "go_to b", "root", FALSE },
    { "{a, b}", "*>b reenter", "go_to b", "root", TRUE },
    { "{a, b}", "*>b; terminal a", "tick", "root", FALSE },
    { "{a, b}", "*>b push", "tick", "root", TRUE },
    { "{a, b}", "*>a push", "push b", "root", FALSE },
    { "{a, b}", "*>- pop", "tick", "root", FALSE },
    { "{a, b}", "*>- pop", "push b", "root", TRUE },
    { "{a, b}", "a>-", "push b", "root", FALSE },
    { "{a, b}", "*>-", "push b", "a", FALSE },
    { "[m{a}, b]", "m: *>- complete", "tick", "root", TRUE },
    { "[m{a}, b]", "m: *>- complete", "m.complete", "root", FALSE },
    { "[m{a}, n{b, c}]", "n: b>c", "tick", "root", TRUE },
    { "[m{a}, n{b, c}]", "n: b>c", "tick", "a", FALSE },
    { "{g[m{a}], b}", "g>b", "tick", "a", TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = start_sketch (cases[i].tree, cases[i].transitions);
      GameState *receiver = state_of (f, cases[i].receiver);

      g_test_message ("%s with %s, after %s", cases[i].tree, cases[i].transitions, cases[i].before);
      fixture_do (f, cases[i].before);
      fixture_clear (f);

      g_assert_cmpint (game_state_can_send (receiver, "e", NULL), ==, cases[i].taken);
      assert_trace (f, "");
      g_assert_cmpint (game_state_send (receiver, "e", NULL), ==, cases[i].taken);
    }
}

static void
test_is_false_before_start (void)
{
  g_autoptr (Fixture) f = sketch_new ("{a, b}", "a>b");

  fixture_do (f, "can_send e");
  assert_trace (f, "e=no");
}

static void
test_guards_read_the_event (void)
{
  g_autoptr (Fixture) f = start_guarded ("{a, b}", "say_event; yes");

  g_assert_true (game_state_can_send (f->root, "go", g_variant_new_int32 (7)));
  fixture_do (f, "say_event");
  assert_trace (f, "allowed? event=go:7 event=none");
}

static void
test_refusal_goes_on_to_the_next_transition (void)
{
  g_autoptr (Fixture) f = start_guarded ("{a, b}", "say no");

  fixture_do (f, "can_send go");
  assert_trace (f, "allowed? no go=no");

  game_machine_on_event (f->machine, NULL, "b", "go");
  fixture_do (f, "can_send go");
  assert_trace (f, "allowed? no go=yes");
}

static void
test_handle_event_is_not_asked (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  fixture_show (f, HOOK_EVENT);
  fixture_on (f, "a?go", "yes");
  fixture_do (f, "can_send go");
  assert_trace (f, "go=no");
}

static void
count (guint *n)
{
  ++*n;
}

static void
test_nothing_is_taken_or_traced (void)
{
  g_autoptr (Fixture) f = start_guarded ("{a, b}", "say no");
  g_autoptr (GameTracer) tracer = game_tracer_new (f->root);
  GameTransition *fallback = game_machine_on_event (f->machine, "a", "b", "go");
  guint n_steps = 0;

  fixture_set_action (f, fallback, "action");
  g_signal_connect_swapped (tracer, "step", G_CALLBACK (count), &n_steps);

  fixture_do (f, "can_send go; can_send unknown");
  assert_trace (f, "allowed? no go=yes unknown=no");
  g_assert_cmpuint (game_transition_get_count (fallback), ==, 0);
  g_assert_cmpuint (n_steps, ==, 0);

  fixture_do (f, "send go");
  g_assert_cmpuint (n_steps, >, 0);
}

static void
test_requests_of_a_guard_are_dropped (void)
{
  static const char *const scripts[] = {
    "go_to b",   "push b", "restart",      "complete",    "send go",      "send_later 0 go",
    "root.stop", "remove", "root.destroy", "defer later", "g.remove_all", "g.add late",
  };

  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (Fixture) f = start_guarded ("{a, b, g[c]}", scripts[i]);

      fixture_do (f, "can_send go; tick");
      assert_trace (f, "allowed? go=no a.run");
      assert_tree (f, "+{+a, b, g[c]}");
    }
}

static void
test_guard_adds_no_child_to_a_running_group (void)
{
  g_autoptr (Fixture) f = start_guarded ("{a[], b}", "add late");

  fixture_do (f, "can_send go");
  assert_tree (f, "+{+a[], b}");
  g_assert_false (fixture_is_alive (f, "late"));
}

static GameState *
cancel_it (Fixture *f, GameState *state, gpointer id)
{
  game_state_cancel_send (state, *(guint *) id);

  return NULL;
}

static void
test_guard_cancels_no_event (void)
{
  g_autoptr (Fixture) f = start_guarded ("{a, b}", "yes");
  guint id = game_state_send_later (state_of (f, "a"), TICK, "later", NULL);

  game_machine_on_event (f->machine, "a", "b", "later");
  fixture_call (f, "allowed?", cancel_it, &id);

  fixture_do (f, "can_send go; tick");
  assert_trace (f, "allowed? go=no a.run -a +b");
}

static void
test_hook_keeps_its_event_and_its_requests (void)
{
  g_autoptr (Fixture) f = start_guarded ("{start, a, b, c}", "say_event; go_to b; yes");

  game_machine_on_event (f->machine, "start", "a", "begin");
  fixture_once (f, "+a", "push c; can_send go; say_event; defer later");

  game_state_send (f->root, "begin", g_variant_new_int32 (1));
  assert_trace (f, "-start +a allowed? event=go go=yes event=begin:1 a.suspend +c later");
}

static void
test_from_a_guard_or_a_condition_is_a_mistake (void)
{
  g_autoptr (Fixture) f = start_guarded ("{a, b}", "can_send go");

  expect_critical ("/a: can_send: called from a guard*");
  fixture_do (f, "send go");
  assert_trace (f, "allowed? go=no");

  expect_critical ("/a: can_send: called from a guard*");
  fixture_do (f, "can_send go");
  assert_trace (f, "allowed? go=no go=no");

  fixture_on_condition (f, f->machine, "a", "b", "ready?");
  fixture_on (f, "ready?", "can_send go");
  expect_critical ("/a: can_send: called from a guard*");
  fixture_tick (f, 1);
  assert_trace (f, "a.run ready? go=no");
}

static void
test_bad_name_is_a_mistake (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");

  expect_critical ("/: can_send: *");
  g_assert_false (game_state_can_send (f->root, "any*", g_variant_new_int32 (1)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("can-send", test_agrees_with_send);
  add_test ("can-send", test_is_false_before_start);
  add_test ("can-send", test_guards_read_the_event);
  add_test ("can-send", test_refusal_goes_on_to_the_next_transition);
  add_test ("can-send", test_handle_event_is_not_asked);
  add_test ("can-send", test_nothing_is_taken_or_traced);
  add_test ("can-send", test_requests_of_a_guard_are_dropped);
  add_test ("can-send", test_guard_adds_no_child_to_a_running_group);
  add_test ("can-send", test_guard_cancels_no_event);
  add_test ("can-send", test_hook_keeps_its_event_and_its_requests);
  add_test ("can-send", test_from_a_guard_or_a_condition_is_a_mistake);
  add_test ("can-send", test_bad_name_is_a_mistake);

  return g_test_run ();
}
