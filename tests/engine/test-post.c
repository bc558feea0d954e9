#include "fixture.h"

#define N_THREADS 2
#define N_EVENTS 1000

typedef struct
{
  GameEngine *engine;
  guint index;
} Poster;

typedef struct
{
  GThread *thread;
  guint n_delivered[N_THREADS];
  guint total;
} Tally;

static gpointer
post_events (gpointer data)
{
  Poster *poster = data;

  for (guint i = 0; i < N_EVENTS; i++)
    game_engine_post (poster->engine, "news", g_variant_new ("(uu)", poster->index, i));

  return NULL;
}

static GameState *
count_in_order (Fixture *f, GameState *state, gpointer data)
{
  Tally *tally = data;
  guint index, number;

  g_variant_get (game_state_get_event_data (state), "(uu)", &index, &number);
  g_assert_true (g_thread_self () == tally->thread);
  g_assert_cmpuint (number, ==, tally->n_delivered[index]++);
  tally->total++;

  return state;
}

static void
iterate_until_idle (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

/* No tick ever falls due, so only a post can wake the loop. */
static Fixture *
fixture_new_still (gboolean manual)
{
  Fixture *f = fixture_new ("(a)");

  game_engine_set_manual (f->engine, manual);
  game_engine_set_time_scale (f->engine, manual ? 1 : 0);
  fixture_show (f, HOOK_EVENT);
  fixture_start (f);

  return f;
}

static void
test_each_threads_events_arrive_once_and_in_order (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);
  Tally tally = { g_thread_self () };
  Poster posters[N_THREADS];
  GThread *threads[N_THREADS];

  fixture_call (f, "a?news", count_in_order, &tally);
  for (guint i = 0; i < N_THREADS; i++)
    {
      posters[i] = (Poster){ f->engine, i };
      threads[i] = g_thread_new ("poster", post_events, &posters[i]);
    }

  while (tally.total < N_THREADS * N_EVENTS)
    g_main_context_iteration (NULL, TRUE);
  for (guint i = 0; i < N_THREADS; i++)
    g_thread_join (threads[i]);
  iterate_until_idle ();

  g_assert_cmpuint (tally.total, ==, 2000);
}

typedef struct
{
  GameEngine *engine;
  int n_posted; /* atomic, like the next */
  int n_allowed;
  int first; /* to arrive since the start, or -1 */
  int next;
} Race;

static gpointer
post_as_allowed (gpointer data)
{
  Race *race = data;

  for (int i = 0; i < N_EVENTS; i++)
    {
      while (i >= g_atomic_int_get (&race->n_allowed))
        g_usleep (1);
      game_engine_post (race->engine, "news", g_variant_new_int32 (i));
      g_atomic_int_inc (&race->n_posted);
    }

  return NULL;
}

static GameState *
count_without_gaps (Fixture *f, GameState *state, gpointer data)
{
  Race *race = data;
  int number = g_variant_get_int32 (game_state_get_event_data (state));

  if (race->first < 0)
    race->first = race->next = number;
  g_assert_cmpint (number, ==, race->next++);

  return state;
}

static void
test_thread_may_post_while_the_engine_stops_and_starts (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);
  Race race = { f->engine };
  GThread *thread = g_thread_new ("poster", post_as_allowed, &race);

  fixture_call (f, "a?news", count_without_gaps, &race);
  for (int from = 0; from < N_EVENTS; from += 20)
    {
      /* Ten race with the stop, which may drop them. The ten after them must all arrive. */
      race.first = -1;
      g_atomic_int_set (&race.n_allowed, from + 10);
      while (g_atomic_int_get (&race.n_posted) < from + 5)
        fixture_do (f, "stop; start");
      g_atomic_int_set (&race.n_allowed, from + 20);
      while (g_atomic_int_get (&race.n_posted) < from + 20)
        g_usleep (1);
      iterate_until_idle ();

      g_assert_cmpint (race.first, >=, from);
      g_assert_cmpint (race.first, <=, from + 10);
      g_assert_cmpint (race.next, ==, from + 20);
    }
  g_thread_join (thread);
}

static void
test_is_never_delivered_inside_the_call (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);
  g_autofree char *event = g_strdup ("news");

  fixture_on (f, "a?news", "say_event");
  game_engine_post (f->engine, event, g_variant_new_int32 (7));
  event[0] = '!';
  assert_trace (f, "");

  iterate_until_idle ();
  assert_trace (f, "a?news event=news:7");
}

static void
test_arrives_before_the_next_batch_of_a_manual_engine (void)
{
  g_autoptr (Fixture) f = fixture_new_still (TRUE);

  game_engine_post (f->engine, "one", NULL);
  game_engine_post (f->engine, "two", NULL);
  game_engine_advance (f->engine, TICK);
  iterate_until_idle ();
  assert_trace (f, "a?one a?two a.run");
}

static void
test_manual_engine_gets_them_in_a_tick_and_not_from_the_loop (void)
{
  g_autoptr (Fixture) f = fixture_new_still (TRUE);

  game_engine_post (f->engine, "news", NULL);
  iterate_until_idle ();
  assert_trace (f, "");

  fixture_tick (f, 1);
  assert_trace (f, "a?news a.run");
}

static void
test_none_is_lost_when_manual_changes (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);

  game_engine_post (f->engine, "one", NULL);
  game_engine_set_manual (f->engine, TRUE);
  game_engine_post (f->engine, "two", NULL);
  game_engine_set_manual (f->engine, FALSE);
  iterate_until_idle ();
  assert_trace (f, "a?one a?two");
}

static void
say_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail, Fixture *f)
{
  if (kind == GAME_STEP_KIND_DROPPED)
    fixture_say (f, "dropped");
}

static void
test_never_touches_a_stopped_tree (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);
  g_autoptr (GameTracer) tracer = game_tracer_new (f->root);

  g_signal_connect (tracer, "step", G_CALLBACK (say_step), f);
  game_engine_post (f->engine, "pending", NULL);
  game_state_stop (f->root);
  assert_trace (f, "-a dropped");

  game_engine_post (f->engine, "late", NULL);
  assert_trace (f, "");
}

static void
test_each_is_a_send_of_its_own (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);

  fixture_on (f, "a?one", "send between");
  game_engine_post (f->engine, "one", NULL);
  game_engine_post (f->engine, "two", NULL);
  iterate_until_idle ();
  assert_trace (f, "a?one a?between a?two");
}

static GameState *
post_again (Fixture *f, GameState *state, gpointer data)
{
  game_engine_post (f->engine, "again", NULL);

  return NULL;
}

static void
test_post_from_a_hook_cannot_hold_up_the_loop (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);

  fixture_call (f, "a?again", post_again, NULL);
  game_engine_post (f->engine, "again", NULL);
  g_main_context_iteration (NULL, TRUE);
  g_main_context_iteration (NULL, TRUE);
  assert_trace (f, "a?again a?again");
}

static void
test_post_from_the_first_entry_arrives (void)
{
  g_autoptr (Fixture) f = fixture_new ("e(a)");

  game_engine_set_time_scale (f->engine, 0);
  fixture_show (f, HOOK_EVENT);
  fixture_call (f, "+e", post_again, NULL);
  game_state_start (f->root);
  iterate_until_idle ();
  assert_trace (f, "+e +a a?again e?again");
}

static void
test_dropped_while_stopped (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  game_engine_set_time_scale (f->engine, 0);
  fixture_show (f, HOOK_EVENT);
  game_engine_post (f->engine, "early", g_variant_new_string ("data"));
  fixture_do (f, "start; stop");
  game_engine_post (f->engine, "late", g_variant_new_string ("data"));
  game_state_start (f->root);
  iterate_until_idle ();
  assert_trace (f, "+a -a +a");
}

static void
test_stop_drops_what_is_undelivered (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);

  game_engine_post (f->engine, "stale", g_variant_new_string ("data"));
  fixture_do (f, "stop; start");
  iterate_until_idle ();
  assert_trace (f, "-a +a");
}

static void
test_event_that_stops_the_engine_drops_the_rest (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);

  fixture_on (f, "a?quit", "root.stop");
  game_engine_post (f->engine, "quit", NULL);
  game_engine_post (f->engine, "late", g_variant_new_string ("data"));
  iterate_until_idle ();
  game_state_start (f->root);
  iterate_until_idle ();
  assert_trace (f, "a?quit -a +a");
}

static void
test_restart_loses_nothing (void)
{
  g_autoptr (Fixture) f = fixture_new_still (FALSE);

  fixture_on (f, "a?reset", "root.restart");
  game_engine_post (f->engine, "reset", NULL);
  game_engine_post (f->engine, "one", NULL);
  iterate_until_idle ();
  game_engine_post (f->engine, "two", NULL);
  game_state_restart (f->root);
  iterate_until_idle ();
  assert_trace (f, "a?reset -a +a a?one -a +a a?two");
}

static gpointer
play_on_a_context_of_its_own (gpointer engine)
{
  g_autoptr (GMainContext) context = g_main_context_new ();

  g_main_context_push_thread_default (context);
  game_engine_play (engine);
  g_main_context_pop_thread_default (context);

  return NULL;
}

static GameState *
report_thread (Fixture *f, GameState *state, gpointer queue)
{
  g_async_queue_push (queue, g_thread_self ());

  return NULL;
}

static void
test_engine_may_live_on_another_thread (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");
  g_autoptr (GAsyncQueue) reports = g_async_queue_new ();
  GThread *thread;

  fixture_hide (f, HOOK_RUN);
  fixture_call (f, "a.run", report_thread, reports);
  fixture_on (f, "a?quit", "complete");
  thread = g_thread_new ("engine", play_on_a_context_of_its_own, f->engine);
  g_assert_true (g_async_queue_pop (reports) == thread);

  game_engine_post (f->engine, "quit", NULL);
  g_thread_join (thread);
  assert_trace (f, "+a a.completed -a");
}

static gpointer
play (gpointer engine)
{
  game_engine_play (engine);

  return NULL;
}

static void
test_play_on_another_threads_context_is_a_mistake (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  fixture_on (f, "+a", "complete");
  g_assert_true (g_main_context_acquire (NULL));
  g_test_expect_message ("GameFlow", G_LOG_LEVEL_CRITICAL, "*play: another thread*push a context*");
  g_thread_join (g_thread_new ("engine", play, f->engine));
  g_test_assert_expected_messages ();
  g_main_context_release (NULL);
  assert_trace (f, "");
}

static void
test_any_thread_may_play_on_a_context_that_no_other_runs (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  fixture_on (f, "a.run", "complete");
  g_thread_join (g_thread_new ("engine", play, f->engine));
  assert_trace (f, "+a a.run a.completed -a");

  g_assert_true (g_main_context_acquire (NULL));
  g_main_context_release (NULL);
}

static gpointer
iterate_on_another_thread (gpointer engine)
{
  game_engine_post (engine, "news", NULL);
  iterate_until_idle ();

  return NULL;
}

static void
test_manual_engine_is_not_driven_by_another_threads_loop (void)
{
  g_autoptr (Fixture) f = fixture_new_still (TRUE);

  g_thread_join (g_thread_new ("loop", iterate_on_another_thread, f->engine));
  assert_trace (f, "");

  game_engine_advance (f->engine, TICK);
  assert_trace (f, "a?news a.run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("post", test_each_threads_events_arrive_once_and_in_order);
  add_test ("post", test_thread_may_post_while_the_engine_stops_and_starts);
  add_test ("post", test_is_never_delivered_inside_the_call);
  add_test ("post", test_arrives_before_the_next_batch_of_a_manual_engine);
  add_test ("post", test_manual_engine_gets_them_in_a_tick_and_not_from_the_loop);
  add_test ("post", test_none_is_lost_when_manual_changes);
  add_test ("post", test_never_touches_a_stopped_tree);
  add_test ("post", test_each_is_a_send_of_its_own);
  add_test ("post", test_post_from_a_hook_cannot_hold_up_the_loop);
  add_test ("post", test_post_from_the_first_entry_arrives);
  add_test ("post", test_dropped_while_stopped);
  add_test ("post", test_stop_drops_what_is_undelivered);
  add_test ("post", test_event_that_stops_the_engine_drops_the_rest);
  add_test ("post", test_restart_loses_nothing);
  add_test ("post", test_engine_may_live_on_another_thread);
  add_test ("post", test_play_on_another_threads_context_is_a_mistake);
  add_test ("post", test_any_thread_may_play_on_a_context_that_no_other_runs);
  add_test ("post", test_manual_engine_is_not_driven_by_another_threads_loop);

  return g_test_run ();
}
