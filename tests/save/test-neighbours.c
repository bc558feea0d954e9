/* Saving beside the other features: setters, async work, supervisors, engines and crowds. */

#include "saving.h"

static Fixture *
tickless_new (const char *tree, const char *statements)
{
  Fixture *f = saving_new (tree, statements);

  game_engine_set_tickless (f->engine, TRUE);

  return f;
}

static Fixture *
hit_stop_new (void)
{
  Fixture *f = tickless_new ("(g[world, fx{calm, hit}])", NULL);

  game_state_add_setters (state_of (f, "hit"), state_of (f, "world"), "clock-rate", 0.3, NULL);
  game_state_add_setters (state_of (f, "hit"), state_of (f, "calm"), "enabled", FALSE, NULL);

  return f;
}

static void
test_setter_gives_back_the_saved_value (void)
{
  g_autoptr (Fixture) f = hit_stop_new ();
  g_autoptr (Fixture) twin = hit_stop_new ();
  g_autoptr (GBytes) saved = NULL;

  game_state_set_clock_rate (state_of (f, "world"), 2);
  fixture_do (f, "start; calm.go_to hit");
  saved = save (f, "root");

  /* The second time, the setter has its hold throughout. */
  for (guint n_restores = 1; n_restores <= 2; n_restores++)
    {
      for (guint i = 0; i < n_restores; i++)
        restore (twin, "root", saved);
      g_assert_cmpfloat (game_state_get_clock_rate (state_of (twin, "world")), ==, 0.3);
      g_assert_false (game_state_get_enabled (state_of (twin, "calm")));

      fixture_do (twin, "hit.go_to calm");
      g_assert_cmpfloat (game_state_get_clock_rate (state_of (twin, "world")), ==, 2);
      g_assert_true (game_state_get_enabled (state_of (twin, "calm")));
    }
}

static void
test_clock_under_a_setter_goes_on_to_the_bit (void)
{
  g_autoptr (Fixture) f = hit_stop_new ();
  g_autoptr (Fixture) twin = hit_stop_new ();
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "start; calm.go_to hit");
  game_engine_advance (f->engine, 0.7);
  saved = save (f, "root");
  restore (twin, "root", saved);
  assert_saves_as (twin->root, saved);

  for (guint i = 0; i < 20; i++)
    {
      game_engine_advance (f->engine, 0.07);
      game_engine_advance (twin->engine, 0.07);
      g_assert_cmpfloat (game_state_get_elapsed (state_of (twin, "world")), ==,
                         game_state_get_elapsed (state_of (f, "world")));
    }
}

static void
test_action_follows_a_restore (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", "a>b");
  g_autoptr (GAction) action = game_state_create_action (f->root, "e", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  g_action_activate (action, NULL);
  g_assert_false (g_action_get_enabled (action));
  restore (f, "root", saved);
  g_assert_true (g_action_get_enabled (action));
}

static void
test_unfinished_work_starts_again (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[@done, @busy]", NULL);
  g_autoptr (Fixture) twin = saving_new ("[@done, @busy]", NULL);
  g_autoptr (GBytes) saved = NULL;

  reply (f, "done", NULL);
  saved = save (f, "root");
  reply (f, "busy", NULL);

  restore (twin, "root", saved);
  assert_trace (twin, "=done =busy busy.work");
  reply (twin, "busy", NULL);
  assert_trace (twin, "busy.finish -busy -done");
}

static void
test_restored_work_waits_for_what_it_abandoned (void)
{
  g_autoptr (Fixture) f = saving_new_started ("<@a, end>", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  restore (f, "root", saved);
  assert_trace (f, "a.cancel -a =a");

  reply (f, "a", "stale");
  reply (f, "a", NULL);
  assert_trace (f, "a.work a.finish -a +end");
}

static void
test_reply_that_waited_is_asked_for_again (void)
{
  g_autoptr (Fixture) f = saving_new_started ("<@a, menu>", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "push menu");
  reply (f, "a", NULL);
  saved = save (f, "root");
  restore (f, "root", saved);
  assert_trace (f, "-menu -a =a =menu");

  fixture_do (f, "pop");
  assert_trace (f, "-menu a.work");
  reply (f, "a", NULL);
}

static void
test_supervisor_is_interrupted (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (GBytes) saved = save (f, "a");

  supervise (f, "a", NULL);
  supervise (f, "root", NULL);
  restore (f, "a", saved);
  turn_loop ();
  assert_trace (f, "-a =a a=INTERRUPTED");

  fixture_do (f, "a.complete");
  turn_loop ();
  assert_trace (f, "a.completed -a root=ok");
}

static void
test_supervisor_gets_the_saved_outcome (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", "a>b error");
  g_autoptr (Fixture) twin = saving_new ("{a, b}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fail (f, "a", "broken");
  saved = save (f, "root");
  supervise (twin, "root", NULL);
  restore (twin, "root", saved);
  supervise (twin, "a", NULL);
  turn_loop ();
  assert_trace (twin, "=b a=broken");

  fixture_do (twin, "b.complete");
  turn_loop ();
  assert_trace (twin, "b.completed -b root=ok");
}

static void
test_engine_keeps_running_with_its_posts (void)
{
  g_autoptr (Fixture) f = saving_new_started ("(a, b)", "a>b");
  g_autoptr (GBytes) saved = save (f, "root");

  game_engine_post (f->engine, "e", NULL);
  restore (f, "root", saved);
  game_engine_advance (f->engine, TICK);
  assert_trace (f, "-a =a -a +b");
}

static void
test_restored_engine_runs_from_the_main_loop (void)
{
  for (gboolean tickless = FALSE; tickless <= TRUE; tickless++)
    {
      g_autoptr (Fixture) f = saving_new_started ("(a, b)", NULL);
      g_autoptr (Fixture) twin = saving_new ("(a, b)", "a>b after=3600");
      g_autoptr (GBytes) saved = NULL;

      game_state_tick (f->root, 3599.99);
      saved = save (f, "root");
      g_object_set (twin->engine, "manual", FALSE, "tickless", tickless, NULL);
      restore (twin, "root", saved);

      while (!game_state_get_active (state_of (twin, "b")))
        g_main_context_iteration (NULL, TRUE);
      assert_trace (twin, "=a -a +b");
    }
}

static void
test_restored_tree_that_nobody_ticks_keeps_real_time (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", NULL);
  g_autoptr (Fixture) twin = saving_new ("{a, b}", "a>b after=3600");
  g_autoptr (GBytes) saved = NULL;

  game_state_tick (f->root, 3599.99);
  saved = save (f, "root");
  restore (twin, "root", saved);

  while (!game_state_get_active (state_of (twin, "b")))
    g_main_context_iteration (NULL, TRUE);
  assert_trace (twin, "=a -a +b");
}

static void
test_tickless_part_is_rewound_alone (void)
{
  g_autoptr (Fixture) f = tickless_new ("(g[m{a, b}, hud])", "m: a>b after=10");
  g_autoptr (GBytes) saved = NULL;

  fixture_start (f);
  game_engine_advance (f->engine, 3);
  saved = save (f, "m");
  game_engine_advance (f->engine, 5);
  restore (f, "m", saved);

  g_assert_cmpfloat (game_state_get_elapsed (state_of (f, "hud")), ==, 8);
  game_engine_advance (f->engine, 6.999);
  assert_trace (f, "-a -m =m =a");
  game_engine_advance (f->engine, 0.001);
  assert_trace (f, "-a +b");
}

static void
keep_save (GameState *state, gpointer saves)
{
  g_ptr_array_add (saves, game_state_save (game_state_get_root (state)));
}

static void
defer_save (GameState *state, gpointer saves)
{
  game_state_defer (state, keep_save, saves, NULL);
}

static gboolean
never (GameState *state, gpointer unused)
{
  return FALSE;
}

static GameEngine *
build_with_gaps_in_its_ticks (GPtrArray *saves)
{
  GameMachine *engine = g_object_new (GAME_TYPE_ENGINE, "tickless", TRUE, "manual", TRUE, NULL);

  for (const char *const *name = (const char *const[]){ "gap", "busy", NULL }; *name; name++)
    game_machine_add (engine, *name,
                      game_callback_state_new_with_funcs (defer_save, NULL, NULL, saves));
  game_machine_on_timeout (engine, "gap", "busy", 0.01);
  game_machine_on_timeout (engine, "busy", "gap", 0.033);
  game_machine_on_condition (engine, "busy", "gap", never, NULL, NULL);

  return GAME_ENGINE (engine);
}

static void
test_checkpoint_as_ticks_begin_or_end (void)
{
  g_autoptr (GPtrArray) saves = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GameEngine) engine = build_with_gaps_in_its_ticks (saves);
  g_autoptr (GameEngine) twin = build_with_gaps_in_its_ticks (NULL);

  game_state_start (GAME_STATE (engine));
  game_engine_advance (engine, 0.43);
  game_state_stop (GAME_STATE (engine));
  g_assert_cmpuint (saves->len, ==, 21);

  for (guint i = 0; i < saves->len; i++)
    {
      g_assert_true (game_state_restore (GAME_STATE (twin), saves->pdata[i], NULL, NULL, NULL));
      assert_saves_as (GAME_STATE (twin), saves->pdata[i]);
    }
  game_state_stop (GAME_STATE (twin));
}

static void
test_overdue_timers_keep_their_order (void)
{
  g_autoptr (Fixture) f = tickless_new ("(g[a, b])", NULL);
  g_autoptr (Fixture) twin = tickless_new ("(g[a, b])", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "start; b.send_later 0 old; b.disable");
  game_engine_advance (f->engine, 1);
  fixture_do (f, "a.send_later 0 new; b.enable");
  saved = save (f, "root");

  restore (twin, "root", saved);
  fixture_clear (twin);
  fixture_on (twin, "a?new", "say new");
  fixture_on (twin, "b?old", "say old");
  game_engine_advance (twin->engine, 0);
  assert_trace (twin, "old new");
}

static Fixture *
swarm_new (const char *second_state)
{
  Fixture *f = saving_new ("[]", NULL);
  GameMachine *chart = GAME_MACHINE (game_machine_new ());

  game_machine_add (chart, "rest", game_callback_state_new ());
  game_machine_add (chart, second_state, game_callback_state_new ());
  game_machine_on_event (chart, "rest", second_state, "e");
  game_machine_on_timeout (chart, NULL, NULL, 1);
  game_crowd_add (game_group_add (GAME_GROUP (f->root), "bats", game_crowd_new (chart)));
  fixture_do (f, "start; send e");

  return f;
}

static void
test_agent_in_a_missing_state_is_a_mismatch (void)
{
  g_autoptr (Fixture) f = swarm_new ("fly");
  g_autoptr (Fixture) updated = swarm_new ("soar");
  g_autoptr (GBytes) saved = save (f, "root");

  assert_refused (updated, saved, GAME_FLOW_ERROR_MISMATCH, "* at /bats: *\"fly\"*");
}

static void
count_agents (GameState *root, GParamSpec *pspec, Fixture *f)
{
  fixture_say (f, "%u", game_crowd_get_n_agents (GAME_CROWD (state_of (f, "/bats")), NULL));
}

static void
test_agents_are_in_place_before_any_state_is_told (void)
{
  g_autoptr (Fixture) f = swarm_new ("fly");
  g_autoptr (GBytes) saved = save (f, "root");

  game_crowd_add (GAME_CROWD (state_of (f, "/bats")));
  fixture_do (f, "stop");
  g_signal_connect (f->root, "notify::active", G_CALLBACK (count_agents), f);
  restore (f, "root", saved);
  assert_trace (f, "1");
}

static void
test_crowd_with_an_overflowed_clock_is_read_back (void)
{
  for (guint n_ticks = 1; n_ticks <= 4; n_ticks++)
    {
      g_autoptr (Fixture) f = swarm_new ("fly");
      g_autoptr (GBytes) saved = NULL;

      for (guint i = 0; i < n_ticks; i++)
        {
          game_crowd_add (GAME_CROWD (state_of (f, "/bats")));
          game_state_tick (f->root, G_MAXDOUBLE);
        }
      saved = save (f, "root");
      restore (f, "root", saved);
      assert_saves_as (f->root, saved);
    }
}

static void
say_payload (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
             gpointer data, gpointer f)
{
  g_autoptr (GTask) task = g_task_new (state, cancellable, callback, data);

  fixture_say (f, "%s",
               g_variant_get_string (game_state_get_event_data (GAME_STATE (state)), NULL));
  g_task_return_boolean (task, TRUE);
}

static void
test_work_reads_the_saved_payload (void)
{
  g_autoptr (Fixture) f = saving_new ("<idle>", NULL);
  g_autoptr (GBytes) saved = NULL;

  game_machine_add (f->machine, "fetch", game_async_state_new_with_funcs (say_payload, NULL, f));
  sketch_apply (f, "idle>fetch");
  fixture_start (f);
  game_state_send (f->root, "e", g_variant_new_string ("notes.txt"));
  saved = save (f, "root");
  turn_loop ();

  restore (f, "root", saved);
  turn_loop ();
  assert_trace (f, "notes.txt");
}

static Fixture *
job_new (const char *statements)
{
  Fixture *f = saving_new ("{job<copy, erase, close>, done, failed}", statements);

  game_state_set_clean_up (state_of (f, "close"), GAME_CLEAN_UP_ALWAYS);

  return f;
}

static void
test_error_goes_on_waiting_for_clean_up (void)
{
  g_autoptr (Fixture) f = job_new ("job>failed error");
  g_autoptr (Fixture) twin = job_new ("job>failed error");
  g_autoptr (Fixture) updated = job_new ("job>done error");
  g_autoptr (GBytes) saved = NULL;

  fixture_start (f);
  fail (f, "copy", "full");
  saved = save (f, "root");

  restore (twin, "root", saved);
  fixture_do (twin, "close.complete");
  assert_trace (twin, "=job =close close.completed -close -job +failed");
  g_assert_cmpstr (error_of (twin, "failed"), ==, "full");

  restore (updated, "root", saved);
  fixture_do (updated, "close.complete");
  g_assert_cmpstr (error_of (updated, "done"), ==, "full");
}

static void
test_part_that_is_cleaning_up_still_fails (void)
{
  g_autoptr (Fixture) f =
      saving_new ("{outer{job<copy, close, erase>}, failed}", "outer>failed error");
  g_autoptr (GBytes) saved = NULL;

  game_state_set_clean_up (state_of (f, "close"), GAME_CLEAN_UP_ALWAYS);
  fixture_start (f);
  fail (f, "copy", "full");
  saved = save (f, "job");
  fixture_do (f, "close.complete");

  restore (f, "job", saved);
  fixture_clear (f);
  fixture_do (f, "close.complete");
  assert_trace (f, "close.completed -close -job -outer +failed");
}

static void
test_cancellation_stays_in_force (void)
{
  static const char tree[] = "{job<copy, erase>, stopped}";
  static const char statements[] = "job/copy>- on=cancel; job>stopped error";
  g_autoptr (Fixture) f = saving_new_started (tree, statements);
  g_autoptr (Fixture) twin = saving_new (tree, statements);
  g_autoptr (GBytes) saved = NULL;

  game_state_cancel (state_of (f, "job"));
  saved = save (f, "root");
  restore (twin, "root", saved);
  fixture_do (twin, "copy.complete");
  assert_trace (twin, "=job =copy copy.completed -copy -job +stopped");
}

static void
test_cancellation_still_passes_by_a_complete_branch (void)
{
  static const char tree[] = "{job[done{idle}, commit]}";
  static const char statements[] = "job/commit>- on=cancel";
  g_autoptr (Fixture) f = saving_new_started (tree, statements);
  g_autoptr (Fixture) twin = saving_new (tree, statements);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "done.complete");
  game_state_cancel (state_of (f, "job"));
  saved = save (f, "root");
  restore (twin, "root", saved);
  g_assert_true (game_state_get_is_complete (state_of (twin, "done")));
  assert_saves_as (twin->root, saved);
}

static void
test_retry_keeps_its_attempt_and_its_wait (void)
{
  g_autoptr (Fixture) f = saving_new ("{}", NULL);
  GameState *retry = game_machine_add (f->machine, "retry", game_retry_new (3, 1));
  g_autoptr (GBytes) saved = NULL;

  fixture_add (f, retry, "a");
  fixture_start (f);
  fail (f, "a", "first");
  game_state_tick (f->root, 1);
  fail (f, "a", "second");
  game_state_tick (f->root, 1.5);
  saved = save (f, "root");

  fixture_do (f, "stop");
  restore (f, "root", saved);
  game_state_tick (f->root, 0.4);
  assert_trace (f, "");
  game_state_tick (f->root, 0.1);
  assert_trace (f, "+a");
  g_assert_cmpuint (game_retry_get_attempt (GAME_RETRY (retry)), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("neighbours", test_setter_gives_back_the_saved_value);
  add_test ("neighbours", test_clock_under_a_setter_goes_on_to_the_bit);
  add_test ("neighbours", test_action_follows_a_restore);
  add_test ("neighbours", test_unfinished_work_starts_again);
  add_test ("neighbours", test_restored_work_waits_for_what_it_abandoned);
  add_test ("neighbours", test_reply_that_waited_is_asked_for_again);
  add_test ("neighbours", test_supervisor_is_interrupted);
  add_test ("neighbours", test_supervisor_gets_the_saved_outcome);
  add_test ("neighbours", test_engine_keeps_running_with_its_posts);
  add_test ("neighbours", test_restored_engine_runs_from_the_main_loop);
  add_test ("neighbours", test_restored_tree_that_nobody_ticks_keeps_real_time);
  add_test ("neighbours", test_tickless_part_is_rewound_alone);
  add_test ("neighbours", test_checkpoint_as_ticks_begin_or_end);
  add_test ("neighbours", test_overdue_timers_keep_their_order);
  add_test ("neighbours", test_agent_in_a_missing_state_is_a_mismatch);
  add_test ("neighbours", test_agents_are_in_place_before_any_state_is_told);
  add_test ("neighbours", test_crowd_with_an_overflowed_clock_is_read_back);
  add_test ("neighbours", test_work_reads_the_saved_payload);
  add_test ("neighbours", test_error_goes_on_waiting_for_clean_up);
  add_test ("neighbours", test_part_that_is_cleaning_up_still_fails);
  add_test ("neighbours", test_cancellation_stays_in_force);
  add_test ("neighbours", test_cancellation_still_passes_by_a_complete_branch);
  add_test ("neighbours", test_retry_keeps_its_attempt_and_its_wait);

  return g_test_run ();
}
