/* Work that its state no longer wants, and who waits for it. */

#include "job.h"

static void
test_reply_reaches_no_hook (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, b}");

  fixture_do (f, "go_to b");
  assert_trace (f, "a.cancel -a +b");
  reply (f, "a", "stale");
  assert_trace (f, "");
  g_assert_cmpstr (error_of (f, "a"), ==, NULL);
}

static void
test_completing_and_failing_abandon_the_work_too (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[m{@a}, @b, c]");

  game_machine_on_error (machine_of (f, "m"), "a", NULL);
  fail (f, "a", "boom");
  fixture_do (f, "b.complete");
  assert_trace (f, "a.cancel b.cancel");
  reply (f, "a", NULL);
  reply (f, "b", "stale");
  assert_trace (f, "");
  assert_tree (f, "+[+m{+a}, +b!, +c]");
}

static void
test_state_waits_for_its_own_work (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<@a, b>");

  fixture_do (f, "a.restart; a.restart");
  assert_trace (f, "a.cancel -a +a -a +a");
  reply (f, "a", "stale");
  assert_trace (f, "a.work");
  reply (f, "a", NULL);
  assert_trace (f, "a.finish -a +b");
}

static void
test_state_waits_for_all_its_rivals_and_the_trace_says_so (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p[@a, @b], q{r[@c, @d]}}");
  g_autoptr (GameTracer) tracer = trace_drops (f);

  fixture_do (f, "go_to q");
  assert_trace (
      f,
      "b.cancel -b a.cancel -a -p +q +r +c +d [work for now: it waits for the abandoned work of /p/b to return] [work for now: it waits for the abandoned work of /p/b to return]");
  reply (f, "a", NULL);
  assert_trace (f, "");
  reply (f, "b", NULL);
  assert_trace (f, "c.work d.work");
  reply (f, "c", NULL);
  reply (f, "d", NULL);
}

static void
test_children_of_a_group_are_no_rivals (void)
{
  g_autoptr (Fixture) f = flow_new_started ("[p{@a, rest}, q{idle, @b}]");

  fixture_do (f, "go_to p/rest; go_to q/b");
  assert_trace (f, "a.cancel -a +rest -idle +b b.work");
  reply (f, "a", NULL);
  reply (f, "b", NULL);
}

static void
test_work_that_is_only_covered_is_no_rival (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, @b}");

  fixture_do (f, "push b");
  assert_trace (f, "+b b.work");
  reply (f, "b", NULL);
  reply (f, "a", NULL);
  assert_trace (f, "b.finish -b a.finish -a");
}

static void
test_waiting_state_that_is_covered_starts_when_it_resumes (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, @b, dialog}");

  fixture_do (f, "go_to b; push dialog");
  reply (f, "a", NULL);
  assert_trace (f, "a.cancel -a +b +dialog");
  fixture_do (f, "pop");
  assert_trace (f, "-dialog b.work");
  reply (f, "b", NULL);
}

static void
test_clock_of_a_waiting_state_runs (void)
{
  for (int tickless = 0; tickless < 2; tickless++)
    {
      g_autoptr (Fixture) f = flow_new ("(@a, @b, late)");

      g_object_set (f->engine, "manual", TRUE, "tickless", tickless, "interval", 0.25, NULL);
      game_machine_on_timeout (f->machine, "b", "late", 0.5);
      fixture_start (f);
      fixture_do (f, "go_to b");
      game_engine_advance (f->engine, 0.25);
      assert_trace (f, "a.cancel -a +b");
      g_assert_cmpfloat (game_state_get_elapsed (state_of (f, "b")), ==, 0.25);

      reply (f, "a", NULL);
      assert_trace (f, "b.work");
      game_engine_advance (f->engine, 0.25);
      assert_trace (f, "b.cancel -b +late");
      reply (f, "b", NULL);
    }
}

static void
test_timeout_around_a_waiting_state_still_fires (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, p{@b}, late}");

  game_machine_on_timeout (f->machine, "p", "late", TICK);
  fixture_do (f, "go_to p");
  fixture_tick (f, 1);
  reply (f, "a", NULL);
  assert_trace (f, "a.cancel -a +p +b -b -p +late");
}

static void
test_wait_outlasts_stop (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a}");

  fixture_do (f, "stop; start");
  assert_trace (f, "a.cancel -a +a");
  reply (f, "a", NULL);
  assert_trace (f, "a.work");
  reply (f, "a", NULL);
}

static void
test_wait_ends_with_removal_but_the_state_lives_on (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, @b}");

  fixture_do (f, "go_to b; a.remove");
  assert_trace (f, "a.cancel -a +b b.work");
  g_assert_true (fixture_is_alive (f, "a"));
  reply (f, "a", NULL);
  g_assert_false (fixture_is_alive (f, "a"));
  reply (f, "b", NULL);
}

static void
test_destroyed_state_lives_until_its_reply (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{p{@a}, b}");

  fixture_do (f, "p.destroy");
  assert_trace (f, "a.cancel -a -p +b");
  g_assert_false (fixture_is_alive (f, "p"));
  reply (f, "a", NULL);
  g_assert_false (fixture_is_alive (f, "a"));
  assert_trace (f, "");
}

static void
test_former_root_brings_its_work_into_a_new_tree (void)
{
  g_autoptr (Fixture) f = flow_new ("{@b, p{@a}}");
  GameState *p = g_object_ref (state_of (f, "p"));

  fixture_do (f, "p.remove; p.start; p.stop");
  game_machine_add (f->machine, NULL, p);
  fixture_do (f, "start");
  assert_trace (f, "+p +a a.work a.cancel -a -p +b");
  reply (f, "a", NULL);
  assert_trace (f, "b.work");
  reply (f, "b", NULL);
}

static void
test_nobody_waits_for_a_detached_state (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, @b}");

  g_object_set (state_of (f, "a"), "detached", TRUE, NULL);
  fixture_do (f, "a.restart; go_to b");
  assert_trace (f, "a.cancel -a +a a.work a.cancel -a +b b.work");
  reply (f, "a", "stale");
  reply (f, "a", "stale");
  assert_trace (f, "");
  reply (f, "b", NULL);
}

static void
test_detached_state_tells_its_replies_apart (void)
{
  g_autoptr (Fixture) f = flow_new_started ("<@a, b>");

  game_async_state_set_detached (GAME_ASYNC_STATE (state_of (f, "a")), TRUE);
  fixture_do (f, "a.restart");
  reply (f, "a", "stale");
  assert_trace (f, "a.cancel -a +a a.work");
  reply (f, "a", NULL);
  assert_trace (f, "a.finish -a +b");
}

static void
test_detached_state_waits_for_others (void)
{
  g_autoptr (Fixture) f = flow_new_started ("{@a, @b}");

  g_object_set (state_of (f, "b"), "detached", TRUE, NULL);
  fixture_do (f, "go_to b");
  assert_trace (f, "a.cancel -a +b");
  reply (f, "a", NULL);
  assert_trace (f, "b.work");
  reply (f, "b", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("abandoned", test_reply_reaches_no_hook);
  add_test ("abandoned", test_completing_and_failing_abandon_the_work_too);
  add_test ("abandoned", test_state_waits_for_its_own_work);
  add_test ("abandoned", test_state_waits_for_all_its_rivals_and_the_trace_says_so);
  add_test ("abandoned", test_children_of_a_group_are_no_rivals);
  add_test ("abandoned", test_work_that_is_only_covered_is_no_rival);
  add_test ("abandoned", test_waiting_state_that_is_covered_starts_when_it_resumes);
  add_test ("abandoned", test_clock_of_a_waiting_state_runs);
  add_test ("abandoned", test_timeout_around_a_waiting_state_still_fires);
  add_test ("abandoned", test_wait_outlasts_stop);
  add_test ("abandoned", test_wait_ends_with_removal_but_the_state_lives_on);
  add_test ("abandoned", test_destroyed_state_lives_until_its_reply);
  add_test ("abandoned", test_former_root_brings_its_work_into_a_new_tree);
  add_test ("abandoned", test_nobody_waits_for_a_detached_state);
  add_test ("abandoned", test_detached_state_tells_its_replies_apart);
  add_test ("abandoned", test_detached_state_waits_for_others);

  return g_test_run ();
}
