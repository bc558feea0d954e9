/* Random trees of async states, whose replies come late or with errors while random requests arrive.
 * The test keeps its own account of all work that is out, and holds the library to it. */

#include "dice.h"
#include "probe.h"

#define OPERATIONS_PER_TREE 80

typedef struct
{
  GameState *state;
  GTask *task; /* until it is answered */
  guint activation;
  gboolean is_abandoned;
  gboolean is_awaited; /* abandoned, and neither detached nor removed since */
  GPtrArray *watches;  /* that must not end before it returns */
  GAsyncReadyCallback callback;
  gpointer data;
} Work;

typedef struct
{
  GameState *state;
  GCancellable *cancellable;
  gulong exited_id;
} Watch;

typedef struct
{
  guint activation;
  gboolean has_worked;
  gboolean has_failed; /* since then; it may start again if that is absorbed, or pushed on */
} Account;

static GameState *root;
static GPtrArray *states;  /* all that are not finalized yet, unowned */
static GPtrArray *works;   /* that have not called back */
static GPtrArray *watches; /* likewise */
static gboolean in_callback;
static gboolean is_quiet; /* callbacks do nothing of their own */
static guint n_finished, n_stale, n_waits, n_outcomes, n_unhandled;

static void make_request (void);

static Account *
account_of (gpointer state)
{
  return g_object_get_data (state, "account");
}

static gboolean
must_wait (GameState *state)
{
  for (guint i = 0; i < works->len; i++)
    {
      Work *work = works->pdata[i];
      GameState *common = state;

      while (common && !state_holds (common, work->state))
        common = game_state_get_parent (common);
      if (work->is_awaited && common && !GAME_IS_GROUP (common))
        return TRUE;
    }

  return FALSE;
}

static void
act_in_callback (void)
{
  g_assert_false (in_callback);

  in_callback = TRUE;
  if (!is_quiet && one_in (12))
    make_request ();
  in_callback = FALSE;
}

/* Work */

static void
note_abandoned (GCancellable *cancellable, Work *work)
{
  work->is_abandoned = TRUE;
  work->is_awaited = !game_async_state_get_detached (GAME_ASYNC_STATE (work->state));
}

static void
pass_reply_on (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Work *work = data;

  g_signal_handlers_disconnect_by_data (g_task_get_cancellable (G_TASK (result)), work);
  g_ptr_array_remove (works, work);
  g_ptr_array_unref (work->watches);
  n_stale += work->is_abandoned;

  /* No activation has the number 0. */
  g_task_set_task_data (G_TASK (result),
                        GUINT_TO_POINTER (work->is_abandoned ? 0 : work->activation), NULL);
  work->callback (source, result, work->data);
}

static void
start_work (GameAsyncState *step, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer data, gpointer unused)
{
  GameState *state = GAME_STATE (step);
  Work *work = g_new (Work, 1);

  g_assert_true (state_is_running (state));
  g_assert_false (game_state_get_is_complete (state));
  g_assert_true (!account_of (state)->has_worked || account_of (state)->has_failed);
  g_assert_false (must_wait (state));
  g_assert_null (game_state_get_event (state));

  /* The task has no source object, so only the library keeps the state alive. */
  *work = (Work){
    .state = state,
    .task = g_task_new (NULL, cancellable, pass_reply_on, work),
    .activation = account_of (state)->activation,
    .watches = g_ptr_array_new (),
    .callback = callback,
    .data = data,
  };
  g_task_set_check_cancellable (work->task, one_in (2));
  g_signal_connect (cancellable, "cancelled", G_CALLBACK (note_abandoned), work);
  g_ptr_array_add (works, work);
  *account_of (state) = (Account){ work->activation, .has_worked = TRUE };

  act_in_callback ();
}

static gboolean
finish_work (GameAsyncState *step, GAsyncResult *result, GError **error, gpointer unused)
{
  g_assert_true (state_is_running (GAME_STATE (step)));
  g_assert_cmpuint (GPOINTER_TO_UINT (g_task_get_task_data (G_TASK (result))), ==,
                    account_of (step)->activation);
  g_task_set_task_data (G_TASK (result), NULL, NULL);
  n_finished++;
  act_in_callback ();

  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
answer (Work *work)
{
  g_autoptr (GTask) task = g_steal_pointer (&work->task);

  if (task && one_in (4))
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_BUSY, "busy");
  else if (task)
    g_task_return_boolean (task, !one_in (10));
}

/* Supervision */

static void
note_awaited_work (GameState *state, Watch *watch)
{
  for (guint i = 0; i < works->len; i++)
    {
      Work *work = works->pdata[i];

      if (work->is_awaited && state_holds (state, work->state))
        g_ptr_array_add (work->watches, watch);
    }

  g_clear_signal_handler (&watch->exited_id, state);
}

static void
end_watch (GObject *state, GAsyncResult *result, gpointer data)
{
  g_autofree Watch *watch = data;
  g_autoptr (GError) error = NULL;
  gboolean completed = game_state_supervise_finish (GAME_STATE (state), result, &error);

  g_assert_true (completed == (error == NULL));
  g_assert_false (in_callback);
  g_assert_true (g_ptr_array_remove (watches, watch));
  for (guint i = 0; i < works->len; i++)
    g_assert_false (g_ptr_array_find (((Work *) works->pdata[i])->watches, watch, NULL));

  g_signal_handlers_disconnect_by_data (state, watch);
  g_object_unref (watch->cancellable);
  n_outcomes++;
}

/* One that completes and stays has ended before it exits. */
static void
note_completion (GameState *state, Watch *watch)
{
  g_clear_signal_handler (&watch->exited_id, state);
}

static void
start_watch (GameState *state)
{
  Watch *watch = g_new (Watch, 1);

  *watch = (Watch){ state, g_cancellable_new () };
  g_ptr_array_add (watches, watch);

  if (!game_state_get_active (state) || game_state_get_is_complete (state))
    note_awaited_work (state, watch);
  else
    watch->exited_id = g_signal_connect (state, "exited", G_CALLBACK (note_awaited_work), watch);
  g_signal_connect (state, "completed", G_CALLBACK (note_completion), watch);

  game_state_supervise_async (state, watch->cancellable, end_watch, watch);
}

/* Trees */

static void
note_entry (GameState *state)
{
  *account_of (state) = (Account){ account_of (state)->activation + 1 };
  act_in_callback ();
}

static void
note_removal (GameState *state)
{
  for (guint i = 0; i < works->len && !game_state_get_parent (state); i++)
    {
      Work *work = works->pdata[i];

      if (!state_holds (state, work->state))
        continue;

      /* A supervisor of an inactive state may have yet to look. */
      work->is_awaited = FALSE;
      g_ptr_array_set_size (work->watches, 0);
    }
}

static void
note_failure (GameTracer *tracer, GameStepKind kind, GameState *state)
{
  if (kind == GAME_STEP_KIND_FAIL)
    account_of (state)->has_worked = account_of (state)->has_failed = TRUE;
}

static void
note_finalized (gpointer unused, GObject *state)
{
  g_ptr_array_remove (states, state);
}

static gboolean
toss (GameState *source, gpointer unused)
{
  return !is_quiet && !one_in (3);
}

static void
add_transition (GameMachine *machine)
{
  g_autoptr (GameState) source = roll_item (game_state_observe_children (GAME_STATE (machine)));
  g_autoptr (GameState) target = roll_item (game_state_observe_children (GAME_STATE (machine)));
  const char *from = one_in (6) ? NULL : game_state_get_name (source);
  const char *to = one_in (6) ? NULL : game_state_get_name (target);
  GameTransition *transition;

  if (one_in (2))
    transition = game_machine_on_error (machine, from, to);
  else if (one_in (3))
    transition = game_machine_on_complete (machine, game_state_get_name (source), to);
  else if (one_in (2))
    transition = game_machine_on_timeout (machine, from, to, 0.02 * (1 + roll (5)));
  else
    transition = game_machine_on_event (machine, from, to, one_in (2) ? "cancel" : "go");

  if (one_in (3))
    game_transition_set_kind (transition, GAME_TRANSITION_KIND_FAIL);
  else if (one_in (3))
    game_transition_set_kind (transition, roll (GAME_TRANSITION_KIND_FAIL));
  game_transition_set_guard (transition, toss, NULL, NULL);
}

static GameState *build (guint depth);

static GameState *
furnish (GameState *state, guint depth)
{
  g_ptr_array_add (states, state);
  g_object_weak_ref (G_OBJECT (state), note_finalized, NULL);
  g_object_set_data_full (G_OBJECT (state), "account", g_new0 (Account, 1), g_free);
  g_signal_connect (state, "entered", G_CALLBACK (note_entry), NULL);
  g_signal_connect (state, "exited", G_CALLBACK (act_in_callback), NULL);
  g_signal_connect (state, "notify::parent", G_CALLBACK (note_removal), NULL);

  if (GAME_IS_ASYNC_STATE (state))
    game_async_state_set_detached (GAME_ASYNC_STATE (state), one_in (8));
  else
    for (guint n = 2 + roll (2); n > 0; n--)
      container_add (state, NULL, build (depth - 1));

  for (guint n = GAME_IS_MACHINE (state) ? roll (7) : 0; n > 0; n--)
    add_transition (GAME_MACHINE (state));

  return state;
}

static GameState *
build (guint depth)
{
  if (depth == 0 || one_in (3))
    return furnish (game_async_state_new_with_funcs (start_work, finish_work, NULL), 0);
  if (one_in (3))
    return furnish (game_group_new (), depth);

  return furnish (one_in (2) ? game_machine_new () : game_sequence_new (), depth);
}

/* Operations */

static GameState *
roll_state (void)
{
  GameState *state = states->pdata[roll (states->len)];

  for (guint i = 0; i < 2 && !game_state_get_active (state); i++)
    state = states->pdata[roll (states->len)];

  return state_holds (root, state) ? state : root;
}

static void
make_request (void)
{
  GameState *state = roll_state ();
  GameState *target = states->pdata[roll (states->len)];
  g_autofree char *path =
      state_holds (root, target) && target != root ? game_state_dup_path (target) : NULL;
  guint kind = roll (40);

  if (kind < 8 && path)
    game_state_go_to (root, path);
  else if (kind < 13 && path && GAME_IS_MACHINE (game_state_get_parent (target)))
    game_state_push (root, path);
  else if (kind < 18 && GAME_IS_MACHINE (state))
    game_machine_pop (GAME_MACHINE (state));
  else if (kind < 23)
    game_state_restart (state);
  else if (kind < 26)
    game_state_complete (state);
  else if (kind < 29)
    game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_BUSY, "busy");
  else if (kind < 33)
    game_state_send (state, "go", NULL);
  else if (kind < 35)
    game_state_send_buffered (state, 0.1, "go", NULL);
  else if (kind < 37)
    game_state_send_every (state, 0.03, "go", NULL);
  else if (kind < 38 || state == root)
    game_state_stop (root);
  else if (kind < 39)
    container_remove (game_state_get_parent (state), state);
  else
    game_state_destroy (state);
}

static void
operate (void)
{
  guint kind = roll (20);

  if (!game_state_get_active (root) && one_in (2))
    game_state_start (root);
  else if (kind < 8 && works->len > 0)
    answer (works->pdata[roll (works->len)]);
  else if (kind < 10)
    game_engine_advance (GAME_ENGINE (root), 0.025);
  else if (kind < 12)
    start_watch (roll_state ());
  else if (kind < 13 && watches->len > 0)
    g_cancellable_cancel (((Watch *) watches->pdata[roll (watches->len)])->cancellable);
  else
    make_request ();

  while (!one_in (5) && g_main_context_iteration (NULL, FALSE))
    continue;
}

/* No state is left waiting without a reason. */
static void
check_at_rest (void)
{
  for (guint i = 0; i < states->len; i++)
    {
      GameState *state = states->pdata[i];

      if (GAME_IS_ASYNC_STATE (state) && state_is_running (state) &&
          !account_of (state)->has_worked && !game_state_get_is_complete (state))
        {
          g_assert_true (must_wait (state));
          n_waits++;
        }
    }
}

static void
run_tree (void)
{
  g_autoptr (GameTracer) tracer = NULL;

  root = g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", one_in (2), NULL);
  tracer = game_tracer_new (furnish (root, 3));
  g_signal_connect (tracer, "step", G_CALLBACK (note_failure), NULL);
  is_quiet = FALSE;
  game_state_start (root);

  for (guint i = 0; i < OPERATIONS_PER_TREE; i++)
    {
      operate ();
      check_at_rest ();
    }

  is_quiet = TRUE;
  (one_in (2) ? game_state_stop : game_state_destroy) (root);
  g_clear_object (&tracer);
  g_clear_object (&root);

  /* These are the replies that never came while the tree was there. */
  do
    for (guint i = 0; i < works->len; i++)
      answer (works->pdata[i]);
  while (g_main_context_iteration (NULL, FALSE));

  g_assert_cmpuint (works->len, ==, 0);
  g_assert_cmpuint (watches->len, ==, 0);
  g_assert_cmpuint (states->len, ==, 0);
}

static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  return !strstr (message, ": failed: ");
}

static void
count_unhandled (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  n_unhandled++;
}

static void
test_random_trees (void)
{
  guint64 n_operations = dice_init (40000);

  g_test_log_set_fatal_handler (is_fatal, NULL);
  g_log_set_handler ("GameFlow", G_LOG_LEVEL_WARNING | G_LOG_FLAG_FATAL, count_unhandled, NULL);
  states = g_ptr_array_new ();
  works = g_ptr_array_new ();
  watches = g_ptr_array_new ();

  for (guint64 i = 0; i < n_operations; i += OPERATIONS_PER_TREE)
    run_tree ();

  g_test_message ("%u replies taken, %u stale, %u waits, %u outcomes, %u errors unhandled",
                  n_finished, n_stale, n_waits, n_outcomes, n_unhandled);
  g_assert_true (n_finished && n_stale && n_waits && n_outcomes && n_unhandled);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/random-work/random-trees", test_random_trees);

  return g_test_run ();
}
