#include "job.h"

G_DECLARE_FINAL_TYPE (TestJob, test_job, TEST, JOB, GameAsyncState)

struct _TestJob
{
  GameAsyncState parent_instance;

  Fixture *fixture;
  GQueue tasks;
  const char *on_work;
  const char *on_finish;
};

G_DEFINE_FINAL_TYPE (TestJob, test_job, GAME_TYPE_ASYNC_STATE)

static void
say_step (gpointer job, const char *before, const char *after)
{
  fixture_say (TEST_JOB (job)->fixture, "%s%s%s", before, game_state_get_name (job), after);
}

static void
run_once (TestJob *self, const char **script)
{
  if (*script)
    fixture_do (self->fixture, g_steal_pointer (script));
}

static void
job_enter (GameState *state)
{
  say_step (state, "+", "");
}

static void
job_exit (GameState *state)
{
  say_step (state, "-", "");
}

static void
say_cancel (TestJob *self)
{
  if (!g_queue_is_empty (&self->tasks))
    say_step (self, "", ".cancel");
}

static void
job_work_async (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
                gpointer data)
{
  TestJob *self = TEST_JOB (state);
  GTask *task = g_task_new (self, cancellable, callback, data);

  g_assert_true (cancellable == game_state_get_cancellable (GAME_STATE (self)));
  g_assert_false (g_cancellable_is_cancelled (cancellable));

  /* As with many real calls, cancelling does not change the result. */
  g_task_set_check_cancellable (task, FALSE);
  g_queue_push_tail (&self->tasks, task);
  g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (say_cancel), self,
                           G_CONNECT_SWAPPED);

  say_step (self, "", ".work");
  run_once (self, &self->on_work);
}

static gboolean
job_work_finish (GameAsyncState *state, GAsyncResult *result, GError **error)
{
  say_step (state, "", ".finish");
  run_once (TEST_JOB (state), &TEST_JOB (state)->on_finish);

  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
job_finalize (GObject *object)
{
  g_hash_table_remove (TEST_JOB (object)->fixture->labels, object);

  G_OBJECT_CLASS (test_job_parent_class)->finalize (object);
}

static void
test_job_class_init (TestJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = job_finalize;
  GAME_STATE_CLASS (klass)->enter = job_enter;
  GAME_STATE_CLASS (klass)->exit = job_exit;
  GAME_ASYNC_STATE_CLASS (klass)->work_async = job_work_async;
  GAME_ASYNC_STATE_CLASS (klass)->work_finish = job_work_finish;
}

static void
test_job_init (TestJob *self)
{
}

static GameState *
job_new (Fixture *f, const char *name)
{
  TestJob *self = g_object_new (test_job_get_type (), "name", name, NULL);

  self->fixture = f;
  g_hash_table_insert (f->labels, self, g_strdup (name));

  return GAME_STATE (self);
}

/* Each child goes to the end in turn, which keeps their order. */
static void
put_jobs_in (Fixture *f, GameState *parent)
{
  g_autoptr (GListModel) children = game_state_observe_children (parent);

  for (guint n = g_list_model_get_n_items (children); n > 0; n--)
    {
      g_autoptr (GameState) child = g_list_model_get_item (children, 0);
      const char *name = game_state_get_name (child);

      container_remove (parent, child);
      put_jobs_in (f, child);
      container_add (parent, NULL, name[0] == '@' ? job_new (f, name + 1) : g_object_ref (child));
    }
}

Fixture *
flow_new (const char *tree)
{
  Fixture *f = fixture_new (tree);

  fixture_hide (f, HOOK_RUN);
  put_jobs_in (f, f->root);

  return f;
}

Fixture *
flow_new_started (const char *tree)
{
  Fixture *f = flow_new (tree);

  fixture_start (f);

  return f;
}

void
job_on_work (Fixture *f, const char *name, const char *script)
{
  TEST_JOB (state_of (f, name))->on_work = script;
}

void
job_on_finish (Fixture *f, const char *name, const char *script)
{
  TEST_JOB (state_of (f, name))->on_finish = script;
}

void
turn_loop (void)
{
  while (g_main_context_iteration (g_main_context_get_thread_default (), FALSE))
    continue;
}

void
reply (Fixture *f, const char *name, const char *message)
{
  GTask *task = g_queue_pop_head (&TEST_JOB (state_of (f, name))->tasks);

  g_assert_nonnull (task);
  if (message)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_BUSY, "%s", message);
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);

  turn_loop ();
}

static void
say_outcome (GObject *object, GAsyncResult *result, gpointer data)
{
  Fixture *f = data;
  GameState *state = GAME_STATE (object);
  g_autoptr (GError) error = NULL;
  gboolean completed = game_state_supervise_finish (state, result, &error);
  gboolean interrupted = g_error_matches (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_INTERRUPTED);
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_assert_false (f->in_callback);
  g_assert_true (completed == (error == NULL));
  fixture_say (f, "%s=%s", state == f->root ? "root" : game_state_get_name (state),
               completed     ? "ok"
               : interrupted ? "INTERRUPTED"
               : cancelled   ? "CANCELLED"
                             : error->message);
}

void
supervise (Fixture *f, const char *name, GCancellable *cancellable)
{
  game_state_supervise_async (state_of (f, name), cancellable, say_outcome, f);
}

GameState *
fail_with (Fixture *f, GameState *state, gpointer message)
{
  game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_BUSY, message);

  return NULL;
}

void
fail (Fixture *f, const char *name, const char *message)
{
  fail_with (f, state_of (f, name), (gpointer) message);
}

GameState *
say_error (Fixture *f, GameState *state, gpointer unused)
{
  const GError *error = game_state_get_error (state);

  fixture_say (f, "error=%s", error ? error->message : "none");

  return NULL;
}

GameTransition *
fails (GameTransition *transition)
{
  game_transition_set_kind (transition, GAME_TRANSITION_KIND_FAIL);

  return transition;
}

static void
say_drop (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail, Fixture *f)
{
  if (kind == GAME_STEP_KIND_DROPPED)
    fixture_say (f, "[%s]", detail);
}

GameTracer *
trace_drops (Fixture *f)
{
  GameTracer *tracer = game_tracer_new (f->root);

  g_signal_connect (tracer, "step", G_CALLBACK (say_drop), f);

  return tracer;
}

const char *
error_of (Fixture *f, const char *name)
{
  const GError *error = game_state_get_error (state_of (f, name));

  return error ? error->message : NULL;
}
