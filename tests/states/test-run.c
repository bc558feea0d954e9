#include "fixture.h"

static GameRun *
run_of (Fixture *f)
{
  return GAME_RUN (state_of (f, "/run"));
}

static GameGroup *
phase_of (Fixture *f, GamePhase phase)
{
  return game_run_get_phase (run_of (f), phase);
}

static Fixture *
fixture_new_with_run (void)
{
  Fixture *f = fixture_new ("<>");

  game_machine_add (f->machine, "run", game_run_new ());
  fixture_add (f, f->root, "credits");
  fixture_add (f, phase_of (f, GAME_PHASE_PAUSED), "menu");
  fixture_add (f, phase_of (f, GAME_PHASE_RENDER), "r");
  fixture_add (f, phase_of (f, GAME_PHASE_COLLISION), "c");
  fixture_add (f, phase_of (f, GAME_PHASE_UPDATE), "u");
  fixture_add (f, phase_of (f, GAME_PHASE_INPUT), "i");
  game_state_start (f->root);
  assert_trace (f, "+i +u +c +r");

  return f;
}

static Fixture *
fixture_new_paused (void)
{
  Fixture *f = fixture_new_with_run ();

  game_run_set_paused (run_of (f), TRUE);
  assert_trace (f, "r.suspend c.suspend u.suspend i.suspend +menu");

  return f;
}

static void
test_is_built_from_public_parts (void)
{
  g_autoptr (Fixture) f = fixture_new_with_run ();

  assert_tree (
      f,
      "+<+run{+playing[+input[+i], +update[+u], +collision[+c], +render[+r]], paused[menu]}, credits>");
}

static void
test_phases_tick_and_draw_in_order (void)
{
  g_autoptr (Fixture) f = fixture_new_with_run ();

  fixture_hide (f, HOOK_DRAW_AFTER);
  fixture_do (f, "tick; draw");
  assert_trace (f, "i.run u.run c.run r.run i.draw u.draw c.draw r.draw");
}

static void
test_paused_game_stands_still_and_is_drawn_underneath (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  fixture_hide (f, HOOK_DRAW_AFTER);
  fixture_do (f, "tick; draw");
  assert_trace (f, "menu.run i.draw u.draw c.draw r.draw menu.draw");

  g_assert_cmpuint (game_state_get_ticks (state_of (f, "u")), ==, 0);
  g_assert_cmpfloat (game_state_get_elapsed (state_of (f, "/run/playing")), ==, 0);
}

static void
test_unpausing_resumes (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  g_assert_true (game_run_get_paused (run_of (f)));
  game_run_set_paused (run_of (f), FALSE);
  assert_trace (f, "-menu i.resume u.resume c.resume r.resume");

  g_assert_false (game_run_get_paused (run_of (f)));
}

static void
test_pausing_twice_changes_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  game_run_set_paused (run_of (f), TRUE);
  assert_trace (f, "");
}

static void
test_unpausing_a_playing_game_changes_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_with_run ();

  game_run_set_paused (run_of (f), FALSE);
  assert_trace (f, "");
}

static GameState *
pause_game (Fixture *f, GameState *state, gpointer data)
{
  game_run_set_paused (run_of (f), TRUE);
  g_assert_false (game_run_get_paused (run_of (f)));

  return NULL;
}

static void
test_pausing_in_a_phase_ends_the_tick (void)
{
  g_autoptr (Fixture) f = fixture_new_with_run ();

  fixture_call (f, "i.run", pause_game, NULL);
  fixture_tick (f, 2);
  assert_trace (f, "i.run r.suspend c.suspend u.suspend i.suspend +menu menu.run");
}

static void
test_pausing_an_inactive_run_does_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_with_run ();

  game_state_go_to (f->root, "credits");
  game_run_set_paused (run_of (f), TRUE);
  game_state_go_to (f->root, "run");
  assert_trace (f, "-r -c -u -i +credits -credits +i +u +c +r");
}

static void
test_pausing_before_the_start_does_nothing (void)
{
  g_autoptr (GameRun) run = g_object_new (GAME_TYPE_RUN, "paused", TRUE, NULL);

  game_run_set_paused (run, TRUE);
  game_state_start (GAME_STATE (run));
  g_assert_false (game_run_get_paused (run));
  game_state_stop (GAME_STATE (run));
}

static void
test_game_goes_on_when_the_paused_phase_completes (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  game_state_complete (state_of (f, "menu"));
  assert_trace (f, "menu.completed -menu i.resume u.resume c.resume r.resume");
}

static void
test_unpausing_closes_whatever_covers_the_game (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  fixture_do (f, "/run.add options; menu.push options");
  g_assert_true (game_run_get_paused (run_of (f)));
  game_run_set_paused (run_of (f), FALSE);
  assert_trace (f, "menu.suspend +options -options -menu i.resume u.resume c.resume r.resume");
}

static void
test_state_added_while_paused_enters_with_the_game (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  fixture_add (f, phase_of (f, GAME_PHASE_UPDATE), "late");
  game_run_set_paused (run_of (f), FALSE);
  assert_trace (f, "-menu i.resume u.resume +late c.resume r.resume");
}

static void
test_events_reach_only_the_menu_while_paused (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  fixture_show (f, HOOK_EVENT);
  game_state_send (f->root, "key", NULL);
  assert_trace (f, "menu?key");
}

static void
test_completing_the_run_moves_on (void)
{
  g_autoptr (Fixture) f = fixture_new_paused ();

  game_state_complete (state_of (f, "/run"));
  assert_trace (f, "-menu -r -c -u -i +credits");

  g_assert_false (game_run_get_paused (run_of (f)));
}

static void
test_one_finished_phase_does_not_end_the_run (void)
{
  g_autoptr (Fixture) f = fixture_new_with_run ();

  fixture_do (f, "u.complete; tick");
  assert_trace (f, "u.completed i.run c.run r.run");
}

static void
say_paused (GameRun *run, GParamSpec *pspec, Fixture *f)
{
  gboolean paused;

  g_object_get (run, "paused", &paused, NULL);
  fixture_say (f, "paused=%d", paused);
}

static void
test_paused_is_notified_however_it_changes (void)
{
  g_autoptr (Fixture) f = fixture_new_with_run ();

  for (Hook hook = 0; hook < N_HOOKS; hook++)
    fixture_hide (f, hook);
  g_signal_connect (run_of (f), "notify::paused", G_CALLBACK (say_paused), f);

  g_object_set (run_of (f), "paused", TRUE, NULL);
  g_object_set (run_of (f), "paused", TRUE, NULL);
  assert_trace (f, "paused=1");

  fixture_do (f, "/run.pop; push run/paused; menu.complete; push run/paused; stop");
  assert_trace (f, "paused=0 paused=1 paused=0 paused=1 paused=0");
}

static GameState *
ignore (GameState *state, Hook hook, const char *event, gpointer data)
{
  return NULL;
}

static void
test_subclass_need_not_chain_up (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{}");
  GameRun *run = game_machine_add (f->machine, "run", probe_new (GAME_TYPE_RUN, ignore, NULL));

  fixture_add (f, game_run_get_phase (run, GAME_PHASE_UPDATE), "u");
  fixture_tick (f, 1);
  game_run_set_paused (run, TRUE);
  assert_trace (f, "+u u.run u.suspend");
}

static void
test_dispose_releases_what_is_in_the_phases (void)
{
  g_autoptr (Fixture) f = fixture_new ("{}");
  g_autoptr (GameRun) run = GAME_RUN (game_run_new ());

  fixture_add (f, game_run_get_phase (run, GAME_PHASE_UPDATE), "u");
  fixture_add (f, game_run_get_phase (run, GAME_PHASE_PAUSED), "menu");
  g_object_run_dispose (G_OBJECT (run));
  g_assert_false (fixture_is_alive (f, "u"));
  g_assert_false (fixture_is_alive (f, "menu"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("run", test_is_built_from_public_parts);
  add_test ("run", test_phases_tick_and_draw_in_order);
  add_test ("run", test_paused_game_stands_still_and_is_drawn_underneath);
  add_test ("run", test_unpausing_resumes);
  add_test ("run", test_pausing_twice_changes_nothing);
  add_test ("run", test_unpausing_a_playing_game_changes_nothing);
  add_test ("run", test_pausing_in_a_phase_ends_the_tick);
  add_test ("run", test_pausing_an_inactive_run_does_nothing);
  add_test ("run", test_pausing_before_the_start_does_nothing);
  add_test ("run", test_game_goes_on_when_the_paused_phase_completes);
  add_test ("run", test_unpausing_closes_whatever_covers_the_game);
  add_test ("run", test_state_added_while_paused_enters_with_the_game);
  add_test ("run", test_events_reach_only_the_menu_while_paused);
  add_test ("run", test_completing_the_run_moves_on);
  add_test ("run", test_one_finished_phase_does_not_end_the_run);
  add_test ("run", test_paused_is_notified_however_it_changes);
  add_test ("run", test_subclass_need_not_chain_up);
  add_test ("run", test_dispose_releases_what_is_in_the_phases);

  return g_test_run ();
}
