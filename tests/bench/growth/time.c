#include "../../time/stopwatch.h"
#include "growth.h"

static void
count_action (GameState *state, gpointer counter)
{
  ++*(guint *) counter;
}

static void
wake_each_in_turn (guint n)
{
  g_autoptr (Fixture) f = stopwatch_new_started (TRUE, "a");
  guint n_fired = 0;

  for (guint i = 0; i < n; i++)
    stopwatch_call_later (f, 1 + i * 7919 % n, count_action, &n_fired);

  game_engine_advance (f->engine, n);
  g_assert_cmpuint (n_fired, ==, n);
}

/* Each is set twice, and the second replaces the first. */
static void
buffer_distinct_events (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  guint n_taken = 0;

  game_state_start (root);
  for (guint i = 0; i < 2 * n; i++)
    {
      g_autofree char *event = g_strdup_printf ("key.%u", i < n ? i : 2 * n - 1 - i);

      game_state_send_buffered (root, 1, event, NULL);
    }

  game_transition_set_action (game_machine_on_event (GAME_MACHINE (root), NULL, NULL, "key.*"),
                              count_action, &n_taken, NULL);
  game_state_tick (root, TICK);
  g_assert_cmpuint (n_taken, ==, n);
}

/* In a tree that keeps real time, with a turn of the loop after each. */
static void
put_off_each_timeout_in_turn (guint n)
{
  g_autoptr (GameState) root = game_group_new ();

  for (guint i = 0; i < n; i++)
    {
      GameState *row = container_add (root, NULL, game_machine_new ());

      container_add (row, "a", game_callback_state_new ());
      game_machine_on_timeout (GAME_MACHINE (row), "a", NULL, 3600);
    }
  game_state_start (root);

  for (GameState *row = game_state_get_first_child (root); row;
       row = game_state_get_next_sibling (row))
    {
      game_state_restart (row);
      g_assert_false (g_main_context_iteration (NULL, FALSE));
    }
  game_state_stop (root);
}

static void
count_answer (GObject *state, GAsyncResult *result, gpointer counter)
{
  g_assert_false (game_state_supervise_finish (GAME_STATE (state), result, NULL));
  ++*(guint *) counter;
}

/* Each has a cancellable of its own, and the loop turns after each is cancelled. */
static void
cancel_each_supervisor (guint n)
{
  g_autoptr (GameState) root = game_group_new ();
  g_autoptr (GPtrArray) cancellables = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_answered = 0;

  container_add (root, "rest", game_callback_state_new ());
  game_state_start (root);
  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (cancellables, g_cancellable_new ());
      game_state_supervise_async (container_add (root, NULL, game_callback_state_new ()),
                                  cancellables->pdata[i], count_answer, &n_answered);
    }

  for (guint i = 0; i < n; i++)
    {
      g_cancellable_cancel (cancellables->pdata[i]);
      while (n_answered <= i)
        g_main_context_iteration (NULL, TRUE);
    }
  game_state_stop (root);
}

static void
keep_task (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
           gpointer data, gpointer tasks)
{
  g_ptr_array_add (tasks, g_task_new (state, NULL, callback, data));
}

static gboolean
finish_task (GameAsyncState *state, GAsyncResult *result, GError **error, gpointer tasks)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

/* A restart leaves each waiting for the work that it has abandoned. */
static void
wait_for_abandoned_work_under_a_tracer (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GameTracer) tracer = game_tracer_new (root);
  g_autoptr (GPtrArray) tasks = g_ptr_array_new_with_free_func (g_object_unref);
  GameState *jobs = container_add (root, "jobs", game_group_new ());

  for (guint i = 0; i < n; i++)
    container_add (jobs, NULL, game_async_state_new_with_funcs (keep_task, finish_task, tasks));
  game_state_start (root);
  game_state_tick (root, 0);
  game_state_restart (jobs);
  g_assert_cmpuint (tasks->len, ==, n);

  for (guint i = 0; i < tasks->len; i++)
    {
      g_task_return_boolean (tasks->pdata[i], TRUE);
      while (g_main_context_iteration (NULL, FALSE))
        continue;
    }
  g_assert_cmpuint (tasks->len, ==, 2 * (gsize) n);
  g_assert_false (game_state_get_active (root));
}

const GrowthCase time_cases[] = {
  { "wake-each-in-turn", wake_each_in_turn, 10000 },
  { "buffer-distinct-events", buffer_distinct_events, 3000 },
  { "put-off-each-timeout-in-turn", put_off_each_timeout_in_turn, 1000 },
  { "cancel-each-supervisor", cancel_each_supervisor, 1000 },
  { "wait-for-abandoned-work-under-a-tracer", wait_for_abandoned_work_under_a_tracer, 1000 },
  { NULL },
};
