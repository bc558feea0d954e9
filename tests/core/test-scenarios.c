/* Faults that state machines and game loops are known for. Those that need a main loop or threads
 * are in test-main-loop.c (overload) and test-post.c. */

#include "fixture.h"

static void
test_change_during_entry (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{ground{idle}, air{jump}}");

  game_machine_on_event (f->machine, "ground", "air", "jump");
  game_machine_on_event (f->machine, "air", "ground", "land");
  fixture_on (f, "+air", "send land");
  for (guint i = 0; i < 2; i++)
    {
      game_state_send (f->root, "jump", NULL);
      assert_trace (f, "-idle -ground +air +jump -jump -air +ground +idle");
    }
}

static void
test_change_during_any_step_of_a_change (void)
{
  const char *steps[] = { "a?go", "guard?", "-a", "-p", "action", "+q", "+b" };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{p{a}, q{b}, c}");
      GameTransition *transition = game_machine_on_event (f->machine, "p", "q", "go");

      fixture_set_guard (f, transition, "guard?");
      fixture_set_action (f, transition, "action");
      fixture_on (f, "guard?", "yes");
      fixture_on (f, steps[i],
                  g_str_equal (steps[i], "guard?") ? "root.go_to c; yes" : "root.go_to c");
      game_state_send (f->root, "go", NULL);
      assert_trace (f, "guard? -a -p action +q +b -b -q +c");
    }
}

static void
test_change_during_suspend (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a}, menu, over}");

  fixture_on (f, "a.suspend", "go_to over");
  game_state_push (f->root, "menu");
  assert_trace (f, "a.suspend game.suspend +menu -menu -a -game +over");
}

static void
test_change_during_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game{a}, menu, over}");

  fixture_on (f, "game.resume", "go_to over");
  fixture_do (f, "push menu; pop");
  assert_trace (f, "a.suspend game.suspend +menu -menu game.resume a.resume -a -game +over");
}

static void
test_change_during_run (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_on (f, "game.run", "go_to menu; say still-working");
  fixture_tick (f, 1);
  assert_trace (f, "game.run still-working -game +menu");

  fixture_tick (f, 1);
  assert_trace (f, "menu.run");
}

static void
test_change_during_draw (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  fixture_on (f, "game.draw", "go_to menu");
  game_state_draw (f->root, NULL);
  assert_trace (f, "game.draw game.draw_after -game +menu");
}

static void
test_stale_child (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{normal{move}, vehicle}");

  fixture_on (f, "normal.run", "go_to vehicle");
  fixture_tick (f, 1);
  assert_trace (f, "normal.run -move -normal +vehicle");
}

static void
test_stale_child_under_a_push (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{normal{move}, menu}");

  fixture_on (f, "normal.run", "push menu");
  fixture_tick (f, 1);
  assert_trace (f, "normal.run move.suspend normal.suspend +menu");
}

static void
test_stale_sibling (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{normal[m{move}, aim], vehicle}");

  fixture_on (f, "move.run", "go_to vehicle");
  fixture_tick (f, 1);
  assert_trace (f, "normal.run m.run move.run -aim -move -m -normal +vehicle");
}

static void
test_event_during_a_groups_entry (void)
{
  g_autoptr (Fixture) f = fixture_new ("p[a, b{b1, b2}]");

  game_machine_on_event (machine_of (f, "b"), "b1", "b2", "go");
  fixture_on (f, "+a", "p.send go");
  game_state_start (f->root);
  assert_trace (f, "+p +a +b +b1 -b1 +b2");
}

static void
test_event_during_a_groups_resume (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p[a, b{b1, b2}], menu}");

  game_machine_on_event (machine_of (f, "b"), "b1", "b2", "go");
  fixture_on (f, "a.resume", "p.send go");
  game_state_push (f->root, "menu");
  fixture_clear (f);
  game_machine_pop (f->machine);
  assert_trace (f, "-menu p.resume a.resume b.resume b1.resume -b1 +b2");
}

static void
test_event_during_a_groups_exit (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p[b{b1, b2}, a], out}");

  game_machine_on_event (machine_of (f, "b"), "b1", "b2", "go");
  fixture_on (f, "-a", "p.send go");
  game_state_go_to (f->root, "out");
  assert_trace (f, "-a -b1 -b -p +out");
}

static void
test_order_across_levels (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}, q{b}}");

  game_state_go_to (state_of (f, "a"), "q");
  assert_trace (f, "-a -p +q +b");
}

static void
test_order_across_uneven_levels (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{m{a}}, q}");

  fixture_do (f, "a.go_to q; q.go_to p/m/a");
  assert_trace (f, "-a -m -p +q -q +p +m +a");
}

static void
test_self_transition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}}");

  game_machine_on_event (machine_of (f, "p"), "a", "a", "again");
  game_state_send (f->root, "again", NULL);
  assert_trace (f, "-a +a");
}

static void
test_self_transition_of_a_parent (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{p{a}}");

  game_machine_on_event (f->machine, "p", "p", "again");
  game_state_send (f->root, "again", NULL);
  assert_trace (f, "-a -p +p +a");
}

static void
test_self_transition_on_top_of_a_stack (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  game_machine_on_event (f->machine, "menu", "menu", "again");
  fixture_do (f, "push menu; send again");
  assert_trace (f, "game.suspend +menu -menu +menu");

  assert_tree (f, "+{~game, +menu}");
}

static void
test_outdated_history (void)
{
  g_autoptr (Fixture) f = fixture_new ("{one{closed, open}, two}");

  game_machine_set_history (machine_of (f, "one"), GAME_HISTORY_SHALLOW);
  game_machine_on_complete (machine_of (f, "one"), "closed", "open");
  fixture_on (f, "+closed", "complete");
  fixture_do (f, "start; go_to two");
  assert_trace (f, "+one +closed closed.completed -closed +open -open -one +two");

  game_state_go_to (f->root, "one");
  assert_trace (f, "-two +one +open");
}

static void
test_outdated_history_after_a_second_visit (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{one{closed, open}, two}");

  game_machine_set_history (machine_of (f, "one"), GAME_HISTORY_SHALLOW);
  fixture_do (f, "go_to one/open; go_to two; go_to one; go_to one/closed; go_to two");
  fixture_clear (f);
  game_state_go_to (f->root, "one");
  assert_trace (f, "-two +one +closed");
}

static Fixture *
fixture_new_in_options (void)
{
  Fixture *f = fixture_new_started ("{game, menu, options}");

  fixture_do (f, "push menu; push options");
  fixture_clear (f);
  fixture_hide (f, HOOK_COMPLETED);

  return f;
}

static void
test_double_dismissal (void)
{
  g_autoptr (Fixture) f = fixture_new_in_options ();

  game_state_complete (state_of (f, "options"));
  game_state_complete (state_of (f, "options"));
  assert_trace (f, "-options menu.resume");
}

static void
test_double_dismissal_in_one_hook (void)
{
  g_autoptr (Fixture) f = fixture_new_in_options ();

  fixture_on (f, "options.run", "complete; complete");
  fixture_tick (f, 1);
  assert_trace (f, "options.run -options menu.resume");
}

static void
test_double_dismissal_by_complete_and_pop (void)
{
  g_autoptr (Fixture) f = fixture_new_in_options ();

  fixture_on (f, "options.run", "complete; root.pop");
  fixture_tick (f, 1);
  assert_trace (f, "options.run -options menu.resume");
}

static void
test_double_dismissal_while_covered (void)
{
  g_autoptr (Fixture) f = fixture_new_in_options ();

  fixture_do (f, "menu.complete; menu.complete");
  assert_trace (f, "");

  game_state_complete (state_of (f, "options"));
  assert_trace (f, "-options menu.resume -menu game.resume");
}

static void
test_covered_timer (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, over, pause}");

  fixture_hide (f, HOOK_RUN);
  game_machine_on_timeout (f->machine, "game", "over", 0.25);
  fixture_tick (f, 4);
  game_state_push (f->root, "pause");
  fixture_tick (f, 100);
  game_machine_pop (f->machine);
  fixture_tick (f, 5);
  assert_trace (f, "game.suspend +pause -pause game.resume");

  fixture_tick (f, 1);
  assert_trace (f, "-game +over");
}

static void
test_covered_timer_further_down (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game[m{fuse, bang}], pause}");

  fixture_hide (f, HOOK_RUN);
  game_machine_on_timeout (machine_of (f, "m"), "fuse", "bang", 0.25);
  fixture_tick (f, 4);
  game_state_push (f->root, "pause");
  fixture_tick (f, 100);
  game_machine_pop (f->machine);
  fixture_tick (f, 5);
  assert_trace (
      f, "fuse.suspend m.suspend game.suspend +pause -pause game.resume m.resume fuse.resume");

  fixture_tick (f, 1);
  assert_trace (f, "-fuse +bang");
}

static Fixture *
fixture_new_answered (void)
{
  Fixture *f = fixture_new_started ("{wait, fail, done}");

  fixture_hide (f, HOOK_RUN);
  game_machine_on_timeout (f->machine, "wait", "fail", 0.25);
  game_machine_on_event (f->machine, "wait", "done", "ok");
  fixture_tick (f, 3);
  game_state_send (f->root, "ok", NULL);

  return f;
}

static void
test_timer_outlives_its_state (void)
{
  g_autoptr (Fixture) f = fixture_new_answered ();

  fixture_tick (f, 20);
  assert_trace (f, "-wait +done");
}

static void
test_timer_outlives_its_activation (void)
{
  g_autoptr (Fixture) f = fixture_new_answered ();

  game_state_go_to (f->root, "wait");
  fixture_tick (f, 9);
  assert_trace (f, "-wait +done -done +wait");

  fixture_tick (f, 1);
  assert_trace (f, "-wait +fail");
}

static void
test_removing_oneself (void)
{
  g_autoptr (Fixture) f = fixture_new ("{boot, title}");

  fixture_on (f, "+boot", "remove; say still-working");
  game_state_start (f->root);
  assert_trace (f, "+boot still-working -boot +title");

  g_assert_false (fixture_is_alive (f, "boot"));
}

static void
test_removing_oneself_from_any_hook (void)
{
  const struct
  {
    const char *step;
    const char *script;
    const char *trace;
  } cases[] = {
    { "a.run", "tick", "a.run -a +b" },
    { "a.draw", "draw", "a.draw a.draw_after -a +b" },
    { "a.draw_after", "a.draw", "a.draw a.draw_after -a +b" },
    { "a?hit", "a.send hit", "-a +b" },
    { "a?hit", "a.send_later 0 hit; tick", "a.run -a +b" },
    { "a.completed", "a.complete", "a.completed -a +b" },
    { "a.suspend", "a.push b", "a.suspend +b -a" },
    { "a.resume", "push b; pop", "a.suspend +b -b a.resume -a +b" },
    { "-a", "a.go_to b", "-a +b" },
    { "-a", "a.remove", "-a +b" },
    { "-a", "stop", "-a" },
    { "+a", "a.restart", "-a +a -a +b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

      fixture_on (f, cases[i].step, "remove");
      fixture_do (f, cases[i].script);
      assert_trace (f, cases[i].trace);
      g_assert_false (fixture_is_alive (f, "a"));
    }
}

static void
test_removing_an_ancestor (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[enemy[m{a}, b], c]");

  fixture_on (f, "a.run", "enemy.remove");
  fixture_tick (f, 1);
  assert_trace (f, "enemy.run m.run a.run -b -a -m -enemy c.run");

  g_assert_false (fixture_is_alive (f, "a"));
}

static void
test_removing_oneself_from_a_condition (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  fixture_on_condition (f, f->machine, "a", "b", "first?");
  fixture_on_condition (f, f->machine, "a", "b", "second?");
  fixture_on (f, "first?", "remove");
  fixture_tick (f, 1);
  assert_trace (f, "a.run first? -a +b");

  g_assert_false (fixture_is_alive (f, "a"));
}

static void
test_endless_cycle (void)
{
  g_autoptr (Fixture) f = fixture_new ("{ping, pong}");

  fixture_on (f, "+ping", "go_to pong");
  fixture_on (f, "+pong", "go_to ping");
  expect_critical ("/: runaway: *among /p?ng, /p?ng. *Break the cycle*");
  game_state_start (f->root);
  g_test_assert_expected_messages ();

  g_assert_error (game_state_get_error (f->root), GAME_FLOW_ERROR, GAME_FLOW_ERROR_RUNAWAY);
  assert_tree (f, "{ping, pong}");
}

static void
test_endless_cycle_through_the_machine (void)
{
  g_autoptr (Fixture) f = fixture_new ("{rock, paper, scissors}");

  game_machine_on_event (f->machine, "rock", "paper", "next");
  game_machine_on_event (f->machine, "paper", "scissors", "next");
  game_machine_on_event (f->machine, "scissors", "rock", "next");
  fixture_on (f, "+rock", "root.send next");
  fixture_on (f, "+paper", "root.send next");
  fixture_on (f, "+scissors", "root.send next");
  expect_critical ("*among /scissors, /, /rock, /paper, *\"next\"*");
  game_state_start (f->root);
  g_test_assert_expected_messages ();
}

static void
test_endless_cycle_of_completions (void)
{
  g_autoptr (Fixture) f = fixture_new ("<again>");

  game_sequence_set_loop (GAME_SEQUENCE (f->root), TRUE);
  fixture_on (f, "+again", "complete");
  expect_critical ("*/again*");
  game_state_start (f->root);
  g_test_assert_expected_messages ();

  fixture_on (f, "+again", "");
  fixture_clear (f);
  fixture_do (f, "start; tick");
  assert_trace (f, "+again again.run");
}

static void
test_endless_cycle_in_a_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[echo, b]");

  fixture_once (f, "echo.run", "send again");
  fixture_on (f, "echo?again", "send again");
  expect_critical ("*/echo*");
  fixture_tick (f, 2);
  assert_trace (f, "echo.run -b -echo");
}

static void
test_laptop_wakes_up (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, TRUE);
  game_engine_set_interval (f->engine, 1.0 / 60);
  fixture_start (f);
  game_engine_advance (f->engine, 3600);
  assert_trace (f, "a.run a.run a.run a.run a.run a.run a.run a.run");

  game_engine_advance (f->engine, 1.0 / 60);
  assert_trace (f, "a.run");
}

static void
test_second_start (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a}");

  fixture_do (f, "start; stop; stop; start");
  assert_trace (f, "+m +a -a -m +m +a");
}

static void
test_second_start_after_a_stop_in_enter (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a}");

  fixture_once (f, "+m", "stop");
  fixture_do (f, "start; start");
  assert_trace (f, "+m +a -a -m +m +a");
}

static void
test_second_start_after_a_stop_under_a_stack (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a, b}");

  fixture_do (f, "start; push b; stop; start; pop");
  assert_trace (f, "+m +a a.suspend +b -b -a -m +m +a");
}

static void
complete_at_once (GameState *state, gpointer unused)
{
  game_state_complete (state);
}

static void
test_long_chain_that_ends_is_no_runaway (void)
{
  g_autoptr (GameState) sequence = game_sequence_new ();

  for (guint i = 0; i < 12000; i++)
    container_add (sequence, NULL,
                   game_callback_state_new_with_funcs (complete_at_once, NULL, NULL, NULL));

  game_state_start (sequence);
  g_assert_true (game_state_get_is_complete (sequence));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("scenarios", test_change_during_entry);
  add_test ("scenarios", test_change_during_any_step_of_a_change);
  add_test ("scenarios", test_change_during_suspend);
  add_test ("scenarios", test_change_during_resume);
  add_test ("scenarios", test_change_during_run);
  add_test ("scenarios", test_change_during_draw);
  add_test ("scenarios", test_stale_child);
  add_test ("scenarios", test_stale_child_under_a_push);
  add_test ("scenarios", test_stale_sibling);
  add_test ("scenarios", test_event_during_a_groups_entry);
  add_test ("scenarios", test_event_during_a_groups_resume);
  add_test ("scenarios", test_event_during_a_groups_exit);
  add_test ("scenarios", test_order_across_levels);
  add_test ("scenarios", test_order_across_uneven_levels);
  add_test ("scenarios", test_self_transition);
  add_test ("scenarios", test_self_transition_of_a_parent);
  add_test ("scenarios", test_self_transition_on_top_of_a_stack);
  add_test ("scenarios", test_outdated_history);
  add_test ("scenarios", test_outdated_history_after_a_second_visit);
  add_test ("scenarios", test_double_dismissal);
  add_test ("scenarios", test_double_dismissal_in_one_hook);
  add_test ("scenarios", test_double_dismissal_by_complete_and_pop);
  add_test ("scenarios", test_double_dismissal_while_covered);
  add_test ("scenarios", test_covered_timer);
  add_test ("scenarios", test_covered_timer_further_down);
  add_test ("scenarios", test_timer_outlives_its_state);
  add_test ("scenarios", test_timer_outlives_its_activation);
  add_test ("scenarios", test_removing_oneself);
  add_test ("scenarios", test_removing_oneself_from_any_hook);
  add_test ("scenarios", test_removing_an_ancestor);
  add_test ("scenarios", test_removing_oneself_from_a_condition);
  add_test ("scenarios", test_endless_cycle);
  add_test ("scenarios", test_endless_cycle_through_the_machine);
  add_test ("scenarios", test_endless_cycle_of_completions);
  add_test ("scenarios", test_endless_cycle_in_a_tick);
  add_test ("scenarios", test_laptop_wakes_up);
  add_test ("scenarios", test_second_start);
  add_test ("scenarios", test_second_start_after_a_stop_in_enter);
  add_test ("scenarios", test_second_start_after_a_stop_under_a_stack);
  add_test ("scenarios", test_long_chain_that_ends_is_no_runaway);

  return g_test_run ();
}
